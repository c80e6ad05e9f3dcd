//! Keeps a click where it was made, however slow the frames are.
//!
//! egui gives a click to what is under the pointer at the end of the frame's input. So whatever
//! follows a click and moves the pointer waits for the next frame.

use eframe::egui::{self, Event, RawInput};

#[derive(Default)]
pub struct OneClickAFrame {
    waiting: Vec<Event>,
}

impl egui::Plugin for OneClickAFrame {
    fn debug_name(&self) -> &'static str {
        "one click a frame"
    }

    fn input_hook(&mut self, _: &egui::Context, input: &mut RawInput) {
        self.waiting.append(&mut input.events);
        let mut has_clicked = false;
        let later = self.waiting.iter().position(|event| {
            has_clicked |= matches!(event, Event::PointerButton { .. });
            has_clicked && matches!(event, Event::PointerMoved(_))
        });
        input.events = self.waiting.drain(..later.unwrap_or(self.waiting.len())).collect();
    }

    fn on_end_pass(&mut self, ui: &mut egui::Ui) {
        if !self.waiting.is_empty() {
            ui.request_repaint();
        }
    }
}
