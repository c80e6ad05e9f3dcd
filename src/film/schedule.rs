//! Which generation a scene shows at each instant, and through which camera.

use super::framing::Aim;
use super::track::Track;
use super::{TICKS_A_SECOND, eased};
use crate::view::{Camera, Point};

/// Added to a sum of steps. 100 steps of 0.29 are 29, although their product in binary falls just
/// short.
pub(super) const ROUNDING: f64 = 1e-6;

/// How far the cells have come at an instant.
#[derive(Clone, Copy)]
pub struct Progress {
    pub generations: u64,
    /// The share that has passed of the last of them, with [`ROUNDING`].
    pub(super) share: f64,
    /// Generations a tick. It is negative where a film runs backwards.
    pub(super) rate: f64,
}

impl Progress {
    /// If the generation lasts more than a tick: the share of it that has passed, and its length in
    /// seconds.
    pub fn slow_motion(self) -> Option<(f64, f64)> {
        let is_slow = (ROUNDING..1.0 - ROUNDING).contains(&self.rate.abs());
        let secs = self.rate.abs().recip() / TICKS_A_SECOND;
        (is_slow && self.share > 2.0 * ROUNDING).then_some((self.share, secs))
    }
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
        self.camera(aim).towards(goal.camera(aim), eased(time))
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

#[derive(Clone)]
pub enum Motion {
    Ramps {
        frames: u32,
        /// Generations from one frame to the next.
        step: Ramp<f64>,
        zoom: Ramp<Zoom>,
        center: Option<Ramp<Point>>,
    },
    Track(Track),
}

#[derive(Clone)]
pub struct Schedule {
    /// Generations before the first frame.
    pub start: u64,
    pub motion: Motion,
    /// Whether the camera's default centre moves with the live cells.
    pub follow: bool,
    /// Otherwise it is this, if not the middle of the world.
    pub focus: Option<Point>,
    /// Whether its zooms are for the [reference frame](super::REFERENCE_FRAME), and not in true pixels.
    pub is_scaled: bool,
}

impl Schedule {
    /// Its generations include `start`.
    pub fn progress(&self, time: f64) -> Progress {
        let progress = match &self.motion {
            Motion::Ramps { frames, step, .. } => {
                let rise = (step.last - step.first) / f64::from(frames.saturating_sub(2).max(1));
                let [sum, next] = [time, time + 1.0].map(|steps| {
                    steps * step.first + rise * steps * (steps - 1.0) / 2.0 + ROUNDING
                });
                Progress { generations: sum as u64, share: sum.fract(), rate: next - sum }
            }
            Motion::Track(track) => track.progress(time),
        };
        Progress { generations: self.start.saturating_add(progress.generations), ..progress }
    }

    pub(super) fn camera(&self, time: f64, aim: Aim) -> Camera {
        match &self.motion {
            Motion::Ramps { frames, zoom, center, .. } => {
                let first = Pose { zoom: zoom.first, center: center.map(|center| center.first) };
                let last = Pose { zoom: zoom.last, center: center.map(|center| center.last) };
                first.towards(last, time / f64::from((frames - 1).max(1)), aim)
            }
            Motion::Track(track) => track.camera(time, aim),
        }
    }

    /// Whether the camera ever depends on where the subject is.
    pub(super) fn frames_subject(&self) -> bool {
        match &self.motion {
            Motion::Ramps { zoom, .. } => [zoom.first, zoom.last].contains(&Zoom::Subject),
            Motion::Track(track) => track.zooms().any(|zoom| zoom == Zoom::Subject),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::life::Size;

    fn schedule(frames: u32, first: f64, last: f64) -> Schedule {
        let zoom = Ramp { first: Zoom::PixelsPerCell(16.0), last: Zoom::Fit };
        let center = Some(Ramp { first: Point::of_cell((150, -90)), last: Point::ORIGIN });
        let motion = Motion::Ramps { frames, step: Ramp { first, last }, zoom, center };
        Schedule { start: 10, is_scaled: false, motion, follow: false, focus: None }
    }

    const AIM: Aim = Aim::new(Camera { center: Point::ORIGIN, zoom: 0.25 }, Point::ORIGIN);

    #[test]
    fn frames_show_the_floor_of_the_running_sum() {
        let generations = |frames, first, last| {
            let schedule = schedule(frames, first, last);
            Vec::from_iter((0..frames).map(|frame| schedule.progress(frame.into()).generations))
        };
        assert_eq!(generations(4, 3.0, 3.0), [10, 13, 16, 19]);
        assert_eq!(generations(5, 0.5, 0.5), [10, 10, 11, 11, 12]);
        assert_eq!(generations(5, 1.0, 4.0), [10, 11, 13, 16, 20]);
        assert_eq!(generations(101, 0.29, 0.29)[100], 39);
    }

    #[test]
    fn zoom_moves_exponentially_and_the_point_of_interest_stays_in_view() {
        let schedule = schedule(101, 1.0, 1.0);
        let [first, middle, last] = [0.0, 50.0, 100.0].map(|i| schedule.camera(i, AIM).zoom);
        assert_eq!((first, last), (16.0, 0.25));
        assert!((middle - 2.0).abs() < 1e-9);
        let point = crate::life::Rect::between(150, -90, 151, -89);
        assert!((0..101).all(|i| schedule.camera(i.into(), AIM).shows(point, Size::square(100))));
    }
}
