//! A `draw` hook takes a sibling that its component does not require.
use actor_core::prelude::*;

#[component]
struct Health(f32);

#[component]
struct HealthBar;

#[behavior]
impl HealthBar {
    fn draw(&self, canvas: &mut Canvas, health: &Health) {
        canvas.rect(Vec2::ZERO, vec2(health.0, 4.0), Color::RED);
    }
}

fn main() {}

// The fix:
// -#[component]
// +#[component(requires(Health))]
//  struct HealthBar;
