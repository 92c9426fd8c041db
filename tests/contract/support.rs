//! Actors and components that record each hook as `name.hook`, and run what a test scripts for it.

use std::any::Any;
use std::cell::RefCell;
use std::ops::{Deref, DerefMut};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::rc::Rc;

pub use actor_core::DrawList;
pub use actor_core::prelude::*;

pub const FRAME: f32 = 1.0 / 60.0;
pub const STARTING: &str = "created initialized begin enabled";
pub const ENDING: &str = "disabled end destroyed";
pub const BAD_DURATIONS: [f32; 4] = [-1.0, f32::NAN, f32::INFINITY, f32::NEG_INFINITY];

struct Entry {
    name: String,
    /// Empty for a [`note`].
    hook: &'static str,
    value: Box<dyn Any>,
}

type Script = Rc<dyn Fn(&mut World, ActorId)>;
type OneOff = Box<dyn FnOnce(&mut World, ActorId)>;

thread_local! {
    static TRACE: RefCell<Vec<Entry>> = RefCell::default();
    static SCRIPTS: RefCell<Vec<(String, Script)>> = RefCell::default();
    static ONE_OFFS: RefCell<Vec<(String, OneOff)>> = RefCell::default();
    static TRAP: RefCell<Option<String>> = RefCell::default();
}

pub fn record(name: &str, hook: &'static str, value: impl Any) {
    TRACE.with_borrow_mut(|t| t.push(Entry { name: name.into(), hook, value: Box::new(value) }));
    if TRAP.with_borrow_mut(|trap| trap.take_if(|at| *at == format!("{name}.{hook}")).is_some()) {
        panic!("trapped");
    }
}

fn perform(world: &mut World, me: ActorId, name: String, hook: &'static str, value: impl Any) {
    record(&name, hook, value);
    let cue = format!("{name}.{hook}");
    let one_off = ONE_OFFS.with_borrow_mut(|all| all.extract_if(.., |(at, _)| *at == cue).next());
    if let Some((_, script)) = one_off {
        script(world, me);
    }
    if let Some((_, script)) = SCRIPTS.with_borrow(|all| all.iter().find(|s| s.0 == cue).cloned()) {
        script(world, me);
    }
}

/// Puts `text` in the trace, where every [`take`] shows it.
pub fn note(text: impl ToString) {
    record(&text.to_string(), "", ());
}

/// Empties the trace and shows the entries of these hooks. For a single hook, it shows only names.
pub fn take(hooks: &str) -> String {
    let hooks: Vec<_> = hooks.split(' ').collect();
    let show = |Entry { name, hook, .. }| match hooks.contains(&hook) {
        true if hooks.len() > 1 => Some(format!("{name}.{hook}")),
        wanted => (wanted || hook.is_empty()).then_some(name),
    };
    TRACE.take().into_iter().filter_map(show).collect::<Vec<_>>().join(" ")
}

pub fn forget() {
    TRACE.take();
}

/// The `dt`, reason or message of each call of `name.hook` that is in the trace.
pub fn values<T: Any + Clone>(cue: &str) -> Vec<T> {
    TRACE.with_borrow(|trace| {
        let calls = trace.iter().filter(|e| cue.split_once('.') == Some((&e.name, e.hook)));
        calls.map(|entry| entry.value.downcast_ref::<T>().unwrap().clone()).collect()
    })
}

/// How many calls of `name.hook` are in the trace.
pub fn count(cue: &str) -> usize {
    TRACE.with_borrow(|t| {
        t.iter().filter(|e| cue.split_once('.') == Some((&e.name, e.hook))).count()
    })
}

/// Runs `script` in every call of a hook in the `this` form, with the id of its actor.
pub fn on(cue: &str, script: impl Fn(&mut World, ActorId) + 'static) {
    SCRIPTS.with_borrow_mut(|all| all.push((cue.into(), Rc::new(script))));
}

/// As [`on`], for the next call only. The test fails if there is none.
pub fn once(cue: &str, script: impl FnOnce(&mut World, ActorId) + 'static) {
    ONE_OFFS.with_borrow_mut(|all| all.push((cue.into(), Box::new(script))));
}

/// Makes the next call of a hook panic, in either form.
pub fn trap(cue: &str) {
    TRAP.set(Some(cue.into()));
}

#[track_caller]
pub fn panic_message<R>(body: impl FnOnce() -> R) -> String {
    let payload = catch_unwind(AssertUnwindSafe(body)).err().expect("a panic");
    let literal = payload.downcast_ref::<&str>().map(|text| text.to_string());
    literal.or_else(|| payload.downcast_ref::<String>().cloned()).unwrap()
}

#[track_caller]
pub fn assert_error(error: &Error, kind: ErrorKind, words: &[&str]) {
    assert_eq!(error.kind(), kind, "{error}");
    for word in words {
        assert!(error.to_string().contains(word), "no `{word}` in: {error}");
    }
}

#[track_caller]
pub fn assert_near(actual: Vec2, x: f32, y: f32) {
    assert!(actual.abs_diff_eq(vec2(x, y), 0.005), "{actual} is not at ({x}, {y})");
}

#[derive(Message, Clone)]
pub struct Ping;

#[derive(Message, Clone, Debug, PartialEq)]
pub struct Say(pub u32);

/// Gives each type every hook, in the `this` form or the `&mut self` form.
macro_rules! traced {
    ($form:ident: $($type:ident)*) => {$(
        traced!(@$form $type
            begin_play "begin",
            tick "tick" f32, fixed_tick "fixed" f32, end_play "end" EndReason,
            on_created "created" Created, on_initialized "initialized" Initialized,
            on_enabled "enabled" Enabled, on_disabled "disabled" Disabled,
            on_destroyed "destroyed" Destroyed, on_level "level" LevelChanged,
            on_moved "moved" TransformChanged, on_parent "parent" ParentChanged,
            on_ended "ended" Ended, on_died "died" PawnDied,
            on_possessed "possessed" Possessed, on_unpossessed "unpossessed" Unpossessed,
            on_overlap "overlap" OverlapBegin, on_parted "parted" OverlapEnd, on_hit "hit" Hit,
            on_ping "ping" Ping, on_say "say" Say
        );
    )*};
    (@with_world $type:ident $begin:ident $first:literal, $($hook:ident $cue:literal $value:ident),*) => {
        #[behavior]
        impl $type {
            fn $begin(this: &mut Live<Self>) {
                let (id, name) = (this.id(), this.name.clone());
                perform(this.world, id, name, $first, ());
            }
            $(fn $hook(this: &mut Live<Self>, value: $value) {
                let (id, name) = (this.id(), this.name.clone());
                perform(this.world, id, name, $cue, value);
            })*
            fn draw(&self, canvas: &mut Canvas) {
                draw_dot(&self.name, canvas);
            }
        }
    };
    (@on_self $type:ident $begin:ident $first:literal, $($hook:ident $cue:literal $value:ident),*) => {
        #[behavior]
        impl $type {
            fn $begin(&mut self) {
                record(&self.name, $first, ());
            }
            $(fn $hook(&mut self, value: $value) {
                record(&self.name, $cue, value);
            })*
            fn draw(&self, canvas: &mut Canvas) {
                draw_dot(&self.name, canvas);
            }
        }
    };
}

fn draw_dot(name: &str, canvas: &mut Canvas) {
    record(name, "draw", ());
    canvas.circle(Vec2::ZERO, 1.0, Color::WHITE);
}

/// An actor with no hooks.
#[derive(Actor, Default, Clone)]
pub struct Bare {
    pub transform: Transform,
}

#[derive(Actor, Default, Clone)]
pub struct Solo {
    pub transform: Transform,
    pub name: String,
}

#[component]
pub struct Part {
    pub name: String,
}

/// An actor `a` with the component fields `a1` and `a2`.
#[derive(Actor)]
pub struct Trio {
    pub transform: Transform,
    pub name: String,
    #[component]
    pub parts: [Part; 2],
}

#[derive(Actor)]
#[actor(controller)]
pub struct Pilot {
    name: String,
}

#[derive(Actor)]
#[actor(game_mode)]
pub struct Rules {
    name: String,
}

#[derive(Actor)]
struct SelfSolo {
    transform: Transform,
    name: String,
}

#[component]
struct SelfPart {
    name: String,
}

#[derive(Actor)]
struct SelfTrio {
    transform: Transform,
    name: String,
    #[component]
    parts: [SelfPart; 2],
}

traced!(with_world: Solo Part Trio Pilot Rules);
traced!(on_self: SelfSolo SelfPart SelfTrio);

pub fn solo(name: &str) -> Solo {
    Solo { transform: Transform::IDENTITY, name: name.into() }
}

pub fn part(name: &str) -> Part {
    Part { name: name.into() }
}

pub fn trio(name: &str) -> Trio {
    let parts = [1, 2].map(|n| part(&format!("{name}{n}")));
    Trio { transform: Transform::IDENTITY, name: name.into(), parts }
}

pub fn pilot(name: &str) -> Pilot {
    Pilot { name: name.into() }
}

pub fn rules(name: &str) -> Rules {
    Rules { name: name.into() }
}

pub fn level() -> Level {
    Level::new("test")
}

/// A collider that overlaps others like it.
pub fn sensor() -> Collider {
    Collider::circle(5.0).overlaps("default")
}

/// A game that derefs to its world.
pub struct Sim {
    pub game: Game,
    /// Whether the `add` methods make objects with `&mut self` hooks, which run no scripts.
    on_self: bool,
}

/// Runs `test` on an empty world for each form of hook.
pub fn in_both_forms(test: impl Fn(&mut Sim)) {
    for on_self in [false, true] {
        println!("with `&mut self` hooks: {on_self}");
        SCRIPTS.take();
        forget();
        test(&mut Sim { game: Game::new(level()).unwrap(), on_self });
    }
}

impl Sim {
    pub fn new() -> Self {
        Self::of(level())
    }

    pub fn of(level: Level) -> Self {
        Self::built(Game::builder(), level)
    }

    pub fn built(builder: actor_core::GameBuilder, level: Level) -> Self {
        Self { game: builder.build(level).unwrap(), on_self: false }
    }

    pub fn add(&mut self, name: &str) -> ActorId {
        match self.on_self {
            true => self.spawn(SelfSolo { transform: Transform::IDENTITY, name: name.into() }).id(),
            false => self.spawn(solo(name)).id(),
        }
    }

    pub fn add_all<const N: usize>(&mut self, names: [&str; N]) -> [ActorId; N] {
        names.map(|name| self.add(name))
    }

    pub fn add_trio(&mut self, name: &str) -> (ActorId, [ComponentId; 2]) {
        if !self.on_self {
            let actor = self.spawn(trio(name));
            return (actor.id(), Trio::COMPONENTS.parts.map(|key| actor.component(key).id()));
        }
        let Trio { transform, name, parts } = trio(name);
        let parts = parts.map(|Part { name }| SelfPart { name });
        let actor = self.spawn(SelfTrio { transform, name, parts });
        (actor.id(), SelfTrio::COMPONENTS.parts.map(|key| actor.component(key).id()))
    }

    pub fn add_part(&mut self, actor: ActorId, name: &str) -> ComponentId {
        match self.on_self {
            true => self.attach(actor, SelfPart { name: name.into() }).unwrap().id(),
            false => self.attach(actor, part(name)).unwrap().id(),
        }
    }

    #[track_caller]
    pub fn step(&mut self, dt: f32) {
        self.game.step(dt).unwrap();
    }

    /// Steps one frame, and shows the calls of `hooks` in it.
    #[track_caller]
    pub fn frame(&mut self, hooks: &str) -> String {
        forget();
        self.step(FRAME);
        take(hooks)
    }

    /// Steps one frame, and returns its error.
    #[track_caller]
    pub fn fault(&mut self) -> Error {
        self.game.step(FRAME).unwrap_err()
    }

    /// Shows the calls of `hooks` that `action` causes before it returns.
    pub fn during<R>(&mut self, hooks: &str, action: impl FnOnce(&mut World) -> R) -> String {
        forget();
        action(self);
        take(hooks)
    }

    /// The names of those that draw.
    pub fn drawn(&self) -> String {
        let mut list = DrawList::new();
        forget();
        self.draw(&mut list).unwrap();
        let names = take("draw");
        assert_eq!(list.commands().len(), names.split_whitespace().count());
        names
    }

    /// The actors with a collider at the origin.
    pub fn colliding(&self) -> Vec<ActorId> {
        self.query(&Collider::circle(1.0), Vec2::ZERO, Filter::all())
    }

    pub fn position(&self, target: impl Into<actor_core::Target>) -> Vec2 {
        self.world_transform(target).unwrap().position
    }
}

impl Deref for Sim {
    type Target = World;

    fn deref(&self) -> &World {
        self.game.world()
    }
}

impl DerefMut for Sim {
    fn deref_mut(&mut self) -> &mut World {
        self.game.world_mut()
    }
}

impl Drop for Sim {
    fn drop(&mut self) {
        let missed: Vec<String> = ONE_OFFS.take().into_iter().map(|(cue, _)| cue).collect();
        assert!(missed.is_empty() || std::thread::panicking(), "never ran: {missed:?}");
    }
}
