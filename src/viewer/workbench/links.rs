//! Links that hold a world, in a browser.

use super::Workbench;
use crate::life::Pattern;
use crate::locale::phrase;
use crate::store::{Kind, SavedWorld, Unreadable, link};
use crate::viewer::browser::set_fragment;
use crate::world::timeline::{Moment, Start};

impl Workbench {
    /// Opens the world of an address's fragment. The visitor's own is kept, and undo returns to it.
    pub fn follow_link(&mut self, fragment: &str) {
        if fragment.is_empty() {
            return;
        }
        match link::read(fragment) {
            Ok(world) => {
                self.remember_at_once();
                self.chrome.shows_lesson = false;
                self.chrome.shows_hint = false;
                self.linked = Some(world.moment.at(0));
                let is_running = world.is_running;
                self.open_saved(world, Kind::Watched, None);
                self.player.set_running(is_running);
            }
            Err(reason) => {
                set_fragment("");
                self.notices.trouble(match reason {
                    Unreadable::Damaged => phrase!("link-damaged"),
                    Unreadable::Newer => phrase!("link-newer"),
                });
            }
        }
    }

    /// Once the world has been changed, a reload must bring that back, and not the link's.
    pub(super) fn drop_stale_link(&mut self) {
        let now = self.player.timeline.now();
        if self.linked.take_if(|linked| !linked.shares_chapter(&now)).is_some() {
            set_fragment("");
        }
    }

    /// `cells` are those of the moment, unless there are too many.
    pub(super) fn copy_link(&mut self, moment: Moment, cells: Option<Pattern>) {
        let (camera, is_running) = (self.player.rig.resting_place(), self.player.is_running());
        let is_sown = moment.start().setup.origin.soup().is_some() && !moment.chapter.is_drawn_on;
        let name = moment.start().name.clone().filter(|_| !moment.chapter.is_drawn_on);
        let moment = match is_sown {
            true => Some(moment),
            false => cells.map(|cells| Moment::first(Start { name, ..moment.setup(cells).into() })),
        };
        let world = moment.map(|moment| SavedWorld { moment, cells: None, camera, is_running });
        match world.as_ref().and_then(link::write) {
            Some(fragment) => {
                self.linked = Some(self.player.timeline.now());
                self.ctx.copy_text(set_fragment(&fragment));
                self.notices.news(phrase!("copied-link"));
            }
            None => self.notices.trouble(phrase!("link-too-long")),
        }
    }
}
