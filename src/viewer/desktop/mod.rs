//! The desktop platform: a native window, threads and files.
//!
//! [`Window`] runs the event loop, and reopens the window if the device fails. [`IoTasks`] runs
//! dialogs and file access on threads, and [`FrameSink`] writes a recording to the disk.
//! `browser/` exports the same names, so the rest of the viewer needs no `cfg`. Only this folder
//! may use winit and rfd.

mod device_poller;
pub mod exit_reason;
mod frame_sink;
mod io_tasks;
mod placement;
mod reduced_motion;
mod screen_watch;
mod window;

use eframe::egui::{self, ViewportCommand};

pub use frame_sink::FrameSink;
pub use io_tasks::IoTasks;
pub use reduced_motion::prefers_reduced_motion;
pub use window::{Window, WindowError, WindowOptions};

pub fn set_title(ctx: &egui::Context, title: String) {
    ctx.send_viewport_cmd(ViewportCommand::Title(title));
}

pub fn is_fullscreen(ctx: &egui::Context) -> bool {
    ctx.input(|input| input.viewport().fullscreen.unwrap_or(false))
}

pub fn set_fullscreen(ctx: &egui::Context, is_on: bool) {
    ctx.send_viewport_cmd(ViewportCommand::Fullscreen(is_on));
}

/// The window's `ScreenWatch` asks the app itself.
pub fn set_locked(_: bool) {}

/// An export has a thread of its own here, and is in nobody's way.
pub async fn give_way() {}

/// A desktop has no address bar. The tests of links get the fragment as the whole address.
#[cfg(test)]
pub fn set_fragment(fragment: &str) -> String {
    format!("#{fragment}")
}
