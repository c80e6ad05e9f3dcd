// Fills level 0 of the clipmap with a texel for each cell, where cells have a past or are in motion.
// An invocation takes one strip.
//
// Between two generations, a cell that is being born or dying counts as partly alive.

#import common::grid::real_cells
#import common::stamps::{GUESSED, Tag, ages, tag_place}
#import read::look_ahead::Outlook
#import read::region::{Region, STRIP_ROWS, lacks_rows, next_row, start_strip, strip, target_texel}

// Whether the change map of single cells is bound.
const REMEMBERS = #{REMEMBERS};
// Whether a cell counts as active by how young it is.
const SHOWS_AGE = #{SHOWS_AGE};
const MAP_STRIP_ROWS = #{MAP_STRIP_ROWS}u;

// In so many generations, a cell's youth and the trail of its last change fall to 1/e.
const YOUTH = 2.2;
const TRAIL = select(20.0, 7.0, SHOWS_AGE);
// The age of an active cell whose past is not known.
const GUESSED_AGE = 3.0;

struct Cells {
    region: Region,
    // As `shift` and `map_size` in `shaders/read/stamp_changes.wgsl`.
    map_shift: vec2u,
    map_size: vec2u,
    // The number of the map's latest check, and the stamp of the present generation.
    check: u32,
    now: u32,
    // How far the cells are on their way to the next generation, from 0 to 1.
    transition: f32,
}

@group(0) @binding(0) var<storage, read> parameters: Cells;
@group(2) @binding(0) var counted: texture_storage_2d<rgba8unorm, write>;
#if REMEMBERS == true
@group(2) @binding(1) var stamps: texture_2d<u32>;
@group(2) @binding(2) var<storage, read> tags: array<Tag>;
#endif

fn bits(words: vec4u, bit: u32) -> vec4f {
    return vec4f(vec4i((words >> vec4u(bit)) & vec4u(1u)));
}

@compute @workgroup_size(#{WORKGROUP})
fn main(@builtin(global_invocation_id) id: vec3u) {
    let given = parameters;
    if id.x >= given.region.size.x {
        return;
    }
    start_strip(given.region, id.xy);
#if REMEMBERS == true
    let place = vec2u(strip.column, strip.top / MAP_STRIP_ROWS) + given.map_shift;
    let slot = place % given.map_size;
    let tag = tags[slot.y * given.map_size.x + slot.x];
    let is_mapped = tag.place == tag_place(place) && tag.check >> 1u == given.check;
    let map_corner = slot * vec2u(128u, MAP_STRIP_ROWS) + vec2u(0u, strip.top % MAP_STRIP_ROWS);
#endif

    for (var y = 0u; y < strip.rows; y++) {
        var row = Outlook();
        while lacks_rows(y + 1u) {
            row = next_row();
        }
        let next = row.next & real_cells(strip.column);
        let first = target_texel(vec2u(id.x * 128u, id.y * STRIP_ROWS + y));
        // Each turn takes one cell of each of the texel's four words.
        for (var bit = 0u; bit < 32u; bit++) {
            var stamp = vec4u(given.now | GUESSED);
#if REMEMBERS == true
            let at = map_corner + vec2u(bit, y);
            let stored = vec4u(
                textureLoad(stamps, at, 0).x, textureLoad(stamps, at + vec2u(32u, 0u), 0).x,
                textureLoad(stamps, at + vec2u(64u, 0u), 0).x, textureLoad(stamps, at + vec2u(96u, 0u), 0).x,
            );
            stamp = select(stamp, stored, is_mapped);
#endif
            let was = bits(row.cells.cells, bit);
            let will_be = bits(next, bit);
            let live = mix(was, will_be, given.transition);
            let age = abs(ages(stamp, given.now)) + given.transition;
            var heat = bits(row.marks.cells, bit);
            var recency = select(vec4f(1.0), exp(-age / TRAIL), REMEMBERS);
            if SHOWS_AGE {
                let is_guessed = (stamp & vec4u(GUESSED)) != vec4u(0u);
                let youth = select(exp(-age / YOUTH), heat * exp(-(age + GUESSED_AGE) / YOUTH), is_guessed);
                heat = select(youth, vec4f(1.0), was == vec4f(0.0));
                recency = select(recency, vec4f(0.0), is_guessed);
            }
            heat *= live;
            recency = mix(recency, vec4f(1.0), abs(live - was));
            textureStore(counted, first + vec2u(bit, 0u), vec4f(live.x, heat.x, recency.x, 0.0));
            textureStore(counted, first + vec2u(bit + 32u, 0u), vec4f(live.y, heat.y, recency.y, 0.0));
            textureStore(counted, first + vec2u(bit + 64u, 0u), vec4f(live.z, heat.z, recency.z, 0.0));
            textureStore(counted, first + vec2u(bit + 96u, 0u), vec4f(live.w, heat.w, recency.w, 0.0));
        }
    }
}
