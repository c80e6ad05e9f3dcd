//! Turns keys and clipboard events into commands.

use eframe::egui::{self, Event, Key, Modifiers};

use crate::store::lesson_link;
use crate::viewer::action::{Action, Shortcut};
use crate::viewer::{Command, Intent, Source, Summary};

/// Removes the events that are shortcuts from egui's input, and returns their commands. A focused
/// text field keeps all keys, and any other focused control keeps those that operate it.
pub fn take_keys(ctx: &egui::Context, summary: &Summary, had_focus: bool) -> Vec<Command> {
    let mut commands = Vec::new();
    if ctx.text_edit_focused() {
        return commands;
    }
    // egui has already taken the focus away if Esc was pressed.
    let is_claimed = had_focus || egui::Popup::is_any_open(ctx);
    ctx.input_mut(|input| {
        input.events.retain(|event| {
            let command = match event {
                Event::Key { key, .. } if is_claimed && works_controls(*key) => None,
                Event::Key { key, physical_key, pressed: true, repeat, modifiers } => {
                    let action = shortcut(*key, *physical_key, *modifiers).and_then(Action::of);
                    let action = action.filter(|action| !repeat || action.repeats(summary));
                    action.map(Command::Do).or(arrow(*key, *modifiers))
                }
                Event::Text(text) => Action::of_text(text).map(Command::Do),
                Event::Copy => Some(Command::Do(Action::Copy)),
                Event::Cut => Some(Command::Do(Action::Cut)),
                // A desktop has no address bar, so there a link is pasted.
                Event::Paste(text) => Some(match lesson_link::fragment_of(text) {
                    Some(fragment) => Command::OpenExercise(fragment.to_owned()),
                    None => Command::Read(Source::Text(text.clone()), Intent::Paste),
                }),
                _ => None,
            };
            // The lesson has keys of its own.
            let command =
                command.filter(|it| !summary.ui_state.shows_lesson || works_in_lesson(it));
            let command = command.filter(|it| !summary.lab.atlas.is_open || works_in_atlas(it));
            let is_left_to_egui = command.is_none();
            commands.extend(command);
            is_left_to_egui
        });
    });
    commands
}

fn works_in_lesson(command: &Command) -> bool {
    use Action::{Escape, NextLanguage, Open, ToggleFullscreen, ToggleHelp, ToggleLesson};
    let allowed = [Escape, NextLanguage, Open, ToggleFullscreen, ToggleHelp, ToggleLesson];
    match command {
        Command::Do(action) => allowed.contains(action),
        other => matches!(other, Command::OpenExercise(_)),
    }
}

fn works_in_atlas(command: &Command) -> bool {
    use Action::*;
    let of_window = [Escape, NextLanguage, ToggleFullscreen, ToggleHelp];
    let of_map = [ToggleAtlas, Surprise, ZoomIn, ZoomOut, Fit, ToggleCell];
    match command {
        Command::Do(action) => of_window.contains(action) || of_map.contains(action),
        other => matches!(other, Command::MoveCursor { .. } | Command::OpenExercise(_)),
    }
}

fn works_controls(key: Key) -> bool {
    matches!(key, Key::Space | Key::Enter | Key::Escape) || arrow(key, Modifiers::NONE).is_some()
}

fn shortcut(key: Key, physical: Option<Key>, modifiers: Modifiers) -> Option<Shortcut> {
    let digit = physical.or(Some(key)).filter(|key| (Key::Num0..=Key::Num9).contains(key));
    Some(match (modifiers.command, modifiers.shift, digit) {
        _ if modifiers.alt => return None,
        // AZERTY has its minus on a digit key. It arrives as text too, and is handled there.
        (false, _, Some(_)) if matches!(key, Key::Minus | Key::Plus | Key::Equals) => return None,
        (false, _, Some(digit)) => Shortcut::Digit(digit),
        (false, false, None) => Shortcut::Plain(key),
        (false, true, None) => Shortcut::Shift(key),
        (true, false, _) => Shortcut::Ctrl(key),
        (true, true, _) => Shortcut::CtrlShift(key),
    })
}

fn arrow(key: Key, modifiers: Modifiers) -> Option<Command> {
    let cells = if modifiers.command { 10 } else { 1 };
    let by = match key {
        Key::ArrowLeft => (-cells, 0),
        Key::ArrowRight => (cells, 0),
        Key::ArrowUp => (0, -cells),
        Key::ArrowDown => (0, cells),
        _ => return None,
    };
    Some(Command::MoveCursor { by, selects: modifiers.shift })
}
