//! The film that is being composed: a script that grows by one keyframe at a time.

use std::path::Path;
use std::sync::Arc;

use crate::film::{Context, Film, FilmError, KeyframeTable, SceneTable, Script};
use crate::life::Setup;
use crate::locale::Language;
use crate::view::{Camera, Look};
use crate::world::timeline::Moment;

/// What a new keyframe lasts, and a cross-fade, in seconds.
const USUAL_SECONDS: f64 = 3.0;
const FADE: f64 = 1.0;

#[derive(Default)]
pub struct Composition {
    script: Script,
    /// `None` while it has no scene.
    film: Option<Arc<Film>>,
    /// The moment that the last scene's world starts from, and its look.
    anchor: Option<(Moment, Look)>,
    /// The latest is last. Additions go to the end of the script, so these indices stay right.
    removals: Vec<Removal>,
    pub is_unsaved: bool,
}

enum Removal {
    Scene(usize, Box<SceneTable>),
    Keyframe { scene: usize, index: usize, table: Box<KeyframeTable>, seconds: f64 },
}

/// Scenes and keyframes go by their indices.
#[derive(Clone)]
pub enum Change {
    Keyframe(usize, usize, KeyframeChange),
    SetFades(usize, bool),
    RemoveScene(usize),
    RemoveKeyframe(usize, usize),
    /// Undoes the last removal.
    PutBack,
}

#[derive(Clone)]
pub enum KeyframeChange {
    Seconds(f64),
    Caption(String),
    Explains(bool),
}

/// The seconds from a keyframe to the next, or to the end of its scene.
pub fn seconds_of(scene: &SceneTable, index: usize) -> f64 {
    let end = scene.keyframes.get(index + 1).map(|next| next.time).or(scene.seconds);
    end.map_or(0.0, |end| rounded(end - scene.keyframes[index].time))
}

impl Composition {
    /// From the text of a film file that it has written.
    pub fn read(text: &[u8]) -> Result<Self, FilmError> {
        let script = Script::read(text)?;
        let film = if script.scenes.is_empty() { None } else { Some(film_of(&script)?) };
        Ok(Self { script, film, ..Self::default() })
    }

    pub fn script(&self) -> &Script {
        &self.script
    }

    pub fn film(&self) -> Option<&Arc<Film>> {
        self.film.as_ref()
    }

    pub fn can_put_back(&self) -> bool {
        !self.removals.is_empty()
    }

    /// Whether a keyframe at this moment, in this look, belongs to the last scene.
    pub fn goes_on_to(&self, now: &Moment, look: Look) -> bool {
        self.anchor.as_ref().is_some_and(|(first, own)| {
            first.shares_entry(now) && first.generation <= now.generation && *own == look
        })
    }

    /// Begins a scene, for [`Self::add_keyframe`] to follow. Its world is `setup`, at the moment `first`.
    pub fn add_scene(&mut self, (first, setup): (Moment, &Setup), look: Look, speed: f64) {
        let mut scene = SceneTable::of_world(setup);
        scene.set_look(look);
        (scene.speed, scene.fade) = (Some(speed), (!self.script.scenes.is_empty()).then_some(FADE));
        self.script.scenes.push(scene);
        self.anchor = Some((first, look));
    }

    pub fn add_keyframe(&mut self, generation: u64, camera: Camera) {
        let (Some(scene), Some((first, _))) = (self.script.scenes.last_mut(), &self.anchor) else {
            return;
        };
        let time = scene.seconds.unwrap_or(0.0);
        // With two keyframes, the cells run on as they did between them.
        scene.speed = scene.speed.filter(|_| scene.keyframes.is_empty());
        let explains = scene.keyframes.last().is_some_and(KeyframeTable::explains);
        let mut keyframe = KeyframeTable::new(time, generation - first.generation, camera);
        explains.then(|| keyframe.set_explains(true));
        scene.keyframes.push(keyframe);
        scene.seconds = Some(rounded(time + USUAL_SECONDS));
        self.note_change();
    }

    pub fn change(&mut self, change: Change) {
        let scenes = &mut self.script.scenes;
        let count = |scene: usize| scenes.get(scene).map_or(0, |it| it.keyframes.len());
        match change {
            Change::Keyframe(scene, index, change) if index < count(scene) => {
                change_keyframe(&mut scenes[scene], index, change)
            }
            Change::SetFades(scene, fades) if count(scene) > 0 => {
                scenes[scene].fade = fades.then_some(FADE)
            }
            Change::RemoveKeyframe(scene, index) if index < count(scene) && count(scene) > 1 => {
                let seconds = seconds_of(&scenes[scene], index);
                set_seconds(&mut scenes[scene], index, 0.0);
                let table = Box::new(scenes[scene].keyframes.remove(index));
                self.removals.push(Removal::Keyframe { scene, index, table, seconds });
            }
            Change::RemoveScene(scene) | Change::RemoveKeyframe(scene, 0) if count(scene) > 0 => {
                self.removals.push(Removal::Scene(scene, Box::new(scenes.remove(scene))));
                self.anchor.take_if(|_| scene == scenes.len());
            }
            Change::PutBack => match self.removals.pop() {
                Some(Removal::Scene(index, table)) => scenes.insert(index, *table),
                Some(Removal::Keyframe { scene, index, mut table, seconds }) => {
                    let scene = &mut scenes[scene];
                    table.time = scene
                        .keyframes
                        .get(index)
                        .map(|next| next.time)
                        .or(scene.seconds)
                        .unwrap_or(0.0);
                    scene.keyframes.insert(index, *table);
                    set_seconds(scene, index, seconds);
                }
                None => return,
            },
            // What it names has been removed since it was asked for.
            _ => return,
        }
        for scene in scenes.iter_mut().filter(|scene| scene.fade.is_some()) {
            scene.fade = scene.seconds.map(|seconds| seconds.min(FADE));
        }
        self.note_change();
    }

    fn note_change(&mut self) {
        (self.film, self.is_unsaved) = (film_of(&self.script).ok(), true);
    }
}

fn change_keyframe(scene: &mut SceneTable, index: usize, change: KeyframeChange) {
    match change {
        KeyframeChange::Seconds(seconds) => set_seconds(scene, index, seconds.clamp(0.1, 600.0)),
        KeyframeChange::Caption(text) => scene.keyframes[index].set_caption(text),
        KeyframeChange::Explains(is_on) => {
            // An explanation holds until a keyframe says otherwise, so each of them must say.
            for (other, key) in scene.keyframes.iter_mut().enumerate() {
                key.set_explains(if other == index { is_on } else { key.explains() });
            }
        }
    }
}

/// Moves all that follows a keyframe, so that it lasts this long.
fn set_seconds(scene: &mut SceneTable, index: usize, seconds: f64) {
    let more = seconds - seconds_of(scene, index);
    let later = scene.keyframes[index + 1..].iter_mut().map(|key| &mut key.time);
    later.chain(&mut scene.seconds).for_each(|time| *time = rounded(*time + more));
}

/// To a thousandth, so that the file has no long tails of digits.
fn rounded(seconds: f64) -> f64 {
    (1000.0 * seconds).round() / 1000.0
}

/// Each scene has its cells and its look in full, so the context adds nothing.
fn film_of(script: &Script) -> Result<Arc<Film>, FilmError> {
    let (look, language, max_memory) =
        (Look::default(), Language::English, Setup::DEFAULT_MAX_MEMORY);
    Ok(Arc::new(script.film(Context { folder: Path::new(""), look, language, max_memory })?.0))
}
