//! Moves the world, with its history, to the engine that the settings name.

use super::Workbench;
use super::readbacks::ReadbackRequest;
use crate::engine::{EngineChoice, Engines, HashLifeUse};
use crate::gpu::Gpu;
use crate::locale::phrase;
use crate::viewer::wording;

impl Workbench {
    pub fn engine_choice(&self) -> EngineChoice {
        self.preferences.settings.engine
    }

    pub(super) fn engines_on(&self, gpu: &Gpu) -> Engines {
        self.engine_choice().engines(gpu, self.preferences.closes_when_full)
    }

    pub(super) fn wants_other_engine(&self) -> bool {
        let (wanted, present) =
            (self.engines_on(self.gpu()), self.session.player.timeline.world().engines());
        (wanted.dense.name(), wanted.hashlife) != (present.dense.name(), present.hashlife)
    }

    /// A short history is computed again from its start, so nothing that the old engine got wrong
    /// comes along. Otherwise the cells are read back first, unless they are still being replayed.
    pub(super) fn follow_engine_choice(&mut self) {
        if !self.wants_other_engine() {
            self.recovery.left_engine.take_if(|_| self.session.player.timeline.is_settled());
            return self.recovery.has_fresh_backup = false;
        }
        let is_quick = self.recovery.is_quick_to_replay(&self.session);
        let timeline = &self.session.player.timeline;
        let is_replaying = timeline.seek_progress().is_some() && !timeline.is_settled();
        if is_quick || is_replaying || self.recovery.has_fresh_backup {
            let left = self.present_engine();
            self.change_engine(!is_quick);
            // On the way back there is nothing more to cancel.
            let goes_back = self.recovery.left_engine.take().is_some();
            self.recovery.left_engine = (!goes_back).then_some(left);
        } else if !self.readbacks.contains(&ReadbackRequest::Backup) {
            self.readbacks.push(ReadbackRequest::Backup);
        }
    }

    /// Goes back to the engine that was left, if the new one is still catching up, and says whether
    /// it does. To stop there would leave the world in its past.
    pub(super) fn cancel_engine_change(&mut self) -> bool {
        let settings = &mut self.preferences.settings;
        let left = self.recovery.left_engine.filter(|left| *left != settings.engine);
        left.inspect(|left| settings.engine = *left).is_some()
    }

    fn present_engine(&self) -> EngineChoice {
        let Engines { dense, hashlife } = self.session.player.timeline.world().engines();
        match hashlife {
            HashLifeUse::WhenBetter => EngineChoice::Auto,
            HashLifeUse::OnOpenPlane => EngineChoice::HashLife,
            HashLifeUse::Never if dense.gpu().is_some() => EngineChoice::Gpu,
            HashLifeUse::Never => EngineChoice::Cpu,
        }
    }

    /// For a driver that has failed every self-test. No cell that it got wrong has been used.
    pub fn leave_gpu_engine(&mut self) {
        self.preferences.settings.engine = EngineChoice::Cpu;
        self.session.notices.warn(phrase!("engine-miscompiles", adapter = self.gpu().name()));
        self.change_engine(true);
    }

    fn change_engine(&mut self, uses_backup: bool) {
        let engines = self.engines_on(self.gpu());
        if let Err(error) = self.recovery.change_engine(engines, uses_backup, &mut self.session) {
            self.session.player.set_running(false);
            self.session.notices.warn(wording::world_error(&error));
            self.preferences.settings.engine = self.present_engine();
        }
    }
}
