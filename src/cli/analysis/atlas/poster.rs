//! Draws an atlas as a picture: the map, its two axes, a legend, and some well-known rules.

use glam::{Vec2, vec2};
use image::{DynamicImage, Rgba, RgbaImage};

use crate::analysis::wording::percentage;
use crate::atlas::{Atlas, Axis, Outcome, Specimen, Tile};
use crate::life::{Rule, named_rules};
use crate::locale::{Language, tr};
use crate::render::{Overlay, Pen, Shape, Typeface};

/// The pixels across a tile.
const TILE: u32 = 3;
const MAP_SIDE: f32 = (TILE * Tile::SIDE) as f32;
/// The map's top-left corner, and the size of the whole picture.
const CORNER: Vec2 = vec2(270.0, 390.0);
const SIZE: Vec2 = vec2(CORNER.x + MAP_SIDE + 560.0, CORNER.y + MAP_SIDE + 60.0);
const MARGIN: f32 = 56.0;
/// From one bar of an axis to the next.
const BAR_PITCH: f32 = 24.0;

const PAPER: [u8; 3] = [14, 16, 27];
const INK: [u8; 3] = [240, 242, 248];
const FAINT_INK: [u8; 3] = [172, 180, 200];

/// The rules that are marked beside Life, where there is room.
const LANDMARKS: [&str; 8] =
    ["Day & Night", "Seeds", "Maze", "Anneal", "Replicator", "Gnarl", "Diamoeba", "AntiLife"];

/// What was run.
pub fn caption(atlas: &Atlas, language: Language) -> String {
    let soup = atlas.experiment.soup();
    tr!(
        language,
        "atlas-experiment",
        size = soup.size,
        density = language.decimal(soup.density_text()).replace('%', "\u{a0}%"),
        seed = soup.seed.to_string(),
        generation = atlas.experiment.generations(),
    )
}

pub fn draw(atlas: &Atlas, language: Language) -> DynamicImage {
    let opaque = |[red, green, blue]: [u8; 3]| Rgba([red, green, blue, u8::MAX]);
    let mut image = RgbaImage::from_pixel(SIZE.x as u32, SIZE.y as u32, opaque(PAPER));
    for (tile, colour) in (0..).map(Tile::at).zip(atlas.colours(0)) {
        let (left, top) = (CORNER.x as u32 + TILE * tile.x, CORNER.y as u32 + TILE * tile.y);
        for pixel in 0..TILE * TILE {
            image.put_pixel(left + pixel % TILE, top + pixel / TILE, opaque(colour));
        }
    }
    let mut poster = Poster { overlay: Overlay::default(), language };
    poster.write(&tr!(language, "atlas-title", count = Tile::COUNT), vec2(MARGIN, 66.0), 58.0, INK);
    poster.write(&caption(atlas, language), vec2(MARGIN, 122.0), 28.0, FAINT_INK);
    poster.axis(Axis::ACROSS, Vec2::X);
    poster.axis(Axis::DOWN, Vec2::Y);
    poster.legend(atlas);
    poster.samples(atlas);
    poster.landmarks();
    poster.overlay.draw(&mut image);
    DynamicImage::from(image).into_rgb8().into()
}

struct Poster {
    overlay: Overlay,
    language: Language,
}

impl Poster {
    /// Writes a line rightwards from the middle of its left end.
    fn write(&mut self, line: &str, start: Vec2, size: f32, colour: [u8; 3]) {
        let (line, typeface) = (line.to_owned(), Typeface::Proportional);
        let middle = start + Vec2::X * Pen::new(typeface, size).width(&line) / 2.0;
        self.overlay.0.push((Shape::Text { middle, line, typeface, size }, colour, 1.0));
    }

    fn fill(&mut self, corner: Vec2, size: Vec2, colour: [u8; 3], opacity: f32) {
        let shape = Shape::Box { middle: corner + size / 2.0, size, radius: 0.0, stroke: None };
        self.overlay.0.push((shape, colour, opacity));
    }

    /// A bar for each digit, which is lit beside the rows or the columns that have it.
    fn axis(&mut self, axis: Axis, along: Vec2) {
        let across = Vec2::ONE - along;
        let (thickness, step) = (across * 0.5 * BAR_PITCH, along * TILE as f32);
        for (place, digit) in (0u8..).zip(axis.0) {
            let start = CORNER - across * BAR_PITCH * f32::from(9 - place);
            self.fill(start, along * MAP_SIDE + thickness, FAINT_INK, 0.08);
            for position in (0..Tile::SIDE).map(|position| position as f32) {
                let [x, y] = (along * position).as_uvec2().into();
                if digit.is_in(Tile { x, y }.rule()) {
                    self.fill(start + step * position, step + thickness, FAINT_INK, 0.55);
                }
            }
            let middle = start + thickness / 2.0 + along * (MAP_SIDE + 20.0);
            let (line, typeface) = (digit.to_string(), Typeface::Proportional);
            self.overlay.0.push((Shape::Text { middle, line, typeface, size: 19.0 }, INK, 1.0));
        }
    }

    fn legend(&mut self, atlas: &Atlas) {
        const SWATCH: f32 = 64.0;
        let (language, left) = (self.language, CORNER.x + MAP_SIDE + MARGIN);
        let mut top = CORNER.y;
        for (outcome, count) in Outcome::ALL.into_iter().zip(atlas.totals()) {
            self.fill(vec2(left - 1.0, top - 1.0), Vec2::splat(SWATCH + 2.0), FAINT_INK, 0.4);
            for x in (0..SWATCH as u8).map(f32::from) {
                self.fill(vec2(left + x, top), vec2(1.0, SWATCH), outcome.shade(x / SWATCH), 1.0);
            }
            let share = percentage(count.into(), Tile::COUNT as u64, language);
            let title = format!("{}   {share}", language.say(&outcome.title()));
            let start = vec2(left + SWATCH + 20.0, top + 16.0);
            self.write(&title, start, 34.0, INK);
            self.write(&language.say(&outcome.meaning()), start + Vec2::Y * 35.0, 25.0, FAINT_INK);
            top += SWATCH + 38.0;
        }
        let pen = Pen::new(Typeface::Proportional, 25.0);
        for paragraph in [
            tr!(language, "atlas-shades"),
            tr!(language, "atlas-layout"),
            tr!(language, "atlas-digits"),
        ] {
            top += pen.size;
            for line in pen.wrap(&paragraph, SIZE.x - left - MARGIN) {
                self.write(&line, vec2(left, top), pen.size, FAINT_INK);
                top += 1.3 * pen.size;
            }
        }
    }

    /// Shows the soup, and what three rules have made of it, in the bottom-right corner.
    fn samples(&mut self, atlas: &Atlas) {
        const SIDE: f32 = 192.0;
        const PITCH: Vec2 = vec2(SIDE + 40.0, SIDE + 64.0);
        let (soup, generations) = (atlas.experiment.soup(), atlas.experiment.generations());
        let named = |name: &str| (name.to_owned(), named_rules::find(name));
        let life = (tr!(self.language, "atlas-life"), Some(Rule::LIFE));
        let samples =
            [(tr!(self.language, "atlas-soup"), None), life, named("Maze"), named("Seeds")];
        for (place, (title, rule)) in (0u8..).zip(samples) {
            let mut specimen = Specimen::new(soup, rule.unwrap_or(Rule::LIFE));
            specimen.advance(if rule.is_some() { generations } else { 0 });
            let outcome = rule.and_then(|rule| atlas.outcome(rule));
            let colour = outcome.map_or(FAINT_INK, Outcome::brightest);
            let first = CORNER + MAP_SIDE + vec2(MARGIN, -SIDE - PITCH.y);
            let corner = first + PITCH * vec2((place % 2).into(), (place / 2).into());
            self.write(&title, corner - Vec2::Y * 20.0, 24.0, INK);
            self.fill(corner - 1.0, Vec2::splat(SIDE + 2.0), FAINT_INK, 0.4);
            self.fill(corner, Vec2::splat(SIDE), Outcome::Dies.colour(), 1.0);
            // Of a torus with more cells than the sample has pixels, only a corner is shown.
            let zoom = (SIDE / soup.size.width.max(soup.size.height) as f32).floor().max(1.0);
            let grid = soup.size.centred();
            for (x, y) in specimen.pattern().cells() {
                let offset = zoom * vec2((x - grid.left) as f32, (y - grid.top) as f32);
                if offset.max_element() < SIDE {
                    self.fill(corner + offset, Vec2::splat(zoom), colour, 1.0);
                }
            }
        }
    }

    /// Rings Life and some other rules, each with its name.
    fn landmarks(&mut self) {
        let life = (Rule::LIFE, tr!(self.language, "atlas-life"), 36.0);
        let others = LANDMARKS.map(|name| Some((named_rules::find(name)?, name.to_owned(), 22.0)));
        let mut taken = Vec::<(Vec2, Vec2)>::new();
        for (rule, name, size) in [life].into_iter().chain(others.into_iter().flatten()) {
            let Tile { x, y } = Tile::of(rule);
            let spot = CORNER + (vec2(x as f32, y as f32) + 0.5) * TILE as f32;
            let (pen, lines) = (Pen::new(Typeface::Proportional, size), vec![name]);
            let half = (pen.extent(&lines) + size) / 2.0;
            let is_low = spot.y + 3.0 * size > CORNER.y + MAP_SIDE;
            let label = spot + Vec2::Y * size * if is_low { -1.6 } else { 1.6 };
            let label = label.clamp(CORNER + half, CORNER + MAP_SIDE - half);
            let low = (label - half).min(spot - size / 2.0);
            let high = (label + half).max(spot + size / 2.0);
            if taken.iter().any(|other| low.cmplt(other.1).all() && other.0.cmplt(high).all()) {
                continue;
            }
            taken.push((low, high));
            for (radius, width, colour) in
                [(0.45 * size + 2.0, 7.0, PAPER), (0.45 * size, 3.0, INK)]
            {
                let (size, stroke) = (Vec2::splat(2.0 * radius), Some(width));
                self.overlay.0.push((
                    Shape::Box { middle: spot, size, radius, stroke },
                    colour,
                    1.0,
                ));
            }
            self.overlay.add_panel(&pen, lines, label, 1.0);
        }
    }
}
