//! The hardware layer: the device, the grid's textures, and the kernels of `shaders/`.
//!
//! A [`Grid`] holds the cells in two textures that swap roles. A [`Stepper`] advances it, the jobs
//! of `write/` change it, and each [`Query`] of `read/` brings something back from it. All of them
//! encode their work into a [`Batch`] of limited cost, whose budget the [`Pacer`] sets. The GPU
//! engine is made of those. The renderer needs only a [`Gpu`] and plain [`Commands`], which work on
//! an adapter with no compute shaders too.
//!
//! This folder may use `life`, `budget`, and the rule circuits of `cpu`. It knows nothing of
//! generations or history.

mod device;
mod grid;
mod read;
mod stamps;
mod step;
mod work;
mod write;

pub use device::error::GpuError;
pub use device::{Gpu, adapter};
pub use grid::Grid;
pub use grid::area::Area;
pub use read::Query;
pub use read::activity::ActivityQuery;
pub use read::change_map::ChangeMap;
pub use read::changes::ChangeQuery;
pub use read::count::CountQuery;
pub use read::download::Download;
pub use read::population_map::PopulationMapQuery;
pub use read::still::StillQuery;
pub use stamps::{CellCheck, Stamp, StampLayout};
pub use step::circuit::{COSTLIEST_RULE, Gates};
pub use step::config::StepConfig;
pub use step::shape::Shape;
pub use step::{Stepper, life_kernel};
pub use work::batch::Batch;
pub use work::commands::Commands;
pub use work::compiler::BackgroundCompiler;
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
