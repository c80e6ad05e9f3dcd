//! A world that is decided, except perhaps for the size of its soup.

use super::WhenFull;
use crate::cli::failure::{bad_input, is_bad_input};
use crate::cli::terminal::note;
use crate::formats::PatternFile;
use crate::library::metapixel::{LifeInLife, TooManyCells};
use crate::life::{Cell, Origin, Setup, Size, SoupShape, Topology, named_rules};
use crate::record::Recipe;
use crate::start::{METAPIXEL_SIZE, WorldOptions};

/// A world whose options and file have been checked.
pub struct Plan {
    pub(super) setup: Setup,
    pub options: WorldOptions,
    /// Whether it is a soup that is still to be given a size.
    pub needs_size: bool,
    /// The option that gave a soup its size, with its value.
    pub(super) sized_by: Option<String>,
    pub source: Option<std::path::PathBuf>,
    pub when_full: WhenFull,
    /// The file's name, author and comments, with no cells.
    pub notes: PatternFile,
    /// For a world of metapixels: the one that they run, and where a close-up should look.
    pub(super) small: Option<Setup>,
    pub focus: Option<Cell>,
}

impl Plan {
    pub fn is_soup(&self) -> bool {
        self.setup.origin.soup().is_some()
    }

    /// `None` while it depends on a size that is still to be given.
    pub fn topology(&self) -> Option<Topology> {
        Some(self.setup.topology).filter(|it| it.is_open() || !self.needs_size)
    }

    pub fn is_on_open_plane(&self) -> bool {
        self.setup.topology.is_open()
    }

    /// The world. A soup that has no size yet gets `default_size`, and a drawn seed is shown.
    pub fn setup(&mut self, default_size: Size) -> Setup {
        let needed_size = std::mem::take(&mut self.needs_size);
        let soup = self.setup.origin.soup().filter(|_| needed_size);
        // Whether the options make a soup does not depend on this size.
        if let Some(Ok(sized)) = soup.map(|soup| self.options.with_soup(soup.seed, default_size)) {
            self.setup = Setup { max_memory: self.setup.max_memory, ..sized };
        }
        if let Some(soup) = self.setup.origin.soup().filter(|_| self.options.seed.is_none()) {
            let size = if needed_size { format!(" --size {default_size}") } else { String::new() };
            note(format_args!("For this soup again, add: --seed {}{size}", soup.seed));
        }
        self.advice().into_iter().for_each(note);
        let origin = std::mem::replace(&mut self.setup.origin, Origin::Pattern(Default::default()));
        Setup { origin, ..self.setup }
    }

    /// The size to take in place of this one, on which an unsized soup stays symmetric, and fills the grid if it can.
    pub fn symmetric_size(&self, size: Size) -> Size {
        let WorldOptions { symmetry, patch, .. } = self.options;
        let shape = SoupShape { symmetry: symmetry.unwrap_or_default(), patch };
        if self.needs_size { shape.grid_from(size) } else { size }
    }

    /// What the user should know of a soup that will probably not look as they hope.
    fn advice(&self) -> Vec<String> {
        let (Some(soup), mut advice) = (self.setup.origin.soup(), Vec::new()) else {
            return Vec::new();
        };
        let own =
            named_rules::soup_density(self.setup.rule).zip(named_rules::name_of(self.setup.rule));
        if let Some((own, name)) =
            own.filter(|it| self.options.density.is_none() && it.0 != soup.density)
        {
            advice.push(format!(
                "This soup has {} of its cells alive. For the {own} that suits {name}, add: --density auto",
                soup.density
            ));
        }
        if let Some(grid) = self.setup.topology.size().filter(|_| soup.symmetry.needs_square())
            && grid.width != grid.height
        {
            let patch = Some(soup.size).filter(|it| it.width < grid.width.min(grid.height));
            let shape = SoupShape { symmetry: soup.symmetry, patch };
            advice.push(format!(
                "On a {grid} grid this soup loses part of its symmetry at the edges. To keep it, give a square grid: --size {}",
                shape.grid_from(grid).width
            ));
        }
        advice
    }

    /// For a world that would not start: if it is too big, names the option that made it so.
    pub fn blame_size(&self, error: anyhow::Error) -> anyhow::Error {
        match self.sized_by.clone().filter(|_| is_bad_input(&error)) {
            Some(option) => error.context(option),
            None => error,
        }
    }

    pub fn recipe(&self, setup: &Setup) -> Recipe {
        let setup = self.small.as_ref().unwrap_or(setup);
        let mut recipe = Recipe::new(setup, self.source.clone(), self.when_full == WhenFull::Dead);
        recipe.has_metapixels = self.small.is_some();
        recipe
    }

    /// Turns each cell into a metapixel.
    pub(super) fn enlarge(&mut self) -> Result<(), TooManyCells> {
        let small = self.setup(METAPIXEL_SIZE);
        let LifeInLife { setup, focus } = LifeInLife::of(small.clone())?;
        (self.setup, self.small, self.focus, self.sized_by) =
            (setup, Some(small), Some(focus), None);
        Ok(())
    }

    /// For `--engine hashlife`.
    pub fn check_for_hashlife(&self) -> anyhow::Result<()> {
        let problem = if self.setup.rule.has_b0() {
            "cannot run a rule with B0. Use --engine auto"
        } else if !self.setup.topology.is_open() {
            "has only the open plane, and this world has edges. Add --edges open, or use --engine auto"
        } else if self.when_full == WhenFull::Dead {
            "has no grid that could get dead edges. Leave out --when-full dead, or use --engine auto"
        } else {
            return Ok(());
        };
        Err(bad_input(anyhow::anyhow!("--engine hashlife {problem}")))
    }
}
