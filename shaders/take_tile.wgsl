// Gives an invocation its tile of a band.

@group(2) @binding(1) var<storage, read_write> next_tiles: array<u32>;
@group(2) @binding(2) var<storage, read> queue: array<u32>;
@group(2) @binding(3) var<storage, read> heads: array<u32>;

const NO_TILE = 0xffffffffu;

fn take_tile(place: u32) -> u32 {
    if band.wake_flags == 0u {
        return select(NO_TILE, band.first_tile + place, place < band.tile_count);
    }
    if place < heads[band.head * HEAD_WORDS + HEAD_LENGTH] {
        return queue[place];
    }
    return NO_TILE;
}
