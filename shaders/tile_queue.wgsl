// What the three passes of a step share: the band of tiles, and the queue of those to be stepped.

struct Band {
    first_tile: u32,
    tile_count: u32,
    // A tile is stepped if one of these flags is set around it. Zero: all are, with no queue.
    wake_flags: u32,
    // Which of the two queue heads is in use.
    head: u32,
    // For `use_rule`.
    rule: u32,
}

@group(0) @binding(0) var<storage, read> band: Band;

// A queue head is the three numbers of an indirect dispatch, then the length of the queue.
const HEAD_WORDS = 4u;
const HEAD_LENGTH = 3u;
