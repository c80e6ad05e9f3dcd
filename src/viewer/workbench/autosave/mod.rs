//! Decides when the world, the lesson and the settings are saved, and as what.
//!
//! [`Autosave`] is told of each [`Change`] of the timeline and of the passing of time, and queues its
//! writes to the [`StateStore`] as I/O tasks. [`KnownWorlds`] says which file each world replaces.
//! Neither touches the device. `docs/state.md` has the rules as a user sees them.

mod known_worlds;

use std::io;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use super::deadline::Deadline;
use crate::analysis::Board;
use crate::film::Script;
use crate::life::Rule;
use crate::locale::phrase;
use crate::store::{SavedLesson, SavedWorld, SetAside, Settings, StateStore, Tool, WorldFile};
use crate::viewer::io_report::IoReport;
use crate::viewer::platform::IoTasks;
use crate::viewer::session::Change;
use crate::viewer::{IS_IN_BROWSER, wording};
use crate::world::timeline::Moment;
use known_worlds::KnownWorlds;

/// How long a save waits after an edit or a new setting, and after mere steps.
const AFTER_CHANGE: Duration = Duration::from_secs(2);
const AFTER_STEPS: Duration = Duration::from_secs(30);

#[derive(Default)]
pub(super) struct Autosave {
    /// `None` saves nothing.
    store: Option<StateStore>,
    /// False with `--loop`, which saves its settings only.
    saves_worlds: bool,
    saved_settings: Settings,
    /// The lesson as it was first shown or last saved, and as it is now.
    lesson: Option<[SavedLesson; 2]>,
    /// The composition, if it has changed since it was last saved.
    pub film: Option<Script>,
    pub worlds: KnownWorlds,
    /// The world that the next start would open, unless another window has saved since.
    pub latest: Option<Moment>,
    /// The moment that a reopened world had reached, if replaying it is too slow to do unasked.
    /// Saves then store this moment, so that the file does not fall back to what the screen shows.
    pub catch_up: Option<Moment>,
    /// The last branch of a history that was left behind, and saved as a drawing of its own.
    saved_branch: Option<Moment>,
    pub deadline: Deadline,
    /// Whether the last save failed. The user is told once.
    has_failed: Arc<AtomicBool>,
}

impl Autosave {
    pub fn new(store: Option<StateStore>, saved_settings: Settings, saves_worlds: bool) -> Self {
        let saves_worlds = saves_worlds && store.is_some();
        Self { store, saves_worlds, saved_settings, ..Self::default() }
    }

    pub fn begin_to_save_worlds(&mut self) {
        self.saves_worlds = self.store.is_some();
    }

    pub fn moment_to_save(&self, now: Moment) -> Moment {
        self.catch_up.clone().unwrap_or(now)
    }

    /// To be called in each frame. Saves the settings and the lesson when they are due, and says
    /// whether the world is due too. `now` is `None` while the world cannot be saved.
    pub fn tick(&mut self, now: Option<Moment>, settings: Settings, io: &mut IoTasks) -> bool {
        let unsaved = now.map(|now| self.moment_to_save(now));
        let unsaved = unsaved.filter(|now| self.saves_worlds && self.latest.as_ref() != Some(now));
        let is_edited = |now: &Moment| !self.latest.as_ref().is_some_and(|it| it.shares_entry(now));
        let has_new_lesson = self.lesson.as_ref().is_some_and(|[saved, shown]| saved != shown);
        let has_new_settings = self.store.is_some()
            && (self.saved_settings != settings || has_new_lesson || self.film.is_some());
        self.deadline.set(match &unsaved {
            _ if has_new_settings => Some(AFTER_CHANGE),
            Some(now) => Some(if is_edited(now) { AFTER_CHANGE } else { AFTER_STEPS }),
            None => None,
        });
        self.deadline.has_passed() && self.save_all_but_world(settings, io) && unsaved.is_some()
    }

    /// Saves the work that a change has left behind: a drawing that another world has replaced, or
    /// strokes that going back has taken off the history.
    pub fn follow(&mut self, change: &Change, tool: Tool, io: &mut IoTasks) {
        let Change { before, now, camera, is_undone } = change;
        let is_all_in_file = self.catch_up.as_ref().is_some_and(|goal| goal.shares_start(before));
        let is_overtaken =
            |goal: &Moment| !goal.at(0).shares_entry(now) || now.generation >= goal.generation;
        if self.catch_up.as_ref().is_some_and(is_overtaken) {
            self.drop_catch_up(now);
        }
        if before.shares_entry(now) {
            return;
        }
        let may_save = self.saves_worlds && !is_undone && !is_all_in_file;
        if may_save && self.would_lose_work(before, now) {
            let left =
                SavedWorld { camera: *camera, tool: Some(tool), ..SavedWorld::of(before.clone()) };
            self.save_world(left, io);
            if before.shares_start(now) {
                self.worlds.detach(before);
                self.saved_branch = Some(before.clone());
            }
            // That file is now the latest, and it is not what the window shows.
            self.latest = None;
            self.deadline.set(Some(Duration::ZERO));
        }
        self.worlds.note_touched(before);
    }

    fn would_lose_work(&mut self, before: &Moment, now: &Moment) -> bool {
        if before.shares_start(now) {
            let holds_all = |saved: &Moment| before.edits_missing_from(saved).next().is_none();
            before.edits_missing_from(now).any(|(_, edit)| edit.extent().is_some())
                && !self.saved_branch.as_ref().is_some_and(holds_all)
        } else {
            // A file of another generation is good enough only if a replay would be slow, because
            // that file then has cells to start from.
            let is_far = !SavedWorld::of(before.clone()).is_quick_to_open();
            let serves = |saved: &Moment| saved == before || (is_far && saved.shares_entry(before));
            let is_saved = self.latest.as_ref().is_some_and(serves);
            self.worlds.kind(before).is_own_work() && (!is_saved || self.has_failed.load(Relaxed))
        }
    }

    /// Withdraws the offer to catch up. Unless the world has reached that moment, its file is
    /// detached, so that later saves do not overwrite the progress in it.
    pub fn drop_catch_up(&mut self, now: &Moment) {
        let is_reached =
            |goal: &Moment| goal.shares_entry(now) && now.generation >= goal.generation;
        if let Some(goal) = self.catch_up.take().filter(|goal| !is_reached(goal)) {
            self.worlds.detach(&goal);
        }
    }

    /// Saves a world as the latest, in place of its earlier file.
    pub fn save_world(&mut self, world: SavedWorld, io: &mut IoTasks) {
        let Some(store) = self.store.clone() else { return };
        let moment = self.latest.insert(world.moment.clone());
        let (kind, file) = (self.worlds.kind(moment), self.worlds.file_of(moment));
        let notes = self.worlds.notes(moment).cloned().unwrap_or_default();
        let Some(world) = (SavedWorld { notes, ..world }).within_limit() else {
            if !std::mem::replace(&mut self.worlds.of(moment).is_too_big, true) {
                io.report(IoReport::warn(phrase!("too-big-to-keep")));
            }
            return;
        };
        let has_failed = self.has_failed.clone();
        io.queue(move || {
            // Never replace a file of a more valuable kind. Otherwise going back to before the
            // first stroke would delete the drawing.
            let earlier = file.get().filter(|earlier| earlier.kind >= kind);
            let outcome = store.save(&world, kind, earlier).or_else(|error| match world.cells {
                // Without its cells it may still fit.
                Some(_) => store.save(&SavedWorld { cells: None, ..world }, kind, earlier),
                None => Err(error),
            });
            let had_failed = has_failed.swap(outcome.is_err(), Relaxed);
            match outcome.map(|saved| file.set(saved)) {
                Err(error) if !had_failed => cannot_save(&store, &error),
                _ => Vec::new(),
            }
        });
    }

    /// Saves what has changed in the settings, the lesson and the film, and says whether worlds are saved at all.
    /// A board that was only looked at does not take the place of the saved one.
    pub fn save_all_but_world(&mut self, settings: Settings, io: &mut IoTasks) -> bool {
        if let Some([saved, shown]) = self.lesson.as_mut().filter(|[saved, shown]| saved != shown) {
            let (old, new) = (std::mem::replace(saved, shown.clone()), shown.clone());
            self.write(io, move |store| store.save_lesson(&old, &new));
        }
        if let Some(script) = self.film.take() {
            self.write(io, move |store| store.save_film(&script.to_toml()).map(|()| Vec::new()));
        }
        let old = std::mem::replace(&mut self.saved_settings, settings);
        if old != settings {
            self.write(io, move |store| store.save_settings(old, settings));
        }
        self.saves_worlds
    }

    /// `replaced` are boards that were drawn by hand, and that another has taken the place of.
    pub fn note_lesson(
        &mut self,
        shown: SavedLesson,
        replaced: Vec<(Board, Rule)>,
        io: &mut IoTasks,
    ) {
        let lesson = self.lesson.get_or_insert_with(|| [shown.clone(), shown.clone()]);
        if std::mem::replace(&mut lesson[1], shown) != lesson[1] && self.store.is_some() {
            io.ctx.request_repaint_after(AFTER_CHANGE);
        }
        for (board, rule) in replaced {
            let drawing = SavedWorld::of_board(&board, rule);
            self.write(io, move |store| store.keep(&drawing).map(|()| Vec::new()));
        }
    }

    #[cfg(any(test, target_family = "wasm"))]
    pub fn lesson(&self) -> Option<&SavedLesson> {
        self.lesson.as_ref().map(|[_, shown]| shown)
    }

    /// Queues a task that reads the latest `most` drawings, other than the open one.
    pub fn list_drawings(&mut self, most: usize, now: &Moment, io: &mut IoTasks) {
        let (Some(store), open) = (self.store.clone(), self.worlds.file_of(now)) else { return };
        io.queue(move || {
            // The saves that were queued before this are done, so the open world's file is known.
            let mut set_aside = Vec::new();
            let drawings = IoReport::Drawings(store.drawings(most, open.get(), &mut set_aside));
            warnings_of(&set_aside).into_iter().chain([drawings]).collect()
        });
    }

    pub fn remove_drawing(&self, file: WorldFile, io: &mut IoTasks) {
        self.write(io, move |store| {
            store.remove(file);
            Ok(Vec::new())
        });
    }

    /// Queues a write to the store. `write` returns the unreadable files that it had to set aside.
    fn write(
        &self,
        io: &mut IoTasks,
        write: impl FnOnce(&StateStore) -> io::Result<Vec<SetAside>> + Send + 'static,
    ) {
        let Some(store) = self.store.clone() else { return };
        io.queue(move || match write(&store) {
            Ok(set_aside) => warnings_of(&set_aside),
            Err(error) => cannot_save(&store, &error),
        });
    }
}

fn warnings_of(set_aside: &[SetAside]) -> Vec<IoReport> {
    set_aside.iter().map(wording::set_aside).map(IoReport::warn).collect()
}

fn cannot_save(store: &StateStore, error: &io::Error) -> Vec<IoReport> {
    let (folder, cause) = (store.folder(), wording::io_error(error));
    vec![IoReport::warn(match (IS_IN_BROWSER, error.kind()) {
        (true, io::ErrorKind::StorageFull) => phrase!("storage-full"),
        (true, _) => phrase!("storage-blocked"),
        (false, _) => phrase!("cannot-remember", path = &*folder, cause),
    })]
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::life::{Ink, Pattern, Setup};
    use crate::viewer::session::empty_world;
    use crate::world::Edit;

    fn blank() -> Moment {
        Moment::first(empty_world(Setup::DEFAULT_MAX_MEMORY))
    }

    fn drawn_on(moment: &Moment) -> Moment {
        moment.edited(Edit::Stamp(Pattern::from_iter([(0, 0)]), Ink::Live)).unwrap()
    }

    /// The generations of the drawings that are stored after a change. `saved` is saved before it.
    fn kept_after(saved: Option<Moment>, change: Change) -> Vec<u64> {
        let folder = tempfile::tempdir().unwrap();
        let (store, io) = (StateStore::at(folder.path()), &mut IoTasks::new(&Default::default()));
        let mut autosave = Autosave::new(Some(store.clone()), Settings::default(), true);
        saved.into_iter().for_each(|saved| autosave.save_world(SavedWorld::of(saved), io));
        autosave.follow(&change, Tool::Draw, io);
        io.finish();
        store.all_drawings().iter().map(|world| world.moment.generation).collect()
    }

    #[test]
    fn a_drawing_that_is_replaced_is_kept_at_the_generation_that_was_shown() {
        let (before, now) = (drawn_on(&blank()), blank());
        let change = Change { before, camera: None, now, is_undone: false };
        assert_eq!(kept_after(Some(change.before.at(97)), change), [0]);
    }

    #[test]
    fn a_stroke_that_going_back_leaves_behind_is_kept_and_one_that_is_undone_is_not() {
        for is_undone in [false, true] {
            let now = blank();
            let change = Change { before: drawn_on(&now.at(5)), camera: None, now, is_undone };
            assert_eq!(kept_after(None, change).len(), usize::from(!is_undone));
        }
    }
}
