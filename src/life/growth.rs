//! Chooses the rectangle (the *place*) that the grid of an open world covers.
//!
//! Life spreads by at most one cell a generation. So if the live cells are m cells from the border,
//! the next m generations are those of the unbounded plane.

use super::Rect;
use crate::units::{Bytes, grouped};

/// A grid is moved when its cells come this near to its border.
pub const LOW_MARGIN: u64 = 128;
/// A grid's corners lie on multiples of this. It is the width of a texel of the GPU engine, so
/// moving the cells into another grid is a plain copy.
pub const ALIGNMENT: u32 = 128;

/// Why a world on the open plane cannot have the larger grid that it needs.
#[derive(Clone, Copy, Debug, thiserror::Error)]
pub enum NoRoom {
    #[error("its {width}x{height} cells need {needed}, and the limit on memory is {limit}")]
    OverLimit { width: u64, height: u64, needed: Bytes, limit: Bytes },
    #[error("it spans {width}x{height} cells, and this engine takes {max_side} a side at most")]
    TooLong { width: u64, height: u64, max_side: u32 },
    #[error("its {width}x{height} cells need {needed}, more than the device can give")]
    DeviceFull { width: u64, height: u64, needed: Bytes },
    #[error("it spans {width}x{height} cells, and this engine holds {} at most", grouped(*.max_cells))]
    TooManyCells { width: u64, height: u64, max_cells: u64 },
    #[error("it needs more than the {limit} of memory that HashLife may take")]
    TooManyNodes { limit: Bytes },
    #[error("it reaches the end of the plane, 2^60 cells from the origin")]
    EdgeOfPlane,
    #[error("no later generation can be counted in 64 bits")]
    LastGeneration,
}

impl NoRoom {
    /// Whether the world has a grid, within which it could go on with dead edges.
    pub fn has_grid(self) -> bool {
        !matches!(self, Self::TooManyNodes { .. } | Self::EdgeOfPlane | Self::LastGeneration)
    }
}

/// The number of dead cells between `live` and the nearest side of `place`, which contains it.
pub fn margin(live: Rect, place: Rect) -> u64 {
    let gaps = [
        live.left - place.left,
        live.top - place.top,
        place.right() - live.right(),
        place.bottom() - live.bottom(),
    ];
    gaps.into_iter().min().unwrap_or(0).max(0) as u64
}

/// Where the cells of `live` can be after some generations, within `place`.
pub fn reach(live: Rect, generations: u64, place: Rect) -> Rect {
    let by = generations.min(place.width.max(place.height)) as i64;
    Rect::between(
        (live.left - by).max(place.left),
        (live.top - by).max(place.top),
        (live.right() + by).min(place.right()),
        (live.bottom() + by).min(place.bottom()),
    )
}

/// Offers each candidate place whose margin around `live` exceeds `old_margin` to `new_grid`, the
/// largest first, until that has found the memory for one.
pub fn allocate_around<G>(
    live: Rect,
    old_margin: u64,
    limit: Bytes,
    max_side: u32,
    new_grid: impl FnMut(Rect) -> Option<G>,
) -> Result<G, NoRoom> {
    let found = places(live, limit, max_side)
        .filter(|&place| margin(live, place) > old_margin)
        .find_map(new_grid);
    found.ok_or_else(|| {
        let (least, Rect { width, height, .. }) = (around(live, 1, 1), live);
        match memory(least) {
            _ if least.width.max(least.height) > max_side.into() => {
                NoRoom::TooLong { width, height, max_side }
            }
            needed if needed > limit => {
                NoRoom::OverLimit { width, height, needed: needed.shown_above(limit), limit }
            }
            needed => NoRoom::DeviceFull { width, height, needed },
        }
    })
}

/// Candidate rectangles for a grid around `live`, within the limits, the largest first.
///
/// They depend only on the live cells and not on the old grid. So the grid follows a spaceship
/// without growing.
fn places(live: Rect, max_memory: Bytes, max_side: u32) -> impl Iterator<Item = Rect> {
    let room = |side: u64| (side / 4).clamp(2 * LOW_MARGIN, 1 << 20) as f64;
    let shrinking = std::iter::successors(Some(1.0), |share| Some(share * 0.75));
    shrinking
        .map(move |share| [live.width, live.height].map(|side| (room(side) * share) as i64))
        .take_while(|margins| *margins != [0, 0])
        .map(move |[across, down]| around(live, across.max(1), down.max(1)))
        .filter(move |place| {
            place.width.max(place.height) <= max_side.into() && memory(*place) <= max_memory
        })
}

fn memory(place: Rect) -> Bytes {
    Bytes((place.width / 4).saturating_mul(place.height))
}

/// The aligned place that leaves at least these margins around `live`.
fn around(live: Rect, across: i64, down: i64) -> Rect {
    live.padded(across, down).aligned(ALIGNMENT.into())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_grid_just_over_the_limit_is_not_said_to_need_the_limit() {
        let mut rng = fastrand::Rng::with_seed(1);
        let sides = (0..200).map(|_| rng.i64(1..1 << 19)).chain([65_500]);
        for live in sides.map(|side| Rect::between(0, 0, side, side)) {
            let limit = Bytes(memory(around(live, 1, 1)).0 - 1);
            let Err(NoRoom::OverLimit { needed, .. }) =
                allocate_around(live, 0, limit, 1 << 20, Some)
            else {
                panic!("{live:?} should not fit in {limit}");
            };
            assert!(needed > limit && needed.to_string() != limit.to_string(), "{limit}");
            assert!(needed.0 - limit.0 <= limit.0 / 50, "{needed} for {limit}");
        }
    }

    #[test]
    fn places_leave_a_margin_and_keep_to_the_limit() {
        let live = Rect::between(-1000, 3, 2000, 1500);
        let roomy = places(live, Bytes(1 << 30), 1 << 20).next().unwrap();
        assert!(roomy.contains(live) && margin(live, roomy) >= 2 * LOW_MARGIN);

        let least = around(live, 1, 1);
        let tight = places(live, memory(least), 1 << 20).next().unwrap();
        assert_eq!((tight, margin(live, tight)), (least, 3));
        assert_eq!(places(live, Bytes(memory(least).0 - 1), 1 << 20).next(), None);
        assert_eq!(places(live, Bytes(1 << 30), 2048).next(), None);
    }
}
