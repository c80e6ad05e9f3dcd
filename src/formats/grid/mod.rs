//! Grids that spell out each cell in one of two symbols: plaintext (`.cells`), the pictures and
//! tables that people make themselves, JSON, and text PBM.
//!
//! All of them end in one [`GridBuilder`], which takes symbols row by row and works out which symbol
//! is the live one. For a grid with a row on each line, [`Sample`] finds the [`Layout`] from the
//! first lines, and [`read`] follows it. [`lists`] and [`bitmap`] cut their own rows, and
//! [`series`] finds several grids in one text.

pub mod bitmap;
mod builder;
mod layout;
pub mod lists;
mod row;
mod sample;
pub mod series;
mod size_line;
mod symbols;
pub mod write;

pub use layout::Layout;
pub use row::{is_counted, resembles_row};
pub use sample::Sample;
pub use symbols::is_usual_mark;

use super::error::{Cause, Warning, syntax};
use super::headers;
use super::lines::Lines;
use super::notes::{End, Notes};
use crate::life::Pattern;
use builder::GridBuilder;
use layout::LineKind;

/// Reads a grid that has one row on each line.
pub fn read(
    lines: &mut Lines,
    notes: &mut Notes,
    layout: &Layout,
) -> Result<(Pattern, End), Cause> {
    let mut builder = GridBuilder::new(lines.limits.clone(), layout.syntax.is_packed());
    let mut blank_lines = BlankLines::default();
    let mut end = End::Marked;
    while let Some(line) = lines.next()? {
        if line.number < layout.first_row {
            // The layout holds what the size line and the headings say.
            if headers::is_comment(line.text) {
                notes.take_comment(line.text)?;
            }
            continue;
        }
        match layout.kind_of(line, &builder) {
            LineKind::Blank => blank_lines.waiting += 1,
            LineKind::Border => {}
            LineKind::Row(text) => {
                builder.skip_rows(blank_lines.take_before_row(layout)?)?;
                builder.add_line(layout.syntax, text)?;
            }
            LineKind::Text => {
                if let Some(found) = notes.take_among_cells(line)? {
                    end = found;
                    break;
                }
            }
        }
    }
    if layout.blank_lines_are_rows() && blank_lines.is_double_spaced() {
        notes.warn(Warning::DoubleSpaced);
    }
    notes.is_format_certain |= layout.size.is_some();
    Ok((builder.finish(layout.size, notes)?, end))
}

/// Keeps track of the blank lines between the rows.
#[derive(Default)]
struct BlankLines {
    /// The number of blank lines since the last row.
    waiting: u64,
    rows: u64,
    /// The number of blank lines between the first two rows.
    first_gap: Option<u64>,
    is_uneven: bool,
}

impl BlankLines {
    /// The number of dead rows that the waiting blank lines stand for.
    fn take_before_row(&mut self, layout: &Layout) -> Result<u64, Cause> {
        let gap = std::mem::take(&mut self.waiting);
        self.is_uneven |= self.rows > 0 && *self.first_gap.get_or_insert(gap) != gap;
        self.rows += 1;
        if layout.blank_lines_are_rows() {
            return Ok(gap);
        }
        if self.is_uneven {
            return Err(syntax!(
                "a blank line parts the rows, so this may be more than one grid: delete the \
                 blank lines if it is one, or else keep one grid in each file"
            ));
        }
        Ok(0)
    }

    fn is_double_spaced(&self) -> bool {
        self.rows >= 3 && self.first_gap == Some(1) && !self.is_uneven
    }
}
