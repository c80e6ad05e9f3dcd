//! What the workbench does for the experiments: the twin, the comparison of rules and the census.

use super::Workbench;
use super::readbacks::ReadbackRequest;
use crate::analysis::{MAX_CENSUS_POPULATION, Refusal};
use crate::atlas::Tile;
use crate::gpu::GpuError;
use crate::life::{Cell, Pattern, Rect, Rule};
use crate::locale::phrase;
use crate::viewer::lab::Request;
use crate::viewer::wording;
use crate::world::ensemble::{MAX_PANES, Variation};
use crate::world::timeline::Moment;

/// The height of a line of an experiment's figures, in points.
const LINE_HEIGHT: f32 = 17.0;

impl Workbench {
    /// To be called before the player's frame.
    pub(super) fn work_on_experiments(&mut self) -> Result<(), GpuError> {
        if let Some(rule) =
            self.lab.atlas.work(&self.session.player.timeline.world().engines().dense)?
        {
            self.open_rule(Tile::of(rule));
        }
        let (now, unit) = (self.session.now(), LINE_HEIGHT * self.ctx().pixels_per_point());
        self.lab.census.work(&now);
        let player = &mut self.session.player;
        (player.annotations.language, player.annotations.unit) = (self.ui_state.language, unit);
        player.annotations.spotlight = self.lab.census.spotlight(&now);
        while let Some(error) = player.companions.ensemble.take_failure() {
            self.session.notices.warn(wording::world_error(&error));
        }
        Ok(())
    }

    pub(super) fn serve_lab(&mut self, request: Request) {
        let counted = self.lab.census.counted.as_mut();
        match (request, counted) {
            (Request::Compare(rule, true), _) => self.compare_with(rule),
            (Request::Compare(rule, false), _) => {
                self.session.player.companions.ensemble.remove(Variation::Rule(rule))
            }
            (Request::Open(tile), _) => self.open_rule(tile),
            (Request::Find(tile), _) => self.find_tile(tile),
            (Request::EndWalk, _) => self.lab.atlas.note_opened(None),
            (_, None) => {}
            (Request::Light(None), Some(counted)) => counted.light(None),
            // Objects are where they were found only in the generation that was counted.
            (Request::Light(lit), Some(counted)) => {
                counted.light(lit);
                self.session.go_to(counted.moment.generation);
            }
            (Request::FlyTo(kind), Some(counted)) => {
                self.session.go_to(counted.moment.generation);
                counted
                    .visit(kind)
                    .inspect(|place| self.session.player.camera.fly_to(place.widened(16)));
            }
        }
    }

    /// All panes then go back to the start, which is what they have in common.
    fn compare_with(&mut self, rule: Rule) {
        let ensemble = &self.session.player.companions.ensemble;
        if ensemble.panes() >= MAX_PANES
            || ensemble.variations().any(|it| it == Variation::Rule(rule))
        {
            return;
        }
        let (now, was_running) = (self.session.now(), self.session.player.is_running());
        if rule.has_b0() && now.entry.topology.is_open() {
            return self.session.notices.warn(phrase!("plane-flooded", rule));
        }
        if now.generation > now.start().setup.generation {
            self.session.rewind();
        }
        self.add_companion(Variation::Rule(rule), &self.session.now(), None);
        self.session.player.set_running(was_running);
    }

    /// The twin begins when the world's cells have been read.
    pub(super) fn begin_twin(&mut self, cell: Cell) {
        self.readbacks.push(ReadbackRequest::Twin(cell));
    }

    /// `cells` are those of the moment, if they are at hand.
    pub(super) fn add_companion(
        &mut self,
        variation: Variation,
        moment: &Moment,
        cells: Option<Pattern>,
    ) {
        self.dismiss_hint();
        let (player, notices) = (&mut self.session.player, &mut self.session.notices);
        if let Variation::Twin(cell) = variation
            && !moment.entry.topology.contains(Rect::of_cell(cell))
        {
            return notices.warn(phrase!("twin-outside"));
        }
        let ensemble = &mut player.companions.ensemble;
        let had_twin = (!ensemble.is_empty()).then(|| ensemble.twin().is_some());
        match ensemble.add(variation, (player.timeline.world(), moment), cells) {
            Err(error) => notices.warn(wording::world_error(&error)),
            Ok(()) if had_twin == Some(ensemble.twin().is_none()) => {
                notices.info(phrase!("experiment-replaced"))
            }
            Ok(()) => {}
        }
    }

    /// The world pauses, so that the census is of the cells that stay on the screen.
    pub(super) fn begin_census(&mut self) {
        self.dismiss_hint();
        self.session.player.set_running(false);
        self.readbacks.push(ReadbackRequest::Census);
    }

    /// `cells` is `None` if they were too many to read.
    pub(super) fn take_census(&mut self, moment: Moment, cells: Option<Pattern>) {
        let begun =
            cells.ok_or(Refusal::TooScattered).and_then(|it| self.lab.census.begin(moment, it));
        if begun.is_err() {
            self.session.notices.warn(phrase!("census-too-large", limit = MAX_CENSUS_POPULATION));
        }
    }
}
