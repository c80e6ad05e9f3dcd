//! What the fuzz targets check: no input panics, and whatever is read can be written and read back.
//!
//! The program's modules are private, so they are compiled in here by path.

#![allow(dead_code, unused_imports, reason = "the program uses the rest of these modules")]

#[path = "../../src/formats/mod.rs"]
mod formats;
#[path = "../../src/life/mod.rs"]
mod life;

use formats::{OutputFormat, PatternFile};
use life::rule_text::FileRule;
use life::{Pattern, Rect};

/// Writing more than this would only slow the search down.
const MAX_CELLS: u64 = 20_000;

pub fn check_file(start: &[u8], rest: &[u8]) {
    let file = match formats::read(&[start, rest].concat()[..]) {
        Ok(file) => file,
        Err(error) => return assert!(!error.to_string().contains(char::is_control)),
    };
    let live = file.cells.bounds().unwrap_or(Rect::centred(0, 0));
    if file.cells.population() > MAX_CELLS {
        return;
    }
    for name in ["a.rle", "a.lif", "a.mc"] {
        assert_eq!(write_and_read(&file, name), file.cells, "{name}");
    }
    if live.width.saturating_mul(live.height) <= MAX_CELLS {
        let cells = write_and_read(&file, "a.cells");
        let moved = cells.bounds().unwrap_or(live);
        assert_eq!(cells.translated(live.left - moved.left, live.top - moved.top), file.cells);
    }
}

fn write_and_read(file: &PatternFile, name: &str) -> Pattern {
    let (format, mut bytes) = (OutputFormat::from_name(name).unwrap(), Vec::new());
    format.check(file).unwrap();
    format.write(file, &mut bytes).unwrap();
    let back = formats::read(&bytes[..]).unwrap_or_else(|error| panic!("{name}: {error}"));
    assert_eq!(back.rule_and_grid(), file.rule_and_grid(), "{name}");
    back.cells
}

pub fn check_rule(text: &str) {
    if let Ok(FileRule { rule, grid, .. }) = text.parse() {
        let spelling = PatternFile::positioned(Pattern::default(), rule, grid, 0).rule_and_grid();
        let again: FileRule = spelling.parse().unwrap();
        assert_eq!((again.rule, again.grid), (rule, grid));
    }
}
