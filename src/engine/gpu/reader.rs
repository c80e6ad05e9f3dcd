//! Answers questions about the GPU engine's cells, each by a [`Query`].

use super::GpuEngine;
use super::task::Task;
use crate::engine::answer::Reply;
use crate::engine::{Answer, CellCount, CellReader};
use crate::gpu::{
    ActivityQuery, Batch, ChangeQuery, CountQuery, Download, GpuError, Grid, PopulationMapQuery,
    Query, StillQuery,
};
use crate::life::{Activity, MapPlan, Pattern, PopulationMap, Rect};
use crate::units::Bytes;

/// A query of any kind, with the place for its answer.
pub trait Question: Send + Sync {
    /// As [`Query::encode`].
    fn encode(&mut self, batch: &mut Batch, grid: &Grid) -> bool;

    /// Sends the answer, if it has arrived.
    fn deliver(&mut self) -> Result<(), GpuError>;

    /// Whether it is neither answered nor withdrawn.
    fn is_awaited(&self) -> bool;
}

struct Asked<Q, F, T> {
    query: Q,
    convert: F,
    reply: Reply<T>,
}

impl<Q, F, T> Question for Asked<Q, F, T>
where
    Q: Query + Send + Sync,
    F: Fn(Q::Answer) -> T + Send + Sync,
    T: Send,
{
    fn encode(&mut self, batch: &mut Batch, grid: &Grid) -> bool {
        let is_encoded = self.query.encode(batch, grid);
        self.reply.report_progress(self.query.progress());
        is_encoded
    }

    fn deliver(&mut self) -> Result<(), GpuError> {
        if self.is_awaited()
            && let Some(answer) = self.query.try_take()?
        {
            self.reply.send((self.convert)(answer));
        }
        Ok(())
    }

    fn is_awaited(&self) -> bool {
        self.reply.is_awaited()
    }
}

impl GpuEngine {
    fn ask<Q: Query + Send + Sync + 'static, T: Send + 'static>(
        &mut self,
        query: Q,
        convert: impl Fn(Q::Answer) -> T + Send + Sync + 'static,
    ) -> Answer<T> {
        let (answer, reply) = Answer::awaited();
        self.tasks.push_back(Task::Question(Box::new(Asked { query, convert, reply })));
        answer
    }
}

impl CellReader for GpuEngine {
    fn count(&mut self) -> Answer<CellCount> {
        let place = self.place;
        self.ask(CountQuery::new(&self.gpu, self.tiles_in_use()), move |count| CellCount {
            population: count.population.into(),
            bounds: count.bounds.map(|area| area.on_plane(place)),
        })
    }

    fn count_cost(&self) -> u64 {
        CountQuery::cost(&self.grid, self.grid.tile_count(), self.tiles_in_use())
    }

    fn read(&mut self, rect: Rect, limit: Bytes) -> Answer<Option<Pattern>> {
        self.ask(Download::new(self.place, rect, limit), |cells| cells)
    }

    fn changes(&mut self) -> Answer<Option<(u128, u128)>> {
        self.ask(ChangeQuery::new(&self.gpu, &self.grid, self.place), |it| {
            it.births_and_deaths.map(|(births, deaths)| (births.into(), deaths.into()))
        })
    }

    fn fingerprint(&mut self) -> Answer<u128> {
        self.ask(ChangeQuery::new(&self.gpu, &self.grid, self.place), |it| it.fingerprint)
    }

    fn is_still(&mut self) -> Answer<bool> {
        let query =
            StillQuery::new(&self.gpu, &self.grid, self.stepper.config(), self.tiles_in_use());
        self.ask(query, |is_still| is_still)
    }

    fn activity(&mut self) -> Answer<Activity> {
        let width = self.grid.size().width;
        let config = self.config_for(|config| ActivityQuery::kernel(config, width));
        self.ask(ActivityQuery::new(config), |activity| activity)
    }

    fn map(&mut self, plan: MapPlan) -> Answer<PopulationMap> {
        self.ask(PopulationMapQuery::new(self.place, plan), |map| map)
    }

    fn map_cost(&self, plan: MapPlan) -> u64 {
        PopulationMapQuery::new(self.place, plan).cost(&self.grid)
    }
}
