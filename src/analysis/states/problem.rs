//! What a state must satisfy, in a form that both solvers take.

use rustc_hash::FxHashSet;

use crate::life::{Cell, Pattern, Rect, Rule, Topology};

/// Cells are numbered in the frame's reading order. All others are dead.
pub struct Problem {
    pub frame: Rect,
    pub topology: Topology,
    pub sites: Vec<Site>,
    pub skips_empty: bool,
}

/// The condition on one cell's neighbourhood.
pub struct Site {
    /// `None` outside the frame.
    pub centre: Option<usize>,
    /// Those in the frame. On a tiny torus, some come more than once.
    pub neighbours: Vec<usize>,
    /// For a dead centre and for a live one: bit n is set if n neighbours may be alive.
    pub allowed: [u16; 2],
}

impl Problem {
    /// `wanted` gives a cell's next state from its place and its present state.
    pub fn new(
        rule: Rule,
        topology: Topology,
        frame: Rect,
        wanted: impl Fn(Cell, bool) -> bool,
    ) -> Self {
        let site = |cell| Site {
            centre: frame.index_of(cell),
            neighbours: topology.neighbours(cell).filter_map(|it| frame.index_of(it)).collect(),
            allowed: [false, true].map(|alive| {
                let counts = (0..=8).filter(|&n| rule.next(alive, n) == wanted(cell, alive));
                counts.map(|n| 1 << n).sum()
            }),
        };
        // On the open plane, nothing may be born just outside the frame either.
        let sites = topology.grid().unwrap_or(frame.widened(1)).cells().map(site).collect();
        Self { frame, topology, sites, skips_empty: false }
    }

    pub fn before(target: &Pattern, rule: Rule, topology: Topology, frame: Rect) -> Self {
        let target = FxHashSet::from_iter(target.cells());
        Self::new(rule, topology, frame, |cell, _| target.contains(&cell))
    }

    pub fn cells(&self) -> usize {
        self.frame.area() as usize
    }
}
