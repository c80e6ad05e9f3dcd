//! Reads cells or a screenshot back, and holds a running world still meanwhile.

use super::photographer::{Photographer, Subject};
use crate::engine::Answer;
use crate::gpu::{Commands, GpuError};
use crate::life::{Pattern, Rect};
use crate::record::PendingFrame;
use crate::units::Bytes;
use crate::view::View;
use crate::world::timeline::{Moment, Timeline};

/// A larger area is counted first, so that only the bounds of its live cells are read.
const SMALL_AREA: u64 = 1 << 26;

#[derive(Clone, Copy)]
pub struct CellQuery {
    /// `None` for all cells.
    pub rect: Option<Rect>,
    /// The most memory that they may take.
    pub limit: Bytes,
    /// Whether the world waits until the cells have arrived. Otherwise it waits only until the
    /// engine has copied them.
    pub holds_world: bool,
}

pub enum WorldReadback {
    Waiting(CellQuery),
    Cells(CellQuery, Moment, Answer<Option<Pattern>>),
    Picture(View, Photographer),
}

pub enum ReadbackResult {
    /// The cells of a moment, or `None` if they are over the limit.
    Cells(Moment, Option<Pattern>),
    Picture(PendingFrame),
}

impl WorldReadback {
    pub fn picture(view: View) -> Self {
        Self::Picture(view, Photographer::default())
    }

    /// Whether the world must not be stepped or edited in this frame.
    pub fn holds(&self, timeline: &Timeline) -> bool {
        match self {
            Self::Waiting(_) | Self::Picture(..) => timeline.is_settled(),
            Self::Cells(query, ..) => query.holds_world,
        }
    }

    /// From 0 to 1.
    pub fn progress(&self) -> f64 {
        if let Self::Cells(.., answer) = self { answer.progress() } else { 0.0 }
    }

    pub fn advance(
        &mut self,
        commands: &mut Commands,
        subject: Subject,
    ) -> Result<Option<ReadbackResult>, GpuError> {
        let timeline = &mut *subject.timeline;
        if let Self::Cells(query, _, answer) = self
            && answer.is_lost()
        {
            *self = Self::Waiting(*query);
        }
        if let (Self::Waiting(query), true) = (&self, timeline.is_settled()) {
            let world = timeline.world();
            let rect = world.live().and_then(|live| live.intersection(query.rect.unwrap_or(live)));
            if rect.is_some_and(|rect| rect.area() > SMALL_AREA) && world.current_count().is_none()
            {
                return timeline.count_in_place().map(|()| None);
            }
            let Some(rect) = rect else {
                return Ok(Some(ReadbackResult::Cells(timeline.now(), Some(Pattern::default()))));
            };
            *self = Self::Cells(
                *query,
                timeline.now(),
                timeline.world_mut().reader().read(rect, query.limit),
            );
        }
        Ok(match self {
            Self::Cells(_, moment, answer) => {
                timeline.world_mut().finish_tasks()?;
                answer.try_take().map(|cells| ReadbackResult::Cells(moment.clone(), cells))
            }
            Self::Picture(view, photographer) if timeline.is_settled() => {
                photographer.try_take(commands, subject, *view)?.map(ReadbackResult::Picture)
            }
            Self::Waiting(_) | Self::Picture(..) => None,
        })
    }
}
