// Runs one soup under many rules, each on a torus of its own. The grid holds the soup.
//
// An invocation has one rule and one strip, which is a column of words of 32 cells. A dispatch is one
// stage for all of them: the start, one generation, or the count at the end. Generation n is kept in
// slot n % 3, so the last three are there to be compared.

#import common::grid::{ALL, grid, load_texel}

struct Stage {
    kind: u32,
    // The latest generation that has been computed.
    generation: u32,
    // The part of `rules` that is being run.
    first_rule: u32,
    rule_count: u32,
}

const START = 0u;
const STEP = 1u;

struct Reading {
    population: atomic<u32>,
    changed: atomic<u32>,
    // `active` is a reserved word.
    restless: atomic<u32>,
}

@group(0) @binding(0) var<storage, read> stage: Stage;
// Bits 0 to 8 are the births, and bits 9 to 17 the survivals.
@group(2) @binding(0) var<storage, read> rules: array<u32>;
@group(2) @binding(1) var<storage, read_write> words: array<u32>;
@group(2) @binding(2) var<storage, read_write> readings: array<Reading>;

fn strip_count() -> u32 {
    return (grid.width + 31u) / 32u;
}

// The bit of a strip's rightmost cell.
fn last_bit(strip: u32) -> u32 {
    return min(grid.width - 1u - 32u * strip, 31u);
}

// The index of a strip's top word. Each row is `rule_count` further on, so that adjacent invocations
// use adjacent words.
fn top_of(generation: u32, strip: u32, rule: u32) -> u32 {
    return ((generation % 3u) * strip_count() + strip) * grid.height * stage.rule_count + rule;
}

fn start(strip: u32, rule: u32) {
    for (var y = 0u; y < grid.height; y++) {
        let cells = load_texel(strip / 4u, y)[strip % 4u];
        for (var slot = 0u; slot < 3u; slot++) {
            words[top_of(slot, strip, rule) + y * stage.rule_count] = cells;
        }
    }
    atomicStore(&readings[rule].population, 0u);
    atomicStore(&readings[rule].changed, 0u);
    atomicStore(&readings[rule].restless, 0u);
}

// One row of a strip: the two bits of the sum of each cell and its neighbours in that row, and the
// cells. `tops` are those of the strip to the west, of this one, and of the one to the east.
fn row_sums(tops: vec3u, last_bits: vec2u, y: u32) -> vec3u {
    let at = tops + y * stage.rule_count;
    let cells = words[at.y];
    let west = (cells << 1u) | (words[at.x] >> last_bits.x);
    let east = (cells >> 1u) | (words[at.z] << last_bits.y);
    return vec3u(west ^ cells ^ east, (west & cells) | ((west ^ cells) & east), cells);
}

fn choose(off: u32, on: u32, bits: u32) -> u32 {
    return off ^ ((off ^ on) & bits);
}

// The next state of the cells whose 3×3 square has this sum, centre included.
fn fate(rule: u32, sum: u32, cells: u32) -> u32 {
    return choose(0u - ((rule >> sum) & 1u), 0u - ((rule >> (sum + 8u)) & 1u), cells);
}

// The same for an even sum and the next, between which `n1` chooses.
fn fates(rule: u32, sum: u32, cells: u32, n1: u32) -> u32 {
    return choose(fate(rule, sum, cells), fate(rule, sum + 1u, cells), n1);
}

// `n1` to `n8` are the bit planes of the sum of the three rows.
fn next_cells(rule: u32, a: vec3u, b: vec3u, c: vec3u) -> u32 {
    let n1 = a.x ^ b.x ^ c.x;
    let carry = (a.x & b.x) | ((a.x ^ b.x) & c.x);
    let n2 = (a.y ^ b.y) ^ (carry ^ c.y);
    let n4 = (a.y & b.y) ^ (carry & c.y) ^ ((a.y ^ b.y) & (carry ^ c.y));
    let n8 = a.y & b.y & carry & c.y;
    let low = choose(fates(rule, 0u, b.z, n1), fates(rule, 2u, b.z, n1), n2);
    let high = choose(fates(rule, 4u, b.z, n1), fates(rule, 6u, b.z, n1), n2);
    return choose(choose(low, high, n4), fates(rule, 8u, b.z, n1), n8);
}

fn advance(strip: u32, rule: u32) {
    let now = stage.generation;
    let west = (strip + strip_count() - 1u) % strip_count();
    let east = (strip + 1u) % strip_count();
    let tops = vec3u(top_of(now, west, rule), top_of(now, strip, rule), top_of(now, east, rule));
    let last_bits = vec2u(last_bit(west), last_bit(strip));
    let digits = rules[stage.first_rule + rule];
    let next = top_of(now + 1u, strip, rule);
    var above = row_sums(tops, last_bits, grid.height - 1u);
    var level = row_sums(tops, last_bits, 0u);
    for (var y = 0u; y < grid.height; y++) {
        let below = row_sums(tops, last_bits, select(0u, y + 1u, y + 1u < grid.height));
        let cells = next_cells(digits, above, level, below);
        words[next + y * stage.rule_count] = cells & (ALL >> (31u - last_bits.y));
        above = level;
        level = below;
    }
}

fn count(strip: u32, rule: u32) {
    let now = stage.generation;
    let tops = vec3u(top_of(now, strip, rule), top_of(now + 2u, strip, rule), top_of(now + 1u, strip, rule));
    var counts = vec3u(0u);
    for (var y = 0u; y < grid.height; y++) {
        let at = tops + y * stage.rule_count;
        counts += countOneBits(vec3u(words[at.x]) ^ vec3u(0u, words[at.y], words[at.z]));
    }
    atomicAdd(&readings[rule].population, counts.x);
    atomicAdd(&readings[rule].changed, counts.y);
    atomicAdd(&readings[rule].restless, counts.z);
}

@compute @workgroup_size(#{WORKGROUP})
fn main(@builtin(global_invocation_id) id: vec3u) {
    if id.x >= stage.rule_count {
        return;
    }
    if stage.kind == START {
        start(id.y, id.x);
    } else if stage.kind == STEP {
        advance(id.y, id.x);
    } else {
        count(id.y, id.x);
    }
}
