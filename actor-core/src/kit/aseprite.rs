//! Reads the JSON file that Aseprite exports beside a sprite sheet.

use serde::Deserialize;
use serde::de::{IgnoredAny, MapAccess, SeqAccess, Visitor};

use super::clip::Clip;
use super::nine_slice::Frame;
use crate::{AssetFiles, Error, ErrorKind, Image, Loadable, Rect, Vec2};

/// The limit on frames, on the frames of all clips together, and on the keys of all slices together.
const MAX_FRAMES: usize = 1 << 16;

/// A named rectangle of an [`Atlas`](crate::Atlas), such as a hit box. It is in pixels from the top left corner of the
/// untrimmed frame.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct AtlasSlice {
    /// The rectangle.
    pub bounds: Rect,
    /// The part that stretches, if it is a nine-slice.
    pub center: Option<Rect>,
    /// Its pivot, if it has one.
    pub pivot: Option<Vec2>,
}

/// An export, checked and with its image loaded.
pub(super) struct Export {
    /// There is at least one.
    pub frames: Vec<Frame>,
    pub clips: Vec<(String, Clip)>,
    /// Each slice's keys, as the frame from which each holds.
    pub slices: Vec<(String, Vec<(u32, AtlasSlice)>)>,
}

#[derive(Deserialize)]
struct File {
    #[serde(deserialize_with = "frames_in_order")]
    frames: Vec<FrameEntry>,
    meta: Meta,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct FrameEntry {
    frame: Area,
    #[serde(default)]
    rotated: bool,
    sprite_source_size: Area,
    source_size: Size,
    /// In milliseconds.
    duration: u32,
}

#[derive(Deserialize, Clone, Copy)]
struct Area {
    x: i32,
    y: i32,
    w: u16,
    h: u16,
}

#[derive(Deserialize)]
struct Size {
    w: u16,
    h: u16,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Meta {
    image: Option<String>,
    #[serde(default)]
    frame_tags: Vec<Tag>,
    #[serde(default)]
    slices: Vec<SliceEntry>,
}

#[derive(Deserialize)]
struct Tag {
    name: String,
    from: u32,
    to: u32,
    #[serde(default)]
    direction: Direction,
    /// How many passes it makes, as text. Without it, or with 0, it never stops.
    repeat: Option<String>,
}

#[derive(Deserialize, Clone, Copy, Default, PartialEq)]
#[serde(rename_all = "snake_case")]
enum Direction {
    #[default]
    Forward,
    Reverse,
    Pingpong,
    PingpongReverse,
}

#[derive(Deserialize)]
struct SliceEntry {
    name: String,
    keys: Vec<SliceKey>,
}

/// The centre and the pivot are measured from the corner of the bounds.
#[derive(Deserialize)]
struct SliceKey {
    frame: u32,
    bounds: Area,
    center: Option<Area>,
    pivot: Option<Pivot>,
}

#[derive(Deserialize)]
struct Pivot {
    x: f32,
    y: f32,
}

impl Area {
    fn rect(self, origin: Vec2) -> Rect {
        let min = origin + Vec2::new(self.x as f32, self.y as f32);
        Rect { min, max: min + Vec2::new(self.w.into(), self.h.into()) }
    }
}

/// Reads either layout. In the hash, only the order of the entries says which frame is which.
fn frames_in_order<'de, D: serde::Deserializer<'de>>(from: D) -> Result<Vec<FrameEntry>, D::Error> {
    struct Frames;

    impl<'de> Visitor<'de> for Frames {
        type Value = Vec<FrameEntry>;

        fn expecting(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
            f.write_str("a hash or an array of frames")
        }

        fn visit_seq<A: SeqAccess<'de>>(self, mut array: A) -> Result<Self::Value, A::Error> {
            std::iter::from_fn(|| array.next_element().transpose()).collect()
        }

        fn visit_map<A: MapAccess<'de>>(self, mut hash: A) -> Result<Self::Value, A::Error> {
            let entries = std::iter::from_fn(|| hash.next_entry::<IgnoredAny, _>().transpose());
            entries.map(|entry| Ok(entry?.1)).collect()
        }
    }

    from.deserialize_any(Frames)
}

impl Loadable for Export {
    const NOUN: &'static str = "atlas";

    fn load(path: &str, files: &mut AssetFiles) -> Result<Self, Error> {
        let bad = |cause: String| Error::new(ErrorKind::BadFile, format!("{path}: {cause}"));
        if [".ase", ".aseprite", ".png"].iter().any(|end| path.to_lowercase().ends_with(end)) {
            let fix = "in Aseprite choose File > Export Sprite Sheet, tick Output File and JSON Data, and load the JSON file";
            return Err(bad(format!("this is no JSON export: {fix}")));
        }
        let file: File =
            serde_json::from_str(&files.read_text(path)?).map_err(|it| bad(it.to_string()))?;
        let name = file.meta.image.as_ref();
        let name =
            name.ok_or_else(|| bad("it names no image: export it with Output File ticked".into()))?;
        // An export from the command line may give the path on the artist's machine.
        let is_absolute = name.starts_with('/') || name.get(1..2) == Some(":");
        let name = name.rsplit(['/', '\\']).next().filter(|_| is_absolute).unwrap_or(name);
        let image_path = AssetFiles::beside(path, name);
        // The two files are exported together, so a frame that is outside the image may be mended by a change to either.
        files.watch(&image_path);
        let image = Image::load(image_path).map_err(|error| bad(error.to_string()))?;
        convert(file, image).map_err(bad)
    }
}

fn convert(File { frames: entries, meta }: File, image: Image) -> Result<Export, String> {
    let keys: usize = meta.slices.iter().map(|slice| slice.keys.len().max(1)).sum();
    if !(1..=MAX_FRAMES).contains(&entries.len()) || keys > MAX_FRAMES {
        return Err(format!(
            "an atlas has from 1 to {MAX_FRAMES} frames, and at most as many keys of slices"
        ));
    }
    let frame = |(index, entry): (usize, &FrameEntry)| {
        let region = entry.frame.rect(Vec2::ZERO);
        let size = Vec2::new(entry.source_size.w.into(), entry.source_size.h.into());
        if entry.rotated {
            return Err(format!("frame {index} is rotated: pack the sheet without rotation"));
        }
        if region.min.min_element() < 0.0 || region.max.cmpgt(image.size()).any() {
            return Err(format!(
                "frame {index} is outside {}: export the two files together",
                image.name()
            ));
        }
        if size.min_element() == 0.0 {
            return Err(format!("frame {index} has no size"));
        }
        Ok(Frame { image, region, offset: entry.sprite_source_size.rect(Vec2::ZERO).min, size })
    };
    let frames = entries.iter().enumerate().map(frame).collect::<Result<_, _>>()?;
    let mut budget = MAX_FRAMES;
    let clip = |tag: Tag| match clip_of(&tag, &entries, &mut budget) {
        Ok(clip) => Ok((tag.name, clip)),
        Err(cause) => Err(format!("the tag {:?} {cause}", tag.name)),
    };
    let clips = meta.frame_tags.into_iter().map(clip).collect::<Result<_, _>>()?;
    let key = |SliceKey { frame, bounds, center, pivot }| {
        let bounds = bounds.rect(Vec2::ZERO);
        let center = center.map(|center| center.rect(bounds.min));
        (
            frame,
            AtlasSlice {
                bounds,
                center,
                pivot: pivot.map(|Pivot { x, y }| bounds.min + Vec2::new(x, y)),
            },
        )
    };
    let slices =
        meta.slices.into_iter().map(|it| (it.name, it.keys.into_iter().map(key).collect()));
    Ok(Export { frames, clips, slices: slices.collect() })
}

/// Makes a tag's clip, and takes its frames from `budget`.
fn clip_of(tag: &Tag, entries: &[FrameEntry], budget: &mut usize) -> Result<Clip, String> {
    let Tag { from, to, direction, .. } = *tag;
    if from > to || to as usize >= entries.len() {
        let count = entries.len();
        return Err(format!(
            "runs from frame {from} to {to}, and there are {count}: export all frames, with Ignore Empty off"
        ));
    }
    let passes = tag.repeat.as_deref().map_or(Ok(0), |text| text.trim().parse::<usize>());
    let passes = passes.map_err(|_| "has a `repeat` that is no whole number")?;
    let count = ((to - from) as usize + 1).saturating_mul(passes.max(1));
    *budget = budget
        .checked_sub(count)
        .ok_or(format!("takes the clips past {MAX_FRAMES} frames in all"))?;

    let turns = matches!(direction, Direction::Pingpong | Direction::PingpongReverse);
    let mut pass = Vec::from_iter(from..=to);
    if matches!(direction, Direction::Reverse | Direction::PingpongReverse) {
        pass.reverse();
    }
    let mut frames = pass.clone();
    for _ in 1..passes {
        // Each way of a ping-pong counts as a pass, and the frame at which it turns is shown once.
        if turns {
            pass.reverse();
        }
        frames.extend(&pass[usize::from(turns)..]);
    }
    let durations = frames.iter().map(|&frame| entries[frame as usize].duration as f32 / 1000.0);
    let make = match (passes, turns) {
        (0, true) => Clip::ping_pong,
        (0, false) => Clip::looping,
        _ => Clip::once,
    };
    let mut clip = make(frames.clone(), 0.0).durations(durations);
    clip.tag = Some(tag.name.clone());
    Ok(clip)
}
