//! The change map of a world that has no bounds. It is made for each view, from some planes of the past.
//!
//! To keep a plane costs only the nodes that have changed, and to compare two blocks is to compare
//! their ids. So this memory is there at every zoom and every place.

use glam::UVec2;
use rustc_hash::FxHashMap;

use super::HashLifeEngine;
use crate::cpu::hashlife::{Id, Leaf, Nodes, PLANE, quarters_of};
use crate::engine::{BlockCheck, Cause, StampMap, StampRequest};
use crate::gpu::{Area, Gpu, Stamp};
use crate::life::Rect;

/// The most planes to keep. The older ones are thinned out.
const MAX_PLANES: usize = 40;
const LAYERS: u32 = 4;
/// Planes are compared in *tiles* of 8×8 blocks, which are one bit each. The smallest tile is a leaf.
const TILE_LEVELS: u32 = 3;
/// The present, in a stamp's count of ticks.
const NOW: u64 = Stamp::MAX_AGE / 2;

#[derive(Default)]
pub struct StampTexture {
    /// It only ever grows.
    texture: Option<wgpu::TextureView>,
    /// The map that it holds, and the present and the tick that this was made for.
    latest: Option<(StampMap, u64)>,
}

/// The same square at two checks, and the stamp for what differs.
type Change = ([Id; 2], u32);

struct Comparison<'a> {
    nodes: &'a Nodes,
    /// Whole tiles.
    place: Rect,
    level: u32,
    /// The stamps of all layers, in rows of `stride`.
    stamps: Vec<u32>,
    stride: usize,
    changed_blocks: FxHashMap<[Id; 2], u64>,
    /// For each square on the way down: its changes, the latest first.
    changes: Vec<Change>,
}

impl Comparison<'_> {
    /// Stamps a square, whose changes are those from index `first` on.
    fn compare(&mut self, square: Rect, first: usize) {
        let end = self.changes.len();
        if square.width == 1 << (self.level + TILE_LEVELS) {
            return self.stamp_tile(square, first);
        }
        for (index, quarter) in quarters_of(square).into_iter().enumerate() {
            if quarter.intersection(self.place).is_some() {
                for at in first..end {
                    let (pair, stamp) = self.changes[at];
                    let pair = pair.map(|id| self.nodes.quarters(id)[index]);
                    self.changes.extend((pair[0] != pair[1]).then_some((pair, stamp)));
                }
                if self.changes.len() > end {
                    self.compare(quarter, end);
                }
                self.changes.truncate(end);
            }
        }
    }

    fn stamp_tile(&mut self, tile: Rect, first: usize) {
        let [x, y] = [tile.left - self.place.left, tile.top - self.place.top]
            .map(|it| (it >> self.level) as usize);
        let mut unstamped = u64::MAX;
        for &(pair, stamp) in &self.changes[first..] {
            let compare =
                || changed_blocks(self.nodes, pair, self.level + TILE_LEVELS, TILE_LEVELS);
            let mut blocks = *self.changed_blocks.entry(pair).or_insert_with(compare) & unstamped;
            unstamped &= !blocks;
            while blocks != 0 {
                let bit = blocks.trailing_zeros() as usize;
                self.stamps[(y + bit / 8) * self.stride + x + bit % 8] = stamp;
                blocks &= blocks - 1;
            }
            if unstamped == 0 {
                break;
            }
        }
    }
}

/// The blocks in which two squares of this level differ, if there are 2^`depth` across. Bit 8y + x is
/// the block in column x and row y.
fn changed_blocks(nodes: &Nodes, [a, b]: [Id; 2], level: u32, depth: u32) -> u64 {
    if a == b || depth == 0 {
        return u64::from(a != b);
    }
    if level == Leaf::LEVEL {
        let (a, b, side) = (nodes.leaf(a), nodes.leaf(b), Leaf::SIDE >> depth);
        let block_row = |y: usize| {
            let changed = (y * side..(y + 1) * side).fold(0, |any, y| any | (a.row(y) ^ b.row(y)));
            let blocks = (0..1 << depth)
                .map(|x| u64::from(changed >> (x * side) & ((1 << side) - 1) != 0) << x);
            blocks.sum::<u64>() << (8 * y)
        };
        return (0..1 << depth).map(block_row).sum();
    }
    let (a, b) = (nodes.quarters(a), nodes.quarters(b));
    let quarter = |at: usize| {
        changed_blocks(nodes, [a[at], b[at]], level - 1, depth - 1)
            << ((at / 2 * 8 + at % 2) << (depth - 1))
    };
    (0..4).map(quarter).sum()
}

impl HashLifeEngine {
    /// Keeps the present plane.
    pub(super) fn remember(&mut self, check: BlockCheck) {
        let past = &mut self.universe.past;
        past.retain(|(earlier, _)| earlier.elapsed <= check.elapsed);
        past.push((check, self.universe.cells));
        if past.len() > MAX_PLANES {
            // The one to go is the one that leaves the least gap, for its age.
            let elapsed = |index: usize| past[index].0.elapsed;
            let gap = |index: &usize| {
                (elapsed(index + 1) - elapsed(index - 1)) as f64
                    / (check.elapsed - elapsed(index - 1) + 1) as f64
            };
            let index = (1..past.len() - 1).min_by(|a, b| gap(a).total_cmp(&gap(b))).unwrap_or(1);
            if past.remove(index).0.cause != Cause::Steps {
                past[index].0.cause = Cause::Other;
            }
        }
        self.picture.stamps.latest = None;
    }

    pub(super) fn map_stamps(&mut self, gpu: &Gpu, request: StampRequest) -> Option<StampMap> {
        let StampRequest { cells, level, elapsed, spans_history } = request;
        let past = &self.universe.past;
        let past = &past[..past.partition_point(|(check, _)| check.elapsed <= elapsed)];
        let interval = past.last_chunk().map(|[before, last]| last.0.elapsed - before.0.elapsed)?;
        let tick = 1 + if spans_history { elapsed / NOW } else { interval >> 10 };
        let level = (level as u32).clamp(Leaf::LEVEL - TILE_LEVELS, PLANE.width.ilog2() - 8);
        let place = cells.aligned(32 << level).intersection(PLANE)?;
        let kept = &mut self.picture.stamps;
        if let Some((map, _)) = kept.latest.as_ref().filter(|(map, made_at)| {
            (map.level, map.tick, *made_at) == (level, tick, elapsed) && map.place.contains(place)
        }) {
            return Some(map.clone());
        }

        let changes = past.array_windows().rev().filter_map(|&[(_, before), (check, after)]| {
            let age = ((elapsed - check.elapsed) / tick).min(NOW);
            let stamp = BlockCheck { elapsed: NOW - age, ..check }.stamp();
            (stamp != Stamp::NONE && before != after).then_some(([before, after], stamp.bits()))
        });
        let [across, down] = [place.width, place.height].map(|side| (side >> level) as usize);
        let size = UVec2::new(2 * across as u32, down as u32);
        if size.max_element() > gpu.device.limits().max_texture_dimension_2d {
            return None;
        }
        let mut comparison = Comparison {
            nodes: &self.universe.nodes,
            place,
            level,
            stamps: vec![0; 2 * across * down],
            stride: 2 * across,
            changed_blocks: FxHashMap::default(),
            changes: changes.collect(),
        };
        comparison.compare(PLANE, 0);

        let room = |texture: &wgpu::TextureView| {
            UVec2::new(texture.texture().width(), texture.texture().height())
        };
        let wanted = kept.texture.as_ref().map_or(size, |texture| room(texture).max(size));
        kept.texture.take_if(|texture| room(texture) != wanted);
        let format = wgpu::TextureFormat::R32Uint;
        let map = StampMap {
            texture: kept
                .texture
                .get_or_insert_with(|| gpu.canvas("stamps", wanted, format))
                .clone(),
            place,
            level,
            layers: LAYERS,
            layer_width: across as u32,
            now: Stamp::after(NOW),
            tick,
            interval,
        };
        fill_coarse_layers(&mut comparison.stamps, &map);
        gpu.upload(&map.texture, Area::at_origin(size), bytemuck::cast_slice(&comparison.stamps));
        Some(kept.latest.insert((map, elapsed)).0.clone())
    }
}

/// Gives each block the latest stamp of its quarters.
fn fill_coarse_layers(stamps: &mut [u32], map: &StampMap) {
    let stride = 2 * map.layer_width as usize;
    for layer in 1..map.layers {
        let [from, to] = [layer - 1, layer].map(|layer| map.first_column(layer) as usize);
        for y in 0..(stamps.len() / stride) >> layer {
            for x in 0..map.layer_width as usize >> layer {
                let at = 2 * y * stride + from + 2 * x;
                let quarters = [at, at + 1, at + stride, at + stride + 1].map(|at| stamps[at]);
                stamps[y * stride + to + x] = quarters.into_iter().fold(0, u32::max);
            }
        }
    }
}
