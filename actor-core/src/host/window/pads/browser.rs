//! A browser's gamepads. The page gives their whole state, in the order of the standard mapping.

use super::players::{BUTTONS, DEAD_ZONE, PadEvent, STICKS};
use crate::page::{Pad, Page};

pub(super) struct Source {
    page: Page,
    last: Vec<Pad>,
}

impl Source {
    pub fn open() -> Option<Self> {
        let page = Page::get();
        if page.is_none() {
            log::warn!("the page does not load today's actor-core.js, so gamepads cannot be read");
        }
        Some(Self { page: page?, last: Vec::new() })
    }

    /// Reports each change since the last call, with the id of its device.
    pub fn poll(&mut self, mut report: impl FnMut(usize, PadEvent)) {
        let now = Vec::from_iter(self.page.pads());
        for gone in self.last.iter().filter(|old| now.iter().all(|it| it.index != old.index)) {
            report(gone.index as usize, PadEvent::Unplugged);
        }
        for pad in &now {
            let old =
                self.last.iter().find(|it| it.index == pad.index).copied().unwrap_or_default();
            for (at, button) in BUTTONS
                .into_iter()
                .enumerate()
                .filter(|&(at, _)| pad.buttons[at] != old.buttons[at])
            {
                report(pad.index as usize, PadEvent::Button(button, pad.buttons[at] > 0.0));
            }
            for (at, axis) in
                STICKS.into_iter().enumerate().filter(|&(at, _)| pad.axes[at] != old.axes[at])
            {
                report(
                    pad.index as usize,
                    PadEvent::Axis { axis, value: pad.axes[at], dead_zone: DEAD_ZONE },
                );
            }
        }
        self.last = now;
    }
}
