// Fills texels of a clipmap level from the same level of the count pyramid.

#import render::pyramid::load_counts

// The texels that one invocation writes, down a column.
const ROWS = #{ROWS}u;

struct Fill {
    corner: vec2u,
    size: vec2u,
    // The position of `corner` in the target texture, which wraps around.
    target_corner: vec2u,
    block_cells: f32,
    // What the target holds for a block that is full.
    full: f32,
}

@group(0) @binding(0) var<storage, read> parameters: Fill;
@group(2) @binding(0) var counts: texture_2d<u32>;
// The level of the pyramid that is two coarser than `counts`.
@group(2) @binding(1) var surroundings: texture_2d<u32>;
@group(2) @binding(2) var counted: texture_storage_2d<rgba16float, write>;

@compute @workgroup_size(#{WORKGROUP})
fn main(@builtin(global_invocation_id) id: vec3u) {
    let fill = parameters;
    if id.x >= fill.size.x {
        return;
    }
    let target_size = textureDimensions(counted);
    for (var y = id.y * ROWS; y < min((id.y + 1u) * ROWS, fill.size.y); y++) {
        let block = fill.corner + vec2u(id.x, y);
        let here = load_counts(counts, block);
        var shares = here / fill.block_cells;
        // An isolated object counts for more, or it would be too dim to see. In a uniform field,
        // however thin, a block holds 1/16 of the cells of the 4×4 blocks around it. A much larger
        // share means that it is alone.
        let around = max(load_counts(surroundings, block / 4u).x, 1.0);
        let is_sparse = 1.0 - smoothstep(0.004, 0.012, around / (16.0 * fill.block_cells));
        let loneliness = smoothstep(0.1, 0.35, here.x / around) * is_sparse;
        shares.x = max(shares.x, select(0.0, 0.004 + 0.26 * loneliness, here.x > 0.0));

        let at = fill.target_corner + vec2u(id.x, y);
        textureStore(counted, select(at, at - target_size, at >= target_size), vec4f(shares * fill.full, 0.0, 0.0));
    }
}
