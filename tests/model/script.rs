//! The interpreter. Both sides call it from every hook, and it answers with operations.
//!
//! Its choices follow from the seed and from the hooks that it has seen, so the two sides get the
//! same program for as long as they behave alike.

use std::cell::RefCell;

use crate::generator::Generator;
use crate::trace::{self, Event, Line};
use crate::vocabulary::{Hook, Host, Name, Simulation};

const STEPS: usize = 24;
/// With `MAX_DEPTH`, this bounds programs whose hooks keep causing more hooks.
const OPERATIONS_PER_STEP: usize = 80;
const MAX_DEPTH: usize = 5;

#[derive(Default)]
struct Script {
    generator: Generator,
    lines: Vec<Line>,
    depth: usize,
    budget: usize,
}

thread_local! {
    /// A `&mut self` tick has no world through which it could reach the script.
    static SCRIPT: RefCell<Script> = RefCell::default();
}

/// `body` must not call a host, whose hooks would come back here.
fn script<R>(body: impl FnOnce(&mut Script) -> R) -> R {
    SCRIPT.with_borrow_mut(body)
}

fn record(event: Event) {
    script(|script| script.lines.push(Line { depth: script.depth, event }));
}

pub fn play<S: Simulation>(seed: u64, make: impl FnOnce() -> S) -> Vec<Line> {
    SCRIPT.set(Script { generator: Generator::new(seed), ..Script::default() });
    let mut simulation = make();
    for _ in 0..STEPS {
        let (calls, dt) = script(|script| {
            script.budget = OPERATIONS_PER_STEP;
            (script.generator.calls_between_steps(), script.generator.frame_length())
        });
        (0..calls).for_each(|_| perform(simulation.host(), None));
        script(|script| script.budget = OPERATIONS_PER_STEP);
        record(Event::Step(dt));
        record(Event::Faults(simulation.advance(dt)));
        observe(simulation.host());
    }
    record(Event::ShutDown);
    simulation.shut_down();
    let mut lines = SCRIPT.take().lines;
    trace::sort_parallel_ticks(&mut lines);
    lines
}

fn observe(host: &dyn Host) {
    record(Event::World(host.view_world()));
    let mut gone = Vec::new();
    for name in script(|script| script.generator.known().to_vec()) {
        let view = host.view_object(name);
        gone.extend(view.is_none().then_some(name));
        record(Event::Object(name, view));
    }
    script(|script| script.generator.end_step(&gone));
}

/// The body of a hook that cannot reach the world.
pub fn note_hook(object: Name, hook: Hook) {
    let (kind, actor) = script(|script| script.generator.identify(object));
    record(Event::Hook { object, kind, actor, hook });
}

/// The body of every other hook.
pub fn run_hook(host: &mut dyn Host, object: Name, hook: Hook) -> Result<(), &'static str> {
    note_hook(object, hook);
    for _ in 0..script(|script| script.generator.calls_from(hook)) {
        perform(host, Some((object, hook)));
    }
    match script(|script| script.generator.hook_fails()) {
        true => Err("the program chose to fail"),
        false => Ok(()),
    }
}

fn perform(host: &mut dyn Host, caller: Option<(Name, Hook)>) {
    if script(|script| script.budget == 0 || script.depth == MAX_DEPTH) {
        return;
    }
    let me = caller.map(|(object, _)| object);
    let (verb, operation) = script(|script| script.generator.operation(me));
    let from = caller.map(|(me, hook)| (script(|script| script.generator.identify(me).0), hook));
    record(Event::Call { verb, operation: operation.clone(), from });
    script(|script| (script.budget, script.depth) = (script.budget - 1, script.depth + 1));
    let outcome = host.apply(&operation);
    script(|script| script.depth -= 1);
    record(Event::Return(outcome));

    // Much of the state, such as a dying actor's, does not last until the end of the step.
    if let Some(name) = script(|script| script.generator.spot_check(me)) {
        record(Event::World(host.view_world()));
        record(Event::Object(name, host.view_object(name)));
    }
}
