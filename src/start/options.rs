//! The options that describe a world, and the rules by which they and a file combine.

use super::values::DensityChoice;
use crate::formats::PatternFile;
use crate::life::{
    Density, Edges, Origin, Rule, Setup, Size, Soup, Symmetry, Topology, named_rules,
};

/// The size of a soup that must not depend on the machine.
pub const DEFAULT_SIZE: Size = Size::new(1920, 1080);
/// The same for a soup of metapixels.
pub const METAPIXEL_SIZE: Size = Size::new(32, 18);

/// `None` is what the user has left unsaid.
#[derive(Clone, Copy, Default)]
pub struct WorldOptions {
    pub size: Option<Size>,
    pub rule: Option<Rule>,
    pub edges: Option<Edges>,
    pub density: Option<DensityChoice>,
    pub seed: Option<u64>,
    pub patch: Option<Size>,
    pub symmetry: Option<Symmetry>,
    /// Whether the world is to be turned into metapixels.
    pub metapixel: bool,
}

/// Why the options make no world. In its text, an option stands between backticks, perhaps with a value.
#[derive(Debug)]
pub struct Conflict(String);

impl Conflict {
    /// The text, with each option as `spell` writes its name and its value.
    pub fn spelled(&self, spell: impl Fn(&str, Option<&str>) -> String) -> String {
        let pieces =
            self.0.split('`').enumerate().map(|(index, piece)| match piece.split_once(' ') {
                _ if index % 2 == 0 => piece.to_owned(),
                Some((name, value)) => spell(name, Some(value)),
                None => spell(piece, None),
            });
        pieces.collect()
    }
}

macro_rules! refuse_unless {
    ($holds:expr, $($text:tt)*) => {
        if !$holds {
            return Err(Conflict(format!($($text)*)));
        }
    };
}

/// The rule under which to run a file's cells, where `given` is the user's own.
pub fn rule_to_run(file: &PatternFile, given: Option<Rule>) -> Result<Rule, Conflict> {
    file.rule_to_run(given).map_err(|cause| {
        let rule = file.rule_or_life();
        Conflict(format!("{cause}. To run it with those cells dead, add `rule {rule}`"))
    })
}

impl WorldOptions {
    pub fn with_pattern(&self, file: PatternFile) -> Result<Setup, Conflict> {
        let of_soup = [
            ("density", self.density.is_some()),
            ("seed", self.seed.is_some()),
            ("patch", self.patch.is_some()),
            ("symmetry", self.symmetry.is_some()),
        ];
        for (option, is_given) in of_soup {
            refuse_unless!(
                !is_given,
                "`{option}` describes a random soup, and a pattern was given. Leave out one or the other"
            );
        }
        let size = self.size.or(file.topology.size());
        let usual = if size.is_some() { Edges::Torus } else { Edges::Open };
        let edges = self.edges.or(file.edges()).unwrap_or(usual);
        let size = size.or(file.size_for_edges().filter(|_| edges != Edges::Open));
        refuse_unless!(
            size.is_some() || edges == Edges::Open,
            "`edges {edges}` needs a grid: add a size, such as `size 500`"
        );
        let topology = Topology::new(edges, size.unwrap_or(DEFAULT_SIZE));
        let (rule, generation) = (rule_to_run(&file, self.rule)?, file.generation);
        let cells = match topology.size() {
            Some(size) => file.placed_as_drawn(size),
            None => file.placed(None),
        };
        let cells = cells
            .map_err(|error| Conflict(format!("{error}. Give a larger `size`, or `edges open`")))?;
        self.checked(Setup { rule, generation, ..Setup::life(Origin::Pattern(cells), topology) })
    }

    /// `seed` and `size` stand in for those that were not given.
    pub fn with_soup(&self, seed: u64, size: Size) -> Result<Setup, Conflict> {
        let rule = self.rule.unwrap_or(Rule::LIFE);
        let (density, right_density) = match self.density {
            Some(DensityChoice::Given(density)) => (Some(density), None),
            Some(DensityChoice::Gradient(left, right)) => (Some(left), Some(right)),
            Some(DensityChoice::Auto) => (named_rules::soup_density(rule), None),
            None => (None, None),
        };
        let symmetry = self.symmetry.unwrap_or_default();
        refuse_unless!(
            right_density.is_none() || symmetry == Symmetry::None,
            "a `density` that changes from left to right has no `symmetry`. Leave out one or the other"
        );
        let edges = self.edges.unwrap_or(Edges::Torus);
        if let Some(patch) = self.patch {
            refuse_unless!(
                patch.width == patch.height || !symmetry.needs_square(),
                "this `symmetry` needs a square `patch`, and {patch} is not one"
            );
            if let Some(size) = self.size.filter(|_| edges != Edges::Open) {
                refuse_unless!(
                    size.centred().contains(patch.centred()),
                    "a {patch} `patch` does not fit a {size} grid. Give a larger `size`"
                );
            }
        }
        let size = self.size.unwrap_or(size);
        let square = Size::square(size.width.min(size.height));
        let sown = self.patch.unwrap_or(if symmetry.needs_square() { square } else { size });
        let grid = Size::new(size.width.max(sown.width), size.height.max(sown.height));
        let (seed, density) = (self.seed.unwrap_or(seed), density.unwrap_or(Density::DEFAULT));
        let soup = Soup { seed, density, right_density, size: sown, symmetry };
        self.checked(Setup { rule, ..Setup::life(Origin::Soup(soup), Topology::new(edges, grid)) })
    }

    fn checked(&self, setup: Setup) -> Result<Setup, Conflict> {
        refuse_unless!(
            !(setup.rule.has_b0() && setup.topology.is_open()),
            "{} has B0, so it would fill the endless open plane at once. Give a `size`, with `edges torus` or dead",
            setup.rule
        );
        refuse_unless!(
            !(self.metapixel && self.edges == Some(Edges::Torus)),
            "metapixels cannot wrap around: the cells beyond their grid are dead. Leave out `edges torus`"
        );
        Ok(setup)
    }
}
