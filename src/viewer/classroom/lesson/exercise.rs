//! The lesson's board, its rule and the generations that led to it.

use crate::analysis::{Board, Square};
use crate::life::{Rect, Rule, Size, Topology};
use crate::store::SavedLesson;
use crate::viewer::classroom::{Load, Place, Subject};

pub const MAX_SIDE: u32 = SavedLesson::MAX_SIDE;
const USUAL_SIZE: Size = Size::square(4);

/// The sides of a board that holds these cells, with a ring of dead ones for the first births if
/// there is room. It is no smaller than `least`, or than usual.
pub fn roomy_board(least: Option<Size>, live: Option<Rect>) -> (u64, u64) {
    let (least, live) = (least.unwrap_or(USUAL_SIZE), live.unwrap_or(Rect::centred(0, 0)));
    let side = |least: u32, live: u64| (live + 2).min(MAX_SIDE.into()).max(live).max(least.into());
    (side(least.width, live.width), side(least.height, live.height))
}

#[derive(Clone)]
pub struct Exercise {
    rule: Rule,
    board: Board,
    /// The generations before `board`, from 0.
    earlier: Vec<Board>,
    /// The pupil's drawing of the next generation.
    guess: Board,
    is_checked: bool,
}

impl Default for Exercise {
    fn default() -> Self {
        Self::new(Board::empty(USUAL_SIZE, false), Rule::LIFE)
    }
}

impl Exercise {
    pub fn new(board: Board, rule: Rule) -> Self {
        let guess = Board::empty(board.size(), board.wraps);
        Self { rule, board, earlier: Vec::new(), guess, is_checked: false }
    }

    pub fn rule(&self) -> Rule {
        self.rule
    }

    pub fn board(&self) -> &Board {
        &self.board
    }

    pub fn generation(&self) -> usize {
        self.earlier.len()
    }

    /// What steps leave as it is: generation 0, and the rule.
    pub fn start(&self) -> (&Board, Rule) {
        (self.earlier.first().unwrap_or(&self.board), self.rule)
    }

    pub fn subject(&self) -> Subject {
        Subject {
            cells: self.board.to_pattern(),
            rule: self.rule,
            topology: self.board.topology(),
            generation: self.generation() as u64,
        }
    }

    /// Another board or rule is a new generation 0.
    pub fn change(&mut self, board: Board, rule: Rule) {
        if (&board, rule) != (&self.board, self.rule) {
            *self = Self::new(board, rule);
        }
    }

    pub fn draw(&mut self, squares: &[(Square, bool)]) {
        let mut board = self.board.clone();
        squares.iter().for_each(|&(square, alive)| board.set(square, alive));
        self.change(board, self.rule);
    }

    /// Goes to the next generation, or back to an earlier one.
    pub fn go_to(&mut self, generation: usize) {
        let mut boards = std::mem::take(&mut self.earlier);
        boards.extend([self.board.clone(), self.board.next(self.rule)]);
        boards.truncate(generation + 1);
        let board = boards.pop().expect("two were added");
        *self = Self { earlier: boards, ..Self::new(board, self.rule) };
    }

    /// Says whether the cells fit on a board.
    pub fn load(&mut self, Load { cells, rule, place }: Load) -> bool {
        let (own, live) = (self.board.size(), cells.bounds().unwrap_or(Rect::centred(0, 0)));
        let (size, wraps, cells) = match place {
            Place::Grid(Topology::Dead(size)) => (size, false, cells),
            Place::Grid(Topology::Torus(size)) => (size, true, cells),
            Place::AsItLies if own.centred().contains(live) => (own, self.board.wraps, cells),
            _ => {
                let (width, height) = roomy_board(Some(own), cells.bounds());
                let side = |side: u64| side.min(u32::MAX.into()) as u32;
                (Size::new(side(width), side(height)), self.board.wraps, cells.centred())
            }
        };
        let fits = size.width.max(size.height) <= MAX_SIDE;
        let Some(Ok(board)) = fits.then(|| Board::new(size, wraps, &cells)) else { return false };
        *self = Self::new(board, rule);
        true
    }

    pub fn guess(&self) -> &Board {
        &self.guess
    }

    /// A guess that is changed has to be checked again.
    pub fn draw_guess(&mut self, squares: &[(Square, bool)]) {
        squares.iter().for_each(|&(square, alive)| self.guess.set(square, alive));
        self.is_checked &= squares.is_empty();
    }

    pub fn start_guess_from(&mut self, board: Board) {
        (self.guess, self.is_checked) = (board, false);
    }

    pub fn check(&mut self) {
        self.is_checked = true;
    }

    /// The squares where the guess is wrong, once it is checked.
    pub fn mistakes(&self) -> Option<Vec<Square>> {
        let next = self.is_checked.then(|| self.board.next(self.rule))?;
        Some(next.squares().filter(|&it| next.is_alive(it) != self.guess.is_alive(it)).collect())
    }
}
