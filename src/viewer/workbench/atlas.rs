//! What the workbench does for the atlas of rules: it gives the map the commands of the camera while that
//! covers the world, and opens the rule of a tile.

use super::Workbench;
use crate::atlas::Tile;
use crate::life::{Origin, Rect, Setup, Size, Soup, Topology};
use crate::store::WorldKind;
use crate::viewer::Command;
use crate::viewer::action::Action;
use crate::viewer::editor::Tool;
use crate::viewer::lab::AtlasDesk;
use crate::viewer::player::Fit;

/// The torus on which a rule opens. On any screen, its cells are large enough to see.
const FULL_SIZE: Size = Size::new(640, 400);

impl Workbench {
    /// Gives a command back unless it is for the map, or for a walk among the rules.
    pub(super) fn offer_to_atlas(&mut self, command: Command) -> Option<Command> {
        let (now, atlas) = (self.session.now(), &mut self.lab.atlas);
        let next = |atlas: &AtlasDesk, (dx, dy): (i64, i64)| {
            atlas.chosen.moved(dx.signum() as i32, dy.signum() as i32)
        };
        match command {
            Command::MoveCursor { by, .. } if atlas.is_open => atlas.choose(next(atlas, by)),
            Command::MoveCursor { by, .. } if atlas.is_walking(&now) && self.editor.pans() => {
                self.open_rule(next(&self.lab.atlas, by))
            }
            _ if !atlas.is_open => return Some(command),
            Command::Pan(pixels) => atlas.camera.pan(pixels),
            Command::Zoom { factor, at } => atlas.camera.zoom(factor, at),
            Command::Do(Action::ZoomIn) => atlas.camera.zoom(2.0, None),
            Command::Do(Action::ZoomOut) => atlas.camera.zoom(0.5, None),
            Command::Do(Action::Fit) => atlas.camera.fit(Fit::Whole),
            Command::Do(Action::ToggleCell) => self.open_rule(self.lab.atlas.chosen),
            Command::Point(_) => {}
            _ => return Some(command),
        }
        None
    }

    /// The world waits while the map covers it.
    pub(super) fn toggle_atlas(&mut self) {
        self.dismiss_hint();
        self.end_intro();
        let (atlas, player) = (&mut self.lab.atlas, &mut self.session.player);
        atlas.is_open ^= true;
        let runs = std::mem::replace(&mut atlas.resumes_world, player.is_running());
        player.set_running(runs && !atlas.is_open);
        if atlas.is_open {
            atlas.choose(Tile::of(player.timeline.rule()));
            self.editor.drag = None;
        }
    }

    pub(super) fn find_tile(&mut self, tile: Tile) {
        self.lab.atlas.chosen = tile;
        self.lab.atlas.camera.fly_to(Rect::of_cell(AtlasDesk::cell_of(tile)).widened(4));
    }

    /// Runs a larger soup under a tile's rule, in place of the present world, which undo brings back.
    pub(super) fn open_rule(&mut self, tile: Tile) {
        let is_walking = self.lab.atlas.is_walking(&self.session.now());
        let origin = Origin::Soup(Soup { size: FULL_SIZE, ..AtlasDesk::experiment().soup() });
        let setup =
            self.session.setup_for(Default::default(), tile.rule(), Topology::Torus(FULL_SIZE));
        self.session.open(Setup { origin, ..setup }.into());
        let now = self.session.now();
        self.autosave.worlds.adopt(&now, WorldKind::Plain, None);
        self.editor.set_tool(Tool::Move);
        self.follow_timeline();
        self.lab.atlas.chosen = tile;
        self.lab.atlas.note_opened(Some(&now));
        if !is_walking {
            self.session.player.camera.fit(Fit::Fill);
        }
        self.session.player.set_running(true);
    }
}
