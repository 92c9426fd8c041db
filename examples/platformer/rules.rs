//! The game mode: the score, the HUD and respawning.

use actor_core::prelude::*;
use actor_core::{Outbox, Terrain};
use serde::{Deserialize, Serialize};

use super::assets::{COIN, blip, sprite, tune};
use super::hero::{Hero, Player};

const TEXT_COLOR: Color = Color::hex(0x2b2140);

#[derive(Message, Clone)]
pub enum Progress {
    Coin,
    Stomp,
    Checkpoint(Vec2),
    Goal,
}

#[derive(Message, Clone, Serialize, Deserialize)]
struct Respawn;

#[derive(Actor, Clone, Serialize, Deserialize)]
#[actor(game_mode)]
pub struct Rules {
    #[find]
    player: Handle<Player>,
    #[find]
    terrain: Handle<Terrain>,
    spawn_point: Vec2,
    coins: u32,
    stomps: u32,
    deaths: u32,
    /// The seconds that the run took, once it is over.
    time: Option<f64>,
    #[component(sprite(COIN).size(32.0, 32.0).offset(vec2(28.0, 44.0)).on_screen().layer(9))]
    icon: Sprite,
    #[component(Text::default().align(Align::Left).color(TEXT_COLOR).offset(vec2(48.0, 28.0)).on_screen().layer(9))]
    status: Text,
    #[component(Text::default().size(36.0).color(TEXT_COLOR).offset(vec2(400.0, 130.0)).on_screen().layer(9))]
    banner: Text,
}

impl Rules {
    pub fn summary(&self) -> String {
        let Self { coins, stomps, deaths, .. } = self;
        let state = self
            .time
            .map_or("on the way".to_owned(), |time| format!("reached the goal in {time:.1} s"));
        format!("{state}; coins {coins}, stomps {stomps}, deaths {deaths}")
    }
}

#[behavior]
impl Rules {
    fn begin_play(this: &mut Live<Self>) {
        this.world.camera_mut().background =
            this.world[this.terrain].map.background().unwrap_or_default();
        this.world.emit(tune());
        this.world.send(this.id(), Respawn);
    }

    fn tick(this: &mut Live<Self>) -> Result<(), Error> {
        let time = this.time.unwrap_or(this.world.time().elapsed);
        this.status.text = format!("{:<43}{time:6.1}s", this.coins);
        if this.time.is_some() && this.world.input().pressed("jump") {
            this.world.reload_level()?;
        }
        Ok(())
    }

    fn on_progress(&mut self, time: &Time, out: &mut Outbox, progress: Progress) {
        match progress {
            Progress::Coin => self.coins += 1,
            Progress::Stomp => self.stomps += 1,
            Progress::Checkpoint(at) => self.spawn_point = at,
            Progress::Goal => {
                self.time = Some(time.elapsed);
                self.banner.text = "You made it!\nJump to play again".into();
            }
        }
        out.emit(blip(if matches!(progress, Progress::Stomp) { 0.6 } else { 2.0 }));
    }

    fn on_pawn_died(&mut self, out: &mut Outbox, _: PawnDied) {
        self.deaths += 1;
        out.emit(blip(0.3));
        out.after(0.7, out.id(), Respawn);
    }

    fn on_respawn(this: &mut Live<Self>, _: Respawn) {
        let hero = this.world.spawn(Hero::default().at(this.spawn_point));
        this.world.possess(this.player, hero);
    }
}
