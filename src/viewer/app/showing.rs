//! The app's part in a show: it begins and ends the screening, gives it its commands, and paints it.

use eframe::egui;

use super::{App, Host, paint_world};
use crate::gpu::GpuError;
use crate::viewer::action::{Action, Tab};
use crate::viewer::player::Screen;
use crate::viewer::show::{Screening, Turn};
use crate::viewer::{Command, Gesture, panels, wording};
use crate::world::WorldError;

impl<H: Host> App<H> {
    pub fn is_locked(&self) -> bool {
        self.screening.as_ref().is_some_and(|screening| screening.show.is_locked)
    }

    /// A show hides the panels, unless it is a film and that of the studio is open.
    pub(super) fn has_panels(&self) -> bool {
        let is_in_studio = self.workbench.ui_state.tab == Some(Tab::Film) && !self.is_locked();
        self.screening.as_ref().is_none_or(|screening| is_in_studio && screening.film().is_some())
    }

    /// Begins or ends a screening, as the workbench wants it.
    pub(super) fn follow_show(&mut self) {
        let workbench = &mut self.workbench;
        if let Some(show) = workbench.shows.next.take() {
            let target = workbench.session.player.target();
            self.screening = Some(Screening::new(target, workbench.engine_choice(), show));
        }
        match (&mut self.screening, workbench.studio.composition.film()) {
            (Some(preview), Some(film)) if preview.is_preview() => preview.follow(film),
            (Some(screening), _) if screening.is_preview() || screening.has_ended() => {
                workbench.end_show()
            }
            _ => {}
        }
        self.screening.take_if(|_| !workbench.ui_state.has_show);
        let opened = self.screening.as_ref().filter(|screening| !screening.is_preview());
        workbench.studio.opened = opened.and_then(Screening::film).cloned();
    }

    /// Gives the command back if it is for the workbench.
    pub(super) fn offer_to_show(
        &mut self,
        ctx: &egui::Context,
        command: Command,
    ) -> Option<Command> {
        use Action::*;
        if matches!(command, Command::Scrub(_)) && self.screening.is_none() {
            self.workbench.dispatch(Command::Do(TogglePreview));
            self.follow_show();
        }
        let has_panels = self.has_panels();
        let Some(screening) = &mut self.screening else { return Some(command) };
        match command {
            Command::Do(ToggleRunning) => screening.toggle_pause(),
            Command::Do(TogglePreview) if screening.is_paused && screening.is_preview() => {
                screening.toggle_pause()
            }
            Command::Do(Step(1) | NextScene) => screening.skip_scene(),
            Command::Scrub(time) => screening.scrub(time),
            Command::Studio(_)
            | Command::DismissNotice(_)
            | Command::Do(
                Escape | NextLanguage | ToggleFullscreen | ToggleTour | ToggleDirector
                | TogglePreview | Show(Tab::Film),
            ) => return Some(command),
            Command::Point(Gesture::Hover(_) | Gesture::Release) if has_panels => {}
            // The view that it would take is hidden, so that is brought back first.
            Command::Do(AddKeyframe) if has_panels => self.workbench.end_show(),
            // Whoever turns to the world again gets it back.
            _ if has_panels => {
                self.workbench.end_show();
                self.follow_show();
                return Some(command);
            }
            _ => screening.visit(&command, ctx.input(|input| input.time)),
        }
        None
    }

    /// Does a frame's work for the show, if there is one, and paints it.
    pub(super) fn play_show(&mut self, ui: &egui::Ui, screen: Screen) -> Result<(), GpuError> {
        let area = screen.uncovered.1;
        let frame = if self.has_panels() { self.workbench.studio.frame_in(area) } else { area };
        let Some(screening) = &mut self.screening else { return Ok(()) };
        let (elapsed, now) = ui.input(|input| (input.stable_dt.into(), input.time));
        let turn = Turn { elapsed, now, screen, frame, language: self.workbench.ui_state.language };
        match screening.play(turn) {
            Ok((pictures, goes_on)) => {
                for picture in pictures {
                    picture.frame.into_iter().for_each(|frame| paint_world(ui, frame));
                    panels::paint_overlay(
                        ui,
                        &picture.overlay,
                        turn.corner(),
                        picture.opacity as f32,
                    );
                }
                goes_on.then(|| ui.request_repaint());
            }
            Err(WorldError::Device(error)) if !error.is_about_size() => return Err(error),
            // Nobody is there to be told, and the next world may do better.
            Err(error) if screening.show.is_locked => {
                log::warn!("{error}");
                screening.skip_scene();
            }
            Err(error) => {
                self.workbench.end_show();
                self.workbench.session.notices.warn(wording::world_error(&error));
                ui.request_repaint();
            }
        }
        Ok(())
    }
}
