//! The window's camera: panning, zooming and fitting the world to the view, with eased motion.

use std::time::Duration;

use glam::DVec2;

use crate::film::Zoom;
use crate::library::scenes;
use crate::life::{Rect, Setup, Size, Topology};
use crate::view::{Camera, Point, pixels};
use crate::world::timeline::{Moment, Start};

/// The time constant of the easing: in this time the camera covers 63 % of the remaining distance.
const EASING_SECS: f64 = 0.09;
/// Zooming out stops when the whole world is this many pixels across.
const SMALLEST_PIXELS: f64 = 160.0;
/// The least share of a grid that [`Fit::Snug`] shows.
const SNUG_SHARE: f64 = 0.75;
/// A smaller kaleidoscope is shown whole, since its single cells are what there is to see.
const SMALLEST_FILLING_SIDE: u32 = 200;
/// The cells across the shorter side of the view at the start of a pull-back.
const CLOSE_UP_CELLS: f64 = 12.0;

/// What a fitted camera keeps in view.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Fit {
    /// The whole grid, or on the open plane all the live cells.
    Whole,
    /// As much of a bounded grid as leaves no band beside it.
    Fill,
    /// `Fill` if that hides little of the grid, and else `Whole`.
    Snug,
    /// The live cells without the spaceships that have left them, but never more than the grid.
    Subject,
    /// What another screen showed. The size is in cells.
    Region { center: Point, size: DVec2 },
}

impl Fit {
    /// The open plane has no grid to show, so there the camera follows the subject.
    pub fn usual(topology: Topology) -> Self {
        if topology.is_open() { Self::Subject } else { Self::Whole }
    }

    /// The fit that a new world asks for, if any.
    pub fn of_start(start: &Start) -> Option<Self> {
        let scene = scenes::of_world(start.name.as_deref());
        scene.map(|_| Self::Fill).or(Self::of_soup(&start.setup))
    }

    /// A soup in much empty space gets a close-up, and a kaleidoscope fills the screen.
    fn of_soup(setup: &Setup) -> Option<Self> {
        let (soup, grid) = (setup.origin.soup()?, setup.topology.size());
        if grid.is_none_or(|grid| 4 * soup.size.area() < grid.area()) {
            return Some(Self::Subject);
        }
        let is_kaleidoscope = soup.symmetry.needs_square() && grid == Some(soup.size);
        (is_kaleidoscope && soup.size.width >= SMALLEST_FILLING_SIDE).then_some(Self::Fill)
    }
}

/// Where a camera is to be.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Viewpoint {
    Fitted(Fit),
    Fixed(Camera),
}

/// The rectangles of a world that a camera can be fitted to.
#[derive(Clone, Copy, Default)]
pub struct Extents {
    /// `None` on the open plane.
    pub grid: Option<Rect>,
    /// `None` if no cell is alive.
    pub live: Option<Rect>,
    pub subject: Option<Rect>,
}

/// The window's area, in pixels.
#[derive(Clone, Copy, PartialEq)]
pub struct Screen {
    pub size: Size,
    /// The top-left corner and the size of the part that no panel covers.
    pub uncovered: (DVec2, Size),
}

impl Screen {
    pub fn bare(size: Size) -> Self {
        Self { size, uncovered: (DVec2::ZERO, size) }
    }

    pub fn middle(self) -> DVec2 {
        self.uncovered.0 + pixels(self.uncovered.1) / 2.0
    }

    /// Whether a panel lies across the screen and covers most of it, as on a phone.
    fn has_sheet(self) -> bool {
        let uncovered = self.uncovered.1;
        uncovered.width == self.size.width && 2 * uncovered.height < self.size.height
    }
}

pub struct CameraController {
    camera: Camera,
    goal: Camera,
    screen: Screen,
    extents: Extents,
    /// What the goal follows. Panning or zooming ends that.
    fit: Option<Fit>,
    /// How far a pull-back from a few big cells to the goal has come, from 0 to 1.
    pulled_back: Option<f64>,
    /// The recent bounds of the live cells. Fitting to these keeps the zoom steady while a pattern
    /// oscillates.
    recent_bounds: Option<Rect>,
    /// The goal before a sheet opened, and the one that it was changed to.
    before_sheet: Option<[Camera; 2]>,
    placed: bool,
}

impl CameraController {
    pub fn new(first: &Setup) -> Self {
        let camera = Camera { center: Point::ORIGIN, zoom: 1.0 };
        let screen = Screen::bare(Size::square(1));
        Self {
            camera,
            goal: camera,
            screen,
            extents: Extents::default(),
            fit: Fit::of_soup(first).or(Some(Fit::usual(first.topology))),
            pulled_back: None,
            recent_bounds: None,
            before_sheet: None,
            placed: false,
        }
    }

    pub fn current(&self) -> Camera {
        self.camera
    }

    pub fn is_moving(&self) -> bool {
        self.camera != self.goal
    }

    /// Skips the easing, for when the window is hidden.
    pub fn skip_easing(&mut self) {
        self.camera = self.goal;
    }

    pub fn fit(&mut self, fit: Fit) {
        (self.fit, self.recent_bounds) = (Some(fit), None);
    }

    /// Fits the view again if the world has got another size, or is a new one that asks for it.
    pub fn follow_change(&mut self, before: &Moment, now: &Moment) {
        let is_resized = now.entry.topology.size() != before.entry.topology.size();
        let is_new = !now.shares_start(before);
        let own = Fit::of_start(now.start()).filter(|_| is_new);
        // The close-up of a patch does not suit a soup that fills the grid.
        let ends_close_up =
            is_new && self.follows_subject() && now.start().setup.origin.soup().is_some();
        let usual = (is_resized || ends_close_up).then(|| Fit::usual(now.entry.topology));
        if let Some(fit) = own.or(usual) {
            self.fit(fit);
        }
    }

    /// Takes a zoom as the command line gives it. A number is centred on `center`.
    pub fn set_zoom(&mut self, zoom: Zoom, center: Point) {
        match zoom {
            Zoom::Fit => self.fit(Fit::Whole),
            Zoom::Fill => self.fit(Fit::Fill),
            Zoom::Subject => self.fit(Fit::Subject),
            Zoom::PixelsPerCell(zoom) => self.place(Camera { center, zoom }),
        }
    }

    pub fn viewpoint(&self) -> Viewpoint {
        self.fit.map_or(Viewpoint::Fixed(self.goal), Viewpoint::Fitted)
    }

    pub fn move_to(&mut self, viewpoint: Viewpoint) {
        match viewpoint {
            Viewpoint::Fitted(fit) => self.fit(fit),
            Viewpoint::Fixed(camera) => (self.goal, self.fit) = (camera, None),
        }
    }

    /// Brings a point of the world to the middle of the uncovered area.
    pub fn look_at(&mut self, point: Point) {
        (self.goal.center, self.fit) = (point + (self.goal.center - self.middle()), None);
    }

    /// Goes to the closest view of a rectangle.
    pub fn fly_to(&mut self, rect: Rect) {
        let Camera { center, zoom } = Camera::fitting(rect, self.screen.uncovered.1);
        self.goal.zoom = zoom;
        self.look_at(center);
    }

    /// Holds the camera `progress` (0 to 1) of the way from a few big cells to its goal.
    pub fn pull_back(&mut self, progress: f64) {
        self.pulled_back = Some(progress);
    }

    /// A pull-back that is cut short stops where it is.
    pub fn end_pull_back(&mut self) {
        if self.pulled_back.take().is_some_and(|progress| progress < 1.0) && self.placed {
            self.place(self.camera);
        }
    }

    pub fn follows_subject(&self) -> bool {
        self.fit == Some(Fit::Subject)
    }

    /// Whether the whole grid is in view, or on the open plane every live cell. A grid that is
    /// fitted to fill the view counts too.
    pub fn shows_all(&self) -> bool {
        if self.pulled_back.is_some() {
            return false;
        }
        if matches!(self.fit, Some(Fit::Fill | Fit::Snug)) {
            return true;
        }
        // A fitted grid touches the borders, so allow for rounding.
        let wider = Camera { center: self.middle(), zoom: 0.99 * self.goal.zoom };
        let all = self.extents.grid.or(self.extents.live);
        all.is_none_or(|all| wider.shows(all, self.screen.uncovered.1))
    }

    /// Dragging is not eased: the cells stay under the pointer.
    pub fn pan(&mut self, pixels: DVec2) {
        let cells = pixels / self.camera.zoom;
        self.camera.center -= cells;
        self.goal.center -= cells;
        self.fit = None;
    }

    /// Zooms about a pixel, or about the middle.
    pub fn zoom(&mut self, factor: f64, at: Option<DVec2>) {
        let viewport = pixels(self.screen.size);
        let whole = match self.extents.grid {
            Some(grid) => Camera::fitting(grid, self.screen.uncovered.1).zoom,
            None => Camera::framing(self.extents.live, self.screen.uncovered.1).zoom,
        };
        let least = (whole * SMALLEST_PIXELS / viewport.max_element())
            .clamp(Camera::MIN_ZOOM, 1.0)
            .min(self.goal.zoom);
        let most = viewport.min_element().max(whole).max(least).min(Camera::MAX_ZOOM);
        let zoom = (self.goal.zoom * factor).clamp(least, most);
        self.goal =
            self.camera.zoomed_at(at.unwrap_or(self.screen.middle()), zoom, self.screen.size);
        self.fit = None;
    }

    /// Zooms in about the middle, unless cells are this many pixels wide already.
    pub fn zoom_if_below(&mut self, least_zoom: f64, zoom: f64) {
        if self.goal.zoom < least_zoom {
            self.goal = self.goal.zoomed_at(self.screen.middle(), zoom, self.screen.size);
            self.fit = None;
        }
    }

    /// Zooms out about the middle, unless a rectangle of this size fits the view with room to spare.
    pub fn make_room_for(&mut self, rect: Rect) {
        let whole = Camera::fitting(rect, self.screen.uncovered.1).zoom;
        if self.goal.zoom > 0.8 * whole {
            self.zoom_if_below(f64::INFINITY, 0.6 * whole);
        }
    }

    /// Zooms out and pans no further than it must to show all of a rectangle.
    pub fn reveal_all(&mut self, rect: Rect) {
        self.make_room_for(rect);
        self.reveal((rect.left, rect.top));
        self.reveal((rect.right() - 1, rect.bottom() - 1));
    }

    /// The offset in whole pixels from the window's centre to that of the uncovered area.
    /// Screenshots and recordings have no panels, and are shifted by this to stay centred.
    pub fn offset(&self) -> DVec2 {
        (self.screen.middle() - pixels(self.screen.size) / 2.0).round()
    }

    /// Moves with cells whose coordinates have been shifted, so that they stay in place on the
    /// screen.
    pub fn shift(&mut self, (dx, dy): (i64, i64)) {
        for center in [&mut self.camera.center, &mut self.goal.center] {
            let (x, y) = center.cell();
            *center = Point::of_cell((x + dx, y + dy)) + (*center - Point::of_cell((x, y)));
        }
    }

    /// Ends a fit that moves with the live cells. The camera still reaches its present goal.
    pub fn stop_following_cells(&mut self, topology: Topology) {
        self.fit.take_if(|fit| *fit == Fit::Subject || topology.is_open());
    }

    /// The camera's goal, or `None` while it is fitted to the world.
    pub fn fixed_goal(&self) -> Option<Camera> {
        matches!(self.fit, None | Some(Fit::Region { .. })).then_some(self.goal)
    }

    /// What is in the uncovered area: a camera on its middle, and its size in cells.
    #[cfg(any(test, target_family = "wasm"))]
    pub fn region(&self) -> (Camera, DVec2) {
        let size = pixels(self.screen.uncovered.1) / self.goal.zoom;
        (Camera { center: self.middle(), ..self.goal }, size)
    }

    /// The part of the screen that no panel covers.
    pub fn uncovered_size(&self) -> Size {
        self.screen.uncovered.1
    }

    /// The cell in the middle of the uncovered part of the screen.
    pub fn middle_cell(&self) -> (i64, i64) {
        self.middle().cell()
    }

    /// The point of the world that will be in the middle of the uncovered area.
    fn middle(&self) -> Point {
        self.goal.cell_from_pixel(self.screen.middle(), self.screen.size)
    }

    /// Pans no further than it must to show a cell.
    pub fn reveal(&mut self, cell: (i64, i64)) {
        let reach = (pixels(self.screen.uncovered.1) / 2.0 / self.goal.zoom - 0.5).max(DVec2::ZERO);
        let away = Point::of_cell(cell) - self.middle() + 0.5;
        let beyond = away - away.clamp(-reach, reach);
        if beyond.length() > 1e-6 {
            (self.goal.center, self.fit) = (self.goal.center + beyond, None);
        }
    }

    /// Lets nothing but the rectangle be seen, and no fewer than a few cells of it.
    pub fn keep_within(&mut self, rect: Rect) {
        let size = self.screen.size;
        let closest = pixels(size).min_element() / CLOSE_UP_CELLS;
        if self.goal.zoom > closest {
            self.goal = Camera { zoom: closest, ..self.camera };
        }
        (self.camera, self.goal) = (self.camera.within(rect, size), self.goal.within(rect, size));
    }

    pub fn place(&mut self, camera: Camera) {
        (self.camera, self.goal, self.fit) = (camera, camera, None);
    }

    fn frame_cells(&mut self, live: Option<Rect>, viewport: Size) -> Camera {
        if let Some(live) = live {
            // Forget bounds far from the live cells, so that the view follows a spaceship and does
            // not zoom out for ever.
            let reach = live.width.max(live.height) as i64 + 60;
            let recent_bounds =
                self.recent_bounds.map_or(live, |recent_bounds| recent_bounds.union(live));
            self.recent_bounds = recent_bounds.intersection(live.widened(reach));
        }
        Camera::framing(self.recent_bounds, viewport)
    }

    fn fitted(&mut self, fit: Fit, screen: Screen) -> Camera {
        let (Extents { grid, live, subject }, viewport) = (self.extents, screen.uncovered.1);
        let mut camera = match (fit, grid) {
            (Fit::Whole, Some(grid)) => Camera::fitting(grid, viewport),
            (Fit::Fill, Some(grid)) => Camera::filling(grid, viewport),
            (Fit::Snug, Some(grid)) => {
                let (whole, filling) =
                    (Camera::fitting(grid, viewport), Camera::filling(grid, viewport));
                if whole.zoom >= SNUG_SHARE * filling.zoom { filling } else { whole }
            }
            (Fit::Whole | Fit::Fill | Fit::Snug, None) => self.frame_cells(live, viewport),
            (Fit::Subject, _) => {
                let close = self.frame_cells(subject, viewport);
                let whole = grid.map(|grid| Camera::fitting(grid, viewport));
                whole.filter(|whole| whole.zoom >= close.zoom).unwrap_or(close)
            }
            (Fit::Region { center, size }, _) => {
                let zoom = (pixels(viewport) / size).min_element();
                Camera { center, zoom: zoom.clamp(Camera::MIN_ZOOM, Camera::MAX_ZOOM) }
            }
        };
        camera.center -= (screen.middle() - pixels(screen.size) / 2.0) / camera.zoom;
        camera
    }

    /// Keeps the drawing in view as a sheet opens over it, and goes back when that closes.
    fn follow_sheet(&mut self, old: Screen) {
        let before = self.goal;
        let middle = before.cell_from_pixel(old.middle(), old.size);
        let is_untouched = |[_, moved]: &[Camera; 2]| *moved == before;
        if let Some([earlier, _]) = self.before_sheet.take().filter(is_untouched) {
            return self.goal = earlier;
        }
        self.look_at(middle);
        if self.screen.has_sheet() {
            let was_shown =
                |live: &Rect| Camera { center: middle, ..before }.shows(*live, old.uncovered.1);
            self.extents.live.filter(was_shown).inspect(|live| self.reveal_all(live.widened(1)));
            self.before_sheet = Some([before, self.goal]);
        }
    }

    pub fn update(&mut self, elapsed: Duration, screen: Screen, extents: Extents) {
        let (viewport, was_still) = (screen.uncovered.1, !self.is_moving());
        // A subject that shrinks by more than any oscillation has shed its strays, or gone back.
        let side = |extents: Extents| extents.subject.map_or(0, |it| it.width.max(it.height));
        if side(std::mem::replace(&mut self.extents, extents)) > side(extents) * 3 / 2 + 60 {
            self.recent_bounds = None;
        }
        if let Some(fit) = self.fit {
            self.goal = self.fitted(fit, screen);
        }
        let old = std::mem::replace(&mut self.screen, screen);
        let resized = old.size != screen.size;
        if !resized && self.fit.is_none() && old.has_sheet() != screen.has_sheet() {
            self.follow_sheet(old);
        }
        let first = !std::mem::replace(&mut self.placed, true);
        // After an idle spell `elapsed` is long, and the motion would be over in one frame.
        let elapsed = elapsed.as_secs_f64().min(if was_still { 0.02 } else { 0.1 });
        self.camera = self.camera.towards(self.goal, 1.0 - (-elapsed / EASING_SECS).exp());

        let pixels_left = (self.camera.center - self.goal.center).length() * self.camera.zoom
            + (self.camera.zoom / self.goal.zoom).ln().abs()
                * f64::from(viewport.width.max(viewport.height));
        if first || resized || pixels_left < 0.25 {
            self.camera = self.goal;
        }
        if let Some(progress) = self.pulled_back {
            let close = (pixels(viewport).min_element() / CLOSE_UP_CELLS).max(self.goal.zoom);
            let start = self.goal.zoomed_at(screen.middle(), close, screen.size);
            self.camera = start.towards(self.goal, progress);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::world::tests::soup;

    const GRID: Size = Size::square(100_000);
    const VIEWPORT: Size = Size::new(800, 600);

    /// The zoom at each frame until the camera rests.
    fn settle(camera: &mut CameraController) -> Vec<f64> {
        let mut zooms = Vec::new();
        while zooms.is_empty() || camera.is_moving() {
            let extents = Extents { grid: Some(GRID.centred()), ..Extents::default() };
            camera.update(Duration::from_millis(16), Screen::bare(VIEWPORT), extents);
            zooms.push(camera.current().zoom);
            assert!(zooms.len() < 100, "the camera never rests");
        }
        zooms
    }

    #[test]
    fn zoom_and_fit_are_eased_and_come_to_rest() {
        let mut camera = CameraController::new(&Setup::torus_of(soup(1, 0.3, GRID)));
        assert_eq!(settle(&mut camera), [0.006]);
        camera.zoom(1e9, Some(DVec2::new(10.0, 20.0)));
        let zooms = settle(&mut camera);
        assert!(zooms.len() > 10 && zooms.is_sorted());
        assert_eq!(camera.current().zoom, 600.0, "one cell fills the height");
        camera.fit(Fit::Whole);
        assert!(settle(&mut camera).len() > 10);
        assert_eq!(camera.current(), Camera { center: Point::ORIGIN, zoom: 0.006 });
        camera.zoom(1e-9, None);
        settle(&mut camera);
        assert!((100.0..300.0).contains(&(camera.current().zoom * 100_000.0)));
    }
}
