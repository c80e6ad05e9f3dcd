//! Reading from a grid on the device: its cells, or something about them.
//!
//! Every reader is a [`Query`]: [`Download`](download::Download) for the cells themselves,
//! [`CountQuery`](count::CountQuery), [`ChangeQuery`](changes::ChangeQuery),
//! [`StillQuery`](still::StillQuery), [`ActivityQuery`](activity::ActivityQuery) and
//! [`PopulationMapQuery`](population_map::PopulationMapQuery).
//! A [`ChangeMap`](change_map::ChangeMap) is no query, as it stays on the device for the
//! renderer. This folder may use the rest of `gpu`, and leaves the grid as it is.

pub mod activity;
pub mod change_map;
pub mod changes;
pub mod count;
pub mod download;
pub mod population_map;
mod scan;
pub mod still;

use crate::gpu::{Batch, GpuError, Grid};

/// A question about a grid, whose answer comes back from the device some batches later.
///
/// Call [`encode`](Self::encode) with each batch, and leave the grid unchanged until it says that it
/// is done. From then on the grid is free to step, while the answer is on its way.
pub trait Query {
    type Answer;

    /// Encodes as much as the batch has room for, and says whether all is encoded.
    fn encode(&mut self, batch: &mut Batch, grid: &Grid) -> bool;

    /// The answer, if it has arrived. This never waits.
    fn try_take(&mut self) -> Result<Option<Self::Answer>, GpuError>;

    /// The share that is encoded, from 0 to 1, for a query that can take long.
    fn progress(&self) -> f64 {
        0.0
    }
}
