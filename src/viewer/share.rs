//! Shares one frame's device time between stepping and painting.

use crate::gpu::{Batch, GpuError};
use crate::render::{Frame, Renderer, View};
use crate::world::World;

/// Gives the frame, and whether there is nothing left to paint. The world must be loaded.
pub fn step_and_paint(
    batch: &mut Batch,
    world: &mut World,
    renderer: &mut Renderer,
    view: &View,
    running: bool,
) -> Result<(Frame, bool), GpuError> {
    // The room is zero while the device is still busy with earlier frames.
    let (budget, room) = (batch.budget(), batch.room());
    let painting = renderer.refresh_cost(world, view);
    // A picture is painted in one go if at all possible, so that it shows one generation.
    let in_one_go = painting <= 2 * budget;
    // Someone is waiting to see where they have gone.
    let is_urgent = renderer.shows_stand_ins();
    let stepping = match (in_one_go, is_urgent) {
        (true, _) => budget.saturating_sub(painting).max(painting.min(budget)),
        (false, true) => budget / 8,
        (false, false) => budget / 2,
    };
    batch.allow(stepping.min(room));
    world.work(batch)?;

    let left = |batch: &Batch| room.saturating_sub(batch.spent());
    batch.allow(match (in_one_go, is_urgent) {
        (true, _) => u64::MAX,
        (false, true) => left(batch) + room / 2,
        (false, false) => left(batch).max(room / 2),
    });
    let mut done = renderer.refresh(batch, world, view);
    if done {
        batch.allow(if running { left(batch).min(room / 8) } else { left(batch) });
        done = renderer.refresh_stand_ins(batch, world, view);
    }
    Ok((renderer.frame(batch, world, view), done))
}
