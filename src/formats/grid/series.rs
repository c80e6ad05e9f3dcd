//! Several grids in one text, as a program prints one generation after another.
//!
//! Each line is a row, a spacer or a title. Grids end at a title, or at more spacers than lie between
//! two rows. All the rows then go through one [`GridBuilder`], so that a symbol means the same in
//! every grid, even in one that has died out.

use std::collections::{BTreeMap, BTreeSet};

use super::builder::GridBuilder;
use super::row::{Syntax, resembles_row};
use super::symbols::{self, Weight};
use super::{lists, size_line};
use crate::formats::error::{Cause, ReadError, Warning};
use crate::formats::file::PatternFile;
use crate::formats::format::Format;
use crate::formats::limits::Limits;
use crate::formats::lines::{Line, Lines};
use crate::formats::notes::Notes;
use crate::life::{Pattern, Rect};

/// A title that has one of these words gives the generation.
const GENERATION_WORDS: [&str; 13] = [
    "generation",
    "génération",
    "gen",
    "gén",
    "step",
    "étape",
    "etape",
    "turn",
    "tour",
    "iteration",
    "itération",
    "tick",
    "t",
];
/// The characters of a line that is drawn between two grids.
const STROKES: &str = "-=_~*#+—─━═";

/// A line of the text, or one row of a list in brackets.
struct Piece {
    number: u64,
    raw: String,
}

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Row,
    /// A blank line, or one that is drawn across.
    Spacer,
    Title,
}

/// How the rows are written.
struct RowStyle<'a> {
    syntax: Syntax,
    alphabet: BTreeSet<&'a str>,
    /// Whether there is no symbol for a dead cell.
    blanks_are_dead: bool,
    /// The cells of most rows.
    width: usize,
}

struct Grid<'a> {
    generation: Option<u64>,
    rows: Vec<Line<'a>>,
}

/// A file for each grid, with the generation that its title gives. Empty if the text has no rows.
pub fn read(text: &str) -> Result<Vec<PatternFile>, ReadError> {
    let pieces = pieces(text)?;
    let lines = Vec::from_iter(pieces.iter().map(|it| Line {
        number: it.number,
        text: it.raw.trim(),
        raw: &it.raw,
    }));
    let Some(style) = RowStyle::of(&lines) else { return Ok(Vec::new()) };
    let mut grids = style.split(&lines);
    let Some(height) = grids.first().map(|grid| grid.rows.len()) else { return Ok(Vec::new()) };
    // A copy from a terminal often ends within a grid. Two whole ones are enough to check.
    let has_spare = grids.len() > 2;
    let cut = grids.pop_if(|last| has_spare && style.is_cut(last, height));
    let mut all = style.stack(&grids, height)?;
    all.warnings.extend(cut.map(|grid| Warning::CutGrid(grid.rows[0].number)));
    let picture = all.picture.expect("the builder has drawn it");
    let mut cells = vec![Vec::new(); grids.len()];
    for (x, y) in all.cells.cells() {
        let row = (y - picture.top) as usize;
        cells[row / height].push((x - picture.left, (row % height) as i64));
    }
    let start = start_before(&grids);
    let files = grids.iter().zip(cells).enumerate().map(|(index, (grid, cells))| PatternFile {
        cells: Pattern::from_iter(cells),
        generation: grid.generation.or(start.filter(|_| index == 0)).unwrap_or(0),
        picture: Some(Rect { left: 0, top: 0, width: picture.width, height: height as u64 }),
        warnings: if index == 0 { all.warnings.clone() } else { Vec::new() },
        format: Format::Plaintext,
        ..PatternFile::default()
    });
    Ok(files.collect())
}

/// The generation of a first grid whose title is only "Start", or the like. The others' numbers say
/// how many steps lie between two grids.
fn start_before(grids: &[Grid]) -> Option<u64> {
    let [second, third] = [1, 2].map(|index| grids.get(index).and_then(|grid| grid.generation));
    match (second?, third) {
        (second, Some(third)) => second.checked_sub(third.checked_sub(second)?),
        (2, None) => Some(1),
        _ => Some(0),
    }
}

/// The lines, with each list in brackets laid out as one row a line.
fn pieces(text: &str) -> Result<Vec<Piece>, ReadError> {
    let text = without_escapes(text);
    let (mut lines, mut pieces) =
        (Lines::new(Box::new(text.as_bytes()), Limits::default()), Vec::new());
    loop {
        let next_number = lines.number() + 1;
        let Some(line) = lines.next().map_err(|cause| cause.at(next_number))? else {
            return Ok(pieces);
        };
        let mut push = |raw: &str| pieces.push(Piece { number: line.number, raw: raw.to_owned() });
        let start = line.text.find('[').filter(|&at| lists::list_in(&line.text[at..]).is_some());
        let Some((title, list)) = start.map(|at| line.text.split_at(at)) else {
            push(line.raw);
            continue;
        };
        if !title.is_empty() {
            push(title);
        }
        // Where the list of rows ends, two brackets leave an empty piece, which parts the grids.
        let rows = list.rsplit_once(']').map_or(list, |(rows, _)| rows).split(']');
        rows.for_each(|row| push(row.trim_start_matches([',', ' ', '[']).trim_end()));
    }
}

/// Takes out the codes that colour a terminal's text. One that clears the screen ends a grid.
fn without_escapes(text: &str) -> String {
    let mut parts = text.split("\u{1b}[");
    let first = parts.next().unwrap_or_default().to_owned();
    parts.fold(first, |plain, part| {
        let mut rest =
            part.trim_start_matches(|c: char| c.is_ascii_digit() || ";?".contains(c)).chars();
        let clears = matches!(rest.next(), Some('J' | 'H'));
        plain + if clears { "\n" } else { "" } + rest.as_str()
    })
}

/// The line's different symbols, if they are few enough to be cells.
fn symbols_of(line: Line<'_>, syntax: Syntax) -> Option<BTreeSet<&str>> {
    let mut found = BTreeSet::new();
    for symbol in syntax.symbols(syntax.cells_of(line)) {
        found.insert(symbol);
        if found.len() > 3 || !symbols::is_symbol(symbol) {
            return None;
        }
    }
    (found.len() <= 2 || found.iter().all(|it| symbols::is_known(it))).then_some(found)
}

fn commonest<T: Ord>(values: impl Iterator<Item = T>) -> Option<T> {
    let mut counts = BTreeMap::new();
    values.for_each(|value| *counts.entry(value).or_insert(0) += 1);
    counts.into_iter().max_by_key(|(_, count)| *count).map(|(value, _)| value)
}

impl<'a> RowStyle<'a> {
    /// Goes by the commonest pair of symbols, or else by lines that have one symbol each.
    fn of(lines: &[Line<'a>]) -> Option<Self> {
        let is_size = |line: &Line| {
            size_line::numbers(line.text).is_some()
                && line.text.contains(|c| ('2'..='9').contains(&c))
        };
        let rows = lines.iter().filter(|line| !is_size(line) && !line.text.starts_with("+-"));
        let rows = Vec::from_iter(
            rows.filter_map(|&line| Some((line, symbols_of(line, Syntax::of(line))?))),
        );
        let has_cell = |symbols: &BTreeSet<&str>| symbols.iter().any(|it| symbols::is_known(it));
        let pairs = rows.iter().map(|row| &row.1).filter(|it| it.len() == 2 && has_cell(it));
        let lone =
            || rows.iter().filter(|row| row.1.len() == 1).flat_map(|row| row.1.first().copied());
        let alphabet = commonest(pairs).cloned().unwrap_or_else(|| {
            let is_mark = |symbol: &&str| symbols::weight(symbol) == Weight::Solid;
            let mark = commonest(lone().filter(|it| is_mark(it) && symbols::is_known(it)));
            let dead = commonest(lone().filter(|it| !is_mark(it) && !STROKES.contains(it)));
            mark.into_iter().chain(dead).collect()
        });
        let own = Vec::from_iter(
            rows.iter().filter(|row| !row.1.is_empty() && row.1.is_subset(&alphabet)),
        );
        let blanks_are_dead =
            alphabet.iter().all(|it| symbols::weight(it) == Weight::Solid) && alphabet.len() == 1;
        let width_of = |line| width(line, Syntax::of(line), blanks_are_dead);
        let width = commonest(own.iter().map(|row| width_of(row.0)))?;
        let anchor = own.iter().find(|row| width_of(row.0) == width)?.0;
        Some(Self { syntax: Syntax::of(anchor), alphabet, blanks_are_dead, width })
    }

    fn width_of(&self, line: Line) -> usize {
        width(line, self.syntax, self.blanks_are_dead)
    }

    /// Whether a grid ends before the end of its last row.
    fn is_cut(&self, Grid { rows, .. }: &Grid, height: usize) -> bool {
        rows.len() < height || rows.len() == height && self.width_of(rows[height - 1]) < self.width
    }

    fn kind_of(&self, line: Line) -> Kind {
        let all = || self.syntax.symbols(self.syntax.cells_of(line));
        let (own, total) = (all().filter(|it| self.alphabet.contains(it)).count(), all().count());
        let is_as_wide = self.width_of(line) == self.width;
        let is_stroke = line.text.chars().all(|c| STROKES.contains(c) || " ,;\t".contains(c));
        let names_generation =
            || line.text.contains(char::is_alphabetic) && generation_in(line.text).is_some();
        if self.syntax.is_border(line.text) {
            Kind::Spacer
        } else if total == 0 {
            if self.blanks_are_dead && is_as_wide { Kind::Row } else { Kind::Spacer }
        } else if is_as_wide && own == total {
            Kind::Row
        } else if is_stroke
            && (own == 0 || !self.blanks_are_dead && all().all(|it| all().next() == Some(it)))
        {
            Kind::Spacer
        } else if own == total {
            // A generation or a size, or else a row that is cut short.
            let is_number =
                total < self.width && (total == 1 || size_line::numbers(line.text).is_some());
            if is_number && line.text.starts_with(|c: char| c.is_ascii_digit()) {
                Kind::Title
            } else {
                Kind::Row
            }
        } else if 2 * own > total && total >= self.width && !names_generation() {
            // It has a mistake, which the builder reports.
            Kind::Row
        } else {
            Kind::Title
        }
    }

    fn split(&self, lines: &[Line<'a>]) -> Vec<Grid<'a>> {
        // Each row, with the spacers since the row before it. A title counts as any number of them.
        let (mut rows, mut gap, mut generation) = (Vec::new(), usize::MAX, None);
        for &line in lines {
            match self.kind_of(line) {
                Kind::Row => rows.push((std::mem::take(&mut gap), generation.take(), line)),
                Kind::Spacer => gap = gap.saturating_add(1),
                Kind::Title => {
                    (gap, generation) = (usize::MAX, generation_in(line.text).or(generation))
                }
            }
        }
        let spacing = rows.iter().map(|row| row.0).min().unwrap_or(0).min(usize::MAX - 1);
        let grids = rows.chunk_by(|_, next| next.0 <= spacing);
        grids
            .map(|rows| Grid {
                generation: rows[0].1,
                rows: rows.iter().map(|row| row.2).collect(),
            })
            .collect()
    }

    /// Reads the grids as one, each under the one before.
    fn stack(&self, grids: &[Grid], height: usize) -> Result<PatternFile, ReadError> {
        let mut builder = GridBuilder::new(Limits::default(), self.syntax.is_packed());
        for &line in grids.iter().flat_map(|grid| &grid.rows) {
            let (cells, usual) = (self.width_of(line), self.width);
            let added = builder.add_line(self.syntax, self.syntax.cells_of(line));
            added.map_err(|cause| cause.at(line.number))?;
            if cells != usual {
                return Err(Cause::OddRow { cells, usual }.at(line.number));
            }
        }
        if let Some(Grid { rows, .. }) = grids.iter().find(|grid| grid.rows.len() != height) {
            return Err(Cause::OddGrid { rows: rows.len(), first: height }.at(rows[0].number));
        }
        let mut notes = Notes::new(Format::Plaintext, resembles_row);
        notes.is_format_certain = true;
        let cells = builder.finish(None, &mut notes).map_err(|cause| cause.at(0))?;
        notes.finish(cells).map_err(|cause| cause.at(0))
    }
}

fn width(line: Line, syntax: Syntax, blanks_are_dead: bool) -> usize {
    syntax.runs(syntax.cells_of(line)).filter(|(it, _)| blanks_are_dead || !it.is_empty()).count()
}

/// The number in "generation 5" or "after 5 steps", or one that stands alone.
fn generation_in(title: &str) -> Option<u64> {
    let title = title.to_lowercase();
    let letters_or_digits = title.split(|c: char| !c.is_alphanumeric()).flat_map(|word| {
        <[&str; 2]>::from(word.split_at(word.trim_end_matches(|c: char| c.is_ascii_digit()).len()))
    });
    let words = Vec::from_iter(letters_or_digits.filter(|word| !["", "n", "no"].contains(word)));
    let is_word = |word: &str| GENERATION_WORDS.contains(&word);
    let after = words.windows(2).filter(|pair| is_word(pair[0])).map(|pair| pair[1]);
    let before =
        words.windows(2).filter(|pair| is_word(pair[1].trim_end_matches('s'))).map(|pair| pair[0]);
    let alone = words.first().copied().filter(|_| words.len() == 1);
    after.chain(before).chain(alone).find_map(|number| number.parse().ok())
}
