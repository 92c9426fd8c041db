//! `Atlas`: a sprite sheet whose frames, clips and slices come from Aseprite.

use std::path::Path;

use super::aseprite::{AtlasSlice, Export};
use super::nine_slice::Frame;
use crate::{Animation, Asset, Clip, Error, ErrorKind, Rect, Sprite, Vec2};

/// The frame numbers from this one up stand for slices, in their order.
const FIRST_SLICE: u32 = 1 << 24;

/// A sprite sheet with Aseprite's JSON export. It is a small handle that can be copied freely, and needs the feature
/// `aseprite`.
///
/// The export may be a hash or an array, packed and trimmed. Tick Tags and Slices under Meta to use those. When the files
/// change, sprites get the new frames, and the clips that came from tags the new timing.
///
/// ```no_run
/// # use actor_core::{Atlas, prelude::*};
/// let hero = Atlas::load("hero.json")?;
/// let sprite = hero.sprite().anchor(vec2(0.5, 1.0));
/// let animation = hero.animation().clip("swing", hero.clip("swing")?.event(0.1, "strike").then("idle"));
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
#[serde(transparent)]
#[doc(alias = "aseprite", alias = "sprite sheet")]
pub struct Atlas(Asset<Export>);

impl Atlas {
    /// Reads the JSON file at a path under the [root](crate::assets!), and the image that it names.
    ///
    /// # Errors
    /// If either cannot be read or has a mistake, or there are more than 65,536 frames.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, Error> {
        Asset::load(path).map(Self)
    }

    /// A sprite that shows its first frame, with nearest sampling.
    pub fn sprite(self) -> Sprite {
        self.sprite_at(0).expect("an atlas has a frame, and is never released")
    }

    fn sprite_at(self, number: u32) -> Result<Sprite, String> {
        let Frame { image, size, .. } = self.frame(number)?;
        let sprite = Sprite::sheet(image.nearest(), size.x as u32, size.y as u32).frame(number);
        Ok(Sprite { atlas: Some(self), ..sprite })
    }

    /// An animation with a clip for each tag, which starts with the first.
    pub fn animation(self) -> Animation {
        let export = self.0.get();
        let clips = export.iter().flat_map(|export| &export.clips);
        clips.fold(Animation::new(), |animation, (name, clip)| animation.clip(name, clip.clone()))
    }

    /// A tag's clip. It loops in the tag's direction, unless the tag has a number of repeats.
    ///
    /// # Errors
    /// If there is no such tag.
    pub fn clip(self, tag: &str) -> Result<Clip, Error> {
        let clips = &self.0.get()?.clips;
        Ok(clips[self.find("tag", tag, clips)?].1.clone())
    }

    /// A slice as it is at a frame, or `None` if there is none of that name there.
    pub fn slice(self, name: &str, frame: u32) -> Option<AtlasSlice> {
        let slices = &self.0.get().ok()?.slices;
        let (_, keys) = slices.iter().rfind(|(known, _)| known == name)?;
        let (_, slice) =
            keys.iter().filter(|(from, _)| *from <= frame).max_by_key(|(from, _)| from)?;
        (slice.bounds.size().min_element() > 0.0).then_some(*slice)
    }

    /// A sprite that shows only a slice, anchored at its pivot. If the slice has a centre, the sprite is a nine-slice.
    ///
    /// # Errors
    /// If there is no such slice.
    pub fn slice_sprite(self, name: &str) -> Result<Sprite, Error> {
        let slices = &self.0.get()?.slices;
        let index = self.find("slice", name, slices)?;
        let sprite = self.sprite_at(FIRST_SLICE + index as u32);
        let mut sprite = sprite.map_err(|cause| Error::new(ErrorKind::NotFound, cause))?;
        let AtlasSlice { bounds, center, pivot } = slices[index].1[0].1;
        sprite.anchor = pivot.map_or(sprite.anchor, |pivot| (pivot - bounds.min) / bounds.size());
        sprite.border = center.map(|center| {
            let (near, far) = (center.min - bounds.min, bounds.max - center.max);
            [near.x, near.y, far.x, far.y].map(|width| width as u16)
        });
        Ok(sprite)
    }

    fn find<T>(self, noun: &str, name: &str, list: &[(String, T)]) -> Result<usize, Error> {
        list.iter().rposition(|(known, _)| known == name).ok_or_else(|| {
            let known = Vec::from_iter(list.iter().map(|(known, _)| known).take(32));
            Error::new(
                ErrorKind::NotFound,
                format!("{} has no {noun} {name:?}, only {known:?}", self.0.name()),
            )
        })
    }

    pub(super) fn revision(self) -> u32 {
        self.0.revision()
    }

    pub(super) fn frame(self, number: u32) -> Result<Frame, String> {
        let export = self.0.get().map_err(|error| error.to_string())?;
        let of_slice = || {
            let (_, keys) = export.slices.get(number.checked_sub(FIRST_SLICE)? as usize)?;
            let &(frame, AtlasSlice { bounds, .. }) = keys.first()?;
            Some(crop(*export.frames.get(frame as usize)?, bounds))
        };
        let frame = export.frames.get(number as usize).copied().or_else(of_slice);
        frame.ok_or_else(|| format!("{} has no frame {number}", self.0.name()))
    }
}

/// The part of a frame that is within `bounds`, as a frame of its own.
fn crop(frame: Frame, bounds: Rect) -> Frame {
    let min = bounds.min.max(frame.offset);
    let size = (bounds.max.min(frame.offset + frame.region.size()) - min).max(Vec2::ZERO);
    let corner = frame.region.min + min - frame.offset;
    let region = Rect { min: corner, max: corner + size };
    Frame { region, offset: min - bounds.min, size: bounds.size(), ..frame }
}
