//! The options that choose a graphics device, its kernel and the engine, and opening that device.
//!
//! [`DeviceArgs`] is part of every command that uses a GPU. [`tuning`] finds the fastest shape of
//! kernel, and remembers it. This folder may use `gpu`, `engine`, `world` and the store's kernel cache.

mod engine;
pub mod kernel_source;
pub mod tuning;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use wgpu::Backend;

use super::failure::bad_input;
use super::terminal::warn;
use super::values::one_of;
use crate::engine::EngineChoice;
use crate::gpu::adapter::AdapterChoice;
use crate::gpu::{Gpu, GpuError, Shape};

pub use engine::{HeadlessEngine, drawn_engines};

const BACKENDS: [(&str, Backend); 4] = [
    ("vulkan", Backend::Vulkan),
    ("metal", Backend::Metal),
    ("dx12", Backend::Dx12),
    ("gl", Backend::Gl),
];

#[derive(clap::Args)]
pub struct DeviceArgs {
    /// The graphics adapter: its number in `lifescope doctor`, or a part of its name [default: the fastest]
    #[arg(long, help_heading = "Device", value_name = "N|NAME", allow_negative_numbers = true)]
    adapter: Option<String>,
    /// The graphics interface [default: the best that the adapter has]
    #[arg(long, help_heading = "Device", value_parser = one_of(&BACKENDS))]
    backend: Option<Backend>,
    /// The shape of the step kernel [default: the one that was measured to be fastest]
    #[arg(long, help_heading = "Device", value_name = "SHAPE", value_parser = shapes())]
    pub kernel: Option<Shape>,
}

fn shapes() -> impl TypedValueParser<Value = Shape> {
    PossibleValuesParser::new(Shape::all().map(|shape| shape.name))
        .try_map(|name| Shape::named(&name).ok_or("unknown shape"))
}

pub fn no_display() -> wgpu::InstanceDescriptor {
    wgpu::InstanceDescriptor::new_without_display_handle_from_env()
}

impl DeviceArgs {
    pub fn are_given(&self) -> bool {
        self.adapter.is_some() || self.backend.is_some() || self.kernel.is_some()
    }

    /// These options as arguments, to pass on to another `lifescope` command.
    pub fn to_arguments(&self) -> Vec<String> {
        let values = [
            self.adapter.as_deref(),
            self.backend.map(Backend::to_str),
            self.kernel.map(|k| k.name),
        ];
        let options = ["adapter", "backend", "kernel"].into_iter().zip(values);
        options.filter_map(|(option, value)| Some(format!("--{option}={}", value?))).collect()
    }

    pub fn choice(&self) -> AdapterChoice {
        AdapterChoice { adapter: self.adapter.clone(), backend: self.backend, must_compute: false }
    }

    /// The device with the kernel that is given, or else the best that can be found within a second.
    pub fn tuned(&self, gpu: &Gpu) -> Gpu {
        if self.kernel.is_some() { gpu.clone() } else { tuning::quickly(gpu) }
    }

    /// A device that can serve this choice of engine.
    pub fn open(
        &self,
        descriptor: wgpu::InstanceDescriptor,
        engine: EngineChoice,
    ) -> anyhow::Result<Gpu> {
        let choice = AdapterChoice { must_compute: engine == EngineChoice::Gpu, ..self.choice() };
        let opened = pollster::block_on(Gpu::open(descriptor, &choice));
        let mut gpu = opened.map_err(|error| match error {
            GpuError::NoSuchAdapter { .. } => bad_input(error),
            _ => error.into(),
        })?;
        gpu.on_warning = |message| warn(message);
        Ok(self.kernel.map_or(gpu.clone(), |shape| gpu.forcing(shape)))
    }
}
