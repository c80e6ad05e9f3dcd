//! What is drawn over the picture of an ensemble: the name and the population in each pane, or a twin's
//! differences and their graph. The window and the recorder show the same.

use glam::Vec2;

use crate::life::{Cell, Rect, named_rules};
use crate::locale::{Language, tr};
use crate::render::{Overlay, Pen, Shape, Typeface};
use crate::view::{Panes, View, pixels};
use crate::world::World;
use crate::world::ensemble::{Divergence, Ensemble};

const INK: [u8; 3] = [255; 3];
/// The size of the graph, in heights of a line.
const GRAPH: Vec2 = Vec2::new(12.0, 4.0);

/// Where the figures of an experiment go, and how they are written.
#[derive(Clone, Copy)]
pub struct Legend {
    pub panes: Panes,
    /// The height of a line, in pixels.
    pub unit: f32,
    pub language: Language,
}

impl Legend {
    /// `view` is that of each pane.
    pub fn overlay(self, ensemble: &Ensemble, lead: &World, view: &View) -> Overlay {
        let mut overlay = Overlay::default();
        if let Some((cell, _, divergence)) = ensemble.twin() {
            add_differences(&mut overlay, (cell, divergence), view, self.unit);
            self.add_graph(&mut overlay, divergence, view.look.highlight());
        } else if !ensemble.is_empty() {
            self.add_dividers(&mut overlay);
            for (index, world) in [lead].into_iter().chain(ensemble.worlds()).enumerate() {
                self.add_label(&mut overlay, index, world);
            }
        }
        overlay
    }

    fn add_dividers(self, overlay: &mut Overlay) {
        let Panes { whole, size, grid } = self.panes;
        let (whole, pane) = (pixels(whole).as_vec2(), pixels(size).as_vec2());
        for (axis, stride) in [(0, 1), (1, grid.x as usize)] {
            for place in 1..grid[axis] as usize {
                let [before, after] =
                    [place - 1, place].map(|it| self.panes.corner(it * stride).as_vec2()[axis]);
                let (mut middle, mut size) = (whole / 2.0, whole);
                middle[axis] = (before + pane[axis] + after) / 2.0;
                size[axis] = after - before - pane[axis] + 2.0;
                overlay.0.push((
                    Shape::Box { middle, size, radius: 0.0, stroke: None },
                    [110; 3],
                    1.0,
                ));
            }
        }
    }

    fn add_label(self, overlay: &mut Overlay, index: usize, world: &World) {
        let (rule, pane) = (world.rule(), pixels(self.panes.size).as_vec2());
        let title = named_rules::title(rule);
        let count = world.count().map_or(0, |count| count.population);
        let lines = [title, tr!(self.language, "cells", count)];
        let mut pen = Pen::new(Typeface::Proportional, self.unit);
        let lines = pen.shrink_to(pane * Vec2::new(0.85, 0.2), |_| lines.to_vec());
        let middle = Vec2::new(pane.x / 2.0, pen.size + pen.extent(&lines).y / 2.0);
        overlay.add_panel(&pen, lines, self.panes.corner(index).as_vec2() + middle, 1.0);
    }

    /// At the top right: the number of cells that differ, over bars that show it since the twin began.
    fn add_graph(self, overlay: &mut Overlay, divergence: &Divergence, colour: [u8; 3]) {
        let (whole, language) = (pixels(self.panes.whole).as_vec2(), self.language);
        let unit = self
            .unit
            .min((whole * Vec2::new(0.45, 0.3) / (GRAPH + Vec2::new(1.0, 3.0))).min_element());
        let (size, plot) = ((GRAPH + Vec2::new(1.0, 3.2)) * unit, GRAPH * unit);
        let corner = Vec2::new(whole.x - size.x - 0.7 * unit, 0.7 * unit);
        let panel =
            Shape::Box { middle: corner + size / 2.0, size, radius: 0.3 * unit, stroke: None };
        overlay.0.push((panel, [8; 3], 0.86));
        // `across` is 0 for a line at the left of the graph, and 1 for one at its right.
        let mut write = |line: String, (across, down): (f32, f32), scale: f32, opacity| {
            let mut pen = Pen::new(Typeface::Proportional, scale * unit);
            pen.shrink_to(plot, |_| vec![line.clone()]);
            let (Pen { typeface, size, .. }, width) = (&pen, pen.width(&line));
            let middle =
                corner + Vec2::new((unit + width) / 2.0 + across * (plot.x - width), down * unit);
            overlay.0.push((
                Shape::Text { middle, line, typeface: *typeface, size: *size },
                INK,
                opacity,
            ));
        };
        let series = &divergence.series;
        let title = match &divergence.latest {
            Some((_, None)) => tr!(language, "twin-too-large"),
            Some((_, Some(cells))) => {
                tr!(language, "twin-differing", count = cells.exact_population())
            }
            None => tr!(language, "twin-differing", count = series.last().map_or(1, |it| it.1)),
        };
        write(title, (0.5, 0.95), 1.0, 1.0);
        let span = series.first().zip(series.last()).map(|(first, last)| (first.0, last.0));
        let Some((first, last)) = span.filter(|(first, last)| first < last) else { return };
        let most = series.iter().map(|sample| sample.1).fold(1, u128::max);
        let below = GRAPH.y + 2.5;
        write(language.short_count(most), (0.0, 2.1), 0.7, 0.7);
        write(language.short_count(first), (0.0, below), 0.7, 0.7);
        write(language.short_count(last), (1.0, below), 0.7, 0.7);
        write(tr!(language, "twin-generations"), (0.5, below), 0.7, 0.7);

        // Bars of whole pixels leave no seams.
        let base = (corner + Vec2::new(0.5, GRAPH.y + 1.9) * unit).round();
        let width = (plot.x / 150.0).ceil();
        let bars = (plot.x / width) as usize;
        for bar in 0..bars {
            let since = (last - first) as f64 * bar as f64 / (bars as f64 - 1.0).max(1.0);
            let known = series.partition_point(|sample| sample.0 - first <= since.round() as u64);
            let height = (plot.y * series[known - 1].1 as f32 / most as f32).max(1.0);
            let middle = base + Vec2::new(width * (bar as f32 + 0.5), -height / 2.0);
            let size = Vec2::new(width, height);
            let colour = if series[known - 1].1 == 0 { [110; 3] } else { colour };
            overlay.0.push((Shape::Box { middle, size, radius: 0.0, stroke: None }, colour, 0.8));
        }
    }
}

fn add_differences(
    overlay: &mut Overlay,
    (cell, divergence): (Cell, &Divergence),
    view: &View,
    unit: f32,
) {
    // Frames for print, for data or for compositing keep their colours.
    if !(view.look.mode.is_two_tone() || view.look.is_bare) {
        overlay.add_veil(view);
    }
    if let Some((_, Some(cells))) = &divergence.latest {
        overlay.light_up(cells, view);
    }
    let ink = if view.look.is_dark() { INK } else { [0; 3] };
    overlay.add_ring(Rect::of_cell(cell), view, 0.45 * unit, ink);
}
