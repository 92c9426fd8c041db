//! [`Tileset`]: what each tile of a map looks like and collides as.

use std::collections::BTreeMap;

use super::outline::{Group, Outline};
use super::tile::{MAX_TILES, Tile};
use crate::{Channel, Collider, Color, Image, Rect, Vec2};

/// Names and values, as text.
pub(super) type Properties = Vec<(String, String)>;

pub(super) fn property<'p>(properties: &'p Properties, name: &str) -> Option<&'p str> {
    properties.iter().rfind(|(known, _)| known == name).map(|(_, value)| &**value)
}

/// All that is known of one tile.
#[derive(Clone, Debug, Default)]
pub(super) struct TileData {
    /// Its image and its pixels there.
    pub picture: Option<(Image, Rect)>,
    /// What a preview shows in place of a picture.
    pub color: Option<Color>,
    /// How large it is drawn, and how far its bottom left corner is from its cell's.
    pub size: Vec2,
    pub offset: Vec2,
    /// They are measured from the middle of the picture.
    pub outlines: Vec<Outline>,
    /// If it has no outlines, the group in which it fills its cell.
    pub fills: Option<Group>,
    /// The id of each frame of its animation, with the millisecond at which that ends.
    pub frames: Vec<(u32, u64)>,
    pub class: String,
    pub properties: Properties,
}

impl TileData {
    pub fn new(image: Image, region: Rect) -> Self {
        Self { picture: Some((image, region)), size: region.size(), ..Self::default() }
    }
}

/// The tiles of a map that is made in code. It needs the feature `tilemap`. See [`TileMap::new`](crate::TileMap::new).
///
/// A method that is given an id which the image does not have does nothing.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Tileset {
    /// By id. An id that no tile has holds the default.
    pub(super) tiles: Vec<TileData>,
    /// The channel of each group that a tile or a layer uses.
    pub(super) channels: BTreeMap<Group, String>,
    /// The images that an importer has made, which could not be read again once released.
    pub(super) made_images: Vec<Image>,
}

impl Tileset {
    /// The tiles of an image that is a grid of them, each of this many pixels, up to 262,144 of them.
    pub fn new(image: Image, width: u32, height: u32) -> Self {
        let size = Vec2::new(width as f32, height as f32).max(Vec2::ONE);
        let [columns, rows] = (image.size() / size).to_array().map(|count| count as u32);
        let tile = |id| {
            let min = size * Vec2::new((id % columns) as f32, (id / columns) as f32);
            TileData::new(image, Rect { min, max: min + size })
        };
        Self { tiles: (0..MAX_TILES.min(columns * rows)).map(tile).collect(), ..Self::default() }
    }

    /// Makes tiles fill their cells, on a channel.
    pub fn solid(
        mut self,
        ids: impl IntoIterator<Item = u32>,
        channel: impl Into<Channel>,
    ) -> Self {
        let group = self.group(channel.into().name(), false);
        ids.into_iter()
            .fold(self, |tileset, id| tileset.change(id, |tile| tile.fills = Some(group)))
    }

    /// Adds a collider's shape, offset and channel to a tile. It is measured from the middle of the tile.
    pub fn collider(self, id: u32, collider: &Collider) -> Self {
        self.add_collider(id, collider, false)
    }

    /// As [`collider`](Self::collider), for a shape that stops a [`RigidBody`](crate::RigidBody) only from above.
    pub fn one_way(self, id: u32, collider: &Collider) -> Self {
        self.add_collider(id, collider, true)
    }

    fn add_collider(mut self, id: u32, collider: &Collider, is_one_way: bool) -> Self {
        let group = self.group(collider.channel.name(), is_one_way);
        let mut outlines =
            Outline::split(&collider.shape, group, |it| collider.offset.transform_point(it));
        for outline in &mut outlines {
            outline.radius *= collider.offset.scale.abs().max_element();
        }
        self.change(id, |tile| tile.outlines.extend(outlines))
    }

    /// Has a tile show `frames` over and over, at `rate` frames a second. Only its picture changes.
    pub fn animation(self, id: u32, frames: impl IntoIterator<Item = u32>, rate: f32) -> Self {
        let ends =
            (1..).map(|count: u32| (f64::from(count) * 1000.0 / f64::from(rate)).round() as u64);
        self.change(id, |tile| tile.frames = frames.into_iter().zip(ends).collect())
    }

    /// Gives a tile a property, for [`TileMap::tile_property`](crate::TileMap::tile_property).
    pub fn property(self, id: u32, name: &str, value: impl ToString) -> Self {
        self.change(id, |tile| tile.properties.push((name.to_owned(), value.to_string())))
    }

    fn change(mut self, id: u32, change: impl FnOnce(&mut TileData)) -> Self {
        if let Some(tile) = self.tiles.get_mut(id as usize) {
            change(tile);
        }
        self
    }

    pub(super) fn group(&mut self, channel: &str, is_one_way: bool) -> Group {
        let group = Group::new(channel, is_one_way);
        self.channels.entry(group).or_insert_with(|| channel.to_owned());
        group
    }

    #[inline]
    pub(super) fn get(&self, tile: Tile) -> Option<&TileData> {
        self.tiles.get(tile.id() as usize)
    }

    /// What a tile shows after this many milliseconds.
    #[inline]
    pub(super) fn picture_at(&self, tile: &TileData, time: u64) -> Option<(Image, Rect)> {
        let Some(time) = tile.frames.last().and_then(|&(_, cycle)| time.checked_rem(cycle)) else {
            return tile.picture;
        };
        let (id, _) = tile.frames.get(tile.frames.partition_point(|&(_, end)| end <= time))?;
        self.tiles.get(*id as usize)?.picture
    }
}
