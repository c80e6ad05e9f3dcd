//! What comes in from files and the clipboard, and what goes out to them.

use std::path::PathBuf;

use super::{Workbench, teaching};
use crate::formats::PatternFile;
use crate::life::{Pattern, Rect, Transform};
use crate::locale::phrase;
use crate::record::Recipe;
use crate::store::SavedWorld;
use crate::units::Bytes;
use crate::viewer::action::Tab;
use crate::viewer::classroom::Delivery;
use crate::viewer::editor::Held;
use crate::viewer::errands::{Dialog, Report};
use crate::viewer::player::{FPS, Fetch, Fetched, Order, Recorder};
use crate::viewer::{IS_IN_BROWSER, Intent, Source, wording};
use crate::world::timeline::Moment;
use crate::world::{Edit, Origin};

/// The clipboard, the pattern in hand and a selection that is turned are worked on between two
/// frames, so they have a limit.
const MAX_HANDLED_CELLS: u64 = 2_000_000;
const MAX_HANDLED: Bytes = Bytes(64 << 20);
/// A page writes its file between two frames too.
const MAX_SAVED: Bytes = Bytes(if IS_IN_BROWSER { 16 << 20 } else { 4 << 30 });

/// What the cells or the picture are wanted for.
pub(super) enum Wish {
    Copy {
        cuts: bool,
    },
    Transform(Transform),
    CopyAll,
    Save(PathBuf),
    Screenshot,
    Link,
    Remember,
    /// The selection or the world, for the classroom.
    Study,
    /// What is around the pointer, to name it.
    Glance(Rect),
}

impl Wish {
    pub fn is_user_s(&self) -> bool {
        !matches!(self, Self::Remember | Self::Glance(_))
    }
}

impl Workbench {
    pub(super) fn order_fetch(&mut self) {
        let (Some(wish), None) = (self.wishes.front(), &self.player.fetch) else { return };
        let part = |rect, limit| Some(Fetch::Waiting(Order { rect, limit, holds_world: false }));
        let all = |limit| part(None, limit);
        self.player.fetch = match wish {
            Wish::Copy { .. } | Wish::Transform(_) => self.editor.selection.map(|rect| {
                Fetch::Waiting(Order { rect: Some(rect), limit: MAX_HANDLED, holds_world: true })
            }),
            Wish::Study => part(self.editor.selection, MAX_HANDLED),
            Wish::Glance(rect) => part(Some(*rect), MAX_HANDLED),
            Wish::CopyAll => all(MAX_HANDLED),
            Wish::Save(_) => all(MAX_SAVED),
            Wish::Remember | Wish::Link => all(SavedWorld::MAX_BYTES),
            Wish::Screenshot => {
                self.player.view().map(|view| Fetch::picture(self.player.pacer().gpu(), view))
            }
        };
        self.wishes.pop_front_if(|_| self.player.fetch.is_none());
    }

    pub(super) fn grant_wish(&mut self, fetched: Fetched) {
        let (wish, moment, cells) = match (self.wishes.pop_front(), fetched) {
            (Some(wish), Fetched::Cells(moment, cells)) => (wish, moment, cells),
            (_, Fetched::Picture(capture)) => {
                return self.errands.save_screenshot(self.player.pacer().gpu(), capture);
            }
            (None, _) => return,
        };
        match (wish, cells) {
            #[cfg(target_family = "wasm")]
            (Wish::Link, cells) => self.copy_link(moment, cells),
            (Wish::Remember, cells) => self.remember(moment, cells),
            (Wish::Study, cells) => self
                .deliveries
                .push(Delivery::Cells(cells.map(|it| teaching::subject(&moment, it)))),
            (Wish::Glance(_), cells) => self
                .deliveries
                .extend(cells.map(|it| Delivery::Nearby(teaching::subject(&moment, it)))),
            (Wish::Save(path), Some(cells)) => {
                self.errands.save(file_of(&moment, cells), moment, &path)
            }
            (Wish::Save(_), None) => {
                self.notices.trouble(phrase!("too-big-to-save", limit = MAX_SAVED))
            }
            (wish, Some(cells)) if cells.population() <= MAX_HANDLED_CELLS => match wish {
                Wish::Transform(transform) => self.transform_selection(transform, &cells),
                Wish::Copy { cuts } => self.copy_selection(cells, cuts),
                _ => {
                    self.notices.news(phrase!("copied-cells", count = cells.population()));
                    self.ctx.copy_text(file_of(&moment, cells).to_rle());
                }
            },
            _ => self.notices.trouble(phrase!("too-many-cells", limit = MAX_HANDLED_CELLS)),
        }
    }

    fn copy_selection(&mut self, cells: Pattern, cuts: bool) {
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

    pub(super) fn receive(&mut self, report: Report) {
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
            Report::Chosen(_, None) => {
                self.chrome.tab = Some(Tab::Files);
                self.notices.news(phrase!("no-dialog"));
            }
            Report::Drawings(all) => {
                let own = self.memory.slot_of(&self.player.timeline.now());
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

    fn recipe(&self, now: &Moment) -> Recipe {
        Recipe::new(
            &now.start().setup,
            now.start().source.clone(),
            self.preferences.closes_when_full,
        )
    }

    pub(super) fn toggle_recording(&mut self) {
        self.player.set_running(self.player.is_running());
        if let Some(recorder) = self.player.recorder.take() {
            return self.errands.finish_recording(recorder);
        }
        let (Some(view), now) = (self.player.view(), self.player.timeline.now()) else { return };
        let mut recipe = self.recipe(&now);
        recipe.filmed_from = Some((now.generation, now.chapter.depth > 0));
        match Recorder::start(self.player.pacer().gpu(), &self.errands.folder, &recipe, &view) {
            Ok(recorder) => self.player.recorder = Some(recorder),
            Err(error) => self.notices.trouble(wording::record_error(&error)),
        }
    }

    /// A command can name a soup, what the window was started with, or a file that it has saved.
    pub(super) fn copy_record_line(&mut self) {
        let now = self.player.timeline.now();
        let start = now.start();
        let recipe = match &self.saved_as {
            _ if now.chapter.depth == 0
                && (start.source.is_some() || matches!(start.setup.origin, Origin::Soup(_))) =>
            {
                self.recipe(&now)
            }
            Some((saved, path))
                if saved.shares_chapter(&now) && saved.generation <= now.generation =>
            {
                Recipe::new(
                    &saved.setup(Pattern::default()),
                    Some(wording::path(path)),
                    self.preferences.closes_when_full,
                )
            }
            _ => return self.notices.trouble(phrase!("command-needs-file")),
        };
        let step = self.player.speed().rate().min(3600.0) / f64::from(FPS);
        if let Some(line) =
            self.player.view().map(|view| recipe.command(now.generation, &view, step))
        {
            self.notices.news(phrase!("copied-command", command = line.as_str()));
            self.ctx.copy_text(line);
        }
    }
}

fn file_of(moment: &Moment, cells: Pattern) -> PatternFile {
    let (chapter, space) = (&moment.chapter, moment.chapter.space);
    let grid = space.size().map(|size| (space.edges(), size));
    let name = moment.start().name.clone().filter(|_| !chapter.is_drawn_on);
    PatternFile { name, ..PatternFile::positioned(cells, chapter.rule, grid, moment.generation) }
}
