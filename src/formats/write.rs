//! Chooses how to write a pattern, and says what a format cannot hold.

use std::io::{self, BufWriter, Write};

use flate2::Compression;
use flate2::write::GzEncoder;

use super::{Format, PatternFile, is_within_reach, life106, macrocell, picture, printable, rle};
use crate::life::{Rect, Rule};

/// Plaintext takes a byte for each cell of its box, and Life 1.06 a line for each live cell.
const MAX_SPELLED_OUT: u64 = 125_000_000;
/// Golly breaks a longer line in two.
const GOLLY_LINE_BYTES: usize = 20_000;
/// Beyond this, Golly only reads macrocell files.
const GOLLY_COORDINATE: u64 = i32::MAX as u64;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct OutputFormat {
    format: Format,
    is_gzipped: bool,
}

#[derive(Debug, thiserror::Error)]
#[error(
    "{format} would spell out {cells} cells one by one, and the limit is {MAX_SPELLED_OUT}: \
     write .rle or .mc instead"
)]
pub struct TooLargeToWrite {
    format: Format,
    cells: u128,
}

impl OutputFormat {
    pub const RLE: Self = Self { format: Format::Rle, is_gzipped: false };

    /// The format that a file name's extension asks for.
    pub fn from_name(name: &str) -> Option<Self> {
        let name = name.to_ascii_lowercase();
        let unzipped = name.strip_suffix(".gz");
        let format = match unzipped.unwrap_or(&name).rsplit_once('.')?.1 {
            "rle" => Format::Rle,
            "cells" => Format::Plaintext,
            "lif" | "life" => Format::Life106,
            "mc" => Format::Macrocell,
            _ => return None,
        };
        Some(Self { format, is_gzipped: unzipped.is_some() })
    }

    /// Refuses a pattern that is too large for the format, or else gives warnings about what
    /// will be lost.
    pub fn check(self, file: &PatternFile) -> Result<Vec<String>, TooLargeToWrite> {
        let format = self.format;
        let live = file.cells.bounds().unwrap_or(Rect::centred(0, 0));
        let cells = match format {
            Format::Plaintext => (u128::from(live.width) + 1) * u128::from(live.height),
            Format::Life106 => file.cells.population().into(),
            _ => 0,
        };
        if cells > MAX_SPELLED_OUT.into() {
            return Err(TooLargeToWrite { format, cells });
        }
        let is_plaintext = format == Format::Plaintext;
        let is_bare = is_plaintext || format == Format::Life106;
        let mut warnings = Vec::new();
        if is_bare && (file.rule_or_life() != Rule::LIFE || file.grid.is_some()) {
            warnings.push(format!(
                "{format} has no place for a rule or a grid. {} is kept in a comment, which other \
                 programs may ignore: .rle and .mc hold it properly",
                file.rule_and_grid()
            ));
        }
        if is_bare && file.generation > 0 {
            warnings.push(format!("{format} does not keep the generation: .rle and .mc do"));
        }
        if is_plaintext && file.grid.is_some() && live != Rect::centred(live.width, live.height) {
            warnings
                .push(format!("{format} does not keep the position on the grid: .rle and .mc do"));
        }
        let reach = [live.left, live.top, live.right(), live.bottom()].map(i64::unsigned_abs);
        if !is_plaintext && !is_within_reach(&file.cells) {
            warnings.push(format!(
                "the cells start at ({}, {}), and a file reaches only 2^60 from the origin, so they were centred",
                live.left, live.top
            ));
        } else if is_plaintext && live.width >= GOLLY_LINE_BYTES as u64 {
            warnings.push("Golly misreads rows this long: write .rle or .mc for it".into());
        } else if reach.into_iter().chain([live.width, live.height]).any(|n| n > GOLLY_COORDINATE)
            && !matches!(format, Format::Macrocell | Format::Plaintext)
        {
            warnings
                .push(format!("Golly misreads {format} that reaches this far: write .mc for it"));
        }
        Ok(warnings)
    }

    /// Writes a file that has passed [`Self::check`].
    pub fn write(self, file: &PatternFile, out: &mut dyn Write) -> io::Result<()> {
        if self.is_gzipped {
            let mut packed = BufWriter::new(GzEncoder::new(out, Compression::default()));
            Self { is_gzipped: false, ..self }.write(file, &mut packed)?;
            return packed.into_inner()?.finish().map(drop);
        }
        let centred = (!is_within_reach(&file.cells))
            .then(|| PatternFile { cells: file.cells.clone().centred(), ..file.clone() });
        let file = centred.as_ref().unwrap_or(file);
        match self.format {
            Format::Plaintext => picture::write_plaintext(file, out),
            Format::Life106 => life106::write(file, out),
            Format::Macrocell => macrocell::write(file, out),
            _ => rle::write(file, out),
        }
    }
}

/// Writes the name, the author and the comments, each after its mark. Only one that is too long
/// for Golly takes a second line, as a comment.
pub(super) fn write_notes(
    file: &PatternFile,
    [name_mark, author_mark, comment_mark]: [&str; 3],
    out: &mut (impl Write + ?Sized),
) -> io::Result<()> {
    let name = file.name.iter().map(|name| (name_mark, name));
    let author = file.author.iter().map(|author| (author_mark, author));
    let comments = file.comments.iter().map(|comment| (comment_mark, comment));
    for (mut mark, text) in name.chain(author).chain(comments) {
        let mut line = &*printable(text);
        loop {
            let (piece, rest) = line.split_at(line.floor_char_boundary(GOLLY_LINE_BYTES / 2));
            writeln!(out, "{}", format!("{mark}{piece}").trim_end())?;
            (mark, line) = (comment_mark, rest);
            if line.is_empty() {
                break;
            }
        }
    }
    Ok(())
}
