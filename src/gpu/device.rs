//! Opens a device, and turns its failures into errors rather than panics.

use std::collections::HashMap;
use std::pin::pin;
use std::sync::{Arc, Mutex, OnceLock};
use std::task::{Context, Poll, Waker};

use super::GpuError;
use super::kernel::Kernel;

/// A device and its queue. Clones share them.
#[derive(Clone)]
pub struct Gpu {
    pub instance: wgpu::Instance,
    pub adapter: wgpu::Adapter,
    pub device: wgpu::Device,
    pub queue: wgpu::Queue,
    software: bool,
    /// The first error that nothing caught. The device is not to be trusted after it.
    fault: Arc<OnceLock<GpuError>>,
    pipelines: Arc<Mutex<HashMap<Kernel, wgpu::ComputePipeline>>>,
}

impl Gpu {
    /// Opens the fastest adapter, with no tie to a display.
    pub async fn headless() -> Result<Self, GpuError> {
        Self::open(wgpu::InstanceDescriptor::new_without_display_handle_from_env()).await
    }

    pub async fn open(mut descriptor: wgpu::InstanceDescriptor) -> Result<Self, GpuError> {
        // Checking indirect dispatches costs a pass each, and ours are bounded by construction.
        descriptor.flags.remove(wgpu::InstanceFlags::VALIDATION_INDIRECT_CALL);
        let instance = wgpu::Instance::new(descriptor);
        let adapters = instance.enumerate_adapters(wgpu::Backends::all()).await;
        let adapter =
            adapters.into_iter().filter(can_compute).min_by_key(rank).ok_or(GpuError::NoAdapter)?;
        let info = adapter.get_info();

        let offered = adapter.limits();
        let required_limits = wgpu::Limits {
            max_buffer_size: offered.max_buffer_size,
            max_storage_buffer_binding_size: offered.max_storage_buffer_binding_size,
            max_texture_array_layers: offered.max_texture_array_layers,
            // A step binds five. WebGPU promises eight.
            max_storage_buffers_per_shader_stage: 5,
            ..wgpu::Limits::downlevel_defaults().using_resolution(offered)
        };
        let (device, queue) = adapter
            .request_device(&wgpu::DeviceDescriptor { required_limits, ..Default::default() })
            .await
            .map_err(|error| GpuError::NoDevice { adapter: info.name, cause: error.to_string() })?;

        let fault = Arc::new(OnceLock::new());
        let (on_error, on_loss) = (fault.clone(), fault.clone());
        device.on_uncaptured_error(Arc::new(move |error| {
            on_error.get_or_init(|| match error {
                wgpu::Error::OutOfMemory { .. } => GpuError::OutOfMemory,
                other => GpuError::Failed(other.to_string()),
            });
        }));
        device.set_device_lost_callback(move |_, message| {
            on_loss.get_or_init(|| GpuError::Failed(format!("it was lost ({message})")));
        });
        let software = info.device_type == wgpu::DeviceType::Cpu;
        Ok(Self { instance, adapter, device, queue, software, fault, pipelines: Arc::default() })
    }

    pub fn name(&self) -> String {
        self.adapter.get_info().name
    }

    /// Whether the "GPU" is a program on the CPU, such as lavapipe.
    pub fn is_software(&self) -> bool {
        self.software
    }

    /// Invocations in a workgroup. A software adapter gives a workgroup to one thread, so small
    /// ones spread best. 64 fills a wave on every GPU.
    pub fn workgroup(&self) -> u32 {
        if self.software { 8 } else { 64 }
    }

    /// Fails if the device has.
    pub fn check(&self) -> Result<(), GpuError> {
        self.fault.get().cloned().map_or(Ok(()), Err)
    }

    /// Runs the callbacks of finished work, without blocking.
    pub fn poll(&self) -> Result<(), GpuError> {
        self.poll_with(wgpu::PollType::Poll)
    }

    /// Blocks until all submitted work is done.
    pub fn wait(&self) -> Result<(), GpuError> {
        self.poll_with(wgpu::PollType::wait_indefinitely())
    }

    pub(super) fn poll_with(&self, how: wgpu::PollType) -> Result<(), GpuError> {
        // wgpu panics if it is asked to poll a lost device.
        self.check()?;
        self.device.poll(how).map_err(|error| GpuError::Failed(error.to_string()))?;
        self.check()
    }

    /// Gives `None` if the device has no memory for what `create` makes.
    pub(super) fn try_allocate<T>(&self, create: impl FnOnce() -> T) -> Option<T> {
        let scope = self.device.push_error_scope(wgpu::ErrorFilter::OutOfMemory);
        let resource = create();
        // A native device answers at once. A late answer surfaces as a fault on first use.
        let answer = pin!(scope.pop()).poll(&mut Context::from_waker(Waker::noop()));
        (!matches!(answer, Poll::Ready(Some(_)))).then_some(resource)
    }

    /// Compiles a kernel, the first time that it is asked for.
    pub fn pipeline(&self, kernel: Kernel) -> wgpu::ComputePipeline {
        let mut pipelines = self.pipelines.lock().unwrap_or_else(|poisoned| poisoned.into_inner());
        pipelines.entry(kernel).or_insert_with_key(|kernel| kernel.compile(self)).clone()
    }

    pub(super) fn pipeline_count(&self) -> usize {
        self.pipelines.lock().map_or(0, |pipelines| pipelines.len())
    }

    pub fn buffer(&self, label: &str, size: u64, usage: wgpu::BufferUsages) -> wgpu::Buffer {
        let descriptor =
            wgpu::BufferDescriptor { label: Some(label), size, usage, mapped_at_creation: false };
        self.device.create_buffer(&descriptor)
    }

    /// A 2D texture with one mip level.
    pub fn texture(
        &self,
        label: &str,
        [width, height, depth_or_array_layers]: [u32; 3],
        format: wgpu::TextureFormat,
        usage: wgpu::TextureUsages,
    ) -> wgpu::Texture {
        self.device.create_texture(&wgpu::TextureDescriptor {
            label: Some(label),
            size: wgpu::Extent3d { width, height, depth_or_array_layers },
            mip_level_count: 1,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format,
            usage,
            view_formats: &[],
        })
    }

    /// A texture that one kernel writes and another shader reads.
    pub fn canvas(
        &self,
        label: &str,
        size: glam::UVec2,
        format: wgpu::TextureFormat,
    ) -> wgpu::TextureView {
        let usage = wgpu::TextureUsages::STORAGE_BINDING | wgpu::TextureUsages::TEXTURE_BINDING;
        self.texture(label, [size.x, size.y, 1], format, usage).create_view(&Default::default())
    }
}

fn can_compute(adapter: &wgpu::Adapter) -> bool {
    let needed = wgpu::DownlevelFlags::COMPUTE_SHADERS | wgpu::DownlevelFlags::INDIRECT_EXECUTION;
    adapter.get_downlevel_capabilities().flags.contains(needed)
}

/// Lower is better.
fn rank(adapter: &wgpu::Adapter) -> impl Ord + use<> {
    use wgpu::DeviceType::*;
    let info = adapter.get_info();
    let kind = [DiscreteGpu, IntegratedGpu, VirtualGpu, Other, Cpu]
        .iter()
        .position(|&k| k == info.device_type);
    (kind, info.backend == wgpu::Backend::Gl)
}

#[cfg(test)]
impl Gpu {
    /// The device that all tests share. With no adapter they fail.
    pub fn for_tests() -> Self {
        static SHARED: OnceLock<Gpu> = OnceLock::new();
        SHARED.get_or_init(|| pollster::block_on(Self::headless()).unwrap()).clone()
    }

    /// The same device, set up as the other kind of adapter would be, so that the workgroup and
    /// tile sizes of both kinds are tested on either.
    pub fn as_other_kind(&self) -> Self {
        static PIPELINES: OnceLock<Arc<Mutex<HashMap<Kernel, wgpu::ComputePipeline>>>> =
            OnceLock::new();
        let pipelines = PIPELINES.get_or_init(Arc::default).clone();
        Self { software: !self.software, pipelines, ..self.clone() }
    }
}
