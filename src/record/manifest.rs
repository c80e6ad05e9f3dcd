//! The file beside a recording that says how it was made. `docs/recording.md` describes version 1.

use std::io::{self, ErrorKind};
use std::ops::Range;
use std::path::Path;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::{Format, Recipe, RecordError};
use crate::disk::{read_saved, write_atomically};
use crate::engine::EngineFactory;
use crate::film::{Film, Motion, Ramp, Schedule, Zoom};
use crate::formats::is_unprintable;
use crate::locale::Language;
use crate::store::{Unreadable, versioned};
use crate::view::{Look, Point};

const VERSION: u32 = 1;
/// Rises with each release that draws the same command differently. The first has no number.
const LOOK: u32 = 2;

/// All that goes into a recording.
pub struct Recording<'a> {
    /// One for each scene.
    pub recipes: &'a [Recipe],
    pub engine: &'a EngineFactory,
    /// With its frames. `None` for a recording of the window, whose camera is moved by hand.
    pub film: Option<(&'a Film, u32)>,
    pub format: Format,
    /// That of the scenes which have none of their own.
    pub look: Look,
    pub shows_figures: bool,
    pub has_motion_blur: bool,
    pub is_reversed: bool,
    /// The number in the name of the first frame.
    pub first_number: u32,
}

impl<'a> Recording<'a> {
    /// One that has none of the options of the command line.
    pub fn plain(
        recipes: &'a [Recipe],
        engine: &'a EngineFactory,
        format: Format,
        look: Look,
    ) -> Self {
        let (film, shows_figures, has_motion_blur, is_reversed, first_number) = Default::default();
        Self {
            recipes,
            engine,
            film,
            format,
            look,
            shows_figures,
            has_motion_blur,
            is_reversed,
            first_number,
        }
    }
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Manifest {
    version: u32,
    program: String,
    pub adapter: String,
    /// The first release had only the GPU engine, and does not say.
    engine: Option<String>,
    look: Option<u32>,
    source: Option<String>,
    pub(super) fps: Value,
    /// The frames that were planned, if that was known.
    pub(super) frames: Option<u32>,
    /// For the partial file of a resumed video: the frames that earlier files hold.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) starts_at: Option<u32>,
    /// `world` and `picture` decide the frames, so a resumed recording must have the same.
    world: Value,
    picture: Value,
}

impl Manifest {
    pub fn new(recording: &Recording, adapter: String) -> Self {
        let (format, Look { mode, palette, grid_lines, glow, flash, is_bare }) =
            (recording.format, recording.look);
        let mut picture = json!({
            "resolution": format.resolution.to_string(),
            "colors": mode.name(),
            "palette": palette.to_string(),
            "grid_lines": grid_lines,
            "glow": glow,
            "flash": flash,
            "caption": recording.shows_figures,
        });
        // The first release had none of these, so each is written only where it is used.
        let later = [
            ("transparent", is_bare, json!(true)),
            ("motion_blur", recording.has_motion_blur, json!(true)),
            ("reverse", recording.is_reversed, json!(true)),
            ("first_number", recording.first_number > 0, json!(recording.first_number)),
            ("subtitles", !format.draws_captions, json!(true)),
            ("lang", format.language != Language::English, json!(format.language.code())),
        ];
        for (name, _, value) in later.into_iter().filter(|field| field.1) {
            picture[name] = value;
        }
        let mut world = recording.recipes[0].json();
        match recording.film {
            Some((film, _)) if film.is_scripted() => {
                world =
                    json!({ "scenes": Vec::from_iter(recording.recipes.iter().map(Recipe::json)) });
                let tables = film.scenes.iter().filter_map(|scene| match &scene.schedule.motion {
                    Motion::Track(track) => Some(without_nulls(&track.as_written)),
                    Motion::Ramps { .. } => None,
                });
                (picture["film"], picture["fps"]) = (tables.collect(), format.rate.to_json());
            }
            Some((film, _)) => add_schedule(&mut picture, &film.scenes[0].schedule),
            None => {}
        }
        Self {
            version: VERSION,
            program: concat!("lifescope ", env!("CARGO_PKG_VERSION")).to_owned(),
            adapter,
            engine: Some(recording.engine.name().to_owned()),
            look: Some(LOOK),
            source: recording.recipes[0]
                .source
                .as_ref()
                .map(|path| path.to_string_lossy().into_owned()),
            fps: format.rate.to_json(),
            frames: recording.film.map(|(_, frames)| frames),
            starts_at: None,
            world,
            picture,
        }
    }

    pub(super) fn is_reversed(&self) -> bool {
        self.picture["reverse"] == true
    }

    /// The numbers in the names of its frames. A recording of the window has no last.
    pub(super) fn numbers(&self) -> Range<u64> {
        let first = self.picture["first_number"].as_u64().unwrap_or(0);
        first..self.frames.map_or(u64::MAX, |frames| first.saturating_add(frames.into()))
    }

    /// `None` if there is no such file. An error says what is wrong with it.
    pub(super) fn read(path: &Path) -> Result<Option<Self>, String> {
        let json = match read_saved(path) {
            Err(error)
                if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) =>
            {
                return Ok(None);
            }
            json => json.map_err(|error| format!("its manifest cannot be read ({error})"))?,
        };
        versioned::parse(&json, VERSION.into()).map(Some).map_err(|reason| match reason {
            Unreadable::Damaged => "its manifest is damaged".into(),
            Unreadable::Newer => "a newer Lifescope made it".into(),
        })
    }

    pub(super) fn write(&self, path: &Path) -> Result<(), RecordError> {
        let write = |file: &mut dyn io::Write| {
            // A file's name or a caption may hold more than the controls that JSON must escape.
            for character in serde_json::to_string_pretty(self)?.chars().chain(['\n']) {
                match is_unprintable(character) && character != '\n' {
                    true => write!(file, "\\u{:04x}", u32::from(character))?,
                    false => write!(file, "{character}")?,
                }
            }
            Ok(())
        };
        write_atomically(path, write).map_err(RecordError::writing(path))
    }

    /// Says whether that is a change.
    pub(super) fn set_engine(&mut self, engine: &EngineFactory) -> bool {
        self.engine.replace(engine.name().to_owned()).as_deref() != Some(engine.name())
    }

    /// Whether this release draws frames as the one that wrote it did.
    pub fn has_present_look(&self) -> bool {
        self.look == Some(LOOK)
    }

    pub fn seed(&self) -> Option<u64> {
        self.world["soup"]["seed"].as_u64()
    }

    /// How far an open grid may grow, and what happens then.
    pub(super) fn room(&self) -> (Option<u64>, Option<&str>) {
        (self.world["max_memory"].as_u64(), self.world["when_full"].as_str())
    }

    /// The first setting in which this earlier recording differs from a new one.
    pub(super) fn difference(&self, new: &Self) -> Option<String> {
        // A recording that stops when its grid is full has only true frames. They stay right with
        // another limit, unless the edges would now have gone dead before the last of them.
        let ((old_limit, old_action), (new_limit, new_action)) = (self.room(), new.room());
        let may_change_room =
            old_action == Some("stop") && (new_action == old_action || new_limit >= old_limit);
        let settings = |manifest: &Self| {
            let mut world = manifest.world.clone();
            if let Some(fields) = world.as_object_mut().filter(|_| may_change_room) {
                fields.retain(|name, _| name != "max_memory" && name != "when_full");
            }
            let mut picture = manifest.picture.clone();
            // The frames of a release with no glow are all drawn again, with any.
            if let Some(fields) = picture.as_object_mut().filter(|_| self.look.is_none()) {
                fields.remove("glow");
            }
            json!({ "frames": manifest.frames, "world": world, "picture": picture })
        };
        // The earlier numbers have been through text, so the new ones must be as well.
        let reread = serde_json::from_str(&settings(new).to_string()).unwrap_or_default();
        difference("", &settings(self), &reread)
    }
}

fn add_schedule(picture: &mut Value, schedule: &Schedule) {
    picture["start"] = schedule.start.into();
    picture["follow"] = schedule.follow.into();
    match &schedule.motion {
        Motion::Ramps { step, zoom, center, .. } => {
            picture["step"] = ends(*step, Value::from);
            picture["zoom"] = ends(*zoom, |zoom| match zoom {
                Zoom::PixelsPerCell(zoom) => zoom.into(),
                named => named.name().into(),
            });
            let coordinates = |point: Point| json!((point - Point::ORIGIN).to_array());
            picture["center"] = center.map(|center| ends(center, coordinates)).into();
        }
        Motion::Track(track) => picture["keyframes"] = track.as_written.clone(),
    }
}

/// Fields that a later release adds to film files then change no manifest that does not use them.
fn without_nulls(value: &Value) -> Value {
    match value {
        Value::Array(items) => items.iter().map(without_nulls).collect(),
        Value::Object(fields) => {
            let given = fields.iter().filter(|(_, value)| !value.is_null());
            given.map(|(name, value)| (name.clone(), without_nulls(value))).collect()
        }
        _ => value.clone(),
    }
}

fn ends<T>(ramp: Ramp<T>, value: impl Fn(T) -> Value) -> Value {
    json!([value(ramp.first), value(ramp.last)])
}

fn difference(name: &str, old: &Value, new: &Value) -> Option<String> {
    match (old, new) {
        (Value::Object(a), Value::Object(b)) => {
            a.keys().chain(b.keys()).find_map(|key| difference(key, &old[key], &new[key]))
        }
        _ if old == new => None,
        _ if ["crc32", "pattern", "soup", "scenes"].contains(&name) => {
            Some("it was made from other cells".to_owned())
        }
        _ if name == "keyframes" => Some("it was made with other keyframes".to_owned()),
        _ if name == "film" => Some("it was made from another film file".to_owned()),
        _ => {
            let [old, new] =
                [old, new].map(|it| if it.is_null() { "not given".into() } else { it.to_string() });
            Some(format!("it was made with other settings: {name} was {old}, and is now {new}"))
        }
    }
}
