//! Chooses an engine, and starts it.

use std::fmt;
use std::time::Duration;

use super::cpu::{Allocator, CpuEngine};
#[cfg(feature = "gpu")]
use super::gpu::GpuEngine;
use super::reference::ReferenceEngine;
use super::{Engine, EngineError, Load};
use crate::cpu::dense::{DenseGrid, Method};
#[cfg(feature = "gpu")]
use crate::gpu::{Gpu, Grid};

/// Which engine a user wants, for a world that is drawn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum EngineChoice {
    /// The GPU engine on graphics hardware that can run it, and otherwise the CPU engine.
    #[default]
    Auto,
    Gpu,
    Cpu,
}

/// One kind of engine, with all that it needs to start.
#[derive(Clone)]
pub enum EngineFactory {
    #[cfg(feature = "gpu")]
    Gpu(Gpu),
    Cpu {
        method: Method,
        /// The longest side of a grid, which may be all that a device can draw.
        max_side: u32,
    },
    Reference,
}

/// How an engine is driven.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Pacing {
    /// By a caller that waits for it. Slices are long.
    Throughput,
    /// By a window, which must not wait. Slices should take about this long.
    Frames(Duration),
}

impl EngineChoice {
    pub const ALL: [(&str, Self); 3] =
        [("auto", Self::Auto), ("gpu", Self::Gpu), ("cpu", Self::Cpu)];

    pub fn name(self) -> &'static str {
        Self::ALL[self as usize].0
    }

    /// The engine for a world that this device draws. One with no compute shaders leaves no choice.
    #[cfg(feature = "gpu")]
    pub fn on(self, gpu: &Gpu) -> EngineFactory {
        let wants_gpu = self == Self::Gpu || (self == Self::Auto && !gpu.is_software());
        match wants_gpu && gpu.can_compute() {
            true => EngineFactory::Gpu(gpu.clone()),
            false => {
                EngineFactory::Cpu { method: Method::fastest(), max_side: Grid::max_side(gpu) }
            }
        }
    }
}

impl EngineFactory {
    /// For a world that is not drawn.
    pub fn cpu() -> Self {
        Self::cpu_by(Method::fastest())
    }

    pub fn cpu_by(method: Method) -> Self {
        Self::Cpu { method, max_side: DenseGrid::MAX_SIDE }
    }

    pub fn start(&self, pacing: Pacing, load: Load) -> Result<Box<dyn Engine>, EngineError> {
        Ok(match self {
            #[cfg(feature = "gpu")]
            Self::Gpu(gpu) => Box::new(GpuEngine::new(gpu, pacing, load)?),
            &Self::Cpu { method, max_side } => {
                Box::new(CpuEngine::new(Allocator { method, pacing, max_side }, load)?)
            }
            Self::Reference => Box::new(ReferenceEngine::new(load)?),
        })
    }

    /// The longest side of a grid. `None` for an engine that has the open plane itself, and whose
    /// grid need not be kept ahead of the cells.
    pub fn max_side(&self) -> Option<u32> {
        match self {
            #[cfg(feature = "gpu")]
            Self::Gpu(gpu) => Some(Grid::max_side(gpu)),
            Self::Cpu { max_side, .. } => Some(*max_side),
            Self::Reference => None,
        }
    }

    /// As users spell it.
    pub fn name(&self) -> &'static str {
        match self {
            #[cfg(feature = "gpu")]
            Self::Gpu(_) => "gpu",
            Self::Cpu { .. } => "cpu",
            Self::Reference => "reference",
        }
    }

    /// The device that holds the cells, if one does.
    #[cfg(feature = "gpu")]
    pub fn gpu(&self) -> Option<&Gpu> {
        if let Self::Gpu(gpu) = self { Some(gpu) } else { None }
    }
}

impl fmt::Display for EngineFactory {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            #[cfg(feature = "gpu")]
            Self::Gpu(gpu) => write!(f, "the GPU engine, {}", gpu.name()),
            Self::Cpu { method, .. } => write!(f, "the CPU engine, {}", method.describe()),
            Self::Reference => f.write_str("the reference engine"),
        }
    }
}
