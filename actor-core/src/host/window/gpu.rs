//! The OpenGL back end, which owns the shaders, buffers and textures, and submits each batched frame.

use std::collections::HashMap;

use miniquad::{
    BlendFactor, BlendState, BlendValue, BufferId, BufferLayout, BufferSource, BufferType,
    BufferUsage, Equation, FilterMode, MipmapFilterMode, PassAction, Pipeline, PipelineParams,
    RenderingBackend, ShaderMeta, ShaderSource, TextureId, UniformBlockLayout, UniformDesc,
    UniformType, UniformsSource, VertexAttribute, VertexFormat, window,
};

use super::batcher::{Batcher, MAX_QUADS, Operation, Vertex, to_clip_space};
use super::glyph_atlas::SIDE;
use crate::host::scene::Effects;
use crate::{Color, Image, Rect, Sampling, Vec2};

// The shaders work in premultiplied alpha, so that transparent texels add no colour fringe to a filtered edge.
const VERTEX_SHADER: &str = "#version 100
attribute vec2 position;
attribute vec2 texel;
attribute vec4 limits;
attribute vec4 color;
varying highp vec2 uv;
varying highp vec4 within;
varying lowp vec4 tint;
varying highp vec2 place;
void main() {
    gl_Position = vec4(position, 0.0, 1.0);
    uv = texel;
    place = position;
    within = limits;
    tint = vec4(color.rgb / 255.0, 1.0) * (color.a / 255.0);
}";

const FRAGMENT_SHADER: &str = "#version 100
uniform sampler2D image;
uniform mediump vec4 flash;
uniform highp vec4 clip;
uniform mediump float covers;
varying highp vec2 uv;
varying highp vec4 within;
varying lowp vec4 tint;
varying highp vec2 place;
void main() {
    mediump vec4 color = texture2D(image, min(max(uv, within.xy), within.zw)) * tint;
    mediump vec2 inside = step(clip.xy, place) * step(place, clip.zw);
    color = vec4(mix(color.rgb, flash.rgb * color.a, flash.a), color.a * covers);
    gl_FragColor = color * inside.x * inside.y;
}";

pub(super) struct Gpu {
    context: Box<dyn RenderingBackend>,
    pipeline: Pipeline,
    vertices: BufferId,
    indices: BufferId,
    atlas: TextureId,
    /// The texture of each image that has been drawn, with the revision that it shows. There is none for an image that
    /// could not be read.
    images: HashMap<Image, (u32, Option<TextureId>)>,
}

/// The fragment shader's uniforms, in the order in which the pipeline lists them.
#[repr(C)]
struct Uniforms {
    flash: [f32; 4],
    /// The minimum and the maximum, in clip space.
    clip: [f32; 4],
    /// It is 0 for additive blending, which in premultiplied alpha is a colour that covers nothing.
    covers: f32,
}

impl Gpu {
    pub fn new() -> Self {
        let mut context = window::new_rendering_backend();
        let pipeline = pipeline(&mut *context);
        let storage = BufferSource::empty::<Vertex>(4 * MAX_QUADS);
        let vertices = context.new_buffer(BufferType::VertexBuffer, BufferUsage::Stream, storage);
        // Everything is drawn as quads, so the index buffer never changes.
        let corners = |quad| [0, 1, 2, 0, 2, 3].map(|corner| 4 * quad + corner);
        let sequence: Vec<u16> = (0..MAX_QUADS as u16).flat_map(corners).collect();
        let sequence = BufferSource::slice(&sequence);
        let indices = context.new_buffer(BufferType::IndexBuffer, BufferUsage::Immutable, sequence);
        // The atlas starts out all white, which provides the white square that shapes sample.
        let white = vec![u8::MAX; (SIDE * SIDE * 4) as usize];
        let atlas = context.new_texture_from_rgba8(SIDE as u16, SIDE as u16, &white);
        Self { context, pipeline, vertices, indices, atlas, images: HashMap::new() }
    }

    /// Begins a frame: clears the window to the given colour, and runs the batcher's operations in an `area` of it.
    pub fn render(
        &mut self,
        Batcher { frame, .. }: &Batcher,
        Color { r, g, b, .. }: Color,
        area: Rect,
    ) {
        self.context.begin_default_pass(PassAction::clear_color(r, g, b, 1.0));
        let (size, bottom) = (area.size().as_ivec2(), window::screen_size().1 - area.max.y);
        self.context.apply_viewport(area.min.x as i32, bottom as i32, size.x, size.y);
        self.context.apply_pipeline(&self.pipeline);
        self.free_stale_textures();
        self.set_effects(&Effects::NONE, frame.scale);
        for operation in &frame.operations {
            match operation {
                Operation::SetEffects(effects) => self.set_effects(effects, frame.scale),
                &Operation::Upload([x, y, width, height], ref texels) => {
                    self.context.texture_update_part(self.atlas, x, y, width, height, texels);
                }
                Operation::Draw(image, range) => {
                    let Some(texture) = image.map_or(Some(self.atlas), |image| self.texture(image))
                    else {
                        continue;
                    };
                    let vertices = BufferSource::slice(frame.quads[range.clone()].as_flattened());
                    self.context.buffer_update(self.vertices, vertices);
                    self.context.apply_bindings_from_slice(
                        &[self.vertices],
                        self.indices,
                        &[texture],
                    );
                    self.context.draw(0, 6 * range.len() as i32, 1);
                }
            }
        }
    }

    pub fn backend(&mut self) -> &mut dyn RenderingBackend {
        &mut *self.context
    }

    /// Ends the frame and shows it.
    pub fn commit(&mut self) {
        self.context.end_render_pass();
        self.context.commit_frame();
    }

    fn set_effects(&mut self, &Effects { is_additive, flash, clip }: &Effects, scale: Vec2) {
        let [[left, top], [right, bottom]] =
            [clip.min, clip.max].map(|it| to_clip_space(it, scale));
        let uniforms =
            Uniforms { flash, clip: [left, bottom, right, top], covers: f32::from(!is_additive) };
        self.context.apply_uniforms(UniformsSource::table(&uniforms));
    }

    /// Deletes the textures of the images that have been edited, reloaded or released.
    fn free_stale_textures(&mut self) {
        for (_, (_, texture)) in
            self.images.extract_if(|image, (shown, _)| *shown != image.revision())
        {
            if let Some(texture) = texture {
                self.context.delete_texture(texture);
            }
        }
    }

    /// Returns an image's texture, which is uploaded on first use.
    fn texture(&mut self, image: Image) -> Option<TextureId> {
        let entry = self.images.entry(image).or_insert_with(|| {
            let texture =
                image.read(|size, pixels| upload(&mut *self.context, image, size, pixels));
            (
                image.revision(),
                texture.inspect_err(|error| log::error!("cannot draw: {error}")).ok(),
            )
        });
        entry.1
    }
}

/// Makes a texture of an image's pixels, premultiplied.
fn upload(
    context: &mut dyn RenderingBackend,
    image: Image,
    size: [u32; 2],
    pixels: &[[u8; 4]],
) -> TextureId {
    let premultiply = |&[r, g, b, a]: &[u8; 4]| {
        [r, g, b, u8::MAX].map(|part| ((u16::from(part) * u16::from(a) + 127) / 255) as u8)
    };
    let mut texels: Vec<u8> = pixels.iter().flat_map(premultiply).collect();
    let full_size = size.map(|side| side as u16);
    let [mut width, mut height] = full_size;
    // Texture coordinates are fractions of the image, so a smaller copy draws in the same place.
    while !supports_side(context, width.max(height)) {
        texels = halve(&texels, width.into(), height.into());
        width = width.div_ceil(2);
        height = height.div_ceil(2);
    }
    if [width, height] != full_size {
        let (name, [full_width, full_height]) = (image.name(), full_size);
        log::warn!(
            "the image {name:?} is {full_width} by {full_height} pixels, which is past this device's texture limit, so it is drawn from a copy of {width} by {height}"
        );
    }
    let texture = context.new_texture_from_rgba8(width, height, &texels);
    if image.sampling() == Sampling::Nearest {
        context.texture_set_filter(texture, FilterMode::Nearest, MipmapFilterMode::None);
    }
    texture
}

/// Whether the device takes a texture with a side this long. miniquad does not tell the limit, so this makes a white
/// strip of that length and reads it back.
fn supports_side(context: &mut dyn RenderingBackend, side: u16) -> bool {
    // Nothing draws at all on a device that cannot hold the atlas.
    if u32::from(side) <= SIDE {
        return true;
    }
    let mut texels = vec![u8::MAX; usize::from(side) * 4];
    let strip = context.new_texture_from_rgba8(side, 1, &texels);
    texels.fill(0);
    context.texture_read_pixels(strip, &mut texels);
    context.delete_texture(strip);
    texels.last() == Some(&u8::MAX)
}

/// Shrinks premultiplied texels to half their width and height, rounded up, with a box filter.
fn halve(texels: &[u8], width: usize, height: usize) -> Vec<u8> {
    let mut halved = Vec::with_capacity(width.div_ceil(2) * height.div_ceil(2) * 4);
    for y in (0..height).step_by(2) {
        for x in (0..width).step_by(2) {
            let (right, below) = ((x + 1).min(width - 1), (y + 1).min(height - 1));
            let block = [(x, y), (right, y), (x, below), (right, below)];
            for channel in 0..4 {
                let parts = block.map(|(x, y)| u16::from(texels[(y * width + x) * 4 + channel]));
                halved.push(((parts.iter().sum::<u16>() + 2) / 4) as u8);
            }
        }
    }
    halved
}

/// Builds the only pipeline: textured, tinted triangles with premultiplied alpha blending.
fn pipeline(context: &mut dyn RenderingBackend) -> Pipeline {
    let source = ShaderSource::Glsl { vertex: VERTEX_SHADER, fragment: FRAGMENT_SHADER };
    let uniforms = UniformBlockLayout {
        uniforms: vec![
            UniformDesc::new("flash", UniformType::Float4),
            UniformDesc::new("clip", UniformType::Float4),
            UniformDesc::new("covers", UniformType::Float1),
        ],
    };
    let shader =
        context.new_shader(source, ShaderMeta { images: vec!["image".to_owned()], uniforms });
    let attributes = [
        VertexAttribute::new("position", VertexFormat::Float2),
        VertexAttribute::new("texel", VertexFormat::Float2),
        VertexAttribute::new("limits", VertexFormat::Float4),
        VertexAttribute::new("color", VertexFormat::Byte4),
    ];
    let rest = BlendFactor::OneMinusValue(BlendValue::SourceAlpha);
    let color_blend = Some(BlendState::new(Equation::Add, BlendFactor::One, rest));
    let params = PipelineParams { color_blend, ..PipelineParams::default() };
    let shader = shader.expect("the shaders are plain GLSL ES 1.00");
    context.new_pipeline(&[BufferLayout::default()], &attributes, shader, params)
}
