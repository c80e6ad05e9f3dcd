//! Reads a pattern file in one pass: decode the bytes, detect the format, take the notes above the
//! cells, run the format's reader, and take the notes below.

use std::io::Read;

use super::detect::{self, Start};
use super::error::{Cause, ReadError, Warning, excerpt, syntax};
use super::file::PatternFile;
use super::format::Format;
use super::limits::Limits;
use super::lines::Lines;
use super::notes::Notes;
use super::{apgcode, grid, headers, life105, life106, macrocell, mcell, position, rle, stream};

/// Reads a pattern in any format, which is detected from the content.
pub fn read(source: impl Read) -> Result<PatternFile, ReadError> {
    let limits = Limits::default();
    let text = stream::text(source, &limits).map_err(|cause| cause.at(0))?;
    let mut lines = Lines::new(text, limits);
    read_lines(&mut lines).map_err(|cause| cause.at(lines.number()))
}

/// Reads each pattern of a text that may hold several: the grids that a program has printed, or one
/// RLE after another.
pub fn read_series(text: &str) -> Result<Vec<PatternFile>, ReadError> {
    let is_header = |line: &str| headers::find_rle(line) == Some(0);
    if !text.lines().any(is_header) {
        let grids = grid::series::read(text)?;
        return if grids.is_empty() { Ok(vec![read(text.as_bytes())?]) } else { Ok(grids) };
    }
    let lines = Vec::from_iter(text.lines());
    let patterns = lines.split_inclusive(|line| line.contains('!') && !line.starts_with('#'));
    let (mut files, mut lines_before) = (Vec::new(), 0);
    for lines in patterns {
        if lines.iter().copied().any(is_header) {
            let in_text = |error: ReadError| ReadError {
                line: error.line.map(|it| it + lines_before),
                ..error
            };
            files.push(read(lines.join("\n").as_bytes()).map_err(in_text)?);
        }
        lines_before += lines.len() as u64;
    }
    Ok(files)
}

fn read_lines(lines: &mut Lines) -> Result<PatternFile, Cause> {
    let start = detect::find_start(lines)?;
    let resembles_cells = match start.format {
        Format::Rle | Format::MCell => rle::resembles_cells,
        Format::Life106 | Format::Macrocell => life106::resembles_numbers,
        Format::Apgcode => apgcode::is_code,
        _ => grid::resembles_row,
    };
    let mut notes = Notes::new(start.format, resembles_cells);
    read_above_cells(lines, &mut notes, &start)?;
    let (cells, end) = match (start.format, &start.layout) {
        (_, Some(layout)) => grid::read(lines, &mut notes, layout),
        (Format::Plaintext | Format::Csv, None) => Err(Cause::Unrecognised),
        (Format::Json, _) => grid::lists::read(lines, &mut notes),
        (Format::Pbm, _) => grid::bitmap::read(lines, &mut notes),
        (Format::Rle, _) => rle::read(lines, &mut notes),
        (Format::Life105, _) => life105::read(lines, &mut notes),
        (Format::Life106, _) => life106::read(lines, &mut notes),
        (Format::Macrocell, _) => macrocell::read(lines, &mut notes),
        (Format::MCell, _) => mcell::read(lines, &mut notes),
        (Format::Apgcode, _) => apgcode::read(lines, &mut notes),
    }?;
    notes.read_after_cells(lines, end)?;
    notes.finish(cells)
}

/// Hands the titles, comments and headings above the cells to the notes.
fn read_above_cells(lines: &mut Lines, notes: &mut Notes, start: &Start) -> Result<(), Cause> {
    while lines.number() + 1 < start.line
        && let Some(line) = lines.next()?
    {
        if headers::announced_by(line.text).is_some() {
            notes.is_format_certain = true;
        } else if start.layout.as_ref().is_some_and(|layout| layout.is_row_in_hashes(line)) {
            return Err(syntax!(
                "{} could be a comment or a row of cells: delete it if it is a comment, or else \
                 draw the grid with a dot for each dead cell and O for each live one",
                excerpt(line.text)
            ));
        } else if headers::is_comment(line.text) {
            notes.take_comment(line.text)?;
        } else if line.number < start.header_line {
            if life105::is_mixed_row(line.text) {
                notes.warn(Warning::LooseText(start.format));
            }
            notes.take_prose(line.text)?;
        } else if let (Format::Life106, Some(has_rows_first)) =
            (start.format, position::headings(line.text)?)
        {
            (notes.has_rows_first, notes.is_format_certain) = (has_rows_first, true);
            notes.resembles_cells = life106::resembles_table_row;
        } else {
            notes.take_unless_damaged(line.text)?;
        }
    }
    Ok(())
}
