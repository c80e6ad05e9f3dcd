//! Splits cells that repeat into objects, and names and counts those.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::names::{self, Name};
use super::orbit::{self, Body, Motion, Orbits};
use super::{Class, apgcode, pieces};
use crate::analysis::search::{Pace, Stopped};
use crate::analysis::shape::Shape;
use crate::cpu::sparse::Sparse;
use crate::life::{Pattern, Rect, Rule, Topology};
use crate::locale::phrase;

/// On a bounded grid, objects are watched for at most this many generations.
pub const MAX_WATCH: u64 = 240;

/// One kind of object, and how many of it there are.
#[derive(Clone, Debug, PartialEq)]
pub struct Object {
    /// Its common name, or else its apgcode, such as `xs9_178ko`. An object that depends on the
    /// grid's edges is called `edge-bound`.
    pub name: Name,
    pub count: u64,
    /// The cells of one such object, in any phase.
    pub cells: Pattern,
    /// How that one repeats. `None` if it depends on the edges.
    pub(super) motion: Option<Motion>,
}

impl Object {
    /// A key that sorts the commonest first.
    pub(super) fn rank(&self) -> impl Ord {
        (std::cmp::Reverse(self.count), &self.name.id)
    }
}

/// One object, where it was found.
#[derive(Clone, Copy)]
pub struct Instance {
    /// An index into [`Tally::objects`].
    pub kind: usize,
    /// The box around all its phases.
    pub place: Rect,
    pub population: u64,
}

/// The kinds of object that have been met so far.
pub struct Tally {
    rule: Rule,
    /// In the order in which they were met.
    pub objects: Vec<Object>,
    kinds_by_shape: FxHashMap<Rc<Shape>, usize>,
    kinds_by_name: FxHashMap<String, usize>,
}

impl Tally {
    pub fn new(rule: Rule) -> Self {
        let (objects, kinds_by_shape, kinds_by_name) = Default::default();
        Self { rule, objects, kinds_by_shape, kinds_by_name }
    }

    /// Returns the objects, the commonest first.
    pub fn finish(mut self) -> Vec<Object> {
        self.objects.sort_unstable_by(|a, b| a.rank().cmp(&b.rank()));
        self.objects
    }

    pub fn add(&mut self, instances: &[Instance], times: u64) {
        instances.iter().for_each(|instance| self.objects[instance.kind].count += times);
    }

    /// Counts the objects that bodies on the open plane consist of.
    pub async fn add_bodies(&mut self, bodies: &[Body], pace: &Pace) -> Result<(), Stopped> {
        let mut shapes = FxHashMap::default();
        for body in bodies {
            shapes.entry(&body.shape).or_insert((body.motion(), 0)).1 += 1;
            pace.spend(1).await?;
        }
        for (shape, (motion, count)) in shapes {
            let instances = self.split(Topology::Open, &shape.to_pattern(), motion, pace).await?;
            self.add(&instances, count);
        }
        Ok(())
    }

    /// The objects of cells that come back with this motion. It does not count them.
    pub async fn split(
        &mut self,
        topology: Topology,
        cells: &Pattern,
        motion: Motion,
        pace: &Pace,
    ) -> Result<Vec<Instance>, Stopped> {
        // A grid may take very long to repeat as a whole, as when a glider has to go around it.
        let (watch, limit) = match topology {
            Topology::Open => (motion.period, motion.period),
            _ => (motion.period.min(MAX_WATCH), motion.period.clamp(MAX_WATCH, 20 * MAX_WATCH)),
        };
        let shift = (watch == motion.period).then_some(motion.shift);
        let (mut orbits, mut instances) = (Orbits::new(self.rule, limit), Vec::new());
        for piece in pieces::split(self.rule, topology, cells, watch, shift, pace).await? {
            let whole = unwrapped(&piece, topology);
            let (mut body, mut on_grid) = (orbits.body(&whole, pace).await?, None);
            if !body.as_ref().is_some_and(|body| body.is_clear_of_edges(topology)) {
                // It is an object of the plane only if it has the same motion on its grid.
                on_grid = orbit::find(self.rule, topology, &piece, limit, pace).await?;
                let found = on_grid.as_ref().map(|it| (it.motion.period, Some(it.motion.shift)));
                body = body.filter(|body| {
                    found == Some((body.motion().period, topology.locate(body.motion().shift)))
                });
            }
            let (kind, place) = match body {
                Some(body) => (self.kind_of(&body, pace).await?, Some(body.reach())),
                None => {
                    let name = Name::new("edge-bound", phrase!("object-edge-bound"));
                    let reach = on_grid.and_then(|orbit| orbit.reach).or(piece.bounds());
                    (self.kind_named(name, whole, None), reach)
                }
            };
            let population = piece.population();
            instances.extend(place.map(|place| Instance { kind, place, population }));
        }
        Ok(instances)
    }

    async fn kind_of(&mut self, body: &Body, pace: &Pace) -> Result<usize, Stopped> {
        if let Some(&kind) = self.kinds_by_shape.get(&body.shape) {
            return Ok(kind);
        }
        let name = name(self.rule, body, pace).await?;
        let kind = self.kind_named(name, body.shape.to_pattern(), Some(body.motion()));
        self.kinds_by_shape.insert(body.shape.clone(), kind);
        Ok(kind)
    }

    fn kind_named(&mut self, name: Name, cells: Pattern, motion: Option<Motion>) -> usize {
        *self.kinds_by_name.entry(name.id.clone()).or_insert_with(|| {
            self.objects.push(Object { name, count: 0, cells, motion });
            self.objects.len() - 1
        })
    }
}

/// Joins up cells that lie across the seams of a torus, by cutting it at its widest gaps instead.
/// Those that are moved end up beyond the right or the bottom edge.
pub fn unwrapped(cells: &Pattern, topology: Topology) -> Pattern {
    let Topology::Torus(size) = topology else { return cells.clone() };
    let cut = |mut places: Vec<i64>, side: u32| {
        places.sort_unstable();
        let before = places.last().map(|last| last - i64::from(side));
        let gaps = before.iter().chain(&places).zip(&places);
        let start = gaps.max_by_key(|(before, after)| *after - *before).map_or(0, |gap| *gap.1);
        move |place: i64| start + (place - start).rem_euclid(side.into())
    };
    let column = cut(cells.cells().map(|cell| cell.0).collect(), size.width);
    let row = cut(cells.cells().map(|cell| cell.1).collect(), size.height);
    cells.cells().map(|(x, y)| (column(x), row(y))).collect()
}

/// The common name of one object, or else its apgcode.
pub async fn name(rule: Rule, body: &Body, pace: &Pace) -> Result<Name, Stopped> {
    let class = Class::of(body.motion());
    let mut engine = Sparse::new(rule, Topology::Open, &body.shape.to_pattern());
    let mut spellings = Vec::new();
    for _ in 0..body.motion().period {
        let phase = Shape::new(orbit::snapshot(&engine, pace).await?.cells());
        if let Some(name) = names::of_object(&phase, class.id()) {
            return Ok(name);
        }
        spellings.extend(apgcode::spelling(&phase));
        pace.spend(phase.cells().len() + 20).await?;
        orbit::advance(&mut engine, 1, pace).await?;
    }
    let prefix = apgcode::prefix(body.motion(), body.shape.cells().len() as u64);
    let id = match apgcode::preferred(spellings) {
        Some(spelling) => format!("x{prefix}_{spelling}"),
        None => format!("ov_{prefix}"),
    };
    Ok(Name::new(&id, phrase!(format!("object-{}", class.id()), code = id.as_str())))
}
