//! An animated GIF that loops.

use std::cell::RefCell;
use std::fs::File;
use std::io::{self, Seek, SeekFrom, Write};
use std::iter::repeat_n;

use color_quant::NeuQuant;
use image::codecs::gif::{GifEncoder, Repeat};
use image::{Delay, DynamicImage, Frame, RgbImage, RgbaImage};
use rustc_hash::FxHashMap;

use crate::film::FrameRate;

/// Browsers slow down a GIF whose frames last less than two hundredths of a second.
pub(super) const MAX_FPS: f64 = 50.0;
/// About how many pixels the quantiser learns a frame's 256 colours from.
const SAMPLES: usize = 50_000;
/// The byte at which a GIF ends.
const TRAILER: u8 = b';';

pub(super) fn write_stream(
    out: &mut dyn Write,
    rate: FrameRate,
    images: impl Iterator<Item = RgbImage>,
) -> io::Result<()> {
    encode(rate, images, |frame| out.write_all(frame))?;
    out.write_all(&[TRAILER])
}

/// Writes so that the file is a whole GIF at every moment after its first frame.
///
/// Each frame goes in behind the trailer, with a new trailer. Only then does its first byte take
/// the place of the old one. After a failure, the file holds the frames before it, or is empty.
pub(super) fn write_file(
    mut file: &File,
    rate: FrameRate,
    images: impl Iterator<Item = RgbImage>,
) -> io::Result<()> {
    let mut length = 0;
    let outcome = encode(rate, images, |frame| {
        let start = u64::saturating_sub(length, 1);
        file.seek(SeekFrom::Start(start + 1))?;
        file.write_all(&[&frame[1..], &[TRAILER]].concat())?;
        file.seek(SeekFrom::Start(start))?;
        file.write_all(&frame[..1])?;
        length = start + frame.len() as u64 + 1;
        Ok(())
    });
    outcome.inspect_err(|_| _ = file.set_len(length))
}

/// Hands over the bytes of each frame. Those of the first start with the file's header.
fn encode(
    rate: FrameRate,
    images: impl Iterator<Item = RgbImage>,
    mut take: impl FnMut(&[u8]) -> io::Result<()>,
) -> io::Result<()> {
    let bytes = RefCell::default();
    let mut encoder = GifEncoder::new(SharedBuffer(&bytes));
    encoder.set_repeat(Repeat::Infinite).map_err(io::Error::other)?;
    // Delays are whole hundredths of a second. Rounding their sum keeps the mean rate.
    let hundredths = |frames: u32| rate.duration(frames, 100.0) as u64;
    for (index, image) in (0..).zip(images) {
        let millis = 10 * (hundredths(index + 1) - hundredths(index)) as u32;
        let pixels = quantised(image);
        let frame = Frame::from_parts(pixels, 0, 0, Delay::from_numer_denom_ms(millis, 1));
        encoder.encode_frame(frame).map_err(io::Error::other)?;
        take(&bytes.take())?;
    }
    Ok(())
}

/// The image in at most 256 colours, which the encoder then takes as they are.
///
/// Each colour weighs as the logarithm of its area. By area alone, the background would take nearly
/// all of the palette, and a few live cells would turn grey.
fn quantised(image: RgbImage) -> RgbaImage {
    let mut image = DynamicImage::from(image).into_rgba8();
    let mut areas = FxHashMap::<[u8; 4], u32>::default();
    image.pixels().for_each(|pixel| *areas.entry(pixel.0).or_default() += 1);
    if areas.len() <= 256 {
        return image;
    }
    let weighted =
        areas.iter().flat_map(|(&colour, area)| repeat_n(colour, 1 + area.ilog2() as usize));
    let mut weighted = Vec::from_iter(weighted);
    // The order of a hash map differs between machines, and a film must not.
    weighted.sort_unstable();
    let samples = weighted.repeat(SAMPLES.div_ceil(weighted.len()));
    let palette =
        NeuQuant::new((samples.len() / SAMPLES).clamp(1, 30) as i32, 256, samples.as_flattened());
    let mut nearest = FxHashMap::default();
    for pixel in image.pixels_mut() {
        pixel.0 = *nearest.entry(pixel.0).or_insert_with(|| {
            let [red, green, blue, _] =
                palette.lookup(palette.index_of(&pixel.0)).unwrap_or(pixel.0);
            [red, green, blue, u8::MAX]
        });
    }
    image
}

/// Lets the bytes be taken while the encoder still owns its writer.
struct SharedBuffer<'a>(&'a RefCell<Vec<u8>>);

impl Write for SharedBuffer<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.borrow_mut().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_few_coloured_cells_keep_their_colours_beside_a_grey_caption() {
        let image = RgbImage::from_fn(640, 360, |x, y| match (x, y) {
            (0..256, 0..20) => [x as u8; 3].into(),
            (300..340, 100) => [20, 60 + x as u8, 200].into(),
            _ => [5, 7, 13].into(),
        });
        for (before, after) in image.pixels().zip(quantised(image.clone()).pixels()) {
            assert!((0..3).all(|i| before[i].abs_diff(after[i]) <= 12), "{before:?} {after:?}");
        }
    }
}
