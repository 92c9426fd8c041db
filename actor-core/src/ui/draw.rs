//! Drawing a tree of widgets.

use super::editing::stop_at;
use super::interaction::State;
use super::node::{Kind, Node};
use super::placement::{Scene, intersection};
use crate::{Align, Canvas, Color, Input, Rect, RichText, Space, Transform, Vec2, vec2};

fn fill(canvas: &mut Canvas, area: Rect, color: Color) {
    if area.size().min_element() > 0.0 {
        canvas.rect(area.center(), area.size(), color);
    }
}

/// The left part of a rectangle, in whole units.
fn left_part(area: Rect, share: f32) -> Rect {
    Rect { max: area.max.with_x(area.min.x + (area.size().x * share).round()), ..area }
}

/// Draws text that is centred in height, at one side or in the middle of a rectangle.
fn write(text: RichText, align: Align, area: Rect, canvas: &mut Canvas) {
    let x = match align {
        Align::Left => area.min.x,
        Align::Right => area.max.x,
        _ => area.center().x,
    };
    text.align(align).draw_at(canvas, area.center().with_x(x));
}

impl Scene<'_, &Node> {
    pub(super) fn draw(&self, state: &State, input: &Input, layer: i32, canvas: &mut Canvas) {
        canvas.set_origin(Transform::IDENTITY);
        canvas.set_space(Space::Screen);
        canvas.set_layer(layer);
        canvas.set_interpolation(false);
        for index in (0..self.len()).filter(|&it| self.tree.is_shown(it)) {
            let clip = self.clip(index);
            if clip.is_none_or(|clip| clip.meets(&self.rect(index))) {
                canvas.set_clip(clip);
                self.draw_skin(
                    index,
                    state.focus == Some(index) && self.tree.is_enabled(index),
                    canvas,
                );
                self.draw_contents(index, state, input, canvas);
            }
        }
    }

    fn draw_skin(&self, index: usize, has_focus: bool, canvas: &mut Canvas) {
        let (node, theme) = (self.node(index), self.theme);
        let skin = match node.kind {
            _ if node.style.is_panel => &theme.panel,
            _ if !node.is_control() => return,
            _ if has_focus => &theme.focused,
            Kind::TextField { .. } => &theme.field,
            _ => &theme.control,
        };
        theme.draw_skin(skin, canvas, self.rect(index));
    }

    fn draw_contents(&self, index: usize, state: &State, input: &Input, canvas: &mut Canvas) {
        let (node, theme, inner) = (self.node(index), self.theme, self.inner(index));
        let (has_focus, is_enabled) = (state.focus == Some(index), self.tree.is_enabled(index));
        let accent = if is_enabled { theme.accent } else { theme.muted };
        let mut text = match is_enabled {
            true => theme.text_of(node, node.text.clone()),
            false => theme.text_of(node, node.text.as_str()).color(theme.muted),
        };
        let line = theme.line_width();
        match node.kind {
            Kind::Row | Kind::Column | Kind::Grid { .. } | Kind::Stack => {}
            Kind::List { .. } => {
                if let Some([trough, thumb]) = self.scroll_bar(index) {
                    fill(canvas, trough, theme.track);
                    fill(canvas, thumb, if has_focus { accent } else { theme.muted });
                }
            }
            Kind::Label { reveal } => {
                let has_skin = |it| self.node(it).style.is_panel || self.node(it).is_control();
                text.outline = theme.outline.filter(|_| !self.tree.lineage(index).any(has_skin));
                text.reveal = reveal;
                write(
                    text.wrap(inner.size().x),
                    node.style.align.unwrap_or(Align::Left),
                    inner,
                    canvas,
                );
            }
            Kind::Image(ref sprite) => {
                canvas.set_opacity(sprite.opacity * if is_enabled { 1.0 } else { 0.4 });
                sprite.draw_in(canvas, inner);
                canvas.set_opacity(1.0);
            }
            Kind::Bar { value } => {
                fill(canvas, inner, theme.track);
                fill(
                    canvas,
                    left_part(inner.grown(-line), value),
                    node.style.color.unwrap_or(accent),
                );
            }
            Kind::Button => write(text, node.style.align.unwrap_or(Align::Center), inner, canvas),
            Kind::Toggle { is_on } => {
                let half = (0.4 * text.size).round();
                let center = inner.center().round().with_x(inner.max.x - half);
                let area = Rect::from_center_size(center, Vec2::splat(2.0 * half));
                fill(canvas, area, theme.muted);
                fill(canvas, area.grown(-line), theme.track);
                if is_on {
                    fill(canvas, area.grown(-2.0 * line), accent);
                }
                write(text, Align::Left, inner, canvas);
            }
            Kind::Slider { value, .. } => {
                let track = self.track(index);
                let filled = left_part(track, value);
                fill(canvas, track, theme.track);
                fill(canvas, filled, accent);
                let knob = vec2(2.0 * line, track.size().y + 4.0 * line);
                fill(
                    canvas,
                    Rect::from_center_size(track.center().with_x(filled.max.x), knob),
                    text.color,
                );
                write(text, Align::Left, inner, canvas);
            }
            Kind::Binding { button } => {
                let label = if has_focus && state.is_listening {
                    "...".into()
                } else {
                    input.label(button)
                };
                write(theme.text_of(node, label).color(accent), Align::Right, inner, canvas);
                write(text, Align::Left, inner, canvas);
            }
            Kind::TextField { ref placeholder, .. } => {
                let caret = if has_focus { stop_at(node.text.as_str(), state.caret) } else { 0 };
                let (typed, start) = self.field_text(index, caret);
                let rect = self.rect(index);
                let own = Rect {
                    min: rect.min.with_x(inner.min.x - line),
                    max: rect.max.with_x(inner.max.x),
                };
                canvas.set_clip(Some(self.clip(index).map_or(own, |clip| intersection(clip, own))));
                if node.text.as_str().is_empty() {
                    theme.text_of(node, placeholder).color(theme.muted).draw_at(canvas, start);
                }
                if has_focus {
                    let center = start + typed.caret(caret) - Vec2::X * line / 2.0;
                    fill(canvas, Rect::from_center_size(center, vec2(line, typed.size)), accent);
                }
                typed.color(text.color).draw_at(canvas, start);
            }
        }
    }
}
