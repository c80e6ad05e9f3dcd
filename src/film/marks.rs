//! Shows the rule at work on the cells in view, as the lesson does: a ring around a cell and its
//! neighbours, each cell's count, and a letter for what is about to happen to it.

use std::collections::HashSet;
use std::ops::Range;

use ecolor::Color32;
use glam::{DVec2, Vec2};

use super::caption::presence;
use super::question::Question;
use crate::analysis::{Board, Square};
use crate::life::{Cell, Pattern, Rect, Rule};
use crate::locale::{Language, tr};
use crate::render::{Overlay, Shape, Typeface};
use crate::units::Bytes;
use crate::view::{Point, View, pixels};
use crate::world::World;

/// With more cells than this across the shorter side of a frame, marks would be too small to read. They
/// begin to fade at three quarters of it.
const MOST_CELLS: f64 = 48.0;
/// The zoom of a film file at which they are still whole.
pub(super) const LEGIBLE_ZOOM: f64 = super::REFERENCE_FRAME.height as f64 / (0.75 * MOST_CELLS);
const RING: [u8; 3] = [255, 255, 255];
const NEIGHBOURS: [u8; 3] = [120, 220, 255];

/// The label for what happens to a cell in the next step. It has a letter, so that it does not
/// rely on colour alone.
#[derive(Clone, Copy)]
pub struct Mark {
    id: &'static str,
    pub colour: Color32,
}

impl Mark {
    pub const ALL: [Self; 3] = [
        Self { id: "birth", colour: Color32::from_rgb(0, 115, 60) },
        Self { id: "survival", colour: Color32::from_rgb(0, 90, 190) },
        Self { id: "death", colour: Color32::from_rgb(200, 30, 30) },
    ];

    pub fn on(board: &Board, square: Square, rule: Rule) -> Option<Self> {
        Self::of(board.is_alive(square), board.live_neighbours(square), rule)
    }

    /// `None` for a cell that stays dead.
    fn of(is_alive: bool, neighbours: u32, rule: Rule) -> Option<Self> {
        match (is_alive, rule.next(is_alive, neighbours)) {
            (false, false) => None,
            (false, true) => Some(Self::ALL[0]),
            (true, true) => Some(Self::ALL[1]),
            (true, false) => Some(Self::ALL[2]),
        }
    }

    pub fn letter(self, language: Language) -> String {
        tr!(language, format!("lesson-mark-{}", self.id))
    }

    /// Such as "B: birth".
    pub fn legend(self, language: Language) -> String {
        tr!(language, format!("lesson-legend-{}", self.id), letter = self.letter(language))
    }
}

/// What is drawn on the cells for some time of a scene.
#[derive(Clone, Debug)]
pub(super) struct Explanation {
    pub during: Range<f64>,
    /// A cell to ring, with its neighbours. If there is one, it alone gets a count and a mark.
    pub ring: Option<Cell>,
    pub shows_counts: bool,
    pub shows_marks: bool,
}

#[derive(Default)]
pub(super) struct Explainer {
    /// By their generation, and the rectangle that they are of.
    cells: Question<(u64, Rect), Option<Pattern>>,
}

impl Explainer {
    /// Adds the explanation of an instant, if there is one. Says whether it knew the cells, and otherwise
    /// asks for them.
    pub fn add(
        &mut self,
        overlay: &mut Overlay,
        (explanations, time): (&[Explanation], f64),
        (world, view): (&mut World, &View),
        language: Language,
    ) -> bool {
        let across = pixels(view.size).min_element() / view.camera.zoom;
        let shown = explanations.iter().find(|it| it.during.contains(&time) && across < MOST_CELLS);
        let Some(explanation) = shown else { return true };
        let legibility = (4.0 * (1.0 - across / MOST_CELLS)).min(1.0) as f32;
        let opacity = legibility * presence(&explanation.during, time);
        let side = view.camera.zoom as f32;
        let middle = |cell| {
            view.camera
                .pixel_from_cell(Point::of_cell(cell) + DVec2::splat(0.5), view.size)
                .as_vec2()
        };
        let in_view = view.camera.cells_between([DVec2::ZERO, pixels(view.size)], view.size);
        if let Some(cell) = explanation.ring.filter(|&cell| in_view.widened(1).holds(cell)) {
            for (cells, colour) in [(3.0, NEIGHBOURS), (1.0, RING)] {
                // A dark edge sets it off from light cells, and from paper.
                for (width, colour) in [(0.12, [8; 3]), (0.06, colour)] {
                    let (size, stroke) = (Vec2::splat((cells + width) * side), Some(width * side));
                    let ring = Shape::Box {
                        middle: middle(cell),
                        size,
                        radius: (0.2 + width / 2.0) * side,
                        stroke,
                    };
                    overlay.0.push((ring, colour, opacity));
                }
            }
        }

        // Whole squares of cells spare a moving camera most of its questions. A view that reaches an edge
        // of a torus has neighbours at the opposite one.
        let (place, topology) = (world.place(), world.topology());
        let is_at_seam =
            topology.wraps() && world.has_visible_edges() && !place.contains(in_view.widened(1));
        let wanted = if is_at_seam {
            Some(place)
        } else {
            in_view.widened(1).aligned(16).intersection(place)
        };
        let Some(wanted) = wanted else { return true };
        let key = (world.generation(), wanted);
        let is_known = self.cells.refresh(key, world, |cells| cells.read(wanted, Bytes(16 << 20)));
        let of_now = self.cells.latest.as_ref().filter(|((generation, _), _)| *generation == key.0);
        let Some((_, Some(cells))) = of_now else { return is_known };
        let live = HashSet::<Cell>::from_iter(cells.cells());
        let locate = |cell| if is_at_seam { topology.locate(cell) } else { Some(cell) };
        let is_alive = |cell| locate(cell).is_some_and(|cell| live.contains(&cell));

        // They speak of this generation, so they go while its cells turn into the next.
        let opacity = opacity * (1.0 - 3.0 * view.shown_transition()).max(0.0);
        let exists = |&cell: &Cell| !world.has_visible_edges() || place.holds(cell);
        let is_chosen = |&cell: &Cell| explanation.ring.is_none_or(|ring| ring == cell);
        for cell in in_view.cells().filter(exists).filter(is_chosen) {
            let around = Rect::of_cell(cell).widened(1).cells();
            let count = around.filter(|&other| other != cell && is_alive(other)).count() as u32;
            let mut badge = |middle, radius: f32, (colour, strength), line| {
                let (radius, typeface) = (radius * side, Typeface::Monospace);
                overlay.0.push((Shape::disc(middle, radius), colour, strength * opacity));
                overlay.0.push((
                    Shape::Text { middle, line, typeface, size: 1.7 * radius },
                    [255; 3],
                    opacity,
                ));
            };
            if explanation.ring.is_some()
                || explanation.shows_counts && (count > 0 || is_alive(cell))
            {
                badge(middle(cell), 0.25, ([8; 3], 0.8), count.to_string());
            }
            let mark = Mark::of(is_alive(cell), count, world.rule());
            if let Some(mark) = mark.filter(|_| explanation.shows_marks) {
                let (corner, [red, green, blue, _]) =
                    (Vec2::new(0.3, -0.3), mark.colour.to_array());
                badge(
                    middle(cell) + corner * side,
                    0.18,
                    ([red, green, blue], 1.0),
                    mark.letter(language),
                );
            }
        }
        is_known
    }
}
