//! Keeps the app alive when the graphics device fails. eframe ties a window to one device, so the
//! platform opens a new window on a new device, and the [`SharedApp`] moves into it.

use std::cell::RefCell;
use std::rc::Rc;
use std::time::Duration;

use eframe::{egui, egui_wgpu};
use web_time::Instant;

use super::app::{App, Host};
use super::{Opening, Preferences};
use crate::gpu::{Gpu, GpuError};
use crate::world::WorldError;

/// A driver takes some seconds to reset, so a new device is asked for this many times, [`PAUSE`]
/// apart.
pub const ATTEMPTS: u32 = 12;
pub const PAUSE: Duration = Duration::from_millis(500);
/// Failures that are closer together than this are taken to have one cause.
const FAILURE_INTERVAL: Duration = Duration::from_secs(120);

/// A shared handle to the app, which is empty until the first window opens. eframe owns a clone.
pub struct SharedApp<H>(Rc<RefCell<Option<App<H>>>>);

impl<H> Clone for SharedApp<H> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

impl<H: Host> SharedApp<H> {
    pub fn new() -> Self {
        Self(Rc::default())
    }

    pub fn with<T>(&self, work: impl FnOnce(&mut App<H>) -> T) -> Option<T> {
        self.0.try_borrow_mut().ok()?.as_mut().map(work)
    }

    /// Puts the app in a new window. `first` creates the app, and is `None` for every later
    /// window.
    pub fn enter(
        &self,
        context: &eframe::CreationContext,
        gpu: &Gpu,
        first: Option<(Opening, Preferences)>,
        host: impl FnOnce(&Gpu) -> H,
    ) -> Result<(), WorldError> {
        let state = context.wgpu_render_state.as_ref();
        let format = state.map_or(wgpu::TextureFormat::Bgra8Unorm, |state| state.target_format);
        let (ctx, device) = (&context.egui_ctx, (gpu, format));
        match first {
            Some((opening, preferences)) => {
                self.0.replace(Some(App::new(ctx, device, opening, preferences, host)?));
                Ok(())
            }
            None => self.with(|app| app.move_to(ctx, device, host)).unwrap_or(Ok(())),
        }
    }
}

impl<H: Host> eframe::App for SharedApp<H> {
    fn logic(&mut self, ctx: &egui::Context, frame: &mut eframe::Frame) {
        self.with(|app| app.logic(ctx, frame));
    }

    fn ui(&mut self, ui: &mut egui::Ui, frame: &mut eframe::Frame) {
        self.with(|app| app.ui(ui, frame));
    }

    fn on_exit(&mut self) {
        self.with(App::on_exit);
    }

    fn clear_color(&self, visuals: &egui::Visuals) -> [f32; 4] {
        self.with(|app| app.clear_color(visuals)).unwrap_or_default()
    }
}

/// Has eframe paint with this device.
pub fn egui_setup(gpu: &Gpu) -> egui_wgpu::WgpuSetup {
    let Gpu { instance, adapter, device, queue, .. } = gpu.clone();
    egui_wgpu::WgpuSetupExisting { instance, adapter, device, queue }.into()
}

/// What to try after a device has failed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Remedy {
    NewDevice,
    /// A device that only draws. The world then runs on the CPU engine.
    NoKernels,
    OtherAdapter,
}

/// Counts device failures that come in quick succession.
#[derive(Default)]
pub struct FailureCount {
    count: u32,
    last: Option<Instant>,
}

impl FailureCount {
    /// Records a failure. The more there have been, the more the remedy gives up.
    pub fn note(&mut self, error: &GpuError) -> Remedy {
        let is_close =
            self.last.replace(Instant::now()).is_some_and(|it| it.elapsed() < FAILURE_INTERVAL);
        self.count = if is_close { self.count + 1 } else { 1 };
        // Such as a kernel that the driver cannot compile, which it never will.
        let is_repeatable = matches!(error, GpuError::Failed(_));
        match self.count {
            1 => Remedy::NewDevice,
            2 | 3 if !is_repeatable => Remedy::NewDevice,
            2..=4 => Remedy::NoKernels,
            _ => {
                self.count = 0;
                Remedy::OtherAdapter
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::Remedy::*;
    use super::*;

    #[test]
    fn repeated_failures_give_up_the_kernels_and_then_the_adapter() {
        let remedies = |error| {
            let mut failures = FailureCount::default();
            [(); 6].map(|()| failures.note(&error))
        };
        let after_losses = [NewDevice, NewDevice, NewDevice, NoKernels, OtherAdapter, NewDevice];
        assert_eq!(remedies(GpuError::Lost), after_losses);
        assert_eq!(remedies(GpuError::Failed("no".into()))[..2], [NewDevice, NoKernels]);
    }
}
