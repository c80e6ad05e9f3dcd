// Fills level 0 of the clipmap with bits, where a cell is only live or not, and active or not. An
// invocation takes one strip.
//
// A texel stands for eight cells of a row. It holds the next two as well, so that any three cells
// side by side can be had with one load:
//
//   bits:   | 25 .. 16 |  9 .. 0 |
//   cells:  |  active  |  live   |       the leftmost in the lowest bit

#import read::look_ahead::Outlook
#import read::region::{Region, STRIP_ROWS, lacks_rows, next_row, start_strip, strip, target_texel}
#import step::rows::{Row, both}

@group(0) @binding(0) var<storage, read> parameters: Region;
@group(2) @binding(0) var packed: texture_storage_2d<r32uint, write>;

// The ten cells from `bit` on, in each of the texel's four words.
fn ten_cells(row: Row, bit: u32) -> vec4u {
    let spill = select(vec4u(0u), vec4u(row.cells.yzw, row.halo) << vec4u(8u), bit == 24u);
    return ((row.cells >> vec4u(bit)) | spill) & vec4u(0x3ffu);
}

@compute @workgroup_size(#{WORKGROUP})
fn main(@builtin(global_invocation_id) id: vec3u) {
    if id.x >= parameters.size.x {
        return;
    }
    start_strip(parameters, id.xy);
    for (var y = 0u; y < strip.rows; y++) {
        var row = Outlook();
        while lacks_rows(y + 1u) {
            row = next_row();
        }
        let first = target_texel(vec2u(id.x * 128u, id.y * STRIP_ROWS + y)) / vec2u(8u, 1u);
        for (var i = 0u; i < 4u; i++) {
            let texels = ten_cells(row.cells, 8u * i) | (ten_cells(both(row.cells, row.marks), 8u * i) << vec4u(16u));
            textureStore(packed, first + vec2u(i, 0u), vec4u(texels.x));
            textureStore(packed, first + vec2u(i + 4u, 0u), vec4u(texels.y));
            textureStore(packed, first + vec2u(i + 8u, 0u), vec4u(texels.z));
            textureStore(packed, first + vec2u(i + 12u, 0u), vec4u(texels.w));
        }
    }
}
