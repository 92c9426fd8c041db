//! Reads Tiled's TMX maps, with their tilesets and templates.
//!
//! This is written on an XML parser and not on the crate `tiled`, which sets no limits, and needs C for zstd.

mod cells;
mod objects;
mod properties;
mod shapes;
mod tilesets;
mod xml;

use std::sync::Arc;

use self::objects::{Context, Objects};
use self::properties::{Solidity, setting};
use self::tilesets::Tilesets;
use self::xml::{Element, shortened};
use super::limits::Limits;
use crate::glam::IVec2;
use crate::tilemap::grid::{Grid, GridKind, Stagger};
use crate::tilemap::layout::{Layer, Layout, MapLayer};
use crate::tilemap::object::Object;
use crate::tilemap::outline::shifted;
use crate::tilemap::scenery::Item;
use crate::tilemap::tile::MAX_COORDINATE;
use crate::{AssetFiles, BlendMode, Color, Error, Rect, Vec2};

pub(in crate::tilemap) fn read(path: &str, files: &mut AssetFiles) -> Result<Arc<Layout>, Error> {
    let (map, _) = xml::read(path, "map", files)?;
    let size = IVec2::new(map.require("width")?, map.require("height")?);
    if size != size.clamp(IVec2::ZERO, IVec2::splat(MAX_COORDINATE)) {
        return Err(
            map.error(format_args!("a side of a map runs from 0 to {MAX_COORDINATE} cells"))
        );
    }
    let (grid, fields) = (grid(&map, size.y)?, properties::read(&map)?);
    let is_smooth = setting(&map, &fields, "smooth", xml::flag)?.unwrap_or(false);
    let is_infinite = map.flag("infinite", false)?;
    let mut reader = Reader {
        grid,
        size: Some(size).filter(|_| !is_infinite),
        tilesets: Tilesets::new(map.tile_size()?, is_smooth),
        objects: Objects::default(),
        layers: Vec::new(),
        limits: Limits::new(),
        files,
    };
    for tileset in map.all("tileset") {
        reader.tilesets.add(tileset, reader.files, &mut reader.limits)?;
    }
    reader.read_group(&map, &Inherited::default())?;

    let bounds = reader.bounds(size);
    let mode = map.class().map(|class| Object {
        class: class.to_owned(),
        origin: format!("{path}:{}: the map", map.line),
        fields: fields.iter().filter(|(name, _)| name != "smooth").cloned().collect(),
        ..Object::default()
    });
    let layout = Layout {
        layers: super::number_layers(reader.layers),
        bounds,
        parallax_origin: map.vector(["parallaxoriginx", "parallaxoriginy"], Vec2::ZERO)?,
        background: map.color("backgroundcolor")?,
        properties: properties::as_text(&fields),
        objects: reader
            .objects
            .finish(mode, &mut reader.limits)
            .map_err(|cause| map.error(cause))?,
        ..Layout::default()
    };
    Ok(layout.finish(&Arc::new(reader.tilesets.table)))
}

fn grid(map: &Element, rows: i32) -> Result<Grid, Error> {
    let cell = map.tile_size()?;
    let staggered = |side: Option<u16>| {
        // Tiled rounds these cells down to even sizes.
        let cell = ((cell / 2.0).floor() * 2.0).max(Vec2::splat(2.0));
        let is_transposed = map.get("staggeraxis") == Some("x");
        let side =
            side.map(|side| f32::from(side).min(if is_transposed { cell.x } else { cell.y }));
        let stagger =
            Stagger { is_transposed, shifts_even: map.get("staggerindex") == Some("even"), side };
        Grid { cell, kind: GridKind::Staggered(stagger) }
    };
    Ok(match map.get("orientation").unwrap_or("orthogonal") {
        "orthogonal" => {
            let order = map.get("renderorder").unwrap_or_default();
            let order = IVec2::new(
                if order.starts_with("left") { -1 } else { 1 },
                if order.ends_with("up") { -1 } else { 1 },
            );
            Grid { cell, kind: GridKind::Orthogonal { order } }
        }
        "isometric" => {
            Grid { cell, kind: GridKind::Isometric { left: (rows - 1) as f32 * cell.x / 2.0 } }
        }
        "staggered" => staggered(None),
        "hexagonal" => staggered(Some(map.whole("hexsidelength")?.unwrap_or(0))),
        other => {
            let fix =
                "choose Orthogonal, Isometric, Staggered or Hexagonal in the map's properties";
            return Err(map
                .error(format_args!("the orientation {:?} is not read: {fix}", shortened(other))));
        }
    })
}

/// What a layer takes from the groups that it is in.
#[derive(Clone, Default)]
struct Inherited {
    style: MapLayer,
    solidity: Solidity,
    /// The property `layer`.
    number: Option<i32>,
}

impl Inherited {
    fn within(&self, layer: &Element) -> Result<Self, Error> {
        let (outer, fields) = (self.style, properties::read(layer)?);
        // Tiled ignores a tint that lacks the sign.
        let has_sign = layer.get("tintcolor").is_some_and(|tint| tint.starts_with('#'));
        let tint = layer.color("tintcolor")?.filter(|_| has_sign).unwrap_or_default();
        let blend = match layer.get("mode") {
            None | Some("normal") => outer.blend,
            Some("add") => BlendMode::Additive,
            Some(other) => {
                let other = shortened(other);
                return Err(layer.error(format_args!(
                    "the blend mode {other:?} is not drawn: set the layer's to Normal or Add"
                )));
            }
        };
        let style = MapLayer {
            visible: outer.visible && layer.flag("visible", true)?,
            opacity: outer.opacity * layer.number("opacity", 1.0)?.clamp(0.0, 1.0),
            color: Color {
                r: outer.color.r * tint.r,
                g: outer.color.g * tint.g,
                b: outer.color.b * tint.b,
                a: outer.color.a * tint.a,
            },
            blend,
            offset: outer.offset + layer.vector(["offsetx", "offsety"], Vec2::ZERO)?,
            parallax: (outer.parallax * layer.vector(["parallaxx", "parallaxy"], Vec2::ONE)?)
                .clamp_length_max(1e9),
            y_sort: setting(layer, &fields, "y_sort", xml::flag)?.unwrap_or(outer.y_sort),
            draw_layer: 0,
        };
        let number = setting(layer, &fields, "layer", |text| text.parse().ok())?.or(self.number);
        Ok(Self { style, solidity: self.solidity.within(layer, &fields)?, number })
    }
}

struct Reader<'f> {
    grid: Grid,
    /// An infinite map has none.
    size: Option<IVec2>,
    tilesets: Tilesets,
    objects: Objects,
    /// As `number_layers` takes them.
    layers: Vec<(Layer, bool, Option<i32>)>,
    limits: Limits,
    files: &'f mut AssetFiles,
}

impl Reader<'_> {
    /// Reads the layers of the map or of a `<group>`.
    fn read_group(&mut self, group: &Element, outer: &Inherited) -> Result<(), Error> {
        for element in &group.children {
            if !["layer", "objectgroup", "imagelayer", "group"].contains(&&*element.name) {
                continue;
            }
            self.limits.layers.spend(1).map_err(|cause| element.error(cause))?;
            let own = outer.within(element)?;
            let mut layer =
                Layer::new(element.get("name").unwrap_or_default(), own.style, self.grid);
            layer.size = self.size.unwrap_or_default();
            let mut has_actors = false;
            match &*element.name {
                "layer" => {
                    layer.cells = cells::read(
                        element,
                        self.size.is_none(),
                        &self.tilesets,
                        &mut self.limits,
                    )?;
                    layer.fills = own.solidity.group(&mut self.tilesets.table);
                }
                "objectgroup" => {
                    let Self { tilesets, files, limits, .. } = self;
                    let context = &mut Context {
                        layer: &mut layer,
                        solidity: &own.solidity,
                        tilesets,
                        files,
                        limits,
                    };
                    has_actors = self.objects.read_layer(element, context)?;
                }
                "imagelayer" => self.read_image(element, &mut layer)?,
                _ => {
                    self.read_group(element, &own)?;
                    continue;
                }
            }
            self.layers.push((layer, has_actors, own.number));
        }
        Ok(())
    }

    fn read_image(&mut self, element: &Element, layer: &mut Layer) -> Result<(), Error> {
        let Some(image) = element.child("image").filter(|image| image.get("source") != Some(""))
        else {
            return Ok(());
        };
        let image = self.tilesets.image(image, self.files, &mut self.limits)?;
        let tile = self
            .tilesets
            .add_image(image, &mut self.limits)
            .map_err(|cause| element.error(cause))?;
        let corner = element.vector(["x", "y"], Vec2::ZERO)?;
        layer.scenery.push(Item::new(tile, corner + image.size() / 2.0, image.size()));
        layer.repeats = [element.flag("repeatx", false)?, element.flag("repeaty", false)?];
        Ok(())
    }

    /// The rectangle of the map's cells, wherever the offsets of its layers take them.
    fn bounds(&self, size: IVec2) -> Rect {
        let layers = || self.layers.iter().map(|(layer, ..)| layer);
        let used = layers()
            .flat_map(|layer| layer.cells.iter())
            .map(|(cells, _)| cells)
            .filter(|_| self.size.is_none());
        let cells = used.reduce(|a, b| [a[0].min(b[0]), a[1].max(b[1])]);
        let plain = self.grid.bounds(cells.unwrap_or([IVec2::ZERO, (size - 1).max(IVec2::ZERO)]));
        layers().fold(plain, |all, layer| all.union(&shifted(plain, layer.style.offset)))
    }
}
