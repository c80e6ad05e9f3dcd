//! The graphics device, and the choice of engine.

use std::fmt;

use crate::api::Error;
use crate::engine::{EngineChoice, EngineFactory};
use crate::gpu::adapter::{self, AdapterChoice};
use crate::gpu::{Gpu, GpuError};
use crate::life::Setup;
use crate::units::Bytes;

/// A graphics device. Clones share it and its compiled kernels, so open one for all worlds.
#[derive(Clone)]
pub struct Device {
    pub(super) gpu: Gpu,
    pub(super) factory: EngineFactory,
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
}

impl Device {
    /// Opens the fastest adapter, which is a software one if there is no other. No display is needed.
    /// Its worlds run on [`Engine::Gpu`] if it is hardware with compute shaders, and otherwise on
    /// [`Engine::Cpu`].
    ///
    /// # Errors
    /// [`NoAdapter`](crate::ErrorKind::NoAdapter) if there is none.
    pub fn open() -> Result<Self, Error> {
        let descriptor = wgpu::InstanceDescriptor::new_without_display_handle_from_env();
        let gpu = pollster::block_on(Gpu::open(descriptor, &AdapterChoice::default()))
            .map_err(Error::gpu)?;
        Ok(Self {
            factory: EngineChoice::Auto.on(&gpu),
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
        let factory = match engine {
            Engine::Cpu => EngineChoice::Cpu.on(&self.gpu),
            Engine::Gpu if self.gpu.can_compute() => EngineFactory::Gpu(self.gpu.clone()),
            Engine::Gpu => {
                return Err(Error::gpu(GpuError::NoCompute(adapter::describe(&self.gpu.adapter))));
            }
        };
        Ok(Self { factory, ..self })
    }

    /// The engine of each new world.
    pub fn engine(&self) -> Engine {
        self.factory.gpu().map_or(Engine::Cpu, |_| Engine::Gpu)
    }

    /// Sets how many bytes the grid of each new world on the open plane may grow to, at 2 bits a
    /// cell. The default is 1 GiB.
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
