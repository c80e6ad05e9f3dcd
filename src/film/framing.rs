//! Where the camera looks when it is not told: at the grid, or after the live cells.

use glam::DVec2;

use crate::life::{Rect, Size};
use crate::view::{Camera, Point};

/// What the defaults of a camera mean at one frame.
#[derive(Clone, Copy, Debug)]
pub struct Aim {
    pub fit: Camera,
    /// The centre for any other zoom.
    pub home: Point,
    /// The cameras of the other named zooms, where they differ from `fit`.
    pub fill: Option<Camera>,
    pub subject: Option<Camera>,
}

impl Aim {
    pub const fn new(fit: Camera, home: Point) -> Self {
        Self { fit, home, fill: None, subject: None }
    }
}

/// Smooths the aim from frame to frame. Give it every frame of a film, in order, through one method.
#[derive(Clone, Default)]
pub struct Framing {
    last: Option<Aim>,
    lived: Option<Rect>,
    /// The velocity of the followed pattern, in cells a tick.
    velocity: DVec2,
    /// The time since the frame before, which must be set for each.
    pub ticks: f64,
}

impl Framing {
    /// The share of the way to its goal that the camera covers in a tick.
    const GLIDE: f64 = 0.15;
    /// The same share when following, where it must be low enough to hide a spaceship's changes of
    /// shape.
    const TRACKING: f64 = 0.08;

    /// Keeps the whole of a bounded grid in view.
    pub fn hold(&mut self, grid: Rect, size: Size) -> Aim {
        self.glide_to(Camera::fitting(grid, size))
    }

    /// For the open plane: pulls back to keep all that has lived in view.
    pub fn contain(&mut self, live: Option<Rect>, size: Size) -> Aim {
        self.lived = self.lived.into_iter().chain(live).reduce(Rect::union);
        let goal = Camera::framing(self.lived, size);
        let aim = self.glide_to(goal);
        // With long steps, gliding would let cells out of the picture.
        let shows_all = self.lived.is_none_or(|lived| aim.fit.shows(lived, size));
        *self.last.insert(if shows_all { aim } else { Aim { fit: goal, ..aim } })
    }

    /// Moves with the live cells. `zoom` is that of the last frame, if there was one.
    pub fn follow(&mut self, live: Option<Rect>, size: Size, zoom: Option<f64>) -> Aim {
        let goal = Camera::framing(live, size);
        let (Some(last), Some(zoom)) = (self.last, zoom) else { return self.glide_to(goal) };
        if live.is_none() {
            return last;
        }
        // A critically damped filter of position and speed has no lag at a steady speed.
        let predicted = last.home + self.velocity * self.ticks;
        let error = goal.center - predicted;
        let leash = 0.1 * f64::from(size.width.min(size.height)) / zoom;
        let overrun = error - error.clamp_length_max(leash);
        let (tracking, glide) = (self.share(Self::TRACKING), self.share(Self::GLIDE));
        let home = predicted + overrun + (error - overrun) * tracking;
        let change = (error - overrun) * tracking.powi(2) / 4.0 + overrun * glide;
        self.velocity += change / self.ticks.max(1e-3);
        // It never zooms in again, or the picture would pulse with the pattern.
        let zoom = last.fit.zoom * (goal.zoom / last.fit.zoom).min(1.0).powf(glide);
        *self.last.insert(Aim::new(Camera { center: home, zoom }, home))
    }

    fn glide_to(&mut self, goal: Camera) -> Aim {
        let glide = self.share(Self::GLIDE);
        let aim = self.last.get_or_insert(Aim::new(goal, goal.center));
        aim.fit = aim.fit.towards(goal, glide);
        *aim
    }

    /// The share of a way that is covered in this frame, at so much a tick.
    fn share(&self, a_tick: f64) -> f64 {
        1.0 - (1.0 - a_tick).powf(self.ticks)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn following_turns_a_spaceships_hops_into_a_steady_glide() {
        for cells_a_frame in [0.25, 40.0] {
            let mut framing = Framing { ticks: 1.0, ..Framing::default() };
            let mut last = Point::ORIGIN;
            for frame in 0..400 {
                let x = (f64::from(frame) * cells_a_frame) as i64;
                let ship = Rect::between(x, 0, x + 3, 3);
                let aim =
                    framing.follow(Some(ship), Size::square(600), (frame > 0).then_some(20.0));
                assert!(Camera { center: aim.home, zoom: 20.0 }.shows(ship, Size::square(600)));
                let moved = (aim.home - std::mem::replace(&mut last, aim.home)).x;
                if frame > 250 {
                    assert!((moved - cells_a_frame).abs() < 0.05, "{frame}: {moved}");
                    assert!(((aim.home - Point::ORIGIN).x - x as f64 - 1.5).abs() < 0.5, "{frame}");
                }
            }
        }
    }
}
