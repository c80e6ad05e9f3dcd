//! What a passer-by can do to a wall: pan, zoom, and paint life.

use glam::DVec2;

use crate::life::{Ink, Pattern, Rect};
use crate::view::pixels;
use crate::viewer::player::Player;
use crate::viewer::{Command, Gesture};
use crate::world::Edit;
use crate::world::timeline::Grouping;

/// The radius of the brush, as a share of the window's shorter side, and its limits in cells.
const BRUSH_SHARE: f64 = 0.025;
const BRUSH_CELLS: (f64, f64) = (2.2, 48.0);
/// A solid stroke would die at once. One of this density catches fire.
const BRUSH_DENSITY: f64 = 0.4;

pub(super) struct Visitor {
    /// Whether a finger or the main button paints. Otherwise it pans, as the other buttons do.
    pub paints: bool,
    stroke: Option<Stroke>,
}

struct Stroke {
    /// The pointer's pixel when the last dab was made, or the view last moved.
    at: DVec2,
    pans: bool,
    has_painted: bool,
}

impl Default for Visitor {
    fn default() -> Self {
        Self { paints: true, stroke: None }
    }
}

impl Visitor {
    /// Says whether that was a touch, and not just a pointer that moves by.
    pub fn act(&mut self, command: &Command, player: &mut Player) -> bool {
        match *command {
            Command::Pan(pixels) => player.camera.pan(pixels),
            Command::Zoom { factor, at } => player.camera.zoom(factor, at),
            Command::SetVisitorPaints(paints) => self.paints = paints,
            // Nothing is painted yet, as this may be the first finger of a pinch.
            Command::Point(Gesture::Press { at, erases }) => {
                self.stroke = Some(Stroke { at, pans: erases || !self.paints, has_painted: false })
            }
            Command::Point(Gesture::Drag(to)) => match &mut self.stroke {
                Some(Stroke { at, pans: true, .. }) => {
                    player.camera.pan(to - std::mem::replace(at, to))
                }
                Some(stroke) => stroke.paint_to(to, player),
                None => {}
            },
            Command::Point(Gesture::Release) => {
                let tap = self.stroke.take().filter(|it| !it.pans && !it.has_painted);
                tap.inspect(|tap| paint(player, [tap.at].into_iter()));
            }
            Command::Point(Gesture::Abandon) => self.stroke = None,
            _ => return false,
        }
        true
    }
}

impl Stroke {
    /// Dabs lie one and a half radii apart, so a slow stroke is no denser than a quick one.
    fn paint_to(&mut self, to: DVec2, player: &mut Player) {
        let spacing = 1.5 * brush_radius(player) * player.camera.current().zoom;
        let (from, step) = (self.at, (to - self.at).normalize_or_zero() * spacing);
        let dabs = (from.distance(to) / spacing) as u32;
        if dabs > 0 {
            let first = u32::from(std::mem::replace(&mut self.has_painted, true));
            paint(player, (first..=dabs).map(|dab| from + step * f64::from(dab)));
            self.at = from + step * f64::from(dabs);
        }
    }
}

/// In cells.
fn brush_radius(player: &Player) -> f64 {
    let side = pixels(player.camera.uncovered_size()).min_element();
    (BRUSH_SHARE * side / player.camera.current().zoom).clamp(BRUSH_CELLS.0, BRUSH_CELLS.1)
}

fn paint(player: &mut Player, dabs: impl Iterator<Item = DVec2>) {
    let radius = brush_radius(player);
    let disc = |(x, y): (i64, i64)| {
        let square = Rect::of_cell((x, y)).widened(radius as i64).cells();
        square.filter(move |cell| ((cell.0 - x) as f64).hypot((cell.1 - y) as f64) <= radius)
    };
    let cells = dabs.filter_map(|pixel| player.cell_at(pixel)).flat_map(disc);
    let cells = Pattern::from_iter(cells.filter(|_| fastrand::f64() < BRUSH_DENSITY));
    // A wall has no undo. If its history is full, the stroke is simply not made.
    _ = player.timeline.edit(Edit::Stamp(cells, Ink::Live), Grouping::WithLast);
}
