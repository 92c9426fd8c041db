//! The stock components.

mod animation;
mod bodies;
mod camera;
mod counting;
mod floors;
mod paths;
mod rig;
mod sprites;
mod tight_spots;
