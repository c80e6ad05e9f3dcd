//! Golly opens what Lifescope writes, and the other way round.

use super::shape_of_rle;
use crate::support::Scratch;

/// A random pattern away from the origin, as Life 1.06.
fn soup(seed: u64) -> String {
    let mut rng = fastrand::Rng::with_seed(seed);
    let cells = (0..3000).map(|_| format!("{} {}\n", rng.i32(-150..20), rng.i32(-9..70)));
    format!("#Life 1.06\n#N A soup\n#C With a comment.\n{}", cells.collect::<String>())
}

#[test]
#[ignore = "needs bgolly: scripts/test runs it"]
fn golly_gets_the_same_cells_from_every_format() {
    let scratch = Scratch::new();
    scratch.write("soup.lif", soup(1));
    scratch.write("empty.rle", "x = 0, y = 0\n!");
    scratch.write("bare.rle", "o2$3bo!");
    for source in ["soup.lif", "empty.rle", "bare.rle", "breeder", "rocket-gun"] {
        let expected = shape_of_rle(&scratch.stdout(&format!("convert {source} -")));
        for extension in ["rle", "cells", "lif", "mc", "rle.gz", "cells.gz", "lif.gz", "mc.gz"] {
            scratch.stdout(&format!("convert {source} ours.{extension}"));
            scratch.bgolly(&format!("-a HashLife -m 0 -o golly.rle ours.{extension}"));
            assert_eq!(
                shape_of_rle(&scratch.read("golly.rle")),
                expected,
                "{source} as {extension}"
            );
        }
    }
}

#[test]
#[ignore = "needs bgolly: scripts/test runs it"]
fn position_rule_grid_and_generation_survive_a_visit_to_golly() {
    let scratch = Scratch::new();
    scratch.write("soup.lif", soup(2));
    let rle = scratch.stdout("convert soup.lif -");
    scratch
        .write("start.rle", rle.replace("Gen=0", "Gen=41").replace("B3/S23", "B36/S23:T400,300"));
    let facts = |name: &str| {
        let info = scratch.json(&format!("info {name}"));
        let fields = ["top_left", "rule", "grid", "generation"].map(|field| info[field].clone());
        (fields, shape_of_rle(&scratch.stdout(&format!("convert {name} -"))))
    };
    for name in ["ours.rle", "ours.mc"] {
        scratch.stdout(&format!("convert start.rle {name}"));
        scratch.bgolly(&format!("-a HashLife -m 0 -o golly.mc.gz {name}"));
        assert_eq!(facts("golly.mc.gz"), facts("start.rle"), "{name}");
    }
}
