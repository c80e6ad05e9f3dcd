//! The read-only view of the workbench that the panels get in each frame.

use std::sync::Arc;

use glam::DVec2;

use super::action::Tab;
use super::editor::Editor;
use super::io_report::Dialog;
use super::lab::Lab;
use super::notices::Notices;
use super::player::FrameTimes;
use super::studio::{Output, Studio};
use super::{Speed, show};
use crate::engine::EngineFactory;
use crate::library::scenes::Scene;
use crate::life::{Density, NoRoom, PopulationMap, Size, SoupShape};
use crate::locale::Language;
use crate::store::{Drawings, Notes, Settings};
use crate::view::{Look, View};
use crate::world::Count;
use crate::world::ensemble::Ensemble;
use crate::world::timeline::Moment;

/// The state of the window around the world.
#[derive(Clone, Copy, Default)]
pub struct UiState {
    pub language: Language,
    /// In pixels. Keys are handled before the frame is painted, so after a resize this is newer
    /// than the size of the player's view.
    pub window_size: Option<Size>,
    pub tab: Option<Tab>,
    pub is_fullscreen: bool,
    pub shows_help: bool,
    pub shows_hint: bool,
    /// Whether a card shows the notes of the file that has just been opened.
    pub shows_notes: bool,
    pub shows_timings: bool,
    /// Whether the machine is being checked, for a report.
    pub is_writing_report: bool,
    /// Whether the lesson view replaces the world and its panels.
    pub shows_lesson: bool,
    /// Whether a show, such as the tour, replaces the world.
    pub has_show: bool,
    pub asks_generation: bool,
    /// The file dialog that the desktop could not show, which the path field then replaces, and a
    /// count of such failures. The field takes the focus when the count changes.
    pub missed_dialog: (Option<Dialog>, u32),
}

/// What the panels show.
pub struct Summary<'a> {
    pub ui_state: UiState,
    pub now: Moment,
    /// The generation on the screen. It is behind `now` during a seek.
    pub generation: u64,
    /// While the world runs, this lags by a moment.
    pub count: Option<Count>,
    pub populations: &'a [(u64, u128)],
    pub is_running: bool,
    /// Whether it paused by itself.
    pub is_auto_paused: bool,
    pub speed: Speed,
    pub generations_per_sec: f64,
    /// The cells of the grid, of which the open plane has one too.
    pub grid_cells: u64,
    pub frame_times: Option<FrameTimes>,
    /// What the user is waiting for, and its progress from 0 to 1.
    pub long_task: Option<(LongTask, f64)>,
    pub no_room: Option<NoRoom>,
    /// The generation that a reopened world had reached, if it opened at its start instead.
    pub catch_up: Option<u64>,
    pub can_undo: bool,
    pub can_redo: bool,
    /// What computes the world. The settings say what was chosen.
    pub engine: &'a EngineFactory,
    /// Whether the device can run the GPU engine.
    pub can_use_gpu: bool,
    /// How the world is drawn.
    pub look: Look,
    pub settings: &'a Settings,
    /// The density and the shape of the next random fill.
    pub density: Density,
    pub right_density: Option<Density>,
    pub shape: SoupShape,
    pub scene: Option<&'static Scene>,
    /// The author and the comments of the file that the world comes from.
    pub notes: Option<&'a Notes>,
    pub is_looping: bool,
    /// Whether it is a soup that nobody has drawn on.
    pub is_untouched_soup: bool,
    /// With several panes, it is right for the one that the pointer works in.
    pub view: Option<View>,
    /// The top-left pixel and the size of that pane.
    pub pane: Option<(DVec2, Size)>,
    pub ensemble: &'a Ensemble,
    pub lab: &'a Lab,
    pub follows_subject: bool,
    /// Whether the view is of the whole world, so that it needs no minimap.
    pub shows_all: bool,
    pub map: Option<&'a Arc<PopulationMap>>,
    /// The number of frames recorded so far. `None` unless recording.
    pub recorded: Option<u32>,
    pub recording_output: Output,
    pub studio: &'a Studio,
    /// The app fills this in, as a show is its own.
    pub screening: Option<show::Status<'a>>,
    pub editor: &'a Editor,
    pub notices: &'a Notices,
    /// The stored drawings other than the open one. Empty until the Files panel asks for them.
    pub drawings: &'a Drawings,
}

/// Work that may take long enough to need a progress bar.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LongTask {
    Loading,
    GoingTo(u64),
    Readback,
    FileIo,
}
