//! What input and panels ask of the workbench.

use std::path::PathBuf;

use glam::DVec2;

use super::action::Action;
use super::editor::Held;
use super::{Speed, classroom};
use crate::life::{Density, Edges, Rule, Size};
use crate::render::Look;
use crate::store::Slot;

/// Something that the user asked for. Positions are in pixels.
#[derive(Clone)]
pub enum Command {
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
pub enum Gesture {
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
pub enum Source {
    Text(String),
    File(PathBuf),
    Dropped(eframe::egui::DroppedFileHandle),
}

/// What is to become of a pattern that is read.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Intent {
    Import,
    Hold,
}
