//! Hands the lesson to a class: its link, and a QR code to project.

use eframe::egui::{
    Color32, Label, Rect, RichText, Role, Sense, TextEdit, Ui, Vec2, WidgetInfo, vec2,
};
use image::{Rgb, RgbImage};
use qrcodegen::{QrCode, QrCodeEcc};

use crate::locale::{Language, tr};
use crate::store::{SavedLesson, lesson_link};
use crate::viewer::classroom::Request;
use crate::viewer::classroom::widgets::{WRONG, main_button};

/// The blank margin that a scanner needs around a code, in modules.
const QUIET_ZONE: i32 = 4;
/// The pixels across a module in a saved picture.
const SAVED_MODULE: u32 = 16;

#[derive(Default)]
pub struct Sharing {
    /// Whether the code takes the place of the boards.
    pub is_open: bool,
    /// The address of the class's page, as the user has typed it.
    pub typed_address: String,
    /// In a browser: that of the page itself, which serves unless another is typed.
    pub own_address: Option<String>,
    /// The latest link, with its code unless it is too long for one.
    link: Option<(String, Option<QrCode>)>,
    is_copied: bool,
}

/// A page's address without its query and fragment, which would open something else. One that starts
/// with its site's name is taken for HTTPS.
fn page_of(address: &str) -> Option<String> {
    let page = address.trim().split(['?', '#']).next()?;
    let is_bare = page.split('/').next().is_some_and(|site| site.contains('.'));
    let page = if is_bare { format!("https://{page}") } else { page.to_owned() };
    let (scheme, rest) = page.split_once("://")?;
    let is_web = ["http", "https"].iter().any(|it| scheme.eq_ignore_ascii_case(it));
    let has_host = !rest.is_empty() && !rest.starts_with('/');
    (is_web && has_host && !page.contains(|c: char| c.is_whitespace() || c.is_control()))
        .then_some(page)
}

/// Whether a link leads to the computer that opens it.
fn is_local(link: &str) -> bool {
    let host = link.split_once("://").map_or("", |(_, rest)| rest);
    let name = host.split([':', '/', '#']).next().unwrap_or_default();
    name.eq_ignore_ascii_case("localhost")
        || ["127.", "0.0.0.0", "[::1]"].iter().any(|it| host.starts_with(it))
}

impl Sharing {
    pub fn new(typed_address: String) -> Self {
        Self { typed_address, ..Self::default() }
    }

    /// The link, or the id of the message that says why there is none.
    fn link_to(&self, lesson: &SavedLesson, language: Language) -> Result<String, &'static str> {
        let typed = Some(&self.typed_address).filter(|it| !it.trim().is_empty());
        let address = typed.or(self.own_address.as_ref()).ok_or("share-needs-address")?;
        let page = page_of(address).ok_or("share-bad-address")?;
        Ok(format!("{page}#{}", lesson_link::write(lesson, language).ok_or("share-too-long")?))
    }

    /// The sidebar. `tab` is the title of the tab that is shared.
    pub fn show_controls(
        &mut self,
        ui: &mut Ui,
        lesson: &SavedLesson,
        tab: String,
        language: Language,
    ) -> Option<Request> {
        let name = ui.label(tr!(language, "share-address"));
        let hint = self.own_address.clone().unwrap_or(tr!(language, "share-address-hint"));
        let field = TextEdit::singleline(&mut self.typed_address).hint_text(hint).char_limit(500);
        ui.add(field.desired_width(f32::INFINITY).margin(ui.spacing().button_padding))
            .labelled_by(name.id);

        let link = self.link_to(lesson, language);
        if self.link.as_ref().map(|it| &it.0) != link.as_ref().ok() {
            // A scanner corrects less at this level, but the modules are the largest.
            let with_code =
                |link: &String| (link.clone(), QrCode::encode_text(link, QrCodeEcc::Low).ok());
            (self.link, self.is_copied) = (link.as_ref().ok().map(with_code), false);
        }
        let trouble = match &self.link {
            Some((_, None)) => Some("share-too-long-for-code"),
            Some((link, _)) => is_local(link).then_some("share-local-address"),
            None => link.err(),
        };
        if let Some(id) = trouble {
            let colour =
                if id == "share-needs-address" { ui.visuals().text_color() } else { WRONG };
            ui.label(RichText::new(tr!(language, id)).color(colour));
        }
        let mut request = None;
        if let Some((link, code)) = &self.link {
            if main_button(
                ui,
                tr!(language, if self.is_copied { "share-copied" } else { "share-copy" }),
            ) {
                ui.copy_text(link.clone());
                self.is_copied = true;
            }
            if let Some(code) =
                code.as_ref().filter(|_| ui.button(tr!(language, "share-save")).clicked())
            {
                request = Some(Request::SavePictures {
                    name: tr!(language, "share-file"),
                    pages: vec![picture(code)],
                });
            }
        }
        ui.label(tr!(language, "share-hint", tab));
        self.is_open &= !ui.button(tr!(language, "share-done")).clicked();
        request
    }

    /// As large as fits, with the link under it.
    pub fn show_code(&self, ui: &mut Ui, language: Language) {
        let area = ui.available_rect_before_wrap();
        let Some((link, code)) = &self.link else {
            let text = RichText::new(tr!(language, "share-no-code")).weak();
            return drop(ui.put(area, Label::new(text)));
        };
        let (room, below) =
            area.split_top_bottom_at_y(area.bottom() - ui.spacing().interact_size.y);
        ui.put(below, Label::new(link).truncate());
        let Some(code) = code else { return };
        // A module must cover a whole number of pixels, or there would be seams between them.
        let (scale, modules) = (ui.pixels_per_point(), code.size() + 2 * QUIET_ZONE);
        let side = (room.size().min_elem() * scale / modules as f32).floor().max(1.0) / scale;
        let corner = ((room.center() - Vec2::splat(side * code.size() as f32 / 2.0)) * scale)
            .round()
            / scale;
        let places = (0..code.size()).flat_map(|y| (0..code.size()).map(move |x| (x, y)));
        let mut mesh = eframe::egui::Mesh::default();
        for (x, y) in places.filter(|&(x, y)| code.get_module(x, y)) {
            let module =
                Rect::from_min_size(corner + side * vec2(x as f32, y as f32), Vec2::splat(side));
            mesh.add_colored_rect(module, Color32::BLACK);
        }
        ui.painter().add(mesh);
        let response = ui.allocate_rect(room, Sense::empty());
        response
            .widget_info(|| WidgetInfo::labeled(Role::Image, true, tr!(language, "share-code")));
    }
}

fn picture(code: &QrCode) -> RgbImage {
    let side = (code.size() + 2 * QUIET_ZONE) as u32 * SAVED_MODULE;
    let module = |pixel: u32| (pixel / SAVED_MODULE) as i32 - QUIET_ZONE;
    RgbImage::from_fn(side, side, |x, y| {
        Rgb([if code.get_module(module(x), module(y)) { 0 } else { 255 }; 3])
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_address_loses_its_options_and_must_be_one_of_the_web() {
        for address in [" https://school.test/life/?tour#v1.x ", "school.test/life/"] {
            assert_eq!(page_of(address).unwrap(), "https://school.test/life/");
        }
        for address in ["school", "https://", "file:///life/", "https://a b", "javascript://x"] {
            assert_eq!(page_of(address), None, "{address}");
        }
        let links = ["http://localhost:8080/#l", "http://127.0.0.1/#l", "http://localhost.test/#l"];
        assert_eq!(links.map(is_local), [true, true, false]);
    }
}
