//! The cells of a tile layer, in each of Tiled's encodings.

use std::io::Read;

use base64::Engine as _;

use super::tilesets::Tilesets;
use super::xml::{Element, shortened};
use crate::Error;
use crate::glam::IVec2;
use crate::tilemap::chunks::{Chunks, SIDE};
use crate::tilemap::import::limits::Limits;
use crate::tilemap::tile::MAX_COORDINATE;

/// Reads a `<layer>`, which has one block of cells, or in an infinite map any number.
pub(super) fn read(
    layer: &Element,
    is_infinite: bool,
    tilesets: &Tilesets,
    limits: &mut Limits,
) -> Result<Chunks, Error> {
    let mut cells = Chunks::default();
    let Some(data) = layer.child("data") else { return Ok(cells) };
    let has_chunks = is_infinite || data.child("chunk").is_some();
    let blocks = if has_chunks {
        data.all("chunk").map(|it| (it, it)).collect()
    } else {
        vec![(layer, data)]
    };
    let mut row = Vec::new();
    for (header, content) in blocks {
        let corner = IVec2::new(header.whole("x")?.unwrap_or(0), header.whole("y")?.unwrap_or(0));
        let [width, height]: [u32; 2] = [header.require("width")?, header.require("height")?];
        // However thin a block is, it takes whole chunks of memory.
        let padded = |side: u32| u64::from(side).next_multiple_of(SIDE as u64);
        limits
            .cells
            .spend(padded(width).saturating_mul(padded(height)))
            .map_err(|cause| header.error(cause))?;
        let is_in_range = |start: i32, length: u32| {
            start >= -MAX_COORDINATE
                && i64::from(start) + i64::from(length) <= i64::from(MAX_COORDINATE)
        };
        if !is_in_range(corner.x, width) || !is_in_range(corner.y, height) {
            return Err(
                header.error(format_args!("a cell is at most {MAX_COORDINATE} from the origin"))
            );
        }
        let numbers = decode(data, content, width as usize * height as usize)
            .map_err(|cause| content.error(cause))?;
        for (y, numbers) in (corner.y..).zip(numbers.chunks(width.max(1) as usize)) {
            row.clear();
            for (x, &number) in (corner.x..).zip(numbers) {
                row.push(
                    tilesets.tile(number).map_err(|cause| {
                        content.error(format_args!("in cell ({x}, {y}), {cause}"))
                    })?,
                );
            }
            cells.fill_row(corner.with_y(y), &row);
        }
    }
    Ok(cells)
}

/// Decodes exactly `count` numbers. `data` has the encoding, and `content` the text.
fn decode(data: &Element, content: &Element, count: usize) -> Result<Vec<u32>, String> {
    let number = |text: &str| {
        text.trim().parse().map_err(|_| format!("{:?} is no tile's number", shortened(text.trim())))
    };
    let numbers: Vec<u32> = match data.get("encoding").unwrap_or_default() {
        "" => content
            .all("tile")
            .map(|tile| number(tile.get("gid").unwrap_or("0")))
            .collect::<Result<_, _>>()?,
        "csv" => content
            .text
            .trim()
            .split_terminator(',')
            .take(count + 1)
            .map(number)
            .collect::<Result<_, _>>()?,
        "base64" => {
            let text: String = content.text.split_ascii_whitespace().collect();
            let bytes = base64::engine::general_purpose::STANDARD.decode(text).map_err(damaged)?;
            let bytes = decompress(
                data.get("compression").unwrap_or_default(),
                &bytes,
                4 * (count as u64 + 1),
            )?;
            bytes.as_chunks().0.iter().map(|&bytes| u32::from_le_bytes(bytes)).collect()
        }
        other => {
            return Err(format!("the encoding {:?} is not read: {OTHER_FORMAT}", shortened(other)));
        }
    };
    match numbers.len() {
        found if found < count => {
            Err(format!("the layer's size asks for {count} cells, and there are {found}"))
        }
        found if found > count => {
            Err(format!("the layer's size asks for {count} cells, and there are more"))
        }
        _ => Ok(numbers),
    }
}

const OTHER_FORMAT: &str = "choose another tile layer format in the map's properties";

fn damaged(cause: impl std::fmt::Display) -> String {
    format!("the layer's data is damaged ({cause})")
}

/// Stops after `limit` bytes, however many the data would give.
fn decompress(compression: &str, bytes: &[u8], limit: u64) -> Result<Vec<u8>, String> {
    let reader: Box<dyn Read> = match compression {
        "" => Box::new(bytes),
        "zlib" => Box::new(flate2::bufread::ZlibDecoder::new(bytes)),
        "gzip" => Box::new(flate2::bufread::GzDecoder::new(bytes)),
        "zstd" => {
            // The decoder fills its window before it yields a byte. Tiled's is no larger than the data.
            let window = limit.next_power_of_two().max(8 << 20);
            Box::new(
                ruzstd::decoding::StreamingDecoder::new_with_max_window_size(bytes, window)
                    .map_err(damaged)?,
            )
        }
        other => {
            return Err(format!(
                "the compression {:?} is not read: {OTHER_FORMAT}",
                shortened(other)
            ));
        }
    };
    let mut plain = Vec::new();
    reader.take(limit).read_to_end(&mut plain).map_err(damaged)?;
    Ok(plain)
}
