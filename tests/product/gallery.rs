//! `lifescope scenes`, the gallery's page, and what the commands say about a soup.

use crate::support::Scratch;

#[test]
fn a_scene_is_refused_if_it_is_unknown_or_given_with_another_world() {
    let scratch = Scratch::new();
    scratch.assert_refused("--scene choral", &["--scene", "coral"]);
    scratch.assert_refused("--scene coral --size 100", &["--scene", "--size"]);
    scratch.assert_refused("--scene spacefiller --loop", &["--loop", "pattern"]);
    scratch.assert_refused("--zoom near", &["--zoom", "subject"]);
    assert!(scratch.stdout("scenes").contains("lifescope --scene NAME"));
}

#[test]
fn run_and_record_keep_their_default_soup_and_mention_a_better_one() {
    let scratch = Scratch::new();
    let advice = |arguments: &str| {
        let output = scratch.command(&format!("{arguments} --seed 1")).output().unwrap();
        assert!(output.status.success(), "{arguments}");
        String::from_utf8(output.stderr).unwrap()
    };
    for command in ["run -n 0", "record --frames 1 --resolution 16 --force -o out"] {
        let said = advice(&format!("{command} --size 100 --rule anneal"));
        assert!(said.contains("50% that suits Anneal, add: --density auto"), "{said}");
    }
    for quiet in ["--rule anneal --density 25%", "--rule highlife", "--symmetry mirror8"] {
        assert_eq!(advice(&format!("run -n 0 --size 100 {quiet}")), "");
    }
    assert!(advice("run -n 0 --size 160x90 --symmetry mirror8").contains("--size 160\n"));
    let population = |options| {
        scratch.json(&format!("run -n 0 --size 100 --seed 1 {options}"))["population"].take()
    };
    assert_eq!(population("--rule anneal"), population("--density 25%"));
}
