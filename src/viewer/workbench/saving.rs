//! Has the world and the lesson saved: as they change, and when the window closes.

use std::time::Duration;

use web_time::Instant;

use super::Workbench;
use super::readbacks::ReadbackRequest;
use super::recovery::SMALL_AREA;
use crate::analysis::Board;
use crate::engine::Wait;
use crate::life::Rule;
use crate::store::{SavedLesson, SavedWorld};
use crate::viewer::studio::Stop;
use crate::world::timeline::{Moment, Timeline};

/// How long closing waits for the cells. Without them the history is saved alone.
const WAIT_AT_EXIT: Duration = Duration::from_secs(3);

impl Workbench {
    pub(super) fn save_when_due(&mut self) {
        // Do not save during a stroke, which is undone if it turns out to be the start of a pinch.
        if self.editor.drag.is_some() {
            self.autosave.deadline.set(None);
        } else {
            let now = self.readbacks.is_empty().then(|| self.session.now());
            if self.autosave.tick(now, self.settings(), &mut self.io_tasks) {
                self.begin_to_save_world();
            }
        }
        let is_under_way = self.readbacks.contains(&ReadbackRequest::Backup);
        if self.recovery.is_backup_due(&self.session, is_under_way) {
            self.readbacks.push(ReadbackRequest::Backup);
        }
    }

    /// Saves the world. Its cells are read back first, if that is quick and there is no backup of
    /// them.
    pub(super) fn begin_to_save_world(&mut self) {
        let (timeline, moment) =
            (&self.session.player.timeline, self.autosave.moment_to_save(self.session.now()));
        let is_quick_to_find = timeline.world().extent().area() <= 16 * SMALL_AREA
            || timeline.world().current_count().is_some();
        let is_small = is_quick_to_find && self.session.live_area() <= SMALL_AREA;
        let is_quick = (is_small || timeline.world().is_on_hashlife()) && timeline.is_on_course();
        if is_quick && self.autosave.catch_up.is_none() && self.recovery.cells_of(&moment).is_none()
        {
            self.readbacks.push(ReadbackRequest::Autosave);
        } else {
            self.save_world(moment);
        }
    }

    /// Saves a moment, with its cells if they have been read back.
    pub(super) fn save_world(&mut self, moment: Moment) {
        if self.unseen_soup.as_ref() == Some(&moment) {
            return;
        }
        let player = &self.session.player;
        let (camera, is_running) =
            (player.camera.fixed_goal(), player.is_running() || self.shows.resumes_after_show);
        // At the very start, the setup already describes the cells, and is quicker to read.
        let is_first =
            moment.generation == moment.start().setup.generation && moment.entry.depth == 0;
        let cells = self.recovery.cells_of(&moment).filter(|_| !is_first).cloned();
        let world = SavedWorld {
            cells,
            camera,
            is_running,
            tool: Some(self.editor.tool),
            ..SavedWorld::of(moment)
        };
        self.autosave.save_world(world, &mut self.io_tasks);
    }

    /// Takes the lesson as it is now shown, and the boards that others have replaced, for saving.
    pub fn note_lesson(&mut self, shown: SavedLesson, replaced: Vec<(Board, Rule)>) {
        self.lesson.follow(&shown);
        self.autosave.note_lesson(shown, replaced, &mut self.io_tasks);
    }

    /// Finishes what was asked for, saves all that is unsaved, and waits until it is written.
    pub fn close(&mut self) {
        if self.session.player.recorder.is_some() {
            self.toggle_recording();
        }
        self.stop_export(Stop::Keep);
        self.work_before_exit();
        // The steps may be too many to wait for, but the edits that wait for them are kept.
        while !self.commands.is_empty() {
            self.cancel_long_task();
            self.run_queue();
        }
        self.follow_timeline();
        // Even an unchanged world is saved, since another window may have saved its own as the latest.
        if self.autosave.save_all_but_world(self.settings(), &mut self.io_tasks) {
            self.begin_to_save_world();
        }
        self.work_before_exit();
        if self.readbacks.contains(&ReadbackRequest::Autosave) {
            self.save_world(self.session.now());
        }
        self.io_tasks.finish();
    }

    /// Runs the queued commands and readbacks for at most [`WAIT_AT_EXIT`], or until a file that
    /// is being saved is complete.
    fn work_before_exit(&mut self) {
        let started = Instant::now();
        while !(self.readbacks.is_empty() && self.commands.is_empty()) {
            let is_saving = self.commands.has_save()
                || self.readbacks.iter().any(|it| matches!(it, ReadbackRequest::Save(_)));
            let is_late = started.elapsed() > WAIT_AT_EXIT;
            if is_late && !is_saving {
                break;
            }
            self.receive_reports();
            self.run_queue();
            let player = &mut self.session.player;
            if is_late && player.is_behind() {
                player.navigate(Timeline::cancel_seek);
            }
            self.readbacks.start_next(player, self.editor.selection.rect);
            let is_idle = player
                .timeline
                .world_mut()
                .poll(Wait::UntilIdle)
                .and_then(|()| player.gpu().wait());
            let Ok(output) = is_idle.and_then(|()| player.play(None)) else {
                break;
            };
            output.readback.into_iter().for_each(|result| self.receive_readback(result));
        }
    }
}
