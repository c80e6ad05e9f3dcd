//! Submits batches, and tells a [`Throttle`] when the device starts and ends each.

use std::collections::VecDeque;
use std::num::NonZeroU64;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use web_time::Instant;

use super::throttle::{MAX_IN_FLIGHT, Throttle};
use crate::budget::Budget;
use crate::gpu::kernel::{Binding, bind};
use crate::gpu::{Batch, Gpu, GpuError};

pub struct Pacer {
    gpu: Gpu,
    parameters: wgpu::Buffer,
    parameter_group: wgpu::BindGroup,
    /// The callbacks of the submissions share it.
    throttle: Arc<Mutex<Throttle>>,
    /// The latest submissions, oldest first.
    submitted: VecDeque<wgpu::SubmissionIndex>,
    /// How many kernels the device had at the last submission.
    pipeline_count: usize,
}

fn lock(throttle: &Mutex<Throttle>) -> MutexGuard<'_, Throttle> {
    throttle.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Pacer {
    /// Batches will take about `target` each.
    pub fn new(gpu: &Gpu, target: Duration) -> Self {
        let usage = wgpu::BufferUsages::STORAGE | wgpu::BufferUsages::COPY_DST;
        let parameters =
            gpu.buffer("dispatch parameters", (Batch::SLOTS * Batch::SLOT_BYTES) as u64, usage);
        let size = NonZeroU64::new(Batch::SLOT_BYTES as u64);
        let slot = wgpu::BufferBinding { buffer: &parameters, offset: 0, size };
        let total = if gpu.is_software() { 1 << 21 } else { 1 << 23 };
        let may_report_late = cfg!(target_family = "wasm") && !gpu.is_software();
        Self {
            gpu: gpu.clone(),
            parameter_group: bind(gpu, &[Binding::Parameters], &[&slot]),
            parameters,
            throttle: Arc::new(Mutex::new(Throttle::new(total, target, may_report_late))),
            submitted: VecDeque::new(),
            pipeline_count: 0,
        }
    }

    pub fn set_target(&mut self, target: Duration) {
        lock(&self.throttle).target = target;
    }

    /// The budget of the next batch. While the device has enough to do, it has no room.
    pub fn budget(&self) -> Budget {
        let mut throttle = lock(&self.throttle);
        throttle.budget(Instant::now())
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
        // Some drivers compile a kernel in its first dispatch, which says nothing of their speed.
        let pipeline_count = self.gpu.pipeline_count();
        let is_timed =
            std::mem::replace(&mut self.pipeline_count, pipeline_count) == pipeline_count;
        lock(&self.throttle).note_submission(Instant::now(), is_timed.then_some(budget));

        // The device starts on this batch when it has finished all that came before.
        let throttle = self.throttle.clone();
        queue.on_submitted_work_done(move || lock(&throttle).note_start(Instant::now()));
        let (throttle, on_device) = (self.throttle.clone(), self.gpu.batches_in_flight.clone());
        on_device.fetch_add(1, Relaxed);
        self.submitted.push_back(commands.submit());
        if self.submitted.len() > MAX_IN_FLIGHT {
            self.submitted.pop_front();
        }
        queue.on_submitted_work_done(move || {
            lock(&throttle).note_end(Instant::now());
            on_device.fetch_sub(1, Relaxed);
        });
    }

    /// Blocks until the device can take another batch.
    pub fn wait(&mut self) -> Result<(), GpuError> {
        if self.submitted.len() < MAX_IN_FLIGHT {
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
