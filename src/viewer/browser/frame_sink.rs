//! Where a recording goes in a page: a zip of PNG frames, in memory.

use std::io::{self, Cursor, Write};
use std::path::Path;

use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use crate::film::FrameRate;
use crate::gpu::Gpu;
use crate::record::{Manifest, PendingFrame, RecordError, frame_name, png_bytes};
use crate::units::Bytes;
use crate::viewer::studio::Output;

pub struct FrameSink {
    /// An error ends it.
    zip: io::Result<ZipWriter<Cursor<Vec<u8>>>>,
    bytes: u64,
    is_full: bool,
}

impl FrameSink {
    /// The zip is no larger than this.
    pub const LIMIT: Bytes = Bytes(200 << 20);
    /// More than a file's two headers take, or the zip's end.
    const HEADER_BYTES: u64 = 256;

    pub fn open(
        _: &Gpu,
        _: (&Path, &str),
        _: (Output, FrameRate),
        manifest: Manifest,
    ) -> Result<Self, RecordError> {
        let zip = Ok(ZipWriter::new(Cursor::default()));
        let mut frame_sink = Self { zip, bytes: Self::HEADER_BYTES, is_full: false };
        frame_sink
            .add("lifescope.json", serde_json::to_vec_pretty(&manifest).map_err(io::Error::other));
        Ok(frame_sink)
    }

    /// Takes a frame, or returns it if its pixels have not arrived from the device yet.
    pub fn offer(&mut self, frame: PendingFrame) -> Option<PendingFrame> {
        let Some(image) = frame.try_finish().transpose() else { return Some(frame) };
        let bytes = image.map_err(io::Error::other).and_then(|image| png_bytes(&image));
        self.add(&frame_name(frame.index.into()), bytes);
        None
    }

    /// Waits for the frame's pixels, and says whether it takes more frames.
    pub async fn push(&mut self, frame: PendingFrame) -> bool {
        let mut waiting = self.offer(frame);
        while let Some(frame) = waiting {
            super::give_way().await;
            waiting = self.offer(frame);
        }
        !self.has_ended()
    }

    fn add(&mut self, name: &str, bytes: io::Result<Vec<u8>>) {
        self.bytes += Self::HEADER_BYTES + bytes.as_ref().map_or(0, |bytes| bytes.len() as u64);
        self.is_full |= self.bytes > Self::LIMIT.0;
        let (Ok(zip), false) = (&mut self.zip, self.is_full) else { return };
        let written = bytes.and_then(|bytes| {
            zip.start_file(name, SimpleFileOptions::default())?;
            zip.write_all(&bytes)
        });
        if let Err(error) = written {
            self.zip = Err(error);
        }
    }

    pub fn is_full(&self) -> bool {
        self.is_full
    }

    /// Whether it takes no more frames.
    pub fn has_ended(&self) -> bool {
        self.is_full || self.zip.is_err()
    }

    pub fn finish(&mut self) -> io::Result<Vec<u8>> {
        let zip = std::mem::replace(&mut self.zip, Err(io::ErrorKind::BrokenPipe.into()))?;
        Ok(zip.finish()?.into_inner())
    }
}
