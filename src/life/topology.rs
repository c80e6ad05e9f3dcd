//! Where cells can live, and which of them are neighbours.

use super::{Edges, Rect, Size};

/// A column and a row, in world coordinates.
pub type Cell = (i64, i64);

/// The steps to a cell's eight neighbours, in reading order.
const AROUND: [Cell; 8] = [(-1, -1), (0, -1), (1, -1), (-1, 0), (1, 0), (-1, 1), (0, 1), (1, 1)];

/// The open plane, or a grid that lies where [`Size::centred`] says.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Topology {
    Open,
    Dead(Size),
    Torus(Size),
}

impl Topology {
    /// Open edges ignore the size.
    pub fn new(edges: Edges, size: Size) -> Self {
        match edges {
            Edges::Open => Self::Open,
            Edges::Dead => Self::Dead(size),
            Edges::Torus => Self::Torus(size),
        }
    }

    pub fn edges(self) -> Edges {
        match self {
            Self::Open => Edges::Open,
            Self::Dead(_) => Edges::Dead,
            Self::Torus(_) => Edges::Torus,
        }
    }

    pub fn size(self) -> Option<Size> {
        match self {
            Self::Open => None,
            Self::Dead(size) | Self::Torus(size) => Some(size),
        }
    }

    pub fn grid(self) -> Option<Rect> {
        self.size().map(Size::centred)
    }

    /// The cell that lies at these coordinates, or `None` beyond a dead edge.
    pub fn locate(self, (x, y): Cell) -> Option<Cell> {
        match self.grid() {
            Some(grid) if !grid.holds((x, y)) => matches!(self, Self::Torus(_)).then(|| {
                let column = (x - grid.left).rem_euclid(grid.width as i64);
                (grid.left + column, grid.top + (y - grid.top).rem_euclid(grid.height as i64))
            }),
            _ => Some((x, y)),
        }
    }

    /// On a torus of side 1 or 2, a cell comes once for each direction in which it lies.
    pub fn neighbours(self, (x, y): Cell) -> impl Iterator<Item = Cell> {
        AROUND.into_iter().filter_map(move |(dx, dy)| self.locate((x + dx, y + dy)))
    }
}

impl Rect {
    pub fn holds(self, (x, y): Cell) -> bool {
        (self.left..self.right()).contains(&x) && (self.top..self.bottom()).contains(&y)
    }

    /// `None` if it is too large for a grid.
    pub fn size(self) -> Option<Size> {
        Some(Size::new(self.width.try_into().ok()?, self.height.try_into().ok()?))
    }

    /// With `margin` more cells on every side.
    pub fn widened(self, margin: i64) -> Self {
        let (right, bottom) = (self.right() + margin, self.bottom() + margin);
        Self::between(self.left - margin, self.top - margin, right, bottom)
    }

    /// Its cells, in reading order.
    pub fn cells(self) -> impl Iterator<Item = Cell> {
        (self.top..self.bottom()).flat_map(move |y| (self.left..self.right()).map(move |x| (x, y)))
    }

    /// A cell's place in reading order.
    pub fn index_of(self, (x, y): Cell) -> Option<usize> {
        self.holds((x, y)).then(|| ((y - self.top) * self.width as i64 + x - self.left) as usize)
    }
}
