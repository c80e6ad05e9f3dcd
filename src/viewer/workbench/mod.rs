//! The model behind the window: it carries out commands, and does each frame's work.
//!
//! The [`Workbench`] only connects its parts, each of which owns its state and knows nothing of it:
//!
//! | Part | What it owns |
//! |---|---|
//! | [`Session`] | The world on the screen, and the notices |
//! | [`Editor`] | The tool, the pattern in hand and the selection |
//! | [`CommandQueue`] | The commands that wait for the device |
//! | [`Readbacks`] | The requests for cells and screenshots |
//! | [`Autosave`] | What has been saved, and when the next save is due |
//! | [`Recovery`] | A copy of the cells, for when the device fails or the engine changes |
//! | [`LessonBridge`] | What goes to the classroom |
//! | [`Shows`] | The opening move, and the settings that a scene has displaced |
//! | [`RecordingControls`] | What a recording needs to name its world |
//! | [`Studio`] | The film that is being composed, and its export |
//! | [`Lab`] | The census of the world, and the atlas of rules |
//!
//! `dispatch.rs` hands each command to a part, and `results.rs` each result that comes back from the
//! engine or the disk. `engine_choice.rs` moves the world to the engine that the settings name, and
//! `saving.rs` has it saved. This folder may use all of `viewer` but the panels and the input.

mod atlas;
mod autosave;
mod command_queue;
mod deadline;
mod dispatch;
mod engine_choice;
mod exercise_link;
mod experiments;
mod film_making;
mod lesson_bridge;
mod opening;
#[cfg(any(test, target_family = "wasm"))]
mod page;
mod readbacks;
mod recording_controls;
mod recovery;
mod results;
mod saving;
mod shows;

use std::time::Duration;

use eframe::egui;

use super::action::Tab;
use super::classroom::Delivery;
use super::editor::{Editor, Tool};
use super::lab::Lab;
use super::platform::{self, IoTasks};
use super::player::{Fit, Player, Screen, Target};
use super::session::{Change, Session, empty_world};
use super::studio::Studio;
use super::{LongTask, Speed, Summary, UiState, wording};
use crate::formats;
use crate::gpu::{Gpu, GpuError};
use crate::life::{NoRoom, Rule};
use crate::locale::{Language, tr};
use crate::render::Frame;
use crate::store::{Drawings, Notes, SavedWorld, WorldFile, WorldKind};
use crate::view::Point;
use crate::world::WorldError;
use crate::world::timeline::Moment;
use autosave::Autosave;
use command_queue::CommandQueue;
use lesson_bridge::LessonBridge;
use readbacks::{ReadbackRequest, Readbacks};
use recording_controls::RecordingControls;
use recovery::Recovery;
use shows::Shows;

#[cfg(not(target_family = "wasm"))]
pub use lesson_bridge::is_exercise;
pub use opening::{Opening, Preferences};
#[cfg(any(test, target_family = "wasm"))]
pub use page::Visit;

pub struct Workbench {
    pub session: Session,
    pub editor: Editor,
    pub ui_state: UiState,
    pub io_tasks: IoTasks,
    pub studio: Studio,
    pub lab: Lab,
    commands: CommandQueue,
    readbacks: Readbacks,
    autosave: Autosave,
    recovery: Recovery,
    pub(super) lesson: LessonBridge,
    recording: RecordingControls,
    pub(super) shows: Shows,
    #[cfg(any(test, target_family = "wasm"))]
    address: page::Address,
    preferences: Preferences,
    /// The earlier drawings, as they were last listed.
    drawings: Drawings,
    /// The start-up soup, while the lesson view has covered it ever since the start. It is not
    /// saved, and starts to run when the lesson is closed.
    unseen_soup: Option<Moment>,
}

impl Workbench {
    pub fn new(
        ctx: &egui::Context,
        target: Target,
        opening: Opening,
        mut preferences: Preferences,
    ) -> Result<Self, WorldError> {
        let is_show = preferences.is_looping;
        let is_resumed = !matches!(opening, Opening::Given(_)) && preferences.show.is_none();
        // `settings` are compared with what is shown later, so a lesson that `--lesson` opens is saved.
        preferences.settings.shows_lesson &= is_resumed || preferences.shows_lesson;
        let Preferences { settings, max_memory, closes_when_full, .. } = preferences;
        let (first, given_soup) = match &opening {
            Opening::Given(start) => (start.clone(), start.setup.origin.soup()),
            Opening::Usual(start) => (start.clone(), None),
            // Start empty and open the real world afterwards, so that a failure is a notice and
            // not a fatal error.
            Opening::Remembered(..) => (empty_world(max_memory), None),
        };
        let speed = Speed::of_rate(settings.generations_per_sec);
        let player = Player::new(
            target,
            settings.engine.engines(target.0, closes_when_full),
            Moment::first(first),
            speed,
            settings.shown_look(),
        )?;
        let mut session = Session::new(player, settings.density, max_memory);
        session.density = given_soup.map_or(session.density, |soup| soup.density);
        session.right_density = given_soup.and_then(|soup| soup.right_density);
        let language = settings.language.unwrap_or_else(Language::of_system);
        let shows_hint =
            matches!(opening, Opening::Usual(_)) && !settings.has_seen_hint && !is_show;
        let mut workbench = Self {
            session,
            editor: Editor::default(),
            ui_state: UiState { language, shows_hint, ..UiState::default() },
            io_tasks: IoTasks::new(ctx),
            studio: Studio::default(),
            lab: Lab::default(),
            commands: CommandQueue::default(),
            readbacks: Readbacks::default(),
            autosave: Autosave::new(preferences.store.clone(), settings, !is_show),
            recovery: Recovery::default(),
            lesson: LessonBridge::default(),
            recording: RecordingControls {
                closes_when_full,
                saved_as: None,
                output: Default::default(),
            },
            shows: Shows::default(),
            #[cfg(any(test, target_family = "wasm"))]
            address: Default::default(),
            preferences,
            drawings: Drawings::default(),
            unseen_soup: None,
        };
        workbench.begin(opening);
        Ok(workbench)
    }

    fn begin(&mut self, opening: Opening) {
        self.autosave.worlds.adopt(&self.session.now(), WorldKind::Watched, None);
        let mut is_running = !self.preferences.is_paused;
        let shows_lesson = self.preferences.shows_lesson || self.preferences.settings.shows_lesson;
        // A soup that nobody has asked for, and that the camera shows all of.
        let mut is_usual_soup = false;
        match opening {
            Opening::Given(start) => {
                Fit::of_start(&start).inspect(|fit| self.session.player.camera.fit(*fit));
                self.lesson.note_given_world(&self.session.now());
                let notes = std::mem::take(&mut self.preferences.notes);
                self.show_notes(notes);
            }
            Opening::Usual(_) => {
                is_usual_soup = true;
                self.unseen_soup = shows_lesson.then(|| self.session.now());
                self.autosave.latest = self.unseen_soup.clone();
            }
            Opening::Remembered(file, world) => {
                is_running &= world.is_running && !file.kind.is_own_work();
                self.autosave.latest = Some(world.moment.clone());
                is_usual_soup = file.kind == WorldKind::Watched
                    && world.camera.is_none()
                    && world.moment.start().setup.origin.soup().is_some()
                    && Fit::of_start(world.moment.start()).is_none();
                self.open_saved(world, file.kind, Some(file));
                // The remembered density is the user's, unless the rule or the scene has its own.
                if self.session.player.timeline.rule() == Rule::LIFE
                    && self.session.scene().is_none()
                {
                    self.session.density = self.session.usual_density;
                }
                self.session.player.timeline.forget_undo();
            }
        }
        self.follow_scene();
        self.preferences.first_style = None;
        if let Some(zoom) = self.preferences.zoom {
            self.session
                .player
                .camera
                .set_zoom(zoom, Point::of_cell(self.preferences.focus.unwrap_or_default()));
        } else if is_usual_soup {
            self.session.player.camera.fit(Fit::Snug);
            let is_watched = is_running && !shows_lesson && self.preferences.show.is_none();
            if is_watched && self.preferences.plays_intro {
                self.begin_intro();
            }
        }
        for variation in std::mem::take(&mut self.preferences.variations) {
            self.add_companion(variation, &self.session.now(), None);
        }
        self.session.player.set_looping(self.preferences.is_looping);
        self.session.player.set_running(is_running);
        self.restore_composition();
        let Preferences { store, set_aside, board, .. } = &mut self.preferences;
        let board = board.take().or_else(|| store.as_ref()?.lesson(set_aside));
        self.lesson.deliveries.extend(board.map(Delivery::FirstBoard));
        set_aside.iter().for_each(|file| self.session.notices.warn(wording::set_aside(file)));
        if shows_lesson {
            self.toggle_lesson();
        }
        if let Some(show) = self.preferences.show.take() {
            self.begin_show(show);
        }
        self.follow_timeline();
        self.show_title();
        if self.preferences.races_metapixels {
            self.speed_up_for_metapixels();
        }
    }

    /// Opens a saved world or a link. If it lacks its cells and a replay would be slow, it opens at its
    /// start, with an offer to catch up.
    fn open_saved(&mut self, world: SavedWorld, kind: WorldKind, file: Option<WorldFile>) {
        let is_quick = world.is_quick_to_open();
        let SavedWorld { moment, cells, camera, region, notes, tool, .. } = world;
        // A drag must not draw unless the user has chosen to, or there is nothing to look at.
        let is_blank = moment.start().setup.origin.is_empty() && !moment.entry.is_drawn_on;
        self.editor.set_tool(tool.unwrap_or(if is_blank { Tool::Draw } else { Tool::Move }));
        self.autosave.worlds.adopt(&moment, kind, file);
        self.autosave.worlds.set_notes(&moment, notes);
        let fit = Fit::of_start(moment.start()).unwrap_or(Fit::usual(moment.entry.topology));
        self.recovery.keep(&moment, cells.clone());
        let shown = if is_quick { moment.clone() } else { moment.at(0) };
        self.session.player.navigate(|timeline| timeline.open(shown, cells));
        self.follow_timeline();
        self.autosave.catch_up = (!is_quick).then_some(moment);
        let Session { player, .. } = &mut self.session;
        match (camera, region) {
            (Some(camera), Some(size)) => {
                player.camera.place(camera);
                player.camera.fit(Fit::Region { center: camera.center, size });
            }
            (Some(camera), None) => player.camera.place(camera),
            (None, _) => player.camera.fit(fit),
        }
    }

    /// Gives the world that has just been opened the notes of its file, and shows them.
    fn show_notes(&mut self, notes: Notes) {
        self.follow_timeline();
        self.ui_state.shows_notes = !notes.is_empty();
        self.autosave.worlds.set_notes(&self.session.now(), notes);
    }

    pub fn gpu(&self) -> &Gpu {
        self.session.player.gpu()
    }

    pub fn ctx(&self) -> &egui::Context {
        &self.io_tasks.ctx
    }

    /// Does one frame's work, and gives a frame for each pane. With no screen, as when the window is hidden,
    /// there is none.
    pub fn play(&mut self, screen: Option<Screen>) -> Result<Vec<Frame>, GpuError> {
        self.receive_reports();
        self.follow_timeline();
        self.run_queue();
        if self.unseen_soup.take_if(|_| !self.ui_state.shows_lesson) == Some(self.session.now()) {
            self.session.player.set_running(!self.preferences.is_paused);
        }
        self.save_when_due();
        self.follow_engine_choice();
        self.readbacks.start_next(&mut self.session.player, self.editor.selection.rect);
        if screen.is_some() {
            self.play_intro();
        }
        self.work_on_experiments()?;
        let player = &mut self.session.player;
        player.is_being_drawn_on = self.editor.drag.is_some();
        player.compiler.is_deferred = self.ui_state.tab == Some(Tab::World);
        let output = player.play(screen)?;

        output.readback.into_iter().for_each(|result| self.receive_readback(result));
        if let Some(error) = self.session.player.timeline.take_error() {
            self.session.player.set_running(false);
            self.session.notices.warn(wording::world_error(&error));
        }
        if self.session.player.recorder.as_ref().is_some_and(|recorder| recorder.has_ended()) {
            self.toggle_recording();
        }
        let is_full = self.no_room().is_some();
        if self.no_room().is_some_and(NoRoom::has_grid) && self.preferences.closes_when_full {
            self.session.close_edges();
        } else {
            self.play_loop(output.has_settled || is_full);
        }
        Ok(output.frames)
    }

    /// Tells each part how the timeline has moved. It must follow whatever may have moved it.
    fn follow_timeline(&mut self) {
        let change = self.session.take_change();
        self.editor.follow(&change);
        self.autosave.follow(&change, self.editor.tool, &mut self.io_tasks);
        let Change { before, now, .. } = &change;
        if before.shares_entry(now) {
            return;
        }
        self.dismiss_hint();
        self.ui_state.shows_notes = false;
        #[cfg(any(test, target_family = "wasm"))]
        self.address.follow(&change);
        // A surprise that is found late must not replace what the user has opened or drawn meanwhile.
        self.lab.atlas.wants_surprise = false;
        if !before.shares_start(now) {
            self.lab.atlas.is_open = false;
            self.end_intro();
            self.follow_scene();
            self.show_title();
        }
        if !before.shares_start(now) || before.edits_missing_from(now).next().is_some() {
            self.list_drawings(false);
        }
    }

    fn show_title(&self) {
        let scene = self.session.scene().map(|scene| tr!(self.ui_state.language, scene.title_id()));
        let name = scene.or(self.session.now().start().name.clone());
        let title = match name.filter(|_| !self.ui_state.has_show) {
            Some(name) => format!("{} – Lifescope", formats::printable(&name)),
            None => "Lifescope".to_owned(),
        };
        platform::set_title(self.ctx(), title);
    }

    /// Carries on in another window and on another device, after this one has failed.
    pub fn move_to(&mut self, ctx: &egui::Context, target: Target) -> Result<(), WorldError> {
        self.io_tasks.ctx = ctx.clone();
        self.lab.atlas.forget_device();
        if let Some(recorder) = self.session.player.recorder.take() {
            self.io_tasks.finish_recording(recorder);
        }
        self.recovery.move_to(target, self.engines_on(target.0), &mut self.session)?;
        self.editor.drag = None;
        self.follow_timeline();
        self.show_title();
        Ok(())
    }

    #[cfg(test)]
    pub fn back_up_now(&mut self) {
        self.recovery.deadline.set(Some(Duration::ZERO));
    }

    /// How soon there is more to do or to show. `None` if only input can change anything.
    pub fn next_frame_in(&mut self) -> Option<Duration> {
        let has_work = !self.readbacks.is_empty()
            || (!self.commands.is_empty() && !self.commands.is_reading)
            || self.session.has_change()
            || self.shows.plays_intro()
            || self.lab.has_work()
            || self.wants_other_engine();
        let delays = [
            has_work.then_some(Duration::ZERO),
            self.session.player.next_frame_in(),
            self.session.notices.expire(),
            self.autosave.deadline.time_left(),
            self.recovery.deadline.time_left(),
            self.io_tasks.is_awaited().then_some(Duration::from_millis(100)),
            self.studio.export.as_ref().map(|_| Duration::from_millis(500)),
        ];
        delays.into_iter().flatten().min()
    }

    /// Why an open world cannot grow any further. `None` once an edit or a seek is under way.
    fn no_room(&self) -> Option<NoRoom> {
        let timeline = &self.session.player.timeline;
        timeline.world().no_room().filter(|_| timeline.is_settled())
    }

    /// What the user is waiting for, and how much of it is done.
    fn long_task(&self) -> Option<(LongTask, f64)> {
        let (player, timeline) = (&self.session.player, &self.session.player.timeline);
        let is_awaited = self.readbacks.iter().next().is_some_and(ReadbackRequest::is_awaited);
        let readback = player.readback.as_ref().filter(|_| is_awaited);
        let seek =
            timeline.seek_progress().filter(|_| !timeline.is_settled() || !player.is_running());
        (timeline.world().loading_progress().map(|done| (LongTask::Loading, done)))
            .or(seek.map(|(goal, done)| (LongTask::GoingTo(goal), done)))
            .or(readback.map(|readback| (LongTask::Readback, readback.progress())))
            .or((!self.commands.is_empty()).then_some((LongTask::Readback, 0.0)))
            .or(self.io_tasks.is_awaited().then_some((LongTask::FileIo, 0.0)))
    }

    pub fn summary(&self) -> Summary<'_> {
        let (player, timeline) = (&self.session.player, &self.session.player.timeline);
        Summary {
            ui_state: self.ui_state,
            now: timeline.now(),
            generation: timeline.world().generation(),
            count: timeline.world().count(),
            populations: &player.population.samples,
            is_running: player.is_running(),
            is_auto_paused: player.running.is_auto_paused(timeline),
            speed: player.speed(),
            generations_per_sec: player.running.meter.rate(),
            grid_cells: timeline.world().extent().area(),
            frame_times: player.frame_timer.times(),
            long_task: self.long_task(),
            no_room: self.no_room(),
            catch_up: self.autosave.catch_up.as_ref().map(|goal| goal.generation),
            can_undo: timeline.can_undo() || self.undo_puts_back(),
            can_redo: timeline.can_redo(),
            engine: player.engine(),
            can_use_gpu: player.gpu().can_compute(),
            look: player.look,
            settings: &self.preferences.settings,
            density: self.session.density,
            right_density: self.session.right_density,
            shape: self.session.shape,
            scene: self.session.scene(),
            notes: self.autosave.worlds.notes(&timeline.now()),
            is_looping: player.is_looping(),
            is_untouched_soup: self.session.is_untouched_soup(),
            view: player.pointed_view(),
            pane: player.layout.pointed(),
            ensemble: &player.companions.ensemble,
            lab: &self.lab,
            follows_subject: player.camera.follows_subject(),
            shows_all: player.camera.shows_all(),
            map: player.mapper.map(),
            recorded: player.recorder.as_ref().map(|recorder| recorder.frames()),
            recording_output: self.recording.output,
            studio: &self.studio,
            screening: None,
            editor: &self.editor,
            notices: &self.session.notices,
            drawings: &self.drawings,
        }
    }
}
