//! The wall: one world after another under the director, who gives the camera to whoever touches it.
//!
//! Each world has a player of its own, which goes with it, so nothing builds up however long it runs.

use super::playlist::{Exhibit, Playlist};
use super::visitor::Visitor;
use super::{Picture, Projector, Turn};
use crate::film::{Caption, Captioner, Director, Page, TICKS_A_SECOND, Words, eased};
use crate::locale::{Language, phrase};
use crate::render::Overlay;
use crate::viewer::Command;
use crate::viewer::player::{Player, Screen, Speed};
use crate::world::WorldError;

/// In seconds.
const CROSS_FADE: f64 = 3.0;
const UNTOUCHED: f64 = 30.0;
const CAPTION: std::ops::Range<f64> = 2.5..9.5;
const INVITATION: std::ops::Range<f64> = 10.0..14.5;
/// A world that has been painted on this often makes way for the next, even while it is being touched.
const MOST_EDITS: usize = 20_000;

pub(super) struct Wall {
    playlist: Playlist,
    /// The index of the next exhibit.
    next: usize,
    /// The last is the present one. Another is there while that fades in over it.
    stages: Vec<Stage>,
    pub visitor: Visitor,
    /// When the present world was last touched, until the director has it back.
    touched_at: Option<f64>,
    wants_next: bool,
}

struct Stage {
    player: Player,
    director: Director,
    captions: Vec<Caption>,
    captioner: Captioner,
    /// The seconds for which it has been seen.
    age: f64,
}

impl Wall {
    pub fn new(playlist: Playlist) -> Self {
        let (next, stages, visitor, touched_at, wants_next) = Default::default();
        Self { playlist, next, stages, visitor, touched_at, wants_next }
    }

    pub fn drop_players(&mut self) {
        self.stages.clear();
    }

    pub fn player(&self) -> Option<&Player> {
        self.stages.last().map(|stage| &stage.player)
    }

    pub fn skip(&mut self) {
        self.wants_next = true;
    }

    pub fn is_visited(&self) -> bool {
        self.touched_at.is_some()
    }

    pub fn visit(&mut self, command: &Command, now: f64) {
        let stage = self.stages.last_mut();
        if stage.is_some_and(|stage| self.visitor.act(command, &mut stage.player)) {
            self.touched_at = Some(now);
        }
    }

    /// `invites` says whether its captions ask passers-by to touch it.
    pub fn play(
        &mut self,
        projector: &Projector,
        turn: Turn,
        languages: &[Language],
        (is_paused, invites): (bool, bool),
    ) -> Result<Vec<Picture>, WorldError> {
        let is_left = self.touched_at.take_if(|at| turn.now - *at >= UNTOUCHED).is_some();
        if let Some(stage) = self.stages.last_mut().filter(|_| is_left) {
            stage.director.take_back(stage.player.camera.current());
            self.visitor = Visitor::default();
        }
        let is_over = |stage: &Stage| {
            let is_seen = stage.director.is_done() && self.touched_at.is_none();
            is_seen || stage.player.timeline.now().entry.depth > MOST_EDITS
        };
        if self.stages.last().is_none_or(is_over) | std::mem::take(&mut self.wants_next) {
            (self.next, self.touched_at) = (self.next + 1, None);
            let mut stage = Stage::new(projector, self.playlist.exhibit(self.next - 1), invites)?;
            // Time stands still in a pause, and so would the fade.
            stage.age = if is_paused { CROSS_FADE } else { 0.0 };
            self.stages.push(stage);
        }
        let is_opaque = self.stages.last().is_some_and(|stage| stage.age >= CROSS_FADE);
        self.stages.drain(..self.stages.len().saturating_sub(if is_opaque { 1 } else { 2 }));

        let last = self.stages.len() - 1;
        let stages = self.stages.iter_mut().enumerate();
        let pictures = stages.map(|(index, stage)| {
            if stage.player.running.is_on() == is_paused {
                stage.player.set_running(!is_paused);
            }
            stage.play(turn, languages, index == last && self.touched_at.is_some())
        });
        pictures.collect()
    }
}

impl Stage {
    fn new(projector: &Projector, exhibit: Exhibit, invites: bool) -> Result<Self, WorldError> {
        let mut player = projector.player(&exhibit.setup, exhibit.look)?;
        player.running.may_auto_pause = false;
        let invitation = invites.then(|| (Words::of(&phrase!("wall-invitation")), INVITATION));
        let captions =
            [(exhibit.caption, CAPTION)].into_iter().chain(invitation).map(|(words, secs)| {
                Caption {
                    size: 0.8,
                    ..Caption::new(words, secs.start * TICKS_A_SECOND..secs.end * TICKS_A_SECOND)
                }
            });
        Ok(Self {
            player,
            director: Director::new(exhibit.speed, exhibit.ripens),
            captions: captions.collect(),
            captioner: Captioner::default(),
            age: 0.0,
        })
    }

    fn play(
        &mut self,
        turn: Turn,
        languages: &[Language],
        is_visited: bool,
    ) -> Result<Picture, WorldError> {
        let Self { player, director, .. } = self;
        let (size, grid) = (turn.screen.size, player.timeline.world().place());
        let elapsed = if player.timeline.world().is_loaded() { turn.elapsed } else { 0.0 };
        self.age += elapsed;
        let speed = if is_visited {
            player.camera.keep_within(grid);
            director.speed_at(player.camera.current().zoom, grid, size)
        } else {
            let share = player.running.slow_motion().map_or(0.0, |(share, _)| share);
            let (camera, speed) =
                director.direct(player.timeline.world_mut(), share, size, elapsed);
            player.camera.place(camera);
            speed
        };
        player.running.speed = Speed::PerSecond(speed);
        let opacity = eased(self.age / CROSS_FADE);
        player.set_opacity(opacity);
        let frame = player.play(Some(Screen::bare(size)))?.frames.pop();
        player.timeline.take_error().map_or(Ok(()), Err)?;

        let mut overlay = Overlay::default();
        if let Some(view) = player.view().filter(|_| !is_visited) {
            let place = (player.timeline.world_mut(), &view, Page::new(&view, true));
            self.captioner.add(
                &mut overlay,
                (&self.captions, self.age * TICKS_A_SECOND),
                place,
                languages,
            );
        }
        Ok(Picture { frame, overlay, opacity })
    }
}
