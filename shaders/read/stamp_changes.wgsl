// Brings a change map up to date: compares each block of cells with a signature of what it held at
// the last check, and stamps those that differ. An invocation takes one strip.

#import common::grid::{ALL, OCCUPIED, grid, grid_tiles, load_texel, tile_index}
#import common::stamps::{Tag, tag_place}

// A block has `1 << LEVEL` cells a side.
const LEVEL = #{LEVEL}u;
// The number of layers, each with blocks twice as large as the one before. They lie side by side in
// the texture, and a block has the latest stamp of the smaller ones in it.
const LAYERS = #{LAYERS}u;
const STRIP_ROWS = #{STRIP_ROWS}u;
// The rows of cells that are folded into one row of signatures.
const FOLD = #{FOLD}u;

const SIDE = 1u << LEVEL;
const FIELD = min(SIDE, 32u);
// The lowest bit of each block in a word.
const FIELD_STARTS = ALL / (ALL >> (32u - FIELD));

struct Check {
    // These four are in strips. Adding `shift` to a strip of the grid gives its place in the map,
    // which wraps around at `map_size`.
    first: vec2u,
    shift: vec2u,
    map_size: vec2u,
    width: u32,
    // Zero to take signatures and stamp nothing.
    stamp: u32,
    // A strip is compared only if its tag has this number or the one before.
    number: u32,
    // Zero if the tiles' flags must not be used to skip empty tiles.
    trust_flags: u32,
    // The width of the first layer, in blocks.
    layer_width: u32,
    // The stamp for every block of a strip that cannot be compared, or zero to leave those alone.
    first_stamp: u32,
}

@group(0) @binding(0) var<storage, read> parameters: Check;
@group(2) @binding(0) var stamps: texture_storage_2d<r32uint, write>;
@group(2) @binding(1) var<storage, read_write> tags: array<Tag>;
@group(2) @binding(2) var<storage, read_write> signatures: array<vec4u>;

// A private copy of the parameters. Lavapipe would reload the buffer, slowly, at each use in a loop.
var<private> check: Check;

// Rotates the bits within each block by one, so that two equal rows do not cancel in a signature.
fn rotated(bits: vec4u) -> vec4u {
    let starts = vec4u(FIELD_STARTS);
    return ((bits << vec4u(1u)) & ~starts) | ((bits >> vec4u(FIELD - 1u)) & starts);
}

// Stamps the blocks of a layer that hold any of the `changed` cells of one texel, which starts at
// the cell `corner` of the map.
fn stamp_blocks(layer: u32, corner: vec2u, changed: vec4u, stamp: u32) {
    let level = LEVEL + layer;
    let origin = vec2u(2u * check.layer_width - ((2u * check.layer_width) >> layer), 0u);
    let side = min(1u << level, 32u);
    var words = select(vec4u(0u), changed, stamp != 0u);
    var left = 0u;
    while any(words != vec4u(0u)) {
        // Skip the words that are done, so that every turn of this loop stamps a block.
        if (words.x | words.y) == 0u {
            words = vec4u(words.zw, 0u, 0u);
            left += 64u;
        }
        if words.x == 0u {
            words = vec4u(words.yzw, 0u);
            left += 32u;
        }
        let bit = firstTrailingBit(words.x) & ~(side - 1u);
        words.x &= ~((ALL >> (32u - side)) << bit);
        textureStore(stamps, origin + ((corner + vec2u(left + bit, 0u)) >> vec2u(level)), vec4u(stamp));
    }
}

fn is_occupied(x: u32, top: u32, bottom: u32) -> bool {
    var flags = select(OCCUPIED, 0u, check.trust_flags != 0u);
    for (var y = top >> grid.tile_shift; y <= (bottom - 1u) >> grid.tile_shift; y++) {
        flags |= grid_tiles[tile_index(vec2u(x, y))];
    }
    return (flags & OCCUPIED) != 0u;
}

@compute @workgroup_size(#{WORKGROUP})
fn main(@builtin(global_invocation_id) id: vec3u) {
    check = parameters;
    if id.x >= check.width {
        return;
    }
    let strip = check.first + id.xy;
    let slot = (strip + check.shift) % check.map_size;
    let index = slot.y * check.map_size.x + slot.x;
    let tag = tags[index];
    let place = tag_place(strip + check.shift);
    let is_known = tag.place == place && check.number - (tag.check >> 1u) <= 1u;
    let top = strip.y * STRIP_ROWS;
    let bottom = min(top + STRIP_ROWS, grid.height);
    let stays_empty = is_known && (tag.check & 1u) == 0u && !is_occupied(strip.x, top, bottom);
    let stamp = select(check.first_stamp, check.stamp, is_known);

    var live = vec4u(0u);
    // What has changed in the last two rows of blocks, and in the last four.
    var in_two = vec4u(0u);
    var in_four = vec4u(0u);
    for (var row = 0u; row < select(STRIP_ROWS, 0u, stays_empty); row += SIDE) {
        var changed = select(vec4u(ALL), vec4u(0u), is_known);
        for (var part = row; part < row + SIDE; part += FOLD) {
            var signature = vec4u(0u);
            for (var y = top + part; y < min(top + part + FOLD, bottom); y++) {
                let cells = load_texel(strip.x, y);
                signature = rotated(signature) ^ cells;
                live |= cells;
            }
            let at = ((slot.y * STRIP_ROWS + part) / FOLD) * check.map_size.x + slot.x;
            changed |= signature ^ signatures[at];
            signatures[at] = signature;
        }
        let corner = slot * vec2u(128u, STRIP_ROWS) + vec2u(0u, row);
        in_two |= changed;
        in_four |= changed;
        let rows_done = (row >> LEVEL) + 1u;
        let layers = select(select(LAYERS, 2u, rows_done % 4u != 0u), 1u, rows_done % 2u != 0u);
        for (var layer = 0u; layer < min(layers, LAYERS); layer++) {
            stamp_blocks(layer, corner, select(select(in_four, in_two, layer == 1u), changed, layer == 0u), stamp);
        }
        in_two = select(in_two, vec4u(0u), rows_done % 2u == 0u);
        in_four = select(in_four, vec4u(0u), rows_done % 4u == 0u);
    }
    tags[index] = Tag(place, 2u * check.number + u32(any(live != vec4u(0u))));
}
