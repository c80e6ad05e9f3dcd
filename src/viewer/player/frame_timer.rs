//! Learns the display's rhythm from the times between frames.
//!
//! A page cannot ask for the refresh rate, and a window may move to another monitor at any time.

use std::collections::VecDeque;
use std::time::Duration;

/// In seconds, as all times here.
const SHORTEST_PERIOD: f64 = 1.0 / 360.0;
const USUAL_PERIOD: f64 = 1.0 / 60.0;
const LONGEST_PERIOD: f64 = 1.0 / 48.0;
/// What an engine may take of a frame. The rest is for drawing, and for slack.
const ENGINE_SHARE: f64 = 0.6;
const RECENT_FRAMES: usize = 60;

pub struct FrameTimer {
    /// The running mean of the time between frames that follow each other at once.
    period: f64,
    /// The time that has passed, less the time that [`steady`](Self::steady) has given out.
    held_back: f64,
    recent: VecDeque<Duration>,
}

/// The times between the latest frames that followed each other at once.
#[derive(Clone, Copy)]
pub struct FrameTimes {
    pub mean: Duration,
    pub longest: Duration,
}

impl Default for FrameTimer {
    fn default() -> Self {
        Self { period: USUAL_PERIOD, held_back: 0.0, recent: VecDeque::new() }
    }
}

impl FrameTimer {
    /// Takes the time since a frame that wanted the next at once.
    pub fn note(&mut self, elapsed: Duration) {
        let period = elapsed.as_secs_f64().clamp(SHORTEST_PERIOD, LONGEST_PERIOD);
        self.period += (period - self.period) / 32.0;
        if self.recent.len() == RECENT_FRAMES {
            self.recent.pop_front();
        }
        self.recent.push_back(elapsed);
    }

    /// How long an engine may work in each frame.
    pub fn slice_time(&self) -> Duration {
        Duration::from_secs_f64(ENGINE_SHARE * self.period.min(USUAL_PERIOD))
    }

    /// The time between two frames as the display shows them, without the jitter of their starts.
    /// In the long run no time is lost or gained.
    pub fn steady(&mut self, elapsed: Duration) -> Duration {
        let exact = elapsed.as_secs_f64();
        let even = (exact / self.period).round() * self.period;
        self.held_back += exact - even;
        if (exact - even).abs() < self.period / 3.0 && self.held_back.abs() < self.period {
            return Duration::from_secs_f64(even);
        }
        let due = even + self.held_back;
        self.held_back = due.min(0.0);
        Duration::from_secs_f64(due.max(0.0))
    }

    pub fn times(&self) -> Option<FrameTimes> {
        let longest = *self.recent.iter().max()?;
        let mean = self.recent.iter().sum::<Duration>() / self.recent.len() as u32;
        Some(FrameTimes { mean, longest })
    }
}

#[cfg(test)]
mod tests {
    use super::super::running::Clock;
    use super::*;

    /// Twenty seconds of frames, each of which starts up to a millisecond late.
    fn frames(hertz: f64) -> Vec<Duration> {
        let mut rng = fastrand::Rng::with_seed(1);
        let start = |index| Duration::from_secs_f64(f64::from(index) / hertz + rng.f64() / 1000.0);
        let starts = Vec::from_iter((0..=20 * hertz as u32).map(start));
        Vec::from_iter(starts.windows(2).map(|pair| pair[1] - pair[0]))
    }

    /// The generations of each frame, but for the first five seconds.
    fn generations(hertz: f64, rate: f64) -> Vec<u64> {
        let (mut timer, mut clock) = (FrameTimer::default(), Clock::default());
        let all = frames(hertz).into_iter().map(|elapsed| {
            timer.note(elapsed);
            clock.generations_due(rate, 1, timer.steady(elapsed), 0)
        });
        Vec::from_iter(all).split_off(5 * hertz as usize)
    }

    #[test]
    fn an_engine_gets_a_share_of_the_frame_of_any_display() {
        for (hertz, milliseconds) in [(30.0, 10.0), (60.0, 10.0), (120.0, 5.0), (144.0, 4.17)] {
            let mut timer = FrameTimer::default();
            frames(hertz).into_iter().for_each(|elapsed| timer.note(elapsed));
            assert!((timer.slice_time().as_secs_f64() * 1e3 - milliseconds).abs() < 0.1, "{hertz}");
        }
    }

    #[test]
    fn generations_come_evenly_where_the_display_allows_it() {
        for (hertz, rate, frames_apart) in [
            (60.0, 60.0, 1),
            (59.94, 30.0, 2),
            (120.0, 60.0, 2),
            (119.88, 30.0, 4),
            (180.0, 60.0, 3),
        ] {
            let generations = generations(hertz, rate);
            let is_even = generations.windows(frames_apart).all(|it| it.iter().sum::<u64>() == 1);
            assert!(is_even, "{rate} a second at {hertz} Hz");
        }
        assert!(generations(60.0, 120.0).iter().all(|&count| count == 2));
    }

    #[test]
    fn the_speed_is_kept_on_any_display() {
        for hertz in [7.0, 25.0, 75.0, 90.0, 144.0, 165.0] {
            let rate = generations(hertz, 60.0).iter().sum::<u64>() as f64 / 15.0;
            assert!((rate - 60.0).abs() < 3.0, "{rate} a second at {hertz} Hz");
        }
    }
}
