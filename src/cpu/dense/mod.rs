//! A dense grid, which is stepped on every core with the widest available vectors.
//!
//! A [`DenseGrid`] holds two generations in the layout of `fold.rs`. For each step, `waking.rs`
//! finds the blocks that can change, and each rayon task advances a [`Patch`] of them through `stage.rs`. `write.rs` and
//! `read.rs` change and read its cells. Whatever needs them in plain rows takes a [`Bitmap`], or an
//! [`Outlook`] if it needs their future too. This folder may use `life` and the circuits of
//! `logic.rs`.

mod bitmap;
mod fold;
mod outlook;
mod patch;
mod read;
mod stage;
#[cfg(test)]
mod tests;
mod waking;
mod write;

use std::ops::Range;

use fearless_simd::{Level, dispatch};
use rayon::prelude::*;

use crate::life::{Rule, Size};

pub use bitmap::{Bitmap, Tile};
pub use fold::Fold;
use fold::{BLOCK_WIDTH, BlockRow};
pub use outlook::Outlook;
use patch::Patch;
use stage::Stage;
use waking::Flags;
pub use write::BlockCopy;

/// A bounded grid. It stores two generations, each at one bit a cell.
pub struct DenseGrid {
    fold: Fold,
    rule: Rule,
    wraps: bool,
    method: Method,
    /// Both generations, in one allocation. The system is more likely to refuse one oversized
    /// request than two of half the size.
    memory: Vec<BlockRow>,
    /// Which half of the memory is the present generation.
    front: usize,
    /// One entry for each block.
    flags: Vec<Flags>,
    /// The length of the step that set the flags.
    last_step: Option<usize>,
    unfinished: Option<Step>,
}

/// A step that has not reached the last block yet. It has written only to the back buffer.
struct Step {
    /// For each block, whether the step must compute it.
    awake: Vec<bool>,
    /// The flags that the blocks will have afterwards.
    flags: Vec<Flags>,
}

/// How a grid is stepped. The cells do not depend on it.
#[derive(Clone, Copy)]
pub struct Method {
    level: Level,
    /// Whether to skip settled blocks, take long steps, and use the named rules' own circuits.
    shortcuts: bool,
}

impl Method {
    pub fn fastest() -> Self {
        Self { level: Level::new(), shortcuts: true }
    }

    /// The fastest method of the many processors that have AVX2 alone, on one that has AVX-512 too.
    pub fn avx2_in_place_of_avx512() -> Option<Self> {
        match Level::new() {
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            level @ Level::Avx512(_) => {
                Some(Self { level: Level::Avx2(level.as_avx2()?), shortcuts: true })
            }
            _ => None,
        }
    }

    /// A method that shares as little as possible with the fastest, so that it can check that one.
    pub fn plain() -> Self {
        Self { level: Level::baseline(), shortcuts: false }
    }

    /// The most generations in one step.
    pub fn longest_step(self) -> u64 {
        if self.shortcuts { DenseGrid::LONGEST_STEP } else { 7 }
    }

    /// Runs code that is inlined into `work` with this method's vector instructions.
    #[inline(always)]
    pub fn vectorized<T>(self, work: impl FnOnce() -> T) -> T {
        dispatch!(self.level, _ => work())
    }

    /// Such as "AVX2, 8 threads".
    pub fn describe(self) -> String {
        let instructions = match self.level {
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            Level::Avx512(_) => "AVX-512",
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            Level::Avx2(_) => "AVX2",
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            Level::Sse4_2(_) | Level::Sse2(_) => "SSE",
            #[cfg(target_arch = "aarch64")]
            Level::Neon(_) => "NEON",
            #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
            Level::WasmSimd128(_) => "WebAssembly SIMD",
            _ => "portable code",
        };
        match rayon::current_num_threads() {
            1 => format!("{instructions}, 1 thread"),
            threads => format!("{instructions}, {threads} threads"),
        }
    }
}

/// One unit of parallel work: adjacent awake blocks, with their part of the next generation.
struct Task<'a> {
    block_y: usize,
    blocks: Range<usize>,
    next: &'a mut [BlockRow],
    flags: &'a mut [Flags],
}

impl DenseGrid {
    /// The longest side, in cells. No graphics adapter takes a longer one.
    pub const MAX_SIDE: u32 = 1 << 22;
    /// The most generations in one step. Multiples of it are fastest, because ash of period 2 or 3
    /// is then unchanged and can be skipped.
    pub const LONGEST_STEP: u64 = 12;

    /// An empty grid, which is a torus if it `wraps`, and otherwise has dead edges. `None` if the
    /// system refuses the memory.
    pub fn new(size: Size, rule: Rule, wraps: bool, method: Method) -> Option<Self> {
        let fold = Fold::new(size);
        let block_rows = usize::try_from(2 * fold.bytes() / BLOCK_WIDTH as u64).ok()?;
        let memory = bytemuck::allocation::try_zeroed_vec(block_rows).ok()?;
        let flags = vec![Flags::default(); fold.blocks()];
        let (last_step, unfinished) = (None, None);
        Some(Self { fold, rule, wraps, method, memory, front: 0, flags, last_step, unfinished })
    }

    pub fn fold(&self) -> Fold {
        self.fold
    }

    pub fn method(&self) -> Method {
        self.method
    }

    pub fn set_rule(&mut self, rule: Rule, wraps: bool) {
        self.interrupt();
        (self.rule, self.wraps) = (rule, wraps);
    }

    /// Takes a step of some generations, or the part of it that covers these blocks. The parts must
    /// come in order, and the cells change with the last. Gives the number of blocks that were awake
    /// in this part, and in the whole step.
    pub fn step(&mut self, generations: usize, blocks: Range<usize>) -> (usize, usize) {
        if blocks.start == 0 {
            self.abandon_step();
        }
        let mut step = self.unfinished.take().unwrap_or_else(|| Step {
            awake: self.awake_blocks(generations),
            flags: self.flags.clone(),
        });
        let in_part = |(index, &awake): (usize, &bool)| awake && blocks.contains(&index);
        let awake = Vec::from_iter(step.awake.iter().enumerate().map(in_part));
        self.compute(generations, &awake, &mut step.flags);
        let counts = [&awake, &step.awake].map(|awake| awake.iter().filter(|&&it| it).count());
        if blocks.end < self.fold.blocks() {
            (self.unfinished, self.last_step) = (Some(step), None);
        } else {
            (self.flags, self.front, self.last_step) =
                (step.flags, 1 - self.front, Some(generations));
        }
        counts.into()
    }

    fn compute(&mut self, generations: usize, awake: &[bool], flags: &mut [Flags]) {
        let (fold, wraps, level) = (self.fold, self.wraps, self.method.level);
        let stage = &*stage::for_rule(self.rule, self.method);
        let (first, second) = self.memory.split_at_mut(fold.blocks() * fold.block_height);
        let (cells, next) = if self.front == 0 { (&*first, second) } else { (&*second, first) };
        let run = |task: Task| {
            let (rows, columns) =
                (fold.rows_of(task.block_y), fold.columns_of(task.blocks.clone()));
            let patch = Patch { fold, cells, wraps, generations, rows, columns };
            dispatch!(level, _ => task.run(stage, &patch));
        };
        tasks(fold, awake, next, flags).into_par_iter().with_max_len(1).for_each(run);
    }

    /// Must come before any change other than a step.
    fn interrupt(&mut self) {
        self.abandon_step();
        self.last_step = None;
    }

    fn abandon_step(&mut self) {
        let Some(Step { awake, .. }) = self.unfinished.take() else { return };
        for (flags, _) in self.flags.iter_mut().zip(awake).filter(|(_, awake)| *awake) {
            *flags = Flags::written(flags.occupied);
        }
    }

    /// For each block, whether it must be computed. For the others, the back buffer already holds
    /// the next state.
    fn awake_blocks(&self, generations: usize) -> Vec<bool> {
        let fold = self.fold;
        // A region that the last step left unchanged is also unchanged by a step that is a multiple
        // of it. For any other length, only empty space can be skipped.
        let in_rhythm = self.last_step.is_some_and(|last| generations.is_multiple_of(last));
        if !self.method.shortcuts || (self.rule.has_b0() && !in_rhythm) {
            return vec![true; fold.blocks()];
        }
        waking::awake_blocks(fold, &self.flags, generations, in_rhythm)
    }
}

/// Groups the awake blocks into tasks. Wide patches waste least work on their halo, but there must
/// be enough tasks to keep every core busy.
fn tasks<'a>(
    fold: Fold,
    awake: &[bool],
    mut next: &'a mut [BlockRow],
    mut flags: &'a mut [Flags],
) -> Vec<Task<'a>> {
    let count = awake.iter().filter(|&&awake| awake).count();
    let widest = (count / (2 * rayon::current_num_threads())).clamp(2, stage::MAX_BLOCKS);
    let mut tasks = Vec::new();
    for (block_y, row) in awake.chunks(fold.blocks_across).enumerate() {
        let mut x = 0;
        for run in row.chunk_by(bool::eq) {
            let parts = if run[0] { run.len().div_ceil(widest) } else { 1 };
            for part in run.chunks(run.len().div_ceil(parts)) {
                let (part_next, part_flags);
                (part_next, next) = next.split_at_mut(part.len() * fold.block_height);
                (part_flags, flags) = flags.split_at_mut(part.len());
                let blocks = x..x + part.len();
                x = blocks.end;
                if run[0] {
                    tasks.push(Task { block_y, blocks, next: part_next, flags: part_flags });
                }
            }
        }
    }
    tasks
}

impl Task<'_> {
    #[inline(always)]
    fn run(self, stage: &Stage, patch: &Patch) {
        patch.advance(stage, self.next);
        let Fold { block_height, blocks_across, .. } = patch.fold;
        let first = (self.block_y * blocks_across + self.blocks.start) * block_height;
        let blocks = self.next.chunks(block_height).zip(patch.cells[first..].chunks(block_height));
        for ((next, before), flags) in blocks.zip(self.flags) {
            *flags = Flags::after_step(before, next);
        }
    }
}
