// `next_cells` for a rule that is known only at run time, so that changing it compiles nothing.

// For each neighbour count: all ones if a dead cell is born, and if a live cell fares otherwise.
var<private> fates: array<vec2u, 9>;

fn fate_bits(rule: u32, count: u32) -> vec2u {
    let born = (rule >> count) & 1u;
    return vec2u(0u) - vec2u(born, born ^ ((rule >> (count + 9u)) & 1u));
}

// Bits 0 to 8 are the births, and bits 9 to 17 the survivals.
fn use_rule(rule: u32) {
    fates = array<vec2u, 9>(
        fate_bits(rule, 0u), fate_bits(rule, 1u), fate_bits(rule, 2u),
        fate_bits(rule, 3u), fate_bits(rule, 4u), fate_bits(rule, 5u),
        fate_bits(rule, 6u), fate_bits(rule, 7u), fate_bits(rule, 8u),
    );
}

fn fate(bits: vec2u, c: vec4u) -> vec4u {
    return vec4u(bits.x) ^ (vec4u(bits.y) & c);
}

fn pick(off: vec4u, on: vec4u, bits: vec4u) -> vec4u {
    return off ^ ((off ^ on) & bits);
}

fn next_cells(w0: vec4u, w1: vec4u, s0: vec4u, s1: vec4u, e0: vec4u, e1: vec4u, c: vec4u) -> vec4u {
    let n0 = (w0 ^ e0) ^ s0;
    let carry = (w0 & e0) | ((w0 ^ e0) & s0);
    let sides = w1 ^ e1;
    let middle = carry ^ s1;
    let n1 = sides ^ middle;
    let n2 = (w1 & e1) ^ (carry & s1) ^ (sides & middle);
    let n3 = (w1 & e1) & (carry & s1);
    let low = pick(
        pick(fate(fates[0], c), fate(fates[1], c), n0),
        pick(fate(fates[2], c), fate(fates[3], c), n0),
        n1,
    );
    let high = pick(
        pick(fate(fates[4], c), fate(fates[5], c), n0),
        pick(fate(fates[6], c), fate(fates[7], c), n0),
        n1,
    );
    return pick(pick(low, high, n2), fate(fates[8], c), n3);
}
