//! Files: on the disk, and under the root of a game's assets.

pub(crate) mod disk;
pub(crate) mod root;
