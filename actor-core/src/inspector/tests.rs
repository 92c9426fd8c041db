//! Drives the inspector by the labels that a screen reader gets.

use actor_core::prelude::*;
use egui::{Event, Modifiers, PointerButton, Pos2, RawInput};
use serde::{Deserialize, Serialize};

use super::Inspector;
use crate::timeline::{BUDGET, SharedTimeline};

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
enum Mood {
    #[default]
    Calm,
    Cross,
    Hurt(u32),
}

#[derive(Message, Clone, Serialize, Deserialize)]
struct Beat(u32);

#[derive(Resource, Clone, Serialize, Deserialize)]
struct Weather {
    wind: f32,
}

#[derive(Actor, Clone, Serialize, Deserialize)]
#[actor(publishes(Beat))]
struct Hero {
    transform: Transform,
    #[component(Shape::circle(20.0))]
    look: Shape,
    #[init(3)]
    lives: u8,
    name: String,
    is_brave: bool,
    mood: Mood,
    beats: u32,
    #[find]
    dog: Handle<Dog>,
}

#[behavior]
impl Hero {
    fn begin_play(this: &mut Live<Self>) {
        this.world.every(0.5, this.id(), Beat(7));
        Self::doze(this);
    }

    fn tick(&mut self, weather: &Weather) {
        self.transform.position.x += weather.wind;
    }

    fn on_beat(this: &mut Live<Self>, beat: Beat) {
        this.beats += 1;
        this.world.publish(this.id(), beat);
    }

    #[sequence]
    fn doze(this: &mut Live<Self>) {
        wait!(100.0);
        this.destroy();
    }
}

#[derive(Actor, Clone, Default, Serialize, Deserialize)]
struct Dog {
    transform: Transform,
    #[find]
    #[listen(Beat)]
    owner: Handle<Hero>,
}

#[behavior]
impl Dog {
    fn on_beat(&mut self, _: Beat) {}
}

/// It lacks serde's traits.
#[derive(Actor, Clone, Default)]
struct Rock {
    transform: Transform,
}

fn build() -> Game {
    let level =
        Level::new("moor").actor(Hero::default().at(vec2(400.0, 300.0))).actor(Dog::default());
    Game::builder().resource(Weather { wind: 0.5 }).build(level).unwrap()
}

struct Harness {
    game: Game,
    inspector: Inspector,
    /// The label and the middle of each widget in the last frame.
    widgets: Vec<(String, Pos2)>,
    copied: String,
    time: f64,
}

impl Harness {
    fn new(mut game: Game) -> Self {
        let mut inspector = Inspector::new(SharedTimeline::attach(&mut game, BUDGET), || 0.0);
        inspector.context.enable_accesskit();
        inspector.toggle();
        let mut harness =
            Self { game, inspector, widgets: Vec::new(), copied: String::new(), time: 0.0 };
        harness.send([]);
        harness
    }

    /// Gives it each event in a frame of its own, and lets it settle.
    fn send(&mut self, events: impl IntoIterator<Item = Event>) {
        for event in events.into_iter().map(Some).chain([None, None]) {
            self.time += 0.1;
            let screen_rect =
                Some(egui::Rect::from_min_size(Pos2::ZERO, egui::vec2(1400.0, 1000.0)));
            let input = RawInput {
                screen_rect,
                time: Some(self.time),
                events: Vec::from_iter(event),
                ..Default::default()
            };
            let pick = |world: &World, at| {
                world
                    .actors()
                    .into_iter()
                    .find(|&it| world.bounds(it).is_some_and(|it| it.contains(at)))
            };
            let mut output = self.inspector.run(input, &mut self.game, &pick);
            output.textures_delta.clear();
            for command in output.platform_output.commands {
                if let egui::OutputCommand::CopyText(text) = command {
                    self.copied = text;
                }
            }
            let widget = |(_, node): (_, egui::accesskit::Node)| {
                let bounds = node.bounds()?;
                let middle = Pos2::new(
                    (bounds.x0 + bounds.x1) as f32 / 2.0,
                    (bounds.y0 + bounds.y1) as f32 / 2.0,
                );
                Some((node.label().or(node.value())?.to_owned(), middle))
            };
            self.widgets = output
                .platform_output
                .accesskit_update
                .unwrap()
                .nodes
                .into_iter()
                .filter_map(widget)
                .collect();
            self.widgets.sort_by(|a, b| (a.1.x, a.1.y).partial_cmp(&(b.1.x, b.1.y)).unwrap());
        }
    }

    /// Steps as the window does.
    fn play(&mut self, frames: usize) {
        for _ in 0..self.inspector.paused.as_mut().map_or(frames, std::mem::take) {
            self.inspector.step(&mut self.game, |game| game.step(1.0 / 60.0).unwrap());
        }
        self.send([]);
    }

    fn shows(&self, text: &str) -> bool {
        self.widgets.iter().any(|it| it.0.contains(text))
    }

    /// The rightmost widget with a label.
    fn find(&self, label: &str) -> Pos2 {
        let found = self.widgets.iter().rfind(|it| it.0 == label);
        found
            .unwrap_or_else(|| {
                panic!(
                    "no {label:?} among {:?}",
                    Vec::from_iter(self.widgets.iter().map(|it| &it.0))
                )
            })
            .1
    }

    fn drag(&mut self, button: PointerButton, from: Pos2, to: Pos2) {
        let press = |pos, pressed| Event::PointerButton {
            pos,
            button,
            pressed,
            modifiers: Modifiers::NONE,
        };
        let way = (from != to)
            .then_some([Event::PointerMoved(from.lerp(to, 0.5)), Event::PointerMoved(to)]);
        self.send(
            [Event::PointerMoved(from), press(from, true)]
                .into_iter()
                .chain(way.into_iter().flatten())
                .chain([press(to, false)]),
        );
    }

    fn click(&mut self, labels: &[&str]) {
        for label in labels {
            self.drag(PointerButton::Primary, self.find(label), self.find(label));
        }
    }

    fn choose(&mut self, label: &str, item: &str) {
        self.drag(PointerButton::Secondary, self.find(label), self.find(label));
        self.click(&[item]);
    }

    fn enter(&mut self, label: &str, text: &str) {
        let key = |key, modifiers| Event::Key {
            key,
            physical_key: None,
            pressed: true,
            repeat: false,
            modifiers,
        };
        self.click(&[label]);
        self.send([
            key(egui::Key::A, Modifiers::COMMAND),
            Event::Text(text.into()),
            key(egui::Key::Enter, Modifiers::NONE),
        ]);
    }

    fn hero(&self) -> &Hero {
        self.game.world().iter::<Hero>().next().unwrap().1
    }

    fn checksum(&self) -> u64 {
        self.game.checksum().unwrap()
    }
}

#[test]
fn each_kind_of_field_is_edited_by_its_widget_and_a_handle_is_a_link() {
    let harness = &mut Harness::new(build());
    harness.click(&["Hero #0.1", "is_brave", "mood", "Cross"]);
    harness.enter("lives", "9");
    harness.enter("name", "Zoë \"Z\"");
    harness.enter("transform.position.1", "-2.5");
    let Hero { transform, lives, name, is_brave, mood, .. } = harness.hero();
    assert_eq!(
        (transform.position.y, *lives, &**name, *is_brave, *mood),
        (-2.5, 9, "Zoë \"Z\"", true, Mood::Cross)
    );
    harness.click(&["mood", "Hurt"]);
    harness.enter("Value as text", "Hurt(4)");
    assert_eq!(harness.hero().mood, Mood::Hurt(4));

    harness.choose("Menu of look", "Set y_sort");
    harness.enter("Value as text", "(geometry: Circle(radius: 5), y_sort: true)");
    assert!(harness.hero().look.y_sort);
    harness.click(&["Dog #1.1"]);
    assert!(harness.shows("Menu of owner"));
    harness.click(&["Weather"]);
    harness.enter("wind", "4");
    assert_eq!(harness.game.world().resource::<Weather>().wind, 4.0);
}

#[test]
fn a_value_that_is_refused_changes_nothing_and_keeps_the_future() {
    let harness = &mut Harness::new(build());
    harness.play(20);
    harness.click(&["Hero #0.1", "Step back"]);
    let before = harness.checksum();
    harness.enter("lives", "300");
    assert!(harness.shows("`lives` is unchanged: expected u8"), "{:?}", harness.inspector.status);
    harness.choose("Menu of lives", "Edit as text");
    harness.enter("Value as text", "1, is_brave: true");
    assert!(harness.checksum() == before && harness.shows("Replay"));
    harness.enter("lives", "30");
    assert!(!harness.shows("Replay") && harness.inspector.timeline.lock().end() == 19);
}

#[test]
fn looking_changes_no_checksum_and_scrubbing_gives_each_frames_own() {
    let (harness, plain) = (&mut Harness::new(build()), &mut build());
    harness.click(&["Expand Hero #0.1", "look: Shape", "Hero #0.1", "Profile", "Free camera"]);
    harness.choose("transform.position.0", "Plot");
    harness.drag(
        PointerButton::Secondary,
        harness.find("Picture"),
        harness.find("Picture") + egui::vec2(90.0, 0.0),
    );
    let mut checksums = vec![plain.checksum().unwrap()];
    for _ in 0..100 {
        harness.inspector.draw_world(&mut harness.game, &mut crate::DrawList::new()).unwrap();
        harness.play(1);
        plain.step(1.0 / 60.0).unwrap();
        checksums.push(plain.checksum().unwrap());
        assert_eq!(Some(&harness.checksum()), checksums.last());
    }
    assert!(
        harness.inspector.traces[0]
            .values
            .iter()
            .copied()
            .eq((0..100).map(|it| 400.0 + f64::from(it) / 2.0))
    );
    assert!(harness.shows("Hero 0.000"), "the profile has the type");
    harness.click(&["Timeline"]);
    assert_eq!(harness.checksum(), checksums[50]);
    harness.enter("Frame", "97");
    harness.click(&["Step"]);
    harness.play(0);
    assert_eq!(harness.checksum(), checksums[98]);
    harness.click(&["Replay"]);
    harness.play(2);
    assert!(harness.checksum() == checksums[100] && harness.inspector.paused.is_some());

    harness.choose("beats", "Go to its last change");
    assert_eq!((harness.checksum(), harness.hero().beats), (checksums[90], 3));
    harness.click(&["Play from here"]);
    harness.play(5);
    assert_eq!((harness.checksum(), harness.inspector.timeline.lock().end()), (checksums[95], 95));

    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("bug.replay");
    harness.enter("Path of the replay", path.to_str().unwrap());
    harness.click(&["Export"]);
    let other = &mut build();
    Replay::load(path).unwrap().verify(other).unwrap();
    assert_eq!(other.checksum().unwrap(), checksums[95]);
}

#[test]
fn an_actor_shows_its_wiring_timers_sequences_and_messages() {
    let harness = &mut Harness::new(build());
    harness.click(&["Hero #0.1"]);
    harness.play(45);
    for line in [
        "Hero.dog found",
        "Beat is heard by",
        "Beat in 0.25 s, every 0.50 s",
        "doze, at wait 1 of 1, waits for 99.25 s more",
        "Hero: Beat 7",
    ] {
        assert!(harness.shows(line), "{line} among {:?}", harness.widgets);
    }
}

#[test]
fn actors_are_picked_dragged_switched_copied_spawned_and_destroyed() {
    let harness = &mut Harness::new(build());
    let (hero, middle) = (harness.game.world().find::<Hero>().unwrap(), harness.find("Picture"));
    harness.click(&["Picture", "Active"]);
    assert!(!harness.game.world().is_active(hero));
    let scale = harness.inspector.scene_view.area.size().x / 800.0;
    harness.drag(PointerButton::Primary, middle, middle + egui::vec2(100.0 * scale, 0.0));
    assert!(harness.hero().transform.position.abs_diff_eq(vec2(500.0, 300.0), 0.01));

    let world = harness.game.world_mut();
    world[hero].transform.position = vec2(1.0, 2.0);
    world.add_tag(hero, "chosen");
    world.spawn(Dog::default().child_of(hero).with(Shape::circle(3.0)));
    harness.click(&["Copy as entry"]);
    assert!(
        harness.copied.starts_with(
            r#"Hero(transform: (position: (1.0, 2.0)), tags: ["chosen"], children: [Dog("#
        ),
        "{}",
        harness.copied
    );
    let copy = Game::new(
        Level::load_from_str("copy", &format!("Level(version: 1, actors: [{}])", harness.copied))
            .unwrap(),
    )
    .unwrap();
    assert_eq!(copy.world().each::<Shape>().count(), 2);

    harness.game.world_mut().add_archetypes(
        Archetypes::new().with("Puppy", Archetype::new(Dog::default()).tagged("young")),
    );
    harness.click(&["Spawn", "Puppy"]);
    let puppy = harness.game.world().tagged("young")[0];
    assert_eq!(harness.game.world().transform(puppy).unwrap().position, vec2(400.0, 300.0));
    harness.click(&["Destroy"]);
    assert!(!harness.game.world().is_alive(puppy));
}

#[test]
fn a_search_finds_one_among_very_many_and_a_type_without_serde_shows_what_is_known() {
    let mut game = build();
    for index in 0..100_000 {
        let rock = game.world_mut().spawn(Rock::default().at(vec2(index as f32, 0.0)));
        if index == 77_777 {
            game.world_mut().add_tag(rock, "mossy");
        }
    }
    let harness = &mut Harness::new(game);
    assert!(harness.widgets.len() < 300);
    harness.enter("Search", "MOSS");
    harness.click(&["Rock #77780.1"]);
    assert!(
        harness.shows("at [77777.0, 0.0], tag mossy")
            && harness.shows("derive `Serialize`")
            && !harness.shows("Hero")
    );
}

#[test]
fn clicking_a_number_and_then_elsewhere_is_no_edit() {
    let harness = &mut Harness::new(build());
    harness.game.world_mut().resource_mut::<Weather>().wind = 0.123_456_7;
    harness.play(20);
    harness.click(&["Weather", "Step back", "wind", "Speed 1"]);
    assert!(
        harness.shows("Replay") && harness.game.world().resource::<Weather>().wind == 0.123_456_7
    );
}

#[test]
fn the_past_has_its_own_settings_and_play_goes_on_with_the_present_ones() {
    let game = Game::builder().setting(Weather { wind: 1.0 }).build(Level::new("moor")).unwrap();
    let harness = &mut Harness::new(game);
    let wind = |harness: &Harness| harness.game.world().resource::<Weather>().wind;
    harness.play(10);
    harness.game.world_mut().resource_mut::<Weather>().wind = 2.0;
    harness.play(10);
    harness.enter("Frame", "5");
    assert_eq!(wind(harness), 1.0);
    harness.click(&["Play from here"]);
    harness.play(1);
    assert_eq!(wind(harness), 2.0);
}
