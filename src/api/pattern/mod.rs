//! The public [`Pattern`]: live cells with their rule and [`Space`], and the files that hold them.
//!
//! It wraps a `PatternFile` of `formats`, and uses `library`, `disk` and the CPU engine.

mod space;

use std::fmt;
use std::fs::File;
use std::io::{BufWriter, Read, Write};
use std::path::Path;
use std::str::FromStr;

pub use space::Space;
pub(super) use space::size;

use super::Error;
use super::rule::Rule;
use crate::analysis::Refusal;
use crate::engine::{EngineFactory, Engines, HashLifeUse};
use crate::formats::{self, OutputFormat, PatternFile, Warning};
use crate::library::metapixel::LifeInLife;
use crate::life::{self, Origin, Setup, Topology};
use crate::world::World;
use crate::{disk, library};

/// Live cells, with the rule and the space that they live in and the generation that they are at.
///
/// Two patterns are equal if those four are, whatever their names. Clones share the cells.
/// Coordinates are Golly's: x points right and y down.
///
/// ```
/// use lifescope::{Format, Pattern, Space};
///
/// let glider: Pattern = "bo$2bo$3o!".parse()?;
/// let mut rle = Vec::new();
/// glider.with_space(Space::Torus(8, 8))?.write(Format::Rle, &mut rle)?;
/// assert_eq!(Pattern::read(&rle[..])?.space(), Space::Torus(8, 8));
/// # Ok::<(), lifescope::Error>(())
/// ```
#[derive(Clone)]
pub struct Pattern {
    pub(super) file: PatternFile,
}

/// The smallest rectangle around some cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Bounds {
    /// The least x.
    pub left: i64,
    /// The least y.
    pub top: i64,
    /// In cells.
    pub width: u64,
    /// In cells.
    pub height: u64,
}

/// A format that can be written.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// `.rle`, which keeps everything.
    Rle,
    /// `.cells`, which loses the position and the generation.
    Plaintext,
    /// `.lif`, which loses the generation, the title and the comments.
    Life106,
    /// `.mc`, which keeps everything.
    Macrocell,
    /// `.csv`: rows of 0 and 1 for the whole grid, and nothing else.
    Csv,
    /// `.json`: the same, as a list of rows.
    Json,
}

impl Pattern {
    /// These cells, in any order and with repeats allowed, under Life on the open plane.
    ///
    /// # Errors
    /// If a coordinate is beyond ±2^60.
    pub fn from_cells(cells: impl IntoIterator<Item = (i64, i64)>) -> Result<Self, Error> {
        let reach = -formats::MAX_COORDINATE..=formats::MAX_COORDINATE;
        let near = |cell @ (x, y)| match reach.contains(&x) && reach.contains(&y) {
            true => Ok(cell),
            false => Err(Error::too_large(format!("{cell:?} is too far out: the limit is 2^60"))),
        };
        let cells = cells.into_iter().map(near).collect::<Result<_, _>>()?;
        Ok(Self::placed(cells, life::Rule::LIFE, Topology::Open, 0))
    }

    /// Reads RLE, a grid in two symbols (plaintext, CSV, JSON or PBM), Life 1.05, Life 1.06,
    /// macrocell, MCell or an apgcode, gzipped or not. The format is
    /// told from the content. [`str::parse`] does the same for text.
    ///
    /// # Errors
    /// If it cannot be read, is none of these, or asks for far more memory than its length warrants.
    pub fn read(source: impl Read) -> Result<Self, Error> {
        formats::read(source).map(|file| Self { file }).map_err(Error::reading)
    }

    /// [Reads](Self::read) a file.
    ///
    /// # Errors
    /// The same, with the file's name.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, Error> {
        let path = path.as_ref();
        File::open(path).map_err(Error::io).and_then(Self::read).map_err(|error| error.at(path))
    }

    /// A pattern of the library, such as `glider` or `gosper-glider-gun`.
    ///
    /// # Errors
    /// If it has none of this name.
    pub fn built_in(name: &str) -> Result<Self, Error> {
        library::find(name).map(|file| Self { file }).ok_or_else(|| {
            let remedy = library::suggest(name).map_or_else(
                || "Pattern::built_in_names lists them".to_owned(),
                |near| format!("Did you mean {near}?"),
            );
            Error::invalid(format!("no built-in pattern is called {name:?}. {remedy}"))
        })
    }

    /// The names that [`Self::built_in`] takes.
    pub fn built_in_names() -> impl Iterator<Item = &'static str> {
        library::entries().map(|entry| entry.name)
    }

    /// The same cells under another rule. A file with LifeHistory's boundary cells runs only after
    /// this, with those cells dead.
    #[must_use]
    pub fn with_rule(mut self, rule: Rule) -> Self {
        self.file.rule = Some(rule.0);
        self.file.warnings.retain(|warning| *warning != Warning::BoundaryCells);
        self
    }

    /// The same cells in another space.
    ///
    /// A file that draws a grid of just this size stays as it is drawn. Otherwise cells that have a
    /// position keep it if they fit there, and are centred if not.
    ///
    /// # Errors
    /// If the grid is too small. A pattern is never cropped.
    pub fn with_space(self, space: Space) -> Result<Self, Error> {
        let topology = space.topology()?;
        let cells = match topology.size() {
            Some(size) => self.file.clone().placed_as_drawn(size).map_err(Error::invalid)?,
            None => self.file.cells.clone(),
        };
        let PatternFile { name, author, comments, warnings, rule, generation, .. } = self.file;
        let placed = Self::placed(cells, rule.unwrap_or(life::Rule::LIFE), topology, generation);
        Ok(Self { file: PatternFile { name, author, comments, warnings, ..placed.file } })
    }

    /// The same world so many generations later, stepped on all cores of the CPU. It needs no
    /// graphics adapter. On the open plane, the cells may spread over a grid of 1 GiB.
    ///
    /// ```
    /// let ash = lifescope::Pattern::built_in("r-pentomino")?.advanced(1103)?;
    /// assert_eq!((ash.generation(), ash.population()), (1103, 116));
    /// # Ok::<(), lifescope::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the world is too large or outgrows that grid, a rule with B0 is on the open plane, or the
    /// pattern has [boundary cells](Self::with_rule).
    pub fn advanced(&self, generations: u64) -> Result<Self, Error> {
        let (Rule(rule), topology) = (self.rule_to_run()?, self.file.topology);
        if rule.has_b0() && topology.is_open() {
            return Err(Error::refusal(Refusal::B0OnOpenPlane(rule)));
        }
        let generation = (self.generation().checked_add(generations))
            .ok_or_else(|| Error::too_large("the generation would not fit in 64 bits"))?;
        let setup =
            Setup { rule, ..Setup::life(Origin::Pattern(self.file.cells.clone()), topology) };
        let engines = Engines { dense: EngineFactory::cpu(), hashlife: HashLifeUse::WhenBetter };
        let advanced = World::new(engines, setup).and_then(|mut world| {
            world.advance(generations);
            world.finish_with_jump()?;
            match world.no_room().filter(|_| world.owed() > 0) {
                Some(reason) => Err(reason.into()),
                None => Ok(world.download()?),
            }
        });
        Ok(Self::placed(advanced.map_err(Error::too_large)?, rule, topology, generation))
    }

    /// Life in Life: each cell of its grid becomes an OTCA metapixel of 2048×2048 cells, set to its rule.
    /// The result runs under B3/S23 on the open plane, and takes 35,328 generations for one of the large
    /// cells'. Those beyond the grid are dead, and a pattern with no grid gets a margin.
    ///
    /// ```
    /// let large = lifescope::Pattern::built_in("blinker")?.to_metapixels()?;
    /// assert!(large.advanced(100_000)?.population() > 1_000_000);
    /// # Ok::<(), lifescope::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the grid has over 2²² cells, or the pattern has [boundary cells](Self::with_rule).
    pub fn to_metapixels(&self) -> Result<Self, Error> {
        let (Rule(rule), origin) = (self.rule_to_run()?, Origin::Pattern(self.file.cells.clone()));
        let small = Setup { rule, ..Setup::life(origin, self.file.topology) };
        let Setup { origin, rule, topology, .. } =
            LifeInLife::of(small).map_err(Error::too_large)?.setup;
        Ok(Self::placed(origin.into_pattern(), rule, topology, 0))
    }

    /// The live cells as (x, y), row by row from the top, and from the left within a row.
    pub fn cells(&self) -> impl Iterator<Item = (i64, i64)> {
        self.file.cells.cells()
    }

    /// The number of live cells, or `u64::MAX` if they are more.
    pub fn population(&self) -> u64 {
        self.file.cells.population()
    }

    /// The number of live cells, however many they are.
    pub fn exact_population(&self) -> u128 {
        self.file.cells.exact_population()
    }

    /// `None` if no cell is alive.
    pub fn bounds(&self) -> Option<Bounds> {
        let life::Rect { left, top, width, height } = self.file.cells.bounds()?;
        Some(Bounds { left, top, width, height })
    }

    /// Life, unless another was given.
    pub fn rule(&self) -> Rule {
        Rule(self.file.rule_or_life())
    }

    /// The open plane, unless a grid was given.
    pub fn space(&self) -> Space {
        Space::of(self.file.topology)
    }

    /// 0, unless its file or its world says otherwise.
    pub fn generation(&self) -> u64 {
        self.file.generation
    }

    /// The title in its file, if there is one.
    pub fn name(&self) -> Option<&str> {
        self.file.name.as_deref()
    }

    /// What people should know about how its file was read, such as that the end was missing.
    pub fn warnings(&self) -> impl Iterator<Item = String> {
        self.file.warnings.iter().map(ToString::to_string)
    }

    /// Writes it, with the title and the comments of its file.
    ///
    /// # Errors
    /// If writing fails, or the format would spell out over 125 million cells one by one, or
    /// JSON over 20 million.
    pub fn write(&self, format: Format, out: impl Write) -> Result<(), Error> {
        let format = self.writable_as(match format {
            Format::Rle => ".rle",
            Format::Plaintext => ".cells",
            Format::Life106 => ".lif",
            Format::Macrocell => ".mc",
            Format::Csv => ".csv",
            Format::Json => ".json",
        })?;
        let mut out = BufWriter::new(out);
        format.write(&self.file, &mut out).and_then(|()| out.flush()).map_err(Error::io)
    }

    /// [Writes](Self::write) the [`Format`] that the extension names, gzipped if `.gz` follows.
    /// An earlier file is replaced all at once, and stays whole if that fails.
    ///
    /// # Errors
    /// The same, or if the extension names no format.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<(), Error> {
        let path = path.as_ref();
        let saved = self.writable_as(&path.to_string_lossy()).and_then(|format| {
            disk::write_atomically(path, |out| format.write(&self.file, out)).map_err(Error::io)
        });
        saved.map_err(|error| error.at(path))
    }

    fn writable_as(&self, name: &str) -> Result<OutputFormat, Error> {
        let format = OutputFormat::from_name(name).ok_or_else(|| {
            Error::invalid(format!(
                "the extension names no format: use {}",
                OutputFormat::EXTENSIONS
            ))
        })?;
        format.check(&self.file).map(|_losses| format).map_err(Error::too_large)
    }

    /// Cells that lie where they should, within the space.
    pub(super) fn placed(
        cells: life::Pattern,
        rule: life::Rule,
        topology: Topology,
        generation: u64,
    ) -> Self {
        Self { file: PatternFile::positioned(cells, rule, topology, generation) }
    }

    /// The rule, unless the file had cells that it cannot run.
    pub(super) fn rule_to_run(&self) -> Result<Rule, Error> {
        self.file.rule_to_run(None).map(Rule).map_err(|cause| {
            Error::invalid(format!("{cause}. Call with_rule to run it with those cells dead"))
        })
    }
}

impl FromStr for Pattern {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        Self::read(text.as_bytes())
    }
}

impl PartialEq for Pattern {
    fn eq(&self, other: &Self) -> bool {
        let setting = |it: &Self| (it.rule(), it.space(), it.generation());
        setting(self) == setting(other) && self.file.cells == other.file.cells
    }
}

impl Eq for Pattern {}

impl fmt::Debug for Pattern {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Pattern")
            .field("cells", &self.file.cells)
            .field("rule", &self.rule())
            .field("space", &self.space())
            .field("generation", &self.generation())
            .finish_non_exhaustive()
    }
}
