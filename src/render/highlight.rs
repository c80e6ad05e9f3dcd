//! Lights up some cells over a picture, at any zoom: where a twin differs, or the objects of one kind.

use glam::{DVec2, UVec2, Vec2};

use super::overlay::{Mask, Overlay, Shape};
use crate::life::{Pattern, Rect};
use crate::view::{Point, View, pixels};

/// From this zoom on, each cell is a shape of its own, with round corners.
const SHAPED_ZOOM: f64 = 10.0;
/// The least side of a texel of the halo, in pixels.
const HALO_TEXEL: f64 = 4.0;
/// A tree is drawn by so many of its cells, if it has more.
const MOST_OF_A_TREE: usize = 200_000;

/// Beyond so many in view, objects get no rings.
const MOST_RINGS: usize = 600;

/// Some objects to light up.
pub struct Spotlight {
    pub cells: Pattern,
    /// A rectangle around each.
    pub places: Vec<Rect>,
}

impl Spotlight {
    /// `unit` is the height of a line of text, in pixels.
    pub fn add_to(&self, overlay: &mut Overlay, view: &View, unit: f32) {
        overlay.add_veil(view);
        overlay.light_up(&self.cells, view);
        let in_view = view.camera.cells_between([DVec2::ZERO, pixels(view.size)], view.size);
        let seen = self.places.iter().filter(|place| place.intersection(in_view).is_some());
        let seen = Vec::from_iter(seen.take(MOST_RINGS + 1));
        // The fewer they are, the larger their rings may be.
        let radius = unit * (3.0 / (seen.len() as f32).sqrt()).clamp(0.3, 0.9);
        for place in seen.iter().filter(|_| seen.len() <= MOST_RINGS) {
            overlay.add_ring(**place, view, radius, view.look.highlight());
        }
    }
}

impl Overlay {
    /// Dims the picture, so that what is lit stands out.
    pub fn add_veil(&mut self, view: &View) {
        let size = pixels(view.size).as_vec2();
        let veil = Shape::Box { middle: size / 2.0, size, radius: 0.0, stroke: None };
        self.0.push((veil, view.look.background(), 0.45));
    }

    pub fn light_up(&mut self, cells: &Pattern, view: &View) {
        let (zoom, colour) = (view.camera.zoom, view.look.highlight());
        let sketch = cells.is_tree().then(|| Pattern::from_iter(cells.sketch(MOST_OF_A_TREE)));
        let cells = sketch.as_ref().unwrap_or(cells);
        let in_view = view.camera.cells_between([DVec2::ZERO, pixels(view.size)], view.size);
        let Some(region) = cells.bounds().and_then(|it| it.intersection(in_view)) else { return };
        let level_for = |texel: f64| (texel / zoom).log2().ceil().clamp(0.0, 58.0) as u32;
        if view.look.is_dark() && view.look.glow > 0.0 {
            let halo = Blocks::count(cells, region, level_for(HALO_TEXEL)).mask(view, 2);
            self.0.push((Shape::Mask(halo), colour, 0.55 * view.look.glow.min(1.0)));
        }
        let blocks = Blocks::count(cells, region, level_for(1.0));
        if zoom < SHAPED_ZOOM {
            return self.0.push((Shape::Mask(blocks.mask(view, 0)), colour, 1.0));
        }
        let (size, radius) = (Vec2::splat(0.88 * zoom as f32), 0.2 * zoom as f32);
        for (cell, _) in blocks.region.cells().zip(&blocks.counts).filter(|it| *it.1 > 0) {
            let middle = view
                .camera
                .pixel_from_cell(Point::middle(Rect::of_cell(cell)), view.size)
                .as_vec2();
            self.0.push((Shape::Box { middle, size, radius, stroke: None }, colour, 0.92));
        }
    }

    /// Draws a ring around some cells, which stays large enough to see from any distance.
    pub fn add_ring(&mut self, rect: Rect, view: &View, least_radius: f32, colour: [u8; 3]) {
        let [low, high] = Point::corners(rect).map(|it| view.camera.pixel_from_cell(it, view.size));
        let size = (high - low + view.camera.zoom).as_vec2().max(Vec2::splat(2.0 * least_radius));
        let middle = ((low + high) / 2.0).as_vec2();
        if (middle + size).min_element() > 0.0
            && (middle - size).cmplt(pixels(view.size).as_vec2()).all()
        {
            let radius = (view.camera.zoom as f32).max(least_radius).min(size.min_element() / 2.0);
            let stroke = Some((least_radius / 6.0).max(1.5));
            self.0.push((Shape::Box { middle, size, radius, stroke }, colour, 0.9));
        }
    }
}

/// The cells of a pattern in each square block of a region.
struct Blocks {
    /// It has a margin of empty blocks, for a blur to spread into.
    region: Rect,
    /// A block has `1 << level` cells a side.
    level: u32,
    size: UVec2,
    counts: Vec<u32>,
}

impl Blocks {
    const MARGIN: i64 = 3;

    fn count(cells: &Pattern, inner: Rect, level: u32) -> Self {
        let inner = inner.aligned(1 << level);
        let region = inner.widened(Self::MARGIN << level);
        let size = UVec2::new((region.width >> level) as u32, (region.height >> level) as u32);
        let mut counts = vec![0u32; size.element_product() as usize];
        for word in cells.words(inner.top..inner.bottom()) {
            if word.x >= inner.right() || word.x + 64 <= inner.left {
                continue;
            }
            let (row, mut bits) = ((word.y - region.top) >> level, word.bits);
            while bits != 0 {
                // Takes off the cells that lie in the block of the first.
                let x = word.x + i64::from(bits.trailing_zeros());
                let end = (((x >> level) + 1) << level) - word.x;
                let rest = bits & u64::MAX.unbounded_shl(end.min(64) as u32);
                if inner.holds((x, word.y)) {
                    let index = row * i64::from(size.x) + ((x - region.left) >> level);
                    let count = &mut counts[index as usize];
                    *count = count.saturating_add((bits ^ rest).count_ones());
                }
                bits = rest;
            }
        }
        Self { region, level, size, counts }
    }

    /// A lone cell must not vanish among its dead neighbours, so any at all cover half of their texel.
    fn mask(&self, view: &View, blurs: usize) -> Mask {
        let side = (1u64 << self.level) as f32;
        let coverage = |&count: &u32| match count {
            0 => 0,
            _ => (255.0 * (0.5 + 1.2 * (count as f32).sqrt() / side)) as u8,
        };
        let mut coverage = Vec::from_iter(self.counts.iter().map(coverage));
        for stride in [1, self.size.x as usize].repeat(blurs) {
            let sharp = coverage.clone();
            let near = sharp.iter().zip(&sharp[stride..]).zip(&sharp[2 * stride..]);
            for (blurred, ((&a, &b), &c)) in coverage[stride..].iter_mut().zip(near) {
                *blurred = ((u16::from(a) + u16::from(b) + u16::from(c)) / 3) as u8;
            }
        }
        let corner = view.camera.pixel_from_cell(Point::corners(self.region)[0], view.size);
        let texel = view.camera.zoom as f32 * side;
        let is_smooth = blurs > 0 || texel < 3.0;
        Mask { corner: corner.as_vec2(), texel, size: self.size, coverage, is_smooth }
    }
}
