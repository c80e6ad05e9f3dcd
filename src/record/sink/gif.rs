//! An animated GIF that loops.

use std::io;
use std::path::Path;

use image::codecs::gif::{GifEncoder, Repeat};
use image::{Delay, DynamicImage, Frame, ImageError, RgbImage};

use crate::store::write_atomically;

/// Browsers slow down a GIF whose frames last less than two hundredths of a second.
pub(super) const MAX_FPS: u32 = 50;
/// From 1 to 30: one in this many pixels helps to choose a frame's 256 colours.
const SAMPLING: i32 = 10;

pub(super) fn write(
    path: &Path,
    fps: u32,
    images: impl Iterator<Item = RgbImage>,
) -> io::Result<()> {
    let as_io = |error| match error {
        ImageError::IoError(error) => error,
        other => io::Error::other(other),
    };
    write_atomically(path, |file| {
        let mut encoder = GifEncoder::new_with_speed(file, SAMPLING);
        encoder.set_repeat(Repeat::Infinite).map_err(as_io)?;
        // Delays are whole hundredths of a second. Rounding their sum keeps the mean rate.
        let hundredths = |frames: u64| frames * 100 / u64::from(fps);
        for (index, image) in (0..).zip(images) {
            let millis = 10 * (hundredths(index + 1) - hundredths(index)) as u32;
            let pixels = DynamicImage::from(image).into_rgba8();
            let frame = Frame::from_parts(pixels, 0, 0, Delay::from_numer_denom_ms(millis, 1));
            encoder.encode_frame(frame).map_err(as_io)?;
        }
        Ok(())
    })
}
