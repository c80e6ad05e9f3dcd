//! The GPU engine's hardware layer: the device, the grid's textures, and the kernels of `shaders/`.
//!
//! A [`Grid`] holds the cells in two textures that swap roles. A [`Stepper`] advances it, the jobs
//! of `write/` change it, and each [`Query`] of `read/` brings something back from it. All of them
//! encode their work into a [`Batch`] of limited cost, whose budget the [`Pacer`] sets. Only
//! [`Gpu::wait`] and the pacer's loops block, and no frame of the window calls them.
//!
//! This folder may use `life`, and the rule circuits of `cpu`. It knows nothing of generations,
//! history or pictures.

mod device;
mod grid;
mod read;
mod step;
mod work;
mod write;

pub use device::error::GpuError;
pub use device::{Gpu, adapter};
pub use grid::Grid;
pub use grid::area::Area;
pub use read::Query;
pub use read::activity::{Activity, ActivityQuery};
pub use read::change_map::{ChangeMap, Stamp};
pub use read::changes::{ChangeQuery, Changes};
pub use read::count::CountQuery;
pub use read::download::Download;
pub use read::population_map::PopulationMapQuery;
pub use read::still::StillQuery;
pub use step::Stepper;
pub use step::circuit::COSTLIEST_RULE;
pub use step::config::StepConfig;
pub use step::shape::Shape;
pub use work::batch::Batch;
pub use work::kernel;
pub use work::pacer::Pacer;
pub use work::readback::Readback;
#[cfg(test)]
pub use work::shader;
pub use work::shader::Shader;
pub use write::clear::ClearJob;
pub use write::copy::copy_overlap;
pub use write::shift::ShiftJob;
pub use write::snapshot::{CopyJob, Snapshot};
pub use write::sow::SoupJob;
pub use write::stamp::StampJob;
pub use write::upload::Upload;
