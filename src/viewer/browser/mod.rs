//! The viewer in a web page, which has no threads and must never wait. `desktop/` has the same names.

mod errands;
mod host;
mod page;
mod reel;

use eframe::egui;

pub use errands::Errands;
pub use host::set_fragment;
pub use page::main;
pub use reel::Reel;

pub fn set_title(_: &egui::Context, title: String) {
    host::set_title(&title);
}

pub fn is_fullscreen(_: &egui::Context) -> bool {
    host::is_fullscreen()
}

pub fn set_fullscreen(_: &egui::Context, is_on: bool) {
    host::set_fullscreen(is_on);
}
