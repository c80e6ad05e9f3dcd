//! Simulates a Life program that has some faults.

use super::Generation;
use super::fault::{Fault, NEIGHBOURS, Sides};
use crate::analysis::{Board, Square};
use crate::life::{Rule, Size};

#[derive(Clone, Copy)]
pub struct Program<'a> {
    rule: Rule,
    /// The edges beyond which it reads the other side of the grid.
    wrapped: Sides,
    faults: &'a [Fault],
}

impl Program<'_> {
    pub fn right(rule: Rule, wraps: bool) -> Self {
        Self { rule, wrapped: if wraps { Sides::ALL } else { Sides::NONE }, faults: &[] }
    }

    /// The right program, with these faults put in.
    pub fn with(self, faults: &[Fault]) -> Program<'_> {
        let Self { mut rule, mut wrapped, .. } = self;
        for fault in faults {
            match *fault {
                Fault::SomeEdges(sides) => wrapped.0 ^= sides.0,
                Fault::OtherEdges => wrapped.0 ^= Sides::ALL.0,
                Fault::OtherRule(other) => rule = other,
                _ => {}
            }
        }
        Program { rule, wrapped, faults }
    }

    /// Whether it could print `to` after `from`.
    pub fn prints(self, from: &Generation, to: &Generation) -> bool {
        let last = (from.number..to.number).fold(from.board.clone(), |board, _| self.step(&board));
        last == to.board
            || (self.has(Fault::SkipsGeneration) && self.step(&last) == to.board)
            || (self.has(Fault::RepeatsGeneration) && from.board == to.board)
    }

    /// Its rule, with each digit changed that some cell of the grids contradicts. `None` if no
    /// digit is. Other cells may contradict the result in turn.
    pub fn rule_behind(self, grids: &[Generation]) -> Option<Rule> {
        let mut rule = self.rule;
        for pair in grids.windows(2).filter(|pair| pair[0].number + 1 == pair[1].number) {
            let (before, after) = (&pair[0].board, &pair[1].board);
            for square in before.squares() {
                let (alive, count) = (before.is_alive(square), self.count(before, square));
                let lives = after.is_alive(square);
                if lives != self.rule.next(alive, count) && lives != rule.next(alive, count) {
                    rule = rule.toggled(alive, count);
                }
            }
        }
        (rule != self.rule).then_some(rule)
    }

    fn has(self, fault: Fault) -> bool {
        self.faults.contains(&fault)
    }

    fn step(self, old: &Board) -> Board {
        let Size { width, height } = old.size();
        let by_columns = self.has(Fault::InPlace { by_columns: true });
        let is_in_place = by_columns || self.has(Fault::InPlace { by_columns: false });
        let is_transposed = self.has(Fault::Transposed) && width == height && !is_in_place;
        let mut new = old.clone();
        for index in 0..width * height {
            let (column, row) = match by_columns {
                true => (index / height, index % height),
                false => (index % width, index / width),
            };
            let (square, read) = (Square { column, row }, if is_in_place { &new } else { old });
            let alive = read.is_alive(square);
            let lives = match self.skips(square, old.size()) {
                Some(keeps) => keeps && alive,
                None if alive && self.has(Fault::NeverDies) => true,
                None => self.rule.next(alive, self.count(read, square)),
            };
            new.set(
                if is_transposed { Square { column: row, row: column } } else { square },
                lives,
            );
        }
        self.with_shared_rows(new)
    }

    /// What is left of a new grid if its rows are all one list.
    fn with_shared_rows(self, mut board: Board) -> Board {
        let sets = self.has(Fault::SharedRows { sets: true });
        if sets || self.has(Fault::SharedRows { sets: false }) {
            let Size { width, height } = board.size();
            for column in 0..width {
                let squares = (0..height).map(|row| Square { column, row });
                let first = if sets { 0 } else { height as usize - 1 };
                let alive = squares.clone().skip(first).any(|it| board.is_alive(it));
                squares.for_each(|it| board.set(it, alive));
            }
        }
        board
    }

    /// For a square that it does not compute: whether that keeps its state.
    fn skips(self, Square { column, row }: Square, size: Size) -> Option<bool> {
        let is_last = column + 1 == size.width || row + 1 == size.height;
        self.faults.iter().find_map(|fault| match *fault {
            Fault::SkipsBorder { keeps } if is_last || column == 0 || row == 0 => Some(keeps),
            Fault::SkipsLast { keeps } if is_last => Some(keeps),
            _ => None,
        })
    }

    /// The live neighbours that it finds.
    fn count(self, board: &Board, square: Square) -> u32 {
        let is_missed = |index: usize, (dx, dy): (i64, i64)| {
            self.faults.iter().any(|fault| match *fault {
                Fault::NoDiagonals => dx * dy != 0,
                Fault::OnlyDiagonals => dx * dy == 0,
                Fault::ShortRange => dx > 0 || dy > 0,
                Fault::MissesNeighbour(missed) => missed == index,
                _ => false,
            })
        };
        let seen = NEIGHBOURS.into_iter().enumerate().filter(|&(index, it)| !is_missed(index, it));
        let squares = seen.filter_map(|(_, (dx, dy))| {
            self.locate(i64::from(square.column) + dx, i64::from(square.row) + dy, board.size())
        });
        let misses_first = self.has(Fault::MissesFirst);
        let squares = squares.filter(|it| !(misses_first && it.column.min(it.row) == 0));
        let own = self.has(Fault::CountsItself).then_some(square);
        squares.chain(own).filter(|&it| board.is_alive(it)).count() as u32
    }

    /// The square that it reads for a place which may be just beyond the border.
    fn locate(self, x: i64, y: i64, size: Size) -> Option<Square> {
        let (width, height) = (i64::from(size.width), i64::from(size.height));
        let crossed = [x < 0, y < 0, x >= width, y >= height];
        let (x, y) = if !crossed.contains(&true) {
            (x, y)
        } else if self.has(Fault::ClampedEdges) {
            (x.clamp(0, width - 1), y.clamp(0, height - 1))
        } else if self.has(Fault::RowsRunOn) {
            let index = y * width + x;
            let is_read = self.wrapped == Sides::ALL || (0..width * height).contains(&index);
            is_read
                .then(|| (index.rem_euclid(width), index.div_euclid(width).rem_euclid(height)))?
        } else {
            let is_read = (0..4).all(|side| !crossed[side] || self.wrapped.has(side));
            is_read.then(|| (x.rem_euclid(width), y.rem_euclid(height)))?
        };
        Some(Square { column: x as u32, row: y as u32 })
    }
}
