//! Chooses among a machine's adapters.

use crate::gpu::GpuError;

/// The storage buffers that a step binds. WebGPU promises eight.
const STEP_BUFFERS: u32 = 5;

/// Which adapter to take. The default is the fastest.
#[derive(Clone, Default)]
pub struct AdapterChoice {
    /// A number from 1 in [`list`], or a part of a name.
    pub adapter: Option<String>,
    /// Overrides `WGPU_BACKEND`.
    pub backend: Option<wgpu::Backend>,
    /// Whether it must run compute shaders. Otherwise it only has to draw.
    pub must_compute: bool,
}

impl AdapterChoice {
    pub fn instance(&self, mut descriptor: wgpu::InstanceDescriptor) -> wgpu::Instance {
        // Checking indirect dispatches costs a pass each, and ours are bounded by construction.
        descriptor.flags.remove(wgpu::InstanceFlags::VALIDATION_INDIRECT_CALL);
        // Some drivers swap to main memory, and crawl, where others would refuse a large grid.
        descriptor.memory_budget_thresholds.for_resource_creation = Some(97);
        descriptor.backends = self.backend.map_or(descriptor.backends, Into::into);
        wgpu::Instance::new(descriptor)
    }

    /// Picks the wanted adapter. `adapters` must come from [`list`], whose order gives them their
    /// numbers.
    pub fn pick(&self, adapters: &[wgpu::Adapter]) -> Result<wgpu::Adapter, GpuError> {
        let is_usable = |(_, adapter): &(_, &_)| !self.must_compute || can_compute(adapter);
        let usable: Vec<_> = (1usize..).zip(adapters).filter(is_usable).collect();
        let (_, first) = usable.first().ok_or(match self.backend {
            _ if !adapters.is_empty() => GpuError::NoCompute(describe(&adapters[0])),
            Some(backend) => GpuError::NoBackend(backend),
            None => GpuError::NoAdapter,
        })?;
        let Some(wanted) = &self.adapter else { return Ok((*first).clone()) };
        let by_number = usable.iter().find(|(number, _)| wanted.parse() == Ok(*number));
        // A single digit is taken only as a number, since most names hold one by chance.
        let by_name = usable.iter().filter(|_| !matches!(wanted.as_bytes(), [b'0'..=b'9'])).find(
            |(_, adapter)| adapter.get_info().name.to_lowercase().contains(&wanted.to_lowercase()),
        );
        by_number.or(by_name).map(|&(_, adapter)| adapter.clone()).ok_or_else(|| {
            let names = usable.iter().map(|(n, adapter)| format!("{n}: {}", describe(adapter)));
            GpuError::NoSuchAdapter {
                wanted: wanted.clone(),
                offered: names.collect::<Vec<_>>().join("; "),
            }
        })
    }
}

/// All adapters, the best first. Hardware that can only draw comes before software.
pub async fn list(instance: &wgpu::Instance) -> Vec<wgpu::Adapter> {
    use wgpu::DeviceType::*;
    let mut adapters = instance.enumerate_adapters(wgpu::Backends::all()).await;
    adapters.sort_by_key(|adapter| {
        let wgpu::AdapterInfo { device_type, vendor, backend, .. } = adapter.get_info();
        let kinds = [DiscreteGpu, IntegratedGpu, VirtualGpu, Other, Cpu];
        let kind = kinds.iter().position(|&kind| kind == device_type);
        (is_software(adapter), !can_compute(adapter), kind, backend_rank(backend, vendor))
    });
    adapters
}

/// The lowest is best. Vulkan comes before DirectX 12, whose usual shader compiler is slow. But Intel's
/// Vulkan drivers for Windows crash, older ones at the start and those of Arc at a resize.
fn backend_rank(backend: wgpu::Backend, vendor: u32) -> u32 {
    const INTEL: u32 = 0x8086;
    match backend {
        wgpu::Backend::Dx12 if vendor == INTEL => 0,
        wgpu::Backend::Dx12 => 2,
        wgpu::Backend::Gl => 3,
        _ => 1,
    }
}

pub fn can_compute(adapter: &wgpu::Adapter) -> bool {
    let needed = wgpu::DownlevelFlags::COMPUTE_SHADERS | wgpu::DownlevelFlags::INDIRECT_EXECUTION;
    adapter.get_downlevel_capabilities().flags.contains(needed)
        && adapter.limits().max_storage_buffers_per_shader_stage >= STEP_BUFFERS
}

/// Whether the "GPU" is a program on the CPU, such as lavapipe.
pub fn is_software(adapter: &wgpu::Adapter) -> bool {
    adapter.get_info().device_type == wgpu::DeviceType::Cpu
}

/// The adapter's name and its backend, such as "llvmpipe on vulkan".
pub fn describe(adapter: &wgpu::Adapter) -> String {
    let info = adapter.get_info();
    format!("{} on {}", info.name, info.backend)
}

/// The limits to request: the adapter's own sizes of textures and buffers, and otherwise the lowest
/// that WebGPU allows, or WebGL2 if it cannot compute.
pub fn limits(adapter: &wgpu::Adapter) -> wgpu::Limits {
    limits_for(adapter, true)
}

/// The same, for a device that only draws unless it `may_compute`.
pub fn limits_for(adapter: &wgpu::Adapter, may_compute: bool) -> wgpu::Limits {
    let offered = adapter.limits();
    if !(may_compute && can_compute(adapter)) {
        let max_buffer_size = offered.max_buffer_size;
        let least = wgpu::Limits::downlevel_webgl2_defaults().using_resolution(offered);
        return wgpu::Limits { max_buffer_size, ..least };
    }
    wgpu::Limits {
        max_buffer_size: offered.max_buffer_size,
        max_storage_buffer_binding_size: offered.max_storage_buffer_binding_size,
        max_texture_array_layers: offered.max_texture_array_layers,
        max_storage_buffers_per_shader_stage: STEP_BUFFERS,
        ..wgpu::Limits::downlevel_defaults().using_resolution(offered)
    }
}

#[cfg(test)]
mod tests {
    use wgpu::Backend::{Dx12, Gl, Vulkan};

    #[test]
    fn only_intel_takes_direct_x_before_vulkan() {
        let order = |vendor| {
            let mut backends = [Gl, Vulkan, Dx12];
            backends.sort_by_key(|&backend| super::backend_rank(backend, vendor));
            backends
        };
        assert_eq!([order(0x8086), order(0x10de)], [[Dx12, Vulkan, Gl], [Vulkan, Dx12, Gl]]);
    }
}
