//! Three small components, which every side shares. An ECS gets only the part of the transform that it needs.

use actor_core::prelude::*;

#[derive(Clone, Copy)]
pub struct Place(pub Vec2);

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
    pub most: f32,
}

#[behavior]
impl Charger {
    fn tick(&mut self, energy: &mut Energy, dt: f32) {
        energy.0 = least(energy.0 + self.rate * dt, self.most);
    }
}

/// Bevy's derive claims the attribute `component` for itself, so it cannot be on the same struct.
macro_rules! bevy_components {
    ($($name:ident),*) => {$(
        impl bevy_ecs::component::Component for $name {
            const STORAGE_TYPE: bevy_ecs::component::StorageType = bevy_ecs::component::StorageType::Table;
            type Mutability = bevy_ecs::component::Mutable;
        }
    )*};
}

bevy_components!(Place, Motion, Energy, Charger);

/// Unlike `f32::min`, it has no NaN to look out for.
#[inline]
pub fn least(a: f32, b: f32) -> f32 {
    if a < b { a } else { b }
}

pub fn parts(number: usize) -> (Place, Motion, Energy, Charger) {
    let seed = (number % 97) as f32;
    (
        Place(Vec2::ZERO),
        Motion(vec2(seed, 1.0)),
        Energy(50.0),
        Charger { rate: 1.0 + seed / 50.0, most: 50.2 },
    )
}

/// All three components' work.
#[inline]
pub fn update(
    position: &mut Vec2,
    motion: &Motion,
    energy: &mut Energy,
    charger: &Charger,
    dt: f32,
) {
    *position += motion.0 * dt;
    energy.0 = least(energy.0 - dt + charger.rate * dt, charger.most);
}

pub fn score(position: Vec2, energy: f32) -> f64 {
    f64::from(position.x) + f64::from(position.y) + f64::from(energy)
}
