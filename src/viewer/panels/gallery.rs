//! The Gallery panel: a thumbnail for each scene, and the ways into the tour and the loop.

use eframe::egui::accesskit::Role;
use eframe::egui::{
    self, ColorImage, Context, FontId, Rect, Sense, StrokeKind, TextureHandle, TextureOptions, Ui,
    WidgetInfo, vec2,
};
use include_dir::{Dir, include_dir};
use rustc_hash::FxHashMap;

use super::controls::{Controls, Variant, focus_ring};
use super::style::{self, ACCENT};
use crate::library::scenes::{self, Scene};
use crate::locale::tr;
use crate::viewer::Command;
use crate::viewer::action::Action;

/// `scripts/gallery` makes these.
static THUMBNAILS: Dir = include_dir!("$CARGO_MANIFEST_DIR/docs/gallery/thumbnails");
/// In points. A row has as many thumbnails as can be at least this wide.
const LEAST_WIDTH: f32 = 105.0;
const GAP: f32 = 6.0;
const TITLE_HEIGHT: f32 = 22.0;

#[derive(Default)]
pub struct Gallery {
    /// By the scene's name. Each is decoded when it first comes into view.
    textures: FxHashMap<&'static str, Option<TextureHandle>>,
    /// The scene that was open in the previous frame.
    open: Option<&'static Scene>,
}

impl Gallery {
    pub fn show(&mut self, ui: &mut Ui, controls: &mut Controls) {
        ui.horizontal_wrapped(|ui| {
            let actions =
                [Action::NextScene, Action::ToggleTour, Action::ToggleLoop, Action::ToggleDirector];
            controls.buttons(ui, &actions, Variant::Raised);
        });
        ui.add_space(2.0);
        let columns = ((ui.available_width() + GAP) / (LEAST_WIDTH + GAP)).floor().max(1.0);
        let width = ((ui.available_width() + GAP) / columns - GAP).floor();
        ui.spacing_mut().item_spacing = vec2(GAP, GAP);
        for row in scenes::ALL.chunks(columns as usize) {
            ui.horizontal(|ui| row.iter().for_each(|scene| self.tile(ui, controls, scene, width)));
        }
        self.open = controls.summary.scene;
    }

    fn tile(&mut self, ui: &mut Ui, controls: &mut Controls, scene: &'static Scene, width: f32) {
        let (language, is_open) = (controls.language, controls.summary.scene == Some(scene));
        let (title, picture_size) =
            (tr!(language, scene.title_id()), vec2(width, width * 9.0 / 16.0));
        let (rect, response) =
            ui.allocate_exact_size(picture_size + vec2(0.0, TITLE_HEIGHT), Sense::click());
        response.widget_info(|| WidgetInfo::selected(Role::Button, true, is_open, &title));
        if is_open && self.open != Some(scene) {
            response.scroll_to_me(None);
        }
        let ring = focus_ring(&response);
        if ui.is_rect_visible(rect) {
            let (fill, ink) = match (is_open, response.hovered()) {
                (true, _) => (style::SELECTED, ACCENT),
                (false, true) => (style::HOVERED, style::TEXT),
                (false, false) => (style::BUTTON, style::TEXT),
            };
            ui.painter().rect_filled(rect, 6, fill);
            let place = Rect::from_min_size(rect.min, picture_size);
            if let Some(texture) = self.texture(ui.ctx(), scene) {
                let corners = egui::CornerRadius { nw: 6, ne: 6, sw: 0, se: 0 };
                egui::Image::new(texture).corner_radius(corners).paint_at(ui, place);
            }
            let at = place.left_bottom() + vec2(6.0, TITLE_HEIGHT / 2.0);
            let (painter, font) = (ui.painter().with_clip_rect(rect), FontId::proportional(12.0));
            painter.text(at, egui::Align2::LEFT_CENTER, &title, font, ink);
            let border = if is_open && ring.is_empty() { (2.0, ACCENT).into() } else { ring };
            painter.rect_stroke(rect, 6, border, StrokeKind::Inside);
        }
        let tip = format!("{}\n{}", scene.rule, tr!(language, scene.description_id()));
        controls.send(response.on_hover_text(tip).clicked().then_some(Command::OpenScene(scene)));
    }

    fn texture(&mut self, ctx: &Context, scene: &Scene) -> Option<&TextureHandle> {
        let load = || Some(ctx.load_texture(scene.name, thumbnail(scene)?, TextureOptions::LINEAR));
        self.textures.entry(scene.name).or_insert_with(load).as_ref()
    }
}

/// `None` for a new scene, until the script has been run.
fn thumbnail(scene: &Scene) -> Option<ColorImage> {
    let bytes = THUMBNAILS.get_file(format!("{}.png", scene.name))?.contents();
    let pixels =
        image::load_from_memory_with_format(bytes, image::ImageFormat::Png).ok()?.into_rgb8();
    Some(ColorImage::from_rgb([pixels.width() as usize, pixels.height() as usize], &pixels))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_thumbnails_are_those_of_the_scenes_and_small_enough_for_the_page() {
        for scene in scenes::ALL {
            assert!(thumbnail(scene).is_some(), "{} has none: run scripts/gallery", scene.name);
        }
        assert_eq!(THUMBNAILS.files().count(), scenes::ALL.len());
        assert!(THUMBNAILS.files().map(|file| file.contents().len()).sum::<usize>() < 160_000);
    }
}
