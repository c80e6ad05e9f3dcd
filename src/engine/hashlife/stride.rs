//! Chooses the lengths of HashLife's steps, which are powers of two.
//!
//! One step to the goal would be the quickest way, but until it ends there is nothing to show or to
//! save. So steps start short, and grow while each is a small part of the work so far. Work is counted
//! and not timed, so the steps are the same on every machine.

/// A step of less work than this is always worth lengthening. It takes under a second.
const LITTLE_WORK: u64 = 1 << 20;

pub struct Stride {
    /// The longest step is 2^this.
    power: u8,
    /// Longer steps than this have not fitted in the memory.
    ceiling: u8,
    /// The power of the step that is under way, and its work so far.
    step: Option<(u8, u64)>,
    /// The work of the last step, and of all that are done.
    pub last_work: u64,
    total_work: u64,
}

impl Default for Stride {
    fn default() -> Self {
        Self { power: 10, ceiling: 63, step: None, last_work: 0, total_work: 0 }
    }
}

impl Stride {
    /// The step to work on, with so many generations left. Short steps come first, since a pattern
    /// tends to grow, and every step has to go through all of it.
    pub fn next_power(&mut self, left: u64) -> u8 {
        self.step.take_if(|(power, _)| 1 << *power > left);
        self.step.get_or_insert((self.power.min(left.trailing_zeros() as u8), 0)).0
    }

    pub fn note_work(&mut self, work: u64) {
        self.step.iter_mut().for_each(|step| step.1 += work);
    }

    pub fn finish_step(&mut self) {
        let Some((power, work)) = self.step.take() else { return };
        (self.last_work, self.total_work) = (work, self.total_work + work);
        if work < LITTLE_WORK.max(self.total_work / 4) {
            self.power = self.power.max(power + 1).min(self.ceiling);
        }
    }

    pub fn abandon_step(&mut self) {
        self.step = None;
    }

    /// For a step that has failed. One that has filled the memory is never tried again.
    pub fn shorten(&mut self, has_filled_memory: bool) {
        let Some((power, _)) = self.step.take() else { return };
        self.power = power.saturating_sub(if has_filled_memory { 2 } else { 1 });
        if has_filled_memory {
            self.ceiling = self.power;
        }
    }
}
