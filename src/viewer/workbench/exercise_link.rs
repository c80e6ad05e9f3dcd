//! Opens the exercise of a lesson's link, whether that is the page's address or was pasted.

use super::Workbench;
use crate::store::lesson_link;
use crate::viewer::classroom::{Delivery, link_error};

impl Workbench {
    pub(super) fn open_exercise(&mut self, fragment: &str) {
        let (lesson, language) = match lesson_link::read(fragment) {
            Ok(link) => link,
            Err(reason) => return self.session.notices.warn(link_error(&reason)),
        };
        (self.ui_state.language, self.preferences.settings.language) = (language, Some(language));
        self.session.notices.withdraw("link-damaged");
        self.end_intro();
        self.end_show();
        if !self.ui_state.shows_lesson {
            self.toggle_lesson();
        }
        self.lesson.deliveries.push(Delivery::Link(lesson));
    }
}
