//! What input and panels ask of the workbench.

use std::path::PathBuf;

use glam::DVec2;

use super::action::Action;
use super::editor::HeldPattern;
use super::{Speed, classroom, lab, studio};
use crate::engine::EngineChoice;
use crate::library::scenes::Scene;
use crate::life::{Cell, Density, Rule, SoupShape, Topology};
use crate::store::WorldFile;
use crate::view::{Look, Palette, Point};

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
    /// Brings a point of the world, in cells, to the middle of the view.
    LookAt(Point),
    Point(Gesture),
    /// A `Point` whose pixels the workbench has converted to cells.
    PointAtCell(Gesture<Cell>),
    MoveCursor {
        by: (i64, i64),
        selects: bool,
    },
    Hold(HeldPattern),
    SetRule(Rule),
    /// A rule that was chosen by its name, which may sow the soup again.
    PickRule(Rule),
    ToggleRule {
        alive: bool,
        neighbours: u32,
    },
    SetTopology(Topology),
    SetDensity(Density),
    /// The density at the right edge, if the next soup is to have a gradient.
    SetRightDensity(Option<Density>),
    /// Opens a world that spells these words.
    Write(String),
    SetShape(SoupShape),
    OpenScene(&'static Scene),
    /// Opens a new soup. With no seed, a random one is used.
    NewSoup(Option<u64>),
    SetEngine(EngineChoice),
    SetLook(Look),
    /// Colours for the present mode.
    SetPalette(Palette),
    Read(Source, Intent),
    /// Opens the exercise in the fragment of a link.
    OpenExercise(String),
    SaveTo(PathBuf),
    ListDrawings {
        longer: bool,
    },
    Reopen(WorldFile),
    RemoveDrawing(WorldFile),
    DismissNotice(usize),
    /// Closes the card with a file's author and comments.
    DismissNotes,
    /// Closes that card, the welcome hint and the offer to catch up.
    DismissOffers,
    CancelLongTask,
    Classroom(classroom::Request),
    SetRecordingOutput(studio::Output),
    Studio(studio::Request),
    Lab(lab::Request),
    /// Shows the film at a time, in ticks.
    Scrub(f64),
    /// Whether a drag on the wall paints, or pans.
    SetVisitorPaints(bool),
}

/// What the pointer does with the tool.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Gesture<At = DVec2> {
    Hover(Option<At>),
    Press {
        at: At,
        erases: bool,
    },
    Drag(At),
    Release,
    /// Undoes the press, which turned out to be the first finger of a pinch.
    Abandon,
}

impl Gesture {
    /// `None` for a press or a drag at a pixel that has no cell.
    pub fn mapped(self, cell_at: impl FnOnce(DVec2) -> Option<Cell>) -> Option<Gesture<Cell>> {
        Some(match self {
            Self::Hover(at) => Gesture::Hover(at.and_then(cell_at)),
            Self::Press { at, erases } => Gesture::Press { at: cell_at(at)?, erases },
            Self::Drag(at) => Gesture::Drag(cell_at(at)?),
            Self::Release => Gesture::Release,
            Self::Abandon => Gesture::Abandon,
        })
    }
}

#[derive(Clone)]
pub enum Source {
    Text(String),
    File(PathBuf),
    Dropped(eframe::egui::DroppedFileHandle),
}

/// What to do with a pattern once it has been read: open it as the world, or take it in hand.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Intent {
    Import,
    Hold,
    /// Ctrl+V: held if it is a copied selection or would replace a drawing, and else imported.
    Paste,
    /// Left as text, for the lesson to read as several generations.
    Generations,
}
