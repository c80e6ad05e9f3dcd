//! The graph of the population: a sparkline in the run bar, and a plot in the Graph panel.

use eframe::egui::accesskit::Role;
use eframe::egui::{self, Response, Sense, Stroke, Ui, Vec2, WidgetInfo, emath};
use egui_plot::{Line, Plot, PlotPoints};

use super::controls::{Controls, focus_ring};
use super::style::{self, ACCENT};
use crate::locale::tr;
use crate::viewer::action::{Action, Tab};

/// How many of the latest counts the sparkline shows.
const RECENT: usize = 300;

pub fn sparkline(ui: &mut Ui, controls: &Controls, size: Vec2) -> Response {
    let (rect, response) = ui.allocate_exact_size(size, Sense::click());
    response
        .widget_info(|| WidgetInfo::labeled(Role::Button, true, tr!(controls.language, "graph")));
    ui.painter().rect(rect, 6, style::INSET, focus_ring(&response), egui::StrokeKind::Inside);
    let all = controls.summary.populations;
    if let recent @ [first, .., last] = &all[all.len().saturating_sub(RECENT)..] {
        let counts = recent.iter().map(|sample| sample.1);
        let (low, high) = counts.fold((u128::MAX, 0), |(low, high), n| (low.min(n), high.max(n)));
        let inner = rect.shrink(5.0);
        let point = |&(generation, population): &(u64, u128)| {
            let across = (generation - first.0) as f32 / (last.0 - first.0) as f32;
            let up = ((population - low) as f32 + 0.5) / ((high - low) as f32 + 1.0);
            egui::pos2(emath::lerp(inner.x_range(), across), inner.bottom() - up * inner.height())
        };
        // Separate segments, because the mitred corners of one line would stick out.
        let segments = recent.windows(2).map(|pair| {
            egui::Shape::line_segment([point(&pair[0]), point(&pair[1])], Stroke::new(1.3, ACCENT))
        });
        ui.painter().extend(segments);
    }
    response.on_hover_text(Action::Show(Tab::Graph).tip(controls.language))
}

pub fn show(ui: &mut Ui, controls: &Controls) {
    let (samples, language) = (controls.summary.populations, controls.language);
    let whole = move |mark: egui_plot::GridMark, _: &_| {
        let is_whole = mark.value >= 0.0 && mark.value.fract() == 0.0;
        if is_whole { language.short_count(mark.value as u128) } else { String::new() }
    };
    let points: PlotPoints = samples.iter().map(|&(x, y)| [x as f64, y as f64]).collect();
    let plot = Plot::new("population")
        .height(240.0)
        .x_axis_label(tr!(language, "generation"))
        .x_axis_formatter(whole)
        .y_axis_formatter(whole)
        .include_y(0.0)
        .include_x(samples.first().map_or(0.0, |first| first.0 as f64) + 10.0)
        .sense(Sense::hover())
        .allow_scroll(false)
        .allow_zoom(false)
        .show_x(false)
        .show_y(false);
    let shown = plot.show(ui, |plot| {
        plot.line(Line::new("", points).color(ACCENT).fill(0.0).fill_alpha(0.15));
        plot.pointer_coordinate().filter(|_| plot.response().hovered())
    });
    shown.response.accessible_name(tr!(language, "graph"));
    let pointed = shown.inner.map(|at| at.x.round() as u64);
    let pointed = pointed.and_then(|x| samples.iter().min_by_key(|sample| sample.0.abs_diff(x)));
    let lines = [
        ("graph-at", pointed.or(samples.last())),
        ("graph-most", samples.iter().rev().max_by_key(|sample| sample.1)),
        ("graph-fewest", samples.iter().min_by_key(|sample| sample.1)),
    ];
    for (id, sample) in lines {
        sample.map(|&(generation, count)| ui.label(tr!(language, id, generation, count)));
    }
    style::note(ui, tr!(language, "graph-sampled"));
}
