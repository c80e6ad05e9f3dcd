//! The top speed of a world on HashLife: one leap after another, of a power of two that keeps growing.

use std::time::Duration;

/// The leaps double no more often than this, so that the eye can follow.
const LEAST_SPELL: Duration = Duration::from_millis(500);
/// A leap that takes longer than this is halved.
const LONGEST_LEAP: Duration = Duration::from_secs(1);

pub struct LeapClock {
    power: u32,
    /// The time since the power changed, and since the last leap was asked for.
    spell: Duration,
    waited: Duration,
}

impl Default for LeapClock {
    fn default() -> Self {
        Self { power: 7, spell: Duration::ZERO, waited: Duration::ZERO }
    }
}

impl LeapClock {
    /// How many generations to ask for, `elapsed` after the last call. `owed` is the engine's backlog.
    pub fn generations_due(&mut self, elapsed: Duration, owed: u64) -> u64 {
        self.spell += elapsed;
        if owed > 0 {
            self.waited += elapsed;
            return 0;
        }
        // A slow leap may be slow at any length, so a longer one is still tried in the end.
        let waited = std::mem::take(&mut self.waited);
        if waited > LONGEST_LEAP {
            (self.power, self.spell) = (self.power.saturating_sub(1), Duration::ZERO);
        } else if self.spell >= LEAST_SPELL.max(30 * waited) {
            (self.power, self.spell) = ((self.power + 1).min(62), Duration::ZERO);
        }
        1 << self.power
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn leaps_double_while_the_engine_keeps_up_and_halve_when_it_does_not() {
        let (mut clock, frame) = (LeapClock::default(), Duration::from_millis(100));
        let leaps = [(); 11].map(|()| clock.generations_due(frame, 0));
        assert_eq!([leaps[0], leaps[4], leaps[10]], [128, 256, 512]);
        assert!((0..11).all(|_| clock.generations_due(frame, 512) == 0));
        assert_eq!(clock.generations_due(frame, 0), 256);
    }
}
