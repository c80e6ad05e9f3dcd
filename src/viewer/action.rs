//! Everything that a key or a button can do, with its name and its keys.

use eframe::egui::Key;

use super::editor::Tool;
use super::{IS_IN_BROWSER, Summary};
use crate::life::{NoRoom, Transform};
use crate::locale::{Language, command_key, tr};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    ToggleRunning,
    Step(u64),
    StepBack,
    Rewind,
    AskGeneration,
    Faster,
    Slower,
    CatchUp,
    CloseEdges,
    Use(Tool),
    ToggleCell,
    Undo,
    Redo,
    Clear,
    RandomFill,
    Metapixels,
    PickTwin,
    /// Takes away the twin, or the rules that are shown beside the world.
    EndExperiment,
    TakeCensus,
    ToggleAtlas,
    Surprise,
    SelectAll,
    Copy,
    Cut,
    Paste,
    Transform(Transform),
    FillSelection,
    RandomFillSelection,
    EraseSelection,
    AdoptRule,
    ZoomIn,
    ZoomOut,
    Fit,
    ToggleSubject,
    NextScene,
    PreviousScene,
    ToggleLoop,
    ToggleTour,
    ToggleDirector,
    AddKeyframe,
    TogglePreview,
    NextMode,
    NextPalette,
    ToggleGridLines,
    Open,
    Save,
    CopyRle,
    Screenshot,
    ToggleRecording,
    CopyRecordLine,
    CopyLink,
    Show(Tab),
    ToggleLesson,
    NextLanguage,
    ToggleFullscreen,
    ToggleHelp,
    ToggleTimings,
    WriteReport,
    /// Closes, drops or cancels the latest thing.
    Escape,
}

/// A page of the side panel.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tab {
    Gallery,
    Patterns,
    World,
    Files,
    Film,
    Colours,
    Graph,
    Classroom,
    Lab,
    About,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shortcut {
    /// A key with no modifier. Letters are matched by what they type, on any keyboard layout.
    Plain(Key),
    Shift(Key),
    Ctrl(Key),
    CtrlShift(Key),
    /// Digits are matched by their physical key, since AZERTY needs Shift to type them.
    Digit(Key),
    /// Symbols are matched by the text that is typed, since their keys differ between layouts.
    Text(&'static str),
}

/// An action, the id of the message that names it, and its keys.
type Entry = (Action, &'static str, &'static [Shortcut]);

/// A page shares its world as a link, and a desktop as a command line.
const SHARE: Entry = match IS_IN_BROWSER {
    true => (Action::CopyLink, "copy-link", &[Shortcut::Shift(Key::V)]),
    false => (Action::CopyRecordLine, "copy-command", &[Shortcut::Shift(Key::V)]),
};

/// Every action, in the groups of the help screen. Each group starts with the id of its heading.
pub const GROUPS: [(&str, &[Entry]); 8] = {
    use self::Transform::*;
    use Action::*;
    use Shortcut::*;
    [
        (
            "group-run",
            &[
                (ToggleRunning, "run", &[Plain(Key::Space)]),
                (Step(1), "step", &[Plain(Key::N)]),
                (Step(10), "step-10", &[Plain(Key::T)]),
                (Step(100), "step-100", &[Shift(Key::T)]),
                (StepBack, "step-back", &[Plain(Key::B)]),
                (Rewind, "rewind", &[Plain(Key::Home), Shift(Key::B)]),
                (AskGeneration, "go-to", &[Plain(Key::J)]),
                (CatchUp, "catch-up", &[Shift(Key::J)]),
                (Faster, "faster", &[Plain(Key::PageUp)]),
                (Slower, "slower", &[Plain(Key::PageDown)]),
                (CloseEdges, "close-edges", &[Shift(Key::E)]),
            ],
        ),
        (
            "group-edit",
            &[
                (Use(Tool::Draw), "tool-draw", &[Plain(Key::D)]),
                (Use(Tool::Erase), "tool-erase", &[Plain(Key::E)]),
                (Use(Tool::Move), "tool-move", &[Plain(Key::M)]),
                (Use(Tool::Select), "tool-select", &[Plain(Key::A)]),
                (ToggleCell, "toggle-cell", &[Plain(Key::Enter)]),
                (Undo, "undo", &[Ctrl(Key::Z)]),
                (Redo, "redo", &[Ctrl(Key::Y), CtrlShift(Key::Z)]),
                (Clear, "clear", &[Ctrl(Key::Delete), Ctrl(Key::Backspace)]),
                (RandomFill, "random-fill", &[Plain(Key::S)]),
                (Metapixels, "metapixels", &[Shift(Key::M)]),
            ],
        ),
        (
            "group-selection",
            &[
                (SelectAll, "select-all", &[Ctrl(Key::A)]),
                (Copy, "copy", &[Ctrl(Key::C)]),
                (Cut, "cut", &[Ctrl(Key::X)]),
                (Paste, "paste", &[Ctrl(Key::V)]),
                (Transform(Turn), "turn", &[Plain(Key::R)]),
                (Transform(FlipAcross), "flip-across", &[Plain(Key::X)]),
                (Transform(FlipDown), "flip-down", &[Plain(Key::Y)]),
                (FillSelection, "fill-selection", &[Plain(Key::I)]),
                (RandomFillSelection, "random-fill-selection", &[Shift(Key::I)]),
                (EraseSelection, "erase-selection", &[Plain(Key::Delete), Plain(Key::Backspace)]),
                (AdoptRule, "adopt-rule", &[Shift(Key::R)]),
            ],
        ),
        (
            "group-view",
            &[
                (ZoomIn, "zoom-in", &[Text("+"), Text("=")]),
                (ZoomOut, "zoom-out", &[Text("-")]),
                (Fit, "fit", &[Plain(Key::F)]),
                (ToggleSubject, "subject", &[Shift(Key::F)]),
                (NextMode, "next-mode", &[Plain(Key::C)]),
                (NextPalette, "next-palette", &[Plain(Key::P)]),
                (ToggleGridLines, "grid-lines", &[Plain(Key::G)]),
                (ToggleFullscreen, "fullscreen", &[Plain(Key::F11)]),
                (ToggleTimings, "show-timings", &[Plain(Key::F3)]),
            ],
        ),
        (
            "group-gallery",
            &[
                (Show(Tab::Gallery), "tab-gallery", &[Digit(Key::Num7)]),
                (NextScene, "next-scene", &[Plain(Key::W)]),
                (PreviousScene, "previous-scene", &[Shift(Key::W)]),
                (ToggleLoop, "loop", &[Plain(Key::O)]),
                (ToggleTour, "tour", &[Plain(Key::U)]),
                (ToggleDirector, "director", &[Shift(Key::O)]),
            ],
        ),
        (
            "heading-lab",
            &[
                (TakeCensus, "census-take", &[Shift(Key::N)]),
                (PickTwin, "twin-pick", &[Plain(Key::Z)]),
                (EndExperiment, "experiment-end", &[Shift(Key::Z)]),
                (ToggleAtlas, "atlas-open", &[Shift(Key::A)]),
                (Surprise, "surprise", &[Shift(Key::S)]),
            ],
        ),
        (
            "group-files",
            &[
                (Open, "open", &[Ctrl(Key::O)]),
                (Save, "save", &[Ctrl(Key::S)]),
                (CopyRle, "copy-rle", &[Shift(Key::C)]),
                (Screenshot, "screenshot", &[Plain(Key::K)]),
                (ToggleRecording, "record", &[Plain(Key::V)]),
                (AddKeyframe, "add-keyframe", &[Plain(Key::Q)]),
                (TogglePreview, "preview", &[Shift(Key::Q)]),
                SHARE,
                (WriteReport, "write-report", &[Shift(Key::H)]),
            ],
        ),
        (
            "group-window",
            &[
                (Show(Tab::Patterns), "tab-patterns", &[Digit(Key::Num1)]),
                (Show(Tab::World), "tab-world", &[Digit(Key::Num2)]),
                (Show(Tab::Files), "tab-files", &[Digit(Key::Num3)]),
                (Show(Tab::Colours), "tab-colours", &[Digit(Key::Num4)]),
                (Show(Tab::Graph), "tab-graph", &[Digit(Key::Num5)]),
                (Show(Tab::Classroom), "tab-classroom", &[Digit(Key::Num6)]),
                (Show(Tab::Film), "tab-film", &[Digit(Key::Num8)]),
                (Show(Tab::Lab), "tab-lab", &[Digit(Key::Num9)]),
                (Show(Tab::About), "tab-about", &[Digit(Key::Num0)]),
                (ToggleLesson, "lesson-open", &[Shift(Key::L)]),
                (NextLanguage, "language", &[Plain(Key::L)]),
                (ToggleHelp, "help", &[Plain(Key::H), Plain(Key::F1)]),
                (Escape, "escape", &[Plain(Key::Escape)]),
            ],
        ),
    ]
};

pub fn entries() -> impl Iterator<Item = &'static Entry> {
    GROUPS.iter().flat_map(|&(_, entries)| entries)
}

impl Action {
    pub fn of(shortcut: Shortcut) -> Option<Self> {
        entries().find(|(.., keys)| keys.contains(&shortcut)).map(|&(action, ..)| action)
    }

    /// The action of a typed symbol, such as `+`.
    pub fn of_text(text: &str) -> Option<Self> {
        let is_typed = |key: &Shortcut| matches!(key, Shortcut::Text(symbol) if *symbol == text);
        entries().find(|(.., keys)| keys.iter().any(is_typed)).map(|&(action, ..)| action)
    }

    fn entry(self) -> Option<&'static Entry> {
        entries().find(|(action, ..)| *action == self)
    }

    pub fn name(self, language: Language) -> String {
        self.entry().map_or(String::new(), |&(_, id, _)| tr!(language, id))
    }

    /// The tooltip: what the action does, and its first key.
    pub fn tip(self, language: Language) -> String {
        format!("{} ({})", self.words(language, "-tip"), self.key(language))
    }

    pub fn key(self, language: Language) -> String {
        self.entry().map_or(String::new(), |(.., keys)| keys[0].name(language))
    }

    /// The action's description on the help screen.
    pub fn help(self, language: Language) -> String {
        self.words(language, "-help")
    }

    /// The message whose id is that of the name plus `ending`. If there is none, the name itself.
    fn words(self, language: Language, ending: &str) -> String {
        let id = self.entry().map(|(_, id, _)| format!("{id}{ending}"));
        id.filter(|id| language.knows(id))
            .map_or_else(|| self.name(language), |id| tr!(language, id))
    }

    /// Whether holding its key down does it again and again.
    pub fn repeats(self, summary: &Summary) -> bool {
        match self {
            // Under a B0 rule, showing odd and even generations in quick succession would flash.
            Self::Step(1) | Self::StepBack => summary.look.stride(summary.now.entry.rule) == 1,
            Self::Step(_) | Self::Undo | Self::Redo => true,
            _ => false,
        }
    }

    pub fn is_available(self, summary: &Summary) -> bool {
        let (editor, now) = (summary.editor, &summary.now);
        match self {
            Self::StepBack | Self::Rewind => now.generation > now.start().setup.generation,
            Self::Undo => summary.can_undo,
            Self::Redo => summary.can_redo,
            Self::Cut | Self::FillSelection | Self::RandomFillSelection | Self::EraseSelection => {
                editor.selection.rect.is_some()
            }
            Self::Transform(_) => editor.held.is_some() || editor.selection.rect.is_some(),
            Self::Paste => editor.clipboard.is_some(),
            Self::AdoptRule => editor.other_rule(now.entry.rule).is_some(),
            Self::EndExperiment => !summary.ensemble.is_empty(),
            Self::CatchUp => summary.catch_up.is_some(),
            Self::ToggleLoop => summary.is_looping || summary.is_untouched_soup,
            Self::ToggleTour | Self::ToggleDirector => summary.recorded.is_none(),
            Self::TogglePreview => summary.recorded.is_none() && summary.studio.film().is_some(),
            Self::WriteReport => !summary.ui_state.is_writing_report,
            Self::CloseEdges => summary.no_room.is_some_and(NoRoom::has_grid),
            _ => true,
        }
    }
}

impl Shortcut {
    pub fn name(self, language: Language) -> String {
        let key = |key: Key| {
            let id = format!("key-{}", key.name().to_lowercase());
            if language.knows(&id) { tr!(language, id) } else { key.name().to_owned() }
        };
        let ctrl = command_key();
        let shift = tr!(language, "key-shift");
        match self {
            Self::Plain(plain) | Self::Digit(plain) => key(plain),
            Self::Shift(plain) => format!("{shift}+{}", key(plain)),
            Self::Ctrl(plain) => format!("{ctrl}+{}", key(plain)),
            Self::CtrlShift(plain) => format!("{ctrl}+{shift}+{}", key(plain)),
            Self::Text(text) => text.replace('-', "−"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_action_has_a_name_in_each_language_and_keys_of_its_own() {
        for (action, _, shortcuts) in entries() {
            assert!(shortcuts.iter().all(|&key| Action::of(key) == Some(*action)), "{action:?}");
            for (_, language) in Language::ALL {
                assert!(!action.name(language).is_empty());
                assert!(action.tip(language).contains(&shortcuts[0].name(language)));
            }
        }
    }
}
