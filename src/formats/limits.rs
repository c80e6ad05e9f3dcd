//! How much a file may ask for. `docs/files.md` states the same numbers.
//!
//! A fixed limit would either refuse the largest soups or let a small file take gigabytes. So each
//! limit is a base, which any file gets, plus a share for each byte that has really been read.

use std::cell::Cell;
use std::rc::Rc;

use super::error::Cause;
use crate::life::{Pattern, Rect};

const MIB: u64 = 1 << 20;
const MEMORY_BYTES: u64 = 384 * MIB;
const MAX_EXPANDED_BYTES: u64 = 4096 * MIB;
pub const MAX_LINE_BYTES: usize = 256 * MIB as usize;
/// Also the limit for a line that is not ASCII, since that has to be copied.
pub const MAX_COMMENT_BYTES: usize = 16 * MIB as usize;
/// Lines without cells, such as comments and blank lines, in a row.
pub const MAX_IDLE_LINES: u64 = 4_000_000;
/// Half of what [`Rect`] allows, which leaves room to move a pattern.
pub const MAX_COORDINATE: i64 = Rect::MAX_COORDINATE / 2;

/// Counts the bytes of the file, before any unpacking. Clones share the count.
#[derive(Clone, Default)]
pub struct Allowance {
    file_bytes: Rc<Cell<u64>>,
}

impl Allowance {
    pub fn add_file_bytes(&self, bytes: usize) {
        self.file_bytes.set(self.file_bytes.get() + bytes as u64);
    }

    fn limit(&self, base: u64, per_file_byte: u64) -> u64 {
        base.saturating_add(self.file_bytes.get().saturating_mul(per_file_byte))
    }

    pub fn check_unpacked(&self, bytes: u64) -> Result<(), Cause> {
        if bytes > self.limit(128 * MIB, 100) { Err(Cause::GzipBomb) } else { Ok(()) }
    }

    /// Short lines are the slowest text to read, and only gzip can have more lines than bytes.
    pub fn check_lines(&self, lines: u64) -> Result<(), Cause> {
        if lines > self.limit(16_000_000, 8) { Err(Cause::GzipBomb) } else { Ok(()) }
    }

    pub fn check_memory(&self, bytes: u64) -> Result<(), Cause> {
        self.check_memory_with_base(bytes, MEMORY_BYTES)
    }

    /// For a macrocell file, whose size in memory is known before any is taken. Real ones are built
    /// of thousands of nodes and can be huge, while a bomb needs only a few dozen.
    pub fn check_expansion(&self, bytes: u64, nodes: usize) -> Result<(), Cause> {
        let base = MEMORY_BYTES + nodes as u64 * MIB / 4;
        self.check_memory_with_base(bytes, base.min(MAX_EXPANDED_BYTES))
    }

    fn check_memory_with_base(&self, bytes: u64, base: u64) -> Result<(), Cause> {
        let limit = self.limit(base, 32);
        if bytes > limit {
            let limit = limit / MIB;
            return Err(Cause::TooLarge(format!(
                "its cells take more than {limit} MiB, the limit for a file of this size"
            )));
        }
        Ok(())
    }

    pub fn check_population(&self, cells: u64) -> Result<(), Cause> {
        let limit = self.limit(1 << 34, 256);
        if cells > limit {
            return Err(Cause::TooLarge(format!(
                "it has more than {limit} live cells, the limit for a file of this size"
            )));
        }
        Ok(())
    }
}

/// A coordinate, unless it is too far from the origin.
pub fn coordinate(value: impl Into<i128>) -> Result<i64, Cause> {
    let near = i64::try_from(value.into()).ok();
    near.filter(|value| (-MAX_COORDINATE..=MAX_COORDINATE).contains(value)).ok_or_else(too_far)
}

/// Whether a file can give the cells' position. A spaceship can fly out of reach.
pub fn is_within_reach(cells: &Pattern) -> bool {
    cells.bounds().is_none_or(|live| {
        [live.left, live.top, live.right() - 1, live.bottom() - 1]
            .into_iter()
            .all(|side| coordinate(side).is_ok())
    })
}

/// Moves on within a file's box, which may reach from the least coordinate to the greatest.
pub fn advance(from: i64, by: u64) -> Result<i64, Cause> {
    from.checked_add_unsigned(by).filter(|&to| to <= 2 * MAX_COORDINATE + 1).ok_or_else(too_far)
}

fn too_far() -> Cause {
    Cause::Syntax("a count or coordinate is too large: the limit is 2^60".into())
}
