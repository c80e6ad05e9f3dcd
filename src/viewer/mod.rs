//! The window, on a desktop and in a web page.
//!
//! In each frame, `input` and `panels` turn what the user does into [`Command`]s, the
//! [`Workbench`](workbench::Workbench) carries them out, its [`Player`](player::Player) steps and
//! paints the world, and the panels show the resulting [`Summary`]. [`App`](app::App) runs these
//! in order. What differs between the platforms is in `desktop/` and `browser/`, under the same
//! names, and is reached as `platform`. This folder may use all of the library except `cli` and
//! `api`. No frame may block on the device or the disk.

mod action;
mod app;
#[cfg(target_family = "wasm")]
mod browser;
mod classroom;
mod command;
#[cfg(not(target_family = "wasm"))]
mod desktop;
mod device_restart;
mod editor;
mod input;
mod intro;
mod io_report;
mod kiosk_lock;
mod lab;
mod notices;
mod panels;
mod player;
mod scene_style;
mod session;
mod show;
mod studio;
mod summary;
#[cfg(test)]
mod tests;
mod wording;
mod workbench;

#[cfg(target_family = "wasm")]
pub use browser::main;
pub use classroom::{MAX_LESSON_SIDE, roomy_board};
#[cfg(not(target_family = "wasm"))]
pub use desktop::{Window, WindowError, WindowOptions, exit_reason, prefers_reduced_motion};
pub use player::Speed;
#[cfg(not(target_family = "wasm"))]
pub use player::trial::trial;
pub use scene_style::SceneStyle;
pub use session::scene_start;
pub use show::{Playlist, Programme, Show, Worlds};
#[cfg(not(target_family = "wasm"))]
pub use workbench::is_exercise;
pub use workbench::{Opening, Preferences};

#[cfg(target_family = "wasm")]
use browser as platform;
use command::{Command, Gesture, Intent, Source};
#[cfg(not(target_family = "wasm"))]
use desktop as platform;
use summary::{LongTask, Summary, UiState};

const IS_IN_BROWSER: bool = cfg!(target_family = "wasm");
