//! The rule and its story.

use eframe::egui::Ui;

use super::style;
use crate::locale::{Language, tr};

const SECTIONS: [(&str, &[&str]); 2] = [
    ("about-rule", &["about-cells", "about-birth", "about-survival", "about-death"]),
    ("about-story", &["about-von-neumann", "about-conway", "about-gardner", "about-computing"]),
];

pub fn show(ui: &mut Ui, language: Language) {
    for (heading, paragraphs) in SECTIONS {
        style::section(ui, tr!(language, heading));
        paragraphs.iter().for_each(|id| _ = ui.label(tr!(language, *id)));
    }
    ui.add_space(10.0);
    style::remark(ui, concat!("Lifescope ", env!("CARGO_PKG_VERSION")));
}
