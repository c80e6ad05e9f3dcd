//! Combines, crops and measures squares. Each operation visits a node once, however often it occurs.

use rustc_hash::FxHashMap;

use super::leaf::Leaf;
use super::nodes::{Id, Nodes};
use super::table::{Entry, mix};
use super::{PLANE, PLANE_LEVEL};
use crate::life::{Ink, Rect};

/// One of the four sides of a square.
#[derive(Clone, Copy)]
struct Side {
    /// Otherwise it is the top or the bottom.
    is_upright: bool,
    /// Whether it is the right or the bottom.
    is_last: bool,
}

impl Side {
    /// Left, top, right and bottom.
    const ALL: [Self; 4] = [
        Self { is_upright: true, is_last: false },
        Self { is_upright: false, is_last: false },
        Self { is_upright: true, is_last: true },
        Self { is_upright: false, is_last: true },
    ];

    fn touches(self, quarter: usize) -> bool {
        let half = if self.is_upright { quarter % 2 } else { quarter / 2 };
        half == usize::from(self.is_last)
    }

    /// Turns a mask of a leaf's columns or rows so that bit 0 is on this side, or back again.
    fn facing(self, mask: u32) -> u32 {
        if self.is_last { mask.reverse_bits() } else { mask }
    }
}

impl Nodes {
    /// A square with the live cells of `stamp` set, cleared or flipped.
    pub fn stamped(&mut self, square: Id, stamp: Id, ink: Ink) -> Id {
        self.combine([square, stamp], ink, &mut FxHashMap::default())
    }

    fn combine(
        &mut self,
        pair @ [a, b]: [Id; 2],
        ink: Ink,
        seen: &mut FxHashMap<[Id; 2], Id>,
    ) -> Id {
        if b.is_empty() || (a.is_empty() && ink == Ink::Dead) {
            return a;
        } else if a.is_empty() || a == b {
            return if a == b && ink != Ink::Live { Id::EMPTY } else { b };
        } else if let Some(&id) = seen.get(&pair) {
            return id;
        }
        let id = if a.is_leaf() {
            let (a, b) = (self.leaf(a), self.leaf(b));
            self.add_leaf(&Leaf::from_rows(|y| match ink {
                Ink::Live => a.row(y) | b.row(y),
                Ink::Dead => a.row(y) & !b.row(y),
                Ink::Toggle => a.row(y) ^ b.row(y),
            }))
        } else {
            let (a, b) = (self.quarters(a), self.quarters(b));
            let quarters =
                std::array::from_fn(|index| self.combine([a[index], b[index]], ink, seen));
            self.join(quarters)
        };
        seen.insert(pair, id);
        id
    }

    /// A plane with only its cells in a rectangle.
    pub fn cropped(&mut self, plane: Id, rect: Rect) -> Id {
        let Some(rect) = rect.intersection(PLANE) else { return Id::EMPTY };
        let margins = [
            rect.left - PLANE.left,
            rect.top - PLANE.top,
            PLANE.right() - rect.right(),
            PLANE.bottom() - rect.bottom(),
        ];
        Side::ALL.into_iter().zip(margins).fold(plane, |plane, (side, margin)| {
            self.cut(plane, PLANE_LEVEL, (side, margin as u64), &mut FxHashMap::default())
        })
    }

    /// Clears a margin along one side.
    fn cut(
        &mut self,
        id: Id,
        level: u32,
        (side, margin): (Side, u64),
        seen: &mut FxHashMap<Id, Id>,
    ) -> Id {
        if id.is_empty() || margin == 0 {
            return id;
        } else if margin >= 1 << level {
            return Id::EMPTY;
        } else if let Some(&cut) = seen.get(&id) {
            return cut;
        }
        let cut = if id.is_leaf() {
            let (leaf, kept) = (self.leaf(id), side.facing(u32::MAX << margin));
            self.add_leaf(&Leaf::from_rows(|y| match side.is_upright {
                true => leaf.row(y) & kept,
                false => leaf.row(y) * (kept >> y & 1),
            }))
        } else {
            let mut quarters = self.quarters(id);
            for (index, quarter) in quarters.iter_mut().enumerate() {
                let margin = margin.saturating_sub(u64::from(!side.touches(index)) << (level - 1));
                *quarter = self.cut(*quarter, level - 1, (side, margin), seen);
            }
            self.join(quarters)
        };
        seen.insert(id, cut);
        cut
    }

    /// The smallest rectangle around the live cells of a square that lies at `place`.
    pub fn bounds(&self, id: Id, place: Rect) -> Option<Rect> {
        (!id.is_empty()).then(|| {
            let [left, top, right, bottom] = Side::ALL.map(|side| {
                self.gap(id, place.width.ilog2(), side, &mut FxHashMap::default()) as i64
            });
            Rect::between(
                place.left + left,
                place.top + top,
                place.right() - right,
                place.bottom() - bottom,
            )
        })
    }

    /// See [`Rect::REACH`].
    pub fn is_within_reach(&mut self, plane: Id) -> bool {
        self.trimmed(plane).is_some()
            || self.bounds(plane, PLANE).is_none_or(|it| Rect::REACH.contains(it))
    }

    /// The dead cells between one side and the nearest live cell.
    fn gap(&self, id: Id, level: u32, side: Side, seen: &mut FxHashMap<Id, u64>) -> u64 {
        if let Some(&gap) = seen.get(&id) {
            return gap;
        }
        let gap = if id.is_leaf() {
            let rows = (0..Leaf::SIDE).map(|y| (y, self.leaf(id).row(y)));
            let live = rows.fold(0, |live, (y, row)| {
                live | if side.is_upright { row } else { u32::from(row != 0) << y }
            });
            side.facing(live).trailing_zeros().into()
        } else {
            let mut within = |is_near: bool| {
                let quarters = self.quarters(id).into_iter().enumerate();
                let half = quarters
                    .filter(|&(index, id)| side.touches(index) == is_near && !id.is_empty());
                half.map(|(_, id)| self.gap(id, level - 1, side, seen)).min()
            };
            within(true).unwrap_or_else(|| (1 << (level - 1)) + within(false).unwrap_or(0))
        };
        seen.insert(id, gap);
        gap
    }

    /// A hash of a square's cells, which unlike its id outlasts a collection of garbage.
    pub fn fingerprint(&self, id: Id) -> u128 {
        let [low, high] = self.digest(id, &mut FxHashMap::default());
        u128::from(high) << 64 | u128::from(low)
    }

    fn digest(&self, id: Id, seen: &mut FxHashMap<Id, [u64; 2]>) -> [u64; 2] {
        if id.is_empty() {
            return [0; 2];
        } else if let Some(&digest) = seen.get(&id) {
            return digest;
        }
        let digest = if id.is_leaf() {
            let leaf = self.leaf(id);
            [leaf.hash(), leaf.words().iter().fold(1, |sum, &word| mix(sum, word))]
        } else {
            let parts = self.quarters(id).map(|quarter| self.digest(quarter, seen));
            [0, 1].map(|half| parts.iter().fold(half as u64, |sum, part| mix(sum, part[half])))
        };
        seen.insert(id, digest);
        digest
    }
}

/// Where the quarters of a square lie, in reading order.
#[inline(always)]
pub fn quarters_of(square: Rect) -> [Rect; 4] {
    let half = square.width / 2;
    let first = Rect { width: half, height: half, ..square };
    [(0, 0), (1, 0), (0, 1), (1, 1)]
        .map(|(x, y)| first.translated(x * half as i64, y * half as i64))
}

/// Calls `each` with each node of this level that has live cells and touches `rect`, and with its place.
pub fn visit(
    nodes: &Nodes,
    (id, place): (Id, Rect),
    rect: Rect,
    level: u32,
    each: &mut impl FnMut(Id, Rect),
) {
    if id.is_empty() || place.intersection(rect).is_none() {
        return;
    }
    if place.width == 1 << level {
        return each(id, place);
    }
    for quarter in nodes.quarters(id).into_iter().zip(quarters_of(place)) {
        visit(nodes, quarter, rect, level, each);
    }
}
