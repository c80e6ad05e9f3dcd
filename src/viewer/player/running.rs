//! Running and pausing: turns wall time into generations at the chosen [`Speed`], whatever the
//! frame rate, and pauses a world that has stopped changing.

use std::collections::VecDeque;
use std::time::Duration;

use super::leap_clock::LeapClock;
use crate::engine::LONGEST_STEP;
use crate::gpu::GpuError;
use crate::world::timeline::{Moment, StandstillDetector, Timeline};

pub struct RunState {
    pub speed: Speed,
    /// Whether the world pauses when it stops changing. With `--loop` it does not.
    pub may_auto_pause: bool,
    is_on: bool,
    clock: Clock,
    leap_clock: LeapClock,
    pub meter: RateMeter,
    detector: Option<StandstillDetector>,
    /// The moment at which it paused by itself.
    auto_paused_at: Option<Moment>,
}

impl RunState {
    /// It starts paused.
    pub fn new(speed: Speed) -> Self {
        let (clock, leap_clock, meter) = Default::default();
        Self {
            speed,
            may_auto_pause: true,
            is_on: false,
            clock,
            leap_clock,
            meter,
            detector: None,
            auto_paused_at: None,
        }
    }

    pub fn is_on(&self) -> bool {
        self.is_on
    }

    /// Whether the clock moves the world just now.
    pub fn is_advancing(&self, timeline: &Timeline) -> bool {
        self.is_on
            && timeline.world().no_room().is_none()
            && !self.detector.as_ref().is_some_and(StandstillDetector::is_searching)
    }

    /// Runs or pauses, and drops the generations that were due. Call it after any jump too.
    pub fn set(&mut self, timeline: &mut Timeline, is_on: bool) {
        if std::mem::replace(&mut self.is_on, is_on) {
            timeline.stop();
        }
        timeline.is_racing = false;
        (self.clock, self.leap_clock, self.meter, self.detector, self.auto_paused_at) =
            Default::default();
    }

    /// Whether it paused by itself, and the world has not changed since.
    pub fn is_auto_paused(&self, timeline: &Timeline) -> bool {
        self.auto_paused_at.as_ref().is_some_and(|auto_paused_at| *auto_paused_at == timeline.now())
    }

    /// Asks for the generations that have come due.
    pub fn tick(&mut self, timeline: &mut Timeline, elapsed: Duration, least_stride: u64) {
        let (rate, stride) = (self.speed.rate(), self.speed.stride().max(least_stride));
        timeline.is_racing = rate > Speed::FASTEST_NOTCH;
        let (world, owed) = (timeline.world(), timeline.owed());
        let due = match self.speed {
            Speed::Max if world.may_leap() => self.leap_clock.generations_due(elapsed, owed),
            // HashLife takes as long for each binary digit of a step as for a whole power of two.
            _ if world.is_on_hashlife() && rate > 120.0 => {
                self.clock.generations_due(rate, 1 << (rate as u64 / 30).ilog2(), elapsed, owed)
            }
            _ => self.clock.generations_due(rate, stride, elapsed, owed),
        };
        timeline.advance(due);
    }

    /// Works on the timeline. `may_be_still` says whether to look for a standstill.
    pub fn work(&mut self, timeline: &mut Timeline, may_be_still: bool) -> Result<(), GpuError> {
        if !(self.is_on && self.may_auto_pause) {
            return timeline.work();
        }
        let detector = self.detector.get_or_insert_with(|| StandstillDetector::new(timeline.now()));
        if detector.work(timeline, may_be_still)? {
            self.set(timeline, false);
            self.auto_paused_at = Some(timeline.now());
        }
        Ok(())
    }

    /// If a generation lasts several frames: the share of it that has passed, and its length in
    /// seconds.
    pub fn slow_motion(&self) -> Option<(f64, f64)> {
        let secs = self.speed.rate().recip();
        (secs >= 0.05).then_some((self.clock.credit, secs))
    }

    /// How soon it has more to do. `None` while paused.
    pub fn next_tick_in(&self, timeline: &Timeline, least_stride: u64) -> Option<Duration> {
        if self.detector.as_ref().is_some_and(StandstillDetector::has_work) {
            return Some(Duration::ZERO);
        }
        let stride = self.speed.stride().max(least_stride);
        self.is_advancing(timeline).then(|| self.clock.until_next(self.speed.rate(), stride))
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Speed {
    PerSecond(f64),
    /// As fast as the engine goes.
    Max,
}

impl Speed {
    /// The rates, in generations a second, that the keys and the slider move through.
    pub const NOTCHES: [f64; 13] =
        [1., 2., 4., 8., 15., 30., 60., 120., 360., 720., 2160., 7200., f64::INFINITY];

    const FASTEST_NOTCH: f64 = Self::NOTCHES[Self::NOTCHES.len() - 2];

    /// An infinite rate is the greatest speed.
    pub fn of_rate(rate: f64) -> Self {
        if rate.is_finite() { Self::PerSecond(rate) } else { Self::Max }
    }

    /// The first notch that is at least this fast.
    pub fn notch(self) -> usize {
        Self::NOTCHES.iter().position(|&notch| notch >= self.rate()).unwrap_or(0)
    }

    pub fn faster(self) -> Self {
        Self::NOTCHES.into_iter().find(|&notch| notch > self.rate()).map_or(self, Self::of_rate)
    }

    pub fn slower(self) -> Self {
        Self::NOTCHES.into_iter().rfind(|&notch| notch < self.rate()).map_or(self, Self::of_rate)
    }

    /// The next power of two up or down, if that is beyond the notches. `measured` stands for the greatest
    /// speed's rate.
    pub(super) fn by_power_of_two(self, is_faster: bool, measured: f64) -> Option<Self> {
        const MOST: f64 = (1 << 29) as f64;
        let next = match self {
            Self::Max if is_faster => return None,
            Self::Max => measured.min(2.0 * MOST).log2().ceil() - 1.0,
            Self::PerSecond(rate) if is_faster && rate < Self::FASTEST_NOTCH => return None,
            Self::PerSecond(rate) if is_faster => rate.log2().round() + 1.0,
            Self::PerSecond(rate) => rate.log2().round() - 1.0,
        };
        Some(next.exp2())
            .filter(|rate| (2.0 * Self::FASTEST_NOTCH..=MOST).contains(rate))
            .map(Self::PerSecond)
    }

    pub fn rate(self) -> f64 {
        match self {
            Self::PerSecond(rate) => rate,
            Self::Max => f64::INFINITY,
        }
    }

    /// How many generations to ask for at a time. At high speeds these are the long steps, in
    /// which the engines skip settled regions.
    pub(super) fn stride(self) -> u64 {
        match self.rate() {
            720.0.. => LONGEST_STEP,
            360.0.. => LONGEST_STEP / 2,
            _ => 1,
        }
    }
}

#[derive(Default)]
pub(super) struct Clock {
    /// Generations that are due, but too few to make a whole stride.
    credit: f64,
}

impl Clock {
    /// The longest backlog. If the engine cannot keep up, further generations are dropped.
    const MAX_BACKLOG_SECS: f64 = 0.25;
    const MAX_BACKLOG: f64 = 1e6;

    /// How many generations to ask for, `elapsed` after the last call. `owed` is the engine's
    /// backlog.
    pub fn generations_due(&mut self, rate: f64, stride: u64, elapsed: Duration, owed: u64) -> u64 {
        let rate = rate.min(1e12);
        let strides = elapsed.as_secs_f64() * rate / stride as f64;
        // A rate that is nearly in step with the display is put in step with it, or now and then a
        // generation would last a frame longer than the others.
        let in_step = [0.25, 1.0 / 3.0, 0.5, 1.0, 2.0, 3.0, 4.0];
        let steady = in_step.into_iter().find(|even| (strides / even - 1.0).abs() < 0.05);
        let exact = self.credit / stride as f64 + steady.unwrap_or(strides);
        // Three thirds may add up to just under one.
        let due = (exact + 1e-9).floor();
        self.credit = (exact - due).max(0.0) * stride as f64;
        let backlog = (rate * Self::MAX_BACKLOG_SECS)
            .min(Self::MAX_BACKLOG.max(8.0 * stride as f64))
            .max(stride as f64) as u64;
        (due as u64).min(backlog.saturating_sub(owed) / stride) * stride
    }

    pub fn until_next(&self, rate: f64, stride: u64) -> Duration {
        Duration::from_secs_f64(((stride as f64 - self.credit) / rate).max(0.0))
    }
}

/// Measures generations a second.
#[derive(Default)]
pub struct RateMeter {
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
                let frames = 0..20 * frames_per_sec;
                let total: u64 = frames.map(|_| clock.generations_due(rate, 1, frame, 0)).sum();
                let error = total as f64 / 20.0 / rate - 1.0;
                assert!(error.abs() < 0.06, "{rate} at {frames_per_sec}: {total}");
            }
        }
    }

    #[test]
    fn a_backlog_is_dropped() {
        let mut clock = Clock::default();
        let mut due = |elapsed, owed| clock.generations_due(60.0, 1, elapsed, owed);
        assert_eq!(due(Duration::from_secs(10), 0), 15);
        assert_eq!(due(Duration::from_secs(10), 15), 0);
        assert_eq!(due(Duration::from_millis(16), 0), 1);
    }
}
