//! The desktop around the app: the event loop, monitors, and a thread that watches the device.

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Mutex;
use std::thread;
use std::time::Duration;

use eframe::{egui, egui_wgpu};
use winit::event_loop::EventLoop;
use winit::window::Fullscreen;

use super::monitor;
use crate::gpu::{Gpu, GpuError, Pacer};
use crate::life::Size;
use crate::viewer::app::{App, Host};
use crate::viewer::{Opening, Preferences};
use crate::world::WorldError;

#[derive(Debug, thiserror::Error)]
pub enum WindowError {
    #[error(
        "no display to open a window on. Start it from a desktop, or use `lifescope record` or \
         `lifescope run`, which need none"
    )]
    NoDisplay,
    #[error("there is no monitor {wanted:?}. Give --monitor one of: {known}")]
    NoSuchMonitor { wanted: String, known: String },
    #[error("the window failed: {0}. `lifescope record` makes pictures without one")]
    Failed(String),
    #[error(transparent)]
    World(#[from] WorldError),
}

impl From<GpuError> for WindowError {
    fn from(error: GpuError) -> Self {
        Self::World(error.into())
    }
}

pub struct WindowOptions {
    pub fullscreen: bool,
    /// A number from 1, or a part of a name.
    pub monitor: Option<String>,
    pub preferences: Preferences,
}

/// A display and a device that can draw on it.
pub struct Window {
    event_loop: EventLoop<eframe::UserEvent>,
    gpu: Gpu,
}

impl Window {
    pub fn connect<E: From<WindowError>>(
        open: impl FnOnce(wgpu::InstanceDescriptor) -> Result<Gpu, E>,
    ) -> Result<Self, E> {
        let event_loop =
            EventLoop::with_user_event().build().map_err(|_| WindowError::NoDisplay)?;
        let descriptor = wgpu::InstanceDescriptor::new_with_display_handle_from_env(Box::new(
            event_loop.owned_display_handle(),
        ));
        Ok(Self { gpu: open(descriptor)?, event_loop })
    }

    /// Shows a world until the window is closed. `opening` is told the size of the screen.
    pub fn show(
        self,
        options: WindowOptions,
        opening: impl FnOnce(&Gpu, Size) -> Result<Opening, GpuError>,
    ) -> Result<(), WindowError> {
        let Self { event_loop, gpu } = self;
        let Gpu { instance, adapter, device, queue, .. } = gpu.clone();
        let native = eframe::NativeOptions {
            viewport: egui::ViewportBuilder::default()
                .with_title("Lifescope")
                .with_app_id("lifescope")
                .with_inner_size([1280.0, 720.0])
                .with_min_inner_size([360.0, 360.0]),
            wgpu_options: egui_wgpu::WgpuConfiguration {
                wgpu_setup: egui_wgpu::WgpuSetupExisting { instance, adapter, device, queue }
                    .into(),
                surface: egui_wgpu::SurfaceConfig::LOW_LATENCY,
                ..Default::default()
            },
            dithering: false,
            ..Default::default()
        };
        let failure = Rc::new(RefCell::new(None));
        let create = |context: &eframe::CreationContext| {
            let screen = place_window(context, &options)?;
            let format = context
                .wgpu_render_state
                .as_ref()
                .map_or(wgpu::TextureFormat::Bgra8Unorm, |state| state.target_format);
            let host =
                |pacer: &Pacer| Desktop { watcher: watch_device(pacer), failure: failure.clone() };
            let (opening, preferences) = (opening(&gpu, screen)?, options.preferences.clone());
            Ok(App::new(&context.egui_ctx, (&gpu, format), opening, preferences, host)?)
        };
        let creator: eframe::AppCreator = Box::new(|context| match create(context) {
            Ok(app) => Ok(Box::new(app)),
            Err(error) => {
                *failure.borrow_mut() = Some(error);
                Err("the world could not start".into())
            }
        });
        if log::set_logger(&EFRAME_ERROR).is_ok() {
            log::set_max_level(log::LevelFilter::Error);
        }
        let mut application = eframe::create_native("Lifescope", native, creator, &event_loop);
        let outcome = event_loop.run_app(&mut application);
        drop(application);
        let other = EFRAME_ERROR.take().or(outcome.err().map(|error| error.to_string()));
        failure.take().or(other.map(WindowError::Failed)).map_or(Ok(()), Err)
    }
}

/// Puts the window on its monitor, and gives that monitor's size.
fn place_window(
    context: &eframe::CreationContext,
    options: &WindowOptions,
) -> Result<Size, WindowError> {
    const USUAL_SCREEN: Size = Size::new(1920, 1080);
    let Some(window) = context.winit_window() else { return Ok(USUAL_SCREEN) };
    let monitors: Vec<_> = window.available_monitors().collect();
    let monitor = match &options.monitor {
        Some(wanted) => {
            let names: Vec<_> =
                monitors.iter().map(|monitor| monitor.name().unwrap_or_default()).collect();
            let monitor = &monitors[monitor::choose(wanted, &names)?];
            window.set_outer_position(monitor.position());
            Some(monitor.clone())
        }
        None => window.current_monitor(),
    };
    if options.fullscreen {
        window.set_fullscreen(Some(Fullscreen::Borderless(monitor.clone())));
    }
    let size = monitor.as_ref().or(monitors.first()).map(|monitor| monitor.size());
    Ok(size
        .filter(|size| size.width.min(size.height) >= 200)
        .map_or(USUAL_SCREEN, |size| Size::new(size.width, size.height)))
}

struct Desktop {
    watcher: thread::Thread,
    failure: Rc<RefCell<Option<WindowError>>>,
}

impl Host for Desktop {
    fn submitted(&self) {
        self.watcher.unpark();
    }

    fn fail(&mut self, error: GpuError) {
        self.failure.borrow_mut().get_or_insert(error.into());
    }
}

/// Polls the device while it has work, so that the pacer learns how long batches take, and not
/// merely in which frame they ended.
fn watch_device(pacer: &Pacer) -> thread::Thread {
    let (gpu, is_busy) = (pacer.gpu().clone(), pacer.busy_signal());
    let watcher = thread::spawn(move || {
        loop {
            if !is_busy() {
                thread::park();
            } else if gpu.poll().is_ok() {
                thread::sleep(Duration::from_millis(1));
            } else {
                return;
            }
        }
    });
    watcher.thread().clone()
}

/// On an event loop that is not its own, eframe reports why it exits only to the log.
struct ExitReason(Mutex<Option<String>>);

static EFRAME_ERROR: ExitReason = ExitReason(Mutex::new(None));

impl ExitReason {
    fn take(&self) -> Option<String> {
        self.0.lock().ok()?.take()
    }
}

impl log::Log for ExitReason {
    fn enabled(&self, metadata: &log::Metadata) -> bool {
        metadata.target() == "eframe::native::run"
    }

    fn log(&self, record: &log::Record) {
        if let (true, Ok(mut reason)) = (self.enabled(record.metadata()), self.0.lock()) {
            *reason = Some(record.args().to_string());
        }
    }

    fn flush(&self) {}
}
