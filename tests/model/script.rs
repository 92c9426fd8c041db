//! Runs a random program. Both sides call into this module from every hook, and it responds by performing operations on
//! the caller's world and recording the results in the trace.
//!
//! The choices depend only on the seed and on what the script has observed so far, so the two sides get the same
//! program for as long as they behave alike.

use std::cell::RefCell;

use crate::generator::Generator;
use crate::interface::{Hook, Host, Name, Operation, Simulation};
use crate::trace::{Event, Line};

const STEPS: usize = 24;
/// Together with `MAX_DEPTH`, this limit ends programs whose hooks keep causing more hooks.
const OPERATIONS_PER_STEP: usize = 80;
const MAX_DEPTH: usize = 5;
/// The script cannot see how deeply the operations of outboxes nest, so they are limited by using more of the budget.
const OUTBOX_OPERATION_COST: usize = 3;

#[derive(Default)]
struct Script {
    generator: Generator,
    lines: Vec<Line>,
    /// How many operations are in progress, each nested in a hook of the one before.
    depth: usize,
    /// How many more operations may run in the current step, or before the next one.
    budget: usize,
}

thread_local! {
    /// The script is thread-local because a `&mut self` tick has no world through which to reach it.
    static SCRIPT: RefCell<Script> = RefCell::default();
}

/// Borrows the script. `body` must not call a host, because the host's hooks would borrow the script again.
fn with_script<R>(body: impl FnOnce(&mut Script) -> R) -> R {
    SCRIPT.with_borrow_mut(body)
}

fn record(event: Event) {
    with_script(|script| script.lines.push(Line { depth: script.depth, event }));
}

/// Runs the program for `seed` on the simulation that `make` returns, and returns the trace.
pub fn play<S: Simulation>(seed: u64, make: impl FnOnce() -> S) -> Vec<Line> {
    SCRIPT.set(Script { generator: Generator::new(seed), ..Script::default() });
    let mut simulation = make();
    for _ in 0..STEPS {
        let (calls, dt) = with_script(|script| {
            script.budget = OPERATIONS_PER_STEP;
            (script.generator.calls_between_steps(), script.generator.frame_length())
        });
        for _ in 0..calls {
            perform(simulation.host(), None);
        }
        with_script(|script| script.budget = OPERATIONS_PER_STEP);
        record(Event::Step(dt));
        record(Event::Errors(simulation.advance(dt)));
        observe(simulation.host());
        if let Some(checksum) = simulation.traced_checksum() {
            record(Event::Checksum(checksum));
        }
    }
    record(Event::ShutDown);
    simulation.shut_down();
    SCRIPT.take().lines
}

/// Records the state of the world and of every known object at the end of a step.
fn observe(host: &dyn Host) {
    record(Event::World(host.view_world()));
    let mut gone = Vec::new();
    for name in with_script(|script| script.generator.known().to_vec()) {
        let view = host.view_object(name);
        if view.is_none() {
            gone.push(name);
        }
        record(Event::Object(name, view));
    }
    with_script(|script| script.generator.end_step(&gone));
}

/// The actor that an object is, or is on.
pub fn actor_of(object: Name) -> Name {
    with_script(|script| script.generator.identify(object).1.0)
}

/// Records a hook call. This is the whole body of a hook that cannot reach the world.
pub fn record_hook(object: Name, hook: Hook) {
    let (kind, actor) = with_script(|script| script.generator.identify(object));
    record(Event::Hook { object, kind, actor, hook });
}

/// The body of a hook that can reach the world. It records the call, may perform operations, and occasionally fails.
pub fn run_hook(host: &mut dyn Host, object: Name, hook: Hook) -> Result<(), &'static str> {
    record_hook(object, hook);
    for _ in 0..with_script(|script| script.generator.calls_from(hook)) {
        perform(host, Some((object, hook)));
    }
    with_script(hook_result)
}

/// The body of a hook that takes an outbox. Returns the operations to put in it, and the hook's result.
pub fn run_outbox_hook(object: Name, hook: Hook) -> (Vec<Operation>, Result<(), &'static str>) {
    record_hook(object, hook);
    with_script(|script| {
        let from = (script.generator.identify(object).0, hook);
        let count = script.generator.outbox_calls_from(object, hook);
        let count = count.min(script.budget / OUTBOX_OPERATION_COST);
        script.budget -= count * OUTBOX_OPERATION_COST;
        let operations =
            Vec::from_iter((0..count).map(|_| script.generator.outbox_operation(object)));
        for operation in operations.iter().cloned() {
            script
                .lines
                .push(Line { depth: script.depth, event: Event::Queued { operation, from } });
        }
        (operations, hook_result(script))
    })
}

fn hook_result(script: &mut Script) -> Result<(), &'static str> {
    if script.generator.hook_fails() { Err("the program chose to fail") } else { Ok(()) }
}

/// Generates one operation, applies it and records it. `caller` is the running hook, or `None` between steps.
fn perform(host: &mut dyn Host, caller: Option<(Name, Hook)>) {
    if with_script(|script| script.budget == 0 || script.depth == MAX_DEPTH) {
        return;
    }
    let me = caller.map(|(object, _)| object);
    let (opcode, operation) = with_script(|script| script.generator.operation(me));
    let from =
        caller.map(|(me, hook)| (with_script(|script| script.generator.identify(me).0), hook));
    record(Event::Call { opcode, operation: operation.clone(), from });
    with_script(|script| {
        script.budget -= 1;
        script.depth += 1;
    });
    let outcome = host.apply(&operation);
    with_script(|script| script.depth -= 1);
    record(Event::Return(outcome));

    // Sample the state now and then, because some of it, such as a dying actor's, is gone by the end of the step.
    if let Some(name) = with_script(|script| script.generator.spot_check(me)) {
        record(Event::World(host.view_world()));
        record(Event::Object(name, host.view_object(name)));
    }
}
