//! Opens a device, and creates the buffers, textures and pipelines that live on it.
//!
//! [`Gpu`] is the handle that all other GPU code takes. [`adapter`] chooses the hardware, and a
//! failure of any kind becomes a [`GpuError`]. Of the rest of `gpu`, this folder knows only the
//! kernels that it caches.

pub mod adapter;
pub mod error;
mod health;

use std::collections::HashMap;
use std::pin::pin;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::task::{Context, Poll, Waker};

use crate::gpu::grid::texel_at;
use crate::gpu::kernel::Kernel;
use crate::gpu::step::self_test::Fault;
use crate::gpu::{Area, Gates, GpuError, Shader, Shape};
use adapter::AdapterChoice;
use health::Health;

/// A device and its queue. Clones share them.
#[derive(Clone)]
pub struct Gpu {
    pub instance: wgpu::Instance,
    pub adapter: wgpu::Adapter,
    pub device: wgpu::Device,
    pub queue: wgpu::Queue,
    /// Called when a kernel has failed its self-test, and a simpler one takes over.
    pub on_warning: fn(&str),
    /// Whether steps skip the tiles that are at rest. A benchmark turns it off, to price that.
    pub skips_tiles: bool,
    /// What the step kernels are written for. Every kind works on every device.
    pub gates: Gates,
    pub(in crate::gpu) batches_in_flight: Arc<AtomicU32>,
    software: bool,
    is_integrated: bool,
    can_compute: bool,
    shape: Shape,
    /// Whether even small grids use `shape` and skip tiles, as large ones do. Tests and benchmarks
    /// need that.
    is_shape_forced: bool,
    health: Health,
    kernels: Arc<Mutex<Kernels>>,
    /// Sees each file that goes into a shader, and may change it.
    #[cfg(test)]
    pub(in crate::gpu) tamper: Option<Tamper>,
}

#[cfg(test)]
type Tamper = Arc<dyn Fn(&Shader, String) -> String + Send + Sync>;

#[derive(Default)]
struct Kernels {
    /// With the driver's words for each that it could not compile.
    pipelines: HashMap<Kernel, (wgpu::ComputePipeline, Option<String>)>,
    render_pipelines: HashMap<(Shader, wgpu::TextureFormat), wgpu::RenderPipeline>,
    /// The outcome of each step kernel's self-test: what it got wrong, if anything.
    verdicts: HashMap<Kernel, Option<Fault>>,
}

impl Gpu {
    pub async fn open(
        descriptor: wgpu::InstanceDescriptor,
        choice: &AdapterChoice,
    ) -> Result<Self, GpuError> {
        let instance = choice.instance(descriptor);
        let adapter = choice.pick(&adapter::list(&instance).await)?;
        let limits = adapter::limits(&adapter);
        Self::on(instance, adapter, limits).await
    }

    /// A new device on this adapter.
    pub async fn on(
        instance: wgpu::Instance,
        adapter: wgpu::Adapter,
        required_limits: wgpu::Limits,
    ) -> Result<Self, GpuError> {
        let info = adapter.get_info();
        log::info!("adapter: {}", adapter::describe(&adapter));
        // A browser gives no less than its defaults, whatever is asked.
        let can_compute =
            adapter::can_compute(&adapter) && required_limits.max_compute_workgroup_size_x > 0;
        let (device, queue) = adapter
            .request_device(&wgpu::DeviceDescriptor { required_limits, ..Default::default() })
            .await
            .map_err(|error| GpuError::not_started(info.name, error.to_string()))?;

        let health = Health::of(&device);
        let software = adapter::is_software(&adapter);
        Ok(Self {
            instance,
            adapter,
            device,
            queue,
            on_warning: |message| log::warn!("{message}"),
            skips_tiles: true,
            gates: Gates::of_vendor(info.vendor),
            batches_in_flight: Arc::default(),
            software,
            can_compute,
            is_integrated: info.device_type == wgpu::DeviceType::IntegratedGpu,
            shape: Shape::candidates(software)[0],
            is_shape_forced: false,
            health,
            kernels: Arc::default(),
            #[cfg(test)]
            tamper: None,
        })
    }

    /// Opens a device to replace this one, which has failed, on the best of the adapters that
    /// `is_wanted` and that will start. This one's own comes first, and there the new device can run
    /// the GPU engine only if it `may_compute`.
    pub async fn reopen(
        &self,
        descriptor: wgpu::InstanceDescriptor,
        is_wanted: impl Fn(&wgpu::Adapter) -> bool,
        may_compute: bool,
    ) -> Result<Self, GpuError> {
        // A reset driver may not serve the old instance again.
        let instance = AdapterChoice::default().instance(descriptor);
        let is_same = |other: &_| adapter::describe(other) == adapter::describe(&self.adapter);
        let mut adapters = adapter::list(&instance).await;
        adapters.retain(is_wanted);
        adapters.sort_by_key(|other| !is_same(other));
        let mut last_error = GpuError::NoAdapter;
        for other in adapters {
            let limits = adapter::limits_for(&other, may_compute || !is_same(&other));
            match Self::on(instance.clone(), other.clone(), limits).await {
                Ok(mut gpu) => {
                    gpu.on_warning = self.on_warning;
                    if is_same(&other) {
                        (gpu.shape, gpu.is_shape_forced) = (self.shape, self.is_shape_forced);
                    }
                    return Ok(gpu);
                }
                Err(error) => last_error = error,
            }
        }
        Err(last_error)
    }

    /// A handle to the same device, on which all but small grids step with this shape of kernel.
    pub fn preferring(&self, shape: Shape) -> Self {
        Self { shape, is_shape_forced: false, ..self.clone() }
    }

    /// A handle to the same device, on which every grid steps with this shape of kernel.
    pub fn forcing(&self, shape: Shape) -> Self {
        Self { shape, is_shape_forced: true, ..self.clone() }
    }

    pub fn shape(&self) -> Shape {
        self.shape
    }

    pub(in crate::gpu) fn is_shape_forced(&self) -> bool {
        self.is_shape_forced
    }

    pub fn name(&self) -> String {
        self.adapter.get_info().name
    }

    /// Whether the "GPU" is a program on the CPU, such as lavapipe.
    pub fn is_software(&self) -> bool {
        self.software
    }

    /// Whether it can run the GPU engine. WebGL2 and OpenGL 3.3 can only draw.
    pub fn can_compute(&self) -> bool {
        self.can_compute
    }

    /// About how many invocations it takes to keep the device busy.
    pub(in crate::gpu) fn enough_invocations(&self) -> u64 {
        if self.software {
            128
        } else if self.is_integrated {
            1 << 14
        } else {
            1 << 17
        }
    }

    /// Whether batches are on the device. Their time is measured when the device is polled, so
    /// someone should poll it often while they are.
    pub fn has_batches(&self) -> bool {
        self.batches_in_flight.load(Relaxed) > 0
    }

    /// Invocations in a workgroup. A software adapter gives a workgroup to one thread, so small
    /// ones spread best. 64 fills a wave on every GPU.
    pub fn workgroup(&self) -> u32 {
        if self.software { 8 } else { 64 }
    }

    /// Gives the device's error, if it has failed.
    pub fn check(&self) -> Result<(), GpuError> {
        self.health.check()
    }

    /// Runs code that is known to panic on a failed device, and gives the failure instead.
    pub fn guard<T>(&self, work: impl FnOnce() -> T) -> Result<T, GpuError> {
        self.health.guard(work)
    }

    /// Marks the device as failed, unless it is already.
    pub fn fail(&self, cause: GpuError) {
        self.health.note(cause);
    }

    /// Frees all of the device's memory at once, whoever still holds on to it.
    pub fn abandon(&self) {
        _ = self.guard(|| {
            self.device.destroy();
            self.device.poll(wgpu::PollType::wait_indefinitely())
        });
    }

    /// Runs the callbacks of finished work, without blocking.
    pub fn poll(&self) -> Result<(), GpuError> {
        self.poll_with(wgpu::PollType::Poll)
    }

    /// Blocks until all submitted work is done.
    pub fn wait(&self) -> Result<(), GpuError> {
        self.poll_with(wgpu::PollType::wait_indefinitely())
    }

    pub(in crate::gpu) fn poll_with(&self, how: wgpu::PollType) -> Result<(), GpuError> {
        self.check()?;
        if let Err(error) = self.guard(|| self.device.poll(how))? {
            self.fail(GpuError::Failed(error.to_string()));
        }
        self.check()
    }

    /// Gives `None` if the device has no memory for what `create` makes.
    pub(in crate::gpu) fn try_allocate<T>(&self, create: impl FnOnce() -> T) -> Option<T> {
        let (resource, error) = self.catching(wgpu::ErrorFilter::OutOfMemory, create);
        error.is_none().then_some(resource)
    }

    /// Gives what `create` makes, and its first error of one kind. A native device answers at once. A
    /// browser answers too late, and there the error surfaces as a fault on first use.
    fn catching<T>(
        &self,
        kind: wgpu::ErrorFilter,
        create: impl FnOnce() -> T,
    ) -> (T, Option<wgpu::Error>) {
        let scope = self.device.push_error_scope(kind);
        let made = create();
        match pin!(scope.pop()).poll(&mut Context::from_waker(Waker::noop())) {
            Poll::Ready(error) => (made, error),
            Poll::Pending => (made, None),
        }
    }

    /// Compiles a kernel, the first time that it is asked for. If the driver cannot, the device fails.
    pub fn pipeline(&self, kernel: Kernel) -> wgpu::ComputePipeline {
        let (pipeline, error) = self.compiled(kernel);
        error.into_iter().for_each(|error| self.fail(GpuError::Failed(error)));
        pipeline
    }

    /// The same for a kernel that has a substitute. The error is in the driver's words.
    pub(in crate::gpu) fn try_pipeline(&self, kernel: Kernel) -> Result<(), String> {
        self.compiled(kernel).1.map_or(Ok(()), Err)
    }

    pub(in crate::gpu) fn has_compiled(&self, kernel: &Kernel) -> bool {
        self.kernels().pipelines.contains_key(kernel)
    }

    fn compiled(&self, kernel: Kernel) -> (wgpu::ComputePipeline, Option<String>) {
        let known = self.kernels().pipelines.get(&kernel).cloned();
        // Other threads go on using the cache meanwhile.
        known.unwrap_or_else(|| {
            let compile = || self.catching(wgpu::ErrorFilter::Validation, || kernel.compile(self));
            // On the web, wgpu panics if a scope catches an internal error.
            let ((pipeline, invalid), internal) = match cfg!(target_family = "wasm") {
                true => (compile(), None),
                false => self.catching(wgpu::ErrorFilter::Internal, compile),
            };
            let error = internal.or(invalid).map(|error| error.to_string());
            self.kernels().pipelines.entry(kernel).or_insert((pipeline, error)).clone()
        })
    }

    /// The pipeline that draws with a shader into a format. `compile` makes it the first time.
    pub fn render_pipeline(
        &self,
        shader: Shader,
        format: wgpu::TextureFormat,
        compile: impl FnOnce(&Shader) -> wgpu::RenderPipeline,
    ) -> wgpu::RenderPipeline {
        let pipelines = &mut self.kernels().render_pipelines;
        pipelines.entry((shader, format)).or_insert_with_key(|key| compile(&key.0)).clone()
    }

    pub(in crate::gpu) fn pipeline_count(&self) -> usize {
        let kernels = self.kernels();
        kernels.pipelines.len() + kernels.render_pipelines.len()
    }

    /// The outcome of a kernel's self-test, or `None` if it has had none yet.
    pub(in crate::gpu) fn verdict(&self, kernel: &Kernel) -> Option<Option<Fault>> {
        self.kernels().verdicts.get(kernel).cloned()
    }

    pub(in crate::gpu) fn record_verdict(&self, kernel: Kernel, wrong: Option<Fault>) {
        self.kernels().verdicts.insert(kernel, wrong);
    }

    /// How many kernels have failed their self-test.
    pub fn failed_self_tests(&self) -> usize {
        self.kernels().verdicts.values().flatten().count()
    }

    fn kernels(&self) -> MutexGuard<'_, Kernels> {
        self.kernels.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn buffer(&self, label: &str, size: u64, usage: wgpu::BufferUsages) -> wgpu::Buffer {
        let descriptor =
            wgpu::BufferDescriptor { label: Some(label), size, usage, mapped_at_creation: false };
        self.device.create_buffer(&descriptor)
    }

    /// The contents arrive before the next submission. Mapping the buffer at its creation would
    /// panic on a failed device.
    pub(in crate::gpu) fn buffer_of(
        &self,
        label: &str,
        contents: &[u8],
        usage: wgpu::BufferUsages,
    ) -> wgpu::Buffer {
        let buffer =
            self.buffer(label, contents.len() as u64, usage | wgpu::BufferUsages::COPY_DST);
        self.queue.write_buffer(&buffer, 0, contents);
        buffer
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

    /// A 2D texture that shaders read, and that a kernel, a render pass or the host may write.
    pub fn canvas(
        &self,
        label: &str,
        size: glam::UVec2,
        format: wgpu::TextureFormat,
    ) -> wgpu::TextureView {
        use wgpu::TextureUsages as Usages;
        let mut usage = Usages::TEXTURE_BINDING | Usages::RENDER_ATTACHMENT | Usages::COPY_DST;
        usage.set(Usages::STORAGE_BINDING, self.can_compute());
        self.texture(label, [size.x, size.y, 1], format, usage).create_view(&Default::default())
    }

    /// Writes texels, given in reading order, to an area of a canvas. They arrive before the next
    /// submission.
    pub fn upload(&self, canvas: &wgpu::TextureView, area: Area, texels: &[u8]) {
        let ([x, y], [width, height]) = (area.min.into(), area.size().into());
        let bytes_per_row = Some(texels.len() as u32 / height);
        self.queue.write_texture(
            texel_at(canvas.texture(), wgpu::Origin3d { x, y, z: 0 }),
            texels,
            wgpu::TexelCopyBufferLayout { bytes_per_row, ..Default::default() },
            wgpu::Extent3d { width, height, depth_or_array_layers: 1 },
        );
    }
}

#[cfg(test)]
mod for_tests;
