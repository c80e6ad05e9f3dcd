//! Names the one object that lies at a cell, whatever goes on around it.

use super::names::{self, Name};
use super::orbit::Orbits;
use super::{Class, Fate, objects, pieces};
use crate::analysis::search::{Pace, Search, Stopped};
use crate::life::{Cell, Pattern, Rule, Topology};

/// The longest period that is recognised.
const MAX_PERIOD: u64 = 300;

#[derive(Clone, Debug, PartialEq)]
pub struct Sighting {
    pub name: Name,
    /// What it does when left alone. `None` for a built-in pattern that does not repeat.
    pub fate: Option<Fate>,
    /// Where it is now.
    pub cells: Pattern,
}

/// Finds the still life, oscillator, spaceship or built-in pattern at or beside `cell`.
///
/// `cells` need only be those nearby. Under a rule with B0 nothing stands apart as an object.
pub fn object_at(
    cells: &Pattern,
    rule: Rule,
    topology: Topology,
    cell: Cell,
) -> Search<Option<Sighting>> {
    let cells = cells.clone();
    Search::new(async move |pace| look(&cells, rule, topology, cell, &pace).await.ok().flatten())
}

async fn look(
    cells: &Pattern,
    rule: Rule,
    topology: Topology,
    cell: Cell,
    pace: &Pace,
) -> Result<Option<Sighting>, Stopped> {
    let holds = |cells: &Pattern, cell| cells.cells().any(|live| live == cell);
    let mut near = [cell].into_iter().chain(topology.neighbours(cell));
    let Some(cell) = near.find(|&cell| holds(cells, cell)).filter(|_| !rule.has_b0()) else {
        return Ok(None);
    };
    // A long run joins the distant parts of an oscillator into one piece. A short run still
    // isolates a block that is about to be hit.
    let mut orbits = Orbits::new(rule, MAX_PERIOD);
    for watch in [48, 8, 1] {
        let pieces = pieces::split(rule, topology, cells, watch, None, pace).await?;
        let Some(piece) = pieces.into_iter().find(|piece| holds(piece, cell)) else { break };
        let whole = objects::unwrapped(&piece, topology);
        if let Some(body) = orbits.body(&whole, pace).await? {
            let fate = Some(Fate::moving(Class::of(body.motion()), body.motion()));
            let name = objects::name(rule, &body, pace).await?;
            return Ok(Some(Sighting { name, fate, cells: piece }));
        }
        if let Some(name) = names::of_pattern(&whole, rule) {
            return Ok(Some(Sighting { name, fate: None, cells: piece }));
        }
    }
    Ok(None)
}
