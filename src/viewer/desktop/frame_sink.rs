//! Where a recording of the window or an export goes: a new video, GIF or folder of PNG frames.

use std::fs;
use std::path::{Path, PathBuf};

use crate::disk::create_folder;
use crate::film::FrameRate;
use crate::gpu::Gpu;
use crate::record::{Destination, Existing, Manifest, PendingFrame, RecordError, Sink};
use crate::viewer::studio::Output;

pub struct FrameSink {
    path: PathBuf,
    sink: Sink,
}

impl FrameSink {
    /// It is called `name-N`, with the first number that is free in `folder`.
    pub fn open(
        gpu: &Gpu,
        (folder, name): (&Path, &str),
        (output, rate): (Output, FrameRate),
        manifest: Manifest,
    ) -> Result<Self, RecordError> {
        let extension =
            if output == Output::Frames { String::new() } else { output.name().to_lowercase() };
        let mut paths =
            (1..u32::MAX).map(|n| folder.join(format!("{name}-{n}")).with_extension(&extension));
        let is_free =
            |path: &PathBuf| !path.exists() && !path.with_added_extension("json").exists();
        let path = paths.find(is_free).unwrap_or_default();
        let path = std::path::absolute(&path).unwrap_or(path);
        // If that fails, the check of the destination says why.
        _ = create_folder(folder);
        let destination = Destination::check(&path, Existing::Refuse, rate)?;
        Ok(Self { sink: Sink::open(gpu, destination, manifest)?, path })
    }

    /// Takes a frame, or returns it if the encoders have no room for it yet.
    pub fn offer(&mut self, frame: PendingFrame) -> Option<PendingFrame> {
        self.sink.offer(frame)
    }

    /// Waits for room, and says whether it still takes frames.
    pub async fn push(&mut self, frame: PendingFrame) -> bool {
        self.sink.push(frame)
    }

    /// Whether it takes no more frames.
    pub fn has_ended(&self) -> bool {
        self.sink.has_failed()
    }

    /// Waits for the last few frames, and gives their number and where they are.
    pub fn finish(self, last: Option<PendingFrame>) -> Result<(u32, PathBuf), RecordError> {
        last.map(|frame| self.sink.push(frame));
        Ok((self.sink.finish()?, self.path))
    }

    /// Removes what it has written, none of which was there before.
    pub fn discard(self) {
        _ = self.sink.finish();
        _ = fs::remove_file(self.path.with_added_extension("json"));
        _ = fs::remove_file(&self.path).or_else(|_| fs::remove_dir_all(&self.path));
    }
}
