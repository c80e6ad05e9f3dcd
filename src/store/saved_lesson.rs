//! The lesson's board. `docs/state.md` describes version 1.

use serde::{Deserialize, Serialize};

use super::versioned::{self, Unreadable, ensure};
use crate::life::{Pattern, Rect, Rule, Size};

const VERSION: u64 = 1;

#[derive(Clone, Debug, PartialEq)]
pub struct SavedLesson {
    /// Those of generation 0, within the centred grid.
    pub cells: Pattern,
    pub size: Size,
    pub wraps: bool,
    pub rule: Rule,
    pub shows_counts: bool,
    pub shows_marks: bool,
}

#[derive(Serialize, Deserialize)]
struct Stored {
    version: u64,
    rows: Vec<String>,
    wraps: bool,
    rule: String,
    counts: bool,
    marks: bool,
}

impl SavedLesson {
    /// A column for each letter.
    pub const MAX_SIDE: u32 = 26;

    pub(super) fn write(&self, out: &mut dyn std::io::Write) -> std::io::Result<()> {
        let Rect { left, top, width, height } = self.size.centred();
        let mut rows = vec![vec!['.'; width as usize]; height as usize];
        self.cells.cells().for_each(|(x, y)| rows[(y - top) as usize][(x - left) as usize] = 'O');
        let stored = Stored {
            version: VERSION,
            rows: rows.into_iter().map(String::from_iter).collect(),
            wraps: self.wraps,
            rule: self.rule.to_string(),
            counts: self.shows_counts,
            marks: self.shows_marks,
        };
        writeln!(out, "{}", serde_json::to_string_pretty(&stored)?)
    }

    pub(super) fn read(bytes: &[u8]) -> Result<Self, Unreadable> {
        let Stored { rows, wraps, rule, counts, marks, .. } = versioned::parse(bytes, VERSION)?;
        let (width, sides) = (rows.first().map_or(0, String::len), 1..=Self::MAX_SIDE as usize);
        ensure(sides.contains(&width) && sides.contains(&rows.len()))?;
        ensure(
            rows.iter().all(|row| row.len() == width && row.bytes().all(|c| b".O".contains(&c))),
        )?;
        let size = Size::new(width as u32, rows.len() as u32);
        let Rect { left, top, .. } = size.centred();
        let cells = (top..).zip(&rows).flat_map(|(y, row)| {
            (left..).zip(row.bytes()).filter(|cell| cell.1 == b'O').map(move |(x, _)| (x, y))
        });
        Ok(Self {
            cells: cells.collect(),
            size,
            wraps,
            rule: rule.parse()?,
            shows_counts: counts,
            shows_marks: marks,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const FROZEN: &str = include_str!("../../tests/stored/lesson-1.json");

    #[test]
    fn version_1_opens_whole_and_so_does_what_is_written_today() {
        let lesson = SavedLesson {
            cells: Pattern::from_iter([(-2, -1), (0, 0), (1, 0)]),
            size: Size::new(4, 3),
            wraps: true,
            rule: "highlife".parse().unwrap(),
            shows_counts: true,
            shows_marks: false,
        };
        assert_eq!(SavedLesson::read(FROZEN.as_bytes()).as_ref(), Ok(&lesson));
        let mut bytes = Vec::new();
        lesson.write(&mut bytes).unwrap();
        assert_eq!(SavedLesson::read(&bytes), Ok(lesson));
    }

    #[test]
    fn a_damaged_or_newer_file_is_not_misread() {
        let read = |from, to| SavedLesson::read(FROZEN.replace(from, to).as_bytes());
        for (from, to) in [("..OO", "..O"), ("..OO", "..Ox"), ("B36", "B39"), ("}", "")] {
            assert_eq!(read(from, to), Err(Unreadable::Damaged), "{to}");
        }
        assert_eq!(read(": 1", ": 2"), Err(Unreadable::Newer));
    }
}
