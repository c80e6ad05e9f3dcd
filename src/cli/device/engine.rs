//! Turns `--engine` and the device's options into an engine.

use anyhow::anyhow;
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};

use super::{DeviceArgs, no_display, tuning};
use crate::cli::failure::bad_input;
use crate::cli::remedy::explained;
use crate::cli::terminal::warn;
use crate::engine::{EngineChoice, EngineFactory, Engines, HashLifeUse};
use crate::gpu::adapter::{self, AdapterChoice};
use crate::gpu::{Gpu, GpuError};

/// The engines of a command that draws nothing, and so may need no device.
#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum HeadlessEngine {
    /// gpu if the machine has a real GPU or a device is chosen, and otherwise cpu; hashlife where that is better
    Auto,
    /// The compute shader
    Gpu,
    /// All cores, with vector instructions. It needs no graphics driver
    Cpu,
    /// For huge or regular patterns and far generations, on the open plane
    Hashlife,
    /// The naive and slow engine that the others are tested against
    Reference,
}

/// The parser for `--engine` in a command that draws.
pub fn drawn_engines() -> impl TypedValueParser<Value = EngineChoice> {
    let values = EngineChoice::ALL.map(|(name, choice)| {
        PossibleValue::new(name).help(match choice {
            EngineChoice::Auto => {
                "gpu on graphics hardware that has compute shaders, and otherwise cpu; hashlife where that is better"
            }
            EngineChoice::Gpu => "The compute shader",
            EngineChoice::Cpu => "All cores, with vector instructions. The adapter only draws",
            EngineChoice::HashLife => "For huge or regular patterns and far generations, on the open plane",
        })
    });
    PossibleValuesParser::new(values).try_map(|name| {
        let named = EngineChoice::ALL.into_iter().find(|it| it.0.eq_ignore_ascii_case(&name));
        named.map(|it| it.1).ok_or("unknown engine")
    })
}

impl HeadlessEngine {
    /// With `auto`, HashLife is used only if `may_switch`.
    pub fn open(self, device: &DeviceArgs, may_switch: bool) -> anyhow::Result<Engines> {
        let hashlife = match self {
            Self::Hashlife => HashLifeUse::OnOpenPlane,
            Self::Auto if may_switch && !device.are_given() => HashLifeUse::WhenBetter,
            _ => HashLifeUse::Never,
        };
        Ok(Engines { dense: self.open_dense(device)?, hashlife })
    }

    fn open_dense(self, device: &DeviceArgs) -> anyhow::Result<EngineFactory> {
        Ok(match (self, device.are_given()) {
            (Self::Gpu, _) | (Self::Auto, true) => {
                EngineFactory::Gpu(device.tuned(&device.open(no_display(), EngineChoice::Gpu)?))
            }
            (Self::Cpu | Self::Hashlife | Self::Reference, true) => {
                return Err(bad_input(anyhow!(
                    "--adapter, --backend and --kernel are for the GPU. Leave them out, or use --engine gpu"
                )));
            }
            (Self::Cpu | Self::Hashlife, _) => EngineFactory::cpu(),
            (Self::Reference, _) => EngineFactory::Reference,
            (Self::Auto, _) => match pollster::block_on(hardware_gpu()) {
                Ok(gpu) => gpu.map_or(EngineFactory::cpu(), EngineFactory::Gpu),
                Err(error) => {
                    warn(format_args!("{}. The CPU engine runs instead", explained(&error)));
                    EngineFactory::cpu()
                }
            },
        })
    }
}

async fn hardware_gpu() -> Result<Option<Gpu>, GpuError> {
    let instance = AdapterChoice::default().instance(no_display());
    let best = adapter::list(&instance).await.into_iter().next();
    let Some(best) = best.filter(|best| adapter::can_compute(best) && !adapter::is_software(best))
    else {
        return Ok(None);
    };
    let mut gpu = Gpu::on(instance, best.clone(), adapter::limits(&best)).await?;
    gpu.on_warning = |message| warn(message);
    Ok(Some(tuning::quickly(&gpu)))
}

impl DeviceArgs {
    /// The engine that a command which draws was given, if any. To name a kernel is to name the GPU's.
    pub fn engine(&self, given: Option<EngineChoice>) -> anyhow::Result<Option<EngineChoice>> {
        match (given, self.kernel) {
            (Some(EngineChoice::Cpu | EngineChoice::HashLife), Some(_)) => Err(bad_input(anyhow!(
                "--kernel is for the GPU engine. Leave it out, or use --engine gpu"
            ))),
            (_, Some(_)) => Ok(Some(EngineChoice::Gpu)),
            (given, None) => Ok(given),
        }
    }

    /// The device, tuned if this choice leads to the GPU engine.
    pub fn tuned_for(&self, gpu: &Gpu, engine: EngineChoice) -> Gpu {
        engine.on(gpu).gpu().map_or(gpu.clone(), |gpu| self.tuned(gpu))
    }
}
