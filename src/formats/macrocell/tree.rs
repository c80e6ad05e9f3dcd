//! Checks the nodes of a macrocell file, and makes a pattern of them that stays a tree.

use super::CENTRE;
use crate::formats::error::{Cause, syntax};
use crate::formats::limits::{self, Limits};
use crate::life::{LEAF_LEVEL, Pattern, QuadtreeBuilder};

/// A root is far above this only in a file that was made to waste time.
const MAX_LEVEL: u32 = 126;

/// One line of the file.
#[derive(Clone, Copy, Default)]
struct Node {
    level: u32,
    /// Its number in the pattern's tree, from the level of a leaf on.
    number: u32,
    /// Up to the level of a leaf: its cells, in a leaf's top-left corner.
    cells: u64,
}

pub struct Tree {
    /// By their numbers in the file. Node 0 is empty space of any level.
    nodes: Vec<Node>,
    builder: QuadtreeBuilder,
    limits: Limits,
}

impl Tree {
    pub fn new(limits: Limits) -> Self {
        Self { nodes: vec![Node::default()], builder: QuadtreeBuilder::default(), limits }
    }

    /// A node that is smaller than a leaf has its cells in the leaf's top-left corner.
    pub fn add_leaf(&mut self, level: u32, cells: u64) -> Result<(), Cause> {
        let number = if level == LEAF_LEVEL { self.builder.push_leaf(cells) } else { 0 };
        self.add(Node { level, number, cells })
    }

    pub fn add_branch(&mut self, level: u32, numbers: [u32; 4]) -> Result<(), Cause> {
        if level == 0 {
            return Err(syntax!("no node has level 0, so the file is damaged: download it again"));
        }
        if level > MAX_LEVEL {
            return Err(Cause::TooLarge(format!("it is over 2^{MAX_LEVEL} cells wide")));
        }
        let mut quarters = [Node::default(); 4];
        for (quarter, number) in quarters.iter_mut().zip(numbers).filter(|it| it.1 != 0) {
            let earlier = self.nodes.get(number as usize).filter(|node| node.level == level - 1);
            *quarter = *earlier.ok_or_else(|| {
                syntax!(
                    "node {number} is not an earlier node of level {}, so a line is missing or \
                     damaged: download the file again",
                    level - 1
                )
            })?;
        }
        if level <= LEAF_LEVEL {
            let placed =
                (0..).zip(quarters).map(|(at, it)| it.cells << ((at / 2 * 8 + at % 2) << it.level));
            return self.add_leaf(level, placed.sum());
        }
        let number = self.builder.push_branch(level, quarters.map(|quarter| quarter.number));
        self.add(Node { level, number, cells: 0 })
    }

    fn add(&mut self, node: Node) -> Result<(), Cause> {
        self.nodes.push(node);
        self.limits.check_memory(size_of_val(&self.nodes[..]) as u64 + self.builder.bytes())
    }

    /// The pattern of the last node, which is the root.
    pub fn finish(mut self) -> Result<Pattern, Cause> {
        let root = self.nodes.pop().unwrap_or_default();
        if self.nodes.iter().any(|node| node.level >= root.level) {
            let sign = "the last node is not the root of all the others. Download it again";
            return Err(Cause::Truncated(sign.into()));
        }
        if root.level == 0 {
            return Ok(Pattern::default());
        }
        let number = match root.level {
            ..LEAF_LEVEL => self.builder.push_leaf(root.cells),
            _ => root.number,
        };
        // A root that is smaller than a leaf has its middle nearer to that leaf's corner.
        let shift = 4 - (1 << (root.level.min(LEAF_LEVEL) - 1));
        let cells = self.builder.finish(
            number,
            root.level.max(LEAF_LEVEL),
            (CENTRE.0 + shift, CENTRE.1 + shift),
        );
        cells.filter(Pattern::is_within_reach).ok_or_else(limits::too_far)
    }
}
