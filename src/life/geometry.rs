//! Sizes, rectangles and edges, in Golly's coordinates: x points right and y down.

use std::fmt;

/// A column and a row, in world coordinates.
pub type Cell = (i64, i64);

/// What lies beyond the border of a grid.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Edges {
    /// The opposite side.
    Torus,
    /// Cells that stay dead.
    Dead,
    /// The unbounded plane: the grid grows before any cell can reach its border.
    Open,
}

impl fmt::Display for Edges {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Torus => "torus",
            Self::Dead => "dead",
            Self::Open => "open",
        })
    }
}

/// The width and height of a grid or a picture. Neither is zero.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Size {
    pub width: u32,
    pub height: u32,
}

impl Size {
    pub const fn new(width: u32, height: u32) -> Self {
        Self { width, height }
    }

    pub const fn square(side: u32) -> Self {
        Self::new(side, side)
    }

    pub fn area(self) -> u64 {
        u64::from(self.width) * u64::from(self.height)
    }

    /// The largest factor by which this size can be scaled and still fit in `outer`.
    pub fn scale_to_fit(self, outer: Self) -> f64 {
        let across = f64::from(outer.width) / f64::from(self.width);
        across.min(f64::from(outer.height) / f64::from(self.height))
    }

    /// Where a bounded grid of this size lies.
    pub fn centred(self) -> Rect {
        Rect::centred(self.width.into(), self.height.into())
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.width, self.height)
    }
}

/// A rectangle of cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rect {
    pub left: i64,
    pub top: i64,
    pub width: u64,
    pub height: u64,
}

impl Rect {
    /// No cell lies further than this from the origin on either axis, so the sum or the
    /// difference of two coordinates never overflows.
    pub const MAX_COORDINATE: i64 = 1 << 61;

    /// The cells that a file can hold, and that HashLife goes on with: up to 2^60 from the origin. That
    /// leaves room to move a pattern.
    pub const REACH: Self = {
        let square = Self::around_origin(Self::MAX_COORDINATE / 2);
        Self { width: square.width + 1, height: square.height + 1, ..square }
    };

    /// The rectangle whose top-left cell is at (−⌊width/2⌋, −⌊height/2⌋).
    pub fn centred(width: u64, height: u64) -> Self {
        Self { left: -((width / 2) as i64), top: -((height / 2) as i64), width, height }
    }

    /// The square that reaches so far from the origin's top-left corner, to each side.
    pub const fn around_origin(reach: i64) -> Self {
        Self { left: -reach, top: -reach, width: 2 * reach as u64, height: 2 * reach as u64 }
    }

    /// The rectangle from (`left`, `top`) up to, but without, column `right` and row `bottom`.
    pub fn between(left: i64, top: i64, right: i64, bottom: i64) -> Self {
        Self { left, top, width: right.abs_diff(left), height: bottom.abs_diff(top) }
    }

    /// The first column past the rectangle.
    pub fn right(self) -> i64 {
        self.left.saturating_add_unsigned(self.width)
    }

    /// The first row past the rectangle.
    pub fn bottom(self) -> i64 {
        self.top.saturating_add_unsigned(self.height)
    }

    pub fn contains(self, other: Self) -> bool {
        self.left <= other.left
            && self.top <= other.top
            && other.right() <= self.right()
            && other.bottom() <= self.bottom()
    }

    /// The smallest rectangle that holds both.
    pub fn union(self, other: Self) -> Self {
        let (left, top) = (self.left.min(other.left), self.top.min(other.top));
        Self::between(left, top, self.right().max(other.right()), self.bottom().max(other.bottom()))
    }

    /// The cells that both have, if there are any.
    pub fn intersection(self, other: Self) -> Option<Self> {
        let (left, top) = (self.left.max(other.left), self.top.max(other.top));
        let (right, bottom) = (self.right().min(other.right()), self.bottom().min(other.bottom()));
        (left < right && top < bottom).then(|| Self::between(left, top, right, bottom))
    }

    pub fn of_cell((x, y): Cell) -> Self {
        Self { left: x, top: y, width: 1, height: 1 }
    }

    pub fn area(self) -> u64 {
        self.width.saturating_mul(self.height)
    }

    pub fn translated(self, dx: i64, dy: i64) -> Self {
        Self { left: self.left + dx, top: self.top + dy, ..self }
    }

    /// The translation that centres it on the origin, as [`Self::centred`] would.
    pub fn shift_to_centre(self) -> (i64, i64) {
        let centred = Self::centred(self.width, self.height);
        (centred.left - self.left, centred.top - self.top)
    }

    /// The same rectangle at the nearest place within `outer`. `None` if it is too big for that.
    pub fn moved_into(self, outer: Self) -> Option<Self> {
        (self.width <= outer.width && self.height <= outer.height).then(|| Self {
            left: self.left.clamp(outer.left, outer.right() - self.width as i64),
            top: self.top.clamp(outer.top, outer.bottom() - self.height as i64),
            ..self
        })
    }

    pub fn holds(self, (x, y): Cell) -> bool {
        (self.left..self.right()).contains(&x) && (self.top..self.bottom()).contains(&y)
    }

    /// `None` if it is too large for a grid.
    pub fn size(self) -> Option<Size> {
        Some(Size::new(self.width.try_into().ok()?, self.height.try_into().ok()?))
    }

    /// With `margin` more cells on every side.
    pub fn widened(self, margin: i64) -> Self {
        self.padded(margin, margin)
    }

    /// With a margin of `across` at the left and the right, and of `down` above and below.
    pub fn padded(self, across: i64, down: i64) -> Self {
        Self::between(
            self.left - across,
            self.top - down,
            self.right() + across,
            self.bottom() + down,
        )
    }

    /// The smallest rectangle around it whose corners lie on multiples of `unit`.
    pub fn aligned(self, unit: u64) -> Self {
        let unit = unit as i64;
        let floor = |v: i64| v.div_euclid(unit) * unit;
        let ceil = |v: i64| floor(v + unit - 1);
        Self::between(floor(self.left), floor(self.top), ceil(self.right()), ceil(self.bottom()))
    }

    /// Its cells, in reading order.
    pub fn cells(self) -> impl Iterator<Item = Cell> {
        (self.top..self.bottom()).flat_map(move |y| (self.left..self.right()).map(move |x| (x, y)))
    }

    /// A cell's index in reading order, or `None` if it lies outside.
    pub fn index_of(self, (x, y): Cell) -> Option<usize> {
        self.holds((x, y)).then(|| ((y - self.top) * self.width as i64 + x - self.left) as usize)
    }
}
