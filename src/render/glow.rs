//! The soft light of a frame, in floating-point targets of a lower resolution: the bloom around
//! activity, and the trails or the history.
//!
//! ```text
//! counts ─► heat ─► ½ ─► ¼ ─► … ─► widest halo          change maps
//!                   │    │              │                    │
//!                   + ◄─ + ◄─ … ◄───────┘                    ▼
//!                   └──────────────────────────────────►   glow  ─► the last pass
//! ```

use glam::{UVec2, Vec2, Vec4};
use wgpu::TextureFormat::{Rg16Float, Rgba16Float};

use super::exposure::Exposure;
use super::quad::{Program, Target};
use super::sampling::{Sampling, pair, progress};
use crate::gpu::kernel::Binding::ReadFiltered;
use crate::gpu::{Commands, Gpu, Shader};
use crate::life::Size;
use crate::view::{Mode, View};

/// The pixels of the widest halo are this many of the view's, across.
const WIDEST_SIDE: u32 = 128;
/// The same for the halo that shows where stars cluster.
const CLOUD_SIDE: u32 = 8;

/// How many of the view's pixels, across, make one of the glow's. These are powers of two.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct GlowResolution {
    size: Size,
    heat_side: u32,
    side: u32,
}

impl GlowResolution {
    /// The most that a slow device can have the resolution halved.
    pub const MAX_HALVINGS: u32 = 2;

    /// `None` if the view has no glow.
    pub fn of(view: &View, halvings: u32) -> Option<Self> {
        let finest = if view.size.area() > 1 << 22 { 4 } else { 2 };
        let heat_side = finest << halvings;
        // The history's colours are the picture itself, and would blur.
        let is_history = view.look.mode == Mode::History;
        let side = if is_history { finest << (halvings / 2) } else { heat_side };
        let glows = view.look.mode.shows_activity() && view.look.glow > 0.0;
        (glows || is_history).then_some(Self { size: view.size, heat_side, side })
    }

    /// The size of a target with pixels of this side.
    fn target_size(self, side: u32) -> UVec2 {
        UVec2::new(self.size.width.div_ceil(side), self.size.height.div_ceil(side))
    }
}

pub struct Glow {
    pub resolution: GlowResolution,
    /// The heat, and then ever wider blurs of it.
    down: Vec<Target>,
    /// For each blur but the widest: the sum of it and all wider ones.
    up: Vec<Target>,
    result: Target,
}

impl Glow {
    pub fn new(gpu: &Gpu, resolution: GlowResolution) -> Self {
        let octaves = (WIDEST_SIDE / resolution.heat_side).ilog2();
        let target = |octave: u32| {
            let size = resolution.target_size(resolution.heat_side << octave);
            Target::new(gpu, "bloom", size, Rg16Float)
        };
        Self {
            resolution,
            down: (0..=octaves).map(target).collect(),
            up: (1..octaves).map(target).collect(),
            result: Target::new(gpu, "glow", resolution.target_size(resolution.side), Rgba16Float),
        }
    }

    /// The glow, and the side of its pixels.
    pub fn result(&self) -> (&Target, u32) {
        (&self.result, self.resolution.side)
    }

    pub fn render(&self, commands: &mut Commands, sampling: &Sampling, exposure: Exposure) {
        self.emit(commands, sampling, exposure);
        self.bloom(commands, sampling.view);
        self.compose(commands, sampling, exposure);
    }

    /// The part of a target that shows the grid, with room for filtering.
    fn cover(&self, sampling: &Sampling) -> [Vec2; 2] {
        sampling.cover(3.0 * f64::from(self.resolution.heat_side))
    }

    fn emit(&self, commands: &mut Commands, sampling: &Sampling, exposure: Exposure) {
        let side = self.resolution.heat_side;
        // A bilinear read covers about two pixels each way.
        let taps = side.ilog2();
        let shader = sampling.blurring_shader("render::emit").with_number("TAPS", taps);
        let parameters = &[
            &sampling.counts(side)[..],
            &[exposure.heat_curve.extend(0.0), pair(exposure.activity, Vec2::ZERO)],
        ]
        .concat();
        self.down[0].fill_within(
            commands,
            self.cover(sampling),
            Program { shader, parameters, textures: &sampling.levels() },
        );
    }

    /// Sums the halos into `up[0]`.
    fn bloom(&self, commands: &mut Commands, view: &View) {
        let shader = |goes_up| Shader::new("render::bloom").with_flag("GOES_UP", goes_up);
        for [source, target] in self.down.array_windows() {
            let parameters = &[pair(source.texel_size(), Vec2::ZERO)];
            let textures = &[(ReadFiltered, &source.view); 2];
            target.fill(commands, Program { shader: shader(false), parameters, textures });
        }
        let weight = |octave| self.weight(octave, view);
        let widest = self.down.len() - 1;
        // The clouds have the widest halo taken away, so that only their contrast is left.
        let narrower = self.total_weight(self.clouds().0, view) - weight(widest);
        let (mut source, mut source_weights) =
            (&self.down[widest], Vec2::new(weight(widest), -narrower));
        for (index, target) in self.up.iter().enumerate().rev() {
            let weights = pair(source_weights, Vec2::new(weight(index + 1), 0.0));
            let parameters = &[pair(source.texel_size(), Vec2::ZERO), weights];
            let textures = &[source, &self.down[index + 1]].map(|it| (ReadFiltered, &it.view));
            target.fill(commands, Program { shader: shader(true), parameters, textures });
            (source, source_weights) = (target, Vec2::ONE);
        }
    }

    /// The share of the heat that goes into the halo `down[octave]`. The finest stands in, partly, for those
    /// that a lower resolution leaves out.
    fn weight(&self, octave: usize, view: &View) -> f32 {
        let log_side = self.resolution.heat_side.ilog2() + octave as u32;
        let left_out = if octave == 1 { 2..log_side } else { 0..0 };
        let stand_in: f32 = left_out.map(|log| halo_weight(1 << log, view)).sum();
        halo_weight(1 << log_side, view) + 0.5 * stand_in
    }

    /// The sum of the weights of the halos in `up[index]`.
    fn total_weight(&self, index: usize, view: &View) -> f32 {
        (index + 1..self.down.len()).map(|octave| self.weight(octave, view)).sum()
    }

    /// The sum of halos that the clouds are drawn from, and its index in `up`.
    fn clouds(&self) -> (usize, &Target) {
        let index = (CLOUD_SIDE / 2 / self.resolution.heat_side).max(1).ilog2() as usize;
        (index, &self.up[index])
    }

    /// The last parameters of `glow.wgsl`, when it shows trails.
    fn trails(&self, sampling: &Sampling, exposure: Exposure) -> [Vec4; 5] {
        let (view, look, zoom) = (sampling.view, sampling.view.look, sampling.view.camera.zoom);
        let [head, tail] = look.trail_colours().map(|colour| colour - look.colours()[0]);
        let is_age = look.mode == Mode::Age;
        let detail = progress(zoom, if is_age { 0.7..1.2 } else { 2.0..4.0 }) as f32;
        // A trail that is thinner than a pixel of the glow is spread over all of it.
        let spread = (self.resolution.side as f32 / 2.0 / zoom.max(1.0) as f32).max(1.0);
        let (index, clouds) = self.clouds();
        let cloud_weight = self.total_weight(index, view).max(1e-9);
        [
            tail.extend(look.glow * exposure.trails * spread.sqrt().recip()),
            head.extend(look.glow * exposure.clouds),
            Vec4::new(detail, is_age.into(), 0.0, 0.0),
            pair(clouds.texel_size(), Vec2::new(cloud_weight, 1.0 / (1 << index) as f32)),
            Vec4::ZERO,
        ]
    }

    fn compose(&self, commands: &mut Commands, sampling: &Sampling, exposure: Exposure) {
        let GlowResolution { heat_side, side, .. } = self.resolution;
        let (view, bloom) = (sampling.view, &self.up[0]);
        let shows_history = view.look.mode == Mode::History;
        let (recall, stamps, blends_layers) = sampling.recall(side);
        let veil = self.total_weight(0, view) * exposure.mean_heat;
        let reading = pair(bloom.texel_size(), Vec2::new(veil, side as f32 / heat_side as f32));
        let colours =
            if shows_history { history(view, exposure) } else { self.trails(sampling, exposure) };
        let shader = sampling
            .blurring_shader("render::glow")
            .with_flag("BLENDS_LAYERS", blends_layers)
            .with_flag("SHOWS_RECENCY", sampling.shows_cell_detail())
            .with_flag("SHOWS_CLOUDS", exposure.clouds > 0.0)
            .with_flag("SHOWS_HISTORY", shows_history);
        let parameters = &[&sampling.counts(side)[..], &recall, &[reading], &colours].concat();
        let [fine, coarse] = sampling.levels();
        let textures = &[
            fine,
            coarse,
            stamps,
            (ReadFiltered, &bloom.view),
            (ReadFiltered, &self.clouds().1.view),
        ];
        self.result.fill_within(
            commands,
            self.cover(sampling),
            Program { shader, parameters, textures },
        );
    }
}

/// The share of the heat that is spread into the halo whose pixels have this side. Stars have tight
/// halos, and large cells wide ones.
fn halo_weight(side: u32, view: &View) -> f32 {
    let tightest = (0.6 * view.camera.zoom).clamp(4.0, 48.0);
    let octaves = (f64::from(side) / tightest).log2() as f32;
    let falloff = if octaves < 0.0 { 0.3f32 } else { 0.7 };
    let strength = 0.3 - 0.16 * progress(view.camera.zoom, 0.5..8.0) as f32;
    view.look.glow * strength * falloff.powf(octaves.abs())
}

/// The last parameters of `glow.wgsl`, when it shows the history.
fn history(view: &View, exposure: Exposure) -> [Vec4; 5] {
    let ground = view.look.colours()[0];
    let [youngest, oldest, power] = exposure.age_curve.into();
    let spare = [youngest, oldest, power, 0.0, 0.0];
    let colours = view.look.history_colours();
    std::array::from_fn(|index| (colours[index] - ground).extend(spare[index]))
}
