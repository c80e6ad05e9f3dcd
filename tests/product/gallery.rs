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

#[test]
fn the_page_has_each_scenes_picture_and_a_command_that_fills_the_frame() {
    let (scratch, docs) =
        (Scratch::new(), std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("docs"));
    let page = std::fs::read_to_string(docs.join("gallery.md")).unwrap();
    for scene in scratch.json("scenes").as_array().unwrap() {
        let [name, options] = ["name", "options"].map(|field| scene[field].as_str().unwrap());
        let command = format!("record {options} \\\n    --start {} ", scene["pictured_at"]);
        assert!(
            page.replace('\r', "").contains(&command),
            "{name} has changed: run scripts/gallery"
        );
        assert!(docs.join(format!("gallery/{name}.jpg")).exists(), "{name}");
        assert!(options.contains("--zoom fill"), "{name}");
        // The world's options come first. They must give a world that lives.
        let world = options.split(" --zoom").next().unwrap();
        let generations = scene["pictured_at"].as_u64().unwrap().min(300);
        let report = scratch.json(&format!("run {world} --engine cpu -n {generations}"));
        assert!(report["population"].as_u64().unwrap() > 200, "{name}");
    }
}
