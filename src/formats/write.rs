//! Chooses how to write a pattern, and says what a format cannot hold.

use std::io::{self, BufWriter, Write};

use flate2::Compression;
use flate2::write::GzEncoder;

use super::error::Warning;
use super::file::{GOLLY_LINE_BYTES, PatternFile};
use super::format::Format;
use super::limits;
use super::{grid, life106, macrocell, rle};
use crate::life::{Pattern, Rect, Rule};

/// The most cells that are written one by one. Plaintext and CSV spell out each cell of their box,
/// and Life 1.06 each live cell.
const MAX_SPELLED_OUT: u64 = 125_000_000;
/// JSON is read whole, so it has a lower limit.
const MAX_JSON_CELLS: u64 = 20_000_000;
/// RLE spells out a tree only if its rows take no more than this.
const MAX_ROW_BYTES: u64 = 4 << 30;
/// Plaintext draws a world's whole grid up to this many cells, and else only the live cells' box.
const MAX_DRAWN_GRID: u64 = 1 << 22;
/// Beyond this, Golly only reads macrocell files.
const GOLLY_COORDINATE: u64 = i32::MAX as u64;

/// A format that can be written, with or without gzip.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct OutputFormat {
    format: Format,
    is_gzipped: bool,
}

#[derive(Debug, thiserror::Error)]
pub enum TooLargeToWrite {
    #[error(
        "{format} would spell out {cells} cells one by one, and the limit is {limit}: write {better} \
         instead"
    )]
    Cells { format: Format, cells: u128, limit: u64, better: &'static str },
    #[error("these {0} live cells are too many to spell out in rows: write .mc instead")]
    Rows(u128),
}

/// What a written file does not keep, or what another program would make of it.
#[derive(Debug, thiserror::Error)]
pub enum Loss {
    #[error(
        "{0} has no place for a rule or a grid. {1} is kept in a comment, which other programs \
         may ignore: .rle and .mc hold it properly"
    )]
    RuleInComment(Format, String),
    #[error("{0} holds only the cells, and does not keep {1}: .rle and .mc do")]
    Rule(Format, String),
    #[error("{0} does not keep the generation: .rle and .mc do")]
    Generation(Format),
    #[error("{0} does not keep the position on a grid this large: .rle and .mc do")]
    Position(Format),
    #[error("{0} does not keep the {1}x{2} grid that the file draws: .rle, .cells and .csv do")]
    DrawnGrid(Format, u64, u64),
    #[error(
        "the cells start at ({0}, {1}), and a file reaches only 2^60 from the origin, so they \
         were centred"
    )]
    OutOfReach(i64, i64),
    #[error("Golly misreads rows this long: write .rle or .mc for it")]
    LongRows,
    #[error("Golly misreads {0} that reaches this far: write .mc for it")]
    FarCells(Format),
    #[error(transparent)]
    Golly(Warning),
}

impl OutputFormat {
    pub const RLE: Self = Self { format: Format::Rle, is_gzipped: false };
    pub const MACROCELL: Self = Self { format: Format::Macrocell, is_gzipped: false };
    /// The extensions that [`Self::from_name`] knows, for messages.
    pub const EXTENSIONS: &str = ".rle, .cells, .lif (Life 1.06), .mc, .csv or .json";

    /// The format that a file name's extension asks for.
    pub fn from_name(name: &str) -> Option<Self> {
        let name = name.to_ascii_lowercase();
        let unzipped = name.strip_suffix(".gz").unwrap_or(&name);
        Some(Self::of_extension(unzipped.rsplit_once('.')?.1)?.for_name(&name))
    }

    /// The format of an extension in lower case, with no dot.
    pub fn of_extension(extension: &str) -> Option<Self> {
        let format = match extension {
            "rle" => Format::Rle,
            "cells" => Format::Plaintext,
            "lif" | "life" => Format::Life106,
            "mc" => Format::Macrocell,
            "csv" => Format::Csv,
            "json" => Format::Json,
            _ => return None,
        };
        Some(Self { format, is_gzipped: false })
    }

    /// The same format, gzipped if the file's name asks for that.
    pub fn for_name(self, name: &str) -> Self {
        Self { is_gzipped: name.to_ascii_lowercase().ends_with(".gz"), ..self }
    }

    /// RLE, which most programs read, unless only a macrocell file can hold the cells.
    pub fn able_to_hold(cells: &Pattern) -> Self {
        if Self::RLE.holds_rows_of(cells) { Self::RLE } else { Self::MACROCELL }
    }

    /// For RLE or a macrocell file: its extension.
    pub fn extension(self) -> &'static str {
        if self.format == Format::Macrocell { "mc" } else { "rle" }
    }

    /// Whether RLE could be written in reasonable time, and be read again. A tree's rows repeat, so
    /// gzip may pack them beyond what the reader allows.
    fn holds_rows_of(self, cells: &Pattern) -> bool {
        let most_bytes = if self.is_gzipped { limits::UNPACKED_BYTES } else { MAX_ROW_BYTES };
        let has_few_cells = cells.population() <= limits::POPULATION;
        match cells.is_tree() {
            true => has_few_cells && cells.row_bytes() <= most_bytes,
            // Without long solid runs, the file grows with the cells, and the reader's limit with it.
            false => has_few_cells || cells.population() / 64 <= cells.bytes(),
        }
    }

    /// The rectangle that a grid format spells out: the file's grid, or the box that it draws, or
    /// the box of its live cells.
    fn area(self, file: &PatternFile) -> Rect {
        // A picture or a world's grid is what the reader of a table expects, whatever its size.
        let is_expected =
            file.picture.is_some() || !file.topology.is_open() && self.format != Format::Plaintext;
        let drawn = file.drawn_grid().filter(|grid| is_expected || grid.area() <= MAX_DRAWN_GRID);
        match (drawn, file.cells.bounds()) {
            (Some(drawn), Some(live)) => drawn.union(live),
            (drawn, live) => drawn.or(live).unwrap_or(Rect::centred(1, 1)),
        }
    }

    /// Fails if the pattern is too large for the format. Otherwise returns what the file will lose.
    pub fn check(self, file: &PatternFile) -> Result<Vec<Loss>, TooLargeToWrite> {
        let (format, area) = (self.format, self.area(file));
        let spelled = (u128::from(area.width) + 1) * u128::from(area.height);
        let (cells, limit) = match format {
            Format::Plaintext | Format::Csv => (spelled, MAX_SPELLED_OUT),
            // Each row also takes an indentation and two brackets.
            Format::Json => (spelled + 2 * u128::from(area.height), MAX_JSON_CELLS),
            Format::Life106 => (file.cells.exact_population(), MAX_SPELLED_OUT),
            _ => (0, 0),
        };
        if cells > limit.into() {
            let better = if Self::RLE.holds_rows_of(&file.cells) { ".rle or .mc" } else { ".mc" };
            return Err(TooLargeToWrite::Cells { format, cells, limit, better });
        }
        if format == Format::Rle && !self.holds_rows_of(&file.cells) {
            return Err(TooLargeToWrite::Rows(file.cells.exact_population()));
        }

        let live = file.cells.bounds().unwrap_or(Rect::centred(0, 0));
        let is_table = matches!(format, Format::Csv | Format::Json);
        let is_plaintext = format == Format::Plaintext;
        let is_bare = is_plaintext || format == Format::Life106;
        let has_positions = !is_table && !is_plaintext;
        let has_other_rule = file.rule_or_life() != Rule::LIFE;
        let wraps = file.topology.wraps();
        let is_moved = !file.topology.is_open() && area != Rect::centred(area.width, area.height);
        let drops_margins = matches!(format, Format::Life106 | Format::Macrocell)
            && file.topology.is_open()
            && file.picture.is_some_and(|picture| picture != live);
        let reach = [live.left, live.top, live.right(), live.bottom()].map(i64::unsigned_abs);
        let is_far =
            reach.into_iter().chain([live.width, live.height]).any(|n| n > GOLLY_COORDINATE);
        let is_out_of_reach = has_positions && !file.cells.is_within_reach();
        let losses = [
            (is_bare && file.needs_rule())
                .then(|| Loss::RuleInComment(format, file.rule_and_grid())),
            (is_table && (has_other_rule || wraps))
                .then(|| Loss::Rule(format, file.rule_and_grid())),
            ((is_bare || is_table) && file.generation > 0).then_some(Loss::Generation(format)),
            (is_plaintext && is_moved).then_some(Loss::Position(format)),
            drops_margins.then_some(Loss::DrawnGrid(format, area.width, area.height)),
            is_out_of_reach.then_some(Loss::OutOfReach(live.left, live.top)),
            (is_plaintext && area.width >= GOLLY_LINE_BYTES as u64).then_some(Loss::LongRows),
            (is_far && !is_out_of_reach && matches!(format, Format::Rle | Format::Life106))
                .then_some(Loss::FarCells(format)),
            Warning::about_golly(file.rule_or_life()).filter(|_| !is_table).map(Loss::Golly),
        ];
        Ok(losses.into_iter().flatten().collect())
    }

    /// Writes a file that has passed [`Self::check`].
    pub fn write(self, file: &PatternFile, out: &mut dyn Write) -> io::Result<()> {
        if self.is_gzipped {
            let mut packed = BufWriter::new(GzEncoder::new(out, Compression::default()));
            Self { is_gzipped: false, ..self }.write(file, &mut packed)?;
            return packed.into_inner()?.finish().map(drop);
        }
        let centred = (!file.cells.is_within_reach())
            .then(|| PatternFile { cells: file.cells.clone().centred(), ..file.clone() });
        let file = centred.as_ref().unwrap_or(file);
        match self.format {
            Format::Plaintext => grid::write::plaintext(file, self.area(file), out),
            Format::Csv => grid::write::csv(&file.cells, self.area(file), out),
            Format::Json => grid::write::json(&file.cells, self.area(file), out),
            Format::Life106 => life106::write(file, out),
            Format::Macrocell => macrocell::write(file, out),
            _ => rle::write(file, out),
        }
    }
}

impl PatternFile {
    /// The file's text: RLE, or macrocell for a [tree](Pattern::is_tree), as that is far shorter.
    pub fn to_text(&self) -> String {
        self.text_in(if self.cells.is_tree() { OutputFormat::MACROCELL } else { OutputFormat::RLE })
    }

    /// For few cells.
    pub fn to_rle(&self) -> String {
        self.text_in(OutputFormat::RLE)
    }

    fn text_in(&self, format: OutputFormat) -> String {
        let mut text = Vec::new();
        // Writing to memory cannot fail.
        let _ = format.write(self, &mut text);
        String::from_utf8_lossy(&text).into_owned()
    }
}
