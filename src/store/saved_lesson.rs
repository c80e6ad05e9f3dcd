//! The lesson as it was left: its grids, its rule and its switches. `docs/state.md` describes
//! version 1.

use serde::{Deserialize, Serialize};

use super::versioned::{self, Unreadable, ensure};
use crate::analysis::diagnosis::Generation;
use crate::analysis::{Board, Square};
use crate::life::{Rule, Size};

const VERSION: u64 = 1;

#[derive(Clone, Debug, PartialEq)]
pub struct SavedLesson {
    pub exercise: SavedExercise,
    /// The generation that is shown.
    pub generation: u32,
    /// The pupil's drawing of the generation after that one.
    pub guess: Option<Board>,
    /// The guesses for boards other than the one that is shown, oldest first.
    pub other_guesses: Vec<SavedGuess>,
    /// The two grids of "Which rule?": before and after a step.
    pub pair: [Board; 2],
    /// The grids of "Check my program": two or more, in order, and of one size.
    pub printed: Vec<Generation>,
    /// The name of the open tab. One that the lesson does not know stands for its first.
    pub tab: String,
    pub shows_counts: bool,
    pub shows_marks: bool,
    /// Whether a click picks a square and leaves it as it is.
    pub only_points: bool,
    /// The address of the web page that the lesson's links lead to, as the user typed it.
    pub page_address: String,
    /// The lessons that links have taken the place of, oldest first. They have none of their own.
    pub earlier: Vec<SavedLesson>,
}

/// A pupil's drawing of what follows the board `given`, which was shown as `generation`.
#[derive(Clone, Debug, PartialEq)]
pub struct SavedGuess {
    pub generation: u32,
    pub given: Board,
    pub guess: Board,
}

/// What was put on the lesson's board. Every generation follows from it.
#[derive(Clone, Debug, PartialEq)]
pub struct SavedExercise {
    /// Generation 0.
    pub first: Board,
    /// Each later generation that was changed by hand, in order, as it was left.
    pub changed: Vec<(u32, Board)>,
    pub rule: Rule,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Stored {
    version: u64,
    #[serde(flatten)]
    first: StoredBoard,
    rule: String,
    counts: bool,
    marks: bool,
    #[serde(default)]
    changed: Vec<(u32, StoredBoard)>,
    #[serde(default)]
    generation: u32,
    guess: Option<StoredBoard>,
    #[serde(default)]
    other_guesses: Vec<(u32, StoredBoard, StoredBoard)>,
    pair: Option<[StoredBoard; 2]>,
    #[serde(default)]
    tab: String,
    #[serde(default)]
    points: bool,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    printed: Vec<(u64, StoredBoard)>,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    page_address: String,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    earlier: Vec<Stored>,
}

#[derive(Serialize, Deserialize)]
struct StoredBoard {
    rows: Vec<String>,
    wraps: bool,
}

impl Default for SavedLesson {
    fn default() -> Self {
        Self::new(Board::empty(Self::USUAL_SIZE, false), Rule::LIFE)
    }
}

impl SavedLesson {
    /// A column for each letter.
    pub const MAX_SIDE: u32 = 26;
    pub const USUAL_SIZE: Size = Size::square(4);
    /// A lesson is reopened by stepping to its generation, which must stay quick.
    pub const MAX_GENERATION: u32 = 9999;

    /// A program's grids may be larger than the others, since they are seldom drawn by hand.
    pub const MAX_PRINTED_SIDE: u32 = 64;
    /// The most cells of such a grid, times the generations from the first to the last.
    pub const MAX_PRINTED_CELLS: u64 = 100_000;
    /// The names of the tabs that have grids of their own.
    pub const PAIR_TAB: &str = "which-rule";
    pub const PRINTED_TAB: &str = "check";

    /// Whether a grid of this size fits the lesson.
    pub fn holds(size: Size) -> bool {
        size.width.max(size.height) <= Self::MAX_SIDE
    }

    /// A lesson that is about to begin on this board.
    pub fn new(first: Board, rule: Rule) -> Self {
        Self {
            exercise: SavedExercise { first, changed: Vec::new(), rule },
            generation: 0,
            guess: None,
            other_guesses: Vec::new(),
            pair: [(); 2].map(|()| Board::empty(Self::USUAL_SIZE, false)),
            printed: Vec::from(
                [0, 1].map(|number| Generation {
                    number,
                    board: Board::empty(Self::USUAL_SIZE, false),
                }),
            ),
            tab: String::new(),
            shows_counts: false,
            shows_marks: false,
            only_points: false,
            page_address: String::new(),
            earlier: Vec::new(),
        }
    }

    /// This stored lesson, with what one window has changed from `old` to `new`. Also gives the
    /// grids that those changes push out and that the window never showed: they are another
    /// window's, or yesterday's, and must be kept elsewhere.
    pub(super) fn with_changes(self, old: &Self, new: &Self) -> (Self, Vec<(Board, Rule)>) {
        fn merged<T: Clone + PartialEq>(stored: &T, old: &T, new: &T) -> T {
            if old == new { stored } else { new }.clone()
        }
        let exercise = merged(&self.exercise, &old.exercise, &new.exercise);
        // A generation and a guess mean something only with the exercise that they belong to.
        let progress = if exercise == new.exercise { new } else { &self };
        let lesson = Self {
            generation: progress.generation,
            guess: progress.guess.clone(),
            other_guesses: progress.other_guesses.clone(),
            exercise,
            pair: merged(&self.pair, &old.pair, &new.pair),
            tab: merged(&self.tab, &old.tab, &new.tab),
            shows_counts: merged(&self.shows_counts, &old.shows_counts, &new.shows_counts),
            shows_marks: merged(&self.shows_marks, &old.shows_marks, &new.shows_marks),
            only_points: merged(&self.only_points, &old.only_points, &new.only_points),
            printed: merged(&self.printed, &old.printed, &new.printed),
            page_address: merged(&self.page_address, &old.page_address, &new.page_address),
            earlier: merged(&self.earlier, &old.earlier, &new.earlier),
        };
        let is_unseen =
            |board: &&Board| !old.boards().chain(lesson.boards()).any(|it| it == *board);
        let pushed_out = self.boards().filter(is_unseen).filter(|board| !board.is_empty());
        let pushed_out = pushed_out.map(|board| (board.clone(), self.exercise.rule)).collect();
        (lesson, pushed_out)
    }

    /// The boards that someone may have drawn, here and in the earlier lessons. Of a program's
    /// grids, that is the first.
    pub fn boards(&self) -> impl Iterator<Item = &Board> {
        std::iter::once(self).chain(&self.earlier).flat_map(|lesson| {
            lesson.exercise.boards().chain(&lesson.pair).chain([&lesson.printed[0].board])
        })
    }

    pub(super) fn write(&self, out: &mut dyn std::io::Write) -> std::io::Result<()> {
        writeln!(out, "{}", serde_json::to_string_pretty(&Stored::of(self))?)
    }

    pub(super) fn read(bytes: &[u8]) -> Result<Self, Unreadable> {
        versioned::parse::<Stored>(bytes, VERSION)?.read()
    }
}

impl SavedExercise {
    /// Generation 0, and then each one that was changed.
    pub fn boards(&self) -> impl Iterator<Item = &Board> {
        std::iter::once(&self.first).chain(self.changed.iter().map(|(_, board)| board))
    }
}

impl Stored {
    pub(super) fn of(lesson: &SavedLesson) -> Self {
        let SavedExercise { first, changed, rule } = &lesson.exercise;
        let stored_guess = |it: &SavedGuess| {
            (it.generation, StoredBoard::of(&it.given), StoredBoard::of(&it.guess))
        };
        Self {
            version: VERSION,
            first: StoredBoard::of(first),
            rule: rule.to_string(),
            counts: lesson.shows_counts,
            marks: lesson.shows_marks,
            changed: changed.iter().map(|(at, board)| (*at, StoredBoard::of(board))).collect(),
            generation: lesson.generation,
            guess: lesson.guess.as_ref().map(StoredBoard::of),
            other_guesses: lesson.other_guesses.iter().map(stored_guess).collect(),
            pair: Some(lesson.pair.each_ref().map(StoredBoard::of)),
            tab: lesson.tab.clone(),
            points: lesson.only_points,
            printed: lesson
                .printed
                .iter()
                .map(|it| (it.number, StoredBoard::of(&it.board)))
                .collect(),
            page_address: lesson.page_address.clone(),
            earlier: lesson.earlier.iter().map(Self::of).collect(),
        }
    }

    pub(super) fn read(&self) -> Result<SavedLesson, Unreadable> {
        let mut lesson = SavedLesson {
            generation: self.generation,
            guess: self.guess.as_ref().map(StoredBoard::read).transpose()?,
            tab: self.tab.clone(),
            shows_counts: self.counts,
            shows_marks: self.marks,
            only_points: self.points,
            page_address: self.page_address.clone(),
            earlier: self.earlier.iter().map(Self::read).collect::<Result<_, _>>()?,
            ..SavedLesson::new(self.first.read()?, self.rule.parse()?)
        };
        let mut last_change = 0;
        for (generation, board) in &self.changed {
            ensure(std::mem::replace(&mut last_change, *generation) < *generation)?;
            lesson.exercise.changed.push((*generation, board.read()?));
        }
        ensure((last_change..=SavedLesson::MAX_GENERATION).contains(&self.generation))?;
        for (generation, given, guess) in &self.other_guesses {
            let (given, guess) = (given.read()?, guess.read()?);
            ensure(given.topology() == guess.topology())?;
            lesson.other_guesses.push(SavedGuess { generation: *generation, given, guess });
        }
        if let Some([before, after]) = &self.pair {
            lesson.pair = [before.read()?, after.read()?];
        }
        ensure(lesson.pair[0].topology() == lesson.pair[1].topology())?;
        let shown = lesson.exercise.boards().last().map(Board::topology);
        ensure(lesson.guess.iter().all(|guess| Some(guess.topology()) == shown))?;
        if let [(first, like), .., (last, _)] = &self.printed[..] {
            let topology = like.read_within(SavedLesson::MAX_PRINTED_SIDE)?.topology();
            let area = topology.size().map_or(0, Size::area);
            ensure(self.printed.is_sorted_by(|a, b| a.0 < b.0))?;
            ensure(area.saturating_mul(last - first) <= SavedLesson::MAX_PRINTED_CELLS)?;
            lesson.printed.clear();
            for (number, board) in &self.printed {
                let board = board.read_within(SavedLesson::MAX_PRINTED_SIDE)?;
                ensure(board.topology() == topology)?;
                lesson.printed.push(Generation { number: *number, board });
            }
        }
        Ok(lesson)
    }
}

impl StoredBoard {
    fn of(board: &Board) -> Self {
        let Size { width, height } = board.size();
        let symbol = |column, row| if board.is_alive(Square { column, row }) { 'O' } else { '.' };
        let rows = (0..height).map(|row| (0..width).map(|column| symbol(column, row)).collect());
        Self { rows: rows.collect(), wraps: board.wraps }
    }

    fn read(&self) -> Result<Board, Unreadable> {
        self.read_within(SavedLesson::MAX_SIDE)
    }

    fn read_within(&self, most_side: u32) -> Result<Board, Unreadable> {
        let (width, height) = (self.rows.first().map_or(0, String::len), self.rows.len());
        let sides = 1..=most_side as usize;
        ensure(sides.contains(&width) && sides.contains(&height))?;
        ensure(self.rows.iter().all(|row| row.len() == width))?;
        let mut board = Board::empty(Size::new(width as u32, height as u32), self.wraps);
        for (square, symbol) in board.squares().zip(self.rows.iter().flat_map(|row| row.bytes())) {
            ensure(b".O".contains(&symbol))?;
            board.set(square, symbol == b'O');
        }
        Ok(board)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::life::Pattern;

    const FROZEN: &str = include_str!("../../tests/stored/lesson-1.json");

    fn board(cells: &[(i64, i64)]) -> Board {
        Board::new(Size::new(4, 3), true, &Pattern::from_iter(cells.iter().copied())).unwrap()
    }

    fn lesson_of(cells: &[(i64, i64)]) -> SavedLesson {
        SavedLesson::new(board(cells), Rule::LIFE)
    }

    #[test]
    fn version_1_opens_whole_and_so_does_what_is_written_today() {
        let first = board(&[(-2, -1), (0, 0), (1, 0)]);
        let mut lesson = SavedLesson::new(first, "highlife".parse().unwrap());
        lesson.shows_counts = true;
        assert_eq!(SavedLesson::read(FROZEN.as_bytes()).as_ref(), Ok(&lesson));

        lesson.exercise.changed.push((2, board(&[(0, 1)])));
        (lesson.generation, lesson.guess) = (3, Some(board(&[(1, 1)])));
        (lesson.pair, lesson.tab) = ([board(&[(0, 0)]), board(&[])], "predict".into());
        let (given, guess) = (board(&[(0, 1)]), board(&[(-1, 0)]));
        lesson.other_guesses.push(SavedGuess { generation: 2, given, guess });
        lesson.printed = [3, 5].map(|number| Generation { number, board: board(&[(1, 0)]) }).into();
        (lesson.earlier, lesson.page_address) =
            (vec![lesson_of(&[(0, 0)])], "https://a.test/".into());
        let mut bytes = Vec::new();
        lesson.write(&mut bytes).unwrap();
        assert_eq!(SavedLesson::read(&bytes), Ok(lesson));
    }

    #[test]
    fn a_damaged_or_newer_file_is_not_misread() {
        let read = |from, to| SavedLesson::read(FROZEN.replace(from, to).as_bytes());
        let far = "\"generation\": 10000, \"rule\"";
        let misfit = r#""guess": {"rows": ["O"], "wraps": true}, "rule""#;
        let damages = [("..OO", "..O"), ("..OO", "..Ox"), ("B36", "B39"), ("}", "")];
        let other_misfit = r#""other_guesses":
            [[0, {"rows": ["OO"], "wraps": true}, {"rows": ["O"], "wraps": true}]], "rule""#;
        let additions = [far, misfit, other_misfit].map(|to| ("\"rule\"", to));
        for (from, to) in damages.into_iter().chain(additions) {
            assert_eq!(read(from, to), Err(Unreadable::Damaged), "{to}");
        }
        assert_eq!(read(": 1", ": 2"), Err(Unreadable::Newer));
    }

    #[test]
    fn a_switch_or_a_step_in_one_window_leaves_the_other_s_grid_and_a_new_grid_hands_it_over() {
        let (old, theirs) = (lesson_of(&[(0, 0)]), lesson_of(&[(1, 1)]));
        let ticked = SavedLesson { shows_marks: true, generation: 4, ..old.clone() };
        let expected = SavedLesson { shows_marks: true, ..theirs.clone() };
        assert_eq!(theirs.clone().with_changes(&old, &ticked), (expected, vec![]));

        let ours = lesson_of(&[(-1, 0)]);
        let pushed_out = vec![(board(&[(1, 1)]), Rule::LIFE)];
        assert_eq!(theirs.with_changes(&old, &ours), (ours.clone(), pushed_out));
        assert_eq!(old.clone().with_changes(&old, &ours), (ours, vec![]));
    }
}
