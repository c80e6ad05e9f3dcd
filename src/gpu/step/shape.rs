//! The family of step kernels. They give the same cells, and suit different hardware.

use std::fmt;

use crate::gpu::{Gpu, Grid};
use crate::life::Size;

/// How an invocation holds a row of its strip. `shaders/step/rows.wgsl` has the details.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rows {
    /// One texel, with a fifth of the work spent on the halo.
    Narrow,
    /// Two texels, with a ninth of the work spent on the halo.
    Wide,
    /// Two texels, dealt out so as to need few shifts. It pays where a shift across two words takes
    /// three instructions, as on a CPU.
    Interleaved,
}

impl Rows {
    pub fn texels(self) -> u32 {
        if self == Self::Narrow { 1 } else { 2 }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shape {
    pub name: &'static str,
    pub rows: Rows,
    /// The most generations in one dispatch. Each keeps two rows in registers.
    pub generations: u32,
    /// The height of a strip, on a grid that is large and busy. Tall strips waste least on their
    /// halo. They are shorter where that is needed to keep the device busy, or to skip settled
    /// regions.
    pub strip_rows: u32,
    pub workgroup: u32,
}

const fn shape(
    name: &'static str,
    rows: Rows,
    generations: u32,
    strip_rows: u32,
    workgroup: u32,
) -> Shape {
    Shape { name, rows, generations, strip_rows, workgroup }
}

impl Shape {
    /// A software adapter gives a workgroup to one thread, so small ones spread best.
    const SOFTWARE: [Self; 2] = [
        shape("soft-wide", Rows::Interleaved, 12, 512, 8),
        shape("soft-narrow", Rows::Narrow, 12, 512, 8),
    ];
    /// These keep 60, 108 and 120 words in registers. Neighbouring invocations load neighbouring
    /// texels, and a 65536² grid has at least 131,072 strips.
    const HARDWARE: [Self; 3] = [
        shape("light", Rows::Narrow, 6, 128, 64),
        shape("wide", Rows::Wide, 6, 128, 64),
        shape("deep", Rows::Narrow, 12, 256, 128),
    ];
    /// For a driver that gets the others wrong.
    pub const SIMPLE: Self = shape("simple", Rows::Narrow, 1, 16, 64);

    pub fn all() -> impl Iterator<Item = Self> {
        Self::SOFTWARE.into_iter().chain(Self::HARDWARE).chain([Self::SIMPLE])
    }

    pub fn named(name: &str) -> Option<Self> {
        Self::all().find(|shape| shape.name == name)
    }

    /// The shapes that are worth measuring on this kind of adapter. The first is used until they
    /// have been.
    pub fn candidates(software: bool) -> &'static [Self] {
        if software { &Self::SOFTWARE } else { &Self::HARDWARE }
    }

    /// The height of its strips on a busy grid: whole tiles, and as many as leave the device enough
    /// strips.
    pub fn strip_rows_on(self, gpu: &Gpu, size: Size) -> u32 {
        let tile_rows = Grid::tile_rows_for(gpu, size);
        let across = size.width.div_ceil(self.rows.texels() * Grid::TEXEL_CELLS);
        let strips = u64::from(across) * u64::from(size.height.div_ceil(tile_rows));
        let spare = strips / gpu.enough_invocations();
        (spare.min((self.strip_rows / tile_rows).into()) as u32).max(1) * tile_rows
    }

    /// The share of a strip's work that goes into its own rows, and not into their halo.
    pub fn useful_share(self, strip_rows: u32) -> f64 {
        f64::from(strip_rows) / f64::from(strip_rows + 2 * self.generations)
    }

    pub fn narrowed(self) -> Self {
        Self { rows: Rows::Narrow, ..self }
    }
}

impl fmt::Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { name, generations, strip_rows, workgroup, .. } = self;
        let width = self.rows.texels() * Grid::TEXEL_CELLS;
        write!(
            f,
            "{name} (strips of {width}x{strip_rows}, steps of {generations}, workgroups of {workgroup})"
        )
    }
}
