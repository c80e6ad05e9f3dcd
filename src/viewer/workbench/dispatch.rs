//! Hands each command to the part of the workbench that carries it out.

use super::command_queue::WaitsFor;
use super::readbacks::ReadbackRequest;
use super::{Workbench, lesson_bridge};
use crate::life::{Density, Size, Transform};
use crate::locale::{Language, phrase, tr};
use crate::record::png_bytes;
use crate::start::Picture;
use crate::store::{Settings, WorldKind};
use crate::view::{Camera, Look, Mode};
use crate::viewer::action::{Action, Tab};
use crate::viewer::classroom::Request;
use crate::viewer::editor::{DRAWING_ZOOM, Tool};
use crate::viewer::io_report::Dialog;
use crate::viewer::player::Fit;
use crate::viewer::session::empty_world;
use crate::viewer::show::{Playlist, Programme, Show};
use crate::viewer::studio::{self, Change};
use crate::viewer::{Command, Gesture, Intent, LongTask, platform, wording};
use crate::world::timeline::Timeline;

/// How many more drawings are listed each time that the user asks for older ones.
const DRAWINGS_A_PAGE: usize = 12;

impl Workbench {
    /// Carries a command out now, or as soon as those before it are done.
    pub fn dispatch(&mut self, command: Command) {
        let Some(command) = self.offer_to_atlas(command) else { return };
        let player = &mut self.session.player;
        // A stroke stays with the pane in which it began.
        if let Command::Point(Gesture::Hover(Some(at)) | Gesture::Press { at, .. }) = command {
            player.layout.point_at(at);
        }
        // Pixels are converted to cells now, since the camera may move while the command waits.
        let command = match command {
            Command::Point(gesture) => match gesture.mapped(|at| player.cell_at(at)) {
                Some(gesture) => Command::PointAtCell(gesture),
                None => return,
            },
            Command::Do(Action::Undo) if self.undo_puts_back() => {
                Command::Studio(studio::Request::Change(Change::PutBack))
            }
            command => command,
        };
        match self.commands.push(command) {
            Some(command) => self.execute(command),
            None => self.run_queue(),
        }
    }

    /// Carries out the waiting commands whose turn has come.
    pub(super) fn run_queue(&mut self) {
        loop {
            let finished = match &self.session.player {
                _ if self.readbacks.iter().any(ReadbackRequest::is_awaited) => WaitsFor::Nothing,
                player if player.owes_steps() => WaitsFor::Transfers,
                player if player.is_behind() => WaitsFor::Steps,
                _ => WaitsFor::Seek,
            };
            let Some(command) = self.commands.pop(finished) else { return };
            self.execute(command);
        }
    }

    fn execute(&mut self, command: Command) {
        self.session.pixels_per_point = self.ctx().pixels_per_point().into();
        let (session, editor) = (&mut self.session, &mut self.editor);
        match command {
            Command::Do(action) => {
                if action.is_available(&self.summary()) {
                    self.act(action);
                }
            }
            Command::SetSpeed(speed) => session.player.set_speed(speed),
            Command::GoTo(generation) => {
                self.ui_state.asks_generation = false;
                session.go_to(generation);
            }
            Command::Pan(pixels) => session.player.camera.pan(pixels),
            Command::Zoom { factor, at } => {
                let at = at.map(|at| session.player.layout.point_at(at));
                session.player.camera.zoom(factor, at)
            }
            Command::LookAt(point) => session.player.camera.look_at(point),
            Command::Point(_) => self.dispatch(command),
            Command::PointAtCell(gesture) => editor.point(gesture, session),
            Command::MoveCursor { by, selects } => editor.move_cursor(by, selects, session),
            Command::Hold(held) => editor.hold(held, session),
            Command::SetRule(rule) => session.set_rule(rule),
            Command::PickRule(rule) => session.pick_rule(rule),
            Command::ToggleRule { alive, neighbours } => {
                session.set_rule(session.player.timeline.rule().toggled(alive, neighbours))
            }
            Command::SetTopology(topology) => session.set_topology(topology),
            Command::SetDensity(density) => {
                session.set_density(density);
                self.preferences.settings.density = session.usual_density;
            }
            Command::SetRightDensity(density) => session.right_density = density,
            Command::Write(text) => match Picture::of_words(&text) {
                Ok(picture) => self.open_picture(&picture),
                Err(error) => session.notices.warn(wording::picture_error(&error)),
            },
            Command::SetRecordingOutput(output) => self.recording.output = output,
            Command::Studio(request) => self.serve_studio(request),
            // The app gives these to a show, and has a preview begun for them if there is none.
            Command::Scrub(_) | Command::SetVisitorPaints(_) => {}
            Command::Lab(request) => self.serve_lab(request),
            Command::SetShape(shape) => session.set_shape(shape),
            Command::OpenScene(scene) => self.open_scene(scene),
            Command::NewSoup(seed) => session.open_soup(seed),
            Command::SetEngine(engine) => self.preferences.settings.engine = engine,
            Command::SetLook(look) => self.change_colours(|it| it.look = look),
            Command::SetPalette(palette) => self.change_colours(|it| it.set_palette(palette)),
            Command::Read(source, intent) => {
                self.commands.is_reading = true;
                let is_text = self.ui_state.shows_lesson && self.lesson.wants_text;
                self.io_tasks.read(source, if is_text { Intent::Generations } else { intent });
            }
            Command::OpenExercise(fragment) => self.open_exercise(&fragment),
            Command::SaveTo(path) => self.readbacks.push(ReadbackRequest::Save(path)),
            Command::ListDrawings { longer } => self.list_drawings(longer),
            Command::Reopen(file) => {
                if let Some((_, world)) = self.drawings.listed.iter().find(|it| it.0 == file) {
                    self.open_saved(world.clone(), file.kind, Some(file));
                }
            }
            Command::RemoveDrawing(file) => {
                self.autosave.remove_drawing(file, &mut self.io_tasks);
                self.list_drawings(false);
            }
            Command::DismissNotice(index) => session.notices.dismiss(index),
            Command::DismissNotes => self.ui_state.shows_notes = false,
            Command::DismissOffers => self.dismiss_offers(),
            Command::Classroom(request) => self.serve_classroom(request),
            Command::CancelLongTask => self.cancel_long_task(),
        }
        if let Some(cell) = self.editor.picked.take() {
            self.begin_twin(cell);
        }
        self.follow_timeline();
    }

    fn act(&mut self, action: Action) {
        // The welcome hint offers to draw on an empty world. It shows only while the first soup is
        // untouched, so replacing the world loses nothing.
        let wants_page = matches!(action, Action::Use(Tool::Draw) | Action::Show(Tab::Patterns));
        if self.ui_state.shows_hint && wants_page {
            self.dismiss_hint();
            self.session.open(empty_world(self.preferences.max_memory));
            let zoom = 1.25 * DRAWING_ZOOM * self.session.pixels_per_point;
            self.session.player.camera.place(Camera { center: Default::default(), zoom });
            self.editor.set_tool(Tool::Draw);
        }
        if matches!(action, Action::Show(Tab::Gallery | Tab::Film | Tab::Lab)) {
            self.dismiss_hint();
        }
        let (session, editor, ui_state) = (&mut self.session, &mut self.editor, &mut self.ui_state);
        let player = &mut session.player;
        match action {
            Action::ToggleRunning => {
                player.timeline.stop();
                player.set_running(!player.is_running());
            }
            Action::Step(generations) => player.step(generations),
            Action::StepBack => {
                player.set_running(false);
                session.go_to(session.now().generation.saturating_sub(1))
            }
            Action::Rewind => session.rewind(),
            Action::AskGeneration => ui_state.asks_generation ^= true,
            Action::Faster => player.change_speed(true),
            Action::Slower => player.change_speed(false),
            Action::CatchUp => {
                if let Some(goal) = self.autosave.catch_up.take() {
                    player.navigate(|timeline| timeline.open(goal, None));
                }
            }
            Action::CloseEdges => session.close_edges(),
            Action::Use(tool) => editor.select_tool(tool, session),
            Action::ToggleCell => editor.toggle_cell(session),
            Action::Undo | Action::Redo => {
                session.retrace(if action == Action::Undo {
                    Timeline::undo
                } else {
                    Timeline::redo
                });
                session.is_undone |= action == Action::Undo;
                session.notices.withdraw("edits-left-behind");
                editor.drag = None;
                editor.selection.find_floating(&session.now());
            }
            Action::Clear => {
                session.clear();
                if editor.held.is_none() {
                    editor.select_tool(Tool::Draw, session);
                }
            }
            Action::RandomFill => session.open_soup(None),
            Action::Metapixels => self.readbacks.push(ReadbackRequest::Metapixels),
            Action::PickTwin => {
                editor.toggle_picking();
                self.dismiss_hint();
            }
            Action::EndExperiment => player.companions.ensemble = Default::default(),
            Action::TakeCensus => {
                ui_state.tab = Some(Tab::Lab);
                self.begin_census()
            }
            Action::ToggleAtlas => self.toggle_atlas(),
            Action::Surprise => self.lab.atlas.wants_surprise = true,
            Action::SelectAll => editor.select_all(session),
            Action::Copy | Action::Cut if editor.selection.rect.is_some() => {
                self.read_selection(ReadbackRequest::CopySelection { cuts: action == Action::Cut })
            }
            Action::Copy | Action::Cut | Action::CopyRle => {
                self.readbacks.push(ReadbackRequest::CopyAll)
            }
            Action::Paste => {
                editor.clipboard.clone().into_iter().for_each(|it| editor.hold(it, session))
            }
            Action::Transform(transform) => self.transform(transform),
            Action::FillSelection => editor.selection.fill(Density::FULL, session),
            Action::RandomFillSelection => editor.selection.fill(session.density, session),
            Action::EraseSelection => editor.selection.erase(session),
            Action::AdoptRule => {
                let rule = player.timeline.rule();
                session.set_rule(editor.other_rule(rule).unwrap_or(rule))
            }
            Action::ZoomIn => player.camera.zoom(2.0, None),
            Action::ZoomOut => player.camera.zoom(0.5, None),
            Action::Fit => player.camera.fit(Fit::usual(player.timeline.topology())),
            Action::ToggleSubject if player.camera.follows_subject() => {
                player.camera.fit(Fit::Whole)
            }
            Action::ToggleSubject => player.camera.fit(Fit::Subject),
            Action::NextScene => self.open_next_scene(false),
            Action::PreviousScene => self.open_next_scene(true),
            Action::ToggleLoop => self.toggle_loop(),
            Action::ToggleTour | Action::ToggleDirector | Action::TogglePreview
                if ui_state.has_show =>
            {
                self.end_show()
            }
            // Its captions speak of the usual colours.
            Action::ToggleTour => self.begin_show(Show::once(Programme::Tour(Look::default()))),
            Action::ToggleDirector => {
                self.begin_show(Show::once(Programme::Wall(Playlist::gallery())))
            }
            Action::TogglePreview => self.preview(),
            Action::AddKeyframe => self.begin_keyframe(),
            Action::NextMode => {
                self.change_colours(|it| it.look.mode = after(it.look.mode, &Mode::ALL))
            }
            Action::NextPalette if self.preferences.settings.palettes().is_empty() => {
                session.notices.info(phrase!("no-palettes"))
            }
            Action::NextPalette => self.change_colours(Settings::next_palette),
            Action::ToggleGridLines => self.change_colours(|it| it.look.grid_lines ^= true),
            Action::Open | Action::Save => {
                let dialog = if action == Action::Open { Dialog::Open } else { Dialog::Save };
                let (title, language) = (action.name(ui_state.language), ui_state.language);
                self.io_tasks.choose_file(dialog, title, tr!(language, "tab-patterns"));
            }
            Action::Screenshot => self.readbacks.push(ReadbackRequest::Screenshot),
            Action::ToggleRecording => self.toggle_recording(),
            Action::CopyRecordLine => self.recording.copy_command(session, &self.io_tasks.ctx),
            Action::CopyLink => self.readbacks.push(ReadbackRequest::Link),
            Action::Show(tab) => {
                ui_state.tab = (ui_state.tab != Some(tab)).then_some(tab);
                ui_state.missed_dialog.0 = None;
            }
            Action::ToggleLesson => self.toggle_lesson(),
            Action::NextLanguage => {
                ui_state.language = after(ui_state.language, &Language::ALL);
                self.preferences.settings.language = Some(ui_state.language);
                self.show_title();
            }
            Action::ToggleFullscreen => {
                ui_state.is_fullscreen ^= true;
                platform::set_fullscreen(&self.io_tasks.ctx, ui_state.is_fullscreen);
            }
            Action::ToggleHelp => ui_state.shows_help ^= true,
            Action::ToggleTimings => ui_state.shows_timings ^= true,
            Action::WriteReport if ui_state.is_writing_report => {}
            Action::WriteReport => {
                ui_state.is_writing_report = true;
                session.player.set_running(false);
                session.notices.info(phrase!("report-under-way"));
                self.io_tasks.write_report(session.player.gpu(), ui_state.language);
            }
            Action::Escape => self.escape(),
        }
    }

    fn serve_classroom(&mut self, request: Request) {
        match request {
            // Pause, so that the answer is about the cells that stay on the screen.
            Request::Cells => {
                self.session.player.set_running(false);
                self.readbacks.push(ReadbackRequest::Classroom);
            }
            Request::CellsIn(rect) => {
                if !self.readbacks.iter().any(|it| matches!(it, ReadbackRequest::UnderPointer(_))) {
                    self.readbacks.push(ReadbackRequest::UnderPointer(rect));
                }
            }
            Request::Load(load) => {
                if std::mem::take(&mut self.ui_state.shows_lesson) {
                    self.session.notices.info(phrase!("lesson-needs-room"));
                }
                lesson_bridge::load(load, &mut self.session);
            }
            Request::Send(load) => {
                self.ui_state.shows_lesson = false;
                lesson_bridge::load(load, &mut self.session);
                self.autosave.worlds.adopt(&self.session.now(), WorldKind::Drawn, None);
            }
            Request::SetRule(rule) => self.session.set_rule(rule),
            Request::Do(action) => self.act(action),
            Request::SavePictures { name, pages } => {
                for page in pages {
                    self.io_tasks.save_new(name.clone(), "png", move || png_bytes(&page.into()))
                }
            }
            Request::SaveGrid { name, subject } => {
                let file = lesson_bridge::exercise_file(subject);
                self.io_tasks.save_new(name, "rle", move || Ok(file.to_rle().into_bytes()))
            }
        }
    }

    /// Turns the pattern in hand, or else the selection.
    fn transform(&mut self, transform: Transform) {
        match &mut self.editor.held {
            Some(held) => {
                held.transform(transform);
                self.session.player.camera.make_room_for(held.frame());
            }
            None => self.read_selection(ReadbackRequest::TransformSelection(transform)),
        }
    }

    /// Gets the selected cells for a request: at once if they are floating, and else by a
    /// readback.
    fn read_selection(&mut self, request: ReadbackRequest) {
        let now = self.session.now();
        match self.editor.selection.floating_cells(&now) {
            Some(cells) => self.receive_cells(request, now, Some(cells)),
            None => self.readbacks.push(request),
        }
    }

    fn change_colours(&mut self, change: impl FnOnce(&mut Settings)) {
        change(&mut self.preferences.settings);
        self.session.player.look = self.preferences.settings.shown_look();
    }

    pub(super) fn toggle_recording(&mut self) {
        let size = self.ui_state.window_size.unwrap_or(Size::square(1));
        self.recording.toggle(size, &mut self.session, &mut self.io_tasks);
    }

    /// Opens or closes the lesson view. The world behind it is paused.
    pub(super) fn toggle_lesson(&mut self) {
        self.ui_state.shows_lesson ^= true;
        self.editor.drag = None;
        self.session.player.set_running(false);
        self.lesson.offer_exercise(&self.session.now());
    }

    /// Reads the list of drawings again if it is in view, as long as it was or `longer`.
    pub(super) fn list_drawings(&mut self, longer: bool) {
        if self.ui_state.tab == Some(Tab::Files) {
            let least = (self.drawings.listed.len() + usize::from(longer)).max(1);
            let most = least.next_multiple_of(DRAWINGS_A_PAGE);
            self.autosave.list_drawings(most, &self.session.now(), &mut self.io_tasks);
        }
    }

    /// Ends a seek where it is, and drops the exports that wait. Waiting edits are then made.
    pub(super) fn cancel_long_task(&mut self) {
        let player = &mut self.session.player;
        self.readbacks.cancel(player);
        self.commands.is_reading = false;
        self.commands.drop_exports();
        if player.timeline.seek_progress().is_some() && !self.cancel_engine_change() {
            self.session.seek(Timeline::cancel_seek);
        }
    }

    pub(super) fn dismiss_hint(&mut self) {
        self.preferences.settings.has_seen_hint |= std::mem::take(&mut self.ui_state.shows_hint);
    }

    fn dismiss_offers(&mut self) {
        self.dismiss_hint();
        self.ui_state.shows_notes = false;
        self.autosave.drop_catch_up(&self.session.now());
    }

    /// Each press closes or drops one thing, the most recent kind first.
    fn escape(&mut self) {
        let is_waiting =
            matches!(self.long_task(), Some((LongTask::GoingTo(_) | LongTask::Readback, _)));
        let (ui_state, editor, notices) =
            (&mut self.ui_state, &mut self.editor, &mut self.session.notices);
        if ui_state.has_show {
            if ui_state.is_fullscreen {
                self.act(Action::ToggleFullscreen);
            }
            self.end_show();
        } else if ui_state.shows_help || ui_state.asks_generation {
            (ui_state.shows_help, ui_state.asks_generation) = (false, false);
        } else if ui_state.shows_lesson && !ui_state.is_fullscreen {
            ui_state.shows_lesson = notices.dismiss_all();
        } else if self.lab.atlas.is_open {
            self.toggle_atlas();
        } else if is_waiting {
            self.cancel_long_task();
        } else if editor.is_picking {
            editor.toggle_picking();
        } else if self.lab.census.cancel() {
        } else if let Some(counted) =
            self.lab.census.counted.as_mut().filter(|it| it.lit().is_some())
        {
            counted.light(None);
        } else if editor.held.is_some() {
            editor.set_tool(Tool::Draw);
        } else if editor.selection.rect.take().is_some() || notices.dismiss_all() {
            editor.selection.stop_extending();
        } else if ui_state.is_fullscreen {
            self.act(Action::ToggleFullscreen);
        } else if ui_state.tab.take().is_none() {
            editor.cursor.take_if(|_| editor.is_keyboard_cursor);
            self.lab.atlas.note_opened(None);
            self.dismiss_offers();
        }
    }
}

/// The value that follows `current` in a table of names and values, which wraps around.
fn after<T: Copy + PartialEq>(current: T, all: &[(&str, T)]) -> T {
    let next = all.iter().position(|(_, item)| *item == current).map_or(0, |index| index + 1);
    all[next % all.len()].1
}
