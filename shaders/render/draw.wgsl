// The last pass: shades the counts under each pixel, adds the glow, and maps the light to the
// display's range. It covers only the grid, so the target must have been cleared to the colour
// outside it.
//
// Colours are in linear light, taken as the square of their sRGB values.

#import render::counts::{cell_under, counts, distance_outside, receive_counts, shares_at}
#import render::heat::{HeatCurve, heat_of}
#import render::quad::{Pixel, corner, even_noise, clamping, within_pane}

// One of the four below.
const SHADING = #{SHADING}u;
// One ink on the background.
const INK = 0u;
const DENSITY = 1u;
// Heat over ash.
const FIRE = 2u;
// Heat over the colours of the past.
const HISTORY = 3u;

// These parameters follow those of `counts.wgsl`.
struct Shading {
    background: vec3f,
    // How much sparse cells are brightened: see `lifted`.
    lift: f32,
    // The palette's colours.
    cool: vec3f,
    // For DENSITY, how far the colours follow the density. For HISTORY, how bright dead cells are.
    tint: f32,
    calm: vec3f,
    // 1 if a cell that is partly alive shrinks, and otherwise 0.
    swell: f32,
    glow: vec3f,
    // The radius of a cell's corners, as a share of its side.
    rounding: f32,
    hot: vec3f,
    // Turns a pixel into the texture coordinates of the glow, with `glow_scale_y`.
    glow_scale_x: f32,
    // The colour of the faintest heat.
    ember: vec3f,
    glow_scale_y: f32,
    curve: HeatCurve,
    // How far the fiercest heat goes from `hot` to white.
    whitening: f32,
    // The colours of the grid lines and of the area outside the grid. Alpha is their opacity.
    lines: vec4f,
    outside: vec4f,
    border: vec3f,
    // How much brighter a large cell is in its middle than at its edge.
    relief: f32,
}

@group(0) @binding(5) var soft_light: texture_2d<f32>;

var<private> look: Shading;

fn receive_shading(p: Pixel) {
    look = Shading(
        p.f.rgb, p.f.w, p.g.rgb, p.g.w, p.h.rgb, p.h.w, p.i.rgb, p.i.w, p.j.rgb, p.j.w, p.k.rgb, p.k.w,
        HeatCurve(p.l.x, p.l.y, p.l.z), p.l.w, p.m, p.n, p.o.rgb, p.o.w,
    );
}

@vertex
fn cover(@builtin(vertex_index) index: u32) -> Pixel {
    return corner(index);
}

// Brightens a sparse pixel. The curve is linear near zero, so an object gives the same light whether
// or not it straddles pixels.
fn lifted(share: f32) -> f32 {
    return look.lift * share / (1.0 + (look.lift - 1.0) * share);
}

// Calm cells: thin ash has the cool colour, and a solid area the calm one.
fn ash(ground: vec3f, share: f32) -> vec3f {
    let tone = lifted(saturate(share));
    return mix(mix(ground, look.cool, saturate(tone * 10.0)), look.calm, saturate((tone - 0.1) * (1.0 / 0.9)));
}

fn by_density(ground: vec3f, share: f32) -> vec3f {
    let reached = saturate((sqrt(share) - vec4f(0.0, 0.2, 0.42, 0.62)) * (1.0 / vec4f(0.2, 0.22, 0.2, 0.3)));
    let ramp = mix(mix(mix(mix(ground, look.cool, reached.x), look.calm, reached.y), look.glow, reached.z), look.hot, reached.w);
    return mix(mix(ground, look.hot, share), ramp, look.tint);
}

// The tone map. Heat is squeezed into the range from 0 to 1, and then runs through the palette as a
// fire does: embers, the glow at a heat of 2, the hot colour at 4, and towards white beyond.
fn burnt(cold: vec3f, heat: f32) -> vec3f {
    let tone = heat / (1.0 + heat);
    let reached = saturate((tone - vec4f(0.0, 0.15, 0.6667, 0.8)) * (1.0 / vec4f(0.4, 0.5167, 0.1333, 0.13)));
    let smouldering = mix(cold, look.ember, reached.x);
    let burning = mix(mix(smouldering, look.glow, reached.y * reached.y), look.hot, reached.z);
    return mix(burning, vec3f(1.0), reached.w * look.whitening);
}

// How much of a pixel a magnified cell covers. The gap between cells and their round corners fade in
// together with the grid lines.
fn cell_coverage(to_side: vec2f, live: f32) -> f32 {
    let shrunk = look.swell * (1.0 - live);
    let inset = (0.5 + 0.2 * look.rounding * counts.zoom) * look.lines.a + 0.45 * shrunk * counts.zoom;
    let radius = min((look.rounding * counts.zoom + 1.0) * look.lines.a + 0.4 * shrunk * counts.zoom, 0.5 * counts.zoom - inset);
    let covered = saturate(0.5 + radius - length(max(radius + inset - to_side, vec2f(0.0))));
    return mix(1.0, covered, saturate(look.lines.a + 4.0 * shrunk));
}

@fragment
fn main(input: Pixel) -> @location(0) vec4f {
    receive_counts(input);
    receive_shading(input);
#if IS_PANE == true
    let pixel = within_pane(input.position.xy);
#else
    let pixel = input.position.xy;
#endif
    let distance = select(-1.0, distance_outside(pixel), #{SHOWS_EDGE});
    var shares = shares_at(pixel).xy;
    var ground = look.background;
#if SHAPES_CELLS == true
    let to_side = (0.5 - abs(fract(cell_under(pixel)) - 0.5)) * counts.zoom;
    ground = mix(ground, look.lines.rgb, saturate(1.0 - min(to_side.x, to_side.y)) * look.lines.a);
    // A cell shines from its middle.
    let from_middle = 1.0 - 2.0 * to_side / counts.zoom;
    let dome = 1.0 + look.relief * (vec2f(0.1, 0.35) - vec2f(0.3, 0.5) * dot(from_middle, from_middle));
    shares *= cell_coverage(to_side, shares.x) * vec2f(max(dome.x, dome.y * shares.y), dome.y);
#endif
    shares *= saturate(0.5 - distance);

    var soft = vec4f(0.0);
#if HAS_GLOW == true
    soft = textureSampleLevel(soft_light, clamping, pixel * vec2f(look.glow_scale_x, look.glow_scale_y), 0.0);
#endif
#if SHADING == 0
    let colour = mix(ground, look.hot, lifted(shares.x));
#else if SHADING == 1
    let colour = by_density(ground, shares.x);
#else if SHADING == 2
    let colour = burnt(ash(ground, shares.x - shares.y) + soft.rgb, heat_of(shares.y, look.curve) + soft.a);
#else
    let tone = lifted(saturate(shares.x));
    // Dead cells have a dim shade of the place's colour. It is deepened too, as dim gold is mud.
    let size = abs(soft.rgb);
    let deep = mix(size / max(max(size.r, size.g), max(size.b, 1e-4)), vec3f(1.0), look.tint);
    let past = mix(ground, look.cool, tone) + soft.rgb * mix(look.tint * deep, vec3f(1.0), tone);
    let colour = burnt(past, heat_of(shares.y, look.curve) + soft.a);
#endif

#if SHOWS_EDGE == true
    // The border lies wholly outside the grid.
    let beyond = mix(look.outside.rgb, look.border, saturate(2.0 - distance));
    let light = mix(colour, beyond, saturate(0.5 + distance) * look.outside.a);
#else
    let light = colour;
#endif
    // Dithering breaks up the bands of a gradient. It is just under one level from end to end, so a
    // flat colour stays flat.
    let dither = select(0.0, (even_noise(pixel) - 0.5) * (0.9 / 255.0), #{HAS_GLOW} && distance < 0.0);
    return vec4f(sqrt(max(light, vec3f(0.0))) + dither, 1.0);
}
