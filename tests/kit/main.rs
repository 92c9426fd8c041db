//! The stock components.

mod animation;
mod bodies;
mod camera;
mod counting;
mod floors;
mod paths;
mod sprites;
mod support;
mod tight_spots;
