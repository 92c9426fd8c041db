//! A widget for each field of a value. A type is known only through serde, so the widget goes by how the value is written.

use egui::collapsing_header::CollapsingState;
use egui::{DragValue, Response, TextEdit, Ui};

use super::path::{Path, parts};
use super::widgets::{labelled, link};
use crate::id::{ActorId, Target};
use crate::ron::document::{Document, Node};
use crate::ron::parse::Kind;
use crate::world::World;
use crate::world::inspect::Value;
use crate::world::type_registry::RegisteredType;

/// How many parts of a list show at first, and how many more at each request.
const PAGE: usize = 50;
/// A name that no field or variant has. The error about it lists those that there are.
const NO_SUCH_NAME: &str = "__";

#[derive(Default)]
pub(super) struct FieldEditor {
    /// The part that is being edited as text, that text, and whether its widget is yet to get the focus.
    typing: Option<(Path, String, bool)>,
}

/// What the user has asked for.
pub(super) enum Request {
    Set(Path, String),
    Follow(Target),
    Plot(Path),
    FindChange(Path),
}

/// One value's widgets, for one frame.
pub(super) struct Form<'a> {
    pub editor: &'a mut FieldEditor,
    pub world: &'a World,
    pub value: &'a Value,
    pub registered: &'a RegisteredType,
    pub request: Option<Request>,
}

pub(super) fn number(node: Node<'_>) -> Option<f64> {
    node.spelling().parse().ok().filter(|_| node.kind().brackets().is_none())
}

/// The object that a node is the handle of. `ids` tells a handle from any other pair of numbers.
pub(super) fn as_handle(node: Node<'_>, ids: &[ActorId]) -> Option<Target> {
    let target = || {
        let mut items = node.children();
        match (node.read::<ActorId>(), items.next()?.read(), items.next()?.read()) {
            (Ok(actor), ..) => Some(Target::from(actor)),
            (_, Ok(actor), Ok(part)) => Some(Target { actor, part }),
            _ => None,
        }
    };
    let is_plain_tuple =
        node.kind() == Kind::Tuple && node.name().is_none() && node.children().count() <= 3;
    (is_plain_tuple && !ids.is_empty())
        .then(target)?
        .filter(|it| ids.binary_search(&it.actor).is_ok())
}

fn as_color(node: Node<'_>) -> Option<[f32; 4]> {
    let channels = ["r", "g", "b", "a"].map(|name| Some(number(node.field(name)?)? as f32));
    let [r, g, b, a] = channels;
    Some([r?, g?, b?, a?]).filter(|_| node.pairs().count() == 4)
}

fn is_vector(node: Node<'_>) -> bool {
    node.kind() == Kind::Tuple
        && node.name().is_none()
        && (1..=4).contains(&node.children().take(5).count())
        && node.children().all(|it| number(it).is_some())
}

impl Form<'_> {
    pub fn show(&mut self, ui: &mut Ui) {
        let root = self.value.document.root();
        if root.kind() == Kind::Struct && root.name().is_none() {
            self.show_parts(ui, root, &Path::default());
            let more = ui.weak("…").interact(egui::Sense::click());
            let more = more
                .on_hover_text("Right-click for the whole value, and the fields that are left out");
            self.add_menu(&more, root, &Path::default());
            if self.editor.typing.as_ref().is_some_and(|it| it.0.depth() == 0) {
                self.show_text_editor(ui);
            }
        } else {
            self.show_field(ui, "value", root, &Path::default());
        }
    }

    fn show_parts(&mut self, ui: &mut Ui, node: Node<'_>, path: &Path) {
        let id = ui.make_persistent_id((path, "shown"));
        let shown = ui.data(|data| data.get_temp(id)).unwrap_or(PAGE);
        let mut parts = parts(node);
        for (step, part) in parts.by_ref().take(shown) {
            self.show_field(ui, &step, part, &path.join(&step));
        }
        if parts.next().is_some() && ui.small_button("Show more").clicked() {
            ui.data_mut(|data| data.insert_temp(id, shown + PAGE));
        }
    }

    fn show_field(&mut self, ui: &mut Ui, name: &str, node: Node<'_>, path: &Path) {
        // What a `Some` holds is shown in its place, and the menu still acts on the whole.
        let inside = node.only_child().filter(|_| node.spelling() == "Some");
        let (shown, shown_path) = inside.map_or((node, path.clone()), |it| (it, path.join("0")));
        let is_typing = self.editor.typing.as_ref().is_some_and(|it| it.0 == *path);
        let is_one_line = is_typing
            || shown.kind().brackets().is_none()
            || shown.children().next().is_none()
            || is_vector(shown)
            || as_color(shown).is_some()
            || as_handle(shown, &self.value.ids).is_some();
        let heading = |ui: &mut Ui, form: &mut Self| {
            let label = ui.add(egui::Label::new(name).sense(egui::Sense::click()));
            form.add_menu(&labelled(label, &format!("Menu of {path}")), node, path);
            match is_one_line {
                true if is_typing => form.show_text_editor(ui),
                true => form.show_widget(ui, shown, &shown_path),
                false if shown.kind() == Kind::List || shown.kind() == Kind::Map => {
                    _ = ui.weak(format!("{} items", parts(shown).count()))
                }
                false if shown.name().is_some() => form.show_variant(ui, shown, &shown_path),
                false => {}
            }
        };
        if is_one_line {
            ui.horizontal(|ui| {
                ui.add_space(ui.spacing().indent);
                heading(ui, self);
            });
            return;
        }
        let state = CollapsingState::load_with_default_open(
            ui.ctx(),
            ui.make_persistent_id(path),
            path.depth() == 1 && name == "transform",
        );
        let (toggle, ..) = state
            .show_header(ui, |ui| heading(ui, self))
            .body(|ui| self.show_parts(ui, shown, &shown_path));
        labelled(toggle, &format!("Expand {path}"));
    }

    fn set(&mut self, path: &Path, value: impl std::fmt::Display) {
        self.request = Some(Request::Set(path.clone(), value.to_string()));
    }

    fn show_widget(&mut self, ui: &mut Ui, node: Node<'_>, path: &Path) {
        let label = path.to_string();
        if let Some(target) = as_handle(node, &self.value.ids) {
            if link(ui, self.world, target) {
                self.request = Some(Request::Follow(target));
            }
        } else if let Some(mut color) = as_color(node) {
            // The picker works in linear light, and a game's colours are in sRGB.
            let mut bytes = color.map(|it| (it * 255.0).round() as u8);
            if labelled(ui.color_edit_button_srgba_unmultiplied(&mut bytes), &label).changed() {
                color = bytes.map(|it| f32::from(it) / 255.0);
                self.set(
                    path,
                    format_args!(
                        "(r: {:?}, g: {:?}, b: {:?}, a: {:?})",
                        color[0], color[1], color[2], color[3]
                    ),
                );
            }
        } else if is_vector(node) {
            for (step, part) in parts(node) {
                self.show_widget(ui, part, &path.join(&step));
            }
        } else if let Some(mut value) = number(node).filter(|it| it.abs() < 1e15) {
            let is_whole = node.spelling().parse::<i64>().is_ok();
            let speed = if is_whole { 0.2 } else { (value.abs() / 200.0).clamp(0.005, 1.0) };
            // The text is read back when it loses the focus, so a rounded one would be an edit.
            let old = value;
            let drag = DragValue::new(&mut value)
                .custom_formatter(|it, _| {
                    if it == old { node.spelling().to_owned() } else { it.to_string() }
                })
                .speed(speed)
                .max_decimals(if is_whole { 0 } else { 3 })
                .update_while_editing(false);
            let response = labelled(ui.add(drag), &label);
            self.add_menu(&response, node, path);
            match response.changed() {
                true if is_whole => self.set(path, value.round() as i64),
                true => self.set(path, format_args!("{value:?}")),
                false => {}
            }
        } else if let (Kind::Word, Ok(mut is_on)) = (node.kind(), node.spelling().parse::<bool>()) {
            if labelled(ui.checkbox(&mut is_on, ""), &label).changed() {
                self.set(path, is_on);
            }
        } else if node.kind() == Kind::Text {
            let mut text = node.name().unwrap_or_default().into_owned();
            if labelled(
                ui.add(TextEdit::singleline(&mut text).id_salt(path).desired_width(170.0)),
                &label,
            )
            .changed()
            {
                self.set(path, format_args!("{text:?}"));
            }
        } else if node.kind() == Kind::Word && node.spelling() != "None" && number(node).is_none() {
            self.show_variant(ui, node, path);
        } else if labelled(
            ui.small_button(crate::suggest::truncated(&node.to_string()).to_string()),
            &label,
        )
        .clicked()
        {
            self.editor.typing = Some((path.clone(), node.to_string(), true));
        }
    }

    /// The names that serde offers in the place of a wrong one in `value`.
    fn names_for(&self, path: &Path, value: &str) -> Vec<String> {
        let document = Document::generated(path.replaced(self.value.document.root(), value));
        let error =
            document.ok().and_then(|it| self.registered.decode_over(it.root(), None, None).err());
        let known =
            error.as_ref().and_then(|it| it.unknown_name()).filter(|it| it.0 == NO_SUCH_NAME);
        known.map(|it| it.1.to_vec()).unwrap_or_default()
    }

    fn show_variant(&mut self, ui: &mut Ui, node: Node<'_>, path: &Path) {
        let choices =
            egui::ComboBox::from_id_salt(path).selected_text(node.spelling()).show_ui(ui, |ui| {
                for name in self.names_for(path, NO_SUCH_NAME) {
                    if ui.selectable_label(name == node.spelling(), &name).clicked()
                        && name != node.spelling()
                    {
                        let bare =
                            Document::generated(path.replaced(self.value.document.root(), &name));
                        // A variant that holds something has to be written out.
                        match bare.is_ok_and(|it| self.registered.decode(it.root()).is_ok()) {
                            true => self.set(path, name),
                            false => {
                                self.editor.typing = Some((path.clone(), format!("{name}()"), true))
                            }
                        }
                    }
                }
            });
        labelled(choices.response, &path.to_string());
    }

    fn show_text_editor(&mut self, ui: &mut Ui) {
        let Some((path, text, wants_focus)) = &mut self.editor.typing else { return };
        let response = labelled(
            ui.add(TextEdit::singleline(text).id_salt("typing").code_editor()),
            "Value as text",
        );
        if std::mem::take(wants_focus) {
            response.request_focus();
        } else if response.lost_focus() {
            if ui.input(|input| input.key_pressed(egui::Key::Enter)) {
                self.request = Some(Request::Set(path.clone(), text.clone()));
            }
            self.editor.typing = None;
        }
    }

    fn add_menu(&mut self, response: &Response, node: Node<'_>, path: &Path) {
        response.context_menu(|ui| {
            if ui.button("Edit as text").clicked() {
                self.editor.typing = Some((path.clone(), node.to_string(), true));
            }
            if number(node).is_some() && ui.button("Plot").clicked() {
                self.request = Some(Request::Plot(path.clone()));
            }
            if ui.button("Go to its last change").clicked() {
                self.request = Some(Request::FindChange(path.clone()));
            }
            if ui.button("Copy").clicked() {
                ui.ctx().copy_text(node.to_string());
            }
            if node.kind() == Kind::Struct {
                self.show_unwritten_fields(ui, node, path);
            }
        });
    }

    /// Serde leaves out some fields while they have their usual values. Each can be given another here.
    fn show_unwritten_fields(&mut self, ui: &mut Ui, node: Node<'_>, path: &Path) {
        let whole = node.to_string();
        let with =
            |name: &str, value: &str| format!("{}, {name}: {value})", &whole[..whole.len() - 1]);
        for name in self
            .names_for(path, &with(NO_SUCH_NAME, "0"))
            .into_iter()
            .filter(|it| node.field(it).is_none())
        {
            if ui.button(format!("Set {name}")).clicked() {
                self.editor.typing = Some((path.clone(), with(&name, ""), true));
            }
        }
    }
}
