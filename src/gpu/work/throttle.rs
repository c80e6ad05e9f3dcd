//! Decides what the next batch may cost, from the times at which earlier ones were reported done.
//!
//! It knows no device and no clock, so tests can simulate both.

use std::collections::VecDeque;
use std::time::Duration;

use web_time::Instant;

use crate::budget::{Budget, LEAST_TOTAL, next_total};

/// One batch runs while the next waits. More would only delay the picture.
pub const MAX_IN_FLIGHT: usize = 2;
/// Reports that are closer together than this came at once. Some browsers' clocks count whole
/// milliseconds.
const AT_ONCE: Duration = Duration::from_millis(2);
/// From this delay on, a report does not tell how long its batch took.
const LATE: Duration = Duration::from_millis(50);
const MAX_REPORT_DELAY: Duration = Duration::from_millis(250);

pub struct Throttle {
    /// How long a batch should take.
    pub target: Duration,
    total: u64,
    /// The batches that have not been reported done, oldest first.
    in_flight: VecDeque<Flight>,
    /// `None` where reports are known to be prompt.
    late_reports: Option<LateReports>,
}

struct Flight {
    submitted: Instant,
    /// When all the work before it was reported done.
    started: Option<Instant>,
    /// `None` if its time says nothing of the device's speed.
    budget: Option<Budget>,
}

/// What is known of a host that reports on a timer, as Firefox does every 100 ms.
#[derive(Default)]
struct LateReports {
    /// How long a batch may be done and not reported.
    delay: Duration,
    /// The time of the latest report, and the age of its batch then.
    latest: Option<(Instant, Duration)>,
    /// Set by late reports until they are acted on: whether one was of a batch that used its budget.
    saw_full_batch: Option<bool>,
    /// Whether the device has ever fallen behind. Until then the budget grows quickly.
    has_overrun: bool,
}

impl Throttle {
    pub fn new(total: u64, target: Duration, may_report_late: bool) -> Self {
        let late_reports = may_report_late.then(LateReports::default);
        Self { target, total, in_flight: VecDeque::new(), late_reports }
    }

    /// The budget of the next batch. While the device has enough to do, it has no room.
    pub fn budget(&mut self, now: Instant) -> Budget {
        self.follow_late_reports();
        let delay = self.late_reports.as_ref().map_or(Duration::ZERO, |late| late.delay);
        let overdue = self.in_flight.iter().filter(|flight| now - flight.submitted >= delay);
        let mut budget = Budget::new(self.total);
        if overdue.count() >= MAX_IN_FLIGHT {
            budget.allow(0);
        }
        budget
    }

    /// `budget` is the batch's, unless its time is to be ignored.
    pub fn note_submission(&mut self, now: Instant, budget: Option<Budget>) {
        self.in_flight.push_back(Flight { submitted: now, started: None, budget });
    }

    /// The device has come to the next batch.
    pub fn note_start(&mut self, now: Instant) {
        let mut waiting = self.in_flight.iter_mut().filter(|flight| flight.started.is_none());
        waiting.next().into_iter().for_each(|flight| flight.started = Some(now));
    }

    /// The device has finished the oldest batch.
    pub fn note_end(&mut self, now: Instant) {
        let Some(Flight { submitted, started, budget }) = self.in_flight.pop_front() else {
            return;
        };
        if let Some(late) = &mut self.late_reports
            && late.note(now, now - submitted)
        {
            let is_full = |it: Budget| it.spent() >= it.total() / 2 && !it.is_overcharged();
            *late.saw_full_batch.get_or_insert(false) |= budget.is_some_and(is_full);
        } else if let Some((budget, started)) = budget.zip(started) {
            let next = next_total(self.total, budget.spent(), now - started, self.target);
            self.total = if budget.is_overcharged() { next.min(self.total) } else { next };
        }
    }

    /// Late reports tell only which batches were done by then. If one that was left out had had its
    /// time, the budget shrinks. Otherwise it grows, to find out whether the device can do more.
    fn follow_late_reports(&mut self) {
        let Some(late) = &mut self.late_reports else { return };
        let Some((saw_full_batch, (reported, _))) = late.saw_full_batch.take().zip(late.latest)
        else {
            return;
        };
        let unfinished = self.in_flight.front();
        let age = unfinished.map(|flight| reported.saturating_duration_since(flight.submitted));
        let factor = match age.filter(|&age| age > self.target + self.target / 4) {
            Some(age) => {
                late.has_overrun = true;
                self.target.div_duration_f64(age).clamp(0.6, 0.7)
            }
            None if !saw_full_batch => 1.0,
            None if late.has_overrun => 1.015,
            None => 1.5,
        };
        self.total = ((self.total as f64 * factor) as u64).max(LEAST_TOTAL);
    }
}

impl LateReports {
    /// Takes the report of a batch of this `age`, and says whether reports are late.
    fn note(&mut self, now: Instant, age: Duration) -> bool {
        self.delay = match self.latest.replace((now, age)) {
            // Two batches end at the same time only if the first had waited for its report.
            Some((before, age)) if now - before < AT_ONCE && age >= LATE => {
                self.delay.max(age).min(MAX_REPORT_DELAY)
            }
            Some((before, _)) if now - before < AT_ONCE => self.delay,
            _ => self.delay.mul_f64(0.9),
        };
        self.delay >= LATE
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// In units of cost a second: about what lavapipe does on two cores, and a thousand times that.
    const LAVAPIPE: f64 = 2e8;
    const FAST_GPU: f64 = 1000.0 * LAVAPIPE;

    /// A window at top speed. All times are in seconds.
    #[derive(Clone, Copy, Debug)]
    struct Machine {
        hertz: f64,
        rate: f64,
        /// The period of the timer on which reports come.
        report_period: f64,
        /// The most that a batch can spend, as its dispatches run out.
        most_spent: u64,
        first_total: u64,
    }

    /// What the frames of the last five of ten seconds were like.
    #[derive(Debug)]
    struct Outcome {
        /// The share of the device's time that went into batches.
        load: f64,
        /// The share of the frames whose batch was missing, or was done after the next frame.
        missed: f64,
    }

    impl Machine {
        fn new(hertz: f64, rate: f64) -> Self {
            Self { hertz, rate, report_period: 0.001, most_spent: u64::MAX, first_total: 1 << 23 }
        }

        fn run(self) -> Outcome {
            let (origin, frame) = (Instant::now(), 1.0 / self.hertz);
            let at = |time: f64| origin + Duration::from_secs_f64(time);
            let reported = |time: f64| (time / self.report_period).ceil() * self.report_period;
            let target = Duration::from_secs_f64(0.6 * frame);
            let mut throttle = Throttle::new(self.first_total, target, true);
            // When each report will come, and whether it is of an end.
            let mut reports = VecDeque::<(f64, bool)>::new();
            let (mut idle_from, mut busy, mut missed) = (0.0f64, 0.0, 0.0);
            for now in (0..10 * self.hertz as u32).map(|index| f64::from(index) * frame) {
                while let Some((time, is_end)) = reports.pop_front_if(|report| report.0 <= now) {
                    if is_end { throttle.note_end(at(time)) } else { throttle.note_start(at(time)) }
                }
                let mut budget = throttle.budget(at(now));
                budget.spend(budget.room().min(self.most_spent));
                let (start, time) = (idle_from.max(now), budget.spent() as f64 / self.rate);
                idle_from = start + time + 1e-4;
                throttle.note_submission(at(now), Some(budget));
                reports.extend([(reported(start), false), (reported(idle_from), true)]);
                if now >= 5.0 {
                    busy += time;
                    missed += f64::from(budget.spent() == 0 || idle_from > now + frame);
                }
            }
            Outcome { load: busy / 5.0, missed: missed / (5.0 * self.hertz) }
        }
    }

    fn machines() -> impl Iterator<Item = Machine> {
        let at = |hertz| [LAVAPIPE, FAST_GPU].map(|rate| Machine::new(hertz, rate));
        [60.0, 120.0, 144.0].into_iter().flat_map(at)
    }

    #[test]
    fn batches_take_their_share_of_a_frame_on_any_display_and_device() {
        for machine in machines() {
            let outcome = machine.run();
            let is_good = (0.5..0.7).contains(&outcome.load) && outcome.missed == 0.0;
            assert!(is_good, "{machine:?}: {outcome:?}");
        }
    }

    #[test]
    fn reports_on_a_slow_timer_neither_starve_nor_flood_the_device() {
        for machine in machines() {
            for report_period in [0.1003, 0.101, 0.104] {
                let machine = Machine { report_period, ..machine };
                let outcome = machine.run();
                assert!(outcome.load > 0.5 && outcome.missed < 0.1, "{machine:?}: {outcome:?}");
            }
        }
    }

    #[test]
    fn a_small_grid_after_a_large_one_does_not_make_long_frames() {
        for hertz in [60.0, 120.0, 144.0] {
            // Its dispatches are bound by latency, and as many as a batch holds take 17 ms.
            let small = Machine { most_spent: 1_700_000, ..Machine::new(hertz, 1e8) };
            let outcome = Machine { first_total: 1 << 31, ..small }.run();
            assert!(outcome.load > 0.5 && outcome.missed == 0.0, "{hertz}: {outcome:?}");
        }
    }
}
