//! Several generations in one text, as pupils' programs print them.

use crate::formats::{Warning, read_printout, read_series};

const GRIDS: [[&str; 3]; 3] =
    [["....", "OOO.", "...O"], [".O..", ".OO.", ".OO."], ["....", "....", "...."]];

/// Each grid's generation and rows.
fn read(text: &str) -> Vec<(u64, Vec<String>)> {
    let files = read_series(text).unwrap_or_else(|error| panic!("{error} in\n{text}"));
    let grids = files.iter().map(|file| {
        let (area, live) = (file.drawn_grid().unwrap(), Vec::from_iter(file.cells.cells()));
        let row = |y| {
            (area.left..area.right())
                .map(|x| if live.contains(&(x, y)) { 'O' } else { '.' })
                .collect()
        };
        (file.generation, (area.top..area.bottom()).map(row).collect())
    });
    grids.collect()
}

/// `grid` and `row` have `{}` where their contents go, and `grid` has `{n}` for its number.
fn printed(
    grid: &str,
    between_rows: &str,
    row: &str,
    between_cells: &str,
    [dead, live]: [&str; 2],
) -> String {
    let cells =
        |text: &str| Vec::from_iter(text.chars().map(|c| if c == 'O' { live } else { dead }));
    let rows = |rows: [&str; 3]| rows.map(|it| row.replace("{}", &cells(it).join(between_cells)));
    let grids = (7..).zip(GRIDS).map(|(number, it): (u64, _)| {
        grid.replace("{n}", &number.to_string()).replace("{}", &rows(it).join(between_rows))
    });
    grids.collect()
}

#[test]
fn every_usual_way_to_print_gives_the_same_grids() {
    let titled = [
        "Generation {n}\n{}\n",
        "--- Génération n°{n} ---\n{}\n\nVivantes : 4\n",
        "gen{n}:\n\n{}\n",
        "{n}\n{}\n",
        "# Step {n} (4 alive)\n{}\n",
    ];
    let untitled = [
        "{}\n\n",
        "{}\n\n\n\n",
        "{}\n==========\n",
        "{}\n--------------------\n",
        "3 4\n{}\n",
        "\u{1b}[H\u{1b}[2J{}\n",
    ];
    let rows = [
        ("{}", "", [".", "O"]),
        ("{}", "", ["0", "1"]),
        ("{}", "", [".", "#"]),
        ("{}", "", ["-", "X"]),
        ("{}", "", [" ", "*"]),
        ("{}", "", ["⬜", "⬛"]),
        ("{}", "", [".", "\u{1b}[32m@\u{1b}[0m"]),
        ("{} ", " ", ["0", "1"]),
        ("  {}", " ", [".", "#"]),
        ("{}", ";", ["0", "1"]),
        ("{}", " ", ["0.0e+00", "1.0e+00"]),
        ("{}", " ", ["False", "True"]),
        ("|{}|", "", [" ", "#"]),
        ("| {} |", " | ", [" ", "X"]),
        ("[{}]", ", ", ["0", "1"]),
        ("[{}]", ", ", ["'.'", "'#'"]),
    ];
    for grid in titled.into_iter().chain(untitled) {
        for (row, between, symbols) in rows {
            let text = printed(grid, "\n", row, between, symbols);
            let (numbers, grids): (Vec<_>, Vec<_>) = read(&text).into_iter().unzip();
            assert_eq!(grids, GRIDS, "{text}");
            assert_eq!(numbers, if titled.contains(&grid) { [7, 8, 9] } else { [0; 3] }, "{text}");
        }
    }
    for text in [
        printed("[{}]\n", ", ", "[{}]", ", ", ["0", "1"]),
        printed("Generation {n}: [{}]\n", ", ", "[{}]", ", ", ["False", "True"]),
        printed("[{}]\n", "\n ", "[{}]", " ", ["0.", "1."]),
        printed("array([{}], dtype=int8)\n", ",\n       ", "[{}]", ", ", ["0", "1"]),
        printed("Tour {n}\r\n{}\r\n", "\r\n\r\n", "{}", "", [".", "O"]),
        printed("+-+-+-+-+\n{}\n+-+-+-+-+\n", "\n+-+-+-+-+\n", "|{}|", "|", [" ", "O"]),
        printed("x = 4, y = 3\n{}!\n", "$", "{}", "", ["b", "o"]),
    ] {
        assert_eq!(Vec::from_iter(read(&text).into_iter().map(|it| it.1)), GRIDS, "{text}");
    }
}

#[test]
fn a_start_with_no_number_is_as_far_from_the_next_as_that_is_from_the_third() {
    for (titles, numbers) in [
        ("Start|Generation 1|Generation 5", &[0, 1, 5][..]),
        ("Start|After 10 steps|After 20 steps", &[0, 10, 20]),
        ("Départ|Génération 2|Génération 3", &[1, 2, 3]),
        ("Before|After 4 generations", &[0, 4]),
    ] {
        let text = String::from_iter(titles.split('|').map(|title| format!("{title}\n.O\nO.\n")));
        assert_eq!(Vec::from_iter(read(&text).iter().map(|it| it.0)), numbers);
    }
}

#[test]
fn a_grid_that_is_cut_or_mistyped_is_refused_at_its_line() {
    for (text, message) in [
        ("...\nOOO\n...\n\n.O.\n.O.", "line 5: the grid that starts here has 2 rows"),
        ("...\nOOO\n...\n\n.O.\n.O\n.O.", "line 6: this row has 2 cells"),
        ("0000\n0110\n\n0120\n0110", "line 4: \"2\" is a third symbol"),
        ("Gen 0\n\n ###\n\nGen 1\n  #\n  #\n  #", "print a dot for each dead cell"),
        ("x = 3, y = 1\n3o!\nx = 3, y = 1, rule = B9\n3o!", "line 3"),
        ("", "empty"),
    ] {
        let error = read_series(text).unwrap_err().to_string();
        assert!(error.contains(message), "{error}");
    }
}

#[test]
fn a_third_grid_that_is_cut_is_left_out_with_a_warning() {
    for end in ["...", "...\nOOO\n..", "...\nOO"] {
        let files = read_series(&format!("...\nOOO\n...\n\n.O.\n.O.\n.O.\n\n{end}")).unwrap();
        assert_eq!((files.len(), &files[0].warnings[..]), (2, &[Warning::CutGrid(9)][..]), "{end}");
    }
}

#[test]
fn a_file_in_a_terminal_s_colours_is_text() {
    let text = printed("{}\n\n", "\n", "{}", "", [".", "\u{1b}[92m#\u{1b}[0m"]).repeat(4);
    assert_eq!(read_printout(text.as_bytes()).unwrap(), text);
}
