//! The living thumbnails of the atlas: the soup under each tile's rule, which runs again and again.

use std::time::Duration;

use eframe::egui::{
    self, Color32, ColorImage, Mesh, Painter, TextureFilter, TextureHandle, TextureOptions, vec2,
};
use rustc_hash::FxHashMap;
use web_time::Instant;

use crate::atlas::{Atlas, Specimen, Tile};
use crate::viewer::lab::AtlasDesk;
use crate::viewer::panels::style;

/// Each tick is two generations, so that no rule with B0 flashes.
const TICKS_A_SECOND: f64 = 10.0;
/// The ticks after which all begin again.
const LAP: u64 = 200;
/// The time that a frame gives to stepping. Thumbnails that have just come into view catch up meanwhile.
const SHARE: Duration = Duration::from_millis(15);
/// The most thumbnails across the texture, which stays within the 2048 texels that any device takes.
const COLUMNS: usize = 24;

#[derive(Default)]
pub struct Specimens {
    running: FxHashMap<Tile, Specimen>,
    /// With the tick and the tiles that it shows.
    sheet: Option<(TextureHandle, u64, Vec<Tile>)>,
}

impl Specimens {
    pub const MOST: usize = COLUMNS * COLUMNS;

    /// Paints each tile's thumbnail in its place.
    pub fn paint(
        &mut self,
        painter: &Painter,
        atlas: Option<&Atlas>,
        places: &[(Tile, egui::Rect)],
        opacity: f32,
    ) {
        let (ctx, tiles) = (painter.ctx(), Vec::from_iter(places.iter().map(|place| place.0)));
        let tick = (ctx.input(|input| input.time) * TICKS_A_SECOND) as u64;
        ctx.request_repaint_after(Duration::from_secs_f64(0.5 / TICKS_A_SECOND));
        self.sheet.take_if(|(_, shown, known)| *shown != tick || *known != tiles);
        if self.sheet.is_none() && !tiles.is_empty() {
            self.advance(&tiles, 2 * (tick % LAP));
            let options =
                TextureOptions { magnification: TextureFilter::Nearest, ..TextureOptions::LINEAR };
            let texture = ctx.load_texture("specimens", self.sheet_of(&tiles, atlas), options);
            self.sheet = Some((texture, tick, tiles));
        }
        let Some((texture, ..)) = &self.sheet else { return };
        let share = egui::Vec2::splat(side() as f32) / texture.resolution_vec2();
        let mut mesh = Mesh::with_texture(texture.id());
        for (index, (_, rect)) in places.iter().enumerate() {
            let corner = vec2((index % COLUMNS) as f32, (index / COLUMNS) as f32) * share;
            let texels = egui::Rect::from_min_size(corner.to_pos2(), share);
            mesh.add_rect_with_uv(*rect, texels, Color32::WHITE.gamma_multiply(opacity));
        }
        painter.add(mesh);
    }

    /// Brings these tiles towards a generation, and forgets all others.
    fn advance(&mut self, tiles: &[Tile], generation: u64) {
        let (mut old, soup) = (std::mem::take(&mut self.running), AtlasDesk::experiment().soup());
        let (started, cells) = (Instant::now(), soup.to_pattern());
        for &tile in tiles {
            let known = old.remove(&tile).filter(|specimen| specimen.generation() <= generation);
            let new = || Specimen::of_cells(&cells, soup.size, tile.rule());
            self.running.insert(tile, known.unwrap_or_else(new));
        }
        let mut is_behind = true;
        while std::mem::take(&mut is_behind) {
            for specimen in self.running.values_mut().filter(|it| it.generation() < generation) {
                specimen.advance(2);
                is_behind = true;
            }
            is_behind &= started.elapsed() < SHARE;
        }
    }

    /// Their cells in rows of thumbnails, each in shades of its tile's colour.
    fn sheet_of(&self, tiles: &[Tile], atlas: Option<&Atlas>) -> ColorImage {
        let (side, columns) = (side(), tiles.len().min(COLUMNS));
        let mut sheet = ColorImage::filled(
            [columns * side, tiles.len().div_ceil(COLUMNS) * side],
            style::INSET,
        );
        for (index, tile) in tiles.iter().enumerate() {
            let colour = atlas.and_then(|atlas| atlas.colours(tile.index()).next());
            let colour = colour
                .map_or(style::WEAK, |[red, green, blue]| Color32::from_rgb(red, green, blue));
            let inks = [
                colour.lerp_to_gamma(style::INSET, 0.8),
                colour.lerp_to_gamma(Color32::WHITE, 0.3),
            ];
            let corner = (index / COLUMNS * columns * side + index % COLUMNS) * side;
            let rows = sheet.pixels_mut()[corner..].chunks_mut(columns * side);
            for (texels, cells) in rows.zip(self.running[tile].cells().chunks(side)) {
                texels
                    .iter_mut()
                    .zip(cells)
                    .for_each(|(texel, &is_alive)| *texel = inks[usize::from(is_alive)]);
            }
        }
        sheet
    }
}

/// The cells across a thumbnail.
fn side() -> usize {
    AtlasDesk::experiment().soup().size.width as usize
}
