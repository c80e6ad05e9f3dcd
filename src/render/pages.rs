//! Keeps track of which squares (*pages*) of a texture are up to date.

use glam::UVec2;

use crate::gpu::{Area, Grid};

/// The pages of a texture that holds one level. Where the level is larger than the texture, pages
/// wrap around, so that panning repaints only what comes into view.
pub struct Pages {
    side: u32,
    count: UVec2,
    /// The page that each place holds, and the revision of the world that it was counted from.
    entries: Vec<Option<(UVec2, u64)>>,
}

impl Pages {
    pub fn new(level: u32, texture_size: UVec2) -> Self {
        let side = Self::side(level);
        let count =
            Area { min: UVec2::ZERO, max: texture_size }.in_blocks(UVec2::splat(side >> level)).max;
        Self { side, count, entries: vec![None; count.element_product() as usize] }
    }

    /// The side of a page, in cells.
    pub fn side(level: u32) -> u32 {
        (64 << level).max(Grid::TEXEL_CELLS)
    }

    /// Whether all pages under these cells were counted from this revision or a later one.
    pub fn hold(&self, cells: Area, revision: u64) -> bool {
        self.under(cells).all(|(index, page)| {
            self.entries[index].is_some_and(|(held, from)| held == page && from >= revision)
        })
    }

    pub fn record(&mut self, cells: Area, revision: u64) {
        for (index, page) in self.under(cells) {
            self.entries[index] = Some((page, revision));
        }
    }

    pub fn forget(&mut self, cells: Area) {
        for (index, page) in self.under(cells) {
            self.entries[index].take_if(|(held, _)| *held == page);
        }
    }

    fn under(&self, cells: Area) -> impl Iterator<Item = (usize, UVec2)> + use<> {
        let (pages, count) = (cells.in_blocks(UVec2::splat(self.side)), self.count);
        (pages.min.y..pages.max.y).flat_map(move |y| {
            (pages.min.x..pages.max.x)
                .map(move |x| (((y % count.y) * count.x + x % count.x) as usize, UVec2::new(x, y)))
        })
    }
}

/// Covers the squares of `side` cells that touch `visible` and are `wanted` with few rectangles,
/// cut off at `limit`.
pub fn cover(visible: Area, side: u32, limit: UVec2, wanted: impl Fn(Area) -> bool) -> Vec<Area> {
    let squares = visible.in_blocks(UVec2::splat(side));
    let mut areas: Vec<Area> = Vec::new();
    for y in squares.min.y..squares.max.y {
        let mut runs: Vec<Area> = Vec::new();
        for x in squares.min.x..squares.max.x {
            let min = UVec2::new(x, y) * side;
            let square = Area { min, max: (min + side).min(limit) };
            if wanted(square) {
                match runs.last_mut() {
                    Some(run) if run.max.x == min.x => run.max.x = square.max.x,
                    _ => runs.push(square),
                }
            }
        }
        for run in runs {
            let continues = |area: &&mut Area| {
                (area.min.x, area.max.x, area.max.y) == (run.min.x, run.max.x, run.min.y)
            };
            match areas.iter_mut().rfind(continues) {
                Some(area) => area.max.y = run.max.y,
                None => areas.push(run),
            }
        }
    }
    areas
}

#[cfg(test)]
mod tests {
    use super::*;

    fn area(left: u32, top: u32, right: u32, bottom: u32) -> Area {
        Area { min: UVec2::new(left, top), max: UVec2::new(right, bottom) }
    }

    #[test]
    fn a_pan_leaves_only_the_new_edges_to_paint() {
        let mut pages = Pages::new(0, UVec2::splat(512));
        pages.record(area(0, 0, 512, 512), 7);
        let stale = |square| !pages.hold(square, 7);
        let areas = cover(area(130, 130, 600, 600), 128, UVec2::splat(610), stale);
        assert_eq!(areas, [area(512, 128, 610, 512), area(128, 512, 610, 610)]);
    }

    #[test]
    fn a_page_that_wraps_onto_another_replaces_it() {
        let mut pages = Pages::new(1, UVec2::splat(128));
        pages.record(area(0, 0, 128, 128), 1);
        assert!(pages.hold(area(0, 0, 9, 9), 0));
        assert!(!pages.hold(area(0, 0, 9, 9), 2));
        pages.record(area(256, 0, 300, 128), 0);
        assert!(!pages.hold(area(0, 0, 9, 9), 0));
    }
}
