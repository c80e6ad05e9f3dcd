//! [`PatternFile`]: the contents of a pattern file, and where its cells go in a world.

use std::io::{self, Write};

use super::error::{Cause, DoesNotFit, Warning};
use super::format::Format;
use super::text::printable;
use crate::life::{Edges, Pattern, Rect, Rule, Size, Topology, Transform};

/// Golly breaks a longer line in two.
pub const GOLLY_LINE_BYTES: usize = 20_000;

/// Everything that a pattern file holds, whatever its format.
#[derive(Clone, Debug, Default)]
pub struct PatternFile {
    /// The live cells, positioned on the file's own grid, or on the open plane if it names none.
    pub cells: Pattern,
    /// `None` if the file names no rule, which by custom means Life.
    pub rule: Option<Rule>,
    /// The grid that the file's rule names, or the open plane if it names none.
    pub topology: Topology,
    pub generation: u64,
    pub name: Option<String>,
    pub author: Option<String>,
    /// The comments, one line in each string.
    pub comments: Vec<String>,
    /// The format that it was read from.
    pub format: Format,
    /// Whether the file fixes where the cells are.
    pub has_position: bool,
    /// The box that an RLE header declares, blank margins included.
    pub frame: Option<Rect>,
    /// The grid that the file spells out cell by cell, or that its size line gives.
    pub picture: Option<Rect>,
    /// What the user should know about how the file was read.
    pub warnings: Vec<Warning>,
}

impl PatternFile {
    /// This file with the name, the author and the comments of another.
    pub fn described_as(self, other: &Self) -> Self {
        let (name, author) = (other.name.clone(), other.author.clone());
        Self { name, author, comments: other.comments.clone(), ..self }
    }

    /// A file for cells that are already in world coordinates.
    pub fn positioned(cells: Pattern, rule: Rule, topology: Topology, generation: u64) -> Self {
        let rule = Some(rule);
        Self { cells, rule, topology, generation, has_position: true, ..Self::default() }
    }

    /// The cells in world coordinates, on a bounded grid of this size or, for `None`, on the open
    /// plane.
    ///
    /// The file's own position is kept if the cells fit there. Otherwise they are centred: by the
    /// file's frame if that holds them and fits, by a picture of exactly the grid's size, or else
    /// by their bounding box.
    pub fn placed(mut self, grid: Option<Size>) -> Result<Pattern, DoesNotFit> {
        self.place(grid)?;
        Ok(self.cells)
    }

    /// Moves the cells as [`Self::placed`] says, and forgets a position that does not fit.
    pub(super) fn place(&mut self, grid: Option<Size>) -> Result<(), DoesNotFit> {
        let Some(live) = self.cells.bounds() else { return Ok(()) };
        let fits = |rect| grid.is_none_or(|grid| grid.centred().contains(rect));
        if self.has_position && fits(live) {
            return Ok(());
        }
        let centred = |rect: Rect| Rect::centred(rect.width, rect.height);
        if let Some(grid) = grid.filter(|_| !fits(centred(live))) {
            return Err(DoesNotFit { grid, width: live.width, height: live.height });
        }
        let picture = self.picture.filter(|picture| grid.is_some() && picture.size() == grid);
        let frame =
            self.frame.or(picture).filter(|&frame| frame.contains(live) && fits(centred(frame)));
        let (dx, dy) = frame.unwrap_or(live).shift_to_centre();
        self.cells = std::mem::take(&mut self.cells).translated(dx, dy);
        self.frame = self.frame.map(|frame| frame.translated(dx, dy));
        self.picture = self.picture.map(|picture| picture.translated(dx, dy));
        self.has_position = false;
        Ok(())
    }

    /// The grid that the file shows: the one that its rule names, or else its frame or picture,
    /// with the blank margins.
    pub fn drawn_grid(&self) -> Option<Rect> {
        let area = self.frame.or(self.picture).filter(|area| area.width > 0 && area.height > 0);
        let area = area.map(|area| self.cells.bounds().map_or(area, |live| area.union(live)));
        self.topology.grid().or(area)
    }

    /// The [drawn grid](Self::drawn_grid), if the author seems to have meant it as a grid. A mere
    /// bounding box of the cells does not count, except in a picture of 4×4 or more.
    pub fn intended_grid(&self) -> Option<Rect> {
        self.drawn_grid().filter(|&drawn| {
            let is_picture = self.picture.is_some() && drawn.width.min(drawn.height) >= 4;
            is_picture || !self.topology.is_open() || Some(drawn) != self.cells.bounds()
        })
    }

    /// The grid size to use when the user asks for bounded edges and gives no size. Here any
    /// picture counts as a grid, however small it is.
    pub fn size_for_edges(&self) -> Option<Size> {
        self.picture.and(self.drawn_grid()).or(self.intended_grid())?.size()
    }

    /// Like [`Self::placed`], but a file that draws a grid of exactly this size keeps its layout.
    pub fn placed_as_drawn(self, size: Size) -> Result<Pattern, DoesNotFit> {
        let grid = size.centred();
        match self.drawn_grid().filter(|drawn| drawn.size() == Some(size)) {
            Some(drawn) => Ok(self.cells.translated(grid.left - drawn.left, grid.top - drawn.top)),
            None => self.placed(Some(size)),
        }
    }

    /// Turns or flips the cells, with the grid or the box that the file draws. It goes through
    /// every live cell.
    pub fn transformed(self, transform: Transform) -> Self {
        let Some(area) = self.drawn_grid().or(self.cells.bounds()) else { return self };
        let (cells, moved) = (transform.of_cells(&self.cells, area), transform.of_frame(area));
        // A grid always lies around the origin.
        let (dx, dy) = if self.topology.is_open() { (0, 0) } else { moved.shift_to_centre() };
        let moved = moved.translated(dx, dy);
        Self {
            cells: cells.translated(dx, dy),
            topology: moved.size().map_or(self.topology, |size| self.topology.resized(size)),
            frame: self.frame.map(|_| moved),
            picture: self.picture.map(|_| moved),
            ..self
        }
    }

    /// The edges that the file's rule names.
    pub fn edges(&self) -> Option<Edges> {
        (!self.topology.is_open()).then(|| self.topology.edges())
    }

    pub fn rule_or_life(&self) -> Rule {
        self.rule.unwrap_or(Rule::LIFE)
    }

    /// The rule under which to run the cells. LifeHistory's boundary cells belong to no B/S rule,
    /// so a file that had some runs only under a rule that the user has given.
    pub fn rule_to_run(&self, given: Option<Rule>) -> Result<Rule, Cause> {
        match given {
            None if self.warnings.contains(&Warning::BoundaryCells) => Err(Cause::BoundaryCells),
            _ => Ok(given.unwrap_or(self.rule_or_life())),
        }
    }

    /// The rule with its grid suffix, such as `B3/S23:T100,80`.
    pub fn rule_and_grid(&self) -> String {
        let rule = self.rule_or_life();
        match self.topology {
            Topology::Torus(size) => format!("{rule}:T{},{}", size.width, size.height),
            Topology::Dead(size) => format!("{rule}:P{},{}", size.width, size.height),
            Topology::Open => rule.to_string(),
        }
    }

    /// Whether the file needs a rule line, because it is not plain Life on the open plane.
    pub(super) fn needs_rule(&self) -> bool {
        self.rule_or_life() != Rule::LIFE || !self.topology.is_open()
    }

    /// Writes the name, the author and the comments, each on a line that starts with its mark. A text
    /// that is too long for Golly continues in further comment lines.
    pub(super) fn write_notes(&self, marks: [&str; 3], out: &mut dyn Write) -> io::Result<()> {
        let [name_mark, author_mark, comment_mark] = marks;
        let name = self.name.iter().map(|name| (name_mark, name));
        let author = self.author.iter().map(|author| (author_mark, author));
        let comments = self.comments.iter().map(|comment| (comment_mark, comment));
        for (mut mark, text) in name.chain(author).chain(comments) {
            let mut line = &*printable(text);
            loop {
                let (piece, rest) = line.split_at(line.floor_char_boundary(GOLLY_LINE_BYTES / 2));
                writeln!(out, "{}", format!("{mark}{piece}").trim_end())?;
                (mark, line) = (comment_mark, rest);
                if line.is_empty() {
                    break;
                }
            }
        }
        Ok(())
    }
}
