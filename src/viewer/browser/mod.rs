//! The browser platform, which has no threads and must never block.
//!
//! [`main`] starts the viewer on the page's canvas. [`IoTasks`] uses the file picker and
//! downloads, and [`FrameSink`] collects a recording in a zip. `desktop/` exports the same names,
//! so the rest of the viewer needs no `cfg`. This folder reaches the page only through `host.rs`.

mod clipboard;
mod device;
mod frame_sink;
mod host;
mod io_tasks;
mod page;

use eframe::egui;

pub use frame_sink::FrameSink;
pub use host::{set_fragment, set_locked};
pub use io_tasks::IoTasks;
pub use page::main;

pub fn set_title(_: &egui::Context, title: String) {
    host::set_title(&title);
}

pub fn is_fullscreen(_: &egui::Context) -> bool {
    host::is_fullscreen()
}

pub fn set_fullscreen(_: &egui::Context, is_on: bool) {
    host::set_fullscreen(is_on);
}

/// Lets the page have its turn, in the middle of a long task.
pub async fn give_way() {
    host::next_task().await
}
