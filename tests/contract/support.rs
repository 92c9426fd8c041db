//! Traced actors and components, and `Sim`, the game that the contract tests drive.
//!
//! Every hook call is recorded in a thread-local trace under a hook key of the form `name.hook`, such as `a1.tick`. The
//! `traced!` macro lists the short hook names. Tests compare the trace with `take_trace`, and inject behaviour into a
//! hook with `on`, `once` and `panic_in`.

use std::any::Any;
use std::cell::RefCell;
use std::ops::{Deref, DerefMut};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::rc::Rc;

pub use actor_core::DrawList;
pub use actor_core::prelude::*;

pub const FRAME: f32 = 1.0 / 60.0;
/// The hooks that start an object, in order.
pub const STARTING: &str = "created initialized begin enabled";
/// The hooks that end an object, in order.
pub const ENDING: &str = "disabled end destroyed";
pub const BAD_DURATIONS: [f32; 4] = [-1.0, f32::NAN, f32::INFINITY, f32::NEG_INFINITY];

struct Entry {
    name: String,
    /// This is empty for a [`note`].
    hook: &'static str,
    value: Box<dyn Any>,
}

type Script = Rc<dyn Fn(&mut World, ActorId)>;
type OneShot = Box<dyn FnOnce(&mut World, ActorId)>;

thread_local! {
    static TRACE: RefCell<Vec<Entry>> = RefCell::default();
    static SCRIPTS: RefCell<Vec<(String, Script)>> = RefCell::default();
    static ONE_SHOTS: RefCell<Vec<(String, OneShot)>> = RefCell::default();
    /// The key of the hook whose next call panics.
    static PANIC_AT: RefCell<Option<String>> = RefCell::default();
}

/// Adds a hook call to the trace, and then panics if [`panic_in`] asked for that.
pub fn record(name: &str, hook: &'static str, value: impl Any) {
    TRACE.with_borrow_mut(|t| t.push(Entry { name: name.into(), hook, value: Box::new(value) }));
    if PANIC_AT.with_borrow_mut(|trap| trap.take_if(|at| *at == format!("{name}.{hook}")).is_some())
    {
        panic!("trapped");
    }
}

/// The body of a hook in the `this` form. It records the call, and runs the first matching [`once`] script and then the
/// first matching [`on`] script.
fn record_and_run_scripts(
    world: &mut World,
    me: ActorId,
    name: String,
    hook: &'static str,
    value: impl Any,
) {
    record(&name, hook, value);
    let hook_key = format!("{name}.{hook}");
    let one_shot =
        ONE_SHOTS.with_borrow_mut(|all| all.extract_if(.., |(at, _)| *at == hook_key).next());
    if let Some((_, script)) = one_shot {
        script(world, me);
    }
    if let Some((_, script)) =
        SCRIPTS.with_borrow(|all| all.iter().find(|s| s.0 == hook_key).cloned())
    {
        script(world, me);
    }
}

/// Adds `text` to the trace. [`take_trace`] includes it whichever hooks are asked for.
pub fn note(text: impl ToString) {
    record(&text.to_string(), "", ());
}

/// Empties the trace, and returns its notes and its calls of the space-separated `hooks`. A call appears as
/// `name.hook`, or as just `name` if only one hook is asked for.
pub fn take_trace(hooks: &str) -> String {
    let hooks: Vec<_> = hooks.split(' ').collect();
    let show = |Entry { name, hook, .. }| {
        let is_listed = hooks.contains(&hook);
        if is_listed && hooks.len() > 1 {
            Some(format!("{name}.{hook}"))
        } else if is_listed || hook.is_empty() {
            Some(name)
        } else {
            None
        }
    };
    TRACE.take().into_iter().filter_map(show).collect::<Vec<_>>().join(" ")
}

pub fn clear_trace() {
    TRACE.take();
}

/// Returns the argument (the `dt`, end reason or message) of each call of `name.hook` in the trace.
pub fn values<T: Any + Clone>(hook_key: &str) -> Vec<T> {
    TRACE.with_borrow(|trace| {
        let calls = trace.iter().filter(|e| hook_key.split_once('.') == Some((&e.name, e.hook)));
        calls.map(|entry| entry.value.downcast_ref::<T>().unwrap().clone()).collect()
    })
}

/// Counts the calls of `name.hook` in the trace.
pub fn call_count(hook_key: &str) -> usize {
    TRACE.with_borrow(|t| {
        t.iter().filter(|e| hook_key.split_once('.') == Some((&e.name, e.hook))).count()
    })
}

/// Runs `script` in every call of `name.hook`, passing the id of the object's actor. The hook must be in the `this`
/// form.
pub fn on(hook_key: &str, script: impl Fn(&mut World, ActorId) + 'static) {
    SCRIPTS.with_borrow_mut(|all| all.push((hook_key.into(), Rc::new(script))));
}

/// Like [`on`], but for the next call only. Dropping the `Sim` fails the test if the script never ran.
pub fn once(hook_key: &str, script: impl FnOnce(&mut World, ActorId) + 'static) {
    ONE_SHOTS.with_borrow_mut(|all| all.push((hook_key.into(), Box::new(script))));
}

/// Makes the next call of `name.hook` panic with "trapped". This works for both forms of hook.
pub fn panic_in(hook_key: &str) {
    PANIC_AT.set(Some(hook_key.into()));
}

/// Runs `body`, which must panic, and returns the panic's message.
#[track_caller]
pub fn panic_message<R>(body: impl FnOnce() -> R) -> String {
    let payload = catch_unwind(AssertUnwindSafe(body)).err().expect("a panic");
    let literal = payload.downcast_ref::<&str>().map(|text| text.to_string());
    literal.or_else(|| payload.downcast_ref::<String>().cloned()).unwrap()
}

/// Checks an error's kind, and that its text contains each of `words`.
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

/// Implements every hook for each type, in the `this` form (`with_world`) or the `&mut self` form (`on_self`). The
/// string after each method is the hook's name in the trace.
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
    (@with_world $type:ident $begin:ident $first:literal, $($hook:ident $hook_key:literal $value:ident),*) => {
        #[behavior]
        impl $type {
            fn $begin(this: &mut Live<Self>) {
                let (id, name) = (this.id(), this.name.clone());
                record_and_run_scripts(this.world, id, name, $first, ());
            }
            $(fn $hook(this: &mut Live<Self>, value: $value) {
                let (id, name) = (this.id(), this.name.clone());
                record_and_run_scripts(this.world, id, name, $hook_key, value);
            })*
            fn draw(&self, canvas: &mut Canvas) {
                draw_dot(&self.name, canvas);
            }
        }
    };
    (@on_self $type:ident $begin:ident $first:literal, $($hook:ident $hook_key:literal $value:ident),*) => {
        #[behavior]
        impl $type {
            fn $begin(&mut self) {
                record(&self.name, $first, ());
            }
            $(fn $hook(&mut self, value: $value) {
                record(&self.name, $hook_key, value);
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

/// A traced actor with no components.
#[derive(Actor, Default, Clone)]
pub struct Solo {
    pub transform: Transform,
    pub name: String,
}

/// A traced component.
#[component]
pub struct Part {
    pub name: String,
}

/// A traced actor with two traced component fields. If the actor is named `a`, they are `a1` and `a2`.
#[derive(Actor)]
pub struct Trio {
    pub transform: Transform,
    pub name: String,
    #[component]
    pub parts: [Part; 2],
}

/// A traced controller.
#[derive(Actor)]
#[actor(controller)]
pub struct Pilot {
    name: String,
}

/// A traced game mode.
#[derive(Actor)]
#[actor(game_mode)]
pub struct Rules {
    name: String,
}

// The next three types mirror `Solo`, `Part` and `Trio`, with hooks in the `&mut self` form.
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

/// Runs `test` twice on an empty world: with hooks in the `this` form, and then in the `&mut self` form.
pub fn in_both_forms(test: impl Fn(&mut Sim)) {
    for on_self in [false, true] {
        println!("with `&mut self` hooks: {on_self}");
        SCRIPTS.take();
        clear_trace();
        test(&mut Sim { game: Game::new(level()).unwrap(), on_self });
    }
}

impl Sim {
    pub fn new() -> Self {
        Self::with_level(level())
    }

    pub fn with_level(level: Level) -> Self {
        Self::with_builder(Game::builder(), level)
    }

    pub fn with_builder(builder: actor_core::GameBuilder, level: Level) -> Self {
        Self { game: builder.build(level).unwrap(), on_self: false }
    }

    pub fn add(&mut self, name: &str) -> ActorId {
        if self.on_self {
            self.spawn(SelfSolo { transform: Transform::IDENTITY, name: name.into() }).id()
        } else {
            self.spawn(solo(name)).id()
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
        if self.on_self {
            self.attach(actor, SelfPart { name: name.into() }).unwrap().id()
        } else {
            self.attach(actor, part(name)).unwrap().id()
        }
    }

    #[track_caller]
    pub fn step(&mut self, dt: f32) {
        self.game.step(dt).unwrap();
    }

    /// Steps one frame, and returns the trace of `hooks` in that frame.
    #[track_caller]
    pub fn frame(&mut self, hooks: &str) -> String {
        clear_trace();
        self.step(FRAME);
        take_trace(hooks)
    }

    /// Steps one frame, which must fail, and returns its error.
    #[track_caller]
    pub fn step_error(&mut self) -> Error {
        self.game.step(FRAME).unwrap_err()
    }

    /// Runs `action`, and returns the trace of `hooks` from inside it.
    pub fn during<R>(&mut self, hooks: &str, action: impl FnOnce(&mut World) -> R) -> String {
        clear_trace();
        action(self);
        take_trace(hooks)
    }

    /// Draws the world, and returns the names of the objects that drew, in order.
    pub fn drawn(&self) -> String {
        let mut list = DrawList::new();
        clear_trace();
        self.draw(&mut list).unwrap();
        let names = take_trace("draw");
        assert_eq!(list.commands().len(), names.split_whitespace().count());
        names
    }

    /// Returns the actors that have a collider at the origin.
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
        let missed: Vec<String> =
            ONE_SHOTS.take().into_iter().map(|(hook_key, _)| hook_key).collect();
        assert!(missed.is_empty() || std::thread::panicking(), "never ran: {missed:?}");
    }
}
