//! Runs jobs on some state in order, on a thread of its own or else at once.

use std::collections::VecDeque;
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::sync::{Arc, Mutex, MutexGuard};
use std::time::Duration;

const STOPPED: &str = "the CPU engine's thread has panicked";

type Job<S, R> = Box<dyn FnOnce(&mut S) -> R + Send>;

/// `S` is the state, and `R` the result of a job. A thread ends by itself once its worker is dropped.
pub struct Worker<S, R> {
    state: Arc<Mutex<S>>,
    runner: Runner<S, R>,
}

enum Runner<S, R> {
    Inline(VecDeque<R>),
    // The mutex only makes the receiver `Sync`.
    Thread(Sender<Job<S, R>>, Mutex<Receiver<R>>),
}

impl<S: Send + 'static, R: Send + 'static> Worker<S, R> {
    /// A page has no threads, so there `wants_thread` has no effect.
    pub fn new(state: S, wants_thread: bool) -> Self {
        let state = Arc::new(Mutex::new(state));
        let ((jobs, queue), (finished, results), shared) =
            (channel::<Job<S, R>>(), channel(), state.clone());
        let serve = move || {
            queue.into_iter().try_for_each(|job| {
                let result = job(&mut shared.lock().expect(STOPPED));
                finished.send(result)
            })
        };
        let spawn = || std::thread::Builder::new().name("CPU engine".into()).spawn(serve);
        let runner = match wants_thread && spawn().is_ok() {
            true => Runner::Thread(jobs, results.into()),
            false => Runner::Inline(VecDeque::new()),
        };
        Self { state, runner }
    }

    pub fn has_thread(&self) -> bool {
        matches!(self.runner, Runner::Thread(..))
    }

    pub fn run(&mut self, job: impl FnOnce(&mut S) -> R + Send + 'static) {
        match &mut self.runner {
            Runner::Inline(results) => {
                results.push_back(job(&mut self.state.lock().expect(STOPPED)))
            }
            Runner::Thread(jobs, _) => jobs.send(Box::new(job)).expect(STOPPED),
        }
    }

    /// The result of the oldest job, if that is done within `patience`.
    pub fn next_result(&mut self, patience: Duration) -> Option<R> {
        match &mut self.runner {
            Runner::Inline(results) => results.pop_front(),
            Runner::Thread(_, results) => {
                match results.get_mut().expect(STOPPED).recv_timeout(patience) {
                    Err(RecvTimeoutError::Disconnected) => panic!("{STOPPED}"),
                    result => result.ok(),
                }
            }
        }
    }

    /// It blocks while a job runs.
    pub fn state(&self) -> MutexGuard<'_, S> {
        self.state.lock().expect(STOPPED)
    }
}
