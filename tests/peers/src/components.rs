//! Three small components, which every case shares. An ECS gets only a position in place of a whole transform.

use actor_core::prelude::*;

#[derive(Clone, Copy)]
pub struct Position(pub Vec2);

#[component]
#[derive(Clone, Copy)]
pub struct Motion(pub Vec2);

#[behavior]
impl Motion {
    fn tick(&mut self, transform: &mut Transform, dt: f32) {
        transform.position += self.0 * dt;
    }
}

#[component]
#[derive(Clone, Copy)]
pub struct Energy(pub f32);

#[behavior]
impl Energy {
    fn tick(&mut self, dt: f32) {
        self.0 -= dt;
    }
}

#[component(after(Energy))]
#[derive(Clone, Copy)]
pub struct Charger {
    pub rate: f32,
    pub max: f32,
}

#[behavior]
impl Charger {
    fn tick(&mut self, energy: &mut Energy, dt: f32) {
        energy.0 = fast_min(energy.0 + self.rate * dt, self.max);
    }
}

/// Implements Bevy's trait by hand, because its derive also uses an attribute named `component`.
macro_rules! bevy_components {
    ($($name:ident),*) => {$(
        impl bevy_ecs::component::Component for $name {
            const STORAGE_TYPE: bevy_ecs::component::StorageType = bevy_ecs::component::StorageType::Table;
            type Mutability = bevy_ecs::component::Mutable;
        }
    )*};
}

bevy_components!(Position, Motion, Energy, Charger);

/// Like `f32::min`, but without the extra instructions that handle NaN.
#[inline]
pub fn fast_min(a: f32, b: f32) -> f32 {
    if a < b { a } else { b }
}

pub fn components(number: usize) -> (Position, Motion, Energy, Charger) {
    let seed = (number % 97) as f32;
    (
        Position(Vec2::ZERO),
        Motion(vec2(seed, 1.0)),
        Energy(50.0),
        Charger { rate: 1.0 + seed / 50.0, max: 50.2 },
    )
}

/// The ticks of all three components in one function, for the baselines.
#[inline]
pub fn update(
    position: &mut Vec2,
    motion: &Motion,
    energy: &mut Energy,
    charger: &Charger,
    dt: f32,
) {
    *position += motion.0 * dt;
    energy.0 = fast_min(energy.0 - dt + charger.rate * dt, charger.max);
}

/// Reduces one actor's state to a number, so that the results of cases can be compared.
pub fn checksum(position: Vec2, energy: f32) -> f64 {
    f64::from(position.x) + f64::from(position.y) + f64::from(energy)
}
