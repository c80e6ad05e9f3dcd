//! [`Controls`], through which a panel reads the summary and sends commands, and the buttons and
//! fields that all panels share.

use eframe::egui::accesskit::Role;
use eframe::egui::{self, Color32, FontId, Response, Sense, Stroke, Ui, Vec2, WidgetInfo, vec2};

use super::icons::{self, Icon};
use super::style::{self, ACCENT, CONTROL_HEIGHT};
use crate::locale::{Language, tr};
use crate::viewer::action::Action;
use crate::viewer::{Command, Summary};

pub struct Controls<'a> {
    pub summary: &'a Summary<'a>,
    pub language: Language,
    pub commands: Vec<Command>,
    /// The part of the window that no panel covers, once the panels have been shown.
    pub uncovered: egui::Rect,
    /// Where each action's button is in this frame.
    places: Vec<(Action, egui::Rect)>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Variant {
    Icon,
    /// The icon and the name with no background, for a bar.
    Flat,
    /// The icon and the name on a background, for a panel.
    Raised,
    /// The icon and the name in the accent colour, for the main action.
    Primary,
    /// The name under the icon.
    Tab,
}

pub struct Button {
    pub name: String,
    pub tip: String,
    pub icon: Icon,
    pub variant: Variant,
    /// Whether a toggle button is on. `None` for any other.
    pub is_on: Option<bool>,
    /// A button that shows only its icon has just this width, if it is given.
    pub min_width: f32,
}

impl<'a> Controls<'a> {
    pub fn new(summary: &'a Summary<'a>, uncovered: egui::Rect) -> Self {
        let language = summary.ui_state.language;
        Self { summary, language, commands: Vec::new(), uncovered, places: Vec::new() }
    }

    /// Takes a command, or an `Option` of one.
    pub fn send(&mut self, command: impl Into<Option<Command>>) {
        self.commands.extend(command.into());
    }

    /// The cross that closes a card or a dialog, as Esc does.
    pub fn close_button(&self) -> Button {
        Button::closing(tr!(self.language, "close"), Action::Escape.tip(self.language))
    }

    /// Sends `command` if the button is clicked.
    pub fn command_button(&mut self, ui: &mut Ui, button: Button, command: Command) {
        self.send(ui.add(button).clicked().then_some(command));
    }

    /// One line of text. The ids are those of its name for screen readers, and of its hint.
    pub fn field(&self, ui: &mut Ui, text: &mut String, ids: [&str; 2], width: f32) -> Response {
        let [name, hint] = ids.map(|id| tr!(self.language, id));
        field(ui, text, name, hint, width)
    }

    pub fn place_of(&self, action: Action) -> Option<egui::Rect> {
        self.places.iter().find(|place| place.0 == action).map(|place| place.1)
    }

    pub fn button(&mut self, ui: &mut Ui, action: Action, variant: Variant) -> Response {
        self.custom_button(ui, action, self.describe(action, variant))
    }

    pub fn buttons(&mut self, ui: &mut Ui, actions: &[Action], variant: Variant) {
        actions.iter().for_each(|&action| _ = self.button(ui, action, variant));
    }

    pub fn describe(&self, action: Action, variant: Variant) -> Button {
        let Summary { editor, ui_state, .. } = self.summary;
        let is_on = match action {
            Action::Use(tool) => {
                Some(editor.tool == tool && editor.held.is_none() && !editor.is_picking)
            }
            Action::Surprise => self.summary.lab.atlas.wants_surprise.then_some(true),
            Action::PickTwin => Some(editor.is_picking),
            Action::Show(tab) => Some(ui_state.tab == Some(tab)),
            Action::ToggleFullscreen => Some(ui_state.is_fullscreen),
            Action::ToggleTimings => Some(ui_state.shows_timings),
            Action::ToggleLoop => Some(self.summary.is_looping),
            Action::ToggleSubject => Some(self.summary.follows_subject),
            _ => None,
        };
        let (name, tip) = (action.name(self.language), action.tip(self.language));
        Button { name, tip, icon: icons::of(action), variant, is_on, min_width: 0.0 }
    }

    pub fn custom_button(&mut self, ui: &mut Ui, action: Action, button: Button) -> Response {
        let response = ui.add_enabled(action.is_available(self.summary), button);
        self.places.push((action, response.rect));
        if response.clicked() {
            self.send(Command::Do(action));
        }
        response
    }
}

impl Button {
    /// A text button that belongs to no [`Action`]. An empty `tip` shows no tooltip.
    pub fn plain(name: String, tip: String) -> Self {
        Self { name, tip, icon: &[], variant: Variant::Raised, is_on: None, min_width: 0.0 }
    }

    pub fn closing(name: String, tip: String) -> Self {
        Self { icon: icons::CROSS, variant: Variant::Icon, ..Self::plain(name, tip) }
    }

    pub fn switch(self, is_on: bool) -> Self {
        Self { is_on: Some(is_on), ..self }
    }

    pub fn min_width(self, min_width: f32) -> Self {
        Self { min_width, ..self }
    }

    fn colours(&self, response: &Response) -> (Color32, Color32) {
        match self.variant {
            Variant::Primary if response.hovered() => {
                (ACCENT.lerp_to_gamma(Color32::WHITE, 0.3), style::INSET)
            }
            Variant::Primary => (ACCENT, style::INSET),
            _ if self.is_on == Some(true) => (style::SELECTED, ACCENT),
            _ if response.hovered() => (style::HOVERED, style::TEXT),
            Variant::Raised => (style::BUTTON, style::TEXT),
            _ => (Color32::TRANSPARENT, style::TEXT),
        }
    }
}

impl egui::Widget for Button {
    fn ui(self, ui: &mut Ui) -> Response {
        let font = FontId::proportional(if self.variant == Variant::Tab { 12.0 } else { 14.0 });
        let shown =
            if self.variant == Variant::Icon && !self.icon.is_empty() { "" } else { &self.name };
        let text = ui.painter().layout_no_wrap(shown.to_owned(), font, Color32::PLACEHOLDER);
        let icon_width = match (self.icon.is_empty(), shown.is_empty()) {
            (true, _) => 0.0,
            (false, true) => icons::SIZE,
            (false, false) => icons::SIZE + 7.0,
        };
        let content = icon_width + text.size().x;
        let padding = if shown.is_empty() { 14.0 } else { 18.0 };
        let size = match self.variant {
            Variant::Tab => vec2(ui.available_width(), 50.0),
            _ if shown.is_empty() && self.min_width > 0.0 => vec2(self.min_width, CONTROL_HEIGHT),
            _ => vec2((content + padding).max(self.min_width), CONTROL_HEIGHT),
        };
        let (rect, response) = ui.allocate_exact_size(size.ceil(), Sense::click());
        response.widget_info(|| match self.is_on {
            Some(is_on) => WidgetInfo::selected(Role::Button, ui.is_enabled(), is_on, &self.name),
            None => WidgetInfo::labeled(Role::Button, ui.is_enabled(), &self.name),
        });

        let (fill, ink) = self.colours(&response);
        ui.painter().rect(rect, 6, fill, focus_ring(&response), egui::StrokeKind::Inside);
        let (icon_at, text_at) = match self.variant {
            Variant::Tab => (vec2(0.0, -9.0), vec2(-text.size().x / 2.0, 4.0)),
            _ => (
                vec2((icons::SIZE - content) / 2.0, 0.0),
                vec2(icon_width - content / 2.0, -text.size().y / 2.0),
            ),
        };
        icons::paint(ui.painter(), self.icon, (rect.center() + icon_at).round(), ink);
        ui.painter().galley(rect.center() + text_at, text, ink);
        match self.tip.is_empty() {
            true => response,
            false => response.on_hover_text(&self.tip).on_disabled_hover_text(&self.tip),
        }
    }
}

pub fn focus_ring(response: &Response) -> Stroke {
    if response.gained_focus() {
        response.scroll_to_me(None);
    }
    if response.has_focus() { Stroke::new(2.0, Color32::WHITE) } else { Stroke::NONE }
}

/// One line of text. `name` is for screen readers, and `hint` shows while it is empty.
pub fn field(ui: &mut Ui, text: &mut String, name: String, hint: String, width: f32) -> Response {
    let edit = egui::TextEdit::singleline(text).hint_text(hint).margin(Vec2::new(8.0, 6.0));
    ui.add_sized([width, CONTROL_HEIGHT], edit).accessible_name(name)
}

/// Whether Enter has just been pressed in a field.
pub fn is_entered(field: &Response) -> bool {
    field.lost_focus() && field.ctx.input(|input| input.key_pressed(egui::Key::Enter))
}

/// Whether Esc has just been pressed in a field.
pub fn is_escaped(field: &Response) -> bool {
    field.lost_focus() && field.ctx.input(|input| input.key_pressed(egui::Key::Escape))
}

/// Parses a whole number, either as the command line does (`1e6`) or with thousands separators.
pub fn whole_number(text: &str) -> Option<u64> {
    let mut groups = text.trim().split([',', ' ', '\u{a0}', '\u{202f}']);
    let first = groups.next()?.to_owned();
    let digits = groups.try_fold(first, |digits, group| (group.len() == 3).then(|| digits + group));
    crate::units::parse_whole(&digits?)
}
