//! Measures how long steps take. Wall-clock time is not deterministic, so it is kept outside the game state.

use std::sync::Mutex;
use std::time::{Duration, Instant};

static TOTAL: Mutex<(Duration, u32)> = Mutex::new((Duration::ZERO, 0));

pub fn timed<R>(step: impl FnOnce() -> R) -> R {
    // `Instant::now` panics in a browser.
    let start = (!cfg!(target_family = "wasm")).then(Instant::now);
    let result = step();
    let (time, steps) = &mut *TOTAL.lock().unwrap();
    if let Some(start) = start {
        *time += start.elapsed();
    }
    *steps += 1;
    result
}

/// The mean time of a step since the last call, or `None` if there has been no step.
#[allow(dead_code, reason = "most games do not show it")]
pub fn take_mean() -> Option<Duration> {
    let (time, steps) = std::mem::take(&mut *TOTAL.lock().unwrap());
    time.checked_div(steps)
}
