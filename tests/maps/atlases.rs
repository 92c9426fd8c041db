//! Aseprite's exports.

use actor_core::Atlas;
use actor_core::prelude::*;

use crate::support::*;

/// Three frames of 8 by 8, which last 0.1, 0.2 and 0.3 seconds. Each is trimmed to the 4 by 6 pixels from (1, 2).
pub fn export(is_hash: bool, tags: &str) -> String {
    let frame = |(name, index): (&str, u32)| {
        let fields = format!(
            r#""frame": {{"x": {}, "y": 3, "w": 4, "h": 6}}, "rotated": false, "trimmed": true,
            "spriteSourceSize": {{"x": 1, "y": 2, "w": 4, "h": 6}}, "sourceSize": {{"w": 8, "h": 8}}, "duration": {}"#,
            10 * index,
            100 * (index + 1)
        );
        if is_hash {
            format!(r#""{name}": {{{fields}}}"#)
        } else {
            format!(r#"{{"filename": "{name}", {fields}}}"#)
        }
    };
    let frames = [("z 9", 0), ("z 10", 1), ("a", 2)].map(frame).join(", ");
    let slices = r#"{"name": "box", "keys": [{"frame": 1, "bounds": {"x": 1, "y": 2, "w": 3, "h": 3},
        "center": {"x": 1, "y": 1, "w": 1, "h": 1}, "pivot": {"x": 0, "y": 0}}, {"frame": 2, "bounds": {"x": 0, "y": 0, "w": 2, "h": 2}}]}"#;
    let frames = if is_hash { format!("{{{frames}}}") } else { format!("[{frames}]") };
    format!(
        r#"{{"frames": {frames}, "meta": {{"image": "tiles.png", "frameTags": [{tags}], "slices": [{slices}]}}}}"#
    )
}

pub fn tag(direction: &str, repeat: &str) -> String {
    format!(r#"{{"name": "go", "from": 0, "to": 2, "direction": "{direction}"{repeat}}}"#)
}

fn atlas(text: &str) -> Result<Atlas, Error> {
    Atlas::load(Folder::new().write("sheet.json", text))
}

fn picture(sprite: Sprite, x: f32, y: f32) -> impl Fn(usize, usize) -> [u8; 4] {
    let game = Game::builder()
        .design_size(16.0, 16.0)
        .build(Level::new("stage").actor(probe(x, y).with(sprite)))
        .unwrap();
    let pixels = game.pixels(16, 16).unwrap();
    move |x, y| pixels.as_chunks().0[y * 16 + x]
}

#[test]
fn a_trimmed_frame_is_drawn_where_it_was_in_both_layouts() {
    for is_hash in [true, false] {
        let sprite = atlas(&export(is_hash, "")).unwrap().sprite().frame(1);
        assert_eq!(
            (sprite.size, sprite.region()),
            (vec2(8.0, 8.0), Some(Rect::new(vec2(10.0, 3.0), vec2(14.0, 9.0))))
        );
        let pixel = picture(sprite.clone(), 4.0, 4.0);
        assert_eq!(
            [pixel(0, 2), pixel(1, 2), pixel(4, 7), pixel(5, 7)],
            [[0, 0, 0, 255], texel(10, 3), texel(13, 8), [0, 0, 0, 255]]
        );
        let mut flipped = sprite;
        flipped.flip_x = true;
        let pixel = picture(flipped, 4.0, 4.0);
        assert_eq!(
            [pixel(6, 2), pixel(3, 7), pixel(2, 7)],
            [texel(10, 3), texel(13, 8), [0, 0, 0, 255]]
        );
    }
}

/// The frame in the middle of each tenth of a second.
pub fn frames(game: &mut Game, count: usize) -> String {
    let frame = |_| {
        game.step(0.05).unwrap();
        let frame = game.world().each::<Sprite>().next().unwrap().1.frame;
        game.step(0.05).unwrap();
        frame.to_string()
    };
    (0..count).map(frame).collect()
}

#[test]
fn a_tag_plays_in_its_direction_with_each_frames_own_time() {
    for (direction, repeat, expected) in [
        ("forward", "", "01122201122201"),
        ("reverse", "", "22211022211022"),
        ("pingpong", "", "01122211011222"),
        ("pingpong_reverse", "", "22211011222110"),
        ("forward", r#", "repeat": "2""#, "01122201122222"),
        ("pingpong", r#", "repeat": "2""#, "01122211000000"),
    ] {
        let atlas = atlas(&export(false, &tag(direction, repeat))).unwrap();
        let mut game = Game::new(
            Level::new("stage").actor(probe(0.0, 0.0).with(atlas.sprite()).with(atlas.animation())),
        )
        .unwrap();
        let first = frames(&mut game, 4);
        game.load_from_str(&game.save_to_string().unwrap()).unwrap();
        assert_eq!(first + &frames(&mut game, 10), expected, "{direction}{repeat}");
    }
}

#[test]
fn a_slice_holds_from_its_key_on_and_one_with_a_centre_is_a_nine_slice() {
    let atlas = atlas(&export(true, "")).unwrap();
    let corner = |frame| atlas.slice("box", frame).map(|slice| slice.bounds.max);
    assert_eq!(
        [0, 1, 2, 9].map(corner),
        [None, Some(vec2(4.0, 5.0)), Some(vec2(2.0, 2.0)), Some(vec2(2.0, 2.0))]
    );
    let pixel = picture(atlas.slice_sprite("box").unwrap().size(10.0, 6.0), 0.0, 0.0);
    assert_eq!(
        [(0, 0), (1, 1), (8, 4), (9, 5)].map(|(x, y)| pixel(x, y)),
        [texel(10, 3), texel(11, 4), texel(11, 4), texel(12, 5)]
    );
}

#[test]
fn a_mistake_says_what_to_do_in_the_editor() {
    let sound = export(false, &tag("forward", ""));
    assert_fails(atlas(&sound).unwrap().clip("og"), &["sheet.json has no tag \"og\"", "go"]);
    assert_fails(Atlas::load("hero.aseprite"), &["Export Sprite Sheet"]);
    for (from, to, part) in [
        ("\"to\": 2", "\"to\": 3", "Ignore Empty"),
        ("\"x\": 20", "\"x\": 61", "frame 2 is outside"),
        ("\"rotated\": false", "\"rotated\": true", "without rotation"),
        ("\"image\"", "\"app\"", "Output File"),
        ("forward", "forwards", "expected one of `forward`"),
        ("\"to\": 2", "\"to\": 2, \"repeat\": \"99999999\"", "past 65536 frames"),
    ] {
        assert_fails(atlas(&sound.replace(from, to)), &["sheet.json: ", part]);
    }
    assert!(
        atlas(&sound.replace("tiles.png", r"C:\\art\\tiles.png")).is_ok(),
        "the artist's own path is left out"
    );
}

#[test]
fn a_change_of_atlas_goes_the_same_after_a_load_and_a_games_own_durations_stay() {
    let slow = atlas(&export(false, &tag("forward", ""))).unwrap();
    let other = atlas(&export(false, &tag("reverse", ""))).unwrap();
    let mut game = Game::new(
        Level::new("stage").actor(probe(0.0, 0.0).with(slow.sprite()).with(slow.animation())),
    )
    .unwrap();
    frames(&mut game, 1);
    game.world_mut().each_mut::<Sprite>().for_each(|(_, sprite)| sprite.atlas = Some(other));
    let save = game.save_to_string().unwrap();
    assert_eq!(frames(&mut game, 6), "222110");
    game.load_from_str(&save).unwrap();
    assert_eq!(frames(&mut game, 6), "222110");

    let quick = Animation::new().clip("go", slow.clip("go").unwrap().durations([0.1; 3]));
    let mut game =
        Game::new(Level::new("stage").actor(probe(0.0, 0.0).with(slow.sprite()).with(quick)))
            .unwrap();
    assert_eq!(frames(&mut game, 4), "0120");
}
