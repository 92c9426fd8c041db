//! What is on the screen over the world: hearts, gems, notices, the guardian's health, and the gloom of the temple.

use actor_core::prelude::*;
use serde::{Deserialize, Serialize};

use super::SCREEN;
use super::art::{GLOOM, HUD, icon, panel};
use super::boss::{Boss, MOST_HEALTH};
use super::hero::{Hero, Notice};

const INK: Color = Color::hex(0xfff4dc);
const SHADE: Color = Color::hex(0x1f1830);
const TEXT_SIZE: f32 = 8.0;
/// The most characters in a line of a notice.
const LINE_LENGTH: usize = 48;
const MOST_HEARTS: usize = 8;

#[derive(Actor, Clone, Serialize, Deserialize)]
pub struct Hud {
    transform: Transform,
    #[find]
    #[listen(Notice)]
    hero: Handle<Hero>,
    #[component(Shape::rect(SCREEN.x, SCREEN.y).offset(SCREEN / 2.0).color(Color::hex(0x0c0820)).opacity(0.0).on_screen().layer(GLOOM))]
    gloom: Shape,
    #[component(std::array::from_fn(|index| icon("heart").offset(vec2(10.0 + 12.0 * index as f32, 6.0))))]
    hearts: [Sprite; MOST_HEARTS],
    #[component(icon("gem").offset(vec2(10.0, 20.0)))]
    gem: Sprite,
    #[component(icon("key").offset(vec2(10.0, 36.0)))]
    key: Sprite,
    #[component([(SHADE, 0.7), (INK, 0.0)].map(|(color, shift)| label().align(Align::Left).color(color).offset(vec2(19.0, 24.0) + shift)))]
    gems: [Text; 2],
    #[component(panel())]
    panel: Sprite,
    #[component(label())]
    notice: Text,
    /// The seconds for which the notice stays.
    notice_left: f32,
}

fn label() -> Text {
    Text::default().size(TEXT_SIZE).color(INK).on_screen().layer(HUD)
}

#[behavior]
impl Hud {
    fn on_notice(&mut self, Notice(text): Notice) {
        let mut lines: Vec<String> = Vec::new();
        for word in text.split_whitespace() {
            match lines.last_mut().filter(|line| line.len() + word.len() < LINE_LENGTH) {
                Some(line) => *line += &format!(" {word}"),
                None => lines.push(word.to_owned()),
            }
        }
        let longest = lines.iter().map(String::len).max().unwrap_or(0);
        self.panel.size = (vec2(0.6 * longest as f32, 1.2 * lines.len() as f32) * TEXT_SIZE
            + vec2(24.0, 14.0))
        .round();
        self.panel.offset.position = vec2(SCREEN.x / 2.0, SCREEN.y - 5.0 - self.panel.size.y / 2.0);
        self.notice.offset = self.panel.offset;
        self.notice.text = lines.join("\n");
        self.notice_left = 1.5 + text.len() as f32 / 30.0;
    }

    fn tick(this: &mut Live<Self>, dt: f32) {
        let hero = &this.world[this.hero];
        let Hero { hearts, most_hearts, gems, has_key, .. } = *hero;
        let gloom =
            if this.world.get(hero.room).is_some_and(|room| room.dark) { 0.32 } else { 0.0 };
        let hud = this.me();
        hud.gloom.opacity += (gloom - hud.gloom.opacity).clamp(-dt, dt);
        let [full, empty] = ["heart", "heart_empty"].map(|tag| icon(tag).frame);
        for (index, heart) in (0..).zip(&mut hud.hearts) {
            heart.visible = index < most_hearts;
            heart.frame = if index < hearts { full } else { empty };
        }
        hud.gems.iter_mut().for_each(|label| label.text = gems.to_string());
        hud.key.visible = has_key;
        hud.notice_left = (hud.notice_left - dt).max(0.0);
        hud.panel.opacity = (4.0 * hud.notice_left).min(1.0);
        hud.notice.opacity = hud.panel.opacity;
    }

    fn draw(&self, canvas: &mut Canvas, world: &World) -> Option<()> {
        let (_, boss) = world.iter::<Boss>().find(|(_, boss)| boss.is_awake())?;
        let (center, size) = (vec2(SCREEN.x / 2.0, 10.0), vec2(96.0, 4.0));
        let left = size.x * boss.health as f32 / MOST_HEALTH as f32;
        canvas.set_space(Space::Screen);
        canvas.set_layer(HUD);
        canvas.rect(center, size + 4.0, Color::hex(0xe0a838));
        canvas.rect(center, size + 2.0, SHADE);
        canvas.rect(
            center - vec2((size.x - left) / 2.0, 0.0),
            size.with_x(left),
            Color::hex(0xe04838),
        );
        Some(())
    }
}
