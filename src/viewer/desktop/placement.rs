//! The window's monitor, position and size: chosen at the start, and restored when it is reopened.

use eframe::egui::ViewportBuilder;
use winit::dpi::{LogicalSize, PhysicalPosition, PhysicalSize};
use winit::monitor::MonitorHandle;
use winit::window::{Fullscreen, Window};

use super::{WindowError, WindowOptions};
use crate::gpu::Gpu;
use crate::life::Size;

const ICON: &[u8] = include_bytes!("../../../packaging/lifescope.png");
const USUAL_SIZE: [f32; 2] = [1280.0, 720.0];
const LEAST_SIDE: f32 = 360.0;
/// What a desktop's own bars and the window's frame may take of a screen, in points. No system
/// tells this before the window is shown.
const SCREEN_MARGIN: [f32; 2] = [80.0, 120.0];
const USUAL_SCREEN: Size = Size::new(1920, 1080);

#[derive(Clone, Default)]
pub struct Placement {
    /// `None` on Wayland, which does not report it.
    position: Option<PhysicalPosition<i32>>,
    /// `None` while the window is maximised, minimised or fullscreen.
    size: Option<LogicalSize<f32>>,
    monitor: Option<MonitorHandle>,
    is_maximized: bool,
    is_fullscreen: bool,
}

impl Placement {
    pub fn asked(gpu: &Gpu, window: &Window, options: &WindowOptions) -> Result<Self, WindowError> {
        let chosen =
            match options.monitor.as_deref().map(|wanted| find_monitor(window, wanted)).transpose()
            {
                // When a wall starts by itself, its monitor may still be waking up.
                Err(error) if options.is_unattended => {
                    (gpu.on_warning)(&format!(
                        "{error} yet. The window will go to it when it comes"
                    ));
                    None
                }
                chosen => chosen?,
            };
        let placement = Self {
            position: chosen.as_ref().map(MonitorHandle::position),
            monitor: chosen.or(window.current_monitor()),
            is_fullscreen: options.fullscreen,
            ..Self::default()
        };
        let Size { width, height } = placement.screen(window);
        let scale =
            placement.monitor.as_ref().map_or(window.scale_factor(), |it| it.scale_factor());
        let screen = PhysicalSize::new(width, height).to_logical(scale);
        Ok(Self { size: Some(first_size(screen, options.is_large)), ..placement })
    }

    pub fn of(window: &Window) -> Self {
        let (is_maximized, is_fullscreen) = (window.is_maximized(), window.fullscreen().is_some());
        let is_ordinary = !is_maximized && !is_fullscreen && window.is_minimized() != Some(true);
        Self {
            position: window.outer_position().ok().filter(|_| is_ordinary),
            size: is_ordinary.then(|| window.inner_size().to_logical(window.scale_factor())),
            monitor: window.current_monitor(),
            is_maximized,
            is_fullscreen,
        }
    }

    /// The settings that can be given before the window exists.
    pub fn viewport(&self) -> ViewportBuilder {
        // A window manager ignores the move of a window that is not shown yet.
        let scale = self.monitor.as_ref().map_or(1.0, MonitorHandle::scale_factor);
        let position = self.position.map(|at| <[f32; 2]>::from(at.to_logical::<f32>(scale)).into());
        let icon = eframe::icon_data::from_png_bytes(ICON).ok().map(Into::into);
        ViewportBuilder { position, icon, ..Default::default() }
            .with_title("Lifescope")
            .with_app_id("lifescope")
            .with_inner_size(self.size.map_or(USUAL_SIZE, Into::into))
            .with_min_inner_size([LEAST_SIDE; 2])
            .with_maximized(self.is_maximized)
    }

    pub fn apply(&self, window: &Window) {
        self.position.inspect(|position| window.set_outer_position(*position));
        self.size.inspect(|size| _ = window.request_inner_size(*size));

        if self.is_fullscreen {
            window.set_fullscreen(Some(Fullscreen::Borderless(self.monitor.clone())));
        }
    }

    /// The size of its monitor, in pixels.
    pub fn screen(&self, window: &Window) -> Size {
        let monitor = self.monitor.clone().or(window.available_monitors().next());
        let size = monitor.map(|it| it.size()).filter(|size| size.width.min(size.height) >= 200);
        size.map_or(USUAL_SCREEN, |size| Size::new(size.width, size.height))
    }
}

/// As much as the screen can show, but no more than the usual size unless it `is_large`.
fn first_size(screen: LogicalSize<f32>, is_large: bool) -> LogicalSize<f32> {
    let most = if is_large { [f32::INFINITY; 2] } else { USUAL_SIZE };
    let side = |axis: usize, room: f32| (room - SCREEN_MARGIN[axis]).clamp(LEAST_SIDE, most[axis]);
    LogicalSize::new(side(0, screen.width), side(1, screen.height))
}

pub fn find_monitor(window: &Window, wanted: &str) -> Result<MonitorHandle, WindowError> {
    let mut monitors: Vec<_> = window.available_monitors().collect();
    let names: Vec<_> = monitors.iter().map(|it| it.name().unwrap_or_default()).collect();
    Ok(monitors.swap_remove(choose_monitor(wanted, &names)?))
}

/// The index of a monitor, given by its number from 1 or by a part of its name.
fn choose_monitor(wanted: &str, names: &[String]) -> Result<usize, WindowError> {
    let by_name = |matches: &dyn Fn(&str, &str) -> bool| {
        names.iter().position(|name| matches(&name.to_lowercase(), &wanted.to_lowercase()))
    };
    let found = match wanted.parse::<usize>() {
        Ok(number) => number.checked_sub(1).filter(|&index| index < names.len()),
        Err(_) => by_name(&|name, wanted| name == wanted)
            .or_else(|| by_name(&|name, wanted| name.contains(wanted))),
    };
    found.ok_or_else(|| {
        let known: Vec<_> =
            (1..).zip(names).map(|(number, name)| format!("{number} ({name})")).collect();
        WindowError::NoSuchMonitor { wanted: wanted.to_owned(), known: known.join(", ") }
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn monitors_go_by_number_or_name() {
        let names = ["eDP-1", "DP-1", "HDMI-1"].map(str::to_owned);
        let chosen = ["1", "dp-1", "hdmi"].map(|wanted| choose_monitor(wanted, &names).unwrap());
        assert_eq!(chosen, [0, 1, 2]);
        for wanted in ["0", "4", "VGA"] {
            let error = choose_monitor(wanted, &names).unwrap_err();
            assert!(
                matches!(error, WindowError::NoSuchMonitor { known, .. } if known.contains("3 (HDMI-1)"))
            );
        }
    }
}
