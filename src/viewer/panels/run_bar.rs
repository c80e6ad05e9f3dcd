//! The bar at the bottom: running, speed and the counters.

use eframe::egui::accesskit::Role;
use eframe::egui::{self, Align, Align2, FontId, Layout, Sense, Ui, WidgetInfo, vec2};

use super::controls::{Button, Controls, Variant, field, is_entered, is_escaped, whole_number};
use super::style::{self, ACCENT, WEAK};
use super::{graph, icons};
use crate::life::Topology;
use crate::locale::{Language, tr};
use crate::viewer::action::{Action, Tab};
use crate::viewer::{Command, Speed, Summary};

const HEIGHT: f32 = 38.0;

#[derive(Default)]
pub struct RunBar {
    generation: String,
    is_wrong: bool,
    was_asking: bool,
}

impl RunBar {
    pub fn show(&mut self, ui: &mut Ui, controls: &mut Controls) {
        let (is_narrow, is_phone) = (ui.available_width() < 790.0, style::is_phone(ui));
        egui::Panel::bottom("run bar").frame(style::bar()).show(ui, |ui| {
            ui.spacing_mut().item_spacing = vec2(2.0, 2.0);
            row(ui, |ui| {
                self.buttons(ui, controls, is_narrow);
                if !is_phone {
                    ui.add_space(10.0);
                    status(ui, controls, is_narrow);
                }
            });
            if is_phone {
                row(ui, |ui| status(ui, controls, is_narrow));
            }
        });
    }

    fn buttons(&mut self, ui: &mut Ui, controls: &mut Controls, is_narrow: bool) {
        controls.buttons(ui, &[Action::Rewind, Action::StepBack], Variant::Icon);
        let mut run = controls.describe(Action::ToggleRunning, Variant::Primary).min_width(86.0);
        if controls.summary.is_running {
            (run.name, run.icon) = (tr!(controls.language, "pause"), icons::PAUSE);
        }
        controls.custom_button(ui, Action::ToggleRunning, run);
        controls.button(ui, Action::Step(1), if is_narrow { Variant::Icon } else { Variant::Flat });
        controls.buttons(ui, &[Action::Step(10), Action::Step(100)], Variant::Flat);
        let go_to = controls.button(ui, Action::AskGeneration, Variant::Icon);
        let is_asking = controls.summary.ui_state.asks_generation;
        if is_asking {
            let above = go_to.rect.center_top() - vec2(0.0, 16.0);
            let area = style::floating("go to", Align2::CENTER_BOTTOM, above);
            let contents = |ui: &mut Ui| self.ask_generation(ui, controls);
            area.order(egui::Order::Foreground)
                .show(ui.ctx(), |ui| style::card().show(ui, contents));
        }
        self.was_asking &= is_asking;
    }

    fn ask_generation(&mut self, ui: &mut Ui, controls: &mut Controls) {
        let language = controls.language;
        ui.set_max_width(250.0);
        ui.label(tr!(language, "go-to"));
        ui.horizontal(|ui| {
            let hint = language.count(controls.summary.generation);
            let input = field(ui, &mut self.generation, tr!(language, "go-to-field"), hint, 150.0);
            if !ui.is_sizing_pass() && !std::mem::replace(&mut self.was_asking, true) {
                (self.generation, self.is_wrong) = Default::default();
                input.request_focus();
            }
            let go = Button {
                variant: Variant::Primary,
                ..Button::plain(tr!(language, "go"), String::new())
            };
            if ui.add(go).clicked() || is_entered(&input) {
                let generation = whole_number(&self.generation);
                controls.send(generation.map(Command::GoTo));
                self.is_wrong = generation.is_none();
                if self.is_wrong {
                    input.request_focus();
                }
            } else if is_escaped(&input) {
                controls.send(Command::Do(Action::AskGeneration));
            }
        });
        if self.is_wrong {
            style::error(ui, tr!(language, "bad-generation"));
        }
    }
}

fn row(ui: &mut Ui, contents: impl FnOnce(&mut Ui)) {
    let layout = egui::Layout::left_to_right(egui::Align::Center);
    ui.allocate_ui_with_layout(vec2(ui.available_width(), HEIGHT), layout, |ui| {
        ui.set_min_height(HEIGHT);
        contents(ui);
    });
}

fn status(ui: &mut Ui, controls: &mut Controls, is_narrow: bool) {
    let (summary, language) = (controls.summary, controls.language);
    ui.spacing_mut().item_spacing.x = if is_narrow { 6.0 } else { 12.0 };
    speed(ui, controls, if is_narrow { 84.0 } else { 112.0 });
    counter(ui, language, "generation", Some(summary.generation.into()));
    counter(ui, language, "live-cells", summary.count.map(|count| count.population));
    let size = vec2((ui.available_width() - 4.0).min(150.0), HEIGHT - 4.0);
    if size.x > 60.0 && graph::sparkline(ui, controls, size).clicked() {
        controls.send(Command::Do(Action::Show(Tab::Graph)));
    }
    describe_world(ui, summary, language);
}

fn speed(ui: &mut Ui, controls: &mut Controls, width: f32) {
    let (speed, language) = (controls.summary.speed, controls.language);
    let rate = match speed {
        Speed::PerSecond(rate) if rate >= 1e5 => format!("{}/s", language.scaled(rate)),
        Speed::PerSecond(rate) if rate.fract() == 0.0 => {
            format!("{}/s", language.count(rate as u64))
        }
        Speed::PerSecond(rate) => format!("{}/s", language.decimal(rate)),
        Speed::Max => "max".to_owned(),
    };
    ui.allocate_ui_with_layout(vec2(width, HEIGHT), Layout::top_down(Align::Min), |ui| {
        let spacing = ui.spacing_mut();
        (spacing.slider_width, spacing.interact_size.y, spacing.item_spacing.y) =
            (width, 18.0, 3.0);
        ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Truncate);
        style::note(ui, format!("{} {rate}", tr!(language, "speed")));
        let mut notch = speed.notch();
        let slider = egui::Slider::new(&mut notch, 0..=Speed::NOTCHES.len() - 1).show_value(false);
        let tip = [Action::Faster, Action::Slower].map(|action| action.tip(language)).join("\n");
        if ui.add(slider).accessible_name(tr!(language, "speed")).on_hover_text(tip).changed() {
            controls.send(Command::SetSpeed(Speed::of_rate(Speed::NOTCHES[notch])));
        }
    });
}

/// A number that is shown in short has all its digits in a tooltip.
fn counter(ui: &mut Ui, language: Language, id: &str, number: Option<u128>) {
    let (painter, name) = (ui.painter().clone(), tr!(language, id));
    let [value, exact] = [Language::short_count, Language::count]
        .map(|format| number.map_or("…".to_owned(), |number| format(language, number)));
    let (said, is_short) = (format!("{name} {exact}"), value != exact);
    let name = painter.layout_no_wrap(name, FontId::proportional(12.0), WEAK);
    let value = painter.layout_no_wrap(value, FontId::monospace(15.0), ACCENT);
    let width = name.size().x.max(value.size().x).max(72.0);
    let (rect, response) = ui.allocate_exact_size(vec2(width, HEIGHT), Sense::hover());
    response.widget_info(|| WidgetInfo::labeled(Role::Label, true, &said));
    if is_short {
        response.on_hover_text(exact);
    }
    painter.galley(rect.min, name, WEAK);
    painter.galley(rect.min + vec2(0.0, 17.0), value, ACCENT);
}

/// Shows the rule, the topology, the engine, the rate and the seed at the right end, as far as there
/// is room.
fn describe_world(ui: &mut Ui, summary: &Summary, language: Language) {
    let entry = &summary.now.entry;
    let topology = match entry.topology {
        Topology::Torus(size) => tr!(language, "status-torus", size),
        Topology::Dead(size) => tr!(language, "status-dead", size),
        Topology::Open => tr!(language, "status-open"),
    };
    let rate = summary.is_running.then(|| match summary.generations_per_sec {
        rate if rate < 9.95 => {
            tr!(language, "status-rate", rate = language.decimal(format!("{rate:.1}")))
        }
        rate => tr!(language, "status-rate", rate = language.short_count(rate.round() as u128)),
    });
    let soup = entry.start.setup.origin.soup();
    let seed = soup.map(|soup| tr!(language, "status-seed", seed = soup.seed.to_string()));
    let cell = summary.editor.cursor.map(|(x, y)| format!("x {x}  y {y}"));
    let engine = tr!(language, format!("engine-{}", summary.engine.name()));
    let details = Vec::from_iter([Some(engine), rate.or(cell), seed].into_iter().flatten());
    let room = ui.available_rect_before_wrap();
    for (parts, top) in [(vec![entry.rule.to_string(), topology], 2.0), (details, 19.0)] {
        let lay_out = |count| {
            ui.painter().layout_no_wrap(
                parts[..count].join(" · "),
                FontId::proportional(12.0),
                WEAK,
            )
        };
        if let Some(text) =
            (1..=parts.len()).rev().map(lay_out).find(|it| it.size().x <= room.width())
        {
            let rect = egui::Rect::from_min_size(
                room.right_top() + vec2(-text.size().x, top),
                text.size(),
            );
            let label = ui.interact(rect, ui.scope_id().with(top as u8), Sense::hover());
            label.widget_info(|| WidgetInfo::labeled(Role::Label, true, text.text()));
            ui.painter().galley(rect.min, text, WEAK);
        }
    }
}
