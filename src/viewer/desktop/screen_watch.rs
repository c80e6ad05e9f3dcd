//! Keeps a fullscreen window on its monitor while monitors come and go, and a kiosk on the screen.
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
pub struct ScreenWatch {
    /// As the user named it.
    pub wanted: Option<String>,
    seen: Option<(Instant, Vec<Layout>)>,
}

type Layout = (Option<String>, PhysicalPosition<i32>, PhysicalSize<u32>);

impl ScreenWatch {
    pub fn check(&mut self, window: &Window, is_locked: bool) {
        match &self.seen {
            Some((time, _)) if time.elapsed() < INTERVAL => return,
            Some(_) => {}
            None => hear_of_monitors(window),
        }
        if is_locked && window.is_minimized() == Some(true) {
            // A window manager may ignore a request to be restored, but not a window that is shown anew.
            window.set_minimized(false);
            window.set_visible(false);
            window.set_visible(true);
            window.set_fullscreen(None);
        } else if is_locked && window.fullscreen().is_none() {
            self.fill_monitor(window);
        }
        let layout = |monitor: MonitorHandle| (monitor.name(), monitor.position(), monitor.size());
        let now = Vec::from_iter(window.available_monitors().map(layout));
        let before = self.seen.replace((Instant::now(), now.clone()));
        let has_changed = before.is_some_and(|(_, before)| before != now);
        if has_changed && window.fullscreen().is_some() && self.wanted_monitor(window).is_some() {
            window.set_fullscreen(None);
            self.fill_monitor(window);
        }
    }

    fn wanted_monitor(&self, window: &Window) -> Option<MonitorHandle> {
        find_monitor(window, self.wanted.as_deref()?).ok()
    }

    fn fill_monitor(&self, window: &Window) {
        let monitor = self.wanted_monitor(window);
        log::info!(
            "the window goes back to the full screen, on {:?}",
            monitor.as_ref().and_then(|it| it.name())
        );
        monitor.iter().for_each(|monitor| window.set_outer_position(monitor.position()));
        window.set_fullscreen(Some(Fullscreen::Borderless(monitor)));
    }
}

/// On X11, winit renews its list of monitors at RandR's events. Xlib drops those unless that extension's
/// own library has been used on the connection, which winit never does.
#[cfg(target_os = "linux")]
fn hear_of_monitors(window: &Window) {
    use winit::raw_window_handle::{HasDisplayHandle, RawDisplayHandle};
    if let Ok(RawDisplayHandle::Xlib(handle)) = window.display_handle().map(|it| it.as_raw())
        && let (Some(display), Ok(randr)) = (handle.display, x11_dl::xrandr::Xrandr::open())
    {
        // SAFETY: the display is open as long as the window is, and x11-dl never unloads a library.
        unsafe { (randr.XRRQueryExtension)(display.as_ptr().cast(), &mut 0, &mut 0) };
    }
}

#[cfg(not(target_os = "linux"))]
fn hear_of_monitors(_: &Window) {}
