//! What the workbench does to put on a show: the opening move, the gallery's scenes, Life in Life,
//! the loop, and making way for a [`Show`].

use super::Workbench;
use crate::engine::{EngineChoice, HashLifeUse};
use crate::library::metapixel::{self, LifeInLife};
use crate::library::scenes::{self, Scene};
use crate::life::{Pattern, Rule, Topology};
use crate::locale::phrase;
use crate::store::{Settings, WorldKind};
use crate::viewer::editor::Tool;
use crate::viewer::intro::Intro;
use crate::viewer::player::Fit;
use crate::viewer::scene_style::{Displaced, SceneStyle};
use crate::viewer::{Show, Speed, scene_start};
use crate::world::timeline::{Moment, Start};

/// A little under one generation of the large cells a second.
const METAPIXEL_SPEED: Speed = Speed::PerSecond(32_768.0);

#[derive(Default)]
pub struct Shows {
    intro: Option<Intro>,
    /// The scene that is open, and the settings that its style stands in for.
    scene: Option<(&'static Scene, Displaced)>,
    /// The scene that was last open, from which the keys go on.
    last_scene: Option<&'static Scene>,
    /// The speed that Life in Life has displaced.
    own_speed: Option<Speed>,
    /// The show that is to begin, until the app has taken it.
    pub next: Option<Show>,
    /// Whether the world waits for the end of a show to run again.
    pub(super) resumes_after_show: bool,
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
        let speed = self.shows.own_speed.unwrap_or(speed);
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
        if let Some(speed) = self.shows.own_speed.take() {
            self.session.player.set_speed(speed);
        }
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

    /// Runs the cells of a moment as Life in Life. `cells` is `None` if they were too many to read.
    pub(super) fn open_metapixels(&mut self, moment: &Moment, cells: Option<Pattern>) {
        let session = &mut self.session;
        let Some(large) = cells.and_then(|cells| LifeInLife::of(moment.setup(cells)).ok()) else {
            return session
                .notices
                .warn(phrase!("too-many-metapixels", limit = metapixel::MAX_CELLS));
        };
        let setup =
            session.setup_for(large.setup.origin.into_pattern(), Rule::LIFE, Topology::Open);
        let name = moment.start().name.clone().filter(|_| session.scene().is_none());
        session.open(Start { name, ..setup.into() });
        session.notices.info(phrase!("metapixels-made", period = metapixel::PERIOD));
        if self.preferences.settings.engine.hashlife_use() == HashLifeUse::Never {
            self.preferences.settings.engine = EngineChoice::Auto;
            session.notices.info(phrase!("metapixels-need-hashlife"));
        }
        self.editor.set_tool(Tool::Move);
        self.follow_timeline();
        self.session.player.camera.fit(Fit::Whole);
        self.speed_up_for_metapixels();
        self.session.player.set_running(true);
    }

    /// The user's own speed comes back with the next world.
    pub(super) fn speed_up_for_metapixels(&mut self) {
        self.shows.own_speed = Some(self.session.player.speed());
        self.session.player.set_speed(METAPIXEL_SPEED);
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

    /// A show has worlds of its own. This one waits, untouched, until it ends.
    pub fn begin_show(&mut self, show: Show) {
        if !std::mem::replace(&mut self.ui_state.has_show, true) {
            self.shows.resumes_after_show = self.session.player.is_running();
        }
        (self.shows.next, self.editor.drag) = (Some(show), None);
        self.end_intro();
        self.dismiss_hint();
        self.show_title();
        self.session.player.set_running(false);
    }

    pub fn end_show(&mut self) {
        if std::mem::take(&mut self.ui_state.has_show) {
            self.shows.next = None;
            self.show_title();
            self.session.player.set_running(self.shows.resumes_after_show);
        }
    }
}
