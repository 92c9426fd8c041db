//! The stock components.

mod animation;
mod bodies;
mod camera;
mod counting;
mod floors;
mod interpolation;
mod mirroring;
mod odd_numbers;
mod particles;
mod paths;
mod platforms;
mod sleeping;
mod sprites;
mod support;
mod tight_spots;
mod tweens;
