//! Hands each result to the part of the workbench that waits for it: files that have been read or
//! written, and cells that have come back from the device.

use super::Workbench;
use super::lesson_bridge::{is_exercise, subject};
use super::readbacks::{MAX_HANDLED_CELLS, MAX_SAVED, ReadbackRequest};
use crate::formats::{OutputFormat, PatternFile};
use crate::life::{Pattern, Topology};
use crate::locale::phrase;
use crate::store::{Notes, WorldKind};
use crate::viewer::action::Tab;
use crate::viewer::classroom::Delivery;
use crate::viewer::editor::HeldPattern;
use crate::viewer::io_report::{Dialog, IoReport, Opened};
use crate::viewer::notices::Notice;
use crate::viewer::player::ReadbackResult;
use crate::viewer::{Command, Intent, Source, wording};
use crate::world::ensemble::Variation;
use crate::world::timeline::Moment;

/// An RLE comment that marks copied text as a selection, so that any window pastes it as one.
const SELECTION_COMMENT: &str = "Lifescope selection";

impl Workbench {
    pub(super) fn receive_reports(&mut self) {
        while let Some(report) = self.io_tasks.next_report() {
            self.receive_report(report);
            self.follow_timeline();
        }
    }

    fn receive_report(&mut self, report: IoReport) {
        let notices = &mut self.session.notices;
        match report {
            IoReport::Notice(notice) => notices.add(notice),
            IoReport::Read(outcome, intent) => {
                self.commands.is_reading = false;
                match outcome {
                    Ok(Opened::Pattern(file)) => self.receive_file(*file, intent),
                    Ok(Opened::Picture(picture)) => self.open_picture(&picture),
                    Ok(Opened::Film(path, script)) => self.open_film(&path, &script),
                    Ok(Opened::Text(text)) => self.lesson.deliveries.push(Delivery::Text(text)),
                    Err(why) => notices.add(Notice::RetryWarning(why)),
                }
            }
            IoReport::Saved(moment, path) => self.recording.saved_as = Some((moment, path)),
            IoReport::Chosen(Dialog::Open, Some(path)) => {
                self.dispatch(Command::Read(Source::File(path), Intent::Import))
            }
            IoReport::Chosen(Dialog::Save, Some(path)) => self.dispatch(Command::SaveTo(path)),
            IoReport::Chosen(_, None) if self.ui_state.shows_lesson => {
                notices.info(phrase!("lesson-no-dialog"))
            }
            IoReport::Chosen(dialog, None) => {
                self.ui_state.missed_dialog = (Some(dialog), self.ui_state.missed_dialog.1 + 1);
                self.ui_state.tab = Some(Tab::Files);
                notices.info(phrase!("no-dialog"));
            }
            IoReport::Examined { has_failures } => {
                self.ui_state.is_writing_report = false;
                notices.withdraw("report-under-way");
                if has_failures {
                    notices.warn(phrase!("report-has-failures"));
                }
            }
            IoReport::Exported(path) => (self.studio.export, self.studio.exported) = (None, path),
            IoReport::Drawings(drawings) => self.drawings = drawings,
        }
    }

    pub(super) fn receive_file(&mut self, mut file: PatternFile, intent: Intent) {
        self.session.notices.dismiss_all();
        file.warnings.iter().map(wording::warning).for_each(|it| self.session.notices.warn(it));
        if intent == Intent::Import && is_exercise(&file) && !self.ui_state.shows_lesson {
            self.toggle_lesson();
        }
        // Ctrl+V adds to a drawing and does not replace it, unless the text is a whole grid.
        let count = file.cells.population();
        let is_on_drawing = self.autosave.worlds.kind(&self.session.now()) == WorldKind::Drawn;
        let is_a_part = file.comments.iter().any(|comment| comment == SELECTION_COMMENT)
            || (is_on_drawing && file.topology.is_open() && count <= MAX_HANDLED_CELLS);
        let is_for_the_hand = intent == Intent::Hold || (intent == Intent::Paste && is_a_part);

        let session = &mut self.session;
        if self.ui_state.shows_lesson {
            self.lesson.deliver_file(file);
        } else if count == 0 && (is_for_the_hand || file.topology.is_open()) {
            session.notices.warn(phrase!("pattern-is-empty"));
        } else if !is_for_the_hand {
            self.editor.held = None;
            file.comments.retain(|comment| comment != SELECTION_COMMENT);
            let notes = Notes::of(&file);
            self.lesson.import(file, session);
            self.show_notes(notes);
        } else if count > MAX_HANDLED_CELLS {
            session.notices.warn(phrase!("too-many-cells", limit = MAX_HANDLED_CELLS));
        } else {
            let rule = Some(file.rule_or_life());
            let title = file.name.map_or(phrase!("cells", count), |it| phrase!("as-is", text = it));
            self.editor.hold(HeldPattern::new(file.cells, title, rule), session);
        }
    }

    pub(super) fn receive_readback(&mut self, result: ReadbackResult) {
        match (self.readbacks.finish_first(), result) {
            (Some(request), ReadbackResult::Cells(moment, cells)) => {
                self.receive_cells(request, moment, cells)
            }
            (_, ReadbackResult::Picture(frame)) => {
                self.io_tasks.save_screenshot(self.session.player.gpu(), frame)
            }
            (None, _) => {}
        }
        self.follow_timeline();
    }

    /// `cells` is `None` if they were over the request's limit.
    pub(super) fn receive_cells(
        &mut self,
        request: ReadbackRequest,
        moment: Moment,
        cells: Option<Pattern>,
    ) {
        let (session, deliveries) = (&mut self.session, &mut self.lesson.deliveries);
        match (request, cells) {
            #[cfg(any(test, target_family = "wasm"))]
            (ReadbackRequest::Link, cells) => {
                let notes = self.autosave.worlds.notes(&moment);
                let link = self.address.write(moment, cells, notes, session);
                link.into_iter().for_each(|link| self.ctx().copy_text(link));
            }
            (ReadbackRequest::Autosave, cells) => {
                self.recovery.keep(&moment, cells);
                self.save_world(moment);
            }
            (ReadbackRequest::Backup, cells) => self.recovery.keep(&moment, cells),
            (ReadbackRequest::Metapixels, cells) => self.open_metapixels(&moment, cells),
            (ReadbackRequest::Twin(cell), cells) => {
                self.add_companion(Variation::Twin(cell), &moment, cells)
            }
            (ReadbackRequest::Census, cells) => self.take_census(moment, cells),
            (ReadbackRequest::Keyframe, Some(cells)) => {
                self.add_keyframe(&moment, Some((moment.clone(), moment.setup(cells))))
            }
            (ReadbackRequest::Classroom, cells) => {
                deliveries.push(Delivery::Cells(cells.map(|cells| subject(&moment, cells))))
            }
            (ReadbackRequest::UnderPointer(_), cells) => {
                deliveries.extend(cells.map(|cells| Delivery::Nearby(subject(&moment, cells))))
            }
            (ReadbackRequest::Save(path), Some(cells)) => {
                self.io_tasks.save(file_of(&moment, cells), moment, &path)
            }
            (ReadbackRequest::Save(_), None) => {
                session.notices.warn(phrase!("too-big-to-save", limit = MAX_SAVED))
            }
            (request, Some(cells)) if cells.population() <= MAX_HANDLED_CELLS => match request {
                ReadbackRequest::TransformSelection(transform) => {
                    self.editor.selection.transform(transform, &cells, session)
                }
                ReadbackRequest::CopySelection { cuts } => self.copy_selection(cells, cuts),
                _ => {
                    session.notices.info(phrase!("copied-cells", count = cells.population()));
                    let file = file_of(&moment, cells);
                    let losses = OutputFormat::RLE.check(&file).unwrap_or_default();
                    losses.iter().for_each(|loss| session.notices.warn(wording::loss(loss)));
                    self.ctx().copy_text(file.to_rle());
                }
            },
            _ => session.notices.warn(phrase!("too-many-cells", limit = MAX_HANDLED_CELLS)),
        }
    }

    fn copy_selection(&mut self, cells: Pattern, cuts: bool) {
        let (rule, count) = (self.session.player.timeline.rule(), cells.population());
        if count == 0 {
            return self.session.notices.info(phrase!("selection-is-empty"));
        }
        let held = HeldPattern::new(cells, phrase!("cells", count), None);
        let mut file =
            PatternFile::positioned(Pattern::clone(&held.cells), rule, Topology::Open, 0);
        file.comments.push(SELECTION_COMMENT.to_owned());
        self.ctx().copy_text(file.to_rle());
        self.editor.clipboard = Some(held);
        self.session.notices.info(phrase!("copied-selection", count));
        if cuts {
            self.editor.selection.erase(&mut self.session);
        }
    }
}

fn file_of(moment: &Moment, cells: Pattern) -> PatternFile {
    let entry = &moment.entry;
    let name = moment.start().name.clone().filter(|_| !entry.is_drawn_on);
    let file = PatternFile::positioned(cells, entry.rule, entry.topology, moment.generation);
    PatternFile { name, ..file }
}
