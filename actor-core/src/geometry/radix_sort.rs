//! A stable least-significant-digit radix sort of `u32` keys. It takes linear time, and avoids the mispredicted
//! branches of a comparison sort.

/// The sort's buffers, which are kept between calls to avoid allocation.
#[derive(Debug, Default)]
pub(crate) struct RadixSort {
    entries: Vec<SortEntry>,
    scratch: Vec<SortEntry>,
}

/// One key of the sorted output.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct SortEntry {
    pub key: u32,
    /// The key's position in the input.
    pub index: u32,
}

impl RadixSort {
    /// Returns the keys in ascending order. Equal keys keep their input order.
    pub fn sort(&mut self, keys: impl Iterator<Item = u32>) -> &mut [SortEntry] {
        self.entries.clear();
        self.entries.extend(keys.zip(0..).map(|(key, index)| SortEntry { key, index }));
        self.sort_entries();
        &mut self.entries
    }

    fn sort_entries(&mut self) {
        const COMPARISON_SORT_LIMIT: usize = 400;
        const DIGIT_BITS: u32 = 11;
        let Self { entries, scratch } = self;
        if entries.len() <= COMPARISON_SORT_LIMIT {
            // Entries compare by key and then by index, so this is stable too.
            entries.sort_unstable();
            return;
        }
        scratch.resize(entries.len(), SortEntry::default());
        // High bits that are the same in every key need no pass. Each pass is a counting sort on one digit.
        let varying = entries.iter().fold(0, |bits, entry| bits | (entry.key ^ entries[0].key));
        for shift in (0..u32::BITS - varying.leading_zeros()).step_by(DIGIT_BITS as usize) {
            let digit = |entry: &SortEntry| (entry.key >> shift) as usize % (1 << DIGIT_BITS);
            let mut starts = [0_u32; 1 << DIGIT_BITS];
            for entry in entries.iter() {
                starts[digit(entry)] += 1;
            }
            // A prefix sum turns each digit's count into its first position in the output.
            let mut total = 0;
            for start in &mut starts {
                let count = *start;
                *start = total;
                total += count;
            }
            for entry in entries.iter() {
                let start = &mut starts[digit(entry)];
                scratch[*start as usize] = *entry;
                *start += 1;
            }
            std::mem::swap(entries, scratch);
        }
    }
}

/// Maps a float to a key that sorts as `f32::total_cmp` does. It flips every bit of a negative number, and only the
/// sign bit of a positive one.
#[inline]
pub(crate) fn float_key(number: f32) -> u32 {
    let bits = number.to_bits();
    bits ^ ((bits.cast_signed() >> 31).cast_unsigned() | 1 << 31)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::math::rng::Rng;

    #[test]
    fn matches_a_stable_sort_at_every_size_and_spread() {
        let (mut rng, mut radix_sort) = (Rng::new(1), RadixSort::default());
        for (count, spread) in [(0, 1.0), (9, 5.0), (3000, 5.0), (401, 1e30), (3000, 0.5)] {
            let numbers =
                Vec::from_iter((0..count).map(|_| rng.range(-spread..spread)).map(f32::round));
            let mut expected = Vec::from_iter(0..count);
            expected.sort_by(|&a: &u32, &b| numbers[a as usize].total_cmp(&numbers[b as usize]));
            let entries = radix_sort.sort(numbers.iter().copied().map(float_key));
            assert_eq!(Vec::from_iter(entries.iter().map(|entry| entry.index)), expected);
        }
    }
}
