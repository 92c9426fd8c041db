//! Compares the hashes of confirmed frames with those of the peers, and keeps the first world that differs.
//!
//! The hashes travel in order and none is lost, so two peers find the same first frame.

use std::collections::VecDeque;

use super::link::{Link, Record, Role};
use crate::error::{Error, ErrorKind};
use crate::files::save::save_world;
use crate::world::World;

/// The number of frames between the hashes that peers compare.
const INTERVAL: u64 = 10;

/// One of our own frames that some peer's hash has yet to be compared with.
struct Checkpoint {
    frame: u64,
    hash: u64,
    /// It is `None` if a `Clone` panicked. The hash is still compared then.
    world: Option<Box<World>>,
}

/// What has come from one peer.
#[derive(Default)]
struct Reports {
    /// The hashes, with their frames, that are ahead of ours.
    pending: VecDeque<(u64, u64)>,
    /// The frames before this one have been compared.
    compared: u64,
}

pub(super) struct Desyncs {
    checkpoints: VecDeque<Checkpoint>,
    spare_worlds: Vec<Checkpoint>,
    /// By link. It is `None` for a spectator, and for a peer that has left or diverged.
    reports: Vec<Option<Reports>>,
    pub record: Option<String>,
}

impl Desyncs {
    pub fn new(links: &[Link]) -> Self {
        let reports = links
            .iter()
            .map(|link| (link.role != Role::Spectator).then(Reports::default))
            .collect();
        Self { checkpoints: VecDeque::new(), spare_worlds: Vec::new(), reports, record: None }
    }

    pub fn forget(&mut self, link: usize) {
        self.reports[link] = None;
    }

    pub fn add_theirs(&mut self, link: usize, frame: u64, hash: u64) {
        if let Some(reports) = &mut self.reports[link] {
            reports.pending.push_back((frame, hash));
        }
    }

    /// Takes in a confirmed world, and sends its hash if it is one of those that are compared.
    pub fn add_ours(
        &mut self,
        links: &mut [Link],
        frame: u64,
        hash: u64,
        world: &World,
    ) -> Result<(), Error> {
        if !frame.is_multiple_of(INTERVAL) {
            return Ok(());
        }
        for link in links.iter_mut().filter(|it| it.is_present() && it.role != Role::Host) {
            link.channel.push(&Record::Hash { frame, hash });
        }
        if self.reports.iter().any(Option::is_some) {
            let checkpoint =
                self.checkpoints.push_back_mut(Checkpoint { frame, hash, world: None });
            let spare = self.spare_worlds.pop().and_then(|it| it.world);
            let mut copy = spare.unwrap_or_else(|| Box::new(world.blank()));
            copy.copy_from(world)?;
            checkpoint.world = Some(copy);
        }
        Ok(())
    }

    /// Compares what both sides have, and reports each peer that has diverged.
    pub fn compare(&mut self, links: &[Link], errors: &mut Vec<Error>) {
        for (link, slot) in links.iter().zip(&mut self.reports) {
            while let Some(reports) = slot
                && let Some(&(frame, hash)) = reports.pending.front()
                && let Some(ours) = self.checkpoints.iter().find(|it| it.frame == frame)
            {
                reports.pending.pop_front();
                reports.compared = frame + 1;
                if hash != ours.hash {
                    *slot = None;
                    self.record =
                        self.record.take().or_else(|| save_world(ours.world.as_ref()?, None).ok());
                    let address = link.address;
                    let message = format!(
                        "by frame {frame} the game at {address} differs from this one: `Session::desync_save` has each side's world"
                    );
                    errors.push(Error::new(ErrorKind::Desync, message));
                }
            }
        }
        let compared =
            self.reports.iter().flatten().map(|it| it.compared).min().unwrap_or(u64::MAX);
        while let Some(done) = self.checkpoints.pop_front_if(|it| it.frame < compared) {
            self.spare_worlds.push(done);
        }
    }
}
