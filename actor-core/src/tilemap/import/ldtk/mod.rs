//! Reads LDtk's projects, with their external levels.

mod fields;
mod schema;
mod tilesets;

use std::collections::HashMap;
use std::sync::Arc;

use self::fields::Frame;
use self::tilesets::Tilesets;
use super::Measures;
use super::limits::Limits;
use crate::glam::IVec2;
use crate::tilemap::chunks::SIDE;
use crate::tilemap::grid::Grid;
use crate::tilemap::layout::{Layer, Layout, MapLayer};
use crate::tilemap::object::{Object, Value};
use crate::tilemap::outline::corners;
use crate::tilemap::scenery::Item;
use crate::tilemap::tile::MAX_COORDINATE;
use crate::tilemap::tileset::TileData;
use crate::{AssetFiles, Error, ErrorKind, Rect, Vec2};

fn bad(path: &str, cause: impl std::fmt::Display) -> Error {
    Error::new(ErrorKind::BadFile, format!("{path}: {cause}"))
}

fn parse<T: serde::de::DeserializeOwned>(
    path: &str,
    files: &mut AssetFiles,
    limits: &mut Limits,
) -> Result<T, Error> {
    let text = files.read_text(path)?;
    limits.work.spend(text.len() as u64).map_err(|cause| bad(path, cause))?;
    serde_json::from_str(&text).map_err(|cause| {
        let fix = if cause.is_data() {
            ": if it is from before LDtk 1.0, open it in a newer one and save it"
        } else {
            ""
        };
        bad(path, format_args!("{cause}{fix}"))
    })
}

pub(in crate::tilemap) fn read(
    path: &str,
    files: &mut AssetFiles,
) -> Result<Vec<Arc<Layout>>, Error> {
    let mut limits = Limits::new();
    let schema::Project { defs, levels, world_layout, mut worlds } =
        parse(path, files, &mut limits)?;
    worlds.insert(0, schema::World { levels, world_layout });
    let all_levels = worlds.iter().flat_map(|world| &world.levels);
    let positions: HashMap<&str, usize> = all_levels.map(|level| &*level.iid).zip(0..).collect();
    let tilesets =
        Tilesets::read(path, &defs, files, &mut limits).map_err(|cause| bad(path, cause))?;
    let parallax = defs
        .layers
        .iter()
        .map(|it| (it.uid, 1.0 - Vec2::new(it.parallax_factor_x, it.parallax_factor_y)));
    let mut reader = Reader { path, tilesets, parallax: parallax.collect(), limits, files };

    let mut layouts = Vec::new();
    for schema::World { levels, world_layout } in &worlds {
        // A linear world gives its levels no places, so they are put side by side.
        let direction = match world_layout.as_deref() {
            Some("LinearHorizontal") => Some(Vec2::X),
            Some("LinearVertical") => Some(Vec2::Y),
            _ => None,
        };
        let mut next = Vec2::ZERO;
        for (index, level) in levels.iter().enumerate() {
            let corner = if direction.is_some() {
                next
            } else {
                IVec2::new(level.world_x, level.world_y).as_vec2()
            };
            let mut layout = reader.read_level(level, corner)?;
            layout
                .neighbours
                .extend(level.neighbours.iter().filter_map(|it| positions.get(&*it.level_iid)));
            if let Some(direction) = direction {
                next += direction * layout.bounds.size();
                layout.neighbours.extend((index > 0).then(|| layouts.len() - 1));
                layout.neighbours.extend((index + 1 < levels.len()).then_some(layouts.len() + 1));
            }
            layout.neighbours.sort_unstable();
            layout.neighbours.dedup();
            layouts.push(layout);
        }
    }
    let tileset = Arc::new(reader.tilesets.table);
    Ok(layouts.into_iter().map(|layout| layout.finish(&tileset)).collect())
}

struct Reader<'a> {
    path: &'a str,
    tilesets: Tilesets,
    /// By the id of a layer's definition.
    parallax: HashMap<i64, Vec2>,
    limits: Limits,
    files: &'a mut AssetFiles,
}

impl Reader<'_> {
    fn read_level(&mut self, level: &schema::Level, corner: Vec2) -> Result<Layout, Error> {
        let external_path =
            level.external_rel_path.as_ref().filter(|_| level.layer_instances.is_none());
        let path = external_path
            .map_or(self.path.to_owned(), |relative| AssetFiles::beside(self.path, relative));
        let external = external_path
            .map(|_| parse::<schema::Level>(&path, self.files, &mut self.limits))
            .transpose()?;
        let content = external.as_ref().unwrap_or(level);
        let place = format!(
            "{path}: in the level {:?}",
            level.identifier.chars().take(64).collect::<String>()
        );
        let error = |cause: String| Error::new(ErrorKind::BadFile, format!("{place}, {cause}"));
        let instances = content.layer_instances.as_deref().unwrap_or_default();
        self.limits.layers.spend(instances.len() as u64 + 1).map_err(error)?;

        let bounds =
            Rect { min: corner, max: corner + Vec2::new(level.px_wid as f32, level.px_hei as f32) };
        let mut layout = Layout {
            part: level.identifier.clone(),
            bounds,
            parallax_origin: bounds.center(),
            ..Layout::default()
        };
        let mut layers = Vec::from_iter(
            self.background(content, bounds).map_err(error)?.map(|it| (it, false, None)),
        );
        for instance in instances.iter().rev() {
            let in_layer = |cause| error(format!("in the layer {:?}: {cause}", instance.name));
            let mut layer = self.read_layer(instance, corner).map_err(in_layer)?;
            for entity in &instance.entity_instances {
                layout
                    .objects
                    .push(self.read_entity(entity, &mut layer, &place).map_err(in_layer)?);
            }
            layers.push((layer, !instance.entity_instances.is_empty(), None));
        }
        let grid_size = instances.first().map_or(1.0, |layer| layer.grid_size.get().into());
        let fields = Frame { path: self.path, corner, grid_size }.read(&content.field_instances);
        layout.properties =
            fields.into_iter().map(|(name, value)| (name, value.to_text())).collect();
        layout.background = super::color(&level.background);
        layout.layers = super::number_layers(layers);
        Ok(layout)
    }

    /// The level's background image, as a layer.
    fn background(&mut self, level: &schema::Level, bounds: Rect) -> Result<Option<Layer>, String> {
        let Some((relative, place)) =
            level.bg_rel_path.as_ref().zip(level.background_place.as_ref())
        else {
            return Ok(None);
        };
        let image = super::image(self.path, relative, self.files)?.nearest();
        let mut layer = Layer::new(
            "",
            MapLayer { offset: bounds.min, ..MapLayer::default() },
            Grid::orthogonal(image.size()),
        );
        let mut add = |region: Rect, corner: Vec2, size: Vec2| {
            let tile = self.tilesets.push(TileData::new(image, region), &mut self.limits)?;
            layer.scenery.push(Item::new(tile, corner + size / 2.0, size));
            Ok::<_, String>(())
        };
        if level.bg_pos.as_deref() == Some("Repeat") {
            // Unlike a repeating layer, it ends at the level's edges.
            let counts = (bounds.size() / image.size()).ceil().max(Vec2::ONE);
            for copy in (0..counts.y as u32)
                .flat_map(|y| (0..counts.x as u32).map(move |x| Vec2::new(x as f32, y as f32)))
            {
                let size = image.size().min(bounds.size() - copy * image.size());
                add(Rect { min: Vec2::ZERO, max: size }, copy * image.size(), size)?;
            }
        } else {
            let [x, y, width, height] = place.crop_rect;
            let (min, size) = (Vec2::new(x, y), Vec2::new(width, height));
            add(
                Rect { min, max: min + size },
                place.top_left_px.into(),
                size * Vec2::from(place.scale),
            )?;
        }
        Ok(Some(layer))
    }

    /// The cells hold an IntGrid's values, or else the lowest tile of each stack, and the other tiles are scenery. If any is
    /// off the grid or translucent, they are all drawn as scenery, which keeps their order.
    fn read_layer(&mut self, instance: &schema::Layer, corner: Vec2) -> Result<Layer, String> {
        let schema::Layer { columns, rows, layer_def_uid, .. } = *instance;
        let padded = |side: u32| u64::from(side).next_multiple_of(SIDE as u64);
        self.limits.cells.spend(padded(columns).saturating_mul(padded(rows)))?;
        if columns.max(rows) > MAX_COORDINATE as u32 {
            return Err(format!("a side runs up to {MAX_COORDINATE} cells"));
        }
        let side = i32::from(instance.grid_size.get());
        let style = MapLayer {
            visible: instance.visible,
            opacity: instance.opacity.clamp(0.0, 1.0),
            offset: corner + IVec2::new(instance.offset_x, instance.offset_y).as_vec2(),
            parallax: self
                .parallax
                .get(&layer_def_uid)
                .copied()
                .filter(|it| it.is_finite())
                .unwrap_or(Vec2::ONE),
            ..MapLayer::default()
        };
        let mut layer =
            Layer::new(&instance.name, style, Grid::orthogonal(Vec2::splat(side as f32)));
        let (values, count) = (&instance.int_grid_csv, columns as usize * rows as usize);
        if !values.is_empty() && values.len() != count {
            return Err(format!(
                "its size asks for {count} values, and there are {}",
                values.len()
            ));
        }
        for (y, row) in (0..).zip(values.chunks(columns.max(1) as usize)) {
            layer.cells.fill_row(
                IVec2::new(0, y),
                &Vec::from_iter(row.iter().map(|&it| self.tilesets.value(layer_def_uid, it))),
            );
        }

        layer.size = IVec2::new(columns as i32, rows as i32);
        let mut items = Vec::new();
        for placed in instance.grid_tiles.iter().chain(&instance.auto_layer_tiles) {
            let mut tile = self.tilesets.tile(instance.tileset, placed.id)?;
            tile = if placed.flips & 1 != 0 { tile.flip_x() } else { tile };
            tile = if placed.flips & 2 != 0 { tile.flip_y() } else { tile };
            let (at, opacity) = (IVec2::from(placed.px), placed.opacity.unwrap_or(1.0));
            let size = self.tilesets.table.get(tile).map_or(Vec2::ZERO, |it| it.size);
            let cause = placed
                .cause
                .last()
                .filter(|&&index| !values.is_empty() && (0..count as i64).contains(&index));
            let cell = match cause {
                Some(&index) => {
                    IVec2::new(index as i32 % layer.size.x, index as i32 / layer.size.x)
                }
                None => at.div_euclid(IVec2::splat(side)),
            };
            let is_inside = cell.min_element() >= 0 && cell.cmplt(layer.size).all();
            let is_in_cell = values.is_empty() && is_inside && layer.cells.get(cell).is_none();
            if is_in_cell {
                layer.cells.fill_row(cell, &[Some(tile)]);
            }
            layer.is_drawn_as_scenery |=
                at % side != IVec2::ZERO || size != layer.grid.cell || opacity != 1.0;
            items.push((
                is_in_cell,
                Item {
                    opacity,
                    owner: Some(cell),
                    ..Item::new(tile, at.as_vec2() + size / 2.0, size)
                },
            ));
        }
        for (is_in_cell, item) in items {
            if layer.is_drawn_as_scenery || !is_in_cell {
                self.limits.objects.spend(1)?;
                layer.scenery.push(item);
            }
        }
        Ok(layer)
    }

    fn read_entity(
        &mut self,
        entity: &schema::Entity,
        layer: &mut Layer,
        place: &str,
    ) -> Result<Object, String> {
        self.limits.objects.spend(1)?;
        let (pivot, size) = (
            IVec2::from(entity.px).as_vec2(),
            Vec2::new(entity.width as f32, entity.height as f32),
        );
        let area = Rect::from_center_size((0.5 - Vec2::from(entity.pivot)) * size, size);
        if let Some(tile) = entity
            .picture
            .map(|it| self.tilesets.picture(it, &mut self.limits))
            .transpose()?
            .flatten()
        {
            layer
                .scenery
                .push(Item { is_actor: true, ..Item::new(tile, pivot + area.center(), size) });
        }
        let position = layer.style.offset + pivot;
        let shape = match area.center() {
            Vec2::ZERO => Measures::rect(size),
            _ => format!("Polygon({})", Value::points(corners(area)).to_text()),
        };
        let measures = Measures {
            size,
            shape: Some(shape),
            points: corners(area).map(|it| position + it).to_vec(),
        };
        let frame =
            Frame { path: self.path, corner: layer.style.offset, grid_size: layer.grid.cell.x };
        let mut fields = frame.read(&entity.field_instances);
        measures.fill_in(&mut fields, &mut self.limits.work)?;
        Ok(Object {
            id: entity.iid.clone(),
            class: entity.class.clone(),
            origin: format!(
                "{place}, the entity {} at ({}, {})",
                entity.class, entity.px[0], entity.px[1]
            ),
            position: Some(position),
            tags: entity.tags.clone(),
            fields,
        })
    }
}
