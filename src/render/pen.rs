//! Measures, wraps and rasterises text in the built-in fonts.

use std::collections::HashSet;

use ab_glyph::{Font, FontRef, GlyphId, ScaleFont, point};
use glam::{IVec2, Vec2};
use unicode_normalization::UnicodeNormalization;

/// The box that a font draws for a character that it lacks.
const MISSING: GlyphId = GlyphId(0);

/// The window's two fonts.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Typeface {
    Proportional,
    Monospace,
}

impl Typeface {
    pub fn file(self) -> &'static [u8] {
        match self {
            Self::Proportional => epaint_default_fonts::UBUNTU_LIGHT,
            Self::Monospace => include_bytes!("../../fonts/Hack-Latin.ttf"),
        }
    }

    fn font(self) -> FontRef<'static> {
        FontRef::try_from_slice(self.file()).expect("the tests write in both fonts")
    }

    /// Names the characters of these texts that would be drawn as boxes, if there are any. They come with
    /// their code points, since a terminal may not show them either.
    pub fn lacks<'a>(self, texts: impl IntoIterator<Item = &'a str>) -> Option<String> {
        const MOST_NAMED: usize = 12;
        let (font, mut seen) = (self.font(), HashSet::new());
        let characters = texts.into_iter().flat_map(str::lines).flat_map(letters);
        let mut missing = characters.filter(|&c| font.glyph_id(c) == MISSING && seen.insert(c));
        let name = |character| format!("{character} (U+{:04X})", u32::from(character));
        let named = Vec::from_iter(missing.by_ref().take(MOST_NAMED).map(name)).join(", ");
        match missing.count() {
            0 => Some(named).filter(|named| !named.is_empty()),
            more => Some(format!("{named} and {more} more")),
        }
    }
}

/// The fonts have accented letters, but no accents to put on letters, no tab and no narrow space.
fn letters(line: &str) -> impl Iterator<Item = char> {
    line.nfc().map(|character| match character {
        '\t' => ' ',
        '\u{202f}' => '\u{a0}',
        other => other,
    })
}

pub struct Pen {
    font: FontRef<'static>,
    pub typeface: Typeface,
    /// The height of a line, in pixels.
    pub size: f32,
}

impl Pen {
    /// From one line to the next, in heights of a line.
    pub const PITCH: f32 = 1.15;

    pub fn new(typeface: Typeface, size: f32) -> Self {
        Self { font: typeface.font(), typeface, size }
    }

    /// The size as other programs give it: that of the font's em square.
    pub fn em(&self) -> f32 {
        self.size * self.font.units_per_em().map_or(1.0, |em| em / self.font.height_unscaled())
    }

    pub fn width(&self, line: &str) -> f32 {
        let font = self.font.as_scaled(self.size);
        line.chars().map(|c| font.h_advance(font.glyph_id(c))).sum()
    }

    /// The width and height of these lines.
    pub fn extent(&self, lines: &[String]) -> Vec2 {
        let width = lines.iter().map(|line| self.width(line)).fold(0.0, f32::max);
        Vec2::new(width, self.size * (Self::PITCH * (lines.len() as f32 - 1.0) + 1.0))
    }

    /// Makes the pen smaller until the lines that it gives fit in a width and a height.
    pub fn shrink_to(&mut self, room: Vec2, lay_out: impl Fn(&Self) -> Vec<String>) -> Vec<String> {
        loop {
            let lines = lay_out(self);
            if self.extent(&lines).cmple(room).all() || self.size < 1.0 {
                return lines;
            }
            self.size *= 0.9;
        }
    }

    /// Breaks lines at spaces, and within a word that is longer than a line.
    pub fn wrap(&self, text: &str, width: f32) -> Vec<String> {
        let mut lines = Vec::new();
        for paragraph in text.lines().map(|line| String::from_iter(letters(line))) {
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

    /// Writes a line around a point. `plot` is told how much of each pixel the letters cover.
    pub fn write(&self, line: &str, middle: Vec2, mut plot: impl FnMut(IVec2, f32)) {
        let font = self.font.as_scaled(self.size);
        let corner = middle - Vec2::new(self.width(line), self.size) / 2.0;
        let mut caret = point(corner.x, (corner.y + font.ascent()).round());
        for id in line.chars().map(|c| font.glyph_id(c)) {
            let glyph = id.with_scale_and_position(self.size, caret);
            if let Some(outline) = font.outline_glyph(glyph) {
                let ab_glyph::Point { x: left, y: top } = outline.px_bounds().min;
                outline.draw(|x, y, coverage| {
                    let pixel = IVec2::new(left as i32 + x as i32, top as i32 + y as i32);
                    plot(pixel, coverage.min(1.0))
                });
            }
            caret.x += font.h_advance(id);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_word_that_is_longer_than_a_line_keeps_every_letter() {
        let pen = Pen::new(Typeface::Proportional, 20.0);
        let lines = pen.wrap("At https://example.org/patterns/gosper-glider-gun", 100.0);
        assert_eq!(lines.concat(), "Athttps://example.org/patterns/gosper-glider-gun");
        assert!(lines.len() > 3 && pen.extent(&lines).x <= 100.0, "{lines:?}");
    }
}
