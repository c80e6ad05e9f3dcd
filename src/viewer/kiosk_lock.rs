//! Keeps a locked show on the screen, whatever is pressed, until the keeper's chord.

use eframe::egui::{Context, Event, Key, ViewportCommand};

use super::platform;

#[derive(Default)]
pub struct KioskLock {
    is_on: bool,
}

impl KioskLock {
    /// To be called in each frame, also while the window is hidden. The platform sees to it that the show
    /// keeps the whole screen.
    pub fn hold(&mut self, ctx: &Context, is_on: bool) {
        if std::mem::replace(&mut self.is_on, is_on) || is_on {
            ctx.options_mut(|options| options.zoom_with_keyboard = !is_on);
            platform::set_locked(is_on);
        }
        if is_on {
            if ctx.input(|input| input.viewport().close_requested()) {
                ctx.send_viewport_cmd(ViewportCommand::CancelClose);
            }
            // Even a hidden window must go on being looked after.
            ctx.request_repaint_after_secs(1.0);
        }
    }

    /// Takes all keys away from egui, and says whether the keeper's chord, Ctrl+Alt+K, was among them.
    pub fn take_keys(ctx: &Context) -> bool {
        let mut has_chord = false;
        ctx.input_mut(|input| {
            input.events.retain(|event| {
                if let Event::Key { key, physical_key, pressed: true, modifiers, .. } = event {
                    has_chord |= [Some(*key), *physical_key].contains(&Some(Key::K))
                        && modifiers.ctrl
                        && modifiers.alt;
                }
                !matches!(event, Event::Key { .. } | Event::Text(_) | Event::Paste(_))
            })
        });
        has_chord
    }
}
