//! Delta encoding: the bytes that turn a string of bytes back into an earlier version of it.
//!
//! A delta is the earlier length, and then runs of `(length, offset, bytes)`, which end with a length of zero. The numbers
//! are LEB128.

/// The versions are compared in blocks of this many bytes, which is the size of an encoded number.
const BLOCK: usize = 8;

pub(super) fn write_number(mut number: u64, log: &mut Vec<u8>) {
    while number >= 0x80 {
        log.push(number as u8 | 0x80);
        number >>= 7;
    }
    log.push(number as u8);
}

pub(super) fn read_number(log: &mut &[u8]) -> u64 {
    let len = 1 + log.iter().take_while(|&&byte| byte >= 0x80).count();
    take(log, len).iter().rfold(0, |number, &byte| number << 7 | u64::from(byte & 0x7f))
}

fn take<'a>(log: &mut &'a [u8], len: usize) -> &'a [u8] {
    log.split_off(..len).expect("the log is read as it was written")
}

/// Appends the delta that turns `new` into `old`.
pub(super) fn write(old: &[u8], new: &[u8], log: &mut Vec<u8>) {
    write_number(old.len() as u64, log);
    let mut write_run = |start: usize, end: usize| {
        if start < end && new.get(start..end) != Some(&old[start..end]) {
            write_number((end - start) as u64, log);
            write_number(start as u64, log);
            log.extend_from_slice(&old[start..end]);
        }
    };
    let blocks = old.as_chunks::<BLOCK>().0.iter().zip(new.as_chunks::<BLOCK>().0);
    let mut start = 0;
    for (number, (old_block, new_block)) in blocks.enumerate() {
        if old_block == new_block {
            if start < number * BLOCK {
                write_run(start, number * BLOCK);
            }
            start = (number + 1) * BLOCK;
        }
    }
    write_run(start, old.len());
    write_number(0, log);
}

/// Reads one delta from `log`, and applies it.
pub(super) fn apply(log: &mut &[u8], bytes: &mut Vec<u8>) {
    bytes.resize(read_number(log) as usize, 0);
    while let len @ 1.. = read_number(log) as usize {
        let start = read_number(log) as usize;
        bytes[start..start + len].copy_from_slice(take(log, len));
    }
}
