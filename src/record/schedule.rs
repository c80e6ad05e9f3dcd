//! Which generation each frame shows, and through which camera.

use glam::DVec2;

use crate::life::{Rect, Size};
use crate::render::Camera;

/// A value at the first frame and at the last.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ramp<T> {
    pub first: T,
    pub last: T,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Zoom {
    /// The whole grid, or on the open plane all that has lived.
    Fit,
    PixelsPerCell(f64),
}

pub struct Schedule {
    pub frames: u32,
    /// Generations before the first frame.
    pub start: u64,
    /// Generations from one frame to the next.
    pub step: Ramp<f64>,
    pub resolution: Size,
    pub zoom: Ramp<Zoom>,
    pub center: Option<Ramp<DVec2>>,
}

impl Schedule {
    /// The floor of the running sum of the steps, after `start`.
    pub fn generations_before(&self, frame: u32) -> u64 {
        let steps = f64::from(frame);
        let rise =
            (self.step.last - self.step.first) / f64::from(self.frames.saturating_sub(2).max(1));
        let sum = steps * self.step.first + rise * steps * (steps - 1.0) / 2.0;
        // 100 steps of 0.29 are 29, although their product in binary falls just short.
        self.start.saturating_add((sum + 1e-6) as u64)
    }

    /// `fit` is what [`Zoom::Fit`] means at this frame. Other zooms look at `home` by default.
    pub(super) fn camera(&self, frame: u32, fit: Camera, home: DVec2) -> Camera {
        let end = |zoom, center: Option<DVec2>| match zoom {
            Zoom::Fit => Camera { center: center.unwrap_or(fit.center), ..fit },
            Zoom::PixelsPerCell(zoom) => Camera { center: center.unwrap_or(home), zoom },
        };
        let first = end(self.zoom.first, self.center.map(|center| center.first));
        let last = end(self.zoom.last, self.center.map(|center| center.last));
        let time = f64::from(frame) / f64::from((self.frames - 1).max(1));
        first.towards(last, time * time * (3.0 - 2.0 * time))
    }
}

/// The camera that fits a world. It glides when that changes, as when a pattern spreads.
#[derive(Default)]
pub(super) struct Framing {
    lived: Option<Rect>,
    /// The first camera's centre, and the latest camera.
    cameras: Option<(DVec2, Camera)>,
}

impl Framing {
    pub fn hold(&mut self, grid: Rect, size: Size) -> Camera {
        self.glide_to(Camera::fitting(grid, size))
    }

    pub fn follow(&mut self, live: Option<Rect>, size: Size) -> Camera {
        self.lived = self.lived.into_iter().chain(live).reduce(Rect::union);
        let camera = self.glide_to(Camera::framing(self.lived, size));
        // With long steps, gliding would let cells out of the picture.
        if self.lived.is_some_and(|lived| !camera.shows(lived, size)) {
            self.cameras = Some((self.first_center(), Camera::framing(self.lived, size)));
        }
        self.cameras.map_or(camera, |(_, camera)| camera)
    }

    pub fn first_center(&self) -> DVec2 {
        self.cameras.map_or(DVec2::ZERO, |(center, _)| center)
    }

    fn glide_to(&mut self, goal: Camera) -> Camera {
        let (_, camera) = self.cameras.get_or_insert((goal.center, goal));
        *camera = camera.towards(goal, 0.15);
        *camera
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn schedule(frames: u32, first: f64, last: f64) -> Schedule {
        let zoom = Ramp { first: Zoom::PixelsPerCell(16.0), last: Zoom::Fit };
        Schedule {
            frames,
            start: 10,
            step: Ramp { first, last },
            resolution: Size::square(100),
            zoom,
            center: None,
        }
    }

    #[test]
    fn frames_show_the_floor_of_the_running_sum() {
        let generations =
            |s: Schedule| (0..s.frames).map(|i| s.generations_before(i)).collect::<Vec<_>>();
        assert_eq!(generations(schedule(4, 3.0, 3.0)), [10, 13, 16, 19]);
        assert_eq!(generations(schedule(5, 0.5, 0.5)), [10, 10, 11, 11, 12]);
        assert_eq!(generations(schedule(5, 1.0, 4.0)), [10, 11, 13, 16, 20]);
        assert_eq!(schedule(101, 0.29, 0.29).generations_before(100), 39);
    }

    #[test]
    fn zoom_moves_exponentially_between_its_ends() {
        let fit = Camera { center: DVec2::ZERO, zoom: 0.25 };
        let [first, middle, last] =
            [0, 2, 4].map(|i| schedule(5, 1.0, 1.0).camera(i, fit, DVec2::ZERO).zoom);
        assert_eq!((first, last), (16.0, 0.25));
        assert!((middle - 2.0).abs() < 1e-9);
    }
}
