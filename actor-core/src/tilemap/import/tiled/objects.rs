//! Tiled's objects. One that has a class becomes an actor, and any other is scenery.

use std::collections::HashMap;
use std::rc::Rc;

use super::properties::{self, Solidity};
use super::shapes::{self, Shape};
use super::tilesets::Tilesets;
use super::xml::{self, Element, shortened};
use crate::tilemap::grid::GridKind;
use crate::tilemap::import::Measures;
use crate::tilemap::import::limits::Limits;
use crate::tilemap::layout::Layer;
use crate::tilemap::object::{Object, Value};
use crate::tilemap::outline::{Outline, around, corners};
use crate::tilemap::scenery::Item;
use crate::tilemap::tile::Tile;
use crate::{AssetFiles, Error, Rect, Vec2};

struct Template {
    object: Element,
    tile: Option<Tile>,
    /// That of its file.
    size: u64,
}

#[derive(Default)]
pub(super) struct Objects {
    actors: Vec<Object>,
    /// What a reference gives for each object that has no class: its points if it is a path, and otherwise its position.
    places: HashMap<String, Value>,
    templates: HashMap<String, Rc<Template>>,
}

/// What the objects of one layer are read with.
pub(super) struct Context<'a> {
    pub layer: &'a mut Layer,
    pub solidity: &'a Solidity,
    pub tilesets: &'a mut Tilesets,
    pub files: &'a mut AssetFiles,
    pub limits: &'a mut Limits,
}

impl Objects {
    /// Reads an `<objectgroup>`, and returns whether it has actors.
    pub fn read_layer(
        &mut self,
        group: &Element,
        context: &mut Context<'_>,
    ) -> Result<bool, Error> {
        let (before, mut items) = (self.actors.len(), Vec::new());
        for object in group.all("object") {
            context.limits.objects.spend(1).map_err(|cause| object.error(cause))?;
            let template = self.template(object, context)?;
            let merged = template.as_ref().map(|template| object.over(&template.object));
            let tile = match object.whole("gid")? {
                Some(number) => {
                    context.tilesets.tile(number).map_err(|cause| object.error(cause))?
                }
                None => template.and_then(|template| template.tile),
            };
            let object = merged.as_ref().unwrap_or(object);
            items.extend(
                self.read(object, tile, context)?
                    .map(|item| (object.number("y", 0.0).unwrap_or_default(), item)),
            );
        }
        if group.get("draworder") != Some("index") {
            items.sort_by(|a, b| a.0.total_cmp(&b.0));
        }
        for (_, item) in items {
            context.layer.scenery.push(item);
        }
        Ok(self.actors.len() > before)
    }

    fn template(
        &mut self,
        object: &Element,
        context: &mut Context<'_>,
    ) -> Result<Option<Rc<Template>>, Error> {
        let Some(source) = object.get("template") else { return Ok(None) };
        let path = AssetFiles::beside(&object.file, source);
        if !self.templates.contains_key(&path) {
            let (file, size) =
                xml::read(&path, "template", context.files).map_err(|error| object.error(error))?;
            let object = file
                .child("object")
                .ok_or_else(|| file.error("this template has no object"))?
                .clone();
            let mut tile = object.whole("gid")?.and_then(Tile::from_bits);
            if let Some(tile) = &mut tile {
                let reference = file
                    .child("tileset")
                    .ok_or_else(|| object.error("this template has a tile and no tileset"))?;
                let member =
                    context.tilesets.of_template(reference, context.files, context.limits)?;
                let id = (tile.id() + 1)
                    .checked_sub(reference.require("firstgid")?)
                    .filter(|&id| id < member.count);
                *tile = tile.with_id(
                    member.first_id
                        + id.ok_or_else(|| object.error("the tileset has no such tile"))?,
                );
            }
            self.templates.insert(path.clone(), Rc::new(Template { object, tile, size }));
        }
        let template = Rc::clone(&self.templates[&path]);
        context.limits.work.spend(template.size).map_err(|cause| object.error(cause))?;
        Ok(Some(template))
    }

    /// Reads one object, and returns its scenery.
    fn read(
        &mut self,
        object: &Element,
        tile: Option<Tile>,
        context: &mut Context<'_>,
    ) -> Result<Option<Item>, Error> {
        let tile_class =
            tile.and_then(|tile| context.tilesets.table.get(tile)).map(|data| data.class.clone());
        let class = object.class().or(tile_class.as_deref()).unwrap_or_default();
        context.limits.work.spend(class.len() as u64).map_err(|cause| object.error(cause))?;
        let mut fields = properties::read(object)?;
        let (shape, placed, mut item) = match tile {
            Some(tile) => place_tile(object, tile, context)?,
            None => (Shape::read(object)?, Placed::read(object, context.layer)?, Item::default()),
        };
        let offset = context.layer.style.offset;
        let (position, points) =
            (placed.point(placed.anchor.unwrap_or(shape.center())), shape.points());
        let in_world = Vec::from_iter(points.iter().map(|&point| placed.point(point) + offset));
        let id = object
            .whole::<u32>("id")?
            .map_or_else(|| format!("at line {}", object.line), |id| id.to_string());
        item.is_actor = !class.is_empty();
        if !item.is_actor {
            let is_path = matches!(shape, Shape::Polygon(_) | Shape::Polyline(_));
            self.places.insert(
                id,
                if is_path { Value::points(in_world) } else { Value::point(position + offset) },
            );
            if item.outlines.is_empty()
                && let Some(group) =
                    context.solidity.within(object, &fields)?.group(&mut context.tilesets.table)
            {
                let outlines =
                    shape.outlines(group, &|point| placed.point(point), &mut context.limits.work);
                item.outlines = outlines.map_err(|cause| object.error(cause))?;
            }
            return Ok((item.tile.is_some() || !item.outlines.is_empty()).then_some(item));
        }

        if let Some(inherited) = tile.and_then(|tile| context.tilesets.fields.get(&tile.id())) {
            let size = inherited
                .iter()
                .map(|(name, value)| 64 + name.len() + value.to_text().len())
                .sum::<usize>();
            context.limits.work.spend(size as u64).map_err(|cause| object.error(cause))?;
            // The fields are sorted by name.
            let is_own = |name: &String| fields.binary_search_by_key(&name, |(own, _)| own).is_ok();
            let is_new = |(name, _): &&(String, Value)| {
                !is_own(name) && !Solidity::NAMES.contains(&name.as_str())
            };
            fields.extend(Vec::from_iter(inherited.iter().filter(is_new).cloned()));
        }
        // The actor is turned as the object is, so its own shape is not.
        let local = Vec::from_iter(
            in_world
                .iter()
                .map(|&it| (placed.turn * Vec2::new(1.0, -1.0)).rotate(it - offset - position)),
        );
        let is_plain = placed.isometric.is_none()
            && placed.anchor.is_none_or(|anchor| anchor == shape.center());
        let size = around(local.iter().copied()).size().max(Vec2::ZERO);
        let geometry = match (&shape, shape.radius()) {
            (Shape::Point, _) => None,
            (&Shape::Rect(size), _) if is_plain => Some(Measures::rect(size)),
            (_, Some(radius)) if is_plain => Some(format!("Circle(radius: {radius:?})")),
            _ => Some(format!("Polygon({})", Value::points(local).to_text())),
        };
        let size =
            if is_plain && shape.center() != Vec2::ZERO { shape.center() * 2.0 } else { size };
        let measures = Measures { size, shape: geometry, points: in_world };
        measures
            .fill_in(&mut fields, &mut context.limits.work)
            .map_err(|cause| object.error(cause))?;
        if placed.rotation != 0.0 {
            fields.push((
                "transform.rotation".to_owned(),
                Value::Notation(format!("{:?}", placed.rotation)),
            ));
        }
        let name = object.get("name").filter(|name| !name.is_empty());
        let named = name.map(|name| format!(" {:?}", shortened(name))).unwrap_or_default();
        self.actors.push(Object {
            origin: format!("{}:{}: the object {id}{named}", object.file, object.line),
            id,
            class: class.to_owned(),
            position: Some(position + offset),
            tags: name.map(str::to_owned).into_iter().collect(),
            fields,
        });
        item.outlines.clear();
        Ok(item.tile.is_some().then_some(item))
    }

    /// Returns the actors, with `mode` among them. Their references to objects that have no class are filled in.
    pub fn finish(
        mut self,
        mode: Option<Object>,
        limits: &mut Limits,
    ) -> Result<Vec<Object>, String> {
        self.actors.extend(mode);
        let mut pending = Vec::from_iter(
            self.actors.iter_mut().flat_map(|it| &mut it.fields).map(|(_, value)| value),
        );
        while let Some(value) = pending.pop() {
            match value {
                Value::Reference(id) if let Some(place) = self.places.get(id) => {
                    limits.work.spend(if let Value::List(points) = place {
                        64 * points.len() as u64
                    } else {
                        0
                    })?;
                    *value = place.clone();
                }
                Value::List(items) => pending.extend(items),
                Value::Struct(fields) => pending.extend(fields.iter_mut().map(|(_, value)| value)),
                _ => {}
            }
        }
        Ok(self.actors)
    }
}

/// The mapping from an object's shape to its layer.
struct Placed {
    origin: Vec2,
    rotation: f32,
    turn: Vec2,
    /// On an isometric map a shape is measured along the diagonals. This is the cell's width over its height.
    isometric: Option<f32>,
    /// The point of the shape that is at `origin`.
    pivot: Vec2,
    /// Where the actor is placed, if not at the shape's centre.
    anchor: Option<Vec2>,
}

fn project(point: Vec2, aspect: f32) -> Vec2 {
    Vec2::new((point.x - point.y) * aspect, point.x + point.y) / 2.0
}

impl Placed {
    fn read(object: &Element, layer: &Layer) -> Result<Self, Error> {
        let ((mut origin, rotation, turn), cell) = (shapes::pose(object)?, layer.grid.cell);
        let mut isometric = None;
        if let GridKind::Isometric { left } = layer.grid.kind {
            isometric = Some(cell.x / cell.y);
            origin = project(origin, cell.x / cell.y) + Vec2::new(left + cell.x / 2.0, 0.0);
        }
        Ok(Self { origin, rotation, turn, isometric, pivot: Vec2::ZERO, anchor: None })
    }

    fn point(&self, point: Vec2) -> Vec2 {
        let point = point - self.pivot;
        self.origin
            + self.turn.rotate(self.isometric.map_or(point, |aspect| project(point, aspect)))
    }
}

/// Places a tile object, whose shape is its picture's rectangle.
fn place_tile(
    object: &Element,
    tile: Tile,
    context: &mut Context<'_>,
) -> Result<(Shape, Placed, Item), Error> {
    let data = context
        .tilesets
        .table
        .get(tile)
        .ok_or_else(|| object.error("the tileset has no such tile"))?;
    let pixels = data.picture.map_or(Vec2::ONE, |(_, region)| region.size());
    let given = object.vector(["width", "height"], Vec2::ZERO)?;
    let size = Vec2::select(given.cmpgt(Vec2::ZERO), given, pixels);
    let mut placed = Placed::read(object, context.layer)?;
    let alignment = context.tilesets.member_of(tile).and_then(|member| member.alignment);
    let default_alignment =
        Vec2::new(if placed.isometric.take().is_some() { 0.5 } else { 0.0 }, 1.0);
    placed.pivot = size * alignment.unwrap_or(default_alignment);
    placed.anchor = alignment.map(|_| placed.pivot);

    let scale = size / data.size.max(Vec2::splat(f32::MIN_POSITIVE));
    let center = size / 2.0 + data.offset * scale;
    let mut item = Item {
        rotation: placed.rotation,
        opacity: object.number("opacity", 1.0)?,
        ..Item::new(tile, placed.point(center), size)
    };
    item.tile = item.tile.filter(|_| object.flag("visible", true).unwrap_or(true));
    let whole = data.fills.filter(|_| data.outlines.is_empty()).map(|group| Outline {
        corners: corners(Rect::from_center_size(Vec2::ZERO, data.size)).to_vec(),
        radius: 0.0,
        group,
    });
    for Outline { corners, radius, group } in data.outlines.iter().chain(&whole) {
        context
            .limits
            .work
            .spend(64 + 8 * corners.len() as u64)
            .map_err(|cause| object.error(cause))?;
        let corners = corners
            .iter()
            .map(|&it| placed.point(center + tile.matrix(false) * it * scale))
            .collect();
        item.outlines.push(Outline {
            corners,
            radius: radius * scale.max_element(),
            group: *group,
        });
    }
    Ok((Shape::Rect(size), placed, item))
}
