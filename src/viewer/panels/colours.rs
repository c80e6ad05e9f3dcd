//! The colour mode, the palette and grid lines.

use eframe::egui::{self, Color32, Ui, vec2};

use super::controls::{Button, Controls};
use super::style;
use crate::locale::tr;
use crate::render::{Mode, Palette};
use crate::viewer::Command;
use crate::viewer::action::Action;

pub fn show(ui: &mut Ui, controls: &mut Controls) {
    let (mut look, language) = (controls.summary.look, controls.language);
    style::section(ui, tr!(language, "modes"));
    ui.horizontal_wrapped(|ui| {
        for (name, mode) in Mode::ALL {
            let tip = format!(
                "{}\n{}",
                tr!(language, format!("mode-{name}-tip")),
                Action::NextMode.tip(language)
            );
            if ui
                .add(
                    Button::plain(tr!(language, format!("mode-{name}")), tip)
                        .switch(look.mode == mode),
                )
                .clicked()
            {
                look.mode = mode;
            }
        }
    });
    style::remark(ui, tr!(language, format!("mode-{}-tip", look.mode.name())));
    ui.checkbox(&mut look.grid_lines, tr!(language, "grid-lines"))
        .on_hover_text(Action::ToggleGridLines.tip(language));

    style::section(ui, tr!(language, "palettes"));
    for (name, palette) in Palette::NAMED {
        ui.horizontal(|ui| {
            let button = Button::plain(
                tr!(language, format!("palette-{name}")),
                Action::NextPalette.tip(language),
            );
            if ui
                .add(Button { least_width: 100.0, ..button.switch(look.palette == palette) })
                .clicked()
            {
                look.palette = palette;
            }
            ui.spacing_mut().item_spacing.x = 2.0;
            for [r, g, b] in palette.0 {
                let (rect, _) = ui.allocate_exact_size(vec2(32.0, 22.0), egui::Sense::hover());
                ui.painter().rect(
                    rect,
                    4,
                    Color32::from_rgb(r, g, b),
                    (1.0, style::LINE),
                    egui::StrokeKind::Inside,
                );
            }
        });
    }

    style::section(ui, tr!(language, "own-colours"));
    for (index, colour) in look.palette.0.iter_mut().enumerate() {
        own_colour(ui, tr!(language, format!("colour-{index}")), colour);
    }
    if look != controls.summary.look {
        controls.send(Command::SetLook(look));
    }
}

/// egui's own picker speaks English only.
fn own_colour(ui: &mut Ui, role: String, colour: &mut [u8; 3]) {
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 3.0;
        for (index, channel) in colour.iter_mut().enumerate() {
            let mut tint = [150; 3];
            tint[index] = 255;
            ui.visuals_mut().override_text_color =
                Some(Color32::from_rgb(tint[0], tint[1], tint[2]));
            ui.add_sized([44.0, 24.0], egui::DragValue::new(channel))
                .accessible_name(format!("{role} {}", index + 1));
        }
        ui.visuals_mut().override_text_color = None;
        let (rect, _) = ui.allocate_exact_size(vec2(24.0, 24.0), egui::Sense::hover());
        ui.painter().circle(
            rect.center(),
            8.0,
            Color32::from_rgb(colour[0], colour[1], colour[2]),
            (1.0, style::FAINT),
        );
        style::remark(ui, role);
    });
}
