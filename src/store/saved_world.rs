//! A world with its history, as the window keeps it. `docs/state.md` describes version 1.

use std::io::{self, BufWriter, Read, Write};

use flate2::Compression;
use flate2::read::GzDecoder;
use flate2::write::GzEncoder;
use glam::DVec2;
use serde::{Deserialize, Serialize};

use super::Notes;
use super::versioned::{self, Unreadable, ensure, named};
use crate::analysis::Board;
use crate::formats::{self, PatternFile};
use crate::life::{
    Density, Ink, Origin, Pattern, Rect, Rule, Setup, Size, Soup, Symmetry, Topology,
};
use crate::units::Bytes;
use crate::view::{Camera, Point};
use crate::world::Edit;
use crate::world::timeline::{Moment, Start};

const VERSION: u64 = 1;
/// Far more than a world within [`SavedWorld::MAX_BYTES`] takes.
const MAX_JSON_BYTES: u64 = 512 << 20;
const INKS: [(&str, Ink); 3] = [("live", Ink::Live), ("dead", Ink::Dead), ("toggle", Ink::Toggle)];

#[derive(Clone)]
pub struct SavedWorld {
    pub moment: Moment,
    /// The cells of that moment. Without them it takes a replay.
    pub cells: Option<Pattern>,
    /// `None` fits the world.
    pub camera: Option<Camera>,
    /// The width and height, in cells, of the region around the camera's centre that must be in
    /// view. It takes the place of the zoom, which suits only the screen that it comes from.
    pub region: Option<DVec2>,
    pub notes: Notes,
    pub is_running: bool,
    /// The tool that was in use. A link has none.
    pub tool: Option<Tool>,
}

/// What a drag on the cells does.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Tool {
    Draw,
    Erase,
    #[default]
    Move,
    Select,
}

#[derive(Serialize, Deserialize)]
struct Stored {
    version: u64,
    name: Option<String>,
    origin: StoredOrigin,
    rule: String,
    #[serde(rename = "space")]
    topology: StoredTopology,
    first_generation: u64,
    /// Each with the generation at which it was made.
    edits: Vec<(u64, StoredEdit)>,
    generation: u64,
    cells: Option<String>,
    /// The centre's x and y, and the zoom.
    camera: Option<[f64; 3]>,
    /// The centre again, in full, if it is too far out for those numbers.
    #[serde(skip_serializing_if = "Option::is_none")]
    far_center: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    region: Option<[f64; 2]>,
    #[serde(default, skip_serializing_if = "Notes::is_empty")]
    notes: Notes,
    running: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    tool: Option<Tool>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum StoredOrigin {
    Soup {
        seed: u64,
        density: f64,
        #[serde(skip_serializing_if = "Option::is_none")]
        right_density: Option<f64>,
        size: [u32; 2],
        symmetry: String,
    },
    Cells(String),
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum StoredTopology {
    Torus([u32; 2]),
    Dead([u32; 2]),
    Open { max_memory: u64 },
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum StoredEdit {
    Stamp {
        cells: String,
        ink: String,
    },
    Fill {
        corner: [i64; 2],
        size: [u64; 2],
        density: f64,
        seed: u64,
    },
    Rule(String),
    Reshape {
        #[serde(rename = "space")]
        topology: StoredTopology,
        shift: [i64; 2],
    },
}

impl SavedWorld {
    /// The most memory that its cells may take, and its history too. A browser gives a site
    /// about 5 MB in all.
    pub const MAX_BYTES: Bytes =
        Bytes(if cfg!(target_family = "wasm") { 256 << 10 } else { 8 << 20 });

    /// A world with only its history. It opens paused, with the camera fitted.
    pub fn of(moment: Moment) -> Self {
        let (camera, region, notes) = Default::default();
        Self { moment, cells: None, camera, region, notes, is_running: false, tool: None }
    }

    /// A grid of the lesson, as a world that the workbench can open.
    pub fn of_board(board: &Board, rule: Rule) -> Self {
        let setup =
            Setup { rule, ..Setup::life(Origin::Pattern(board.to_pattern()), board.topology()) };
        Self::of(Moment::first(setup.into()))
    }

    /// Whether it has its cells, or a software adapter can replay its history in about a second.
    pub fn is_quick_to_open(&self) -> bool {
        const MOST_CELL_UPDATES: u64 = 10_000_000_000;
        let setup = &self.moment.start().setup;
        let generations = self.moment.generation - setup.generation;
        // Estimate the area on the open plane by letting each side grow at c/2, the fastest of
        // Life's spaceships.
        let (extent, reach) =
            (setup.origin.extent(), |side: u64| side.saturating_add(generations / 2));
        let open_area = reach(extent.width).saturating_mul(reach(extent.height));
        let area = self.moment.entry.topology.size().map_or(open_area, Size::area);
        self.cells.is_some() || area.max(1 << 20).saturating_mul(generations) <= MOST_CELL_UPDATES
    }

    /// The world, or only its present cells if its history is too big to keep. `None` if those are
    /// too big as well, or are not known.
    pub fn within_limit(self) -> Option<Self> {
        let fits = |it: &Pattern| it.bytes() <= Self::MAX_BYTES.0 && it.is_within_reach();
        let cells = self.cells.filter(fits);
        if self.moment.bytes() <= Self::MAX_BYTES.0 {
            return Some(Self { cells, ..self });
        }
        let name = self.moment.start().name.clone();
        let moment = Moment::first(Start { name, ..self.moment.setup(cells?).into() });
        Some(Self { moment, cells: None, ..self })
    }

    pub(super) fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        let Start { setup, name, .. } = self.moment.start();
        let mut edits: Vec<_> =
            self.moment.edits().map(|(at, edit)| (at, StoredEdit::of(edit))).collect();
        edits.reverse();
        let is_far = |&center: &Point| (center - Point::ORIGIN).abs().max_element() > 1e11;
        let stored = Stored {
            version: VERSION,
            name: name.clone(),
            origin: StoredOrigin::of(&setup.origin),
            rule: setup.rule.to_string(),
            topology: StoredTopology::of(setup.topology, setup.max_memory),
            first_generation: setup.generation,
            edits,
            generation: self.moment.generation,
            cells: self.cells.as_ref().map(text_of),
            camera: self.camera.map(|it| (it.center - Point::ORIGIN).extend(it.zoom).into()),
            far_center: self.camera.map(|it| it.center).filter(is_far).map(|it| it.to_string()),
            region: self.region.map(Into::into),
            notes: self.notes.clone(),
            running: self.is_running,
            tool: self.tool,
        };
        // Gzip's checksum tells a damaged file from a sound one.
        let mut packed = BufWriter::new(GzEncoder::new(out, Compression::fast()));
        serde_json::to_writer(&mut packed, &stored)?;
        packed.into_inner()?.finish().map(drop)
    }

    pub(super) fn read(bytes: &[u8]) -> Result<Self, Unreadable> {
        Self::read_within(bytes, MAX_JSON_BYTES)
    }

    pub(super) fn read_within(bytes: &[u8], json_bytes: u64) -> Result<Self, Unreadable> {
        let mut json = Vec::new();
        GzDecoder::new(bytes).take(json_bytes).read_to_end(&mut json)?;
        let stored: Stored = versioned::parse(&json, VERSION)?;
        let (origin, (topology, max_memory)) = (stored.origin.read()?, stored.topology.read()?);
        let rule: Rule = stored.rule.parse()?;
        Edit::Rule(rule).applied_to((rule, topology))?;
        ensure(topology.contains(origin.extent()))?;
        let setup =
            Setup { origin, rule, topology, generation: stored.first_generation, max_memory };

        let run_on = |moment: Moment, generation: u64| {
            ensure(generation >= moment.generation).map(|()| Moment { generation, ..moment })
        };
        let mut moment = Moment::first(Start { name: stored.name, ..setup.into() });
        for (generation, edit) in stored.edits {
            moment = run_on(moment, generation)?.edited(edit.read()?)?;
        }
        let moment = run_on(moment, stored.generation)?;

        let cells = stored.cells.as_deref().map(cells_of).transpose()?;
        let bounds = cells.as_ref().and_then(Pattern::bounds);
        ensure(bounds.is_none_or(|bounds| moment.entry.topology.contains(bounds)))?;
        let far_center = stored.far_center.as_deref().and_then(Point::parse);
        let camera = stored
            .camera
            .map(|[x, y, zoom]| Camera { center: far_center.unwrap_or((x, y).into()), zoom });
        let camera = camera.filter(|camera| {
            (Camera::MIN_ZOOM..=Camera::MAX_ZOOM).contains(&camera.zoom)
                && camera.center.is_within_reach()
        });
        let region = stored.region.map(DVec2::from).filter(|size| size.min_element() > 0.0);
        let notes = stored.notes.checked();
        Ok(Self {
            moment,
            cells,
            camera,
            region,
            notes,
            is_running: stored.running,
            tool: stored.tool,
        })
    }
}

impl StoredOrigin {
    fn of(origin: &Origin) -> Self {
        match *origin {
            Origin::Soup(Soup { seed, density, right_density, size, symmetry }) => Self::Soup {
                seed,
                density: density.fraction(),
                right_density: right_density.map(Density::fraction),
                size: [size.width, size.height],
                symmetry: symmetry.name().to_owned(),
            },
            Origin::Pattern(ref cells) => Self::Cells(text_of(cells)),
        }
    }

    fn read(self) -> Result<Origin, Unreadable> {
        Ok(match self {
            Self::Soup { seed, density, right_density, size, symmetry } => {
                let symmetry = named(&Symmetry::ALL, &symmetry)?;
                ensure(size[0] == size[1] || !symmetry.needs_square())?;
                let (density, size) = (density_of(density)?, size_of(size)?);
                let right_density = right_density.map(density_of).transpose()?;
                ensure(right_density.is_none() || symmetry == Symmetry::None)?;
                Origin::Soup(Soup { seed, density, right_density, size, symmetry })
            }
            Self::Cells(text) => Origin::Pattern(cells_of(&text)?),
        })
    }
}

impl StoredTopology {
    fn of(topology: Topology, Bytes(max_memory): Bytes) -> Self {
        match topology {
            Topology::Torus(size) => Self::Torus([size.width, size.height]),
            Topology::Dead(size) => Self::Dead([size.width, size.height]),
            Topology::Open => Self::Open { max_memory },
        }
    }

    /// Gives the topology, and the limit on memory that only the open plane stores.
    fn read(self) -> Result<(Topology, Bytes), Unreadable> {
        Ok(match self {
            Self::Torus(size) => (Topology::Torus(size_of(size)?), Setup::DEFAULT_MAX_MEMORY),
            Self::Dead(size) => (Topology::Dead(size_of(size)?), Setup::DEFAULT_MAX_MEMORY),
            Self::Open { max_memory } => (Topology::Open, Bytes(max_memory)),
        })
    }
}

impl StoredEdit {
    fn of(edit: &Edit) -> Self {
        match *edit {
            Edit::Stamp(ref cells, ink) => {
                Self::Stamp { cells: text_of(cells), ink: INKS[ink as usize].0.to_owned() }
            }
            Edit::Fill { rect, density, seed } => Self::Fill {
                corner: [rect.left, rect.top],
                size: [rect.width, rect.height],
                density: density.fraction(),
                seed,
            },
            Edit::Rule(rule) => Self::Rule(rule.to_string()),
            Edit::Reshape { topology, shift, max_memory } => Self::Reshape {
                topology: StoredTopology::of(topology, max_memory),
                shift: shift.into(),
            },
        }
    }

    fn read(self) -> Result<Edit, Unreadable> {
        let is_in_range = |distance: &u64| *distance <= Rect::MAX_COORDINATE as u64 / 2;
        Ok(match self {
            Self::Stamp { cells, ink } => Edit::Stamp(cells_of(&cells)?, named(&INKS, &ink)?),
            Self::Fill { corner: [left, top], size: [width, height], density, seed } => {
                let extents = [left.unsigned_abs(), top.unsigned_abs(), width, height];
                ensure(extents.iter().all(is_in_range))?;
                let rect = Rect { left, top, width, height };
                Edit::Fill { rect, density: density_of(density)?, seed }
            }
            Self::Rule(text) => Edit::Rule(text.parse()?),
            Self::Reshape { topology, shift } => {
                ensure(shift.map(i64::unsigned_abs).iter().all(is_in_range))?;
                let (topology, max_memory) = topology.read()?;
                Edit::Reshape { topology, shift: shift.into(), max_memory }
            }
        })
    }
}

fn size_of([width, height]: [u32; 2]) -> Result<Size, Unreadable> {
    ensure(width > 0 && height > 0).map(|()| Size::new(width, height))
}

fn density_of(fraction: f64) -> Result<Density, Unreadable> {
    Density::new(fraction).ok_or(Unreadable::Damaged)
}

fn text_of(cells: &Pattern) -> String {
    PatternFile::positioned(cells.clone(), Rule::LIFE, Topology::Open, 0).to_text()
}

fn cells_of(text: &str) -> Result<Pattern, Unreadable> {
    Ok(formats::read(text.as_bytes())?.cells)
}
