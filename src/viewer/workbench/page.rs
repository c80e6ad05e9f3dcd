//! What the workbench does only in a browser: links, which hold a small world or an exercise in the
//! fragment of the address, and restoring a tab after a reload.

use super::{Opening, Preferences, Workbench};
use crate::library::scenes;
use crate::life::Pattern;
use crate::locale::phrase;
use crate::store::{Notes, SavedWorld, TabState, WorldKind, lesson_link, link};
use crate::viewer::classroom::{Delivery, link_error};
use crate::viewer::platform::set_fragment;
use crate::viewer::player::Fit;
use crate::viewer::session::{Change, Session};
use crate::world::timeline::{Moment, Start};

/// How a page came to be loaded.
pub struct Visit {
    fragment: String,
    /// What the tab showed under this same address before, if this is a reload.
    tab: Option<TabState>,
    /// Whether that tab's world was found in the store.
    is_resumed: bool,
    /// The scene of the gallery that the address names.
    pub scene: Option<String>,
    /// The page's address, without its query and its fragment.
    pub page: Option<String>,
}

impl Visit {
    /// `tab` is what the tab has stored. Also gives the remembered world to open with.
    pub fn new(
        fragment: String,
        tab: Option<&str>,
        preferences: &mut Preferences,
    ) -> (Self, Option<Opening>) {
        let tab = tab.and_then(TabState::read).filter(|it| it.fragment == fragment);
        if let Some(tab) = &tab {
            preferences.board = tab.lesson.clone();
            preferences.settings.shows_lesson = tab.shows_lesson;
        }
        let Preferences { store, set_aside, .. } = preferences;
        let slot = tab.as_ref().and_then(|tab| tab.world);
        let own = slot.and_then(|slot| Some((slot, store.as_ref()?.world(slot, set_aside)?)));
        let visit = Self { fragment, tab, is_resumed: own.is_some(), scene: None, page: None };
        let world = own.or_else(|| store.as_ref()?.last_world(set_aside));
        (visit, world.map(|(slot, world)| Opening::Remembered(slot, world)))
    }
}

impl Workbench {
    /// Opens the address's scene or link, unless the page has only been reloaded since it did.
    pub fn arrive(&mut self, Visit { fragment, tab, is_resumed, scene, page }: Visit) {
        self.lesson.deliveries.extend(page.map(Delivery::OwnAddress));
        if let Some(name) = scene.filter(|_| !is_resumed && fragment.is_empty()) {
            self.end_intro();
            match scenes::find(&name) {
                Some(scene) => {
                    self.ui_state.shows_hint = false;
                    self.open_scene(scene);
                }
                None => self.session.notices.warn(phrase!("no-such-scene")),
            }
        }
        match is_resumed {
            true => self.address.0 = Some((self.session.now().at(0), fragment)),
            false => self.follow_link(&fragment),
        }
        if tab.is_some_and(|tab| tab.shows_lesson != self.ui_state.shows_lesson) {
            self.toggle_lesson();
        }
    }

    /// Opens the world or the exercise of an address's fragment. The visitor's own world is kept, and
    /// undo returns to it.
    pub fn follow_link(&mut self, fragment: &str) {
        if lesson_link::is_lesson(fragment) {
            return self.follow_lesson_link(fragment);
        }
        let Some(world) = self.address.read(fragment, &mut self.session) else { return };
        (self.ui_state.shows_lesson, self.ui_state.shows_hint) = (false, false);
        let (is_running, notes) = (world.is_running, world.notes.clone());
        self.end_intro();
        self.open_saved(world, WorldKind::Watched, None);
        self.session.player.set_running(is_running);
        self.show_notes(notes);
    }

    /// The link leaves the address bar at once, so that a reload brings back the pupil's work on it.
    fn follow_lesson_link(&mut self, fragment: &str) {
        set_fragment("");
        self.address.0 = None;
        // Only what differs from the first lesson that was noted is saved, so that must be the
        // stored one, even before the first frame.
        if self.autosave.lesson().is_none() {
            let stored = self.lesson.deliveries.iter().find_map(|delivery| match delivery {
                Delivery::FirstBoard(stored) => Some(stored.clone()),
                _ => None,
            });
            self.note_lesson(stored.unwrap_or_default(), Vec::new());
        }
        self.open_exercise(fragment);
    }

    /// What a reload of this tab must bring back.
    pub fn tab_state(&mut self) -> TabState {
        TabState {
            fragment: self.address.0.as_ref().map_or(String::new(), |linked| linked.1.clone()),
            world: self.autosave.worlds.file_of(&self.session.now()).get(),
            lesson: self.autosave.lesson().cloned(),
            shows_lesson: self.ui_state.shows_lesson,
        }
    }

    /// Saves all that is unsaved, for a page that is being left and cannot wait for the cells.
    pub fn save_at_once(&mut self) {
        self.follow_timeline();
        if self.autosave.save_all_but_world(self.settings(), &mut self.io_tasks) {
            self.save_world(self.autosave.moment_to_save(self.session.now()));
        }
    }

    /// Whether leaving now would lose frames that have been recorded.
    #[cfg(target_family = "wasm")]
    pub fn has_unsaved_frames(&self) -> bool {
        self.session.player.recorder.is_some()
            || self.studio.export.is_some()
            || self.io_tasks.is_awaited()
    }
}

/// The address's fragment, if it has one, with a moment of the world that it links to.
#[derive(Default)]
pub(super) struct Address(pub Option<(Moment, String)>);

impl Address {
    /// The world that a fragment holds. If it cannot be read, the user is told.
    pub fn read(&mut self, fragment: &str, session: &mut Session) -> Option<SavedWorld> {
        let outcome = (!fragment.is_empty()).then(|| link::read(fragment));
        if let Some(Err(reason)) = &outcome {
            set_fragment("");
            session.notices.warn(link_error(reason));
        }
        let world = outcome.and_then(Result::ok);
        self.0 = world.as_ref().map(|world| (world.moment.clone(), fragment.to_owned()));
        world
    }

    /// Puts a link to a moment in the address bar, and returns the whole address. `cells` are
    /// those of the moment, or `None` if there are too many.
    pub fn write(
        &mut self,
        moment: Moment,
        cells: Option<Pattern>,
        notes: Option<&Notes>,
        session: &mut Session,
    ) -> Option<String> {
        let is_drawn_on = moment.entry.is_drawn_on;
        let name = moment.start().name.clone().filter(|_| !is_drawn_on);
        // A soup is shortest as its seed, and anything else as its present cells.
        let shared = match moment.start().setup.origin.soup().is_some() && !is_drawn_on {
            true => Some(moment.clone()),
            false => cells.map(|cells| Moment::first(Start { name, ..moment.setup(cells).into() })),
        };
        let notes = notes.filter(|_| !is_drawn_on).cloned().unwrap_or_default();
        let (camera, is_running) = (&session.player.camera, session.player.is_running());
        let world = shared.map(|moment| {
            // With no camera, a link opens on the whole grid, where a small pattern may be lost.
            let is_close_up = camera.follows_subject()
                && Fit::of_start(moment.start()).unwrap_or(Fit::usual(moment.entry.topology))
                    != Fit::Subject;
            let (camera, region) =
                (camera.fixed_goal().is_some() || is_close_up).then(|| camera.region()).unzip();
            SavedWorld { camera, region, notes, is_running, ..SavedWorld::of(moment) }
        });
        let Some(fragment) = world.as_ref().and_then(link::write) else {
            session.notices.warn(phrase!("link-too-long"));
            return None;
        };
        session.notices.info(phrase!("copied-link"));
        Some(set_fragment(&self.0.insert((moment, fragment)).1))
    }

    /// Once the world has been edited or replaced, the link no longer leads to it, and is removed.
    pub fn follow(&mut self, Change { before, now, .. }: &Change) {
        let is_edited = before.shares_start(now) && now.edits_missing_from(before).count() > 0;
        if self.0.take_if(|(linked, _)| is_edited || !linked.shares_start(now)).is_some() {
            set_fragment("");
        }
    }
}
