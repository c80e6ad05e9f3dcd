// Counts the live and the active cells in each block of a region, as totals or as shares. An
// invocation takes one strip.

#import common::grid::ALL
#import common::totals::pack_counts
#import read::region::{Region, STRIP_ROWS, lacks_rows, next_row, start_strip, strip, target_texel}

// A block has `1 << LEVEL` cells a side, and at least two.
const LEVEL = #{LEVEL}u;

const SIDE = 1u << LEVEL;
// Cells are first added up in fields of this many bits, side by side in a word.
const FIELD = min(SIDE, 8u);
const EVEN_FIELDS = ALL / ((1u << FIELD) + 1u);

@group(0) @binding(0) var<storage, read> parameters: Region;
#if HAS_TOTALS == true
@group(2) @binding(0) var counted: texture_storage_2d<r32uint, write>;
#else if HAS_FLOATS == true
@group(2) @binding(0) var counted: texture_storage_2d<rgba16float, write>;
#else
@group(2) @binding(0) var counted: texture_storage_2d<rgba8unorm, write>;
#endif

fn emit(block: vec2u, live: u32, marked: u32) {
    let counts = vec2f(vec2u(live, marked));
#if HAS_TOTALS == true
    textureStore(counted, target_texel(block), pack_counts(counts));
#else
    textureStore(counted, target_texel(block), vec4f(counts * (#{FULL}.0 / f32(SIDE * SIDE)), 0.0, 0.0));
#endif
}

// The even and the odd fields are summed in separate words, so that each has the bits of its
// neighbour to grow into:
//
//     row:   | f3 | f2 | f1 | f0 |
//     even:  |    f2   |    f0   |
//     odd:   |    f3   |    f1   |
struct Sums {
    even: vec4u,
    odd: vec4u,
}

fn add_row(sums: Sums, cells: vec4u) -> Sums {
    var v = cells - ((cells >> vec4u(1u)) & vec4u(0x55555555u));
    if FIELD >= 4u { v = (v & vec4u(0x33333333u)) + ((v >> vec4u(2u)) & vec4u(0x33333333u)); }
    if FIELD >= 8u { v = (v + (v >> vec4u(4u))) & vec4u(0x0f0f0f0fu); }
    return Sums(sums.even + (v & vec4u(EVEN_FIELDS)), sums.odd + ((v >> vec4u(FIELD)) & vec4u(EVEN_FIELDS)));
}

// The sum of the block `index` within each of the texel's four words. A block that is wider than a
// word has the whole word's.
fn block_sums(sums: Sums, index: u32) -> vec4u {
    if SIDE <= FIELD {
        let word = select(sums.even, sums.odd, (index & 1u) == 1u);
        return (word >> vec4u((index & ~1u) * FIELD)) & vec4u(ALL >> (32u - 2u * FIELD));
    }
    let halves = sums.even + sums.odd;
    let low = halves & vec4u(0xffffu);
    let high = halves >> vec4u(16u);
    return select(low + high, select(low, high, index == 1u), SIDE == 16u);
}

fn emit_row(first: vec2u, live: Sums, marked: Sums) {
    if SIDE <= 32u {
        let per_word = max(32u / SIDE, 1u);
        for (var i = 0u; i < per_word; i++) {
            let l = block_sums(live, i);
            let m = block_sums(marked, i);
            emit(first + vec2u(i, 0u), l.x, m.x);
            emit(first + vec2u(i + per_word, 0u), l.y, m.y);
            emit(first + vec2u(i + 2u * per_word, 0u), l.z, m.z);
            emit(first + vec2u(i + 3u * per_word, 0u), l.w, m.w);
        }
    } else {
        for (var i = 0u; i < 128u / SIDE; i++) {
            let words = vec4u(vec4u(0u, 32u, 64u, 96u) / SIDE == vec4u(i));
            emit(first + vec2u(i, 0u), dot(block_sums(live, 0u), words), dot(block_sums(marked, 0u), words));
        }
    }
}

@compute @workgroup_size(#{WORKGROUP})
fn main(@builtin(global_invocation_id) id: vec3u) {
    if id.x >= parameters.size.x {
        return;
    }
    start_strip(parameters, id.xy);
    for (var top = 0u; top < strip.rows; top += SIDE) {
        var live = Sums();
        var marked = Sums();
        while lacks_rows(top + SIDE) {
            let row = next_row();
            live = add_row(live, row.cells.cells);
            marked = add_row(marked, row.cells.cells & row.marks.cells);
        }
        emit_row(vec2u(id.x * 128u, id.y * STRIP_ROWS + top) / SIDE, live, marked);
    }
}
