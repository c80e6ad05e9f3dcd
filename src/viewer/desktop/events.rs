//! Passes events on to eframe until the device fails or the program is told to end, and then ends
//! the event loop.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use eframe::{EframeWinitApplication, UserEvent};
use winit::application::ApplicationHandler;
use winit::event::{DeviceEvent, DeviceId, StartCause, WindowEvent};
use winit::event_loop::ActiveEventLoop;
use winit::window::WindowId;

use crate::gpu::Gpu;

pub struct Events<'a> {
    pub eframe: EframeWinitApplication<'a>,
    pub gpu: &'a Gpu,
    pub is_told_to_close: &'a AtomicBool,
    /// Is called while the window is still there.
    pub before_exit: &'a dyn Fn(),
}

impl<'a> Events<'a> {
    /// A panic must not unwind through the event loop, which could not be run again.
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

impl ApplicationHandler<UserEvent> for Events<'_> {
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
