//! Compiles kernels on another thread, so that a window never waits for the driver.

use std::sync::mpsc::{Receiver, Sender, channel};
use std::sync::{Arc, Weak};
use std::thread::{self, JoinHandle};

use rustc_hash::FxHashSet;

use crate::gpu::Gpu;
use crate::gpu::kernel::Kernel;

pub struct BackgroundCompiler {
    gpu: Gpu,
    /// The kernels that are still wanted. The thread skips any that has been dropped from here.
    requested: FxHashSet<Arc<Kernel>>,
    thread: Option<(Sender<Weak<Kernel>>, JoinHandle<()>)>,
}

impl BackgroundCompiler {
    /// `None` where it would not help. A page has one thread, and OpenGL serves one at a time.
    pub fn of(gpu: &Gpu) -> Option<Self> {
        if cfg!(target_family = "wasm") || gpu.adapter.get_info().backend == wgpu::Backend::Gl {
            return None;
        }
        let ((sender, requests), device) = (channel(), gpu.clone());
        let thread = thread::spawn(move || compile_all(&device, requests));
        let (gpu, requested) = (gpu.clone(), FxHashSet::default());
        Some(Self { gpu, requested, thread: Some((sender, thread)) })
    }

    /// Whether the kernel can be had without a wait. If not, it will be compiled.
    pub fn is_ready(&mut self, kernel: &Kernel) -> bool {
        let is_ready = self.gpu.has_compiled(kernel);
        if !is_ready && !self.requested.contains(kernel) {
            let kernel = Arc::new(kernel.clone());
            self.thread.iter().for_each(|(sender, _)| _ = sender.send(Arc::downgrade(&kernel)));
            self.requested.insert(kernel);
        }
        is_ready
    }

    /// Drops the requests that the thread has not come to.
    pub fn cancel(&mut self) {
        self.requested.clear();
    }
}

fn compile_all(gpu: &Gpu, requests: Receiver<Weak<Kernel>>) {
    for kernel in requests.iter().filter_map(|kernel| kernel.upgrade()) {
        // Whoever uses the kernel learns of any failure.
        _ = gpu.guard(|| gpu.try_pipeline(Kernel::clone(&kernel)));
    }
}

/// A program that exits while a thread is in the driver can crash.
impl Drop for BackgroundCompiler {
    fn drop(&mut self) {
        self.cancel();
        if let Some((sender, thread)) = self.thread.take() {
            drop(sender);
            _ = thread.join();
        }
    }
}
