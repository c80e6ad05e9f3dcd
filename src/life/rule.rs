//! A birth/survival rule.

use std::fmt;

/// One of the 2^18 rules in which a cell's fate depends on its own state and on how many of its
/// eight neighbours are alive.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Rule {
    birth: u16,
    survival: u16,
}

impl Rule {
    /// Conway's Life, B3/S23.
    pub const LIFE: Self = Self::from_masks(1 << 3, 1 << 2 | 1 << 3);

    /// Bit n of a mask stands for n live neighbours. Bits above 8 are ignored.
    pub const fn from_masks(birth: u16, survival: u16) -> Self {
        Self { birth: birth & 0x1ff, survival: survival & 0x1ff }
    }

    /// The births in bits 0 to 8, and the survivals in bits 9 to 17.
    pub fn bits(self) -> u32 {
        u32::from(self.birth) | u32::from(self.survival) << 9
    }

    /// The same rule with one digit added or removed: a survival count if `alive`, or else a birth
    /// count.
    pub fn toggled(self, alive: bool, neighbours: u32) -> Self {
        let bits = self.bits() ^ 1 << (neighbours + 9 * u32::from(alive));
        Self::from_masks(bits as u16, (bits >> 9) as u16)
    }

    /// Whether a cell is alive in the next generation.
    pub const fn next(self, alive: bool, neighbours: u32) -> bool {
        let mask = if alive { self.survival } else { self.birth };
        mask >> neighbours & 1 == 1
    }

    /// The counts of live neighbours that leave a dead or a live cell alive, ascending.
    pub fn counts(self, alive: bool) -> impl Iterator<Item = u32> {
        (0..=8).filter(move |&neighbours| self.next(alive, neighbours))
    }

    /// Whether empty space comes alive, which only a bounded grid can hold.
    pub fn has_b0(self) -> bool {
        self.next(false, 0)
    }
}

/// The canonical spelling, such as `B36/S23`.
impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (prefix, alive) in [("B", false), ("/S", true)] {
            f.write_str(prefix)?;
            for neighbours in self.counts(alive) {
                write!(f, "{neighbours}")?;
            }
        }
        Ok(())
    }
}

impl fmt::Debug for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
