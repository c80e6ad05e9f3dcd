//! A place to write a pattern to.

use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use anyhow::anyhow;

use crate::cli::failure::{bad_input, bad_place, cannot_write, is_closed_pipe};
use crate::cli::terminal::{Stdout, warn};
use crate::disk;
use crate::formats::{Loss, OutputFormat, PatternFile};

pub struct PatternOutput {
    /// `None` for standard output.
    path: Option<PathBuf>,
    format: OutputFormat,
}

impl PatternOutput {
    /// Checks the extension and that the place can be written, so that no work is done in vain.
    /// `-` is RLE on standard output.
    pub fn prepare(path: &Path) -> anyhow::Result<Self> {
        Self::prepare_as(path, None)
    }

    /// Like [`Self::prepare`], with a format that overrides the extension.
    pub fn prepare_as(path: &Path, format: Option<OutputFormat>) -> anyhow::Result<Self> {
        if path == Path::new("-") {
            return Ok(Self { path: None, format: format.unwrap_or(OutputFormat::RLE) });
        }
        let name = path.to_string_lossy();
        disk::check_writable(path).map_err(|error| bad_place(&name, &error))?;
        let format = format
            .map(|format| format.for_name(&name))
            .or(OutputFormat::from_name(&name))
            .or(disk::is_stream(path).then_some(OutputFormat::RLE))
            .ok_or_else(|| {
                bad_input(anyhow!(
                    "{name}: the extension names no format that can be written: use {}, and add \
                     .gz to compress",
                    OutputFormat::EXTENSIONS
                ))
            })?;
        Ok(Self { path: Some(path.to_owned()), format })
    }

    pub fn is_stdout(&self) -> bool {
        self.path.is_none()
    }

    /// Replaces the file atomically, and warns about what its format cannot hold.
    pub fn write(&self, file: &PatternFile) -> anyhow::Result<()> {
        let name = self.path.as_deref().unwrap_or(Path::new("standard output")).display();
        let warnings =
            self.format.check(file).map_err(|error| bad_input(anyhow!("{name}: {error}")))?;
        // What was said when the pattern was read need not be said again.
        let is_new = |loss: &Loss| !matches!(loss, Loss::Golly(it) if file.warnings.contains(it));
        for warning in warnings.into_iter().filter(is_new) {
            warn(format_args!("{name}: {warning}"));
        }
        self.write_with(|out| self.format.write(file, out))
    }

    /// Replaces the file atomically with whatever is written.
    pub fn write_with(
        &self,
        write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> anyhow::Result<()> {
        write_to(self.path.as_deref(), write)
    }

    /// Like [`Self::write`], for cells that may have taken hours to compute. If they are too many
    /// for the format or for the disk, they are saved elsewhere, and the error says where.
    pub fn write_or_rescue(&self, file: &PatternFile) -> anyhow::Result<()> {
        let error = match self.write(file) {
            Err(error) if !is_closed_pipe(&error) => error,
            _ => return Ok(()),
        };
        let is_too_large = self.format.check(file).is_err();
        let extension = OutputFormat::able_to_hold(&file.cells).extension();
        let nearby =
            self.file().filter(|_| is_too_large).map(|path| path.with_added_extension(extension));
        let Some(spare) = save_spare(file, nearby) else { return Err(error) };
        let error = anyhow!("{error}. The pattern was saved as {}", spare.display());
        Err(if is_too_large { bad_input(error) } else { error })
    }

    /// Saves cells that are not the result that was asked for, and so must not take its place.
    pub fn save_aside(&self, file: &PatternFile) -> Option<PathBuf> {
        let extension = OutputFormat::able_to_hold(&file.cells).extension();
        let extension = format!("generation-{}.{extension}", file.generation);
        save_spare(file, self.file().map(|path| path.with_extension(extension)))
    }

    fn file(&self) -> Option<&Path> {
        self.path.as_deref().filter(|path| !disk::is_stream(path))
    }
}

/// Replaces a file atomically, or with no path writes to standard output.
pub fn write_to(
    path: Option<&Path>,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> anyhow::Result<()> {
    Ok(match path {
        Some(path) => disk::write_atomically(path, write)
            .map_err(|error| cannot_write(path.display(), &error)),
        None => {
            let mut out = BufWriter::new(Stdout);
            write(&mut out).and_then(|()| out.flush())
        }
    }?)
}

/// Saves the cells under a free name like `wanted`, or else in the folder for temporary files.
fn save_spare(file: &PatternFile, mut wanted: Option<PathBuf>) -> Option<PathBuf> {
    let format = OutputFormat::able_to_hold(&file.cells);
    let save = |path: &Path| disk::write_atomically(path, |out| format.write(file, out)).ok();
    while let Some(taken) = wanted.as_mut().filter(|path| path.symlink_metadata().is_ok()) {
        taken.add_extension(format.extension());
    }
    wanted.filter(|path| save(path).is_some()).or_else(|| {
        let suffix = format!(".{}", format.extension());
        let spare =
            tempfile::Builder::new().prefix("lifescope-").suffix(&suffix).tempfile().ok()?;
        let spare = spare.into_temp_path();
        save(&spare).and_then(|()| spare.keep().ok())
    })
}
