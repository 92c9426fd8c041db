//! The window's game loop: it steps the game by the clock, serves the devices and produces each frame's draw list. It
//! does not depend on miniquad's events, so tests can drive it without a window.

use std::sync::mpsc;

use super::options::WindowOptions;
use super::overlay::Overlay;
use super::pointer::PointerState;
use super::report::ErrorReporter;
use super::settings::Cursor;
use crate::{
    Button, DrawList, Error, FrameClock, FramePhase, Game, InputEvent, Key, Rect, Space, TextEntry,
    Vec2, WorldState,
};

/// The function that advances the game by one step. It is `Game::step` unless `run_driven` was given another.
pub(super) type Stepper = Box<dyn FnMut(&mut Game, f32) -> Result<(), Error>>;

pub(super) struct GameLoop {
    pub game: Game,
    stepper: Stepper,
    presenter: Option<Box<dyn crate::Presenter>>,
    /// Receives each phase of a step with the time at which it ended, in seconds, for the overlay's timings.
    phase_ends: mpsc::Receiver<(FramePhase, f64)>,
    /// The seconds that each phase of the latest step took.
    phases: Vec<(FramePhase, f64)>,
    reloader: Option<super::reload_assets::Reloader>,
    pub pointer: PointerState,
    /// What the keyboard prints on its keys, as far as is known.
    labels: Vec<(Key, char)>,
    /// What the game has asked for.
    cursor: Cursor,
    pub takes_text: bool,
    pub overlay: Overlay,
    pub tools: super::tools::Tools,
    clock: FrameClock,
    overlay_key: Option<Key>,
    shows_overlay: bool,
    /// While the overlay has frozen the game, this holds the number of single steps that are pending.
    frozen: Option<usize>,
    /// The draw lists of the previous step and the latest one, which the display interpolates between.
    pub draw_lists: [DrawList; 2],
    /// The world's frame number when the latest draw list was captured.
    captured_frame: u64,
    step_errors: ErrorReporter,
    presenter_errors: ErrorReporter,
    draw_errors: ErrorReporter,
    #[cfg(feature = "audio")]
    audio: Option<super::audio::AudioPlayer>,
    #[cfg(feature = "gamepad")]
    pads: Option<super::pads::Gamepads>,
}

impl GameLoop {
    pub fn new(mut game: Game, options: WindowOptions, stepper: Stepper) -> Self {
        let (phase_ended, phase_ends) = mpsc::channel();
        game.observe_phases(move |phase| _ = phase_ended.send((phase, miniquad::date::now())));
        let mut game_loop = Self {
            tools: super::tools::Tools::new(&mut game, &options),
            game,
            stepper,
            presenter: options.presenter,
            phase_ends,
            phases: Vec::new(),
            reloader: options.reloads.then(Default::default),
            pointer: PointerState::default(),
            labels: Vec::new(),
            cursor: Cursor::Arrow,
            takes_text: false,
            overlay: Overlay::default(),
            clock: options.clock,
            overlay_key: options.overlay_key,
            shows_overlay: false,
            frozen: None,
            draw_lists: Default::default(),
            captured_frame: u64::MAX,
            step_errors: ErrorReporter::default(),
            presenter_errors: ErrorReporter::default(),
            draw_errors: ErrorReporter::default(),
            #[cfg(feature = "audio")]
            audio: super::audio::AudioPlayer::open(),
            #[cfg(feature = "gamepad")]
            pads: super::pads::Gamepads::open(),
        };
        game_loop.present_events(true);
        game_loop.tools.take_over(&mut game_loop.game);
        game_loop.capture_draw_list();
        game_loop
    }

    /// Handles a button going down. The overlay takes its own keys, and the game gets all others.
    pub fn press(&mut self, button: Button, is_repeat: bool) {
        match button {
            Button::Key(key) if Some(key) == self.tools.inspector_key() => {
                if !is_repeat {
                    self.tools.toggle_inspector();
                    *self.paused_mut() = self.frozen.take();
                    self.recapture();
                }
            }
            Button::Key(key) if Some(key) == self.overlay_key => {
                if !is_repeat {
                    self.shows_overlay = !self.shows_overlay;
                }
                if !self.shows_overlay {
                    self.frozen = None;
                }
            }
            Button::Key(Key::F5) if self.shows_overlay => {
                // A fresh press toggles the freeze, and a key repeat leaves it as it is.
                let was_frozen = self.paused_mut().is_some();
                let is_frozen = if is_repeat { was_frozen } else { !was_frozen };
                *self.paused_mut() = is_frozen.then_some(0);
            }
            Button::Key(Key::F6) if self.shows_overlay => *self.paused_mut().get_or_insert(0) += 1,
            _ => self.game.button_down(button),
        }
    }

    pub fn set_label(&mut self, key: Key, character: char) {
        // Players know these by their digits, even where those need Shift.
        if !(Key::Key0 as u8..=Key::Key9 as u8).contains(&(key as u8)) {
            self.labels.retain(|it| it.0 != key);
            self.labels.push((key, character));
        }
    }

    /// Releases everything, and tells the game at once, since a hidden page gets no more frames.
    pub fn lose_focus(&mut self, window_size: Vec2) {
        self.pointer.lift_fingers();
        self.game.release_all();
        // An editor takes the focus, and the game is to stay at the frame that is being looked at.
        if self.tools.is_inspecting() {
            return;
        }
        self.game.input_mut().push_event(InputEvent::Focus(false));
        if self.frozen.is_none() {
            self.step_now(window_size);
        }
    }

    /// Tells the game that the player wants to close the window.
    pub fn request_close(&mut self, window_size: Vec2) {
        if self.tools.is_inspecting() {
            self.tools.toggle_inspector();
        }
        self.game.input_mut().push_event(InputEvent::CloseRequested);
        self.step_now(window_size);
    }

    pub fn cursor(&self) -> &Cursor {
        if self.tools.takes_mouse() { &Cursor::Arrow } else { &self.cursor }
    }

    /// While the game is paused, how many single steps are due. An open inspector's pause takes the place of the overlay's.
    fn paused_mut(&mut self) -> &mut Option<usize> {
        self.tools.paused_mut().unwrap_or(&mut self.frozen)
    }

    /// Draws the world again, since the inspector may have changed it without a step.
    pub fn recapture(&mut self) {
        self.capture_draw_list();
        let [earlier, later] = &mut self.draw_lists;
        earlier.clone_from(later);
    }

    fn step_now(&mut self, window_size: Vec2) {
        self.step(self.clock.nominal_step(), window_size);
        self.capture_draw_list();
    }

    /// Handles the window regaining focus. Losing it released everything, and a gamepad reports only changes.
    pub fn regain_focus(&mut self) {
        if !self.tools.is_inspecting() {
            self.game.input_mut().push_event(InputEvent::Focus(true));
        }
        #[cfg(feature = "gamepad")]
        if let Some(pads) = &self.pads {
            pads.feed_held(&mut self.game);
        }
    }

    /// Makes the steps that are due, now that `seconds` have passed.
    pub fn advance(&mut self, seconds: f64, window_size: Vec2) {
        #[cfg(feature = "gamepad")]
        if let Some(pads) = &mut self.pads {
            pads.feed(&mut self.game);
        }
        #[cfg(feature = "audio")]
        if let Some(audio) = &mut self.audio {
            audio.update(self.game.world(), seconds.max(0.0) as f32);
        }
        if let Some(reloader) = &mut self.reloader
            && reloader.poll(&mut self.game, seconds, self.tools.is_in_the_past())
        {
            self.present_events(true);
            self.capture_draw_list();
        }
        self.tools.poll_code(&self.game, seconds);
        let seconds = seconds * self.tools.speed();
        let (dt, steps) = match self.paused_mut().as_mut().map(std::mem::take) {
            Some(asked) => (self.clock.nominal_step(), asked),
            // The steps that are due at one time are all of one length.
            None => self.clock.advance(seconds).fold((0.0, 0), |(_, count), dt| (dt, count + 1)),
        };
        for index in 0..steps {
            let was_in_the_past = self.tools.is_in_the_past();
            self.step(dt, window_size);
            // The inspector pauses where its recording ends.
            if was_in_the_past && !self.tools.is_in_the_past() {
                break;
            }
            // Only the last two steps are displayed, so earlier ones are not drawn.
            if index + 2 >= steps {
                self.capture_draw_list();
            }
        }
    }

    fn step(&mut self, dt: f32, window_size: Vec2) {
        self.pointer.feed(&mut self.game, window_size);
        for &(key, character) in &self.labels {
            self.game.input_mut().set_label(key, character);
        }
        let (mut last, is_new) = (miniquad::date::now(), !self.tools.is_in_the_past());
        self.tools.step(&mut self.game, |game| {
            if let Some(presenter) = &mut self.presenter {
                self.presenter_errors.report(presenter.before_step(game, dt));
            }
            self.step_errors.report((self.stepper)(game, dt));
        });
        self.phases.clear();
        for (phase, now) in self.phase_ends.try_iter() {
            let seconds = (now - std::mem::replace(&mut last, now)).max(0.0);
            self.overlay.record(phase, seconds);
            self.phases.push((phase, seconds));
        }
        let has_stepped = !self.phases.is_empty();
        self.tools.add_phases(&self.phases);
        // The stepper may have restored or loaded the game, with whatever was held back then. Until it steps, it may
        // yet go on with a replay, which needs that input as it is. A stepper with a phase observer of its own
        // hides its steps, but the event still tells of a load.
        if has_stepped || self.game.events::<crate::Loaded>().next().is_some() {
            self.game.resync_input();
        }
        self.present_events(is_new);
    }

    /// Passes the latest step's events to the presenter and the audio player, and notes those that are for the window.
    fn present_events(&mut self, _plays_audio: bool) {
        self.takes_text = self.game.events::<TextEntry>().next().is_some();
        if let Some(cursor) = self.game.events::<Cursor>().last() {
            self.cursor = cursor.clone();
        }
        if let Some(presenter) = &mut self.presenter {
            presenter.stepped(&self.game);
        }
        #[cfg(feature = "audio")]
        if let Some(audio) = self.audio.as_mut().filter(|_| _plays_audio) {
            audio.play_cues(&self.game);
        }
    }

    /// Draws what is in view into the latest draw list, and keeps the one before it for interpolation.
    fn capture_draw_list(&mut self) {
        self.draw_lists.swap(0, 1);
        let [earlier, later] = &mut self.draw_lists;
        if let Some(outcome) = self.tools.draw_world(&mut self.game, later) {
            return self.draw_errors.report(outcome);
        }
        let blended_from = self.clock.blend().map(|_| &mut *earlier);
        self.draw_errors.report(self.game.world().draw_visible(later, blended_from));
        // If a running world's frame number has not advanced, a new level has opened or the game has been rewound, so
        // there is nothing to interpolate from.
        let frame = self.game.world().time().frame;
        let has_advanced = frame > self.captured_frame;
        self.captured_frame = frame;
        if !has_advanced && self.game.world().state() == WorldState::Running {
            earlier.clone_from(later);
        }
    }

    /// Returns the draw list to display. If it needs interpolation or overlays, it is built in `scratch`.
    pub fn draw_list<'a>(&'a self, window_size: Vec2, scratch: &'a mut DrawList) -> &'a DrawList {
        let ([earlier, later], world) = (&self.draw_lists, self.game.world());
        // Interpolation is off under the overlay, because the colliders that it outlines are those of the latest step.
        let share = self.clock.blend().filter(|_| !self.shows_overlay);
        let banner = self.reloader.as_ref().and_then(|reloader| reloader.banner());
        let banner = self.tools.banner().or(banner);
        let cursor = match self.cursor() {
            Cursor::Sprite(sprite) if self.pointer.is_mouse => {
                Some(sprite).zip(self.pointer.on_field(&self.game, window_size))
            }
            _ => None,
        };
        match share {
            Some(share) => scratch.blend(earlier, later, share),
            None if self.shows_overlay
                || self.presenter.is_some()
                || banner.is_some()
                || cursor.is_some() =>
            {
                scratch.clone_from(later)
            }
            None => return later,
        }
        if let Some(presenter) = &self.presenter {
            scratch.overlay(|canvas| presenter.draw(world, share.unwrap_or(1.0), canvas));
        }
        if self.shows_overlay {
            self.overlay.draw(
                world,
                self.pointer.in_world(&self.game, window_size),
                self.frozen.is_some(),
                scratch,
            );
        }
        if let Some(banner) = banner {
            banner.draw(scratch);
        }
        if let Some((sprite, at)) = cursor {
            let corner = at - sprite.size * sprite.anchor;
            scratch.overlay(|canvas| {
                canvas.set_space(Space::Screen);
                sprite.draw_in(canvas, Rect::new(corner, corner + sprite.size));
            });
        }
        scratch
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::prelude::*;

    #[derive(Actor)]
    struct Dot {
        transform: Transform,
        #[component(Shape::circle(1.0))]
        look: Shape,
    }

    #[behavior]
    impl Dot {
        fn tick(&mut self) -> Result<(), &'static str> {
            self.transform.position.x += 10.0;
            Err("play goes on")
        }
    }

    fn game_loop() -> GameLoop {
        let game = Game::new(Level::new("dot").actor(Dot::default())).unwrap();
        GameLoop::new(
            game,
            WindowOptions::new().clock(FrameClock::fixed(16)).overlay_key(Some(Key::F3)),
            Box::new(Game::step),
        )
    }

    fn drawn_after(game_loop: &mut GameLoop, steps: f64) -> f32 {
        game_loop.advance(steps / 16.0, Vec2::ONE);
        game_loop.draw_list(Vec2::ONE, &mut DrawList::new()).commands()[0].transform.position.x
    }

    #[test]
    fn a_fixed_clock_draws_between_the_last_two_steps() {
        let game_loop = &mut game_loop();
        assert_eq!(
            [0.5, 1.0, 0.25, 3.0].map(|steps| drawn_after(game_loop, steps)),
            [0.0, 5.0, 7.5, 37.5]
        );
    }

    #[test]
    fn the_keys_are_as_the_player_holds_them_after_a_rewind() {
        let bindings = Bindings::new().action("rewind", Key::R).axis("move", Key::A, Key::D);
        let mut game = Game::builder().bindings(bindings).build(Level::new("maze")).unwrap();
        game.button_down(Key::D);
        let start = game.snapshot().unwrap();
        game.button_up(Key::D);
        let stepper = move |game: &mut Game, dt| {
            if game.world().input().pressed("rewind") {
                game.restore(&start);
            }
            game.step(dt)
        };
        let options = WindowOptions::new().clock(FrameClock::fixed(16));
        let mut game_loop = GameLoop::new(game, options, Box::new(stepper));
        game_loop.press(Key::R.into(), false);
        game_loop.advance(3.0 / 16.0, Vec2::ONE);
        let world = game_loop.game.world();
        assert_eq!((world.input().axis("move"), world.input().held("rewind")), (0.0, true));
        assert_eq!(world.time().elapsed, 3.0 / 16.0, "it rewinds only once");
    }

    #[test]
    fn the_game_gets_a_step_of_its_own_to_hear_of_lost_focus_and_of_closing() {
        let (heard, log) = mpsc::channel();
        let stepper = move |game: &mut Game, dt| {
            let input = game.world().input();
            heard.send((input.focus_lost(), input.close_requested())).unwrap();
            game.step(dt)
        };
        let game = Game::new(Level::new("maze")).unwrap();
        let mut game_loop = GameLoop::new(game, WindowOptions::new(), Box::new(stepper));
        game_loop.lose_focus(Vec2::ONE);
        game_loop.request_close(Vec2::ONE);
        assert_eq!(Vec::from_iter(log.try_iter()), [(true, false), (false, true)]);
    }

    #[test]
    fn a_presenter_has_the_input_before_the_step() {
        struct Censor;
        impl crate::Presenter for Censor {
            fn before_step(&mut self, game: &mut Game, _: f32) -> Result<(), Error> {
                game.consume_input(|event| event == InputEvent::Down(Key::A.into()));
                Ok(())
            }
            fn draw(&self, _: &World, _: f32, _: &mut Canvas) {}
        }
        let (heard, log) = mpsc::channel();
        let stepper = move |game: &mut Game, dt| {
            heard.send(game.world().input().events().to_vec()).unwrap();
            game.step(dt)
        };
        let game = Game::new(Level::new("maze")).unwrap();
        let mut game_loop =
            GameLoop::new(game, WindowOptions::new().presenter(Censor), Box::new(stepper));
        game_loop.press(Key::A.into(), false);
        game_loop.press(Key::B.into(), false);
        game_loop.advance(0.01, Vec2::ONE);
        assert_eq!(log.recv().unwrap(), [InputEvent::Down(Key::B.into())]);
    }

    #[cfg(feature = "inspector")]
    #[test]
    fn the_inspector_takes_over_the_overlays_freeze() {
        let mut game_loop = game_loop();
        let after = |key: Key| {
            game_loop.press(key.into(), false);
            game_loop.advance(2.0 / 16.0, Vec2::ONE);
            game_loop.game.world().time().frame
        };
        let keys = [Key::F3, Key::F5, Key::F2, Key::F6, Key::F5, Key::F5, Key::F2];
        assert_eq!(keys.map(after), [2, 2, 2, 3, 5, 5, 7]);
    }

    #[test]
    fn the_overlay_freezes_and_single_steps() {
        let mut game_loop = game_loop();
        let after = |key: Key| {
            game_loop.press(key.into(), false);
            drawn_after(&mut game_loop, 2.0)
        };
        assert_eq!(
            [Key::F3, Key::F5, Key::F6, Key::A, Key::F5].map(after),
            [20.0, 20.0, 30.0, 30.0, 50.0]
        );
    }
}
