//! Moves the world, with its history, to the engine that the settings name.

use super::Workbench;
use super::readbacks::ReadbackRequest;
use crate::engine::EngineChoice;
use crate::locale::phrase;
use crate::viewer::wording;

impl Workbench {
    pub fn engine_choice(&self) -> EngineChoice {
        self.preferences.settings.engine
    }

    pub(super) fn wants_other_engine(&self) -> bool {
        self.engine_choice().on(self.gpu()).name() != self.session.player.engine().name()
    }

    /// A short history is computed again from its start, so nothing that the old engine got wrong
    /// comes along. Otherwise the cells are read back first, unless they are still being replayed.
    pub(super) fn follow_engine_choice(&mut self) {
        if !self.wants_other_engine() {
            return self.recovery.has_fresh_backup = false;
        }
        let is_quick = self.recovery.is_quick_to_replay(&self.session);
        let timeline = &self.session.player.timeline;
        let is_replaying = timeline.seek_progress().is_some() && !timeline.is_settled();
        if is_quick || is_replaying || self.recovery.has_fresh_backup {
            self.change_engine(!is_quick);
        } else if !self.readbacks.contains(&ReadbackRequest::Backup) {
            self.readbacks.push(ReadbackRequest::Backup);
        }
    }

    /// For a driver that has failed every self-test. No cell that it got wrong has been used.
    pub fn leave_gpu_engine(&mut self) {
        self.preferences.settings.engine = EngineChoice::Cpu;
        self.session.notices.warn(phrase!("engine-miscompiles", adapter = self.gpu().name()));
        self.change_engine(true);
    }

    fn change_engine(&mut self, uses_backup: bool) {
        let engine = self.engine_choice();
        if let Err(error) = self.recovery.change_engine(engine, uses_backup, &mut self.session) {
            self.session.player.set_running(false);
            self.session.notices.warn(wording::world_error(&error));
            let is_on_gpu = self.session.player.engine().gpu().is_some();
            self.preferences.settings.engine =
                if is_on_gpu { EngineChoice::Gpu } else { EngineChoice::Cpu };
        }
    }
}
