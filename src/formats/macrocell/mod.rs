//! Golly's macrocell format: a quadtree with one node on each line, children first.
//!
//! A node of level n is 2^n cells wide. Nodes are numbered from 1, and 0 is empty space. The last
//! one is the root.

mod tree;
mod write;

pub use write::write;

use super::error::{Cause, excerpt, syntax};
use super::headers;
use super::lines::Lines;
use super::notes::{End, Notes};
use crate::life::{Cell, LEAF_LEVEL, Pattern};
use tree::Tree;

/// The top-left cell of the root's south-east quarter.
const CENTRE: Cell = (0, 1);

pub fn read(lines: &mut Lines, notes: &mut Notes) -> Result<(Pattern, End), Cause> {
    let mut tree = Tree::new(lines.limits.clone());
    while let Some(line) = lines.next()? {
        if line.text.starts_with(['.', '*', '$']) {
            tree.add_leaf(LEAF_LEVEL, leaf(line.text)?)?;
        } else if let Some([level, quarters @ ..]) = five_numbers(line.text) {
            match level {
                1 => tree.add_leaf(1, four_cells(quarters, notes)?)?,
                _ => tree.add_branch(level, quarters)?,
            }
        } else if headers::starts_with(line.text, "#FRAMES") {
            return Err(syntax!(
                "this macrocell file holds a timeline: delete the timeline in Golly and save again"
            ));
        } else if let Some(end) = notes.take_among_cells(line)? {
            return Ok((tree.finish()?, end));
        }
    }
    Ok((tree.finish()?, End::Marked))
}

/// Packs the leaf of a file with several states, such as LifeHistory's. Such a leaf is 2×2 cells,
/// which go into the top-left corner of an 8×8 one.
fn four_cells(states: [u32; 4], notes: &mut Notes) -> Result<u64, Cause> {
    states.into_iter().zip([0, 1, 8, 9]).try_fold(0, |bits, (state, bit)| {
        let is_alive = notes.is_alive(state).ok_or_else(|| {
            syntax!(
                "a cell is in state {state}, so this macrocell file is for a rule with more than \
                 two states: put the true rule in its #R line, or use Golly"
            )
        })?;
        Ok(bits | u64::from(is_alive) << bit)
    })
}

/// Parses a leaf such as `.*$..*$***$`.
fn leaf(text: &str) -> Result<u64, Cause> {
    let (mut bits, mut x, mut y) = (0, 0, 0);
    for byte in text.bytes() {
        match byte {
            b'$' if y < 8 => (x, y) = (0, y + 1),
            b'.' | b'*' if x < 8 && y < 8 => {
                bits |= u64::from(byte == b'*') << (8 * y + x);
                x += 1;
            }
            b' ' | b'\t' => {}
            _ => {
                return Err(syntax!(
                    "{} is not a leaf node, which has up to 8 rows of up to 8 dots and stars, each \
                     closed by $: download the file again",
                    excerpt(text)
                ));
            }
        }
    }
    Ok(bits)
}

fn five_numbers(text: &str) -> Option<[u32; 5]> {
    let numbers = text.split_ascii_whitespace().take(6).map(|word| word.parse().ok());
    numbers.collect::<Option<Vec<_>>>()?.try_into().ok()
}
