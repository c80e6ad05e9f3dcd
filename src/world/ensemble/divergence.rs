//! Finds the cells in which a world and its twin differ.
//!
//! A difference spreads by one cell a generation at most. So only its *light cone* is read from the two
//! engines, and a small difference is cheap to follow in a grid of any size.

use crate::cpu::hashlife::Universe;
use crate::engine::{Answer, DeviceError, Wait};
use crate::life::{Cell, Ink, Pattern, Rect, Rule, Topology};
use crate::units::Bytes;
use crate::world::{Series, World};

/// A running world gets one frame without a comparison for each so many bytes that the last one read.
const BYTES_A_FRAME: u64 = 1 << 20;

pub struct Divergence {
    /// How many cells differ.
    pub series: Series,
    /// The latest generation that was compared, and its cells that differ. Those are `None` if there was
    /// too much to read.
    pub latest: Option<(u64, Option<Pattern>)>,
    /// Where the two worlds first differed, and when.
    origin: (u64, Rect),
    /// A generation, and a rectangle around all that differed then. `None` if nothing did.
    cone: (u64, Option<Rect>),
    pending: Option<(u64, [Reading; 2])>,
    /// How many more requests are let pass.
    rest: u64,
}

enum Reading {
    Awaited(Answer<Option<Pattern>>),
    Arrived(Option<Pattern>),
}

impl Divergence {
    /// For two worlds that differ in one cell at a generation.
    pub fn new(generation: u64, cell: Cell) -> Self {
        let rect = Rect::of_cell(cell);
        let (mut series, (latest, pending, rest)) = (Series::default(), Default::default());
        series.note((generation, 1));
        let (origin, cone) = ((generation, rect), (generation, Some(rect)));
        Self { series, latest, origin, cone, pending, rest }
    }

    /// Forgets what it knows from a generation on. `is_anywhere` if the cells have other coordinates since
    /// the origin.
    pub(super) fn go_back(&mut self, generation: u64, is_anywhere: bool) {
        self.series.forget_after(generation.max(self.origin.0));
        self.cone = (self.origin.0, Some(if is_anywhere { Rect::REACH } else { self.origin.1 }));
        (self.latest, self.pending, self.rest) = (None, None, 0);
    }

    /// Whether there is no more to find out about a generation.
    pub(super) fn is_known(&self, generation: u64) -> bool {
        self.latest.as_ref().is_some_and(|(known, cells)| *known == generation || cells.is_none())
    }

    /// For a generation before the two worlds parted.
    pub(super) fn note_none(&mut self, generation: u64) {
        self.latest = Some((generation, Some(Pattern::default())));
    }

    /// Asks two worlds that are at a generation for their cells, unless that is known or under way.
    pub(super) fn ask(&mut self, generation: u64, worlds: [&mut World; 2], limit: Bytes) {
        self.pending.take_if(|(_, readings)| readings.iter().any(Reading::is_lost));
        self.rest = self.rest.saturating_sub(1);
        if self.is_known(generation) || self.pending.is_some() || self.rest > 0 {
            return;
        }
        let (since, rect) = self.cone;
        let cone = rect.map(|rect| spread(rect, generation - since, worlds[0].topology()));
        let readings = worlds.map(|world| {
            match cone.zip(world.live()).and_then(|(cone, live)| cone.intersection(live)) {
                Some(rect) => Reading::Awaited(world.reader().read(rect, limit)),
                None => Reading::Arrived(Some(Pattern::default())),
            }
        });
        self.pending = Some((generation, readings));
        self.collect();
    }

    /// Takes the answers, if both have arrived.
    pub(super) fn collect(&mut self) {
        let Some((_, readings)) = &mut self.pending else { return };
        readings.iter_mut().for_each(Reading::collect);
        let is_complete = readings.iter().all(|it| matches!(it, Reading::Arrived(_)));
        let Some((generation, [Reading::Arrived(a), Reading::Arrived(b)])) =
            self.pending.take_if(|_| is_complete)
        else {
            return;
        };
        let cells = a.zip(b).map(|(a, b)| {
            self.rest = a.bytes().max(b.bytes()) / BYTES_A_FRAME;
            differing(&a, &b)
        });
        if let Some(cells) = &cells {
            self.series.note((generation, cells.exact_population()));
            self.cone = (generation, cells.bounds());
        }
        self.latest = Some((generation, cells));
    }

    /// Counts the cells in which two worlds differ that have reached a generation, and waits for that.
    pub fn count_now(
        &mut self,
        generation: u64,
        [a, b]: [&mut World; 2],
    ) -> Result<u128, DeviceError> {
        while !self.is_known(generation) {
            self.ask(generation, [a, b], Bytes::UNLIMITED);
            for world in [&mut *a, &mut *b] {
                let is_all_submitted = world.finish_tasks()?;
                world.submit();
                world.poll(if is_all_submitted { Wait::UntilIdle } else { Wait::ForRoom })?;
            }
            self.collect();
        }
        Ok(self.series.last().map_or(0, |sample| sample.1))
    }
}

impl Reading {
    fn collect(&mut self) {
        if let Self::Awaited(answer) = self
            && let Some(cells) = answer.try_take()
        {
            *self = Self::Arrived(cells);
        }
    }

    fn is_lost(&self) -> bool {
        matches!(self, Self::Awaited(answer) if answer.is_lost())
    }
}

/// A rectangle around all that the cells of `rect` can affect in so many generations.
fn spread(rect: Rect, generations: u64, topology: Topology) -> Rect {
    let all = Rect::around_origin(Rect::MAX_COORDINATE);
    let reach = generations.min(all.width) as i64;
    let wide = rect.widened(reach).intersection(all).unwrap_or(all);
    let Some(grid) = topology.grid().filter(|_| topology.wraps()) else { return wide };
    // What leaves a torus on one side comes in on the other.
    let crosses =
        |from, to, low, high| if from < low || to > high { (low, high) } else { (from, to) };
    let (left, right) = crosses(wide.left, wide.right(), grid.left, grid.right());
    let (top, bottom) = crosses(wide.top, wide.bottom(), grid.top, grid.bottom());
    Rect::between(left, top, right, bottom)
}

/// The cells that are alive in only one of two patterns.
fn differing(a: &Pattern, b: &Pattern) -> Pattern {
    if !(a.is_tree() || b.is_tree()) {
        return a.symmetric_difference(b);
    }
    // A tree may have too many cells to go through.
    let mut universe: Universe = Universe::new(Rule::LIFE, u64::MAX, u64::MAX);
    let [a, b] = [a, b].map(|cells| universe.import_anyway(cells));
    let plane = universe.nodes.stamped(a, b, Ink::Toggle);
    universe.nodes.export(plane)
}
