//! Writes a macrocell file, each node as soon as it is known.

use std::collections::HashMap;
use std::io::{self, Write};

use super::CENTRE;
use crate::formats::file::PatternFile;
use crate::life::NodeSink;

/// The most nodes that are remembered so that repeats can be shared. A soup has few repeats, and
/// would only fill the memory.
const MAX_REMEMBERED_NODES: usize = 1 << 22;

pub fn write(file: &PatternFile, out: &mut dyn Write) -> io::Result<()> {
    writeln!(out, "[M2] (lifescope {})", env!("CARGO_PKG_VERSION"))?;
    writeln!(out, "#R {}", file.rule_and_grid())?;
    if file.generation > 0 {
        writeln!(out, "#G {}", file.generation)?;
    }
    file.write_notes(["#N ", "#O ", "#C "], out)?;
    let mut writer = Writer { out, numbers: HashMap::new(), count: 0, line: Vec::new() };
    file.cells.to_nodes(CENTRE, file.cells.level_around(CENTRE), &mut writer).map(drop)
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Node {
    Leaf(u64),
    Branch(u32, [u64; 4]),
}

struct Writer<'a> {
    out: &'a mut dyn Write,
    numbers: HashMap<Node, u64>,
    count: u64,
    line: Vec<u8>,
}

impl NodeSink for Writer<'_> {
    type Error = io::Error;

    fn leaf(&mut self, cells: u64) -> io::Result<u64> {
        self.number(Node::Leaf(cells))
    }

    fn branch(&mut self, level: u32, quarters: [u64; 4]) -> io::Result<u64> {
        self.number(Node::Branch(level, quarters))
    }
}

impl Writer<'_> {
    /// Returns the node's number, and writes its line unless it has been written already.
    fn number(&mut self, node: Node) -> io::Result<u64> {
        if self.numbers.len() == MAX_REMEMBERED_NODES {
            self.numbers.clear();
        }
        let number = *self.numbers.entry(node).or_insert(self.count + 1);
        if number <= self.count {
            return Ok(number);
        }
        self.count = number;
        self.line.clear();
        match node {
            Node::Branch(level, [nw, ne, sw, se]) => {
                write!(self.line, "{level} {nw} {ne} {sw} {se}")?
            }
            Node::Leaf(bits) => {
                for row in &bits.to_le_bytes()[..8 - bits.leading_zeros() as usize / 8] {
                    let cells =
                        (0..8 - row.leading_zeros()).map(|x| b".*"[usize::from(row >> x & 1)]);
                    self.line.extend(cells.chain([b'$']));
                }
            }
        }
        self.line.push(b'\n');
        self.out.write_all(&self.line)?;
        Ok(number)
    }
}
