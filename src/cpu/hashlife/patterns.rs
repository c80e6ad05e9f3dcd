//! Turns patterns into nodes and back. A pattern that is a tree stays one.

use rustc_hash::FxHashMap;

use super::leaf::Leaf;
use super::nodes::{Id, Nodes};
use super::{PLANE_LEVEL, Stop};
use crate::life::{LEAF_LEVEL, NodeSink, Pattern, QuadtreeBuilder};

/// Gathers a pattern's leaves of 8×8 cells into HashLife's. Those stand for themselves.
struct Importer<'a> {
    nodes: &'a mut Nodes,
    max_bytes: u64,
    /// Squares of 16×16 cells as their four small leaves. The first is empty.
    sixteens: Vec<[u64; 4]>,
}

impl NodeSink for Importer<'_> {
    type Error = Stop;

    fn leaf(&mut self, cells: u64) -> Result<u64, Stop> {
        Ok(cells)
    }

    fn branch(&mut self, level: u32, quarters: [u64; 4]) -> Result<u64, Stop> {
        if self.nodes.bytes() + size_of_val(&self.sixteens[..]) as u64 > self.max_bytes {
            return Err(Stop::MemoryIsFull);
        }
        let id = match level {
            ..Leaf::LEVEL => {
                self.sixteens.push(quarters);
                return Ok(self.sixteens.len() as u64 - 1);
            }
            Leaf::LEVEL => self.nodes.add_leaf(&Leaf::from_rows(|y| {
                u32::from_le_bytes(std::array::from_fn(|x| {
                    let sixteen = self.sixteens[quarters[y / 16 * 2 + x / 2] as usize];
                    sixteen[y / 8 % 2 * 2 + x % 2].to_le_bytes()[y % 8]
                }))
            })),
            _ => self.nodes.join(quarters.map(|id| Id(id as u32))),
        };
        Ok(id.0.into())
    }
}

impl Nodes {
    /// The plane that has these cells, if all the nodes then fit in `max_bytes`.
    pub(super) fn import(&mut self, cells: &Pattern, max_bytes: u64) -> Result<Id, Stop> {
        let mut importer = Importer { nodes: self, max_bytes, sixteens: vec![[0; 4]] };
        Ok(Id(cells.to_nodes((0, 0), PLANE_LEVEL, &mut importer)? as u32))
    }

    /// The cells of a plane.
    pub fn export(&self, plane: Id) -> Pattern {
        let mut tree = QuadtreeBuilder::default();
        let root = self.send(plane, PLANE_LEVEL, &mut tree, &mut FxHashMap::default());
        tree.finish(root, PLANE_LEVEL, (0, 0)).unwrap_or_default()
    }

    fn send(
        &self,
        id: Id,
        level: u32,
        tree: &mut QuadtreeBuilder,
        seen: &mut FxHashMap<Id, u32>,
    ) -> u32 {
        if id.is_empty() {
            return 0;
        } else if let Some(&number) = seen.get(&id) {
            return number;
        }
        let number = if id.is_leaf() {
            send_part(self.leaf(id), Leaf::LEVEL, (0, 0), tree) as u32
        } else {
            let quarters =
                self.quarters(id).map(|quarter| self.send(quarter, level - 1, tree, seen));
            tree.push_branch(level, quarters)
        };
        seen.insert(id, number);
        number
    }
}

/// Sends the square of a leaf that has its corner at a cell.
fn send_part(leaf: &Leaf, level: u32, (x, y): (usize, usize), tree: &mut QuadtreeBuilder) -> u64 {
    let Ok(number) = if level == LEAF_LEVEL {
        match u64::from_le_bytes(std::array::from_fn(|row| (leaf.row(y + row) >> x) as u8)) {
            0 => Ok(0),
            cells => tree.leaf(cells),
        }
    } else {
        let half = 1 << (level - 1);
        match [0, 1, 2, 3]
            .map(|at| send_part(leaf, level - 1, (x + at % 2 * half, y + at / 2 * half), tree))
        {
            [0, 0, 0, 0] => Ok(0),
            quarters => tree.branch(level, quarters),
        }
    };
    number
}
