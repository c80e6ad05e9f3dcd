//! A place to write a pattern to.

use std::io::{self, BufWriter, ErrorKind, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, anyhow};

use crate::cli::failure::{bad_input, note};
use crate::formats::{self, OutputFormat, PatternFile};
use crate::store;

pub struct PatternOutput {
    /// `None` for standard output.
    path: Option<PathBuf>,
    format: OutputFormat,
}

impl PatternOutput {
    /// Checks the extension and that the place can be written, so that no work is done in vain.
    /// `-` is RLE on standard output.
    pub fn prepare(path: &Path) -> anyhow::Result<Self> {
        if path == Path::new("-") {
            return Ok(Self { path: None, format: OutputFormat::RLE });
        }
        let name = path.display();
        store::check_writable(path).map_err(|error| {
            bad_input(match error.kind() {
                ErrorKind::NotFound => anyhow!("cannot write {name}: its folder does not exist"),
                ErrorKind::IsADirectory => {
                    anyhow!("cannot write {name}: it is a folder, so add a file name")
                }
                _ => anyhow!("cannot write {name}: {error}"),
            })
        })?;
        let is_pipe_or_device = path.metadata().is_ok_and(|found| !found.is_file());
        let format = OutputFormat::from_name(&path.to_string_lossy())
            .or(is_pipe_or_device.then_some(OutputFormat::RLE))
            .ok_or_else(|| {
                bad_input(anyhow!(
                    "{name}: the extension names no format that can be written: use .rle, .cells, \
                     .lif (Life 1.06) or .mc, and add .gz to compress"
                ))
            })?;
        Ok(Self { path: Some(path.to_owned()), format })
    }

    pub fn is_stdout(&self) -> bool {
        self.path.is_none()
    }

    /// Replaces the file atomically, and warns about what its format cannot hold.
    ///
    /// The cells may have taken hours to compute. So if they are too many for the format, they are
    /// saved as RLE under a free name nearby, which the error gives.
    pub fn write(&self, file: &PatternFile) -> anyhow::Result<()> {
        let (Some(path), Err(error)) = (&self.path, self.format.check(file)) else {
            return self.write_or_refuse(file);
        };
        let mut spare = path.with_added_extension("rle");
        while spare.exists() {
            spare.add_extension("rle");
        }
        Self { path: Some(spare.clone()), format: OutputFormat::RLE }.write_or_refuse(file)?;
        Err(bad_input(anyhow!(
            "{}: {error}. The pattern was saved as {}",
            path.display(),
            spare.display()
        )))
    }

    /// Like [`Self::write`], but a pattern that is too large for the format is not saved at all.
    pub fn write_or_refuse(&self, file: &PatternFile) -> anyhow::Result<()> {
        let name = self.path.as_deref().unwrap_or(Path::new("standard output")).display();
        let warnings =
            self.format.check(file).map_err(|error| bad_input(anyhow!("{name}: {error}")))?;
        for warning in warnings {
            note(format_args!("warning: {name}: {warning}"));
        }
        match &self.path {
            Some(path) => store::write_atomically(path, |out| self.format.write(file, out)),
            None => {
                let mut out = BufWriter::new(io::stdout().lock());
                formats::write_rle(file, &mut out).and_then(|()| out.flush())
            }
        }
        .with_context(|| format!("cannot write {name}"))
    }
}
