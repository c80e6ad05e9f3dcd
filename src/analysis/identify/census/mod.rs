//! Names and counts the objects of a world as it is now, whether or not it has settled.
//!
//! The world is run on for a while, and split into groups of cells that stay out of each other's
//! reach meanwhile. A group that comes back in that time consists of objects. The other groups get
//! another chance with a shorter run, which isolates a glider, or the block that it is about to
//! hit. Ash has few different groups, so each shape is examined only once. This folder may use the
//! rest of `analysis`.

mod subset;

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::objects::{Instance, MAX_WATCH, Object, Tally};
use super::orbit::{self, Orbits};
use super::{MAX_POPULATION, MAX_TILES, Profile, pieces};
use crate::analysis::error::{Refusal, check_world};
use crate::analysis::groups;
use crate::analysis::search::{Pace, Search, Stopped};
use crate::analysis::shape::Shape;
use crate::cpu::sparse::Sparse;
use crate::life::{Cell, Pattern, Rect, Rule, Topology};
use subset::Subset;

/// The most live cells that [`census`] takes. The ash of a 16384×16384 soup has fewer.
pub const MAX_CENSUS_POPULATION: u64 = 10_000_000;
/// A grid of up to this many cells is small enough, however its live cells are spread.
const MAX_FULL_AREA: u64 = 1 << 28;
/// The generations of each run. The first is the longest period that is recognised, the second
/// suits all that soups commonly leave, and the last is the period of a glider.
const WATCHES: [u64; 3] = [MAX_WATCH, 30, 4];
/// A larger group is unlikely to occur twice, and slow to take apart cell by cell.
const MAX_SMALL_GROUP: u64 = 1000;

/// What a world consists of. Each live cell is in one object, or unsettled, or unexamined.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Census {
    /// The commonest first.
    pub kinds: Vec<Kind>,
    /// The cells that are in no object, because their surroundings are still changing.
    pub unsettled: Pattern,
    /// The number of cells of which nothing is known: all of them under a rule with B0, those of a
    /// group that repeats but is too large to split, and those that a stopped search had left.
    pub unexamined: u64,
}

/// All the objects of one name.
#[derive(Clone, Debug, PartialEq)]
pub struct Kind {
    /// Their name and their count, and the cells of one of them.
    pub object: Object,
    /// `None` for objects that depend on the grid's edges, or if the search was stopped.
    pub profile: Option<Profile>,
    /// For each of them, the box around a whole period. One that lies across the seam of a torus
    /// reaches beyond the grid.
    pub places: Vec<Rect>,
    /// Their live cells, all together.
    pub population: u64,
}

impl Census {
    pub fn object_count(&self) -> u64 {
        self.kinds.iter().map(|kind| kind.object.count).sum()
    }

    /// All the live cells.
    pub fn population(&self) -> u64 {
        let in_objects: u64 = self.kinds.iter().map(|kind| kind.population).sum();
        in_objects + self.unsettled.population() + self.unexamined
    }
}

/// Names and counts the objects among `cells`. Progress is in cells that have been accounted for.
pub fn census(cells: &Pattern, rule: Rule, topology: Topology) -> Result<Search<Census>, Refusal> {
    check_world(rule, topology, cells)?;
    Refusal::check_population(cells.exact_population(), MAX_CENSUS_POPULATION)?;
    let is_small_grid = topology.size().is_some_and(|size| size.area() <= MAX_FULL_AREA);
    if !is_small_grid && Sparse::tiles_under(cells) > MAX_TILES / 2 {
        return Err(Refusal::TooScattered);
    }
    let cells = cells.clone();
    Ok(Search::new(async move |pace| {
        let (population, tally) = (cells.population(), Tally::new(rule));
        let (found, known, counted) = Default::default();
        let mut taker = Taker { rule, topology, pace, population, tally, found, known, counted };
        // Under B0 the background is alive too, so nothing stands apart as an object.
        let unsettled = if rule.has_b0() { None } else { taker.count(cells).await.ok() };
        taker.finish(unsettled.unwrap_or_default()).await
    }))
}

/// A census in progress.
struct Taker {
    rule: Rule,
    topology: Topology,
    pace: Pace,
    population: u64,
    tally: Tally,
    found: Vec<Instance>,
    /// The objects of each shape of group on the open plane, with its corner at the origin.
    known: FxHashMap<Rc<Shape>, Vec<Instance>>,
    /// The cells of the objects that were found.
    counted: u64,
}

impl Taker {
    /// Counts the objects, and returns the cells that are in none.
    async fn count(&mut self, mut cells: Pattern) -> Result<Pattern, Stopped> {
        let Self { rule, topology, .. } = *self;
        for (round, watch) in WATCHES.into_iter().enumerate() {
            let (groups, watch) = self.groups(&cells, watch).await?;
            let (mut orbits, mut rest) = (Orbits::new(rule, watch), Subset::of(&cells));
            for group in groups {
                if self.add_if_periodic(&group, &mut orbits).await? {
                    continue;
                }
                if round + 1 < WATCHES.len() || group.population() > MAX_SMALL_GROUP {
                    rest.add(&group, &self.pace).await?;
                    continue;
                }
                // As a last resort, find what is within reach of other cells but unaffected by them.
                let pieces = pieces::split(rule, topology, &group, watch, None, &self.pace).await?;
                for piece in &pieces {
                    if pieces.len() == 1 || !self.add_if_periodic(piece, &mut orbits).await? {
                        rest.add(piece, &self.pace).await?;
                    }
                }
            }
            cells = rest.to_pattern(&self.pace).await?;
        }
        Ok(cells)
    }

    /// Groups that do not interact in the next `watch` generations, or in as many as the memory
    /// allows. It returns that number too.
    async fn groups(&self, cells: &Pattern, watch: u64) -> Result<(Vec<Pattern>, u64), Stopped> {
        let mut engine = Sparse::new(self.rule, self.topology, cells).with_trail();
        self.pace.report(self.counted, Some(self.population));
        for _ in 0..watch {
            orbit::advance(&mut engine, 1, &self.pace).await?;
            if engine.tiles() > 2 * MAX_TILES {
                break;
            }
        }
        let (trail, watched) = (engine.trail(), engine.generation());
        drop(engine);
        Ok((groups::split_by_trail(cells, &trail, self.topology, &self.pace).await?, watched))
    }

    /// Counts the objects of a group if it comes back within the limit of `orbits`, and says whether
    /// it does.
    async fn add_if_periodic(
        &mut self,
        group: &Pattern,
        orbits: &mut Orbits,
    ) -> Result<bool, Stopped> {
        let Self { rule, topology, ref pace, .. } = *self;
        pace.report(self.counted, Some(self.population));
        if group.population() <= MAX_SMALL_GROUP {
            let farthest = group.bounds().map(|live| live.widened(orbits.limit() as i64 + 1));
            match orbits.body(group, pace).await? {
                Some(body) if body.is_clear_of_edges(topology) => {
                    if !self.known.contains_key(&body.shape) {
                        let cells = body.shape.to_pattern();
                        let split = self.tally.split(Topology::Open, &cells, body.motion(), pace);
                        self.known.insert(body.shape.clone(), split.await?);
                    }
                    self.add(self.known[&body.shape].clone(), body.corner);
                    return Ok(true);
                }
                None if farthest.is_some_and(|it| topology.contains(it)) => return Ok(false),
                _ => {}
            }
        }
        let Some(orbit) = orbit::find(rule, topology, group, orbits.limit(), pace).await? else {
            return Ok(false);
        };
        if group.population() <= MAX_POPULATION {
            let instances = self.tally.split(topology, group, orbit.motion, pace).await?;
            self.add(instances, (0, 0));
        }
        Ok(true)
    }

    fn add(&mut self, instances: Vec<Instance>, (dx, dy): Cell) {
        self.tally.add(&instances, 1);
        for instance in instances {
            self.counted += instance.population;
            self.found.push(Instance { place: instance.place.translated(dx, dy), ..instance });
        }
    }

    async fn finish(self, unsettled: Pattern) -> Census {
        let mut kinds = Vec::new();
        for mut object in self.tally.objects {
            let mut profile = None;
            if let Some(motion) = object.motion
                && self.pace.spend(1).await.is_ok()
            {
                profile = Profile::of(self.rule, &object.cells, motion, &self.pace).await.ok();
                if object.cells.population() <= MAX_SMALL_GROUP {
                    object.cells = Shape::new(object.cells.cells()).canonical().to_pattern();
                }
            }
            kinds.push(Kind { object, profile, places: Vec::new(), population: 0 });
        }
        for Instance { kind, place, population } in self.found {
            kinds[kind].places.push(place);
            kinds[kind].population += population;
        }
        // A search that was stopped may have named an object without counting it.
        kinds.retain(|kind| kind.object.count > 0);
        kinds.sort_unstable_by(|a, b| a.object.rank().cmp(&b.object.rank()));
        let unexamined = self.population - self.counted - unsettled.population();
        Census { kinds, unsettled, unexamined }
    }
}

#[cfg(test)]
mod tests;
