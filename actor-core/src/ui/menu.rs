//! [`Menu`]: widgets that the player uses.

use std::ops::{Index, IndexMut};

use serde::{Deserialize, Serialize};

use super::interaction::{Interaction, Report, State, events_of};
use super::layout::LayoutCache;
use super::node::{Kind, Node, is_default};
use super::placement::Scene;
use super::settings;
use super::theme::Theme;
use super::widget::Widget;
use crate::{
    Bindings, Button, Canvas, Color, Cue, Game, Input, InputEvent, Live, Message, Rect, Sound,
    Space, TextEntry, Transform, Vec2, World, behavior, component,
};

/// Shows widgets, lets the player use them, and sends the key of each that is used to its own actor. It works while the
/// game is paused. The [module](super) has an example.
///
/// | To | Keys | Gamepad | Pointer |
/// |---|---|---|---|
/// | Move the focus | arrows, Tab | D-pad, left stick | point |
/// | Use a control | Enter, Space | South | click |
/// | Cancel | Escape | East | |
///
/// These do not depend on the [`Bindings`](crate::Bindings), so no rebinding can lock a player out. While it is open, it
/// [captures](World::capture_input) the input: the game and the menus under it get none.
#[component(tick_when_paused)]
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[must_use]
#[serde(default, bound(deserialize = "K: Deserialize<'de>"))]
pub struct Menu<K: Message + Clone + PartialEq> {
    root: Widget<K>,
    is_open: bool,
    is_modal: bool,
    layer: i32,
    #[serde(skip_serializing_if = "Option::is_none")]
    cancel: Option<K>,
    #[serde(skip_serializing_if = "is_default")]
    backdrop: Option<Color>,
    #[serde(skip_serializing_if = "is_default")]
    player: Option<usize>,
    #[serde(skip_serializing_if = "is_default")]
    state: State,
    /// Whether the focus has been set from outside, and may be scrolled out of view.
    #[serde(skip_serializing_if = "is_default")]
    must_scroll: bool,
    #[serde(skip)]
    layout: LayoutCache,
}

/// It is closed, and has nothing to show.
impl<K: Message + Clone + PartialEq> Default for Menu<K> {
    fn default() -> Self {
        Self { is_open: false, ..Self::new(Widget::default()) }
    }
}

impl<K: Message + Clone + PartialEq> Menu<K> {
    /// An open menu on layer 1000. Its first control has the focus.
    pub fn new(root: Widget<K>) -> Self {
        Self {
            root,
            is_open: true,
            is_modal: true,
            layer: 1000,
            cancel: None,
            backdrop: None,
            player: None,
            state: State::default(),
            must_scroll: false,
            layout: LayoutCache::default(),
        }
    }

    /// Sets what it sends when the player cancels.
    pub fn on_cancel(self, key: K) -> Self {
        Self { cancel: Some(key), ..self }
    }

    /// Covers the screen behind it with a colour.
    pub fn backdrop(self, color: Color) -> Self {
        Self { backdrop: Some(color), ..self }
    }

    /// Sets its layer. The open menu on the highest layer gets the input, and of several the one spawned last.
    pub fn layer(self, layer: i32) -> Self {
        Self { layer, ..self }
    }

    /// Has it listen to one player alone. By default any may use it. It still captures everyone's input.
    pub fn player(self, number: usize) -> Self {
        Self { player: Some(number), ..self }
    }

    /// Makes it a toolbar, beside which play goes on. Only the pointer uses it, and all that it keeps from the game is
    /// the clicks on its panels and controls.
    pub fn pointer_only(self) -> Self {
        Self { is_modal: false, ..self }
    }

    /// Opens it with other widgets. The focus stays on the same key if that is among them, and lists stay scrolled.
    pub fn show(&mut self, mut root: Widget<K>) {
        let (old, old_keys) = self.root.flatten();
        let find = |index: usize| {
            let key = old_keys.get(index).copied().flatten();
            let (new, keys) = root.flatten();
            let is_same = |it: &usize| keys.get(*it) == Some(&key);
            // Several may have one key, or none.
            Some(index)
                .filter(is_same)
                .or((0..new.nodes.len()).find(is_same).filter(|_| key.is_some()))
        };
        let focus = self.state.focus.filter(|_| self.is_open).and_then(find);
        if focus.is_none() || focus != self.state.focus {
            self.state.press = None;
        }
        // The old widgets were another page.
        let is_new_page = self.state.focus.is_some() && focus.is_none();
        match focus {
            Some(_) => self.state.focus = focus,
            None => self.state.set_focus(None),
        }
        let is_list = |node: &Node| matches!(node.kind, Kind::List { .. }) && !is_new_page;
        let mut new = root.flatten_mut();
        for (new, old) in new
            .nodes
            .iter_mut()
            .filter(|it| is_list(it))
            .zip(old.nodes.iter().filter(|it| is_list(it)))
        {
            new.kind = old.kind.clone();
        }
        self.root = root;
        self.is_open = true;
    }

    /// Closes it, and drops its widgets.
    pub fn close(&mut self) {
        self.root = Widget::default();
        self.is_open = false;
        self.state = State::default();
    }

    /// Whether it is open.
    pub fn is_open(&self) -> bool {
        self.is_open
    }

    /// Its widgets. `menu[&key]` is the one with a key.
    pub fn root(&self) -> &Widget<K> {
        &self.root
    }

    /// The key of the control that has the focus.
    pub fn focused(&self) -> Option<&K> {
        *self.root.flatten().1.get(self.state.focus?)?
    }

    /// Gives the focus to the control with a key, if there is one.
    pub fn set_focus(&mut self, key: &K) {
        if let Some(index) = self.index_of(key) {
            self.state.set_focus(Some(index));
            self.must_scroll = true;
        }
    }

    /// Where the widget with a key is on the design field, if it is shown. A test can point and click there.
    pub fn bounds(&self, key: &K, world: &World) -> Option<Rect> {
        let (index, scene) =
            (self.index_of(key)?, self.scene(Theme::of(world), world.camera().design_size()));
        scene.tree.is_shown(index).then(|| scene.rect(index))
    }

    fn index_of(&self, key: &K) -> Option<usize> {
        self.root.flatten().1.iter().position(|&it| it == Some(key))
    }

    fn scene<'a>(&'a self, theme: &'a Theme, screen: Vec2) -> Scene<'a, &'a Node> {
        let tree = self.root.flatten().0;
        let rects = self.layout.rects(&tree, theme, screen);
        Scene::new(tree, theme, rects)
    }

    /// The parts of the screen in which a toolbar takes the clicks.
    fn solid_areas(&self, world: &World) -> Vec<Rect> {
        let scene = self.scene(Theme::of(world), world.camera().design_size());
        let is_solid = |&it: &usize| scene.node(it).style.is_panel || scene.node(it).is_control();
        let solid = (0..scene.len()).filter(is_solid).filter(|&it| scene.tree.is_shown(it));
        solid.map(|it| scene.visible_rect(it)).collect()
    }

    /// Claims the next frame's input.
    fn capture(this: &mut Live<'_, Self>) {
        if !this.is_open {
            return;
        }
        if this.is_modal {
            let (id, layer) = (this.component_id(), this.layer);
            return this.world.capture_input(id, layer);
        }
        for area in this.solid_areas(this.world) {
            this.world.capture_pointer(area);
        }
    }

    /// Applies a frame's input, if the menu has it, and returns what the player has done.
    fn interact(
        &mut self,
        input: Option<Input>,
        theme: &Theme,
        screen: Vec2,
        dt: f32,
    ) -> Outcome<K> {
        let rects = self.layout.rects(&self.root.flatten().0, theme, screen);
        let scene = Scene::new(self.root.flatten_mut(), theme, rects);
        let mut interaction = Interaction {
            scene,
            state: &mut self.state,
            is_modal: self.is_modal,
            reports: Vec::new(),
        };
        interaction.repair_focus();
        if let Some(focus) =
            interaction.state.focus.filter(|_| std::mem::take(&mut self.must_scroll))
        {
            interaction.scene.scroll_to(focus);
        }
        // Losing the focus releases every button, which must not count as a click.
        if input.as_ref().is_none_or(Input::focus_lost) {
            interaction.state.let_go();
        }
        if let Some(input) = &input {
            interaction.update(input.screen_pointer(), &events_of(input, self.player), dt);
        }
        let is_editing = input.is_some() && interaction.is_editing();
        let reports = interaction.reports;
        let mut outcome =
            Outcome { keys: Vec::new(), sounds: Vec::new(), settings: Vec::new(), is_editing };
        let (tree, keys) = self.root.flatten();
        for report in reports {
            let (sound, index) = match report {
                Report::FocusMoved => (theme.move_sound, None),
                Report::Slid(index) => (theme.move_sound, Some(index)),
                Report::Used(index) => (theme.accept_sound, Some(index)),
                Report::Cancelled => {
                    outcome.keys.extend(self.cancel.clone());
                    (self.cancel.as_ref().and(theme.move_sound), None)
                }
            };
            outcome.sounds.extend(sound);
            if let Some(index) = index {
                outcome.keys.extend(keys[index].cloned());
                outcome
                    .settings
                    .extend(Some(tree.nodes[index]).filter(|it| it.setting.is_some()).cloned());
            }
        }
        outcome
    }

    fn show_bindings(&mut self, bindings: Option<Bindings>) {
        let Some(bindings) = bindings else { return };
        for node in self.root.flatten_mut().nodes {
            settings::read(node, &bindings);
        }
    }

    /// Runs a menu that is outside the world, such as one in a [`Presenter`](crate::Presenter), and returns the keys of what
    /// the player has used. Call it before each step, and before anything else reads the input: it
    /// [consumes](Game::consume_input) what a menu in the world would capture.
    pub fn update(&mut self, game: &mut Game, dt: f32) -> Vec<K> {
        if !self.is_open {
            return Vec::new();
        }
        let (world, input) = (game.world(), game.world().input());
        let is_under_pointer =
            self.solid_areas(world).iter().any(|it| it.contains(input.screen_pointer()));
        let outcome =
            self.interact(Some(input), Theme::of(world), world.camera().design_size(), dt);
        game.consume_input(|event| match event {
            InputEvent::Up(_) | InputEvent::Focus(_) | InputEvent::CloseRequested => false,
            InputEvent::Down(Button::Mouse(_)) | InputEvent::Wheel(_) => {
                self.is_modal || is_under_pointer
            }
            _ => self.is_modal,
        });
        if self.is_modal {
            game.consume_held_input();
        }
        // The inspector takes a snapshot at each call of `world_mut`.
        if outcome.has_effects() {
            self.show_bindings(outcome.apply(game.world_mut()));
        }
        outcome.keys
    }
}

/// What a frame's input has done to a menu.
struct Outcome<K> {
    keys: Vec<K>,
    sounds: Vec<Sound>,
    /// The controls that stand for a setting and have been changed.
    settings: Vec<Node>,
    is_editing: bool,
}

impl<K> Outcome<K> {
    fn has_effects(&self) -> bool {
        self.is_editing || !self.sounds.is_empty() || !self.settings.is_empty()
    }

    /// Plays the sounds and changes the settings. It returns the bindings if those may have changed.
    fn apply(&self, world: &mut World) -> Option<Bindings> {
        if self.is_editing {
            world.emit(TextEntry::new());
        }
        for &sound in &self.sounds {
            world.emit(Cue::play(sound).bus("ui"));
        }
        for node in &self.settings {
            settings::write(node, world);
        }
        world.try_resource().filter(|_| !self.settings.is_empty()).cloned()
    }
}

#[behavior]
impl<K: Message + Clone + PartialEq> Menu<K> {
    fn begin_play(this: &mut Live<'_, Self>) {
        Self::capture(this);
    }

    fn tick(this: &mut Live<'_, Self>, dt: f32) {
        if !this.is_open {
            return;
        }
        let (actor, id) = (this.id(), this.component_id());
        let (theme, screen) = (Theme::of(this.world).clone(), this.world.camera().design_size());
        let input = match this.is_modal {
            true => this.world.captured_input(id),
            false => Some(this.world.input()).filter(|input| !input.is_captured()),
        };
        let outcome = this.interact(input, &theme, screen, dt);
        let bindings = outcome.apply(this.world);
        this.show_bindings(bindings);
        for key in outcome.keys {
            // An earlier handler may have shown another page.
            if this.root.find(&key).is_some() || this.cancel.as_ref() == Some(&key) {
                this.world.send(actor, key);
            }
            if !this.world.is_alive(actor) || !this.world.is_enabled(id) || !this.is_open {
                return;
            }
        }
        Self::capture(this);
    }

    /// Draws it, and leaves the canvas in screen space. Only a menu that is outside the world needs this call.
    pub fn draw(&self, canvas: &mut Canvas, world: &World) {
        if !self.is_open {
            return;
        }
        let screen = world.camera().design_size();
        if let Some(color) = self.backdrop {
            canvas.set_origin(Transform::IDENTITY);
            canvas.set_space(Space::Screen);
            canvas.set_layer(self.layer);
            canvas.rect(screen / 2.0, screen, color);
        }
        self.scene(Theme::of(world), screen).draw(&self.state, &world.input(), self.layer, canvas);
    }
}

/// The first widget with a key.
///
/// # Panics
/// If there is none. [`Widget::find`] gives `None` instead.
impl<K: Message + Clone + PartialEq> Index<&K> for Menu<K> {
    type Output = Widget<K>;

    #[track_caller]
    fn index(&self, key: &K) -> &Widget<K> {
        self.root.find(key).expect("the menu has no widget with this key")
    }
}

impl<K: Message + Clone + PartialEq> IndexMut<&K> for Menu<K> {
    #[track_caller]
    fn index_mut(&mut self, key: &K) -> &mut Widget<K> {
        self.root.find_mut(key).expect("the menu has no widget with this key")
    }
}
