//! A film's motion, from a TOML file. `docs/recording.md` describes version 1 of the format.

use std::str::FromStr;

use glam::DVec2;
use serde::{Deserialize, Serialize};

use super::framing::Aim;
use super::schedule::{Pose, Zoom};
use crate::render::Camera;

const VERSION: u32 = 1;

#[derive(Debug, thiserror::Error)]
pub enum KeyframeError {
    #[error(transparent)]
    Syntax(#[from] toml::de::Error),
    #[error("it has version {0}, and this Lifescope reads version {VERSION}. Update Lifescope")]
    Version(u32),
    #[error("it has no keyframes. Add [[keyframe]] tables, each with a frame")]
    Empty,
    #[error("the keyframe at frame {frame} {problem}")]
    Keyframe { frame: u32, problem: &'static str },
}

#[derive(Clone, Debug, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
struct Keyframe {
    frame: u32,
    generation: Option<u64>,
    #[serde(alias = "centre")]
    center: Option<[f64; 2]>,
    zoom: Option<ZoomField>,
    caption: Option<String>,
}

#[derive(Clone, Debug, Deserialize, Serialize)]
#[serde(untagged, expecting = "a zoom is a number of pixels a cell, or \"fit\"")]
enum ZoomField {
    Number(f64),
    Word(String),
}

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

impl FromStr for Keyframes {
    type Err = KeyframeError;

    fn from_str(text: &str) -> Result<Self, KeyframeError> {
        #[derive(Deserialize)]
        struct Versioned {
            version: Option<u32>,
        }
        #[derive(Deserialize)]
        #[serde(deny_unknown_fields)]
        struct File {
            #[serde(rename = "version")]
            _version: Option<u32>,
            #[serde(default)]
            keyframe: Vec<Keyframe>,
        }
        match toml::from_str::<Versioned>(text)?.version {
            None | Some(VERSION) => Self::new(toml::from_str::<File>(text)?.keyframe),
            Some(other) => Err(KeyframeError::Version(other)),
        }
    }
}

impl Keyframes {
    fn new(keys: Vec<Keyframe>) -> Result<Self, KeyframeError> {
        let (mut generations, mut poses) = (vec![(0, 0)], Vec::<(u32, Pose)>::new());
        let mut earlier = None;
        for key in &keys {
            let check = |holds: bool, problem| {
                holds.then_some(()).ok_or(KeyframeError::Keyframe { frame: key.frame, problem })
            };
            check(
                earlier.replace(key.frame) < Some(key.frame),
                "must come later than the one above it",
            )?;
            check(key.frame < u32::MAX, "is too late")?;
            if let Some(generation) = key.generation {
                let goes_on = generations.last().is_none_or(|&(_, last)| last <= generation);
                check(
                    goes_on,
                    "has an earlier generation than one above it, and Life cannot run backwards",
                )?;
                generations.push((key.frame, generation));
            }
            let zoom = key.zoom.as_ref().map(|zoom| match zoom {
                ZoomField::Number(zoom) if (Camera::MIN_ZOOM..=Camera::MAX_ZOOM).contains(zoom) => {
                    Some(Zoom::PixelsPerCell(*zoom))
                }
                ZoomField::Word(word) if word.eq_ignore_ascii_case("fit") => Some(Zoom::Fit),
                _ => None,
            });
            check(zoom != Some(None), "needs a zoom from 0.000001 to 4096, or \"fit\"")?;
            check(
                key.center.iter().flatten().all(|v| v.abs() <= Camera::MAX_CENTER),
                "needs a center within 1e15 of the origin",
            )?;
            let (zoom, center) = (zoom.flatten(), key.center.map(DVec2::from));
            if zoom.is_some() || center.is_some() {
                let last = poses.last().map_or(FIT, |&(_, pose)| pose);
                let kept_center = last.center.filter(|_| zoom != Some(Zoom::Fit));
                poses.push((
                    key.frame,
                    Pose { zoom: zoom.unwrap_or(last.zoom), center: center.or(kept_center) },
                ));
            }
        }
        earlier.map(|_| Self { keys, generations, poses }).ok_or(KeyframeError::Empty)
    }

    pub fn frames(&self) -> u32 {
        self.keys.last().map_or(1, |key| key.frame + 1)
    }

    pub fn generation(&self, frame: f64) -> u64 {
        around(&self.generations, frame).map_or(0, |(from, to, time)| {
            from + (((to - from) as f64 * time + 1e-6) as u64).min(to - from)
        })
    }

    pub fn camera(&self, frame: f64, aim: Aim) -> Camera {
        let (from, to, time) = around(&self.poses, frame).unwrap_or((FIT, FIT, 0.0));
        from.towards(to, time, aim)
    }

    /// Counts the captions from 1. `None` before the first.
    pub fn caption_number(&self, frame: f64) -> Option<usize> {
        let passed = self.keys.iter().filter(|key| f64::from(key.frame) <= frame);
        Some(passed.filter(|key| key.caption.is_some()).count()).filter(|&count| count > 0)
    }

    pub fn caption(&self, frame: f64) -> Option<&str> {
        let passed = self.keys.iter().rev().filter(|key| f64::from(key.frame) <= frame);
        passed.filter_map(|key| key.caption.as_deref()).next().filter(|caption| !caption.is_empty())
    }
}

const FIT: Pose = Pose { zoom: Zoom::Fit, center: None };

/// The values before and after a frame, and how far it is between them. The ends hold still.
fn around<T: Copy>(track: &[(u32, T)], frame: f64) -> Option<(T, T, f64)> {
    let passed = track.partition_point(|(at, _)| f64::from(*at) <= frame);
    let (start, from) = *track.get(passed.saturating_sub(1))?;
    let (end, to) = *track.get(passed).unwrap_or(&(start, from));
    Some((
        from,
        to,
        if end > start { (frame - f64::from(start)) / f64::from(end - start) } else { 0.0 },
    ))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// If this fails, files that people have written no longer give their films.
    #[test]
    fn version_1_keeps_its_meaning() {
        let keys: Keyframes = "version = 1
            keyframe = [
                { frame = 0, zoom = 16, center = [8, -4], caption = 'One' },
                { frame = 10, generation = 5, zoom = 4 },
                { frame = 15, caption = '' },
                { frame = 20, generation = 105, zoom = 'fit' },
                { frame = 29 },
            ]"
        .parse()
        .unwrap();
        let aim = Aim { fit: Camera { center: DVec2::ONE, zoom: 1.0 }, home: DVec2::ZERO };
        assert_eq!(keys.frames(), 30);
        assert_eq!(
            [0.0, 3.0, 10.0, 13.0, 25.0].map(|frame| keys.generation(frame)),
            [0, 1, 5, 35, 105]
        );
        assert_eq!(keys.camera(10.0, aim), Camera { center: DVec2::new(8.0, -4.0), zoom: 4.0 });
        assert!((keys.camera(15.0, aim).zoom - 2.0).abs() < 1e-9);
        assert_eq!(keys.camera(29.0, aim), aim.fit);
        assert_eq!([14.0, 15.0].map(|frame| keys.caption(frame)), [Some("One"), None]);
    }

    #[test]
    fn mistakes_are_named() {
        for (text, words) in [
            ("", "no keyframes"),
            ("version = 2\nnovelty = true", "version 2"),
            ("keyframe = [{ frame = 0, zom = 2 }]", "zom"),
            ("keyframe = [{ frame = 5 }, { frame = 5 }]", "frame 5 must come later"),
            (
                "keyframe = [{ frame = 0, generation = 9 }, { frame = 1, generation = 8 }]",
                "backwards",
            ),
            ("keyframe = [{ frame = 0, zoom = nan }]", "zoom"),
            ("keyframe = [{ frame = 0, center = [nan, 0] }]", "center"),
            ("[[keyframe]]\nframe = 0\nzoom = fit", "line 3"),
        ] {
            let message = text.parse::<Keyframes>().unwrap_err().to_string();
            assert!(message.contains(words), "{text}: {message}");
        }
    }
}
