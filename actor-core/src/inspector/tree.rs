//! The tree of resources, actors and components. Only the rows in view are laid out, so its size does not matter.

use std::collections::{HashMap, HashSet};

use egui::{ScrollArea, TextEdit, Ui};

use super::widgets::{labelled, name_of};
use crate::id::{ActorId, Target};
use crate::world::World;
use crate::world::inspect::Inspected;

const ROW_HEIGHT: f32 = 18.0;
const INDENT: f32 = 12.0;

#[derive(Default)]
pub(super) struct Tree {
    search: String,
    expanded: HashSet<ActorId>,
    rows: Vec<Row>,
    /// The time until which `rows` serves, however the world changes.
    fresh_until: f64,
    /// An object to scroll to.
    pub reveal: Option<Target>,
}

struct Row {
    subject: Inspected,
    depth: usize,
    /// An actor's name is made as it is shown.
    name: Option<String>,
}

impl Tree {
    fn rebuild(&mut self, world: &World) {
        let search = self.search.trim().to_lowercase();
        // Many actors share a name, so each name is matched only once.
        let mut known = HashMap::<String, bool>::new();
        let mut matches = |name: &str| match known.get(name) {
            Some(&is_match) => is_match,
            None => *known.entry(name.to_owned()).or_insert(name.to_lowercase().contains(&search)),
        };
        let resources = world.resource_names().into_iter().filter(|it| matches(&it.1));
        self.rows.clear();
        self.rows.extend(resources.map(|(id, name)| Row {
            subject: Inspected::Resource(id),
            depth: 0,
            name: Some(name),
        }));
        let mut is_listed = |&actor: &ActorId| match search.as_bytes() {
            [] => world.parent(actor).is_none(),
            [b'#', ..] => format!("{actor:?}").starts_with(&search),
            _ => world.has_name(actor, &mut matches),
        };
        let mut stack = Vec::from_iter(
            world.actors().into_iter().rev().filter(&mut is_listed).map(|it| (it, 0)),
        );
        while let Some((actor, depth)) = stack.pop() {
            self.rows.push(Row { subject: Inspected::Object(actor.into()), depth, name: None });
            if self.expanded.contains(&actor) {
                let row = |(target, name)| Row {
                    subject: Inspected::Object(target),
                    depth: depth + 1,
                    name: Some(name),
                };
                self.rows.extend(world.component_names(actor).into_iter().map(row));
                stack.extend(
                    world.children(actor).into_iter().rev().map(|child| (child, depth + 1)),
                );
            }
        }
    }

    /// Returns what has been chosen in it.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        world: &World,
        clock: fn() -> f64,
        selection: Option<Inspected>,
    ) -> Option<Inspected> {
        ui.add_space(4.0);
        let search = TextEdit::singleline(&mut self.search)
            .hint_text("Type, component, tag or #id")
            .desired_width(f32::INFINITY);
        let has_changed = labelled(ui.add(search), "Search").changed();
        let reveal = self.reveal.take();
        if let Some(target) = reveal {
            let first = if target == target.actor.into() {
                world.parent(target.actor)
            } else {
                Some(target.actor)
            };
            self.expanded.extend(std::iter::successors(first, |&it| world.parent(it)));
        }
        let now = clock();
        if has_changed || reveal.is_some() || now >= self.fresh_until {
            self.rebuild(world);
            // Wait ten times as long as the rebuild took, so that it does not slow down a large world.
            self.fresh_until = now + (10.0 * (clock() - now) - 0.01).max(0.0);
        }
        let mut area = ScrollArea::both().auto_shrink(false);
        if let Some(row) = reveal
            .and_then(|it| self.rows.iter().position(|row| row.subject == Inspected::Object(it)))
        {
            let above = row as f32 * (ROW_HEIGHT + ui.spacing().item_spacing.y);
            area = area.vertical_scroll_offset((above - ui.available_height() / 2.0).max(0.0));
        }
        let mut chosen = None;
        area.show_rows(ui, ROW_HEIGHT, self.rows.len(), |ui, range| {
            for &Row { subject, depth, ref name } in &self.rows[range] {
                ui.horizontal(|ui| {
                    ui.set_height(ROW_HEIGHT);
                    ui.add_space(depth.min(12) as f32 * INDENT);
                    let text = match (subject, name) {
                        (Inspected::Resource(_), name) => {
                            egui::RichText::new(name.as_deref().unwrap_or_default())
                                .color(egui::Color32::KHAKI)
                        }
                        (Inspected::Object(target), name) => {
                            let text = name.clone().unwrap_or_else(|| name_of(world, target));
                            if name.is_none() {
                                let arrow = if self.expanded.contains(&target.actor) {
                                    "▼"
                                } else {
                                    "▶"
                                };
                                let button = ui.add(
                                    egui::Button::new(egui::RichText::new(arrow).size(9.0))
                                        .frame(false),
                                );
                                if labelled(button, &format!("Expand {text}")).clicked() {
                                    _ = self.expanded.remove(&target.actor)
                                        || self.expanded.insert(target.actor);
                                    self.fresh_until = 0.0;
                                }
                            }
                            let text = egui::RichText::new(text);
                            if world.is_enabled_in_world(target) { text } else { text.weak() }
                        }
                    };
                    if ui.selectable_label(selection == Some(subject), text).clicked() {
                        chosen = Some(subject);
                    }
                });
            }
        });
        chosen
    }
}
