//! Decodes sounds on other threads, so that a long piece holds up neither the game nor the sounds after it.

use std::collections::HashMap;
use std::io::Cursor;
use std::task::Poll;
use std::thread::{self, JoinHandle};

use kira::sound::static_sound::StaticSoundData;

use crate::Sound;

/// The highest sample rate in use, in hertz. The mixer's work grows with the rate, so a damaged header could stall it.
const MAX_SAMPLE_RATE: u32 = 768_000;

#[derive(Default)]
pub(super) struct Decoder {
    jobs: HashMap<Sound, JoinHandle<Result<StaticSoundData, String>>>,
    /// `None` marks a sound that cannot be played, so that it is reported only once.
    decoded: HashMap<Sound, Option<StaticSoundData>>,
}

impl Decoder {
    /// Returns a sound's samples, or `None` if it cannot be played. The first call for a sound starts decoding it.
    pub fn poll(&mut self, sound: Sound) -> Poll<Option<&StaticSoundData>> {
        if !self.decoded.contains_key(&sound) {
            let job = match self.jobs.remove(&sound) {
                Some(job) => Ok(job),
                None => {
                    thread::Builder::new().name("sound decoder".into()).spawn(move || decode(sound))
                }
            };
            let outcome = match job {
                Ok(job) if !job.is_finished() => {
                    self.jobs.insert(sound, job);
                    return Poll::Pending;
                }
                Ok(job) => job.join().unwrap_or_else(|_| Err("the decoder panicked".to_owned())),
                Err(cause) => Err(cause.to_string()),
            };
            let data =
                outcome.inspect_err(|cause| log::error!("cannot play {}: {cause}", sound.name()));
            self.decoded.insert(sound, data.ok());
        }
        Poll::Ready(self.decoded[&sound].as_ref())
    }

    #[cfg(test)]
    pub fn is_busy(&self) -> bool {
        self.jobs.values().any(|job| !job.is_finished())
    }
}

fn decode(sound: Sound) -> Result<StaticSoundData, String> {
    let data = StaticSoundData::from_cursor(Cursor::new(sound.bytes()))
        .map_err(|cause| cause.to_string())?;
    // kira never returns from looping a sound of no length.
    if data.frames.is_empty() {
        return Err("it has no samples".to_owned());
    }
    let rate = data.sample_rate;
    if !(1..=MAX_SAMPLE_RATE).contains(&rate) {
        return Err(format!(
            "its sample rate is {rate} Hz, and one runs from 1 to {MAX_SAMPLE_RATE}"
        ));
    }
    Ok(data)
}
