//! Answers questions about the HashLife engine's cells, each at once.

use rustc_hash::FxHashMap;

use super::{ANSWER_COST, HashLifeEngine};
use crate::cpu::hashlife::{Id, Leaf, PLANE, Query, Universe, visit};
use crate::engine::{Answer, CellCount, CellReader};
use crate::life::{Activity, Block, Ink, MapPlan, Pattern, PopulationMap, Rect};
use crate::units::Bytes;

impl HashLifeEngine {
    /// It saturates.
    fn population(&mut self, square: Id) -> u64 {
        self.universe.nodes.population(square).try_into().unwrap_or(u64::MAX)
    }
}

impl CellReader for HashLifeEngine {
    fn count(&mut self) -> Answer<CellCount> {
        let Universe { nodes, cells, .. } = &mut self.universe;
        Answer::known(CellCount {
            population: nodes.population(*cells),
            bounds: nodes.bounds(*cells, PLANE),
        })
    }

    /// Only the nodes that the last steps have made need to be counted.
    fn count_cost(&self) -> u64 {
        ANSWER_COST * self.stride.last_work
    }

    fn read(&mut self, rect: Rect, limit: Bytes) -> Answer<Option<Pattern>> {
        Answer::known(Some(self.cells_in(rect)).filter(|cells| cells.bytes() <= limit.0))
    }

    fn changes(&mut self) -> Answer<Option<(u128, u128)>> {
        Answer::known(self.universe.previous.map(|before| {
            let now = self.universe.cells;
            let only_in = [(now, before), (before, now)]
                .map(|(a, b)| self.universe.nodes.stamped(a, b, Ink::Dead));
            only_in.map(|plane| self.universe.nodes.population(plane)).into()
        }))
    }

    fn fingerprint(&mut self) -> Answer<u128> {
        Answer::known(self.universe.nodes.fingerprint(self.universe.cells))
    }

    fn is_still(&mut self) -> Answer<bool> {
        let next = self.universe.answer(self.universe.cells, Query::Future(0), None);
        Answer::known(next == Ok(self.universe.cells))
    }

    /// It takes the whole plane for its sample, and scales the counts down to fit.
    fn activity(&mut self) -> Answer<Activity> {
        let active = self.universe.answer(self.universe.cells, Query::Active, None);
        let planes = [self.universe.cells, active.unwrap_or(self.universe.cells)];
        let counts = planes.map(|plane| self.universe.nodes.population(plane));
        let [live, active] = counts.map(|count| (count / ((counts[0] >> 32) + 1)) as u32);
        Answer::known(Activity { live, active })
    }

    fn map(&mut self, MapPlan { region, block_side, .. }: MapPlan) -> Answer<PopulationMap> {
        if block_side < Leaf::SIDE as u64 {
            return Answer::known(PopulationMap::of_cells(
                &self.cells_in(region),
                region,
                block_side,
            ));
        }
        let (mut squares, mut inner_bounds) = (Vec::new(), FxHashMap::default());
        let (nodes, plane) = (&self.universe.nodes, (self.universe.cells, PLANE));
        visit(nodes, plane, region, block_side.ilog2(), &mut |id, place| squares.push((id, place)));
        squares.sort_by_key(|(_, place)| (place.top, place.left));
        let block = |(id, place): (Id, Rect)| {
            let at_origin = Rect { left: 0, top: 0, ..place };
            let bounds = (*inner_bounds
                .entry(id)
                .or_insert_with(|| self.universe.nodes.bounds(id, at_origin)))?;
            Some(Block {
                population: self.population(id),
                bounds: bounds.translated(place.left, place.top),
            })
        };
        Answer::known(PopulationMap {
            region,
            block_side,
            blocks: squares.into_iter().filter_map(block).collect(),
        })
    }

    fn map_cost(&self, _: MapPlan) -> u64 {
        self.count_cost()
    }
}
