//! The speed of reading RLE, at two sizes to show how it grows.

use std::fs::File;
use std::process::Command;

use anyhow::ensure;

use super::runner::{on_cpu, save, soup};
use super::{Report, Samples, command_seconds, golly, lifescope};
use crate::formats;
use crate::life::{Density, Size};

/// The sides at which a soup's RLE has this many megabytes, and the rounds of a brief run.
const SOUPS: [(u32, &str, u32); 2] = [(3630, "10 MB", 3), (11480, "100 MB", 1)];

const ONLY_READ: [&str; 4] = ["-q", "-q", "-m", "0"];

pub fn measure(report: &mut Report) -> anyhow::Result<()> {
    report.say(format_args!("\nReading the RLE of a 50 % soup, as a whole command"))?;
    let folder = tempfile::tempdir()?;
    let path = folder.path().join("soup.rle");
    let has_golly = golly::is_installed();
    for (side, label, brief_rounds) in SOUPS {
        let soup = on_cpu(&soup(Size::square(side), Density::HALF), 0)?.0.download()?;
        save(soup.clone(), &path)?;
        let cells = formats::read(File::open(&path)?)?.cells;
        ensure!(cells == soup, "the soup read back with other cells");

        // The two take turns, so that a busy spell of the machine slows both.
        let (mut ours, mut theirs) = (Vec::new(), Vec::new());
        for _ in 0..if report.brief { brief_rounds } else { 3 } {
            ours.push(command_seconds(lifescope()?.arg("info").arg(&path))?);
            if has_golly {
                theirs.push(command_seconds(Command::new("bgolly").args(ONLY_READ).arg(&path))?);
            }
        }
        let megabytes = path.metadata()?.len() as f64 / 1e6;
        let [ours, theirs] =
            [ours, theirs].map(|times| Samples(times).map(|seconds| megabytes / seconds));
        report.add_samples(format!("lifescope info, {label}"), &ours, "MB/s")?;
        report.add(format!("memory for cells, {label}"), cells.bytes() as f64 / 1e6, "MB")?;
        report.add_samples(format!("bgolly, {label}"), &theirs, "MB/s")?;
        report.add_ratio(format!("lifescope against bgolly, {label}"), &ours, &theirs)?;
    }
    if !has_golly {
        report.say("  bgolly is not installed, so there is nothing to compare with")?;
    }
    Ok(())
}
