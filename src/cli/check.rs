//! `lifescope check`: where a Life program of one's own goes wrong.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::anyhow;

use super::failure::bad_input;
use super::files::{load_pattern, load_series};
use super::terminal::{Stdout, print_json};
use super::values::one_of;
use crate::analysis::diagnosis::{self, Diagnosis, Fault, Generation, Step};
use crate::analysis::{Board, Square, wording};
use crate::life::{Edges, Rule};
use crate::locale::{Language, tr};

pub const EXAMPLES: &str = "Examples:\n  python3 life.py | lifescope check -\n  \
                            lifescope check before.txt after.txt --edges torus";
/// The most cells of a grid, times generations.
const MAX_CELLS: u64 = 4_000_000;
/// A larger grid is drawn only around the wrong cell.
const MAX_DRAWN_SIDE: u32 = 10;

#[derive(clap::Args)]
pub struct Args {
    /// One file, or - for standard input, with blank lines or titles between the grids. Or a file
    /// for each generation, in order
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// The rule that the program should follow [default: the file's, or Life]
    #[arg(long)]
    rule: Option<Rule>,
    /// What should lie beyond the border [default: the file's, or else whichever fits better]
    #[arg(long, value_parser = one_of(&[("dead", Edges::Dead), ("torus", Edges::Torus)]))]
    edges: Option<Edges>,
    /// The language of the answer [default: the system's]
    #[arg(long, value_parser = one_of(&Language::ALL))]
    lang: Option<Language>,
    /// Print one JSON object, in English
    #[arg(long)]
    json: bool,
}

#[derive(serde::Serialize)]
struct Report {
    correct: bool,
    inconclusive: bool,
    rule: String,
    edges: String,
    width: u32,
    height: u32,
    generations: Vec<u64>,
    mistake: Option<Mistake>,
    causes: Vec<Cause>,
}

#[derive(serde::Serialize)]
struct Mistake {
    generation: u64,
    wrong_cells: usize,
    cell: String,
    column: u32,
    row: u32,
    before: bool,
    expected: bool,
    neighbours: Vec<String>,
    reason: String,
}

#[derive(serde::Serialize)]
struct Cause {
    faults: Vec<&'static str>,
    text: String,
}

pub fn execute(args: &Args) -> anyhow::Result<()> {
    let language =
        if args.json { Language::English } else { args.lang.unwrap_or_else(Language::of_system) };
    let files = match &args.files[..] {
        [path] => load_series(path)?,
        paths => paths.iter().map(|path| load_pattern(path)).collect::<Result<_, _>>()?,
    };
    let mut grids = diagnosis::generations_of(&files, MAX_CELLS)
        .map_err(|why| bad_input(anyhow!(language.say(&why.phrase()))))?;
    let rule = args.rule.or(files.iter().find_map(|file| file.rule)).unwrap_or(Rule::LIFE);
    let edges = args.edges.or(files.iter().find_map(|file| file.edges()));
    let found = match edges {
        Some(edges) => {
            grids.iter_mut().for_each(|grid| grid.board.wraps = edges == Edges::Torus);
            diagnosis::diagnose(&grids, rule)
        }
        None => diagnosis::diagnose_with_any_edges(&mut grids, rule),
    };
    if args.json {
        print_json(&report(&found, &grids))?;
    } else {
        let scope = wording::scope(rule, grids[0].board.topology(), language);
        let guessed = edges.is_none().then(|| tr!(language, "diagnosis-edges-guessed"));
        writeln!(Stdout, "{}", format!("{scope}. {}", guessed.unwrap_or_default()).trim_end())?;
        describe(&found, &grids, language, &mut Stdout)?;
    }
    match found.mistake {
        Some((index, _)) => {
            Err(anyhow!(tr!(language, "diagnosis-failed", generation = grids[index].number)))
        }
        None => Ok(()),
    }
}

fn live_neighbours(board: &Board, square: Square) -> Vec<String> {
    board.neighbours(square).filter(|&it| board.is_alive(it)).map(|it| it.to_string()).collect()
}

fn report(found: &Diagnosis, grids: &[Generation]) -> Report {
    let (board, rule) = (&grids[0].board, found.rule);
    let mistake = found.mistake.as_ref().map(|(index, Step { before, expected, wrong })| Mistake {
        generation: grids[*index].number,
        wrong_cells: wrong.len(),
        cell: wrong[0].to_string(),
        column: wrong[0].column,
        row: wrong[0].row,
        before: before.is_alive(wrong[0]),
        expected: expected.is_alive(wrong[0]),
        neighbours: live_neighbours(before, wrong[0]),
        reason: diagnosis::explain_change(before, wrong[0], rule, Language::English),
    });
    let text = |fault: &Fault| fault.text(rule, board.wraps, Language::English);
    let causes = found.causes.iter().map(|faults| Cause {
        faults: faults.iter().map(|fault| fault.id()).collect(),
        text: Vec::from_iter(faults.iter().map(text)).join(" "),
    });
    Report {
        correct: mistake.is_none(),
        inconclusive: found.is_inconclusive,
        rule: rule.to_string(),
        edges: board.topology().edges().to_string(),
        width: board.size().width,
        height: board.size().height,
        generations: grids.iter().map(|grid| grid.number).collect(),
        mistake,
        causes: causes.collect(),
    }
}

fn describe(
    found: &Diagnosis,
    grids: &[Generation],
    language: Language,
    out: &mut impl Write,
) -> io::Result<()> {
    writeln!(out, "{}", found.verdict(grids, language))?;
    if let Some((index, Step { before, expected, wrong })) = &found.mistake {
        let (square, number) = (wrong[0], grids[*index].number - 1);
        let boards = [
            (tr!(language, "lesson-generation", number), before),
            (tr!(language, "diagnosis-expected"), expected),
            (tr!(language, "diagnosis-yours"), &grids[*index].board),
        ];
        writeln!(out)?;
        print_side_by_side(boards.map(|(title, board)| picture(title, board, square)), out)?;
        if number != grids[index - 1].number {
            writeln!(out, "{}", tr!(language, "diagnosis-computed", generation = number))?;
        }
        writeln!(out, "{}", diagnosis::explain_change(before, square, found.rule, language))?;
        let names = live_neighbours(before, square).join(", ");
        if !names.is_empty() {
            writeln!(out, "{}", tr!(language, "diagnosis-live-neighbours", names))?;
        }
        writeln!(out)?;
    }
    found.advice(grids[0].board.wraps, language).iter().try_for_each(|line| writeln!(out, "{line}"))
}

/// The lines of a board with its letters and numbers, and with one square in brackets.
fn picture(title: String, board: &Board, marked: Square) -> Vec<String> {
    let size = board.size();
    let reach = if size.width.max(size.height) > MAX_DRAWN_SIDE { 3 } else { MAX_DRAWN_SIDE };
    let near = |at: u32, side: u32| at.saturating_sub(reach)..side.min(at + reach + 1);
    let columns = near(marked.column, size.width);
    let cell_width = Square::column_name(columns.end).len() + 1;
    let label_width = near(marked.row, size.height).end.to_string().len();
    let letters = columns.clone().map(|it| format!("{:>cell_width$}", Square::column_name(it)));
    let rows = near(marked.row, size.height).map(|row| {
        let mut line = format!("{:>label_width$}", row + 1);
        for column in columns.start..=columns.end {
            let square = Square { column, row };
            let follows_mark = row == marked.row && column == marked.column + 1;
            let [close, open] = [(follows_mark, "]"), (square == marked, "[")]
                .map(|it| if it.0 { it.1 } else { "" });
            let cell = match column < columns.end {
                true if board.is_alive(square) => "O",
                true => ".",
                false => " ",
            };
            line += &format!("{close}{:>1$}", format!("{open}{cell}"), cell_width - close.len());
        }
        line
    });
    [title, " ".repeat(label_width) + &String::from_iter(letters)].into_iter().chain(rows).collect()
}

fn print_side_by_side(pictures: [Vec<String>; 3], out: &mut impl Write) -> io::Result<()> {
    let width = pictures.iter().flatten().map(|line| line.chars().count()).max().unwrap_or(0) + 2;
    for index in 0..pictures[0].len() {
        let line = String::from_iter(pictures.iter().map(|it| format!("{:width$}", it[index])));
        writeln!(out, "{}", line.trim_end())?;
    }
    writeln!(out)
}
