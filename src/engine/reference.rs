//! The naive [`Reference`] as an engine. It does all its work at once, and cannot be drawn.
//!
//! On the open plane its grid is always just large enough, so it stands for engines that have no
//! bounds.

use std::collections::BTreeSet;
use std::hash::{DefaultHasher, Hash, Hasher};

use super::{
    Answer, CellCount, CellReader, DeviceError, Engine, EngineError, Load, Snapshot, TooBig, Wait,
};
use crate::budget::Budget;
use crate::life::reference::{Reference, evolve};
use crate::life::{
    Activity, Cell, Edges, Ink, MapPlan, NoRoom, Pattern, PopulationMap, Rect, Rule, Soup, Topology,
};
use crate::units::Bytes;

/// It takes two bytes a cell.
const MAX_CELLS: u64 = 1 << 30;
/// A slice is one generation, which may take seconds.
const PACE: u64 = 1;

pub struct ReferenceEngine {
    grid: Reference,
    rule: Rule,
    edges: Edges,
    budget: Budget,
    no_room: Option<NoRoom>,
}

impl ReferenceEngine {
    pub fn new(Load { origin, place, rule, edges, .. }: Load) -> Result<Self, TooBig> {
        check_size(place)?;
        let grid = Reference::new(rule, edges, place, &origin.clone().into_pattern());
        Ok(Self { grid, rule, edges, budget: Budget::new(PACE), no_room: None })
    }

    /// Takes those of some cells that lie at `place`.
    fn set_cells(&mut self, place: Rect, cells: impl IntoIterator<Item = Cell>) {
        let cells = cells.into_iter().filter(|&cell| place.holds(cell)).collect();
        (self.grid, self.no_room) = (Reference::new(self.rule, self.edges, place, &cells), None);
    }

    fn cells(&self) -> Pattern {
        self.grid.to_pattern()
    }

    fn cells_after(&self, generations: u64) -> Pattern {
        evolve(self.rule, self.edges, self.place(), &self.cells(), generations)
    }
}

fn check_size(place @ Rect { width, height, .. }: Rect) -> Result<(), TooBig> {
    let too_big = TooBig::Cells { width, height, max_cells: MAX_CELLS };
    if place.area() <= MAX_CELLS { Ok(()) } else { Err(too_big) }
}

impl Engine for ReferenceEngine {
    fn budget(&mut self) -> &mut Budget {
        &mut self.budget
    }

    fn pace(&self) -> u64 {
        PACE
    }

    fn work(&mut self) -> Result<bool, DeviceError> {
        Ok(true)
    }

    fn advance(&mut self, generations: u64) -> Result<u64, DeviceError> {
        for done in 0..generations {
            let place @ Rect { width, height, .. } = self.place();
            let may_outgrow = self.edges == Edges::Open && check_size(place.widened(1)).is_err();
            self.no_room =
                may_outgrow.then_some(NoRoom::TooManyCells { width, height, max_cells: MAX_CELLS });
            if may_outgrow || !self.budget.has_room() {
                return Ok(done);
            }
            self.budget.spend(PACE);
            self.grid.step();
        }
        Ok(generations)
    }

    fn submit(&mut self) {
        self.budget = Budget::new(PACE);
    }

    fn poll(&mut self, _: Wait) -> Result<(), DeviceError> {
        Ok(())
    }

    fn has_tasks(&self) -> bool {
        false
    }

    fn writing(&self) -> Option<f64> {
        None
    }

    fn place(&self) -> Rect {
        self.grid.rect()
    }

    fn load(&mut self, load: Load) -> Result<(), EngineError> {
        *self = Self { budget: self.budget, ..Self::new(load)? };
        Ok(())
    }

    fn reshape(&mut self, place: Rect, (dx, dy): (i64, i64)) -> Result<(), EngineError> {
        check_size(place)?;
        self.set_cells(place, self.cells().translated(dx, dy).cells());
        Ok(())
    }

    fn grow(&mut self, place: Rect) -> Result<(), EngineError> {
        self.reshape(place, (0, 0))
    }

    fn set_rule(&mut self, rule: Rule, edges: Edges) {
        (self.rule, self.edges) = (rule, edges);
        self.set_cells(self.place(), self.cells().cells());
    }

    fn stamp(&mut self, stamp: Pattern, ink: Ink) {
        let [cells, stamp] = [self.cells(), stamp].map(|it| BTreeSet::from_iter(it.cells()));
        let stamped = match ink {
            Ink::Live => &cells | &stamp,
            Ink::Dead => &cells - &stamp,
            Ink::Toggle => &cells ^ &stamp,
        };
        self.set_cells(self.place(), stamped);
    }

    fn fill(&mut self, rect: Rect, soup: Soup) {
        let (cells, (dx, dy)) = (self.cells(), rect.shift_to_centre());
        let around = cells.cells().filter(|&cell| !rect.holds(cell));
        self.set_cells(self.place(), around.chain(soup.to_pattern().translated(-dx, -dy).cells()));
    }

    fn snapshot(&mut self, rect: Rect, _: Option<Snapshot>) -> Option<Snapshot> {
        Some(Snapshot::new(self.snapshot_memory(rect), self.cells()))
    }

    fn snapshot_memory(&self, _: Rect) -> Bytes {
        Bytes(self.place().area() / 8)
    }

    fn snapshot_spacing(&self) -> super::Spacing {
        super::Spacing::Generations(super::LONGEST_STEP)
    }

    fn restore(&mut self, snapshot: &Snapshot, place: Rect) -> Result<(), EngineError> {
        self.set_cells(place, snapshot.cells::<Pattern>().cells());
        Ok(())
    }

    fn no_room(&self) -> Option<NoRoom> {
        self.no_room
    }
}

impl CellReader for ReferenceEngine {
    fn count(&mut self) -> Answer<CellCount> {
        let cells = self.cells();
        Answer::known(CellCount { population: cells.exact_population(), bounds: cells.bounds() })
    }

    fn count_cost(&self) -> u64 {
        PACE
    }

    fn read(&mut self, rect: Rect, limit: Bytes) -> Answer<Option<Pattern>> {
        let all = self.cells();
        let cells = match all.bounds().is_none_or(|live| rect.contains(live)) {
            true => all,
            false => all.cells().filter(|&cell| rect.holds(cell)).collect(),
        };
        Answer::known(Some(cells).filter(|cells| cells.bytes() <= limit.0))
    }

    fn changes(&mut self) -> Answer<Option<(u128, u128)>> {
        Answer::known(self.grid.last_changes().map(|it| (it.0.into(), it.1.into())))
    }

    fn fingerprint(&mut self) -> Answer<u128> {
        let cells = self.cells();
        let hash = |salt: u8| {
            let mut hasher = DefaultHasher::new();
            cells.runs().for_each(|run| (salt, run.x, run.y, run.length).hash(&mut hasher));
            u128::from(hasher.finish())
        };
        Answer::known(hash(0) << 64 | hash(1))
    }

    fn is_still(&mut self) -> Answer<bool> {
        Answer::known(self.cells_after(1) == self.cells())
    }

    /// It takes the whole grid for its sample.
    fn activity(&mut self) -> Answer<Activity> {
        let size = self.place().size();
        let topology = size.map_or(Topology::Open, |size| Topology::new(self.edges, size));
        let [now, in_two, in_three] =
            [0, 2, 3].map(|ahead| BTreeSet::from_iter(self.cells_after(ahead).cells()));
        let is_active = |&&cell: &&Cell| {
            let near = || topology.neighbours(cell).chain([cell]);
            [&in_two, &in_three]
                .iter()
                .all(|later| near().any(|it| now.contains(&it) != later.contains(&it)))
        };
        Answer::known(Activity {
            live: now.len() as u32,
            active: now.iter().filter(is_active).count() as u32,
        })
    }

    fn map(&mut self, MapPlan { region, block_side, .. }: MapPlan) -> Answer<PopulationMap> {
        let cells = self.cells().cells().filter(|&cell| region.holds(cell)).collect();
        Answer::known(PopulationMap::of_cells(&cells, region, block_side))
    }

    fn map_cost(&self, _: MapPlan) -> u64 {
        self.count_cost()
    }
}
