//! The opening move: the window starts on a few big cells that change slowly, and then pulls back
//! to the whole soup as the generations speed up.

use std::f64::consts::PI;

use super::Speed;
use super::player::Player;

/// How long the camera rests on the big cells, and how long it then pulls back, in seconds.
const HOLD_SECS: f64 = 1.5;
const MOVE_SECS: f64 = 8.0;
/// Generations a second at the start: slow enough to follow single cells.
const FIRST_RATE: f64 = 3.0;
/// The speed rises towards the user's own, or to this if that is greater.
const MAX_RATE: f64 = 360.0;
/// Late in the move, time runs up to so many times faster. A young soup is an even noise from far
/// off, and this ages it until its fires stand apart.
const SURGE: f64 = 10.0;
/// A longer frame is a stall, such as a shader being compiled, and must not skip part of the move.
const LONGEST_FRAME_SECS: f64 = 0.25;

pub struct Intro {
    /// The user's speed, which the player gets back at the end.
    pub speed: Speed,
    elapsed_secs: f64,
    last_frame: Option<f64>,
}

impl Intro {
    pub fn new(speed: Speed) -> Self {
        Self { speed, elapsed_secs: 0.0, last_frame: None }
    }

    /// Moves on to `now`, in seconds on any clock, and says whether the move has ended.
    pub fn advance(&mut self, player: &mut Player, now: f64) -> bool {
        let frame_secs = self.last_frame.replace(now).map_or(0.0, |last| now - last);
        if player.timeline.world().is_loaded() {
            self.elapsed_secs += frame_secs.min(LONGEST_FRAME_SECS);
        }
        let time = ((self.elapsed_secs - HOLD_SECS) / MOVE_SECS).clamp(0.0, 1.0);
        let eased = time * time * (3.0 - 2.0 * time);
        player.camera.pull_back(eased);
        let (first, last) = (FIRST_RATE.min(self.speed.rate()), MAX_RATE.min(self.speed.rate()));
        let surge = 1.0 + (SURGE - 1.0) * (PI * time.powi(3)).sin().powi(2);
        let rate = first * (last / first).powf(eased) * surge;
        player.running.speed = Speed::PerSecond(rate.round().max(first));
        time == 1.0
    }

    /// Leaves the camera where it is, and gives the speed back.
    pub fn end(self, player: &mut Player) {
        player.camera.end_pull_back();
        player.set_speed(self.speed);
    }
}
