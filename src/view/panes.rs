//! Divides a picture among worlds that are shown side by side.

use glam::{DVec2, UVec2};

use crate::life::Size;

/// Panes of one size, in reading order. The pixels that are left over lie between them.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Panes {
    pub whole: Size,
    /// That of each pane.
    pub size: Size,
    /// Their number across and down.
    pub grid: UVec2,
}

impl Panes {
    /// In as many columns as leave the panes most nearly square.
    pub fn new(whole: Size, count: usize) -> Self {
        let in_columns = |columns: u32| {
            let grid = UVec2::new(columns, count as u32 / columns);
            let size = Size::new((whole.width / grid.x).max(1), (whole.height / grid.y).max(1));
            Self { whole, size, grid }
        };
        let layouts = (1..=count as u32).filter(|it| count.is_multiple_of(*it as usize));
        let best = layouts.map(in_columns).max_by_key(|it| it.size.width.min(it.size.height));
        best.unwrap_or(Self { whole, size: whole, grid: UVec2::ONE })
    }

    pub fn count(self) -> usize {
        self.grid.element_product() as usize
    }

    /// The top-left pixel of a pane.
    pub fn corner(self, index: usize) -> UVec2 {
        let place = UVec2::new(index as u32 % self.grid.x, index as u32 / self.grid.x);
        let play =
            UVec2::new(self.whole.width - self.size.width, self.whole.height - self.size.height);
        place * play / (self.grid - 1).max(UVec2::ONE)
    }

    /// The corner of the pane that is nearest to a pixel.
    pub fn corner_near(self, pixel: DVec2) -> DVec2 {
        let place = (pixel / super::pixels(self.size)).as_uvec2().min(self.grid - 1);
        self.corner((place.y * self.grid.x + place.x) as usize).as_dvec2()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn panes_follow_the_shape_of_the_picture_and_reach_its_corners() {
        let grid =
            |width, height, count| Panes::new(Size::new(width, height), count).grid.to_array();
        assert_eq!(
            [1, 2, 3, 4].map(|count| grid(1920, 1080, count)),
            [[1, 1], [2, 1], [3, 1], [2, 2]]
        );
        assert_eq!(grid(390, 800, 2), [1, 2]);
        let odd = Panes::new(Size::new(101, 41), 3);
        assert_eq!([0, 1, 2].map(|index| odd.corner(index).x), [0, 34, 68]);
        assert_eq!(odd.corner_near(DVec2::new(500.0, -3.0)), DVec2::new(68.0, 0.0));
        assert_eq!(Panes::new(Size::square(1), 4).corner(3), UVec2::ZERO);
    }
}
