//! What keyframe files and film files share: reading TOML that states its version, and their errors.

use std::io::Read;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::formats::read_text;

/// Of both kinds of file.
pub(super) const VERSION: u32 = 1;
/// No such file is nearly this long, so a longer one is some other file.
const MAX_BYTES: u64 = 16 << 20;

#[derive(Debug, thiserror::Error)]
pub enum FilmError {
    #[error(transparent)]
    Io(#[from] std::io::Error),
    #[error("it is far too long to be one")]
    TooLong,
    #[error("line {line}, {text:?}: {problem}")]
    Syntax { line: usize, text: String, problem: String },
    #[error("it has version {0}, and this Lifescope reads version {VERSION}. Update Lifescope")]
    Version(u32),
    #[error("it has no keyframes. Add [[keyframe]] tables, each with a frame")]
    NoKeyframes,
    #[error("it has no scenes. Add [[scene]] tables, each with its seconds")]
    NoScenes,
    #[error("it is a film file, with scenes of its own")]
    IsFilm,
    #[error("it is a keyframe file, which has no world of its own")]
    IsKeyframes,
    #[error("the keyframe at frame {frame} {problem}")]
    Keyframe { frame: u32, problem: &'static str },
    /// Scenes are numbered from 1.
    #[error("scene {number}: {problem}")]
    Scene { number: usize, problem: String },
}

/// TOML takes `1e6` for a fraction, which a plain integer field would refuse.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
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

/// Reads a file in whatever encoding an editor has saved it. `is_film` says which kind is wanted.
pub(super) fn read<T: DeserializeOwned>(source: impl Read, is_film: bool) -> Result<T, FilmError> {
    #[derive(Deserialize)]
    struct Head {
        version: Option<u32>,
        scene: Option<serde::de::IgnoredAny>,
        keyframe: Option<serde::de::IgnoredAny>,
    }
    let mut source = source.take(MAX_BYTES);
    let text = read_text(&mut source)?;
    if source.limit() == 0 {
        return Err(FilmError::TooLong);
    }
    let syntax = |error: toml::de::Error| {
        let before = &text[..text.floor_char_boundary(error.span().map_or(0, |span| span.start))];
        let line = 1 + before.matches('\n').count();
        let text = text.lines().nth(line - 1).unwrap_or("").chars().take(80).collect();
        FilmError::Syntax { line, text, problem: error.message().to_owned() }
    };
    match toml::from_str::<Head>(&text).map_err(syntax)? {
        Head { version: Some(other), .. } if other != VERSION => Err(FilmError::Version(other)),
        Head { scene: Some(_), .. } if !is_film => Err(FilmError::IsFilm),
        Head { scene: None, keyframe: Some(_), .. } if is_film => Err(FilmError::IsKeyframes),
        _ => toml::from_str(&text).map_err(syntax),
    }
}
