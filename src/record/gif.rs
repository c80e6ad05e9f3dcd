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

/// Gives the number of frames that it wrote.
pub(super) fn write(
    path: &Path,
    fps: u32,
    images: impl Iterator<Item = RgbImage>,
) -> io::Result<u32> {
    let as_io = |error| match error {
        ImageError::IoError(error) => error,
        other => io::Error::other(other),
    };
    let mut written = 0;
    write_atomically(path, |file| {
        let mut encoder = GifEncoder::new_with_speed(file, SAMPLING);
        encoder.set_repeat(Repeat::Infinite).map_err(as_io)?;
        for image in images {
            // Delays are whole hundredths of a second. Rounding their sum keeps the mean rate.
            let hundredths = |frames: u32| u64::from(frames) * 100 / u64::from(fps);
            let delay = Delay::from_numer_denom_ms(
                10 * (hundredths(written + 1) - hundredths(written)) as u32,
                1,
            );
            encoder
                .encode_frame(Frame::from_parts(
                    DynamicImage::from(image).into_rgba8(),
                    0,
                    0,
                    delay,
                ))
                .map_err(as_io)?;
            written += 1;
        }
        Ok(())
    })?;
    Ok(written)
}
