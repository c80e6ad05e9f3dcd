//! Writes words and figures onto a finished frame.

use std::collections::HashSet;

use ab_glyph::{Font, FontRef, GlyphId, ScaleFont, point};
use image::RgbImage;
use unicode_normalization::UnicodeNormalization;

use crate::units::grouped;
use crate::world::Count;

const TITLE_FONT: &[u8] = epaint_default_fonts::UBUNTU_LIGHT;
/// The box that a font draws for a character that it lacks.
const MISSING: GlyphId = GlyphId(0);
/// From one line to the next, in heights of a line.
const PITCH: f32 = 1.15;

#[derive(Default)]
pub struct Caption {
    /// Centred, near the bottom.
    pub title: Option<String>,
    /// At the top left.
    pub figures: Option<Count>,
}

impl Caption {
    /// The characters of these titles that would be drawn as boxes, each once, in their order.
    pub fn missing_characters<'a>(titles: impl Iterator<Item = &'a str>) -> Vec<char> {
        let Ok(font) = FontRef::try_from_slice(TITLE_FONT) else { return Vec::new() };
        let mut seen = HashSet::new();
        let characters = titles.flat_map(str::lines).flat_map(|line| line.nfc());
        characters.filter(|&c| font.glyph_id(c) == MISSING && seen.insert(c)).collect()
    }

    pub fn draw(&self, image: &mut RgbImage) {
        let (width, height) = (image.width() as f32, image.height() as f32);
        let unit = (height.min(width * 9.0 / 16.0) / 36.0).max(12.0);
        let mut title_top = unit;
        if let (Some(count), Ok(font)) =
            (self.figures, FontRef::try_from_slice(epaint_default_fonts::HACK_REGULAR))
        {
            let figures =
                [("Generation", count.generation.into()), ("Population", count.population)];
            let lines = figures.map(|(label, value)| format!("{label} {:>7}", grouped(value)));
            let room = (width - 1.5 * unit, height / 2.0 - unit);
            let (pen, lines) = Pen { font, size: unit }.shrunk_to(room, |_| lines.to_vec());
            pen.write(image, &lines, |_| (unit, unit));
            title_top += pen.extent(&lines).1 + unit;
        }
        if let (Some(title), Ok(font)) = (&self.title, FontRef::try_from_slice(TITLE_FONT)) {
            // The font has accented letters, and no accents to put on letters.
            let title = title.nfc().to_string();
            let bottom = height - (2.0 * unit).min(height / 6.0);
            let room = (0.85 * width, bottom - title_top.min(height / 2.0));
            let (pen, lines) =
                Pen { font, size: 1.6 * unit }.shrunk_to(room, |pen| pen.wrap(&title, room.0));
            pen.write(image, &lines, |(text_width, text_height)| {
                ((width - text_width) / 2.0, bottom - text_height)
            });
        }
    }
}

pub struct Pen {
    pub font: FontRef<'static>,
    /// The height of a line, in pixels.
    pub size: f32,
}

impl Pen {
    pub fn width(&self, line: &str) -> f32 {
        let font = self.font.as_scaled(self.size);
        line.chars().map(|c| font.h_advance(font.glyph_id(c))).sum()
    }

    /// The width and height of these lines.
    fn extent(&self, lines: &[String]) -> (f32, f32) {
        let width = lines.iter().map(|line| self.width(line)).fold(0.0, f32::max);
        (width, self.size * (PITCH * (lines.len() as f32 - 1.0) + 1.0))
    }

    /// Makes the pen smaller until the lines that it gives fit in a width and a height.
    fn shrunk_to(
        mut self,
        room: (f32, f32),
        lay_out: impl Fn(&Self) -> Vec<String>,
    ) -> (Self, Vec<String>) {
        loop {
            let lines = lay_out(&self);
            let (width, height) = self.extent(&lines);
            if width <= room.0 && height <= room.1 || self.size < 1.0 {
                return (self, lines);
            }
            self.size *= 0.9;
        }
    }

    /// Breaks lines at spaces, and within a word that is longer than a line.
    fn wrap(&self, text: &str, width: f32) -> Vec<String> {
        let mut lines = Vec::new();
        for paragraph in text.lines() {
            let mut line = String::new();
            for word in paragraph.split(' ') {
                if !line.is_empty() && self.width(&format!("{line}{word}")) > width {
                    lines.push(std::mem::take(&mut line).trim_end().to_owned());
                }
                let mut used = self.width(&line);
                for character in word.chars() {
                    let advance = self.width(character.encode_utf8(&mut [0; 4]));
                    if used + advance > width && !line.is_empty() {
                        lines.push(std::mem::take(&mut line));
                        used = 0.0;
                    }
                    line.push(character);
                    used += advance;
                }
                line.push(' ');
            }
            lines.push(line.trim_end().to_owned());
        }
        lines
    }

    /// White on a dark panel, so that it reads over any picture. `place` gives the top-left corner
    /// of text of a given size.
    fn write(
        &self,
        image: &mut RgbImage,
        lines: &[String],
        place: impl Fn((f32, f32)) -> (f32, f32),
    ) {
        let (pitch, padding) = (PITCH * self.size, 0.45 * self.size);
        let (width, height) = self.extent(lines);
        let (left, top) = place((width, height));
        for y in (top - padding) as i32..(top + height + padding) as i32 {
            for x in (left - padding) as i32..(left + width + padding) as i32 {
                blend(image, x, y, 8.0, 0.86);
            }
        }
        for (row, line) in lines.iter().enumerate() {
            self.write_line(image, line, (left, top + pitch * row as f32), 255.0);
        }
    }

    /// Writes in a grey from 0 to 255, from a top-left corner.
    pub fn write_line(&self, image: &mut RgbImage, line: &str, (left, top): (f32, f32), grey: f32) {
        let font = self.font.as_scaled(self.size);
        let mut caret = point(left, (top + font.ascent()).round());
        for id in line.chars().map(|c| font.glyph_id(c)) {
            if let Some(outline) = font.outline_glyph(id.with_scale_and_position(self.size, caret))
            {
                let corner = outline.px_bounds().min;
                outline.draw(|x, y, coverage| {
                    blend(
                        image,
                        corner.x as i32 + x as i32,
                        corner.y as i32 + y as i32,
                        grey,
                        coverage,
                    )
                });
            }
            caret.x += font.h_advance(id);
        }
    }
}

/// Covers a share of a pixel with a grey, if the image has that pixel.
pub fn blend(image: &mut RgbImage, x: i32, y: i32, grey: f32, share: f32) {
    // A negative coordinate wraps to one that is out of range as well.
    if let Some(pixel) = image.get_pixel_mut_checked(x as u32, y as u32) {
        pixel.0 = pixel.0.map(|channel| {
            (f32::from(channel) + (grey - f32::from(channel)) * share.min(1.0)) as u8
        });
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_title_is_cut_off() {
        let titles = ["W".repeat(150), "Line\n".repeat(40), "Many short words. ".repeat(90)];
        for (title, (width, height)) in
            titles.iter().flat_map(|it| [(it, (640, 360)), (it, (90, 240))])
        {
            let mut image = RgbImage::new(width, height);
            Caption { title: Some(title.clone()), figures: None }.draw(&mut image);
            let mut letters =
                image.enumerate_pixels().filter(|(.., pixel)| pixel[0] > 30).peekable();
            assert!(letters.peek().is_some(), "{title}");
            let is_inside = |x, y| (3..width - 3).contains(&x) && (3..height - 3).contains(&y);
            assert!(letters.all(|(x, y, _)| is_inside(x, y)), "{width}x{height}: {title}");
        }
    }

    #[test]
    fn a_word_that_is_longer_than_a_line_keeps_every_letter() {
        let pen = Pen { font: FontRef::try_from_slice(TITLE_FONT).unwrap(), size: 20.0 };
        let lines = pen.wrap("At https://example.org/patterns/gosper-glider-gun", 100.0);
        assert_eq!(lines.concat(), "Athttps://example.org/patterns/gosper-glider-gun");
        assert!(lines.len() > 3 && pen.extent(&lines).0 <= 100.0, "{lines:?}");
    }
}
