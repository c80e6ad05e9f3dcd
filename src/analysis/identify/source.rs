//! Tells a gun from a puffer: both gain cells at a steady rate, and only one's source moves.

use rustc_hash::FxHashSet;

use super::orbit::{self, Motion, Orbits};
use super::{pieces, settling};
use crate::analysis::search::{Pace, Stopped};
use crate::cpu::sparse::Sparse;
use crate::life::{Cell, Pattern, Rect, Rule, Topology};

/// The motion of whatever is not a finished object, if all of that moves as one.
///
/// The population has a rhythm of `beat` generations. The source's period may be a part of that,
/// or up to four times as long, as when it comes back turned.
pub async fn motion(
    rule: Rule,
    cells: &Pattern,
    beat: u64,
    pace: &Pace,
) -> Result<Option<Motion>, Stopped> {
    let lap = 4 * beat;
    let sources = find(rule, cells, lap.max(32), pace).await?;
    let Some(&(x, y)) = sources.first() else { return Ok(None) };
    // What lies beside the sources must come back too, or a part of a later phase could pass.
    let now = FxHashSet::from_iter(cells.cells());
    let mut template = Vec::from_iter(sources.iter().map(|&cell| (cell, true)));
    for &source in &sources {
        let near = Rect::of_cell(source).widened(2).cells();
        template.extend(near.map(|cell| (cell, now.contains(&cell))));
        pace.spend(4).await?;
    }
    let fits = |cells: &FxHashSet<Cell>, (dx, dy): Cell| {
        template.iter().all(|&((x, y), alive)| cells.contains(&(x + dx, y + dy)) == alive)
    };

    let mut engine = Sparse::new(rule, Topology::Open, cells);
    orbit::advance(&mut engine, 2 * lap, pace).await?;
    let last = FxHashSet::from_iter(engine.to_pattern().cells());
    let mut engine = Sparse::new(rule, Topology::Open, cells);
    for period in (1..=lap).filter(|period| lap.is_multiple_of(*period)) {
        let ahead = period - engine.generation();
        orbit::advance(&mut engine, ahead, pace).await?;
        let later = FxHashSet::from_iter(engine.to_pattern().cells());
        pace.spend(2 * later.len()).await?;
        let laps = (2 * lap / period) as i64;
        let shift = (later.iter().map(|cell| (cell.0 - x, cell.1 - y)))
            .filter(|&(dx, dy)| dx.abs().max(dy.abs()) <= period as i64)
            .filter(|&(dx, dy)| fits(&later, (dx, dy)) && fits(&last, (dx * laps, dy * laps)))
            .min_by_key(|&(dx, dy)| (dx.abs() + dy.abs(), dx, dy));
        if let Some(shift) = shift {
            return Ok(Some(Motion { period, shift }));
        }
    }
    Ok(None)
}

/// The cells of the pieces that would not come back if they were alone.
async fn find(rule: Rule, cells: &Pattern, window: u64, pace: &Pace) -> Result<Vec<Cell>, Stopped> {
    let (mut orbits, mut sources) = (Orbits::new(rule, window), Vec::new());
    for group in settling::loners(rule, cells, window, pace).await? {
        if orbits.body(&group, pace).await?.is_some() {
            continue;
        }
        for piece in pieces::split(rule, Topology::Open, &group, window / 2, None, pace).await? {
            if orbits.body(&piece, pace).await?.is_none() {
                sources.extend(piece.cells());
            }
        }
    }
    Ok(sources)
}
