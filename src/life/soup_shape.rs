//! Where on a grid a soup is sown, and how it is mirrored.

use super::{Setup, Size, Symmetry, Topology};

/// What a soup covers on the open plane, unless it is given a patch.
pub const OPEN_SOUP: Size = Size::new(256, 160);

/// A grid that is made square for a kaleidoscope gets no more cells a side than this. From further
/// off, the eye no longer sees the symmetry.
const KALEIDOSCOPE_SIDE: u32 = 512;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct SoupShape {
    pub symmetry: Symmetry,
    /// The rectangle in the middle that is sown. `None` is the whole grid.
    pub patch: Option<Size>,
}

impl SoupShape {
    /// The shape of the soup that a world starts from, if it does.
    pub fn of(setup: &Setup) -> Option<Self> {
        let soup = setup.origin.soup()?;
        let whole = Self { symmetry: soup.symmetry, patch: None };
        let is_whole = soup.size == setup.topology.size().unwrap_or(whole.grid_from(OPEN_SOUP));
        Some(Self { patch: (!is_whole).then_some(soup.size), ..whole })
    }

    /// The grid to take in place of this one, on which the soup stays symmetric for ever, even once it has
    /// reached the edges. It is square if the symmetry has diagonals or quarter turns, and leaves
    /// equal margins on opposite sides of the patch.
    pub fn grid_from(self, size: Size) -> Size {
        let is_kept = self.patch.is_some() || size.width == size.height;
        let side =
            size.width.max(size.height).min(if is_kept { u32::MAX } else { KALEIDOSCOPE_SIDE });
        let size = if self.symmetry.needs_square() { Size::square(side) } else { size };
        let Some(patch) = self.patch.filter(|_| self.symmetry != Symmetry::None) else {
            return size;
        };
        let evened = |side: u32, sown: u32| side.saturating_add((side ^ sown) & 1);
        Size::new(evened(size.width, patch.width), evened(size.height, patch.height))
    }

    /// The topology in which to sow it, in place of this one, and the size of the soup.
    pub fn sown_in(self, topology: Topology) -> (Topology, Size) {
        let whole = Self { patch: None, ..self };
        let patch = self.patch.map(|patch| whole.grid_from(patch));
        let Some(size) = topology.size() else {
            return (topology, patch.unwrap_or(whole.grid_from(OPEN_SOUP)));
        };
        let grid = Self { patch, ..self }.grid_from(size);
        let within = |it: Size| Size::new(it.width.min(grid.width), it.height.min(grid.height));
        (topology.resized(grid), patch.map_or(grid, within))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::life::reference::evolve;
    use crate::life::{Density, Edges, Pattern, Rule, Soup};

    #[test]
    fn only_a_grid_that_must_change_for_a_kaleidoscope_is_made_small() {
        let shape = SoupShape { symmetry: Symmetry::Mirror8, patch: None };
        assert_eq!(shape.grid_from(Size::new(3840, 2160)), Size::square(512));
        assert_eq!(shape.grid_from(Size::square(3840)), Size::square(3840));
    }

    #[test]
    fn a_soup_keeps_its_symmetry_after_it_has_gone_round_the_torus() {
        type Map = fn(i64, i64, Size) -> (i64, i64);
        let mirror: Map = |x, y, size| (i64::from(size.width) - 1 - x, y);
        let diagonal: Map = |x, y, _| (y, x);
        let turn: Map = |x, y, size| (i64::from(size.width) - 1 - y, x);
        for (symmetry, map) in
            [(Symmetry::Mirror, mirror), (Symmetry::Mirror8, diagonal), (Symmetry::Rotate4, turn)]
        {
            for patch in [None, Some(Size::new(12, 9)), Some(Size::square(100))] {
                let (topology, size) =
                    SoupShape { symmetry, patch }.sown_in(Topology::Torus(Size::new(41, 24)));
                let first = Soup { symmetry, ..Soup::new(1, Density::HALF, size) }.to_pattern();
                let (rule, grid) = ("B34/S34".parse::<Rule>().unwrap(), topology.grid().unwrap());
                let cells = evolve(rule, Edges::Torus, grid, &first, 300);
                let cells = cells.translated(-grid.left, -grid.top);
                let image = cells.cells().map(|(x, y)| map(x, y, topology.size().unwrap()));
                assert!(cells.population() > 0, "{symmetry:?} in {patch:?}");
                assert_eq!(Pattern::from_iter(image), cells, "{symmetry:?} in {patch:?}");
            }
        }
    }
}
