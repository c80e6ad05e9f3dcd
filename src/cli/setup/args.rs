//! The options that describe a world, and the rules by which they and a file combine.

use std::path::PathBuf;

use anyhow::{anyhow, bail, ensure};

use super::{DEFAULT_SIZE, Plan, WhenFull};
use crate::cli::failure::bad_input;
use crate::cli::files::{load_pattern, rule_to_run};
use crate::cli::values::{self, DensityChoice, one_of};
use crate::formats::PatternFile;
use crate::life::{
    Density, Edges, Origin, Rule, Setup, Size, Soup, Symmetry, Topology, named_rules,
};
use crate::units::Bytes;

pub const EDGES: [(&str, Edges); 3] =
    [("torus", Edges::Torus), ("dead", Edges::Dead), ("open", Edges::Open)];

#[derive(clap::Args)]
pub struct WorldArgs {
    /// A file, - for standard input, a built-in pattern or an apgcode [default: a random soup]
    pub pattern: Option<PathBuf>,
    /// The grid: N or WxH cells
    #[arg(long, help_heading = "World", value_parser = values::size)]
    pub size: Option<Size>,
    /// Such as B36/S23, b3s23, 23/3 or highlife [default: the file's, or Life]
    #[arg(long, help_heading = "World")]
    pub rule: Option<Rule>,
    /// What lies beyond the border [default: the file's; torus for a soup or with --size; else open]
    #[arg(long, help_heading = "World", value_parser = one_of(&EDGES))]
    pub edges: Option<Edges>,
    /// The memory for an open world: a grid at 2 bits a cell, or HashLife's nodes
    #[arg(long, help_heading = "World", value_name = "BYTES", default_value = "1G",
          value_parser = values::bytes)]
    pub max_memory: Bytes,
    /// When an open grid can grow no more: stop, or go on with dead edges
    #[arg(long, help_heading = "World", value_name = "ACTION", default_value = "stop")]
    when_full: WhenFull,
    /// Life in Life: make each cell of the grid a metapixel, a machine of 2048x2048 cells that follows the rule
    #[arg(long, help_heading = "World")]
    pub metapixel: bool,
    /// The share of live cells: 0.25, 25%, or auto for what suits a named rule
    /// [default: auto in the window, and else 25%]
    #[arg(long, help_heading = "Soup", value_parser = values::density)]
    density: Option<DensityChoice>,
    /// The same seed, size and density give the same soup everywhere [default: drawn, and shown]
    #[arg(long, help_heading = "Soup", value_parser = values::whole)]
    seed: Option<u64>,
    /// Sow only N or WxH cells, in the middle of empty space
    #[arg(long, help_heading = "Soup", value_name = "SIZE", value_parser = values::size)]
    patch: Option<Size>,
    /// Make the soup symmetric. mirror8 and rotate4 sow a square
    #[arg(long, help_heading = "Soup", value_parser = one_of(&Symmetry::ALL))]
    symmetry: Option<Symmetry>,
}

impl WorldArgs {
    /// Has a soup use this seed, unless the user gave one.
    pub fn prefer_seed(&mut self, seed: Option<u64>) {
        self.seed = self.seed.or(seed.filter(|_| self.pattern.is_none()));
    }

    /// Has a soup under a named rule sown at that rule's own density, unless the user gave one.
    pub fn prefer_own_density(&mut self) {
        if self.pattern.is_none() && self.rule.is_some() {
            self.density.get_or_insert(DensityChoice::Auto);
        }
    }

    /// Whether anything was said about which world is wanted.
    pub fn names_a_world(&self) -> bool {
        let Self { pattern, size, rule, edges, density, seed, patch, symmetry, .. } = self;
        let of_any = [pattern.is_some(), size.is_some(), rule.is_some(), edges.is_some()];
        let of_soup = [density.is_some(), seed.is_some(), patch.is_some(), symmetry.is_some()];
        [of_any, of_soup].as_flattened().contains(&true) || self.metapixel
    }

    pub fn plan(&self) -> anyhow::Result<Plan> {
        let plan = match &self.pattern {
            Some(path) => self.plan_pattern(load_pattern(path)?),
            None => self.plan_soup(),
        };
        let mut plan = plan.map_err(bad_input)?;
        if self.metapixel {
            if self.edges == Some(Edges::Torus) {
                return Err(bad_input(anyhow!(
                    "metapixels cannot wrap around: the cells beyond their grid are dead. Leave out --edges torus"
                )));
            }
            plan.enlarge()
                .map_err(|error| bad_input(anyhow!("{error}. Give a smaller pattern or --size")))?;
        }
        Ok(plan)
    }

    fn plan_pattern(&self, file: PatternFile) -> anyhow::Result<Plan> {
        let soup_options = [
            ("--density", self.density.is_some()),
            ("--seed", self.seed.is_some()),
            ("--patch", self.patch.is_some()),
            ("--symmetry", self.symmetry.is_some()),
        ];
        if let Some((option, _)) = soup_options.iter().find(|(_, given)| *given) {
            bail!(
                "{option} describes a random soup, and a pattern was given. Leave out one or the other"
            );
        }
        let size = self.size.or(file.topology.size());
        let usual = if size.is_some() { Edges::Torus } else { Edges::Open };
        let edges = self.edges.or(file.edges()).unwrap_or(usual);
        let drawn = file.size_for_edges().filter(|_| size.is_none() && edges != Edges::Open);
        let topology = match size.or(drawn) {
            None if edges != Edges::Open => {
                bail!("--edges {edges} needs a grid: add a size, such as --size 500")
            }
            size => Topology::new(edges, size.unwrap_or(DEFAULT_SIZE)),
        };
        let (rule, generation) = (rule_to_run(&file, self.rule)?, file.generation);
        let notes = PatternFile::default().described_as(&file);
        let cells = match topology.size() {
            Some(size) => file.placed_as_drawn(size),
            None => file.placed(None),
        };
        let cells =
            cells.map_err(|error| anyhow!("{error}. Give a larger --size, or --edges open"))?;
        self.checked(
            Setup { rule, generation, ..Setup::life(Origin::Pattern(cells), topology) },
            notes,
        )
    }

    fn plan_soup(&self) -> anyhow::Result<Plan> {
        let rule = self.rule.unwrap_or(Rule::LIFE);
        let density = match self.density {
            Some(DensityChoice::Given(density)) => density,
            Some(DensityChoice::Auto) => {
                named_rules::soup_density(rule).unwrap_or(Density::DEFAULT)
            }
            None => Density::DEFAULT,
        };
        let symmetry = self.symmetry.unwrap_or_default();
        let edges = self.edges.unwrap_or(Edges::Torus);
        if let Some(patch) = self.patch {
            let is_square = patch.width == patch.height;
            ensure!(
                is_square || !symmetry.needs_square(),
                "this --symmetry needs a square --patch, and {patch} is not one"
            );
            if let Some(size) = self.size.filter(|_| edges != Edges::Open) {
                ensure!(
                    size.centred().contains(patch.centred()),
                    "a {patch} --patch does not fit a {size} grid. Give a larger --size"
                );
            }
        }
        let seed = self.seed.unwrap_or_else(Soup::random_seed);
        let soup = Soup { symmetry, ..Soup::new(seed, density, DEFAULT_SIZE) };
        let topology = Topology::new(edges, DEFAULT_SIZE);
        let setup = Setup { rule, ..Setup::life(Origin::Soup(soup), topology) };
        let mut plan = self.checked(setup, PatternFile::default())?;
        (plan.unsized_soup, plan.seed_was_drawn) = (Some((soup, self.patch)), self.seed.is_none());
        plan.has_default_density = self.density.is_none();
        let size = self.size.filter(|_| edges != Edges::Open || self.patch.is_none());
        plan.sized_by = size
            .map(|size| format!("--size {size}"))
            .or(self.patch.map(|patch| format!("--patch {patch}")));
        if let Some(size) = self.size {
            plan.size_soup(size);
        }
        Ok(plan)
    }

    fn checked(&self, setup: Setup, notes: PatternFile) -> anyhow::Result<Plan> {
        ensure!(
            !(setup.rule.has_b0() && setup.topology.is_open()),
            "{} has B0, so it would fill the endless open plane at once. Give a --size, with --edges torus or dead",
            setup.rule
        );
        Ok(Plan {
            setup: Setup { max_memory: self.max_memory, ..setup },
            unsized_soup: None,
            seed_was_drawn: false,
            has_default_density: false,
            sized_by: None,
            source: self.pattern.clone(),
            when_full: self.when_full,
            notes,
            small: None,
            focus: None,
        })
    }
}
