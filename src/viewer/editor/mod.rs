//! Drawing: what the pointer and the keyboard's cursor do to the world.
//!
//! The [`Editor`] holds the tool, the [`HeldPattern`], the [`Selection`] and the drag in progress. It
//! turns gestures on cells into edits of the [`Session`] that it is given. It knows no file, no
//! panel and no pixel.

mod held;
mod line;
mod selection;

pub use held::HeldPattern;
pub use selection::Selection;

use super::Gesture;
use super::session::{Change, Session, enlarged_for};
use crate::life::{Cell, Ink, Pattern, Rect, Rule};
use crate::locale::phrase;
use crate::view::Camera;
use crate::world::Edit;
use crate::world::timeline::Grouping;

pub use crate::store::Tool;

/// With fewer pixels a cell than this, single cells are hard to aim at.
const MIN_DRAWING_ZOOM: f64 = 4.0;
/// The zoom that a drawing tool then goes to, in points a cell.
pub const DRAWING_ZOOM: f64 = 16.0;

#[derive(Default)]
pub struct Editor {
    pub tool: Tool,
    pub held: Option<HeldPattern>,
    pub selection: Selection,
    /// The cell that the pointer or the arrow keys last went to.
    pub cursor: Option<Cell>,
    pub is_keyboard_cursor: bool,
    pub drag: Option<Drag>,
    /// The selection that was last copied.
    pub clipboard: Option<HeldPattern>,
    /// Whether the next click picks a cell for a twin, whatever the tool.
    pub is_picking: bool,
    /// That cell, until the workbench has taken it.
    pub picked: Option<Cell>,
}

/// What a pressed button is doing.
#[derive(Clone, Copy)]
pub struct Drag {
    /// `None` while it selects or places.
    ink: Option<Ink>,
    last: Cell,
    has_edited: bool,
    selected_before: Option<Rect>,
}

impl Editor {
    /// Puts down the pattern in hand. Only Select and Move keep the selection.
    pub fn set_tool(&mut self, tool: Tool) {
        (self.tool, self.held, self.is_picking) = (tool, None, false);
        self.selection.rect.take_if(|_| !matches!(tool, Tool::Select | Tool::Move));
    }

    /// Sets the tool, and zooms in if it needs to aim at single cells.
    pub fn select_tool(&mut self, tool: Tool, session: &mut Session) {
        self.set_tool(tool);
        if matches!(tool, Tool::Draw | Tool::Erase) {
            zoom_in_to_draw(session);
        }
    }

    /// Takes a pattern in hand, close enough to see its cells and far enough to see all of it.
    pub fn hold(&mut self, held: HeldPattern, session: &mut Session) {
        let camera = &mut session.player.camera;
        let whole = Camera::fitting(held.frame(), camera.uncovered_size()).zoom;
        let close = (0.6 * whole).min(DRAWING_ZOOM / 2.0);
        camera.zoom_if_below(close / 4.0, close);
        camera.make_room_for(held.frame());
        (self.held, self.selection.rect, self.is_picking) = (Some(held), None, false);
    }

    pub fn toggle_picking(&mut self) {
        (self.is_picking, self.held, self.drag) = (!self.is_picking, None, None);
    }

    /// Whether a drag with the main button moves the view.
    pub fn pans(&self) -> bool {
        self.tool == Tool::Move && self.held.is_none() && !self.is_picking
    }

    /// Beyond the grid there is no cell to pick.
    fn pick(&mut self, cell: Cell, session: &Session) {
        if session.topology().contains(Rect::of_cell(cell)) {
            (self.picked, self.is_picking) = (Some(cell), false);
        }
    }

    /// The rule that the pattern in hand was made for, if it differs from `rule`.
    pub fn other_rule(&self, rule: Rule) -> Option<Rule> {
        self.held.as_ref()?.rule.filter(|own| *own != rule)
    }

    pub fn select_all(&mut self, session: &Session) {
        let world = session.player.timeline.world();
        let live = world.current_count().map_or(world.live(), |count| count.bounds);
        self.selection.set(live.or(session.topology().grid()));
        self.set_tool(Tool::Select);
    }

    /// Updates the selection after the world has changed.
    pub fn follow(&mut self, change: &Change) {
        self.selection.follow(change, self.drag.is_some());
    }

    pub fn point(&mut self, gesture: Gesture<Cell>, session: &mut Session) {
        let cell = match gesture {
            Gesture::Press { at, .. } | Gesture::Drag(at) => Some(at),
            Gesture::Hover(at) => at,
            Gesture::Release | Gesture::Abandon => return self.end_drag(gesture, session),
        };
        if cell.is_some() || !self.is_keyboard_cursor {
            (self.cursor, self.is_keyboard_cursor) = (cell, false);
        }
        match gesture {
            Gesture::Press { at, erases } => self.press(at, erases, session),
            Gesture::Drag(at) if self.drag.is_some_and(|drag| drag.last != at) => {
                self.drag_to(at, session)
            }
            _ => {}
        }
    }

    fn press(&mut self, cell: Cell, erases: bool, session: &mut Session) {
        let selected_before = self.selection.rect;
        let mut drag = Drag { ink: None, last: cell, has_edited: false, selected_before };
        match self.tool {
            _ if self.is_picking => {}
            _ if erases => drag.ink = Some(Ink::Dead),
            _ if self.held.is_some() => drag.has_edited = self.place(cell, session),
            Tool::Draw => drag.ink = Some(Ink::Live),
            Tool::Erase => drag.ink = Some(Ink::Dead),
            Tool::Select => self.selection.start_at(cell),
            Tool::Move => {}
        }
        self.drag = Some(drag);
        if drag.ink.is_some() {
            self.drag_to(cell, session);
        }
    }

    fn drag_to(&mut self, cell: Cell, session: &mut Session) {
        let (Some(drag), grid) = (&mut self.drag, session.topology().grid()) else { return };
        let from = std::mem::replace(&mut drag.last, cell);
        if let Some(ink) = drag.ink {
            let cells = line::line(from, cell, grid);
            let grouping = if drag.has_edited { Grouping::WithLast } else { Grouping::Alone };
            drag.has_edited |=
                cells.population() > 0 && session.edit_in(grouping, Edit::Stamp(cells, ink));
        } else if self.tool == Tool::Select && self.held.is_none() && !self.is_picking {
            self.selection.extend(from, cell, grid);
        }
    }

    /// A press that is abandoned, as the first finger of a pinch is, must leave no trace.
    fn end_drag(&mut self, gesture: Gesture<Cell>, session: &mut Session) {
        self.selection.stop_extending();
        let Some(drag) = self.drag.take() else { return };
        if gesture == Gesture::Release && self.is_picking {
            return self.pick(drag.last, session);
        } else if gesture == Gesture::Release {
            return self.selection.set(self.selection.rect);
        }
        if drag.has_edited {
            session.player.timeline.retract();
            session.notices.withdraw("grid-enlarged");
            session.is_undone = true;
        }
        self.selection.rect = drag.selected_before;
    }

    /// Places the pattern in hand, and says whether it did. A grid that is too small is enlarged.
    fn place(&self, cell: Cell, session: &mut Session) -> bool {
        let Some(held) = &self.held else { return false };
        let (frame, old) = (held.frame(), session.topology());
        let topology = enlarged_for(old, frame);
        let to = held.landing(cell, topology.grid());
        let cells =
            Pattern::clone(&held.cells).translated(to.left - frame.left, to.top - frame.top);
        let enlarging = topology.size().filter(|_| topology != old).map(|size| {
            session.notices.info(phrase!("grid-enlarged", size));
            session.reshaping(topology, (0, 0))
        });
        let is_placed = session.edit(enlarging.into_iter().chain([Edit::Stamp(cells, Ink::Live)]));
        // A small pattern that overlaps the view's edge is no reason to move the view.
        let camera = &mut session.player.camera;
        let is_large =
            Camera::fitting(to, camera.uncovered_size()).zoom < 2.0 * camera.current().zoom;
        if topology != old || is_large {
            camera.reveal_all(to);
        }
        is_placed
    }

    /// Moves the keyboard's cursor, which first appears in the middle of the view. Gives its cell.
    fn shift_cursor(&mut self, (dx, dy): Cell, session: &mut Session) -> Cell {
        zoom_in_to_draw(session);
        let (x, y) = self.cursor.unwrap_or(session.player.camera.middle_cell());
        let wanted = Rect::of_cell((x + dx, y + dy));
        let Rect { left, top, .. } =
            session.topology().grid().and_then(|grid| wanted.moved_into(grid)).unwrap_or(wanted);
        (self.cursor, self.is_keyboard_cursor) = (Some((left, top)), true);
        session.player.camera.reveal((left, top));
        (left, top)
    }

    pub fn move_cursor(&mut self, by: Cell, selects: bool, session: &mut Session) {
        let (from, to) = (self.shift_cursor((0, 0), session), self.shift_cursor(by, session));
        match selects {
            true => self.selection.extend(from, to, session.topology().grid()),
            false => self.selection.stop_extending(),
        }
    }

    /// Toggles the cell under the cursor, picks it, or places the pattern in hand there.
    pub fn toggle_cell(&mut self, session: &mut Session) {
        let cell = self.shift_cursor((0, 0), session);
        if self.is_picking {
            self.pick(cell, session);
        } else if !self.place(cell, session) {
            session.edit([Edit::Stamp(Pattern::from_iter([cell]), Ink::Toggle)]);
        }
    }
}

fn zoom_in_to_draw(session: &mut Session) {
    session.player.camera.zoom_if_below(MIN_DRAWING_ZOOM, DRAWING_ZOOM * session.pixels_per_point);
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::life::Topology;

    #[test]
    fn a_stroke_is_undone_as_one_and_an_abandoned_one_leaves_nothing_to_undo() {
        let mut session = Session::for_tests(Topology::Open);
        let (mut editor, blank) = (Editor { tool: Tool::Draw, ..Editor::default() }, session.now());
        for end in [Gesture::Abandon, Gesture::Release] {
            let press = Gesture::Press { at: (0, 0), erases: false };
            for gesture in [press, Gesture::Drag((3, 0)), Gesture::Drag((3, 3)), end] {
                editor.point(gesture, &mut session);
            }
            assert_eq!(session.player.timeline.can_undo(), end == Gesture::Release);
            assert_eq!(session.take_change().is_undone, end == Gesture::Abandon);
        }
        assert_eq!(session.now().edits().count(), 3);
        session.player.timeline.undo();
        assert!(session.now() == blank);
    }
}
