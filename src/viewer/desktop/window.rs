//! Opens the window, and opens it again on a new device whenever one fails.

use std::cell::{Cell, RefCell};
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Weak};

use eframe::{EframeWinitApplication, UserEvent, egui, egui_wgpu};
use winit::application::ApplicationHandler;
use winit::error::EventLoopError;
use winit::event::{DeviceEvent, DeviceId, StartCause, WindowEvent};
use winit::event_loop::{ActiveEventLoop, EventLoop};
use winit::platform::run_on_demand::EventLoopExtRunOnDemand;
use winit::window::WindowId;

use super::device_poller::DevicePoller;
use super::exit_reason;
use super::placement::Placement;
use super::screen_watch::ScreenWatch;
use crate::gpu::{Gpu, GpuError, adapter};
use crate::life::Size;
use crate::viewer::app::App;
use crate::viewer::device_restart::{ATTEMPTS, FailureCount, PAUSE, Remedy, SharedApp, egui_setup};
use crate::viewer::{Opening, Preferences};
use crate::world::WorldError;

#[derive(Debug, thiserror::Error)]
pub enum WindowError {
    #[error("no display to open a window on")]
    NoDisplay,
    #[error("there is no monitor {wanted:?}")]
    NoSuchMonitor { wanted: String, known: String },
    #[error("the connection to the desktop was lost")]
    Disconnected,
    #[error("the window failed: {0}")]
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
    /// Whether the window takes nearly all of the screen.
    pub is_large: bool,
    /// A number from 1, or a part of a name.
    pub monitor: Option<String>,
    /// Whether nobody is there to start it again, so that it waits for a monitor or a device without end.
    pub is_unattended: bool,
    pub preferences: Preferences,
}

/// A display and a device that can draw on it.
pub struct Window {
    event_loop: EventLoop<eframe::UserEvent>,
    gpu: Gpu,
    app: SharedApp<DevicePoller>,
    /// Where the previous window was, so that a new one can take its place.
    placement: Placement,
    screen_watch: ScreenWatch,
    is_told_to_close: Arc<AtomicBool>,
    /// The adapters that have been given up, as [`adapter::describe`] names them.
    ruled_out: Vec<String>,
}

/// Called once for the first window. It places the window, and says how the app starts.
type First<'a> = Box<dyn FnOnce(&Gpu, &winit::window::Window) -> Result<Start, WindowError> + 'a>;
type Start = (Opening, Preferences);

impl Window {
    pub fn connect<E: From<WindowError>>(
        open: impl FnOnce(wgpu::InstanceDescriptor) -> Result<Gpu, E>,
    ) -> Result<Self, E> {
        let event_loop =
            EventLoop::with_user_event().build().map_err(|_| WindowError::NoDisplay)?;
        let gpu = open(descriptor(&event_loop))?;
        let (placement, screen_watch, is_told_to_close, ruled_out) = Default::default();
        Ok(Self {
            gpu,
            event_loop,
            app: SharedApp::new(),
            placement,
            screen_watch,
            is_told_to_close,
            ruled_out,
        })
    }

    /// Has the window use another handle to its device, such as one with a tuned kernel.
    pub fn adjust_device(&mut self, adjust: impl FnOnce(&Gpu) -> Gpu) {
        self.gpu = adjust(&self.gpu);
    }

    /// Closes the window as its user would, from any thread.
    pub fn closer(&self) -> impl Fn() + Send + use<> {
        let (is_told, proxy) = (self.is_told_to_close.clone(), self.event_loop.create_proxy());
        move || {
            is_told.store(true, Relaxed);
            // Wake the event loop. The kind of event does not matter.
            _ = proxy.send_event(eframe::UserEvent::RequestRepaint {
                viewport_id: egui::ViewportId::ROOT,
                when: std::time::Instant::now(),
                cumulative_pass_nr: 0,
            });
        }
    }

    /// Shows a world until the window is closed. `opening` is told the size of the screen.
    pub fn show(
        mut self,
        options: WindowOptions,
        opening: impl FnOnce(&Gpu, Size) -> Result<Opening, GpuError>,
    ) -> Result<(), WindowError> {
        let is_unattended = options.is_unattended;
        self.screen_watch.wanted = options.monitor.clone();
        let mut first: Option<First> = Some(Box::new(|gpu, window| {
            let placement = Placement::asked(gpu, window, &options)?;
            placement.apply(window);
            Ok((opening(gpu, placement.screen(window))?, options.preferences))
        }));
        let mut outcome = self.run(&mut first);
        // Only a window shows whether an adapter can draw in it. With two GPUs, one may not.
        while first.is_some() && !self.is_told_to_close.load(Relaxed) {
            let cause = self.gpu.check().map_err(WindowError::from).and(outcome);
            if matches!(cause, Ok(()) | Err(WindowError::Disconnected))
                || !self.reopen(Remedy::OtherAdapter)
            {
                return cause;
            }
            outcome = self.run(&mut first);
        }
        let mut failures = FailureCount::default();
        while let Err(error) = self.gpu.check() {
            outcome = match self.app.with(|app| app.is_closed()) {
                Some(true) => return Ok(()),
                None => return Err(error.into()),
                Some(false) if self.reopen(failures.note(&error)) => self.run(&mut None),
                Some(false) if is_unattended && self.await_device() => self.run(&mut None),
                Some(false) => {
                    self.app.with(App::close);
                    return Err(error.into());
                }
            };
        }
        // The display may have gone, or a second window may not have opened.
        self.app.with(App::close);
        outcome
    }

    /// Runs one window, until it is closed or its device fails. `first` is taken once the device has
    /// proved able to draw in it.
    fn run(&mut self, first: &mut Option<First>) -> Result<(), WindowError> {
        let Self { event_loop, gpu, app, placement, screen_watch, is_told_to_close, .. } = self;
        let native = eframe::NativeOptions {
            viewport: placement.viewport(),
            wgpu_options: egui_wgpu::WgpuConfiguration {
                wgpu_setup: egui_setup(gpu),
                // With one frame queued, any slow batch would miss the display's refresh. A software
                // adapter's frames are so long that a second would delay the pointer.
                surface: match gpu.is_software() {
                    true => egui_wgpu::SurfaceConfig::LOW_LATENCY,
                    false => egui_wgpu::SurfaceConfig::HIGH_THROUGHPUT,
                },
                ..Default::default()
            },
            dithering: false,
            ..Default::default()
        };
        let (opened, failure, left) = (RefCell::new(Weak::new()), Cell::new(None), Cell::new(None));
        let mut enter = |context: &eframe::CreationContext| {
            let window = context.winit_window().ok_or(WindowError::NoDisplay)?;
            opened.replace(Arc::downgrade(window));
            placement.apply(window);
            gpu.check()?;
            let first = first.take().map(|first| first(gpu, window)).transpose()?;
            Ok::<_, WindowError>(app.enter(context, gpu, first, DevicePoller::of)?)
        };
        let creator: eframe::AppCreator = Box::new(|context| match enter(context) {
            Ok(()) => Ok(Box::new(app.clone())),
            Err(error) => {
                failure.set(Some(error));
                Err("the world could not start".into())
            }
        });
        let mut events = EventFilter {
            eframe: eframe::create_native("Lifescope", native, creator, event_loop),
            gpu,
            is_told_to_close,
            before_wait: &mut || {
                let is_locked = app.with(|app| app.is_locked()) == Some(true);
                opened
                    .borrow()
                    .upgrade()
                    .into_iter()
                    .for_each(|it| screen_watch.check(&it, is_locked))
            },
            before_exit: &|| left.set(opened.borrow().upgrade().map(|it| Placement::of(&it))),
        };
        let outcome = event_loop.run_app_on_demand(&mut events);
        _ = gpu.guard(|| drop(events));
        left.take().into_iter().for_each(|left| *placement = left);
        let reason = exit_reason::take();
        let other = match outcome {
            Err(EventLoopError::ExitFailure(_)) => Some(WindowError::Disconnected),
            _ => reason.or(outcome.err().map(|error| error.to_string())).map(WindowError::Failed),
        };
        failure.take().or(other).map_or(Ok(()), Err)
    }

    /// Asks for any device, again and again. It gives up only when the program is told to close.
    fn await_device(&mut self) -> bool {
        self.ruled_out.clear();
        while !self.is_told_to_close.load(Relaxed) {
            if self.reopen(Remedy::NewDevice) {
                return true;
            }
        }
        false
    }

    /// Replaces the device, and says whether it could. Unless the adapter is given up, it waits for
    /// that to come back, and only in the end takes another.
    fn reopen(&mut self, remedy: Remedy) -> bool {
        let (old, own) = (&self.gpu, adapter::describe(&self.gpu.adapter));
        old.abandon();
        let gives_up = remedy == Remedy::OtherAdapter;
        self.ruled_out.extend(gives_up.then(|| own.clone()));
        let attempts = if gives_up { 1 } else { ATTEMPTS };
        let may_compute = old.can_compute() && remedy != Remedy::NoKernels;
        let open = |attempt| {
            std::thread::sleep(PAUSE * u32::from(attempt > 1));
            let is_wanted = |adapter: &_| {
                let name = adapter::describe(adapter);
                !self.ruled_out.contains(&name) && (name == own || attempt == attempts)
            };
            pollster::block_on(old.reopen(descriptor(&self.event_loop), is_wanted, may_compute))
                .ok()
        };
        let Some(gpu) = (1..=attempts).find_map(open) else { return false };
        self.gpu = gpu;
        let name = adapter::describe(&self.gpu.adapter);
        let engine = if self.gpu.can_compute() { "" } else { ", and the CPU engine" };
        (self.gpu.on_warning)(&format!("the graphics device failed. Going on with {name}{engine}"));
        true
    }
}

fn descriptor(event_loop: &EventLoop<eframe::UserEvent>) -> wgpu::InstanceDescriptor {
    let display = Box::new(event_loop.owned_display_handle());
    wgpu::InstanceDescriptor::new_with_display_handle_from_env(display)
}

/// Passes events on to eframe, and ends the event loop when the device fails or the program is told
/// to close.
struct EventFilter<'a> {
    eframe: EframeWinitApplication<'a>,
    gpu: &'a Gpu,
    is_told_to_close: &'a AtomicBool,
    before_wait: &'a mut dyn FnMut(),
    /// Called when the loop ends, before the window is destroyed.
    before_exit: &'a dyn Fn(),
}

impl<'a> EventFilter<'a> {
    /// Has eframe handle an event. A panic is caught, because an event loop that it has unwound
    /// through cannot be run again.
    fn pass_on(
        &mut self,
        event_loop: &ActiveEventLoop,
        handle: impl FnOnce(&mut EframeWinitApplication<'a>),
    ) {
        let gpu = self.gpu;
        let handled = gpu.check().and_then(|()| gpu.guard(|| handle(&mut self.eframe)));
        if handled.and(gpu.check()).is_err() || self.is_told_to_close.load(Relaxed) {
            event_loop.exit();
        }
    }
}

impl ApplicationHandler<UserEvent> for EventFilter<'_> {
    fn new_events(&mut self, event_loop: &ActiveEventLoop, cause: StartCause) {
        self.pass_on(event_loop, |eframe| eframe.new_events(event_loop, cause));
    }

    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        self.pass_on(event_loop, |eframe| eframe.resumed(event_loop));
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, id: WindowId, event: WindowEvent) {
        self.pass_on(event_loop, |eframe| eframe.window_event(event_loop, id, event));
    }

    fn device_event(&mut self, event_loop: &ActiveEventLoop, id: DeviceId, event: DeviceEvent) {
        self.pass_on(event_loop, |eframe| eframe.device_event(event_loop, id, event));
    }

    fn user_event(&mut self, event_loop: &ActiveEventLoop, event: UserEvent) {
        self.pass_on(event_loop, |eframe| eframe.user_event(event_loop, event));
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        (self.before_wait)();
        self.pass_on(event_loop, |eframe| eframe.about_to_wait(event_loop));
    }

    fn suspended(&mut self, event_loop: &ActiveEventLoop) {
        self.pass_on(event_loop, |eframe| eframe.suspended(event_loop));
    }

    fn exiting(&mut self, event_loop: &ActiveEventLoop) {
        (self.before_exit)();
        _ = self.gpu.guard(|| self.eframe.exiting(event_loop));
    }
}
