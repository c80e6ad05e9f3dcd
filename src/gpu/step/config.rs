//! How a grid evolves, and how that specialises the shaders that import `step::stream`.

use super::circuit::{Circuit, Gates};
use super::shape::Rows;
use crate::gpu::{Grid, Shader};
use crate::life::Rule;

/// How a grid evolves: its rule, its edges, and how the rule gets into the kernels.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct StepConfig {
    pub rule: Rule,
    /// Whether the grid is a torus. Otherwise all beyond it is dead.
    pub wraps: bool,
    /// Whether the kernels have the rule compiled in. They are faster so, but the driver must
    /// compile each new rule. Otherwise they read it from their parameters.
    pub is_compiled: bool,
}

impl StepConfig {
    /// The shader of this name, set up to advance a grid of this width by `generations` at once.
    pub(in crate::gpu) fn specialise(
        self,
        name: &'static str,
        (rows, gates): (Rows, Gates),
        width: u32,
        generations: u32,
    ) -> Shader {
        // Interleaving a row and undoing that costs about what it saves in two generations.
        let is_interleaved = rows == Rows::Interleaved && generations > 2;
        let is_ragged = self.wraps && !width.is_multiple_of(rows.texels() * Grid::TEXEL_CELLS);
        // Interleaved words share two of their columns, of which either may be the cell's.
        let gates = if is_interleaved { Gates::Binary } else { gates };
        let circuit = || Circuit::of(self.rule, gates).wgsl() + "fn use_rule(rule: u32) {}";
        let generated = self.is_compiled.then(|| ("step::rule", circuit()));
        Shader { generated, ..Shader::new(name) }
            .with_number("GENERATIONS", generations)
            .with_flag("WIDE", rows != Rows::Narrow)
            .with_flag("INTERLEAVED", is_interleaved)
            .with_flag("DEAD_EDGES", !self.wraps)
            .with_flag("RAGGED_TORUS", is_ragged)
    }

    /// The shader of this name, which imports `read::look_ahead`, set up for a grid of this width.
    pub fn looking_ahead(self, name: &'static str, width: u32) -> Shader {
        self.specialise(name, (Rows::Narrow, Gates::Binary), width, 3)
    }

    /// Which tile flags make the tiles around them need stepping, when a grid is to advance by
    /// `generations`. Zero if no tile can be skipped.
    pub(in crate::gpu) fn wake_flags(self, grid: &Grid, generations: u32) -> u32 {
        match grid.last_step() {
            // What came back to itself after the last step does so after any multiple of it.
            Some(last) if generations.is_multiple_of(last) => Grid::CHANGED,
            // A blinker that is unchanged after 6 is not after 1. Only empty space is safe.
            Some(_) if !self.rule.has_b0() => Grid::CHANGED | Grid::OCCUPIED,
            _ => 0,
        }
    }
}

/// The cost of streaming one tile through `generations` stages, loads and stores included.
pub(in crate::gpu) fn tile_cost(grid: &Grid, generations: u32) -> u64 {
    u64::from((grid.tile_rows().min(grid.size().height) + 2 * generations) * (generations + 4))
}
