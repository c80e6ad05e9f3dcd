//! The list of built-in patterns, in the order in which they are shown.

pub struct Source {
    pub class: &'static str,
    pub name: &'static str,
    pub rle: &'static str,
}

macro_rules! sources {
    ($($class:literal: $($name:literal)*;)*) => {
        &[$($(Source {
            class: $class,
            name: $name,
            rle: include_str!(concat!("../../patterns/", $class, "/", $name, ".rle")),
        },)*)*]
    };
}

pub const SOURCES: &[Source] = sources! {
    "still-life": "block" "beehive" "loaf" "boat" "ship" "tub" "pond" "barge" "snake"
        "aircraft-carrier" "spiral" "fishhook";
    "oscillator": "blinker" "toad" "beacon" "clock" "phoenix" "pulsar" "mold" "octagon"
        "figure-eight" "koks-galaxy" "tumbler" "pentadecathlon" "queen-bee-shuttle"
        "twin-bees-shuttle" "gabriels-p138" "duoplet";
    "spaceship": "glider" "lightweight-spaceship" "middleweight-spaceship" "heavyweight-spaceship"
        "dart" "spider" "weekender" "loafer" "copperhead" "canada-goose" "cordership" "moon"
        "bomber" "rocket";
    "methuselah": "r-pentomino" "acorn" "diehard" "b-heptomino" "pi-heptomino" "thunderbird"
        "rabbits";
    "gun": "gosper-glider-gun" "simkin-glider-gun" "period-22-gun" "period-46-gun" "bi-gun"
        "rocket-gun";
    "puffer": "puffer-1" "puffer-train" "blinker-puffer" "space-rake" "switch-engine";
    "eater": "eater-1" "eater-2" "eater-5";
    "reflector": "snark" "boojum-reflector" "buckaroo" "bouncer";
    "replicator": "replicator" "parity-replicator";
    "logic-gate": "not-gate" "and-gate" "or-gate";
    "breeder": "breeder";
    "spacefiller": "spacefiller";
    "machine": "primer" "turing-machine" "ticker" "metapixel" "dead-metapixel";
};

/// Other names in common use, and the pattern that each stands for.
pub const ALIASES: &[(&str, &str)] = &[
    ("lwss", "lightweight-spaceship"),
    ("mwss", "middleweight-spaceship"),
    ("hwss", "heavyweight-spaceship"),
    ("gosper-gun", "gosper-glider-gun"),
    ("glider-gun", "gosper-glider-gun"),
    ("max", "spacefiller"),
    ("otca-metapixel", "metapixel"),
    ("prime-sieve", "primer"),
];
