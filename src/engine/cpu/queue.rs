//! The CPU engine's tasks, and the budget by which they go to its worker.

use std::collections::VecDeque;
use std::ops::Range;
use std::sync::{Arc, MutexGuard};
use std::time::Duration;

use web_time::Instant;

use super::State;
use super::forecast::{Forecast, Survey};
use super::worker::Worker;
use crate::budget::{Budget, next_total};
use crate::engine::Pacing;

type Part = dyn Fn(&mut State, Range<usize>) + Send + Sync;

pub struct Task {
    cost: u64,
    /// Whether it changes cells.
    writes: bool,
    work: Work,
}

enum Work {
    Whole(Box<dyn FnOnce(&mut State) + Send + Sync>),
    /// Parts of equal cost, of which a slice takes as many as it has room for.
    Parts {
        count: usize,
        done: usize,
        run: Arc<Part>,
    },
    /// It is done when the worker has finished all that came before.
    Fence,
}

pub struct JobQueue {
    pub forecast: Forecast,
    /// How long a slice should take.
    pub slice_time: Duration,
    worker: Worker<State, Outcome>,
    tasks: VecDeque<Task>,
    /// The jobs that the worker has been given and has not reported on, the oldest first.
    backlog: VecDeque<Job>,
    pace: u64,
    /// The true cost and the time of the jobs that have been reported since the pace was last set.
    metered: (u64, Duration),
    /// That of the present slice, once it has begun.
    budget: Option<Budget>,
}

/// What is known of a job before it runs.
#[derive(Clone, Copy, Default)]
pub struct Job {
    pub cost: u64,
    pub generations: u64,
    pub writes: bool,
}

struct Outcome {
    /// `None` unless the job can tell.
    true_cost: Option<u64>,
    took: Duration,
    survey: Survey,
}

impl Task {
    pub fn whole(cost: u64, run: impl FnOnce(&mut State) + Send + Sync + 'static) -> Self {
        Self { cost, writes: false, work: Work::Whole(Box::new(run)) }
    }

    pub fn in_parts(
        cost: u64,
        count: usize,
        run: impl Fn(&mut State, Range<usize>) + Send + Sync + 'static,
    ) -> Self {
        Self { cost, writes: false, work: Work::Parts { count, done: 0, run: Arc::new(run) } }
    }

    pub fn fence() -> Self {
        Self { cost: 0, writes: false, work: Work::Fence }
    }

    pub fn writing(self) -> Self {
        Self { writes: true, ..self }
    }
}

impl JobQueue {
    pub fn new(state: State, pacing: Pacing) -> Self {
        Self {
            forecast: Forecast::of_empty(state.grid.fold()),
            slice_time: match pacing {
                Pacing::Frames(time) => time,
                Pacing::Throughput => Duration::from_millis(80),
            },
            worker: Worker::new(state, pacing != Pacing::Throughput),
            tasks: VecDeque::new(),
            backlog: VecDeque::new(),
            pace: 1 << 22,
            metered: Default::default(),
            budget: None,
        }
    }

    pub fn has_thread(&self) -> bool {
        self.worker.has_thread()
    }

    pub fn pace(&self) -> u64 {
        self.pace
    }

    pub fn budget(&mut self) -> &mut Budget {
        self.budget.get_or_insert_with(|| {
            let mut budget = Budget::new(self.pace);
            if self.backlog.iter().map(|job| job.cost).sum::<u64>() > self.pace + self.pace / 2 {
                budget.allow(0);
            }
            budget
        })
    }

    pub fn end_slice(&mut self) {
        self.budget = None;
    }

    /// The generations by which the worker is behind.
    pub fn lag(&self) -> u64 {
        self.backlog.iter().map(|job| job.generations).sum()
    }

    pub fn push(&mut self, task: Task) {
        self.tasks.push_back(task);
    }

    pub fn has_tasks(&self) -> bool {
        !self.tasks.is_empty()
    }

    pub fn clear_tasks(&mut self) {
        self.tasks.clear();
    }

    /// While a task is changing cells: the share of it that has gone to the worker.
    pub fn writing(&self) -> Option<f64> {
        Some(match self.tasks.iter().find(|task| task.writes)?.work {
            Work::Whole(_) => 0.0,
            Work::Parts { count, done, .. } => done as f64 / count as f64,
            Work::Fence => 1.0,
        })
    }

    /// Gives tasks to the worker as far as the budget goes, and says whether none is left.
    pub fn work(&mut self) -> bool {
        while let Some(Task { cost, writes, work }) = self.tasks.pop_front() {
            let job = |cost| Job { cost, writes, generations: 0 };
            match work {
                Work::Whole(run) => {
                    self.budget().spend(cost);
                    self.send(job(cost), |state| {
                        run(state);
                        None
                    });
                }
                Work::Parts { count, done, run } if self.budget().has_room() => {
                    let cost_of = |parts: u32| (cost / count as u64 + 1) * u64::from(parts);
                    let parts = self.budget().afford((count - done) as u32, cost_of);
                    let (end, part) = (done + parts as usize, run.clone());
                    self.send(job(cost_of(parts)), move |state| {
                        part(state, done..end);
                        None
                    });
                    if end < count {
                        self.tasks.push_front(Task {
                            cost,
                            writes,
                            work: Work::Parts { count, done: end, run },
                        });
                    }
                }
                Work::Fence if self.wait(Duration::ZERO) => {}
                work => {
                    self.tasks.push_front(Task { cost, writes, work });
                    return false;
                }
            }
        }
        true
    }

    /// Gives a job to the worker at once. The job returns its true cost, if it can tell.
    pub fn send(&mut self, job: Job, run: impl FnOnce(&mut State) -> Option<u64> + Send + 'static) {
        self.backlog.push_back(job);
        self.worker.run(move |state| {
            let started = Instant::now();
            state.last_step.take_if(|_| job.writes);
            let true_cost = run(state);
            let survey = Survey { in_use: state.grid.blocks_in_use(), awake: state.last_step };
            Outcome { true_cost, took: started.elapsed(), survey }
        });
        self.wait(Duration::ZERO);
    }

    /// Waits at most so long for the worker to finish, and says whether it has.
    pub fn wait(&mut self, mut patience: Duration) -> bool {
        while !self.backlog.is_empty() {
            let started = Instant::now();
            let Some(outcome) = self.worker.next_result(patience) else { return false };
            patience = patience.saturating_sub(started.elapsed());
            self.backlog.pop_front();
            self.learn(outcome);
        }
        true
    }

    /// For use once the worker has finished.
    pub fn state(&self) -> MutexGuard<'_, State> {
        self.worker.state()
    }

    fn learn(&mut self, Outcome { true_cost, took, survey }: Outcome) {
        if self.writing().is_none() && self.backlog.iter().all(|job| !job.writes) {
            self.forecast.survey = survey;
        }
        // Only steps set the pace, as the costs of other jobs are rough.
        let (cost, time) = &mut self.metered;
        if let Some(true_cost) = true_cost {
            (*cost, *time) = (*cost + true_cost, *time + took);
        }
        if *cost >= self.pace / 2 || *time >= 3 * self.slice_time {
            self.pace = next_total(self.pace, *cost, *time, self.slice_time);
            self.metered = Default::default();
        }
    }
}
