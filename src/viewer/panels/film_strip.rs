//! The strip along which a film is scrubbed, and the outline of its frame on the world.

use eframe::egui::{
    self, Color32, Id, Key, Rect, Sense, Stroke, StrokeKind, Ui, WidgetInfo, pos2, vec2,
};

use super::controls::{Controls, Variant, focus_ring};
use super::{icons, style};
use crate::film::{Film, Motion, TICKS_A_SECOND};
use crate::life::Size;
use crate::locale::tr;
use crate::viewer::Command;
use crate::viewer::action::Action;

/// For the studio. What the film's frame leaves out is dimmed, or during a preview hidden.
pub fn show_under_world(ui: &mut Ui, controls: &mut Controls) {
    let summary = controls.summary;
    egui::Panel::bottom("film strip").frame(style::bar()).show(ui, |ui| {
        ui.horizontal(|ui| row(ui, controls, summary.studio.film().map(|film| &**film)))
    });
    let area = ui.available_rect_before_wrap();
    let scale = ui.pixels_per_point();
    let side = |points: f32| (points * scale).round().max(1.0) as u32;
    let Size { width, height } =
        summary.studio.frame_in(Size::new(side(area.width()), side(area.height())));
    let frame = Rect::from_center_size(area.center(), vec2(width as f32, height as f32) / scale);
    let shade =
        if summary.screening.is_some() { style::INSET } else { Color32::from_black_alpha(150) };
    let painter = ui.painter().with_clip_rect(area);
    painter.rect_stroke(frame, 0, (area.size().max_elem(), shade), StrokeKind::Outside);
    painter.rect_stroke(frame, 0, (1.0, style::LINE), StrokeKind::Outside);
}

/// A button to play or pause, the time, and the strip in the rest of the row.
pub fn row(ui: &mut Ui, controls: &mut Controls, film: Option<&Film>) {
    let (language, screening) = (controls.language, controls.summary.screening);
    play_button(ui, controls);
    let (time, length) =
        (screening.and_then(|it| it.film).map(|it| it.1), film.map_or(0.0, Film::length));
    let seconds = |ticks: f64| language.decimal(format!("{:.1}", ticks / TICKS_A_SECOND));
    let text =
        tr!(language, "film-time", time = seconds(time.unwrap_or(0.0)), length = seconds(length));
    ui.add_sized([104.0, style::CONTROL_HEIGHT], egui::Label::new(text));

    let (_, rect) = ui.allocate_space(vec2(ui.available_width(), style::CONTROL_HEIGHT));
    ui.painter().rect_filled(rect, 6, style::INSET);
    let Some(film) = film else { return };
    let response = ui.interact(rect, Id::unique("film strip's slider"), Sense::click_and_drag());
    let value = time.unwrap_or(0.0) / TICKS_A_SECOND;
    response.widget_info(|| WidgetInfo::slider(true, value, tr!(language, "film-strip")));
    let track = rect.shrink2(vec2(7.0, 5.0));
    let x = |time: f64| track.left() + track.width() * (time / length) as f32;
    for (index, scene) in film.scenes.iter().enumerate() {
        let begins = film.beginning(index);
        let span = Rect::from_x_y_ranges(
            x(begins) + 1.0..=x(begins + scene.length) - 1.0,
            track.y_range(),
        );
        ui.painter().rect_filled(span, 3, style::HOVERED);
        let Motion::Track(keyframes) = &scene.schedule.motion else { continue };
        for time in keyframes.times() {
            ui.painter().circle_filled(pos2(x(begins + time), track.center().y), 3.5, style::TEXT);
        }
    }
    time.inspect(|&time| {
        _ = ui.painter().vline(x(time), rect.y_range(), Stroke::new(2.5, style::ACCENT))
    });
    ui.painter().rect_stroke(rect, 6, focus_ring(&response), StrokeKind::Inside);

    let pointed = response
        .interact_pointer_pos()
        .map(|at| f64::from((at.x - track.left()) / track.width()) * length);
    let presses = |key| ui.input(|input| input.num_presses(key)) as f64;
    let keyed =
        (presses(Key::ArrowRight) - presses(Key::ArrowLeft)) * f64::from(response.has_focus());
    if response.has_focus() {
        let filter = egui::EventFilter { horizontal_arrows: true, ..Default::default() };
        ui.memory_mut(|memory| memory.set_focus_lock_filter(response.id, filter));
    }
    let stepped = (keyed != 0.0).then(|| time.unwrap_or(0.0) + keyed * TICKS_A_SECOND / 2.0);
    controls.send(pointed.or(stepped).filter(|&wanted| Some(wanted) != time).map(Command::Scrub));
}

pub fn play_button(ui: &mut Ui, controls: &mut Controls) {
    let screening = controls.summary.screening;
    let action = if screening.is_some() { Action::ToggleRunning } else { Action::TogglePreview };
    let mut button = controls.describe(action, Variant::Icon);
    (button.name, button.icon) = match screening.is_some_and(|it| !it.is_paused) {
        true => (tr!(controls.language, "pause-show"), icons::PAUSE),
        false => (tr!(controls.language, "play-show"), icons::of(Action::ToggleRunning)),
    };
    controls.custom_button(ui, action, button);
}
