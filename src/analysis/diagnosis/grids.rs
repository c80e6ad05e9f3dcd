//! Turns the files that hold a program's generations into boards of one size.

use crate::analysis::Board;
use crate::formats::PatternFile;
use crate::life::{Edges, Rect, Size};
use crate::locale::{Phrase, phrase};

/// A grid that the program printed.
#[derive(Clone, Debug, PartialEq)]
pub struct Generation {
    pub number: u64,
    pub board: Board,
}

/// Why the files cannot be compared. Grids are counted from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unusable {
    OneGrid,
    NoGrid(usize),
    Sizes {
        grid: usize,
        size: Size,
        first: Size,
    },
    /// The cells of a grid, times the generations from the first to the last, are over this limit.
    TooMuch(u64),
}

impl Unusable {
    pub fn phrase(self) -> Phrase {
        match self {
            Self::OneGrid => phrase!("diagnosis-one-grid"),
            Self::NoGrid(grid) => phrase!("diagnosis-no-grid", grid),
            Self::Sizes { grid, size, first } => phrase!("diagnosis-sizes", grid, size, first),
            Self::TooMuch(most) => phrase!("diagnosis-too-much", most),
        }
    }
}

/// The files keep their own generations if those rise, and are otherwise numbered from 0. The boards
/// wrap if a file names a torus.
pub fn generations_of(files: &[PatternFile], most_cells: u64) -> Result<Vec<Generation>, Unusable> {
    let [first, .., last] = files else { return Err(Unusable::OneGrid) };
    let is_numbered = files.is_sorted_by(|a, b| a.generation < b.generation);
    let steps =
        if is_numbered { last.generation - first.generation } else { files.len() as u64 - 1 };
    let wraps = files.iter().any(|file| file.edges() == Some(Edges::Torus));
    let (mut generations, mut first_size) = (Vec::new(), None);
    for (index, (file, area)) in files.iter().zip(areas(files)).enumerate() {
        let area = area.ok_or(Unusable::NoGrid(index + 1))?;
        let fits = area.area().saturating_mul(steps) <= most_cells;
        let size = area.size().filter(|_| fits).ok_or(Unusable::TooMuch(most_cells))?;
        let first = *first_size.get_or_insert(size);
        if size != first {
            return Err(Unusable::Sizes { grid: index + 1, size, first });
        }
        let (dx, dy) = area.shift_to_centre();
        let board = Board::new(size, wraps, &file.cells.clone().translated(dx, dy));
        let number = if is_numbered { file.generation } else { index as u64 };
        generations
            .push(Generation { number, board: board.or(Err(Unusable::TooMuch(most_cells)))? });
    }
    Ok(generations)
}

/// Where each file's grid lies among its cells.
fn areas(files: &[PatternFile]) -> Vec<Option<Rect>> {
    if files.iter().any(|file| file.size_for_edges().is_some()) {
        return files.iter().map(PatternFile::drawn_grid).collect();
    }
    // Cells that are placed on the open plane get one grid, with room for every birth. Boxes that
    // only fit their cells, and have no place, cannot be laid over each other.
    let live = files.iter().filter_map(|file| file.cells.bounds()).reduce(Rect::union);
    let is_placed = |file: &PatternFile| file.has_position || file.cells.bounds().is_none();
    files.iter().map(|file| live.filter(|_| is_placed(file)).map(|it| it.widened(1))).collect()
}
