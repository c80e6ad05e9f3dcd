//! Reads `--keyframes` and `--film`, and warns of what would spoil the film.

use std::fs::File;
use std::path::Path;

use anyhow::Context as _;

use super::failure::bad_input;
use super::terminal::warn;
use crate::disk::folder_of;
use crate::film::{Caption, Context, Film, FilmError, Keyframes, Script};
use crate::locale::Language;
use crate::render::Typeface;
use crate::units::Bytes;
use crate::view::Look;

/// `frames` is the length of the film, if it is not up to the last keyframe.
pub fn read_keyframes(path: &Path, frames: Option<u32>) -> anyhow::Result<Keyframes> {
    let name = path.display();
    let keys = File::open(path).map_err(FilmError::from).and_then(Keyframes::read);
    let keys =
        keys.with_context(|| format!("cannot use {name} as a keyframe file")).map_err(bad_input)?;
    let frames = frames.unwrap_or(keys.frames);
    if frames > 1 && !keys.gives_generation {
        warn(format_args!(
            "{name}: no keyframe gives a generation, so the cells stand still. Add one to the \
             last keyframe, such as `generation = {}`, or `generation = 0` if they should",
            frames - 1
        ));
    }
    check_letters(path, keys.captions.iter().filter(|it| it.during.start < frames.into()));
    Ok(keys)
}

pub fn read_film(
    path: &Path,
    look: Look,
    language: Language,
    max_memory: Bytes,
) -> anyhow::Result<Film> {
    let (name, context) =
        (path.display(), Context { folder: folder_of(path), look, language, max_memory });
    let script = File::open(path).map_err(FilmError::from).and_then(Script::read);
    let film = script.and_then(|script| script.film(context));
    let (film, warnings) =
        film.with_context(|| format!("cannot use {name} as a film")).map_err(bad_input)?;
    warnings.iter().for_each(|warning| warn(format_args!("{name}: {warning}")));
    check_letters(path, film.scenes.iter().flat_map(|scene| &scene.captions));
    Ok(film)
}

fn check_letters<'a>(path: &Path, captions: impl Iterator<Item = &'a Caption>) {
    let texts = captions.flat_map(|caption| &caption.words.0).map(String::as_str);
    if let Some(characters) = Typeface::Proportional.lacks(texts) {
        warn(format_args!(
            "{}: the font of captions lacks {characters}, and draws a box for each. Use Latin, Greek \
             or Cyrillic letters, or have `lifescope record --subtitles` write them to a file",
            path.display()
        ));
    }
}
