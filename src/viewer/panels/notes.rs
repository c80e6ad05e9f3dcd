//! The name, the author and the comments of the file that the world comes from.

use eframe::egui::{self, Label, RichText, Ui};

use super::style;
use crate::formats::printable;
use crate::locale::tr;
use crate::viewer::Summary;

/// A longer name is cut before it is laid out.
const MAX_NAME_CHARACTERS: usize = 200;

/// `None` for a world with nothing to tell, such as a soup or a scene.
pub fn title(summary: &Summary) -> Option<Label> {
    let name = summary.now.start().name.as_ref().filter(|_| summary.scene.is_none());
    let name =
        name.map(|name| printable(&String::from_iter(name.chars().take(MAX_NAME_CHARACTERS))));
    let title =
        name.or(summary.notes.map(|_| tr!(summary.ui_state.language, "unnamed-pattern")))?;
    Some(Label::new(RichText::new(title).color(style::ACCENT).size(15.0)).truncate())
}

/// The author and the comments, which scroll if they are higher than `most_height`.
pub fn show(ui: &mut Ui, summary: &Summary, most_height: f32) {
    let Some(notes) = summary.notes else { return };
    let area = egui::ScrollArea::vertical().id_salt(("notes", summary.now.entry.id));
    let area =
        area.max_height(most_height).min_scrolled_height(most_height).auto_shrink([false, true]);
    ui.scope(|ui| {
        // A bar that is always drawn shows that there is more to read.
        ui.spacing_mut().scroll = egui::style::ScrollStyle::solid();
        area.show(ui, |ui| {
            if let Some(name) = notes.author.as_deref() {
                style::note(ui, tr!(summary.ui_state.language, "by-author", name));
            }
            if !notes.comments.is_empty() {
                ui.add(Label::new(RichText::new(&notes.comments).size(13.0)).wrap());
            }
        });
    });
}
