//! Pattern files and the library, through `info`, `convert`, `check`, `patterns` and `rules`.

mod check;
mod commands;
mod examples;
mod golly;

use std::collections::BTreeSet;

type Cells = BTreeSet<(i64, i64)>;

/// The cells of tidy RLE, moved so that the least x and y are 0. It shares no code with the reader.
fn shape_of_rle(text: &str) -> Cells {
    let (mut cells, mut x, mut y, mut count) = (Vec::new(), 0, 0, 0);
    for symbol in text.lines().filter(|line| !line.starts_with(['#', 'x'])).flat_map(str::chars) {
        if let Some(digit) = symbol.to_digit(10) {
            count = count * 10 + i64::from(digit);
            continue;
        }
        let length = std::mem::take(&mut count).max(1);
        match symbol {
            '$' => (x, y) = (0, y + length),
            'b' => x += length,
            'o' => {
                cells.extend((x..x + length).map(|x| (x, y)));
                x += length;
            }
            _ => assert_eq!(symbol, '!'),
        }
    }
    let left = cells.iter().map(|cell| cell.0).min().unwrap_or(0);
    cells.iter().map(|(x, y)| (x - left, y - cells[0].1)).collect()
}
