//! What the workbench does to put on a show: the opening move, the gallery's scenes, the loop, and
//! making way for the tour.

use super::Workbench;
use crate::library::scenes::{self, Scene};
use crate::locale::phrase;
use crate::store::{Settings, WorldKind};
use crate::viewer::editor::Tool;
use crate::viewer::intro::Intro;
use crate::viewer::scene_style::{Displaced, SceneStyle};
use crate::viewer::{Speed, scene_start};

#[derive(Default)]
pub(super) struct Shows {
    intro: Option<Intro>,
    /// The scene that is open, and the settings that its style stands in for.
    scene: Option<(&'static Scene, Displaced)>,
    /// The scene that was last open, from which the keys go on.
    last_scene: Option<&'static Scene>,
    /// Whether the world waits for the end of the tour to run again.
    pub resumes_after_tour: bool,
}

impl Shows {
    pub fn plays_intro(&self) -> bool {
        self.intro.is_some()
    }
}

impl Workbench {
    pub(super) fn begin_intro(&mut self) {
        self.shows.intro = Some(Intro::new(self.session.player.speed()));
    }

    pub(super) fn play_intro(&mut self) {
        let (now, player) = (self.ctx().input(|input| input.time), &mut self.session.player);
        if self.shows.intro.as_mut().is_some_and(|intro| intro.advance(player, now)) {
            self.end_intro();
        }
    }

    /// Stops the opening move, if it is under way.
    pub fn end_intro(&mut self) {
        if let Some(intro) = self.shows.intro.take() {
            intro.end(&mut self.session.player);
        }
    }

    /// The settings as they are in force, with any scene's style.
    fn shown_settings(&self) -> Settings {
        let speed = self.shows.intro.as_ref().map_or(self.session.player.speed(), |it| it.speed);
        Settings {
            generations_per_sec: speed.rate(),
            shows_lesson: self.ui_state.shows_lesson,
            ..self.preferences.settings
        }
    }

    /// The settings as the user has chosen them.
    pub(super) fn settings(&self) -> Settings {
        let shown = self.shown_settings();
        self.shows.scene.map_or(shown, |(_, displaced)| displaced.restored(shown))
    }

    /// Runs a scene in place of the present world, which undo brings back.
    pub fn open_scene(&mut self, scene: &'static Scene) {
        self.session.open(scene_start(scene));
        self.autosave.worlds.adopt(&self.session.now(), WorldKind::Plain, None);
        self.editor.set_tool(Tool::Move);
        self.ui_state.shows_lesson = false;
        self.follow_timeline();
        self.session.player.set_running(true);
        let (title, text) = (phrase!(scene.title_id()), phrase!(scene.description_id()));
        self.session.notices.withdraw("scene-opened");
        self.session.notices.info(phrase!("scene-opened", title, text));
    }

    /// Opens the scene after or before the last one. The list wraps around.
    pub(super) fn open_next_scene(&mut self, is_backwards: bool) {
        let count = scenes::ALL.len();
        let last = scenes::ALL.iter().position(|scene| Some(scene) == self.shows.last_scene);
        let index = match is_backwards {
            true => last.unwrap_or(0) + count - 1,
            false => last.map_or(0, |index| index + 1),
        };
        self.open_scene(&scenes::ALL[index % count]);
    }

    /// Puts on the style of the scene that the world has become, or takes off that of the last.
    pub(super) fn follow_scene(&mut self) {
        let scene = self.session.scene();
        if scene == self.shows.scene.map(|(scene, _)| scene) {
            return;
        }
        let mut settings = self.settings();
        let style = self.preferences.first_style.take().or(scene.map(SceneStyle::of));
        self.shows.scene =
            scene.zip(style).map(|(scene, style)| (scene, Displaced::by(style, &mut settings)));
        self.shows.last_scene = scene.or(self.shows.last_scene);
        self.preferences.settings = settings;
        self.session.player.look = settings.shown_look();
        self.session.player.set_speed(Speed::of_rate(settings.generations_per_sec));
    }

    pub(super) fn toggle_loop(&mut self) {
        let player = &mut self.session.player;
        player.set_looping(!player.is_looping());
        player.set_running(player.is_running() || player.is_looping());
        // A window that was started as a loop is an ordinary one from now on.
        self.preferences.is_looping = false;
        self.autosave.begin_to_save_worlds();
    }

    /// Sows the loop's next soup if this one is over. A loop that was switched on in the window
    /// ends instead as soon as the world is the user's own work.
    pub(super) fn play_loop(&mut self, is_over: bool) {
        let is_unattended = self.preferences.is_looping;
        if !self.session.player.is_looping() {
            return;
        }
        if !is_unattended && !self.session.is_untouched_soup() {
            self.session.player.set_looping(false);
        } else if is_over {
            self.session.open_soup(None);
            self.session.player.set_running(true);
            if is_unattended {
                self.session.player.timeline.forget_undo();
            }
        }
    }

    /// The tour has a world of its own. This one waits, untouched, until it ends.
    pub fn toggle_tour(&mut self) {
        self.ui_state.shows_tour ^= true;
        self.editor.drag = None;
        let player = &mut self.session.player;
        let was_running = player.is_running();
        player.set_running(std::mem::replace(&mut self.shows.resumes_after_tour, was_running));
    }
}
