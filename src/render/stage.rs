//! The part of the plane that a picture is counted in, with coordinates that fit 32 bits.
//!
//! For a world with a grid that is simply the grid. HashLife has none, so there the stage is a large
//! square around the view. From far off, it is also measured in units of many cells, and its levels of
//! detail are counted from that unit.

use glam::UVec2;

use crate::gpu::Area;
use crate::life::Rect;
use crate::view::{Camera, Point, View};
use crate::world::World;

/// A stage with no grid is 2^this units wide, and its middle is on a multiple of a quarter of that.
const SIDE_LEVEL: u32 = 30;
/// Its unit grows by so many levels at a time, and leaves at least twice as many for the picture.
const LEVELS_A_STEP: u32 = 4;

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Stage {
    place: Rect,
    /// A unit is 2^this cells.
    pub unit_level: u32,
}

impl Stage {
    pub fn of(world: &World, view: &View) -> Self {
        let whole = world.place();
        if world.size().is_some() {
            return Self { place: whole, unit_level: 0 };
        }
        let steps = -view.camera.zoom.log2() as u32 / LEVELS_A_STEP;
        let unit_level = steps.saturating_sub(2) * LEVELS_A_STEP;
        let quarter = 1i128 << (SIDE_LEVEL - 2 + unit_level);
        let (x, y) = view.camera.center.cell();
        let [[left, right], [top, bottom]] = [x, y].map(|center| {
            let nearest = (i128::from(center) + quarter / 2).div_euclid(quarter);
            [-2, 2].map(|quarters| {
                ((nearest + quarters) * quarter).clamp(whole.left.into(), whole.right().into())
                    as i64
            })
        });
        Self { place: Rect::between(left, top, right, bottom), unit_level }
    }

    /// All of it, in its units.
    pub fn area(self) -> Area {
        let sides = [self.place.width, self.place.height];
        Area::at_origin(UVec2::from(sides.map(|side| (side >> self.unit_level) as u32)))
    }

    pub fn on_plane(self, area: Area) -> Rect {
        let [min, max] = [area.min, area.max].map(|corner| corner.as_i64vec2() << self.unit_level);
        Rect::between(min.x, min.y, max.x, max.y).translated(self.place.left, self.place.top)
    }

    /// The same view, in its units and from its corner.
    pub fn local(self, view: &View) -> View {
        let unit = (1u64 << self.unit_level) as f64;
        let center = (view.camera.center - Point::corners(self.place)[0]) / unit;
        View { camera: Camera { center: center.into(), zoom: view.camera.zoom * unit }, ..*view }
    }
}
