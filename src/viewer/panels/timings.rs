//! The card in the top left corner that shows the time of a frame, and the rate of cell updates.

use std::time::Duration;

use eframe::egui::{Align2, Context, RichText, TextWrapMode};

use super::controls::Controls;
use super::style;
use crate::locale::tr;

pub fn show(ctx: &Context, controls: &Controls) {
    let (summary, language) = (controls.summary, controls.language);
    let milliseconds =
        |time: Duration| language.decimal(format!("{:.1}", time.as_secs_f64() * 1e3));
    let frame = summary.frame_times.map(|times| {
        let (mean, longest) = (milliseconds(times.mean), milliseconds(times.longest));
        tr!(language, "timings-frame", mean, longest)
    });
    let rate = language.scaled(summary.generations_per_sec * summary.grid_cells as f64);
    let corner = controls.uncovered.shrink(style::MARGIN).left_top();
    style::floating("timings", Align2::LEFT_TOP, corner).interactable(false).show(ctx, |ui| {
        ui.style_mut().wrap_mode = Some(TextWrapMode::Extend);
        style::card().show(ui, |ui| {
            for line in frame.into_iter().chain([tr!(language, "timings-updates", rate)]) {
                ui.label(RichText::new(line).monospace().size(13.0));
            }
        });
    });
}
