//! Decides what to count, so that the levels of detail of a view follow the world within a budget.
//!
//! A *sweep* counts every page in view from one revision of the world. On a large grid that takes
//! several slices, and goes into spare textures, while the last whole sweep stays on show. So a
//! frame never has a tear between two generations, or a seam between two levels. If no texture holds
//! all of the view, the count pyramid gives a coarse placeholder, so the camera never waits. HashLife
//! counts any level in one slice, and has no pyramid.

use glam::UVec2;

use super::clipmap_level::{ClipmapLevel, Content, DetailKey};
use super::count_pyramid::CountPyramid;
use super::levels::{self, Levels};
use super::pages::{Pages, cover};
use super::stage::Stage;
use crate::engine::{CellDetail, CountRequest, CountTarget, Texels};
use crate::gpu::{Area, Commands, Gpu, Stamp};
use crate::view::{Mode, View};
use crate::world::World;

/// What a clipmap's textures depend on, besides the cells and the camera.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct ClipmapKey {
    epoch: u64,
    stage: Stage,
    finds_activity: bool,
    shows_age: bool,
    texture_size: UVec2,
}

impl ClipmapKey {
    pub fn of(gpu: &Gpu, world: &World, view: &View) -> Self {
        let max_side = gpu.device.limits().max_texture_dimension_2d;
        let stage = Stage::of(world, view);
        let texture_size = levels::texture_size(view.size, stage.area().max, max_side);
        let (finds_activity, shows_age) =
            (view.look.mode.shows_activity(), view.look.mode == Mode::Age);
        Self { epoch: world.epoch(), stage, finds_activity, shows_age, texture_size }
    }
}

pub struct Clipmap {
    pub key: ClipmapKey,
    gpu: Gpu,
    pyramid: Option<CountPyramid>,
    /// Those that are on show, those that a sweep is filling, and a few that are kept for reuse.
    textures: Vec<ClipmapLevel>,
    /// The indices of the fine and the coarse level of the latest frame, and the weight of the latter.
    shown: Option<(usize, Option<usize>, f32)>,
    /// The least revision that the pyramid is being brought up to, and whether all of it is there.
    pyramid_sweep: (u64, bool),
    /// Rises whenever a texture is written.
    pub version: u64,
}

/// The levels that a frame is drawn from.
#[derive(Clone, Copy)]
pub struct Shown<'a> {
    pub fine: &'a ClipmapLevel,
    pub coarse: Option<&'a ClipmapLevel>,
    /// The weight of the coarse level, from 0 to 1.
    pub blend: f32,
}

/// What a sweep counts into.
#[derive(Clone, Copy)]
enum Destination {
    Texture(usize),
    /// Its pages are stale if they are older than this revision.
    Pyramid(u64),
}

impl Clipmap {
    pub fn new(gpu: &Gpu, world: &World, key: ClipmapKey) -> Self {
        Self {
            key,
            gpu: gpu.clone(),
            pyramid: world.size().map(|_| CountPyramid::new(gpu, key.stage.area())),
            textures: Vec::new(),
            shown: None,
            pyramid_sweep: (0, true),
            version: 0,
        }
    }

    /// Takes over the count pyramid of an older clipmap, if only the size of the view has changed.
    pub fn inherit(&mut self, old: Self) {
        self.version = old.version + 1;
        if (ClipmapKey { texture_size: self.key.texture_size, ..old.key }) == self.key {
            self.pyramid = old.pyramid;
        }
    }

    /// The cost of a whole sweep.
    pub fn sweep_cost(&self, world: &World, view: &View) -> u64 {
        let levels = self.levels(view);
        let cost =
            |level| Some(self.cost(world, levels.visible?, level, content(world, view, level)));
        self.counted_levels(levels).filter_map(cost).sum()
    }

    /// The cost of what the view still lacks.
    pub fn remaining_cost(&self, world: &World, view: &View) -> u64 {
        let levels = self.levels(view);
        let Some(visible) = levels.visible else { return 0 };
        let cost = |level: u32| {
            let destination = match level == self.base() {
                true => Some(Destination::Pyramid(world.revision())),
                false => self.find(level, content(world, view, level)).map(Destination::Texture),
            };
            destination.map_or(
                self.cost(world, visible, level, content(world, view, level)),
                |destination| self.stale_cost(world, visible, destination),
            )
        };
        self.counted_levels(levels).map(cost).sum()
    }

    pub fn pyramid_cost(&self, world: &World) -> u64 {
        let cost = |it: &CountPyramid| {
            self.cost(world, self.key.stage.area(), it.base, Content::default())
        };
        self.pyramid.as_ref().map_or(0, cost)
    }

    /// Sweeps the view as far as the budget goes, and says whether it is up to date.
    pub fn sweep_view(&mut self, world: &mut World, view: &View) -> bool {
        let levels = self.levels(view);
        let Some(visible) = levels.visible else { return true };
        let cost = self.remaining_cost(world, view);
        if cost > 0 && !is_ready(world) {
            return false;
        }
        if cost <= world.budget().room() {
            // All of it is replaced in this slice, so the textures on show can be reused.
            self.shown = None;
        }
        let is_done = self.counted_levels(levels).rev().all(|level| {
            let destination = match level == self.base() {
                true => Destination::Pyramid(world.revision()),
                false => {
                    let content = content(world, view, level);
                    Destination::Texture(self.claim(world, levels, level, content))
                }
            };
            self.sweep(world, visible, destination)
        });
        if is_done {
            // A later zoom must not bring back an earlier generation.
            self.shown = None;
            let cells = content(world, view, 0);
            for texture in &mut self.textures {
                let is_superseded = texture.level == 0 && texture.content != cells;
                if is_superseded || texture.content.revision != Some(world.revision()) {
                    texture.reset(texture.level, Content::default());
                }
            }
        }
        is_done
    }

    /// Sweeps the count pyramid of the whole grid as far as the budget goes, and says whether it
    /// is up to date. Only placeholders come from its parts out of view, so the world may move on.
    pub fn sweep_pyramid(&mut self, world: &mut World) -> bool {
        let (revision, was_done) = self.pyramid_sweep;
        let revision = if was_done { world.revision() } else { revision };
        let is_done = self.sweep(world, self.key.stage.area(), Destination::Pyramid(revision));
        self.pyramid_sweep = (revision, is_done);
        is_done && revision == world.revision()
    }

    /// Chooses the textures for a frame, whatever the budget's room. Says whether they are as fine as
    /// the zoom calls for.
    pub fn show(&mut self, commands: &mut Commands, world: &mut World, view: &View) -> bool {
        let levels = self.levels(view);
        let Some(visible) = levels.visible else {
            self.shown = None;
            return true;
        };
        if self.pyramid_holds(visible, world.revision()) {
            let base = self.base();
            for level in levels.all().filter(|&level| level >= base) {
                self.paint_from_pyramid(
                    commands,
                    world,
                    levels,
                    level,
                    content(world, view, level),
                );
            }
        }
        self.shown = self.whole_pair(levels, visible).or_else(|| {
            self.extend_shown(world, levels, visible);
            self.whole_pair(levels, visible)
        });
        if self.shown.is_some() {
            return true;
        }
        // A level that is much finer than the pixels would shimmer.
        let usable = self.holding(visible).filter(|(_, it)| it.level + 1 >= levels.fine);
        let nearest = usable.min_by_key(|(_, it)| {
            (it.level.abs_diff(levels.coarse()), std::cmp::Reverse(it.content.revision))
        });
        let index = nearest.map(|(index, _)| index).or_else(|| {
            let level = levels.coarse().max(self.pyramid.as_ref()?.base);
            Some(self.paint_from_pyramid(commands, world, levels, level, Content::default()))
        });
        self.shown = index.map(|index| (index, None, 0.0));
        false
    }

    /// What [`show`](Self::show) chose. `None` if the grid is out of view.
    pub fn shown(&self) -> Option<Shown<'_>> {
        self.shown.map(|(fine, coarse, blend)| Shown {
            fine: &self.textures[fine],
            coarse: coarse.map(|coarse| &self.textures[coarse]),
            blend,
        })
    }

    fn levels(&self, view: &View) -> Levels {
        let ClipmapKey { stage, texture_size, .. } = self.key;
        Levels::choose(&stage.local(view), stage.area().max, texture_size)
    }

    /// The finest level that comes from the count pyramid.
    fn base(&self) -> u32 {
        self.pyramid.as_ref().map_or(u32::MAX, |pyramid| pyramid.base)
    }

    fn pyramid_holds(&self, cells: Area, revision: u64) -> bool {
        self.pyramid.as_ref().is_some_and(|pyramid| pyramid.pages.hold(cells, revision))
    }

    /// The levels that must be counted from the cells for this view. All above the pyramid's base
    /// come from that base.
    fn counted_levels(&self, levels: Levels) -> std::ops::RangeInclusive<u32> {
        levels.fine.min(self.base())..=levels.coarse().min(self.base())
    }

    fn holding(&self, cells: Area) -> impl Iterator<Item = (usize, &ClipmapLevel)> {
        self.textures.iter().enumerate().filter(move |(_, texture)| texture.holds(cells))
    }

    /// The newest textures that hold all of the view at its levels, from one revision.
    fn whole_pair(&self, levels: Levels, visible: Area) -> Option<(usize, Option<usize>, f32)> {
        let of_level = |level| {
            let is_wanted =
                move |it: &ClipmapLevel| it.level == level && it.content.revision.is_some();
            self.holding(visible).filter(move |(_, texture)| is_wanted(texture))
        };
        let pairs = of_level(levels.fine).filter_map(|(fine, texture)| {
            let revision = texture.content.revision;
            let (coarse, _) =
                of_level(levels.coarse()).find(|it| it.1.content.revision == revision)?;
            Some((revision, (fine, (levels.blend > 0.0).then_some(coarse), levels.blend)))
        });
        pairs.max_by_key(|(revision, _)| *revision).map(|(_, pair)| pair)
    }

    /// During a long sweep, fills the thin edge that a pan has brought into view from the present
    /// cells. Otherwise the whole picture would blur for the sake of that edge.
    fn extend_shown(&mut self, world: &mut World, levels: Levels, visible: Area) {
        let Some((fine, coarse, _)) = self.shown else { return };
        for index in [Some(fine), coarse].into_iter().flatten() {
            let (level, edge) = (self.textures[index].level, Destination::Texture(index));
            let is_wanted = levels.all().contains(&level) && level < self.base();
            if is_wanted && self.stale_cost(world, visible, edge) <= world.engine().pace() / 2 {
                world.budget().allow(u64::MAX);
                self.sweep(world, visible, edge);
            }
        }
    }

    fn find(&self, level: u32, content: Content) -> Option<usize> {
        self.textures.iter().position(|it| (it.level, it.content) == (level, content))
    }

    /// The index of the texture for a level and its content. If there is none yet, one that neither
    /// the latest frame nor the next needs is taken over.
    fn claim(&mut self, world: &World, levels: Levels, level: u32, content: Content) -> usize {
        if let Some(index) = self.find(level, content) {
            return index;
        }
        let is_free = |(index, texture): &(usize, &ClipmapLevel)| {
            let is_shown = self.shown.is_some_and(|it| it.0 == *index || it.1 == Some(*index));
            let is_next = texture.content.revision == Some(world.revision())
                && levels.all().contains(&texture.level);
            let has_format =
                texture.texture.texture().format() == ClipmapLevel::format(level, content);
            // Level 0 can have several contents for one revision, and only the newest is wanted.
            has_format && !is_shown && (!is_next || texture.level == level)
        };
        let free = self.textures.iter().enumerate().filter(is_free);
        if let Some((index, _)) = free.min_by_key(|(_, texture)| texture.level != level) {
            self.textures[index].reset(level, content);
            return index;
        }
        let finest = if level < ClipmapLevel::FIRST_FLOAT_LEVEL {
            0
        } else {
            ClipmapLevel::FIRST_FLOAT_LEVEL
        };
        let pages = self.key.stage.area().in_blocks(UVec2::splat(Pages::side(0) << finest));
        let size = self.key.texture_size.min(pages.max * Pages::side(0));
        self.textures.push(ClipmapLevel::new(&self.gpu, size, level, content));
        self.textures.len() - 1
    }

    /// Fills what a texture for this level lacks of the view, and gives its index.
    fn paint_from_pyramid(
        &mut self,
        commands: &mut Commands,
        world: &World,
        levels: Levels,
        level: u32,
        content: Content,
    ) -> usize {
        let index = self.claim(world, levels, level, content);
        let Some(visible) = levels.visible else { return index };
        let stale = self.stale(visible, Destination::Texture(index));
        if let Some(pyramid) = self.pyramid.as_mut().filter(|_| !stale.is_empty()) {
            pyramid.paint(commands, &self.textures[index], visible, &stale);
            stale.into_iter().for_each(|cells| self.textures[index].pages.record(cells, 0));
            self.version += 1;
        }
        index
    }

    fn level_of(&self, destination: Destination) -> u32 {
        self.contents_of(destination).0
    }

    fn contents_of(&self, destination: Destination) -> (u32, Content) {
        match destination {
            Destination::Texture(index) => {
                (self.textures[index].level, self.textures[index].content)
            }
            Destination::Pyramid(_) => (self.base(), Content::default()),
        }
    }

    /// The pages under `cells` that are yet to be filled, as a few rectangles.
    fn stale(&self, cells: Area, destination: Destination) -> Vec<Area> {
        let is_stale = |page| match destination {
            Destination::Texture(index) => !self.textures[index].holds(page),
            Destination::Pyramid(revision) => !self.pyramid_holds(page, revision),
        };
        cover(cells, Pages::side(self.level_of(destination)), self.key.stage.area().max, is_stale)
    }

    /// What to ask the engine for, to have these cells counted at a level.
    fn request(&self, world: &World, cells: Area, level: u32, content: Content) -> CountRequest {
        let ClipmapKey { stage, finds_activity, shows_age, .. } = self.key;
        let texels = match (level, content.detail) {
            _ if level == self.base() => Texels::Totals,
            (0, None) => Texels::Bits,
            (0, Some(DetailKey { memory, transition })) => {
                let recall = world.recall().filter(|it| memory.is_some() && it.has_cells);
                let now = Stamp::after(recall.map_or(0, |recall| recall.elapsed));
                Texels::Cells(CellDetail {
                    now,
                    remembers: recall.is_some(),
                    shows_age,
                    transition,
                })
            }
            (..ClipmapLevel::FIRST_FLOAT_LEVEL, _) => Texels::Bytes,
            _ => Texels::Floats,
        };
        CountRequest {
            cells: stage.on_plane(cells),
            level: level + stage.unit_level,
            texels,
            finds_activity,
        }
    }

    fn cost(&self, world: &World, cells: Area, level: u32, content: Content) -> u64 {
        let source = world.engine().source();
        source.map_or(0, |source| source.cost(self.request(world, cells, level, content)))
    }

    fn stale_cost(&self, world: &World, cells: Area, destination: Destination) -> u64 {
        let (level, content) = self.contents_of(destination);
        let cost = |area| self.cost(world, area, level, content);
        self.stale(cells, destination).into_iter().map(cost).sum()
    }

    /// Counts the stale pages under `cells`. Says whether the budget had room for all.
    fn sweep(&mut self, world: &mut World, cells: Area, destination: Destination) -> bool {
        let (level, content) = self.contents_of(destination);
        let side = Pages::side(level);
        for mut rest in self.stale(cells, destination) {
            while rest.min.y < rest.max.y {
                let mut budget = *world.budget();
                if !(budget.has_room() && is_ready(world)) {
                    return false;
                }
                let top = |rows: u32| Area {
                    min: rest.min,
                    max: rest.max.with_y(rest.max.y.min(rest.min.y + rows * side)),
                };
                let cost = |rows| self.cost(world, top(rows), level, content);
                let band = top(budget.afford(rest.size().y.div_ceil(side), cost));
                *world.budget() = budget;
                self.count(world, band, destination);
                rest.min.y = band.max.y;
            }
        }
        true
    }

    fn count(&mut self, world: &mut World, cells: Area, destination: Destination) {
        let (level, content) = self.contents_of(destination);
        let (texture, pieces) = match destination {
            Destination::Texture(index) => {
                let target = &self.textures[index];
                (target.texture.clone(), Vec::from_iter(target.pieces(cells)))
            }
            Destination::Pyramid(_) => {
                let Some(pyramid) = &mut self.pyramid else { return };
                let blocks = cells.in_blocks(UVec2::splat(1 << level));
                (pyramid.base_for(cells).clone(), vec![(cells, blocks)])
            }
        };
        for (cells, blocks) in pieces {
            let request = self.request(world, cells, level, content);
            let target = CountTarget { gpu: &self.gpu, texture: &texture, corner: blocks.min };
            world.source().into_iter().for_each(|source| source.count_into(request, target));
        }
        if let Destination::Texture(index) = destination {
            self.textures[index].pages.record(cells, 0);
            self.version += 1;
            return;
        }
        self.pyramid.iter_mut().for_each(|pyramid| pyramid.pages.record(cells, world.revision()));
        // A far level's pages reach past the view, to counts that may have been stale.
        for texture in self.textures.iter_mut().filter(|it| it.level >= level) {
            if texture.content.revision == Some(world.revision()) {
                texture.pages.forget(cells);
            }
        }
    }
}

fn is_ready(world: &mut World) -> bool {
    world.source().is_none_or(|source| source.is_ready())
}

/// What a level must be counted from, for this view.
fn content(world: &World, view: &View, level: u32) -> Content {
    let recall = world.recall().filter(|it| it.has_cells && view.look.mode.shows_activity());
    let (memory, transition) = (recall.map(|recall| recall.version), view.shown_transition());
    let has_detail = memory.is_some() || transition > 0.0 || view.look.mode == Mode::Age;
    let detail = (level == 0 && has_detail).then_some(DetailKey { memory, transition });
    Content { revision: Some(world.revision()), detail }
}
