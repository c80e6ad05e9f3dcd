//! The window. Input and panels give [`Command`]s, the [`Workbench`](workbench::Workbench) carries
//! them out, and the panels show its [`Summary`].

mod action;
mod app;
#[cfg(target_family = "wasm")]
mod browser;
mod classroom;
#[cfg(not(target_family = "wasm"))]
mod desktop;
mod editor;
mod errands;
mod input;
mod notices;
mod panels;
mod player;
#[cfg(test)]
mod tests;
mod tour;
mod wording;
mod workbench;

use std::path::PathBuf;

use glam::DVec2;

#[cfg(target_family = "wasm")]
pub use browser::main;
pub use classroom::{MAX_LESSON_SIDE, Subject, roomy_board};
#[cfg(not(target_family = "wasm"))]
pub use desktop::{Window, WindowError, WindowOptions};
pub use player::Speed;
pub use workbench::{Opening, Preferences};

use crate::life::{Density, Edges, Rule, Size};
use crate::locale::Language;
use crate::render::{Look, View};
use crate::store::{SavedWorld, Slot};
use crate::world::timeline::Moment;
use crate::world::{Count, NoRoom};
use action::{Action, Tab};
#[cfg(target_family = "wasm")]
use browser as platform;
#[cfg(not(target_family = "wasm"))]
use desktop as platform;
use editor::{Editor, Held};
use notices::Notices;

const IS_IN_BROWSER: bool = cfg!(target_family = "wasm");

/// Something that the user asked for. Positions are in pixels.
#[derive(Clone)]
enum Command {
    Do(Action),
    SetSpeed(Speed),
    GoTo(u64),
    Pan(DVec2),
    Zoom {
        factor: f64,
        at: Option<DVec2>,
    },
    Point(Gesture),
    MoveCursor {
        by: (i64, i64),
        selects: bool,
    },
    Hold(Held),
    SetRule(Rule),
    ToggleRule {
        alive: bool,
        neighbours: u32,
    },
    /// Open edges need no size.
    SetSpace(Edges, Size),
    SetDensity(Density),
    /// With no seed, one is drawn.
    Sow(Option<u64>),
    SetLook(Look),
    /// Text from the clipboard: a selection that was copied here, or else a pattern to import.
    Paste(String),
    Read(Source, Intent),
    SaveTo(PathBuf),
    ListDrawings,
    Reopen(Slot),
    DismissNotice(usize),
    /// The hint, and the offer to catch up.
    DismissOffers,
    CancelChore,
    Classroom(classroom::Request),
}

/// What the pointer does with the tool.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Gesture {
    Hover(Option<DVec2>),
    Press {
        at: DVec2,
        erases: bool,
    },
    Drag(DVec2),
    Release,
    /// The press turned out to be the first finger of two.
    Abandon,
}

#[derive(Clone)]
enum Source {
    Text(String),
    File(PathBuf),
    Dropped(eframe::egui::DroppedFileHandle),
}

/// What is to become of a pattern that is read.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Intent {
    Import,
    Hold,
}

/// The state of the window around the world.
#[derive(Clone, Copy, Default)]
struct Chrome {
    language: Language,
    tab: Option<Tab>,
    is_fullscreen: bool,
    shows_help: bool,
    shows_hint: bool,
    /// It takes the whole window.
    shows_lesson: bool,
    asks_generation: bool,
}

/// What the panels show.
struct Summary<'a> {
    chrome: Chrome,
    now: Moment,
    /// The one that is on the screen, which may be on its way to `now`.
    generation: u64,
    /// While the world runs, this lags by a moment.
    count: Option<Count>,
    populations: &'a [(u64, u64)],
    is_running: bool,
    /// Whether it paused by itself.
    has_halted: bool,
    speed: Speed,
    generations_per_sec: f64,
    /// With how much of it is done, from 0 to 1.
    chore: Option<(Chore, f64)>,
    no_room: Option<NoRoom>,
    /// The generation that a reopened world had reached.
    catch_up: Option<u64>,
    can_undo: bool,
    can_redo: bool,
    look: Look,
    density: Density,
    view: Option<View>,
    /// The frames so far, while recording.
    recorded: Option<u32>,
    editor: &'a Editor,
    notices: &'a Notices,
    /// Those that the shelf holds besides this one, once they are listed.
    drawings: &'a [(Slot, SavedWorld)],
}

/// Something that can take long.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Chore {
    Loading,
    GoingTo(u64),
    Fetching,
    Filing,
}
