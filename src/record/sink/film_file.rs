//! A film in one file. It grows under a name of its own, where it plays even if it is cut short.

use std::path::{Path, PathBuf};
use std::{fs, io};

use image::RgbImage;

use super::ffmpeg::{self, Codec, Video};
use super::pieces::{Piece, manifest_of};
use super::{container, gif};
use crate::disk::{Partial, is_stream, replace_atomically, write_atomically};
use crate::film::FrameRate;
use crate::life::Size;
use crate::record::{Manifest, RecordError};

pub(super) struct FilmFile {
    path: PathBuf,
    /// `None` for a GIF.
    codec: Option<Codec>,
    rate: FrameRate,
    /// `None` for a pipe or a device, which takes the film directly.
    partial: Option<Partial>,
    /// What it goes on from.
    pieces: Vec<Piece>,
}

impl FilmFile {
    pub fn create(
        path: PathBuf,
        (codec, rate): (Option<Codec>, FrameRate),
        pieces: Vec<Piece>,
        mut manifest: Manifest,
    ) -> Result<Self, RecordError> {
        let partial = (!is_stream(&path)).then(|| Partial::create(&path)).transpose();
        let partial = partial.map_err(RecordError::writing(&path))?;
        let film = Self { partial, path, codec, rate, pieces };
        // With this, a video can be resumed whatever stops it.
        manifest.starts_at = (!film.pieces.is_empty()).then(|| film.earlier_frames());
        let place = film.partial_path().filter(|_| codec.is_some()).map(manifest_of);
        match place.map_or(Ok(()), |place| manifest.write(&place)) {
            Ok(()) => Ok(film),
            Err(error) => {
                film.partial.into_iter().for_each(discard);
                Err(error)
            }
        }
    }

    pub fn earlier_frames(&self) -> u32 {
        self.pieces.iter().map(|piece| piece.frames).sum()
    }

    /// Where the film is until it is finished.
    pub fn partial_path(&self) -> Option<&Path> {
        self.partial.as_ref().map(Partial::path)
    }

    /// Gives the frames that the film then has. With none there is no film, and an earlier one stays.
    pub fn write(
        mut self,
        images: impl Iterator<Item = RgbImage> + Send,
    ) -> Result<u32, RecordError> {
        let (partial, mut count) = (self.partial.take(), 0);
        let written = self.encode(partial.as_ref(), images.inspect(|_| count += 1));
        // A failure of ffmpeg's own comes up inside an I/O error.
        let explained =
            |error: io::Error| error.downcast().unwrap_or_else(RecordError::writing(&self.path));
        let Some(partial) = partial else { return written.map(|()| count).map_err(explained) };
        match written.and_then(|()| self.commit(&partial, count)).map_err(explained) {
            Err(cause) if partial.file().metadata().is_ok_and(|file| file.len() > 0) => {
                Err(RecordError::Unfinished { cause: Box::new(cause), kept: partial.path().into() })
            }
            outcome => {
                discard(partial);
                outcome.map(|()| self.earlier_frames() + count)
            }
        }
    }

    fn encode(
        &self,
        partial: Option<&Partial>,
        images: impl Iterator<Item = RgbImage> + Send,
    ) -> io::Result<()> {
        let (rate, mut images) = (self.rate, images.peekable());
        let Some(size) = images.peek().map(|it| Size::new(it.width(), it.height())) else {
            return Ok(());
        };
        match (self.codec.map(|codec| Video { codec, size, rate }), partial) {
            (Some(video), None) => {
                write_atomically(&self.path, |out| video.write_stream(out, images))
            }
            (None, None) => {
                write_atomically(&self.path, |out| gif::write_stream(out, rate, images))
            }
            (None, Some(partial)) => gif::write_file(partial.file(), rate, images),
            (Some(video), Some(partial)) => {
                video.write_file(partial.path(), images).inspect_err(|_| {
                    let length = container::playable_length(partial.file(), video.codec);
                    let _ = length.and_then(|length| partial.file().set_len(length));
                })
            }
        }
    }

    /// Makes the film of the earlier pieces and of the `frames` that the partial file has.
    fn commit(&self, partial: &Partial, frames: u32) -> io::Result<()> {
        let earlier = self.pieces.iter().map(|piece| (&*piece.path, piece.frames));
        let parts = Vec::from_iter(earlier.chain([(partial.path(), frames)]).filter(|it| it.1 > 0));
        let join = |codec| {
            replace_atomically(&self.path, |new| ffmpeg::join(&parts, codec, self.rate, new))
        };
        match (self.codec, &parts[..]) {
            (_, []) => return Ok(()),
            (_, [(only, _)]) if *only == self.path => {}
            (Some(codec), _) if self.earlier_frames() > 0 => join(codec)?,
            // An index makes an MP4 quick to open, but takes a second copy to add. If there is no room
            // for that, the film plays as it is.
            (Some(Codec::H264), _) => join(Codec::H264).or_else(|_| partial.commit())?,
            _ => partial.commit()?,
        }
        self.pieces.iter().for_each(Piece::discard);
        Ok(())
    }
}

fn discard(partial: Partial) {
    _ = fs::remove_file(manifest_of(partial.path()));
    partial.discard();
}
