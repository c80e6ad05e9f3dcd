//! The errors and warnings of reading a pattern file.

use std::{fmt, io};

use super::format::Format;
use crate::life::rule_text::RuleError;
use crate::life::{Rule, Size};

/// Why a file could not be read, and where.
#[derive(Debug, thiserror::Error)]
pub struct ReadError {
    /// The line at fault, counted from 1. `None` if the fault is not in one line.
    pub line: Option<u64>,
    pub cause: Cause,
}

impl fmt::Display for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.line {
            Some(line) => write!(f, "line {line}: {}", self.cause),
            None => self.cause.fmt(f),
        }
    }
}

/// What is wrong with a file.
#[derive(Debug, thiserror::Error)]
pub enum Cause {
    #[error("{0}")]
    Io(io::Error),
    #[error("the file is empty: save or download the pattern again")]
    Empty,
    #[error("the file has comments but no cells, so it may be incomplete: download it again")]
    OnlyComments,
    #[error(
        "this is not a pattern in a format that Lifescope recognises: RLE, a grid in two symbols \
         (.cells, CSV, JSON or PBM), Life 1.05, Life 1.06, macrocell, MCell or an apgcode"
    )]
    Unrecognised,
    #[error("this is {what}, not a pattern file: {remedy}")]
    OtherKind { what: String, remedy: &'static str },
    #[error(
        "this is binary data, or text in UTF-32 or in UTF-16 with no byte order mark: if it is \
         the right file, save it as UTF-8"
    )]
    NotText,
    #[error(
        "this is an MCell file, for the rule family {0:?}: open it in Golly and, if its rule is \
         a two-state B/S rule, save it as RLE"
    )]
    MCell(String),
    #[error(
        "the grid is drawn in {0:?} and {1:?}, and either could be the live cell: replace the one \
         that is dead with a dot"
    )]
    AmbiguousSymbols(String, String),
    #[error(
        "every other column is blank, so the spaces could be dead cells or could only part the \
         cells: write each dead cell as a dot"
    )]
    AmbiguousSpaces,
    #[error(
        "the size is given as {} by {}, but the grid has {rows} rows of up to {columns} cells: \
         mend the size, or take it out",
        stated.0,
        stated.1
    )]
    WrongSize { stated: (u64, u64), rows: u64, columns: u64 },
    #[error(
        "this row has {cells} cells, and most have {usual}: write every cell of each row, and print \
         a dot for each dead cell, since blanks at the end of a line get lost"
    )]
    OddRow { cells: usize, usual: usize },
    #[error(
        "the grid that starts here has {rows} rows, and the first has {first}: give whole grids of \
         one size, with a blank line or a title between two"
    )]
    OddGrid { rows: usize, first: usize },
    /// Something wrong in how a table or nested lists are laid out, and how to mend it.
    #[error("{0}")]
    Layout(String),
    #[error(
        "Xlife's #I includes cells from another file or block, which Lifescope cannot place: \
         open the file in Xlife, and save the whole pattern as RLE"
    )]
    XlifeInclude,
    #[error(
        "Xlife's #B and #E enclose named blocks, which Lifescope cannot place: keep one block, \
         and delete those two lines"
    )]
    XlifeBlocks,
    #[error(
        "a LifeViewer script adds cells with {0}, and Lifescope runs no scripts: copy the whole \
         pattern from LifeViewer as RLE, or delete the script"
    )]
    Script(String),
    #[error(
        "the pattern has boundary cells (state 6 of LifeHistory), which kill their neighbours in \
         Golly. Lifescope has no such cells, so the run would be wrong"
    )]
    BoundaryCells,
    #[error("the gzip data is truncated, as when a download stops early: download it again")]
    TruncatedGzip,
    #[error("the gzip data is damaged ({0}): download it again")]
    DamagedGzip(io::Error),
    #[error(
        "the gzip data unpacks to far more text than a pattern of its size would, which is over \
         the limit: if you trust the file, unpack it first"
    )]
    GzipBomb,
    #[error("the pattern is too large: {0}. Golly's HashLife may be able to open it")]
    TooLarge(String),
    #[error("{0}, which is over the limit: check that this is the right file")]
    TooMuchText(&'static str),
    #[error("{0}. Enlarge the grid in the rule's suffix, or take the suffix off")]
    DoesNotFit(#[from] DoesNotFit),
    #[error("the file seems truncated: {0}")]
    Truncated(String),
    #[error(transparent)]
    Rule(#[from] RuleError),
    /// Something wrong in the line just read, and how to mend it.
    #[error("{0}")]
    Syntax(String),
}

/// A pattern is larger than the bounded grid that it should be placed on.
#[derive(Debug, thiserror::Error)]
#[error("the pattern does not fit a {grid} grid: it needs at least {width}x{height}")]
pub struct DoesNotFit {
    pub grid: Size,
    pub width: u64,
    pub height: u64,
}

impl Cause {
    /// Adds the number of the line just read, if the fault lies there.
    pub fn at(self, line: u64) -> ReadError {
        let is_in_line = matches!(
            self,
            Self::Rule(_)
                | Self::Syntax(_)
                | Self::OddRow { .. }
                | Self::OddGrid { .. }
                | Self::Truncated(_)
                | Self::XlifeInclude
                | Self::XlifeBlocks
                | Self::Script(_)
        );
        ReadError { line: is_in_line.then_some(line), cause: self }
    }
}

/// A [`Read`](io::Read) can only fail with an I/O error, so the decoders wrap their `Cause` in one.
/// This unwraps it again.
impl From<io::Error> for Cause {
    fn from(error: io::Error) -> Self {
        error.downcast().unwrap_or_else(Self::Io)
    }
}

/// A [`Cause::Syntax`] with a formatted message.
macro_rules! syntax {
    ($($message:tt)*) => { $crate::formats::error::Cause::Syntax(format!($($message)*)) };
}
pub(super) use syntax;

/// The start of some text, quoted and safe to print.
pub(super) fn excerpt(text: &str) -> String {
    match text.char_indices().nth(40) {
        Some((end, _)) => format!("{:?}...", &text[..end]),
        None => format!("{text:?}"),
    }
}

/// Something that the user should know about a file that was read, such as a guess that was made.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Warning {
    #[error(
        "{0} has B0 and S8. Lifescope runs it as written, while Golly runs a substitute rule with \
         live and dead swapped, so the two will show different cells"
    )]
    B0WithS8(Rule),
    #[error(
        "{0} has B0 without S8. Lifescope keeps the true cells, while Golly keeps odd generations \
         with live and dead swapped, so neither can carry on the other's run from an odd generation"
    )]
    B0WithoutS8(Rule),
    #[error(
        "LifeHistory's boundary cells (state 6) kill their neighbours in Golly, and Lifescope has \
         no such cells. The pattern runs only under a rule that you give, with those cells dead"
    )]
    BoundaryCells,
    #[error("the closing ! is missing: check that the last row is whole")]
    NoEnd,
    #[error("the letter {0:?} was read as a live cell")]
    OddLetter(char),
    #[error("the field {0} was ignored")]
    UnknownField(String),
    #[error("line {0} starts another pattern, and only the first was read")]
    SecondPattern(u64),
    #[error("the last grid, at line {0}, is cut short, and was left out")]
    CutGrid(u64),
    #[error("the text around the cells was taken for comments, and the rest read as {0}")]
    LooseText(Format),
    #[error("the rows are indented unevenly, and the indentation was ignored")]
    UnevenIndent,
    #[error("every other line is blank, and each blank line was read as a row of dead cells")]
    DoubleSpaced,
    #[error("blank lines inside a block were skipped: a row of dead cells is written as a dot")]
    BlankRowsSkipped,
    #[error("the file sets no rule, which means B3/S23, but a comment mentions {0}")]
    RuleInComment(Rule),
    #[error("the cells lie outside the file's grid at the position given, so they were centred")]
    Recentred,
    #[error("both {0:?} and {1:?} were read as live cells")]
    SeveralMarks(String, String),
    #[error("the rows are not all of one length, and the short ones were filled with dead cells")]
    RaggedRows,
    #[error("the rows are smaller than the size given, and were put at the top left of {0}x{1}")]
    Padded(u64, u64),
    #[error(
        "every cell is drawn twice as wide as it is high, so each two columns were read as one"
    )]
    DoubleWidth,
    #[error(
        "each pair of numbers was read as the x and y of a live cell. If they are rows that are \
         two cells wide, add a column of zeros"
    )]
    PairsAsCells,
    #[error(
        "the first pair of numbers was read as the size of the grid, {0}x{1}, since all the others \
         lie within it. If it is a live cell, add the line \"#Life 1.06\" above it"
    )]
    FirstPairAsSize(i64, i64),
}

impl Warning {
    /// The warning for a B0 rule, if this is one. Golly hides the flashing of such rules by storing
    /// other cells, so the two programs read the same file differently.
    pub fn about_golly(rule: Rule) -> Option<Self> {
        let has_s8 = rule.next(true, 8);
        rule.has_b0().then_some(if has_s8 { Self::B0WithS8(rule) } else { Self::B0WithoutS8(rule) })
    }
}
