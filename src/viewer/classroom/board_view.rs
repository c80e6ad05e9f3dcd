//! Draws a lesson's board with its column letters and row numbers, and lets the pointer and the
//! keyboard point at its squares and draw on them.

use eframe::egui::{
    Align2, Color32, Event, FontId, Id, Key, Painter, Pos2, Rect, Role, Sense, Stroke, StrokeKind,
    Ui, Vec2, WidgetInfo, vec2,
};

use super::widgets::{FOCUS, INK, PAPER, WRONG};
use crate::analysis::{Board, Square};
use crate::film::Mark;
use crate::life::Rule;
use crate::locale::Language;

const HIGHLIGHT: Color32 = Color32::from_rgb(255, 224, 130);
/// The width of the letters and numbers around a board, in squares.
const GUTTER: f32 = 0.5;
/// The least width of the letters and numbers, in points.
const MIN_GUTTER: f32 = 18.0;

#[derive(Clone, Copy)]
pub struct BoardView<'a> {
    pub board: &'a Board,
    /// Shown above the board. It also starts each square's name for screen readers.
    pub title: &'a str,
    pub rule: Rule,
    pub overlays: Overlays,
    /// Squares to cross out.
    pub wrong: &'a [Square],
    /// The square whose neighbours are highlighted.
    pub pointed: Option<Square>,
    pub language: Language,
}

impl<'a> BoardView<'a> {
    pub fn plain(board: &'a Board, title: &'a str, language: Language) -> Self {
        let (overlays, rule) = (Overlays::default(), Rule::LIFE);
        Self { board, title, rule, overlays, wrong: &[], pointed: None, language }
    }

    /// As large as fits in `room`, and centred there. `id` must stay the same between frames.
    pub fn show(self, ui: &Ui, id: Id, room: Rect) -> BoardResponse {
        let title_font = ui.style().text_styles[&eframe::egui::TextStyle::Heading].clone();
        let heading = if self.title.is_empty() { 0.0 } else { 1.5 * title_font.size };
        let squares = vec2(self.board.size().width as f32, self.board.size().height as f32);
        let free = room.size() - vec2(4.0, 4.0 + heading);
        let side = (free / (squares + Vec2::splat(GUTTER))).min_elem();
        let gutter = (side * GUTTER).clamp(MIN_GUTTER, 64.0);
        let side = ((free - Vec2::splat(gutter)) / squares).min_elem().floor().max(1.0);
        let centre = room.center() + vec2(gutter, gutter + heading) / 2.0;
        let grid = Rect::from_min_size((centre - squares * side / 2.0).round(), squares * side);

        let painter = ui.painter();
        let title_at = grid.center_top() - vec2(0.0, gutter + 0.2 * heading);
        let colour = ui.visuals().text_color();
        painter.text(title_at, Align2::CENTER_BOTTOM, self.title, title_font, colour);
        let layout = Layout { grid, side };
        self.paint_axes(painter, layout, gutter, colour);
        self.paint_squares(painter, layout);
        self.interact(ui, id, layout)
    }

    fn paint_axes(self, painter: &Painter, layout: Layout, gutter: f32, colour: Color32) {
        let font = FontId::monospace((0.62 * gutter).min(0.75 * layout.side));
        for column in 0..self.board.size().width {
            let at = layout.rect(Square { column, row: 0 }).center_top() - vec2(0.0, gutter / 2.0);
            let name = Square::column_name(column);
            painter.text(at, Align2::CENTER_CENTER, name, font.clone(), colour);
        }
        for row in 0..self.board.size().height {
            let at = layout.rect(Square { column: 0, row }).left_center() - vec2(gutter / 2.0, 0.0);
            painter.text(at, Align2::CENTER_CENTER, row + 1, font.clone(), colour);
        }
    }

    fn paint_squares(self, painter: &Painter, layout @ Layout { grid, side }: Layout) {
        let (board, line) = (self.board, (side / 60.0).clamp(1.0, 3.0));
        painter.rect_filled(grid, 0.0, PAPER);
        for neighbour in self.pointed.into_iter().flat_map(|square| board.neighbours(square)) {
            painter.rect_filled(layout.rect(neighbour), 0.0, HIGHLIGHT);
        }
        let rule = Stroke::new(line, Color32::from_gray(120));
        for column in 1..board.size().width {
            painter.vline(grid.left() + column as f32 * side, grid.y_range(), rule);
        }
        for row in 1..board.size().height {
            painter.hline(grid.x_range(), grid.top() + row as f32 * side, rule);
        }
        // Only dead edges get a thick border.
        let edge = if board.wraps { rule } else { Stroke::new(2.0 * line, INK) };
        painter.rect_stroke(grid, 0.0, edge, StrokeKind::Middle);

        for square in board.squares() {
            let (centre, is_alive) = (layout.rect(square).center(), board.is_alive(square));
            if is_alive {
                painter.circle_filled(centre, 0.37 * side, INK);
            }
            if self.overlays.counts {
                let (count, font) = (board.live_neighbours(square), FontId::monospace(0.45 * side));
                let colour = if is_alive { PAPER } else { INK };
                painter.text(centre, Align2::CENTER_CENTER, count, font, colour);
            }
            if let Some(mark) = Mark::on(board, square, self.rule).filter(|_| self.overlays.marks) {
                let (at, font) = (centre + vec2(0.3, -0.3) * side, FontId::monospace(0.27 * side));
                painter.circle(at, 0.18 * side, mark.colour, Stroke::new(line, PAPER));
                painter.text(at, Align2::CENTER_CENTER, mark.letter(self.language), font, PAPER);
            }
        }
        let thick = (side / 14.0).max(2.0);
        for &square in self.wrong {
            let rect = layout.rect(square).shrink(0.1 * side);
            for stroke in [Stroke::new(1.7 * thick, PAPER), Stroke::new(thick, WRONG)] {
                painter.line_segment([rect.left_top(), rect.right_bottom()], stroke);
                painter.line_segment([rect.right_top(), rect.left_bottom()], stroke);
            }
        }
        if let Some(square) = self.pointed {
            painter.rect_stroke(layout.rect(square), 0.0, (thick, FOCUS), StrokeKind::Middle);
        }
    }
}

#[derive(Clone, Copy)]
struct Layout {
    grid: Rect,
    /// The side of a square, in points.
    side: f32,
}

impl Layout {
    fn rect(self, square: Square) -> Rect {
        let offset = vec2(square.column as f32, square.row as f32) * self.side;
        Rect::from_min_size(self.grid.min + offset, Vec2::splat(self.side))
    }

    fn square_at(self, at: Pos2) -> Option<Square> {
        let place = (at - self.grid.min) / self.side;
        let is_inside = self.grid.shrink(0.5).contains(at);
        is_inside.then_some(Square { column: place.x as u32, row: place.y as u32 })
    }
}

/// The room for two boards: side by side, unless one above the other makes them much larger.
pub fn halves(room: Rect, board: &Board) -> [Rect; 2] {
    let squares = vec2(board.size().width as f32 + 1.0, board.size().height as f32 + 1.0);
    let (beside, above) =
        (room.split_left_right_at_fraction(0.5), room.split_top_bottom_at_fraction(0.5));
    let scale = |half: Rect| (half.size() / squares).min_elem();
    let (first, second) = if scale(above.0) > 1.4 * scale(beside.0) { above } else { beside };
    [first, second].map(|half| half.shrink(0.015 * half.width()))
}

/// What the user did to a board.
#[derive(Default)]
pub struct BoardResponse {
    /// The square under the pointer, or else the one with the keyboard's focus.
    pub pointed: Option<Square>,
    /// The squares that were clicked or dragged over, and the state that they should take.
    pub drawn: Vec<(Square, bool)>,
}

impl BoardResponse {
    /// If `only_points`, turns a click into pointing at its square. A finger or a pen cannot
    /// hover.
    pub fn pointing_if(self, only_points: bool) -> Self {
        match self.drawn.last().filter(|_| only_points) {
            Some(&(square, _)) => Self { pointed: Some(square), drawn: Vec::new() },
            None => self,
        }
    }
}

impl BoardView<'_> {
    /// Each square is a checkbox, so the arrows move among them and Enter toggles one.
    fn interact(self, ui: &Ui, id: Id, layout: Layout) -> BoardResponse {
        let (mut touched, mut focused) = (BoardResponse::default(), None);
        for square in self.board.squares() {
            let response =
                ui.interact(layout.rect(square), id.with(square), Sense::click_and_drag());
            let is_alive = self.board.is_alive(square);
            response.widget_info(|| {
                let label = format!("{} {square}", self.title);
                WidgetInfo::selected(Role::CheckBox, true, is_alive, label.trim())
            });
            if response.clicked() {
                touched.drawn.push((square, !is_alive));
            } else if response.dragged() || response.drag_stopped() {
                // The square where the stroke began takes its new state in the first frame.
                let state = is_alive != response.drag_started();
                let latest = response.interact_pointer_pos().unwrap_or(response.rect.center());
                // The pointer may have moved on since the button was let go.
                let to =
                    ui.input(|input| input.events.iter().find_map(release_at)).unwrap_or(latest);
                let from = match response.drag_started() {
                    true => response.rect.center(),
                    false => latest - ui.input(|input| input.pointer.delta()),
                };
                let path =
                    (0..=64).filter_map(|n| layout.square_at(from.lerp(to, n as f32 / 64.0)));
                touched.drawn.extend(path.map(|square| (square, state)));
            }
            // egui turns a long press into a drag only if a frame runs meanwhile.
            if response.is_pointer_button_down_on() && !response.dragged() {
                ui.request_repaint();
            }
            if response.has_focus() {
                focused = Some(square);
                let stroke = Stroke::new(2.0, FOCUS);
                ui.painter().rect_stroke(response.rect, 0.0, stroke, StrokeKind::Inside);
            }
            if response.contains_pointer() {
                touched.pointed = Some(square);
            }
        }
        touched.pointed = focused.filter(|_| !pointer_leads(ui)).or(touched.pointed).or(focused);
        touched
    }
}

fn release_at(event: &Event) -> Option<Pos2> {
    if let Event::PointerButton { pos, pressed: false, .. } = event { Some(*pos) } else { None }
}

/// Gives the keyboard to a board's first square, if an arrow is pressed while nothing has it.
pub fn offer_focus(ui: &Ui, id: Id) {
    let arrows = [Key::ArrowLeft, Key::ArrowRight, Key::ArrowUp, Key::ArrowDown];
    if ui.memory(|memory| memory.focused().is_none())
        && ui.input(|input| arrows.iter().any(|&key| input.key_pressed(key)))
    {
        ui.memory_mut(|memory| {
            memory.request_focus(id.with(Square { column: 0, row: 0 }));
            memory.move_focus(eframe::egui::FocusDirection::None);
        });
    }
}

/// Whether the pointer has moved since a key was last pressed.
fn pointer_leads(ui: &Ui) -> bool {
    let (moved, typed) = ui.input(|input| (input.pointer.is_moving(), !input.keys_down.is_empty()));
    ui.data_mut(|data| {
        let leads = data.get_temp_mut_or(Id::unique("classroom pointer leads"), false);
        *leads = !typed && (moved || *leads);
        *leads
    })
}

/// Whether squares show their neighbour counts, and their marks.
#[derive(Clone, Copy, Default)]
pub struct Overlays {
    pub counts: bool,
    pub marks: bool,
}
