//! Polls the device while it has work, so that the pacer learns how long batches take, and not
//! merely in which frame they ended.

use std::sync::mpsc::{SyncSender, sync_channel};
use std::thread;
use std::time::Duration;

use crate::gpu::{GpuError, Pacer};
use crate::viewer::app::Host;

/// Its thread ends with it.
pub struct Watcher(SyncSender<()>);

impl Watcher {
    pub fn of(pacer: &Pacer) -> Self {
        let (gpu, is_busy) = (pacer.gpu().clone(), pacer.busy_signal());
        let (sender, submissions) = sync_channel(1);
        thread::spawn(move || {
            for () in submissions {
                while is_busy() && gpu.poll().is_ok() {
                    thread::sleep(Duration::from_millis(1));
                }
            }
        });
        Self(sender)
    }
}

impl Host for Watcher {
    fn submitted(&self) {
        _ = self.0.try_send(());
    }

    /// The event loop looks at the device after each event.
    fn failed(&self, _: GpuError) {}
}
