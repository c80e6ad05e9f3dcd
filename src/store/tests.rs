use std::fs;
use std::io::Write;

use super::*;
use crate::life::{Density, Ink, Origin, Pattern, Rect, Setup, Size, Soup, Symmetry, Topology};
use crate::locale::Language;
use crate::view::{Camera, Look, Mode};
use crate::world::Edit;
use crate::world::tests::{GLIDER, OPEN, drawn, soup};
use crate::world::timeline::{Moment, Start};

const FROZEN_WORLD: &str = include_str!("../../tests/stored/world-1.json");

/// It has every kind of edit.
fn sample() -> SavedWorld {
    let size = Size::square(40);
    let soup = Soup { symmetry: Symmetry::Rotate4, ..soup(u64::MAX, 0.3, size) };
    let setup = Setup { generation: 5, ..Setup::life(Origin::Soup(soup), Topology::Torus(size)) };
    let glider = Pattern::from_iter(drawn(GLIDER, -7, 3));
    let edits = [
        Edit::Stamp(glider.clone(), Ink::Toggle),
        Edit::Fill { rect: Rect::between(-3, -2, 9, 4), density: Density::HALF, seed: 8 },
        Edit::Rule("highlife".parse().unwrap()),
        Edit::Reshape { topology: OPEN, shift: (3, -4), max_memory: Setup::DEFAULT_MAX_MEMORY },
    ];
    let first = Moment::first(Start { name: Some("Étoile".into()), ..setup.into() });
    let moment = edits.into_iter().fold(first, |moment, edit| {
        let edited = moment.edited(edit).unwrap();
        edited.at(edited.generation + 10)
    });
    let camera = Some(Camera { center: (1.5, -2.0).into(), zoom: 12.0 });
    SavedWorld { cells: Some(glider), camera, is_running: true, ..SavedWorld::of(moment) }
}

fn contents(world: &SavedWorld) -> impl PartialEq + std::fmt::Debug + use<> {
    let edit = |end: &Moment| (end.generation, end.entry.parent.clone().map(|turn| turn.1));
    let history: Vec<_> = world.moment.history().map(edit).collect();
    (world.moment.start().clone(), history, world.cells.clone(), world.camera, world.is_running)
}

fn packed(json: &str) -> Vec<u8> {
    let mut packer = flate2::write::GzEncoder::new(Vec::new(), Default::default());
    packer.write_all(json.as_bytes()).unwrap();
    packer.finish().unwrap()
}

pub(super) fn at_generation(generation: u64) -> SavedWorld {
    SavedWorld { moment: sample().moment.at(generation), cells: None, ..sample() }
}

pub(super) fn last_generation(store: &StateStore) -> u64 {
    store.last_world(&mut Vec::new()).unwrap().1.moment.generation
}

fn new_store() -> (tempfile::TempDir, StateStore) {
    let folder = tempfile::tempdir().unwrap();
    let store = StateStore::at(folder.path());
    (folder, store)
}

#[test]
fn version_1_opens_whole_and_so_does_what_is_written_today() {
    assert_eq!(contents(&SavedWorld::read(&packed(FROZEN_WORLD)).unwrap()), contents(&sample()));
    let mut bytes = Vec::new();
    sample().write(&mut bytes).unwrap();
    assert_eq!(contents(&SavedWorld::read(&bytes).unwrap()), contents(&sample()));

    let settings = Settings::read(include_bytes!("../../tests/stored/settings-1.json")).unwrap();
    let look = Look {
        mode: Mode::Age,
        palette: "ice".parse().unwrap(),
        grid_lines: false,
        ..Look::default()
    };
    let expected = Settings {
        language: Some(Language::French),
        generations_per_sec: f64::INFINITY,
        look,
        density: Density::HALF,
        has_seen_hint: true,
        ..Settings::default()
    };
    assert_eq!(settings, expected);
    bytes.clear();
    settings.write(&mut bytes).unwrap();
    assert_eq!(Settings::read(&bytes), Ok(expected));
}

#[test]
fn a_world_that_makes_no_sense_is_damaged() {
    let changes = [
        ("\"torus\": [40, 40]", "\"torus\": [0, 40]"),
        ("\"torus\": [40, 40]", "\"torus\": [39, 40]"),
        ("\"size\": [40, 40]", "\"size\": [39, 40]"),
        ("\"generation\": 45", "\"generation\": 34"),
        ("\"density\": 0.5", "\"density\": 1.5"),
        ("B36/S23", "B036/S23"),
        ("[-3, -2]", "[-9223372036854775808, -2]"),
    ];
    for (sound, unsound) in changes {
        assert!(FROZEN_WORLD.contains(sound), "{sound}");
        let outcome = SavedWorld::read(&packed(&FROZEN_WORLD.replace(sound, unsound)));
        assert_eq!(outcome.err(), Some(Unreadable::Damaged), "{unsound}");
    }
    let bytes = packed(FROZEN_WORLD);
    assert!((0..bytes.len()).all(|length| SavedWorld::read(&bytes[..length]).is_err()));
}

#[test]
fn damaged_and_newer_files_are_set_aside_and_never_overwritten() {
    let ((folder, store), mut set_aside) = (new_store(), Vec::new());
    store.save(&at_generation(7), WorldKind::Drawn, None).unwrap();
    let files = [
        ("9000000000001-00000000-drawn.json.gz", b"rubbish".to_vec(), Unreadable::Damaged),
        ("9000000000000-00000000-drawn.json.gz", packed(r#"{"version":2}"#), Unreadable::Newer),
        ("settings.json", br#"{"version":2}"#.to_vec(), Unreadable::Newer),
    ];
    files.iter().for_each(|file| fs::write(folder.path().join(file.0), &file.1).unwrap());
    assert_eq!(store.last_world(&mut set_aside).unwrap().1.moment.generation, 7);
    set_aside.extend(store.save_settings(Settings::default(), Settings::default()).unwrap());
    let found = set_aside.into_iter().map(|file| (fs::read(file.path).unwrap(), file.reason));
    assert!(found.eq(files.into_iter().map(|(_, bytes, reason)| (bytes, reason))));
}

#[test]
fn watching_never_displaces_a_drawing_and_two_windows_keep_both_of_theirs() {
    let (folder, store) = new_store();
    let yesterday = store.save(&at_generation(10), WorldKind::Drawn, None).unwrap();
    (20..40).for_each(|n| _ = store.save(&at_generation(n), WorldKind::Watched, None).unwrap());
    assert_eq!(last_generation(&store), 10);

    (11..=12).for_each(|n| {
        _ = store.save(&at_generation(n), WorldKind::Drawn, Some(yesterday)).unwrap()
    });
    store.save(&at_generation(50), WorldKind::Plain, None).unwrap();
    assert_eq!(last_generation(&store), 50);
    assert!(store.all_drawings().iter().map(|world| world.moment.generation).eq([12, 11]));
    assert_eq!(folder.path().read_dir().unwrap().count(), 4);
}

#[test]
fn no_number_of_drawings_pushes_one_out_and_the_same_one_is_not_kept_twice() {
    let (_folder, store) = new_store();
    for generation in (10..60).chain([59]) {
        store.save(&at_generation(generation), WorldKind::Drawn, None).unwrap();
    }
    store.keep(&at_generation(5)).unwrap();
    assert_eq!(last_generation(&store), 59);
    let Drawings { listed, older } = store.drawings(20, None, &mut Vec::new());
    assert_eq!((listed.len(), older), (20, 31));
}

#[test]
fn own_colours_of_version_1_are_shown_as_they_were_and_stay_at_hand() {
    let frozen = include_str!("../../tests/stored/settings-1.json").replace("ice", "fe0,012");
    let own = "fe0,012".parse().unwrap();
    for mode in ["age", "paper"] {
        let settings = Settings::read(frozen.replace("\"age\"", &format!("{mode:?}")).as_bytes());
        let settings = settings.unwrap();
        assert_eq!((settings.shown_look().palette, settings.own_palette), (own, Some(own)));
    }
}

#[test]
fn only_the_settings_that_a_window_changed_are_kept() {
    let ((_folder, store), usual) = (new_store(), Settings::default());
    let given = Settings { generations_per_sec: 1.0, ..usual };
    store.save_settings(given, Settings { has_seen_hint: true, ..given }).unwrap();
    store.save_settings(usual, Settings { density: Density::HALF, ..usual }).unwrap();
    let expected = Settings { has_seen_hint: true, density: Density::HALF, ..usual };
    assert_eq!(store.settings(&mut Vec::new()), expected);
}

#[test]
fn a_history_that_is_too_big_gives_way_to_the_cells() {
    let big = Edit::Stamp(Pattern::from_iter((0..300_000).map(|y| (0, y))), Ink::Live);
    let world = SavedWorld { moment: sample().moment.edited(big).unwrap(), ..sample() };
    let kept = world.clone().within_limit().unwrap();
    assert_eq!(kept.moment.start().setup, world.moment.setup(sample().cells.unwrap()));
    assert!(SavedWorld { cells: None, ..world }.within_limit().is_none());
}

#[test]
fn a_link_holds_a_small_world_and_a_damaged_one_is_told_from_a_newer_one() {
    let frozen = include_str!("../../tests/stored/link-1.txt").trim();
    let fragment = link::write(&sample()).unwrap();
    for fragment in [frozen, &fragment, &format!("{fragment}).")] {
        assert_eq!(contents(&link::read(fragment).unwrap()), contents(&sample()));
    }
    let mistyped = fragment.replacen('b', "c", 1);
    for damaged in ["top", "v1.", "v.x", &fragment[..fragment.len() - 3], &mistyped] {
        assert_eq!(link::read(damaged).err(), Some(Unreadable::Damaged), "{damaged}");
    }
    assert_eq!(link::read("v2.anything").err(), Some(Unreadable::Newer));
    let cells = Some(soup(1, 0.5, Size::square(300)).to_pattern());
    assert_eq!(link::write(&SavedWorld { cells, ..sample() }), None);
}
