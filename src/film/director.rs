//! Moves the camera over a running grid that nobody is steering.
//!
//! It shows the whole for a while, slows time, has the scout find something, dives to that, stays with it,
//! and pulls back. After two such dives, or when nothing stirs any more, the world has been seen.

use super::eased;
use super::question::Question;
use super::scout::{self, Sight};
use crate::life::{Pattern, Rect, Size};
use crate::units::Bytes;
use crate::view::{Camera, pixels};
use crate::world::World;

const DIVES: u32 = 2;
/// How many places are searched for one dive.
const SEARCHES: u32 = 8;
/// The most cells that are searched at once.
const WINDOW: Size = Size::new(400, 280);
/// The cells across the shorter side of a close-up.
const CLOSE_UP_CELLS: f64 = 44.0;
/// Generations a second in a close-up.
const CLOSE_UP_SPEED: f64 = 12.0;

/// The lengths of the phases, in seconds.
const BETWEEN_DIVES: f64 = 5.0;
const SLOWING: f64 = 1.5;
const DIVE: f64 = 5.0;
const LONGEST_STAY: f64 = 11.0;
const PULL_BACK: f64 = 6.0;

#[derive(Clone, Copy)]
enum Phase {
    /// The whole grid, for so many seconds.
    Wide(f64),
    Search,
    /// The dive and the stay. The sight's times count from this generation.
    Visit(Sight, u64),
    PullBack(Camera),
    Done,
}

pub struct Director {
    phase: Phase,
    /// Since the phase began.
    secs: f64,
    /// Generations a second when the whole grid is in view.
    speed: f64,
    dives: u32,
    searches: u32,
    /// By the number of the search. `window` has its rectangle and its generation.
    cells: Question<u32, Option<Pattern>>,
    window: Option<(Rect, u64)>,
    /// A lively place, to visit if the search for a spaceship finds none.
    second_best: Option<Phase>,
}

impl Director {
    /// It begins with the whole grid, for `wide` seconds.
    pub fn new(speed: f64, wide: f64) -> Self {
        let (secs, dives, searches, cells, window, second_best) = Default::default();
        Self { phase: Phase::Wide(wide), secs, speed, dives, searches, cells, window, second_best }
    }

    pub fn is_done(&self) -> bool {
        matches!(self.phase, Phase::Done)
    }

    /// Whether the camera is flying along with a spaceship.
    #[cfg(test)]
    pub fn follows_spaceship(&self) -> bool {
        matches!(self.phase, Phase::Visit(sight, _) if sight.is_spaceship() && self.secs > DIVE)
    }

    /// Takes the camera from where somebody has left it.
    pub fn take_back(&mut self, camera: Camera) {
        (self.phase, self.secs, self.window, self.second_best) =
            (Phase::PullBack(camera), 0.0, None, None);
    }

    /// The generations a second that suit a zoom: single cells need time to be seen.
    pub fn speed_at(&self, zoom: f64, grid: Rect, size: Size) -> f64 {
        let wide = Camera::filling(grid, size).zoom;
        self.slowed((zoom / wide).ln() / (close_zoom(grid, size) / wide).ln())
    }

    fn slowed(&self, share: f64) -> f64 {
        self.speed * (CLOSE_UP_SPEED / self.speed).min(1.0).powf(share.clamp(0.0, 1.0))
    }

    /// Moves on by `elapsed` seconds, and gives the camera and the generations a second. `share` is how
    /// much has passed of the world's generation.
    pub fn direct(
        &mut self,
        world: &mut World,
        share: f64,
        size: Size,
        elapsed: f64,
    ) -> (Camera, f64) {
        let grid = world.place();
        let wide = Camera::filling(grid, size);
        self.secs += elapsed;
        let (camera, speed, next) = match self.phase {
            Phase::Done => (wide, self.speed, None),
            Phase::Wide(secs) if self.dives >= DIVES => {
                (wide, self.speed, (self.secs > secs).then_some(Phase::Done))
            }
            Phase::Wide(secs) => {
                let speed = self.slowed(1.0 - (secs - self.secs) / SLOWING);
                (wide, speed, (self.secs > secs).then_some(Phase::Search))
            }
            Phase::Search => (wide, self.slowed(1.0), self.search(world)),
            Phase::Visit(sight, since) => {
                let age = world.generation().saturating_sub(since) as f64 + share;
                let center = sight.at + sight.velocity * age.min(sight.lasts as f64 + 16.0);
                let close = Camera { center, zoom: close_zoom(grid, size) }.within(grid, size);
                let camera = wide.towards(close, eased(self.secs / DIVE));
                // It stays for a moment after a spaceship's run, which mostly ends in a crash.
                let is_over = self.secs > DIVE + LONGEST_STAY || age > sight.lasts as f64 + 36.0;
                (camera, self.slowed(1.0), is_over.then_some(Phase::PullBack(camera)))
            }
            Phase::PullBack(from) => {
                let camera = from.within(grid, size).towards(wide, eased(self.secs / PULL_BACK));
                let next = (self.secs > PULL_BACK).then_some(Phase::Wide(BETWEEN_DIVES));
                (camera, self.speed_at(camera.zoom, grid, size), next)
            }
        };
        if let Some(next) = next {
            if let Phase::Visit(sight, _) = next {
                log::info!(
                    "the director dives to {}",
                    if sight.is_spaceship() { "a spaceship" } else { "a lively place" }
                );
                self.dives += 1;
            }
            (self.phase, self.secs) = (next, 0.0);
        }
        (camera, speed)
    }

    /// Reads one place after another. Gives the next phase once there is a sight, or no hope of one.
    fn search(&mut self, world: &mut World) -> Option<Phase> {
        let (grid, generation) = (world.place(), world.generation());
        let live = world.count().and_then(|count| count.bounds).unwrap_or(grid);
        let asked = &mut self.window;
        let is_known = self.cells.refresh(self.searches, world, |cells| {
            let (window, _) = *asked.insert((somewhere_in(live, grid), generation));
            cells.read(window, Bytes::UNLIMITED)
        });
        if !is_known {
            return None;
        }
        self.searches += 1;
        let (cells, (window, generation)) = (self.cells.latest.take()?.1?, self.window.take()?);
        let margin = if window == grid { 4 } else { 30 }.min(window.width.min(window.height) / 4);
        let sight = scout::find(world.rule(), &cells, window, margin as i64);
        self.second_best = sight.map(|sight| Phase::Visit(sight, generation)).or(self.second_best);
        // The first dive takes whatever it finds. By the second, an older world has room for spaceships.
        let will_do = sight.is_some_and(|sight| self.dives == 0 || sight.is_spaceship());
        if !will_do && window != grid && !self.searches.is_multiple_of(SEARCHES) {
            return None;
        }
        self.searches = self.searches.next_multiple_of(SEARCHES);
        Some(self.second_best.take().unwrap_or(Phase::Done))
    }
}

fn close_zoom(grid: Rect, size: Size) -> f64 {
    (pixels(size).min_element() / CLOSE_UP_CELLS).max(2.0 * Camera::filling(grid, size).zoom)
}

/// A window of the grid, around a random point among the live cells.
fn somewhere_in(live: Rect, grid: Rect) -> Rect {
    let (x, y) = (fastrand::i64(live.left..live.right()), fastrand::i64(live.top..live.bottom()));
    let window =
        Rect::centred(grid.width.min(WINDOW.width.into()), grid.height.min(WINDOW.height.into()));
    window.translated(x, y).moved_into(grid).unwrap_or(grid)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::life::{Origin, Setup, Topology};
    use crate::view::Point;
    use crate::world::tests::{GLIDER, drawn, start};

    const SCREEN: Size = Size::new(800, 450);

    /// Plays at twenty frames a second until the director is done, and gives the seconds.
    fn play(cells: Pattern, mut look: impl FnMut(&Director, Camera, &mut World)) -> f64 {
        let mut world =
            start(Setup::life(Origin::Pattern(cells), Topology::Torus(Size::new(384, 256))));
        let (mut director, mut due, mut frames) = (Director::new(30.0, 2.0), 0.0, 0);
        while !director.is_done() {
            world.finish().unwrap();
            let (camera, speed) = director.direct(&mut world, due, SCREEN, 0.05);
            look(&director, camera, &mut world);
            due += 0.05 * speed;
            world.advance(due as u64);
            (due, frames) = (due.fract(), frames + 1);
            assert!(frames < 2000, "it never ends");
        }
        0.05 * f64::from(frames)
    }

    #[test]
    fn it_dives_to_a_spaceship_keeps_it_in_the_middle_and_pulls_back_with_no_jump() {
        let (mut followed, mut last) = (0, None::<Camera>);
        play(drawn(GLIDER, -100, -100).into_iter().collect(), |director, camera, world| {
            assert!((camera.within(world.place(), SCREEN).center - camera.center).length() < 1e-6);
            let before = last.replace(camera).unwrap_or(camera);
            assert!((camera.zoom / before.zoom).ln().abs() < 0.05);
            assert!((camera.center - before.center).length() * camera.zoom < 40.0);
            if director.follows_spaceship() && director.dives == 1 {
                let ship = Point::middle(world.count_now().unwrap().bounds.unwrap());
                assert!((ship - camera.center).length() < 2.0 && camera.zoom > 10.0);
                followed += 1;
            }
        });
        assert!(followed > 150 && last.unwrap().zoom < 2.1, "{followed}");
    }

    #[test]
    fn a_world_where_nothing_stirs_is_soon_done() {
        let secs = play(drawn("OOO", 0, 0).into_iter().collect(), |_, camera, _| {
            assert!(camera.zoom < 2.1)
        });
        assert!(secs < 3.0, "{secs}");
    }
}
