//! Takes a census between frames, and lights up or visits what it has found.

use std::sync::Arc;
use std::time::Duration;

use rustc_hash::FxHashSet;
use web_time::Instant;

use crate::analysis::{Census, Progress, Refusal, Search, census};
use crate::life::{Pattern, Rect};
use crate::render::Spotlight;
use crate::world::timeline::Moment;

/// The time that a frame gives to the search.
const SHARE: Duration = Duration::from_millis(30);

#[derive(Default)]
pub struct CensusDesk {
    /// With the moment and the cells that it is about.
    search: Option<(Search<Census>, Moment, Pattern)>,
    pub counted: Option<Counted>,
}

pub struct Counted {
    pub census: Census,
    pub moment: Moment,
    cells: Pattern,
    lit: Option<(Lit, Arc<Spotlight>)>,
    /// How many flights there have been to objects of the kind that is lit.
    visits: usize,
}

/// A row of the chart.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Lit {
    Kind(usize),
    Unsettled,
}

impl CensusDesk {
    pub fn begin(&mut self, moment: Moment, cells: Pattern) -> Result<(), Refusal> {
        *self = Self::default();
        let search = census(&cells, moment.entry.rule, moment.entry.topology)?;
        self.search = Some((search, moment, cells));
        Ok(())
    }

    /// `None` unless a census is under way.
    pub fn progress(&self) -> Option<Progress> {
        self.search.as_ref().map(|(search, ..)| search.progress())
    }

    /// Says whether one was under way.
    pub fn cancel(&mut self) -> bool {
        self.search.take().is_some()
    }

    /// Does a frame's work. A census is dropped when the world is edited or replaced.
    pub fn work(&mut self, now: &Moment) {
        self.search.take_if(|(_, moment, _)| !moment.shares_entry(now));
        self.counted.take_if(|counted| !counted.moment.shares_entry(now));
        let started = Instant::now();
        while let Some((search, moment, cells)) = &mut self.search
            && started.elapsed() < SHARE
        {
            if let Some(census) = search.work() {
                let (moment, cells) = (moment.clone(), cells.clone());
                self.counted = Some(Counted { census, moment, cells, lit: None, visits: 0 });
                self.search = None;
            }
        }
    }

    /// What is lit, while the world has the cells that were counted.
    pub fn spotlight(&self, now: &Moment) -> Option<Arc<Spotlight>> {
        let counted = self.counted.as_ref().filter(|counted| counted.moment == *now)?;
        counted.lit.as_ref().map(|(_, spotlight)| spotlight.clone())
    }
}

impl Counted {
    pub fn lit(&self) -> Option<Lit> {
        self.lit.as_ref().map(|(lit, _)| *lit)
    }

    pub fn light(&mut self, lit: Option<Lit>) {
        if lit != self.lit() {
            self.lit = lit.and_then(|lit| Some((lit, Arc::new(self.spotlight_on(lit)?))));
            self.visits = 0;
        }
    }

    /// Lights a kind up, and gives the place of each of its objects in turn.
    pub fn visit(&mut self, kind: usize) -> Option<Rect> {
        self.light(Some(Lit::Kind(kind)));
        let places = &self.census.kinds.get(kind)?.places;
        self.visits += 1;
        places.get((self.visits - 1) % places.len().max(1)).copied()
    }

    fn spotlight_on(&self, lit: Lit) -> Option<Spotlight> {
        let Lit::Kind(kind) = lit else {
            return Some(Spotlight { cells: self.census.unsettled.clone(), places: Vec::new() });
        };
        let (places, topology) =
            (self.census.kinds.get(kind)?.places.clone(), self.moment.entry.topology);
        let covered = places.iter().flat_map(|place| place.cells());
        let covered = FxHashSet::from_iter(covered.filter_map(|cell| topology.locate(cell)));
        let cells = self.cells.cells().filter(|cell| covered.contains(cell)).collect();
        Some(Spotlight { cells, places })
    }
}
