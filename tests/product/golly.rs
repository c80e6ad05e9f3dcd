//! The shader against Golly, which carries on from the files that we write.

use crate::support::Scratch;

fn assert_agrees(world: &str, generations: u32) {
    let scratch = Scratch::new();
    scratch.run_on_gpu(&format!("{world} -n 0 -o first.rle"));
    scratch.run_on_gpu(&format!("{world} -n {generations} -o ours.rle"));
    scratch.bgolly(&format!("-q -q -m {generations} -o theirs.rle first.rle"));
    let ours = scratch.cells("ours.rle");
    assert!(!ours.is_empty() && ours == scratch.cells("theirs.rle"), "{world}");
}

#[test]
#[ignore = "needs bgolly: scripts/test runs it"]
fn bounded_soups_agree() {
    for rule in ["B3/S23", "B36/S125", "B3678/S34678", "B2/S"] {
        for grid in ["--size 333x201 --edges torus", "--size 256x131 --edges dead"] {
            assert_agrees(&format!("--seed 3 --density 0.45 --rule {rule} {grid}"), 211);
        }
    }
}

#[test]
#[ignore = "needs bgolly: scripts/test runs it"]
fn a_soup_agrees_while_it_settles_and_tiles_are_skipped() {
    assert_agrees("--seed 8 --size 1100x700", 9001);
}

#[test]
#[ignore = "needs bgolly: scripts/test runs it"]
fn open_worlds_agree_with_the_unbounded_plane() {
    assert_agrees("acorn", 5206);
    assert_agrees("gosper-glider-gun", 3001);
    assert_agrees("--seed 4 --size 300x200 --edges open", 2500);
    assert_agrees("--seed 4 --size 20 --edges open --rule seeds", 700);
}
