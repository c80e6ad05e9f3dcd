//! Puts the answers into words, for the commands and for the window alike.

use super::identify::{Name, Object};
use super::{Class, Coverage, Fate, Identification, Inference, Listing, SmallPatterns, Witness};
use crate::life::Cell;
use crate::locale::{Language, tr};

impl Name {
    pub fn text(&self, language: Language) -> &str {
        match language {
            Language::English => &self.english,
            Language::French => &self.french,
        }
    }
}

impl Fate {
    /// A word or two, such as "Oscillator".
    pub fn title(&self, language: Language) -> String {
        let class = if self.becomes_still() { "becomes-still" } else { self.class.id() };
        tr!(language, format!("class-{class}"))
    }

    /// What it does, in a sentence or two.
    pub fn story(&self, language: Language) -> String {
        let class = match self.class {
            Class::Dies if self.settles_at == Some(0) => "empty",
            Class::Settles if self.settles_at == Some(0) => "scatters",
            Class::Settles if self.becomes_still() => "becomes-still",
            Class::Settles if self.displacement == Some((0, 0)) => "becomes-periodic",
            Class::Settles if self.displacement.is_some() => "becomes-moving",
            class => class.id(),
        };
        let period = self.period.map_or(format!("> {}", u64::MAX), |period| period.to_string());
        tr!(
            language,
            format!("fate-{class}"),
            generation = self.settles_at.unwrap_or(0).to_string(),
            population = self.final_population.unwrap_or(0),
            period = period,
            move = describe_move(self.displacement.unwrap_or_default(), language),
        )
    }

    /// Such as "8 × Block, 1 × Glider". Empty if there are no objects.
    pub fn census(&self, language: Language) -> String {
        self.objects.iter().map(|object| object.text(language)).collect::<Vec<_>>().join(", ")
    }
}

impl Object {
    pub fn text(&self, language: Language) -> String {
        format!("{} × {}", language.count(self.count), self.name.text(language))
    }
}

fn describe_move((dx, dy): Cell, language: Language) -> String {
    let part = |step: i64, [back, on]: [&str; 2]| {
        (step != 0)
            .then(|| tr!(language, if step < 0 { back } else { on }, count = step.unsigned_abs()))
    };
    match (part(dx, ["move-left", "move-right"]), part(dy, ["move-up", "move-down"])) {
        (Some(across), Some(along)) => tr!(language, "move-both", across = across, along = along),
        (across, along) => across.or(along).unwrap_or_default(),
    }
}

impl Identification {
    /// The fate's story, and how far the run went if it did not come to an end.
    pub fn story(&self, language: Language) -> String {
        let story = self.fate.story(language);
        if !matches!(self.fate.class, Class::Grows | Class::Unknown) {
            return story;
        }
        let (generation, population) = (self.last_generation.to_string(), self.last_population);
        let last =
            tr!(language, "fate-last-seen", generation = generation, population = population);
        format!("{story} {last}")
    }
}

impl SmallPatterns {
    /// How many groups of so many cells there are.
    pub fn summary(&self, cells: u32, language: Language) -> String {
        let found = tr!(language, "groups-count", count = self.patterns.len(), cells = cells);
        match self.is_complete {
            true => format!("{found}."),
            false => tr!(language, "listing-gave-up", found = found),
        }
    }
}

impl Listing {
    /// How many there are, and whether that is all of them.
    ///
    /// `subject` is `still-lifes` or `predecessors`.
    pub fn summary(&self, subject: &str, language: Language) -> String {
        let found = tr!(language, format!("{subject}-count"), count = self.len());
        match self.coverage {
            Coverage::All if self.is_empty() => tr!(language, format!("{subject}-none")),
            Coverage::All => tr!(language, "listing-all", found = found),
            Coverage::Smallest => tr!(language, "listing-smallest", found = found),
            Coverage::Sample => tr!(language, "listing-sample", found = found),
            Coverage::GaveUp if self.is_empty() => tr!(language, "listing-gave-up-empty"),
            Coverage::GaveUp => tr!(language, "listing-gave-up", found = found),
        }
    }
}

impl Inference {
    /// A few lines: the digits and the rules that fit, or else the two squares that disagree.
    pub fn lines(&self, language: Language) -> Vec<String> {
        let Some(rule) = self.nearest_to_life() else {
            let squares = self.contradiction.iter().flatten().map(|it| it.story(language));
            return [tr!(language, "rule-none")].into_iter().chain(squares).collect();
        };
        let list = |digits: &[u32]| match digits {
            [] => tr!(language, "rule-no-digits"),
            _ => digits.iter().map(u32::to_string).collect::<Vec<_>>().join(", "),
        };
        let digits = [("rule-birth", &self.birth), ("rule-survival", &self.survival)];
        let digits = digits.map(|(id, digits)| {
            let (required, forbidden) = (list(&digits.required), list(&digits.forbidden));
            tr!(
                language,
                id,
                required = required,
                forbidden = forbidden,
                free = list(&digits.free())
            )
        });
        let count = tr!(language, "rule-count", count = self.count(), rule = rule.to_string());
        digits.into_iter().chain([count]).collect()
    }
}

impl Witness {
    fn story(&self, language: Language) -> String {
        let id = match (self.was_alive, self.is_alive) {
            (false, false) => "witness-stays-dead",
            (false, true) => "witness-is-born",
            (true, false) => "witness-dies",
            (true, true) => "witness-survives",
        };
        tr!(language, id, square = self.square.to_string(), count = self.neighbours)
    }
}
