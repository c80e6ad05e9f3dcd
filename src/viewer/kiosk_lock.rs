//! Keeps a locked show on the screen, whatever is pressed, until the keeper's chord.

use eframe::egui::{Context, Event, Key, ViewportCommand};

use super::{IS_IN_BROWSER, platform};

/// How often a window that has lost the screen asks for it again, in seconds.
const INSIST_EVERY: f64 = 1.0;

#[derive(Default)]
pub struct KioskLock {
    is_on: bool,
    /// On egui's clock.
    insisted_at: f64,
}

impl KioskLock {
    /// To be called in each frame, also while the window is hidden.
    pub fn hold(&mut self, ctx: &Context, is_on: bool) {
        if std::mem::replace(&mut self.is_on, is_on) != is_on || is_on {
            ctx.options_mut(|options| options.zoom_with_keyboard = !is_on);
            platform::set_locked(is_on);
        }
        if !is_on {
            return;
        }
        let (now, viewport, is_pressed) =
            ctx.input(|input| (input.time, input.viewport().clone(), input.pointer.any_released()));
        if viewport.close_requested() {
            ctx.send_viewport_cmd(ViewportCommand::CancelClose);
        }
        // A browser gives the whole screen only in answer to a touch.
        let may_ask =
            if IS_IN_BROWSER { is_pressed } else { (now - self.insisted_at).abs() >= INSIST_EVERY };
        if may_ask {
            self.insisted_at = now;
            if viewport.minimized == Some(true) {
                ctx.send_viewport_cmd(ViewportCommand::Minimized(false));
                ctx.send_viewport_cmd(ViewportCommand::Focus);
            } else if !platform::is_fullscreen(ctx) {
                platform::set_fullscreen(ctx, true);
            }
        }
        ctx.request_repaint_after_secs(INSIST_EVERY as f32);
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
