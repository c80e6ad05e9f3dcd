//! A thread that polls the device while it has work. The pacer then learns how long each batch
//! really takes, and not only in which frame it ended.

use std::sync::mpsc::{SyncSender, sync_channel};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use crate::gpu::Gpu;
use crate::viewer::app::Host;

pub struct DevicePoller(Option<(SyncSender<()>, JoinHandle<()>)>);

impl DevicePoller {
    pub fn of(gpu: &Gpu) -> Self {
        let gpu = gpu.clone();
        let (sender, submissions) = sync_channel(1);
        let thread = thread::spawn(move || {
            for () in submissions {
                while gpu.has_batches() && gpu.poll().is_ok() {
                    thread::sleep(Duration::from_millis(1));
                }
            }
        });
        Self(Some((sender, thread)))
    }
}

/// If the thread were the last to hold the device, it could unload the driver while the program
/// exits, which crashes.
impl Drop for DevicePoller {
    fn drop(&mut self) {
        if let Some((sender, thread)) = self.0.take() {
            drop(sender);
            _ = thread.join();
        }
    }
}

impl Host for DevicePoller {
    fn submitted(&self) {
        self.0.iter().for_each(|(sender, _)| _ = sender.try_send(()));
    }
}
