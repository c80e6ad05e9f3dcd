//! The atlas of rules in the window: its survey, the camera on its map, and the rule that is chosen.

use std::time::Duration;

use web_time::Instant;

use crate::atlas::{Atlas, Experiment, Surprise, Survey, Tile};
use crate::engine::EngineFactory;
use crate::gpu::GpuError;
use crate::life::{Cell, Origin, Pattern, Rect, Rule, Setup, Size, Topology};
use crate::viewer::player::{CameraController, Extents, Screen};
use crate::world::timeline::Moment;

/// Everyone gets the same soup, so that a class can compare what it sees.
const SEED: u64 = 1;
/// The time that a frame gives to the survey, or to the search for a surprise.
const SHARE: Duration = Duration::from_millis(25);
/// Where frames are slow to draw, the survey on the CPU gets twice their time, up to this.
const LONGEST_SHARE: Duration = Duration::from_millis(120);
/// The map lies on the plane like a grid, with a tile for each cell.
const MAP: Size = Size::square(Tile::SIDE);

pub struct AtlasDesk {
    /// Whether the map covers the world.
    pub is_open: bool,
    /// Whether the world waits for the map to close, to run again.
    pub resumes_world: bool,
    pub camera: CameraController,
    /// The size of the window in the latest frame.
    pub window: Size,
    pub chosen: Tile,
    /// The entry of the history that a rule was last opened as.
    opened: Option<u64>,
    survey: Option<Survey>,
    /// When the survey last ended its share of a frame.
    paused_at: Instant,
    /// It is kept, as it remembers its latest picks.
    surprise: Option<Surprise>,
    pub wants_surprise: bool,
}

impl Default for AtlasDesk {
    fn default() -> Self {
        let map = Setup::life(Origin::Pattern(Pattern::default()), Topology::Dead(MAP));
        Self {
            is_open: false,
            resumes_world: false,
            camera: CameraController::new(&map),
            window: MAP,
            chosen: Tile::of(Rule::LIFE),
            opened: None,
            survey: None,
            paused_at: Instant::now(),
            surprise: None,
            wants_surprise: false,
        }
    }
}

impl AtlasDesk {
    pub fn experiment() -> Experiment {
        Experiment::with_seed(SEED)
    }

    /// Where the map lies for its camera.
    pub fn map() -> Rect {
        MAP.centred()
    }

    pub fn cell_of(tile: Tile) -> Cell {
        (Self::map().left + i64::from(tile.x), Self::map().top + i64::from(tile.y))
    }

    pub fn tile_at(cell: Cell) -> Option<Tile> {
        Self::map().index_of(cell).map(Tile::at)
    }

    /// What is known so far.
    pub fn atlas(&self) -> Option<&Atlas> {
        self.survey.as_ref().map(Survey::atlas)
    }

    /// Whether the world is the untouched soup of the chosen rule, from which the arrows walk on.
    pub fn is_walking(&self, now: &Moment) -> bool {
        self.opened == Some(now.entry.id)
    }

    /// `None` ends the walk.
    pub fn note_opened(&mut self, now: Option<&Moment>) {
        self.opened = now.map(|now| now.entry.id);
    }

    /// Chooses a tile, and has the camera keep it in view.
    pub fn choose(&mut self, tile: Tile) {
        self.chosen = tile;
        // A fitted camera shows every tile.
        if self.camera.fixed_goal().is_some() {
            self.camera.reveal(Self::cell_of(tile));
        }
    }

    /// An unfinished survey may have been on a device that has failed.
    pub fn forget_device(&mut self) {
        self.survey.take_if(|survey| !survey.atlas().is_complete());
    }

    pub fn aim(&mut self, elapsed: Duration, screen: Screen) {
        self.window = screen.size;
        self.camera.update(
            elapsed,
            screen,
            Extents { grid: Some(Self::map()), ..Extents::default() },
        );
    }

    /// Does a frame's work. Gives the surprise, in the frame in which it is found.
    pub fn work(&mut self, engine: &EngineFactory) -> Result<Option<Rule>, GpuError> {
        if self.wants_surprise {
            let surprise = self.surprise.get_or_insert_with(|| Surprise::new(fastrand::u64(..)));
            return Ok(surprise.work(SHARE).inspect(|_| self.wants_surprise = false));
        }
        let may_take_long = !(self.camera.is_moving() || matches!(engine, EngineFactory::Gpu(_)));
        let longest = if may_take_long { LONGEST_SHARE } else { SHARE };
        let share = (2 * self.paused_at.elapsed()).clamp(SHARE, longest);
        match &mut self.survey {
            Some(survey) if self.is_open => survey.work(share)?,
            None if self.is_open => self.survey = Some(Survey::new(Self::experiment(), engine)?),
            _ => {}
        }
        self.paused_at = Instant::now();
        Ok(None)
    }

    pub fn has_work(&self) -> bool {
        let is_surveying = self.atlas().is_none_or(|atlas| !atlas.is_complete());
        self.wants_surprise || self.is_open && (is_surveying || self.camera.is_moving())
    }
}
