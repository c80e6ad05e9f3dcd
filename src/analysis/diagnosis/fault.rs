//! The mistakes that a first Life program usually has.

use crate::life::Rule;

/// Some of a grid's four edges, as bits in the order of [`Sides::NAMES`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Sides(pub u8);

impl Sides {
    pub const NAMES: [&str; 4] = ["left", "top", "right", "bottom"];
    pub const NONE: Self = Self(0);
    pub const LEFT_AND_TOP: Self = Self(0b0011);
    pub const ALL: Self = Self(0b1111);

    pub fn has(self, index: usize) -> bool {
        self.0 >> index & 1 == 1
    }

    pub fn names(self) -> impl Iterator<Item = &'static str> {
        (0..4).filter(move |&index| self.has(index)).map(|index| Self::NAMES[index])
    }
}

/// The offsets of a cell's neighbours, in reading order.
pub const NEIGHBOURS: [(i64, i64); 8] =
    [(-1, -1), (0, -1), (1, -1), (-1, 0), (1, 0), (-1, 1), (0, 1), (1, 1)];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fault {
    /// It writes into the grid that it is reading, row by row or column by column.
    InPlace {
        by_columns: bool,
    },
    CountsItself,
    /// These edges wrap where they should be dead, or are dead where they should wrap.
    SomeEdges(Sides),
    /// All four are of the other kind.
    OtherEdges,
    /// The grid is one list, so the end of a row touches the start of the next.
    RowsRunOn,
    /// A neighbour beyond the border is read from the nearest cell within it.
    ClampedEdges,
    /// It does not compute the outermost ring, which keeps its cells or is left dead.
    SkipsBorder {
        keeps: bool,
    },
    /// The same, for the last row and the last column.
    SkipsLast {
        keeps: bool,
    },
    /// Its bounds start at 1, so it sees no neighbour in the first row or column.
    MissesFirst,
    NoDiagonals,
    OnlyDiagonals,
    /// Its loops over the offsets stop at 0, so it sees nothing to the right or below.
    ShortRange,
    /// It leaves out the neighbour of this index in [`NEIGHBOURS`].
    MissesNeighbour(usize),
    /// The rows of its new grid are all one list. That ends up as the last row or, if it only ever
    /// `sets` live cells, with those of every row.
    SharedRows {
        sets: bool,
    },
    /// Its test of survival is always true.
    NeverDies,
    /// It swaps rows and columns.
    Transposed,
    /// It takes a step too many between two grids.
    SkipsGeneration,
    /// It prints the old grid again.
    RepeatsGeneration,
    OtherRule(Rule),
}

impl Fault {
    /// These are also tried together with a second fault.
    pub const COMMONEST: [Self; 4] = [
        Self::InPlace { by_columns: false },
        Self::CountsItself,
        Self::SomeEdges(Sides::LEFT_AND_TOP),
        Self::OtherEdges,
    ];

    /// All but another rule, the likeliest first. Fewer edges come before more, so that no edge is
    /// blamed which the grids say nothing about.
    pub fn usual() -> Vec<Self> {
        let both = |fault: fn(bool) -> Self| [false, true].map(fault);
        let mut sides = Vec::from_iter((1..Sides::ALL.0).map(Sides));
        sides.sort_by_key(|sides| sides.0.count_ones());
        let mut faults = Vec::from(both(|by_columns| Self::InPlace { by_columns }));
        faults.extend([Self::CountsItself, Self::OtherEdges]);
        faults.extend(sides.into_iter().map(Self::SomeEdges));
        faults.extend(both(|keeps| Self::SkipsBorder { keeps }));
        faults.extend(both(|keeps| Self::SkipsLast { keeps }));
        faults.extend([Self::RowsRunOn, Self::ClampedEdges, Self::MissesFirst]);
        faults.extend([Self::NoDiagonals, Self::OnlyDiagonals, Self::ShortRange]);
        faults.extend((0..NEIGHBOURS.len()).map(Self::MissesNeighbour));
        faults.extend(both(|sets| Self::SharedRows { sets }));
        faults.extend([
            Self::NeverDies,
            Self::Transposed,
            Self::SkipsGeneration,
            Self::RepeatsGeneration,
        ]);
        faults
    }

    /// Whether one program can have both. Two faults of its edges would undo each other.
    pub fn goes_with(self, other: Self) -> bool {
        let is_of_edges = |fault| {
            matches!(
                fault,
                Self::SomeEdges(_) | Self::OtherEdges | Self::RowsRunOn | Self::ClampedEdges
            )
        };
        self.id() != other.id() && !(is_of_edges(self) && is_of_edges(other))
    }

    /// The name in JSON.
    pub fn id(self) -> &'static str {
        match self {
            Self::InPlace { .. } => "in-place",
            Self::CountsItself => "counts-itself",
            Self::SomeEdges(_) => "some-edges",
            Self::OtherEdges => "other-edges",
            Self::RowsRunOn => "rows-run-on",
            Self::ClampedEdges => "clamped-edges",
            Self::SkipsBorder { .. } => "skips-border",
            Self::SkipsLast { .. } => "skips-last",
            Self::MissesFirst => "misses-first",
            Self::NoDiagonals => "no-diagonals",
            Self::OnlyDiagonals => "only-diagonals",
            Self::ShortRange => "short-range",
            Self::MissesNeighbour(_) => "misses-neighbour",
            Self::SharedRows { .. } => "shared-rows",
            Self::NeverDies => "never-dies",
            Self::Transposed => "transposed",
            Self::SkipsGeneration => "skips-generation",
            Self::RepeatsGeneration => "repeats-generation",
            Self::OtherRule(_) => "other-rule",
        }
    }
}
