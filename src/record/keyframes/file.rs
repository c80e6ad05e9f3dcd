//! The TOML file of keyframes. `docs/recording.md` describes version 1.

use std::fs::File;
use std::io::Read;
use std::path::Path;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::Keyframes;
use crate::formats::read_text;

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
pub struct Keyframe {
    pub frame: Whole<u32>,
    pub generation: Option<Whole<u64>>,
    #[serde(alias = "centre")]
    // As an array of two, `[0,25, 3]` would be read as (0, 25).
    pub center: Option<Vec<f64>>,
    pub zoom: Option<ZoomField>,
    pub caption: Option<String>,
}

#[derive(Clone, Debug, Deserialize, Serialize)]
#[serde(
    untagged,
    expecting = "a zoom is a number of pixels a cell, or \"fit\", \"fill\" or \"subject\""
)]
pub enum ZoomField {
    Number(f64),
    Word(String),
}

/// TOML takes `1e6` for a fraction, which a plain integer field would refuse.
#[derive(Clone, Copy, Debug, Serialize)]
#[serde(transparent)]
pub struct Whole<T>(pub T);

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

impl Keyframes {
    /// Reads a file, in whatever encoding an editor has saved it.
    pub fn read(path: &Path) -> Result<Self, KeyframeError> {
        let mut file = File::open(path)?.take(MAX_BYTES);
        let text = read_text(&mut file)?;
        if file.limit() == 0 { Err(KeyframeError::TooLong) } else { text.parse() }
    }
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
