//! Turns `--engine` into something that can start engines.

use std::fmt;

use super::engine::{Engine, Naive, Shader};
use super::sliced::Sliced;
use crate::cli::failure::note;
use crate::cli::world_args::WhenFull;
use crate::cpu::dense::Method;
use crate::gpu::{Gpu, GpuError};
use crate::world::Setup;

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum EngineChoice {
    /// gpu if the machine has a real GPU, and otherwise cpu
    Auto,
    /// The compute shader
    Gpu,
    /// All cores, with vector instructions. It needs no graphics driver
    Cpu,
    /// The naive and slow engine that the others are tested against
    Reference,
}

pub enum Machine {
    Gpu(Gpu),
    Cpu(Method),
    Reference,
}

impl EngineChoice {
    pub fn open(self) -> anyhow::Result<Machine> {
        let cpu = Machine::Cpu(Method::fastest());
        Ok(match self {
            Self::Gpu => Machine::Gpu(pollster::block_on(Gpu::headless())?),
            Self::Cpu => cpu,
            Self::Reference => Machine::Reference,
            Self::Auto => match pollster::block_on(Gpu::headless()) {
                Ok(gpu) if !gpu.is_software() => Machine::Gpu(gpu),
                Ok(_) | Err(GpuError::NoAdapter) => cpu,
                Err(error) => {
                    note(format_args!("warning: {error}. The CPU engine runs instead"));
                    cpu
                }
            },
        })
    }
}

impl Machine {
    /// An engine that is ready for an advance of `generations`.
    pub fn start(
        &self,
        setup: Setup,
        when_full: WhenFull,
        generations: u64,
    ) -> anyhow::Result<Box<dyn Engine>> {
        Ok(match self {
            Self::Gpu(gpu) => Box::new(Shader::start(gpu, setup, when_full, generations)?),
            Self::Cpu(method) => Box::new(Sliced::start(*method, setup, when_full)?),
            Self::Reference => Box::new(Naive::start(setup)?),
        })
    }

    /// As `--engine` spells it.
    pub fn name(&self) -> &'static str {
        match self {
            Self::Gpu(_) => "gpu",
            Self::Cpu(_) => "cpu",
            Self::Reference => "reference",
        }
    }

    pub fn adapter(&self) -> Option<String> {
        if let Self::Gpu(gpu) = self { Some(gpu.name()) } else { None }
    }
}

impl fmt::Display for Machine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Gpu(gpu) => write!(f, "the GPU engine, {}", gpu.name()),
            Self::Cpu(method) => write!(f, "the CPU engine, {}", method.describe()),
            Self::Reference => f.write_str("the reference engine"),
        }
    }
}
