// The formats of a change map, which says when each block of cells last changed.
//
// A block's *stamp* is zero if it was never seen to change. Otherwise:
//
//   bits:  | 31 .. 1                                       | 0       |
//          | generations since the map began, counted from 1 | GUESSED |
//
// The map is filled by *strips*, each one texel wide. A map that is smaller than the grid wraps
// around, so a strip has a tag, which says whose stamps it holds and when they were last checked.

// The change was an edit or a jump, or the block has only just come into the map. It leaves no trail.
const GUESSED = 1u;

struct Tag {
    // The low 16 bits of the strip's column and row.
    place: u32,
    // Twice the number of the check, plus one if the strip held a live cell.
    check: u32,
}

fn tag_place(strip: vec2u) -> u32 {
    return (strip.x & 0xffffu) | (strip.y << 16u);
}

// The generations from each stamp to the stamp `now`. They are negative after going back in time.
fn ages(stamps: vec4u, now: u32) -> vec4f {
    return vec4f(vec4i(i32(now >> 1u)) - vec4i(stamps >> vec4u(1u)));
}
