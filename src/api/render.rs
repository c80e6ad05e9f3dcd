//! Pictures of worlds.

use std::fmt;
use std::io::{self, Write};
use std::path::Path;

use image::codecs::png::PngEncoder;
use image::{DynamicImage, RgbaImage};

use super::Error;
use super::pattern::size;
use super::world::World;
use crate::disk;
use crate::life::Size;
use crate::render::{Offscreen, watch_for};
use crate::view::{Camera, Look, Mode, Point};
use crate::world::Watch;

/// What to draw, and how. [`World::draw`] checks the numbers.
#[derive(Clone, Debug, PartialEq)]
#[must_use]
pub struct View {
    width: u32,
    height: u32,
    zoom: Option<f64>,
    center: Option<(f64, f64)>,
    colors: Colors,
    grid_lines: bool,
    glow: f32,
}

/// What the colours say. The exact shades may change between releases, except for pure black and white.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Colors {
    /// What still changes glows over calm ash. Once a world has been drawn so, what moves in it
    /// leaves trails.
    #[default]
    Activity,
    /// Newborn cells, old ones and the trails of the dead, over the generations that this world was
    /// last drawn at in about the same view.
    Age,
    /// The share of live cells in each pixel.
    Density,
    /// White on black. At zoom 1, each pixel is one cell: pure white or pure black.
    Plain,
    /// Black on white.
    Paper,
    /// Each place by when it last changed. A world remembers that from when it is first drawn so.
    History,
}

/// A picture in sRGB.
#[derive(Clone, PartialEq, Eq)]
pub struct Image(RgbaImage);

impl View {
    /// A picture of so many pixels that shows the whole grid, or all live cells of the open plane.
    pub fn new(width: u32, height: u32) -> Self {
        let (colors, Look { grid_lines, glow, .. }) = Default::default();
        Self { width, height, zoom: None, center: None, colors, grid_lines, glow }
    }

    /// Sets the pixels a cell, from 0.000001 to 4096.
    pub fn with_zoom(self, zoom: f64) -> Self {
        Self { zoom: Some(zoom), ..self }
    }

    /// Sets the point in the middle, within ±2^60. Cell (x, y) covers x to x + 1 and y to y + 1.
    pub fn with_center(self, x: f64, y: f64) -> Self {
        Self { center: Some((x, y)), ..self }
    }

    /// Sets the colour mode.
    pub fn with_colors(self, colors: Colors) -> Self {
        Self { colors, ..self }
    }

    /// Sets whether large cells have lines between them, as they do by default.
    pub fn with_grid_lines(self, grid_lines: bool) -> Self {
        Self { grid_lines, ..self }
    }

    /// Sets the strength of the bloom and the trails, from 0 for none to 4. It is 1 by default.
    pub fn with_glow(self, glow: f32) -> Self {
        Self { glow, ..self }
    }

    fn size(&self, max_side: u32) -> Result<Size, Error> {
        let size = size("picture", self.width, self.height)?;
        if size.width.max(size.height) > max_side {
            return Err(Error::too_large(format!(
                "a {size} picture is too big: this device draws {max_side} pixels a side at most"
            )));
        }
        Ok(size)
    }

    /// `fit` gives whatever was not set.
    fn camera(&self, fit: Camera) -> Result<Camera, Error> {
        let zooms = Camera::MIN_ZOOM..=Camera::MAX_ZOOM;
        if let Some(zoom) = self.zoom.filter(|zoom| !zooms.contains(zoom)) {
            let (least, most) = zooms.into_inner();
            return Err(Error::invalid(format!(
                "a zoom lies from {least:e} to {most}, not {zoom:?}"
            )));
        }
        let is_near =
            |&(x, y): &(f64, f64)| (x + y).is_finite() && Point::from((x, y)).is_within_reach();
        if let Some(center) = self.center.filter(|center| !is_near(center)) {
            return Err(Error::invalid(format!("the center {center:?} is not within ±2^60")));
        }
        let center = self.center.map_or(fit.center, Point::from);
        Ok(Camera { center, zoom: self.zoom.unwrap_or(fit.zoom) })
    }

    fn look(&self) -> Result<Look, Error> {
        let Self { grid_lines, glow, .. } = *self;
        if !Look::GLOWS.contains(&glow) {
            let (least, most) = Look::GLOWS.into_inner();
            return Err(Error::invalid(format!(
                "a glow lies from {least:e} to {most}, not {glow:?}"
            )));
        }
        let mode = match self.colors {
            Colors::Activity => Mode::Activity,
            Colors::Age => Mode::Age,
            Colors::Density => Mode::Density,
            Colors::Plain => Mode::Plain,
            Colors::Paper => Mode::Paper,
            Colors::History => Mode::History,
        };
        Ok(Look { mode, grid_lines, glow, ..Look::default() })
    }
}

impl World {
    /// Draws the generation that it is at, as the window and the recorder would.
    ///
    /// ```
    /// use lifescope::{Colors, Device, Soup, View, World};
    ///
    /// let mut world = World::from_soup(&Device::open()?, &Soup::new(7, 64, 48))?;
    /// let image = world.draw(&View::new(64, 48).with_colors(Colors::Plain))?;
    /// let white = image.rgba().chunks(4).filter(|pixel| *pixel == [255; 4]).count();
    /// assert_eq!(white as u64, world.population()?);
    /// # Ok::<(), lifescope::Error>(())
    /// ```
    ///
    /// # Errors
    /// If a number of the view is out of range, or the picture is too large for the device.
    pub fn draw(&mut self, view: &View) -> Result<Image, Error> {
        let Self { running, gpu, canvas } = self;
        let size = view.size(Offscreen::max_side(gpu))?;
        let fit = match running.topology().grid() {
            Some(grid) => Camera::fitting(grid, size),
            None => Camera::framing(running.count_now().map_err(Error::gpu)?.bounds, size),
        };
        let view = crate::view::View::new(view.camera(fit)?, size, view.look()?);
        // A view that needs no memory leaves what there is to the next that does.
        if let Some(watch) = watch_for(&view, Watch::SHORTEST_INTERVAL) {
            running.watch(Some(watch));
        }
        running.finish().map_err(Error::gpu)?;
        canvas.take_if(|(kept, _)| *kept != size);
        let (_, offscreen) = canvas.get_or_insert_with(|| (size, Offscreen::new(gpu, size)));
        let capture = offscreen.capture(running, &view);
        let pixels = capture.and_then(|capture| capture.wait(gpu)).map_err(Error::gpu)?;
        Ok(Image(DynamicImage::from(pixels).into_rgba8()))
    }
}

impl Image {
    /// In pixels.
    pub fn width(&self) -> u32 {
        self.0.width()
    }

    /// In pixels.
    pub fn height(&self) -> u32 {
        self.0.height()
    }

    /// Four bytes a pixel, row by row from the top, with no padding. Alpha is 255.
    pub fn rgba(&self) -> &[u8] {
        &self.0
    }

    /// Writes it as PNG.
    ///
    /// # Errors
    /// If writing fails.
    pub fn write_png(&self, mut out: impl Write) -> Result<(), Error> {
        self.encode(&mut out).map_err(Error::io)
    }

    /// Saves it as PNG. An earlier file is replaced all at once, and stays whole if that fails.
    ///
    /// # Errors
    /// If writing fails.
    pub fn save_png(&self, path: impl AsRef<Path>) -> Result<(), Error> {
        let path = path.as_ref();
        disk::write_atomically(path, |out| self.encode(out))
            .map_err(|error| Error::io(error).at(path))
    }

    fn encode(&self, out: &mut dyn Write) -> io::Result<()> {
        // The encoder writes its last chunk when it is dropped, where a failure would go unseen.
        let mut bytes = Vec::new();
        self.0.write_with_encoder(PngEncoder::new(&mut bytes)).map_err(io::Error::other)?;
        out.write_all(&bytes).and_then(|()| out.flush())
    }
}

impl fmt::Debug for Image {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (width, height) = self.0.dimensions();
        f.debug_struct("Image").field("width", &width).field("height", &height).finish()
    }
}
