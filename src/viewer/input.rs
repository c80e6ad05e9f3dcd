//! Turns keys, the wheel and drags into commands.

use eframe::egui::{self, Event, Key, MouseWheelUnit};
use glam::DVec2;

use super::{Chrome, Command, Summary};
use crate::render::{Look, Mode, Palette};

/// Three notches of the wheel double the zoom.
const NOTCHES_TO_DOUBLE: f64 = 3.0;
const POINTS_PER_NOTCH: f32 = 40.0;

/// For the help panel.
pub const KEYS: [(&str, &str); 14] = [
    ("Space", "Run or pause"),
    ("N", "Next generation"),
    ("Page Up, Page Down", "Faster, slower"),
    ("Wheel, +, −", "Zoom"),
    ("Drag", "Move the view"),
    ("F", "Fit everything in view"),
    ("C", "Next colour mode"),
    ("P", "Next palette"),
    ("G", "Grid lines on or off"),
    ("S", "Sow again, in a soup"),
    ("V", "Start or stop recording"),
    ("F11", "Fullscreen"),
    ("Esc", "Leave fullscreen"),
    ("H", "This help"),
];

/// Takes the key presses that are commands out of egui's input, so that Space does not also press
/// a focused button.
pub fn take_keys(ctx: &egui::Context, mut summary: Summary, mut chrome: Chrome) -> Vec<Command> {
    let mut commands = Vec::new();
    if ctx.text_edit_focused() {
        return commands;
    }
    let may_repeat_step = summary.look.stride(summary.rule) == 1;
    let menu_is_open = egui::Popup::is_any_open(ctx);
    ctx.input_mut(|input| {
        input.events.retain(|event| {
            let command = match event {
                // It closes the menu.
                Event::Key { key: Key::Escape, .. } if menu_is_open => None,
                Event::Key { key, pressed: true, repeat, modifiers, .. }
                    if !modifiers.command && !modifiers.alt =>
                {
                    key_command(*key, &summary, chrome)
                        .filter(|_| !repeat || (*key == Key::N && may_repeat_step))
                }
                // Symbols go by their text, since their keys differ between layouts.
                Event::Text(text) => match text.as_str() {
                    "+" | "=" => Some(Command::Zoom { factor: 2.0, at: None }),
                    "-" => Some(Command::Zoom { factor: 0.5, at: None }),
                    _ => None,
                },
                _ => None,
            };
            // One frame can bring several presses, and each goes on from the one before.
            match command {
                Some(Command::SetLook(look)) => summary.look = look,
                Some(Command::SetSpeed(speed)) => summary.speed = speed,
                Some(Command::SetFullscreen(on)) => chrome.fullscreen = on,
                Some(Command::ShowHelp(on)) => chrome.help = on,
                _ => {}
            }
            commands.extend(command);
            command.is_none()
        });
    });
    commands
}

fn key_command(key: Key, summary: &Summary, chrome: Chrome) -> Option<Command> {
    let look = summary.look;
    Some(match key {
        Key::Space => Command::ToggleRunning,
        Key::N => Command::Step,
        Key::PageUp => Command::SetSpeed(summary.speed.faster()),
        Key::PageDown => Command::SetSpeed(summary.speed.slower()),
        Key::F => Command::Fit,
        Key::C => Command::SetLook(Look { mode: after(look.mode, &Mode::ALL), ..look }),
        Key::P => Command::SetLook(Look { palette: after(look.palette, &Palette::NAMED), ..look }),
        Key::G => Command::SetLook(Look { grid_lines: !look.grid_lines, ..look }),
        Key::S => Command::NewSoup,
        Key::V => Command::ToggleRecording,
        Key::H | Key::F1 => Command::ShowHelp(!chrome.help),
        Key::F11 => Command::SetFullscreen(!chrome.fullscreen),
        Key::Escape if chrome.help => Command::ShowHelp(false),
        Key::Escape if chrome.fullscreen => Command::SetFullscreen(false),
        _ => return None,
    })
}

fn after<T: Copy + PartialEq>(current: T, all: &[(&str, T)]) -> T {
    let next = all.iter().position(|(_, item)| *item == current).map_or(0, |index| index + 1);
    all[next % all.len()].1
}

/// The pointer's commands on the picture.
pub fn pointer(picture: &egui::Response) -> Vec<Command> {
    let scale = f64::from(picture.ctx.pixels_per_point());
    let pixels = |points: egui::Vec2| DVec2::new(points.x.into(), points.y.into()) * scale;
    let mut commands = Vec::new();
    // In its first frame, a drag's delta includes the way to where the button was pressed.
    let drag = if picture.drag_started() {
        picture.total_drag_delta().unwrap_or_default()
    } else {
        picture.drag_delta()
    };
    if drag != egui::Vec2::ZERO {
        commands.push(Command::Pan(pixels(drag)));
    }
    if let Some(position) = picture.hover_pos() {
        let factor: f64 = picture.ctx.input(|input| input.events.iter().map(zoom_factor).product());
        // A pinch can be NaN.
        if factor != 1.0 && factor.is_normal() {
            commands.push(Command::Zoom { factor, at: Some(pixels(position.to_vec2())) });
        }
    }
    commands
}

fn zoom_factor(event: &Event) -> f64 {
    match event {
        Event::MouseWheel { unit, delta, .. } => {
            let notches =
                if *unit == MouseWheelUnit::Point { delta.y / POINTS_PER_NOTCH } else { delta.y };
            (f64::from(notches) / NOTCHES_TO_DOUBLE).exp2()
        }
        Event::Zoom(factor) => f64::from(*factor),
        _ => 1.0,
    }
}
