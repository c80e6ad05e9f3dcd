//! A measure of how much is still going on in a world.

/// Counts of the cells in a square in the middle of a grid.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Activity {
    pub live: u32,
    /// The live cells that are part of no still life and of no oscillator of period 2 or 3. Such a
    /// cell has something within one cell of it that will differ in two generations, and something
    /// that will in three.
    pub active: u32,
}

impl Activity {
    /// A soup is much the same everywhere, so a sample this large speaks for any grid.
    pub const SAMPLE_SIDE: u32 = 2048;
}
