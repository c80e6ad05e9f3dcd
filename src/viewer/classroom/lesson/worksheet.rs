//! Successive generations side by side, in black and white for a printer.

use ab_glyph::FontRef;
use image::{Rgb, RgbImage};

use crate::analysis::{Board, Square, wording};
use crate::life::Rule;
use crate::locale::{Language, tr};
use crate::render::Pen;
use crate::viewer::classroom::marks::{Mark, Notes};

/// The long side of A4, at 200 dots an inch.
const WIDTH: f32 = 2339.0;
const MARGIN: f32 = 90.0;
/// The height of a line of text.
const LINE: f32 = 48.0;
const MAX_ABREAST: u32 = 4;
const BLACK: f32 = 0.0;
const WHITE: f32 = 255.0;

#[derive(Clone, Copy)]
pub struct Worksheet {
    /// How many grids, the first included.
    pub grids: u32,
    /// Without them, the later grids are blank and nothing is written on the first.
    pub has_answers: bool,
}

impl Worksheet {
    /// `board` is generation `first`.
    pub fn draw(
        self,
        board: &Board,
        first: usize,
        rule: Rule,
        notes: Notes,
        language: Language,
    ) -> RgbImage {
        let notes = if self.has_answers { notes } else { Notes::default() };
        let bands = self.grids.div_ceil(MAX_ABREAST);
        let abreast = self.grids.div_ceil(bands);
        let (columns, rows) = (board.size().width as f32, board.size().height as f32);
        let pitch_across = (WIDTH - 2.0 * MARGIN + LINE) / abreast as f32;
        let room = pitch_across - 2.0 * LINE;
        let side = (room / columns.max(rows)).min(160.0).floor();
        let pitch_down = rows * side + 3.5 * LINE;
        let bottom = MARGIN + 2.0 * LINE + bands as f32 * pitch_down;
        let footer = match self.has_answers {
            true => notes.marks.then(|| Mark::ALL.map(|mark| mark.legend(language)).join("     ")),
            false => Some(instruction(rule, language)),
        };
        let height = bottom + if footer.is_some() { LINE } else { -LINE } + MARGIN;
        let mut sheet = Sheet(RgbImage::from_pixel(WIDTH as u32, height as u32, Rgb([255; 3])));

        let title = wording::scope(rule, board.topology(), language);
        sheet.write(&title, (WIDTH / 2.0, MARGIN + LINE / 2.0), LINE, BLACK);
        let mut board = board.clone();
        for place in 0..self.grids {
            let middle = MARGIN + (place % abreast) as f32 * pitch_across + LINE + room / 2.0;
            let top = MARGIN + 4.5 * LINE + (place / abreast) as f32 * pitch_down;
            let caption = tr!(language, "lesson-generation", number = first + place as usize);
            sheet.write(&caption, (middle, top - 1.7 * LINE), LINE, BLACK);
            let grid =
                Grid { left: (middle - columns * side / 2.0).round(), top: top.round(), side };
            sheet.rule_lines(grid, &board);
            if place == 0 || self.has_answers {
                sheet.fill_in(grid, &board, rule, notes, language);
            }
            board = board.next(rule);
        }
        if let Some(text) = footer {
            // A letter is about half as wide as it is high.
            let size = (0.85 * LINE).min(1.8 * WIDTH / text.chars().count() as f32);
            sheet.write(&text, (WIDTH / 2.0, bottom + LINE / 2.0), size, BLACK);
        }
        sheet.0
    }
}

fn instruction(rule: Rule, language: Language) -> String {
    let counts = |alive| {
        let all = rule.counts(alive).map(|count| count.to_string());
        Some(all.collect::<Vec<_>>().join(", ")).filter(|all| !all.is_empty()).unwrap_or("–".into())
    };
    tr!(language, "lesson-instruction", birth = counts(false), survival = counts(true))
}

/// Where a board lies on the sheet, in pixels.
#[derive(Clone, Copy)]
struct Grid {
    left: f32,
    top: f32,
    side: f32,
}

impl Grid {
    fn centre(self, square: Square) -> (f32, f32) {
        let along = |place: u32| (place as f32 + 0.5) * self.side;
        (self.left + along(square.column), self.top + along(square.row))
    }
}

struct Sheet(RgbImage);

impl Sheet {
    fn rule_lines(&mut self, grid @ Grid { left, top, side }: Grid, board: &Board) {
        let (columns, rows) = (board.size().width, board.size().height);
        let (right, bottom) = (left + columns as f32 * side, top + rows as f32 * side);
        let half = |line, last| if !board.wraps && (line == 0 || line == last) { 3.0 } else { 1.0 };
        for line in 0..=columns {
            let (x, half) = (left + line as f32 * side, half(line, columns));
            self.shade([x - half, top - half, x + half, bottom + half], BLACK, |_, _| 1.0);
        }
        for line in 0..=rows {
            let (y, half) = (top + line as f32 * side, half(line, rows));
            self.shade([left - half, y - half, right + half, y + half], BLACK, |_, _| 1.0);
        }
        let size = (0.85 * LINE).min(0.95 * side);
        for column in 0..columns {
            let x = grid.centre(Square { column, row: 0 }).0;
            self.write(&Square::column_name(column), (x, top - 0.75 * size), size, BLACK);
        }
        for row in 0..rows {
            let y = grid.centre(Square { column: 0, row }).1;
            self.write(&(row + 1).to_string(), (left - 0.8 * size, y), size, BLACK);
        }
    }

    fn fill_in(&mut self, grid: Grid, board: &Board, rule: Rule, notes: Notes, language: Language) {
        for square in board.squares() {
            let (centre @ (x, y), side) = (grid.centre(square), grid.side);
            if board.is_alive(square) {
                self.disc(centre, 0.37 * side, BLACK);
            }
            if notes.counts {
                let grey = if board.is_alive(square) { WHITE } else { BLACK };
                self.write(&board.live_neighbours(square).to_string(), centre, 0.5 * side, grey);
            }
            if let Some(mark) = Mark::of(board.change(square, rule)).filter(|_| notes.marks) {
                let corner = (x + 0.3 * side, y - 0.3 * side);
                self.disc(corner, 0.18 * side, BLACK);
                self.disc(corner, 0.165 * side, WHITE);
                self.write(&mark.letter(language), corner, 0.3 * side, BLACK);
            }
        }
    }

    fn disc(&mut self, (x, y): (f32, f32), radius: f32, grey: f32) {
        let reach = radius + 1.0;
        let cover = |at_x: f32, at_y: f32| radius + 0.5 - (at_x - x).hypot(at_y - y);
        self.shade([x - reach, y - reach, x + reach, y + reach], grey, cover);
    }

    /// Covers each pixel of a box by as much as `cover` says for its centre.
    fn shade(
        &mut self,
        [left, top, right, bottom]: [f32; 4],
        grey: f32,
        cover: impl Fn(f32, f32) -> f32,
    ) {
        for y in top as i32..bottom as i32 {
            for x in left as i32..right as i32 {
                let share = cover(x as f32 + 0.5, y as f32 + 0.5).max(0.0);
                crate::render::blend(&mut self.0, x, y, grey, share);
            }
        }
    }

    /// Centred on a point.
    fn write(&mut self, text: &str, (x, y): (f32, f32), size: f32, grey: f32) {
        let Ok(font) = FontRef::try_from_slice(epaint_default_fonts::HACK_REGULAR) else { return };
        let pen = Pen { font, size };
        pen.write_line(&mut self.0, text, (x - pen.width(text) / 2.0, y - size / 2.0), grey);
    }
}
