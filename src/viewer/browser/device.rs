//! Opens the page's graphics device: on WebGPU where the browser offers it, and otherwise on WebGL2.

use wgpu::Backend;

use super::host;
use crate::gpu::adapter::{self, AdapterChoice};
use crate::gpu::{Gpu, GpuError, Shape};
use crate::viewer::device_restart::{ATTEMPTS, PAUSE, Remedy};

pub async fn open() -> Result<Gpu, GpuError> {
    match on(Backend::BrowserWebGpu, true).await {
        Ok(gpu) => Ok(gpu),
        Err(_) => on(Backend::Gl, false).await,
    }
}

/// Waits for the same kind of device to come back, and in the end takes any.
/// WebGL2 is the only other adapter that a page can ask for.
pub async fn reopen(old: &Gpu, remedy: Remedy) -> Option<Gpu> {
    let backend = old.adapter.get_info().backend;
    if remedy == Remedy::OtherAdapter {
        return if backend == Backend::Gl { None } else { on(Backend::Gl, false).await.ok() };
    }
    for _ in 1..ATTEMPTS {
        if let Ok(gpu) = on(backend, old.can_compute() && remedy != Remedy::NoKernels).await {
            return Some(gpu);
        }
        host::sleep(PAUSE.as_millis() as u32).await;
    }
    open().await.ok()
}

async fn on(backend: Backend, may_compute: bool) -> Result<Gpu, GpuError> {
    let choice = AdapterChoice { backend: Some(backend), ..AdapterChoice::default() };
    if backend == Backend::BrowserWebGpu && !host::has_webgpu() {
        return Err(GpuError::NoBackend(backend));
    }
    let instance =
        choice.instance(wgpu::InstanceDescriptor::new_with_display_handle(Box::new(Display)));
    // A WebGL2 device belongs to one canvas, and a canvas keeps its first context, even a lost one.
    let canvas = wgpu::SurfaceTarget::Canvas(host::new_canvas());
    let surface = (backend == Backend::Gl).then(|| instance.create_surface(canvas).ok()).flatten();
    let options = wgpu::RequestAdapterOptions {
        power_preference: wgpu::PowerPreference::HighPerformance,
        compatible_surface: surface.as_ref(),
        ..Default::default()
    };
    let adapter =
        instance.request_adapter(&options).await.map_err(|_| GpuError::NoBackend(backend))?;
    let limits = adapter::limits_for(&adapter, may_compute);
    let mut gpu = Gpu::on(instance, adapter, limits).await?;
    gpu.on_warning = host::warn;
    Ok(kernel().map_or(gpu.clone(), |shape| gpu.forcing(shape)))
}

/// The shape of kernel that the page's address asks for.
pub fn kernel() -> Option<Shape> {
    host::option("kernel").as_deref().and_then(Shape::named)
}

/// A page has one display, which needs no handle.
#[derive(Debug)]
struct Display;

impl wgpu::rwh::HasDisplayHandle for Display {
    fn display_handle(&self) -> Result<wgpu::rwh::DisplayHandle<'_>, wgpu::rwh::HandleError> {
        Ok(wgpu::rwh::DisplayHandle::web())
    }
}
