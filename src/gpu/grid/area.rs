//! A rectangle of cells or blocks within a grid.

use glam::UVec2;

use crate::life::Rect;

/// Cells of a grid, counted from its top-left corner, from `min` up to but without `max`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Area {
    pub min: UVec2,
    pub max: UVec2,
}

impl Area {
    pub fn at_origin(size: UVec2) -> Self {
        Self { min: UVec2::ZERO, max: size }
    }

    /// All of a grid that lies at `place`.
    pub fn whole(place: Rect) -> Self {
        Self::at_origin(UVec2::new(place.width as u32, place.height as u32))
    }

    /// The part of `rect` that lies in a grid at `place`.
    pub fn of(rect: Rect, place: Rect) -> Option<Self> {
        let inside = rect.intersection(place)?.translated(-place.left, -place.top);
        let corner = |x: i64, y: i64| UVec2::new(x as u32, y as u32);
        Some(Self {
            min: corner(inside.left, inside.top),
            max: corner(inside.right(), inside.bottom()),
        })
    }

    /// Where it lies on the plane, in a grid at `place`.
    pub fn on_plane(self, place: Rect) -> Rect {
        let (min, max) = (self.min.as_i64vec2(), self.max.as_i64vec2());
        Rect::between(min.x, min.y, max.x, max.y).translated(place.left, place.top)
    }

    pub fn union(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    pub fn size(self) -> UVec2 {
        self.max - self.min
    }

    /// The blocks of this size that the area touches, in units of blocks.
    pub fn in_blocks(self, block: UVec2) -> Self {
        Self { min: self.min / block, max: (self.max + block - 1) / block }
    }

    pub fn count(self) -> u64 {
        u64::from(self.size().x) * u64::from(self.size().y)
    }
}
