//! Decides when to compile kernels that are specialised for the world's rule.
//!
//! They are several times faster than the general kernels, on which a world starts, and which serve
//! any later change of rule at once. Where another thread compiles them, they are always wanted.
//! Elsewhere compiling stalls the window, and must be worth it.

use std::time::Duration;

use crate::gpu::GpuError;
use crate::world::timeline::Timeline;

/// Any adapter runs so many cells smoothly on the general kernels.
const SMALL_GRID: u64 = 1 << 22;
/// A backlog of this many generations means that the user wants speed.
const BACKLOG: u64 = 1000;
/// Otherwise the device must have lagged under one rule for this long.
const MAX_LAG: Duration = Duration::from_secs(2);

#[derive(Default)]
pub struct RuleCompiler {
    /// Whether the rule's controls are open. The rule may then change again, and a stall would be
    /// felt.
    pub is_deferred: bool,
    /// The world's epoch for which the general kernels have been warmed up.
    warmed: Option<u64>,
    /// For how long the device has not kept up, and under which rule.
    lag: (Duration, u32),
}

impl RuleCompiler {
    pub fn has_work(&self, timeline: &Timeline) -> bool {
        !timeline.world().engine().is_specialised() && self.warmed != Some(timeline.world().epoch())
    }

    /// Compiles the rule if that is due. Call it at the start of a frame, before new generations
    /// are asked for, so that the backlog measures lag alone.
    pub fn consider(&mut self, timeline: &mut Timeline, elapsed: Duration) -> Result<(), GpuError> {
        let (world, now) = (timeline.world(), timeline.now());
        let (rule, epoch, is_large) =
            (world.rule(), world.epoch(), world.extent().area() > SMALL_GRID);
        if world.engine().is_specialised() || !world.is_loaded() {
            return Ok(());
        }
        if self.has_work(timeline) {
            self.warmed = timeline.warm_up()?.then_some(epoch);
            return Ok(());
        }
        if !world.engine().stalls_to_specialise() {
            timeline.compile_rule();
            return Ok(());
        }
        let backlog = timeline.target().saturating_sub(world.generation());
        let is_lagging = backlog > 0 && self.lag.1 == rule.bits();
        self.lag = (if is_lagging { self.lag.0 + elapsed } else { Duration::ZERO }, rule.bits());
        let is_due = (rule == now.start().setup.rule && (is_large || backlog > BACKLOG))
            || self.lag.0 > MAX_LAG;
        // A long seek shows only a progress bar, so a stall does no harm.
        if is_due
            && (!self.is_deferred || (timeline.seek_progress().is_some() && backlog > BACKLOG))
        {
            timeline.compile_rule();
        }
        Ok(())
    }
}
