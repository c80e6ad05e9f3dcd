//! Life in Life: turns each cell of a grid into an OTCA metapixel.
//!
//! Brice Due's unit is a machine of B3/S23 that talks to its eight neighbours, and lights its square with
//! spaceships while it is alive. It can follow any B/S rule. Each of its two registers is a column of nine
//! eaters that lack one cell, and an eater that is made whole adds its number to the rule.

use std::collections::HashSet;

use rustc_hash::FxHashMap;

use crate::life::{Cell, NodeSink, Origin, Pattern, QuadtreeBuilder, Rect, Rule, Setup, Topology};
use crate::units::grouped;

const LEVEL: u32 = 11;
/// Cell (x, y) becomes the square whose top-left cell is (x, y) times this.
pub const SIDE: i64 = 1 << LEVEL;
/// The generations that one of the large cells' takes.
pub const PERIOD: u64 = 35_328;
/// A unit reaches this far into the squares of its neighbours.
const OVERLAP: i64 = 5;
/// The missing cell of the eater for 8 neighbours, in the registers of births and of survivals.
const REGISTERS: [Cell; 2] = [(148, 1404), (162, 1406)];
/// How far below that the eaters for 0 to 8 neighbours lie.
const EATERS: [i64; 9] = [112, 102, 92, 66, 56, 46, 20, 10, 0];
/// A place in a live unit that has guns and streams all around it.
const BUSY_PLACE: Cell = (200, 130);
/// The dead cells around a pattern that has no grid.
const MARGIN: i64 = 8;
pub const MAX_CELLS: u64 = 1 << 22;

#[derive(Debug, thiserror::Error)]
#[error("{0}x{1} cells are too many to turn into metapixels, which takes {max} at most", max = grouped(MAX_CELLS))]
pub struct TooManyCells(u64, u64);

pub struct LifeInLife {
    /// On the open plane, under B3/S23.
    pub setup: Setup,
    /// Where a close-up has most to show.
    pub focus: Cell,
}

/// Those of a square's 3×3 surroundings that have a unit, in reading order, and whether its own is alive.
type Surroundings = ([bool; 9], bool);

struct Layout {
    grid: Rect,
    live: HashSet<Cell>,
    /// The dead and the live unit, set to the rule, from the corner of their square.
    units: [Vec<Cell>; 2],
    tree: QuadtreeBuilder,
    squares: FxHashMap<Surroundings, u64>,
}

impl LifeInLife {
    /// The cells beyond the setup's grid are dead, whatever its edges.
    pub fn of(small: Setup) -> Result<Self, TooManyCells> {
        let extent = small.origin.extent();
        let grid = small.topology.grid().unwrap_or(extent.widened(MARGIN));
        if grid.area() > MAX_CELLS {
            return Err(TooManyCells(grid.width, grid.height));
        }
        // Only a pattern far out on the open plane is moved, since its large cells would leave the plane.
        let is_near = Rect::around_origin(1 << 32).contains(grid);
        let (dx, dy) = if is_near { (0, 0) } else { grid.shift_to_centre() };
        let (grid, cells) =
            (grid.translated(dx, dy), small.origin.into_pattern().translated(dx, dy));
        let middle = (grid.left + grid.width as i64 / 2, grid.top + grid.height as i64 / 2);
        let distance = |&(x, y): &Cell| (x - middle.0).pow(2) + (y - middle.1).pow(2);
        let (x, y) = cells.cells().min_by_key(distance).unwrap_or(middle);

        let units = ["dead-metapixel", "metapixel"].map(|name| programmed(name, small.rule));
        let (tree, squares) = Default::default();
        let mut layout = Layout { grid, live: cells.cells().collect(), units, tree, squares };
        let levels = (grid.width.max(grid.height) + 4).next_power_of_two().ilog2();
        let corner = (grid.left - 1, grid.top - 1);
        let root = layout.node(corner, levels) as u32;
        let centre =
            ((corner.0 + (1 << (levels - 1))) * SIDE, (corner.1 + (1 << (levels - 1))) * SIDE);
        let large = layout.tree.finish(root, LEVEL + levels, centre).unwrap_or_default();
        Ok(Self {
            setup: Setup {
                max_memory: small.max_memory,
                ..Setup::life(Origin::Pattern(large), Topology::Open)
            },
            focus: (x * SIDE + BUSY_PLACE.0, y * SIDE + BUSY_PLACE.1),
        })
    }
}

/// The cells of a unit of the library, with the eaters of a rule made whole.
fn programmed(name: &str, rule: Rule) -> Vec<Cell> {
    let unit = super::find(name).unwrap_or_default().cells;
    let (left, top) = unit.bounds().map_or((0, 0), |it| (it.left + OVERLAP, it.top + OVERLAP));
    let mended = [false, true].into_iter().zip(REGISTERS).flat_map(|(alive, (x, y))| {
        rule.counts(alive).map(move |neighbours| (x, y + EATERS[neighbours as usize]))
    });
    unit.translated(-left, -top).cells().chain(mended).collect()
}

impl Layout {
    /// The node for a square of the small world, 2^`levels` cells wide.
    fn node(&mut self, (x, y): Cell, levels: u32) -> u64 {
        let side = 1 << levels;
        if Rect::between(x, y, x + side, y + side).intersection(self.grid.widened(1)).is_none() {
            return 0;
        } else if levels == 0 {
            return self.square((x, y));
        }
        let quarters = [0, 1, 2, 3]
            .map(|at| self.node((x + at % 2 * side / 2, y + at / 2 * side / 2), levels - 1));
        let Ok(node) = self.tree.branch(LEVEL + levels, quarters);
        node
    }

    /// The node for one cell of the small world: its own unit, and what those around it reach into it.
    fn square(&mut self, (x, y): Cell) -> u64 {
        let offset = |index: usize| (index as i64 % 3 - 1, index as i64 / 3 - 1);
        let has_unit = std::array::from_fn(|index| {
            self.grid.holds((x + offset(index).0, y + offset(index).1))
        });
        let is_alive = self.live.contains(&(x, y));
        *self.squares.entry((has_unit, is_alive)).or_insert_with(|| {
            let cells = (0..9).filter(|&index| has_unit[index]).flat_map(|index| {
                // The two units differ only within their own square.
                let (unit, (dx, dy)) =
                    (&self.units[usize::from(is_alive && index == 4)], offset(index));
                unit.iter().map(move |(x, y)| (x + dx * SIDE, y + dy * SIDE))
            });
            let cells = Pattern::from_iter(cells.filter(|(x, y)| (x | y) >> LEVEL == 0));
            let Ok(node) = cells.to_nodes((SIDE / 2, SIDE / 2), LEVEL, &mut self.tree);
            node
        })
    }
}
