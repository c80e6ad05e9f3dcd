//! Tests of reading and writing as a whole.

mod grids;
mod limits;
mod placement;
mod refusals;
mod round_trip;
mod series;
mod spellings;

use std::io::Write;

use flate2::Compression;
use flate2::write::GzEncoder;

use super::{OutputFormat, PatternFile, read};
use crate::life::Pattern;

fn parsed(bytes: impl AsRef<[u8]>) -> PatternFile {
    let bytes = bytes.as_ref();
    read(bytes).unwrap_or_else(|error| panic!("{:?}: {error}", String::from_utf8_lossy(bytes)))
}

fn refusal(bytes: impl AsRef<[u8]>) -> String {
    match read(bytes.as_ref()) {
        Ok(file) => panic!("{:?} gave {:?}", String::from_utf8_lossy(bytes.as_ref()), file.cells),
        Err(error) => error.to_string(),
    }
}

fn written(file: &PatternFile, name: &str) -> Vec<u8> {
    let (format, mut bytes) = (OutputFormat::from_name(name).unwrap(), Vec::new());
    format.check(file).unwrap();
    format.write(file, &mut bytes).unwrap();
    bytes
}

fn gzipped(bytes: impl AsRef<[u8]>) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::default());
    encoder.write_all(bytes.as_ref()).unwrap();
    encoder.finish().unwrap()
}

/// The cells, moved so that the least x and y are 0.
fn shape(cells: &Pattern) -> Pattern {
    cells
        .bounds()
        .map_or_else(Pattern::default, |live| cells.clone().translated(-live.left, -live.top))
}
