//! Copies text on a page that is served over plain HTTP, where eframe's way to the clipboard is shut.

use eframe::egui::{self, OutputCommand};

use super::host;

pub struct InsecureClipboard;

impl egui::Plugin for InsecureClipboard {
    fn debug_name(&self) -> &'static str {
        "insecure clipboard"
    }

    fn output_hook(&mut self, _: &egui::Context, output: &mut egui::FullOutput) {
        let is_taken = |it: &OutputCommand| matches!(it, OutputCommand::CopyText(text) if host::copy_if_insecure(text));
        output.platform_output.commands.retain(|command| !is_taken(command));
    }
}
