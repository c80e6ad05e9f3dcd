//! The limits on the memory and the time that reading a file may take. `docs/files.md` states the
//! same numbers.
//!
//! A fixed limit would either refuse the largest soups or let a small file take gigabytes. So each
//! limit is a base, which any file gets, plus a share for each byte that has really been read.

use std::cell::Cell;
use std::rc::Rc;

use super::error::Cause;
use crate::life::Rect;

const MIB: u64 = 1 << 20;
const MEMORY_BYTES: u64 = 384 * MIB;
/// The live cells that any file may have in rows. A macrocell file stays a tree, and has no such limit.
pub const POPULATION: u64 = 1 << 34;
/// What any gzipped file may unpack to.
pub const UNPACKED_BYTES: u64 = 128 * MIB;
pub const MAX_LINE_BYTES: usize = 256 * MIB as usize;
/// The limit on all comments together. It also limits a line that is not ASCII, since such a line
/// has to be copied.
pub const MAX_COMMENT_BYTES: usize = 16 * MIB as usize;
/// The limit on consecutive blank lines.
pub const MAX_BLANK_LINES: u64 = 4_000_000;
pub const MAX_COORDINATE: i64 = -Rect::REACH.left;

/// The limits for one file. They grow with the bytes that have been read from it, counted before
/// any decompression. Clones share that count.
#[derive(Clone, Default)]
pub struct Limits {
    file_bytes: Rc<Cell<u64>>,
}

impl Limits {
    pub fn add_file_bytes(&self, bytes: usize) {
        self.file_bytes.set(self.file_bytes.get() + bytes as u64);
    }

    fn limit(&self, base: u64, per_file_byte: u64) -> u64 {
        base.saturating_add(self.file_bytes.get().saturating_mul(per_file_byte))
    }

    /// Checks how many bytes gzip has produced.
    pub fn check_unpacked(&self, bytes: u64) -> Result<(), Cause> {
        if bytes > self.limit(UNPACKED_BYTES, 100) { Err(Cause::GzipBomb) } else { Ok(()) }
    }

    /// Checks the number of lines. Short lines are the slowest text to read, and only a compressed
    /// file can have more lines than bytes.
    pub fn check_lines(&self, lines: u64) -> Result<(), Cause> {
        if lines > self.limit(16_000_000, 8) { Err(Cause::GzipBomb) } else { Ok(()) }
    }

    pub fn check_memory(&self, bytes: u64) -> Result<(), Cause> {
        let limit = self.limit(MEMORY_BYTES, 32);
        let too_large = || over_limit(format!("its cells take more than {} MiB", limit / MIB));
        if bytes > limit { Err(too_large()) } else { Ok(()) }
    }

    pub fn check_population(&self, cells: u64) -> Result<(), Cause> {
        let limit = self.limit(POPULATION, 256);
        let too_large = || over_limit(format!("it has more than {limit} live cells"));
        if cells > limit { Err(too_large()) } else { Ok(()) }
    }
}

fn over_limit(excess: String) -> Cause {
    Cause::TooLarge(format!("{excess}, the limit for a file of this size"))
}

/// Checks that a coordinate is within [`MAX_COORDINATE`] of the origin.
pub fn coordinate(value: impl Into<i128>) -> Result<i64, Cause> {
    let near = i64::try_from(value.into()).ok();
    near.filter(|value| (-MAX_COORDINATE..=MAX_COORDINATE).contains(value)).ok_or_else(too_far)
}

/// Adds a run's length to an offset within a file's box. The box may span the whole range of
/// coordinates, so an offset may be twice as large as a coordinate.
pub fn advance(from: i64, by: u64) -> Result<i64, Cause> {
    from.checked_add_unsigned(by).filter(|&to| to <= 2 * MAX_COORDINATE + 1).ok_or_else(too_far)
}

pub fn too_far() -> Cause {
    Cause::Syntax("a count or coordinate is too large: the limit is 2^60".into())
}
