//! Turns words or an image into the cells of a grid.

use std::io::{BufRead, Cursor};

use glam::{DVec2, Vec2};
use image::imageops::{self, FilterType};
use image::{DynamicImage, GrayImage, ImageDecoder, ImageError, ImageFormat, ImageReader, Luma};

use crate::formats::PatternFile;
use crate::life::{PatternBuilder, Rule, Size, Topology};
use crate::render::{Pen, Typeface};
use crate::view::pixels;

/// The grid, if none is given. On a screen, its cells are still large enough to see.
pub const PICTURE_SIZE: Size = Size::new(640, 360);
const MAX_CELLS: u64 = 1 << 28;
/// Words are drawn about this large before they are fitted to the grid, in pixels.
const CANVAS_SIDE: f32 = 2000.0;
const MAX_CHARACTERS: usize = 1000;

#[derive(Debug, thiserror::Error)]
pub enum PictureError {
    #[error("the text is blank. Give some words")]
    Blank,
    #[error("the text is too long to read. Keep it under {MAX_CHARACTERS} characters")]
    TooLong,
    #[error(
        "the font lacks {0}. Use Latin, Greek or Cyrillic letters, or give an image of the words"
    )]
    Lacks(String),
    #[error("it is neither a PNG nor a JPEG image. Save it as one of those")]
    NotAnImage,
    #[error("the image cannot be read ({0}). Save it again, perhaps smaller")]
    Damaged(String),
    #[error("words and images take a grid of 16384x16384 cells at most, and {0} is more")]
    TooManyCells(Size),
}

impl From<ImageError> for PictureError {
    fn from(error: ImageError) -> Self {
        Self::Damaged(error.to_string())
    }
}

/// What is to become cells. Light is alive.
pub enum Picture {
    Words(String),
    Image(GrayImage),
}

impl Picture {
    pub fn of_words(text: &str) -> Result<Self, PictureError> {
        let text = text.trim();
        match Typeface::Proportional.lacks([text]) {
            _ if text.is_empty() => Err(PictureError::Blank),
            _ if text.chars().count() >= MAX_CHARACTERS => Err(PictureError::TooLong),
            Some(characters) => Err(PictureError::Lacks(characters)),
            None => Ok(Self::Words(text.to_owned())),
        }
    }

    /// Whether a file that starts with these bytes is one for [`Self::of_image`].
    pub fn is_image(head: &[u8]) -> bool {
        matches!(image::guess_format(head), Ok(ImageFormat::Png | ImageFormat::Jpeg))
    }

    /// Reads a PNG or a JPEG, upright as its camera meant it. What is transparent is dark.
    pub fn of_image(mut source: impl BufRead) -> Result<Self, PictureError> {
        if !Self::is_image(source.fill_buf().map_err(ImageError::from)?) {
            return Err(PictureError::NotAnImage);
        }
        let mut file = Vec::new();
        source.read_to_end(&mut file).map_err(ImageError::from)?;
        if is_cut_jpeg(&file) {
            return Err(PictureError::Damaged("it is cut short".into()));
        }
        let reader =
            ImageReader::new(Cursor::new(file)).with_guessed_format().map_err(ImageError::from)?;
        let mut decoder = reader.into_decoder()?;
        image::Limits::default().reserve(decoder.total_bytes())?;
        let orientation = decoder.orientation()?;
        let mut image = DynamicImage::from_decoder(decoder)?;
        image.apply_orientation(orientation);
        let image = image.into_luma_alpha8();
        Ok(Self::Image(GrayImage::from_fn(image.width(), image.height(), |x, y| {
            let [light, alpha] = image[(x, y)].0.map(u32::from);
            Luma([(light * alpha / 255) as u8])
        })))
    }

    /// The picture as large as fits a torus of this size, in its middle.
    pub fn on_grid(&self, grid: Size) -> Result<PatternFile, PictureError> {
        if grid.area() > MAX_CELLS {
            return Err(PictureError::TooManyCells(grid));
        }
        let (image, share) = match self {
            // Letters that touched the edges would run into each other across the seam.
            Self::Words(text) => (&lettering(text, grid), 0.92),
            Self::Image(image) => (image, 1.0),
        };
        let own = Size::new(image.width(), image.height());
        let fitted = (pixels(own) * own.scale_to_fit(grid) * share).round().max(DVec2::ONE);
        let size = Size::new(fitted.x as u32, fitted.y as u32);
        // Enlarging is left to the loop below, which needs no second image.
        let small = (size.area() < own.area())
            .then(|| imageops::resize(image, size.width, size.height, FilterType::Triangle));
        let image = small.as_ref().unwrap_or(image);
        let scale = Vec2::new(image.width() as f32, image.height() as f32) / fitted.as_vec2();
        let last = Vec2::new(image.width() as f32, image.height() as f32) - 1.0;

        let (rect, mut cells) = (size.centred(), PatternBuilder::default());
        // Floyd and Steinberg's dithering: each cell hands its error on to the right and downwards.
        let mut below = vec![0.0; size.width as usize + 2];
        for y in 0..size.height {
            let mut errors = std::mem::replace(&mut below, vec![0.0; size.width as usize + 2]);
            for x in 0..size.width as usize {
                let at =
                    ((Vec2::new(x as f32, y as f32) + 0.5) * scale - 0.5).clamp(Vec2::ZERO, last);
                let light = imageops::interpolate_bilinear(image, at.x, at.y).map_or(0, |it| it[0]);
                let wanted = f32::from(light) + errors[x + 1];
                let is_alive = wanted >= 127.5;
                if is_alive {
                    cells.push_run(rect.left + x as i64, rect.top + i64::from(y), 1);
                }
                if matches!(self, Self::Image(_)) {
                    let sixteenth = (wanted - if is_alive { 255.0 } else { 0.0 }) / 16.0;
                    errors[x + 2] += 7.0 * sixteenth;
                    for (error, weight) in below[x..].iter_mut().zip([3.0, 5.0, 1.0]) {
                        *error += weight * sixteenth;
                    }
                }
            }
        }
        Ok(PatternFile::positioned(cells.finish(), Rule::LIFE, Topology::Torus(grid), 0))
    }
}

/// The decoder fills with grey what such a file lacks, and says nothing.
fn is_cut_jpeg(file: &[u8]) -> bool {
    const START_OF_SCAN: u8 = 0xDA;
    // A segment before the scan may hold a thumbnail, with an end of its own.
    let mut rest = file.strip_prefix(b"\xFF\xD8").unwrap_or_default();
    while let &[0xFF, marker, high, low, ..] = rest {
        if marker == START_OF_SCAN {
            return memchr::memmem::find(rest, b"\xFF\xD9").is_none();
        }
        rest = rest.get(2 + usize::from(u16::from_be_bytes([high, low]))..).unwrap_or_default();
    }
    false
}

/// Bold white words on black with no margin, broken into the lines that let them be largest on a grid.
fn lettering(text: &str, grid: Size) -> GrayImage {
    let mut pen = Pen::new(Typeface::Proportional, 100.0);
    let mut unbroken = pen.wrap(text, f32::INFINITY);
    let words = unbroken.iter().flat_map(|line| line.split(' '));
    let longest_word = words.map(|word| pen.width(word)).fold(1.0, f32::max);
    // Line breaks of the user's own are the only ones.
    if unbroken.len() == 1 {
        let widths = std::iter::successors(Some(1.01 * longest_word), |width| Some(1.1 * width));
        let scale = |lines: &[String]| (pixels(grid).as_vec2() / pen.extent(lines)).min_element();
        let widest = pen.extent(&unbroken).x;
        for lines in widths.take_while(|&width| width < widest).map(|it| pen.wrap(text, it)) {
            if scale(&lines) > scale(&unbroken) {
                unbroken = lines;
            }
        }
    }
    let lines = unbroken;
    pen.size *= CANVAS_SIDE / (pen.extent(&lines) + 0.5 * pen.size).max_element();
    let extent = pen.extent(&lines);
    let canvas = (extent + 0.5 * pen.size).ceil();
    let mut image = GrayImage::new(canvas.x as u32, canvas.y as u32);
    for (row, line) in lines.iter().enumerate() {
        let down = (pen.size - extent.y) / 2.0 + Pen::PITCH * pen.size * row as f32;
        pen.write(line, canvas / 2.0 + Vec2::Y * down, |at, coverage| {
            if let Some(pixel) = image.get_pixel_mut_checked(at.x as u32, at.y as u32) {
                pixel[0] = pixel[0].saturating_add((255.0 * coverage) as u8);
            }
        });
    }
    // The font is thin. A blur that is cut off low down makes it bold.
    let mut bold = imageops::fast_blur(&image, 0.018 * pen.size);
    bold.iter_mut().for_each(|level| *level = level.saturating_sub(16).saturating_mul(8));
    let lit = bold.enumerate_pixels().filter(|(.., pixel)| pixel[0] > 0);
    let [left, top, right, bottom] = lit.fold([u32::MAX, u32::MAX, 0, 0], |it, (x, y, _)| {
        [it[0].min(x), it[1].min(y), it[2].max(x), it[3].max(y)]
    });
    match left <= right {
        true => imageops::crop(&mut bold, left, top, right - left + 1, bottom - top + 1).to_image(),
        false => bold,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::life::{Pattern, Rect};

    fn written(text: &str, grid: Size) -> Pattern {
        Picture::of_words(text).unwrap().on_grid(grid).unwrap().cells
    }

    #[test]
    fn words_are_as_large_as_fits_and_keep_their_accents() {
        for grid in [Size::new(64, 36), Size::new(300, 900), Size::new(2600, 400)] {
            let bounds = written("Ça va très bien", grid).bounds().unwrap();
            let filled = Size::new(bounds.width as u32, bounds.height as u32).scale_to_fit(grid);
            assert!(
                grid.centred().widened(-1).contains(bounds) && filled < 1.16,
                "{grid}: {filled}"
            );
        }
        let grid = Size::square(100);
        assert_eq!(written("é", grid), written("e\u{301}", grid));
        assert_ne!(written("é", grid), written("e", grid));
        assert!(matches!(Picture::of_words("生"), Err(PictureError::Lacks(_))));
        assert!(matches!(Picture::of_words(" \n"), Err(PictureError::Blank)));
    }

    #[test]
    fn an_image_keeps_its_shape_and_its_greys_become_densities() {
        let greys = [0, 64, 191, 255];
        let image = GrayImage::from_fn(400, 100, |x, _| Luma([greys[x as usize / 100]]));
        for (format, side) in [(ImageFormat::Png, 800), (ImageFormat::Jpeg, 200)] {
            let mut file = Cursor::new(Vec::new());
            image.write_to(&mut file, format).unwrap();
            let picture = Picture::of_image(Cursor::new(file.get_ref())).unwrap();
            let (cells, band) =
                (picture.on_grid(Size::square(side)).unwrap().cells, side as i64 / 4);
            assert_eq!(cells.bounds().unwrap().height, band as u64);
            for (left, grey) in (-2..).map(|index| index * band).zip(greys) {
                let rect = Rect::between(left, -band / 2, left + band, band / 2);
                let share =
                    cells.cells().filter(|&it| rect.holds(it)).count() as f64 / rect.area() as f64;
                assert!(
                    (share - f64::from(grey) / 255.0).abs() < 0.02,
                    "{format:?} {grey}: {share}"
                );
            }
            for length in [60, file.get_ref().len() - 100] {
                let cut = Picture::of_image(&file.get_ref()[..length]);
                assert!(matches!(cut, Err(PictureError::Damaged(_))), "{format:?} {length}");
            }
        }
    }
}
