//! The light meter: samples a view's counts on the device, and sums up their histogram.

use glam::{UVec2, Vec4};

use super::quad::{Program, Target};
use super::sampling::{Sampling, pair, progress};
use crate::gpu::{Commands, Gpu, GpuError, Readback};
use crate::view::Mode;

/// Samples across and down.
const SAMPLES: UVec2 = UVec2::new(96, 64);

pub struct Meter(Target);

/// What a picture's histogram says. Live and active cells are shares of a pixel, and the *excess* is
/// the active share above `black`. A pixel is *occupied* if it shows any live cell.
#[derive(Clone, Copy, Debug, Default, PartialEq, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub struct Reading {
    /// The activity that nearly every place has, where places differ by more than chance.
    pub black: f32,
    /// The mean activity of the occupied pixels.
    pub active: f32,
    /// From 0 to 1: how much of a typical pixel's activity that is.
    pub crowding: f32,
    /// The excess of the hottest pixels.
    pub peak: f32,
    /// The mean excess of the occupied pixels, and that of its square.
    pub mean: f32,
    pub mean_square: f32,
    /// The share of the pixels that are occupied.
    pub occupancy: f32,
    /// Means over all pixels.
    pub live: f32,
    pub afterglow: f32,
    /// Of the places that have ever changed: nearly the least age, the median, and nearly the greatest.
    pub ages: [f32; 3],
}

/// What a reading was taken of.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Subject {
    pub lineage: u64,
    pub generation: u64,
    /// The zoom of the picture's grain.
    pub zoom: f64,
    pub mode: Mode,
}

/// A reading on its way from the device.
pub struct Metering {
    readback: Readback,
    pub subject: Subject,
    /// Whether the samples cover the empty space around the cells too.
    is_open: bool,
}

impl Meter {
    pub fn new(gpu: &Gpu) -> Self {
        Self(Target::new(gpu, "light meter", SAMPLES, wgpu::TextureFormat::Rgba32Uint))
    }

    pub fn measure(&self, commands: &mut Commands, sampling: &Sampling) -> Metering {
        let [low, high] = sampling.visible_rectangle();
        let lattice = pair(low.as_vec2(), (high - low).as_vec2() / SAMPLES.as_vec2());
        let (recall, stamps, blends_layers) = sampling.recall(Sampling::FINEST_RECALL);
        let shader = sampling.shader("render::meter").with_flag("BLENDS_LAYERS", blends_layers);
        let parameters = &[&sampling.counts(1)[..], &recall, &[lattice]].concat();
        let [fine, coarse] = sampling.levels();
        self.0.fill(commands, Program { shader, parameters, textures: &[fine, coarse, stamps] });
        let (texture, origin) = (self.0.view.texture(), wgpu::Origin3d::ZERO);
        Metering {
            readback: Readback::of_texels(commands, texture, origin, SAMPLES.into()),
            subject: Subject::of(sampling),
            is_open: sampling.world.topology().is_open(),
        }
    }
}

impl Subject {
    pub(super) fn of(sampling: &Sampling) -> Self {
        let (lineage, generation) = (sampling.world.lineage(), sampling.world.generation());
        Self { lineage, generation, zoom: sampling.grain_zoom(), mode: sampling.view.look.mode }
    }
}

impl Metering {
    /// The reading, if it has arrived.
    pub fn try_take(&self) -> Result<Option<Reading>, GpuError> {
        Ok(self.readback.try_take()?.map(|bytes| {
            let samples = bytes.as_chunks::<16>().0.iter();
            let samples = samples.map(|bytes| Vec4::from_array(bytemuck::cast(*bytes)));
            Reading::of(&Vec::from_iter(samples), self.subject.zoom, self.is_open)
        }))
    }
}

impl Reading {
    /// What the same cells would read if they were seen `magnification` times as large, roughly.
    /// Smaller blocks differ more, so a reading from further off would burn a closer picture out.
    pub(super) fn magnified(self, magnification: f64) -> Self {
        if magnification == 1.0 {
            return self;
        }
        let spread = (magnification.powf(0.85) as f32).min(1.0 / self.peak.max(1e-12));
        let black = self.active + (self.black - self.active) * spread;
        // Only a crowd has its mean excess in the tail that spreads.
        let tail = 1.0 + (spread - 1.0) * self.crowding;
        Self {
            black: (self.black + (black - self.black) * self.crowding).max(0.0),
            peak: self.peak * spread,
            mean: self.mean * tail,
            mean_square: self.mean_square * tail * spread,
            ..self
        }
    }

    /// Each sample is what `shaders/render/meter.wgsl` returns.
    fn of(samples: &[Vec4], zoom: f64, is_open: bool) -> Self {
        let active = Histogram::of(samples.iter().filter(|it| it.x > 0.0).map(|it| it.y));
        let ages = Histogram::of(samples.iter().map(|it| it.w).filter(|&age| age >= 0.0));
        let occupancy = active.0.len() as f32 / samples.len() as f32;
        // Weather is for a field. A machine or a stream in empty space must shine whole.
        let is_field = if is_open { progress(occupancy.into(), 0.5..0.9) as f32 } else { 1.0 };
        let black = active.percentile(0.7) * active.structure(zoom) * is_field;
        let excess = |share: f32| (share - black).max(0.0);
        let mean = samples.iter().sum::<Vec4>() / samples.len() as f32;
        Self {
            black,
            active: active.mean(|share| share),
            crowding: (1.6 * black / active.percentile(0.9).max(f32::MIN_POSITIVE)).min(1.0),
            peak: excess(active.percentile(1.0 - 0.003 / occupancy)),
            mean: active.mean(excess),
            mean_square: active.mean(|share| excess(share).powi(2)),
            occupancy,
            live: mean.x,
            afterglow: mean.z,
            ages: [0.01, 0.5, 0.99].map(|rank| ages.percentile(rank)),
        }
    }
}

/// Values in rising order.
struct Histogram(Vec<f32>);

impl Histogram {
    fn of(values: impl Iterator<Item = f32>) -> Self {
        let mut values = Vec::from_iter(values);
        values.sort_unstable_by(f32::total_cmp);
        Self(values)
    }

    /// `rank` runs from 0 to 1. With no values it gives zero.
    fn percentile(&self, rank: f32) -> f32 {
        self.0.get((rank * self.0.len() as f32) as usize).copied().unwrap_or(0.0)
    }

    fn mean(&self, term: impl Fn(f32) -> f32) -> f32 {
        self.0.iter().map(|&value| term(value)).sum::<f32>() / self.0.len().max(1) as f32
    }

    /// For shares of cells: from 0 where pixels differ as they would if each cell were drawn by lot,
    /// to 1 where they differ far more. Stretching the first kind would invent structure.
    fn structure(&self, zoom: f64) -> f32 {
        let median = f64::from(self.percentile(0.5));
        // The quartiles of a normal distribution are 1.35 deviations apart. The count pyramid's
        // rounding adds a little.
        let spread = f64::from(self.percentile(0.75) - self.percentile(0.25)) / 1.35;
        let deviation = (spread - 0.002 * median).max(0.0);
        // The filter spreads a pixel over about twice its area.
        let cells = 2.0 / (zoom * zoom);
        let by_chance = (median * (1.0 - median) / cells).max(f64::MIN_POSITIVE);
        (progress(deviation * deviation / by_chance, 2.5..7.0) * farness(zoom)) as f32
    }
}

/// From 0 where single cells can be seen, to 1 where a pixel holds whole objects.
pub fn farness(zoom: f64) -> f64 {
    1.0 - progress(zoom, 0.08..0.8)
}
