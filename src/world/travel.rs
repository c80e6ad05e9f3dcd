//! Takes the seam out of a torus, for a camera that follows the live cells.
//!
//! While those span less than the torus, they never meet themselves around it, and behave just as on the
//! open plane. So a *travelling* torus runs as the open plane, where a spaceship flies on in a straight line
//! with its trail behind it. When the cells have spread too far, it is folded into a torus again, around
//! wherever they are.

use super::{World, new_epoch, open_plane};
use crate::engine::HashLifeUse;
use crate::life::{Edges, Rect, Size, Topology};

#[derive(Clone, Copy)]
pub(super) struct Travel {
    torus: Size,
    /// The generation at which to look how far the cells have spread.
    pub next_look: u64,
}

impl World {
    /// Has a torus travel from now on. Other worlds stay as they are.
    pub fn travel(&mut self) {
        if let (Topology::Torus(torus), false) = (self.topology, self.rule.has_b0()) {
            self.travel = Some(Travel { torus, next_look: 0 });
            self.engines.hashlife = HashLifeUse::Never;
        }
    }

    /// Whether a picture shows where the grid ends.
    pub fn has_visible_edges(&self) -> bool {
        self.edges() != Edges::Open && self.travel.is_none()
    }

    /// The generations that can be stepped before the cells of a travelling torus must be looked at. When
    /// there are none, it has them counted, and then folds or unfolds the torus.
    pub(super) fn generations_to_travel(&mut self) -> u64 {
        let Some(Travel { torus, next_look }) = self.travel else { return u64::MAX };
        if next_look > self.generation || self.owed() == 0 {
            return next_look.saturating_sub(self.generation);
        }
        let Some(count) = self.current_count() else {
            self.request_count();
            return 0;
        };
        let Some(live) = count.bounds else { return u64::MAX };
        let whole = torus.centred();
        // The cells spread by one at most, on each side, in a generation.
        let free = (whole.width - live.width).min(whole.height - live.height) / 2;
        let (dx, dy) = live.shift_to_centre();
        let mut move_to = |place: Rect| self.engine.reshape(place, (0, 0));
        let other = match self.topology {
            Topology::Open if free == 0 => {
                move_to(whole.translated(-dx, -dy)).ok().map(|()| Topology::Torus(torus))
            }
            Topology::Torus(_) if 8 * free >= whole.width.min(whole.height) => {
                let moved = open_plane::around(live, 0, self.max_memory, &self.factory, move_to);
                moved.ok().map(|()| Topology::Open)
            }
            _ => None,
        };
        if let Some(topology) = other {
            self.set_rule(self.rule, topology);
            self.set_live(Some(live));
            self.epoch = new_epoch();
        }
        // Cells that fill the torus are looked at ever less often.
        let wait = if self.topology.is_open() { free } else { (self.generation / 16).max(4) };
        self.travel = Some(Travel { torus, next_look: self.generation.saturating_add(wait) });
        if other.is_some() { 0 } else { wait }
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
