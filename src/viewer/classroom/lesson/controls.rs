//! The lesson's controls: the sidebar of the Observe tab, and the bar under the boards, which
//! every tab has. No button of the bar ever takes another's place, so a double click does no harm.

use eframe::egui::{
    Align, Button, Key, Label, Layout, Modifiers, RichText, Role, Ui, WidgetInfo, vec2,
};

use super::exercise::Exercise;
use super::prediction::Stage;
use super::{Lesson, MAX_SIDE, Tab};
use crate::analysis::Board;
use crate::film::Mark;
use crate::life::Topology;
use crate::locale::{Language, tr};
use crate::store::SavedLesson;
use crate::viewer::action::Action;
use crate::viewer::classroom::history::Direction;
use crate::viewer::classroom::questions::Topic;
use crate::viewer::classroom::widgets::{
    self, action_button, primary, section, stepper, tip_button, toggle,
};
use crate::viewer::classroom::{Load, Place, Request, Subject};

impl Lesson {
    pub(super) fn show_bar(&mut self, ui: &mut Ui, language: Language) {
        if self.tab == Tab::Predict {
            ui.horizontal_wrapped(|ui| self.show_predicting_controls(ui, language));
        }
        ui.horizontal_wrapped(|ui| {
            if self.shows_exercise() {
                self.show_steps(ui, language);
            }
            let directions = [(Direction::Undo, Action::Undo), (Direction::Redo, Action::Redo)];
            for (direction, action) in directions {
                let button =
                    ui.add_enabled(self.can_go(direction), Button::new(action.name(language)));
                if button.on_hover_text(action.tip(language)).clicked() {
                    self.go(direction);
                }
            }
            for (only_points, id) in [(false, "lesson-draw"), (true, "lesson-point")] {
                let button = ui.add(toggle(self.only_points == only_points, tr!(language, id)));
                if button.on_hover_text(tr!(language, format!("{id}-tip"))).clicked() {
                    self.only_points = only_points;
                }
            }
        });
    }

    pub(super) fn shows_exercise(&self) -> bool {
        !matches!(self.tab, Tab::Ask(Topic::WhichRule) | Tab::Program)
    }

    fn show_steps(&mut self, ui: &mut Ui, language: Language) {
        let (now, unit) = (self.exercise.generation(), ui.spacing().interact_size.y);
        let is_narrow = ui.available_width() < 24.0 * unit;
        let id =
            if self.exercise.is_changed_here() { "lesson-changed" } else { "lesson-generation" };
        let text = RichText::new(tr!(language, id, number = now));
        // It keeps its width, so that the buttons stay under the pointer.
        let size = vec2(if is_narrow { 7.5 } else { 9.0 }, 1.0) * unit;
        ui.allocate_ui_with_layout(size, Layout::left_to_right(Align::Center), |ui| {
            ui.set_min_size(size);
            ui.add(Label::new(if is_narrow { text } else { text.heading() }).truncate());
        });

        let is_right = self.prediction.verdict().is_some_and(|wrong| wrong.is_empty());
        let mut steps = [
            ("lesson-next", "›", now + 1),
            ("lesson-back", "‹", now.saturating_sub(1)),
            ("lesson-restart", "«", 0),
        ];
        // Arrows stand on the side that they point to.
        if is_narrow {
            steps.reverse();
        }
        for (id, sign, to) in steps {
            let name = tr!(language, id);
            let text = if is_narrow { sign.to_owned() } else { name.clone() };
            let is_main = to > now && (self.tab != Tab::Predict || is_right);
            let button = if is_main { primary(ui, text) } else { Button::new(text) };
            let response = ui.add_enabled(to != now, button.min_size(vec2(1.8 * unit, unit)));
            response.widget_info(|| WidgetInfo::labeled(Role::Button, to != now, &name));
            match response.clicked() {
                true if to > now => self.exercise.step(),
                true => self.exercise.go_back_to(to),
                false => {}
            }
        }
    }

    fn show_predicting_controls(&mut self, ui: &mut Ui, language: Language) {
        let (prediction, given) = (&mut self.prediction, self.exercise.board());
        let size = vec2(5.0, 1.0) * ui.spacing().interact_size.y;
        if ui.add(primary(ui, tr!(language, "lesson-check")).min_size(size)).clicked() {
            prediction.stage = Stage::Checked;
        }
        if ui.button(tr!(language, "lesson-copy")).clicked() {
            prediction.set_guess(given.clone());
        }
        if ui.button(tr!(language, "classroom-clear")).clicked() {
            prediction.set_guess(Board::empty(given.size(), given.wraps));
        }
        let is_answered = prediction.stage == Stage::Answered;
        if ui.add(toggle(is_answered, tr!(language, "lesson-answer"))).clicked() {
            prediction.stage = Stage::Answered;
        }
        if ui.add_enabled(is_answered, Button::new(tr!(language, "lesson-hide-answer"))).clicked() {
            prediction.stage = Stage::Drawing;
        }
        self.show_switches(ui, language);
    }

    fn can_go(&self, direction: Direction) -> bool {
        match self.tab {
            Tab::Predict => self.prediction.history.can_go(direction),
            Tab::Ask(Topic::WhichRule) => self.which_rule.history.can_go(direction),
            Tab::Program => self.program.history.can_go(direction),
            _ => self.history.can_go(direction),
        }
    }

    /// Undo and redo act on what the open tab lets the pupil draw on.
    fn go(&mut self, direction: Direction) {
        match self.tab {
            Tab::Predict => self.prediction.go(direction),
            Tab::Ask(Topic::WhichRule) => self.which_rule.go(direction),
            Tab::Program => self.program.go(direction),
            _ => self.history.go(direction, &mut self.exercise),
        }
    }

    pub(super) fn take_keys(&mut self, ui: &Ui) {
        if ui.text_edit_focused() {
            return;
        }
        let is_pressed =
            |key| ui.input(|input| input.key_pressed(key) && input.modifiers.is_none());
        let pressed = |key| self.shows_exercise() && is_pressed(key);
        if pressed(Key::N) {
            self.exercise.step();
        } else if pressed(Key::B) || pressed(Key::Backspace) {
            self.exercise.go_back_to(self.exercise.generation().saturating_sub(1));
        }
        let take = |modifiers, key| ui.input_mut(|input| input.consume_key(modifiers, key));
        if take(Modifiers::COMMAND | Modifiers::SHIFT, Key::Z) || take(Modifiers::COMMAND, Key::Y) {
            self.go(Direction::Redo);
        } else if take(Modifiers::COMMAND, Key::Z) {
            self.go(Direction::Undo);
        }
    }
}

impl Lesson {
    pub(super) fn show_controls(&mut self, ui: &mut Ui, language: Language) -> Option<Request> {
        self.show_switches(ui, language);

        section(ui, tr!(language, "classroom-grid"));
        ui.horizontal_wrapped(|ui| {
            let (board, rule) = (self.exercise.board().clone(), self.exercise.rule());
            if ui.button(tr!(language, "classroom-clear")).clicked() {
                self.replace_exercise(Exercise::new(Board::empty(board.size(), board.wraps), rule));
            }
            let start = Button::new(tr!(language, "lesson-start-here"));
            let start = ui.add_enabled(self.exercise.generation() > 0, start);
            if start.on_hover_text(tr!(language, "lesson-start-here-tip")).clicked() {
                self.replace_exercise(Exercise::resumed(SavedLesson::new(board, rule).exercise, 0));
            }
        });
        let (mut board, rule) = (self.exercise.board().clone(), self.exercise.rule());
        let mut size = board.size();
        widgets::grid(ui, &mut size, &mut board.wraps, MAX_SIDE, language);
        if size != board.size() {
            // Stepping back gives the earlier generations the new size too.
            for board in self.exercise.drawn().boards().chain([self.exercise.board()]) {
                self.discarded.keep_if_cropped(board, size, rule);
            }
        }

        self.exercise.change(board.resized(size), rule);
        self.show_rule(ui, language);

        let printed = self.show_worksheet_controls(ui, language);
        printed
            .or(self.show_file_controls(ui, language))
            .or(self.show_window_controls(ui, language))
    }

    pub(super) fn show_rule(&mut self, ui: &mut Ui, language: Language) {
        let mut rule = self.exercise.rule();
        section(ui, tr!(language, "lesson-rule", rule));
        for (alive, id) in [(false, "lesson-born-with"), (true, "lesson-survives-with")] {
            let name = tr!(language, id);
            ui.label(&name);
            ui.horizontal(|ui| {
                ui.spacing_mut().item_spacing.x = 2.0;
                ui.spacing_mut().button_padding.x = 0.0;
                let width = ((ui.available_width() - 16.0) / 9.0).floor();
                let size = vec2(width, ui.spacing().interact_size.y);
                for count in 0..=8 {
                    let is_on = rule.next(alive, count);
                    let response = ui.add_sized(size, toggle(is_on, count.to_string()));
                    response.widget_info(|| {
                        WidgetInfo::selected(Role::CheckBox, true, is_on, format!("{name} {count}"))
                    });
                    if response.clicked() {
                        rule = rule.toggled(alive, count);
                    }
                }
            });
        }
        self.exercise.change(self.exercise.board().clone(), rule);
    }

    fn show_switches(&mut self, ui: &mut Ui, language: Language) {
        ui.checkbox(&mut self.overlays.counts, tr!(language, "lesson-counts"));
        ui.checkbox(&mut self.overlays.marks, tr!(language, "lesson-marks"))
            .on_hover_text(tr!(language, "lesson-marks-tip"));
        if self.overlays.marks {
            ui.horizontal_wrapped(|ui| {
                for mark in Mark::ALL {
                    ui.label(RichText::new(mark.legend(language)).color(mark.colour));
                }
            });
        }
    }

    fn show_worksheet_controls(&mut self, ui: &mut Ui, language: Language) -> Option<Request> {
        section(ui, tr!(language, "lesson-worksheet"));
        stepper(ui, "lesson-grids", &mut self.worksheet.grids, 2..=12, language);
        ui.checkbox(&mut self.worksheet.has_answers, tr!(language, "lesson-with-answers"));
        ui.button(tr!(language, "lesson-save")).clicked().then(|| {
            let (exercise, sheet) = (&self.exercise, self.worksheet);
            let pages = sheet.draw(exercise, self.overlays, language);
            let name =
                if sheet.has_answers { "lesson-answers-file" } else { "lesson-worksheet-file" };
            Request::SavePictures { name: tr!(language, name), pages }
        })
    }

    fn show_file_controls(&self, ui: &mut Ui, language: Language) -> Option<Request> {
        section(ui, tr!(language, "lesson-exercise"));
        let buttons = ui.horizontal_wrapped(|ui| {
            let opens = action_button(ui, Action::Open, language);
            let saves =
                tip_button(ui, tr!(language, "lesson-save-grid"), Action::Save.tip(language));
            opens.or(saves.then(|| self.save_grid(language)))
        });
        buttons.inner
    }

    fn show_window_controls(&mut self, ui: &mut Ui, language: Language) -> Option<Request> {
        section(ui, tr!(language, "lesson-workbench"));
        let takes = tip_button(ui, tr!(language, "lesson-take"), tr!(language, "lesson-take-tip"));
        let mut request = takes.then_some(Request::Cells);
        let Subject { cells, rule, topology, .. } = self.exercise.subject();
        for (id, to) in [("lesson-send", topology), ("lesson-send-open", Topology::Open)] {
            let is_possible = to != Topology::Open || !rule.has_b0();
            if ui.add_enabled(is_possible, Button::new(tr!(language, id))).clicked() {
                let load = Load { cells: cells.clone(), rule, place: Place::Grid(to) };
                request = Some(Request::Send(load));
            }
        }
        ui.separator();
        request.or(action_button(ui, Action::ToggleFullscreen, language))
    }
}
