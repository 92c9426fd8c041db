//! Decodes sounds on other threads, so that a long piece holds up neither the game nor the sounds after it.

use std::collections::HashMap;
use std::io::Cursor;
use std::task::Poll;
use std::thread::{self, JoinHandle};

use kira::sound::static_sound::StaticSoundData;

use crate::Sound;

/// The highest sample rate in use, in hertz. The mixer's work grows with the rate, so a damaged header could stall it.
pub(super) const MAX_SAMPLE_RATE: u32 = 768_000;

#[derive(Default)]
pub(super) struct Decoder {
    /// Each job has the revision of the sound that it started from.
    jobs: HashMap<Sound, (u32, JoinHandle<Result<StaticSoundData, String>>)>,
    /// `None` marks a sound that cannot be played, so that it is reported only once.
    decoded: HashMap<Sound, (u32, Option<StaticSoundData>)>,
}

impl Decoder {
    /// Returns a sound's samples, or `None` if it cannot be played. The first call for a sound, and the first after it
    /// has been reloaded, starts decoding it. If that fails, the samples from before are kept.
    pub fn poll(&mut self, sound: Sound) -> Poll<Option<&StaticSoundData>> {
        if self.decoded.get(&sound).is_none_or(|(revision, _)| *revision != sound.revision()) {
            let (revision, job) = match self.jobs.remove(&sound) {
                Some((revision, job)) => (revision, Ok(job)),
                None => {
                    // Reading it first loads one that has been released, which changes its revision.
                    let bytes = sound.read(<[u8]>::to_vec).map_err(|error| error.to_string());
                    let thread = thread::Builder::new().name("sound decoder".into());
                    (sound.revision(), thread.spawn(move || decode(bytes?)))
                }
            };
            let outcome = match job {
                Ok(job) if !job.is_finished() => {
                    self.jobs.insert(sound, (revision, job));
                    return Poll::Pending;
                }
                Ok(job) => job.join().unwrap_or_else(|_| Err("the decoder panicked".to_owned())),
                Err(cause) => Err(cause.to_string()),
            };
            let data =
                outcome.inspect_err(|cause| log::error!("cannot play {}: {cause}", sound.name()));
            let old = self.decoded.remove(&sound).and_then(|(_, data)| data);
            self.decoded.insert(sound, (revision, data.ok().or(old)));
        }
        Poll::Ready(self.decoded[&sound].1.as_ref())
    }

    /// Whether it has been asked for a sound.
    pub fn knows(&self, sound: Sound) -> bool {
        self.jobs.contains_key(&sound) || self.decoded.contains_key(&sound)
    }

    /// Drops the samples of the sounds that have been released.
    pub fn free_released(&mut self) {
        self.decoded
            .retain(|sound, (revision, _)| *revision == sound.revision() || sound.is_loaded());
    }

    #[cfg(test)]
    pub fn is_busy(&self) -> bool {
        self.jobs.values().any(|(_, job)| !job.is_finished())
    }
}

fn decode(bytes: Vec<u8>) -> Result<StaticSoundData, String> {
    let data =
        StaticSoundData::from_cursor(Cursor::new(bytes)).map_err(|cause| cause.to_string())?;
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
