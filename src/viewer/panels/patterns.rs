//! The Patterns panel: the built-in library by class, with a search field.

use eframe::egui::{self, Ui};
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use super::controls::Controls;
use super::thumbnail::{Row, Thumbnail};
use super::{side, style};
use crate::library::{self, Caption, Entry};
use crate::life::Rule;
use crate::locale::{Argument, Language, Phrase, phrase, tr};
use crate::viewer::Command;
use crate::viewer::editor::HeldPattern;

/// The patterns that are listed first, for a newcomer.
const FIRST: [&str; 5] = ["glider", "blinker", "gosper-glider-gun", "pulsar", "r-pentomino"];

#[derive(Default)]
pub struct Patterns {
    search: String,
    /// Read when the panel is first shown.
    items: Vec<Item>,
}

struct Item {
    entry: Entry,
    /// What a search looks through: the names in all languages, and then each description.
    words: (Words, [Words; 2]),
    thumbnail: Option<Thumbnail>,
}

impl Patterns {
    /// Says whether the search has changed.
    pub fn search_field(&mut self, ui: &mut Ui, controls: &Controls, width: f32) -> bool {
        controls.field(ui, &mut self.search, ["search", "search-hint"], width).changed()
    }

    pub fn show(&mut self, ui: &mut Ui, controls: &mut Controls) {
        if self.items.is_empty() {
            self.items = library::entries().map(Item::new).collect();
        }
        match self.search.trim() {
            "" => self.browse(ui, controls),
            search => self.show_found(ui, controls, &Words::of(search)),
        }
    }

    fn browse(&mut self, ui: &mut Ui, controls: &mut Controls) {
        let language = controls.language;
        style::section(ui, tr!(language, "first-patterns"));
        for name in FIRST {
            let item = self.items.iter_mut().find(|item| item.entry.name == name);
            item.into_iter().for_each(|item| item.show(ui, controls));
        }
        style::section(ui, tr!(language, "all-patterns"));
        for class in self.items.chunk_by_mut(|a, b| a.entry.class == b.entry.class) {
            let id = format!("library-{}", class[0].entry.class);
            let heading = format!("{} ({})", tr!(language, id.as_str()), class.len());
            egui::CollapsingHeader::new(heading).id_salt(id).show_unindented(ui, |ui| {
                class.iter_mut().for_each(|item| item.show(ui, controls));
            });
        }
    }

    /// Lists the search results. A match in the name or the class comes before one in the
    /// description.
    fn show_found(&mut self, ui: &mut Ui, controls: &mut Controls, search: &Words) {
        let language = controls.language;
        let items = self.items.iter_mut();
        let mut found: Vec<_> = items
            .filter(|item| search.are_in(&[&item.words.0, &item.words.1[language as usize]]))
            .collect();
        found.sort_by_key(|item| !search.are_in(&[&item.words.0]));
        if found.is_empty() {
            style::note(ui, tr!(language, "search-in-vain"));
        }
        found.into_iter().for_each(|item| item.show(ui, controls));
    }
}

impl Item {
    fn new(entry: Entry) -> Self {
        let classes =
            Language::ALL.map(|(_, language)| tr!(language, format!("library-{}", entry.class)));
        let (english, french) = (&entry.english, &entry.french);
        let aliases = library::aliases(entry.name).collect::<Vec<_>>().join(" ");
        let names = [entry.name, &aliases, &english.title, &french.title, &classes[0], &classes[1]]
            .join(" ");
        let author = entry.file.author.as_deref().unwrap_or_default();
        let descriptions = [english, french]
            .map(|caption| Words::of(&format!("{} {author}", caption.description)));
        Self { words: (Words::of(&names), descriptions), entry, thumbnail: None }
    }

    fn caption(&self, language: Language) -> &Caption {
        match language {
            Language::English => &self.entry.english,
            Language::French => &self.entry.french,
        }
    }

    fn title(&self) -> Phrase {
        let titles = Language::ALL.map(|(_, language)| self.caption(language).title.clone());
        phrase!("as-is", text = Argument::Translated(titles))
    }

    fn show(&mut self, ui: &mut Ui, controls: &mut Controls) {
        let (language, rule) = (controls.language, self.entry.file.rule_or_life());
        let Caption { title, description } = self.caption(language);
        let (title, mut text) = (title.clone(), description.clone());
        if rule != Rule::LIFE {
            text += &format!(" ({rule})");
        }
        let is_chosen =
            controls.summary.editor.held.as_ref().is_some_and(|held| held.title == self.title());
        let cells = &self.entry.file.cells;
        let row = Row { title: &title, text: &text, is_chosen };
        let mut row = row.show(ui, &mut self.thumbnail, || cells.clone());
        if let Some(author) = &self.entry.file.author {
            row = row.on_hover_text(tr!(language, "found-by", name = author.as_str()));
        }
        if row.clicked() {
            // Leave the search field, so that the arrows and Enter place the pattern.
            ui.memory_mut(|memory| memory.stop_text_input());
            controls.send(Command::Hold(HeldPattern::new(cells.clone(), self.title(), Some(rule))));
            side::fold_sheet(ui, controls);
        }
    }
}

/// A text's words and numbers in order, without letter case, accents or punctuation.
struct Words(Vec<String>);

impl Words {
    fn of(text: &str) -> Self {
        let letters = text.nfd().filter(|&c| !is_combining_mark(c)).flat_map(char::to_lowercase);
        let letters = String::from_iter(letters);
        // "A period of 20" and "une période de 30" are "period 20" and "période 30".
        let is_kept = |word: &&str| !["", "of", "de"].contains(word);
        let words = letters.split(|c: char| !c.is_alphanumeric()).filter(is_kept);
        Self(words.map(str::to_owned).collect())
    }

    /// Whether each of these words occurs in one of the texts. A number must directly follow the
    /// word before it, so "period 3" does not find "3 cells of period 2".
    fn are_in(&self, texts: &[&Self]) -> bool {
        self.0.chunk_by(|_, next| is_number(next)).all(|typed| {
            let mut runs = texts.iter().flat_map(|text| text.0.windows(typed.len()));
            runs.any(|run| typed.iter().zip(run).all(|(typed, word)| matches(typed, word)))
        })
    }
}

fn is_number(word: &str) -> bool {
    word.bytes().all(|byte| byte.is_ascii_digit())
}

/// A number must match exactly. A word may be part of a longer one, or its English or French
/// plural.
fn matches(typed: &str, word: &str) -> bool {
    let is_plural = |ending| typed.strip_suffix(ending) == Some(word);
    match is_number(typed) {
        true => typed == word,
        false => word.contains(typed) || ["s", "es", "x"].into_iter().any(is_plural),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn plurals_accents_and_whole_numbers_are_found() {
        let finds = |typed, text| Words::of(typed).are_in(&[&Words::of(text)]);
        let found = [
            ("Gliders", "Glider"),
            ("vaisseaux", "Vaisseau léger"),
            ("LEGER vais", "Vaisseau léger"),
            ("period 22", "Period-22 gun"),
            ("periode 30", "avec une période de 30"),
        ];
        assert!(found.into_iter().all(|(typed, text)| finds(typed, text)));
        assert!(!finds("period 3", "with period 30") && !finds("period 3", "3 cells of period 2"));
    }
}
