//! Runs an experiment under many rules on the GPU, with `shaders/atlas/sweep.wgsl`.
//!
//! The rules go a *chunk* at a time, and each generation of a chunk is one dispatch. So a dispatch is
//! short whatever the experiment.

use std::collections::VecDeque;

use bytemuck::{Pod, Zeroable};
use glam::UVec2;
use wgpu::BufferUsages;

use super::{Experiment, Reading};
use crate::gpu::kernel::{Binding, BoundKernel, Kernel};
use crate::gpu::{Batch, Gpu, GpuError, Grid, Readback, Shader, SoupJob};
use crate::life::Rule;

const BINDINGS: &[Binding] = &[Binding::ReadBuffer, Binding::WriteBuffer, Binding::WriteBuffer];
/// The words of 32 cells in one generation of a chunk, of which three are kept. A software adapter
/// gets as many as fit a processor's cache.
const CHUNK_WORDS: u32 = 1 << 22;
const SOFTWARE_CHUNK_WORDS: u32 = 1 << 17;
/// It keeps a dispatch within the workgroups that every device takes.
const MAX_CHUNK_RULES: u32 = 1 << 16;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Stage {
    kind: u32,
    generation: u32,
    first_rule: u32,
    rule_count: u32,
}

const START: u32 = 0;
const STEP: u32 = 1;
const COUNT: u32 = 2;

pub struct GpuSweep {
    generations: u32,
    soup: Grid,
    /// `None` once the soup is in its grid.
    sowing: Option<SoupJob>,
    kernel: BoundKernel,
    readings: wgpu::Buffer,
    strips: u32,
    rule_words: u32,
    all_rules: u32,
    /// The next dispatch. It has no rules when there is none.
    next: Stage,
    /// The chunks that are on their way back, each with its number of rules.
    arriving: VecDeque<(Readback, u32)>,
}

impl GpuSweep {
    pub fn new(gpu: &Gpu, experiment: &Experiment, rules: &[Rule]) -> Result<Self, GpuError> {
        let (size, all_rules) = (experiment.soup().size, rules.len() as u32);
        let (strips, soup) = (size.width.div_ceil(32), Grid::new(gpu, size)?);
        let rule_words = strips * size.height;
        let room = if gpu.is_software() { SOFTWARE_CHUNK_WORDS } else { CHUNK_WORDS };
        let rule_count = (room / rule_words).clamp(gpu.workgroup(), MAX_CHUNK_RULES).min(all_rules);
        let buffer = |label, words: u32, usage| {
            gpu.buffer(label, 4 * u64::from(words), BufferUsages::STORAGE | usage)
        };
        let digits = buffer("atlas rules", all_rules, BufferUsages::COPY_DST);
        let bits = Vec::from_iter(rules.iter().map(|rule| rule.bits()));
        gpu.queue.write_buffer(&digits, 0, bytemuck::cast_slice(&bits));
        let words = buffer("atlas cells", 3 * rule_words * rule_count, BufferUsages::empty());
        let readings = buffer("atlas readings", 3 * rule_count, BufferUsages::COPY_SRC);
        Ok(Self {
            generations: experiment.generations(),
            sowing: Some(SoupJob::new(gpu, &soup, size.centred(), experiment.soup())),
            soup,
            kernel: kernel().bind(gpu, &[&digits, &words, &readings]),
            readings,
            strips,
            rule_words,
            all_rules,
            next: Stage { kind: START, generation: 0, first_rule: 0, rule_count },
            arriving: VecDeque::new(),
        })
    }

    /// Whether there is nothing left to do but to wait for the readings.
    pub fn is_encoded(&self) -> bool {
        self.next.rule_count == 0
    }

    /// Encodes what the batch has room for.
    pub fn encode(&mut self, batch: &mut Batch) {
        self.sowing.take_if(|sowing| sowing.advance(batch, &mut self.soup));
        while self.sowing.is_none() && !self.is_encoded() && batch.has_room() {
            let stage @ Stage { kind, first_rule, rule_count, .. } = self.next;
            batch.dispatch(&self.kernel, &self.soup, &stage, UVec2::new(rule_count, self.strips));
            // A word costs about as much here as a whole texel does in the step kernels.
            batch.spend(u64::from(rule_count * self.rule_words));
            self.next = if kind == COUNT {
                let readback = Readback::of_buffer(batch.commands(), &self.readings);
                self.arriving.push_back((readback, rule_count));
                let first_rule = first_rule + rule_count;
                let rule_count = rule_count.min(self.all_rules - first_rule);
                Stage { kind: START, generation: 0, first_rule, rule_count }
            } else {
                let generation = stage.generation + u32::from(kind == STEP);
                let kind = if generation < self.generations { STEP } else { COUNT };
                Stage { kind, generation, ..stage }
            };
        }
    }

    /// Appends the readings that have arrived, in the order of the rules.
    pub fn collect(&mut self, readings: &mut Vec<Reading>) -> Result<(), GpuError> {
        while let Some((readback, count)) = self.arriving.front()
            && let Some(bytes) = readback.try_take()?
        {
            let chunk = bytes.chunks(size_of::<Reading>()).take(*count as usize);
            readings.extend(chunk.map(bytemuck::pod_read_unaligned::<Reading>));
            self.arriving.pop_front();
        }
        Ok(())
    }
}

fn kernel() -> Kernel {
    Kernel { shader: Shader::new("atlas::sweep"), bindings: BINDINGS }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::gpu::shader::assert_same_layout;

    #[test]
    fn the_stage_matches_the_shader() {
        assert_same_layout!(kernel().shader, Stage { kind, generation, first_rule, rule_count });
    }
}
