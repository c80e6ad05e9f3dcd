//! Finds the *orbit* of a pattern: the period after which it has its shape again, and how far it
//! has moved by then.

use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::analysis::search::{Pace, Stopped};
use crate::analysis::shape::Shape;
use crate::cpu::sparse::Sparse;
use crate::life::{Cell, Pattern, Rect, Rule, Topology};

/// On a torus, a pattern with more cells than this is not tested for movement.
const MAX_DRIFTING_CELLS: u64 = 2000;

/// The least period of a pattern, and how far it moves in one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Motion {
    pub period: u64,
    pub shift: Cell,
}

impl Motion {
    pub fn is_moving(self) -> bool {
        self.shift != (0, 0)
    }

    pub fn keeps_up_with(self, other: Self) -> bool {
        self.shift_in(other.period) == other.shift_in(self.period)
    }

    pub fn shift_in(self, periods: u64) -> Cell {
        (self.shift.0 * periods as i64, self.shift.1 * periods as i64)
    }
}

pub struct Orbit {
    pub motion: Motion,
    /// The population at each generation of a period.
    pub populations: Vec<u64>,
    /// The box around all the cells of a period and of the generation after.
    pub reach: Option<Rect>,
}

pub fn greatest_common_divisor(a: u64, b: u64) -> u64 {
    if b == 0 { a } else { greatest_common_divisor(b, a % b) }
}

/// The least common multiple, or `None` if it overflows.
pub fn common_period(a: u64, b: u64) -> Option<u64> {
    (a / greatest_common_divisor(a, b)).checked_mul(b)
}

/// The motion of all these together, if they have one velocity.
pub fn in_step(motions: &[Motion]) -> Option<Motion> {
    let first = *motions.first()?;
    let period = motions.iter().try_fold(1, |period, motion| {
        common_period(period, motion.period).filter(|_| motion.keeps_up_with(first))
    })?;
    let laps = i64::try_from(period / first.period).ok()?;
    let shift = first.shift.0.checked_mul(laps).zip(first.shift.1.checked_mul(laps))?;
    Some(Motion { period, shift })
}

pub async fn advance(engine: &mut Sparse, generations: u64, pace: &Pace) -> Result<(), Stopped> {
    for _ in 0..generations {
        let work = engine.awake_tiles() + 1;
        engine.step();
        pace.spend(work).await?;
    }
    Ok(())
}

pub async fn snapshot(engine: &Sparse, pace: &Pace) -> Result<Pattern, Stopped> {
    pace.spend(4 * engine.tiles() + 4).await?;
    Ok(engine.to_pattern())
}

pub fn shifted(cells: &Pattern, (dx, dy): Cell, topology: Topology) -> Pattern {
    cells.cells().filter_map(|(x, y)| topology.locate((x + dx, y + dy))).collect()
}

/// The shortest translation that takes `from` to `to`. With dead edges only zero counts, because no
/// pattern can keep moving there.
pub fn shift_between(from: &Pattern, to: &Pattern, topology: Topology) -> Option<Cell> {
    match topology {
        _ if from == to => Some((0, 0)),
        _ if from.population() != to.population() => None,
        Topology::Open => {
            let (old, new) = from.bounds().zip(to.bounds())?;
            let (dx, dy) = (new.left - old.left, new.top - old.top);
            let moved = from.runs().map(|run| (run.x + dx, run.y + dy, run.length));
            moved.eq(to.runs().map(|run| (run.x, run.y, run.length))).then_some((dx, dy))
        }
        Topology::Torus(_) if from.population() <= MAX_DRIFTING_CELLS => {
            let (first, targets) = (from.cells().next()?, FxHashSet::from_iter(to.cells()));
            let shifts =
                to.cells().filter_map(|(x, y)| topology.locate((x - first.0, y - first.1)));
            let fits = |&(dx, dy): &Cell| {
                let mut moved = from.cells().filter_map(|(x, y)| topology.locate((x + dx, y + dy)));
                moved.all(|cell| targets.contains(&cell))
            };
            let shortest = shifts.filter(fits).min_by_key(|(dx, dy)| dx.abs() + dy.abs());
            // If the opposite shift fits too, as with stripes that swap places, the pattern has no
            // direction and counts as an oscillator.
            shortest.filter(|&(dx, dy)| !fits(&(-dx, -dy)))
        }
        Topology::Torus(_) | Topology::Dead(_) => None,
    }
}

/// Runs cells on their own until they first come back, for `limit` generations at most.
pub async fn find(
    rule: Rule,
    topology: Topology,
    cells: &Pattern,
    limit: u64,
    pace: &Pace,
) -> Result<Option<Orbit>, Stopped> {
    let mut engine = Sparse::new(rule, topology, cells).with_trail();
    let mut populations = Vec::new();
    for period in 1..=limit {
        populations.push(engine.population());
        advance(&mut engine, 1, pace).await?;
        if engine.population() == cells.population()
            && let Some(shift) = shift_between(cells, &snapshot(&engine, pace).await?, topology)
        {
            let (motion, reach) = (Motion { period, shift }, engine.trail().bounds());
            return Ok(Some(Orbit { motion, populations, reach }));
        }
        if engine.awake_tiles() == 0 {
            break;
        }
    }
    Ok(None)
}

/// A cache of orbits on the open plane, by shape.
pub struct Orbits {
    rule: Rule,
    limit: u64,
    known: FxHashMap<Rc<Shape>, Option<Rc<Orbit>>>,
}

/// A group of cells that, left alone, returns to its shape: a still life, an oscillator or a
/// spaceship, or several that move together.
#[derive(Clone)]
pub struct Body {
    pub shape: Rc<Shape>,
    /// The orbit of the shape, placed with its corner at the origin.
    pub orbit: Rc<Orbit>,
    pub corner: Cell,
}

impl Orbits {
    pub fn new(rule: Rule, limit: u64) -> Self {
        Self { rule, limit, known: FxHashMap::default() }
    }

    /// The longest period that it finds.
    pub fn limit(&self) -> u64 {
        self.limit
    }

    pub async fn body(&mut self, cells: &Pattern, pace: &Pace) -> Result<Option<Body>, Stopped> {
        let Some(bounds) = cells.bounds() else { return Ok(None) };
        pace.spend(2 + cells.population() as usize / 4).await?;
        let shape = Shape::new(cells.cells());
        let (shape, orbit) = match self.known.get_key_value(&shape) {
            Some((shape, orbit)) => (shape.clone(), orbit.clone()),
            None => {
                let alone = shape.to_pattern();
                let orbit = find(self.rule, Topology::Open, &alone, self.limit, pace).await?;
                let found = (Rc::new(shape), orbit.map(Rc::new));
                self.known.insert(found.0.clone(), found.1.clone());
                found
            }
        };
        Ok(orbit.map(|orbit| Body { shape, orbit, corner: (bounds.left, bounds.top) }))
    }
}

impl Body {
    pub fn motion(&self) -> Motion {
        self.orbit.motion
    }

    /// Its phase some generations ago, and the position of its corner at the start of that period.
    pub fn rewound(&self, generations: u64) -> (u64, Cell) {
        let periods = generations.div_ceil(self.motion().period);
        let (dx, dy) = self.motion().shift_in(periods);
        (periods * self.motion().period - generations, (self.corner.0 - dx, self.corner.1 - dy))
    }

    pub fn cells(&self) -> impl Iterator<Item = Cell> {
        self.shape.cells().iter().map(|&(x, y)| (x + self.corner.0, y + self.corner.1))
    }

    /// The box around its cells, from now until it has come back.
    pub fn reach(&self) -> Rect {
        self.orbit.reach.expect("a body has cells").translated(self.corner.0, self.corner.1)
    }

    /// Whether it cannot feel the edges of this world before it has come back.
    pub fn is_clear_of_edges(&self, topology: Topology) -> bool {
        topology.contains(self.reach().widened(topology.wraps().into()))
    }
}
