//! `Sprite` and `Image`: sampling, PNG loading and batching.

use actor_core::prelude::*;
use actor_core::{__private::Batcher, DrawList};

use crate::support::*;

const RED: [u8; 4] = [255, 0, 0, 255];
const GREEN: [u8; 4] = [0, 255, 0, 255];
const BLUE: [u8; 4] = [0, 0, 255, 255];
const CLEAR: [u8; 4] = [255, 255, 255, 0];
const BLACK: [u8; 4] = [0, 0, 0, 255];

fn strip() -> Image {
    Image::from_rgba("strip", 4, 1, [RED, GREEN, BLUE, CLEAR].as_flattened()).unwrap()
}

/// Renders an 8 by 1 picture with the sprite at its centre, and returns the pixels.
fn row(sprite: Sprite) -> Vec<[u8; 4]> {
    let game = Game::builder()
        .design_size(8.0, 1.0)
        .build(Level::new("row").actor(rig(4.0, 0.5).with(sprite)));
    game.unwrap().pixels(8, 1).unwrap().as_chunks().0.to_vec()
}

/// Encodes a PNG file that is one pixel high.
fn encoded(color: png::ColorType, depth: png::BitDepth, width: u32, samples: &[u8]) -> Vec<u8> {
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, width, 1);
    encoder.set_color(color);
    encoder.set_depth(depth);
    if color == png::ColorType::Indexed {
        encoder.set_palette(&[0, 0, 0, 9, 9, 9][..]);
    }
    encoder.write_header().unwrap().write_image_data(samples).unwrap();
    file
}

#[test]
fn size_anchor_flip_and_tint_all_show() {
    let sprite = || Sprite::new(strip().nearest());
    assert_eq!(row(sprite().size(8.0, 1.0)), [RED, RED, GREEN, GREEN, BLUE, BLUE, BLACK, BLACK]);
    let mut anchored = sprite().anchor(vec2(0.0, 0.5));
    assert_eq!(row(anchored.clone())[3..], [BLACK, RED, GREEN, BLUE, BLACK]);
    anchored.flip_x = true;
    assert_eq!(row(anchored)[..5], [BLACK, BLUE, GREEN, RED, BLACK]);
    assert_eq!(
        row(sprite().color(Color::YELLOW).opacity(0.5))[2..5],
        [[128, 0, 0, 255], [0, 128, 0, 255], BLACK]
    );
}

#[test]
fn linear_sampling_blends_within_a_frame_but_not_across_frames_or_from_clear_pixels() {
    let frame = |index| row(Sprite::sheet(strip(), 2, 1).frame(index).size(8.0, 1.0));
    assert_eq!([frame(0)[0], frame(0)[3], frame(0)[7]], [RED, [159, 96, 0, 255], GREEN]);
    assert_eq!([frame(1)[0], frame(1)[3], frame(1)[7]], [BLUE, [0, 0, 159, 255], BLACK]);
}

#[test]
fn a_frame_that_the_sheet_lacks_is_an_error() {
    let fixture = Fixture::new(rig(0.0, 0.0).with(Sprite::sheet(strip(), 2, 1).frame(2)));
    let error = fixture.game.world().draw(&mut DrawList::new()).unwrap_err();
    assert!(error.to_string().ends_with("strip has no frame 2 of 2 by 1 pixels"), "{error}");
}

#[test]
fn every_kind_of_png_gives_the_same_pixel() {
    use png::BitDepth::{Eight, One, Sixteen};
    use png::ColorType::{Grayscale, GrayscaleAlpha, Indexed, Rgb, Rgba};
    let kinds: [(_, _, &[u8]); 6] = [
        (Grayscale, Eight, &[9]),
        (GrayscaleAlpha, Eight, &[9, 255]),
        (Indexed, One, &[0x80]),
        (Rgb, Eight, &[9; 3]),
        (Rgb, Sixteen, &[9; 6]),
        (Rgba, Eight, &[9, 9, 9, 255]),
    ];
    for (color, depth, samples) in kinds {
        let image =
            Image::from_png(&format!("{color:?} {depth:?}"), &encoded(color, depth, 1, samples));
        assert_eq!(image.unwrap().rgba(), [9, 9, 9, 255]);
    }
}

#[test]
fn a_file_is_loaded_once_and_a_failure_names_its_path() {
    let path = concat!(env!("CARGO_TARGET_TMPDIR"), "/tëst image.png");
    let file = encoded(png::ColorType::Rgba, png::BitDepth::Eight, 1, &RED);
    let assert_refused = |cause: &str| {
        let error = Image::load(path).unwrap_err().to_string();
        assert!(error.contains(path) && error.contains(cause), "{error}");
    };
    // Truncate the file inside its header or pixel data. The last 20 bytes are only checksums and the end marker.
    for length in 0..file.len() - 20 {
        std::fs::write(path, &file[..length]).unwrap();
        assert_refused("no sound PNG");
    }
    std::fs::write(
        path,
        encoded(png::ColorType::Grayscale, png::BitDepth::One, 80_000, &[0; 10_000]),
    )
    .unwrap();
    assert_refused("80000 by 1 pixels");

    std::fs::remove_file(path).unwrap();
    assert_refused("cannot read");
    assert!(Sound::load(path).unwrap_err().to_string().contains(path));

    std::fs::write(path, file).unwrap();
    let image = Image::load(path).unwrap();
    std::fs::remove_file(path).unwrap();
    assert_eq!(Image::load(path).unwrap(), image);
}

#[test]
fn fifty_thousand_sprites_of_a_sheet_take_five_draw_calls_and_those_off_screen_none() {
    let at = |n: u32| rig((n % 800) as f32, (n / 800) as f32).with(sheet().frame(n % 16));
    let mut game = Game::new(Level::new("crowd").actors((0..50_000).map(at))).unwrap();
    let (mut list, mut batcher) = (DrawList::new(), Batcher::new());
    for (camera, cost) in [(vec2(400.0, 300.0), (5, 100_000)), (vec2(400.0, 5000.0), (0, 0))] {
        game.world_mut().camera_mut().position = camera;
        game.world().draw(&mut list).unwrap();
        batcher.build(&list, vec2(800.0, 600.0));
        assert_eq!((batcher.draw_calls(), batcher.triangles()), cost);
    }
}
