//! What comes in from files and the clipboard, and the selection that goes out to it.

use super::Workbench;
use super::wishes::{MAX_HANDLED_CELLS, Wish};
use crate::formats::PatternFile;
use crate::life::Pattern;
use crate::locale::phrase;
use crate::viewer::action::Tab;
use crate::viewer::editor::Held;
use crate::viewer::errands::{Dialog, Report};
use crate::viewer::{Intent, Source, wording};
use crate::world::Edit;

impl Workbench {
    pub(super) fn copy_selection(&mut self, cells: Pattern, cuts: bool) {
        let (rule, count) = (self.player.timeline.rule(), cells.population());
        let Some(held) = Held::new(cells, phrase!("cells", count = count), None) else {
            return self.notices.news(phrase!("selection-is-empty"));
        };
        let text = PatternFile::positioned(Pattern::clone(&held.cells), rule, None, 0).to_rle();
        self.ctx.copy_text(text.clone());
        self.editor.clipboard = Some((text, held));
        self.notices.news(phrase!("copied-selection", count = count));
        self.edit(self.editor.selection.filter(|_| cuts).map(Edit::erase));
    }

    pub(super) fn paste(&mut self, text: String) {
        let is_own = |(own, _): &(String, Held)| own.split_whitespace().eq(text.split_whitespace());
        match self.editor.clipboard.clone().filter(is_own) {
            Some((_, held)) => self.hold(held),
            None => self.errands.read(Source::Text(text), Intent::Import),
        }
    }

    pub fn receive(&mut self, report: Report) {
        match report {
            Report::Notice(notice) => self.notices.add(notice),
            Report::Read(file, intent) => {
                self.notices.dismiss_all();
                self.dismiss_offers();
                file.warnings
                    .iter()
                    .for_each(|warning| self.notices.trouble(wording::warning(warning)));
                match intent {
                    _ if self.chrome.shows_lesson => self.deliver_file(*file),
                    Intent::Import if file.cells.population() == 0 && file.grid.is_none() => {
                        self.notices.trouble(phrase!("pattern-is-empty"))
                    }
                    Intent::Import => self.import(*file),
                    Intent::Hold => self.hold_file(*file),
                }
            }
            Report::Saved(moment, path) => self.saved_as = Some((moment, path)),
            Report::Chosen(Dialog::Open, Some(path)) => {
                self.errands.read(Source::File(path), Intent::Import)
            }
            Report::Chosen(Dialog::Save, Some(path)) => self.wishes.push_back(Wish::Save(path)),
            Report::Chosen(_, None) if self.chrome.shows_lesson => {
                self.notices.news(phrase!("lesson-no-dialog"))
            }
            Report::Chosen(dialog, None) => {
                self.chrome.missed_dialog = (Some(dialog), self.chrome.missed_dialog.1 + 1);
                self.chrome.tab = Some(Tab::Files);
                self.notices.news(phrase!("no-dialog"));
            }
            Report::Drawings(all) => {
                let own = self.memory.known.slot_of(&self.player.timeline.now());
                self.drawings = all.into_iter().filter(|(slot, _)| Some(*slot) != own).collect();
            }
        }
    }

    fn hold_file(&mut self, file: PatternFile) {
        let (count, rule) = (file.cells.population(), Some(file.rule_or_life()));
        let title =
            file.name.map_or(phrase!("cells", count = count), |name| phrase!("as-is", text = name));
        match Held::new(file.cells, title, rule) {
            _ if count > MAX_HANDLED_CELLS => {
                self.notices.trouble(phrase!("too-many-cells", limit = MAX_HANDLED_CELLS))
            }
            Some(held) => self.hold(held),
            None => self.notices.trouble(phrase!("pattern-is-empty")),
        }
    }
}
