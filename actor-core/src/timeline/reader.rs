//! Reading through the past in a copy of the world, which leaves the game where it is.

use super::Timeline;
use crate::world::World;

pub(crate) struct Reader {
    pub frame: u64,
    pub world: Box<World>,
}

impl Timeline {
    /// A reader at the last keyframe that is not after `frame`, or else at the earliest.
    pub fn reader_near(&self, frame: u64) -> Option<Reader> {
        let (frame, snapshot) = self.keyframes.at_or_before(frame.max(self.keyframes.earliest()?));
        let mut world = Box::new(snapshot.world().blank());
        world.copy_from(snapshot.world()).ok()?;
        Some(Reader { frame, world })
    }

    /// Moves a reader on by a frame, unless it is at the end.
    pub fn advance(&self, reader: &mut Reader) -> bool {
        let Some(frame) = self.frame(reader.frame) else { return false };
        reader.frame += 1;
        if let Some(snapshot) = self.keyframes.outside_change_at(reader.frame) {
            return reader.world.copy_from(snapshot.world()).is_ok();
        }
        *reader.world.input_mut() = (&*frame.input).into();
        _ = reader.world.run_step(frame.dt, &mut |_| {});
        true
    }

    /// The last frame before the present at which `read` gives something else than at the frame before. The error is the
    /// frame at which the history or the time ran out.
    pub fn last_change<T: PartialEq>(
        &self,
        read: impl Fn(&World) -> T,
        has_time: impl Fn() -> bool,
    ) -> Result<u64, u64> {
        // The stretches between keyframes are searched from the latest back.
        let mut end = self.position.saturating_sub(1);
        loop {
            let reader =
                self.reader_near(end.saturating_sub(1)).filter(|it| it.frame < end && has_time());
            let mut reader = reader.ok_or(end)?;
            let (start, mut value, mut found) = (reader.frame, read(&reader.world), None);
            while reader.frame < end && self.advance(&mut reader) {
                if std::mem::replace(&mut value, read(&reader.world)) != value {
                    found = Some(reader.frame);
                }
            }
            if let Some(frame) = found {
                return Ok(frame);
            }
            end = start;
        }
    }
}
