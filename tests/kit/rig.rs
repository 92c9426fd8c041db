//! An actor that takes any components, and notes what they report.

use actor_core::prelude::*;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Door {
    Shut,
    Open,
    Locked,
}

#[derive(Actor, Default)]
pub struct Rig {
    pub transform: Transform,
    pub heard: Vec<String>,
    pub bumps: Vec<Bumped>,
    /// Called with each line, after noting it.
    pub react: Option<fn(&mut World, ActorId, &str)>,
}

impl Rig {
    fn note(this: &mut Live<Self>, line: String) {
        this.heard.push(line.clone());
        if let (Some(react), id) = (this.react, this.id()) {
            react(this.world, id, &line);
        }
    }
}

#[behavior]
impl Rig {
    fn on_event(this: &mut Live<Self>, event: AnimationEvent) {
        Self::note(this, event.name);
    }

    fn on_finished(this: &mut Live<Self>, finished: AnimationFinished) {
        Self::note(this, format!("{} finished", finished.clip));
    }

    fn on_point(this: &mut Live<Self>, point: PointReached) {
        Self::note(this, point.index.to_string());
    }

    fn on_path_ended(this: &mut Live<Self>, _: PathEnded) {
        Self::note(this, "end".into());
    }

    fn on_fired(this: &mut Live<Self>, _: FrameTimerFired) {
        Self::note(this, format!("frame {}", this.world.time().frame));
    }

    fn on_exited(this: &mut Live<Self>, exited: StateExited<Door>) {
        Self::note(this, format!("exit {:?}", exited.state));
    }

    fn on_entered(this: &mut Live<Self>, entered: StateEntered<Door>) {
        Self::note(this, format!("enter {:?}", entered.state));
    }

    fn on_bumped(&mut self, bump: Bumped) {
        self.bumps.push(bump);
    }
}

pub fn rig(x: f32, y: f32) -> Spawn<Rig> {
    Rig::default().at(vec2(x, y))
}

pub fn sheet() -> Sprite {
    Sprite::sheet(Image::from_rgba("sheet", 16, 1, &[255; 64]).unwrap(), 1, 1)
}

/// A game, and the actor that a test is about.
pub struct Bench {
    pub game: Game,
    pub actor: Handle<Rig>,
}

impl Bench {
    pub fn new(actor: Spawn<Rig>) -> Self {
        Self::among([], actor)
    }

    pub fn among(others: impl IntoIterator<Item = Spawn<Rig>>, actor: Spawn<Rig>) -> Self {
        let mut game = Game::new(Level::new("bench").actors(others)).unwrap();
        let actor = game.world_mut().spawn(actor);
        Self { game, actor }
    }

    /// Steps, and returns what has been heard since the last time.
    pub fn run(&mut self, steps: usize, dt: f32) -> String {
        (0..steps).for_each(|_| self.game.step(dt).unwrap());
        std::mem::take(&mut self.rig().heard).join(", ")
    }

    pub fn rig(&mut self) -> &mut Rig {
        &mut self.game.world_mut()[self.actor]
    }

    pub fn part<C: Component>(&mut self) -> &mut C {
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
