//! A number field over the history. It is read from a copy of the world, a little in each frame.

use std::collections::VecDeque;
use std::ops::RangeInclusive;

use egui::Ui;

use super::fields::number;
use super::path::Path;
use super::plot;
use super::widgets::labelled;
use crate::ron::document::Node;
use crate::timeline::Timeline;
use crate::timeline::reader::Reader;
use crate::world::World;
use crate::world::inspect::Inspected;

pub(super) struct Trace {
    pub title: String,
    subject: Inspected,
    path: Path,
    /// The value at each frame from `first` to that of the reader. It is NaN where there is none.
    pub values: VecDeque<f64>,
    first: u64,
    reader: Option<Reader>,
    /// The timeline's count when the reader started.
    cuts: u64,
}

pub(super) fn read<T>(
    world: &World,
    subject: Inspected,
    path: &Path,
    convert: impl FnOnce(Node<'_>) -> Option<T>,
) -> Option<T> {
    convert(path.find(world.value_of(subject).ok()?.document.root())?)
}

impl Trace {
    pub fn new(title: String, subject: Inspected, path: Path) -> Self {
        Self { title, subject, path, values: VecDeque::new(), first: 0, reader: None, cuts: 0 }
    }

    /// Reads on toward the end, by one frame and then for as long as it `has_time`.
    pub fn read(&mut self, timeline: &Timeline, has_time: &dyn Fn() -> bool) {
        let Ok(earliest) = timeline.earliest() else { return };
        let value = |reader: &Reader| {
            read(&reader.world, self.subject, &self.path, number).unwrap_or(f64::NAN)
        };
        if self.cuts != timeline.cuts() || self.reader.as_ref().is_none_or(|it| it.frame < earliest)
        {
            self.cuts = timeline.cuts();
            self.reader = timeline.reader_near(earliest);
            self.first = earliest;
            self.values = self.reader.iter().map(value).collect();
        }
        self.values.drain(..earliest.saturating_sub(self.first) as usize);
        self.first = self.first.max(earliest);
        let Some(reader) = &mut self.reader else { return };
        // An edit at the last frame gets its keyframe only with the next step, so that frame is not read yet.
        while reader.frame + 1 < timeline.end() && timeline.advance(reader) {
            self.values.push_back(value(reader));
            if !has_time() {
                break;
            }
        }
    }

    /// A click sets `frame`. Returns whether the plot is to stay.
    pub fn show(&mut self, ui: &mut Ui, frames: RangeInclusive<u64>, frame: &mut u64) -> bool {
        let (first, length) = (*frames.start(), frames.end() - frames.start());
        let title = ui.horizontal(|ui| {
            let stays = !labelled(ui.small_button("×"), &format!("Close {}", self.title)).clicked();
            let now = self
                .values
                .get((*frame).min(frames.end().saturating_sub(1)).saturating_sub(first) as usize);
            ui.label(now.map_or(self.title.clone(), |now| format!("{} = {now:.3}", self.title)));
            stays
        });
        let response = labelled(
            plot::show(ui, &[self.values.make_contiguous()], length as usize + 1),
            &format!("Plot of {}", self.title),
        );
        let area = response.rect;
        if let Some(pointer) = response.interact_pointer_pos() {
            *frame = first
                + (((pointer.x - area.left()) / area.width()).clamp(0.0, 1.0) * length as f32)
                    .round() as u64;
        }
        let x =
            area.left() + area.width() * frame.saturating_sub(first) as f32 / length.max(1) as f32;
        ui.painter().vline(x, area.y_range(), (1.0, egui::Color32::WHITE));
        title.inner
    }
}
