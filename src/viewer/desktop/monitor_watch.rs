//! Keeps a fullscreen window on its monitor while monitors come and go.
//!
//! When a monitor is switched off, the desktop moves its windows to another, and leaves them there. No
//! event tells of that, so the list of monitors is compared from time to time.

use std::time::{Duration, Instant};

use winit::dpi::{PhysicalPosition, PhysicalSize};
use winit::monitor::MonitorHandle;
use winit::window::{Fullscreen, Window};

use super::placement::find_monitor;

const INTERVAL: Duration = Duration::from_secs(1);

#[derive(Default)]
pub struct MonitorWatch {
    /// As the user named it.
    pub wanted: Option<String>,
    seen: Option<(Instant, Vec<Layout>)>,
}

type Layout = (Option<String>, PhysicalPosition<i32>, PhysicalSize<u32>);

impl MonitorWatch {
    pub fn check(&mut self, window: &Window) {
        if self.seen.as_ref().is_some_and(|(time, _)| time.elapsed() < INTERVAL) {
            return;
        }
        let layout = |monitor: MonitorHandle| (monitor.name(), monitor.position(), monitor.size());
        let now = Vec::from_iter(window.available_monitors().map(layout));
        let before = self.seen.replace((Instant::now(), now.clone()));
        if before.is_none_or(|(_, before)| before == now)
            || now.is_empty()
            || window.fullscreen().is_none()
        {
            return;
        }
        if let Some(Ok(monitor)) = self.wanted.as_deref().map(|wanted| find_monitor(window, wanted))
        {
            log::info!("the monitors have changed, so the window goes to {:?}", monitor.name());
            window.set_fullscreen(None);
            window.set_outer_position(monitor.position());
            window.set_fullscreen(Some(Fullscreen::Borderless(Some(monitor))));
        }
    }
}
