//! Puts the answers into words, for the commands and for the window alike.

use super::identify::Object;
use super::{
    Census, Class, Coverage, Fate, Identification, Inference, Kind, Listing, Profile, Selection,
    SmallPattern, SmallPatterns, Speed, Witness,
};
use crate::life::{Cell, Rule, Topology};
use crate::locale::{Language, tr};

/// Such as "B3/S23, open plane".
pub fn scope(rule: Rule, topology: Topology, language: Language) -> String {
    let size =
        topology.size().map(|size| format!("{}×{}", size.width, size.height)).unwrap_or_default();
    tr!(language, format!("scope-{}", topology.edges()), rule = rule.to_string(), size = size)
}

/// A search for states, as it was asked for.
#[derive(Clone, Copy)]
pub struct Question {
    /// `still-lifes` or `predecessors`.
    pub subject: &'static str,
    pub rule: Rule,
    pub topology: Topology,
    pub margin: Option<u32>,
    pub selection: Selection,
}

impl Question {
    pub fn scope(&self, language: Language) -> String {
        let mut scope = scope(self.rule, self.topology, language);
        if let Some(margin) = self.margin {
            scope = tr!(language, "scope-margin", scope = scope, margin = margin);
        }
        if let Some(count) = self.selection.max_cells {
            scope = tr!(language, "scope-max-cells", scope = scope, count = count);
        }
        if self.selection.merge_symmetric {
            scope = tr!(language, "scope-merged", scope = scope);
        }
        scope
    }
}

impl Fate {
    /// Its class, except that patterns which settle in one place are split into those that become
    /// still and those that become periodic. French schools call the former *presque stable*.
    pub(super) fn kind(&self) -> &'static str {
        match (self.class, self.period, self.displacement) {
            (Class::Settles, Some(1), Some((0, 0))) => "becomes-still",
            (Class::Settles, _, Some((0, 0))) => "becomes-periodic",
            (class, ..) => class.id(),
        }
    }

    /// A word or two, such as "Oscillator".
    pub fn title(&self, language: Language) -> String {
        tr!(language, format!("kind-{}", self.kind()))
    }

    /// What it does, in a sentence or two.
    pub fn story(&self, language: Language) -> String {
        self.story_from(0, language)
    }

    fn story_from(&self, first: u64, language: Language) -> String {
        let class = match self.class {
            Class::Dies if self.settles_at == Some(0) => "empty",
            Class::Settles if self.settles_at == Some(0) => "scatters",
            Class::Settles if self.displacement.is_some_and(|shift| shift != (0, 0)) => {
                "becomes-moving"
            }
            _ => self.kind(),
        };
        let period = self.period.map_or(format!("> {}", u64::MAX), |period| period.to_string());
        let (generation, population) = match self.seen {
            Some(seen) => (seen.generation, seen.population),
            None => (self.settles_at.unwrap_or(0), self.final_population.unwrap_or(0)),
        };
        let story = tr!(
            language,
            format!("fate-{class}"),
            generation = first.saturating_add(generation).to_string(),
            population = population,
            period = period,
            move = describe_move(self.displacement.unwrap_or_default(), language),
        );
        match self.speed() {
            Some(speed) => tr!(language, "fate-speed", story, speed = speed.text(language)),
            None => story,
        }
    }
}

impl Speed {
    /// Such as "c/4 diagonal".
    pub fn text(self, language: Language) -> String {
        let speed = self.fraction();
        if self.is_diagonal() { tr!(language, "speed-diagonal", speed) } else { speed }
    }
}

impl Profile {
    /// Such as "oscillator, period 2" or "spaceship, c/4 diagonal".
    pub fn nature(&self, language: Language) -> String {
        let speed = self.speed.map(|speed| speed.text(language)).unwrap_or_default();
        tr!(language, format!("nature-{}", self.class.id()), period = self.period, speed)
    }
}

impl Kind {
    /// Its share of all the objects, such as "33.0 %". A rare kind gets more decimals.
    pub fn share(&self, of: &Census, language: Language) -> String {
        percentage(self.object.count, of.object_count(), language)
    }
}

impl Census {
    /// How many objects and kinds there are, and then how many cells are in none.
    pub fn lines(&self, language: Language) -> Vec<String> {
        let (objects, kinds) = (self.object_count(), self.kinds.len());
        let mut lines = vec![tr!(language, "census-objects", objects, kinds)];
        let parts = [
            ("census-unsettled", self.unsettled.population()),
            ("census-unexamined", self.unexamined),
        ];
        for (id, count) in parts.into_iter().filter(|part| part.1 > 0) {
            let share = percentage(count, self.population(), language);
            lines.push(tr!(language, id, count, share));
        }
        if lines.len() == 1 && objects > 0 {
            lines.push(tr!(language, "census-all-settled"));
        }
        lines
    }
}

/// With one decimal, or as many as it takes to tell it from none and from all.
pub fn percentage(part: u64, whole: u64, language: Language) -> String {
    let value = 100.0 * part as f64 / whole.max(1) as f64;
    let nearest_end = value.min(100.0 - value);
    let decimals =
        if nearest_end > 0.0 { (-nearest_end.log10()).ceil().max(1.0) as usize } else { 1 };
    format!("{}\u{a0}%", language.decimal(format!("{value:.decimals$}")))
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
    /// The heading, and the figures on a second line.
    pub fn summary(&self, population: u64, language: Language) -> String {
        let figures = self.figures(language).map(|figures| format!("\n{figures}"));
        self.heading(population, language) + &figures.unwrap_or_default()
    }

    /// Its bounding box, and its heat and apgcode if it has them. `None` if it has no cells.
    pub fn figures(&self, language: Language) -> Option<String> {
        let size = |(width, height)| format!("{width}×{height}");
        let given = self.bounds.map(|live| (live.width, live.height))?;
        let mut parts = vec![tr!(language, "figure-box", size = size(given))];
        if let Some(Profile { class, apgcode, envelope, heat, .. }) = &self.profile {
            if *envelope != given && *class != Class::StillLife {
                parts.push(tr!(language, "figure-envelope", size = size(*envelope)));
            }
            let heat = language.decimal((heat * 10.0).round() / 10.0);
            parts.push(tr!(language, "figure-heat", heat));
            parts.extend(apgcode.as_deref().map(|code| tr!(language, "figure-apgcode", code)));
        }
        Some(parts.join(", ") + ".")
    }

    /// The pattern's name, if it has one, and its cells and groups.
    pub fn heading(&self, population: u64, language: Language) -> String {
        let cells = match self.groups.filter(|&groups| groups > 0) {
            Some(groups) => {
                tr!(language, "pattern-summary", population = population, groups = groups)
            }
            None => tr!(language, "fate-cells", population = population),
        };
        self.name
            .as_ref()
            .map_or(cells.clone(), |name| format!("{} – {cells}", name.text(language)))
    }

    /// What it does, in a sentence or two, with generations counted from `first`.
    pub fn story(&self, first: u64, language: Language) -> String {
        self.fate.story_from(first, language)
    }
}

impl SmallPattern {
    /// Its name and fate, and then the objects that it turns into, if any.
    pub fn lines(&self, language: Language) -> Vec<String> {
        let Self { name, fate, .. } = self;
        let name =
            name.as_ref().map_or(String::new(), |name| format!("{} – ", name.text(language)));
        let mut lines = vec![format!("{name}{}. {}", fate.title(language), fate.story(language))];
        if fate.settles_at > Some(0) && !fate.objects.is_empty() {
            let objects = Vec::from_iter(fate.objects.iter().map(|object| object.text(language)));
            lines.push(tr!(language, "final-objects", objects = objects.join(", ")));
        }
        lines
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
    pub fn summary(&self, question: &Question, language: Language) -> String {
        let subject = question.subject;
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
    /// A few lines: the rules that fit and their digits, or else the two squares that disagree.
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
            let [required, forbidden, free] =
                [&digits.required, &digits.forbidden, &digits.free()].map(|it| list(it));
            tr!(language, id, required = required, forbidden = forbidden, free = free)
        });
        let count = tr!(language, "rule-count", count = self.count(), rule = rule.to_string());
        [count].into_iter().chain(digits).collect()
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
