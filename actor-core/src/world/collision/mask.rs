//! Masks, with which the broad phase skips whole groups of colliders that a search would reject one by one.
//!
//! | Bits | A collider has |
//! |---|---|
//! | 0 to 27 | One, for the channel that it is on |
//! | 28 to 31 | One for each type that `Filter::having` has asked about and that its actor has |
//! | 32 to 59 | One for each channel that it answers |
//!
//! Where there are more channels or types than bits, they share. So a mask only ever rules a collider out, and an exact
//! test follows.

use super::channel::{Answers, Channel, Response};

pub(super) type Mask = u64;

pub(super) const CHANNEL_BITS: usize = 28;
const CHANNELS: Mask = (1 << CHANNEL_BITS) - 1;
pub(super) const COMPONENTS: Mask = 0xF << CHANNEL_BITS;

/// The bit of the `number`th component type.
pub(super) fn component_bit(number: usize) -> Mask {
    1 << (CHANNEL_BITS + number % 4)
}

/// The mask that finds the colliders which one with this mask answers, or is answered by.
#[inline]
pub(super) fn partners(mask: Mask) -> Mask {
    (mask & !COMPONENTS).rotate_left(32)
}

/// The number of the channel bit in a collider's mask.
#[inline]
pub(super) fn channel_number(mask: Mask) -> usize {
    (mask & CHANNELS).trailing_zeros() as usize
}

/// Gives channels their bits, in the order in which one world meets them.
#[derive(Debug, Default)]
pub(super) struct ChannelBits {
    /// Each channel's bit, indexed by `Channel::index`. It is zero for one that has none yet.
    bits: Vec<u32>,
    /// The number of the bit to try first for the next channel.
    next: usize,
    /// The union of the colliders' masks. A new channel avoids those bits while there are others.
    pub in_use: Mask,
}

impl ChannelBits {
    #[inline]
    pub fn of(&mut self, channel: Channel) -> Mask {
        match self.bits.get(channel.index()) {
            Some(&bit) if bit != 0 => bit.into(),
            _ => self.assign(channel),
        }
    }

    #[cold]
    fn assign(&mut self, channel: Channel) -> Mask {
        if self.bits.len() <= channel.index() {
            self.bits.resize(channel.index() + 1, 0);
        }
        let taken = self.in_use | partners(self.in_use);
        let mut numbers = (self.next..self.next + CHANNEL_BITS).map(|it| it % CHANNEL_BITS);
        let number = numbers.find(|&it| taken >> it & 1 == 0).unwrap_or(self.next);
        self.next = (number + 1) % CHANNEL_BITS;
        let bit = 1 << number;
        self.bits[channel.index()] = bit;
        bit.into()
    }

    /// The mask of a collider, counting only its answers that are at least as strong as `weakest`.
    #[inline]
    pub fn of_collider(&mut self, channel: Channel, answers: Answers, weakest: Response) -> Mask {
        let mut mask = self.of(channel);
        for (answered, response) in answers.iter() {
            if response >= weakest {
                mask |= self.of(answered) << 32;
            }
        }
        mask
    }
}

/// The union of a set of masks, from which one can also be removed.
#[derive(Debug)]
pub(super) struct MaskUnion {
    counts: [u32; Mask::BITS as usize],
    union: Mask,
}

impl Default for MaskUnion {
    fn default() -> Self {
        Self { counts: [0; _], union: 0 }
    }
}

impl MaskUnion {
    pub fn get(&self) -> Mask {
        self.union
    }

    pub fn replace(&mut self, old: Mask, new: Mask) {
        let mut differing = old ^ new;
        while differing != 0 {
            let number = differing.trailing_zeros();
            differing &= differing - 1;
            let count = &mut self.counts[number as usize];
            *count = if new >> number & 1 == 1 { *count + 1 } else { *count - 1 };
            self.union = self.union & !(1 << number) | Mask::from(*count > 0) << number;
        }
    }
}
