//! Keeps commands in the order in which they were given, however far behind the device is.
//!
//! Some commands take several frames: steps, reading a file, and reading cells back to copy or save.
//! A later command that depends on them, or that would change what they see, waits here. So
//! "+10, Copy, Clear" copies generation 10 on any device. The camera and the panels never wait.

use std::collections::VecDeque;

use crate::viewer::action::Action;
use crate::viewer::classroom::Request;
use crate::viewer::{Command, Gesture};

#[derive(Default)]
pub(super) struct CommandQueue {
    waiting: VecDeque<Command>,
    /// Whether a file or a pasted text is being read. No command leaves the queue meanwhile.
    pub is_reading: bool,
}

/// What must be finished before a command is carried out. Each includes those before it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum WaitsFor {
    Nothing,
    /// Earlier commands that are waiting, reading a file or reading cells back.
    Transfers,
    /// The steps that were asked for.
    Steps,
    /// Any seek, however long.
    Seek,
}

fn waits_for(command: &Command) -> WaitsFor {
    use Action::*;
    match command {
        Command::SaveTo(_)
        | Command::Classroom(Request::Cells)
        | Command::Do(
            Copy | Cut | CopyRle | CopyLink | CopyRecordLine | Screenshot | AddKeyframe
            | TakeCensus,
        ) => WaitsFor::Seek,

        Command::PointAtCell(Gesture::Hover(_)) => WaitsFor::Nothing,
        Command::PointAtCell(_)
        | Command::MoveCursor { .. }
        | Command::SetRule(_)
        | Command::PickRule(_)
        | Command::ToggleRule { .. }
        | Command::SetTopology(_)
        | Command::Lab(_)
        | Command::Classroom(Request::Load(_) | Request::Send(_) | Request::SetRule(_)) => {
            WaitsFor::Steps
        }
        // These set a new target generation or do not depend on it, so they need not wait for
        // steps.
        Command::GoTo(_)
        | Command::Hold(_)
        | Command::NewSoup(_)
        | Command::SetShape(_)
        | Command::OpenScene(_)
        | Command::Write(_)
        | Command::Read(..)
        | Command::Reopen(_)
        | Command::Do(
            ToggleRunning | Step(_) | Rewind | CatchUp | Use(_) | Undo | Redo | Clear | RandomFill
            | Paste | NextScene | PreviousScene,
        ) => WaitsFor::Transfers,
        // These leave the cells alone. Any other action may depend on them.
        Command::Do(
            AskGeneration | Faster | Slower | ZoomIn | ZoomOut | Fit | ToggleSubject | NextMode
            | NextPalette | ToggleGridLines | Open | Save | Show(_) | ToggleLesson | ToggleTour
            | ToggleDirector | ToggleLoop | NextLanguage | ToggleFullscreen | ToggleHelp
            | ToggleTimings | WriteReport | Escape,
        ) => WaitsFor::Nothing,
        Command::Do(_) => WaitsFor::Steps,
        _ => WaitsFor::Nothing,
    }
}

impl CommandQueue {
    /// Queues a command. One that never has to wait is returned instead.
    pub fn push(&mut self, command: Command) -> Option<Command> {
        if waits_for(&command) == WaitsFor::Nothing {
            return Some(command);
        }
        self.waiting.push_back(command);
        None
    }

    /// The first command, if it waits for no more than what is `finished`.
    pub fn pop(&mut self, finished: WaitsFor) -> Option<Command> {
        self.waiting.pop_front_if(|command| !self.is_reading && waits_for(command) <= finished)
    }

    /// Drops the commands that would read the world at the end of a seek, which has been cancelled.
    pub fn drop_exports(&mut self) {
        self.waiting.retain(|command| waits_for(command) < WaitsFor::Seek);
    }

    pub fn is_empty(&self) -> bool {
        self.waiting.is_empty()
    }

    pub fn has_save(&self) -> bool {
        self.waiting.iter().any(|command| matches!(command, Command::SaveTo(_)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_clear_waits_behind_a_copy_and_a_zoom_waits_for_nothing() {
        let mut queue = CommandQueue::default();
        let passed = [Action::CopyRle, Action::Clear, Action::ZoomIn]
            .map(|action| queue.push(Command::Do(action)).is_some());
        assert_eq!(passed, [false, false, true]);
        assert!(queue.pop(WaitsFor::Steps).is_none());
        queue.drop_exports();
        assert!(matches!(queue.pop(WaitsFor::Transfers), Some(Command::Do(Action::Clear))));
        assert!(queue.is_empty());
    }
}
