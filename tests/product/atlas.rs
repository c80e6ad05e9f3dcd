//! `lifescope atlas`.

use std::collections::{BTreeMap, BTreeSet};

use crate::support::Scratch;

/// The population and the changed cells of each rule.
fn table(text: &str) -> BTreeMap<&str, [u64; 2]> {
    let mut lines = text.lines();
    assert_eq!(lines.next(), Some("rule,population,changed"));
    let rows = lines.map(|line| {
        let [rule, population, changed] = Vec::from_iter(line.split(','))[..] else {
            panic!("{line}")
        };
        (rule, [population, changed].map(|number| number.parse().unwrap()))
    });
    rows.collect()
}

#[test]
fn every_rule_has_a_row_that_agrees_with_run_on_either_engine() {
    let scratch = Scratch::new();
    let soup = "--size 11x7 --density 20%:60% --seed 5 --generations 6";
    let text = scratch.stdout(&format!("atlas {soup} --engine cpu --output -"));
    let rows = table(&text);
    assert_eq!((rows.len(), text.lines().count()), (1 << 18, (1 << 18) + 1));
    for rule in ["B3/S23", "B/S", "B0/S8", "B0123478/S01234678", "B012/S3", "B1357/S02468"] {
        let run = scratch.json(&format!("run {soup} --rule {rule} --stats stats.csv"));
        let stats = scratch.read("stats.csv");
        let changes = stats.lines().last().unwrap().split(',').skip(2);
        let changed = changes.map(|count| count.parse::<u64>().unwrap()).sum();
        assert_eq!(rows[rule], [run["population"].as_u64().unwrap(), changed], "{rule}");
    }
    let on_gpu = scratch.command(&format!("atlas {soup} --engine gpu -o gpu.CSV -v")).output();
    assert!(String::from_utf8_lossy(&on_gpu.unwrap().stderr).contains("on the gpu engine"));
    assert!(scratch.read("gpu.CSV") == text);
}

#[test]
fn the_picture_is_a_map_of_many_colours_with_words_in_the_chosen_language() {
    let scratch = Scratch::new();
    let [english, french] = [("en", "Boils"), ("fr", "Bouillonne")].map(|(language, word)| {
        let arguments = format!("atlas --size 8 -n 8 --seed 1 --lang {language} -o map.png");
        assert!(scratch.stdout(&arguments).contains(word));
        image::open(scratch.path("map.png")).unwrap().into_rgb8()
    });
    let middle_row = |image: &image::RgbImage| {
        let y = image.height() * 3 / 4;
        Vec::from_iter((image.width() / 4..image.width() / 2).map(|x| image.get_pixel(x, y).0))
    };
    assert!(english != french && middle_row(&english) == middle_row(&french));
    assert!(BTreeSet::from_iter(middle_row(&english)).len() > 15);
}

#[test]
fn what_cannot_be_done_is_refused_before_any_work() {
    let scratch = Scratch::new();
    for (arguments, words) in [
        ("", &["--output"][..]),
        ("-o map.jpg", &["map.jpg", ".png or .csv"]),
        ("-o missing/map.png", &["missing/map.png"]),
        ("-o map.png --size 5000", &["5000x5000", "1024", "--size"]),
        ("-o map.png -n 1e12", &["262,144", "--generations"]),
        ("-o map.png --engine hashlife", &["torus", "--engine auto"]),
        ("-o map.png --density 2", &["--density"]),
    ] {
        scratch.assert_refused(&format!("atlas {arguments}"), words);
    }
}

#[cfg(unix)]
#[test]
fn ctrl_c_leaves_the_earlier_file() {
    use std::io::{BufRead, BufReader};
    let scratch = Scratch::new();
    scratch.write("map.csv", "earlier");
    let mut command = scratch.command("atlas -n 5000 --engine cpu --seed 1 -o map.csv -v");
    let mut child = command.stderr(std::process::Stdio::piped()).spawn().unwrap();
    let mut lines = BufReader::new(child.stderr.take().unwrap()).lines().map(Result::unwrap);
    lines.find(|line| line.contains("running every rule")).unwrap();
    std::process::Command::new("kill").args(["-INT", &child.id().to_string()]).status().unwrap();
    assert!(lines.any(|line| line.contains("nothing was saved")));
    assert_eq!(child.wait().unwrap().code(), Some(130));
    assert_eq!(scratch.read("map.csv"), "earlier");
}
