//! The camera: which part of the plane is in view.

use glam::DVec2;

use super::Point;
use crate::life::{Rect, Size};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Camera {
    /// The point in the middle of the picture.
    pub center: Point,
    /// Pixels per cell.
    pub zoom: f64,
}

impl Camera {
    /// At this zoom the whole plane is some tens of pixels wide.
    pub const MIN_ZOOM: f64 = 1e-17;
    pub const MAX_ZOOM: f64 = 4096.0;

    /// The closest view of the whole rectangle.
    pub fn fitting(rect: Rect, viewport: Size) -> Self {
        let size = DVec2::new(rect.width as f64, rect.height as f64);
        let zoom = (pixels(viewport) / size).min_element().clamp(Self::MIN_ZOOM, Self::MAX_ZOOM);
        Self { center: Point::middle(rect), zoom }
    }

    /// The widest view that has nothing but the rectangle in it.
    pub fn filling(rect: Rect, viewport: Size) -> Self {
        let size = DVec2::new(rect.width as f64, rect.height as f64);
        let zoom = (pixels(viewport) / size).max_element().clamp(Self::MIN_ZOOM, Self::MAX_ZOOM);
        Self { zoom, ..Self::fitting(rect, viewport) }
    }

    /// A view of a pattern on the open plane, with room around it.
    pub fn framing(live: Option<Rect>, viewport: Size) -> Self {
        let live = live.unwrap_or(Rect::centred(1, 1));
        let room = |side: u64| (side / 6).max(8) as i64;
        Self::fitting(live.padded(room(live.width), room(live.height)), viewport)
    }

    /// The nearest camera that has nothing but the rectangle in view.
    pub fn within(self, rect: Rect, viewport: Size) -> Self {
        let widest = Self::filling(rect, viewport);
        let zoom = self.zoom.max(widest.zoom);
        let size = DVec2::new(rect.width as f64, rect.height as f64);
        let play = (size - pixels(viewport) / zoom).max(DVec2::ZERO) / 2.0;
        Self { center: widest.center + (self.center - widest.center).clamp(-play, play), zoom }
    }

    /// A rectangle around the cells that lie between two pixels.
    pub fn cells_between(self, corners: [DVec2; 2], viewport: Size) -> Rect {
        let [min, max] = corners.map(|pixel| self.cell_from_pixel(pixel, viewport).cell());
        Rect::between(min.0, min.1, max.0 + 1, max.1 + 1)
    }

    pub fn shows(self, rect: Rect, viewport: Size) -> bool {
        let reach = pixels(viewport) / 2.0 / self.zoom;
        Point::corners(rect).iter().all(|&corner| (corner - self.center).abs().cmple(reach).all())
    }

    pub fn cell_from_pixel(self, pixel: DVec2, viewport: Size) -> Point {
        self.center + (pixel - pixels(viewport) / 2.0) / self.zoom
    }

    pub fn pixel_from_cell(self, cell: Point, viewport: Size) -> DVec2 {
        (cell - self.center) * self.zoom + pixels(viewport) / 2.0
    }

    /// The camera at another zoom that has the same cell under `pixel`.
    pub fn zoomed_at(self, pixel: DVec2, zoom: f64, viewport: Size) -> Self {
        let center =
            self.cell_from_pixel(pixel, viewport) - (pixel - pixels(viewport) / 2.0) / zoom;
        Self { center, zoom }
    }

    /// The camera `progress` (0 to 1) of the way to `goal`.
    ///
    /// Zoom moves exponentially. The centre moves in step with the width of the view, which keeps
    /// one point still on the screen, so nothing swings out of view and back.
    pub fn towards(self, goal: Self, progress: f64) -> Self {
        if progress >= 1.0 {
            return goal;
        }
        let widening = (self.zoom / goal.zoom).ln();
        let share = |widening: f64, progress: f64| match widening.abs() < 1e-9 {
            true => progress,
            false => (widening * progress).exp_m1() / widening.exp_m1(),
        };
        // It is measured from the closer view, which is where a rounding error would show.
        let center = match widening > 0.0 {
            true => self.center + (goal.center - self.center) * share(widening, progress),
            false => goal.center + (self.center - goal.center) * share(-widening, 1.0 - progress),
        };
        Self { center, zoom: self.zoom * (-widening * progress).exp() }
    }
}

pub fn pixels(viewport: Size) -> DVec2 {
    DVec2::new(viewport.width.into(), viewport.height.into())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_cell_under_the_pointer_stays_there_all_through_a_zoom() {
        let (viewport, pointer) = (Size::new(800, 600), DVec2::new(123.0, 456.0));
        let from = Camera { center: (99_000.3, -40.0).into(), zoom: 0.01 };
        let to = from.zoomed_at(pointer, 300.0, viewport);
        for progress in [0.0, 0.1, 0.5, 0.99, 1.0] {
            let cell = from.towards(to, progress).cell_from_pixel(pointer, viewport);
            assert!((cell - from.cell_from_pixel(pointer, viewport)).length() < 1e-6, "{progress}");
        }
    }

    #[test]
    fn a_dive_from_the_whole_plane_keeps_one_far_cell_in_view() {
        let (viewport, cell) = (Size::new(800, 600), Rect::of_cell(((1 << 60) - 3, 5 - (1 << 60))));
        let (whole, close) =
            (Camera::framing(Some(Rect::REACH), viewport), Camera::framing(Some(cell), viewport));
        for (from, to) in [(whole, close), (close, whole)] {
            assert!(
                (0..=1000)
                    .all(|step| from.towards(to, f64::from(step) / 1000.0).shows(cell, viewport))
            );
        }
    }

    #[test]
    fn odd_sides_fit_on_whole_pixels() {
        let size = Size::new(7, 5);
        let camera = Camera::fitting(size.centred(), size);
        assert_eq!(
            (camera.zoom, camera.cell_from_pixel(DVec2::ZERO, size)),
            (1.0, Point::of_cell((-3, -2)))
        );
    }
}
