//! A map's tilesets, gathered into one table of tiles.

use std::collections::HashMap;

use super::properties::{self, Fields, Solidity};
use super::shapes::{self, Shape};
use super::xml::{self, Element};
use crate::tilemap::import::limits::Limits;
use crate::tilemap::tile::Tile;
use crate::tilemap::tileset::{TileData, Tileset};
use crate::{AssetFiles, Error, Image, Rect, Vec2};

/// One tileset's place in the table, and how its tiles are placed as objects.
#[derive(Clone, Copy)]
pub(super) struct Member {
    pub first_id: u32,
    pub count: u32,
    /// The point of a tile object that its position gives, from (0, 0) at the top left to (1, 1).
    pub alignment: Option<Vec2>,
}

pub(super) struct Tilesets {
    pub table: Tileset,
    /// In the order of their ids.
    members: Vec<Member>,
    by_file: HashMap<String, Member>,
    /// The properties of the tiles, which objects inherit.
    pub fields: HashMap<u32, Fields>,
    /// The size of the map's cells.
    cell: Vec2,
    /// Whether images are sampled smoothly.
    is_smooth: bool,
}

impl Tilesets {
    pub fn new(cell: Vec2, is_smooth: bool) -> Self {
        let (table, members, by_file, fields) = Default::default();
        Self { table, members, by_file, fields, cell, is_smooth }
    }

    /// The tile that a number in the map stands for.
    #[inline]
    pub fn tile(&self, number: u32) -> Result<Option<Tile>, String> {
        match Tile::from_bits(number) {
            Some(tile) if self.table.get(tile).is_none_or(|data| data.picture.is_none()) => {
                Err(format!(
                    "no tileset has the tile numbered {}: Tiled marks it with a red cross, to erase or replace",
                    tile.id() + 1
                ))
            }
            tile => Ok(tile),
        }
    }

    pub fn member_of(&self, tile: Tile) -> Option<Member> {
        self.members[..self.members.partition_point(|it| it.first_id <= tile.id())].last().copied()
    }

    /// Adds a `<tileset>` of the map. Its tiles keep the numbers that the map gives them.
    pub fn add(
        &mut self,
        reference: &Element,
        files: &mut AssetFiles,
        limits: &mut Limits,
    ) -> Result<(), Error> {
        let first_id = reference.require::<std::num::NonZeroU32>("firstgid")?.get() - 1;
        if self.members.last().is_some_and(|last| first_id < last.first_id) {
            return Err(reference.error("the tilesets are not in the order of their `firstgid`"));
        }
        // An image may have grown since the map was saved, and then the later tileset keeps its numbers.
        self.table.tiles.truncate(first_id as usize);
        self.add_at(first_id, reference, files, limits).map(drop)
    }

    /// The tileset that a template's `<tileset>` names. It is added if the map does not have it.
    pub fn of_template(
        &mut self,
        reference: &Element,
        files: &mut AssetFiles,
        limits: &mut Limits,
    ) -> Result<Member, Error> {
        let path =
            reference.get("source").map(|source| AssetFiles::beside(&reference.file, source));
        match path.and_then(|path| self.by_file.get(&path)) {
            Some(&member) => Ok(member),
            None => self.add_at(self.table.tiles.len() as u32, reference, files, limits),
        }
    }

    /// Adds an image as a tile of its own.
    pub fn add_image(&mut self, image: Image, limits: &mut Limits) -> Result<Tile, String> {
        limits.tiles.spend(1)?;
        self.table.tiles.push(TileData::new(image, Rect { min: Vec2::ZERO, max: image.size() }));
        Ok(Tile::new(self.table.tiles.len() as u32 - 1))
    }

    fn add_at(
        &mut self,
        first_id: u32,
        reference: &Element,
        files: &mut AssetFiles,
        limits: &mut Limits,
    ) -> Result<Member, Error> {
        let Some(source) = reference.get("source") else {
            return self.read(first_id, reference, files, limits);
        };
        let path = AssetFiles::beside(&reference.file, source);
        let (tileset, size) =
            xml::read(&path, "tileset", files).map_err(|error| reference.error(error))?;
        limits.work.spend(size.max(1 << 16)).map_err(|cause| reference.error(cause))?;
        let member = self.read(first_id, &tileset, files, limits)?;
        self.by_file.insert(path, member);
        Ok(member)
    }

    fn read(
        &mut self,
        first_id: u32,
        tileset: &Element,
        files: &mut AssetFiles,
        limits: &mut Limits,
    ) -> Result<Member, Error> {
        let sheet = tileset
            .child("image")
            .map(|image| Sheet::read(tileset, self.image(image, files, limits)?))
            .transpose()?;
        let mut count =
            sheet.as_ref().map_or(0, |sheet| u64::from(sheet.columns) * u64::from(sheet.rows));
        if sheet.is_none() {
            for tile in tileset.all("tile") {
                count = count.max(u64::from(tile.require::<u32>("id")?) + 1);
            }
        }
        let gap = u64::from(first_id) - self.table.tiles.len() as u64;
        limits.tiles.spend(gap + count).map_err(|cause| tileset.error(cause))?;
        self.table.tiles.resize_with(first_id as usize, TileData::default);

        let alignment =
            tileset.read("objectalignment", "a corner, a side or `center`", alignment)?.flatten();
        let member = Member { first_id, count: count as u32, alignment };
        let solidity = Solidity::default().within(tileset, &properties::read(tileset)?)?;
        let placing = Placing::read(tileset, self.cell)?;
        let fills = solidity.group(&mut self.table);
        let plain = |id| {
            sheet
                .as_ref()
                .map(|it| TileData { fills, ..placing.tile(it.image, it.region(id)) })
                .unwrap_or_default()
        };
        self.table.tiles.extend((0..member.count).map(plain));
        for tile in tileset.all("tile") {
            // An image that has shrunk leaves entries behind for tiles that it no longer has.
            let Some(id) = Some(tile.require::<u32>("id")?).filter(|&id| id < member.count) else {
                continue;
            };
            let mut data = self.table.tiles[(first_id + id) as usize].clone();
            if let Some(image) = tile.child("image") {
                let image = self.image(image, files, limits)?;
                let min =
                    tile.vector(["x", "y"], Vec2::ZERO)?.clamp(Vec2::ZERO, image.size() - 1.0);
                let size = tile.vector(["width", "height"], image.size())?.max(Vec2::ONE);
                data = placing.tile(image, Rect { min, max: image.size().min(min + size) });
            }
            self.describe(first_id + id, data, tile, member, &solidity, limits)?;
        }
        self.members.push(member);
        Ok(member)
    }

    /// Stores a tile, with what its `<tile>` says besides its picture.
    fn describe(
        &mut self,
        id: u32,
        mut data: TileData,
        tile: &Element,
        member: Member,
        solidity: &Solidity,
        limits: &mut Limits,
    ) -> Result<(), Error> {
        let fields = properties::read(tile)?;
        let solidity = solidity.within(tile, &fields)?;
        data.fills = solidity.group(&mut self.table);
        data.class = tile.class().unwrap_or_default().to_owned();
        data.properties = properties::as_text(&fields);
        data.frames.clear();
        data.outlines.clear();
        let mut end = 0;
        for frame in tile.all("animation").flat_map(|animation| animation.all("frame")) {
            end += u64::from(frame.require::<u32>("duration")?);
            let frame_id = Some(frame.require::<u32>("tileid")?).filter(|&id| id < member.count);
            data.frames.push((
                member.first_id
                    + frame_id.ok_or_else(|| frame.error("the tileset has no such tile"))?,
                end,
            ));
        }
        let pixels = data.picture.map_or(Vec2::ONE, |(_, region)| region.size());
        for object in tile.all("objectgroup").flat_map(|group| group.all("object")) {
            let Solidity { channel, is_one_way } =
                solidity.within(object, &properties::read(object)?)?;
            let group = self.table.group(channel.as_deref().unwrap_or("default"), is_one_way);
            let (position, _, turn) = shapes::pose(object)?;
            let place =
                |corner| (position + turn.rotate(corner) - pixels / 2.0) * (data.size / pixels);
            let outlines = Shape::read(object)?.outlines(group, &place, &mut limits.work);
            data.outlines.extend(outlines.map_err(|cause| object.error(cause))?);
        }
        if !fields.is_empty() {
            self.fields.insert(id, fields);
        }
        self.table.tiles[id as usize] = data;
        Ok(())
    }

    /// Loads an `<image>`.
    pub fn image(
        &mut self,
        element: &Element,
        files: &mut AssetFiles,
        limits: &mut Limits,
    ) -> Result<Image, Error> {
        let embedded = || {
            element.error("an image inside the file is not read: choose a PNG file for it in Tiled")
        };
        let source = element.get("source").ok_or_else(embedded)?;
        let mut image = super::super::image(&element.file, source, files)
            .map_err(|cause| element.error(cause))?;
        if let Some(color) = element.color("trans")? {
            limits
                .work
                .spend(image.size().element_product() as u64)
                .map_err(|cause| element.error(cause))?;
            files.watch(image.name());
            image = without_color(image, color.to_rgba8()).map_err(|cause| element.error(cause))?;
            self.table.made_images.extend([image, image.nearest()]);
        }
        Ok(if self.is_smooth { image } else { image.nearest() })
    }
}

/// A copy of an image in which one colour is transparent.
fn without_color(image: Image, [r, g, b, _]: [u8; 4]) -> Result<Image, Error> {
    let clear = |&pixel: &[u8; 4]| if pixel[..3] == [r, g, b] { [0; 4] } else { pixel };
    let ([width, height], rgba) =
        image.read(|size, pixels| (size, Vec::from_iter(pixels.iter().flat_map(clear))))?;
    // The name has a hash of the pixels, so that an edit to the file gives a new copy.
    let name = format!(
        "{} without #{r:02x}{g:02x}{b:02x} ({:x})",
        image.name(),
        xxhash_rust::xxh3::xxh3_64(&rgba)
    );
    Image::from_rgba(&name, width, height, &rgba)
}

fn alignment(name: &str) -> Option<Option<Vec2>> {
    const NAMES: [&str; 9] = [
        "topleft",
        "top",
        "topright",
        "left",
        "center",
        "right",
        "bottomleft",
        "bottom",
        "bottomright",
    ];
    let at = NAMES
        .iter()
        .position(|&known| known == name)
        .map(|at| Vec2::new((at % 3) as f32, (at / 3) as f32) / 2.0);
    (at.is_some() || name == "unspecified").then_some(at)
}

/// An image that is a grid of tiles.
struct Sheet {
    image: Image,
    size: Vec2,
    margin: f32,
    spacing: f32,
    columns: u32,
    rows: u32,
}

impl Sheet {
    fn read(tileset: &Element, image: Image) -> Result<Self, Error> {
        let size = tileset.tile_size()?;
        let margin = f32::from(tileset.whole::<u16>("margin")?.unwrap_or(0));
        let spacing = f32::from(tileset.whole::<u16>("spacing")?.unwrap_or(0));
        let [columns, rows] = ((image.size() - margin + spacing) / (size + spacing))
            .to_array()
            .map(|count| count as u32);
        Ok(Self { image, size, margin, spacing, columns, rows })
    }

    fn region(&self, id: u32) -> Rect {
        let min = Vec2::new((id % self.columns) as f32, (id / self.columns) as f32)
            * (self.size + self.spacing)
            + self.margin;
        Rect { min, max: min + self.size }
    }
}

/// How a tileset's tiles sit on their cells.
struct Placing {
    offset: Vec2,
    /// The size that tiles are stretched to, and whether they keep their proportions within it.
    fit: Option<(Vec2, bool)>,
}

impl Placing {
    fn read(tileset: &Element, cell: Vec2) -> Result<Self, Error> {
        let offset = tileset
            .child("tileoffset")
            .map_or(Ok(Vec2::ZERO), |it| it.vector(["x", "y"], Vec2::ZERO))?;
        let keeps_proportions = tileset.get("fillmode") == Some("preserve-aspect-fit");
        Ok(Self {
            offset,
            fit: (tileset.get("tilerendersize") == Some("grid"))
                .then_some((cell, keeps_proportions)),
        })
    }

    fn tile(&self, image: Image, region: Rect) -> TileData {
        let pixels = region.size();
        let (frame, keeps_proportions) = self.fit.unwrap_or((pixels, false));
        let size = if keeps_proportions { pixels * (frame / pixels).min_element() } else { frame };
        let offset = self.offset * (size / pixels) + (frame - size) * Vec2::new(0.5, -0.5);
        TileData { size, offset, ..TileData::new(image, region) }
    }
}
