//! Helpers for the stock component tests: an actor that logs the messages of the components attached to it.

use actor_core::prelude::*;

/// The states of the `StateMachine` tests.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Door {
    Shut,
    Open,
    Locked,
}

/// An actor with no components of its own. Each test attaches the ones that it needs.
#[derive(Actor, Default)]
pub struct Rig {
    pub transform: Transform,
    /// One line for each message other than `Bumped`.
    pub log: Vec<String>,
    pub bumps: Vec<Bumped>,
    /// A callback that runs after each line is logged.
    pub react: Option<fn(&mut World, ActorId, &str)>,
}

impl Rig {
    fn record(this: &mut Live<Self>, line: String) {
        this.log.push(line.clone());
        if let Some(react) = this.react {
            let id = this.id();
            react(this.world, id, &line);
        }
    }
}

#[behavior]
impl Rig {
    fn on_event(this: &mut Live<Self>, event: AnimationEvent) {
        Self::record(this, event.name);
    }

    fn on_finished(this: &mut Live<Self>, finished: AnimationFinished) {
        Self::record(this, format!("{} finished", finished.clip));
    }

    fn on_point(this: &mut Live<Self>, point: PointReached) {
        Self::record(this, point.index.to_string());
    }

    fn on_path_ended(this: &mut Live<Self>, _: PathEnded) {
        Self::record(this, "end".into());
    }

    fn on_fired(this: &mut Live<Self>, _: FrameTimerFired) {
        Self::record(this, format!("frame {}", this.world.time().frame));
    }

    fn on_exited(this: &mut Live<Self>, exited: StateExited<Door>) {
        Self::record(this, format!("exit {:?}", exited.state));
    }

    fn on_entered(this: &mut Live<Self>, entered: StateEntered<Door>) {
        Self::record(this, format!("enter {:?}", entered.state));
    }

    fn on_bumped(&mut self, bump: Bumped) {
        self.bumps.push(bump);
    }
}

pub fn rig(x: f32, y: f32) -> Spawn<Rig> {
    Rig::default().at(vec2(x, y))
}

/// A sprite sheet of 16 frames, each one pixel in size.
pub fn sheet() -> Sprite {
    Sprite::sheet(Image::from_rgba("sheet", 16, 1, &[255; 64]).unwrap(), 1, 1)
}

/// A game, and the actor under test.
pub struct Fixture {
    pub game: Game,
    pub actor: Handle<Rig>,
}

impl Fixture {
    pub fn new(actor: Spawn<Rig>) -> Self {
        Self::with_others([], actor)
    }

    /// Spawns `others`, such as walls, and then the actor under test.
    pub fn with_others(others: impl IntoIterator<Item = Spawn<Rig>>, actor: Spawn<Rig>) -> Self {
        let mut game = Game::new(Level::new("bench").actors(others)).unwrap();
        let actor = game.world_mut().spawn(actor);
        Self { game, actor }
    }

    /// Steps `steps` times, and returns the lines logged since the last call, joined by commas.
    pub fn run(&mut self, steps: usize, dt: f32) -> String {
        for _ in 0..steps {
            self.game.step(dt).unwrap();
        }
        std::mem::take(&mut self.rig().log).join(", ")
    }

    pub fn rig(&mut self) -> &mut Rig {
        &mut self.game.world_mut()[self.actor]
    }

    pub fn component<C: Component>(&mut self) -> &mut C {
        self.game.world_mut().component_mut(self.actor).unwrap()
    }

    pub fn position(&self) -> Vec2 {
        self.game.world().world_transform(self.actor).unwrap().position
    }
}

#[track_caller]
pub fn assert_within(actual: Vec2, expected: Vec2, distance: f32) {
    assert!(actual.distance(expected) <= distance, "{actual} is not {expected}");
}
