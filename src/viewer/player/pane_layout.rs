//! Where the panes lie in the window, and which of them the pointer works in.
//!
//! The camera knows only the first pane. A pixel of any other is moved into that one.

use glam::{DVec2, UVec2};

use super::Screen;
use crate::life::Size;
use crate::view::{Panes, View};

#[derive(Clone, Copy)]
pub struct PaneLayout {
    /// The top-left pixel of the part of the window that no panel covers.
    pub corner: DVec2,
    pub panes: Panes,
    /// From the first pane to the one that the pointer works in, in pixels.
    pub pointer_shift: DVec2,
}

impl Default for PaneLayout {
    fn default() -> Self {
        Self {
            corner: DVec2::ZERO,
            panes: Panes::new(Size::square(1), 1),
            pointer_shift: DVec2::ZERO,
        }
    }
}

impl PaneLayout {
    /// Divides a screen among so many panes. Gives it as the camera sees it.
    pub fn divide(&mut self, screen: Screen, count: usize) -> Screen {
        let (corner, panes) = (screen.uncovered.0, Panes::new(screen.uncovered.1, count));
        let pointer_shift = if panes == self.panes { self.pointer_shift } else { DVec2::ZERO };
        *self = Self { corner, panes, pointer_shift };
        Screen { uncovered: (corner, panes.size), ..screen }
    }

    /// The top-left pixel of a pane. `None` if there is only one, which is painted over the whole window.
    pub fn corner_of(self, index: usize) -> Option<UVec2> {
        (self.panes.count() > 1).then(|| self.corner.as_uvec2() + self.panes.corner(index))
    }

    /// What each pane shows of the window's view.
    pub fn crop(self, view: View) -> View {
        view.cropped(self.corner, self.panes.size)
    }

    /// The top-left pixel and the size of the pane that the pointer works in, if there are several.
    pub fn pointed(self) -> Option<(DVec2, Size)> {
        (self.panes.count() > 1).then_some((self.corner + self.pointer_shift, self.panes.size))
    }

    /// Has the pointer work in the pane at a pixel. Gives the pixel of the first pane that shows the same.
    pub fn point_at(&mut self, pixel: DVec2) -> DVec2 {
        self.pointer_shift = self.panes.corner_near(pixel - self.corner);
        pixel - self.pointer_shift
    }
}
