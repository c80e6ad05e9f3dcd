//! The graphics device, and the choice of engine.

use std::fmt;

use crate::api::Error;
use crate::engine::{EngineChoice, EngineFactory, Engines, HashLifeUse};
use crate::gpu::adapter::{self, AdapterChoice};
use crate::gpu::{Gpu, GpuError};
use crate::life::Setup;
use crate::units::Bytes;

/// A graphics device. Clones share it and its compiled kernels, so open one for all worlds.
#[derive(Clone)]
pub struct Device {
    pub(super) gpu: Gpu,
    pub(super) engines: Engines,
    pub(super) max_memory: Bytes,
}

/// What computes a world's generations. Each gives the same cells, and the device draws them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Engine {
    /// A compute shader on the device.
    Gpu,
    /// All cores of the CPU, with vector instructions.
    Cpu,
    /// For huge or regular patterns and far generations. It has only the open plane, so a world with
    /// edges runs on the device's usual engine.
    HashLife,
}

impl Engine {
    pub(super) fn of(factory: &EngineFactory) -> Self {
        match factory {
            EngineFactory::Gpu(_) => Self::Gpu,
            EngineFactory::HashLife => Self::HashLife,
            _ => Self::Cpu,
        }
    }
}

impl Device {
    /// Opens the fastest adapter, which is a software one if there is no other. No display is needed.
    /// Its worlds run on [`Engine::Gpu`] if it is hardware with compute shaders, and otherwise on
    /// [`Engine::Cpu`]. One on the open plane goes over to [`Engine::HashLife`] where that is better.
    ///
    /// # Errors
    /// [`NoAdapter`](crate::ErrorKind::NoAdapter) if there is none.
    pub fn open() -> Result<Self, Error> {
        let descriptor = wgpu::InstanceDescriptor::new_without_display_handle_from_env();
        let gpu = pollster::block_on(Gpu::open(descriptor, &AdapterChoice::default()))
            .map_err(Error::gpu)?;
        Ok(Self {
            engines: EngineChoice::Auto.engines(&gpu, false),
            gpu,
            max_memory: Setup::DEFAULT_MAX_MEMORY,
        })
    }

    /// Sets the engine of each new world.
    ///
    /// # Errors
    /// [`NoAdapter`](crate::ErrorKind::NoAdapter) for [`Engine::Gpu`], if the adapter has no compute
    /// shaders.
    pub fn with_engine(self, engine: Engine) -> Result<Self, Error> {
        let choice = match engine {
            Engine::Cpu => EngineChoice::Cpu,
            Engine::HashLife => EngineChoice::HashLife,
            Engine::Gpu if self.gpu.can_compute() => EngineChoice::Gpu,
            Engine::Gpu => {
                return Err(Error::gpu(GpuError::NoCompute(adapter::describe(&self.gpu.adapter))));
            }
        };
        Ok(Self { engines: choice.engines(&self.gpu, false), ..self })
    }

    /// The engine of each new world.
    pub fn engine(&self) -> Engine {
        match self.engines.hashlife {
            HashLifeUse::OnOpenPlane => Engine::HashLife,
            _ => Engine::of(&self.engines.dense),
        }
    }

    /// Sets how many bytes each new world on the open plane may grow to, as a grid at 2 bits a cell or
    /// as HashLife's nodes. The default is 1 GiB.
    #[must_use]
    pub fn with_max_memory(self, bytes: u64) -> Self {
        Self { max_memory: Bytes(bytes), ..self }
    }

    /// The adapter's name.
    pub fn name(&self) -> String {
        self.gpu.name()
    }
}

impl fmt::Debug for Device {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Device").field("name", &self.name()).finish_non_exhaustive()
    }
}
