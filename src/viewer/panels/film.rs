//! The Film panel: the keyframes of the composition, and its export.

use eframe::egui::{self, Align, Layout, Ui};

use super::controls::{Button, Controls, Variant, field};
use super::style;
use crate::film::{FrameRate, SceneTable};
use crate::life::Size;
use crate::locale::tr;
use crate::viewer::Command;
use crate::viewer::action::Action;
use crate::viewer::studio::{Change, KeyframeChange, Output, Request, seconds_of};

const RESOLUTIONS: [Size; 6] = [
    Size::new(640, 360),
    Size::new(1280, 720),
    Size::new(1920, 1080),
    Size::new(3840, 2160),
    Size::square(1080),
    Size::new(1080, 1920),
];
const RATES: [&str; 7] = ["15", "24", "25", "29.97", "30", "50", "60"];
/// The list of keyframes scrolls by itself, to leave room for the rest of the panel, unless it would be lower than this.
const LIST_HEIGHT: f32 = 200.0;
const REST_HEIGHT: f32 = 330.0;

pub fn show(ui: &mut Ui, controls: &mut Controls) {
    let (studio, language) = (controls.summary.studio, controls.language);
    if studio.opened.is_some() {
        style::note(ui, tr!(language, "film-is-opened"));
    } else {
        ui.horizontal_wrapped(|ui| {
            controls.button(ui, Action::AddKeyframe, Variant::Primary);
            let mut preview = controls.describe(Action::TogglePreview, Variant::Raised);
            let mut action = Action::TogglePreview;
            if controls.summary.screening.is_some() {
                action = Action::ToggleTour;
                (preview.name, preview.tip, preview.icon) =
                    (tr!(language, "leave-preview"), Action::Escape.tip(language), &[]);
            }
            controls.custom_button(ui, action, preview);
        });
        let scenes = &studio.composition.script().scenes;
        if scenes.iter().map(|scene| scene.keyframes.len()).sum::<usize>() < 2 {
            style::note(ui, tr!(language, "film-how-to"));
        }
        let list =
            egui::ScrollArea::vertical().stick_to_bottom(true).min_scrolled_height(LIST_HEIGHT);
        list.max_height(ui.clip_rect().height() - REST_HEIGHT).show(ui, |ui| {
            scenes.iter().enumerate().for_each(|(index, table)| scene(ui, controls, index, table))
        });
        if studio.composition.can_put_back() {
            request_button(ui, controls, "put-back", Request::Change(Change::PutBack));
        }
    }
    style::section(ui, tr!(language, "export"));
    export(ui, controls);
}

fn request_button(ui: &mut Ui, controls: &mut Controls, id: &str, request: Request) {
    let button = Button::plain(tr!(controls.language, id), String::new());
    controls.command_button(ui, button, Command::Studio(request));
}

fn scene(ui: &mut Ui, controls: &mut Controls, index: usize, table: &SceneTable) {
    let (language, mut changes) = (controls.language, Vec::new());
    let cross = |ui: &mut Ui, id: &str| {
        ui.add(Button::closing(tr!(language, id), tr!(language, id))).clicked()
    };
    ui.add_space(6.0);
    ui.horizontal(|ui| {
        ui.label(
            egui::RichText::new(tr!(language, "scene-number", number = index + 1))
                .color(style::ACCENT),
        );
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            changes.extend(cross(ui, "remove-scene").then_some(Change::RemoveScene(index)));
            let mut fades = table.fade.is_some();
            if ui.checkbox(&mut fades, tr!(language, "cross-fade")).changed() {
                changes.push(Change::SetFades(index, fades));
            }
        });
    });
    for (number, keyframe) in table.keyframes.iter().enumerate() {
        let mut is_removed = false;
        let mut change = |change| changes.push(Change::Keyframe(index, number, change));
        ui.push_id((index, number), |ui| {
            ui.horizontal(|ui| {
                let mut seconds = seconds_of(table, number);
                let drag =
                    egui::DragValue::new(&mut seconds).range(0.1..=600.0).speed(0.05).suffix(" s");
                let drag =
                    drag.custom_formatter(|seconds, _| language.decimal(format!("{seconds:.1}")));
                let drag = drag.custom_parser(|text| {
                    crate::start::values::decimal(text.trim_end_matches('s'))
                });
                let drag = ui.add(drag).accessible_name(tr!(language, "keyframe-seconds"));
                if drag.on_hover_text(tr!(language, "keyframe-seconds")).changed() {
                    change(KeyframeChange::Seconds(seconds));
                }
                let generation = language.short_count(keyframe.generation().unwrap_or(0));
                style::note(ui, tr!(language, "keyframe-generation", generation));
                ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                    is_removed = cross(ui, "remove-keyframe");
                    let button =
                        Button::plain(tr!(language, "explain"), tr!(language, "explain-tip"));
                    let is_of_use = keyframe.explains() || !keyframe.is_too_far_to_explain();
                    let button = ui.add_enabled(is_of_use, button.switch(keyframe.explains()));
                    if button.on_disabled_hover_text(tr!(language, "explain-tip")).clicked() {
                        change(KeyframeChange::Explains(!keyframe.explains()));
                    }
                });
            });
            let (mut text, name) = (keyframe.caption(language), tr!(language, "caption"));
            if field(ui, &mut text, name.clone(), name, ui.available_width()).changed() {
                change(KeyframeChange::Caption(text));
            }
        });
        changes.extend(is_removed.then_some(Change::RemoveKeyframe(index, number)));
    }
    changes.into_iter().for_each(|change| controls.send(Command::Studio(Request::Change(change))));
}

/// A button for each kind of output that the platform has, if that is a choice. Gives the one that is chosen.
pub fn choose_output(ui: &mut Ui, mut chosen: Output) -> Output {
    if let all @ [_, _, ..] = Output::ALL {
        ui.horizontal_wrapped(|ui| {
            for &output in all {
                let button =
                    Button::plain(output.name().into(), String::new()).switch(output == chosen);
                ui.add(button).clicked().then(|| chosen = output);
            }
        });
    }
    chosen
}

fn export(ui: &mut Ui, controls: &mut Controls) {
    let (studio, language) = (controls.summary.studio, controls.language);
    if let Some(progress) = &studio.export {
        let text =
            tr!(language, "export-progress", done = progress.done(), frames = progress.frames);
        ui.label(text);
        let bar = egui::ProgressBar::new(progress.done() as f32 / progress.frames as f32);
        ui.add(bar.fill(style::ACCENT).desired_height(8.0));
        return request_button(ui, controls, "cancel-export", Request::CancelExport);
    }
    let mut options = studio.options;
    options.output = choose_output(ui, options.output);
    ui.horizontal_wrapped(|ui| {
        let sizes = RESOLUTIONS.map(|size| (size, format!("{}×{}", size.width, size.height)));
        choose(ui, tr!(language, "export-size"), &mut options.resolution, sizes);
        let name = |text| tr!(language, "frames-a-second", rate = language.decimal(text));
        let rates = RATES.map(|text| (text.parse().unwrap_or(FrameRate::USUAL), name(text)));
        choose(ui, tr!(language, "export-rate"), &mut options.rate, rates);
    });
    ui.checkbox(&mut options.shows_figures, tr!(language, "export-figures"));
    ui.checkbox(&mut options.has_motion_blur, tr!(language, "motion-blur"));
    if options.output == Output::Frames {
        ui.checkbox(&mut options.is_transparent, tr!(language, "transparent"));
    }
    controls
        .send((options != studio.options).then_some(Command::Studio(Request::SetOptions(options))));
    ui.add_enabled_ui(studio.film().is_some(), |ui| {
        ui.horizontal_wrapped(|ui| {
            request_button(ui, controls, "export-film", Request::Export);
            if studio.opened.is_none() {
                request_button(ui, controls, "save-film-file", Request::Save);
            }
        })
    });
    if let Some(path) = &studio.exported {
        ui.add(egui::Label::new(tr!(language, "exported", path = &**path)).selectable(true));
        request_button(ui, controls, "reveal", Request::Reveal);
    }
}

fn choose<T: Copy + PartialEq, const N: usize>(
    ui: &mut Ui,
    name: String,
    chosen: &mut T,
    all: [(T, String); N],
) {
    let shown = all.iter().find(|it| it.0 == *chosen).map(|it| it.1.clone()).unwrap_or_default();
    let list = egui::ComboBox::from_id_salt(&name).selected_text(shown).show_ui(ui, |ui| {
        all.into_iter().for_each(|(value, text)| _ = ui.selectable_value(chosen, value, text))
    });
    list.response.accessible_name(name);
}
