//! Walks the definitions of the arguments, so that no command or option can be missed.

use std::any::Any;
use std::path::PathBuf;

use clap::{Arg, ArgMatches};

use super::values::DensityChoice;
use super::*;
use crate::film::{FrameRate, Ramp, Zoom};
use crate::life::{Rule, Size};
use crate::units::Bytes;
use crate::view::{Palette, Point};
use crate::viewer::Speed;

/// What people type, and the one or two numbers that it can only mean. With none, it must be refused.
const ODD_VALUES: &[(&str, &[f64])] = &[
    ("0", &[0.0]),
    ("-0", &[0.0]),
    ("1", &[1.0]),
    ("+1", &[1.0]),
    (" 1 ", &[1.0]),
    ("1e0", &[1.0]),
    ("-1", &[-1.0]),
    ("-0.5", &[-0.5]),
    ("2.5", &[2.5]),
    ("010", &[10.0]),
    ("1e6", &[1e6]),
    ("1.50E2", &[150.0]),
    ("1e-3", &[1e-3]),
    ("1_000", &[1000.0]),
    ("1 000", &[1000.0]),
    ("0,25", &[0.25]),
    ("25%", &[0.25]),
    ("4294967296", &[4294967296.0]),
    ("18446744073709551616", &[18446744073709551616.0]),
    ("1e300", &[1e300]),
    ("1000X1000", &[1000.0, 1000.0]),
    ("1000×500", &[1000.0, 500.0]),
    ("1e3x5", &[1000.0, 5.0]),
    ("0x10", &[]),
    ("1,000", &[]),
    ("1.2.3", &[]),
    ("1e999", &[]),
    ("NaN", &[]),
    ("inf", &[]),
    ("-inf", &[]),
    ("1/4", &[0.25]),
    ("½", &[0.5]),
    ("1:", &[]),
    ("ten", &[]),
    ("", &[]),
];

fn root() -> clap::Command {
    let mut root = Cli::command().disable_help_subcommand(true);
    root.build();
    root
}

/// The numbers that an option was read as, at both ends of a ramp.
fn numbers(matches: &ArgMatches, id: &str) -> Vec<f64> {
    fn get<T: Any + Clone + Send + Sync>(matches: &ArgMatches, id: &str) -> Option<T> {
        matches.try_get_one::<T>(id).ok()?.cloned()
    }
    let zoom = |zoom| if let Zoom::PixelsPerCell(zoom) = zoom { zoom } else { f64::NAN };
    let density =
        |choice| if let DensityChoice::Given(it) = choice { it.fraction() } else { f64::NAN };
    let readings = [
        get(matches, id).map(|number: u64| vec![number as f64]),
        get(matches, id).map(|number: u32| vec![number.into()]),
        get(matches, id).map(|size: Size| vec![size.width.into(), size.height.into()]),
        get(matches, id).map(|Bytes(bytes)| vec![bytes as f64]),
        get(matches, id).map(|choice| vec![density(choice)]),
        get(matches, id).map(|speed: Speed| vec![speed.rate()]),
        get(matches, id).map(|step: Ramp<f64>| vec![step.first, step.last]),
        get(matches, id).map(|(x, _): (i64, i64)| vec![x as f64]),
        get(matches, id).map(|seconds: f64| vec![seconds]),
        get(matches, id).map(|rate: FrameRate| vec![rate.per_second()]),
        get(matches, id).map(|single| vec![zoom(single)]),
        get(matches, id).map(|glow: f32| vec![glow.to_string().parse().unwrap()]),
        get(matches, id).map(|ramp: Ramp<Zoom>| vec![zoom(ramp.first), zoom(ramp.last)]),
        get(matches, id).map(|ramp: Ramp<Point>| {
            [ramp.first, ramp.last].map(|it| (it - Point::ORIGIN).x).into()
        }),
    ];
    readings
        .into_iter()
        .flatten()
        .next()
        .unwrap_or_else(|| panic!("{id} has a type that is new here"))
}

fn is_numeric(option: &Arg) -> bool {
    let kind = option.get_value_parser().type_id();
    let words = [
        clap::value_parser!(PathBuf).type_id(),
        clap::value_parser!(String).type_id(),
        clap::value_parser!(Rule).type_id(),
        clap::builder::ValueParser::from(clap::value_parser!(Palette)).type_id(),
    ];
    option.get_action().takes_values()
        && option.get_possible_values().is_empty()
        && !words.contains(&kind)
}

#[test]
fn every_numeric_option_takes_the_obvious_meaning_or_is_named_in_the_error() {
    let root = root();
    let options = Vec::from_iter(
        root.get_subcommands().flat_map(clap::Command::get_arguments).filter(|it| is_numeric(it)),
    );
    assert!(options.len() >= 35, "{}", options.len());
    for option in options {
        let (id, flag) = (option.get_id().to_string(), format!("--{}", option.get_long().unwrap()));
        // Alone, with its own parser, and with nothing that it requires or excludes.
        let alone = Arg::new("it")
            .long(&*flag[2..].to_owned().leak())
            .value_parser(option.get_value_parser().clone())
            .allow_hyphen_values(option.is_allow_hyphen_values_set());
        let command = clap::Command::new("lifescope").arg(alone);
        for &(text, meaning) in ODD_VALUES {
            let typed = if ["center", "twin"].contains(&&*id) {
                format!("{text},7")
            } else {
                text.to_owned()
            };
            match command.clone().try_get_matches_from(["lifescope", &flag, &typed]) {
                Ok(matches) => {
                    let found = numbers(&matches, "it");
                    // More memory than 64 bits can count is no limit.
                    let cap = if id == "max_memory" { u64::MAX as f64 } else { f64::MAX };
                    let is_meant = |(found, meant): (&f64, &f64)| {
                        (found - meant.min(cap)).abs() < if id == "max_memory" { 1.0 } else { 1e-9 }
                    };
                    let fits = (1..=found.len()).contains(&meaning.len());
                    assert!(
                        fits && found.iter().zip(meaning.iter().cycle()).all(is_meant),
                        "{flag} {typed:?} gave {found:?}"
                    );
                }
                Err(error) => {
                    let message = error.to_string();
                    assert!(
                        error.exit_code() == 2 && message.contains(&flag),
                        "{flag} {typed:?}: {message}"
                    );
                    assert!(!["1", "1e0"].contains(&text), "{message}");
                }
            }
        }
    }
}

#[test]
fn every_command_has_examples_that_parse() {
    let root = root();
    for command in root.get_subcommands().chain([&root]) {
        let examples = manual::examples(command);
        assert!(!examples.is_empty(), "{command} has no example");
        for example in examples {
            let own = example.split(['|', '>']).find(|part| part.trim().starts_with("lifescope"));
            let words = shlex::split(own.unwrap()).unwrap();
            let words = Vec::from_iter(words.into_iter().map(OsString::from));
            parse(&words).unwrap_or_else(|error| panic!("{example}: {error}"));
            let is_view = command.has_subcommands() || command.get_name() == "view";
            assert!(
                words[0] == "lifescope" && (is_view || words[1] == command.get_name()),
                "{example}"
            );
        }
    }
}

#[test]
fn a_mistyped_or_misplaced_command_gets_a_suggestion() {
    let complaint = |line: &str| {
        let words = Vec::from_iter(format!("lifescope {line}").split(' ').map(OsString::from));
        parse(&words).err().map_or(String::new(), |error| error.to_string())
    };
    for (line, advice) in [
        ("recrod --frames 3 -o out", "`lifescope record`?"),
        ("doctr", "`lifescope doctor`?"),
        ("inof glider", "`lifescope info`?"),
        ("RUN -n 1", "`lifescope run`?"),
        ("infer a b", "`lifescope infer-rule`?"),
        ("pattern", "`lifescope patterns`?"),
        ("gun", "`lifescope run`, or the pattern bi-gun?"),
        ("--size 9 run -n 1", "Start with `lifescope run`"),
        ("--size 9 info", "Start with `lifescope info`"),
    ] {
        assert!(complaint(line).contains(advice), "{line}: {}", complaint(line));
    }
    for line in ["glider", "max", "glidr", "run.rle", "xq4_153", "-", "--monitor man"] {
        assert_eq!(complaint(line), "", "{line}");
    }
}

#[test]
fn the_arguments_are_consistent() {
    Cli::command().debug_assert();
}
