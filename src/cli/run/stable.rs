//! `run --until-stable`: runs a world until it repeats, or is proved never to.
//!
//! The first pass goes ahead in strides and takes the rows of `--stats`. It overshoots the first
//! repeat, so further passes go back to find that exactly. Before they do, the furthest generation
//! is put aside, and that is the result if they are cut short.

use super::driver::{Driver, Reached};
use super::stats::{Row, Rows, Spool};
use crate::analysis::cycle::{self, Cycle};
use crate::analysis::{self, Class, Identification, Search};
use crate::life::{Edges, Rule, Topology};

/// How a run until stable has ended.
pub struct Ending {
    pub reached: Reached,
    /// The row of that generation, with `--stats`.
    pub last_row: Option<Row>,
    /// Whether an interruption or a full grid has ended it early.
    pub is_cut_short: bool,
    pub cycle: Option<Cycle>,
    /// What the world does instead, if it is proved never to repeat.
    pub fate: Option<Identification>,
}

pub struct StabilitySearch<'a, 'b> {
    driver: &'a mut Driver<'b>,
    stats: Option<(Rows, &'a mut Spool)>,
    /// The value of `--generations`, if it was given, and else the most there can be.
    limit: u64,
    is_limit_given: bool,
    wants_cells: bool,
    /// On the open plane, the search for the world's fate runs a little ahead of the engine.
    search: Option<Search<Identification>>,
    fate: Option<Identification>,
    /// Where the first pass ended.
    furthest: Option<(Reached, Option<Row>)>,
}

impl<'a, 'b> StabilitySearch<'a, 'b> {
    /// The driver must be at its start.
    pub fn new(
        driver: &'a mut Driver<'b>,
        stats: Option<(Rows, &'a mut Spool)>,
        (limit, is_limit_given): (u64, bool),
        wants_cells: bool,
    ) -> Self {
        let (search, fate, furthest) = Default::default();
        Self { driver, stats, limit, is_limit_given, wants_cells, search, fate, furthest }
    }

    pub fn run(mut self, rule: Rule) -> anyhow::Result<Ending> {
        let world = self.driver.world()?;
        if world.edges() == Edges::Open
            && world.count_now()?.population <= analysis::MAX_POPULATION.into()
        {
            self.search =
                analysis::identify(&world.download()?, rule, Topology::Open, u64::MAX).ok();
        }
        let cycle = cycle::find(self.limit, |generation| self.fingerprint(generation))?;
        let goal = cycle.map_or(self.end(), |cycle| cycle.start + cycle.period);

        let furthest = self.furthest.take().map_or_else(|| self.result(), Ok)?;
        let is_behind = goal < furthest.0.done;
        let (reached, last_row) =
            if is_behind && self.driver.go_to(goal)? { self.result()? } else { furthest };
        // A search that was interrupted just beyond the limit may have missed a cycle within it.
        let is_undecided = cycle.is_none() && self.fate.is_none() && self.driver.is_interrupted();
        let is_cut_short = reached.done != goal || is_undecided;
        Ok(Ending { reached, last_row, is_cut_short, cycle, fate: self.fate })
    }

    /// `None` ends the search for a cycle.
    fn fingerprint(&mut self, generation: u64) -> anyhow::Result<Option<u128>> {
        if self.furthest.is_none() {
            let goes_back = generation < self.driver.done();
            if !goes_back && !self.lead_to(generation)? {
                return Ok(None);
            }
            // The search looks a little beyond the limit, but no result lies there.
            if goes_back || generation > self.limit {
                self.furthest = Some(self.result()?);
            }
        }
        match self.driver.go_to(generation)? {
            true => Ok(Some(self.driver.world()?.ask(|cells| cells.fingerprint())?)),
            false => Ok(None),
        }
    }

    /// Goes on with the first pass, and says whether a cycle is still to be looked for.
    fn lead_to(&mut self, generation: u64) -> anyhow::Result<bool> {
        self.search_beyond(generation);
        let goal = generation.min(self.end()).max(self.driver.done());
        if let Some((rows, spool)) = &mut self.stats {
            while let Some(row) = rows.next(self.driver, goal)? {
                spool.push(row);
            }
        }
        let has_arrived = self.driver.go_to(goal)?;
        if self.driver.closing().is_some() {
            // The fate was that of the open plane. Between dead edges, the world will repeat.
            (self.search, self.fate) = (None, None);
            return Ok(
                has_arrived && (goal == generation.min(self.limit) || self.lead_to(generation)?)
            );
        }
        Ok(has_arrived && (self.fate.is_none() || goal < self.end()))
    }

    /// A fate shows some time after it has set in, so the search is kept that far ahead.
    fn search_beyond(&mut self, generation: u64) {
        let ahead = generation.saturating_add(generation / 4).saturating_add(512);
        while let Some(search) = self.search.as_mut().filter(|it| it.progress().done < ahead)
            && !self.driver.is_interrupted()
        {
            if let Some(found) = search.work() {
                (self.search, self.fate) = (None, Some(found).filter(never_repeats));
            }
        }
    }

    /// Where to stop if there is no cycle.
    fn end(&self) -> u64 {
        let Some(found) = &self.fate else { return self.limit };
        let end = match found.fate.settles_at {
            Some(generation @ 1..) => generation,
            // A gun, or a spaceship from the start, has no generation at which it settles.
            _ if self.is_limit_given => self.limit,
            start => start.unwrap_or(found.last_generation),
        };
        end.min(self.limit)
    }

    fn result(&mut self) -> anyhow::Result<(Reached, Option<Row>)> {
        let row = self.stats.as_mut().map(|(rows, _)| rows.here(self.driver)).transpose()?;
        Ok((self.driver.reached(self.wants_cells)?, row))
    }
}

fn never_repeats(found: &Identification) -> bool {
    match found.fate.class {
        Class::Gun | Class::Puffer | Class::Spaceship => true,
        Class::Settles => found.fate.displacement != Some((0, 0)),
        _ => false,
    }
}

#[cfg(test)]
mod tests {
    use std::cell::RefCell;

    use indicatif::ProgressBar;

    use super::super::driver::RunPlan;
    use super::*;
    use crate::cli::setup::WhenFull;
    use crate::engine::EngineFactory;
    use crate::library;
    use crate::life::{Origin, Setup, Size, Topology, reference};

    #[test]
    fn an_interruption_in_the_second_pass_keeps_the_furthest_generation_and_its_rows() {
        let (cells, size) = (library::find("diehard").unwrap().cells, Size::square(64));
        let setup = Setup::life(Origin::Pattern(cells.clone()), Topology::Torus(size));
        let run_plan = RunPlan {
            limit: 1000,
            when_full: WhenFull::Stop,
            goes_back: true,
            reads_changes: true,
        };
        // The run is interrupted for good when it comes to generation 50 for the second time.
        let watch = RefCell::new((0, false));
        let go_on = |done: u64| {
            let (furthest, is_interrupted) = &mut *watch.borrow_mut();
            *is_interrupted |= done == 50 && *furthest > 50;
            *furthest = done.max(*furthest);
            !*is_interrupted
        };
        let engines = (&EngineFactory::Reference).into();
        let mut driver = Driver::start(&engines, setup, run_plan, ProgressBar::hidden()).unwrap();
        driver.go_on = &go_on;
        let mut spool = Spool::new();
        let stats = Some((Rows::every(100), &mut spool));
        let ending =
            StabilitySearch::new(&mut driver, stats, (1000, true), true).run(Rule::LIFE).unwrap();

        let (done, furthest) = (ending.reached.done, watch.borrow().0);
        assert!(ending.is_cut_short && driver.done() == 50 && done >= furthest && done > 300);
        let expected = reference::evolve(Rule::LIFE, Edges::Torus, size.centred(), &cells, done);
        assert_eq!(ending.reached.snapshot.unwrap().cells, expected);
        assert_eq!(ending.last_row.unwrap().done, done);
        let rows = spool.into_rows().unwrap().map(|row| row.unwrap().done);
        assert_eq!(Vec::from_iter(rows), [0, 100, 200, 300]);
    }
}
