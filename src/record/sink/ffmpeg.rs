//! MP4 and WebM, by piping raw frames to ffmpeg.

use std::ffi::{OsStr, OsString};
use std::io::{self, Read, Write};
use std::path::Path;
use std::process::{Command, Stdio};
use std::thread;

use image::RgbImage;

use crate::record::RecordError;
use crate::store::{is_stream, replace_atomically, write_atomically};

/// How much of what ffmpeg says is shown.
const MAX_COMPLAINT_BYTES: u64 = 2000;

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
    fn arguments(self, is_stream: bool) -> &'static str {
        match self {
            // A stream cannot go back to put the index at its start.
            Self::H264 if is_stream => {
                "-c:v libx264 -crf 17 -preset fast -tune grain -movflags frag_keyframe+empty_moov -f mp4"
            }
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

pub(super) fn write(
    path: &Path,
    codec: Codec,
    (width, height): (u32, u32),
    fps: u32,
    images: impl Iterator<Item = RgbImage> + Send,
) -> Result<(), RecordError> {
    let is_stream = is_stream(path);
    // Without -xerror, a disk that fills up at the very end passes for a success.
    let arguments = format!(
        "-hide_banner -loglevel error -xerror -y -f rawvideo -pixel_format rgb24 \
         -video_size {width}x{height} -framerate {fps} -i pipe:0 {COMMON} {}",
        codec.arguments(is_stream)
    );
    let outcome = if is_stream {
        write_atomically(path, |out| encode(&arguments, "pipe:1".as_ref(), images, out))
    } else {
        replace_atomically(path, |draft| {
            // The prefix keeps ffmpeg from taking a name for an option or a protocol.
            let output = OsString::from_iter(["file:".as_ref(), draft.as_os_str()]);
            encode(&arguments, &output, images, &mut io::sink())
        })
    };
    outcome.map_err(|error| error.downcast().unwrap_or_else(RecordError::writing(path)))
}

/// Runs ffmpeg, and copies what it prints to `out`. Its own failure is a [`RecordError`] within.
fn encode(
    arguments: &str,
    output: &OsStr,
    mut images: impl Iterator<Item = RgbImage> + Send,
    out: &mut dyn Write,
) -> io::Result<()> {
    let [frames, film, messages] = [io::pipe()?, io::pipe()?, io::pipe()?];
    let mut command = Command::new("ffmpeg");
    command.args(arguments.split_whitespace()).arg(output);
    shield_from_ctrl_c(command.stdin(frames.0).stdout(film.1).stderr(messages.1));
    let mut child =
        command.spawn().map_err(|error| io::Error::other(RecordError::NoFfmpeg(error)))?;
    // It holds ffmpeg's ends of the pipes, which must close when ffmpeg ends.
    drop(command);

    // Each pipe has a thread, since any that is left to fill up stalls ffmpeg.
    let (mut is_sent, mut said) = (false, Vec::new());
    let copied = thread::scope(|scope| {
        scope.spawn(|| {
            let mut pipe = frames.1;
            is_sent = images.all(|image| pipe.write_all(&image).is_ok());
        });
        scope.spawn(|| {
            let _ = (&messages.0).take(MAX_COMPLAINT_BYTES).read_to_end(&mut said);
            let _ = io::copy(&mut &messages.0, &mut io::sink());
        });
        io::copy(&mut &film.0, out).inspect_err(|_| _ = child.kill())
    });
    let status = child.wait()?;
    copied?;
    if status.success() && is_sent {
        return Ok(());
    }
    let said = Vec::from_iter(String::from_utf8_lossy(&said).lines().map(str::to_owned));
    Err(io::Error::other(RecordError::Ffmpeg(format!("{} ({status})", said.join("; ")))))
}

/// Ctrl+C goes to every process of the terminal's group. ffmpeg must live on to finish the file.
fn shield_from_ctrl_c(command: &mut Command) {
    #[cfg(unix)]
    std::os::unix::process::CommandExt::process_group(command, 0);
    #[cfg(windows)]
    {
        const CREATE_NEW_PROCESS_GROUP: u32 = 0x200;
        std::os::windows::process::CommandExt::creation_flags(command, CREATE_NEW_PROCESS_GROUP);
    }
}
