//! The panel about what is selected: its switches, its fields, and for an actor its wiring, timers, sequences and messages.

use egui::{CollapsingHeader, ScrollArea, Ui};

use super::fields::{Form, Request};
use super::path::Path;
use super::trace::{Trace, read};
use super::widgets::{link, name_of};
use super::{Inspector, entry};
use crate::error::{Error, ErrorKind};
use crate::game::Game;
use crate::id::{ActorId, Target};
use crate::ron::document::Document;
use crate::world::World;
use crate::world::inspect::profiler::Received;
use crate::world::inspect::{InfoLine, Inspected, Value};

/// The most lines in a section, and the most links in a line.
const MAX_LINES: usize = 100;
const MAX_LINKS: usize = 20;
/// The seconds after which a search of the history ends, since the window stands still meanwhile.
const SEARCH_TIME: f64 = 2.0;

fn title_of(world: &World, subject: Inspected) -> String {
    match subject {
        Inspected::Object(target) => name_of(world, target),
        Inspected::Resource(id) => {
            world
                .resource_names()
                .into_iter()
                .find(|it| it.0 == id)
                .unwrap_or((id, String::new()))
                .1
        }
    }
}

impl Inspector {
    pub(super) fn show_details(&mut self, ui: &mut Ui, game: &mut Game) {
        ui.add_space(4.0);
        let Some(subject) = self.selection else {
            ui.weak("Choose something in the tree or in the picture.");
            return ui.take_available_width();
        };
        ui.label(egui::RichText::new(title_of(game.world(), subject)).strong().size(14.0));
        ScrollArea::both().auto_shrink(false).show(ui, |ui| {
            ui.push_id(subject, |ui| {
                if let Inspected::Object(target) = subject {
                    if game.world().type_name(target).is_none() {
                        return;
                    }
                    self.show_switches(ui, game, target);
                }
                CollapsingHeader::new("Fields")
                    .default_open(true)
                    .show_unindented(ui, |ui| self.show_fields(ui, game, subject));
                if let Some(actor) = self.selected_actor() {
                    self.show_connections(ui, game.world(), actor);
                }
            })
        });
    }

    /// What the world knows of any object, with or without serde's traits.
    fn show_switches(&mut self, ui: &mut Ui, game: &mut Game, target: Target) {
        let actor = target.actor;
        let component = game.world().component_ids(actor).find(|&it| Target::from(it) == target);
        ui.horizontal_wrapped(|ui| {
            let mut is_on = component
                .map_or(game.world().is_active_self(actor), |it| game.world().is_enabled(it));
            if ui
                .checkbox(&mut is_on, if component.is_some() { "Enabled" } else { "Active" })
                .changed()
            {
                match component {
                    Some(component) => game.world_mut().set_enabled(component, is_on),
                    None => game.world_mut().set_active(actor, is_on),
                }
            }
            let mut ticks = game.world().is_tick_enabled(target);
            if ui.checkbox(&mut ticks, "Ticks").changed() {
                game.world_mut().set_tick_enabled(target, ticks);
            }
            if component.is_none() && ui.button("Destroy").clicked() {
                game.world_mut().destroy(actor);
            }
            if component.is_none() && ui.button("Copy as entry").clicked() {
                let copied = entry::of(game.world(), actor).map(|text| ui.ctx().copy_text(text));
                let copied =
                    copied.map_err(|cause| Error::new(ErrorKind::NotSaveable, cause.to_string()));
                self.report(copied.map(|()| "Copied an entry for a level file.".to_owned()));
            }
        });
        let world = game.world();
        let mut facts = vec![format!("{:?}", world.status(actor))];
        facts.extend(world.tick_group(target).map(|group| format!("{group:?}")));
        facts.extend(world.world_transform(target).map(|it| format!("at {:.1}", it.position)));
        facts.extend(world.tags(actor).map(|tag| format!("tag {tag}")));
        ui.add(egui::Label::new(egui::RichText::new(facts.join(", ")).weak()).wrap());
    }

    fn show_fields(&mut self, ui: &mut Ui, game: &mut Game, subject: Inspected) {
        let world = game.world();
        let (registered, value) = match world
            .registered_type(subject)
            .and_then(|it| Ok((it, world.value_of(subject)?)))
        {
            Ok(both) => both,
            Err(cause) => {
                ui.add(egui::Label::new(egui::RichText::new(cause.to_string()).weak()).wrap());
                return;
            }
        };
        let mut form =
            Form { editor: &mut self.editor, world, value: &value, registered, request: None };
        form.show(ui);
        match form.request {
            Some(Request::Set(path, text)) => {
                let outcome = set(game, subject, &value, &path, &text);
                if outcome.is_ok()
                    && matches!(subject, Inspected::Resource(id) if game.persistence.settings.contains(&id))
                {
                    self.timeline.lock().keep_settings(game);
                }
                self.report(outcome.map(|()| String::new()));
            }
            Some(Request::Follow(target)) => self.go_to(target),
            Some(Request::Plot(path)) => {
                let title = format!("{path} of {}", title_of(world, subject));
                self.traces.retain(|it| it.title != title);
                self.traces.push(Trace::new(title, subject, path));
            }
            Some(Request::FindChange(path)) => {
                let deadline = (self.clock)() + SEARCH_TIME;
                let text = |world: &World| read(world, subject, &path, |it| Some(it.to_string()));
                let frame = self.timeline.lock().last_change(text, || (self.clock)() < deadline);
                let found = match frame {
                    Ok(frame) => {
                        self.go_to_frame(game, frame);
                        format!("It changed in the step before frame {frame}.")
                    }
                    Err(frame) => {
                        format!("It has not changed since frame {frame}, where the search ended.")
                    }
                };
                self.report(Ok(found));
            }
            None => {}
        }
    }

    fn show_connections(&mut self, ui: &mut Ui, world: &World, actor: ActorId) {
        type Facts = fn(&World, ActorId) -> Vec<InfoLine>;
        let sections: [(_, Facts); 3] = [
            ("Wiring", World::wiring_of),
            ("Timers", World::timers_of),
            ("Sequences", World::sequences_of),
        ];
        for (title, facts) in sections {
            CollapsingHeader::new(title).default_open(true).show(ui, |ui| {
                for InfoLine { text, links } in facts(world, actor).into_iter().take(MAX_LINES) {
                    ui.horizontal_wrapped(|ui| {
                        ui.label(text);
                        for &target in links.iter().take(MAX_LINKS) {
                            if link(ui, world, target) {
                                self.go_to(target);
                            }
                        }
                        if links.len() > MAX_LINKS {
                            ui.weak(format!("and {} more", links.len() - MAX_LINKS));
                        }
                    });
                }
            });
        }
        CollapsingHeader::new("Messages").default_open(true).show(ui, |ui| {
            for (Received { frame, receiver, text }, count) in self.messages.iter().rev() {
                let times = if *count > 1 { format!(" ({count} times)") } else { String::new() };
                ui.add(
                    egui::Label::new(format!("{frame} {receiver}: {}{times}", text.trim_end()))
                        .truncate(),
                );
            }
        });
    }
}

/// Borrowing the world mutably would cut off the future, so the text is tried on a copy of the value first.
fn set(
    game: &mut Game,
    subject: Inspected,
    value: &Value,
    path: &Path,
    text: &str,
) -> Result<(), Error> {
    let refusal = |cause: &dyn std::fmt::Display| {
        Error::new(ErrorKind::InvalidArgument, format!("`{path}` is unchanged: {cause}"))
    };
    // It is parsed alone, so that it is one value and cannot reach another field.
    let part = Document::parse("the value", text).map_err(|it| refusal(&it))?;
    let whole = path.replaced(value.document.root(), &part.root().to_string());
    let check = || {
        game.world().registered_type(subject)?.decode(Document::generated(whole.clone())?.root())
    };
    check().map_err(|it| refusal(&it))?;
    game.world_mut().set_value(subject, &whole)
}
