//! The speed of recording PNG frames, beside ffmpeg merely encoding the same frames again.

use std::path::Path;
use std::process::Command;

use super::{Report, command_seconds, median};

const ROUNDS: usize = 3;
const FRAMES: u32 = 120;

pub fn measure(report: &mut Report) -> anyhow::Result<()> {
    report.say(format_args!("\n{FRAMES} PNG frames of a 4096x4096 soup at 1920x1080, as a whole command; median of {ROUNDS}"))?;
    let folder = tempfile::tempdir()?;
    let (our_folder, their_folder) = (folder.path().join("ours"), folder.path().join("theirs"));
    std::fs::create_dir(&their_folder)?;
    let has_ffmpeg = Command::new("ffmpeg").arg("-version").output().is_ok();
    let run = |mut command: Command, arguments: &str| {
        command_seconds(command.args(arguments.split(' ')).current_dir(folder.path()))
    };
    let (mut ours, mut theirs) = (Vec::new(), Vec::new());
    for _ in 0..ROUNDS {
        let record = format!("record --size 4096 --seed 1 --frames {FRAMES} --force --output ours");
        ours.push(run(Command::new(std::env::current_exe()?), &record)?);
        if has_ffmpeg {
            theirs.push(run(
                Command::new("ffmpeg"),
                "-nostdin -y -i ours/frame_%06d.png theirs/frame_%06d.png",
            )?);
        }
    }
    let (ours, our_bytes) = (f64::from(FRAMES) / median(ours), bytes_in(&our_folder)?);
    report.add("lifescope record", ours, "frames/s")?;
    report.add("size of a frame", our_bytes / 1e6 / f64::from(FRAMES), "MB")?;
    if !has_ffmpeg {
        return Ok(report.say("  ffmpeg is not installed, so there is nothing to compare with")?);
    }
    let theirs = f64::from(FRAMES) / median(theirs);
    report.add("ffmpeg, PNG to PNG", theirs, "frames/s")?;
    report.add("lifescope against ffmpeg, speed", ours / theirs, "times")?;
    Ok(report.add(
        "lifescope against ffmpeg, size",
        our_bytes / bytes_in(&their_folder)?,
        "times",
    )?)
}

fn bytes_in(folder: &Path) -> std::io::Result<f64> {
    std::fs::read_dir(folder)?.map(|entry| Ok(entry?.metadata()?.len() as f64)).sum()
}
