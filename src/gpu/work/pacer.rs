//! Submits batches, and sizes their budget by the time that the device takes over them.

use std::collections::VecDeque;
use std::num::NonZeroU64;
use std::sync::atomic::{AtomicU32, AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use web_time::Instant;

use crate::budget::{Budget, next_total};
use crate::gpu::kernel::{Binding, bind};
use crate::gpu::{Batch, Gpu, GpuError};

pub struct Pacer {
    gpu: Gpu,
    target: Duration,
    parameters: wgpu::Buffer,
    parameter_group: wgpu::BindGroup,
    progress: Arc<Progress>,
    /// The latest submissions, oldest first.
    submitted: VecDeque<wgpu::SubmissionIndex>,
    /// How many kernels the device had at the last submission.
    pipeline_count: usize,
}

/// The state that the pacer shares with the callbacks of its submissions.
struct Progress {
    total: AtomicU64,
    in_flight: AtomicU32,
}

const MAX_IN_FLIGHT: u32 = 2;

impl Pacer {
    /// Batches will take about `target` each.
    pub fn new(gpu: &Gpu, target: Duration) -> Self {
        let usage = wgpu::BufferUsages::STORAGE | wgpu::BufferUsages::COPY_DST;
        let parameters =
            gpu.buffer("dispatch parameters", (Batch::SLOTS * Batch::SLOT_BYTES) as u64, usage);
        let size = NonZeroU64::new(Batch::SLOT_BYTES as u64);
        let slot = wgpu::BufferBinding { buffer: &parameters, offset: 0, size };
        let total = AtomicU64::new(if gpu.is_software() { 1 << 21 } else { 1 << 23 });
        Self {
            gpu: gpu.clone(),
            target,
            parameter_group: bind(gpu, &[Binding::Parameters], &[&slot]),
            parameters,
            progress: Arc::new(Progress { total, in_flight: AtomicU32::new(0) }),
            submitted: VecDeque::new(),
            pipeline_count: 0,
        }
    }

    /// The budget of the next batch. While the device has enough to do, it has no room.
    pub fn budget(&self) -> Budget {
        let mut budget = Budget::new(self.progress.total.load(Relaxed));
        if self.progress.in_flight.load(Relaxed) >= MAX_IN_FLIGHT {
            budget.allow(0);
        }
        budget
    }

    pub fn batch(&self) -> Batch {
        Batch::new(&self.gpu, self.parameter_group.clone(), self.budget())
    }

    pub fn submit(&mut self, batch: Batch) {
        let (queue, budget) = (&self.gpu.queue, batch.budget);
        let (commands, parameters) = batch.finish();
        if !parameters.is_empty() {
            queue.write_buffer(&self.parameters, 0, &parameters);
        }
        // The device starts on this batch when it has finished all that came before.
        let start = Arc::new(OnceLock::new());
        let set_start = start.clone();
        queue.on_submitted_work_done(move || _ = set_start.set(Instant::now()));

        let counts = (self.progress.clone(), self.gpu.batches_in_flight.clone());
        counts.0.in_flight.fetch_add(1, Relaxed);
        counts.1.fetch_add(1, Relaxed);
        self.submitted.push_back(commands.submit());
        if self.submitted.len() > MAX_IN_FLIGHT as usize {
            self.submitted.pop_front();
        }
        // Some drivers compile a kernel in its first dispatch, which says nothing of their speed.
        let pipeline_count = self.gpu.pipeline_count();
        let compiled =
            std::mem::replace(&mut self.pipeline_count, pipeline_count) != pipeline_count;
        let ((progress, on_device), target) = (counts, self.target);
        queue.on_submitted_work_done(move || {
            let took = start.get().map_or(Duration::ZERO, Instant::elapsed);
            let old = progress.total.load(Relaxed);
            let new = if compiled { old } else { next_total(old, budget.spent(), took, target) };
            progress.total.store(if budget.is_overcharged() { new.min(old) } else { new }, Relaxed);
            progress.in_flight.fetch_sub(1, Relaxed);
            on_device.fetch_sub(1, Relaxed);
        });
    }

    /// Blocks until the device can take another batch.
    pub fn wait(&mut self) -> Result<(), GpuError> {
        if self.submitted.len() < MAX_IN_FLIGHT as usize {
            return self.gpu.poll();
        }
        let submission_index = self.submitted.pop_front();
        self.gpu.poll_with(wgpu::PollType::Wait { submission_index, timeout: None })
    }
}

#[cfg(test)]
impl Pacer {
    pub fn for_tests() -> Self {
        Self::new(&Gpu::for_tests(), Duration::from_millis(80))
    }

    /// Gives `job` one batch after another until it has a result.
    pub fn block_on<T>(&mut self, mut job: impl FnMut(&mut Batch) -> Option<T>) -> T {
        loop {
            let mut batch = self.batch();
            let result = job(&mut batch);
            self.submit(batch);
            self.gpu.wait().unwrap();
            if let Some(result) = result {
                return result;
            }
        }
    }
}
