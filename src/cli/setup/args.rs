//! The options that describe a world.

use std::fs::File;
use std::io::BufReader;
use std::path::PathBuf;

use anyhow::{Context, anyhow};

use super::{Plan, WhenFull};
use crate::cli::failure::{bad_input, conflicting};
use crate::cli::files::load_pattern;
use crate::cli::terminal::warn;
use crate::cli::values::{self, DensityChoice, one_of};
use crate::formats::PatternFile;
use crate::life::{Edges, Rule, Setup, Size, Soup, Symmetry};
use crate::start::values::EDGES;
use crate::start::{DEFAULT_SIZE, METAPIXEL_SIZE, PICTURE_SIZE, Picture, WorldOptions};
use crate::units::Bytes;

#[derive(clap::Args)]
pub struct WorldArgs {
    /// A file, - for standard input, a built-in pattern or an apgcode [default: a random soup]
    pub pattern: Option<PathBuf>,
    /// Start from these words, as large as fits --size [default size: 640x360]
    #[arg(
        long,
        help_heading = "World",
        value_name = "WORDS",
        allow_hyphen_values = true,
        conflicts_with = "pattern"
    )]
    text: Option<String>,
    /// Start from this PNG or JPEG, fitted to --size and dithered. Light is alive
    #[arg(long, help_heading = "World", value_name = "FILE", conflicts_with_all = ["pattern", "text"])]
    image: Option<PathBuf>,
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
    pub when_full: WhenFull,
    /// Life in Life: make each cell of the grid a metapixel, a machine of 2048x2048 cells that follows the rule
    #[arg(long, help_heading = "World")]
    pub metapixel: bool,
    /// The share of live cells: 0.25, 25%, LEFT:RIGHT for a gradient, or auto for what suits a named rule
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
    /// The ids of the options that a film or a scene of the gallery has its own values for.
    pub const OF_ONE_WORLD: [&str; 11] = [
        "pattern",
        "text",
        "image",
        "size",
        "rule",
        "edges",
        "metapixel",
        "density",
        "seed",
        "patch",
        "symmetry",
    ];

    fn is_soup(&self) -> bool {
        self.pattern.is_none() && self.text.is_none() && self.image.is_none()
    }

    /// Has a soup use this seed, unless the user gave one.
    pub fn prefer_seed(&mut self, seed: Option<u64>) {
        self.seed = self.seed.or(seed.filter(|_| self.is_soup()));
    }

    /// Has a soup under a named rule sown at that rule's own density, unless the user gave one.
    pub fn prefer_own_density(&mut self) {
        if self.is_soup() && self.rule.is_some() {
            self.density.get_or_insert(DensityChoice::Auto);
        }
    }

    /// Whether anything was said about which world is wanted.
    pub fn names_a_world(&self) -> bool {
        let Self { size, rule, edges, density, seed, patch, symmetry, .. } = self;
        let of_any = [!self.is_soup(), size.is_some(), rule.is_some(), edges.is_some()];
        let of_soup = [density.is_some(), seed.is_some(), patch.is_some(), symmetry.is_some()];
        [of_any, of_soup].as_flattened().contains(&true) || self.metapixel
    }

    pub fn plan(&self) -> anyhow::Result<Plan> {
        let Self { size, rule, edges, density, seed, patch, symmetry, metapixel, .. } = *self;
        let options = WorldOptions { size, rule, edges, density, seed, patch, symmetry, metapixel };
        let file = self.first_cells()?;
        let notes = file.as_ref().map(|file| PatternFile::default().described_as(file));
        let setup = match file {
            Some(file) => options.with_pattern(file),
            None => options.with_soup(Soup::random_seed(), DEFAULT_SIZE),
        };
        let sized_by = (size.filter(|_| edges != Some(Edges::Open) || patch.is_none()))
            .map(|size| format!("--size {size}"))
            .or(patch.map(|patch| format!("--patch {patch}")));
        let mut plan = Plan {
            setup: Setup { max_memory: self.max_memory, ..setup.map_err(conflicting)? },
            options,
            needs_size: self.is_soup() && size.is_none(),
            sized_by: sized_by.filter(|_| self.is_soup()),
            source: self.pattern.clone(),
            when_full: self.when_full,
            notes: notes.unwrap_or_default(),
            small: None,
            focus: None,
        };
        if metapixel {
            plan.enlarge()
                .map_err(|error| bad_input(anyhow!("{error}. Give a smaller pattern or --size")))?;
        }
        Ok(plan)
    }

    /// `None` for a soup.
    fn first_cells(&self) -> anyhow::Result<Option<PatternFile>> {
        let (origin, picture) = match (&self.pattern, &self.text, &self.image) {
            (Some(path), ..) => return load_pattern(path).map(Some),
            (_, Some(text), _) => ("--text".to_owned(), Picture::of_words(text)),
            (.., Some(path)) => {
                let name = path.display();
                let file = File::open(path).map_err(|error| {
                    bad_input(anyhow!("--image {name}: cannot open the file: {error}"))
                })?;
                (format!("--image {name}"), Picture::of_image(BufReader::new(file)))
            }
            _ => return Ok(None),
        };
        let grid = self.size.unwrap_or(if self.metapixel { METAPIXEL_SIZE } else { PICTURE_SIZE });
        let file =
            picture.and_then(|it| it.on_grid(grid)).context(origin.clone()).map_err(bad_input)?;
        if file.cells.population() == 0 {
            warn(format_args!(
                "{origin}: no cell is alive. Light is alive, and what is transparent is dark: give something \
                 lighter, or a larger --size"
            ));
        }
        Ok(Some(file))
    }
}
