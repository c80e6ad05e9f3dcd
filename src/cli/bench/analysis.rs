//! The speed of the analysis commands.

use std::fs::File;
use std::path::Path;
use std::process::Command;
use std::time::Instant;

use anyhow::{Context, ensure};

use super::runner::save;
use super::{Report, Samples, command_seconds, golly, lifescope};
use crate::analysis::{DEFAULT_LIMIT, Search, census, identify};
use crate::life::reference::evolve;
use crate::life::{Density, Edges, Rule, Size, Soup, Topology};
use crate::{formats, library};

const ROUNDS: usize = 15;
const TARGETS: usize = 3;

pub fn measure(report: &mut Report) -> anyhow::Result<()> {
    report.say("\nAnalysis")?;
    let folder = tempfile::tempdir()?;
    let path = folder.path().join("pattern.rle");
    acorn(&path, report)?;
    for arguments in
        ["--cells 7", "--still-lifes --size 6x6", "--still-lifes --size 6x6 --edges torus"]
    {
        let seconds = command_seconds(lifescope()?.arg("enumerate").args(arguments.split(' ')))?;
        report.add(format!("enumerate {arguments}"), seconds, "s")?;
    }

    soup(report)?;
    ash(&path, report)?;

    // A soup one step on, which is sure to have a predecessor.
    let targets = (1..).filter_map(|seed| {
        let soup = Soup::new(seed, Density::new(0.4)?, Size::square(13)).to_pattern();
        let target = evolve(Rule::LIFE, Edges::Open, soup.bounds()?, &soup, 1);
        target.bounds().filter(|live| (live.width, live.height) == (15, 15)).map(|_| target)
    });
    let mut times = Vec::new();
    for target in targets.take(TARGETS) {
        save(target, &path)?;
        let started = Instant::now();
        let found = json(lifescope()?.args(["predecessors", "--limit", "1"]).arg(&path))?;
        times.push(started.elapsed().as_secs_f64());
        ensure!(found["count"] == 1, "no predecessor was found: {found}");
    }
    Ok(report.add_samples("predecessors --limit 1, 15x15", &Samples(times), "s")?)
}

fn acorn(path: &Path, report: &mut Report) -> anyhow::Result<()> {
    save(library::find("acorn").unwrap_or_default().cells, path)?;
    let found = json(lifescope()?.args(["identify", "acorn"]))?;
    let settles_at = found["settles_at"].as_u64().context("the acorn did not settle")?;
    let (has_golly, count) = (golly::is_installed(), settles_at.to_string());
    // The two take turns, so that a busy spell of the machine slows both.
    let [mut ours, mut whole, mut stepping]: [Samples; 3] = Default::default();
    for _ in 0..ROUNDS {
        ours.0.push(1e3 * command_seconds(lifescope()?.args(["identify", "acorn"]))?);
        if has_golly {
            let arguments = ["-a", "QuickLife", "-q", "-q", "-m", &count, "-i", &count];
            whole.0.push(1e3 * command_seconds(Command::new("bgolly").args(arguments).arg(path))?);
            let (seconds, population) = golly::step(path, settles_at)?;
            ensure!(found["final_population"] == population, "bgolly ends with {population} cells");
            stepping.0.push(1e3 * seconds);
        }
    }
    report.add_samples("identify acorn", &ours, "ms")?;
    for (part, theirs) in [("whole command", whole), ("stepping alone", stepping)] {
        report.add_samples(format!("bgolly, acorn to {count}, {part}"), &theirs, "ms")?;
        let name = format!("identify against bgolly, {part}");
        report.add_samples(name, &ours.over(&theirs), "times as long")?;
    }
    if !has_golly {
        report.say("  bgolly is not installed, so there is nothing to compare with")?;
    }
    Ok(())
}

fn soup(report: &mut Report) -> anyhow::Result<()> {
    let size = Size::square(1000);
    let cells = Soup::new(1, Density::DEFAULT, size).to_pattern();
    let search = identify(&cells, Rule::LIFE, Topology::Torus(size), DEFAULT_LIMIT)?;
    let (found, seconds, longest) = in_slices(search);
    let at = found.fate.settles_at.context("the soup did not settle")?;
    report.add(format!("identify a {size} torus, settled at {at}"), seconds, "s")?;
    Ok(report.add("its longest slice", 1e3 * longest, "ms")?)
}

/// Takes the census of a large soup, once it is ash and while it still burns.
fn ash(path: &Path, report: &mut Report) -> anyhow::Result<()> {
    let size = Size::square(4096);
    for generations in ["30000", "1000", "0"] {
        let run = ["run", "--size", &size.to_string(), "--seed", "1", "-n", generations, "-o"];
        command_seconds(lifescope()?.args(run).arg(path))?;
        let cells = formats::read(File::open(path)?)?.placed_as_drawn(size)?;
        let (found, seconds, longest) =
            in_slices(census(&cells, Rule::LIFE, Topology::Torus(size))?);
        let objects = found.object_count();
        let name = format!("census of a {size} torus at {generations}, {objects} objects");
        report.add(name, seconds, "s")?;
        report.add(format!("its longest slice at {generations}"), 1e3 * longest, "ms")?;
    }
    Ok(())
}

/// Runs a search within this process. Gives its answer, its seconds, and those of its longest slice,
/// which is how long the window can be held up.
fn in_slices<T>(mut search: Search<T>) -> (T, f64, f64) {
    let (started, mut longest) = (Instant::now(), 0f64);
    loop {
        let slice = Instant::now();
        let answer = search.work();
        longest = longest.max(slice.elapsed().as_secs_f64());
        if let Some(found) = answer {
            return (found, started.elapsed().as_secs_f64(), longest);
        }
    }
}

fn json(command: &mut Command) -> anyhow::Result<serde_json::Value> {
    Ok(serde_json::from_slice(&command.arg("--json").output()?.stdout)?)
}
