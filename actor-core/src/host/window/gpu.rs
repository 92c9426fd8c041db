//! The window's renderer: everything goes into one stream of textured triangles.

use miniquad::{
    BlendFactor, BlendState, BlendValue, BufferId, BufferLayout, BufferSource, BufferType,
    BufferUsage, Equation, PassAction, Pipeline, PipelineParams, RenderingBackend, ShaderMeta,
    ShaderSource, TextureId, UniformBlockLayout, VertexAttribute, VertexFormat, window,
};

use super::atlas::{Atlas, Entry, SIDE, WHITE_SIDE};
use crate::glam::Affine2;
use crate::host::glyphs::{Coverage, Font, Glyph};
use crate::host::scene::{Painter, Surface, halves};
use crate::host::tessellate::Triangle;
use crate::{Color, DrawList, Rect, Vec2};

/// As many whole triangles as 16-bit indices can reach.
const BATCH_VERTICES: usize = u16::MAX as usize;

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

#[derive(Clone, Copy)]
#[repr(C)]
struct Vertex {
    position: [f32; 2],
    texel: [f32; 2],
    color: [u8; 4],
}

pub(super) struct Gpu {
    painter: Painter,
    batch: Batch,
}

struct Batch {
    context: Box<dyn RenderingBackend>,
    pipeline: Pipeline,
    vertex_buffer: BufferId,
    index_buffer: BufferId,
    texture: TextureId,
    vertices: Vec<Vertex>,
    atlas: Atlas,
    font: Font,
    window_size: Vec2,
}

impl Gpu {
    pub fn new() -> Self {
        let mut context = window::new_rendering_backend();
        let pipeline = pipeline(&mut *context);
        let room = BufferSource::empty::<Vertex>(BATCH_VERTICES);
        let vertex_buffer = context.new_buffer(BufferType::VertexBuffer, BufferUsage::Stream, room);
        let indices: Vec<u16> = (0..u16::MAX).collect();
        let indices = BufferSource::slice(&indices);
        let index_buffer =
            context.new_buffer(BufferType::IndexBuffer, BufferUsage::Immutable, indices);
        let white = vec![u8::MAX; (SIDE * SIDE * 4) as usize];
        let texture = context.new_texture_from_rgba8(SIDE as u16, SIDE as u16, &white);
        let batch = Batch {
            context,
            pipeline,
            vertex_buffer,
            index_buffer,
            texture,
            vertices: Vec::new(),
            atlas: Atlas::new(),
            font: Font::built_in(),
            window_size: Vec2::ONE,
        };
        Self { painter: Painter::default(), batch }
    }

    pub fn show(&mut self, list: &DrawList, size: Vec2) {
        let (batch, Color { r, g, b, .. }) = (&mut self.batch, list.camera().background);
        batch.window_size = size;
        batch.context.begin_default_pass(PassAction::clear_color(r, g, b, 1.0));
        batch.context.apply_pipeline(&batch.pipeline);
        self.painter.paint(list, size, batch);
        batch.flush();
        batch.context.end_render_pass();
        batch.context.commit_frame();
    }
}

fn pipeline(context: &mut dyn RenderingBackend) -> Pipeline {
    let source = ShaderSource::Glsl { vertex: VERTEX_SHADER, fragment: FRAGMENT_SHADER };
    let uniforms = UniformBlockLayout { uniforms: Vec::new() };
    let shader =
        context.new_shader(source, ShaderMeta { images: vec!["image".to_owned()], uniforms });
    let attributes = [
        VertexAttribute::new("position", VertexFormat::Float2),
        VertexAttribute::new("texel", VertexFormat::Float2),
        VertexAttribute::new("color", VertexFormat::Byte4),
    ];
    let [alpha, rest] =
        [BlendFactor::Value, BlendFactor::OneMinusValue].map(|f| f(BlendValue::SourceAlpha));
    let params = PipelineParams {
        color_blend: Some(BlendState::new(Equation::Add, alpha, rest)),
        // The window itself stays opaque.
        alpha_blend: Some(BlendState::new(Equation::Add, BlendFactor::Zero, BlendFactor::One)),
        ..PipelineParams::default()
    };
    let shader = shader.expect("the shaders are plain GLSL ES 1.00");
    context.new_pipeline(&[BufferLayout::default()], &attributes, shader, params)
}

impl Batch {
    fn push(&mut self, pixels: Triangle, texels: Triangle, color: [u8; 4]) {
        if self.vertices.len() == BATCH_VERTICES {
            self.flush();
        }
        self.vertices.extend(pixels.into_iter().zip(texels).map(|(pixel, texel)| {
            let position = (pixel / self.window_size * 2.0 - 1.0) * Vec2::new(1.0, -1.0);
            Vertex { position: position.into(), texel: (texel / SIDE as f32).into(), color }
        }));
    }

    fn flush(&mut self) {
        if !self.vertices.is_empty() {
            self.context.buffer_update(self.vertex_buffer, BufferSource::slice(&self.vertices));
            self.context.apply_bindings_from_slice(
                &[self.vertex_buffer],
                self.index_buffer,
                &[self.texture],
            );
            self.context.draw(0, self.vertices.len() as i32, 1);
            self.vertices.clear();
        }
    }

    fn upload(&mut self, glyph: Glyph) -> Option<Entry> {
        let Coverage { width, height, corner, alpha } = self.font.rasterize(glyph)?;
        let [x, y] = self.atlas.reserve(width, height).or_else(|| {
            // What waits in the batch still needs the glyphs that are about to be overwritten.
            self.flush();
            self.atlas = Atlas::new();
            self.atlas.reserve(width, height)
        })?;
        let texels: Vec<u8> =
            alpha.into_iter().flat_map(|a| [u8::MAX, u8::MAX, u8::MAX, a]).collect();
        let [x, y, width, height] = [x, y, width, height].map(|n| n as i32);
        self.context.texture_update_part(self.texture, x, y, width, height, &texels);
        let min = Vec2::new(x as f32, y as f32);
        Some(Entry { texels: Rect::new(min, min + Vec2::new(width as f32, height as f32)), corner })
    }
}

impl Surface for Batch {
    fn fill(&mut self, triangles: &[Triangle], color: Color) {
        let (white, color) = ([Vec2::splat(WHITE_SIDE as f32 / 2.0); 3], color.to_rgba8());
        triangles.iter().for_each(|&triangle| self.push(triangle, white, color));
    }

    fn glyph(&mut self, glyph: Glyph, place: Affine2, color: Color) {
        let entry = self.atlas.entries.get(&glyph).copied().unwrap_or_else(|| {
            let entry = self.upload(glyph);
            *self.atlas.entries.entry(glyph).or_insert(entry)
        });
        let Some(Entry { texels: area, corner }) = entry else { return };
        for texels in halves(area) {
            let pixels = texels.map(|texel| place.transform_point2(texel - area.min + corner));
            self.push(pixels, texels, color.to_rgba8());
        }
    }
}
