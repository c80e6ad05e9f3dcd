//! What the workbench does for the studio: it takes keyframes from the world, previews and exports the
//! film, and keeps the composition. It also opens the films and the pictures that are brought in.

use std::path::Path;
use std::sync::Arc;

use super::Workbench;
use super::readbacks::{MAX_HANDLED_CELLS, ReadbackRequest};
use crate::disk::folder_of;
use crate::film::{Context, REFERENCE_FRAME, Script};
use crate::life::{Origin, Setup};
use crate::locale::phrase;
use crate::start::{PICTURE_SIZE, Picture};
use crate::store::Unreadable;
use crate::view::{Camera, Look};
use crate::viewer::action::Tab;
use crate::viewer::player::Fit;
use crate::viewer::show::{Programme, Show, engines_for_films};
use crate::viewer::studio::{Change, Composition, Export, Request, Stop};
use crate::viewer::{Intent, Speed, wording};
use crate::world::timeline::Moment;

/// A picture takes the present grid if that has enough cells to show it, and is quick to fill.
const PICTURE_CELLS: std::ops::RangeInclusive<u64> = 10_000..=1 << 22;

impl Workbench {
    pub(super) fn restore_composition(&mut self) {
        let read = |text: &[u8]| {
            Composition::read(text).map_err(|error| match error {
                crate::film::FilmError::Version(_) => Unreadable::Newer,
                _ => Unreadable::Damaged,
            })
        };
        let preferences = &mut self.preferences;
        let kept =
            preferences.store.as_ref().and_then(|it| it.film(read, &mut preferences.set_aside));
        self.studio.composition = kept.unwrap_or_default();
    }

    /// Has a composition that has changed saved, with the settings.
    pub(super) fn note_composition(&mut self) {
        if std::mem::take(&mut self.studio.composition.is_unsaved) {
            self.autosave.film = Some(self.studio.composition.script().clone());
        }
    }

    /// A world that has been edited is in no file, so a scene of it needs its present cells.
    pub(super) fn begin_keyframe(&mut self) {
        let now = self.session.now();
        if self.studio.composition.goes_on_to(&now, self.session.player.look) {
            self.add_keyframe(&now, None);
        } else if now.entry.depth == 0 {
            self.add_keyframe(&now, Some((now.at(0), now.start().setup.clone())));
        } else {
            self.readbacks.push(ReadbackRequest::Keyframe);
        }
    }

    /// `world` is what a new scene starts from, if the keyframe begins one.
    pub(super) fn add_keyframe(&mut self, now: &Moment, world: Option<(Moment, Setup)>) {
        let (player, studio) = (&self.session.player, &mut self.studio);
        let Some(view) = player.export_view() else { return };
        if let Some((first, setup)) = world {
            if matches!(&setup.origin, Origin::Pattern(it) if !it.is_tree() && it.population() > MAX_HANDLED_CELLS)
            {
                return self
                    .session
                    .notices
                    .warn(phrase!("too-many-cells", limit = MAX_HANDLED_CELLS));
            }
            let speed = if player.speed() == Speed::Max { 7200.0 } else { player.speed().rate() };
            studio.composition.add_scene((first, &setup), player.look, speed);
        }
        let scale = REFERENCE_FRAME.scale_to_fit(studio.frame_in(player.camera.uncovered_size()));
        studio
            .composition
            .add_keyframe(now.generation, Camera { zoom: view.camera.zoom / scale, ..view.camera });
        (self.ui_state.tab, studio.removed_at) = (Some(Tab::Film), None);
        self.note_composition();
    }

    pub(super) fn preview(&mut self) {
        if let Some(film) = self.studio.composition.film() {
            self.begin_show(Show::once(Programme::Preview(film.clone())));
        }
    }

    pub(super) fn serve_studio(&mut self, request: Request) {
        let studio = &mut self.studio;
        match request {
            Request::Change(change) => {
                let is_removal =
                    matches!(change, Change::RemoveScene(_) | Change::RemoveKeyframe(..));
                if !matches!(change, Change::PutBack) {
                    studio.removed_at = is_removal.then(|| self.session.now());
                }
                studio.composition.change(change);
            }
            Request::SetOptions(options) => studio.options = options,
            Request::Save => self.io_tasks.save_film_file(studio.composition.script().to_toml()),
            Request::Export => self.export(),
            Request::CancelExport => self.stop_export(Stop::Discard),
            Request::Reveal => studio.exported.iter().for_each(|path| self.io_tasks.reveal(path)),
        }
        self.note_composition();
    }

    /// Whether Undo is for the composition, because a removal from it is the last thing that was done.
    pub(super) fn undo_puts_back(&self) -> bool {
        let is_latest =
            self.studio.removed_at.as_ref().is_some_and(|it| it.shares_entry(&self.session.now()));
        is_latest && self.ui_state.tab == Some(Tab::Film) && self.studio.composition.can_put_back()
    }

    fn export(&mut self) {
        let Some(film) = self.studio.film().filter(|_| self.studio.export.is_none()) else {
            return;
        };
        let device = (self.gpu(), engines_for_films(self.gpu(), self.engine_choice()));
        let export = Export::new(film, device, self.studio.options, self.ui_state.language);
        (self.studio.export, self.studio.exported) = (Some(export.progress.clone()), None);
        // The export gets all of the machine.
        self.session.player.set_running(false);
        self.io_tasks.export(export);
    }

    pub(super) fn stop_export(&self, stop: Stop) {
        self.studio.export.iter().for_each(|progress| _ = progress.stop.set(stop));
    }

    pub(super) fn open_film(&mut self, path: &Path, script: &Script) {
        let (language, max_memory) = (self.ui_state.language, self.preferences.max_memory);
        match script.film(Context {
            folder: folder_of(path),
            look: Look::default(),
            language,
            max_memory,
        }) {
            Ok((film, _)) => self.begin_show(Show::once(Programme::Film(Arc::new(film)))),
            Err(error) => {
                let cause = wording::film_error(&error);
                self.session.notices.warn(phrase!("cannot-read", origin = path, cause))
            }
        }
    }

    /// Opens words or an image as a world, under the present rule.
    pub(super) fn open_picture(&mut self, picture: &Picture) {
        let grid = self.session.topology().size().filter(|it| PICTURE_CELLS.contains(&it.area()));
        match picture.on_grid(grid.unwrap_or(PICTURE_SIZE)) {
            Ok(mut file) => {
                file.rule = Some(self.session.player.timeline.rule());
                self.receive_file(file, Intent::Import);
                self.session.player.camera.fit(Fit::Whole);
            }
            Err(error) => self.session.notices.warn(wording::picture_error(&error)),
        }
    }
}
