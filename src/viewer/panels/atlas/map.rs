//! Paints the map of all rules, and finds the tile under the pointer.

use eframe::egui::accesskit::Role;
use eframe::egui::{
    self, Align2, Color32, ColorImage, Context, CursorIcon, FontId, Painter, Sense, StrokeKind,
    TextureFilter, TextureHandle, TextureOptions, Ui, WidgetInfo, pos2, vec2,
};
use glam::DVec2;

use super::specimens::Specimens;
use crate::atlas::{Atlas, Tile};
use crate::life::{Rect, Rule, named_rules};
use crate::locale::tr;
use crate::view::Point;
use crate::viewer::Command;
use crate::viewer::lab::{AtlasDesk, Request};
use crate::viewer::panels::controls::Controls;
use crate::viewer::panels::style::{self, ACCENT};

/// Tiles come to life from this side on, in points, if there are few enough in view.
const LIVING_SIDE: f32 = 28.0;
/// From this side on, each tile has its rule written on it.
const LABELLED_SIDE: f32 = 84.0;
/// From this side on, the rules that have a name are marked, and not only Life.
const NAMED_SIDE: f32 = 5.0;
/// The height of a rule's name, with its margins.
const TAG_HEIGHT: f32 = 21.0;

#[derive(Default)]
pub struct Map {
    /// A texel for each tile, and how many of them have their colours.
    texture: Option<(TextureHandle, usize)>,
    specimens: Specimens,
}

impl Map {
    /// Fills the uncovered part of the window. Gives the tile under the pointer.
    pub fn show(&mut self, ui: &mut Ui, controls: &mut Controls) -> Option<Tile> {
        let (desk, area) = (&controls.summary.lab.atlas, controls.uncovered);
        let (camera, scale) = (desk.camera.current(), f64::from(ui.pixels_per_point()));
        let place = |rect: Rect| {
            let corners =
                Point::corners(rect).map(|it| camera.pixel_from_cell(it, desk.window) / scale);
            egui::Rect::from(corners.map(|it| pos2(it.x as f32, it.y as f32)))
        };
        let place_of = |tile: Tile| place(Rect::of_cell(AtlasDesk::cell_of(tile)));
        let pixel = |at: egui::Pos2| DVec2::new(at.x.into(), at.y.into()) * scale;
        let (painter, side) = (ui.painter_at(area), (camera.zoom / scale) as f32);
        painter.rect_filled(area, 0, style::INSET);
        if let Some(atlas) = desk.atlas() {
            let whole = egui::Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0));
            painter.image(
                self.texture(ui.ctx(), atlas),
                place(AtlasDesk::map()),
                whole,
                Color32::WHITE,
            );
        }

        let in_view = camera.cells_between([area.min, area.max].map(pixel), desk.window);
        // The side at which just the most thumbnails would fit, wherever the view lies.
        let least_side = (area.area() / Specimens::MOST as f32).sqrt().max(LIVING_SIDE) * 1.12;
        if side >= least_side {
            let tiles = in_view.cells().filter_map(AtlasDesk::tile_at).take(Specimens::MOST);
            let tiles =
                Vec::from_iter(tiles.map(|tile| (tile, place_of(tile).shrink(0.03 * side))));
            let opacity = (4.0 * (side / least_side - 1.0)).min(1.0);
            painter.rect_filled(area, 0, style::INSET.gamma_multiply(opacity));
            self.specimens.paint(&painter, desk.atlas(), &tiles, opacity);
            for (tile, rect) in tiles.iter().filter(|_| side >= LABELLED_SIDE) {
                let (size, rule) = ((side / 11.0).round().min(14.0), tile.rule());
                tag(
                    &painter,
                    (rect.center_bottom(), Align2::CENTER_BOTTOM),
                    rule.to_string(),
                    size,
                );
            }
        }
        for named in
            named_rules::ALL.iter().filter(|it| side >= NAMED_SIDE || it.rule == Rule::LIFE)
        {
            let rect = marker(&painter, place_of(Tile::of(named.rule)), Color32::WHITE);
            // A large tile has its name within it, clear of the rule on the one above.
            let at = match rect.center_top() {
                top if side >= least_side => top + vec2(0.0, TAG_HEIGHT),
                top if top.y < area.top() + TAG_HEIGHT => {
                    rect.center_bottom() + vec2(0.0, TAG_HEIGHT)
                }
                top => top,
            };
            tag(&painter, (at, Align2::CENTER_BOTTOM), named.name.to_owned(), 13.0);
        }
        marker(&painter, place_of(desk.chosen), ACCENT);

        let response = ui.interact(area, egui::Id::unique("atlas map"), Sense::CLICK);
        response.widget_info(|| {
            WidgetInfo::labeled(Role::Image, true, tr!(controls.language, "atlas-map"))
        });
        let pointer = response.hover_pos().or(response.interact_pointer_pos());
        let tile = AtlasDesk::tile_at(camera.cell_from_pixel(pixel(pointer?), desk.window).cell())?;
        marker(&painter, place_of(tile), Color32::WHITE);
        controls.send(response.clicked().then_some(Command::Lab(Request::Open(tile))));
        response.on_hover_cursor(CursorIcon::PointingHand);
        Some(tile)
    }

    fn texture(&mut self, ctx: &Context, atlas: &Atlas) -> egui::TextureId {
        self.texture.take_if(|(_, done)| *done != atlas.done());
        let draw = || {
            let known =
                atlas.colours(0).map(|[red, green, blue]| Color32::from_rgb(red, green, blue));
            let texels = known.chain(std::iter::repeat(style::BAR)).take(Tile::COUNT).collect();
            let options =
                TextureOptions { magnification: TextureFilter::Nearest, ..TextureOptions::LINEAR };
            let image = ColorImage::new([Tile::SIDE as usize; 2], texels);
            (ctx.load_texture("atlas", image, options), atlas.done())
        };
        self.texture.get_or_insert_with(draw).0.id()
    }
}

/// Outlines a tile, enlarged if it would be too small to see. Gives the outline's place.
fn marker(painter: &Painter, tile: egui::Rect, colour: Color32) -> egui::Rect {
    let rect = egui::Rect::from_center_size(tile.center(), tile.size().max(vec2(9.0, 9.0)));
    painter.rect_stroke(rect, 3, (3.5, Color32::BLACK), StrokeKind::Middle);
    painter.rect_stroke(rect, 3, (1.5, colour), StrokeKind::Middle);
    rect
}

/// A word on a dark ground, so that it reads over any tile.
fn tag(painter: &Painter, (at, anchor): (egui::Pos2, Align2), word: String, size: f32) {
    let text = painter.layout_no_wrap(word, FontId::proportional(size), style::TEXT);
    let rect = anchor.anchor_size(at - vec2(0.0, 3.0), text.size());
    painter.rect_filled(rect.expand2(vec2(3.0, 0.0)), 3, Color32::from_black_alpha(200));
    painter.galley(rect.min, text, style::TEXT);
}
