//! Looks into the near future of some cells for what will be worth a close look: a spaceship with a clear
//! run ahead of it, or else the liveliest place.

use glam::DVec2;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::cpu::sparse::Sparse;
use crate::life::{Cell, Pattern, Rect, Rule, Size, Topology};
use crate::view::Point;

/// The generations that pass while the camera dives, and that it may then stay for.
const DIVE: u64 = 60;
const HORIZON: u64 = 200;
/// A spaceship must last so long, or there would be nothing to follow.
const SHORTEST_RUN: u64 = 112;
/// Still lifes and the common oscillators are back after this.
const QUIET_PERIOD: u64 = 12;
const LONGEST_PERIOD: u64 = 16;
const LARGEST_SHIP: usize = 60;
/// Activity is added up in squares of this side.
const SQUARE: i64 = 24;

/// Something to look at. Its times are generations since the cells were read.
#[derive(Clone, Copy, Debug)]
pub(super) struct Sight {
    pub at: Point,
    /// In cells a generation. It is zero for a place.
    pub velocity: DVec2,
    pub lasts: u64,
}

impl Sight {
    pub fn is_spaceship(self) -> bool {
        self.velocity != DVec2::ZERO
    }
}

struct Ship {
    cells: Pattern,
    period: u64,
    shift: Cell,
}

/// `cells` are all those of `window`. What comes from beyond it cannot be foreseen, so a sight lies at
/// least `margin` inside it. `None` if nothing stirs.
pub(super) fn find(rule: Rule, cells: &Pattern, window: Rect, margin: i64) -> Option<Sight> {
    let (size, (dx, dy)) =
        (Size::new(window.width as u32, window.height as u32), window.shift_to_centre());
    let (cells, inner) = (cells.clone().translated(dx, dy), size.centred().widened(-margin));
    let mut future = Sparse::new(rule, Topology::Torus(size), &cells);
    let (mut ships, mut longest_run) = (Vec::new(), None);
    let (mut at_dive, mut liveliest) = (FxHashSet::default(), None);
    for generation in 1..=HORIZON {
        future.step();
        let live = || FxHashSet::from_iter(future.to_pattern().cells());
        match generation {
            QUIET_PERIOD if !rule.has_b0() => ships = spaceships(rule, &cells, &live()),
            DIVE => at_dive = live(),
            _ if generation == DIVE + QUIET_PERIOD => {
                liveliest =
                    busiest(at_dive.symmetric_difference(&live()).filter(|&&it| inner.holds(it)))
            }
            _ => {}
        }
        // A ship has its first shape again after each period, and one look in several will do.
        let is_due = |ship: &Ship| generation % LONGEST_PERIOD.next_multiple_of(ship.period) == 0;
        if ships.iter().any(is_due) {
            let live = live();
            ships.retain(|ship| {
                let flown = ship.after(generation);
                !is_due(ship) || flown.cells().all(|cell| inner.holds(cell) && live.contains(&cell))
            });
            let largest =
                ships.iter().filter(|it| is_due(it)).max_by_key(|it| it.cells.population());
            longest_run = largest.and_then(|ship| ship.sight(generation)).or(longest_run);
        }
    }
    let place = liveliest.map(|at| Sight { at, velocity: DVec2::ZERO, lasts: HORIZON });
    let sight = longest_run.filter(|ship| ship.lasts >= SHORTEST_RUN).or(place)?;
    Some(Sight { at: sight.at - DVec2::new(dx as f64, dy as f64), ..sight })
}

/// The middle of the changes in the square that has most of them.
fn busiest<'a>(changes: impl Iterator<Item = &'a Cell>) -> Option<Point> {
    let mut squares = FxHashMap::<Cell, (u32, DVec2)>::default();
    for &(x, y) in changes {
        let (count, sum) = squares.entry((x.div_euclid(SQUARE), y.div_euclid(SQUARE))).or_default();
        (*count, *sum) = (*count + 1, *sum + DVec2::new(x as f64, y as f64));
    }
    let (count, sum) = squares.into_values().max_by_key(|(count, _)| *count)?;
    Some((sum / f64::from(count)).into())
}

/// The groups of `cells` that would fly by themselves. `later` is a quiet period on, and spares it the ash.
fn spaceships(rule: Rule, cells: &Pattern, later: &FxHashSet<Cell>) -> Vec<Ship> {
    let mut left = FxHashSet::from_iter(cells.cells());
    let flood = |first: Cell| {
        let mut group = vec![left.take(&first)?];
        let mut visited = 0;
        // Cells that are two apart have a neighbour in common.
        while let Some(&cell) = group.get(visited) {
            group.extend(Rect::of_cell(cell).widened(2).cells().filter(|near| left.remove(near)));
            visited += 1;
        }
        (group.len() <= LARGEST_SHIP).then(|| Pattern::from_iter(group))
    };
    let groups = cells.cells().filter(|cell| !later.contains(cell)).filter_map(flood);
    groups.filter_map(|group| Ship::of(rule, group)).collect()
}

impl Ship {
    fn of(rule: Rule, cells: Pattern) -> Option<Self> {
        let (mut alone, from) = (Sparse::new(rule, Topology::Open, &cells), cells.bounds()?);
        let (period, shift) = (1..=LONGEST_PERIOD).find_map(|period| {
            alone.step();
            let now = (alone.population() == cells.population()).then(|| alone.to_pattern())?;
            let shift = now.bounds().map(|to| (to.left - from.left, to.top - from.top))?;
            (now.translated(-shift.0, -shift.1) == cells).then_some((period, shift))
        })?;
        (shift != (0, 0)).then_some(Self { cells, period, shift })
    }

    fn after(&self, generations: u64) -> Pattern {
        let laps = (generations / self.period) as i64;
        self.cells.clone().translated(laps * self.shift.0, laps * self.shift.1)
    }

    fn sight(&self, lasts: u64) -> Option<Sight> {
        let velocity = DVec2::new(self.shift.0 as f64, self.shift.1 as f64) / self.period as f64;
        Some(Sight { at: Point::middle(self.cells.bounds()?), velocity, lasts })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::world::tests::{GLIDER, drawn};

    fn sight_among(objects: &[(&str, i64, i64)]) -> Option<Sight> {
        let cells = objects.iter().flat_map(|&(rows, x, y)| drawn(rows, 1000 + x, y));
        find(Rule::LIFE, &cells.collect(), Rect::centred(300, 200).translated(1000, 0), 10)
    }

    #[test]
    fn it_prefers_a_spaceship_with_a_clear_run_then_a_fire_and_never_ash() {
        let (ash, fire) = ([("OO/OO", -90, -50), ("OOO", 100, 0)], (".OO/OO./.O.", -80, 40));
        let (doomed, free) = ((GLIDER, -100, -60), (GLIDER, 20, -30));
        assert!(sight_among(&ash).is_none());
        let ship = sight_among(&[ash[0], ash[1], fire, doomed, free]).unwrap();
        assert_eq!((ship.at, ship.velocity), ((1021.5, -28.5).into(), DVec2::splat(0.25)));
        let place = sight_among(&[ash[1], fire]).unwrap();
        assert!(
            place.velocity == DVec2::ZERO
                && (place.at - Point::from((920.0, 40.0))).length() < 25.0
        );
    }
}
