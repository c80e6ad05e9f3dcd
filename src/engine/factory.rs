//! Chooses an engine, and starts it.

use std::fmt;
use std::time::Duration;

use super::cpu::{Allocator, CpuEngine};
#[cfg(feature = "gpu")]
use super::gpu::GpuEngine;
use super::hashlife::HashLifeEngine;
use super::reference::ReferenceEngine;
use super::{Engine, EngineError, Load};
use crate::cpu::dense::{DenseGrid, Method};
#[cfg(feature = "gpu")]
use crate::gpu::{Gpu, Grid};

/// Which engine a user wants, for a world that is drawn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum EngineChoice {
    /// The GPU engine on graphics hardware that can run it, and otherwise the CPU engine. HashLife takes
    /// over where it is better.
    #[default]
    Auto,
    Gpu,
    Cpu,
    /// On the open plane. A bounded grid runs as under `Auto`.
    HashLife,
}

/// The engines that one world may run on.
#[derive(Clone)]
pub struct Engines {
    pub dense: EngineFactory,
    pub hashlife: HashLifeUse,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum HashLifeUse {
    Never,
    WhenBetter,
    OnOpenPlane,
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
    HashLife,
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
    pub const ALL: [(&str, Self); 4] = [
        ("auto", Self::Auto),
        ("gpu", Self::Gpu),
        ("cpu", Self::Cpu),
        ("hashlife", Self::HashLife),
    ];

    pub fn name(self) -> &'static str {
        Self::ALL[self as usize].0
    }

    pub fn hashlife_use(self) -> HashLifeUse {
        match self {
            Self::Auto => HashLifeUse::WhenBetter,
            Self::Gpu | Self::Cpu => HashLifeUse::Never,
            Self::HashLife => HashLifeUse::OnOpenPlane,
        }
    }

    /// The engines for a world that this device draws. One that is to get dead edges when it is full
    /// `needs_grid`.
    #[cfg(feature = "gpu")]
    pub fn engines(self, gpu: &Gpu, needs_grid: bool) -> Engines {
        let hashlife = if needs_grid { HashLifeUse::Never } else { self.hashlife_use() };
        Engines { dense: self.on(gpu), hashlife }
    }

    /// The dense one of those. One with no compute shaders leaves no choice.
    #[cfg(feature = "gpu")]
    pub fn on(self, gpu: &Gpu) -> EngineFactory {
        let wants_gpu = self == Self::Gpu || (self != Self::Cpu && !gpu.is_software());
        match wants_gpu && gpu.can_compute() {
            true => EngineFactory::Gpu(gpu.clone()),
            false => {
                EngineFactory::Cpu { method: Method::fastest(), max_side: Grid::max_side(gpu) }
            }
        }
    }
}

/// That engine alone.
impl From<&EngineFactory> for Engines {
    fn from(factory: &EngineFactory) -> Self {
        Self { dense: factory.clone(), hashlife: HashLifeUse::Never }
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
            Self::HashLife => Box::new(HashLifeEngine::new(pacing, load)?),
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
            Self::HashLife | Self::Reference => None,
        }
    }

    /// As users spell it.
    pub fn name(&self) -> &'static str {
        match self {
            #[cfg(feature = "gpu")]
            Self::Gpu(_) => "gpu",
            Self::Cpu { .. } => "cpu",
            Self::HashLife => "hashlife",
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
            Self::HashLife => f.write_str("HashLife"),
            Self::Reference => f.write_str("the reference engine"),
        }
    }
}
