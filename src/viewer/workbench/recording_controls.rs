//! Starts and stops a recording of the window, and writes the `record` command that would make one.

use std::path::PathBuf;

use eframe::egui;

use crate::life::{Pattern, Size};
use crate::locale::phrase;
use crate::record::Recipe;
use crate::viewer::platform::IoTasks;
use crate::viewer::player::{FPS, Recorder};
use crate::viewer::session::Session;
use crate::viewer::studio::Output;
use crate::viewer::wording;
use crate::world::timeline::Moment;

pub(super) struct RecordingControls {
    /// Whether a full open grid goes on with dead edges.
    pub closes_when_full: bool,
    /// The last pattern file that was saved, with the moment that it holds.
    pub saved_as: Option<(Moment, PathBuf)>,
    pub output: Output,
}

impl RecordingControls {
    fn recipe_of_start(&self, now: &Moment) -> Recipe {
        Recipe::new(&now.start().setup, now.start().source.clone(), self.closes_when_full)
    }

    /// `size` is that of the frames, if this starts a recording.
    pub fn toggle(&self, size: Size, session: &mut Session, io_tasks: &mut IoTasks) {
        let (now, player) = (session.now(), &mut session.player);
        // Drop the backlog of generations, since starting or stopping a recording changes the
        // pace.
        player.set_running(player.is_running());
        if let Some(recorder) = player.recorder.take() {
            return io_tasks.finish_recording(recorder);
        }
        let mut recipe = self.recipe_of_start(&now);
        recipe.variations = player.companions.ensemble.variations().collect();
        recipe.filmed_from = Some((now.generation, now.entry.depth > 0));
        match Recorder::start(
            (player.gpu(), player.engine()),
            (&io_tasks.folder_for_recording(self.output), self.output),
            &recipe,
            (size, player.look),
        ) {
            Ok(recorder) => player.recorder = Some(recorder),
            Err(error) => session.notices.warn(wording::record_error(&error)),
        }
    }

    /// The command that records from the present view. It can name a soup, what the window was
    /// started with, or a file that it has saved. Otherwise the user is told to save one.
    pub fn copy_command(&self, session: &mut Session, ctx: &egui::Context) {
        let now = session.now();
        let has_name = now.start().source.is_some() || now.start().setup.origin.soup().is_some();
        let ensemble = &session.player.companions.ensemble;
        // The command's companions begin where its world does.
        let begins_at = |first: &Moment| ensemble.forks().all(|fork| fork == first);
        let mut recipe = match &self.saved_as {
            _ if now.entry.depth == 0 && has_name && begins_at(&now.beginning()) => {
                self.recipe_of_start(&now)
            }
            Some((saved, path))
                if saved.shares_entry(&now)
                    && saved.generation <= now.generation
                    && begins_at(saved) =>
            {
                let setup = saved.setup(Pattern::default());
                Recipe::new(&setup, Some(path.clone()), self.closes_when_full)
            }
            _ if !ensemble.is_empty() => {
                return session.notices.warn(phrase!("command-needs-fork"));
            }
            _ => return session.notices.warn(phrase!("command-needs-file")),
        };
        recipe.variations = ensemble.variations().collect();
        let step = session.player.speed().rate().min(3600.0) / f64::from(FPS);
        let Some(view) = session.player.export_view() else { return };
        let line = recipe.command(now.generation, &view, step);
        session.notices.info(phrase!("copied-command", command = line.as_str()));
        ctx.copy_text(line);
    }
}
