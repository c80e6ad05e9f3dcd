//! Successive generations side by side, in black and white for a printer.

use image::{Rgb, RgbImage};

use super::exercise::Exercise;
use crate::analysis::{Board, Square, wording};
use crate::film::Mark;
use crate::life::{Rule, Size};
use crate::locale::{Language, tr};
use crate::render::{Pen, Typeface};
use crate::viewer::classroom::board_view::Overlays;

/// A4 in landscape, at 200 dots an inch.
const WIDTH: f32 = 2339.0;
const HEIGHT: f32 = 1654.0;
const MARGIN: f32 = 90.0;
/// The height of a line of text.
const LINE: f32 = 48.0;
/// The side of a square: from 3.5 mm, which a pencil can still fill, to 2 cm.
const SIDES: (f32, f32) = (28.0, 160.0);
const BLACK: f32 = 0.0;
const WHITE: f32 = 255.0;

#[derive(Clone, Copy)]
pub struct Worksheet {
    /// How many grids, the first included.
    pub grids: u32,
    /// Without them, the later grids are blank and nothing is written on the first.
    pub has_answers: bool,
}

/// How the grids are arranged on each page.
#[derive(Clone, Copy)]
struct Layout {
    columns: u32,
    rows: u32,
    /// The side of a square, in pixels.
    side: f32,
}

impl Layout {
    /// Grids go between the title and the footer. Each has its numbers at its left, and its caption
    /// and letters above it.
    const TOP: f32 = MARGIN + 1.5 * LINE;
    const BOTTOM: f32 = HEIGHT - MARGIN - LINE;

    /// As many grids on a page as leaves their squares large enough to draw in.
    fn of(grids: u32, size: Size) -> Self {
        let for_page = |count: u32| {
            let all = (1..=count).map(|rows| Self::new(count.div_ceil(rows), rows, size));
            // One line of grids is easier to follow than two, unless they are much smaller.
            all.reduce(|best, next| if next.side > 1.25 * best.side { next } else { best })
        };
        let mut layouts = (1..=grids).rev().filter_map(for_page);
        layouts.find(|layout| layout.side >= SIDES.0).unwrap_or(Self::new(1, 1, size))
    }

    fn new(columns: u32, rows: u32, size: Size) -> Self {
        let (across, down) = Self { columns, rows, side: 0.0 }.pitch();
        let side = ((across - 2.0 * LINE) / size.width as f32)
            .min((down - 3.0 * LINE) / size.height as f32);
        // A grid must also be no narrower than its caption.
        let side = if across < 8.5 * LINE { 0.0 } else { side };
        Self { columns, rows, side: side.min(SIDES.1).floor() }
    }

    /// The distances between neighbouring grids.
    fn pitch(self) -> (f32, f32) {
        let (width, height) = (WIDTH - 2.0 * MARGIN + LINE, Self::BOTTOM - Self::TOP);
        (width / self.columns as f32, height / self.rows as f32)
    }

    /// Where a page's grid of this number lies.
    fn grid(self, place: u32, size: Size) -> Grid {
        let (across, down) = self.pitch();
        let middle_x = MARGIN + ((place % self.columns) as f32 + 0.5) * across;
        let middle_y = Self::TOP + ((place / self.columns) as f32 + 0.5) * down + LINE;
        let half = |squares: u32| squares as f32 * self.side / 2.0;
        let (left, top) = (middle_x - half(size.width), middle_y - half(size.height));
        Grid { left: left.round(), top: top.round(), side: self.side }
    }
}

impl Worksheet {
    /// Gives its pages, which start at the generation that the exercise shows.
    pub fn draw(self, exercise: &Exercise, shown: Overlays, language: Language) -> Vec<RgbImage> {
        let (board, first, rule) = (exercise.board(), exercise.generation(), exercise.rule());
        let overlays = if self.has_answers { shown } else { Overlays::default() };
        let title = wording::scope(rule, board.topology(), language);
        let footer = match self.has_answers {
            true => {
                overlays.marks.then(|| Mark::ALL.map(|mark| mark.legend(language)).join("     "))
            }
            false => Some(instruction(rule, language)),
        };
        let (size, layout) = (board.size(), Layout::of(self.grids, board.size()));
        let boards = std::iter::successors(Some(board.clone()), |board| Some(board.next(rule)));
        let generations = Vec::from_iter((first..first + self.grids).zip(boards));
        let page = |generations: &[(u32, Board)]| {
            let mut sheet = Sheet::new(&title, footer.as_deref());
            for (place, (generation, board)) in (0..).zip(generations) {
                let grid = layout.grid(place, size);
                let caption = tr!(language, "lesson-generation", number = *generation);
                let middle = grid.left + size.width as f32 * grid.side / 2.0;
                sheet.write(&caption, (middle, grid.top - 1.7 * LINE), LINE, BLACK);
                sheet.rule_lines(grid, board);
                if *generation == first || self.has_answers {
                    sheet.fill_in(grid, board, rule, overlays, language);
                }
            }
            sheet.0
        };
        generations.chunks((layout.columns * layout.rows) as usize).map(page).collect()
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
    fn new(title: &str, footer: Option<&str>) -> Self {
        let mut sheet = Self(RgbImage::from_pixel(WIDTH as u32, HEIGHT as u32, Rgb([255; 3])));
        sheet.write(title, (WIDTH / 2.0, MARGIN + LINE / 2.0), LINE, BLACK);
        if let Some(text) = footer {
            // A letter is about half as wide as it is high.
            let size = (0.85 * LINE).min(1.8 * WIDTH / text.chars().count() as f32);
            sheet.write(text, (WIDTH / 2.0, Layout::BOTTOM + LINE / 2.0), size, BLACK);
        }
        sheet
    }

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

    fn fill_in(&mut self, grid: Grid, board: &Board, rule: Rule, shown: Overlays, lang: Language) {
        for square in board.squares() {
            let (centre @ (x, y), side) = (grid.centre(square), grid.side);
            if board.is_alive(square) {
                self.disc(centre, 0.37 * side, BLACK);
            }
            if shown.counts {
                let grey = if board.is_alive(square) { WHITE } else { BLACK };
                self.write(&board.live_neighbours(square).to_string(), centre, 0.5 * side, grey);
            }
            if let Some(mark) = Mark::on(board, square, rule).filter(|_| shown.marks) {
                let corner = (x + 0.3 * side, y - 0.3 * side);
                self.disc(corner, 0.18 * side, BLACK);
                self.disc(corner, 0.165 * side, WHITE);
                self.write(&mark.letter(lang), corner, 0.3 * side, BLACK);
            }
        }
    }

    fn disc(&mut self, (x, y): (f32, f32), radius: f32, grey: f32) {
        let reach = radius + 1.0;
        let cover = |at_x: f32, at_y: f32| radius + 0.5 - (at_x - x).hypot(at_y - y);
        self.shade([x - reach, y - reach, x + reach, y + reach], grey, cover);
    }

    /// Covers each pixel of a box by as much as `cover` says for its centre.
    fn shade(&mut self, bounds: [f32; 4], grey: f32, cover: impl Fn(f32, f32) -> f32) {
        let [left, top, right, bottom] = bounds;
        for y in top as i32..bottom as i32 {
            for x in left as i32..right as i32 {
                let share = cover(x as f32 + 0.5, y as f32 + 0.5).max(0.0);
                self.blend(x, y, grey, share);
            }
        }
    }

    /// Writes a line of text, centred on a point.
    fn write(&mut self, text: &str, (x, y): (f32, f32), size: f32, grey: f32) {
        let pen = Pen::new(Typeface::Monospace, size);
        pen.write(text, (x, y).into(), |at, share| self.blend(at.x, at.y, grey, share));
    }

    /// Covers a share of a pixel with a grey, if the page has that pixel.
    fn blend(&mut self, x: i32, y: i32, grey: f32, share: f32) {
        // A negative coordinate wraps to one that is out of range as well.
        if let Some(pixel) = self.0.get_pixel_mut_checked(x as u32, y as u32) {
            pixel.0 = pixel.0.map(f32::from).map(|old| (old + (grey - old) * share.min(1.0)) as u8);
        }
    }
}
