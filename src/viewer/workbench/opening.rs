//! What the window opens with, and how it behaves. The command line and the page fill these in.

use crate::film::Zoom;
use crate::life::Cell;
use crate::store::{Notes, SavedLesson, SavedWorld, SetAside, Settings, StateStore, WorldFile};
use crate::units::Bytes;
use crate::viewer::{SceneStyle, Show};
use crate::world::ensemble::Variation;
use crate::world::timeline::Start;

/// What the window opens with.
pub enum Opening {
    /// The pattern or soup that the command line names.
    Given(Start),
    /// A soup, since nothing was named and nothing remembered.
    Usual(Start),
    Remembered(WorldFile, SavedWorld),
}

/// How the window behaves, by its saved settings and the command line.
#[derive(Clone)]
pub struct Preferences {
    pub settings: Settings,
    pub is_paused: bool,
    /// Starts a new soup whenever activity has died down.
    pub is_looping: bool,
    /// How far an open grid may grow.
    pub max_memory: Bytes,
    /// Whether a full open grid goes on with dead edges.
    pub closes_when_full: bool,
    /// `None` remembers nothing.
    pub store: Option<StateStore>,
    /// The files of the store that could not be read.
    pub set_aside: Vec<SetAside>,
    pub shows_lesson: bool,
    /// The board of the lesson view, in place of the one that was remembered.
    pub board: Option<SavedLesson>,
    /// How the first world is framed, in place of the usual or the remembered view.
    pub zoom: Option<Zoom>,
    /// The middle of the view at a zoom that is a number, if not the origin.
    pub focus: Option<Cell>,
    /// Whether the first world is Life in Life, to be seen whole at a speed of its own.
    pub races_metapixels: bool,
    /// If the first world is a scene: its style, with what the command line has changed.
    pub first_style: Option<SceneStyle>,
    /// Whether a soup that nobody asked for opens with a pull-back. The system may want no motion.
    pub plays_intro: bool,
    /// The author and the comments of the file that the command line names.
    pub notes: Notes,
    /// What covers the first world, until the user leaves it.
    pub show: Option<Show>,
    /// The twin of the first world, or the rules that are shown beside it.
    pub variations: Vec<Variation>,
}
