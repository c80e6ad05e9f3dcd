//! One frame of a recording: on its way from the device, put together from its pictures, and as a PNG
//! file.

use std::io;

use image::codecs::png::{CompressionType, FilterType, PngEncoder};
use image::{DynamicImage, RgbImage, RgbaImage};

use crate::gpu::GpuError;
use crate::render::{Capture, Overlay};
use crate::view::Look;

pub struct PendingFrame {
    pub index: u32,
    /// One for each scene in it, from the bottom up.
    pub(super) layers: Vec<PendingLayer>,
}

pub(super) struct PendingLayer {
    /// With motion blur, there is one for each of several generations.
    pub captures: Vec<Capture>,
    pub overlay: Overlay,
    pub opacity: f64,
    pub look: Look,
}

impl PendingFrame {
    /// A first frame that is one picture, with no fade and no blur.
    pub fn plain(capture: Capture, overlay: Overlay) -> Self {
        let (index, look) = Default::default();
        Self {
            index,
            layers: vec![PendingLayer { captures: vec![capture], overlay, opacity: 1.0, look }],
        }
    }

    /// Waits for this frame, and not for the work that was submitted after it.
    #[cfg(not(target_family = "wasm"))]
    pub fn finish(&self, gpu: &crate::gpu::Gpu) -> Result<DynamicImage, GpuError> {
        loop {
            if let Some(image) = self.try_finish()? {
                return Ok(image);
            }
            std::thread::sleep(std::time::Duration::from_millis(1));
            gpu.poll()?;
        }
    }

    /// The finished frame, once all its pictures have arrived.
    pub fn try_finish(&self) -> Result<Option<DynamicImage>, GpuError> {
        let captures = self.layers.iter().flat_map(|layer| &layer.captures);
        // The last to be submitted is the last to arrive, so it is tried first.
        let pictures: Result<Option<Vec<_>>, _> = captures.rev().map(Capture::try_take).collect();
        let Some(mut pictures) = pictures? else { return Ok(None) };
        let mut frame = None;
        for layer in &self.layers {
            let picture = blurred(pictures.split_off(pictures.len() - layer.captures.len()));
            let mut picture = match layer.look.is_bare {
                true => without_background(&picture, layer.look).into(),
                false => DynamicImage::from(picture),
            };
            layer.overlay.draw(&mut picture);
            frame = Some(if layer.opacity < 1.0 { faded(frame, picture, layer) } else { picture });
        }
        Ok(frame)
    }
}

/// The mean of one or more pictures, in linear light.
fn blurred(mut pictures: Vec<RgbImage>) -> RgbImage {
    let mut mean = pictures.swap_remove(0);
    if !pictures.is_empty() {
        let mut sums = Vec::from_iter(mean.iter().map(|&level| u32::from(level).pow(2)));
        for picture in &pictures {
            sums.iter_mut().zip(picture.iter()).for_each(|(sum, &it)| *sum += u32::from(it).pow(2));
        }
        let count = (pictures.len() + 1) as f32;
        mean.iter_mut()
            .zip(sums)
            .for_each(|(it, sum)| *it = ((sum as f32 / count).sqrt() + 0.5) as u8);
    }
    mean
}

/// A picture that gives this one again when it is laid over the look's background.
fn without_background(picture: &RgbImage, look: Look) -> RgbaImage {
    let ground = look.background().map(f32::from);
    // The least alpha that does so would leave coloured cells half transparent.
    let gain = if look.mode.is_two_tone() { 1.0 } else { 2.0 };
    RgbaImage::from_fn(picture.width(), picture.height(), |x, y| {
        let away = [0, 1, 2].map(|i| f32::from(picture[(x, y)][i]) - ground[i]);
        // The dither may move the background by one level.
        if away.iter().all(|away| away.abs() <= 1.0) {
            return [0; 4].into();
        }
        let room = |i: usize| if away[i] > 0.0 { 255.0 - ground[i] } else { ground[i] };
        let least = (0..3).map(|i| away[i].abs() / room(i).max(64.0)).fold(0.0, f32::max);
        let alpha = (gain * least).min(1.0);
        let [red, green, blue] = [0, 1, 2].map(|i| ground[i] + away[i] / alpha);
        [red, green, blue, 255.0 * alpha].map(|level| (level + 0.5) as u8).into()
    })
}

/// A layer's picture, on its way in over another or over nothing. As in the window, levels are mixed as
/// they are.
fn faded(below: Option<DynamicImage>, above: DynamicImage, layer: &PendingLayer) -> DynamicImage {
    let (has_alpha, mut mixed) = (above.color().has_alpha(), above.into_rgba8());
    let [red, green, blue] = layer.look.background();
    let nothing = [red, green, blue, if has_alpha { 0 } else { u8::MAX }];
    let below = below.map(DynamicImage::into_rgba8);
    for (x, y, pixel) in mixed.enumerate_pixels_mut() {
        let under = below.as_ref().map_or(nothing, |below| below[(x, y)].0).map(f32::from);
        let (over, share) = (pixel.0.map(f32::from), layer.opacity as f32);
        let alpha = under[3] + (over[3] - under[3]) * share;
        let weight = over[3] * share / alpha.max(f32::MIN_POSITIVE);
        let [red, green, blue] = [0, 1, 2].map(|i| under[i] + (over[i] - under[i]) * weight);
        pixel.0 = [red, green, blue, alpha].map(|level| (level + 0.5) as u8);
    }
    if has_alpha { mixed.into() } else { DynamicImage::from(mixed).into_rgb8().into() }
}

pub fn png_bytes(image: &DynamicImage) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::with_capacity(image.as_bytes().len());
    // A soup is mostly noise, so trying harder takes far longer and saves little.
    let encoder = PngEncoder::new_with_quality(&mut bytes, CompressionType::Fast, FilterType::Up);
    image.write_with_encoder(encoder).map_err(io::Error::other)?;
    Ok(bytes)
}

pub fn frame_name(number: u64) -> String {
    format!("frame_{number:06}.png")
}
