//! The format of a *change map*, which says when each block of cells last changed. Trails, ages and
//! the history are drawn from it.
//!
//! A *check* compares each block with a signature from the check before, and gives a [`Stamp`] to
//! those that differ. Any engine can do that. The stamps lie in a texture as a [`StampLayout`] says,
//! and `shaders/common/stamps.wgsl` reads them.

use glam::{I64Vec2, UVec2};

use crate::gpu::{Area, Grid};
use crate::life::{Cell, Rect};

/// The most blocks in a map of a whole grid. Its texture then takes 32 MiB.
const MAX_BLOCKS: u64 = 1 << 22;
/// The longest side of that texture, which every device with WebGPU takes.
const MAX_SIDE: u32 = 8192;
/// With these, the coarsest blocks are 128 times as wide as the finest.
const LAYERS: u32 = 8;

/// When a block changed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stamp(u32);

impl Stamp {
    /// Leaves a block's stamp as it is.
    pub const NONE: Self = Self(0);
    /// The most generations that a stamp can count.
    pub const MAX_AGE: u64 = 1 << 30;

    /// For a change that was seen so many generations after the map began.
    /// Later ones wrap around, by an odd number so that steps of a power of two do not meet.
    pub fn after(generations: u64) -> Self {
        Self(2 * ((generations % (Self::MAX_AGE + 1)) as u32 + 1))
    }

    /// The same time, for a change that the rule did not make.
    pub fn guessed(self) -> Self {
        Self(self.0 | 1)
    }

    pub fn is_guessed(self) -> bool {
        self.0 & 1 == 1
    }

    /// The generations between two stamps.
    pub fn distance_to(self, other: Self) -> u32 {
        (self.0 >> 1).abs_diff(other.0 >> 1)
    }

    pub fn bits(self) -> u32 {
        self.0
    }
}

/// The shape of a map. Its *layers* lie side by side, each with blocks twice as large as the one
/// before. It is checked in *strips*, which are 128 cells wide.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct StampLayout {
    /// A block of the first layer has `1 << level` cells a side.
    pub level: u32,
    pub layers: u32,
    /// In strips.
    pub size: UVec2,
}

/// One check of the single cells of a close-up. Their map wraps around, and follows the view.
#[derive(Clone, Copy, PartialEq)]
pub struct CellCheck {
    pub layout: StampLayout,
    /// Those of the grid that are checked.
    pub strips: Area,
    /// Where the grid lies. An open one moves by whole strips, and the map stays where it is on the plane.
    pub place: Rect,
    /// A strip is compared only if its last check had this number or the one before.
    pub number: u32,
    /// For the cells that have changed, and for all those of a strip that cannot be compared.
    pub stamps: [Stamp; 2],
}

impl StampLayout {
    /// The finest layout for a whole grid of this size that is cheap to check. `None` if the grid is
    /// too long for any.
    pub fn of_blocks(cells: UVec2) -> Option<Self> {
        let (whole, coarsest) = (Area::at_origin(cells), Grid::TEXEL_CELLS.ilog2());
        let finest = if whole.count() <= MAX_BLOCKS { 1 } else { 2 };
        let is_cheap = |&level: &u32| {
            whole.in_blocks(UVec2::splat(1 << level)).count() <= MAX_BLOCKS || level == coarsest
        };
        let mut layouts =
            (finest..=coarsest).filter(is_cheap).map(|level| Self::new(level, LAYERS, cells));
        layouts.find(|layout| layout.texture_size().max_element() <= MAX_SIDE)
    }

    /// The layout for the single cells of an area of this size.
    pub fn of_cells(cells: UVec2) -> Self {
        Self::new(0, 1, cells)
    }

    pub fn new(level: u32, layers: u32, cells: UVec2) -> Self {
        let unsized_map = Self { level, layers, size: UVec2::ZERO };
        Self { size: Area::at_origin(cells).in_blocks(unsized_map.strip_size()).max, ..unsized_map }
    }

    /// In cells. A strip holds at least four rows of blocks, so that it can stamp the coarser layers
    /// seldom.
    pub fn strip_size(self) -> UVec2 {
        UVec2::new(Grid::TEXEL_CELLS, (4 << self.level).max(16))
    }

    /// The column and the row on the plane of the first strip of a grid that has this corner.
    pub fn first_strip(self, corner: Cell) -> I64Vec2 {
        I64Vec2::from(corner).div_euclid(self.strip_size().as_i64vec2())
    }

    /// The rows of cells in a row of signatures. A block's signature is its cells, or at least 16
    /// bits.
    pub fn fold(self) -> u32 {
        match self.level {
            0..=2 => 1,
            3 => 4,
            level => 1 << level,
        }
    }

    /// The width of the first layer, which every later layer halves exactly.
    pub fn layer_width(self) -> u32 {
        ((self.size.x * Grid::TEXEL_CELLS) >> self.level).next_multiple_of(1 << (LAYERS - 1))
    }

    pub fn texture_size(self) -> UVec2 {
        let height = (self.size.y * self.strip_size().y) >> self.level;
        UVec2::new(self.layer_width() * self.layers.min(2), height)
    }

    /// The first texel of a layer.
    pub fn layer_origin(self, layer: u32) -> UVec2 {
        let all = 2 * self.layer_width();
        UVec2::new(all - (all >> layer), 0)
    }

    /// The blocks of a layer, across and down.
    pub fn layer_size(self, layer: u32) -> UVec2 {
        let cells = Area::at_origin(self.size * self.strip_size());
        cells.in_blocks(UVec2::splat(1 << (self.level + layer))).max
    }

    /// What to copy from the map of another grid, whose corner is at the cell `corner` of this map's:
    /// texels of the old map, each with the texel of this one that their corner goes to. Blocks that
    /// do not line up go to the nearest.
    pub fn inherited(self, old: Self, corner: I64Vec2) -> impl Iterator<Item = (Area, UVec2)> {
        (0..self.layers).filter_map(move |layer| {
            let level = self.level + layer;
            let source = level.checked_sub(old.level).filter(|&it| it < old.layers)?;
            let offset: I64Vec2 = (corner + (1 << level >> 1)) >> level;
            let min = offset.max(I64Vec2::ZERO);
            let max = (offset + old.layer_size(source).as_i64vec2())
                .min(self.layer_size(layer).as_i64vec2());
            min.cmplt(max).all().then(|| {
                let [from, to] =
                    [min, max].map(|it| (it - offset).as_uvec2() + old.layer_origin(source));
                (Area { min: from, max: to }, min.as_uvec2() + self.layer_origin(layer))
            })
        })
    }
}
