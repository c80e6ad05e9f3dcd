//! Chooses how bright a picture is, from the light meter's readings.
//!
//! From far off, a soup's activity varies little around its mean. Stretched, that is weather, and
//! unstretched it is a flat field. An [`Adaptation`] eases the readings, as an eye does, and an
//! [`Exposure`] turns the result into the shaders' curves.

use std::collections::VecDeque;
use std::time::Duration;

use glam::{Vec2, Vec3};

use super::meter::{Reading, Subject, farness};
use super::sampling::progress;
use crate::view::Mode;

/// The heat of a single active cell. The tone map gives it the palette's last colour.
const CELL_HEAT: f32 = 4.0;
/// The heat of the hottest pixels of a far view.
const PEAK_HEAT: f32 = 12.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Exposure {
    /// The `HeatCurve` of `shaders/render/heat.wgsl`.
    pub heat_curve: Vec3,
    /// The mean heat of the picture under that curve.
    pub mean_heat: f32,
    /// How much sparse live cells are brightened.
    pub lift: f32,
    /// The brightness of calm cells, from 0 to 1. Whole continents of them would outshine any fire.
    pub ash: f32,
    /// The strength of trails, from 0 to 1. Where they lie everywhere they would only be a haze.
    pub trails: f32,
    /// From 0 to 1: how far the picture is a crowd of stars, whose clusters show as clouds.
    pub clouds: f32,
    /// The usual share of active cells, and how far the hottest pixels are above the black point.
    pub activity: Vec2,
    /// The ages at the ends of the history's colours, and the power that spreads ages over them.
    pub age_curve: Vec3,
}

impl Exposure {
    pub fn new(reading: Reading, subject: Subject) -> Self {
        let zoom = subject.zoom;
        let (far, cells) = (farness(zoom) as f32, zoom.powi(-2).max(1.0) as f32);
        // A lone glider is a star at any zoom, and nothing needs more gain than that.
        let most_gain = CELL_HEAT * (0.5 * cells).max(cells.powf(1.2).min(2.4));
        let peak = reading.peak.max(PEAK_HEAT / most_gain);
        // Where fires are many, the curve bends, so that the hottest stand out. It stays straight for
        // a few embers, which must all shine, and for an even field, whose grain must not grow.
        let evenness = reading.mean / peak;
        let has_many = (evenness / 0.05).min((0.6 - evenness) / 0.2).clamp(0.0, 1.0);
        let bend = reading.crowding.max(0.85 * far * has_many);
        let mean = (1.0 - bend) * reading.mean + bend * reading.mean_square / peak;
        let judged = mean * reading.occupancy.powf(1.0 - 0.65 * far);
        let gain = [
            most_gain,
            PEAK_HEAT / peak,
            // A busier picture is brighter, but far from in proportion, and a lone glider is never dim.
            (0.36 + 0.24 * bend + 0.94 * progress(zoom, 0.4..5.0) as f32)
                * (reading.black + judged).max(1e-4).powf(0.2)
                / judged.max(1e-12),
        ]
        .into_iter()
        .fold(f32::MAX, f32::min)
        .max(0.0);

        let for_sparse = |target: f32, most: f32| (target / reading.live.max(1e-12)).min(most);
        let lift = match subject.mode {
            Mode::Plain | Mode::Density => 1.0,
            // Sparse cells are hard to see against white.
            Mode::Paper => cells.powf(0.7).min(12.0).max(for_sparse(0.03, 2.0 * cells - 1.0)),
            _ => (0.4 + 0.6 * progress(zoom, 0.2..1.0) as f32)
                .max(for_sparse(0.006, cells.powf(0.7))),
        };

        let [youngest, median, oldest] = reading.ages;
        let oldest = oldest.max(youngest + 0.02);
        let middle = ((median - youngest) / (oldest - youngest)).clamp(0.1, 0.58);
        Self {
            heat_curve: Vec3::new(reading.black, gain * (1.0 - bend), gain * bend / peak),
            mean_heat: gain * mean * reading.occupancy,
            lift,
            ash: (0.07 / reading.live.max(0.07)).powf(0.8),
            trails: (1.0 - reading.afterglow).max(0.0).powf(2.0 - progress(zoom, 1.0..4.0) as f32),
            clouds: reading.crowding,
            activity: Vec2::new(reading.active, peak),
            age_curve: Vec3::new(youngest, oldest, 0.58f32.ln() / middle.ln()),
        }
    }
}

/// The readings of the last moments. Each is forgotten after [`Self::TIME`], so a film that is
/// resumed needs only that many frames to have the same exposure.
#[derive(Default)]
pub struct Adaptation(VecDeque<(Duration, Subject, Reading)>);

impl Adaptation {
    pub const TIME: Duration = Duration::from_millis(800);
    /// A reading counts from so long before it was noted.
    const LEAD: f64 = 1.0 / 30.0;

    /// A picture that has not been metered is taken for a busy one, so that it starts dim.
    const UNMETERED: Reading = Reading {
        black: 0.0,
        active: 0.4,
        crowding: 0.0,
        peak: 1.0,
        mean: 0.4,
        mean_square: 0.2,
        occupancy: 1.0,
        live: 0.4,
        afterglow: 1.0,
        ages: [0.0, 0.5, 1.0],
    };

    pub fn note(&mut self, time: Duration, subject: Subject, reading: Reading) {
        self.0.push_back((time, subject, reading));
        while self.0.get(1).is_some_and(|next| time.saturating_sub(next.0) >= Self::TIME) {
            self.0.pop_front();
        }
    }

    /// Whether the reading still changes with time alone.
    pub fn is_easing(&self, time: Duration) -> bool {
        self.0.len() > 1 && self.0.back().is_some_and(|last| time < last.0 + Self::TIME)
    }

    /// Whether the latest reading is of this run of the world, and of no much later time.
    pub fn knows(&self, present: Subject) -> bool {
        self.0.back().is_some_and(|(_, latest, _)| {
            latest.lineage == present.lineage && latest.generation / 2 <= present.generation
        })
    }

    /// The mean of the readings, each weighed by how long it held, how lately, and how like the
    /// latest its subject is. `present` is what is being drawn.
    pub fn reading(&self, time: Duration, present: Subject) -> Reading {
        let Some(&(_, latest, last_reading)) = self.0.back().filter(|_| self.knows(present)) else {
            return Self::UNMETERED;
        };
        let mut sum = [0.0f64; size_of::<Reading>() / 4];
        let (mut total, mut counted) = (0.0, 0.0);
        for (noted, subject, reading) in self.0.iter().rev() {
            let age = time.saturating_sub(*noted).as_secs_f64() + Self::LEAD;
            let reached = 1.0 - (1.0 - age / Self::TIME.as_secs_f64()).max(0.0).powi(2);
            let weight = (reached - counted) * likeness(*subject, latest);
            (total, counted) = (total + weight, reached);
            let reading = [reading.magnified(present.zoom / subject.zoom)];
            let values: &[f32] = bytemuck::cast_slice(&reading);
            sum.iter_mut().zip(values).for_each(|(sum, &it)| *sum += weight * f64::from(it));
        }
        // The black point must not lag: far out, it is within a few per cent of the whole picture.
        let Reading { black, active, .. } = last_reading.magnified(present.zoom / latest.zoom);
        Reading { black, active, ..bytemuck::cast(sum.map(|it| (it / total) as f32)) }
    }
}

/// From 0 to 1. A dive or a leap in time changes the picture anyway, and the exposure keeps up.
fn likeness(a: Subject, b: Subject) -> f64 {
    let zoom = (a.zoom / b.zoom).ln() / 0.4;
    let time = ((a.generation as f64 + 30.0) / (b.generation as f64 + 30.0)).ln() / 0.4;
    f64::from((a.lineage, a.mode) == (b.lineage, b.mode)) * (-zoom * zoom - time * time).exp()
}
