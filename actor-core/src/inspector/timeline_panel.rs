//! The panel of the timeline: pausing, stepping, scrubbing, plots and exporting.

use egui::{Slider, TextEdit, Ui};

use super::Inspector;
use super::widgets::labelled;
use crate::game::Game;
use crate::timeline::BUDGET;

/// The seconds of each of the inspector's frames that go to reading the past for plots.
const READING_TIME: f64 = 0.008;

impl Inspector {
    pub(super) fn go_to_frame(&mut self, game: &mut Game, frame: u64) {
        self.paused = Some(0);
        self.messages.clear();
        self.timeline.lock().seek(game, frame);
    }

    pub(super) fn show_time(&mut self, ui: &mut Ui, game: &mut Game) {
        let (earliest, position, end, size) = {
            let timeline = self.timeline.lock();
            (
                timeline.earliest().map_err(str::to_owned),
                timeline.position(),
                timeline.end(),
                timeline.size(),
            )
        };
        let mut target = position;
        ui.add_space(4.0);
        ui.horizontal_wrapped(|ui| {
            let play = if self.paused.is_none() {
                "Pause"
            } else if position < end {
                "Replay"
            } else {
                "Play"
            };
            if ui.add_sized([54.0, 18.0], egui::Button::new(play)).clicked() {
                self.paused = self.paused.xor(Some(0));
            }
            if ui
                .add_enabled(
                    earliest.as_ref().is_ok_and(|&it| it < position),
                    egui::Button::new("Step back"),
                )
                .clicked()
            {
                target -= 1;
            }
            if ui.button("Step").clicked() {
                *self.paused.get_or_insert(0) += 1;
            }
            if ui
                .add_enabled(position < end, egui::Button::new("Play from here"))
                .on_hover_text("This cuts off the future")
                .clicked()
            {
                self.timeline.lock().truncate();
                self.paused = None;
            }
            ui.separator();
            for (speed, text) in [(0.1, "⅒"), (0.25, "¼"), (0.5, "½"), (1.0, "1×"), (2.0, "2×")]
            {
                labelled(
                    ui.selectable_value(&mut self.speed, speed, text),
                    &format!("Speed {speed}"),
                );
            }
            ui.separator();
            ui.toggle_value(&mut self.shows_profile, "Profile");
            if let Some(replays) = &mut self.replays_on_reload {
                ui.checkbox(replays, "Replay on reload")
                    .on_hover_text("New code plays the recorded input again from the start");
            }
            ui.separator();
            if ui.button("Export").on_hover_text("Saves the history as a replay").clicked() {
                let replay = self.timeline.lock().export(game);
                let saved = replay.and_then(|it| it.save(&self.export_path).map(|()| it.frames()));
                self.report(
                    saved.map(|frames| format!("Saved {frames} frames in {}.", self.export_path)),
                );
            }
            labelled(
                ui.add(TextEdit::singleline(&mut self.export_path).desired_width(110.0)),
                "Path of the replay",
            );
            ui.weak(format!("{} of {} MiB", size.div_ceil(1 << 20), BUDGET >> 20));
        });
        match earliest {
            Ok(earliest) => {
                ui.horizontal(|ui| {
                    let frame = egui::DragValue::new(&mut target)
                        .range(earliest..=end)
                        .update_while_editing(false);
                    labelled(ui.add_sized([54.0, 18.0], frame), "Frame");
                    ui.spacing_mut().slider_width = ui.available_width();
                    labelled(
                        ui.add(
                            Slider::new(&mut target, earliest..=end)
                                .show_value(false)
                                .trailing_fill(true)
                                .smart_aim(false),
                        ),
                        "Timeline",
                    );
                });
                let deadline = (self.clock)() + READING_TIME;
                self.traces.retain_mut(|trace| {
                    trace.read(&self.timeline.lock(), &|| (self.clock)() < deadline);
                    trace.show(ui, earliest..=end, &mut target)
                });
            }
            Err(cause) => _ = ui.weak(format!("There is no timeline: {cause}.")),
        }
        if self.shows_profile {
            self.profile.show(ui);
        }
        self.show_status(ui);
        ui.add_space(2.0);
        if target != position {
            self.go_to_frame(game, target);
        }
    }
}
