//! Helpers for the collision tests: a body that logs its collision messages and runs a callback on them.

use actor_core::prelude::*;

/// A callback that gets the world, the body that was hit, and the hit.
pub type Reaction = fn(&mut World, ActorId, Hit);

#[derive(Actor)]
pub struct Body {
    pub transform: Transform,
    #[component]
    pub collider: Collider,
    pub name: &'static str,
    pub on_hit: Reaction,
    /// Called when an overlap begins, with this body's id and then the other's.
    pub on_begin: fn(&mut World, ActorId, ActorId),
}

#[derive(Resource, Default)]
pub struct Log {
    /// One line for each message, such as `a hit b`, `a begin b` or `a end b`.
    pub lines: Vec<String>,
    pub hits: Vec<Hit>,
}

impl Body {
    fn record(this: &mut Live<Self>, what: &str, other: ActorId) {
        let other = this.world.get::<Self>(other).map_or("gone", |other| other.name);
        let line = format!("{} {what} {other}", this.name);
        this.world.resource_mut::<Log>().lines.push(line);
    }
}

#[behavior]
impl Body {
    fn on_hit(this: &mut Live<Self>, hit: Hit) {
        Self::record(this, "hit", hit.other);
        this.world.resource_mut::<Log>().hits.push(hit);
        let (react, me) = (this.on_hit, this.id());
        react(this.world, me, hit);
    }

    fn on_begin(this: &mut Live<Self>, overlap: OverlapBegin) {
        Self::record(this, "begin", overlap.other);
        let (react, me) = (this.on_begin, this.id());
        react(this.world, me, overlap.other);
    }

    fn on_end(this: &mut Live<Self>, overlap: OverlapEnd) {
        Self::record(this, "end", overlap.other);
    }
}

pub fn body(name: &'static str, collider: Collider, at: impl Into<Transform>) -> Body {
    Body { transform: at.into(), collider, name, on_hit: |_, _, _| {}, on_begin: |_, _, _| {} }
}

/// A blocking circle of radius 5 on the x axis.
pub fn solid(name: &'static str, x: f32) -> Body {
    body(name, Collider::circle(5.0).blocks("default"), vec2(x, 0.0))
}

/// An overlapping circle of radius 5 on the x axis.
pub fn trigger(name: &'static str, x: f32) -> Body {
    body(name, Collider::circle(5.0).overlaps("default"), vec2(x, 0.0))
}

pub fn scene<const N: usize>(bodies: [Body; N]) -> (Game, [Handle<Body>; N]) {
    let mut game = Game::builder().resource(Log::default()).build(Level::new("scene")).unwrap();
    let handles = bodies.map(|body| game.world_mut().spawn(body));
    (game, handles)
}

/// Steps one frame, and returns the lines logged since the last call.
pub fn frame(game: &mut Game) -> Vec<String> {
    game.step(1.0 / 60.0).unwrap();
    std::mem::take(&mut game.world_mut().resource_mut::<Log>().lines)
}

pub const NOTHING: [&str; 0] = [];

pub fn points<const N: usize>(points: [(f32, f32); N]) -> [Vec2; N] {
    points.map(Vec2::from)
}

/// A cup 60 wide and high, open at the top, with walls and a floor 10 thick.
pub fn cup() -> [Vec2; 8] {
    let half = [(-20.0, -30.0), (-30.0, -30.0), (-30.0, 30.0), (30.0, 30.0)];
    let [a, b, c, d] = points(half);
    [a, b, c, d, vec2(30.0, -30.0), vec2(20.0, -30.0), vec2(20.0, 20.0), vec2(-20.0, 20.0)]
}

#[track_caller]
pub fn assert_near(actual: Vec2, expected: Vec2) {
    assert!(actual.distance(expected) < 0.005, "{actual} is not {expected}");
}
