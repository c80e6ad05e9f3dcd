//! The step kernels of one grid. Each is compiled when it is first needed, and replaced by a
//! simpler one if it fails its self-test.

use super::circuit::Gates;
use super::passes::{StepPipeline, Variant};
use super::self_test::SelfTest;
use crate::gpu::kernel::Kernel;
use crate::gpu::{Batch, Gpu, GpuError, Grid, Shape, StepConfig};

/// The generations that one dispatch can advance. Each divides the one before it, and the long
/// ones are multiples of the periods 2 and 3, so that ash comes out as it went in.
pub(in crate::gpu) const LENGTHS: [u32; 4] = [12, 6, 3, 1];
/// With these, an even advance passes through even generations only, so that B0 does not flash.
const B0_LENGTHS: [u32; 4] = [12, 6, 2, 1];
/// The kernels that read the rule at run time exist so that nothing stalls, so they are few and
/// quick to compile.
const GENERAL_LENGTHS: [u32; 2] = [2, 1];

/// With fewer tiles than this, the passes that skip some cost more than they save.
const MIN_TILES_TO_SKIP: u64 = 64;

pub(in crate::gpu) struct StepPipelines {
    /// What all the kernels have in common. Its `generations` is the longest step allowed.
    variant: Variant,
    /// The kernels that have passed their self-test.
    passed: Vec<StepPipeline>,
    /// The self-test that is under way, and the length of the step that it tests.
    self_test: Option<(u32, SelfTest)>,
}

impl StepPipelines {
    pub fn new(gpu: &Gpu, grid: &Grid, config: StepConfig) -> Self {
        let (size, is_forced) = (grid.size(), gpu.is_shape_forced());
        // Narrow rows compile in half the time, and give a small grid twice the invocations.
        let is_small = size.width < 512 || size.area() < 1 << 22;
        let shape = if is_small && !is_forced { gpu.shape().narrowed() } else { gpu.shape() };
        let tracks_tiles = gpu.skips_tiles && (is_forced || grid.tile_count() >= MIN_TILES_TO_SKIP);
        log::info!(
            "a {size} grid steps with the kernel {}; skipping tiles: {tracks_tiles}",
            shape.name
        );
        // A strip steps a row of halo at each end for each generation. Where a GPU needs short strips
        // to be busy, the longest steps would spend most of their time on that.
        let has_short_strips =
            shape.strip_rows_on(gpu, size) < 64 && !gpu.is_software() && !is_forced;
        let gates = if shape == Shape::SIMPLE { Gates::Binary } else { gpu.gates };
        let (width, generations) =
            (size.width, shape.generations.min(if has_short_strips { 6 } else { 12 }));
        Self::of(Variant { config, shape, gates, width, generations, tracks_tiles })
    }

    fn of(variant: Variant) -> Self {
        Self { variant, passed: Vec::new(), self_test: None }
    }

    pub fn set_config(&mut self, config: StepConfig) {
        *self = Self::of(Variant { config, ..self.variant });
    }

    /// All that this grid would step with under another configuration.
    pub fn kernels_for(&self, config: StepConfig) -> Vec<Kernel> {
        let variant = Variant { config, ..self.variant };
        let of_length = |generations| Variant { generations, ..variant }.kernels();
        lengths(variant).flat_map(of_length).collect()
    }

    pub fn may_skip(&self) -> bool {
        self.variant.tracks_tiles
    }

    /// The kernel for the longest step of at most `wanted` generations, which must not be zero.
    /// While its self-test is under way the result is `None`, and the batch is used for that test.
    pub fn pipeline(
        &mut self,
        batch: &mut Batch,
        wanted: u64,
    ) -> Result<Option<StepPipeline>, GpuError> {
        let gpu = batch.gpu().clone();
        loop {
            let generations =
                lengths(self.variant).find(|&length| u64::from(length) <= wanted).unwrap_or(1);
            if let Some(pipeline) =
                self.passed.iter().find(|p| p.variant.generations == generations)
            {
                return Ok(Some(pipeline.clone()));
            }
            // A self-test is finished even if another length is wanted by now, or none might ever
            // end.
            let generations = self.self_test.as_ref().map_or(generations, |(length, _)| *length);
            let variant = Variant { generations, ..self.variant };
            let kernel = variant.step_kernel();
            let verdict = match gpu.verdict(&kernel) {
                Some(verdict) => verdict,
                None => {
                    let (_, self_test) = match &mut self.self_test {
                        Some(self_test) => self_test,
                        none => none.insert((generations, SelfTest::new(&gpu, variant)?)),
                    };
                    let Some(verdict) = self_test.advance(batch)? else { return Ok(None) };
                    if let (Some(wrong), Some(_)) = (&verdict, simpler(self.variant)) {
                        (gpu.on_warning)(&format!(
                            "the driver of {} miscompiles the kernel {} (in a self-test, {wrong}), so a \
                             simpler and slower one is tried. Update the driver or clear its shader cache, \
                             and run `lifescope doctor`",
                            gpu.name(),
                            variant.shape.name,
                        ));
                    }
                    let outcome = verdict
                        .as_ref()
                        .map_or("passed".into(), |wrong| format!("failed: {wrong}"));
                    log::debug!(
                        "self-test of the kernel {} for {generations} generations {outcome}",
                        variant.shape.name
                    );
                    gpu.record_verdict(kernel, verdict.clone());
                    verdict
                }
            };
            self.self_test = None;
            match (verdict, simpler(self.variant)) {
                (None, _) => self.passed.push(variant.compile(&gpu)),
                (Some(_), Some(simpler)) => *self = Self::of(simpler),
                (Some(wrong), None) => {
                    return Err(GpuError::Miscompiles { adapter: gpu.name(), wrong });
                }
            }
        }
    }
}

/// The lengths of a variant's steps, the longest first.
fn lengths(variant: Variant) -> impl Iterator<Item = u32> {
    let all = match variant.config {
        StepConfig { is_compiled: false, .. } => &GENERAL_LENGTHS[..],
        config if config.rule.has_b0() => &B0_LENGTHS,
        _ => &LENGTHS,
    };
    all.iter().copied().filter(move |&length| length <= variant.generations)
}

/// The variant to fall back to. The first fallback takes single steps in narrow rows. The second
/// also reads the rule at run time, and skips no tiles.
fn simpler(variant: Variant) -> Option<Variant> {
    if variant.shape != Shape::SIMPLE {
        return Some(Variant {
            shape: Shape::SIMPLE,
            gates: Gates::Binary,
            generations: 1,
            ..variant
        });
    }
    let config = StepConfig { is_compiled: false, ..variant.config };
    let plainest = Variant { config, tracks_tiles: false, ..variant };
    (variant.config.is_compiled || variant.tracks_tiles).then_some(plainest)
}
