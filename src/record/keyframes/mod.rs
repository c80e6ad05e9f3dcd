//! A film's motion, from keyframes.
//!
//! [`Keyframes`] are read from a TOML file, and give the generation, the camera and the caption of
//! any frame by interpolation. This folder uses only the schedule's types and `view`.

mod file;

use glam::DVec2;
use serde::Serialize;

use super::framing::Aim;
use super::schedule::{Pose, ROUNDING, Zoom, slow_motion};
use crate::view::Camera;
use file::{Keyframe, KeyframeError, Whole, ZoomField};

/// Generation, camera and caption each move between the keyframes that mention them.
#[derive(Clone, Debug, Serialize)]
#[serde(transparent)]
pub struct Keyframes {
    keys: Vec<Keyframe>,
    #[serde(skip)]
    generations: Vec<(u32, u64)>,
    #[serde(skip)]
    poses: Vec<(u32, Pose)>,
}

impl Keyframes {
    fn new(keys: Vec<Keyframe>) -> Result<Self, KeyframeError> {
        let (mut generations, mut poses) = (vec![(0, 0)], Vec::<(u32, Pose)>::new());
        let mut earlier = None;
        for key in &keys {
            let check = |holds: bool, problem| {
                holds.then_some(()).ok_or(KeyframeError::Keyframe { frame: key.frame.0, problem })
            };
            check(
                earlier.replace(key.frame.0) < Some(key.frame.0),
                "must come later than the one above it",
            )?;
            check(key.frame.0 < u32::MAX, "is too late")?;
            if let Some(Whole(generation)) = key.generation {
                let goes_on = generations.last().is_none_or(|&(_, last)| last <= generation);
                check(
                    goes_on,
                    "has an earlier generation than one above it, and Life cannot run backwards",
                )?;
                generations.push((key.frame.0, generation));
            }
            let zoom = key.zoom.as_ref().map(|zoom| match zoom {
                ZoomField::Number(zoom) if (Camera::MIN_ZOOM..=Camera::MAX_ZOOM).contains(zoom) => {
                    Some(Zoom::PixelsPerCell(*zoom))
                }
                ZoomField::Word(word) => Zoom::named(word),
                _ => None,
            });
            check(
                zoom != Some(None),
                "needs a zoom from 0.000001 to 4096, or \"fit\", \"fill\" or \"subject\"",
            )?;
            check(
                key.center.iter().flatten().all(|v| v.abs() <= MAX_CENTER),
                "needs a center within 1e15 of the origin",
            )?;
            check(
                key.center.as_ref().is_none_or(|center| center.len() == 2),
                "needs a center of two numbers, such as [0.5, -3]",
            )?;
            let (zoom, center) =
                (zoom.flatten(), key.center.as_deref().map(|it| DVec2::from_slice(it).into()));
            if zoom.is_some() || center.is_some() {
                let last = poses.last().map_or(FIT, |&(_, pose)| pose);
                let kept_center = last.center.filter(|_| zoom.and_then(Zoom::name).is_none());
                poses.push((
                    key.frame.0,
                    Pose { zoom: zoom.unwrap_or(last.zoom), center: center.or(kept_center) },
                ));
            }
        }
        earlier.map(|_| Self { keys, generations, poses }).ok_or(KeyframeError::Empty)
    }

    pub fn frames(&self) -> u32 {
        self.keys.last().map_or(1, |key| key.frame.0 + 1)
    }

    /// Whether any keyframe names a generation. If none does, every frame shows the same cells.
    pub fn gives_generation(&self) -> bool {
        self.keys.iter().any(|key| key.generation.is_some())
    }

    pub fn generation(&self, frame: f64) -> u64 {
        around(&self.generations, frame).map_or(0, |(from, to, time)| {
            from + (((to - from) as f64 * time + ROUNDING) as u64).min(to - from)
        })
    }

    /// If a frame's generation lasts more than one frame: the share of it that has passed, and the
    /// frames that it lasts.
    pub fn slow_motion(&self, frame: f64) -> Option<(f64, f64)> {
        let passed = self.generations.partition_point(|(at, _)| f64::from(*at) <= frame);
        let &[(start, from), (end, to)] =
            self.generations[passed.checked_sub(1)?..].first_chunk()?;
        let step = (to - from) as f64 / f64::from(end - start);
        slow_motion((frame - f64::from(start)) * step + ROUNDING, step)
    }

    pub fn camera(&self, frame: f64, aim: Aim) -> Camera {
        let (from, to, time) = around(&self.poses, frame).unwrap_or((FIT, FIT, 0.0));
        from.towards(to, time, aim)
    }

    pub(super) fn zooms(&self) -> impl Iterator<Item = Zoom> {
        self.poses.iter().map(|(_, pose)| pose.zoom)
    }

    /// Counts the captions from 1. `None` before the first.
    pub fn caption_number(&self, frame: f64) -> Option<usize> {
        let passed = self.keys.iter().filter(|key| f64::from(key.frame.0) <= frame);
        Some(passed.filter(|key| key.caption.is_some()).count()).filter(|&count| count > 0)
    }

    /// The captions that a film of this length shows.
    pub fn captions_before(&self, frames: u32) -> impl Iterator<Item = &str> {
        let reached = self.keys.iter().filter(move |key| key.frame.0 < frames);
        reached.filter_map(|key| key.caption.as_deref())
    }

    pub fn caption(&self, frame: f64) -> Option<&str> {
        let passed = self.keys.iter().rev().filter(|key| f64::from(key.frame.0) <= frame);
        passed.filter_map(|key| key.caption.as_deref()).next().filter(|caption| !caption.is_empty())
    }
}

/// Further from the origin than this, the numbers of TOML are too coarse for positions within a cell.
const MAX_CENTER: f64 = 1e15;
const FIT: Pose = Pose { zoom: Zoom::Fit, center: None };

/// The values before and after a frame, and how far it is between them. The ends hold still.
fn around<T: Copy>(track: &[(u32, T)], frame: f64) -> Option<(T, T, f64)> {
    let passed = track.partition_point(|(at, _)| f64::from(*at) <= frame);
    let (start, from) = *track.get(passed.saturating_sub(1))?;
    let (end, to) = *track.get(passed).unwrap_or(&(start, from));
    let share = if end > start { (frame - f64::from(start)) / f64::from(end - start) } else { 0.0 };
    Some((from, to, share))
}

#[cfg(test)]
mod tests;
