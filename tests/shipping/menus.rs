//! Menus and displays, driven as a player would.

use actor_core::prelude::*;
use actor_core::ui::{Anchor, Menu, Widget};
use actor_core::{DrawList, InputEvent, Rng, TextEntry};
use serde::{Deserialize, Serialize};

use crate::support::{FRAME, only, step, tap};

#[derive(Message, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Id(pub u32);

const NEXT_PAGE: Id = Id(998);
const CANCEL: Id = Id(999);

#[derive(Actor, Clone, Serialize, Deserialize)]
pub struct Screen {
    transform: Transform,
    #[component(Menu::default())]
    pub menu: Menu<Id>,
    heard: Vec<u32>,
}

#[behavior]
impl Screen {
    fn on_id(&mut self, Id(id): Id) {
        self.heard.push(id);
        if id == NEXT_PAGE.0 {
            self.menu.show(Widget::label("Page two"));
        }
    }
}

/// The game beneath.
#[derive(Actor, Clone, Default, Serialize, Deserialize)]
struct Player {
    transform: Transform,
    shots: u32,
}

#[behavior]
impl Player {
    fn tick(&mut self, input: &Input) {
        self.shots += u32::from(input.held("fire") || input.pressed("fire"));
    }
}

pub fn screen(menu: Menu<Id>) -> Screen {
    Screen { menu: menu.on_cancel(CANCEL), ..Screen::default() }
}

fn buttons(ids: std::ops::Range<u32>) -> impl Iterator<Item = Widget<Id>> {
    ids.map(|id| Widget::button(format!("{id:02}"), Id(id)))
}

struct Rig(Game, Handle<Screen>);

impl Rig {
    fn new(root: Widget<Id>) -> Self {
        Self::with(Menu::new(root))
    }

    fn with(menu: Menu<Id>) -> Self {
        let bindings = Bindings::new().action("fire", Key::Space).action("fire", MouseButton::Left);
        let level = Level::new("test").actor(Player::default()).actor(screen(menu));
        let mut game = Game::builder().bindings(bindings).build(level).unwrap();
        step(&mut game);
        let screen = game.world().find().unwrap();
        Self(game, screen)
    }

    fn menu(&mut self) -> &mut Menu<Id> {
        &mut self.0.world_mut()[self.1].menu
    }

    fn heard(&mut self) -> Vec<u32> {
        std::mem::take(&mut self.0.world_mut()[self.1].heard)
    }

    /// The focus after each of these keys.
    fn walk<const N: usize>(&mut self, keys: [Key; N]) -> [u32; N] {
        keys.map(|key| {
            tap(&mut self.0, &[key]);
            self.menu().focused().unwrap().0
        })
    }

    fn bounds(&self, id: u32) -> Rect {
        self.0.world()[self.1].menu.bounds(&Id(id), self.0.world()).unwrap()
    }

    fn point(&mut self, at: Vec2) {
        self.0.input_mut().set_screen_pointer(at);
        step(&mut self.0);
    }

    fn click(&mut self, at: Vec2) {
        self.0.input_mut().set_screen_pointer(at);
        tap(&mut self.0, &[MouseButton::Left]);
    }

    fn drag(&mut self, from: Vec2, to: Vec2) {
        self.point(from);
        self.0.button_down(MouseButton::Left);
        step(&mut self.0);
        self.point(to);
        self.0.button_up(MouseButton::Left);
        step(&mut self.0);
    }
}

#[test]
fn rows_columns_grids_and_anchors_are_laid_out() {
    let tile = |id, width, height| Widget::stack([]).width(width).height(height).key(Id(id));
    let rig = Rig::new(Widget::stack([
        Widget::row([tile(0, 10.0, 20.0), tile(1, 0.0, 40.0).grow()])
            .width(100.0)
            .anchor(Anchor::TopLeft)
            .margin(5.0),
        Widget::column([
            tile(2, 30.0, 10.0),
            Widget::bar(0.5).key(Id(3)),
            tile(9, 1.0, 1.0).visible(false),
        ])
        .gap(2.0)
        .anchor(Anchor::BottomRight),
        Widget::grid(2, (4..7).map(|id| tile(id, 20.0, 10.0))).gap(4.0).panel(),
        Widget::label("one two three").width(90.0).key(Id(7)).anchor(Anchor::Top),
    ]));
    let found = [0, 1, 2, 3, 4, 6, 7]
        .map(|id| rig.bounds(id))
        .map(|it| [it.min.x, it.min.y, it.size().x, it.size().y].map(|it| it as i32));
    let expected = [
        [5, 15, 10, 20],
        [23, 5, 82, 40],
        [600, 576, 30, 10],
        [600, 588, 200, 12],
        [378, 288, 20, 10],
        [378, 302, 20, 10],
        [355, 0, 90, 48],
    ];
    assert_eq!(found, expected);
}

#[test]
fn a_widget_that_grows_counts_toward_the_size_of_its_parent() {
    let bounds = |wrap: fn(Widget<Id>) -> Widget<Id>, grow: fn(Widget<Id>) -> Widget<Id>| {
        let label = grow(Widget::label("A: wave 1").key(Id(0)));
        let row = wrap(Widget::row([label, Widget::button("Save", Id(1))]));
        let rig = Rig::new(Widget::column([row, Widget::button("Back", Id(2))]).panel());
        [0, 1, 2].map(|id| rig.bounds(id))
    };
    for wrap in [|it| it, |it| Widget::column([it]), |it| Widget::list(99.0, [it]), Widget::grow] {
        assert_eq!(bounds(wrap, Widget::grow), bounds(wrap, |it| it));
    }

    let labels = [("a few long words", 0), ("b", 1)].map(|(it, id)| Widget::label(it).key(Id(id)));
    let row = Widget::row(labels.map(Widget::grow));
    let rig = Rig::new(Widget::column([row, Widget::button("Back", Id(2))]));
    let [long, short, back] = [0, 1, 2].map(|id| rig.bounds(id));
    let are_apart = long.max.x <= short.min.x && long.max.y <= back.min.y;
    assert!(are_apart && short.max.x == back.max.x, "{long:?} {short:?} {back:?}");
}

#[test]
fn the_focus_moves_by_direction_goes_round_and_skips_what_cannot_be_used() {
    use Key::{Down, Left, Right, Tab, Up};
    let cells = buttons(0..9).enumerate().map(|(id, it)| it.enabled(id != 4));
    let mut rig = Rig::new(Widget::column([
        Widget::grid(3, cells),
        Widget::button("Back", Id(9)),
        Widget::button("", Id(10)).visible(false),
    ]));
    assert_eq!(
        rig.walk([Right, Right, Right, Left, Down, Left, Down, Down, Down, Up]),
        [1, 2, 0, 2, 5, 3, 6, 9, 1, 9]
    );
    assert_eq!(rig.walk([Tab, Tab]), [0, 1]);
    rig.0.button_down(Key::LeftShift);
    assert_eq!(rig.walk([Tab, Tab]), [0, 9]);
    tap(&mut rig.0, &[Key::Enter, Key::Escape]);
    assert_eq!(rig.heard(), [9, CANCEL.0]);
}

#[test]
fn any_gamepad_works_and_a_held_stick_repeats() {
    let mut rig = Rig::new(Widget::column(buttons(0..9)));
    rig.0.pad_stick(2, Stick::LeftY, 0.9);
    rig.0.pad_stick(2, Stick::LeftX, 0.7);
    let mut after = |frames, then| {
        (0..frames).for_each(|_| step(&mut rig.0));
        rig.0.pad_stick(2, Stick::LeftY, then);
        rig.menu().focused().unwrap().0
    };
    assert_eq!([after(20, 0.5), after(13, 0.0), after(60, 0.0)], [1, 3, 3]);
    rig.0.pad_button_down(2, PadButton::South);
    step(&mut rig.0);
    assert_eq!(rig.heard(), [3]);

    let mut rig = Rig::with(Menu::new(Widget::column(buttons(0..2))).player(1));
    rig.0.pad_button_down(0, PadButton::Down);
    rig.0.pad_button_down(1, PadButton::South);
    step(&mut rig.0);
    assert_eq!(rig.heard(), [0]);
}

#[test]
fn the_pointer_focuses_and_a_click_must_end_where_it_began() {
    let mut rig = Rig::new(Widget::column(buttons(0..3)));
    let [first, second, third] = [0, 1, 2].map(|id| rig.bounds(id).center());
    rig.point(third);
    assert_eq!(rig.walk([Key::A, Key::Up]), [2, 1], "a still pointer does not take the focus back");
    rig.drag(first, second);
    rig.click(Vec2::ONE);
    rig.point(first);
    rig.0.button_down(MouseButton::Left);
    step(&mut rig.0);
    rig.0.release_all();
    rig.0.input_mut().push_event(InputEvent::Focus(false));
    step(&mut rig.0);
    rig.click(third);
    assert_eq!(rig.heard(), [2]);
}

#[test]
fn toggles_sliders_and_bindings_change_and_report() {
    let mut rig = Rig::new(Widget::column([
        Widget::toggle("On", false, Id(0)),
        Widget::slider("Loud", 0.75, Id(1)).steps(4),
        Widget::binding("Jump", Key::J.into(), Id(2)),
    ]));
    tap(
        &mut rig.0,
        &[
            Key::Space,
            Key::Down,
            Key::Right,
            Key::Right,
            Key::Down,
            Key::Enter,
            Key::Escape,
            Key::Enter,
            Key::Up,
        ],
    );
    assert_eq!(rig.heard(), [0, 1, 2]);
    let menu = rig.menu();
    assert_eq!(
        (menu[&Id(0)].is_on(), menu[&Id(1)].value(), menu[&Id(2)].bound_button()),
        (true, 1.0, Some(Key::Up.into()))
    );
    let slider = rig.bounds(1);
    rig.click(slider.center().with_x(slider.min.x + 20.0));
    assert_eq!(rig.menu()[&Id(1)].value(), 1.0, "that was on its text");
    rig.drag(slider.max - 16.0, vec2(slider.max.x - 14.0 - 90.0, 0.0));
    assert_eq!(rig.menu()[&Id(1)].value(), 0.25);
}

#[test]
fn a_text_field_edits_by_whole_characters_within_its_limit() {
    let mut rig = Rig::new(Widget::row([
        Widget::text_field("", Id(0)).max_length(5),
        Widget::button("OK", Id(1)),
    ]));
    assert_eq!(rig.0.events::<TextEntry>().count(), 1);
    let mut after = |text: &str, keys: &[Key]| {
        rig.0.input_mut().type_text(text);
        keys.iter().for_each(|&key| rig.0.input_mut().push_event(InputEvent::Edit(key)));
        tap(&mut rig.0, &[Key::Right, Key::Space]);
        rig.menu()[&Id(0)].text().to_owned()
    };
    assert_eq!(after("Zoe\u{308}語", &[Key::Left, Key::Backspace]), "Zo語");
    assert_eq!(after("👩‍👩‍👧 and more", &[Key::Home, Key::Delete]), "o👩‍👩‍👧 語");
    assert_eq!(after(&"\u{301}".repeat(99), &[]).len(), "o👩‍👩‍👧 語".len() + 32);
    let field = rig.bounds(0);
    rig.menu()[&Id(0)].set_text("abc");
    rig.click(field.center().with_x(field.min.x + 14.0 + 12.0));
    rig.0.input_mut().type_text("-");
    tap(&mut rig.0, &[Key::Enter]);
    assert_eq!((rig.menu()[&Id(0)].text().to_owned(), rig.heard()), ("a-bc".to_owned(), vec![0]));
}

#[test]
fn a_list_scrolls_with_the_focus_the_wheel_and_a_drag_and_hides_the_rest() {
    let page = || {
        Widget::column([
            Widget::list(100.0, buttons(0..20)).key(Id(50)),
            Widget::button("Back", Id(51)),
        ])
    };
    let mut rig = Rig::new(page());
    let (list, back) = (rig.bounds(50), rig.bounds(51));
    rig.click(back.center());
    assert_eq!(rig.heard(), [51], "a button that is scrolled away lies there too");
    rig.menu().set_focus(&Id(17));
    assert_eq!(rig.walk([Key::Down, Key::Down, Key::Down, Key::Up]), [18, 19, 51, 19]);
    assert_eq!(rig.bounds(19).max.y, list.max.y);

    rig.menu().show(page());
    rig.point(list.center());
    rig.0.scroll(Vec2::NEG_Y);
    step(&mut rig.0);
    assert_eq!(rig.bounds(19).max.y, list.max.y + 60.0);
    rig.drag(list.center(), list.center() + vec2(0.0, 25.0));
    assert_eq!((rig.bounds(19).max.y, rig.heard()), (list.max.y + 85.0, vec![]));
    rig.drag(list.max - 1.0, Vec2::ZERO);
    assert_eq!(rig.bounds(0).min.y, list.min.y);
}

#[test]
fn a_list_of_labels_is_scrolled_by_keys() {
    let lines = (0..9).map(|id| Widget::label("credits").key(Id(id)));
    let mut rig = Rig::new(Widget::column([
        Widget::list(220.0, lines).key(Id(50)),
        Widget::button("Back", Id(51)),
    ]));
    assert_eq!(rig.walk([Key::Down; 3]), [50, 50, 51]);
    assert_eq!(rig.bounds(8).max.y, rig.bounds(50).max.y);
}

#[test]
fn only_the_top_menu_gets_input_paused_or_not_and_the_closing_key_does_not_fire() {
    let mut rig = Rig::new(Widget::column(buttons(0..2)));
    rig.0.world_mut().set_paused(true);
    let top = rig.0.world_mut().spawn(screen(Menu::new(Widget::button("Top", Id(7)))));
    tap(&mut rig.0, &[Key::Space]);
    assert_eq!((rig.heard(), &rig.0.world()[top].heard), (vec![], &vec![7]));
    rig.0.world_mut().destroy(top);
    rig.0.world_mut().set_paused(false);
    step(&mut rig.0);
    rig.0.button_down(Key::Space);
    step(&mut rig.0);
    assert_eq!(rig.heard(), [0]);
    rig.menu().close();
    (0..5).for_each(|_| step(&mut rig.0));
    assert_eq!(only::<Player>(&rig.0).shots, 0);
    rig.0.button_up(Key::Space);
    tap(&mut rig.0, &[Key::Space]);
    assert_eq!(only::<Player>(&rig.0).shots, 1);
}

#[test]
fn a_toolbar_keeps_only_the_clicks_that_are_on_it() {
    let mut rig = Rig::with(
        Menu::new(Widget::row(buttons(0..2)).panel().anchor(Anchor::Bottom)).pointer_only(),
    );
    rig.click(rig.bounds(1).center());
    rig.click(rig.bounds(0).min - 5.0);
    assert_eq!((rig.heard(), only::<Player>(&rig.0).shots), (vec![1], 0));
    rig.click(Vec2::ONE);
    tap(&mut rig.0, &[Key::Space]);
    assert_eq!((rig.heard(), only::<Player>(&rig.0).shots), (vec![], 2));
}

#[test]
fn new_widgets_keep_the_focus_on_its_key() {
    let mut rig = Rig::new(Widget::column(buttons(2..5)));
    rig.walk([Key::Down]);
    rig.menu().show(Widget::column(buttons(0..5)).visible(false));
    tap(&mut rig.0, &[Key::Enter, Key::Down]);
    rig.menu().show(Widget::row(buttons(1..5)));
    assert_eq!((rig.walk([Key::A]), rig.heard()), ([3], vec![]));
    rig.menu().show(Widget::row(buttons(7..9)));
    assert_eq!(rig.walk([Key::A]), [7]);
}

#[test]
fn a_page_that_has_been_replaced_sends_no_more() {
    let mut rig = Rig::new(Widget::column([
        Widget::button("Next", NEXT_PAGE),
        Widget::slider("", 0.0, Id(1)),
    ]));
    [Key::Enter, Key::Down, Key::Right, Key::Escape]
        .into_iter()
        .for_each(|key| rig.0.button_down(key));
    step(&mut rig.0);
    assert_eq!(rig.heard(), [NEXT_PAGE.0, CANCEL.0]);
}

fn random_widget(rng: &mut Rng, depth: u32) -> Widget<Id> {
    let number =
        |rng: &mut Rng| [0.0, 1.0, 37.5, 300.0, -4.0, f32::NAN, f32::INFINITY][rng.range(0..7)];
    let (id, kind) = (Id(rng.range(0..9)), rng.range(if depth == 0 { 6..13 } else { 0..13 }));
    let children = Vec::from_iter(
        (0..if kind < 6 { rng.range(0..4) } else { 0 }).map(|_| random_widget(rng, depth - 1)),
    );
    let widget = match kind {
        0 => Widget::row(children),
        1 => Widget::column(children),
        2 => Widget::grid(rng.range(0..4), children),
        3 => Widget::stack(children),
        4 => Widget::list(number(rng), children),
        5 => Widget::button_with(Widget::row(children), id),
        6 => Widget::label("some é words"),
        7 => Widget::bar(number(rng)),
        8 => Widget::button("", id),
        9 => Widget::toggle("t", true, id),
        10 => Widget::slider("s", number(rng), id).steps(rng.range(0..3)),
        11 => Widget::text_field("語é", id).max_length(rng.range(0..4)),
        _ => Widget::binding("b", Key::A.into(), id),
    };
    match rng.range(0..16) {
        0 => widget.width(number(rng)),
        1 => widget.padding(number(rng)).gap(number(rng)),
        2 => widget.text_size(number(rng)),
        3 => widget.visible(false),
        4 => widget.enabled(false),
        5 => widget.panel().grow().margin(number(rng)),
        _ => widget,
    }
}

#[test]
fn no_widgets_and_no_input_cause_a_panic_and_a_replay_repeats_them() {
    let keys = [Key::Up, Key::Down, Key::Left, Key::Right, Key::Tab, Key::Enter, Key::Escape];
    for seed in 0..60 {
        let rng = &mut Rng::new(seed);
        let root = random_widget(rng, 3);
        let Rig(mut game, screen) = Rig::new(root.clone());
        let mut replay = Replay::new(&game).unwrap();
        for frame in 0..60 {
            match rng.range(0..7) {
                0 => game
                    .input_mut()
                    .set_screen_pointer(vec2(rng.range(300.0..500.0), rng.range(250.0..350.0))),
                1 => game.button_down(MouseButton::Left),
                2 => game.release_all(),
                3 => game.scroll(Vec2::Y),
                4 => game.input_mut().type_text("ü"),
                5 => game.input_mut().push_event(InputEvent::Edit(Key::Backspace)),
                _ => game.button_down(keys[rng.range(0..keys.len())]),
            }
            if frame < 30 {
                replay.record(&mut game, FRAME).unwrap();
            } else {
                match rng.range(0..8) {
                    0 => game.world_mut()[screen].menu.show(random_widget(rng, 2)),
                    1 => game.load_from_str(&game.save_to_string().unwrap()).unwrap(),
                    _ => {}
                }
                game.world().draw(&mut DrawList::new()).unwrap();
                step(&mut game);
            }
        }
        replay.verify(&mut Rig::new(root).0).unwrap();
    }
}

#[test]
fn a_rebind_control_swaps_buttons_and_keeps_keys_and_pads_apart() {
    let bindings = Bindings::new().action("jump", Key::Space).action("duck", Key::S);
    let row = |name, id| Widget::rebind(name, &bindings, 0, name, 0).key(Id(id));
    let menu = Menu::new(Widget::column([row("jump", 0), row("duck", 1)]));
    let level = Level::new("options").actor(screen(menu));
    let mut game = Game::builder().setting(bindings).build(level).unwrap();
    step(&mut game);
    tap(&mut game, &[Key::Enter, Key::S, Key::Enter]);
    tap(&mut game, &[PadButton::North]);
    for (name, id, key) in [("jump", 0, Key::S), ("duck", 1, Key::Space)] {
        assert_eq!(game.bindings().buttons(0, name), [key.into()]);
        assert_eq!(only::<Screen>(&game).menu[&Id(id)].bound_button(), Some(key.into()));
    }
}

#[test]
fn an_offset_puts_a_pop_up_at_a_point() {
    let pop_up = Widget::column(buttons(0..2)).anchor(Anchor::TopLeft).offset(vec2(120.0, 90.0));
    let rig = Rig::new(pop_up);
    let world = rig.0.world();
    assert_eq!(world[rig.1].menu.bounds(&Id(0), world).unwrap().min, vec2(120.0, 90.0));
}
