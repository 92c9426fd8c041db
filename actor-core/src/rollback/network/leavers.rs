//! Agreement on the last input of a peer that has left.
//!
//! Its last packets may have reached only some of the survivors. They agree on the most that any of them has, so a frame
//! that was confirmed anywhere stays confirmed. This is flooding consensus: whenever a survivor's set of leavers grows, it
//! stops listening to them, and sends the set to the others with the input that they may lack. It has decided once every
//! other survivor has sent that same set. A second peer that leaves meanwhile only starts another round.
//!
//! GGRS never hears that a peer has left. It is given input for that peer, which says that its players are absent.

use super::Network;
use super::link::{Leaver, Link, Record, Role, Stage};
use super::mailbox::Inputs;
use crate::error::{Error, ErrorKind};

impl Network {
    /// Finishes with a peer, and reports that once.
    pub fn drop_peer(&mut self, index: usize, reason: &str) {
        let link = &mut self.links[index];
        if !link.is_present() {
            return;
        }
        link.stage = Stage::Leaving;
        self.has_new_leavers |= link.role == Role::Player;
        self.desyncs.forget(index);
        let separator = if reason.is_empty() { "" } else { ": " };
        let message = format!("{link} has left{separator}{reason}");
        // A spectator first plays what it has, and `check_waiting` then reports its host.
        if link.role != Role::Host {
            self.errors.push(Error::new(ErrorKind::Disconnected, &message));
        }
        link.departure = Some(message);
    }

    /// Takes in another survivor's list of leavers.
    pub(super) fn hear_of_leavers(&mut self, from: usize, leavers: Vec<Leaver>) {
        self.links[from].known_leavers = leavers.iter().map(|it| it.number).collect();
        let reason = format!("{} has lost it", self.links[from]);
        for Leaver { number, inputs, commands } in leavers {
            let Some(index) = self.links.iter().position(|it| it.number() == Some(number)) else {
                continue;
            };
            self.drop_peer(index, &reason);
            if self.links[index].stage == Stage::Leaving {
                commands.into_iter().for_each(|batch| self.add_commands(batch));
                inputs.into_iter().for_each(|inputs| self.accept_inputs(index, inputs));
            }
        }
    }

    /// Tells the survivors of any new leavers, and decides if all have said the same.
    pub(super) fn agree_on_leavers(&mut self) {
        let has_left = |link: &&Link| link.role == Role::Player && !link.is_present();
        if std::mem::take(&mut self.has_new_leavers) {
            let record = Record::Leavers(
                self.links.iter().filter(has_left).map(|it| self.describe_leaver(it)).collect(),
            );
            self.push_to(Role::Player, &record);
        }
        let leavers = Vec::from_iter(self.links.iter().filter(has_left).filter_map(Link::number));
        if self.links.iter().all(|it| !it.is_present_player() || it.known_leavers == leavers) {
            for link in self.links.iter_mut().filter(|it| it.stage == Stage::Leaving) {
                link.stage = Stage::Left { filled: link.received };
            }
        }
    }

    fn describe_leaver(&self, leaver: &Link) -> Leaver {
        let number = leaver.players[0];
        let has =
            |other: &Link| other.progress.received.get(number).copied().unwrap_or(ggrs::NULL_FRAME);
        let all_have = self
            .links
            .iter()
            .filter(|it| it.is_present_player())
            .map(has)
            .min()
            .unwrap_or(leaver.received);
        let commands = self.commands.since(u64::try_from(all_have).unwrap_or(0));
        Leaver {
            number,
            inputs: leaver.recent.iter().filter(|it| it.last > all_have).cloned().collect(),
            commands: commands.filter(|it| leaver.players.contains(&it.player)).cloned().collect(),
        }
    }

    /// Gives GGRS the input of those who have left, up to the frame that is played next.
    pub fn stand_in_for_leavers(&mut self, frame: u64) {
        let (players, frame) = (self.players(), frame as i32);
        for (index, link) in
            self.links.iter_mut().enumerate().filter(|it| it.1.role == Role::Player)
        {
            let Stage::Left { filled } = link.stage else { continue };
            self.mailbox.put_acknowledgement(index, i32::MAX);
            if filled < frame {
                let absence = Inputs::of_absent(
                    link.players.len(),
                    filled + 1,
                    frame,
                    filled == link.received,
                );
                self.mailbox.put_inputs(index, players, absence);
                link.stage = Stage::Left { filled: frame };
            }
        }
    }
}
