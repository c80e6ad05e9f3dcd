//! What keyframe files and film files share: reading TOML that states its version, and their errors.

use std::io::Read;
use std::path::Path;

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

/// Whether it is named as film files and keyframe files are.
pub fn is_toml(path: &Path) -> bool {
    path.extension().is_some_and(|it| it.eq_ignore_ascii_case("toml"))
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
        let (text, message) = (text.lines().nth(line - 1).unwrap_or(""), error.message());
        let problem =
            advice(text, message).map_or(message.to_owned(), |it| format!("{message}. {it}"));
        FilmError::Syntax { line, text: text.chars().take(80).collect(), problem }
    };
    match toml::from_str::<Head>(&text).map_err(syntax)? {
        Head { version: Some(other), .. } if other != VERSION => Err(FilmError::Version(other)),
        Head { scene: Some(_), .. } if !is_film => Err(FilmError::IsFilm),
        Head { scene: None, keyframe: Some(_), .. } if is_film => Err(FilmError::IsKeyframes),
        _ => toml::from_str(&text).map_err(syntax),
    }
}

/// The remedy for the slips that people make most, from the line at fault and what the parser says of it.
fn advice(line: &str, message: &str) -> Option<String> {
    let value = line.split_once('=').map_or("", |(_, value)| value.trim());
    let is_digit = |character: char| character.is_ascii_digit();
    // The parser puts the unknown field between backticks, and then those that it knows.
    let mut fields = message.split('`').skip(1).step_by(2);
    let advice = match fields.next().filter(|_| message.starts_with("unknown field")) {
        Some("keyframe") if message.contains("`scene`") => {
            "In a film file, write [[scene.keyframe]]"
        }
        Some(unknown) => {
            let near = fields.map(|it| (strsim::damerau_levenshtein(it, unknown), it)).min();
            match near.filter(|(distance, _)| *distance <= 2) {
                Some((_, field)) => return Some(format!("Did you mean `{field}`?")),
                None if message.contains("`explain`") => {
                    "A scene's own fields go above its keyframes"
                }
                None => return None,
            }
        }
        None if ["[scene]", "[keyframe]", "[scene.keyframe]"].contains(&line.trim()) => {
            "Double its brackets"
        }
        None if line
            .split(['"', '\''])
            .next()
            .is_some_and(|it| it.contains(['\u{a0}', '\u{202f}'])) =>
        {
            "Replace its no-break space with a plain one"
        }
        None if value.starts_with(['“', '”', '«', '‘', '’']) => {
            "Put text between straight quotes, \"like this\""
        }
        None if value.starts_with('"') && value.contains('\\') => {
            "Put a path between single quotes, or write it with /"
        }
        None if value.starts_with(is_digit) && value.contains('x') => "Put a size between quotes",
        None if message.contains("expected f64")
            || value.starts_with(is_digit)
                && !message.contains("expected a ")
                && !message.contains("duplicate") =>
        {
            "Write a number with a point, no quotes and no unit, such as 1.5"
        }
        None => return None,
    };
    Some(advice.to_owned())
}
