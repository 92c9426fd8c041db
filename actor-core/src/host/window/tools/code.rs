//! Reloading code in the window, and telling the player how it goes.

use super::Tools;
use crate::host::window::banner::Banner;
use crate::reload::build::{CargoWatcher, Progress};
use crate::reload::handover::{Handover, InspectorState};
use crate::timeline::SharedTimeline;
use crate::{CodeReload, Game};

/// The seconds between looks at the sources, and those for which the news of a reload shows.
const POLL_INTERVAL: f64 = 0.1;
const NEWS_TIME: f64 = 2.0;
const WARNING_TIME: f64 = 10.0;

pub(in crate::host::window) struct CodeReloader {
    watcher: CargoWatcher,
    timeline: SharedTimeline,
    replays: bool,
    until_next_poll: f64,
    banner: Option<Banner>,
    banner_time: f64,
}

impl CodeReloader {
    pub(super) fn new(
        options: &CodeReload,
        timeline: impl FnOnce() -> SharedTimeline,
    ) -> Option<Self> {
        if !cfg!(debug_assertions) || cfg!(target_family = "wasm") {
            return None;
        }
        let watcher = if cfg!(unix) {
            CargoWatcher::new(&options.cargo_options)
        } else {
            Err("this system does not replace a program that is running")
        };
        let watcher = watcher
            .inspect_err(|cause| log::warn!("the code will not be reloaded, since {cause}"))
            .ok()?;
        Some(Self {
            watcher,
            timeline: timeline(),
            replays: options.replays,
            until_next_poll: 0.0,
            banner: None,
            banner_time: 0.0,
        })
    }

    fn show(&mut self, banner: Banner, seconds: f64) {
        self.banner = Some(banner);
        self.banner_time = seconds;
    }
}

impl Tools {
    /// Goes on from where the program before this one was, if there was one.
    pub fn take_over(&mut self, game: &mut Game) {
        let Some(code) = &mut self.code else { return };
        let received = Handover::receive();
        let state = received.iter().flatten().next().map(|it| it.inspector).unwrap_or_default();
        let replays = state.replays.unwrap_or(code.replays);
        #[cfg(feature = "inspector")]
        if let Some((_, inspector)) = &mut self.inspector {
            inspector.replays_on_reload = Some(replays);
            inspector.is_open = state.is_open;
            inspector.paused = state.is_paused.then_some(0);
        }
        let notes = match received {
            Some(Ok(handover)) => handover.apply(game, &mut code.timeline.lock(), replays),
            Some(Err(cause)) => vec![format!("the game starts again: {cause}")],
            None => return,
        };
        notes.iter().for_each(|note| log::warn!("{note}"));
        log::info!("reloaded");
        let seconds = if notes.is_empty() { NEWS_TIME } else { WARNING_TIME };
        code.show(
            Banner::news(
                &["Reloaded".to_owned()].into_iter().chain(notes).collect::<Vec<_>>().join("\n"),
            ),
            seconds,
        );
    }

    pub fn banner(&self) -> Option<Banner> {
        self.code.as_ref()?.banner.clone()
    }

    /// Counts `seconds` toward the next look at the sources. Once there is a new program, this does not return.
    pub fn poll_code(&mut self, game: &Game, seconds: f64) {
        let Some(code) = &mut self.code else { return };
        code.banner_time -= seconds;
        code.banner.take_if(|_| code.banner_time <= 0.0);
        code.until_next_poll -= seconds;
        if code.until_next_poll > 0.0 {
            return;
        }
        code.until_next_poll = POLL_INTERVAL;
        match code.watcher.poll() {
            Some(Progress::Started) => code.show(Banner::news("Building"), f64::INFINITY),
            Some(Progress::Unchanged) => code.banner = None,
            Some(Progress::Failed(output)) => {
                log::error!("the code does not build:\n{}", output.trim_end());
                // Warnings may come first.
                let errors = output.lines().skip_while(|line| !line.starts_with("error"));
                code.show(Banner::error(&Vec::from_iter(errors).join("\n")), f64::INFINITY);
            }
            Some(Progress::Rebuilt) => {
                let state = InspectorState::default();
                #[cfg(feature = "inspector")]
                let state = self.inspector.as_ref().map_or(state, |(_, it)| InspectorState {
                    is_open: it.is_open,
                    is_paused: it.paused.is_some(),
                    replays: it.replays_on_reload.filter(|&it| it != code.replays),
                });
                let handover = Handover::of(game, &code.timeline.lock(), state);
                let Err(cause) = handover.start(&code.watcher.program);
                log::error!("cannot start the new program: {cause}");
                code.show(
                    Banner::error(&format!("Cannot start the new program: {cause}")),
                    f64::INFINITY,
                );
            }
            None => {}
        }
    }
}
