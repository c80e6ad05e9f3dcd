//! MP4 and WebM, by piping raw frames to ffmpeg.

use std::ffi::OsString;
use std::io::{self, Read, Seek, Write};
use std::path::Path;
use std::process::{Command, Stdio};

use image::RgbImage;

use super::RecordError;
use crate::store::replace_atomically;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Codec {
    H264,
    Vp9,
}

/// Browsers want 4:2:0 with even sides, and guess the colours of a video that does not name them.
const COMMON: &str = "-vf pad=ceil(iw/2)*2:ceil(ih/2)*2,scale=out_color_matrix=bt709,format=yuv420p \
    -colorspace bt709 -color_primaries bt709 -color_trc iec61966-2-1 -color_range tv";

impl Codec {
    /// A soup is all fine grain, which default settings would smear.
    fn arguments(self) -> &'static str {
        match self {
            Self::H264 => {
                "-c:v libx264 -crf 17 -preset fast -tune grain -movflags +faststart -f mp4"
            }
            Self::Vp9 => "-c:v libvpx-vp9 -crf 22 -b:v 0 -row-mt 1 -cpu-used 5 -f webm",
        }
    }
}

pub(super) fn check() -> Result<(), RecordError> {
    Command::new("ffmpeg")
        .arg("-version")
        .stdin(Stdio::null())
        .output()
        .map(drop)
        .map_err(RecordError::NoFfmpeg)
}

/// Gives the number of frames that it wrote.
pub(super) fn write(
    path: &Path,
    codec: Codec,
    (width, height): (u32, u32),
    fps: u32,
    mut images: impl Iterator<Item = RgbImage>,
) -> Result<u32, RecordError> {
    let (mut written, mut complaint) = (0, None);
    let outcome = replace_atomically(path, |draft| {
        // The prefix keeps ffmpeg from taking a name for an option or a protocol.
        let mut output = OsString::from("file:");
        output.push(draft);
        // A file, since a pipe that nobody reads would fill up and stall ffmpeg.
        let mut messages = tempfile::tempfile()?;
        let arguments = format!(
            "-hide_banner -loglevel error -y -f rawvideo -pixel_format rgb24 -video_size {width}x{height} \
             -framerate {fps} -i pipe:0 {COMMON} {}",
            codec.arguments()
        );
        let mut command = Command::new("ffmpeg");
        command.args(arguments.split_whitespace()).arg(output);
        shield_from_ctrl_c(
            command.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(messages.try_clone()?),
        );
        let mut child = command.spawn()?;
        let sent = child.stdin.take().map_or(Ok(()), |mut pipe| {
            images.try_for_each(|image| pipe.write_all(&image).map(|()| written += 1))
        });
        let status = child.wait()?;
        if status.success() && sent.is_ok() {
            return Ok(());
        }
        let mut said = Vec::new();
        messages.rewind()?;
        messages.take(4000).read_to_end(&mut said)?;
        complaint = Some(format!("{} ({status})", String::from_utf8_lossy(&said).trim()));
        Err(io::ErrorKind::Other.into())
    });
    outcome.map(|()| written).map_err(|error| {
        complaint.map_or_else(|| RecordError::writing(path)(error), RecordError::Ffmpeg)
    })
}

/// Ctrl+C goes to every process of the terminal's group. ffmpeg must live on to finish the file.
#[cfg_attr(target_family = "wasm", expect(unused_variables))]
fn shield_from_ctrl_c(command: &mut Command) {
    #[cfg(unix)]
    std::os::unix::process::CommandExt::process_group(command, 0);
    #[cfg(windows)]
    {
        const CREATE_NEW_PROCESS_GROUP: u32 = 0x200;
        std::os::windows::process::CommandExt::creation_flags(command, CREATE_NEW_PROCESS_GROUP);
    }
}
