//! The HashLife engine's side of the picture.
//!
//! The next generation and the active cells are planes like the present one, which HashLife computes
//! in its usual way. Close up, they are unfolded into bitmaps for the CPU's usual texels. From 16 cells a
//! block on, a texel holds the populations of two nodes, so a frame costs the same at any distance.

use glam::UVec2;
use half::f16;

use super::HashLifeEngine;
use super::stamps::StampTexture;
use crate::cpu::dense::{Bitmap, Method, Outlook, Tile};
use crate::cpu::hashlife::{Id, Leaf, Nodes, PLANE, Query, quarters_of, visit};
use crate::engine::raster::{self, CellMap, Raster};
use crate::engine::{
    BlockCheck, CellSource, CountRequest, CountTarget, StampMap, StampRequest, Texels,
};
use crate::gpu::{Area, CellCheck, Gpu, StampLayout};
use crate::life::{Cell, Rect};

/// What the engine keeps for the picture, besides the planes of the past.
#[derive(Default)]
pub struct Maps {
    cells: Option<CellMap>,
    pub(super) stamps: StampTexture,
}

/// Planes whose tiles are counted from a `corner`. Those that are not needed are empty.
struct Planes<'a> {
    nodes: &'a Nodes,
    corner: Cell,
    cells: Id,
    next: Id,
    marks: Id,
}

impl Planes<'_> {
    fn unfold_plane(&self, plane: Id, tile: Tile, bitmap: &mut Bitmap) -> bool {
        let (left, top) = (self.corner.0 + tile.left as i64, self.corner.1 + tile.top as i64);
        // A row has one more word, to the right of the tile.
        let rect =
            Rect { left, top, width: 64 * (tile.words as u64 + 1), height: tile.rows as u64 };
        let mut has_cells = false;
        bitmap.clear(tile, 0);
        visit(self.nodes, (plane, PLANE), rect, Leaf::LEVEL, &mut |id, place| {
            let (leaf, x) = (self.nodes.leaf(id), (place.left - left) as usize);
            for y in place.top.max(top)..place.bottom().min(rect.bottom()) {
                let row = u64::from(leaf.row((y - place.top) as usize));
                bitmap.row_mut((y - top) as usize)[x / 64] |= row << (x % 64);
            }
            has_cells = true;
        });
        has_cells
    }
}

impl Raster for Planes<'_> {
    fn method(&self) -> Method {
        Method::fastest()
    }

    fn unfold(&self, tile: Tile, bitmap: &mut Bitmap) -> bool {
        self.unfold_plane(self.cells, tile, bitmap)
    }

    fn look_ahead(&self, tile: Tile, outlook: &mut Outlook) -> bool {
        self.unfold_plane(self.marks, tile, &mut outlook.marks);
        self.unfold(tile, &mut outlook.cells)
            | self.unfold_plane(self.next, tile, &mut outlook.next)
    }
}

/// The texels of [`Texels::Floats`], as `shaders/render/paint_from_pyramid.wgsl` makes them for a grid.
struct FarTexels<'a> {
    nodes: &'a mut Nodes,
    rect: Rect,
    level: u32,
    across: usize,
    /// Each is two words, of which the second stays zero.
    texels: Vec<[u32; 2]>,
    /// The share of a block that one cell is, and the share that each of its first few counts for.
    cell_shares: [f32; 2],
}

impl FarTexels<'_> {
    /// `around` is the population of the 4×4 blocks that a square lies in, once the squares are that small.
    fn fill(&mut self, [cells, active]: [Id; 2], place: Rect, mut around: f32) {
        if cells.is_empty() || place.intersection(self.rect).is_none() {
            return;
        }
        let above = place.width.ilog2() - self.level;
        if above == 2 {
            around = self.population(cells);
        }
        if above == 0 {
            let counts = [self.population(cells), self.population(active)];
            self.set(place, counts, around);
        } else if place.width == Leaf::SIDE as u64 {
            let [cells, active] =
                [cells, active].map(|id| self.nodes.leaf(id).quarter_populations());
            for (index, quarter) in quarters_of(place).into_iter().enumerate() {
                if cells[index] > 0 && self.rect.contains(quarter) {
                    self.set(quarter, [cells[index] as f32, active[index] as f32], around);
                }
            }
        } else {
            let (cells, active) = (self.nodes.quarters(cells), self.nodes.quarters(active));
            for (index, quarter) in quarters_of(place).into_iter().enumerate() {
                self.fill([cells[index], active[index]], quarter, around);
            }
        }
    }

    fn population(&mut self, id: Id) -> f32 {
        let count = self.nodes.population(id);
        // Converting the long type takes many times as long.
        u32::try_from(count).map_or_else(|_| count as f32, |count| count as f32)
    }

    fn set(&mut self, block: Rect, [live, active]: [f32; 2], around: f32) {
        let [true_share, least_share] = self.cell_shares;
        let is_sparse = 1.0 - smoothstep(0.004, 0.012, around * true_share / 16.0);
        let loneliness = smoothstep(0.1, 0.35, live / around) * is_sparse;
        let shares = [
            (live * true_share).max(0.004 + 0.26 * loneliness),
            (active * true_share).max(active.min(8.0) * least_share),
        ];
        let [live, active] =
            shares.map(|it| u32::from(f16::from_f32(it * Texels::FULL_FLOAT).to_bits()));
        let [x, y] = [block.left - self.rect.left, block.top - self.rect.top]
            .map(|it| (it >> self.level) as usize);
        self.texels[y * self.across + x][0] = live | active << 16;
    }
}

fn smoothstep(from: f32, to: f32, value: f32) -> f32 {
    let along = ((value - from) / (to - from)).clamp(0.0, 1.0);
    along * along * (3.0 - 2.0 * along)
}

impl HashLifeEngine {
    /// The present plane and the answers to some queries, all right within a rectangle. With no memory
    /// for the answers, they are empty.
    fn planes_at(&mut self, rect: Rect, queries: [Option<Query>; 2]) -> [Id; 3] {
        // Whole squares of some size are cut out, so that the pieces of a view share their answers.
        let square = (rect.width.max(rect.height).next_power_of_two() / 16).clamp(256, 1 << 58);
        let near = rect.widened(256).aligned(square);
        let plane = self.universe.nodes.cropped(self.universe.cells, near);
        let [first, second] = self.universe.answer_all(plane, queries);
        [self.universe.cells, first, second]
    }

    fn far_texels(&mut self, request: CountRequest) -> (UVec2, Vec<u32>) {
        let CountRequest { cells: rect, level, finds_activity, .. } = request;
        let [cells, active, _] =
            self.planes_at(rect, [finds_activity.then_some(Query::Active), None]);
        let size = UVec2::from([rect.width, rect.height].map(|side| (side >> level) as u32));
        let mut far = FarTexels {
            nodes: &mut self.universe.nodes,
            rect,
            level,
            across: size.x as usize,
            texels: vec![[0; 2]; size.element_product() as usize],
            cell_shares: [level, level.min(Texels::FAINTEST_LEVEL)]
                .map(|it| 0.25f32.powi(it as i32)),
        };
        far.fill([cells, active], PLANE, 1.0);
        (size, far.texels.into_flattened())
    }

    fn near_texels(&mut self, request: CountRequest) -> (UVec2, Vec<u32>) {
        let queries = match request.texels {
            Texels::Cells(_) => [Some(Query::Marks), Some(Query::Future(0))],
            _ => [request.finds_activity.then_some(Query::Active), None],
        };
        let [cells, marks, next] = self.planes_at(request.cells, queries);
        let corner = (request.cells.left, request.cells.top);
        let planes = Planes { nodes: &self.universe.nodes, corner, cells, next, marks };
        raster::count(&planes, corner, self.picture.cells.as_ref(), request)
    }
}

impl CellSource for HashLifeEngine {
    fn is_ready(&mut self) -> bool {
        true
    }

    fn works_apart(&self) -> bool {
        false
    }

    /// It is priced low, as no placeholder could stand in for a picture that took several frames.
    fn cost(&self, request: CountRequest) -> u64 {
        request.texel_count() / 8 + 1
    }

    fn count_into(&mut self, request: CountRequest, target: CountTarget) {
        let (size, words) = match request.texels {
            Texels::Floats | Texels::Totals => self.far_texels(request),
            _ => self.near_texels(request),
        };
        let min = target.corner / UVec2::new(request.texels.blocks_a_texel(), 1);
        target.gpu.upload(
            target.texture,
            Area { min, max: min + size },
            bytemuck::cast_slice(&words),
        );
    }

    fn map_blocks(&mut self, _: Option<StampLayout>) -> bool {
        true
    }

    fn check_blocks(&mut self, check: BlockCheck) {
        self.remember(check);
    }

    fn check_cells(&mut self, check: CellCheck) -> bool {
        let (nodes, cells) = (&self.universe.nodes, self.universe.cells);
        let corner = (check.place.left, check.place.top);
        let planes = Planes { nodes, corner, cells, next: Id::EMPTY, marks: Id::EMPTY };
        CellMap::check(&mut self.picture.cells, &planes, check);
        true
    }

    fn forget_changes(&mut self) {
        (self.picture, self.universe.past) = Default::default();
    }

    fn stamps(&mut self, gpu: &Gpu, request: StampRequest) -> Option<StampMap> {
        self.map_stamps(gpu, request)
    }
}
