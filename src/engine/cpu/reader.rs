//! Answers questions about the CPU engine's cells, each by one job of its worker.

use super::queue::Task;
use super::{CpuEngine, State};
use crate::budget::Budget;
use crate::engine::{Answer, CellCount, CellReader};
use crate::life::{Activity, MapPlan, Pattern, PopulationMap, Rect};
use crate::units::Bytes;

/// What it costs to go through cells, in generations of the same cells: as they are stored, in plain
/// rows on one core, and with a look ahead.
const SCAN_COST: u64 = 8;
const ROWS_COST: u64 = 32;
const OUTLOOK_COST: u64 = 32;

impl CpuEngine {
    fn ask<T: Send + 'static>(
        &mut self,
        cost: u64,
        find: impl FnOnce(&State) -> T + Send + Sync + 'static,
    ) -> Answer<T> {
        let (answer, mut reply) = Answer::awaited();
        self.queue.push(Task::whole(cost, move |state| {
            if reply.is_awaited() {
                reply.send(find(state));
            }
        }));
        answer
    }

    /// The cost of one generation of so many cells, of which the empty blocks cost nothing.
    pub(super) fn cost_of_cells(&self, cells: u64) -> u64 {
        (cells / Budget::UNIT_CELLS).min(self.queue.forecast.cost_in_use())
    }
}

impl CellReader for CpuEngine {
    fn count(&mut self) -> Answer<CellCount> {
        self.ask(self.count_cost(), |State { grid, place, .. }| CellCount {
            population: grid.population().into(),
            bounds: grid.bounds(*place),
        })
    }

    fn count_cost(&self) -> u64 {
        SCAN_COST * self.queue.forecast.cost_in_use()
    }

    fn read(&mut self, rect: Rect, limit: Bytes) -> Answer<Option<Pattern>> {
        let cost = ROWS_COST * self.cost_of_cells(rect.area());
        self.ask(cost, move |state| state.grid.read(state.place, rect, limit))
    }

    fn changes(&mut self) -> Answer<Option<(u128, u128)>> {
        self.ask(self.count_cost(), |state| {
            state.grid.last_changes().map(|it| (it.0.into(), it.1.into()))
        })
    }

    fn fingerprint(&mut self) -> Answer<u128> {
        let cost = ROWS_COST * self.queue.forecast.cost_in_use();
        self.ask(cost, |state| state.grid.fingerprint(state.place))
    }

    /// The search ends at the first change, so it is usually far cheaper than a count.
    fn is_still(&mut self) -> Answer<bool> {
        self.ask(self.count_cost(), |state| state.grid.is_still())
    }

    fn activity(&mut self) -> Answer<Activity> {
        let cost = OUTLOOK_COST * self.cost_of_cells(u64::from(Activity::SAMPLE_SIDE).pow(2));
        self.ask(cost, |state| state.grid.activity())
    }

    fn map(&mut self, plan: MapPlan) -> Answer<PopulationMap> {
        self.ask(self.map_cost(plan), move |state| state.grid.population_map(state.place, plan))
    }

    fn map_cost(&self, plan: MapPlan) -> u64 {
        let stride = if plan.is_sparse() { 1 } else { plan.sampling_stride() };
        ROWS_COST * self.cost_of_cells(plan.region.area()) / stride
    }
}
