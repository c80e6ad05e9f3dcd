//! MP4 and WebM, by piping raw frames to ffmpeg.

use std::ffi::{OsStr, OsString};
use std::io::{self, Read, Write};
use std::path::Path;
use std::process::Command;
use std::thread;

use image::RgbImage;

use super::h264;
use crate::film::FrameRate;
use crate::life::Size;
use crate::record::RecordError;

/// How much of what ffmpeg says is shown.
const MAX_COMPLAINT_BYTES: u64 = 2000;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Codec {
    H264,
    Vp9,
}

/// Browsers want 4:2:0 with even sides, and guess the colours of a video that does not name them.
const PICTURE: &str = "-vf pad=ceil(iw/2)*2:ceil(ih/2)*2,scale=out_color_matrix=bt709,format=yuv420p,\
    setparams=colorspace=bt709:color_primaries=bt709:color_trc=iec61966-2-1:range=tv";

impl Codec {
    /// The name of ffmpeg's encoder, and that of the container.
    fn names(self) -> (&'static str, &'static str) {
        match self {
            Self::H264 => ("libx264", "mp4"),
            Self::Vp9 => ("libvpx-vp9", "webm"),
        }
    }
}

pub(super) fn check(codec: Codec) -> Result<(), RecordError> {
    let mut list = Vec::new();
    let listed = run(["-encoders"], std::iter::empty(), &mut list);
    listed.map_err(|error| error.downcast().unwrap_or_else(RecordError::NoFfmpeg))?;
    let list = String::from_utf8_lossy(&list);
    let has = |(encoder, _): &(&str, &str)| list.split_whitespace().any(|word| word == *encoder);
    let other = [Codec::H264, Codec::Vp9].map(Codec::names).into_iter().find(has).map(|it| it.1);
    match codec.names() {
        names if has(&names) => Ok(()),
        (encoder, extension) => Err(RecordError::NoEncoder { encoder, extension, other }),
    }
}

#[derive(Clone, Copy)]
pub(super) struct Video {
    pub codec: Codec,
    pub size: Size,
    pub rate: FrameRate,
}

impl Video {
    /// ffmpeg writes the file itself, so that it finishes the film even if this program is killed.
    pub fn write_file(
        self,
        path: &Path,
        images: impl Iterator<Item = RgbImage> + Send,
    ) -> io::Result<()> {
        run(words(&self.arguments()).chain([file_url(path)]), images, &mut io::sink())
    }

    pub fn write_stream(
        self,
        out: &mut dyn Write,
        images: impl Iterator<Item = RgbImage> + Send,
    ) -> io::Result<()> {
        run(words(&self.arguments()).chain(["pipe:1".into()]), images, out)
    }

    /// A soup is all fine grain, which default settings would smear. Each second of film is written as a
    /// group that plays without anything after it. No frame refers to a later one, so a video can be
    /// cut after any, and resumed.
    fn arguments(self) -> String {
        let (Self { codec, size, rate }, (encoder, container)) = (self, self.codec.names());
        let options = match codec {
            Codec::H264 => format!(
                "-crf 17 -preset fast -tune grain -bf 0 {} \
                 -movflags empty_moov+default_base_moof -frag_duration 1000000",
                h264::limits(size, rate)
            ),
            Codec::Vp9 => {
                "-crf 22 -b:v 0 -row-mt 1 -cpu-used 5 -cluster_time_limit 1000".to_owned()
            }
        };
        format!(
            "-f rawvideo -pixel_format rgb24 -video_size {size} -framerate {rate} -i pipe:0 \
             {PICTURE} -flush_packets 1 -c:v {encoder} {options} -f {container}"
        )
    }
}

/// Copies videos, each given with its frames, one after another into an ordinary file. An MP4 gets an index
/// of its frames at its start.
pub(super) fn join(
    parts: &[(&Path, u32)],
    codec: Codec,
    rate: FrameRate,
    joined: &Path,
) -> io::Result<()> {
    let list = tempfile::NamedTempFile::new()?;
    let input: Vec<_> = if let [(only, _)] = parts {
        vec!["-i".into(), file_url(only)]
    } else {
        for (path, frames) in parts {
            let url = file_url(&std::path::absolute(path)?);
            let quoted =
                Vec::from_iter(url.as_encoded_bytes().split(|&it| it == b'\'')).join(&br"'\''"[..]);
            let duration = format!("'\nduration {:.6}\n", rate.duration(*frames, 1.0));
            list.as_file().write_all(&[b"file '", &quoted[..], duration.as_bytes()].concat())?;
        }
        words("-f concat -safe 0 -auto_convert 0 -i").chain([file_url(list.path())]).collect()
    };
    let index = if codec == Codec::H264 { "-movflags +faststart" } else { "" };
    let options = format!("-c copy {index} -f {}", codec.names().1);
    let arguments = input.into_iter().chain(words(&options)).chain([file_url(joined)]);
    run(arguments, std::iter::empty(), &mut io::sink())
}

/// Counts a video's frames without decoding them.
pub(super) fn count_frames(path: &Path) -> io::Result<u32> {
    let arguments =
        ["-i".into(), file_url(path)].into_iter().chain(words("-c copy -f framecrc pipe:1"));
    let mut checksums = Vec::new();
    run(arguments, std::iter::empty(), &mut checksums)?;
    Ok(checksums.split(|&byte| byte == b'\n').filter(|line| line.starts_with(b"0,")).count() as u32)
}

fn words(text: &str) -> impl Iterator<Item = OsString> {
    text.split_whitespace().map(OsString::from)
}

/// The prefix keeps ffmpeg from taking a name for an option or a protocol.
fn file_url(path: &Path) -> OsString {
    OsString::from_iter(["file:".as_ref(), path.as_os_str()])
}

/// Runs ffmpeg, and copies what it prints to `out`. Its own failure is a [`RecordError`] within.
fn run(
    arguments: impl IntoIterator<Item = impl AsRef<OsStr>>,
    mut images: impl Iterator<Item = RgbImage> + Send,
    out: &mut dyn Write,
) -> io::Result<()> {
    let [frames, film, messages] = [io::pipe()?, io::pipe()?, io::pipe()?];
    let mut command = Command::new("ffmpeg");
    command.args(["-hide_banner", "-loglevel", "error", "-y"]).args(arguments);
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
    let said = Vec::from_iter(String::from_utf8_lossy(&said).lines().map(str::to_owned));
    // When the disk fills up at the very end, ffmpeg says so and still exits with success. Its
    // option -xerror would mend that, but would also drop the last frames after a kill.
    if status.success() && is_sent && !said.iter().any(|line| line.contains("Error")) {
        return Ok(());
    }
    Err(io::Error::other(RecordError::Ffmpeg(format!("{} ({status})", said.join("; ")))))
}

/// Ctrl+C goes to every process of the terminal's group. ffmpeg must live on to finish the file.
fn shield_from_ctrl_c(command: &mut Command) {
    #[cfg(unix)]
    std::os::unix::process::CommandExt::process_group(command, 0);
    #[cfg(windows)]
    {
        const CREATE_NEW_PROCESS_GROUP: u32 = 0x200;
        // Or a window that has no console would open one for it.
        const CREATE_NO_WINDOW: u32 = 0x800_0000;
        let flags = CREATE_NEW_PROCESS_GROUP | CREATE_NO_WINDOW;
        std::os::windows::process::CommandExt::creation_flags(command, flags);
    }
}
