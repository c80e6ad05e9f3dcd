//! An exercise in the fragment of an address. `docs/browser.md` describes version 1.
//!
//! It is not gzipped JSON, as a world's link is, because a QR code must be short to be read from the
//! back of a room.

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;

use super::saved_lesson::Stored;
use super::versioned::{ensure, named};
use super::{SavedLesson, Unreadable};
use crate::analysis::Board;
use crate::analysis::diagnosis::Generation;
use crate::life::Size;
use crate::locale::Language;

const PREFIX: &str = "lesson";
const VERSION: u64 = 1;
/// The longest link of any kind. Mail and chat programs break longer ones.
pub(super) const MAX_CHARACTERS: usize = 8000;
/// What often follows a link at the end of a sentence.
pub(super) const PUNCTUATION: [char; 4] = ['.', ',', ')', '!'];

/// Whether a fragment is meant as a lesson, even if it is damaged.
pub fn is_lesson(fragment: &str) -> bool {
    fragment.starts_with(PREFIX)
}

/// The fragment of a whole address, if that is meant as a lesson.
pub fn fragment_of(address: &str) -> Option<&str> {
    let (page, fragment) = address.trim().split_once('#')?;
    (page.contains("://") && !page.contains('\n') && is_lesson(fragment)).then_some(fragment)
}

/// Holds the open tab with its grids, the rule and the switches, and no guess. `None` if it would
/// be too long.
pub fn write(lesson: &SavedLesson, language: Language) -> Option<String> {
    let exercise = &lesson.exercise;
    let (generation, grids): (u32, Vec<(u64, &Board)>) = match &*lesson.tab {
        SavedLesson::PAIR_TAB => (0, (0..).zip(&lesson.pair).collect()),
        SavedLesson::PRINTED_TAB => {
            (0, lesson.printed.iter().map(|it| (it.number, &it.board)).collect())
        }
        _ => {
            let changed = exercise.changed.iter().map(|(at, board)| (u64::from(*at), board));
            (lesson.generation, [(0, &exercise.first)].into_iter().chain(changed).collect())
        }
    };
    let switches =
        [(lesson.shows_counts, 'c'), (lesson.shows_marks, 'm'), (lesson.only_points, 'p')];
    let mut fields = vec![
        format!("{PREFIX}{VERSION}"),
        language.code().to_owned(),
        if lesson.tab.is_empty() { "observe".to_owned() } else { lesson.tab.clone() },
        exercise.rule.to_string().replace('/', "-"),
        format!(
            "{generation}{}",
            String::from_iter(switches.iter().filter(|it| it.0).map(|it| it.1))
        ),
    ];
    fields.extend(grids.into_iter().map(|(number, board)| write_grid(number, board)));
    let body = fields.join(".");
    Some(format!("{body}.{}", checksum(&body))).filter(|link| link.len() <= MAX_CHARACTERS)
}

pub fn read(fragment: &str) -> Result<(SavedLesson, Language), Unreadable> {
    let version = fragment.strip_prefix(PREFIX).and_then(|rest| rest.split('.').next());
    if version.ok_or(Unreadable::Damaged)?.parse::<u64>()? > VERSION {
        return Err(Unreadable::Newer);
    }
    let (body, sum) =
        fragment.trim_end_matches(PUNCTUATION).rsplit_once('.').ok_or(Unreadable::Damaged)?;
    ensure(body.len() <= MAX_CHARACTERS && sum == checksum(body))?;
    let [_, language, tab, rule, state, grids @ ..] = &Vec::from_iter(body.split('.'))[..] else {
        return Err(Unreadable::Damaged);
    };
    let (generation, switches) =
        state.split_at(state.find(char::is_alphabetic).unwrap_or(state.len()));
    let mut lesson = SavedLesson {
        tab: if *tab == "observe" { String::new() } else { (*tab).to_owned() },
        generation: generation.parse()?,
        shows_counts: switches.contains('c'),
        shows_marks: switches.contains('m'),
        only_points: switches.contains('p'),
        ..SavedLesson::default()
    };
    lesson.exercise.rule = rule.replace('-', "/").parse()?;
    let grids = grids.iter().map(|it| read_grid(it)).collect::<Result<Vec<_>, _>>()?;
    match (*tab, &grids[..]) {
        (SavedLesson::PAIR_TAB, [before, after]) => {
            lesson.pair = [before, after].map(|it| it.board.clone())
        }
        (SavedLesson::PRINTED_TAB, [_, _, ..]) => lesson.printed = grids,
        (SavedLesson::PAIR_TAB | SavedLesson::PRINTED_TAB, _) | (_, []) => {
            return Err(Unreadable::Damaged);
        }
        (_, [first, changed @ ..]) => {
            lesson.exercise.first = first.board.clone();
            for Generation { number, board } in changed {
                lesson.exercise.changed.push((u32::try_from(*number)?, board.clone()));
            }
        }
    }
    // It must pass the checks of a stored lesson.
    Ok((Stored::of(&lesson).read()?, named(&Language::ALL, language)?))
}

/// The last four hexadecimal digits of the CRC-32.
fn checksum(body: &str) -> String {
    let mut crc = flate2::Crc::new();
    crc.update(body.as_bytes());
    format!("{:04x}", crc.sum() & 0xffff)
}

/// Such as `0-4x4-dead-DgA`: the generation, the size, the edges, and a bit for each cell.
fn write_grid(number: u64, board: &Board) -> String {
    let mut bytes = vec![0u8; board.size().area().div_ceil(8) as usize];
    for (index, square) in board.squares().enumerate() {
        bytes[index / 8] |= u8::from(board.is_alive(square)) << (7 - index % 8);
    }
    let (Size { width, height }, edges) = (board.size(), board.topology().edges());
    format!("{number}-{width}x{height}-{edges}-{}", URL_SAFE_NO_PAD.encode(bytes))
}

fn read_grid(field: &str) -> Result<Generation, Unreadable> {
    let [number, size, edges, cells] = Vec::from_iter(field.splitn(4, '-'))[..] else {
        return Err(Unreadable::Damaged);
    };
    let (width, height) = size.split_once('x').ok_or(Unreadable::Damaged)?;
    let (size, bytes) =
        (Size::new(width.parse()?, height.parse()?), URL_SAFE_NO_PAD.decode(cells)?);
    ensure(size.area() > 0 && size.area().div_ceil(8) == bytes.len() as u64)?;
    let mut board = Board::empty(size, named(&[("dead", false), ("torus", true)], edges)?);
    for (index, square) in board.squares().enumerate() {
        board.set(square, bytes[index / 8] >> (7 - index % 8) & 1 == 1);
    }
    Ok(Generation { number: number.parse()?, board })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::life::{Density, Pattern, Soup};

    const FROZEN: &str = include_str!("../../tests/stored/lesson-link-1.txt").trim_ascii();

    fn soup(seed: u64, side: u32) -> Board {
        let size = Size::square(side);
        Board::new(size, false, &Soup::new(seed, Density::HALF, size).to_pattern()).unwrap()
    }

    #[test]
    fn version_1_opens_and_leaves_out_the_teacher_s_own_work() {
        let cells = Pattern::from_iter([(-2, -1), (0, 0), (1, 0)]);
        let first = Board::new(Size::new(4, 3), true, &cells).unwrap();
        let lesson = SavedLesson::new(first.clone(), "highlife".parse().unwrap());
        let lesson =
            SavedLesson { tab: "predict".into(), generation: 2, shows_counts: true, ..lesson };
        assert_eq!(read(&format!("{FROZEN}).")), Ok((lesson.clone(), Language::French)));
        let teachers = SavedLesson { guess: Some(first), pair: [soup(1, 3), soup(2, 3)], ..lesson };
        assert_eq!(write(&teachers, Language::French).unwrap(), FROZEN);
    }

    #[test]
    fn each_tab_sends_the_grids_that_it_shows() {
        let printed = |count| {
            Vec::from_iter((0..count).map(|it| Generation { number: 2 * it, board: soup(it, 30) }))
        };
        let mut changed =
            SavedLesson { generation: 9, ..SavedLesson::new(soup(1, 26), "B/S".parse().unwrap()) };
        changed.exercise.changed.push((4, soup(2, 25)));
        let tab = |tab: &str| SavedLesson { tab: tab.into(), ..SavedLesson::default() };
        for lesson in [
            changed,
            SavedLesson {
                pair: [soup(1, 5), soup(2, 5)],
                only_points: true,
                ..tab(SavedLesson::PAIR_TAB)
            },
            SavedLesson { printed: printed(3), shows_marks: true, ..tab(SavedLesson::PRINTED_TAB) },
        ] {
            assert_eq!(
                read(&write(&lesson, Language::English).unwrap()),
                Ok((lesson, Language::English))
            );
        }
        let long = SavedLesson { printed: printed(55), ..tab(SavedLesson::PRINTED_TAB) };
        assert_eq!(write(&long, Language::English), None);
    }

    #[test]
    fn a_link_that_is_cut_anywhere_mistyped_or_impossible_is_damaged() {
        let cut = (0..FROZEN.len()).map(|end| FROZEN[..end].to_owned());
        let impossible =
            ["1.0-0x0-dead-", "10000.0-1x1-dead-gA", "0.0-27x1-dead-AAAAAA", "0"].map(|end| {
                let body = format!("lesson1.en.observe.B3-S23.{end}");
                format!("{body}.{}", checksum(&body))
            });
        for link in cut.chain(impossible).chain([FROZEN.replace("B36", "B37")]) {
            assert_eq!(read(&link), Err(Unreadable::Damaged), "{link}");
        }
        assert_eq!(read("lesson2.anything"), Err(Unreadable::Newer));
    }
}
