//! What the workbench does for the classroom: it hands over cells, and takes them back.

use super::Workbench;
use super::wishes::Wish;
use crate::formats::PatternFile;
use crate::life::{Edges, Pattern, Rect, Topology};
use crate::record::png_bytes;
use crate::viewer::classroom::{Delivery, Load, Place, Request, Subject};
use crate::world::timeline::Moment;
use crate::world::{Origin, Setup, Space};

impl Workbench {
    pub(super) fn serve(&mut self, request: Request) {
        match request {
            Request::Cells => self.wishes.push_back(Wish::Study),
            Request::CellsIn(rect) => {
                if !self.wishes.iter().any(|wish| matches!(wish, Wish::Glance(_))) {
                    self.wishes.push_back(Wish::Glance(rect));
                }
            }
            Request::Load(load) => self.load(load),
            Request::SetRule(rule) => self.set_rule(rule),
            Request::Do(action) => self.act(action),
            Request::SavePicture { name, image } => {
                self.errands.save_new(name, "png", move || png_bytes(&image))
            }
            Request::SaveGrid { name, subject: Subject { cells, rule, topology, .. } } => {
                let grid = topology.size().map(|size| (topology.edges(), size));
                let file = PatternFile::positioned(cells, rule, grid, 0);
                self.errands.save_new(name, "rle", move || Ok(file.to_rle().into_bytes()))
            }
        }
    }

    /// The world waits behind the lesson.
    pub(super) fn toggle_lesson(&mut self) {
        self.chrome.shows_lesson ^= true;
        self.editor.drag = None;
        self.player.set_running(false);
    }

    /// Undo brings the old world back.
    fn load(&mut self, Load { cells, rule, place }: Load) {
        self.chrome.shows_lesson = false;
        self.dismiss_offers();
        let space = self.player.timeline.space();
        let fits = self.grid().zip(cells.bounds()).is_none_or(|(grid, live)| grid.contains(live));
        let grid = match place {
            Place::AsItLies if fits => {
                return self.open(
                    Setup { origin: Origin::Pattern(cells), rule, space, generation: 0 }.into(),
                );
            }
            Place::Grid(Topology::Open) => {
                let space = Space::Open { max_memory: self.preferences.max_memory };
                self.open(
                    Setup { origin: Origin::Pattern(cells), rule, space, generation: 0 }.into(),
                );
                return self.player.fit(true);
            }
            Place::Grid(topology) => topology.size().map(|size| (topology.edges(), size)),
            Place::AsItLies | Place::Middle => None,
        };
        self.import(PatternFile::positioned(cells, rule, grid, 0));
    }

    /// A file that is dropped on the lesson goes to its board.
    pub(super) fn deliver_file(&mut self, file: PatternFile) {
        let (rule, edges) = (file.rule_or_life(), file.grid.map_or(Edges::Dead, |grid| grid.0));
        let on_grid =
            |size| Some((file.clone().placed_as_drawn(size).ok()?, Topology::new(edges, size)));
        let drawn = file.intended_grid().and_then(Rect::size).and_then(on_grid);
        let (cells, topology) = drawn.unwrap_or((file.cells, Topology::Open));
        self.deliveries.push(Delivery::ForLesson(Subject { cells, rule, topology, generation: 0 }));
    }
}

pub(super) fn subject(moment: &Moment, cells: Pattern) -> Subject {
    Subject {
        cells,
        rule: moment.chapter.rule,
        topology: moment.chapter.space.topology(),
        generation: moment.generation,
    }
}
