//! The panel of the experiments: the census, the twin, the comparison of rules, and the way to the atlas.

use eframe::egui::{self, Ui};

use super::census_chart::CensusChart;
use super::controls::{Button, Controls, Variant, field, is_entered};
use super::{icons, side, style};
use crate::life::{Rule, named_rules};
use crate::locale::{Phrase, tr};
use crate::viewer::action::Action;
use crate::viewer::lab::Request;
use crate::viewer::{Command, wording};
use crate::world::ensemble::{MAX_PANES, Variation};

#[derive(Default)]
pub struct LabPanel {
    chart: CensusChart,
    /// The rule that is being typed, and what was wrong with it.
    rule: (String, Option<Phrase>),
}

impl LabPanel {
    pub fn show(&mut self, ui: &mut Ui, controls: &mut Controls) {
        let language = controls.language;
        style::section(ui, tr!(language, "lab-twin"));
        twin(ui, controls);
        style::section(ui, tr!(language, "lab-compare"));
        self.compare(ui, controls);
        style::section(ui, tr!(language, "lab-atlas"));
        ui.horizontal_wrapped(|ui| {
            for action in [Action::ToggleAtlas, Action::Surprise] {
                if controls.button(ui, action, Variant::Raised).clicked() {
                    side::fold_sheet(ui, controls);
                }
            }
        });
        style::section(ui, tr!(language, "lab-census"));
        self.chart.show(ui, controls);
    }

    fn compare(&mut self, ui: &mut Ui, controls: &mut Controls) {
        let (ensemble, language) = (controls.summary.ensemble, controls.language);
        // The field comes first, so that it keeps its place and its focus as the rules are added.
        if ensemble.panes() < MAX_PANES {
            self.add_rule(ui, controls);
        }
        let shown_rules = |ui: &mut Ui| {
            for variation in ensemble.variations() {
                let Variation::Rule(rule) = variation else { continue };
                let name = named_rules::name_of(rule).map_or(rule.to_string(), str::to_owned);
                let button = Button::plain(name, tr!(language, "compare-remove", rule));
                let remove = Command::Lab(Request::Compare(rule, false));
                controls.command_button(ui, Button { icon: icons::CROSS, ..button }, remove);
            }
        };
        (ensemble.panes() > 1).then(|| ui.horizontal_wrapped(shown_rules));
        style::note(ui, tr!(language, "compare-note"));
    }

    fn add_rule(&mut self, ui: &mut Ui, controls: &mut Controls) {
        let (add, language) =
            (|rule| Command::Lab(Request::Compare(rule, true)), controls.language);
        let (text, error) = &mut self.rule;
        ui.horizontal(|ui| {
            let input = field(ui, text, tr!(language, "compare-field"), "B36/S23".into(), 124.0);
            if is_entered(&input) {
                let rule = text.parse::<Rule>();
                *error = rule.as_ref().err().map(wording::rule_error);
                rule.iter().for_each(|_| text.clear());
                controls.send(rule.ok().map(add));
                // Otherwise the letters of the next rule would be taken for shortcuts.
                input.request_focus();
            }
            ui.spacing_mut().interact_size.y = style::CONTROL_HEIGHT;
            let list = egui::ComboBox::from_id_salt("compared rules").truncate();
            let list = list.selected_text(tr!(language, "compare-add")).width(ui.available_width());
            let list = list.height(420.0).show_ui(ui, |ui| {
                let chosen = super::world::named_rule_list(ui, None, language);
                controls.send(chosen.map(add));
            });
            list.response.accessible_name(tr!(language, "compare-add"));
        });
        error.iter().for_each(|error| style::error(ui, language.say(error)));
    }
}

fn twin(ui: &mut Ui, controls: &mut Controls) {
    let (twin, language) = (controls.summary.ensemble.twin(), controls.language);
    ui.horizontal_wrapped(|ui| {
        if controls.button(ui, Action::PickTwin, Variant::Raised).clicked() {
            side::fold_sheet(ui, controls);
        }
        twin.map(|_| controls.button(ui, Action::EndExperiment, Variant::Raised));
    });
    let Some(((x, y), fork, divergence)) = twin else {
        return drop(style::note(ui, tr!(language, "twin-note")));
    };
    let (cell, generation) = (format!("{x}, {y}"), fork.generation);
    style::note(ui, tr!(language, "twin-origin", cell, generation));
    if let Some((_, Some(cells))) = &divergence.latest {
        ui.label(tr!(language, "twin-differing", count = cells.exact_population()));
    }
}
