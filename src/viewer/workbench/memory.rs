//! Decides when the world and the settings are saved, and as what. `docs/state.md` has the rules.

use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use web_time::Instant;

use super::Workbench;
use super::alarm::Alarm;
use super::known::KnownWorlds;
use super::wishes::{SMALL_AREA, Wish};
use crate::locale::phrase;
use crate::render::Camera;
use crate::store::{SavedLesson, SavedWorld, SetAside, Settings, Shelf};
use crate::viewer::errands::Report;
use crate::viewer::{IS_IN_BROWSER, wording};
use crate::world::timeline::Moment;

/// How long a save waits after an edit or a new setting, and after mere steps.
const AFTER_CHANGE: Duration = Duration::from_secs(2);
const AFTER_STEPS: Duration = Duration::from_secs(30);
/// How long closing waits for the cells. Without them the history is saved alone.
const AT_EXIT: Duration = Duration::from_secs(3);

pub(super) struct Memory {
    shelf: Option<Shelf>,
    keeps_worlds: bool,
    settings: Settings,
    /// The lesson as it was last shown, and whether that is yet to be saved.
    lesson: Option<(SavedLesson, bool)>,
    pub known: KnownWorlds,
    /// The last world that was saved, with its camera and whether it ran.
    pub latest: Option<(Moment, Option<Camera>, bool)>,
    /// The last history that was left behind, and saved.
    branch: Option<Moment>,
    pub alarm: Alarm,
    /// Whether the last save failed. The user is told once.
    has_failed: Arc<AtomicBool>,
}

impl Memory {
    pub fn new(shelf: Option<Shelf>, settings: Settings, keeps_worlds: bool) -> Self {
        let keeps_worlds = keeps_worlds && shelf.is_some();
        Self {
            shelf,
            keeps_worlds,
            settings,
            lesson: None,
            known: KnownWorlds::default(),
            latest: None,
            branch: None,
            alarm: Alarm::default(),
            has_failed: Arc::default(),
        }
    }
}

impl Workbench {
    /// While a reopened world has yet to catch up, its file is ahead of it.
    fn may_remember(&self) -> bool {
        self.memory.keeps_worlds && self.catch_up.is_none()
    }

    pub(super) fn remember_when_due(&mut self) {
        let (now, latest) =
            (self.player.timeline.now(), self.memory.latest.as_ref().map(|latest| &latest.0));
        let is_unsaved = self.may_remember() && latest != Some(&now) && self.wishes.is_empty();
        let is_edited = is_unsaved && !latest.is_some_and(|latest| latest.shares_chapter(&now));
        let has_new_settings = self.memory.shelf.is_some()
            && (self.memory.settings != self.settings()
                || matches!(self.memory.lesson, Some((_, true))));
        let wait = if is_edited || has_new_settings { AFTER_CHANGE } else { AFTER_STEPS };
        self.memory.alarm.set((is_unsaved || has_new_settings).then_some(wait));
        if self.memory.alarm.rings() {
            self.remember_lesson();
            self.remember_settings();
            if is_unsaved {
                self.begin_to_remember();
            }
        }
    }

    fn begin_to_remember(&mut self) {
        let timeline = &self.player.timeline;
        let is_quick = timeline.world().grid().size().area() <= 16 * SMALL_AREA
            || timeline.world().current_count().is_some();
        if self.live_area() <= SMALL_AREA && is_quick && timeline.is_on_course() {
            self.wishes.push_back(Wish::Remember);
        } else {
            self.remember(timeline.now());
        }
    }

    /// Keeps a drawing that another world has taken the place of.
    pub(super) fn remember_left(&mut self, moment: Moment, camera: Option<Camera>) {
        let is_saved =
            self.memory.latest.as_ref().is_some_and(|latest| latest.0.shares_chapter(&moment));
        if self.memory.keeps_worlds && !is_saved && self.memory.known.kind(&moment).is_own_work() {
            self.shelve(SavedWorld { moment, cells: None, camera, is_running: false });
        }
    }

    /// Keeps the strokes that going back has left behind, in a file of their own.
    pub(super) fn remember_branch(&mut self, moment: Moment) {
        let kept = self.memory.branch.as_ref();
        let is_kept =
            kept.is_some_and(|kept| kept.history().any(|end| end.shares_chapter(&moment)));
        if self.memory.keeps_worlds && !is_kept {
            let camera = self.player.rig.resting_place();
            self.shelve(SavedWorld {
                moment: moment.clone(),
                cells: None,
                camera,
                is_running: false,
            });
            self.memory.known.of(&moment).slot = Arc::default();
            self.memory.branch = Some(moment);
        }
    }

    /// With its cells, if they are backed up.
    pub(super) fn remember(&mut self, moment: Moment) {
        let (camera, is_running) = (self.player.rig.resting_place(), self.player.is_running());
        self.memory.latest = Some((moment.clone(), camera, is_running));
        // At its first moment, a history is quicker to read than the cells.
        let cells = self.backup.cells_of(&moment).filter(|_| {
            moment.generation > moment.start().setup.generation || moment.chapter.depth > 0
        });
        self.shelve(SavedWorld { moment, cells, camera, is_running });
    }

    fn shelve(&mut self, world: SavedWorld) {
        let (Some(shelf), kind) =
            (self.memory.shelf.clone(), self.memory.known.kind(&world.moment))
        else {
            return;
        };
        let known = self.memory.known.of(&world.moment);
        let Some(world) = world.within_limit() else {
            if !std::mem::replace(&mut known.is_too_big, true) {
                self.notices.trouble(phrase!("too-big-to-keep"));
            }
            return;
        };
        let slot = known.slot.clone();
        let has_failed = self.memory.has_failed.clone();
        self.errands.queue(move || {
            let earlier = slot.lock().map_or(None, |slot| *slot);
            // Going back to before the first stroke must not cost the drawing.
            let earlier = earlier.filter(|earlier| earlier.kind >= kind);
            let outcome = shelf.save(&world, kind, earlier).or_else(|error| match world.cells {
                // Without its cells it may still fit.
                Some(_) => shelf.save(&SavedWorld { cells: None, ..world }, kind, earlier),
                None => Err(error),
            });
            match outcome {
                Ok(saved) => _ = slot.lock().map(|mut slot| *slot = Some(saved)),
                Err(_) if has_failed.swap(true, Relaxed) => return Vec::new(),
                Err(error) => return cannot_remember(&shelf, &error),
            }
            has_failed.store(false, Relaxed);
            Vec::new()
        });
    }

    /// A board that is only looked at does not take the place of the remembered one.
    pub fn note_lesson(&mut self, shown: SavedLesson) {
        let last = self.memory.lesson.take();
        let is_unsaved = last.is_some_and(|(last, is_unsaved)| is_unsaved || last != shown);
        self.memory.lesson = Some((shown, is_unsaved));
        if is_unsaved && self.memory.shelf.is_some() {
            self.ctx.request_repaint_after(AFTER_CHANGE);
        }
    }

    fn remember_lesson(&mut self) {
        let Some(shelf) = self.memory.shelf.clone() else { return };
        if let Some((lesson, is_unsaved)) = &mut self.memory.lesson
            && std::mem::take(is_unsaved)
        {
            let lesson = lesson.clone();
            self.errands.queue(move || reports_of_save(&shelf, shelf.save_lesson(&lesson)));
        }
    }

    fn remember_settings(&mut self) {
        let Some(shelf) = self.memory.shelf.clone() else { return };
        let new = self.settings();
        let old = std::mem::replace(&mut self.memory.settings, new);
        if old != new {
            self.errands.queue(move || reports_of_save(&shelf, shelf.save_settings(old, new)));
        }
    }

    pub(super) fn list_drawings(&mut self) {
        let Some(shelf) = self.memory.shelf.clone() else { return };
        self.errands.queue(move || {
            let mut set_aside = Vec::new();
            let drawings = Report::Drawings(shelf.drawings(&mut set_aside));
            reports_of(&set_aside).into_iter().chain([drawings]).collect()
        });
    }

    /// Saves all but the present world, and says whether that is yet to save.
    fn remember_the_rest(&mut self) -> bool {
        self.notice_change_of_world();
        self.remember_lesson();
        self.remember_settings();
        let player = &self.player;
        let state = (player.timeline.now(), player.rig.resting_place(), player.is_running());
        self.may_remember() && self.memory.latest != Some(state)
    }

    /// For a page that is being left, which cannot wait for the cells.
    #[cfg(target_family = "wasm")]
    pub fn remember_at_once(&mut self) {
        if self.remember_the_rest() {
            self.remember(self.player.timeline.now());
        }
    }

    /// Saves all that is unsaved, and waits until it is written.
    pub fn close(&mut self) {
        if self.player.recorder.is_some() {
            self.toggle_recording();
        }
        if self.remember_the_rest() {
            self.begin_to_remember();
        }
        let started = Instant::now();
        while !self.wishes.is_empty()
            && (started.elapsed() < AT_EXIT
                || self.wishes.iter().any(|wish| matches!(wish, Wish::Save(_))))
        {
            self.order_fetch();
            let played = self.gpu().wait().and_then(|()| self.player.play(None));
            let Ok(played) = played else { break };
            played.fetched.into_iter().for_each(|fetched| self.grant_wish(fetched));
        }
        if self.wishes.iter().any(|wish| matches!(wish, Wish::Remember)) {
            self.remember(self.player.timeline.now());
        }
        self.errands.finish();
    }
}

fn reports_of(set_aside: &[SetAside]) -> Vec<Report> {
    set_aside.iter().map(wording::set_aside).map(Report::trouble).collect()
}

fn reports_of_save(shelf: &Shelf, outcome: io::Result<Vec<SetAside>>) -> Vec<Report> {
    outcome.map_or_else(|error| cannot_remember(shelf, &error), |set_aside| reports_of(&set_aside))
}

fn cannot_remember(shelf: &Shelf, error: &io::Error) -> Vec<Report> {
    vec![Report::trouble(match (IS_IN_BROWSER, error.kind()) {
        (true, io::ErrorKind::StorageFull) => phrase!("storage-full"),
        (true, _) => phrase!("storage-blocked"),
        (false, _) => phrase!(
            "cannot-remember",
            path = wording::path(&shelf.folder()),
            cause = wording::io_error(error)
        ),
    })]
}
