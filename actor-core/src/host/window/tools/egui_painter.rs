//! Paints egui's output with miniquad.

use std::collections::HashMap;

use egui::epaint::{ImageData, Primitive};
use miniquad::{
    BlendFactor, BlendState, BlendValue, BufferId, BufferLayout, BufferSource, BufferType,
    BufferUsage, Equation, Pipeline, PipelineParams, RenderingBackend, ShaderMeta, ShaderSource,
    TextureId, UniformBlockLayout, VertexAttribute, VertexFormat,
};

use crate::Vec2;

// egui's colours and textures are premultiplied.
const VERTEX_SHADER: &str = "#version 100
attribute vec2 position;
attribute vec2 texel;
attribute vec4 color;
varying highp vec2 uv;
varying lowp vec4 tint;
void main() {
    gl_Position = vec4(position, 0.0, 1.0);
    uv = texel;
    tint = color / 255.0;
}";

const FRAGMENT_SHADER: &str = "#version 100
uniform sampler2D image;
varying highp vec2 uv;
varying lowp vec4 tint;
void main() {
    gl_FragColor = texture2D(image, uv) * tint;
}";

/// The most vertices that 16-bit indices reach, and the most indices in one draw call.
const MAX_VERTICES: usize = 1 << 16;
const MAX_INDICES: usize = 3 << 16;

#[derive(Clone, Copy)]
#[repr(C)]
struct Vertex {
    position: [f32; 2],
    uv: [f32; 2],
    color: [u8; 4],
}

pub(super) struct EguiPainter {
    pipeline: Pipeline,
    vertices: BufferId,
    indices: BufferId,
    textures: HashMap<egui::TextureId, TextureId>,
}

impl EguiPainter {
    pub fn new(gpu: &mut dyn RenderingBackend) -> Self {
        let source = ShaderSource::Glsl { vertex: VERTEX_SHADER, fragment: FRAGMENT_SHADER };
        let meta = ShaderMeta {
            images: vec!["image".to_owned()],
            uniforms: UniformBlockLayout { uniforms: Vec::new() },
        };
        let shader = gpu.new_shader(source, meta).expect("the shaders are plain GLSL ES 1.00");
        let attributes = [
            VertexAttribute::new("position", VertexFormat::Float2),
            VertexAttribute::new("texel", VertexFormat::Float2),
            VertexAttribute::new("color", VertexFormat::Byte4),
        ];
        let blend = BlendState::new(
            Equation::Add,
            BlendFactor::One,
            BlendFactor::OneMinusValue(BlendValue::SourceAlpha),
        );
        let params = PipelineParams { color_blend: Some(blend), ..PipelineParams::default() };
        Self {
            pipeline: gpu.new_pipeline(&[BufferLayout::default()], &attributes, shader, params),
            vertices: gpu.new_buffer(
                BufferType::VertexBuffer,
                BufferUsage::Stream,
                BufferSource::empty::<Vertex>(MAX_VERTICES),
            ),
            indices: gpu.new_buffer(
                BufferType::IndexBuffer,
                BufferUsage::Stream,
                BufferSource::empty::<u16>(MAX_INDICES),
            ),
            textures: HashMap::new(),
        }
    }

    /// Paints over a window of `size` pixels, within a pass that has begun.
    pub fn paint(
        &mut self,
        gpu: &mut dyn RenderingBackend,
        context: &egui::Context,
        mut output: egui::FullOutput,
        size: Vec2,
    ) {
        for (id, delta) in output
            .textures_delta
            .set
            .drain()
            .flat_map(|(id, all)| all.into_iter().map(move |it| (id, it)))
        {
            let ImageData::Color(image) = &delta.image;
            let ([width, height], bytes) = (
                image.resolution(),
                Vec::from_iter(image.pixels().iter().flat_map(|it| it.to_array())),
            );
            if let Some(([x, y], &texture)) = delta.pos.zip(self.textures.get(&id)) {
                gpu.texture_update_part(
                    texture,
                    x as i32,
                    y as i32,
                    width as i32,
                    height as i32,
                    &bytes,
                );
            } else if let Some(old) = self
                .textures
                .insert(id, gpu.new_texture_from_rgba8(width as u16, height as u16, &bytes))
            {
                gpu.delete_texture(old);
            }
        }
        gpu.apply_viewport(0, 0, size.x as i32, size.y as i32);
        gpu.apply_pipeline(&self.pipeline);
        let scale = output.pixels_per_point;
        for clipped in context.tessellate(output.shapes, scale) {
            let Primitive::Mesh(mesh) = clipped.primitive else { continue };
            let Some(&texture) = self.textures.get(&mesh.texture_id) else { continue };
            let pixel = |at: egui::Pos2| {
                (Vec2::new(at.x, at.y) * scale).round().clamp(Vec2::ZERO, size).as_ivec2()
            };
            let (min, max) = (pixel(clipped.clip_rect.min), pixel(clipped.clip_rect.max));
            gpu.apply_scissor_rect(
                min.x,
                size.y as i32 - max.y,
                (max.x - min.x).max(0),
                (max.y - min.y).max(0),
            );
            for mesh in mesh.split_to_u16() {
                let vertices = Vec::from_iter(mesh.vertices.iter().map(|it| Vertex {
                    position: [
                        it.pos.x * scale / size.x * 2.0 - 1.0,
                        1.0 - it.pos.y * scale / size.y * 2.0,
                    ],
                    uv: it.uv.into(),
                    color: it.color.to_array(),
                }));
                gpu.buffer_update(self.vertices, BufferSource::slice(&vertices));
                for indices in mesh.indices.chunks(MAX_INDICES) {
                    gpu.buffer_update(self.indices, BufferSource::slice(indices));
                    gpu.apply_bindings_from_slice(&[self.vertices], self.indices, &[texture]);
                    gpu.draw(0, indices.len() as i32, 1);
                }
            }
        }
        gpu.apply_scissor_rect(0, 0, size.x as i32, size.y as i32);
        for texture in output.textures_delta.free.drain().filter_map(|id| self.textures.remove(&id))
        {
            gpu.delete_texture(texture);
        }
    }
}
