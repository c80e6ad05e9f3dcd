//! The interface that floats over the picture. It reads a summary and gives commands.

use eframe::egui::{self, Align2, Color32, RichText, Ui, vec2};

use super::input::KEYS;
use super::{Chrome, Command, Speed, Summary};
use crate::life::Edges;
use crate::render::{Mode, Palette};
use crate::units::grouped;

const MARGIN: f32 = 12.0;
const ACCENT: Color32 = Color32::from_rgb(0xff, 0xc2, 0x6b);

pub fn set_style(ctx: &egui::Context) {
    ctx.set_theme(egui::Theme::Dark);
    ctx.all_styles_mut(|style| {
        style.spacing.button_padding = vec2(8.0, 4.0);
        style.spacing.interact_size.y = 24.0;
        style.interaction.selectable_labels = false;
        style.visuals.widgets.noninteractive.fg_stroke.color = Color32::from_gray(190);
        style.visuals.widgets.inactive.fg_stroke.color = Color32::from_gray(220);
    });
}

/// A panel at a fixed place.
fn card(ctx: &egui::Context, name: &str, anchor: Align2, contents: impl FnOnce(&mut Ui)) {
    let frame = egui::Frame::new()
        .fill(Color32::from_rgba_unmultiplied(12, 14, 20, 242))
        .corner_radius(8)
        .inner_margin(10);
    egui::Area::new(egui::Id::unique(name))
        .anchor(anchor, anchor.to_sign() * -MARGIN)
        .fade_in(false)
        .show(ctx, |ui| {
            ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
            frame.show(ui, contents);
        });
}

pub fn status(ctx: &egui::Context, summary: &Summary) {
    let rate = match summary.generations_per_sec {
        _ if !summary.running || summary.no_room.is_some() => "paused".to_owned(),
        rate if rate < 0.95 => format!("{rate:.2} gen/s"),
        rate if rate < 9.95 => format!("{rate:.1} gen/s"),
        rate => format!("{} gen/s", grouped(rate.round() as u64)),
    };
    let population = match summary.loading {
        Some(progress) => format!("loading {:.0}%", 100.0 * progress),
        None => summary.population.map_or("counting".to_owned(), grouped),
    };
    card(ctx, "status", Align2::LEFT_TOP, |ui| {
        ui.spacing_mut().interact_size.y = 0.0;
        egui::Grid::new("figures").spacing([12.0, 2.0]).show(ui, |ui| {
            for (label, value) in [
                ("Generation", grouped(summary.generation)),
                ("Population", population),
                ("Rate", rate),
            ] {
                ui.label(label);
                ui.label(
                    RichText::new(format!("{value:>13}")).monospace().size(14.0).color(ACCENT),
                );
                ui.end_row();
            }
        });
        ui.add_space(4.0);
        for line in details(summary) {
            ui.label(RichText::new(line).size(11.5));
        }
    });
}

fn details(summary: &Summary) -> Vec<String> {
    let (width, height) = (summary.size.width, summary.size.height);
    let space = match summary.edges {
        Edges::Torus => format!("{width}×{height} torus"),
        Edges::Dead => format!("{width}×{height}, dead edges"),
        Edges::Open => "open plane".to_owned(),
    };
    let scale =
        |value: f64| if value < 9.95 { format!("{value:.1}") } else { format!("{value:.0}") };
    let zoom = if summary.zoom >= 1.0 {
        format!("{} pixels a cell", scale(summary.zoom))
    } else {
        format!("{} cells across a pixel", scale(1.0 / summary.zoom))
    };
    let soup = summary.soup.map(|soup| format!("seed {}, {}", soup.seed, soup.density));
    [Some(format!("{}, {space}", summary.rule)), soup, Some(zoom)].into_iter().flatten().collect()
}

pub fn toolbar(
    ctx: &egui::Context,
    summary: &Summary,
    chrome: Chrome,
    commands: &mut Vec<Command>,
) {
    card(ctx, "toolbar", Align2::CENTER_BOTTOM, |ui| {
        ui.set_max_width(ctx.viewport_rect().width() - 4.0 * MARGIN);
        ui.horizontal_wrapped(|ui| {
            let mut button = |ui: &mut Ui, label: &str, tip: &str, command| {
                if ui
                    .add(egui::Button::new(label).min_size(vec2(52.0, 0.0)))
                    .on_hover_text(tip)
                    .clicked()
                {
                    commands.push(command);
                }
            };
            button(
                ui,
                if summary.running { "Pause" } else { "Run" },
                "Run or pause (Space)",
                Command::ToggleRunning,
            );
            button(ui, "Step", "Next generation (N)", Command::Step);
            if summary.soup.is_some() {
                button(ui, "New soup", "Sow a new soup (S)", Command::NewSoup);
            }
            let speed = speed_slider(ui, summary.speed);
            button(ui, "Fit", "Fit everything in view (F)", Command::Fit);
            let look = colour_menu(ui, summary);
            match summary.recorded {
                Some(frames) => button(
                    ui,
                    &format!("Stop ({frames})"),
                    "Stop recording (V)",
                    Command::ToggleRecording,
                ),
                None => button(
                    ui,
                    "Record",
                    "Record what you see as PNG frames (V)",
                    Command::ToggleRecording,
                ),
            }
            button(
                ui,
                "Copy as command",
                "Copy the record command for this view",
                Command::CopyRecordLine,
            );
            let label = if chrome.fullscreen { "Window" } else { "Fullscreen" };
            button(
                ui,
                label,
                "Enter or leave fullscreen (F11)",
                Command::SetFullscreen(!chrome.fullscreen),
            );
            button(ui, "Help", "List the keys (H)", Command::ShowHelp(!chrome.help));
            commands.extend(speed.into_iter().chain(look));
        });
    });
}

fn speed_slider(ui: &mut Ui, speed: Speed) -> Option<Command> {
    ui.separator();
    let mut notch = speed.notch();
    let slider =
        ui.add(egui::Slider::new(&mut notch, 0..=Speed::NOTCHES.len() - 1).show_value(false));
    let label = match speed {
        Speed::PerSecond(rate) => format!("{rate}/s"),
        Speed::Max => "max".to_owned(),
    };
    let label = ui.label(RichText::new(format!("{label:<6}")).monospace());
    ui.separator();
    let slider =
        slider.labelled_by(label.id).on_hover_text("Generations a second (Page Up, Page Down)");
    slider.changed().then_some(Command::SetSpeed(Speed::NOTCHES[notch]))
}

fn colour_menu(ui: &mut Ui, summary: &Summary) -> Option<Command> {
    let mut look = summary.look;
    let button =
        ui.button("Colours").on_hover_text("Colour mode (C), palette (P) and grid lines (G)");
    let popup =
        egui::Popup::from_toggle_button_response(&button).align(egui::RectAlign::TOP).gap(14.0);
    popup.close_behavior(egui::PopupCloseBehavior::CloseOnClickOutside).show(|ui| {
        ui.label("Show");
        ui.horizontal(|ui| {
            Mode::ALL.map(|(name, mode)| ui.selectable_value(&mut look.mode, mode, name))
        });
        ui.label("Palette");
        ui.horizontal(|ui| {
            Palette::NAMED
                .map(|(name, palette)| ui.selectable_value(&mut look.palette, palette, name))
        });
        ui.collapsing("Your own colours", |ui| {
            egui::Grid::new("own colours").show(ui, |ui| {
                for (role, colour) in Palette::ROLES.into_iter().zip(&mut look.palette.0) {
                    egui::color_picker::show_color(
                        ui,
                        Color32::from_rgb(colour[0], colour[1], colour[2]),
                        vec2(28.0, 18.0),
                    );
                    ui.label(role);
                    for (prefix, channel) in ["R ", "G ", "B "].into_iter().zip(colour) {
                        ui.add(egui::DragValue::new(channel).prefix(prefix));
                    }
                    ui.end_row();
                }
            });
        });
        ui.checkbox(&mut look.grid_lines, "Grid lines when zoomed in");
    });
    (look != summary.look).then_some(Command::SetLook(look))
}

pub fn help(ctx: &egui::Context) {
    card(ctx, "help", Align2::RIGHT_TOP, |ui| {
        ui.spacing_mut().interact_size.y = 0.0;
        egui::Grid::new("keys").spacing([16.0, 4.0]).show(ui, |ui| {
            for (key, action) in KEYS {
                ui.label(RichText::new(key).color(ACCENT));
                ui.label(action);
                ui.end_row();
            }
        });
    });
}

pub fn message(ctx: &egui::Context, text: &str) {
    card(ctx, "message", Align2::CENTER_TOP, |ui| {
        ui.set_max_width(ctx.viewport_rect().width() * 0.45);
        ui.add(egui::Label::new(RichText::new(text).color(ACCENT)).wrap());
    });
}

/// Large enough for the back of a room.
pub fn caption(ctx: &egui::Context, text: &str) {
    let screen = ctx.viewport_rect();
    let font = egui::FontId::proportional((screen.height() / 26.0).round().max(14.0));
    let painter = ctx.layer_painter(egui::LayerId::background());
    let galley = painter.layout(text.to_owned(), font, Color32::WHITE, 0.85 * screen.width());
    let place = Align2::CENTER_BOTTOM
        .anchor_size(screen.center_bottom() - vec2(0.0, screen.height() / 16.0), galley.size());
    painter.rect_filled(place.expand(screen.height() / 60.0), 8, Color32::from_black_alpha(225));
    painter.galley(place.min, galley, Color32::WHITE);
}

/// Says why an open world has stopped, and offers a way on.
pub fn no_room(ctx: &egui::Context, summary: &Summary, commands: &mut Vec<Command>) {
    let Some(reason) = summary.no_room else { return };
    card(ctx, "no room", Align2::RIGHT_TOP, |ui| {
        ui.set_max_width(380.0);
        ui.label(
            RichText::new(format!("Stopped at generation {}", grouped(summary.generation)))
                .heading()
                .color(ACCENT),
        );
        ui.add(egui::Label::new(format!("The pattern has outgrown its grid: {reason}.")).wrap());
        ui.add(
            egui::Label::new(
                "With dead edges it can go on, but it will differ from the open plane.",
            )
            .wrap(),
        );
        if ui.button("Go on with dead edges").clicked() {
            commands.push(Command::CloseEdges);
        }
    });
}
