//! State that belongs to no actor: resources, the clock, input, the camera and pause.

use std::hint::black_box;

use actor_core::prelude::*;

use crate::row::Rows;
use crate::scene::*;

pub fn add(rows: &mut Rows) {
    rows.global(
        "`insert_resource`, `resource`, `resource_mut`, `try_resource` and `try_resource_mut`",
        |game| {
            let world = game.world_mut();
            world.insert_resource(Score(0));
            world.resource_mut::<Score>().0 += 1;
            black_box(world.try_resource_mut::<Score>());
            black_box((world.resource::<Score>(), world.try_resource::<Score>()));
        },
    );
    rows.global(
        "`time`, `state`, `is_paused`, `game_mode`, `level_name` and `level_files`",
        |game| {
            let world = game.world();
            black_box((world.time(), world.state(), world.is_paused(), world.game_mode()));
            black_box((world.level_name(), world.level_files()));
        },
    );
    rows.global(
        "`builder`, `world`, `world_mut`, `has_quit`, `seed`, `rng` and `random`",
        |game| {
            _ = black_box((Game::builder(), game.has_quit(), game.seed()));
            black_box((game.world_mut().rng().next_u64(), game.world_mut().random(0..6)));
        },
    );
    // It counts the actors.
    rows.whole("`fmt`", |game| _ = black_box(format!("{game:?}")));
    rows.global("`camera`, `camera_mut` and `reset_camera_interpolation`", |game| {
        let world = game.world_mut();
        world.camera_mut().position = -world.camera().position;
        world.reset_camera_interpolation();
        step(game);
    });
    rows.global(
        "`input`, `input_mut`, `button_down`, `button_up`, `release_all` and `resync_input`",
        |game| {
            game.input_mut().press("jump");
            game.button_down(Key::Space);
            game.button_up(Key::Space);
            game.release_all();
            game.resync_input();
            step(game);
            black_box(game.world().input().held("jump"));
        },
    );
    rows.global("`pad_button_down`, `pad_button_up` and `pad_stick`", |game| {
        game.pad_button_down(0, PadButton::South);
        game.pad_button_up(0, PadButton::South);
        game.pad_stick(0, Stick::LeftX, 0.5);
        step(game);
    });
    rows.global("`bindings`, `scroll`, `consume_input` and `consume_held_input`", |game| {
        black_box(game.bindings());
        game.scroll(Vec2::Y);
        game.consume_input(|_| true);
        game.consume_held_input();
        step(game);
    });
    rows.global("`capture_input`, `capture_pointer` and `captured_input`", |game| {
        let world = game.world_mut();
        let owner = world.spawn(Pilot {}).id();
        world.capture_input(owner, 0);
        world.capture_pointer(actor_core::Rect::new(Vec2::ZERO, Vec2::ONE));
        black_box(world.captured_input(owner));
        world.destroy(owner);
        step(game);
    });
    rows.global(
        "`save_settings_to_string`, `load_settings_from_str` and `is_catching_up`",
        |game| {
            let text = game.save_settings_to_string().unwrap();
            _ = black_box((game.load_settings_from_str(&text), game.is_catching_up()));
        },
    );
    rows.global("`observe_phases`", |game| {
        game.observe_phases(|phase| _ = black_box(phase));
        step(game);
    });
    rows.global("`set_paused`", |game| {
        for is_paused in [true, false] {
            game.world_mut().set_paused(is_paused);
            step(game);
        }
    });
    // Stopping disables every actor, so all of them are its job.
    rows.whole("`set_state`", |game| {
        for state in [WorldState::Stopped, WorldState::Running] {
            game.world_mut().set_state(state);
            step(game);
        }
    });
}
