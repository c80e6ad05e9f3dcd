//! The window. Input becomes [`Command`]s, the [`Player`](player::Player) carries them out, and
//! the panels show its [`Summary`].

mod app;
mod clock;
mod input;
mod lull;
mod monitor;
mod panels;
mod player;
mod recorder;
mod rig;
mod share;
mod tour;
mod window;

use glam::DVec2;

pub use clock::Speed;
pub use player::Opening;
pub use window::{Window, WindowError, WindowOptions};

use crate::life::{Edges, Rule, Size, Soup};
use crate::render::Look;
use crate::world::NoRoom;

/// How the world is played at the start.
#[derive(Clone, Copy)]
pub struct Playback {
    pub running: bool,
    pub speed: Speed,
    pub look: Look,
    /// Sows a new soup whenever activity has died down.
    pub looping: bool,
}

/// Something that the user asked for. Positions are in pixels.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Command {
    ToggleRunning,
    Step,
    SetSpeed(Speed),
    NewSoup,
    CloseEdges,
    Fit,
    Pan(DVec2),
    Zoom { factor: f64, at: Option<DVec2> },
    SetLook(Look),
    ToggleRecording,
    CopyRecordLine,
    SetFullscreen(bool),
    ShowHelp(bool),
}

/// What the panels show.
#[derive(Clone, Copy)]
struct Summary {
    generation: u64,
    /// While the world runs, this lags by a moment.
    population: Option<u64>,
    generations_per_sec: f64,
    running: bool,
    /// From 0 to 1.
    loading: Option<f64>,
    speed: Speed,
    rule: Rule,
    size: Size,
    edges: Edges,
    soup: Option<Soup>,
    zoom: f64,
    look: Look,
    no_room: Option<NoRoom>,
    /// The frames so far, while recording.
    recorded: Option<u32>,
}

/// The state of the window itself.
#[derive(Clone, Copy)]
struct Chrome {
    fullscreen: bool,
    help: bool,
}
