//! One rule's torus, to be watched as a living thumbnail.

use crate::cpu::sparse::Sparse;
use crate::life::{Pattern, Rect, Rule, Size, Soup, Topology};

/// A soup on a torus that it fills.
pub struct Specimen {
    engine: Sparse,
    size: Size,
}

impl Specimen {
    pub fn new(soup: Soup, rule: Rule) -> Self {
        Self::of_cells(&soup.to_pattern(), soup.size, rule)
    }

    /// The same from the soup's cells, which saves sowing it again for each rule.
    pub fn of_cells(cells: &Pattern, size: Size, rule: Rule) -> Self {
        Self { engine: Sparse::new(rule, Topology::Torus(size), cells), size }
    }

    pub fn size(&self) -> Size {
        self.size
    }

    pub fn generation(&self) -> u64 {
        self.engine.generation()
    }

    pub fn advance(&mut self, generations: u32) {
        (0..generations).for_each(|_| self.engine.step());
    }

    /// Whether it will only stay as it is, or swap between two states.
    pub fn is_at_rest(&self) -> bool {
        self.engine.awake_tiles() == 0
    }

    /// The live cells, within [`Size::centred`].
    pub fn pattern(&self) -> Pattern {
        self.engine.to_pattern()
    }

    /// Whether each cell is alive, in reading order.
    pub fn cells(&self) -> Vec<bool> {
        let Rect { left, top, width, height } = self.size.centred();
        let mut cells = vec![false; (width * height) as usize];
        for run in self.pattern().runs() {
            let first = (run.y - top) * width as i64 + run.x - left;
            cells[first as usize..][..run.length as usize].fill(true);
        }
        cells
    }
}
