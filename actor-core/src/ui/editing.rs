//! Editing one line of text at a caret, by graphemes.

use unicode_segmentation::UnicodeSegmentation;

use super::node::Node;
use super::placement::Scene;
use crate::{InputEvent, Key, RichText, Vec2};

/// The most bytes in one character. Marks could be piled on a letter without end otherwise.
const MAX_CHARACTER_SIZE: usize = 32;

/// The offsets at which a caret can stand.
fn stops(text: &str) -> impl DoubleEndedIterator<Item = usize> {
    text.grapheme_indices(true).map(|it| it.0).chain([text.len()])
}

/// The stop at or before an offset, which may be past the end.
pub(super) fn stop_at(text: &str, offset: usize) -> usize {
    stops(text).rfind(|&stop| stop <= offset).unwrap_or(0)
}

/// Applies an event to a text and its caret.
pub(super) fn edit(text: &mut String, caret: &mut usize, max_length: usize, event: InputEvent) {
    let at = stop_at(text, *caret);
    let before = stop_at(text, at.saturating_sub(1));
    let after = stops(text).find(|&stop| stop > at).unwrap_or(at);
    *caret = match event {
        InputEvent::Text(character) => {
            text.insert(at, character);
            let is_too_large = |grapheme: &str| grapheme.len() > MAX_CHARACTER_SIZE;
            if text.graphemes(true).count() > max_length || text.graphemes(true).any(is_too_large) {
                text.remove(at);
                at
            } else {
                at + character.len_utf8()
            }
        }
        InputEvent::Edit(Key::Backspace) => {
            text.drain(before..at);
            before
        }
        InputEvent::Edit(Key::Delete) => {
            text.drain(at..after);
            at
        }
        InputEvent::Edit(Key::Left) => before,
        InputEvent::Edit(Key::Right) => after,
        InputEvent::Edit(Key::Home) => 0,
        InputEvent::Edit(Key::End) => text.len(),
        _ => at,
    };
}

impl<N: std::ops::Deref<Target = Node>> Scene<'_, N> {
    /// A text field's text, and the point where that starts. Long text is shifted to keep the caret in view.
    pub(super) fn field_text(&self, index: usize, caret: usize) -> (RichText, Vec2) {
        let (node, inner) = (self.node(index), self.inner(index));
        let text = self.theme.text_of(node, node.text.as_str());
        let excess = text.caret(caret).x + self.theme.line_width() - inner.size().x;
        (text, inner.center().with_x(inner.min.x - excess.max(0.0).ceil()))
    }

    /// The stop of a text field that is nearest to `x`.
    pub(super) fn stop_near(&self, index: usize, caret: usize, x: f32) -> usize {
        let (text, start) = self.field_text(index, caret);
        let distances =
            stops(text.text.as_str()).map(|it| (it, (start.x + text.caret(it).x - x).abs()));
        distances.min_by(|a, b| a.1.total_cmp(&b.1)).map_or(0, |it| it.0)
    }
}
