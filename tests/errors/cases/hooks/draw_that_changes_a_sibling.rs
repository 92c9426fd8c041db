//! A `draw` hook takes a sibling by `&mut`.
use actor_core::prelude::*;

#[component]
struct Health(f32);

#[component(requires(Health))]
struct HealthBar;

#[behavior]
impl HealthBar {
    fn draw(&self, health: &mut Health, canvas: &mut Canvas) {
        canvas.rect(Vec2::ZERO, vec2(health.0, 4.0), Color::RED);
    }
}

fn main() {}

// The fix:
// -    fn draw(&self, health: &mut Health, canvas: &mut Canvas) {
// +    fn draw(&self, health: &Health, canvas: &mut Canvas) {
