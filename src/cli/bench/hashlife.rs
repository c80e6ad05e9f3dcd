//! HashLife against Golly's, on Golly's own files, and the film of Life in Life.

use std::path::PathBuf;
use std::process::Command;

use anyhow::{Context, ensure};

use super::{Report, Samples, command_seconds, golly, lifescope, time};

/// A file of Golly's collection, and the power of two that it is run to.
const CASES: [(&str, u32); 6] = [
    ("HashLife/metapixel-galaxy.mc.gz", 18),
    ("HashLife/hexadecimal.mc.gz", 24),
    ("HashLife/catacryst.mc", 22),
    ("HashLife/gotts-dots.mc", 30),
    ("Life/Methuselahs/lidka-predecessor.rle", 20),
    ("Life/Breeders/breeder.lif", 24),
];
const ROUNDS: usize = 5;
/// A case gets no more rounds once it has taken so many seconds.
const ENOUGH: f64 = 30.0;
const FILM: &str = "record pulsar --size 17 --metapixel --zoom 20:fit --step 0.5:8000 --frames 1200 --resolution 1280x720";

pub fn measure(report: &mut Report) -> anyhow::Result<()> {
    report.say("\nHashLife, as whole commands")?;
    for (pattern, generations) in [("acorn", "1e12"), ("gosper-glider-gun", "1e15")] {
        let seconds = command_seconds(lifescope()?.args(["run", pattern, "-n", generations]))?;
        report.add(format!("run {pattern} -n {generations}"), seconds, "s")?;
    }
    let folder = std::env::var_os("GOLLY_PATTERNS").unwrap_or("/usr/share/golly/Patterns".into());
    let folder = PathBuf::from(folder);
    if !(golly::is_installed() && folder.is_dir()) {
        return Ok(report
            .say("  To compare, install bgolly, and set GOLLY_PATTERNS to its Patterns folder")?);
    }
    let mut log_ratios = 0.0;
    for (name, power) in CASES {
        let (file, generations) = (folder.join(name), (1u64 << power).to_string());
        let [mut ours, mut theirs]: [Samples; 2] = Default::default();
        while ours.0.len() < ROUNDS && theirs.0.iter().sum::<f64>() < ENOUGH {
            let arguments = ["--engine", "hashlife", "--json", "-n", &generations];
            let (seconds, json) = output(lifescope()?.arg("run").arg(&file).args(arguments))?;
            let population =
                serde_json::from_str::<serde_json::Value>(&json)?["population"].to_string();
            // It gets the same memory, and its fastest way there, which is one step.
            let arguments =
                ["-a", "HashLife", "-M", "1024", "-m", &generations, "-i", &generations];
            let (golly_seconds, text) = output(Command::new("bgolly").args(arguments).arg(&file))?;
            let expected = text
                .trim_end()
                .rsplit(' ')
                .next()
                .context("bgolly printed nothing")?
                .replace(',', "");
            ensure!(
                population == expected,
                "{name}: bgolly ends with {expected} cells, and Lifescope with {population}"
            );
            ours.0.push(seconds);
            theirs.0.push(golly_seconds);
        }
        let name = format!("{} to 2^{power}", name.rsplit('/').next().unwrap_or(name));
        let ratios = theirs.over(&ours);
        report.add_samples(&name, &ours, "s")?;
        report.add_samples(format!("{name}, bgolly"), &theirs, "s")?;
        report.add_samples(format!("{name}, against bgolly"), &ratios, "times as fast")?;
        log_ratios += super::median(ratios.0).ln();
    }
    let mean = (log_ratios / CASES.len() as f64).exp();
    Ok(report.add("against bgolly, geometric mean", mean, "times as fast")?)
}

/// `device` has the options that choose the adapter.
pub fn film(device: &[String], report: &mut Report) -> anyhow::Result<()> {
    report.say("\nLife in Life")?;
    if Command::new("ffmpeg").arg("-version").output().is_err() {
        return Ok(report.say("  ffmpeg is not installed, so the film cannot be made")?);
    }
    let folder = tempfile::tempdir()?;
    let device = device.iter().filter(|option| !option.starts_with("--kernel"));
    let mut command = lifescope()?;
    command.args(FILM.split(' ')).args(device).arg("--output").arg(folder.path().join("film.mp4"));
    Ok(report.add("1200 frames at 1280x720, as MP4", command_seconds(&mut command)?, "s")?)
}

/// The wall seconds of a command that must succeed, and what it prints.
fn output(command: &mut Command) -> anyhow::Result<(f64, String)> {
    let mut printed = Vec::new();
    let seconds = time(|| {
        let output = command.output()?;
        ensure!(
            output.status.success(),
            "{command:?}: {}",
            String::from_utf8_lossy(&output.stderr)
        );
        printed = output.stdout;
        Ok(())
    })?;
    Ok((seconds, String::from_utf8(printed)?))
}
