//! Splits a pattern into groups of cells that lie near each other.

use rustc_hash::FxHashMap;

use super::search::{Pace, Stopped};
use super::sets::Sets;
use crate::life::{Pattern, Rect, Run, Topology};

fn last_column(run: Run) -> i64 {
    run.x + run.length as i64 - 1
}

/// Joins the runs, given in reading order, that have cells at most `reach` apart on both axes.
async fn link(runs: &[Run], reach: i64, topology: Topology, pace: &Pace) -> Result<Sets, Stopped> {
    let mut sets = Sets::new(runs.len());
    // For this row and each row above it within reach: the index of the first run that is not too
    // far to the left to touch the current one.
    let mut cursors = vec![0; reach as usize + 1];
    for (index, &run) in runs.iter().enumerate() {
        for (y, cursor) in (run.y - reach..).zip(&mut cursors) {
            while (runs[*cursor].y, last_column(runs[*cursor])) < (y, run.x - reach) {
                *cursor += 1;
            }
            let is_near =
                |&other: &usize| (runs[other].y, runs[other].x) <= (y, last_column(run) + reach);
            for other in (*cursor..index).take_while(is_near) {
                sets.join(index as u32, other as u32);
            }
        }
        pace.spend(1).await?;
    }
    if let Some(grid) = topology.grid().filter(|_| topology.wraps()) {
        // The cells within reach of a seam, each with the index of its run.
        let mut border = FxHashMap::default();
        for (index, &Run { x, y, length }) in (0..).zip(runs) {
            let is_inner_row = (grid.top + reach..grid.bottom() - reach).contains(&y);
            let inner =
                grid.left + reach..if is_inner_row { grid.right() - reach } else { grid.left };
            let columns = (x..x + length as i64).filter(|x| !inner.contains(x));
            border.extend(columns.map(|x| ((x, y), index)));
            pace.spend(1).await?;
        }
        for (&cell, &index) in &border {
            let near = Rect::of_cell(cell).widened(reach).cells();
            let others = near.filter_map(|cell| border.get(&topology.locate(cell)?));
            others.for_each(|&other| sets.join(index, other));
            pace.spend(4).await?;
        }
    }
    Ok(sets)
}

/// The number of separate groups of cells that touch by a side or a corner.
pub async fn count_touching(
    cells: &Pattern,
    topology: Topology,
    pace: &Pace,
) -> Result<u64, Stopped> {
    let runs = Vec::from_iter(cells.runs());
    let mut sets = link(&runs, 1, topology, pace).await?;
    Ok((0..runs.len() as u32).filter(|&run| sets.root(run) == run).count() as u64)
}

/// Splits cells on the open plane into groups that touch by a side or a corner.
pub async fn split_touching(cells: &Pattern, pace: &Pace) -> Result<Vec<Pattern>, Stopped> {
    let runs = Vec::from_iter(cells.runs());
    link(&runs, 1, Topology::Open, pace).await?.partition((0..).zip(runs), pace).await
}

/// Splits cells into groups that cannot have interacted. `trail` holds every cell that was alive
/// during the generations in question.
pub async fn split_by_trail(
    cells: &Pattern,
    trail: &Pattern,
    topology: Topology,
    pace: &Pace,
) -> Result<Vec<Pattern>, Stopped> {
    let tracks = Vec::from_iter(trail.runs());
    // Cells that are two apart have a neighbour in common.
    let mut sets = link(&tracks, 2, topology, pace).await?;
    let mut track = 0;
    let runs = cells.runs().map(|run| {
        while (tracks[track].y, last_column(tracks[track])) < (run.y, run.x) {
            track += 1;
        }
        (track as u32, run)
    });
    sets.partition(runs, pace).await
}
