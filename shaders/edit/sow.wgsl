// Fills a band of rows with a soup. It must give the same cells as `src/life/soup.rs`. An
// invocation makes four texels, one above the other, which share the hashes of their columns.

#import common::grid::{grid, layer_of, load_texel, low_bits, row_in_layer}

// The index of a `Symmetry` of `src/life/soup.rs`.
const SYMMETRY = #{SYMMETRY}u;
// Whether the soup has no live cells, as when a rectangle is erased.
const EMPTY = #{EMPTY};
// Whether the density changes from left to right.
const HAS_GRADIENT = #{HAS_GRADIENT};
// Whether the cells around the soup are kept.
const KEEPS_SURROUNDINGS = #{KEEPS_SURROUNDINGS};

struct SoupBand {
    keys: vec2u,
    // The soup's rectangle in the grid.
    corner: vec2u,
    size: vec2u,
    // A cell lives if its hash is at most the first of these, plus the second for each column.
    max_hash: vec2u,
    // The band's first row, counted from the top of the soup.
    first_row: u32,
    padding: u32,
}

@group(0) @binding(0) var<storage, read> parameters: SoupBand;
@group(2) @binding(0) var next_grid: texture_storage_2d_array<rgba32uint, write>;

// A private copy of the parameters. Lavapipe would reload the buffer, slowly, at each use in a
// loop.
var<private> soup: SoupBand;

// All of `mix_bits` but its last step.
fn stir_bits(value: u32) -> u32 {
    let v = (value ^ (value >> 16u)) * 0x7feb352du;
    return (v ^ (v >> 15u)) * 0x846ca68bu;
}

fn mix_bits(value: u32) -> u32 {
    let v = stir_bits(value);
    return v ^ (v >> 16u);
}

// Returns x, y, and the sum of the hashes of that column and row. Hashing before a symmetry chooses
// among cells lets the compiler share the hashes between the cells of an invocation.
fn keyed(x: u32, y: u32) -> vec3u {
    return vec3u(x, y, mix_bits(x ^ soup.keys.x) + mix_bits(y ^ soup.keys.y));
}

fn first_read(a: vec3u, b: vec3u) -> vec3u {
    return select(b, a, (a.y < b.y) | ((a.y == b.y) & (a.x < b.x)));
}

// The cell whose hash decides this one: the first, in reading order, of its symmetric copies.
fn source(x: u32, y: u32) -> vec3u {
    let far = soup.size - 1u - vec2u(x, y);
    let near = min(vec2u(x, y), far);
    switch SYMMETRY {
        case 1u: { return keyed(near.x, y); }
        case 2u: { return keyed(near.x, near.y); }
        case 3u: { return select(keyed(near.x, near.y), keyed(near.y, near.x), near.x < near.y); }
        case 4u: { return first_read(keyed(x, y), keyed(far.x, far.y)); }
        case 5u: {
            let upright = first_read(keyed(x, y), keyed(far.x, far.y));
            return first_read(upright, first_read(keyed(far.y, x), keyed(y, far.x)));
        }
        default: { return keyed(x, y); }
    }
}

// Returns 1 if the cell's hash is above `max_hash`. Two shortcuts leave the result exact:
// - The mixer's last step XORs the high half into the low half. The low half matters only if
//   the high halves of the hash and of `max_hash` are equal, so that of `max_hash` is used.
// - Flipping both sign bits turns the comparison into a signed one, which is faster on CPUs.
fn is_dead(x: u32, y: u32) -> u32 {
    const SIGN = 0x80000000u;
    let max_hash = soup.max_hash.x + select(0u, soup.max_hash.y * x, HAS_GRADIENT);
    let hash = stir_bits(source(x, y).z) ^ ((max_hash >> 16u) ^ SIGN);
    return u32(bitcast<i32>(hash) > bitcast<i32>(max_hash ^ SIGN));
}

// Tests the cell at the same bit of each of a texel's four words.
fn are_dead(x: u32, y: u32) -> vec4u {
    return vec4u(is_dead(x, y), is_dead(x + 32u, y), is_dead(x + 64u, y), is_dead(x + 96u, y));
}

fn store(column: u32, y: u32, dead: vec4u, inside: vec4u) {
    if y < soup.size.y {
        let row = soup.corner.y + y;
        var cells = select(~dead & inside, vec4u(0u), EMPTY);
        if KEEPS_SURROUNDINGS {
            cells |= load_texel(column, row) & ~inside;
        }
        textureStore(next_grid, vec2u(column, row_in_layer(row)), layer_of(row), cells);
    }
}

@compute @workgroup_size(#{WORKGROUP})
fn main(@builtin(global_invocation_id) id: vec3u) {
    soup = parameters;
    let column = soup.corner.x / 128u + id.x;
    if column >= grid.width_texels {
        return;
    }
    // For a texel that starts left of the soup, this subtraction wraps around. That is harmless,
    // because cells outside the soup are masked off at the end.
    let left = column * 128u - soup.corner.x;
    let y = soup.first_row + 4u * id.y;
    var dead: array<vec4u, 4>;
    for (var done = 0u; done < select(32u, 0u, EMPTY); done++) {
        let x = left + 31u - done;
        dead[0] += dead[0] + are_dead(x, y);
        dead[1] += dead[1] + are_dead(x, y + 1u);
        dead[2] += dead[2] + are_dead(x, y + 2u);
        dead[3] += dead[3] + are_dead(x, y + 3u);
    }
    let to_left = -i32(left) - vec4i(0, 32, 64, 96);
    let inside = low_bits(to_left + i32(soup.size.x)) & ~low_bits(to_left);
    store(column, y, dead[0], inside);
    store(column, y + 1u, dead[1], inside);
    store(column, y + 2u, dead[2], inside);
    store(column, y + 3u, dead[3], inside);
}
