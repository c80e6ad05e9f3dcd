//! Which generation each frame shows, and through which camera.

use super::Keyframes;
use super::framing::Aim;
use crate::life::Size;
use crate::view::{Camera, Point};

/// Added to a sum of steps. 100 steps of 0.29 are 29, although their product in binary falls just
/// short.
pub(super) const ROUNDING: f64 = 1e-6;

/// As [`Schedule::slow_motion`], at a sum of steps that rises by `step` a frame.
pub(super) fn slow_motion(sum: f64, step: f64) -> Option<(f64, f64)> {
    let is_slow = (ROUNDING..1.0 - ROUNDING).contains(&step);
    (is_slow && sum.fract() > 2.0 * ROUNDING).then(|| (sum.fract(), step.recip()))
}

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
    /// As much of a bounded grid as leaves no band beside it. On the open plane it is `Fit`.
    Fill,
    /// The main body of the live cells, without the spaceships that have left it.
    Subject,
    PixelsPerCell(f64),
}

impl Zoom {
    pub const NAMED: [(&str, Self); 3] =
        [("fit", Self::Fit), ("fill", Self::Fill), ("subject", Self::Subject)];

    /// The zoom of this name, in any letter case.
    pub fn named(name: &str) -> Option<Self> {
        Self::NAMED.iter().find(|(known, _)| known.eq_ignore_ascii_case(name)).map(|it| it.1)
    }

    /// `None` for a number.
    pub fn name(self) -> Option<&'static str> {
        Self::NAMED.iter().find(|(_, zoom)| *zoom == self).map(|it| it.0)
    }
}

/// A camera as the user gives it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Pose {
    pub zoom: Zoom,
    pub center: Option<Point>,
}

impl Pose {
    /// The camera at `time`, from 0 to 1, of an eased move.
    pub fn towards(self, goal: Self, time: f64, aim: Aim) -> Camera {
        self.camera(aim).towards(goal.camera(aim), time * time * (3.0 - 2.0 * time))
    }

    fn camera(self, aim: Aim) -> Camera {
        let camera = match self.zoom {
            Zoom::Fit => aim.fit,
            Zoom::Fill => aim.fill.unwrap_or(aim.fit),
            Zoom::Subject => aim.subject.unwrap_or(aim.fit),
            Zoom::PixelsPerCell(zoom) => Camera { center: aim.home, zoom },
        };
        Camera { center: self.center.unwrap_or(camera.center), ..camera }
    }
}

pub enum Motion {
    Ramps {
        /// Generations from one frame to the next.
        step: Ramp<f64>,
        zoom: Ramp<Zoom>,
        center: Option<Ramp<Point>>,
    },
    Keyframes(Keyframes),
}

pub struct Schedule {
    pub frames: u32,
    /// Generations before the first frame.
    pub start: u64,
    pub resolution: Size,
    pub motion: Motion,
    /// Whether the camera's default centre moves with the live cells.
    pub follow: bool,
    /// Otherwise it is this, if the middle of the world has nothing to show.
    pub focus: Option<Point>,
}

impl Schedule {
    /// The floor of the running sum of the steps, after `start`.
    pub fn generations_before(&self, frame: u32) -> u64 {
        self.start.saturating_add(match &self.motion {
            Motion::Ramps { step, .. } => self.sum_of_steps(*step, frame.into()) as u64,
            Motion::Keyframes(keys) => keys.generation(frame.into()),
        })
    }

    /// If a frame's generation lasts more than one frame: the share of it that has passed, and the
    /// frames that it lasts.
    pub(super) fn slow_motion(&self, frame: u32) -> Option<(f64, f64)> {
        match &self.motion {
            Motion::Ramps { step, .. } => {
                let [sum, next] =
                    [0.0, 1.0].map(|it| self.sum_of_steps(*step, f64::from(frame) + it));
                slow_motion(sum, next - sum)
            }
            Motion::Keyframes(keys) => keys.slow_motion(frame.into()),
        }
    }

    fn sum_of_steps(&self, step: Ramp<f64>, steps: f64) -> f64 {
        let rise = (step.last - step.first) / f64::from(self.frames.saturating_sub(2).max(1));
        steps * step.first + rise * steps * (steps - 1.0) / 2.0 + ROUNDING
    }

    pub(super) fn camera(&self, frame: u32, aim: Aim) -> Camera {
        match &self.motion {
            Motion::Ramps { zoom, center, .. } => {
                let first = Pose { zoom: zoom.first, center: center.map(|center| center.first) };
                let last = Pose { zoom: zoom.last, center: center.map(|center| center.last) };
                first.towards(last, f64::from(frame) / f64::from((self.frames - 1).max(1)), aim)
            }
            Motion::Keyframes(keys) => keys.camera(frame.into(), aim),
        }
    }

    /// Whether any frame's camera depends on where the subject is.
    pub(super) fn frames_subject(&self) -> bool {
        match &self.motion {
            Motion::Ramps { zoom, .. } => [zoom.first, zoom.last].contains(&Zoom::Subject),
            Motion::Keyframes(keys) => keys.zooms().any(|zoom| zoom == Zoom::Subject),
        }
    }

    pub(super) fn title(&self, frame: u32) -> Option<&str> {
        match &self.motion {
            Motion::Ramps { .. } => None,
            Motion::Keyframes(keys) => keys.caption(frame.into()),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn schedule(frames: u32, first: f64, last: f64) -> Schedule {
        let zoom = Ramp { first: Zoom::PixelsPerCell(16.0), last: Zoom::Fit };
        let center = Some(Ramp { first: Point::of_cell((150, -90)), last: Point::ORIGIN });
        let motion = Motion::Ramps { step: Ramp { first, last }, zoom, center };
        Schedule {
            frames,
            start: 10,
            resolution: Size::square(100),
            motion,
            follow: false,
            focus: None,
        }
    }

    const AIM: Aim = Aim::new(Camera { center: Point::ORIGIN, zoom: 0.25 }, Point::ORIGIN);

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
    fn zoom_moves_exponentially_and_the_point_of_interest_stays_in_view() {
        let schedule = schedule(101, 1.0, 1.0);
        let [first, middle, last] = [0, 50, 100].map(|i| schedule.camera(i, AIM).zoom);
        assert_eq!((first, last), (16.0, 0.25));
        assert!((middle - 2.0).abs() < 1e-9);
        let point = crate::life::Rect::between(150, -90, 151, -89);
        assert!((0..101).all(|i| schedule.camera(i, AIM).shows(point, schedule.resolution)));
    }
}
