//! Tests of the whole window, on a real device but with no display.
//!
//! [`Window`] wraps the app in an `egui_kittest` harness. Tests drive it as a user would, by keys
//! and by the names of its controls, and check the cells in its engine.

mod classroom;
mod editing;
mod engines;
mod experiments;
mod files;
mod gallery;
mod hashlife;
mod intro;
mod keeping;
mod layout;
mod links;
mod memory;
mod monkey;
mod phone;
mod pictures;
mod recovery;
mod running;
mod scale;
mod studio;
mod user_monkey;
mod wall;

use std::path::Path;
use std::time::{Duration, Instant};

use eframe::egui::accesskit::Role;
use eframe::egui::{self, Event, Key, Modifiers, PointerButton, Pos2};
use egui_kittest::Harness;
use egui_kittest::kittest::{NodeT, Queryable};

use super::action::{self, Action};
use super::app::{App, Host};
use super::editor::Tool;
use super::player::Player;
use super::workbench::{Visit, Workbench};
use super::{
    Command, Gesture, Intent, Opening, Preferences, Programme, Show, Source, Speed, Summary,
};
use crate::engine::{EngineChoice, on_fast_engines};
use crate::gpu::{Gpu, GpuError};
use crate::life::{Cell, Edges, Origin, Pattern, Rule, Setup, Size, Topology};
use crate::locale::Language;
use crate::store::{SavedLesson, Settings, StateStore, TabState};
use crate::units::Bytes;
use crate::world::tests::{GLIDER, OPEN, drawn, soup};

const TORUS: Topology = Topology::Torus(Size::new(40, 30));

pub struct NoHost;

impl Host for NoHost {
    fn failed(&self, error: GpuError) {
        panic!("{error}");
    }
}

pub struct Window {
    pub harness: Harness<'static, App<NoHost>>,
    /// What was last put on the clipboard.
    clipboard: String,
}

fn preferences(store: Option<&Path>) -> Preferences {
    let (store, mut set_aside) = (store.map(StateStore::at), Vec::new());
    let saved = store.as_ref().map(|store| store.settings(&mut set_aside)).unwrap_or_default();
    Preferences {
        settings: Settings {
            language: saved.language.or(Some(Language::English)),
            engine: EngineChoice::for_tests(),
            ..saved
        },
        is_paused: true,
        is_looping: false,
        max_memory: Bytes(1 << 30),
        closes_when_full: false,
        store,
        set_aside,
        shows_lesson: false,
        board: None,
        zoom: None,
        focus: None,
        races_metapixels: false,
        first_style: None,
        plays_intro: false,
        notes: Default::default(),
        show: None,
        variations: Vec::new(),
    }
}

fn pattern(rows: &str, x: i64, y: i64) -> Pattern {
    Pattern::from_iter(drawn(rows, x, y))
}

fn setup_of(cells: Pattern, topology: Topology) -> Setup {
    Setup::life(Origin::Pattern(cells), topology)
}

fn soup_of(size: Size) -> Setup {
    Setup::torus_of(soup(1, 0.3, size))
}

fn button_event(button: PointerButton, pos: Pos2, pressed: bool) -> Event {
    Event::PointerButton { pos, button, pressed, modifiers: Modifiers::NONE }
}

fn click_events(pos: Pos2) -> [Event; 3] {
    let button = |pressed| button_event(PointerButton::Primary, pos, pressed);
    [Event::PointerMoved(pos), button(true), button(false)]
}

fn key_event(key: Key, physical_key: Option<Key>, pressed: bool) -> Event {
    Event::Key { key, physical_key, pressed, repeat: false, modifiers: Modifiers::NONE }
}

fn usual_soup() -> Opening {
    Opening::Usual(soup_of(Size::square(100)).into())
}

impl Window {
    pub fn open(opening: Opening, preferences: Preferences) -> Self {
        Self::on(&Gpu::for_tests(), opening, preferences)
    }

    fn on(gpu: &Gpu, opening: Opening, preferences: Preferences) -> Self {
        let mut window = Self::opening(gpu, opening, preferences);
        window.settle();
        window
    }

    /// A window that has drawn only its first frames.
    fn opening(gpu: &Gpu, opening: Opening, preferences: Preferences) -> Self {
        let builder = Harness::builder().with_size([1280.0, 900.0]).with_step_dt(0.02);
        let harness = builder.build_eframe(|context| {
            let device = (gpu, wgpu::TextureFormat::Rgba8Unorm);
            App::new(&context.egui_ctx, device, opening, preferences, |_| NoHost).unwrap()
        });
        Self { harness, clipboard: String::new() }
    }

    /// Paused, and with nothing remembered.
    pub fn showing(setup: Setup) -> Self {
        Self::open(Opening::Given(setup.into()), preferences(None))
    }

    /// With this folder for its memory, as the command line does it.
    fn start(folder: &Path, given: Option<Setup>) -> Self {
        let mut preferences = preferences(Some(folder));
        let opening = given.map(|setup| Opening::Given(setup.into())).unwrap_or_else(|| {
            let world = StateStore::at(folder).last_world(&mut preferences.set_aside);
            world.map_or(usual_soup(), |(slot, world)| Opening::Remembered(slot, world))
        });
        Self::open(opening, preferences)
    }

    /// An empty grid with the Draw tool, and this folder for its memory.
    fn blank(folder: &Path) -> Self {
        let mut window = Self::start(folder, Some(setup_of(Pattern::default(), TORUS)));
        window.press(&[Key::D]);
        window
    }

    fn close(mut self) {
        eframe::App::on_exit(self.harness.state_mut());
    }

    /// Opens as a page does, at an address with this fragment.
    fn visit(folder: &Path, fragment: &str, session: Option<&str>) -> Self {
        let mut preferences = preferences(Some(folder));
        let (visit, opening) = Visit::new(fragment.to_owned(), session, &mut preferences);
        let mut window = Self::open(opening.unwrap_or(usual_soup()), preferences);
        window.workbench().arrive(visit);
        window.settle();
        window
    }

    /// As a page does when it is hidden or left.
    fn leave(&mut self) -> TabState {
        let workbench = self.workbench();
        workbench.save_at_once();
        workbench.io_tasks.finish();
        workbench.tab_state()
    }

    fn reload(mut self, folder: &Path) -> Self {
        let session = self.leave();
        Self::visit(folder, &session.fragment, Some(&session.write()))
    }

    pub fn empty() -> Self {
        Self::with(Pattern::default(), TORUS)
    }

    /// A glider on a small torus.
    fn glider() -> Self {
        Self::with(pattern(GLIDER, 0, 0), TORUS)
    }

    fn with(cells: Pattern, topology: Topology) -> Self {
        Self::showing(setup_of(cells, topology))
    }

    fn resize(&mut self, size: [f32; 2]) {
        self.harness.set_size(size.into());
        self.settle();
    }

    /// Has the window write its files to a new folder.
    fn use_new_folder(&mut self) -> tempfile::TempDir {
        let folder = tempfile::tempdir().unwrap();
        self.workbench().io_tasks.folder = folder.path().to_owned();
        self.workbench().io_tasks.media_folders =
            ["Videos", "Pictures"].map(|it| folder.path().join(it));
        folder
    }

    fn workbench(&mut self) -> &mut Workbench {
        &mut self.harness.state_mut().workbench
    }

    fn player(&self) -> &Player {
        &self.harness.state().workbench.session.player
    }

    fn lesson(&self) -> SavedLesson {
        self.harness.state().panels.classroom.model.lesson()
    }

    pub fn summary(&self) -> Summary<'_> {
        self.harness.state().workbench.summary()
    }

    fn gpu(&self) -> &Gpu {
        self.harness.state().workbench.gpu()
    }

    /// Sends a command, and does not wait for what comes of it.
    fn command(&mut self, command: Command) {
        self.workbench().dispatch(command);
    }

    /// Sends a command, and waits until it is done.
    fn run(&mut self, command: Command) {
        self.command(command);
        self.settle();
    }

    /// Ends the window's device, which must be its own, and moves to a new one.
    fn lose_device(&mut self, cause: GpuError) {
        let (old, ctx) = (self.gpu().clone(), self.harness.ctx.clone());
        old.fail(cause);
        old.abandon();
        let device = (&old.apart(), wgpu::TextureFormat::Rgba8Unorm);
        self.harness.state_mut().move_to(&ctx, device, |_| NoHost).unwrap();
    }

    fn frame(&mut self) {
        // The camera and the exposure ease in real time, which a paused window need not wait for.
        let player = &mut self.workbench().session.player;
        if !player.is_running() {
            player.add_age(Duration::from_millis(100));
        }
        self.harness.step();
        for command in &self.harness.output().platform_output.commands {
            if let egui::OutputCommand::CopyText(text) = command {
                self.clipboard.clone_from(text);
            }
        }
        self.gpu().wait().unwrap();
    }

    #[track_caller]
    pub fn until(&mut self, is_so: impl Fn(&Self) -> bool) {
        let started = Instant::now();
        self.frame();
        while !is_so(self) {
            let is_in_time = started.elapsed() < Duration::from_secs(60);
            assert!(is_in_time, "timed out, showing {:?}", self.texts());
            std::thread::sleep(Duration::from_millis(1));
            self.frame();
        }
    }

    /// Until the window shows this text.
    #[track_caller]
    fn wait_for(&mut self, text: &str) {
        self.until(|window| window.says(text));
    }

    /// Until a paused window has nothing left to do, or a running one has caught up.
    pub fn settle(&mut self) {
        for _ in 0..3 {
            self.until(|window| {
                let (player, summary) = (window.player(), window.summary());
                let is_waiting = summary.long_task.is_some() || summary.lab.atlas.wants_surprise;
                let is_resting = player.next_frame_in().is_none() && !is_waiting;
                let has_caught_up = player.timeline.is_settled() && !player.camera.is_moving();
                is_resting || (summary.is_running && has_caught_up)
            });
        }
    }

    /// Clicks the first control of that name.
    #[track_caller]
    pub fn click(&mut self, name: &str) {
        let mut named = self.harness.query_all_by_label(name);
        let control = named.find(|node| node.accesskit_node().role() != Role::Label);
        control.unwrap_or_else(|| panic!("no {name:?} among {:?}", self.texts())).click_accesskit();
        drop(named);
        self.settle();
    }

    #[track_caller]
    fn clicks(&mut self, names: &[&str]) {
        names.iter().for_each(|name| self.click(name));
    }

    fn set_value(&mut self, name: &str, value: f64) {
        self.harness.get_by_label(name).set_value_accesskit(value);
        self.settle();
    }

    pub fn press(&mut self, keys: &[Key]) {
        keys.iter().for_each(|&key| self.press_with(Modifiers::NONE, key));
    }

    pub fn press_with(&mut self, modifiers: Modifiers, key: Key) {
        self.harness.key_press_modifiers(modifiers, key);
        self.settle();
    }

    pub fn send(&mut self, events: impl IntoIterator<Item = Event>) {
        self.harness.input_mut().events.extend(events);
        self.settle();
    }

    /// Replaces what a field holds.
    pub fn type_into(&mut self, name: &str, text: &str) {
        let is_field = |node: &egui_kittest::Node| {
            matches!(node.accesskit_node().role(), Role::TextInput | Role::MultilineTextInput)
        };
        self.harness.get_all_by_label(name).find(is_field).unwrap().focus();
        self.frame();
        self.press_with(Modifiers::COMMAND, Key::A);
        self.press(&[Key::Backspace]);
        self.send([Event::Paste(text.to_owned())]);
    }

    pub fn enter(&mut self, name: &str, text: &str) {
        self.type_into(name, text);
        self.press(&[Key::Enter]);
    }

    pub fn texts(&self) -> Vec<String> {
        let nodes = self.harness.root().children_recursive().map(|node| node.accesskit_node());
        nodes.filter_map(|node| node.label().or(node.value())).collect()
    }

    pub fn says(&self, part: &str) -> bool {
        self.texts().iter().any(|text| text.contains(part))
    }

    #[track_caller]
    pub fn assert_says(&self, part: &str) {
        assert!(self.says(part), "no {part:?} among {:?}", self.texts());
    }

    /// Where the middle of a cell is in the window.
    pub fn point(&self, (x, y): Cell) -> Pos2 {
        let view = self.summary().view.unwrap();
        let pixel = view.camera.pixel_from_cell(
            crate::view::Point::of_cell((x, y)) + glam::DVec2::splat(0.5),
            view.size,
        );
        egui::pos2(pixel.x as f32, pixel.y as f32) / self.harness.ctx.pixels_per_point()
    }

    /// Drags through cells within one frame, as a fast hand on a slow machine does.
    pub fn drag(&mut self, button: PointerButton, cells: &[Cell]) {
        let points: Vec<_> = cells.iter().map(|&cell| self.point(cell)).collect();
        let mut events: Vec<_> = points.iter().map(|&point| Event::PointerMoved(point)).collect();
        events.insert(1, button_event(button, points[0], true));
        events.push(button_event(button, points[points.len() - 1], false));
        self.send(events);
    }

    pub fn stroke(&mut self, cells: &[Cell]) {
        self.drag(PointerButton::Primary, cells);
    }

    /// The live cells, read back from the engine.
    pub fn cells(&mut self) -> Pattern {
        let world = self.workbench().session.player.timeline.world_mut();
        let Some(live) = world.live() else { return Pattern::default() };
        world.ask(|cells| cells.read(live, Bytes::UNLIMITED)).unwrap().unwrap()
    }

    pub fn generation(&self) -> u64 {
        self.summary().generation
    }

    pub fn topology(&self) -> Topology {
        self.summary().now.entry.topology
    }

    pub fn rule(&self) -> String {
        self.player().timeline.world().rule().to_string()
    }
}
