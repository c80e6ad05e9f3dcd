// Exposes activity: turns a pixel's share of active cells into *heat*, which is light with no colour
// yet and no upper limit. `src/render/exposure.rs` chooses the curve.

struct HeatCurve {
    // The share that gives no heat.
    black: f32,
    // The heat is `linear * x + square * x²`, where x is the share above `black`.
    linear: f32,
    square: f32,
}

fn heat_of(share: f32, curve: HeatCurve) -> f32 {
    let above = max(share - curve.black, 0.0);
    return above * (curve.linear + above * curve.square);
}
