//! The Colours panel: the colour mode, grid lines, the glow, the palette and the user's own colours.

use eframe::egui::{self, Color32, StrokeKind, Ui, vec2};

use super::controls::{Button, Controls};
use super::style;
use crate::locale::tr;
use crate::view::{Look, Mode, Palette};
use crate::viewer::Command;
use crate::viewer::action::Action;

pub fn show(ui: &mut Ui, controls: &mut Controls) {
    let (settings, language) = (controls.summary.settings, controls.language);
    let mut look = settings.look;
    style::section(ui, tr!(language, "modes"));
    ui.horizontal_wrapped(|ui| {
        for (name, mode) in Mode::ALL {
            let tip = [tr!(language, format!("mode-{name}-tip")), Action::NextMode.tip(language)];
            let button = Button::plain(tr!(language, format!("mode-{name}")), tip.join("\n"));
            if ui.add(button.switch(look.mode == mode)).clicked() {
                look.mode = mode;
            }
        }
    });
    style::note(ui, tr!(language, format!("mode-{}-tip", look.mode.name())));
    ui.checkbox(&mut look.grid_lines, tr!(language, "grid-lines"))
        .on_hover_text(Action::ToggleGridLines.tip(language));
    if look.mode.shows_activity() {
        ui.horizontal(|ui| {
            let label = ui.label(tr!(language, "glow"));
            let slider = egui::Slider::new(&mut look.glow, Look::GLOWS).max_decimals(1);
            ui.add(slider.clamping(egui::SliderClamping::Edits))
                .labelled_by(label.id)
                .on_hover_text(tr!(language, "glow-tip"));
        });
    }
    palettes(ui, controls, &mut look);
    if look != settings.look {
        controls.send(Command::SetLook(look));
    }
    style::section(ui, tr!(language, "own-colours"));
    own_colours(ui, controls);
}

/// The colours of a palette that a mode draws with: the index of each, and the id of its name.
fn colours_used(mode: Mode) -> &'static [(usize, &'static str)] {
    match mode {
        Mode::Plain | Mode::Paper => &[(0, "colour-0"), (4, "colour-cells")],
        _ => &[(0, "colour-0"), (1, "colour-1"), (2, "colour-2"), (3, "colour-3"), (4, "colour-4")],
    }
}

fn palettes(ui: &mut Ui, controls: &Controls, look: &mut Look) {
    let (offered, language) = (controls.summary.settings.palettes(), controls.language);
    if !offered.is_empty() {
        style::section(ui, tr!(language, "palettes"));
    }
    for (name, palette) in offered {
        ui.horizontal(|ui| {
            let name = tr!(language, format!("palette-{name}"));
            let button = Button::plain(name, Action::NextPalette.tip(language));
            if ui.add(button.switch(look.palette == palette).min_width(100.0)).clicked() {
                look.palette = palette;
            }
            ui.spacing_mut().item_spacing.x = 2.0;
            for &(index, _) in colours_used(look.mode) {
                let (rect, _) = ui.allocate_exact_size(vec2(32.0, 22.0), egui::Sense::hover());
                let fill = rgb(palette.0[index]);
                ui.painter().rect(rect, 4, fill, (1.0, style::LINE), StrokeKind::Inside);
            }
        });
    }
}

/// Edits the user's own colours. Until there are any, it starts from the ones on the screen.
fn own_colours(ui: &mut Ui, controls: &mut Controls) {
    const BLACK: [u8; 3] = [0; 3];
    const WHITE: [u8; 3] = [255; 3];
    let (settings, language) = (controls.summary.settings, controls.language);
    let (own, usual, reset_id) = match settings.look.mode {
        Mode::Paper => (Some(settings.paper_palette), Palette::of_two(WHITE, BLACK), "paper-reset"),
        Mode::Plain => (settings.own_palette, Palette::of_two(BLACK, WHITE), "plain-reset"),
        _ => (settings.own_palette, settings.look.palette, ""),
    };
    let before = own.filter(|own| own.name().is_none()).unwrap_or(usual);
    let mut palette = before;
    for &(index, id) in colours_used(settings.look.mode) {
        colour_picker(ui, tr!(language, id), &mut palette.0[index]);
    }
    if palette != before {
        controls.send(Command::SetPalette(palette));
    }
    if !reset_id.is_empty() {
        let reset = Button::plain(tr!(language, reset_id), String::new());
        if ui.add_enabled(settings.shown_look().palette.name().is_none(), reset).clicked() {
            controls.send(Command::SetPalette(Palette::default()));
        }
    }
}

/// Three numbers for red, green and blue, and a swatch. egui's own picker cannot be translated.
fn colour_picker(ui: &mut Ui, name: String, colour: &mut [u8; 3]) {
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 3.0;
        for (index, channel) in colour.iter_mut().enumerate() {
            let mut tint = [150; 3];
            tint[index] = 255;
            ui.visuals_mut().override_text_color = Some(rgb(tint));
            ui.add_sized([44.0, 24.0], egui::DragValue::new(channel))
                .accessible_name(format!("{name} {}", index + 1));
        }
        ui.visuals_mut().override_text_color = None;
        let (rect, _) = ui.allocate_exact_size(vec2(24.0, 24.0), egui::Sense::hover());
        ui.painter().circle(rect.center(), 8.0, rgb(*colour), (1.0, style::WEAK));
        style::note(ui, name);
    });
}

fn rgb([red, green, blue]: [u8; 3]) -> Color32 {
    Color32::from_rgb(red, green, blue)
}
