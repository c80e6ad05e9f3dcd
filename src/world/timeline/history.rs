//! The history of a world: its start and its edits, from which any of its states can be computed
//! again.
//!
//! Entries never change, and each points to the moment that it follows. So one [`Moment`] names a
//! whole history, and it is all that undo, redo and a saved world need to keep.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use crate::life::{Origin, Pattern, Rect, Rule, Setup, Topology};
use crate::units::Bytes;
use crate::world::{Edit, WorldError};

/// How a world began.
#[derive(Clone, Debug, PartialEq)]
pub struct Start {
    pub setup: Setup,
    /// The pattern's own name.
    pub name: Option<String>,
    /// The file or built-in pattern that gives this same setup on the command line.
    pub source: Option<std::path::PathBuf>,
}

/// A world's start or one of its edits, and the generations that run on from there.
pub struct HistoryEntry {
    /// No other entry ever has the same.
    pub id: u64,
    pub start: Arc<Start>,
    /// The moment before the edit, and the edit. The first entry has neither.
    pub parent: Option<(Moment, Edit)>,
    /// The number of entries before this one.
    pub depth: usize,
    pub rule: Rule,
    pub topology: Topology,
    /// The memory that its edit and all earlier ones take.
    pub edit_bytes: u64,
    /// Whether it or an earlier one sets or clears cells.
    pub is_drawn_on: bool,
}

/// A state of a world: a generation within one entry of its history.
#[derive(Clone)]
pub struct Moment {
    pub entry: Arc<HistoryEntry>,
    pub generation: u64,
}

impl From<Setup> for Start {
    fn from(setup: Setup) -> Self {
        Self { setup, name: None, source: None }
    }
}

impl HistoryEntry {
    pub fn first_generation(&self) -> u64 {
        self.parent.as_ref().map_or(self.start.setup.generation, |(before, _)| before.generation)
    }
}

/// Drops the entries in a loop. A long history would overflow the stack if each dropped the one
/// before it.
impl Drop for HistoryEntry {
    fn drop(&mut self) {
        let mut parent = self.parent.take();
        while let Some(mut earlier) = parent.and_then(|(before, _)| Arc::into_inner(before.entry)) {
            parent = earlier.parent.take();
        }
    }
}

impl PartialEq for Moment {
    fn eq(&self, other: &Self) -> bool {
        self.shares_entry(other) && self.generation == other.generation
    }
}

impl Moment {
    pub fn first(start: Start) -> Self {
        let Setup { rule, topology, generation, .. } = start.setup;
        let start = Arc::new(start);
        let entry = HistoryEntry {
            id: new_id(),
            start,
            parent: None,
            depth: 0,
            rule,
            topology,
            edit_bytes: 0,
            is_drawn_on: false,
        };
        Self { entry: Arc::new(entry), generation }
    }

    pub fn edited(&self, edit: Edit) -> Result<Self, WorldError> {
        let old = &self.entry;
        let (rule, topology) = edit.applied_to((old.rule, old.topology))?;
        let cell_bytes = if let Edit::Stamp(cells, _) = &edit { cells.bytes() } else { 0 };
        let entry = HistoryEntry {
            id: new_id(),
            start: old.start.clone(),
            depth: old.depth + 1,
            rule,
            topology,
            edit_bytes: old.edit_bytes + size_of::<HistoryEntry>() as u64 + cell_bytes,
            is_drawn_on: old.is_drawn_on || edit.extent().is_some(),
            parent: Some((self.clone(), edit)),
        };
        Ok(Self { entry: Arc::new(entry), generation: self.generation })
    }

    /// The same history at another generation, with every edit that was made by then.
    pub fn at(&self, generation: u64) -> Self {
        let generation = generation.max(self.start().setup.generation);
        let begun = self.history().find(|end| end.entry.first_generation() <= generation);
        Self { entry: begun.unwrap_or(self).entry.clone(), generation }
    }

    /// The first moment of its history, before any edit.
    pub fn beginning(&self) -> Self {
        let entry = self.history().last().unwrap_or(self).entry.clone();
        Self { entry, generation: self.start().setup.generation }
    }

    /// Whether its history passes through a moment.
    pub fn has_come_from(&self, earlier: &Self) -> bool {
        let end = self.history().find(|end| end.entry.depth <= earlier.entry.depth);
        end.is_some_and(|end| end.shares_entry(earlier) && end.generation >= earlier.generation)
    }

    /// This moment, and then the last moment of each earlier entry.
    pub fn history(&self) -> impl Iterator<Item = &Self> {
        std::iter::successors(Some(self), |moment| Some(&moment.entry.parent.as_ref()?.0))
    }

    /// The edits that led here, the latest first, each with the generation that it was made at.
    pub fn edits(&self) -> impl Iterator<Item = (u64, &Edit)> {
        let edits = self.history().filter_map(|end| end.entry.parent.as_ref());
        edits.map(|(before, edit)| (before.generation, edit))
    }

    /// The edits of this history that are not part of another moment's, the latest first.
    pub fn edits_missing_from(&self, other: &Self) -> impl Iterator<Item = (u64, &Edit)> {
        let depth = self.entry.depth.min(other.entry.depth);
        let [ours, theirs] = [self, other].map(|it| it.history().skip(it.entry.depth - depth));
        let apart = ours.zip(theirs).take_while(|(a, b)| !a.shares_entry(b)).count();
        self.edits().take(self.entry.depth - depth + apart)
    }

    /// A rectangle around the start and all that was drawn on it, if no step had moved the cells.
    pub(super) fn drawn_extent(&self) -> Option<Rect> {
        let origin = &self.start().setup.origin;
        let first = Some(origin.extent()).filter(|_| !origin.is_empty());
        Vec::from_iter(self.edits()).into_iter().rfold(first, |extent, (_, edit)| match edit {
            Edit::Reshape { shift: (dx, dy), .. } => extent.map(|it| it.translated(*dx, *dy)),
            _ if edit.only_kills() => extent,
            _ => extent.into_iter().chain(edit.extent()).reduce(Rect::union),
        })
    }

    /// The setup of a world that begins at this moment. `cells` are the moment's cells.
    pub fn setup(&self, cells: Pattern) -> Setup {
        let (rule, topology) = (self.entry.rule, self.entry.topology);
        let (generation, max_memory) = (self.generation, self.max_memory());
        Setup { origin: Origin::Pattern(cells), rule, topology, generation, max_memory }
    }

    /// How far the grid may grow, if the world is on the open plane.
    pub fn max_memory(&self) -> Bytes {
        let latest = self.edits().find_map(|(_, edit)| match edit {
            Edit::Reshape { max_memory, .. } => Some(*max_memory),
            _ => None,
        });
        latest.unwrap_or(self.start().setup.max_memory)
    }

    pub fn start(&self) -> &Start {
        &self.entry.start
    }

    pub fn shares_entry(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.entry, &other.entry)
    }

    pub fn shares_start(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.entry.start, &other.entry.start)
    }

    /// The memory that the history takes.
    pub fn bytes(&self) -> u64 {
        match &self.start().setup.origin {
            Origin::Soup(_) => self.entry.edit_bytes,
            Origin::Pattern(cells) => self.entry.edit_bytes + cells.bytes(),
        }
    }

    /// A key by which the moments of one history sort from the earliest to the latest.
    pub(super) fn rank(&self) -> (u64, usize) {
        (self.generation, self.entry.depth)
    }
}

fn new_id() -> u64 {
    static NEXT: AtomicU64 = AtomicU64::new(0);
    NEXT.fetch_add(1, Relaxed)
}

/// The entries of one history in order, so that a moment can be looked up in it at once.
pub(super) struct Branch(Vec<Arc<HistoryEntry>>);

impl Branch {
    pub fn of(moment: &Moment) -> Self {
        let mut entries: Vec<_> = moment.history().map(|end| end.entry.clone()).collect();
        entries.reverse();
        Self(entries)
    }

    pub fn push(&mut self, entry: Arc<HistoryEntry>) {
        self.0.push(entry);
    }

    /// Whether the history passes through a moment, or will if it runs on.
    pub fn passes(&self, moment: &Moment) -> bool {
        let depth = moment.entry.depth;
        self.0.get(depth).is_some_and(|entry| Arc::ptr_eq(entry, &moment.entry))
            && self.0.get(depth + 1).is_none_or(|next| moment.generation <= next.first_generation())
    }

    /// Whether the history passes through `from` on its way to `goal`.
    pub fn leads(&self, from: &Moment, goal: &Moment) -> bool {
        self.passes(from) && from.rank() <= goal.rank()
    }

    /// The entries that come after a moment's own. The history must pass through that moment.
    pub fn after(&self, moment: &Moment) -> &[Arc<HistoryEntry>] {
        &self.0[moment.entry.depth + 1..]
    }
}
