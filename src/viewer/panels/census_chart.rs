//! The census as a bar chart, with a picture of each kind. A click on a row lights its objects up.

use eframe::egui::{self, Align2, FontId, Rect, Response, Ui, vec2};

use super::controls::{Button, Controls, Variant};
use super::style::{self, ACCENT};
use super::thumbnail::{Thumbnail, row_button};
use crate::analysis::Progress;
use crate::locale::tr;
use crate::viewer::Command;
use crate::viewer::action::Action;
use crate::viewer::lab::{Counted, Lit, Request};

const ROW_HEIGHT: f32 = 46.0;
/// So many kinds are listed at first, and as many more each time that the user asks.
const KINDS_A_PAGE: usize = 40;
/// Most of a Life soup has burnt out after so many generations.
const SETTLING_TIME: u64 = 10_000;

#[derive(Default)]
pub struct CensusChart {
    /// The entry and the generation of the census that is shown.
    shown: Option<(u64, u64)>,
    /// One for each kind that is listed, from when its row first comes into view.
    thumbnails: Vec<Option<Thumbnail>>,
}

/// One bar of the chart.
struct Row {
    name: String,
    /// Its count and its share.
    figures: String,
    /// From 0 to 1.
    length: f32,
    is_lit: bool,
}

impl CensusChart {
    pub fn show(&mut self, ui: &mut Ui, controls: &mut Controls) {
        let (summary, language) = (controls.summary, controls.language);
        ui.horizontal_wrapped(|ui| {
            controls.button(ui, Action::TakeCensus, Variant::Raised);
            let [name, tip] = ["census-later", "census-later-tip"]
                .map(|id| tr!(language, id, count = SETTLING_TIME));
            if ui.add(Button::plain(name, tip)).clicked() {
                controls.send(Command::GoTo(summary.now.generation.saturating_add(SETTLING_TIME)));
                controls.send(Command::Do(Action::TakeCensus));
            }
        });
        if let Some(Progress { done, total }) = summary.lab.census.progress() {
            let bar = egui::ProgressBar::new(done as f32 / total.unwrap_or(0).max(1) as f32);
            let label = style::note(ui, tr!(language, "census-counting"));
            ui.add(bar.desired_height(8.0).fill(ACCENT)).labelled_by(label.id);
        } else if let Some(counted) = &summary.lab.census.counted {
            self.chart(ui, controls, counted);
        } else {
            style::note(ui, tr!(language, "census-note"));
        }
    }

    fn chart(&mut self, ui: &mut Ui, controls: &mut Controls, counted: &Counted) {
        let (Counted { census, moment, .. }, language) = (counted, controls.language);
        let key = Some((moment.entry.id, moment.generation));
        if std::mem::replace(&mut self.shown, key) != key {
            self.thumbnails.clear();
            self.list_more(census.kinds.len());
            ui.scroll_to_cursor(Some(egui::Align::TOP));
        }
        let mut lines = census.lines(language);
        lines.extend(moment.entry.rule.has_b0().then(|| tr!(language, "census-b0")));
        let (generation, text) = (moment.generation, lines.join(" "));
        ui.label(tr!(language, "census-of", generation, text));
        let lit = counted.lit().filter(|_| *moment == controls.summary.now);
        let toggle = |it: Lit| Command::Lab(Request::Light(Some(it).filter(|_| lit != Some(it))));
        ui.horizontal_wrapped(|ui| {
            if let Some(rarest) = census.kinds.len().checked_sub(1) {
                let button = Button::plain(tr!(language, "census-rarest"), String::new());
                let button = button.switch(lit == Some(Lit::Kind(rarest)));
                controls.command_button(ui, button, Command::Lab(Request::FlyTo(rarest)));
                style::note(ui, census.kinds[rarest].object.name.text(language));
            }
            if census.unsettled.population() > 0 {
                let button = Button::plain(tr!(language, "census-light-unsettled"), String::new());
                controls.command_button(
                    ui,
                    button.switch(lit == Some(Lit::Unsettled)),
                    toggle(Lit::Unsettled),
                );
            }
        });

        ui.spacing_mut().item_spacing.y = 2.0;
        let most = census.kinds.first().map_or(1, |kind| kind.object.count);
        for (index, (kind, thumbnail)) in census.kinds.iter().zip(&mut self.thumbnails).enumerate()
        {
            let (object, is_lit) = (&kind.object, lit == Some(Lit::Kind(index)));
            let row = Row {
                name: object.name.text(language),
                figures: format!(
                    "{} · {}",
                    language.count(object.count),
                    kind.share(census, language)
                ),
                length: object.count as f32 / most as f32,
                is_lit,
            };
            let mut response = row.show(ui, |ui, inset| {
                thumbnail
                    .get_or_insert_with(|| {
                        Thumbnail::new(ui.ctx(), &object.cells, inset.width() as u64 - 6)
                    })
                    .paint_inset(ui, inset)
            });
            if let Some(profile) = &kind.profile {
                let code = profile.apgcode.as_deref().unwrap_or_default();
                response = response.on_hover_text(format!("{}\n{code}", profile.nature(language)));
            }
            controls.send(response.clicked().then(|| toggle(Lit::Kind(index))));
            if is_lit {
                let button = Button::plain(tr!(language, "census-fly"), String::new());
                controls.command_button(ui, button, Command::Lab(Request::FlyTo(index)));
            }
        }
        let count = census.kinds.len() - self.thumbnails.len();
        if count > 0
            && ui.add(Button::plain(tr!(language, "census-others", count), String::new())).clicked()
        {
            self.list_more(census.kinds.len());
        }
    }

    fn list_more(&mut self, kinds: usize) {
        self.thumbnails.resize_with(kinds.min(self.thumbnails.len() + KINDS_A_PAGE), || None);
    }
}

impl Row {
    fn show(self, ui: &mut Ui, paint_picture: impl FnOnce(&Ui, Rect)) -> Response {
        let response =
            row_button(ui, ROW_HEIGHT, &format!("{}: {}", self.name, self.figures), self.is_lit);
        let (rect, painter) = (response.rect, ui.painter());
        if !ui.is_rect_visible(rect) {
            return response;
        }
        let inset =
            Rect::from_min_size(rect.min + vec2(3.0, 3.0), egui::Vec2::splat(ROW_HEIGHT - 6.0));
        paint_picture(ui, inset);
        let text = rect.shrink2(vec2(8.0, 6.0)).with_min_x(inset.right() + 10.0);
        let figures = painter.text(
            text.right_top() + vec2(0.0, 2.0),
            Align2::RIGHT_TOP,
            self.figures,
            FontId::proportional(12.0),
            style::WEAK,
        );
        let mut name = egui::text::LayoutJob::simple_singleline(
            self.name,
            FontId::proportional(14.0),
            style::TEXT,
        );
        name.wrap = egui::text::TextWrapping::truncate_at_width(figures.left() - text.left() - 6.0);
        painter.galley(text.min, painter.layout_job(name), style::TEXT);
        let bar = text.with_min_y(text.bottom() - 10.0);
        painter.rect_filled(
            bar.with_max_x(bar.left() + (self.length * bar.width()).max(2.0)),
            2,
            ACCENT,
        );
        response
    }
}
