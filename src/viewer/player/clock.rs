//! Turns wall time into generations, whatever the frame rate.

use std::collections::VecDeque;
use std::time::Duration;

use crate::gpu::Stepper;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Speed {
    PerSecond(f64),
    /// As fast as the device goes.
    Max,
}

impl Speed {
    /// The speeds that keys and the slider move through.
    pub const NOTCHES: [Self; 13] = {
        use Speed::PerSecond as At;
        [
            At(1.0),
            At(2.0),
            At(4.0),
            At(8.0),
            At(15.0),
            At(30.0),
            At(60.0),
            At(120.0),
            At(360.0),
            At(720.0),
            At(2160.0),
            At(7200.0),
            Self::Max,
        ]
    };

    /// An infinite rate is the greatest speed.
    pub fn of_rate(rate: f64) -> Self {
        if rate.is_finite() { Self::PerSecond(rate) } else { Self::Max }
    }

    /// The first notch that is at least this fast.
    pub fn notch(self) -> usize {
        Self::NOTCHES.iter().position(|notch| notch.rate() >= self.rate()).unwrap_or(0)
    }

    pub fn faster(self) -> Self {
        Self::NOTCHES.into_iter().find(|notch| notch.rate() > self.rate()).unwrap_or(self)
    }

    pub fn slower(self) -> Self {
        Self::NOTCHES.into_iter().rfind(|notch| notch.rate() < self.rate()).unwrap_or(self)
    }

    pub fn rate(self) -> f64 {
        match self {
            Self::PerSecond(rate) => rate,
            Self::Max => f64::INFINITY,
        }
    }

    /// Fast worlds advance by the steps under which settled regions cost nothing.
    pub(super) fn stride(self) -> u64 {
        match self.rate() {
            720.0.. => Stepper::LONGEST_STEP,
            360.0.. => Stepper::LONGEST_STEP / 2,
            _ => 1,
        }
    }
}

#[derive(Default)]
pub(super) struct Clock {
    /// Generations that have come due, short of a stride.
    credit: f64,
}

impl Clock {
    /// A device that cannot keep up is never owed more than this: watching drops a backlog.
    const MAX_BACKLOG_SECS: f64 = 0.25;
    const MAX_BACKLOG: f64 = 1e6;

    /// The generations to ask for, `elapsed` after the last call, if `owed` are still undone.
    pub fn generations_due(
        &mut self,
        speed: Speed,
        least_stride: u64,
        elapsed: Duration,
        owed: u64,
    ) -> u64 {
        let (rate, stride) = (speed.rate().min(1e12), speed.stride().max(least_stride));
        let strides = elapsed.as_secs_f64() * rate / stride as f64;
        // At 60 a second on a 60 Hz screen, jitter must not give none in one frame and two in the next.
        let steady = if (strides - 1.0).abs() < 0.1 { 1.0 } else { strides };
        let due = self.credit / stride as f64 + steady;
        self.credit = due.fract() * stride as f64;
        let backlog =
            (rate * Self::MAX_BACKLOG_SECS).clamp(stride as f64, Self::MAX_BACKLOG) as u64;
        (due as u64).min(backlog.saturating_sub(owed) / stride) * stride
    }

    pub fn until_next(&self, speed: Speed, least_stride: u64) -> Duration {
        let stride = speed.stride().max(least_stride);
        Duration::from_secs_f64(((stride as f64 - self.credit) / speed.rate()).max(0.0))
    }
}

/// Measures generations a second.
#[derive(Default)]
pub(super) struct RateMeter {
    /// When the generation changed, and to what.
    changes: VecDeque<(Duration, u64)>,
}

impl RateMeter {
    pub fn note(&mut self, now: Duration, generation: u64) {
        if self.changes.back().is_none_or(|&(_, last)| last != generation) {
            self.changes.push_back((now, generation));
        }
        while self.changes.len() > 3 && now - self.changes[0].0 > Duration::from_millis(1500) {
            self.changes.pop_front();
        }
    }

    pub fn rate(&self) -> f64 {
        match (self.changes.front(), self.changes.back()) {
            (Some(first), Some(last)) if last.0 > first.0 => {
                last.1.saturating_sub(first.1) as f64 / (last.0 - first.0).as_secs_f64()
            }
            _ => 0.0,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn speed_is_apart_from_the_frame_rate() {
        for rate in [1.0, 60.0, 7200.0] {
            for frames_per_sec in [7, 60, 144] {
                let mut clock = Clock::default();
                let frame = Duration::from_secs(1) / frames_per_sec;
                let total: u64 = (0..20 * frames_per_sec)
                    .map(|_| clock.generations_due(Speed::PerSecond(rate), 1, frame, 0))
                    .sum();
                assert!(
                    (total as f64 / 20.0 / rate - 1.0).abs() < 0.06,
                    "{rate} at {frames_per_sec}: {total}"
                );
            }
        }
    }

    #[test]
    fn a_backlog_is_dropped() {
        let mut clock = Clock::default();
        let mut due =
            |elapsed, owed| clock.generations_due(Speed::PerSecond(60.0), 1, elapsed, owed);
        assert_eq!(due(Duration::from_secs(10), 0), 15);
        assert_eq!(due(Duration::from_secs(10), 15), 0);
        assert_eq!(due(Duration::from_millis(16), 0), 1);
    }
}
