//! Carries cells between the workbench's world and the classroom, which knows no device and no file.

use crate::formats::PatternFile;
use crate::life::{Edges, Origin, Pattern, Rect, Topology};
use crate::store::SavedLesson;
use crate::viewer::classroom::{Delivery, Load, Place, Subject};
use crate::viewer::player::Fit;
use crate::viewer::session::Session;
use crate::world::timeline::Moment;

/// The comment that makes a file open in the lesson.
const EXERCISE_COMMENT: &str = "Lifescope exercise";

#[derive(Default)]
pub struct LessonBridge {
    /// For the classroom to take in its next frame.
    pub deliveries: Vec<Delivery>,
    /// Whether the open tab takes a file as text, and not as one pattern.
    pub wants_text: bool,
    /// The small grid that the present world was opened from, until the lesson has been offered it.
    exercise: Option<(Moment, Subject)>,
}

impl LessonBridge {
    pub fn follow(&mut self, shown: &SavedLesson) {
        self.wants_text = shown.tab == SavedLesson::PRINTED_TAB;
    }

    /// Opens a file in the workbench. If it draws a small grid, that may well be an exercise.
    pub fn import(&mut self, file: PatternFile, session: &mut Session) {
        let grid = small_grid(&file);
        session.import(file);
        self.exercise = grid.map(|grid| (session.now(), grid));
    }

    /// Notes the world from the command line as a possible exercise, if its grid is small.
    pub fn note_given_world(&mut self, now: &Moment) {
        let is_small = now.entry.topology.size().is_some_and(SavedLesson::holds);
        if let (Origin::Pattern(cells), true) = (&now.start().setup.origin, is_small) {
            self.exercise = Some((now.clone(), subject(now, cells.clone())));
        }
    }

    /// Hands the exercise to the lesson as it opens, unless the world has been edited since.
    pub fn offer_exercise(&mut self, now: &Moment) {
        let exercise = self.exercise.take().filter(|(opened, _)| opened.shares_entry(now));
        self.deliveries.extend(exercise.map(|(_, subject)| Delivery::ForLesson(subject)));
    }

    /// A file that is opened in the lesson goes to its board.
    pub fn deliver_file(&mut self, file: PatternFile) {
        let subject = small_grid(&file).unwrap_or_else(|| {
            let rule = file.rule_or_life();
            Subject { cells: file.cells, rule, topology: Topology::Open, generation: 0 }
        });
        self.deliveries.push(Delivery::ForLesson(subject));
    }
}

/// Opens the classroom's cells as the workbench's world. Undo brings the old one back.
pub(super) fn load(Load { cells, rule, place }: Load, session: &mut Session) {
    let present = session.topology();
    let topology = match place {
        Place::AsItLies if present.acts_as_plane_for(&cells) => present,
        Place::Grid(topology) => topology,
        _ => Topology::Open,
    };
    session.open(session.setup_for(cells, rule, topology).into());
    if topology != present || place != Place::AsItLies {
        session.player.camera.fit(Fit::usual(topology));
    }
}

/// The cells of a moment, as the classroom takes them.
pub(super) fn subject(moment: &Moment, cells: Pattern) -> Subject {
    let (rule, topology) = (moment.entry.rule, moment.entry.topology);
    Subject { cells, rule, topology, generation: moment.generation }
}

/// A file that opens in the lesson again.
pub(super) fn exercise_file(Subject { cells, rule, topology, .. }: Subject) -> PatternFile {
    let comments = vec![EXERCISE_COMMENT.to_owned()];
    PatternFile { comments, ..PatternFile::positioned(cells, rule, topology, 0) }
}

/// Whether the lesson has saved this file.
pub fn is_exercise(file: &PatternFile) -> bool {
    file.comments.iter().any(|comment| comment == EXERCISE_COMMENT)
}

/// The grid that a file draws, if it fits the lesson.
fn small_grid(file: &PatternFile) -> Option<Subject> {
    let size =
        file.intended_grid().and_then(Rect::size).filter(|&size| SavedLesson::holds(size))?;
    let topology = Topology::new(file.edges().unwrap_or(Edges::Dead), size);
    let cells = file.clone().placed_as_drawn(size).ok()?;
    Some(Subject { cells, rule: file.rule_or_life(), topology, generation: 0 })
}
