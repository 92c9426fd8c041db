//! The readers of editors' files, and the conventions and limits that they share.

#[cfg(feature = "ldtk")]
pub(super) mod ldtk;
mod limits;
#[cfg(feature = "tiled")]
pub(super) mod tiled;

use self::limits::Budget;
use super::layout::Layer;
use super::object::Value;
use crate::{AssetFiles, Color, Image, Vec2};

/// Numbers the layers for drawing, so that a sprite on layer 0 is where the editor shows the objects: in the first layer
/// that is sorted by y, or else in the last that has actors, or else on top. Each layer comes with whether it has actors,
/// and with the number that the artist gave it.
fn number_layers(layers: Vec<(Layer, bool, Option<i32>)>) -> Vec<Layer> {
    let sorted = layers.iter().position(|(layer, ..)| layer.style.y_sort);
    let zero = sorted
        .or_else(|| layers.iter().rposition(|&(_, has_actors, _)| has_actors))
        .unwrap_or(layers.len());
    let number = |((mut layer, _, given), index): ((Layer, bool, Option<i32>), i32)| {
        layer.style.draw_layer =
            given.unwrap_or(if layer.style.y_sort { 0 } else { index - zero as i32 });
        layer
    };
    layers.into_iter().zip(0..).map(number).collect()
}

/// What an object's geometry gives the properties whose text is `$size`, `$shape` or `$points`.
struct Measures {
    size: Vec2,
    /// A `Geometry`, around the object's position.
    shape: Option<String>,
    /// In the world.
    points: Vec<Vec2>,
}

impl Measures {
    fn rect(size: Vec2) -> String {
        format!("Rect(size: {})", Value::point(size).to_text())
    }

    fn fill_in(&self, fields: &mut [(String, Value)], work: &mut Budget) -> Result<(), String> {
        for (_, value) in fields {
            *value = match value {
                Value::Text(text) if text == "$size" => Value::point(self.size),
                Value::Text(text) if text == "$points" => {
                    Value::points(self.points.iter().copied())
                }
                Value::Text(text)
                    if text == "$shape"
                        && let Some(shape) = &self.shape =>
                {
                    Value::Notation(shape.clone())
                }
                Value::Struct(fields) => {
                    self.fill_in(fields, work)?;
                    continue;
                }
                _ => continue,
            };
            work.spend(64 * self.points.len() as u64)?;
        }
        Ok(())
    }
}

/// Loads the image that the file `from` names.
fn image(from: &str, relative: &str, files: &mut AssetFiles) -> Result<Image, String> {
    let path = AssetFiles::beside(from, relative);
    if !path.to_lowercase().ends_with(".png") {
        return Err(format!(
            "only PNG images are read: export {path} as one, and choose that in the editor"
        ));
    }
    // An image reloads by itself. One that is missing or broken is watched, so that mending it mends the map.
    Image::load(&path).map_err(|error| {
        files.watch(&path);
        error.to_string()
    })
}

/// Reads `#rrggbb` or `#aarrggbb`, with or without the sign.
fn color(text: &str) -> Option<Color> {
    let digits = text.trim().trim_start_matches('#');
    let number = u32::from_str_radix(digits, 16).ok().filter(|_| !digits.starts_with('+'))?;
    match digits.len() {
        6 => Some(Color::hex(number)),
        8 => Some(Color::hex(number).with_alpha((number >> 24) as f32 / 255.0)),
        _ => None,
    }
}
