//! The time that the latest steps have taken, by phase and by type.

use std::collections::{BTreeMap, VecDeque};

use egui::Ui;

use super::plot;
use crate::world::tick::phase::FramePhase;

/// How many steps are kept.
const LENGTH: usize = 240;

#[derive(Default)]
pub(super) struct Profile {
    phases: Series,
    types: Series,
}

/// The milliseconds of each step, by name.
#[derive(Default)]
struct Series(BTreeMap<String, VecDeque<f64>>);

impl Series {
    fn add(&mut self, step: impl Iterator<Item = (String, f64)>) {
        for values in self.0.values_mut() {
            values.rotate_left(1);
            values[LENGTH - 1] = 0.0;
        }
        for (name, seconds) in step {
            self.0.entry(name).or_insert_with(|| vec![0.0; LENGTH].into())[LENGTH - 1] +=
                seconds * 1e3;
        }
    }

    /// Plots those that have taken the most.
    fn show(&mut self, ui: &mut Ui, title: &str) {
        let mut all = Vec::from_iter(
            self.0.iter_mut().map(|(name, values)| (name, &*values.make_contiguous())),
        );
        let mean = |values: &[f64]| {
            values.iter().sum::<f64>()
                / values.iter().skip_while(|&&it| it == 0.0).count().max(1) as f64
        };
        all.sort_by(|a, b| mean(b.1).total_cmp(&mean(a.1)));
        all.truncate(plot::COLORS.len());
        ui.label(title);
        plot::show(ui, &Vec::from_iter(all.iter().map(|it| it.1)), LENGTH);
        ui.horizontal_wrapped(|ui| {
            for (&(name, values), color) in all.iter().zip(plot::COLORS) {
                ui.add(
                    egui::Label::new(
                        egui::RichText::new(format!("{name} {:.3}", mean(values))).color(color),
                    )
                    .extend(),
                );
            }
        });
    }
}

impl Profile {
    pub fn add_phases(&mut self, phases: &[(FramePhase, f64)]) {
        let name = |phase| match phase {
            FramePhase::Group(group) => format!("{group:?}"),
            other => format!("{other:?}"),
        };
        self.phases.add(phases.iter().map(|&(phase, seconds)| (name(phase), seconds)));
    }

    pub fn add_types(&mut self, types: &[(&str, f64)]) {
        self.types.add(types.iter().map(|&(name, seconds)| (name.to_owned(), seconds)));
    }

    pub fn show(&mut self, ui: &mut Ui) {
        ui.columns_const(|[left, right]| {
            self.phases.show(left, "Milliseconds by phase");
            self.types.show(right, "Milliseconds of ticks by type");
        });
    }
}
