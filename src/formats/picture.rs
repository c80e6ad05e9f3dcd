//! The formats that draw a row of cells on each line: plaintext (`.cells`) and Life 1.05.

use std::io::{self, Write};

use super::canvas::{Pen, Scatter};
use super::error::Cause;
use super::limits::Allowance;
use super::lines::Lines;
use super::notes::{End, Notes};
use super::write::write_notes;
use super::{PatternFile, Warning, detect, life106};
use crate::life::{Pattern, Rect, Rule};

fn is_alive(character: char) -> bool {
    matches!(character, 'O' | 'o' | '*' | 'X' | 'x' | '@' | '#' | '■' | '█' | '●' | '⬛')
}

fn is_dead(character: char) -> bool {
    matches!(character, '.' | '·' | '□' | '⬜')
}

pub fn is_row(text: &str) -> bool {
    // `#O` and `# ...` are comments, while `#.#` is a row.
    if text.starts_with('#') {
        return text.bytes().all(|byte| byte == b'#' || byte == b'.');
    }
    !text.is_empty() && text.chars().all(|c| is_dead(c) || is_alive(c) || c <= ' ')
}

/// Whether the line is a row with both live and dead cells, which no ornament is.
pub fn is_mixed_row(text: &str) -> bool {
    is_row(text) && text.contains(is_alive) && text.contains(is_dead)
}

/// Whether the line is more like a row, perhaps with a mistake in it, than like words.
pub fn resembles_row(text: &str) -> bool {
    let cells = text.chars().filter(|&c| is_dead(c) || matches!(c, 'O' | '*')).count();
    is_row(text) || cells > 0 && cells * 2 >= text.chars().filter(|&c| c > ' ').count()
}

/// The corner that a line such as `#P -3 1` gives.
pub fn block_corner(text: &str) -> Option<Result<(i64, i64), Cause>> {
    match text.strip_prefix("#P").or(text.strip_prefix("#p"))?.trim_start() {
        "" => Some(Ok((0, 0))),
        words if words.contains(char::is_alphabetic) => None,
        numbers => Some(life106::cell(numbers)),
    }
}

pub fn read_plaintext(
    lines: &mut Lines,
    notes: &mut Notes,
    allowance: Allowance,
) -> Result<(Pattern, End), Cause> {
    let mut drawing = Drawing::new(allowance);

    let mut blank_lines = 0;
    while let Some(line) = lines.next()? {
        let is_ruler = line.text.starts_with('#') && drawing.has_letters;
        if line.text.is_empty() {
            blank_lines += 1;
        } else if is_row(line.text) && !is_ruler {
            drawing.add_row(line.text, line.indent, std::mem::take(&mut blank_lines))?;
        } else if let Some(end) = notes.take_among_cells(line)? {
            return Ok((drawing.finish(notes)?, end));
        }
    }
    Ok((drawing.finish(notes)?, End::Marked))
}

/// Spaces are padding in a picture that has dots, and dead cells in one that has none. Only the
/// end tells which it is, so until the first dot it is drawn both ways.
struct Drawing {
    dotted: Pen,
    spaced: Option<Pen>,
    rows: u64,
    /// Of the longest row, as each pen drew it.
    widths: [i64; 2],
    rows_after_one_blank: u64,
    first_indent: usize,
    is_uneven: bool,
    has_letters: bool,
}

impl Drawing {
    fn new(allowance: Allowance) -> Self {
        Self {
            dotted: Pen::new(allowance.clone()),
            spaced: Some(Pen::new(allowance)),
            rows: 0,
            widths: [0; 2],
            rows_after_one_blank: 0,
            first_indent: 0,
            is_uneven: false,
            has_letters: false,
        }
    }

    fn add_row(&mut self, text: &str, indent: usize, blank_lines: u64) -> Result<(), Cause> {
        self.spaced.take_if(|_| text.contains(is_dead));
        if self.rows == 0 {
            self.first_indent = indent;
        } else {
            self.dotted.move_down(1 + blank_lines)?;
            self.spaced.iter_mut().try_for_each(|pen| pen.move_down(1 + blank_lines))?;
        }
        text.chars().filter(|&c| c > ' ').try_for_each(|c| self.dotted.draw(1, !is_dead(c)))?;
        if let Some(pen) = &mut self.spaced {
            pen.draw(indent as u64, false)?;
            text.chars().try_for_each(|c| pen.draw(1, c > ' '))?;
            pen.check_memory_with(&self.dotted)?;
        }
        let drawn = [self.dotted.x(), self.spaced.as_ref().map_or(0, Pen::x)];
        self.widths = [0, 1].map(|pen| self.widths[pen].max(drawn[pen]));
        self.rows += 1;
        self.rows_after_one_blank += u64::from(blank_lines == 1);
        self.is_uneven |= indent != self.first_indent;
        self.has_letters = self.has_letters || text.contains(|c| is_alive(c) && c != '#');
        Ok(())
    }

    fn finish(self, notes: &mut Notes) -> Result<Pattern, Cause> {
        if self.rows >= 3 && self.rows_after_one_blank == self.rows - 1 {
            notes.warn(Warning::DoubleSpaced);
        }
        let width = self.widths[usize::from(self.spaced.is_some())];
        notes.picture = Some((width as u64, self.dotted.y as u64 + 1));
        if let Some(pen) = self.spaced {
            return pen.finish();
        }
        if self.is_uneven {
            notes.warn(Warning::UnevenIndent);
        }
        self.dotted.finish()
    }
}

/// Reads blocks of rows, each below a `#P x y` line.
pub fn read_life105(
    lines: &mut Lines,
    notes: &mut Notes,
    allowance: Allowance,
) -> Result<(Pattern, End), Cause> {
    let mut cells = Scatter::new(allowance);
    let (mut left, mut y) = notes.corner.unwrap_or((0, 0));
    let (mut is_in_block, mut is_after_blank) = (false, false);
    while let Some(line) = lines.next()? {
        if line.text.is_empty() {
            is_after_blank = is_in_block;
        } else if let Some(corner) = block_corner(line.text) {
            (left, y) = corner?;
            (is_in_block, is_after_blank) = (false, false);
        } else if detect::is_comment(line.text) || !is_row(line.text) {
            if let Some(end) = notes.take_among_cells(line)? {
                return Ok((cells.finish(), end));
            }
        } else {
            if is_after_blank {
                notes.warn(Warning::BlankRowsSkipped);
            }
            let row = (left..).zip(line.text.chars().filter(|&c| c > ' '));
            row.filter(|(_, c)| is_alive(*c)).try_for_each(|(x, _)| cells.add(x, y))?;
            (y, is_in_block) = (y + 1, true);
        }
    }
    Ok((cells.finish(), End::Marked))
}

/// Writes full rows, which more programs read than ragged ones.
pub fn write_plaintext(file: &PatternFile, out: &mut dyn Write) -> io::Result<()> {
    // Golly tells the format by a first line that starts with `!`.
    if file.name.is_none() {
        writeln!(out, "!")?;
    }
    write_notes(file, ["!Name: ", "!Author: ", "! "], out)?;
    if file.rule_or_life() != Rule::LIFE || file.grid.is_some() {
        writeln!(out, "!Rule: {}", file.rule_and_grid())?;
    }
    let live = file.cells.bounds().unwrap_or(Rect::centred(1, 1));
    let mut runs = file.cells.runs().peekable();
    let mut row = Vec::new();
    for y in live.top..live.bottom() {
        row.clear();
        row.resize(live.width as usize, b'.');
        while let Some(run) = runs.next_if(|run| run.y == y) {
            row[(run.x - live.left) as usize..][..run.length as usize].fill(b'O');
        }
        row.push(b'\n');
        out.write_all(&row)?;
    }
    Ok(())
}
