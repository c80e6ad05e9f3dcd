//! A coarse map of where a world's live cells are, and the *subject* that it shows: the main body
//! of the cells, without the spaceships that have flown away from it.

use rustc_hash::FxHashMap;

use super::{Cell, Rect};

/// Cells form one cluster if they lie in touching squares of this side, or of a block's if that is
/// larger. It is more than the usual gap between the objects of ash.
const CLUSTER_SQUARE: u64 = 32;
/// A cluster of fewer cells may be a few gliders or a small spaceship.
const SMALLEST_BODY: u64 = 20;
/// A cluster is a body only if the largest has no more than so many times its cells.
const BODY_RATIO: u64 = 8;

/// The live cells of a region, counted by square blocks.
#[derive(Clone, Debug, PartialEq)]
pub struct PopulationMap {
    /// A whole number of blocks across and down.
    pub region: Rect,
    pub block_side: u64,
    /// The blocks that hold live cells, in reading order.
    pub blocks: Vec<Block>,
}

/// Some live cells: how many, and the smallest rectangle around them.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Block {
    /// It saturates.
    pub population: u64,
    pub bounds: Rect,
}

/// The blocks that a map will have, and how closely an engine must read them.
#[derive(Clone, Copy, Debug)]
pub struct MapPlan {
    /// A whole number of blocks across and down.
    pub region: Rect,
    pub block_side: u64,
    /// About how many cells are alive.
    pub population: u128,
}

impl MapPlan {
    /// The most blocks across or down.
    const MAX_BLOCKS: u64 = 128;
    /// Up to this population a missed glider would show, so every row is read.
    const SPARSE_POPULATION: u128 = 20_000;

    /// For a `region` of the grid that lies at `place`. Blocks are counted from that grid's corner.
    pub fn new(place: Rect, region: Rect, population: u128) -> Self {
        let inside = region.intersection(place).unwrap_or(Rect::of_cell((place.left, place.top)));
        let inside = inside.translated(-place.left, -place.top);
        let mut block_side = 1;
        loop {
            let region = inside.aligned(block_side).translated(place.left, place.top);
            if region.width.max(region.height) / block_side <= Self::MAX_BLOCKS {
                return Self { region, block_side, population };
            }
            block_side *= 2;
        }
    }

    pub fn is_sparse(self) -> bool {
        self.population <= Self::SPARSE_POPULATION
    }

    /// In a world that is not sparse, one row in so many will do.
    pub fn sampling_stride(self) -> u64 {
        // That reads about 16 runs of 128 cells in each block.
        (self.block_side.div_ceil(128) * self.block_side / 16).clamp(1, self.block_side)
    }
}

impl Block {
    pub fn merged(self, other: Self) -> Self {
        Self {
            population: self.population.saturating_add(other.population),
            bounds: self.bounds.union(other.bounds),
        }
    }
}

impl PopulationMap {
    /// The column and the row of a block, in a lattice of squares of this side.
    pub fn position(&self, block: &Block, side: u64) -> Cell {
        let (bounds, side) = (block.bounds, side as i64);
        ((bounds.left - self.region.left) / side, (bounds.top - self.region.top) / side)
    }

    /// The bounds of the subject. `None` if that is all the live cells: nothing has strayed, or
    /// there is no main body to stray from.
    pub fn subject(&self) -> Option<Rect> {
        let clusters = self.clusters();
        let largest = clusters.iter().map(|cluster| cluster.population).max()?;
        let merged = |is_wanted: &dyn Fn(&Block) -> bool| {
            clusters.iter().copied().filter(is_wanted).reduce(Block::merged)
        };
        let bodies = merged(&|it| it.population >= SMALLEST_BODY.max(largest / BODY_RATIO))?.bounds;
        // Small things close to the bodies are their outlying ash.
        let outskirts = bodies.widened(bodies.width.max(bodies.height) as i64 / 4);
        let (subject, all) = (merged(&|it| outskirts.contains(it.bounds))?, merged(&|_| true)?);
        let is_most = subject.population >= all.population.div_ceil(2);
        (is_most && subject.bounds != all.bounds).then_some(subject.bounds)
    }

    /// The connected components of the occupied squares, by flood fill.
    fn clusters(&self) -> Vec<Block> {
        let side = self.block_side.max(CLUSTER_SQUARE);
        let mut squares = FxHashMap::<Cell, Block>::default();
        for block in &self.blocks {
            let square = squares.entry(self.position(block, side));
            square.and_modify(|it| *it = it.merged(*block)).or_insert(*block);
        }
        let flood = |block: &Block| {
            let mut frontier = vec![self.position(block, side)];
            let mut cluster = squares.remove(&frontier[0])?;
            while let Some(position) = frontier.pop() {
                for near in Rect::of_cell(position).widened(1).cells() {
                    if let Some(square) = squares.remove(&near) {
                        cluster = cluster.merged(square);
                        frontier.push(near);
                    }
                }
            }
            Some(cluster)
        };
        self.blocks.iter().filter_map(flood).collect()
    }

    /// Maps some cells one by one.
    pub fn of_cells(cells: &super::Pattern, region: Rect, block_side: u64) -> Self {
        let mut map = Self { region, block_side, blocks: Vec::new() };
        let mut blocks = std::collections::BTreeMap::<Cell, Block>::new();
        for cell in cells.cells() {
            let block = Block { population: 1, bounds: Rect::of_cell(cell) };
            let (column, row) = map.position(&block, block_side);
            blocks.entry((row, column)).and_modify(|it| *it = it.merged(block)).or_insert(block);
        }
        map.blocks.extend(blocks.into_values());
        map
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The subject of solid squares, each given by its left, its top and its side.
    fn subject_of(squares: &[(i64, i64, i64)]) -> Option<Rect> {
        let cells = squares.iter().flat_map(|&(x, y, n)| Rect::between(x, y, x + n, y + n).cells());
        PopulationMap::of_cells(&cells.collect(), Rect::centred(4096, 4096), 32).subject()
    }

    #[test]
    fn the_subject_keeps_its_outlying_ash_and_other_bodies_and_drops_strays() {
        let (body, ash, stray) = ((0, 0, 10), (40, 0, 2), (900, -900, 2));
        assert_eq!(subject_of(&[body, ash, stray]), Some(Rect::between(0, 0, 42, 10)));
        assert_eq!(subject_of(&[body, (300, 0, 6), stray]), Some(Rect::between(0, 0, 306, 10)));
    }

    #[test]
    fn with_no_strays_or_no_main_body_everything_is_the_subject() {
        assert_eq!(subject_of(&[]), None);
        assert_eq!(subject_of(&[(0, 0, 10), (40, 0, 2)]), None);
        assert_eq!(subject_of(&[(0, 0, 3), (900, 900, 2)]), None);
        let dust = (1..12).map(|i| (150 * i, -150 * i, 2));
        assert_eq!(subject_of(&Vec::from_iter(dust.chain([(0, 0, 5)]))), None);
    }
}
