//! All that the window works on: a player, an editor, and the files around them.

mod alarm;
mod backup;
mod commands;
mod editing;
mod exchange;
mod known;
#[cfg(target_family = "wasm")]
mod links;
mod memory;
mod opening;
mod recording;
mod teaching;
mod wishes;
mod worlds;

use std::collections::VecDeque;
use std::path::PathBuf;
use std::time::Duration;

use eframe::egui;

pub use opening::{Opening, Preferences};

use super::action::Tab;
use super::classroom::Delivery;
use super::editor::Editor;
use super::notices::Notices;
use super::platform::{self, Errands};
use super::player::{Player, Screen};
use super::{Chore, Chrome, Summary, wording};
use crate::formats;
use crate::gpu::{Gpu, GpuError};
use crate::life::{Density, Size};
use crate::render::{Camera, Frame};
use crate::store::{SavedWorld, Settings, Slot};
use crate::world::NoRoom;
use crate::world::timeline::Moment;
use backup::Backup;
use memory::Memory;
use wishes::Wish;

pub struct Workbench {
    pub player: Player,
    pub editor: Editor,
    pub chrome: Chrome,
    pub errands: Errands,
    /// For the classroom to take.
    pub deliveries: Vec<Delivery>,
    /// In pixels. Keys come before their frame is drawn, when the view may have an older size.
    pub window_size: Size,
    notices: Notices,
    ctx: egui::Context,
    preferences: Preferences,
    /// That of a random fill.
    density: Density,
    memory: Memory,
    backup: Backup,
    /// What waits for cells from the device. The first is being fetched.
    wishes: VecDeque<Wish>,
    /// Where a reopened world had got to, if that takes long to reach again.
    catch_up: Option<(Moment, Option<Slot>)>,
    /// The moment that the page's address holds.
    #[cfg(target_family = "wasm")]
    linked: Option<Moment>,
    /// The last file that was saved, with the moment that it holds.
    saved_as: Option<(Moment, PathBuf)>,
    drawings: Vec<(Slot, SavedWorld)>,
    /// The moment and the camera of the last frame.
    seen: Moment,
    seen_from: Option<Camera>,
}

impl Workbench {
    pub fn gpu(&self) -> &Gpu {
        self.player.pacer().gpu()
    }

    /// Does one frame's work. With no screen, as when the window is hidden, there is no frame.
    pub fn play(&mut self, screen: Option<Screen>) -> Result<Option<Frame>, GpuError> {
        while let Some(report) = self.errands.next_report() {
            self.receive(report);
        }
        self.notice_change_of_world();
        #[cfg(target_family = "wasm")]
        self.drop_stale_link();
        self.remember_when_due();
        self.back_up_when_due();
        self.order_fetch();
        self.player.is_being_drawn_on = self.editor.drag.is_some();
        self.player.compiling.is_put_off = self.chrome.tab == Some(Tab::World);
        let played = self.player.play(screen)?;

        played.fetched.into_iter().for_each(|fetched| self.grant_wish(fetched));
        if let Some(error) = self.player.timeline.take_refusal() {
            self.player.set_running(false);
            self.notices.trouble(wording::world_error(&error));
        }
        if self.player.recorder.as_ref().is_some_and(|recorder| recorder.has_ended()) {
            self.toggle_recording();
        }
        let is_full = self.no_room().is_some();
        if is_full && self.preferences.closes_when_full {
            self.close_edges();
        } else if played.is_lull || (is_full && self.preferences.is_looping) {
            self.sow(None);
            self.player.set_running(true);
            self.player.timeline.forget_undo();
        }
        Ok(played.frame)
    }

    fn notice_change_of_world(&mut self) {
        let now = self.player.timeline.now();
        let before = std::mem::replace(&mut self.seen, now.clone());
        let camera = std::mem::replace(&mut self.seen_from, self.player.rig.resting_place());
        self.catch_up.take_if(|(goal, _)| {
            !goal.at(0).shares_chapter(&now) || now.generation >= goal.generation
        });
        let grid = now.chapter.space.size().map(Size::centred);
        self.editor.selection =
            self.editor.selection.and_then(|rect| rect.intersection(grid.unwrap_or(rect)));
        if !before.shares_start(&now) {
            self.editor.selection = None;
            self.show_title();
            self.remember_left(before, camera);
            if self.chrome.tab == Some(Tab::Files) {
                self.list_drawings();
            }
        }
    }

    #[cfg(target_family = "wasm")]
    pub fn wake(&self) {
        self.ctx.request_repaint();
    }

    fn show_title(&self) {
        let title = match self.player.timeline.now().start().name.as_deref() {
            Some(name) => format!("{} – Lifescope", formats::printable(name)),
            None => "Lifescope".to_owned(),
        };
        platform::set_title(&self.ctx, title);
    }

    /// How soon there is more to do or to show. `None` if only input can change anything.
    pub fn next_frame_in(&mut self) -> Option<Duration> {
        let is_stale =
            !self.wishes.is_empty() || !self.seen.shares_chapter(&self.player.timeline.now());
        let delays = [
            is_stale.then_some(Duration::ZERO),
            self.player.next_frame_in(),
            self.notices.expire(),
            self.memory.alarm.time_left(),
            self.backup.alarm.time_left(),
            self.errands.is_awaited().then_some(Duration::from_millis(100)),
        ];
        delays.into_iter().flatten().min()
    }

    fn settings(&self) -> Settings {
        Settings {
            generations_per_sec: self.player.speed().rate(),
            look: self.player.look,
            ..self.preferences.settings
        }
    }

    /// Why an open world has stopped, unless a way on has been chosen.
    fn no_room(&self) -> Option<NoRoom> {
        self.player.timeline.world().no_room().filter(|_| self.player.timeline.is_settled())
    }

    fn chore(&self) -> Option<(Chore, f64)> {
        let timeline = &self.player.timeline;
        let fetch =
            self.player.fetch.as_ref().filter(|_| self.wishes.front().is_some_and(Wish::is_user_s));
        let journey =
            timeline.journey().filter(|_| !timeline.is_settled() || !self.player.is_running());
        (timeline.world().loading_progress().map(|done| (Chore::Loading, done)))
            .or(journey.map(|(goal, done)| (Chore::GoingTo(goal), done)))
            .or(fetch.map(|fetch| (Chore::Fetching, fetch.progress())))
            .or(self.errands.is_awaited().then_some((Chore::Filing, 0.0)))
    }

    pub fn summary(&self) -> Summary<'_> {
        let (player, timeline) = (&self.player, &self.player.timeline);
        Summary {
            chrome: self.chrome,
            now: timeline.now(),
            generation: timeline.world().generation(),
            count: timeline.world().count(),
            populations: player.populations(),
            is_running: player.is_running(),
            has_halted: player.has_halted(),
            speed: player.speed(),
            generations_per_sec: player.generations_per_sec(),
            chore: self.chore(),
            no_room: self.no_room(),
            catch_up: self.catch_up.as_ref().map(|(goal, _)| goal.generation),
            can_undo: timeline.can_undo(),
            can_redo: timeline.can_redo(),
            look: player.look,
            density: self.density,
            view: player.view(),
            recorded: player.recorder.as_ref().map(|recorder| recorder.frames()),
            editor: &self.editor,
            notices: &self.notices,
            drawings: &self.drawings,
        }
    }
}
