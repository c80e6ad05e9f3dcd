//! A film's motion, from a TOML file. `docs/recording.md` describes version 1 of the format.

use std::fs::File;
use std::io::Read;
use std::path::Path;
use std::str::FromStr;

use encoding_rs::{UTF_8, WINDOWS_1252};
use glam::DVec2;
use serde::{Deserialize, Serialize};

use super::framing::Aim;
use super::schedule::{Pose, Zoom};
use crate::render::Camera;

const VERSION: u32 = 1;
/// No keyframe file is nearly this long, so a longer one is some other file.
const MAX_BYTES: u64 = 16 << 20;

#[derive(Debug, thiserror::Error)]
pub enum KeyframeError {
    #[error(transparent)]
    Io(#[from] std::io::Error),
    #[error("it is far too long to be one")]
    TooLong,
    #[error("line {line}, {text:?}: {problem}")]
    Syntax { line: usize, text: String, problem: String },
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
    frame: Whole<u32>,
    generation: Option<Whole<u64>>,
    #[serde(alias = "centre")]
    // As an array of two, `[0,25, 3]` would be read as (0, 25).
    center: Option<Vec<f64>>,
    zoom: Option<ZoomField>,
    caption: Option<String>,
}

#[derive(Clone, Debug, Deserialize, Serialize)]
#[serde(untagged, expecting = "a zoom is a number of pixels a cell, or \"fit\"")]
enum ZoomField {
    Number(f64),
    Word(String),
}

/// TOML takes `1e6` for a fraction, which a plain integer field would refuse.
#[derive(Clone, Copy, Debug, Serialize)]
#[serde(transparent)]
struct Whole<T>(T);

impl<'de, T: TryFrom<u64>> Deserialize<'de> for Whole<T> {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let number = serde_json::Number::deserialize(deserializer).ok();
        // From 2^53 on, a float is no longer the number that was written.
        let is_exact = |float: &f64| float.fract() == 0.0 && (0.0..2f64.powi(53)).contains(float);
        let whole =
            number.and_then(|n| n.as_u64().or(n.as_f64().filter(is_exact).map(|f| f as u64)));
        whole.and_then(|whole| whole.try_into().ok()).map(Self).ok_or_else(|| {
            serde::de::Error::custom(
                "expected a whole number such as 300, neither negative nor huge",
            )
        })
    }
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
        struct Contents {
            #[serde(rename = "version")]
            _version: Option<u32>,
            #[serde(default)]
            keyframe: Vec<Keyframe>,
        }
        let syntax = |error: toml::de::Error| {
            let line = 1 + text
                [..text.floor_char_boundary(error.span().map_or(0, |span| span.start))]
                .matches('\n')
                .count();
            let text = text.lines().nth(line - 1).unwrap_or("").chars().take(80).collect();
            KeyframeError::Syntax { line, text, problem: error.message().to_owned() }
        };
        match toml::from_str::<Versioned>(text).map_err(syntax)?.version {
            None | Some(VERSION) => {
                Self::new(toml::from_str::<Contents>(text).map_err(syntax)?.keyframe)
            }
            Some(other) => Err(KeyframeError::Version(other)),
        }
    }
}

impl Keyframes {
    /// Reads a file, in whatever encoding an editor has saved it.
    pub fn read(path: &Path) -> Result<Self, KeyframeError> {
        let mut bytes = Vec::new();
        File::open(path)?.take(MAX_BYTES).read_to_end(&mut bytes)?;
        if bytes.len() as u64 == MAX_BYTES {
            return Err(KeyframeError::TooLong);
        }
        // A byte order mark overrides the guess. Old Windows editors save in their code page.
        let guess = if str::from_utf8(&bytes).is_ok() { UTF_8 } else { WINDOWS_1252 };
        guess.decode(&bytes).0.parse()
    }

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
                ZoomField::Word(word) if word.eq_ignore_ascii_case("fit") => Some(Zoom::Fit),
                _ => None,
            });
            check(zoom != Some(None), "needs a zoom from 0.000001 to 4096, or \"fit\"")?;
            check(
                key.center.iter().flatten().all(|v| v.abs() <= Camera::MAX_CENTER),
                "needs a center within 1e15 of the origin",
            )?;
            check(
                key.center.as_ref().is_none_or(|center| center.len() == 2),
                "needs a center of two numbers, such as [0.5, -3]",
            )?;
            let (zoom, center) = (zoom.flatten(), key.center.as_deref().map(DVec2::from_slice));
            if zoom.is_some() || center.is_some() {
                let last = poses.last().map_or(FIT, |&(_, pose)| pose);
                let kept_center = last.center.filter(|_| zoom != Some(Zoom::Fit));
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
        let passed = self.keys.iter().filter(|key| f64::from(key.frame.0) <= frame);
        Some(passed.filter(|key| key.caption.is_some()).count()).filter(|&count| count > 0)
    }

    pub fn caption(&self, frame: f64) -> Option<&str> {
        let passed = self.keys.iter().rev().filter(|key| f64::from(key.frame.0) <= frame);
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
    fn odd_numbers_have_their_obvious_meaning_or_an_error_that_names_the_field() {
        let odd = [
            ("0", 0.0),
            ("-1", -1.0),
            ("0.5", 0.5),
            ("1e3", 1e3),
            ("1_000", 1e3),
            ("+7", 7.0),
            ("1e6", 1e6),
            ("1e300", 1e300),
            ("99999999999999999999", 1e20),
        ];
        let meaningless = ["nan", "inf", "-inf", "0,25", "'0,25'", "1000X1000", "'10×10'", "true"];
        let aim = Aim { fit: Camera { center: DVec2::ZERO, zoom: 1.0 }, home: DVec2::ZERO };
        for field in ["frame", "generation", "zoom", "center"] {
            for (text, meaning) in odd.into_iter().chain(meaningless.map(|text| (text, f64::NAN))) {
                let file = match field {
                    "frame" => format!("[[keyframe]]\nframe = {text}"),
                    "center" => format!("[[keyframe]]\nframe = 0\ncenter = [{text}, 0]"),
                    _ => format!("[[keyframe]]\nframe = 0\n{field} = {text}"),
                };
                let value = file.parse::<Keyframes>().map(|keys| match field {
                    "frame" => f64::from(keys.frames() - 1),
                    "generation" => keys.generation(0.0) as f64,
                    "zoom" => keys.camera(0.0, aim).zoom,
                    _ => keys.camera(0.0, aim).center.x,
                });
                match value {
                    Ok(value) => assert!((value - meaning).abs() < 1e-9, "{file}: {value}"),
                    Err(error) => assert!(
                        text != "1e3" && error.to_string().contains(field),
                        "{file}: {error}"
                    ),
                }
            }
        }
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
