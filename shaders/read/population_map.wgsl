// Counts the live cells of each square block of a grid and finds their bounds, one block an
// invocation. It may read only a sample of a block's rows.

#import common::grid::{ALL, OCCUPIED, grid, grid_tiles, load_texel, low_bits, tile_index}

struct MapLayout {
    // The map's top-left block and its width, in blocks.
    first_block: vec2u,
    columns: u32,
    // A block is `1 << block_shift` cells a side.
    block_shift: u32,
    // One row in so many is read, and stands for all of them. It is a power of two.
    row_stride: u32,
    // Zero if the tiles' flags are out of date.
    trust_flags: u32,
}

// The corners count from the block's top-left cell, with x in the low 16 bits and y in the high.
struct BlockTotals {
    population: u32,
    near_corner: u32,
    far_corner: u32,
}

@group(0) @binding(0) var<storage, read> map: MapLayout;
@group(2) @binding(0) var<storage, read_write> blocks: array<BlockTotals>;

const WORD_STARTS = vec4i(0, 32, 64, 96);

@compute @workgroup_size(#{WORKGROUP})
fn main(@builtin(global_invocation_id) id: vec3u) {
    if id.x >= map.columns {
        return;
    }
    let start = (map.first_block + id.xy) << vec2u(map.block_shift);
    let end = min(start + (1u << map.block_shift), vec2u(grid.width, grid.height));
    let tile_rows = 1u << grid.tile_shift;
    var population = 0u;
    var near = vec2u(ALL);
    var far = vec2u(0u);
    for (var x = start.x / 128u; x * 128u < end.x; x++) {
        let starts = i32(x * 128u) + WORD_STARTS;
        let in_block = low_bits(i32(end.x) - starts) & ~low_bits(i32(start.x) - starts);
        var columns = vec4u(0u);
        for (var top = start.y; top < end.y; top += max(tile_rows, map.row_stride)) {
            let flags = grid_tiles[tile_index(vec2u(x, top >> grid.tile_shift))];
            if map.trust_flags != 0u && (flags & OCCUPIED) == 0u {
                continue;
            }
            for (var y = top; y < min(top + tile_rows, end.y); y += map.row_stride) {
                let cells = load_texel(x, y) & in_block;
                let counts = countOneBits(cells);
                let count = counts.x + counts.y + counts.z + counts.w;
                let below = min(y + map.row_stride, end.y);
                population += count * (below - y);
                columns |= cells;
                near.y = min(near.y, select(ALL, y, count > 0u));
                far.y = max(far.y, select(0u, below, count > 0u));
            }
        }
        let is_occupied = columns != vec4u(0u);
        let lefts = select(vec4u(ALL), vec4u(starts) + firstTrailingBit(columns), is_occupied);
        let rights = select(vec4u(0u), vec4u(starts) + firstLeadingBit(columns) + 1u, is_occupied);
        near.x = min(near.x, min(min(lefts.x, lefts.y), min(lefts.z, lefts.w)));
        far.x = max(far.x, max(max(rights.x, rights.y), max(rights.z, rights.w)));
    }
    if population > 0u {
        blocks[id.y * map.columns + id.x] = BlockTotals(population, corner(near - start), corner(far - start));
    }
}

fn corner(offset: vec2u) -> u32 {
    return offset.x | (offset.y << 16u);
}
