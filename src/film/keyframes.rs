//! The keyframe file, which moves the camera over one world. `docs/recording.md` describes version 1.

use std::io::Read;

use serde::{Deserialize, Serialize};

use super::caption::{Caption, Place, Words, spans};
use super::toml_file::{self, FilmError, Whole};
use super::track::{CenterField, Track, ZoomField};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Contents {
    #[serde(rename = "version")]
    _version: Option<u32>,
    #[serde(default)]
    keyframe: Vec<Keyframe>,
}

#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
struct Keyframe {
    frame: Whole<u32>,
    generation: Option<Whole<u64>>,
    #[serde(alias = "centre")]
    center: Option<CenterField>,
    zoom: Option<ZoomField>,
    caption: Option<String>,
}

#[derive(Debug)]
pub struct Keyframes {
    pub track: Track,
    pub captions: Vec<Caption>,
    /// Up to the last keyframe.
    pub frames: u32,
    /// Whether any keyframe names a generation. If none does, every frame shows the same cells.
    pub gives_generation: bool,
}

impl Keyframes {
    pub fn read(source: impl Read) -> Result<Self, FilmError> {
        let keys = toml_file::read::<Contents>(source, false)?.keyframe;
        let mut track = Track::new(serde_json::json!(keys));
        let (mut last_frame, mut last_generation) = (None, None);
        for Keyframe { frame: Whole(frame), generation, center, zoom, .. } in &keys {
            let (frame, time) = (*frame, f64::from(*frame));
            let wrong = |problem| FilmError::Keyframe { frame, problem };
            if last_frame.replace(frame) >= Some(frame) {
                return Err(wrong("must come later than the one above it"));
            } else if frame == u32::MAX {
                return Err(wrong("is too late"));
            }
            if let Some(Whole(generation)) = *generation {
                if last_generation.replace(generation) > Some(generation) {
                    return Err(wrong(
                        "has an earlier generation than one above it, and only a film file can run backwards",
                    ));
                }
                track.add_generation(time, generation);
            }
            track.add_pose(time, zoom.as_ref(), center.as_ref()).map_err(wrong)?;
        }
        let texts = keys.iter().filter_map(|key| Some((key.frame.0.into(), key.caption.as_ref()?)));
        let captions = spans(texts, f64::INFINITY).filter(|(_, text)| !text.is_empty());
        let captions = captions.map(|(during, text)| Caption {
            place: Place::Bottom,
            fades: false,
            ..Caption::new(Words::same(text), during)
        });
        Ok(Self {
            track,
            captions: captions.collect(),
            frames: last_frame.ok_or(FilmError::NoKeyframes)? + 1,
            gives_generation: last_generation.is_some(),
        })
    }
}

#[cfg(test)]
mod tests {
    use glam::DVec2;

    use super::*;
    use crate::film::framing::Aim;
    use crate::view::{Camera, Point};

    fn read(text: &str) -> Result<Keyframes, FilmError> {
        Keyframes::read(text.as_bytes())
    }

    /// If this fails, files that people have written no longer give their films.
    #[test]
    fn version_1_keeps_its_meaning() {
        let keys = read(
            "version = 1
        keyframe = [
            { frame = 0, zoom = 16, center = [8, -4], caption = 'One' },
            { frame = 10, generation = 5, zoom = 4 },
            { frame = 15, caption = '' },
            { frame = 20, generation = 105, zoom = 'fit' },
            { frame = 29 },
        ]",
        )
        .unwrap();
        let aim = Aim::new(Camera { center: DVec2::ONE.into(), zoom: 1.0 }, Point::ORIGIN);
        assert_eq!(keys.frames, 30);
        assert_eq!(
            [0.0, 3.0, 10.0, 13.0, 25.0].map(|frame| keys.track.progress(frame).generations),
            [0, 1, 5, 35, 105]
        );
        assert_eq!(keys.track.camera(10.0, aim), Camera { center: (8.0, -4.0).into(), zoom: 4.0 });
        assert!((keys.track.camera(15.0, aim).zoom - 2.0).abs() < 1e-9);
        assert_eq!(keys.track.camera(29.0, aim), aim.fit);
        let captions =
            Vec::from_iter(keys.captions.iter().map(|it| (it.during.clone(), &*it.words.0[0])));
        assert_eq!(captions, [(0.0..15.0, "One")]);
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
        let aim = Aim::new(Camera { center: Point::ORIGIN, zoom: 1.0 }, Point::ORIGIN);
        for field in ["frame", "generation", "zoom", "center"] {
            for (text, meaning) in odd.into_iter().chain(meaningless.map(|text| (text, f64::NAN))) {
                let file = match field {
                    "frame" => format!("[[keyframe]]\nframe = {text}"),
                    "center" => format!("[[keyframe]]\nframe = 0\ncenter = [{text}, 0]"),
                    _ => format!("[[keyframe]]\nframe = 0\n{field} = {text}"),
                };
                let value = read(&file).map(|keys| match field {
                    "frame" => f64::from(keys.frames - 1),
                    "generation" => keys.track.progress(0.0).generations as f64,
                    "zoom" => keys.track.camera(0.0, aim).zoom,
                    _ => (keys.track.camera(0.0, aim).center - Point::ORIGIN).x,
                });
                match value {
                    Ok(value) => assert!((value - meaning).abs() < 1e-9, "{file}: {value}"),
                    Err(error) => {
                        assert!(
                            text != "1e3" && error.to_string().contains(field),
                            "{file}: {error}"
                        )
                    }
                }
            }
        }
    }

    #[test]
    fn mistakes_are_named() {
        for (text, words) in [
            ("", "no keyframes"),
            ("[[scene]]", "a film file"),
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
            let message = read(text).unwrap_err().to_string();
            assert!(message.contains(words), "{text}: {message}");
        }
    }
}
