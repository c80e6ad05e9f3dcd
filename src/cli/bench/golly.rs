//! Runs Golly's `bgolly`, the speed peer.

use std::path::Path;
use std::process::Command;

use anyhow::{Context, ensure};

pub fn is_installed() -> bool {
    Command::new("bgolly").output().is_ok()
}

/// The seconds that QuickLife takes to advance a file in one stride, by its own timestamps, so
/// without loading, and the population that it ends with.
pub fn step(file: &Path, generations: u64) -> anyhow::Result<(f64, u64)> {
    let count = generations.to_string();
    let output = Command::new("bgolly")
        .args(["-a", "QuickLife", "-b", "-m", &count, "-i", &count])
        .arg(file)
        .output()?;
    ensure!(output.status.success(), "bgolly failed: {}", String::from_utf8_lossy(&output.stderr));
    // After each stride it prints "SECONDS GENERATION", and then "SECONDS pop POPULATION".
    let text = String::from_utf8_lossy(&output.stdout);
    let lines: Vec<_> = text.lines().filter_map(|line| line.split_once(' ')).collect();
    let stamp = |is_wanted: &dyn Fn(&str) -> bool| {
        lines.iter().find(|(_, rest)| is_wanted(rest))?.0.parse::<f64>().ok()
    };
    let loaded = stamp(&|rest| rest.starts_with("pop"));
    let done = stamp(&|rest| rest.replace(',', "") == count);
    let population = lines.iter().rev().find_map(|(_, rest)| rest.strip_prefix("pop "));
    done.zip(loaded)
        .map(|(done, loaded)| done - loaded)
        .zip(population.and_then(|count| count.trim().replace(',', "").parse().ok()))
        .with_context(|| format!("bgolly printed no times:\n{text}"))
}
