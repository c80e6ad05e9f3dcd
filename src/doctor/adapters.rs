//! What `doctor` says of each adapter.

use std::fmt;

use serde::Serialize;

use crate::gpu::adapter;
use crate::units::Bytes;

#[derive(Serialize)]
pub struct Adapter {
    /// For `--adapter`.
    pub number: usize,
    /// Whether it can run the GPU engine. Otherwise it can only draw.
    pub computes: bool,
    pub name: String,
    pub backend: &'static str,
    pub kind: &'static str,
    pub driver: String,
    limits: Limits,
}

#[derive(Serialize)]
struct Limits {
    texture_side: u32,
    texture_layers: u32,
    buffer_bytes: u64,
    workgroup_invocations: u32,
}

/// They are numbered in the order given.
pub fn described(adapters: Vec<wgpu::Adapter>) -> Vec<Adapter> {
    let describe = |(number, adapter): (usize, wgpu::Adapter)| {
        let (info, limits) = (adapter.get_info(), adapter.limits());
        Adapter {
            number,
            computes: adapter::can_compute(&adapter),
            name: info.name,
            backend: info.backend.to_str(),
            kind: match info.device_type {
                wgpu::DeviceType::DiscreteGpu => "discrete",
                wgpu::DeviceType::IntegratedGpu => "integrated",
                wgpu::DeviceType::VirtualGpu => "virtual",
                wgpu::DeviceType::Cpu => "software",
                wgpu::DeviceType::Other => "other",
            },
            driver: format!("{} {}", info.driver, info.driver_info).trim().to_owned(),
            limits: Limits {
                texture_side: limits.max_texture_dimension_2d,
                texture_layers: limits.max_texture_array_layers,
                buffer_bytes: limits.max_buffer_size,
                workgroup_invocations: limits.max_compute_invocations_per_workgroup,
            },
        }
    };
    (1..).zip(adapters).map(describe).collect()
}

impl fmt::Display for Adapter {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { number, computes, name, backend, kind, driver, limits } = self;
        writeln!(f, "  {number}  {name} on {backend}: {kind}, {driver}")?;
        if !computes {
            return write!(
                f,
                "     it has no compute shaders, so it draws what the CPU engine computes"
            );
        }
        write!(
            f,
            "     textures of {} a side in {} layers, buffers of {}, workgroups of {}",
            limits.texture_side,
            limits.texture_layers,
            Bytes(limits.buffer_bytes),
            limits.workgroup_invocations
        )
    }
}
