//! Drives a world to a result and waits for it, for the command line, the library and the tests.

use super::timeline::Timeline;
use super::{Count, Edit, World, WorldError};
use crate::analysis::cycle::LapFinder;
use crate::engine::{Answer, CellReader, DeviceError, Wait};
use crate::life::Pattern;
use crate::units::Bytes;

impl World {
    /// Submits all the work that is owed, the last of which may still be running on return.
    /// `between_slices` may look at the world, or stop it.
    pub fn submit_all(
        &mut self,
        mut between_slices: impl FnMut(&mut Self),
    ) -> Result<(), DeviceError> {
        while self.submit_slice(&mut between_slices)? {}
        Ok(())
    }

    /// One turn of [`Self::submit_all`]. Says whether there is more to do.
    pub fn submit_slice(&mut self, look: impl FnOnce(&mut Self)) -> Result<bool, DeviceError> {
        self.lockstep = true;
        self.work()?;
        look(self);
        self.submit();
        let has_asked = self.counts.pending.is_some() || self.switch.handover.is_some();
        let awaits_answer = has_asked && !self.engine.has_tasks();
        self.poll(if awaits_answer { Wait::UntilIdle } else { Wait::ForRoom }.unless_in_page())?;
        Ok(self.has_work())
    }

    pub fn finish(&mut self) -> Result<(), DeviceError> {
        self.submit_all(|_| {})?;
        self.poll(Wait::UntilIdle)
    }

    /// Like [`Self::finish`], but once the world repeats, it jumps over the laps that are owed.
    pub fn finish_with_jump(&mut self) -> Result<(), DeviceError> {
        let (start, goal) = (self.generation, self.target);
        let Some(mut laps) = LapFinder::for_run(self.owed()) else { return self.finish() };
        self.expect(goal);
        while let Some(look) =
            laps.next_look().filter(|&look| look < goal - start && !self.is_on_hashlife())
        {
            self.target = start + look;
            self.finish()?;
            if self.generation != start + look {
                return Ok(());
            }
            laps.note(self.ask(|cells| cells.fingerprint())?);
        }
        if let Some(lap) = laps.lap() {
            let live = self.live();
            // The last lap is stepped, so that all that is known of the last step stays true.
            self.generation += (goal - self.generation - 1) / lap * lap;
            self.set_live(live);
            self.revision += 1;
        }
        self.target = goal;
        self.expect(0);
        self.finish()
    }

    /// Loads the world, and has what an advance of `generations` needs compiled.
    pub fn warm_up(&mut self, generations: u64) -> Result<(), DeviceError> {
        self.finish()?;
        loop {
            let is_ready = self.engine.warm_up(generations)?;
            self.submit();
            self.poll(Wait::UntilIdle)?;
            if is_ready {
                return Ok(());
            }
        }
    }

    /// Makes an edit, once all that is owed is done.
    pub fn edit_now(&mut self, edit: &Edit) -> Result<(), WorldError> {
        self.finish()?;
        while !self.is_ready_for(edit) {
            self.finish()?;
        }
        self.finish()?;
        self.make_room(edit)?;
        self.edit(edit)
    }

    /// Waits for the answer to a question about the cells. The world must not be busy.
    pub fn ask<T>(
        &mut self,
        question: impl FnOnce(&mut dyn CellReader) -> Answer<T>,
    ) -> Result<T, DeviceError> {
        let answer = question(self.reader());
        loop {
            let is_all_submitted = self.finish_tasks()?;
            self.submit();
            self.poll(if is_all_submitted { Wait::UntilIdle } else { Wait::ForRoom })?;
            if let Some(answer) = answer.try_take() {
                return Ok(answer);
            }
        }
    }

    /// Counts the cells, once all that is owed is done.
    pub fn count_now(&mut self) -> Result<Count, DeviceError> {
        loop {
            self.finish()?;
            match self.current_count() {
                Some(count) => return Ok(count),
                None => self.request_count(),
            }
        }
    }

    /// Fetches the cells, once all that is owed is done.
    pub fn download(&mut self) -> Result<Pattern, DeviceError> {
        let Some(live) = self.count_now()?.bounds else { return Ok(Pattern::default()) };
        Ok(self.ask(|cells| cells.read(live, Bytes::UNLIMITED))?.unwrap_or_default())
    }
}

impl Timeline {
    pub fn finish(&mut self) -> Result<(), DeviceError> {
        loop {
            self.work()?;
            let has_work = self.has_work();
            self.world_mut().submit();
            self.world_mut().poll(if has_work { Wait::ForRoom } else { Wait::UntilIdle })?;
            if !has_work {
                return Ok(());
            }
        }
    }
}
