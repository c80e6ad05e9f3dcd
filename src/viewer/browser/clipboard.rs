//! Has the page copy text. eframe's own way fails over plain HTTP, and fails silently in Safari.

use eframe::egui::{self, OutputCommand};

use super::host;

pub struct Clipboard;

impl egui::Plugin for Clipboard {
    fn debug_name(&self) -> &'static str {
        "clipboard"
    }

    fn output_hook(&mut self, _: &egui::Context, output: &mut egui::FullOutput) {
        output.platform_output.commands.retain(|command| {
            let OutputCommand::CopyText(text) = command else { return true };
            host::copy_text(text);
            false
        });
    }
}
