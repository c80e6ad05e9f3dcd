//! A long computation, which its caller can watch and stop.

use std::fmt;

use crate::analysis::{self, Refusal};
use crate::api::Error;

type GoOn<'a> = &'a mut dyn FnMut(Progress) -> bool;

/// A question that has been accepted, and whose answer is a `T`. It runs on the thread that asked,
/// when it is told to finish.
#[must_use = "a search does nothing until it is finished"]
pub struct Search<T>(Box<dyn FnOnce(GoOn) -> T>);

/// How far a search has come, in a unit that the function that starts it names.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Progress {
    /// So far.
    pub done: u64,
    /// The most that `done` can reach, if that is known.
    pub total: Option<u64>,
}

impl<T> Search<T> {
    /// Works until the answer is there, however long that takes.
    pub fn finish(self) -> T {
        self.finish_while(|_| true)
    }

    /// The same, but asks `go_on` every few milliseconds. If that says no, the answer holds what is
    /// known by then, and says so.
    pub fn finish_while(self, mut go_on: impl FnMut(Progress) -> bool) -> T {
        (self.0)(&mut go_on)
    }

    pub(super) fn of<Found: 'static>(
        search: Result<analysis::Search<Found>, Refusal>,
        answer: impl FnOnce(Found) -> T + 'static,
    ) -> Result<Self, Error> {
        let search = search.map_err(Error::refusal)?;
        Ok(Self(Box::new(move |go_on| {
            answer(search.finish_while(|it| go_on(Progress { done: it.done, total: it.total })))
        })))
    }
}

impl<T> fmt::Debug for Search<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Search").finish_non_exhaustive()
    }
}
