// Fills a band of rows with a soup, one texel an invocation. The twin of `src/life/soup.rs`.
// The host declares SYMMETRY, numbered as there.

struct Sowing {
    keys: vec2u,
    // The soup's rectangle in the grid.
    corner: vec2u,
    size: vec2u,
    // A cell lives if its hash is at most this.
    max_hash: u32,
    first_row: u32,
}

@group(0) @binding(0) var<uniform> parameters: Sowing;
@group(2) @binding(0) var next_grid: texture_storage_2d_array<rgba32uint, write>;

// A copy, since lavapipe reads a uniform afresh, and slowly, at each use in a loop.
var<private> sowing: Sowing;

fn mix_bits(value: u32) -> u32 {
    var v = (value ^ (value >> 16u)) * 0x7feb352du;
    v = (v ^ (v >> 15u)) * 0x846ca68bu;
    return v ^ (v >> 16u);
}

fn first_read(a: vec2u, b: vec2u) -> vec2u {
    return select(b, a, a.y < b.y || (a.y == b.y && a.x < b.x));
}

// The first in reading order of the cells that must be equal to this one.
fn source(cell: vec2u) -> vec2u {
    let far = sowing.size - 1u - cell;
    let near = min(cell, far);
    switch SYMMETRY {
        case 1u: { return vec2u(near.x, cell.y); }
        case 2u: { return near; }
        case 3u: { return vec2u(max(near.x, near.y), min(near.x, near.y)); }
        case 4u: { return first_read(cell, far); }
        case 5u: {
            return first_read(first_read(cell, far), first_read(vec2u(far.y, cell.x), vec2u(cell.y, far.x)));
        }
        default: { return cell; }
    }
}

fn sown(x: u32, y: u32) -> u32 {
    let cell = source(vec2u(x, y)) ^ sowing.keys;
    return u32(mix_bits(mix_bits(cell.x) + mix_bits(cell.y)) <= sowing.max_hash);
}

@compute @workgroup_size(WORKGROUP)
fn main(@builtin(global_invocation_id) id: vec3u) {
    sowing = parameters;
    let column = sowing.corner.x / 128u + id.x;
    if column >= grid.width_texels {
        return;
    }
    let row = sowing.first_row + id.y;
    // Left of the soup this wraps around. Cells outside it are masked at the end.
    let left = column * 128u - sowing.corner.x;
    let y = row - sowing.corner.y;
    var cells = vec4u(0u);
    for (var bit = 0u; bit < 32u; bit++) {
        let x = left + bit;
        cells |= vec4u(sown(x, y), sown(x + 32u, y), sown(x + 64u, y), sown(x + 96u, y)) << vec4u(bit);
    }
    let to_left = -i32(left) - vec4i(0, 32, 64, 96);
    cells &= low_bits(to_left + i32(sowing.size.x)) & ~low_bits(to_left);
    textureStore(next_grid, vec2u(column, row_in_layer(row)), layer_of(row), cells);
}
