//! The inspector, on egui. It knows nothing of the window: a host gives it input, and paints what it returns.

mod details;
mod entry;
mod fields;
mod path;
mod plot;
mod profile;
mod scene_view;
#[cfg(test)]
mod tests;
mod timeline_panel;
mod trace;
mod tree;
mod widgets;

use std::collections::VecDeque;
use std::sync::Arc;

use egui::{CentralPanel, Color32, FontData, FontDefinitions, FontFamily, Panel, Ui};

use self::fields::FieldEditor;
use self::profile::Profile;
use self::scene_view::{Picker, SceneView};
use self::trace::Trace;
use self::tree::Tree;
use crate::draw::draw_list::DrawList;
use crate::error::Error;
use crate::game::Game;
use crate::id::{ActorId, Target};
use crate::timeline::SharedTimeline;
use crate::world::inspect::Inspected;
use crate::world::inspect::profiler::{Profiler, Received};
use crate::world::tick::phase::FramePhase;

/// How many of the chosen actor's messages are kept.
const RECENT_MESSAGES: usize = 50;

pub(crate) struct Inspector {
    pub context: egui::Context,
    pub is_open: bool,
    /// While the game is held, how many single steps are due.
    pub paused: Option<usize>,
    /// A factor on real time.
    pub speed: f64,
    /// Whether a code reload replays the input, if the game reloads its code.
    pub replays_on_reload: Option<bool>,
    pub scene_view: SceneView,
    timeline: SharedTimeline,
    /// Gives the time in seconds.
    clock: fn() -> f64,
    selection: Option<Inspected>,
    /// The latest of each distinct message, with how many times it has come.
    messages: VecDeque<(Received, u32)>,
    tree: Tree,
    editor: FieldEditor,
    traces: Vec<Trace>,
    profile: Profile,
    shows_profile: bool,
    export_path: String,
    /// The outcome of the last thing that was asked for, and whether it failed.
    status: (String, bool),
}

fn new_context() -> egui::Context {
    let (context, mut fonts) = (egui::Context::default(), FontDefinitions::empty());
    for (family, bytes) in [
        (FontFamily::Proportional, dejavu::sans::regular()),
        (FontFamily::Monospace, dejavu::sans_mono::bold()),
    ] {
        fonts.font_data.insert(family.to_string(), Arc::new(FontData::from_static(bytes)));
        fonts.families.insert(family.clone(), vec![family.to_string()]);
    }
    context.set_fonts(fonts);
    context.set_theme(egui::Theme::Dark);
    context.all_styles_mut(|style| {
        style.animation_time = 0.0;
        style.interaction.selectable_labels = false;
        style.text_styles.values_mut().for_each(|font| font.size = font.size.min(12.0));
    });
    context
}

impl Inspector {
    pub fn new(timeline: SharedTimeline, clock: fn() -> f64) -> Self {
        Self {
            context: new_context(),
            is_open: false,
            paused: None,
            speed: 1.0,
            replays_on_reload: None,
            scene_view: SceneView::default(),
            timeline,
            clock,
            selection: None,
            messages: VecDeque::new(),
            tree: Tree::default(),
            editor: FieldEditor::default(),
            traces: Vec::new(),
            profile: Profile::default(),
            shows_profile: false,
            export_path: "history.replay".to_owned(),
            status: Default::default(),
        }
    }

    /// Closing it lets the game play on from the frame that shows.
    pub fn toggle(&mut self) {
        self.is_open = !self.is_open;
        if !self.is_open {
            self.paused = None;
            self.speed = 1.0;
            self.timeline.lock().truncate();
        }
    }

    pub fn is_in_the_past(&self) -> bool {
        let timeline = self.timeline.lock();
        timeline.position() < timeline.end()
    }

    /// Makes one step: by `live`, or as it was recorded if the game is in its past.
    pub fn step(&mut self, game: &mut Game, live: impl FnOnce(&mut Game)) {
        if !self.is_in_the_past() {
            self.timeline.lock().resume(game);
        }
        if !self.is_open {
            return live(game);
        }
        Profiler::replace(Some(Profiler::new(self.clock, self.selected_actor())));
        if self.is_in_the_past() {
            let mut timeline = self.timeline.lock();
            let next = timeline.position() + 1;
            timeline.seek(game, next);
            // Pause where the recording ends, so that live play does not start before the player is ready.
            if timeline.position() == timeline.end() {
                self.paused = Some(0);
            }
        } else {
            live(game);
        }
        if let Some(Profiler { messages, seconds, .. }) = Profiler::replace(None) {
            self.profile.add_types(&seconds);
            for message in messages {
                let is_same = |(it, _): &(Received, _)| {
                    (it.receiver, &it.text) == (message.receiver, &message.text)
                };
                let earlier =
                    self.messages.iter().position(is_same).and_then(|at| self.messages.remove(at));
                self.messages.push_back((message, earlier.map_or(1, |it| it.1 + 1)));
                self.messages.drain(..self.messages.len().saturating_sub(RECENT_MESSAGES));
            }
        }
    }

    /// Takes the time of each phase of a step.
    pub fn add_phases(&mut self, phases: &[(FramePhase, f64)]) {
        if self.is_open && !phases.is_empty() {
            self.profile.add_phases(phases);
        }
    }

    /// Draws the world as the inspector shows it.
    pub fn draw_world(&self, game: &mut Game, list: &mut DrawList) -> Result<(), Error> {
        self.scene_view.draw(&mut game.world, self.selected_actor(), list)
    }

    /// Runs one frame of its own.
    pub fn run(
        &mut self,
        input: egui::RawInput,
        game: &mut Game,
        pick: Picker<'_>,
    ) -> egui::FullOutput {
        self.timeline.lock().notice_changes(game);
        self.context.clone().run_ui(input, |ui| {
            Panel::bottom("time").show(ui, |ui| self.show_time(ui, game));
            Panel::left("tree").default_size(210.0).show(ui, |ui| {
                if let Some(subject) = self.tree.show(ui, game.world(), self.clock, self.selection)
                {
                    self.select(subject);
                }
            });
            Panel::right("details").default_size(320.0).show(ui, |ui| self.show_details(ui, game));
            Panel::top("tools").show(ui, |ui| match self.scene_view.show_tools(ui, game) {
                Some(Ok(actor)) => self.go_to(actor.into()),
                Some(Err(error)) => self.report(Err(error)),
                None => {}
            });
            CentralPanel::no_frame().show(ui, |ui| {
                if let Some(actor) = self.scene_view.show(ui, game, pick, self.selected_actor()) {
                    self.go_to(actor.into());
                }
            });
        })
    }

    fn selected_actor(&self) -> Option<ActorId> {
        match self.selection? {
            Inspected::Object(target) => Some(target.actor),
            Inspected::Resource(_) => None,
        }
    }

    fn select(&mut self, subject: Inspected) {
        let before = self.selected_actor();
        self.selection = Some(subject);
        self.editor = FieldEditor::default();
        if self.selected_actor() != before {
            self.messages.clear();
        }
    }

    /// Selects an object, and brings it into view in the tree.
    fn go_to(&mut self, target: Target) {
        self.select(Inspected::Object(target));
        self.tree.reveal = Some(target);
    }

    fn report(&mut self, outcome: Result<String, Error>) {
        self.status = outcome.map_or_else(|error| (error.to_string(), true), |text| (text, false));
    }

    fn show_status(&self, ui: &mut Ui) {
        let (text, has_failed) = &self.status;
        let color = if *has_failed { Color32::LIGHT_RED } else { ui.visuals().weak_text_color() };
        if !text.is_empty() {
            ui.colored_label(color, text);
        }
    }
}
