//! Finds out what becomes of a pattern. `docs/analysis.md` says what each answer rests on.
//!
//! [`identify`] runs the pattern on the sparse engine, and gives an [`Identification`] with its
//! [`Fate`]. A *body* is a group of cells that, left alone, returns to its shape, in place or
//! further on. This folder may use the rest of `analysis`, and the built-in patterns for names.
//!
//! | Job | Files |
//! |---|---|
//! | Run the pattern, and decide when to examine it | `plane.rs`, `grid.rs`, `history.rs` |
//! | Prove that it has settled | `settling.rs`, `orbit.rs`, `collisions.rs` |
//! | Prove that it is a gun or a puffer | `source/` |
//! | Separate, name and count objects | `pieces.rs`, `names.rs`, `apgcode.rs`, `objects.rs` |
//! | Give an object's apgcode, box, heat and speed | `profile.rs` |
//! | Count the objects of a world, settled or not | `census/` |
//! | Name the object at one cell | `sighting.rs` |

mod apgcode;
mod census;
mod collisions;
mod grid;
mod history;
mod names;
mod objects;
mod orbit;
mod pieces;
mod plane;
mod profile;
mod settling;
mod sighting;
mod source;

pub use census::{Census, Kind, MAX_CENSUS_POPULATION, census};
pub use names::Name;
pub use objects::Object;
pub use profile::{Profile, Speed};
pub use sighting::{Sighting, object_at};

use super::error::{Refusal, check_area, check_world};
use super::groups;
use super::search::{Pace, Search, Stopped};
use crate::cpu::sparse::Sparse;
use crate::life::{Cell, Pattern, Rect, Rule, Topology};
use orbit::{Motion, Orbits};

/// The default limit on generations. It is enough for Life's longest-lived small patterns.
pub const DEFAULT_LIMIT: u64 = 100_000;
/// The most live cells that [`identify`] takes.
pub const MAX_POPULATION: u64 = 2_000_000;
/// A run is abandoned when it needs more tiles than this, which take 80 MB.
const MAX_TILES: usize = 200_000;
/// A whole pattern gets a [`Profile`] only if its period times its population is no more than this.
const MAX_PROFILE_CELLS: u64 = 10_000_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Class {
    /// No cell is left.
    Dies,
    StillLife,
    Oscillator,
    Spaceship,
    /// It turns into objects that never meet again.
    Settles,
    /// It stays, and sends things out at a steady rate.
    Gun,
    /// It travels, and leaves things behind at a steady rate.
    Puffer,
    /// Its population was rising when the run ended. Unlike the classes above, this is not proved.
    Grows,
    /// The run reached its limit with none of the answers above.
    Unknown,
}

impl Class {
    /// The name in JSON.
    pub fn id(self) -> &'static str {
        match self {
            Self::Dies => "dies",
            Self::StillLife => "still-life",
            Self::Oscillator => "oscillator",
            Self::Spaceship => "spaceship",
            Self::Settles => "settles",
            Self::Gun => "gun",
            Self::Puffer => "puffer",
            Self::Grows => "grows",
            Self::Unknown => "unknown",
        }
    }

    fn of(motion: Motion) -> Self {
        match motion.period {
            _ if motion.is_moving() => Self::Spaceship,
            1 => Self::StillLife,
            _ => Self::Oscillator,
        }
    }
}

/// What a pattern does in the long run. Generations count from the pattern as it was given.
#[derive(Clone, Debug, PartialEq)]
pub struct Fate {
    pub class: Class,
    /// The least period of all that is left, or of a gun or a puffer itself.
    pub period: Option<u64>,
    /// How far that moves in a period, if it moves as one.
    pub displacement: Option<Cell>,
    /// The first generation with nothing but the final objects, or with no cells.
    pub settles_at: Option<u64>,
    /// The population at `settles_at`.
    pub final_population: Option<u64>,
    /// The final objects, the commonest first.
    pub objects: Vec<Object>,
    /// Where the run ended, if it proved nothing.
    pub seen: Option<Seen>,
}

/// The last generation of a run that proved nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Seen {
    pub generation: u64,
    pub population: u64,
}

impl Fate {
    /// The speed of a spaceship, a puffer, or all that is left.
    pub fn speed(&self) -> Option<Speed> {
        Speed::new(self.displacement?, self.period?)
    }

    fn of_class(class: Class) -> Self {
        let (period, displacement, settles_at, final_population, objects) = Default::default();
        Self { class, period, displacement, settles_at, final_population, objects, seen: None }
    }

    fn unproved(class: Class, engine: &Sparse) -> Self {
        let seen = Seen { generation: engine.generation(), population: engine.population() };
        Self { seen: Some(seen), ..Self::of_class(class) }
    }

    fn died(at: u64) -> Self {
        Self { settles_at: Some(at), final_population: Some(0), ..Self::of_class(Class::Dies) }
    }

    fn moving(class: Class, Motion { period, shift }: Motion) -> Self {
        Self { period: Some(period), displacement: Some(shift), ..Self::of_class(class) }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Identification {
    pub fate: Fate,
    /// What the pattern as a whole is called, if it is well known.
    pub name: Option<Name>,
    /// Its separate groups of cells that touch by a side or a corner. `None` if the search was
    /// stopped before they were counted.
    pub groups: Option<u64>,
    /// The box of its live cells, as it was given.
    pub bounds: Option<Rect>,
    /// For a still life, an oscillator or a spaceship that does not depend on a grid's edges.
    pub profile: Option<Profile>,
    /// The generation at which the run ended.
    pub last_generation: u64,
    /// The population at `last_generation`.
    pub last_population: u64,
}

/// Runs `cells` for up to `limit` generations, and says what becomes of them.
///
/// Progress is in generations. A search that is stopped answers [`Class::Unknown`].
pub fn identify(
    cells: &Pattern,
    rule: Rule,
    topology: Topology,
    limit: u64,
) -> Result<Search<Identification>, Refusal> {
    check_world(rule, topology, cells)?;
    Refusal::check_population(cells.exact_population(), MAX_POPULATION)?;
    if Sparse::tiles_under(cells) > MAX_TILES / 4 {
        return Err(Refusal::TooScattered);
    }
    if let Some(size) = topology.size().filter(|_| rule.has_b0()) {
        check_area(size.width.into(), size.height.into(), 8 * MAX_POPULATION)?;
    }
    let cells = cells.clone();
    Ok(Search::new(async move |pace| {
        let groups = groups::count_touching(&cells, topology, &pace).await.ok();
        let mut engine = Sparse::new(rule, topology, &cells);
        let fate = match topology {
            Topology::Open => plane::follow(rule, &cells, &mut engine, limit, &pace).await,
            _ => grid::follow(rule, topology, &cells, &mut engine, limit, &pace).await,
        };
        let fate = fate.unwrap_or(Fate::unproved(Class::Unknown, &engine));
        Identification {
            name: name(rule, &cells, &fate),
            bounds: cells.bounds(),
            profile: profile(rule, topology, &cells, &fate, &pace).await.ok().flatten(),
            fate,
            groups,
            last_generation: engine.generation(),
            last_population: engine.population(),
        }
    }))
}

async fn profile(
    rule: Rule,
    topology: Topology,
    cells: &Pattern,
    fate: &Fate,
    pace: &Pace,
) -> Result<Option<Profile>, Stopped> {
    let repeats = matches!(fate.class, Class::StillLife | Class::Oscillator | Class::Spaceship);
    let is_free = !rule.has_b0() && fate.objects.iter().all(|object| object.motion.is_some());
    let is_quick = |period: &u64| period.saturating_mul(cells.population()) <= MAX_PROFILE_CELLS;
    let Some(period) = fate.period.filter(|period| repeats && is_free && is_quick(period)) else {
        return Ok(None);
    };
    let whole = objects::unwrapped(cells, topology);
    let Some(body) = Orbits::new(rule, period).body(&whole, pace).await? else { return Ok(None) };
    Profile::of(rule, &whole, body.motion(), pace).await.map(Some)
}

/// Finds only the fate, on the open plane, as a part of another search.
pub(super) async fn fate(
    rule: Rule,
    cells: &Pattern,
    limit: u64,
    pace: &Pace,
) -> Result<Fate, Stopped> {
    let mut engine = Sparse::new(rule, Topology::Open, cells);
    plane::follow(rule, cells, &mut engine, limit, pace).await
}

/// The common name of a whole pattern: an object in any of its phases, or a built-in pattern.
pub(super) fn name(rule: Rule, cells: &Pattern, fate: &Fate) -> Option<Name> {
    match fate.objects.as_slice() {
        [Object { name, count: 1, .. }] if fate.settles_at == Some(0) => Some(name.clone()),
        _ => names::of_pattern(cells, rule),
    }
}

#[cfg(test)]
mod tests;
