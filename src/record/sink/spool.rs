//! Holds a film's frames on the disk, to give them back last first.

use std::fs::File;
use std::io::{self, Cursor, Read, Seek, SeekFrom, Write};
use std::path::Path;

use image::{DynamicImage, ImageFormat, ImageReader};

use crate::record::png_bytes;

/// A stack of PNG images, in a file that has no name and so is never left behind.
pub(super) struct Spool {
    file: File,
    /// Where each image begins.
    starts: Vec<u64>,
}

impl Spool {
    pub fn in_folder(folder: &Path) -> io::Result<Self> {
        Ok(Self { file: tempfile::tempfile_in(folder)?, starts: Vec::new() })
    }

    pub fn len(&self) -> u32 {
        self.starts.len() as u32
    }

    pub fn push(&mut self, image: &DynamicImage) -> io::Result<()> {
        let start = self.file.seek(SeekFrom::End(0))?;
        self.file.write_all(&png_bytes(image)?)?;
        self.starts.push(start);
        Ok(())
    }

    pub fn pop(&mut self) -> io::Result<Option<DynamicImage>> {
        let Some(start) = self.starts.pop() else { return Ok(None) };
        let mut bytes = Vec::new();
        self.file.seek(SeekFrom::Start(start))?;
        self.file.read_to_end(&mut bytes)?;
        self.file.set_len(start)?;
        let mut reader = ImageReader::with_format(Cursor::new(bytes), ImageFormat::Png);
        reader.no_limits();
        reader.decode().map(Some).map_err(io::Error::other)
    }
}
