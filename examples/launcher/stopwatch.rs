//! How long steps take. It is kept outside the game, which must not depend on it.

use std::sync::Mutex;
use std::time::{Duration, Instant};

static TOTAL: Mutex<(Duration, u32)> = Mutex::new((Duration::ZERO, 0));

pub fn timed<R>(step: impl FnOnce() -> R) -> R {
    // A browser has no `Instant`.
    let start = (!cfg!(target_family = "wasm")).then(Instant::now);
    let outcome = step();
    let (time, steps) = &mut *TOTAL.lock().unwrap();
    (*time, *steps) = (*time + start.map_or(Duration::ZERO, |start| start.elapsed()), *steps + 1);
    outcome
}

/// The mean of the steps since it was last asked for.
#[allow(dead_code, reason = "most games do not show it")]
pub fn take_mean() -> Option<Duration> {
    let (time, steps) = std::mem::take(&mut *TOTAL.lock().unwrap());
    time.checked_div(steps)
}
