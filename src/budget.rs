//! The budget that keeps a slice of work short, on any engine.
//!
//! Drivers reset a GPU that is busy for a second or so, and a window cannot draw until the work
//! ahead of it is done. So every long job is split into bands, and does only as many as fit a
//! [`Budget`]. Budgets start small, and [follow](next_total) the time that their slices take.

use std::time::Duration;

/// The account of one slice of work.
///
/// The unit of cost is one generation of [`UNIT_CELLS`](Self::UNIT_CELLS) cells. Costs are
/// estimates, which each engine relates to time.
#[derive(Clone, Copy, Debug)]
pub struct Budget {
    total: u64,
    /// The cost at which the jobs that come next must stop.
    limit: u64,
    spent: u64,
    is_overcharged: bool,
}

impl Budget {
    pub const UNIT_CELLS: u64 = 128;

    pub fn new(total: u64) -> Self {
        Self { total, limit: total, spent: 0, is_overcharged: false }
    }

    /// What the slice was meant to cost.
    pub fn total(&self) -> u64 {
        self.total
    }

    pub fn spent(&self) -> u64 {
        self.spent
    }

    /// Lets the jobs that come next spend this much more.
    pub fn allow(&mut self, cost: u64) {
        self.limit = self.spent.saturating_add(cost);
    }

    pub fn room(&self) -> u64 {
        self.limit.saturating_sub(self.spent)
    }

    pub fn has_room(&self) -> bool {
        self.room() > 0
    }

    pub fn spend(&mut self, cost: u64) {
        self.spent += cost;
    }

    /// Spends the cost of as many of `wanted` units (such as rows) as there is room for, and gives
    /// their number. It is at least one, so that every job makes progress.
    pub fn afford(&mut self, wanted: u32, cost: impl Fn(u32) -> u64) -> u32 {
        let (mut low, mut high) = (1, wanted);
        while low < high {
            let middle = high - (high - low) / 2;
            if cost(middle) <= self.room() {
                low = middle;
            } else {
                high = middle - 1;
            }
        }
        self.spend(cost(low));
        low
    }

    /// Says that the work may be far cheaper than its estimate. The next total is then no higher,
    /// however quick the slice is.
    pub fn note_overcharge(&mut self) {
        self.is_overcharged = true;
    }

    pub fn is_overcharged(&self) -> bool {
        self.is_overcharged
    }
}

/// No engine is so slow that it needs less.
pub const LEAST_TOTAL: u64 = 1 << 18;

/// The total for the slices after one that `spent` so much of `total`, and `took` so long.
pub fn next_total(total: u64, spent: u64, took: Duration, target: Duration) -> u64 {
    // No real work is this quick: the start and the end were both noticed late, together.
    let unobserved = took < Duration::from_micros(30);
    // The time of a nearly empty slice is mostly overhead. If it is late all the same, its work was
    // priced too low, as that of a grid is which cannot keep a GPU busy.
    let too_small = spent < total / 4 && took < target + target / 4;
    if unobserved || too_small {
        return total;
    }
    let fitting = (spent as f64 * target.div_duration_f64(took)) as u64;
    // Change by a factor of two at most, since one slow slice may only have met a busy moment of
    // the machine.
    fitting.clamp(total / 2, total.saturating_mul(2)).max(LEAST_TOTAL)
}

#[cfg(test)]
mod tests {
    use super::*;

    const TARGET: Duration = Duration::from_millis(20);

    #[test]
    fn the_budget_settles_at_what_the_engine_does_in_the_target_time() {
        for units_per_second in [1e8, 1e12] {
            let mut budget = 1 << 23;
            for _ in 0..30 {
                let took = Duration::from_secs_f64(1e-4 + budget as f64 / units_per_second);
                budget = next_total(budget, budget, took, TARGET);
            }
            assert!((budget as f64 / units_per_second - 0.02).abs() < 0.001, "{budget}");
        }
    }

    #[test]
    fn slices_that_prove_nothing_leave_the_budget_alone() {
        assert_eq!(next_total(1 << 23, 1 << 23, Duration::ZERO, TARGET), 1 << 23);
        assert_eq!(next_total(1 << 23, 10, Duration::from_millis(1), TARGET), 1 << 23);
    }
}
