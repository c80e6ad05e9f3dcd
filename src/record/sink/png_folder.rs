//! A folder of numbered PNG files, with its manifest.

use std::fs;
use std::io::Cursor;
use std::path::{Path, PathBuf};

use image::{DynamicImage, ImageFormat};
use rayon::prelude::*;

use super::Existing;
use crate::disk::{create_folder, sweep, write_one_of_many};
use crate::record::frame::{frame_name, png_bytes};
use crate::record::{Manifest, RecordError};

pub const MANIFEST: &str = "lifescope.json";

/// Checks that recording would lose nothing. Gives the manifest of a recording to resume.
pub(super) fn check(folder: &Path, existing: Existing) -> Result<Option<Manifest>, RecordError> {
    if folder.exists() && !folder.is_dir() {
        return Err(RecordError::IsFile(folder.to_owned()));
    }
    let has_frames = names_in(folder).any(|name| frame_number(&name).is_some());
    let cannot_resume = |reason| RecordError::CannotResume { path: folder.to_owned(), reason };
    match existing {
        Existing::Refuse if has_frames => Err(RecordError::HoldsFrames(folder.to_owned())),
        Existing::Refuse if Manifest::read(&folder.join(MANIFEST)).is_err() => {
            Err(RecordError::Exists(folder.join(MANIFEST)))
        }
        Existing::Resume => match Manifest::read(&folder.join(MANIFEST)).map_err(cannot_resume)? {
            None if has_frames => Err(cannot_resume(format!("its frames have no {MANIFEST}"))),
            earlier => Ok(earlier),
        },
        _ => Ok(None),
    }
}

/// Makes the folder ready, and gives the first frame that is missing or damaged.
pub(super) fn prepare(
    folder: &Path,
    existing: Existing,
    earlier: Option<Manifest>,
    manifest: &Manifest,
) -> Result<u32, RecordError> {
    create_folder(folder).map_err(RecordError::writing(folder))?;
    sweep(folder);
    let manifest_path = folder.join(MANIFEST);
    // Only frames that an earlier manifest accounts for, or that the new film will replace, go.
    let planned = manifest.frames.map_or(0..0, |_| manifest.numbers());
    let replaced = match (existing, Manifest::read(&manifest_path)) {
        (Existing::Replace, Ok(Some(old))) => vec![planned.clone(), old.numbers()],
        (Existing::Replace, _) => vec![planned.clone()],
        _ if earlier.as_ref().is_some_and(|it| !it.has_present_look()) => vec![planned.clone()],
        _ => Vec::new(),
    };
    let is_replaced = |number: &u64| replaced.iter().any(|numbers| numbers.contains(number));
    for number in names_in(folder).filter_map(|name| frame_number(&name)).filter(is_replaced) {
        let path = frame_path(folder, number);
        fs::remove_file(&path).map_err(RecordError::writing(&path))?;
    }
    let Some(earlier) = earlier.filter(Manifest::has_present_look) else {
        return manifest.write(&manifest_path).map(|()| 0);
    };
    if earlier.room() != manifest.room() {
        manifest.write(&manifest_path)?;
    }
    let frames = manifest.frames.unwrap_or(0);
    let path = |index: u32| frame_path(folder, planned.start + u64::from(index));
    let present = (0..frames).find(|&index| !path(index).is_file()).unwrap_or(frames);
    let is_damaged = |&index: &u32| !is_whole(&path(index));
    Ok((0..present).into_par_iter().find_first(is_damaged).unwrap_or(present))
}

/// A power cut, or a copy onto a full disk, can leave a frame that is empty or cut short.
fn is_whole(frame: &Path) -> bool {
    const LAST_CHUNK: &[u8] = b"IEND\xae\x42\x60\x82";
    fs::read(frame).is_ok_and(|bytes| {
        let mut reader = image::ImageReader::with_format(Cursor::new(&bytes), ImageFormat::Png);
        // The largest frames take more memory than the decoder allows by default.
        reader.no_limits();
        bytes.ends_with(LAST_CHUNK) && reader.decode().is_ok()
    })
}

/// Removes a frame that an earlier one has failed to precede, since no player gets past a gap.
pub(super) fn discard(folder: &Path, number: u64) {
    let _ = fs::remove_file(frame_path(folder, number));
}

pub(super) fn write(folder: &Path, number: u64, image: &DynamicImage) -> Result<(), RecordError> {
    let path = frame_path(folder, number);
    png_bytes(image)
        .and_then(|bytes| write_one_of_many(&path, |file| file.write_all(&bytes)))
        .map_err(RecordError::writing(&path))
}

fn frame_path(folder: &Path, number: u64) -> PathBuf {
    folder.join(frame_name(number))
}

fn frame_number(name: &str) -> Option<u64> {
    let number = name.strip_prefix("frame_")?.strip_suffix(".png")?.parse().ok()?;
    (frame_name(number) == name).then_some(number)
}

fn names_in(folder: &Path) -> impl Iterator<Item = String> {
    fs::read_dir(folder)
        .into_iter()
        .flatten()
        .flatten()
        .filter_map(|entry| entry.file_name().into_string().ok())
}
