//! "Check my program": the grids that a pupil's own program has printed, and where they go wrong.

use eframe::egui::{Button, Event, Id, Rect, RichText, ScrollArea, TextEdit, TextStyle, Ui};

use crate::analysis::diagnosis::{self, Diagnosis, Generation, Step, Unusable};
use crate::analysis::{Board, Square};
use crate::formats;
use crate::life::Rule;
use crate::locale::{Language, Phrase, phrase, tr};
use crate::store::SavedLesson;
use crate::viewer::action::Action;
use crate::viewer::classroom::Request;
use crate::viewer::classroom::board_view::{BoardView, halves};
use crate::viewer::classroom::history::{Direction, DiscardedBoards, History};
use crate::viewer::classroom::widgets::{self, RIGHT, WRONG, action_button, section, stepper};
use crate::viewer::wording;

const MAX_SIDE: u32 = SavedLesson::MAX_PRINTED_SIDE;
const MAX_CELLS: u64 = SavedLesson::MAX_PRINTED_CELLS;
/// A longer text would make the field slow. It is read, and not shown.
const MAX_FIELD_BYTES: usize = 20_000;

pub struct ProgramCheck {
    /// Two or more, in order, and of one size and kind of edges.
    pub grids: Vec<Generation>,
    pub history: History<Vec<Generation>>,
    pub discarded: DiscardedBoards,
    /// The index of the later of the two grids in view.
    shown: usize,
    /// The grids as they were last diagnosed, and the result.
    diagnosed: Option<(Vec<Generation>, Diagnosis)>,
    text: String,
    /// Why the text could not be read, or what was doubtful in it.
    remark: Option<Result<Phrase, Phrase>>,
    pointed: Option<Square>,
    /// Whether the first mistake is to be brought into view.
    seeks_mistake: bool,
}

impl ProgramCheck {
    pub fn new(grids: Vec<Generation>) -> Self {
        let (discarded, diagnosed, text, remark, pointed) = Default::default();
        let history = History::new(&grids);
        Self {
            grids,
            history,
            discarded,
            shown: 1,
            diagnosed,
            text,
            remark,
            pointed,
            seeks_mistake: true,
        }
    }

    pub fn go(&mut self, direction: Direction) {
        self.history.go(direction, &mut self.grids);
        self.remark = None;
    }

    /// Takes what was pasted or opened, in place of the text so far. A lone grid joins another.
    pub fn take_text(&mut self, text: String) {
        let is_lone = |check: &Self| check.remark == Some(Err(Unusable::OneGrid.phrase()));
        let lone_grid = is_lone(self).then(|| self.text.clone());
        self.text = text;
        self.read_text();
        if let Some(earlier) = lone_grid.filter(|_| is_lone(self)) {
            self.text.insert_str(0, &format!("{}\n\n", earlier.trim_end_matches('\n')));
            self.read_text();
        }
        if self.text.len() > MAX_FIELD_BYTES {
            self.text.clear();
        }
    }

    fn read_text(&mut self) {
        self.remark = None;
        if !self.text.trim().is_empty() {
            self.remark = self.read_grids().transpose();
        }
    }

    /// The grids keep the edges that were chosen, unless the text names some. Gives any warning.
    fn read_grids(&mut self) -> Result<Option<Phrase>, Phrase> {
        let files = formats::read_series(&self.text)
            .map_err(|error| phrase!("program-unreadable", cause = wording::read_error(&error)))?;
        let mut grids = diagnosis::generations_of(&files, MAX_CELLS).map_err(|why| why.phrase())?;
        let size = grids[0].board.size();
        if size.width.max(size.height) > MAX_SIDE {
            return Err(phrase!("program-too-large", most = MAX_SIDE));
        }
        if files.iter().all(|file| file.edges().is_none()) {
            grids.iter_mut().for_each(|grid| grid.board.wraps = self.grids[0].board.wraps);
        }
        (self.grids, self.seeks_mistake) = (grids, true);
        Ok(files.iter().flat_map(|file| &file.warnings).next().map(wording::warning))
    }

    /// Diagnoses the grids again if they or the rule have changed.
    fn diagnosis(&mut self, rule: Rule) -> &Diagnosis {
        self.diagnosed.take_if(|(grids, found)| *grids != self.grids || found.rule != rule);
        let diagnose = || (self.grids.clone(), diagnosis::diagnose(&self.grids, rule));
        let (_, found) = self.diagnosed.get_or_insert_with(diagnose);
        if std::mem::take(&mut self.seeks_mistake) {
            (self.shown, self.pointed) = (found.mistake.as_ref().map_or(1, |it| it.0), None);
        }
        self.shown = self.shown.min(self.grids.len() - 1);
        found
    }

    fn is_blank(&self) -> bool {
        self.grids.iter().all(|grid| grid.board.is_empty())
    }

    /// The sidebar: the answer first, since a phone shows little of it at once.
    pub fn show_controls(
        &mut self,
        ui: &mut Ui,
        rule: Rule,
        language: Language,
    ) -> Option<Request> {
        let field = Id::unique("printed grids");
        // A paste replaces the text, wherever the focus is.
        let is_paste = |event: &mut Event| matches!(event, Event::Paste(_));
        if let Some(Event::Paste(text)) =
            ui.input_mut(|input| input.events.extract_if(.., is_paste).last())
        {
            self.take_text(text);
        }
        self.show_answer(ui, rule, language);

        let name = ui.label(tr!(language, "program-field"));
        let height = 5.0 * ui.spacing().interact_size.y;
        let edit = TextEdit::multiline(&mut self.text).id(field).font(TextStyle::Monospace);
        let edit = edit.hint_text(tr!(language, "program-example")).desired_width(f32::INFINITY);
        let area = ScrollArea::vertical()
            .id_salt("printed")
            .max_height(height)
            .min_scrolled_height(height);
        if area.show(ui, |ui| ui.add(edit.desired_rows(5))).inner.labelled_by(name.id).changed() {
            self.read_text();
            ui.request_repaint();
        }
        let request = ui.horizontal_wrapped(|ui| {
            if ui.button(tr!(language, "classroom-clear")).clicked() {
                let board = Board::empty(self.grids[0].board.size(), self.grids[0].board.wraps);
                self.grids =
                    Vec::from([0, 1].map(|number| Generation { number, board: board.clone() }));
                self.take_text(String::new());
            }
            action_button(ui, Action::Open, language)
        });
        self.show_grid_controls(ui, rule, language);
        request.inner
    }

    fn show_answer(&mut self, ui: &mut Ui, rule: Rule, language: Language) {
        match &self.remark {
            Some(Err(why)) => return drop(ui.label(RichText::new(language.say(why)).color(WRONG))),
            Some(Ok(warning)) => drop(ui.label(language.say(warning))),
            None => {}
        }
        if self.is_blank() {
            return;
        }
        let found = self.diagnosis(rule).clone();
        if found.mistake.is_none() {
            ui.label(RichText::new(found.verdict(&self.grids, language)).color(RIGHT));
        }
        found
            .advice(self.grids[0].board.wraps, language)
            .into_iter()
            .for_each(|it| drop(ui.label(it)));
        if found.mistake.is_some_and(|(index, _)| index != self.shown) {
            self.seeks_mistake = ui.button(tr!(language, "program-first-mistake")).clicked();
        }
        ui.separator();
    }

    fn show_grid_controls(&mut self, ui: &mut Ui, rule: Rule, language: Language) {
        section(ui, tr!(language, "classroom-grid"));
        let [first, last] = [0, self.grids.len() - 1].map(|index| self.grids[index].clone());
        let (mut size, mut wraps) = (first.board.size(), first.board.wraps);
        let (steps, mut shown) = (last.number - first.number, self.shown as u32);
        stepper(ui, "program-shown", &mut shown, 1..=self.grids.len() as u32 - 1, language);
        self.shown = shown as usize;
        ui.horizontal_wrapped(|ui| {
            let number =
                last.number.checked_add(1).filter(|_| size.area() * (steps + 1) <= MAX_CELLS);
            let add = ui.add_enabled(number.is_some(), Button::new(tr!(language, "program-add")));
            if let Some(number) = number.filter(|_| add.clicked()) {
                self.shown = self.grids.len();
                self.grids.push(Generation { number, board: Board::empty(size, wraps) });
            }
            let remove = Button::new(tr!(language, "program-remove"));
            if ui.add_enabled(self.grids.len() > 2, remove).clicked() {
                self.grids.pop();
            }
        });
        widgets::grid(ui, &mut size, &mut wraps, MAX_SIDE, language);
        if (size, wraps) != (first.board.size(), first.board.wraps)
            && size.area() * steps <= MAX_CELLS
        {
            self.discarded.keep_if_cropped(&first.board, size, rule);
            for Generation { board, .. } in &mut self.grids {
                *board = board.resized(size);
                board.wraps = wraps;
            }
        }
    }

    /// Two of the grids, with the wrong cells of the second crossed out. Gives the text below them.
    pub fn show_boards(
        &mut self,
        ui: &Ui,
        room: Rect,
        rule: Rule,
        only_points: bool,
        language: Language,
    ) -> Vec<RichText> {
        self.diagnosis(rule);
        let (shown, size) = (self.shown, self.grids[0].board.size());
        let mut step = Step::between(&self.grids[shown - 1], &self.grids[shown], rule);
        // The grids are not those of a text that could not be read.
        if matches!(self.remark, Some(Err(_))) {
            step.wrong.clear();
        }
        let was_pointed =
            self.pointed.take().filter(|it| it.column < size.width && it.row < size.height);
        let square = was_pointed.or(step.wrong.first().copied());
        let lines = self.explain(&step, square, rule, language);

        for (place, room) in halves(room, &step.before).into_iter().enumerate() {
            let Generation { number, board } = &mut self.grids[shown - 1 + place];
            let title = tr!(language, "lesson-generation", number = *number);
            let mut view = BoardView::plain(board, &title, language);
            match place {
                0 => view.pointed = square,
                _ => view.wrong = &step.wrong,
            }
            let touched =
                view.show(ui, Id::unique(("program", place)), room).pointing_if(only_points);
            touched.drawn.iter().for_each(|&(square, alive)| board.set(square, alive));
            self.remark.take_if(|_| !touched.drawn.is_empty());
            self.pointed = self.pointed.or(touched.pointed);
        }
        self.pointed = self.pointed.or(was_pointed.filter(|_| only_points));
        self.history.follow(&self.grids, Vec::ne, ui.input(|input| input.pointer.any_down()));
        if self.pointed != was_pointed {
            ui.request_repaint();
        }
        lines
    }

    fn explain(
        &self,
        step: &Step,
        square: Option<Square>,
        rule: Rule,
        language: Language,
    ) -> Vec<RichText> {
        if self.is_blank() || matches!(self.remark, Some(Err(_))) {
            return vec![tr!(language, "program-hint").into()];
        }
        let (generation, colour) =
            (self.grids[self.shown].number, if step.wrong.is_empty() { RIGHT } else { WRONG });
        let mut lines = vec![RichText::new(step.verdict(generation, language)).color(colour)];
        if self.grids[self.shown - 1].number + 1 < generation {
            lines.push(tr!(language, "diagnosis-computed", generation = generation - 1).into());
        } else if let Some(square) = square {
            lines.push(diagnosis::explain_change(&step.before, square, rule, language).into());
        }
        lines
    }
}
