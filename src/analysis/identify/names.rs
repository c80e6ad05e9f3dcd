//! The names of objects: the only thing that analysis looks up.

use std::sync::LazyLock;

use crate::analysis::shape::Shape;
use crate::life::{Pattern, Rule};
use crate::locale::{Language, Phrase, phrase};
use crate::{formats, library};

/// What something is called.
#[derive(Clone, Debug, PartialEq)]
pub struct Name {
    /// For scripts, such as `lightweight-spaceship`.
    pub id: String,
    /// In the order of [`Language::ALL`].
    words: [Phrase; 2],
}

impl Name {
    pub(super) fn new(id: &str, words: Phrase) -> Self {
        Self { id: id.to_owned(), words: [words.clone(), words] }
    }

    pub fn text(&self, language: Language) -> String {
        language.say(&self.words[language as usize])
    }
}

struct Known {
    name: Name,
    rule: Rule,
    class: &'static str,
    shape: Shape,
}

/// Still lifes that soups often leave, and that the library does not hold.
const COMMON_ASH: &[(&str, &str)] = &[
    ("xs7_25ac", "long-boat"),
    ("xs7_3lo", "long-snake"),
    ("xs8_25ak8", "long-barge"),
    ("xs8_35ac", "long-ship"),
    ("xs8_69ic", "mango"),
    ("xs8_3pm", "shillelagh"),
    ("xs8_178k8", "tub-with-tail"),
    ("xs8_312ko", "canoe"),
    ("xs9_25ako", "very-long-boat"),
    ("xs9_31ego", "integral-sign"),
    ("xs9_4aar", "hat"),
    ("xs10_g8o652z01", "boat-tie"),
    ("xs12_g8o653z11", "ship-tie"),
    ("xs14_g88m952z121", "half-bakery"),
    ("xs14_69bqic", "paperclip"),
    ("xs14_g88b96z123", "big-s"),
    ("xs16_g88m996z1221", "bi-pond"),
];

static KNOWN: LazyLock<Vec<Known>> = LazyLock::new(|| {
    let entries = library::entries().map(|entry| Known {
        rule: entry.file.rule_or_life(),
        class: entry.class,
        shape: Shape::new(entry.file.cells.cells()),
        name: Name {
            id: entry.name.to_owned(),
            words: [entry.english, entry.french]
                .map(|it| phrase!("object-titled", title = it.title)),
        },
    });
    let ash = COMMON_ASH.iter().map(|&(code, id)| {
        let file = formats::read(code.as_bytes()).expect("the tests read every code");
        Known {
            name: Name::new(id, phrase!(format!("object-{id}"))),
            rule: Rule::LIFE,
            class: "still-life",
            shape: Shape::new(file.cells.cells()),
        }
    });
    entries.chain(ash).collect()
});

fn look_up(shape: &Shape, accept: impl Fn(&Known) -> bool) -> Option<Name> {
    let mut candidates = KNOWN
        .iter()
        .filter(|known| known.shape.cells().len() == shape.cells().len() && accept(known))
        .peekable();
    candidates.peek()?;
    let orientations = Vec::from_iter(shape.orientations());
    candidates.find(|known| orientations.contains(&known.shape)).map(|known| known.name.clone())
}

/// The name of exactly these cells under this rule, whatever they go on to do.
pub fn of_pattern(cells: &Pattern, rule: Rule) -> Option<Name> {
    KNOWN.iter().find(|known| known.shape.cells().len() as u64 == cells.population())?;
    look_up(&Shape::new(cells.cells()), |known| known.rule == rule)
}

/// The name of an object of this class that has this phase. A block is a block under any rule that
/// keeps it still.
pub fn of_object(phase: &Shape, class: &str) -> Option<Name> {
    look_up(phase, |known| known.class == class)
}

/// The part of an apgcode that spells out the cells, in the orientation that Catagolue takes for
/// this phase. It has none for a phase that is over 40 cells across.
pub fn spelling(phase: &Shape) -> Option<String> {
    let fits = phase.cells().iter().all(|&(x, y)| x.max(y) < 40);
    let spellings = fits.then(|| phase.orientations().map(|shape| spell(&shape)))?;
    spellings.min_by(|a, b| (a.len(), a).cmp(&(b.len(), b)))
}

fn spell(shape: &Shape) -> String {
    let digit = |value: usize| char::from_digit(value as u32, 36).expect("it is below 36");
    let mut strips = Vec::new();
    for &(x, y) in shape.cells() {
        strips.resize(y as usize / 5 + 1, [0; 40]);
        strips[y as usize / 5][x as usize] |= 1 << (y % 5);
    }
    let spell_strip = |columns: &[usize; 40]| {
        let (mut text, mut blanks) = (String::new(), 0);
        for &column in columns {
            if column == 0 {
                blanks += 1;
                continue;
            }
            match std::mem::take(&mut blanks) {
                0 => {}
                few @ 1..=3 => text.push(['0', 'w', 'x'][few - 1]),
                many => text.extend(['y', digit(many - 4)]),
            }
            text.push(digit(column));
        }
        text
    };
    strips.iter().map(spell_strip).collect::<Vec<_>>().join("z")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn codes_are_spelled_as_catagolue_does() {
        for (code, id) in COMMON_ASH {
            let shape = Shape::new(formats::read(code.as_bytes()).unwrap().cells.cells());
            assert_eq!(spelling(&shape).as_deref(), code.split('_').nth(1));
            let name = of_object(&shape, "still-life").unwrap();
            assert_eq!(name.text(Language::English).to_lowercase().replace(' ', "-"), *id);
        }
    }

    #[test]
    fn a_spelling_reads_back_as_its_shape() {
        let mut rng = fastrand::Rng::with_seed(3);
        for _ in 0..100 {
            let cells = (0..rng.usize(1..30)).map(|_| (rng.i64(0..40), rng.i64(0..40)));
            let shape = Shape::new(Pattern::from_iter(cells).cells());
            let file = formats::read(format!("xp2_{}", spelling(&shape).unwrap()).as_bytes());
            assert_eq!(Shape::new(file.unwrap().cells.cells()).canonical(), shape.canonical());
        }
    }
}
