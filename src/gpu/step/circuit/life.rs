//! The circuits for B3/S23. They were found by a search, one for each kind of hardware.
//!
//! WGSL has only gates of two inputs, and a compiler merges those into what its hardware has. Many
//! ways to write the same circuit defeat that, so check any change with `scripts/count-instructions`.

use crate::cpu::logic::{Cells, Conway, Line};

/// The logic instructions of a device.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Gates {
    /// Nothing is known but AND, OR, XOR and AND-NOT.
    Binary,
    /// AMD's, which also have `a ^ b ^ c`, `a | b | c` and `a & b | c`.
    Fused,
    /// NVIDIA's, which have every function of three inputs.
    Ternary,
}

impl Gates {
    /// From the maker's number on the PCI bus.
    pub fn of_vendor(vendor: u32) -> Self {
        match vendor {
            0x1002 => Self::Fused,
            0x10de => Self::Ternary,
            _ => Self::Binary,
        }
    }

    /// The next state of a cell that lies in the first line. Each `let` is one instruction.
    pub(super) fn life<W: Cells>(self, lines @ [a, b, c]: [Line<W>; 3], cell: W) -> W {
        match self {
            Self::Binary => Conway::gates(lines, cell),
            Self::Fused => {
                let carry = c.ones & b.ones;
                let odd = c.ones ^ b.ones ^ a.ones;
                let lively = odd | (cell & a.ones);
                let first = lively ^ b.twos ^ a.twos;
                let second = carry ^ first ^ c.twos;
                let third = second | (first & b.twos);
                let is_dead = third | (carry & c.twos);
                let either = is_dead | odd | cell;
                either ^ is_dead
            }
            Self::Ternary => {
                let odd = c.ones ^ (b.ones ^ a.ones);
                let mixed = (b.ones ^ c.ones) | (b.ones ^ a.ones);
                let first = c.ones & (c.twos ^ b.twos);
                let second = (a.twos & !(first & !mixed)) ^ mixed;
                let is_dead = (c.twos ^ b.twos) ^ (second | (b.twos & c.twos));
                (cell | odd) & !is_dead
            }
        }
    }
}
