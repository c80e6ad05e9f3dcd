//! The world on the screen, and the ways in which the user can change or replace it.

use std::sync::{Arc, Weak};

use super::notices::Notices;
use super::player::{Fit, Player, Viewpoint};
use super::wording;
use crate::formats::PatternFile;
use crate::library::scenes::{self, Cells, Scene};
use crate::life::{
    Density, Ink, OPEN_SOUP, Origin, Pattern, Rect, Rule, Setup, Size, Soup, SoupShape, Symmetry,
    Topology, named_rules,
};
use crate::locale::phrase;
use crate::units::Bytes;
use crate::view::Camera;
use crate::world::Edit;
use crate::world::timeline::{Grouping, Moment, Start, Timeline};

pub struct Session {
    pub player: Player,
    /// What the user is told about the outcome of a change.
    pub notices: Notices,
    /// The density of a random fill. It follows the rule, and the soup that is opened.
    pub density: Density,
    /// Its density at the right edge, for a gradient. It follows the soup that is opened.
    pub right_density: Option<Density>,
    /// The density for Life, and for a rule that has none of its own.
    pub usual_density: Density,
    /// The symmetry and the patch of a random fill. They follow the world that is opened.
    pub shape: SoupShape,
    /// The screen's scale, which decides how large a cell must be to be drawn on.
    pub pixels_per_point: f64,
    /// How far the grid of a world that is opened on the open plane may grow.
    max_memory: Bytes,
    /// The moment and the camera at the last call of [`Self::take_change`].
    seen: (Moment, Viewpoint),
    /// How each world that undo or redo can return to was last seen.
    left_views: Vec<(Weak<Start>, Viewpoint)>,
    /// To be set after an undo, or any other move by which the user takes edits back.
    pub is_undone: bool,
}

/// How the timeline has moved between two calls of [`Session::take_change`].
pub struct Change {
    pub before: Moment,
    /// Where the camera was at `before`, unless it was following the cells.
    pub camera: Option<Camera>,
    pub now: Moment,
    /// Whether the user has taken edits back. Those need not be kept as a drawing.
    pub is_undone: bool,
}

/// An empty open plane under Life's rule.
pub fn empty_world(max_memory: Bytes) -> Start {
    Setup { max_memory, ..Setup::life(Origin::Pattern(Pattern::default()), Topology::Open) }.into()
}

/// The world of a scene of the gallery.
pub fn scene_start(scene: &Scene) -> Start {
    let source = if let Cells::Pattern(name) = scene.cells { Some(name.into()) } else { None };
    Start { setup: scene.setup(), name: Some(scene.world_name()), source }
}

/// The density that shows a named rule well. Life has none here: it is left to the user.
fn own_density(rule: Rule) -> Option<Density> {
    named_rules::soup_density(rule).filter(|_| rule != Rule::LIFE)
}

/// The same topology, enlarged where needed to hold a pattern with a margin.
pub fn enlarged_for(topology: Topology, pattern: Rect) -> Topology {
    let side = |side: u32, needed: u64| match needed <= side.into() {
        true => side,
        false => u32::try_from(needed + (needed / 2).clamp(16, 1024)).unwrap_or(u32::MAX),
    };
    let Some(grid) = topology.size() else { return topology };
    topology.resized(Size::new(side(grid.width, pattern.width), side(grid.height, pattern.height)))
}

impl Session {
    pub fn new(player: Player, usual_density: Density, max_memory: Bytes) -> Self {
        let now = player.timeline.now();
        Self {
            density: own_density(now.entry.rule).unwrap_or(usual_density),
            right_density: None,
            usual_density,
            shape: SoupShape::of(&now.start().setup).unwrap_or_default(),
            seen: (player.timeline.now(), player.camera.viewpoint()),
            left_views: Vec::new(),
            player,
            notices: Notices::default(),
            pixels_per_point: 1.0,
            max_memory,
            is_undone: false,
        }
    }

    pub fn now(&self) -> Moment {
        self.player.timeline.now()
    }

    pub fn topology(&self) -> Topology {
        self.player.timeline.topology()
    }

    /// The area of a rectangle around the live cells, as far as that is known.
    pub fn live_area(&self) -> u64 {
        let count = self.player.timeline.world().count();
        let counted = count.map(|count| count.bounds.map_or(0, Rect::area));
        counted.or(self.topology().size().map(Size::area)).unwrap_or(0)
    }

    pub fn take_change(&mut self) -> Change {
        let present = (self.now(), self.player.camera.viewpoint());
        let (before, viewpoint) = std::mem::replace(&mut self.seen, present);
        if !before.shares_start(&self.now()) {
            let left = Arc::downgrade(&before.entry.start);
            self.left_views.retain(|(start, _)| start.strong_count() > 0 && !start.ptr_eq(&left));
            self.left_views.push((left, viewpoint));
        }
        self.follow_soup(&before);
        let camera = if let Viewpoint::Fixed(camera) = viewpoint { Some(camera) } else { None };
        let is_undone = std::mem::take(&mut self.is_undone);
        Change { before, camera, now: self.now(), is_undone }
    }

    /// Makes the next random fill like the soup that has been opened, or suits it to a new rule.
    fn follow_soup(&mut self, before: &Moment) {
        let now = self.now();
        let (first, is_new) = (&now.start().setup, !before.shares_start(&now));
        if is_new {
            self.shape = SoupShape::of(first).unwrap_or_default();
        }
        if let Some(soup) = first.origin.soup().filter(|_| is_new && first.rule == now.entry.rule) {
            (self.density, self.right_density) = (soup.density, soup.right_density);
        } else if now.entry.rule != before.entry.rule {
            self.density = own_density(now.entry.rule).unwrap_or(self.usual_density);
        }
    }

    pub fn set_density(&mut self, density: Density) {
        self.density = density;
        if own_density(self.player.timeline.rule()).is_none() {
            self.usual_density = density;
        }
    }

    /// The scene of the gallery that the world comes from.
    pub fn scene(&self) -> Option<&'static Scene> {
        scenes::of_world(self.now().start().name.as_deref())
    }

    /// Whether it is a soup that nobody has drawn on, so that nothing is lost by sowing another.
    pub fn is_untouched_soup(&self) -> bool {
        let now = self.now();
        now.start().setup.origin.soup().is_some() && !now.entry.is_drawn_on
    }

    /// Whether there has been an edit, an undo or a new world since [`Self::take_change`].
    pub fn has_change(&self) -> bool {
        !self.seen.0.shares_entry(&self.now())
    }

    /// Applies edits as one undo step, and says whether all succeeded.
    pub fn edit(&mut self, edits: impl IntoIterator<Item = Edit>) -> bool {
        let groupings = [Grouping::Alone].into_iter().chain(std::iter::repeat(Grouping::WithLast));
        edits.into_iter().zip(groupings).all(|(edit, grouping)| self.edit_in(grouping, edit))
    }

    pub fn edit_in(&mut self, mut grouping: Grouping, edit: Edit) -> bool {
        let timeline = &self.player.timeline;
        let count = timeline.world().current_count().filter(|_| timeline.is_settled());
        let has_died_out = count.is_some_and(|count| count.population == 0 && count.generation > 0);
        let is_new_stroke =
            grouping == Grouping::Alone && matches!(edit, Edit::Stamp(_, Ink::Live | Ink::Toggle));
        // Drawing on a world that has died out starts a new world, so that "back to the start"
        // leads to the drawing.
        if has_died_out && is_new_stroke && !self.player.is_running() {
            self.restart_with(Origin::Pattern(Pattern::default()));
            // One undo must remove the stroke and bring the old world back.
            grouping = Grouping::WithLast;
        }
        if edit.extent().is_some() {
            self.stop_following_cells();
        }
        let outcome = self.player.timeline.edit(edit, grouping);
        outcome.inspect_err(|error| self.notices.warn(wording::world_error(error))).is_ok()
    }

    /// Stops the camera from following the live cells, or the view would move while they are
    /// drawn.
    fn stop_following_cells(&mut self) {
        self.player.camera.stop_following_cells(self.player.timeline.topology());
    }

    pub fn set_rule(&mut self, rule: Rule) {
        if rule != self.player.timeline.rule() {
            self.edit([Edit::Rule(rule)]);
        }
    }

    /// Takes a rule that was chosen by its name. Most rules make only dust of another's ash, so an
    /// untouched soup is sown again, at the rule's own density.
    pub fn pick_rule(&mut self, rule: Rule) {
        let is_new = rule != self.player.timeline.rule();
        if is_new && self.is_untouched_soup() && named_rules::of(rule).is_some() {
            self.density = own_density(rule).unwrap_or(self.usual_density);
            self.sow(rule, self.seed());
        } else {
            self.set_rule(rule);
        }
    }

    /// Sets the shape of a random fill. An untouched soup takes it at once.
    pub fn set_shape(&mut self, shape: SoupShape) {
        if std::mem::replace(&mut self.shape, shape) != shape && self.is_untouched_soup() {
            self.open_soup(self.seed());
        }
    }

    fn seed(&self) -> Option<u64> {
        self.now().start().setup.origin.soup().map(|soup| soup.seed)
    }

    /// Changes the grid's size or edges. Cells keep their coordinates, except that those of the
    /// open plane are recentred if they lie outside the new grid.
    pub fn set_topology(&mut self, topology: Topology) {
        let old = self.topology();
        let live = self.player.timeline.world().count().and_then(|count| count.bounds);
        let outside = live.filter(|&live| !topology.contains(live));
        let (dx, dy) = outside.filter(|_| old.is_open()).map_or((0, 0), Rect::shift_to_centre);
        if old != topology && self.reshape(topology, (dx, dy)) && old.size() != topology.size() {
            self.player.camera.fit(Fit::usual(topology));
            let is_cut_off =
                outside.is_some_and(|live| !topology.contains(live.translated(dx, dy)));
            if let Some(size) = topology.size().filter(|_| is_cut_off) {
                self.notices.info(phrase!("cells-cut-off", size));
            }
        }
    }

    /// Turns an open world that cannot grow any more into a grid with dead edges, and runs it.
    pub fn close_edges(&mut self) {
        let world = self.player.timeline.world();
        if let Some(size) = world.size() {
            self.reshape(Topology::Dead(size), world.place().shift_to_centre());
            self.player.set_running(true);
        }
    }

    fn reshape(&mut self, topology: Topology, shift: (i64, i64)) -> bool {
        let is_done = self.edit([self.reshaping(topology, shift)]);
        if is_done {
            self.player.camera.shift(shift);
        }
        is_done
    }

    pub fn reshaping(&self, topology: Topology, shift: (i64, i64)) -> Edit {
        Edit::Reshape { topology, shift, max_memory: self.max_memory }
    }

    /// Undoes or redoes. If that leads to another world, its view comes back with it.
    pub fn retrace(&mut self, go: fn(&mut Timeline)) {
        let before = self.now();
        self.player.navigate(go);
        let start = Arc::downgrade(&self.now().entry.start);
        let left = self.left_views.iter().find(|(left, _)| left.ptr_eq(&start));
        if let Some(&(_, viewpoint)) = left.filter(|_| !self.now().shares_start(&before)) {
            self.player.camera.move_to(viewpoint);
        }
    }

    pub fn go_to(&mut self, generation: u64) {
        self.seek(|timeline| timeline.go_to(generation));
    }

    pub fn rewind(&mut self) {
        let fits = self.seek(Timeline::rewind);
        if let Some(size) = self.topology().size().filter(|_| !fits) {
            self.notices.info(phrase!("start-cut-off", size));
        }
    }

    /// Moves along the timeline, and tells the user if that leaves edits behind.
    pub fn seek<T>(&mut self, go: impl FnOnce(&mut Timeline) -> T) -> T {
        let before = self.now();
        let outcome = self.player.navigate(go);
        let now = self.now();
        let left = Vec::from_iter(before.edits_missing_from(&now));
        let has_left_cells = left.iter().any(|(_, edit)| edit.extent().is_some());
        let setting = |moment: &Moment| (moment.entry.rule, moment.entry.topology);
        let is_noticeable = has_left_cells || setting(&now) != setting(&before);
        if let Some((generation, _)) = left.last().filter(|_| is_noticeable) {
            self.notices.info(phrase!("edits-left-behind", generation = *generation));
        }
        outcome
    }

    /// Puts another world in this one's place. It starts paused, and undo brings the old one back.
    pub fn open(&mut self, start: Start) {
        self.player.navigate(|timeline| timeline.open(Moment::first(start), None));
    }

    /// The setup of a new world with these cells, at generation 0.
    pub fn setup_for(&self, cells: Pattern, rule: Rule, topology: Topology) -> Setup {
        Setup { rule, max_memory: self.max_memory, ..Setup::life(Origin::Pattern(cells), topology) }
    }

    /// Opens other cells at generation 0, under the present rule and topology.
    fn restart_with(&mut self, origin: Origin) {
        let present = self.now().setup(Pattern::default());
        self.open(Setup { origin, generation: 0, ..present }.into());
    }

    pub fn clear(&mut self) {
        self.restart_with(Origin::Pattern(Pattern::default()));
        self.stop_following_cells();
    }

    /// Opens a new soup. With no seed, a random one is drawn.
    pub fn open_soup(&mut self, seed: Option<u64>) {
        self.sow(self.player.timeline.rule(), seed);
    }

    fn sow(&mut self, rule: Rule, seed: Option<u64>) {
        let (now, shape) = (self.now(), self.shape);
        let (first, present) = (&now.start().setup, now.setup(Pattern::default()));
        // While the grid and the shape stay as they are, the new soup lies where the old one did.
        let is_alike =
            first.topology.size() == present.topology.size() && SoupShape::of(first) == Some(shape);
        let (topology, size) = match first.origin.soup().filter(|_| is_alike) {
            Some(old) => (present.topology, old.size),
            None => shape.sown_in(present.topology),
        };
        if let Some(size) = topology.size().filter(|_| topology != present.topology) {
            self.notices.withdraw("grid-made-symmetric");
            self.notices.info(phrase!("grid-made-symmetric", size));
        }
        let seed = seed.unwrap_or_else(Soup::random_seed);
        let right_density =
            self.right_density.filter(|&it| it != self.density && shape.symmetry == Symmetry::None);
        let soup =
            Soup { seed, density: self.density, right_density, size, symmetry: shape.symmetry };
        let setup = Setup { origin: Origin::Soup(soup), rule, topology, generation: 0, ..present };
        // Another soup under a scene's rule is still that scene.
        let name = self.scene().filter(|_| rule == first.rule && first.origin.soup().is_some());
        let was_running = self.player.is_running();
        self.open(Start { name: name.map(Scene::world_name), ..setup.into() });
        self.player.set_running(was_running);
    }

    /// A file that says where its cells are opens as it was saved, as it does in `run`. Any other
    /// pattern is centred on the present grid, which is enlarged if need be.
    pub fn import(&mut self, file: PatternFile) {
        let rule = file.rule_or_life();
        let PatternFile { cells, name, generation, .. } = file;
        let keeps_place = !file.topology.is_open() || (file.has_position && !rule.has_b0());
        let setup = if keeps_place {
            self.setup_for(cells, rule, file.topology)
        } else {
            let cells = cells.centred();
            let topology = match self.topology() {
                Topology::Open if rule.has_b0() => Topology::Torus(OPEN_SOUP),
                present => present,
            };
            let topology = enlarged_for(topology, cells.bounds().unwrap_or(Rect::centred(1, 1)));
            self.setup_for(cells, rule, topology)
        };
        self.open(Start { name, ..Setup { generation, ..setup }.into() });
        self.player.camera.fit(Fit::Subject);
    }
}

#[cfg(test)]
impl Session {
    /// An empty world on the tests' device, with no window.
    pub fn for_tests(topology: Topology) -> Self {
        let player = Player::for_tests(Setup::life(Origin::Pattern(Pattern::default()), topology));
        Self::new(player, Density::DEFAULT, Setup::DEFAULT_MAX_MEMORY)
    }
}
