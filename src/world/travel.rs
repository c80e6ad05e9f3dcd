//! Keeps the live cells of a torus away from its seam, for a camera that follows them.
//!
//! A torus is the same everywhere, so its grid may lie anywhere on the plane, as long as it holds all the
//! live cells. A *travelling* torus moves its grid along with them. A spaceship then flies on in a straight
//! line, and the picture has no seam to show.

use super::{World, new_epoch};
use crate::life::{Edges, Rect, growth};

impl World {
    /// Has a torus travel from now on. Other worlds stay as they are.
    pub fn travel(&mut self) {
        self.travel_check = self.topology.wraps().then_some(0);
    }

    /// Whether a picture shows where the grid ends.
    pub fn has_visible_edges(&self) -> bool {
        self.edges() != Edges::Open && self.travel_check.is_none()
    }

    /// The generations that can be stepped before a cell might cross the seam. When there are none, it
    /// has the cells counted, and then moves the grid.
    pub(super) fn generations_before_seam(&mut self) -> u64 {
        let Some(check) = self.travel_check else { return u64::MAX };
        if check > self.generation || self.owed() == 0 {
            return check.saturating_sub(self.generation);
        }
        let Some(count) = self.current_count() else {
            self.request_count();
            return 0;
        };
        let Some(live) = count.bounds else { return u64::MAX };
        let (dx, dy) = live.shift_to_centre();
        let centred = Rect::centred(self.place().width, self.place().height).translated(-dx, -dy);
        let [mut margin, best] = [self.place(), centred].map(|it| growth::margin(live, it));
        let moves = 2 * margin < best && self.engine.reshape(centred, (0, 0)).is_ok();
        if moves {
            (margin, self.epoch) = (best, new_epoch());
        }
        // Cells that reach all the way round have no seam to avoid. They are looked at ever less often.
        let free = if margin > 0 { margin } else { (self.generation / 16).max(4) };
        self.travel_check = Some(self.generation.saturating_add(free));
        if moves { 0 } else { free }
    }
}

#[cfg(test)]
mod tests {
    use crate::engine::on_fast_engines;
    use crate::life::reference::evolve;
    use crate::life::{Edges, Origin, Pattern, Rule, Setup, Size, Topology};
    use crate::world::tests::{GLIDER, drawn, start};

    on_fast_engines!(a_travelling_torus_has_the_cells_of_one_that_stays);

    fn a_travelling_torus_has_the_cells_of_one_that_stays() {
        let (size, r_pentomino) = (Size::new(23, 17), ".OO/OO./.O.");
        let torus = Topology::Torus(size);
        for rows in [GLIDER, r_pentomino] {
            let first = Pattern::from_iter(drawn(rows, 7, 2));
            let mut world = start(Setup::life(Origin::Pattern(first.clone()), torus));
            world.travel();
            world.advance(200);
            let cells = world.download().unwrap();
            let wrapped = Pattern::from_iter(cells.cells().filter_map(|cell| torus.locate(cell)));
            assert_eq!(wrapped, evolve(Rule::LIFE, Edges::Torus, size.centred(), &first, 200));
            assert!(rows != GLIDER || cells == first.translated(50, 50), "{cells:?}");
        }
    }
}
