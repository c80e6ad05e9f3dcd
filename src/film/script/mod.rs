//! The film file, which has several scenes. `docs/films.md` describes version 1.
//!
//! A [`Script`] is the file as it is written, which the window also composes and saves. `scene.rs` checks
//! each of its tables and makes a [`Scene`](super::Scene) of it, and `world.rs` finds that scene's world.

mod scene;
#[cfg(test)]
mod tests;
mod world;

use std::io::Read;
use std::path::Path;

use serde::{Deserialize, Serialize};

use super::Film;
use super::caption::{Place, Words};
use super::marks::LEGIBLE_ZOOM;
use super::toml_file::{self, FilmError, VERSION, Whole};
use super::track::{CenterField, ZoomField};
use crate::locale::Language;
use crate::units::Bytes;
use crate::view::{Camera, Look};

#[derive(Clone, Debug, Default, PartialEq, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Script {
    version: Option<u32>,
    #[serde(default, rename = "scene")]
    pub scenes: Vec<SceneTable>,
}

#[derive(Clone, Debug, Default, PartialEq, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct SceneTable {
    pub seconds: Option<f64>,
    pub fade: Option<f64>,

    pattern: Option<String>,
    text: Option<Text>,
    image: Option<String>,
    gallery: Option<String>,
    size: Option<Value>,
    rule: Option<String>,
    edges: Option<String>,
    density: Option<Value>,
    seed: Option<Value>,
    patch: Option<Value>,
    symmetry: Option<String>,
    metapixel: Option<bool>,
    start: Option<Whole<u64>>,

    #[serde(alias = "colours")]
    colors: Option<String>,
    palette: Option<String>,
    glow: Option<f64>,
    grid_lines: Option<bool>,
    figures: Option<bool>,
    motion_blur: Option<bool>,

    pub speed: Option<f64>,
    follow: Option<bool>,
    zoom: Option<ZoomField>,
    #[serde(alias = "centre")]
    center: Option<CenterField>,
    caption: Option<Text>,
    /// The text of a pattern file.
    cells: Option<String>,
    #[serde(default, rename = "keyframe", skip_serializing_if = "Vec::is_empty")]
    pub keyframes: Vec<KeyframeTable>,
}

#[derive(Clone, Debug, Default, PartialEq, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct KeyframeTable {
    /// Seconds since the scene began.
    pub time: f64,
    generation: Option<Whole<u64>>,
    zoom: Option<ZoomField>,
    #[serde(alias = "centre")]
    center: Option<CenterField>,
    caption: Option<Text>,
    explain: Option<ExplainTable>,
}

/// What the command line takes as one word. The file may have it as a number or as a string.
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
#[serde(
    untagged,
    expecting = "expected a number, or a text in quotes such as \"640x360\" or \"25%\""
)]
enum Value {
    Number(serde_json::Number),
    Text(String),
}

#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
#[serde(
    untagged,
    expecting = "expected words in quotes, or a table such as { en = \"…\", fr = \"…\" } or { text = \"…\" }. \
                 That of a caption may add a size, and a place of \"auto\", \"top\", \"middle\" or \"bottom\""
)]
enum Text {
    Plain(String),
    Table(TextTable),
}

#[derive(Clone, Debug, Default, PartialEq, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
struct TextTable {
    text: Option<String>,
    en: Option<String>,
    fr: Option<String>,
    place: Option<Place>,
    size: Option<f64>,
}

#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
struct ExplainTable {
    ring: Option<Vec<i64>>,
    counts: Option<bool>,
    marks: Option<bool>,
}

/// What a script leaves to whoever plays it.
#[derive(Clone, Copy)]
pub struct Context<'a> {
    /// Where the files that it names are.
    pub folder: &'a Path,
    /// For scenes that say nothing of theirs.
    pub look: Look,
    /// That of scenes that start from words.
    pub language: Language,
    pub max_memory: Bytes,
}

impl Script {
    pub fn read(source: impl Read) -> Result<Self, FilmError> {
        toml_file::read(source, true)
    }

    pub fn to_toml(&self) -> String {
        let versioned = Self { version: Some(VERSION), scenes: self.scenes.clone() };
        toml::to_string(&versioned).expect("every field of a script has a form in TOML")
    }

    /// Also gives what is doubtful in the pattern files that it names.
    pub fn film(&self, context: Context) -> Result<(Film, Vec<String>), FilmError> {
        let (mut scenes, mut all_warnings) = (Vec::new(), Vec::new());
        for (number, table) in (1..).zip(&self.scenes) {
            let mut warnings = Vec::new();
            let scene = table.scene(number, context, &mut warnings);
            scenes.push(scene.map_err(|problem| FilmError::Scene { number, problem })?);
            all_warnings
                .extend(warnings.iter().map(|warning| format!("scene {number}: {warning}")));
        }
        if scenes.is_empty() {
            Err(FilmError::NoScenes)
        } else {
            Ok((Film { scenes }, all_warnings))
        }
    }
}

impl KeyframeTable {
    /// The camera is for the [reference frame](super::REFERENCE_FRAME).
    pub fn new(time: f64, generation: u64, camera: Camera) -> Self {
        let zoom = format!("{:.5e}", camera.zoom.clamp(Camera::MIN_ZOOM, Camera::MAX_ZOOM));
        Self {
            time,
            generation: Some(Whole(generation)),
            zoom: zoom.parse().ok().map(ZoomField::Number),
            center: Some(CenterField::of(camera)),
            caption: Some(Text::Plain(String::new())),
            explain: None,
        }
    }

    pub fn generation(&self) -> Option<u64> {
        self.generation.map(|Whole(generation)| generation)
    }

    pub fn caption(&self, language: Language) -> String {
        self.caption.as_ref().map_or(String::new(), |text| text.words().in_languages(&[language]))
    }

    pub fn set_caption(&mut self, text: String) {
        self.caption = Some(Text::Plain(text));
    }

    /// Whether it shows the counts and the marks of all cells.
    pub fn explains(&self) -> bool {
        self.explain.as_ref().is_some_and(|explain| explain.marks == Some(true))
    }

    pub fn is_too_far_to_explain(&self) -> bool {
        matches!(self.zoom, Some(ZoomField::Number(zoom)) if zoom < LEGIBLE_ZOOM)
    }

    pub fn set_explains(&mut self, is_on: bool) {
        let flag = is_on.then_some(true);
        self.explain = Some(ExplainTable { ring: None, counts: flag, marks: flag });
    }
}

impl Text {
    /// A language that it lacks gets the other's words.
    fn words(&self) -> Words {
        match self {
            Self::Plain(text) => Words::same(text),
            Self::Table(TextTable { text, en, fr, .. }) => Words(
                [[en, text, fr], [fr, text, en]]
                    .map(|choices| choices.into_iter().find_map(Option::clone).unwrap_or_default()),
            ),
        }
    }
}
