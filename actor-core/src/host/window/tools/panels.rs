//! The inspector's panels in the window: its input, its frame, and its picture.

use egui::{Context, FullOutput, OutputCommand};
use miniquad::{RenderingBackend, window};

use super::egui_input::EguiInput;
use super::egui_painter::EguiPainter;
use crate::Vec2;
use crate::host::window::controls::resize;
use crate::host::window::game_loop::GameLoop;
use crate::host::window::picking::pick;

#[derive(Default)]
pub(in crate::host::window) struct Panels {
    pub input: EguiInput,
    /// What is yet to be painted.
    output: Option<(Context, FullOutput)>,
    /// It is made when it is first needed.
    painter: Option<EguiPainter>,
    /// The window's size from before the inspector opened, in logical pixels, while it is open.
    closed_size: Option<Vec2>,
}

/// A window that is smaller than this, in logical pixels, grows while the inspector is open.
const ROOM: Vec2 = Vec2::new(1280.0, 720.0);

impl Panels {
    /// Runs a frame of the inspector if it is open, and otherwise drops the input.
    pub fn run(&mut self, game_loop: &mut GameLoop) {
        let mut input = self.input.take();
        self.make_room(game_loop.tools.inspector().is_some());
        let Some(context) = game_loop.tools.inspector().map(|it| it.context.clone()) else {
            return;
        };
        // The panels get keys only while a text field has the focus.
        if !context.text_edit_focused() {
            input.events.retain(|event| !matches!(event, egui::Event::Key { .. }));
        }
        let GameLoop { tools, game, draw_lists, .. } = game_loop;
        let Some(inspector) = tools.inspector_mut() else { return };
        let output = inspector.run(input, game, &|world, point| pick(world, &draw_lists[1], point));
        game_loop.recapture();
        for command in &output.platform_output.commands {
            if let OutputCommand::CopyText(text) = command {
                window::clipboard_set(text);
            }
        }
        match &mut self.output {
            Some((_, earlier)) => earlier.append(output),
            None => self.output = Some((context, output)),
        }
    }

    fn make_room(&mut self, is_open: bool) {
        let is_small = |size: &Vec2| size.cmplt(ROOM).any();
        let wanted = match (is_open, self.closed_size) {
            (true, None) => {
                self.closed_size = Some(Vec2::from(window::screen_size()) / window::dpi_scale());
                self.closed_size.filter(is_small).map(|size| size.max(ROOM))
            }
            (true, Some(_)) => None,
            (false, _) => self.closed_size.take().filter(is_small),
        };
        if let Some(size) = wanted {
            resize(size);
        }
    }

    pub fn paint(&mut self, gpu: &mut dyn RenderingBackend) {
        if let Some((context, output)) = self.output.take() {
            let painter = self.painter.get_or_insert_with(|| EguiPainter::new(gpu));
            painter.paint(gpu, &context, output, window::screen_size().into());
        }
    }
}
