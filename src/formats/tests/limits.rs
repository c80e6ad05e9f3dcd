//! Small files that ask for too much, and huge patterns that ask for little.

use super::{gzipped, parsed, refusal, written};
use crate::formats::{OutputFormat, PatternFile};
use crate::life::{Pattern, Rule, Topology};

/// A macrocell file of this level, in which each node repeats the one before in these quarters.
fn tiled(leaf: &str, level: u32, quarters: [u32; 4]) -> String {
    let node = |level: u32| {
        let [nw, ne, sw, se] = quarters.map(|is_used| is_used * (level - 3));
        format!("{level} {nw} {ne} {sw} {se}\n")
    };
    format!("[M2]\n{leaf}\n{}", (4..=level).map(node).collect::<String>())
}

#[test]
fn numbers_past_the_limits_are_refused() {
    for text in [
        "x = 1, y = 1\n18446744073709551616o!",
        "x = 1, y = 1\n18446744073709551615bo!",
        "x = 1, y = 1\n18446744073709551615$o!",
        "x = 1, y = 1\n1152921504606846975b1152921504606846975bo!",
        "x = 1, y = 1\n1000000000000o!",
        "#CXRLE Pos=1152921504606846976,0\nx = 2, y = 1\n2o!",
        "#CXRLE Gen=18446744073709551616\nx = 1, y = 1\no!",
        "#Life 1.06\n-9223372036854775808 0",
        "#Life 1.06\n0 99999999999999999999999",
        "#Life 1.05\n#P 1152921504606846976 0\n.*",
    ] {
        assert!(refusal(text).contains("too large"), "{text}");
    }
}

#[test]
fn macrocell_files_beyond_the_coordinates_are_refused() {
    for text in [
        tiled(&"********$".repeat(8), 100, [1; 4]),
        tiled("*$", 62, [1, 0, 0, 0]),
        tiled("*$", 70, [1, 0, 0, 0]),
        tiled("*$", 500, [1, 0, 0, 0]),
    ] {
        assert!(refusal(&text).contains("too large"), "{text}");
    }
}

#[test]
fn a_huge_macrocell_file_stays_a_tree_and_no_other_format_spells_it_out() {
    for (text, population) in [
        (tiled(&"********$".repeat(8), 30, [1; 4]), 1 << 60),
        (tiled("*$", 19, [1; 4]), 1 << 32),
        (tiled("*$", 35, [1, 1, 0, 0]), 1 << 32),
        (tiled("**$**$", 60, [1; 4]), 1 << 116),
    ] {
        let mut file = parsed(&text);
        assert_eq!(file.cells.exact_population(), population);
        file.cells = file.cells.translated(-1_000_003, 77);
        let bytes = written(&file, "a.mc");
        assert!(bytes.len() < 20_000 && parsed(bytes).cells == file.cells, "{text}");
        for name in ["a.rle", "a.rle.gz", "a.lif", "a.cells", "a.csv", "a.json"] {
            let error = OutputFormat::from_name(name).unwrap().check(&file).unwrap_err();
            assert!(error.to_string().ends_with("write .mc instead"), "{name}: {error}");
        }
    }
}

#[test]
fn gzip_bombs_are_refused() {
    for (start, filler) in [
        ("", "\0"),
        ("", "\n"),
        ("", "#C\n"),
        ("x = 1, y = 1\n", "bo"),
        ("x = 1, y = 1\no!\n", "note\n"),
        ("x = 1, y = 1\n", &format!("{}\n", " ".repeat(1000))),
    ] {
        let member = gzipped(filler.repeat((1 << 22) / filler.len()));
        let message = refusal([gzipped(start), member.repeat(1000)].concat());
        assert!(message.contains("limit") || message.contains("binary"), "{filler:?}: {message}");
    }
}

#[test]
fn a_full_grid_of_the_largest_size_takes_little_room() {
    let file = parsed(format!("x = 100000, y = 100000\n{}!", "100000o$\n".repeat(100_000)));
    assert_eq!(file.cells.population(), 10_000_000_000);
    let file = parsed(tiled(&"********$".repeat(8), 15, [1; 4]));
    assert_eq!(file.cells.population(), 1 << 30);
}

#[test]
fn far_cells_are_written_by_the_formats_that_skip_space() {
    let far = 1 << 60;
    let cells = Pattern::from_iter([(-far, -far), (0, 0), (far, far)]);
    let file = PatternFile::positioned(cells, Rule::LIFE, Topology::Open, u64::MAX);
    for name in ["far.rle", "far.lif", "far.mc"] {
        assert_eq!(parsed(written(&file, name)).cells, file.cells, "{name}");
    }
    let error = OutputFormat::from_name("far.cells").unwrap().check(&file).unwrap_err();
    assert!(error.to_string().contains("write .rle or .mc"));
}

#[test]
fn cells_that_have_flown_out_of_reach_are_centred_so_that_they_read_back() {
    let near = Pattern::from_iter([(-1, 0), (0, 0), (1, 0)]);
    for (dx, dy) in [(1 << 60, 0), (0, -(1 << 60) - 1)] {
        let file =
            PatternFile::positioned(near.clone().translated(dx, dy), Rule::LIFE, Topology::Open, 0);
        for name in ["far.rle", "far.lif", "far.mc.gz"] {
            let warnings = OutputFormat::from_name(name).unwrap().check(&file).unwrap();
            assert!(
                warnings.len() == 1 && warnings[0].to_string().contains("centred"),
                "{warnings:?}"
            );
            assert_eq!(parsed(written(&file, name)).cells, near, "{name}");
        }
    }
}

#[test]
fn long_runs_are_written_as_a_few_macrocell_nodes_and_read_back() {
    for text in ["10000000000o!", "#CXRLE Pos=-77,3\n3b5000000001o2bo$o63b4000000000o!"] {
        let file = parsed(text);
        let bytes = written(&file, "a.mc");
        assert!(bytes.len() < 4000, "{text} takes {} bytes", bytes.len());
        assert_eq!(parsed(bytes).cells, file.cells, "{text}");
    }
}
