//! Spreading the inline tick loop of a `parallel` type over rayon's threads.

use rayon::prelude::*;

use super::hook_param::fetch::Globals;
use super::inline_tick::{TickContext, TickProgress};
use crate::world::outbox::Outbox;
use crate::world::resources::borrow::{Entries, ResourcesMut};

/// Fewer actors than this are not worth waking a thread for.
const MIN_CHUNK_LEN: usize = 32;

/// Splits `actors` into chunks, and calls `tick` for each. Every chunk has its own errors and outbox, which are then
/// joined in row order, so the result does not depend on the threads.
pub(super) fn tick_on_threads<C: Send>(
    actors: &mut [C],
    first: u32,
    context: &mut TickContext<'_>,
    tick: fn(&mut [C], u32, &mut TickContext<'_>) -> TickProgress,
) -> TickProgress {
    let threads = rayon::current_num_threads();
    let chunk_len = actors.len().div_ceil(threads * 4).max(MIN_CHUNK_LEN);
    if threads == 1 || actors.len() <= chunk_len {
        return tick(actors, first, context);
    }
    // A loop over no actors only checks the resources.
    if let TickProgress::MissingResource = tick(&mut [], first, context) {
        return TickProgress::MissingResource;
    }
    let TickContext { list, dt, ids, globals: Globals { frame, resources, outbox }, errors } =
        context;
    let (hash, positions, entries) =
        (resources.hash, resources.positions, resources.shared_entries());
    let results = actors.par_chunks_mut(chunk_len).enumerate().filter_map(|(number, actors)| {
        let (mut outbox, mut errors) = (Outbox::new(), Vec::new());
        let resources = ResourcesMut { hash, positions, entries: Entries::Shared(entries) };
        let globals = Globals { frame: *frame, resources, outbox: &mut outbox };
        let mut context = TickContext { list: *list, dt: *dt, ids, globals, errors: &mut errors };
        tick(actors, first + (number * chunk_len) as u32, &mut context);
        (!outbox.is_empty() || !errors.is_empty()).then(|| vec![(outbox, errors)])
    });
    let joined = results.reduce(Vec::new, |mut earlier, mut later| {
        earlier.append(&mut later);
        earlier
    });
    for (chunk_outbox, mut chunk_errors) in joined {
        outbox.append(chunk_outbox);
        errors.append(&mut chunk_errors);
    }
    TickProgress::Finished
}
