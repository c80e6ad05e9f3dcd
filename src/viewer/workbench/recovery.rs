//! Keeps a recent copy of the cells apart from the engine, and carries on from it when the device fails
//! or another engine takes over.

use std::time::Duration;

use super::deadline::Deadline;
use crate::budget::Budget;
use crate::engine::{EngineChoice, Engines, Pacing};
use crate::gpu::GpuError;
use crate::life::{Pattern, Setup};
use crate::locale::phrase;
use crate::units::Bytes;
use crate::viewer::player::{Player, Target};
use crate::viewer::session::{Session, empty_world};
use crate::viewer::{IS_IN_BROWSER, wording};
use crate::world::timeline::{Moment, Timeline};
use crate::world::{World, WorldError};

/// Reading back a larger area than this stalls the world noticeably.
pub(super) const SMALL_AREA: u64 = 1 << 25;
/// The time between backups. It is a little longer than that between autosaves, which refresh the
/// backup too.
const INTERVAL: Duration = Duration::from_secs(40);
/// An area above [`SMALL_AREA`] is backed up only if a replay would take this many frames, which
/// is about a minute.
const LONG_REPLAY: u64 = 3600;
/// So many cell updates take any engine some seconds at most.
const QUICK_REPLAY: u64 = if IS_IN_BROWSER { 1 << 34 } else { 1 << 36 };
/// A larger area than this is never backed up.
const MAX_AREA: u64 = if IS_IN_BROWSER { 1 << 28 } else { 1 << 31 };
pub(super) const MAX_BYTES: Bytes = Bytes(MAX_AREA / 4);

#[derive(Default)]
pub(super) struct Recovery {
    backup: Option<(Moment, Pattern)>,
    /// The last moment that was read back, whether or not its cells could be kept.
    tried: Option<Moment>,
    /// Set by each readback, for whoever waits for one.
    pub has_fresh_backup: bool,
    pub deadline: Deadline,
    /// The engine that the user has left, until the new one has caught up with it.
    pub left_engine: Option<EngineChoice>,
    /// The area of the largest grid that a device has been seen to hold.
    proven_area: u64,
}

impl Recovery {
    /// `cells` are those of the moment, or `None` if there were too many.
    pub fn keep(&mut self, moment: &Moment, cells: Option<Pattern>) {
        (self.tried, self.has_fresh_backup) = (Some(moment.clone()), true);
        self.deadline.set(None);
        self.backup = cells.map(|cells| (moment.clone(), cells)).or(self.backup.take());
    }

    pub fn cells_of(&self, moment: &Moment) -> Option<&Pattern> {
        self.backup.as_ref().filter(|backup| backup.0 == *moment).map(|backup| &backup.1)
    }

    /// To be called in each frame. Says whether it is time to read the cells back.
    pub fn is_backup_due(&mut self, session: &Session, is_under_way: bool) -> bool {
        let (now, timeline) = (session.now(), &session.player.timeline);
        if timeline.world().current_count().is_some() && !timeline.world().is_on_hashlife() {
            self.proven_area = self.proven_area.max(timeline.world().extent().area());
        }
        let backup = self.backup.as_ref().filter(|backup| timeline.has_come_from(&backup.0));
        let from = backup.map_or(now.start().setup.generation, |backup| backup.0.generation);
        let budget = timeline.world().engine().pace();
        let wait = interval(session.live_area(), now.generation - from, budget);
        let is_at_risk =
            session.player.engine().gpu().is_some() && self.tried.as_ref() != Some(&now);
        self.deadline.set(wait.filter(|_| is_at_risk && !is_under_way));
        self.deadline.has_passed()
    }

    pub fn is_quick_to_replay(&self, session: &Session) -> bool {
        let (now, world) = (session.now(), session.player.timeline.world());
        // However small the grid, a step takes some time.
        let area = world.extent().area().max(1 << 20);
        area.saturating_mul(now.generation - now.start().setup.generation) <= QUICK_REPLAY
    }

    /// Gives the session a player on another engine, which carries on where the old one was. After an
    /// error nothing has changed.
    pub fn change_engine(
        &mut self,
        engines: Engines,
        uses_backup: bool,
        session: &mut Session,
    ) -> Result<(), WorldError> {
        let (now, player) = (session.now(), &mut session.player);
        let bounds = player.timeline.world().count().and_then(|count| count.bounds);
        let corners = bounds
            .into_iter()
            .flat_map(|it| [(it.left, it.top), (it.right() - 1, it.bottom() - 1)]);
        let present = now.setup(corners.filter(|_| now.entry.topology.is_open()).collect());
        // The engine must hold both the first grid and the present one.
        for setup in [now.start().setup.clone(), present] {
            World::paced(engines.clone(), Pacing::Frames(Duration::ZERO), setup)?;
        }
        let new = blank_player(player.target(), engines, player)?;
        let mut old = std::mem::replace(player, new);
        if !uses_backup {
            (self.backup, self.tried) = (None, None);
            old.timeline.forget_given_cells();
        }
        player.take_over(old, self.backup.clone());
        Ok(())
    }

    /// Gives the session a player on another device, which carries on where the failed one was.
    pub fn move_to(
        &self,
        target: Target,
        engines: Engines,
        session: &mut Session,
    ) -> Result<(), WorldError> {
        let player = &mut session.player;
        let new = blank_player(target, engines, player)?;
        let old = std::mem::replace(player, new);
        let cause = old.gpu().check().err().unwrap_or(GpuError::Lost);
        player.take_over(old, self.backup.clone());

        // A browser reports a grid that is too large only by failing the device. So if this grid
        // is larger than any that has worked, undo the edit that made it.
        let untried =
            player.timeline.topology().size().filter(|size| size.area() > self.proven_area);
        match untried.filter(|_| !matches!(cause, GpuError::Lost) && player.timeline.can_undo()) {
            Some(size) => {
                player.navigate(Timeline::undo);
                session.is_undone = true;
                session.notices.warn(phrase!("grid-was-too-big", size));
            }
            None => session.notices.warn(wording::device_restarted(&cause, target.0)),
        }
        Ok(())
    }
}

/// A player that is to take over from `old`. It starts empty, so that a lack of memory for the world is
/// a notice and not a fatal error.
fn blank_player(target: Target, engines: Engines, old: &Player) -> Result<Player, WorldError> {
    let blank = Moment::first(empty_world(Setup::DEFAULT_MAX_MEMORY));
    Player::new(target, engines, blank, old.speed(), old.look)
}

/// The time until the next backup of an `area` that has run for `generations` since the last, or
/// `None` if it gets none. `budget` is the work that the engine does in a frame.
fn interval(area: u64, generations: u64, budget: u64) -> Option<Duration> {
    let replay = generations.saturating_mul(area / Budget::UNIT_CELLS) / budget;
    let is_worth_it = generations > 0 && (area <= SMALL_AREA || replay >= LONG_REPLAY);
    (is_worth_it && area <= MAX_AREA).then(|| INTERVAL * (area / SMALL_AREA).max(1) as u32)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_large_world_is_held_up_only_to_spare_a_long_replay() {
        let seconds =
            |area, generations| interval(area, generations, 1 << 27).map(|it| it.as_secs());
        assert_eq!([seconds(1 << 20, 0), seconds(1 << 20, 1)], [None, Some(40)]);
        assert_eq!([seconds(1 << 27, 200_000), seconds(1 << 27, 500_000)], [None, Some(160)]);
        assert_eq!(seconds(1 << 32, u64::MAX), None);
    }
}
