//! The small map in the corner, which shows where the view lies in the world. A click or a drag on
//! it moves the view there. It is left out while everything is in view.

use std::sync::Arc;

use eframe::egui::accesskit::Role;
use eframe::egui::{
    self, Align2, Color32, ColorImage, Context, CursorIcon, Sense, StrokeKind, TextureHandle,
    TextureOptions, Ui, WidgetInfo, pos2, vec2,
};
use glam::DVec2;

use super::controls::Controls;
use super::style::{self, ACCENT};
use crate::life::PopulationMap;
use crate::locale::tr;
use crate::view::Point;
use crate::viewer::Command;

/// The longer side in points, on a desktop and on a phone.
const SIDES: [f32; 2] = [168.0, 104.0];
/// The shorter side is at least this share of the longer, so that it can be hit.
const LEAST_ASPECT: f64 = 0.35;
const CELLS: Color32 = Color32::from_rgb(0x8f, 0xb4, 0xe8);

/// A rectangle of the plane, as the offsets of its top-left and bottom-right corners from an anchor.
type Corners = [DVec2; 2];

#[derive(Default)]
pub struct Minimap {
    picture: Option<(Arc<PopulationMap>, TextureHandle)>,
    /// What the map showed when it was pressed. On the open plane that includes the view, and would
    /// slide away under the pointer.
    held: Option<(Point, Corners)>,
}

impl Minimap {
    /// Gives the place that it takes, if it is shown.
    pub fn show(&mut self, ui: &Ui, controls: &mut Controls) -> Option<egui::Rect> {
        let (summary, longer_side) = (controls.summary, SIDES[usize::from(style::is_phone(ui))]);
        let has_room = controls.uncovered.size().min_elem() >= 1.5 * longer_side;
        let is_useful = !summary.shows_all || self.held.is_some();
        let (view, map) = summary.view.zip(summary.map).filter(|_| has_room && is_useful)?;
        let anchor = self.held.map_or(Point::middle(map.region), |held| held.0);
        let corners = |rect| Point::corners(rect).map(|corner| corner - anchor);
        let seen = summary.pane.map_or(controls.uncovered, |pane| style::in_points(ui, pane));
        let in_view = [seen.min, seen.max].map(|point| {
            let pixel = DVec2::new(point.x.into(), point.y.into());
            view.camera.cell_from_pixel(pixel * f64::from(ui.pixels_per_point()), view.size)
                - anchor
        });
        let grid = summary.now.entry.topology.grid().map(corners);
        let shown = self.held.map(|held| held.1).unwrap_or_else(|| match grid {
            Some(grid) => with_aspect(grid, LEAST_ASPECT),
            None => {
                let cells = corners(map.region);
                with_aspect([cells[0].min(in_view[0]), cells[1].max(in_view[1])], 1.0)
            }
        });
        let points_a_cell = f64::from(longer_side) / (shown[1] - shown[0]).max_element();
        let to_points = |cells: DVec2| {
            let points = cells * points_a_cell;
            vec2(points.x as f32, points.y as f32)
        };

        let at = controls.uncovered.shrink(style::MARGIN).right_bottom();
        let area = style::floating("minimap", Align2::RIGHT_BOTTOM, at).fade_in(false);
        let contents = area.show(ui.ctx(), |ui| {
            let size = to_points(shown[1] - shown[0]);
            let (rect, response) = ui.allocate_exact_size(size, Sense::CLICK | Sense::DRAG);
            let name = tr!(controls.language, "minimap");
            response.widget_info(|| WidgetInfo::labeled(Role::Image, true, &name));
            let place = |corners: Corners| {
                egui::Rect::from(corners.map(|corner| rect.min + to_points(corner - shown[0])))
            };
            let painter = ui.painter();
            painter.rect(rect, 3, style::BAR, (1.0, style::HOVERED), StrokeKind::Outside);
            let world = grid.map_or(rect, place);
            painter.rect_filled(world, 3, style::INSET);
            let whole = egui::Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0));
            let cells = at_least(place(corners(map.region)), 2.0);
            painter.with_clip_rect(world).image(self.texture(ui.ctx(), map), cells, whole, CELLS);
            // A view that is beyond the map is marked at the nearest border.
            let marker = place(in_view);
            let marker = at_least([marker.min, marker.max].map(|it| rect.clamp(it)).into(), 5.0);
            painter.rect(marker, 1, ACCENT.gamma_multiply(0.1), (1.5, ACCENT), StrokeKind::Middle);

            self.held = response.is_pointer_button_down_on().then_some((anchor, shown));
            if let Some(pointer) = response.interact_pointer_pos() {
                let offset = world.clamp(pointer) - rect.min;
                let cells = DVec2::new(offset.x.into(), offset.y.into()) / points_a_cell;
                controls.send(Command::LookAt(anchor + (shown[0] + cells)));
            }
            let tip = tr!(controls.language, "minimap-tip");
            response.on_hover_cursor(CursorIcon::PointingHand).on_hover_text(tip);
        });
        Some(contents.response.rect)
    }

    fn texture(&mut self, ctx: &Context, map: &Arc<PopulationMap>) -> egui::TextureId {
        self.picture.take_if(|(drawn, _)| !Arc::ptr_eq(drawn, map));
        let draw =
            || (map.clone(), ctx.load_texture("minimap", image(map), TextureOptions::LINEAR));
        self.picture.get_or_insert_with(draw).1.id()
    }
}

/// A texel for each block: white, and the more opaque the more cells it has.
fn image(map: &PopulationMap) -> ColorImage {
    let size = [map.region.width, map.region.height].map(|side| (side / map.block_side) as usize);
    let mut image = ColorImage::filled(size, Color32::TRANSPARENT);
    let most = map.blocks.iter().map(|block| block.population).max().unwrap_or(1);
    // A lone glider must show, and a grid full of ash must not glare.
    let is_crowded = 2 * map.blocks.len() > size[0] * size[1];
    let (faintest, brightest) = if is_crowded { (0.05, 0.7) } else { (0.6, 1.0) };
    for block in &map.blocks {
        let (column, row) = map.position(block, map.block_side);
        let opacity = egui::lerp(faintest..=brightest, block.population as f32 / most as f32);
        image[(column as usize, row as usize)] = Color32::WHITE.gamma_multiply(opacity);
    }
    image
}

/// Widens the shorter side about the middle, to at least this share of the longer.
fn with_aspect([min, max]: Corners, aspect: f64) -> Corners {
    let size = (max - min).max(DVec2::splat(aspect * (max - min).max_element()));
    [(min + max - size) / 2.0, (min + max + size) / 2.0]
}

fn at_least(rect: egui::Rect, side: f32) -> egui::Rect {
    egui::Rect::from_center_size(rect.center(), rect.size().max(vec2(side, side)))
}
