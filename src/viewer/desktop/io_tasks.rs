//! Runs what would block a frame on threads: file dialogs, and reading and writing files.

use std::fs::File;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, Sender, channel};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use eframe::egui;

use crate::disk::{create_folder, folder_of, write_atomically};
use crate::formats::{Loss, OutputFormat, PatternFile};
use crate::gpu::Gpu;
use crate::locale::{Language, phrase};
use crate::process::own_program;
use crate::record::PendingFrame;
use crate::record::{RecordError, png_bytes};
use crate::viewer::io_report::{Dialog, IoReport};
use crate::viewer::player::Recorder;
use crate::viewer::studio::{Export, Output};
use crate::viewer::{Intent, Source, wording};
use crate::world::timeline::Moment;

/// A dialog that returns nothing sooner than this was not cancelled: the desktop could not show
/// it.
const NO_DIALOG: Duration = Duration::from_millis(400);

pub struct IoTasks {
    /// Where recordings and screenshots go, and what a typed path starts from.
    pub folder: PathBuf,
    /// The user's folders for videos and for pictures, where films go.
    pub media_folders: [PathBuf; 2],
    /// Is asked to repaint when a report arrives.
    pub ctx: egui::Context,
    channel: (Sender<IoReport>, Receiver<IoReport>),
    /// The tasks that the user is waiting for.
    awaited: Vec<JoinHandle<()>>,
    /// The last of the queued tasks. Each waits for the one before it.
    queued: Option<JoinHandle<()>>,
    dialog: Option<JoinHandle<()>>,
    export: Option<JoinHandle<()>>,
}

impl IoTasks {
    pub fn new(ctx: &egui::Context) -> Self {
        // macOS starts an application in the root folder, where nothing can be saved.
        let is_in_root = std::env::current_dir().is_ok_and(|folder| folder.parent().is_none());
        let folder = std::env::home_dir().filter(|_| is_in_root).unwrap_or_default();
        let (user, home) = (directories::UserDirs::new(), std::env::home_dir().unwrap_or_default());
        let named = user.as_ref().map_or([None; 2], |it| [it.video_dir(), it.picture_dir()]);
        let media_folders = [(named[0], "Videos"), (named[1], "Pictures")]
            .map(|(named, usual)| named.map_or(home.join(usual), Path::to_owned));
        let (ctx, (awaited, queued, dialog, export)) = (ctx.clone(), Default::default());
        Self { folder, media_folders, ctx, channel: channel(), awaited, queued, dialog, export }
    }

    fn media_folder(&self, output: Output) -> PathBuf {
        self.media_folders[usize::from(matches!(output, Output::Gif | Output::Frames))].clone()
    }

    pub fn folder_for_recording(&self, output: Output) -> PathBuf {
        if output == Output::Frames { self.folder.clone() } else { self.media_folder(output) }
    }

    pub fn next_report(&mut self) -> Option<IoReport> {
        self.awaited.retain(|task| !task.is_finished());
        self.channel.1.try_recv().ok()
    }

    pub fn is_awaited(&self) -> bool {
        !self.awaited.is_empty()
    }

    /// Waits until all is written.
    pub fn finish(&mut self) {
        self.awaited
            .drain(..)
            .chain(self.queued.take())
            .chain(self.export.take())
            .for_each(|task| _ = task.join());
    }

    pub fn report(&self, report: IoReport) {
        _ = self.channel.0.send(report);
        self.ctx.request_repaint();
    }

    fn spawn(&self, task: impl FnOnce() -> Vec<IoReport> + Send + 'static) -> JoinHandle<()> {
        let (sender, ctx) = (self.channel.0.clone(), self.ctx.clone());
        thread::spawn(move || {
            task().into_iter().for_each(|report| _ = sender.send(report));
            ctx.request_repaint();
        })
    }

    fn start(&mut self, task: impl FnOnce() -> Vec<IoReport> + Send + 'static) {
        self.awaited.push(self.spawn(task));
    }

    /// Runs a task after all that were queued before it.
    pub fn queue(&mut self, task: impl FnOnce() -> Vec<IoReport> + Send + 'static) {
        let earlier = self.queued.take();
        self.queued = Some(self.spawn(move || {
            earlier.map(JoinHandle::join);
            task()
        }));
    }

    /// `title` is the dialog's, and `kind` its name for pattern files.
    pub fn choose_file(&mut self, which: Dialog, title: String, kind: String) {
        if self.dialog.as_ref().is_some_and(|open| !open.is_finished()) {
            return;
        }
        let dialog = rfd::AsyncFileDialog::new().set_title(title);
        let started = Instant::now();
        // macOS wants a dialog made on the main thread.
        let answer: std::pin::Pin<Box<dyn Future<Output = _> + Send>> = match which {
            Dialog::Open => Box::pin(dialog.pick_file()),
            Dialog::Save => {
                let formats = ["rle", "cells", "lif", "mc", "csv", "json", "gz"];
                Box::pin(dialog.add_filter(kind, &formats).set_file_name("life.rle").save_file())
            }
        };
        self.dialog = Some(self.spawn(move || {
            let path = pollster::block_on(answer).map(|file| file.path().to_owned());
            let was_cancelled = path.is_none() && started.elapsed() > NO_DIALOG;
            Vec::from_iter((!was_cancelled).then_some(IoReport::Chosen(which, path)))
        }));
    }

    pub fn read(&mut self, source: Source, intent: Intent) {
        let folder = self.folder.clone();
        self.start(move || {
            let from_file = |path: &Path| {
                let path = folder.join(path);
                IoReport::of_reading(Some(&path), open(&path), intent)
            };
            vec![match source {
                Source::Text(text) => IoReport::of_reading(None, Ok(text.as_bytes()), intent),
                Source::File(path) => from_file(&path),
                Source::Dropped(file) => from_file(file.path()),
            }]
        });
    }

    /// Saves a pattern in the format that its name asks for, or else as RLE.
    pub fn save(&mut self, file: PatternFile, moment: Moment, path: &Path) {
        let path = absolute(&self.folder.join(path));
        let format = OutputFormat::from_name(&path.to_string_lossy()).unwrap_or(OutputFormat::RLE);
        self.start(move || {
            let Ok(losses) = format.check(&file) else {
                let extension = OutputFormat::able_to_hold(&file.cells).extension();
                return vec![IoReport::warn(phrase!("format-too-small", extension))];
            };
            if let Err(error) = write_atomically(&path, |out| format.write(&file, out)) {
                return vec![IoReport::warn(wording::cannot_save(&path, &error))];
            }
            let saved = phrase!("saved", path = &*path);
            let is_whole = losses.iter().all(|loss| matches!(loss, Loss::Golly(_)));
            let mut reports = vec![IoReport::info(saved)];
            reports.extend(losses.iter().map(|loss| IoReport::warn(wording::loss(loss))));
            reports.extend(is_whole.then_some(IoReport::Saved(moment, path)));
            reports
        });
    }

    pub fn save_screenshot(&mut self, gpu: &Gpu, frame: PendingFrame) {
        let gpu = gpu.clone();
        self.save_new("lifescope".into(), "png", move || {
            png_bytes(&frame.finish(&gpu).map_err(io::Error::other)?)
        });
    }

    /// Saves a new file as `name-N.extension`, with the first number that is free.
    pub fn save_new(
        &mut self,
        name: String,
        extension: &'static str,
        bytes: impl FnOnce() -> io::Result<Vec<u8>> + Send + 'static,
    ) {
        self.save_new_in(self.folder.clone(), name, extension, bytes);
    }

    /// It goes beside the videos that it makes.
    pub fn save_film_file(&mut self, text: String) {
        let folder = self.media_folder(Output::Mp4);
        self.save_new_in(folder, "lifescope-film".into(), "toml", || Ok(text.into_bytes()));
    }

    fn save_new_in(
        &mut self,
        folder: PathBuf,
        name: String,
        extension: &'static str,
        bytes: impl FnOnce() -> io::Result<Vec<u8>> + Send + 'static,
    ) {
        self.queue(move || {
            // If that fails, writing says why.
            _ = create_folder(&folder);
            let path = free_path(&folder, &name, extension);
            let written = write_atomically(&path, |out| out.write_all(&bytes()?));
            vec![match written {
                Ok(()) => IoReport::info(phrase!("saved", path = &*path)),
                Err(error) => IoReport::warn(wording::cannot_save(&path, &error)),
            }]
        });
    }

    /// Runs `lifescope doctor --report`, so that a driver which crashes does not take the window
    /// with it.
    pub fn write_report(&mut self, gpu: &Gpu, language: Language) {
        let path = free_path(&self.folder, "lifescope-report", "md");
        let wgpu::AdapterInfo { name, backend, .. } = gpu.adapter.get_info();
        self.spawn(move || {
            let ended = own_program().and_then(|mut doctor| {
                doctor.args(["doctor", "--lang", language.code(), "--backend", backend.to_str()]);
                doctor.args(["--adapter", &name, "--report"]).arg(&path).output()
            });
            let has_failures = path.exists() && !ended.as_ref().is_ok_and(|it| it.status.success());
            let cause = ended.map_or_else(
                |error| error.to_string(),
                |it| {
                    String::from_utf8_lossy(&it.stderr)
                        .lines()
                        .last()
                        .map_or(it.status.to_string(), str::to_owned)
                },
            );
            let outcome = match path.exists() {
                true => IoReport::info(phrase!("saved", path = &*path)),
                false => IoReport::warn(phrase!("report-not-written", cause)),
            };
            vec![IoReport::Examined { has_failures }, outcome]
        });
    }

    pub fn finish_recording(&mut self, recorder: Recorder) {
        self.start(move || {
            let (frame_sink, last) = recorder.unload();
            vec![recorded(&frame_sink.finish(last))]
        });
    }

    pub fn export(&mut self, export: Export) {
        let folder = self.media_folder(export.options.output);
        self.export = Some(self.spawn(move || match pollster::block_on(export.run(&folder)) {
            Err(why) => vec![IoReport::Exported(None), IoReport::warn(why)],
            Ok((sink, _)) if export.progress.is_cancelled() => {
                sink.discard();
                vec![IoReport::Exported(None)]
            }
            Ok((sink, trouble)) => {
                let outcome = sink.finish(None);
                let reports = [recorded(&outcome), IoReport::Exported(outcome.ok().map(|it| it.1))];
                reports.into_iter().chain(trouble.map(IoReport::warn)).collect()
            }
        }));
    }

    /// Shows the folder that holds a film, in the desktop's file manager.
    pub fn reveal(&self, path: &Path) {
        if open::that_detached(folder_of(path)).is_err() {
            self.report(IoReport::warn(phrase!("cannot-reveal", path)));
        }
    }
}

fn recorded(outcome: &Result<(u32, PathBuf), RecordError>) -> IoReport {
    match outcome {
        Ok((count, path)) => IoReport::info(phrase!("recorded", count = *count, path = &**path)),
        Err(error) => IoReport::warn(wording::record_error(error)),
    }
}

fn free_path(folder: &Path, name: &str, extension: &str) -> PathBuf {
    let mut paths = (1..u32::MAX).map(|n| folder.join(format!("{name}-{n}.{extension}")));
    absolute(&paths.find(|path| !path.exists()).unwrap_or_default())
}

fn open(path: &Path) -> io::Result<File> {
    if path.is_dir() { Err(ErrorKind::IsADirectory.into()) } else { File::open(path) }
}

fn absolute(path: &Path) -> PathBuf {
    std::path::absolute(path).unwrap_or_else(|_| path.to_owned())
}
