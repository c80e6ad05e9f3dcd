//! The engines, which hold cells and compute their generations, behind one interface.
//!
//! An [`Engine`] works in *slices*. Callers ask for work, let it spend the slice's [`Budget`] on that,
//! and then [submit](Engine::submit) the slice. All is done in the order in which it was asked for,
//! perhaps on a device or on another thread, so what is read comes back later as an [`Answer`]. Only
//! [`Engine::poll`] can block.
//!
//! An [`EngineFactory`] starts one of four engines, which know nothing of each other: the *dense* ones in
//! `gpu/` and `cpu/`, `hashlife/` and `reference.rs`. Two share the texels of `raster/`. None counts generations or grows its own grid, which is the job of `world`.
//! This folder may use `life`, `budget`, `cpu` and `gpu`.

mod answer;
#[cfg(feature = "gpu")]
mod cell_source;
mod checks;
mod cpu;
mod error;
mod factory;
#[cfg(test)]
mod for_tests;
mod free_memory;
#[cfg(feature = "gpu")]
mod gpu;
mod hashlife;
#[cfg(feature = "gpu")]
mod raster;
mod reference;

use std::any::Any;
use std::sync::Arc;
use std::time::Duration;

pub use answer::Answer;
#[cfg(feature = "gpu")]
pub use cell_source::{
    CellDetail, CellSource, CountRequest, CountTarget, StampMap, StampRequest, Texels,
};
pub use checks::{BlockCheck, Cause};
pub use error::{DeviceError, EngineError, TooBig};
pub use factory::{EngineChoice, EngineFactory, Engines, HashLifeUse, Pacing};
#[cfg(test)]
pub(crate) use for_tests::{on_engines, on_every_engine, on_fast_engines};

use crate::budget::Budget;
use crate::life::{
    Activity, Edges, Ink, MapPlan, NoRoom, Origin, Pattern, PopulationMap, Rect, Rule, Soup,
};
use crate::units::Bytes;
use free_memory::free_memory;

/// Advancing by multiples of this is fastest, since ash of period 2 or 3 then comes out as it went
/// in, and can be skipped.
pub const LONGEST_STEP: u64 = 12;

/// The first cells of a grid, and how they evolve.
#[derive(Clone, Copy)]
pub struct Load<'a> {
    pub origin: &'a Origin,
    /// Where the grid lies on the plane. It holds all of the origin.
    pub place: Rect,
    pub rule: Rule,
    /// To an engine that has a [longest side](EngineFactory::max_side), open edges are dead ones.
    pub edges: Edges,
    /// For an engine that has the open plane itself.
    pub max_memory: Bytes,
}

/// A copy of some cells, which only the kind of engine that took it can restore.
#[derive(Clone)]
pub struct Snapshot {
    pub memory: Bytes,
    cells: Arc<dyn Any + Send + Sync>,
}

/// The live cells, in short.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct CellCount {
    pub population: u128,
    pub bounds: Option<Rect>,
}

/// How often a snapshot of the whole grid is worth its cost.
#[derive(Clone, Copy)]
pub enum Spacing {
    Generations(u64),
    /// For an engine whose work does not go by generations: whether one is worth it now.
    IsDue(bool),
}

/// How long [`Engine::poll`] blocks.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Wait {
    Never,
    /// Until the next slice has room.
    ForRoom,
    /// Until all submitted slices are done.
    UntilIdle,
}

impl Wait {
    /// A web page must never block. There the caller yields to the browser between its slices instead.
    pub fn unless_in_page(self) -> Self {
        if cfg!(target_family = "wasm") { Self::Never } else { self }
    }
}

/// Cells under a rule. Coordinates are those of the plane.
///
/// Each change and each question becomes a *task*, which [`work`](Self::work) carries out. A change or
/// a step must wait until no task is left. Only a load may come sooner, in place of another load.
pub trait Engine: CellReader + Send + Sync {
    /// The budget of the present slice. While the engine has enough to do, that has no room.
    fn budget(&mut self) -> &mut Budget;

    /// What a whole slice may cost.
    fn pace(&self) -> u64;

    /// Changes how long a slice should take.
    fn set_slice_time(&mut self, _: Duration) {}

    /// Works on the tasks as far as the budget goes, and says whether none is left.
    fn work(&mut self) -> Result<bool, DeviceError>;

    /// Advances by up to so many generations as far as the budget goes, and says how many it has
    /// completed. A step that is left half done goes on in the next call.
    fn advance(&mut self, generations: u64) -> Result<u64, DeviceError>;

    /// Ends the present slice.
    fn submit(&mut self);

    /// Delivers the answers that have arrived.
    fn poll(&mut self, wait: Wait) -> Result<(), DeviceError>;

    fn has_tasks(&self) -> bool;

    /// While a task is changing cells: the share of it that is done, from 0 to 1.
    fn writing(&self) -> Option<f64>;

    /// Where the grid lies.
    fn place(&self) -> Rect;

    /// Replaces all cells. After an error nothing has changed, here and in the next two.
    fn load(&mut self, load: Load) -> Result<(), EngineError>;

    /// Moves the cells by `shift` into a grid at `place`. Those that fall outside are left out.
    fn reshape(&mut self, place: Rect, shift: (i64, i64)) -> Result<(), EngineError>;

    /// Moves the grid of an open world to a place that holds all its cells. It takes no more than
    /// the present slice.
    fn grow(&mut self, place: Rect) -> Result<(), EngineError>;

    fn set_rule(&mut self, rule: Rule, edges: Edges);

    /// Cells that fall outside the grid are left out.
    fn stamp(&mut self, cells: Pattern, ink: Ink);

    /// Replaces the cells of a rectangle by a soup of its size. It must lie within the grid.
    fn fill(&mut self, rect: Rect, soup: Soup);

    /// Copies at least the cells of a rectangle, which must touch the grid. `spare` is an unwanted
    /// snapshot of the same cells, whose memory may be reused. `None` if there is no room.
    fn snapshot(&mut self, rect: Rect, spare: Option<Snapshot>) -> Option<Snapshot>;

    /// About what such a snapshot would take.
    fn snapshot_memory(&self, rect: Rect) -> Bytes;

    fn snapshot_spacing(&self) -> Spacing;

    /// Puts back what was copied from a grid at `place`. If the grid lies elsewhere by now, an empty
    /// one takes its place first.
    fn restore(&mut self, snapshot: &Snapshot, place: Rect) -> Result<(), EngineError>;

    /// Why an engine that bounds the open plane by itself can go no further.
    fn no_room(&self) -> Option<NoRoom> {
        None
    }

    /// Whether a dense engine would have been much quicker over the last steps. An advance ends early
    /// when it finds so.
    fn is_outpaced(&self) -> bool {
        false
    }

    /// Has code compiled for one rule, which is faster. Any other rule runs on general code. An engine
    /// starts specialised for its first rule.
    fn specialise(&mut self, _: Option<Rule>) {}

    /// Whether the engine waits for that code. Otherwise it goes on with the general code meanwhile.
    fn stalls_to_specialise(&self) -> bool {
        false
    }

    /// Whether the present rule has its code, or is getting it.
    fn is_specialised(&self) -> bool {
        true
    }

    /// Compiles and tests what an advance of so many generations needs, as far as the budget goes.
    /// Says whether it is all ready.
    fn warm_up(&mut self, _generations: u64) -> Result<bool, DeviceError> {
        Ok(true)
    }

    /// `None` if it cannot be drawn.
    #[cfg(feature = "gpu")]
    fn source(&self) -> Option<&dyn CellSource> {
        None
    }

    #[cfg(feature = "gpu")]
    fn source_mut(&mut self) -> Option<&mut dyn CellSource> {
        None
    }
}

/// The questions that an [`Engine`] answers about its cells, as they are when it is asked.
pub trait CellReader {
    fn count(&mut self) -> Answer<CellCount>;

    /// What a count would cost.
    fn count_cost(&self) -> u64;

    /// The cells of a rectangle, or `None` if they take more memory than `limit`.
    fn read(&mut self, rect: Rect, limit: Bytes) -> Answer<Option<Pattern>>;

    /// Births and deaths, if the last step was of one generation.
    fn changes(&mut self) -> Answer<Option<(u128, u128)>>;

    /// A hash of the live cells and their places, to be compared with this engine's own.
    fn fingerprint(&mut self) -> Answer<u128>;

    /// Whether the next generation would be the same as this one.
    fn is_still(&mut self) -> Answer<bool>;

    fn activity(&mut self) -> Answer<Activity>;

    fn map(&mut self, plan: MapPlan) -> Answer<PopulationMap>;

    /// What such a map would cost.
    fn map_cost(&self, plan: MapPlan) -> u64;
}

impl Snapshot {
    fn new(memory: Bytes, cells: impl Any + Send + Sync) -> Self {
        Self { memory, cells: Arc::new(cells) }
    }

    fn cells<T: Any + Send + Sync>(&self) -> Arc<T> {
        self.cells.clone().downcast().expect("a snapshot stays with the engine that took it")
    }
}
