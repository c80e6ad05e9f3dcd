//! The file beside a recording that says how it was made. `docs/recording.md` describes version 1.

use std::io::{self, ErrorKind};
use std::path::Path;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::{Motion, Ramp, Recipe, RecordError, Schedule, Zoom};
use crate::disk::{read_saved, write_atomically};
use crate::engine::EngineFactory;
use crate::formats::is_unprintable;
use crate::life::Size;
use crate::store::{Unreadable, versioned};
use crate::view::{Look, Point};

const VERSION: u32 = 1;
/// Rises with each release that draws the same command differently. The first has no number.
const LOOK: u32 = 2;

/// All that goes into a recording.
pub struct Film<'a> {
    pub recipe: &'a Recipe,
    pub engine: &'a EngineFactory,
    /// `None` for a recording of the window, whose camera is moved by hand.
    pub schedule: Option<&'a Schedule>,
    pub resolution: Size,
    pub look: Look,
    pub caption: bool,
    pub fps: u32,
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
    fps: u32,
    /// The frames that were planned, if that was known.
    pub(super) frames: Option<u32>,
    /// `world` and `picture` decide the frames, so a resumed recording must have the same.
    world: Value,
    picture: Value,
}

impl Manifest {
    pub fn new(film: &Film, adapter: String) -> Self {
        let Look { mode, palette, grid_lines, glow, flash } = film.look;
        let mut picture = json!({
            "resolution": film.resolution.to_string(),
            "colors": mode.name(),
            "palette": palette.to_string(),
            "grid_lines": grid_lines,
            "glow": glow,
            "flash": flash,
            "caption": film.caption,
        });
        if let Some(schedule) = film.schedule {
            picture["start"] = schedule.start.into();
            picture["follow"] = schedule.follow.into();
            match &schedule.motion {
                Motion::Ramps { step, zoom, center } => {
                    picture["step"] = ends(*step, Value::from);
                    picture["zoom"] = ends(*zoom, |zoom| match zoom {
                        Zoom::PixelsPerCell(zoom) => zoom.into(),
                        named => named.name().into(),
                    });
                    picture["center"] = center
                        .map(|center| {
                            ends(center, |point| json!((point - Point::ORIGIN).to_array()))
                        })
                        .into();
                }
                Motion::Keyframes(keys) => picture["keyframes"] = json!(keys),
            }
        }
        Self {
            version: VERSION,
            program: concat!("lifescope ", env!("CARGO_PKG_VERSION")).to_owned(),
            adapter,
            engine: Some(film.engine.name().to_owned()),
            look: Some(LOOK),
            source: film.recipe.source.as_ref().map(|path| path.to_string_lossy().into_owned()),
            fps: film.fps,
            frames: film.schedule.map(|schedule| schedule.frames),
            world: film.recipe.json(),
            picture,
        }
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

fn ends<T>(ramp: Ramp<T>, value: impl Fn(T) -> Value) -> Value {
    json!([value(ramp.first), value(ramp.last)])
}

fn difference(name: &str, old: &Value, new: &Value) -> Option<String> {
    match (old, new) {
        (Value::Object(a), Value::Object(b)) => {
            a.keys().chain(b.keys()).find_map(|key| difference(key, &old[key], &new[key]))
        }
        _ if old == new => None,
        _ if ["crc32", "pattern", "soup"].contains(&name) => {
            Some("it was made from other cells".to_owned())
        }
        _ if name == "keyframes" => Some("it was made with other keyframes".to_owned()),
        _ => Some(format!("it was made with other settings: {name} was {old}, and is now {new}")),
    }
}
