//! I/O tasks in a page. Files come from the browser's picker, and go out as downloads.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, Sender, channel};

use eframe::egui;
use js_sys::{Array, Uint8Array};
use wasm_bindgen::JsCast;

use super::host;
use crate::doctor::{Check, Doctor, Report, adapters};
use crate::formats::{OutputFormat, PatternFile};
use crate::gpu::Gpu;
use crate::locale::{Language, Phrase, phrase};
use crate::record::{PendingFrame, png_bytes};
use crate::viewer::io_report::{Dialog, IoReport};
use crate::viewer::player::Recorder;
use crate::viewer::studio::{Export, Output};
use crate::viewer::{Intent, Source, wording};
use crate::world::timeline::Moment;

pub struct IoTasks {
    /// Is asked to repaint when a report arrives.
    pub ctx: egui::Context,
    channel: (Sender<IoReport>, Receiver<IoReport>),
    /// The tasks that wait for the device. Each is polled in every frame until it gives a report.
    awaited: Vec<Box<dyn FnMut() -> Option<IoReport>>>,
}

impl IoTasks {
    pub fn new(ctx: &egui::Context) -> Self {
        Self { ctx: ctx.clone(), channel: channel(), awaited: Vec::new() }
    }

    /// A page has no folders.
    pub fn folder_for_recording(&self, _: Output) -> PathBuf {
        PathBuf::new()
    }

    pub fn reveal(&self, _: &Path) {}

    pub fn next_report(&mut self) -> Option<IoReport> {
        self.awaited.retain_mut(|task| task().map(|report| self.channel.0.send(report)).is_none());
        self.channel.1.try_recv().ok()
    }

    pub fn is_awaited(&self) -> bool {
        !self.awaited.is_empty()
    }

    /// Nothing is left to wait for: what is queued has run.
    pub fn finish(&mut self) {}

    pub fn queue(&mut self, task: impl FnOnce() -> Vec<IoReport>) {
        task().into_iter().for_each(|report| self.report(report));
    }

    pub fn report(&self, report: IoReport) {
        let _ = self.channel.0.send(report);
        self.ctx.request_repaint();
    }

    fn spawn(&self, task: impl Future<Output = Option<IoReport>> + 'static) {
        let (sender, ctx) = (self.channel.0.clone(), self.ctx.clone());
        wasm_bindgen_futures::spawn_local(async move {
            task.await.map(|report| sender.send(report));
            ctx.request_repaint();
        });
    }

    pub fn choose_file(&mut self, which: Dialog, _title: String, _kind: String) {
        match which {
            Dialog::Save => self.report(IoReport::Chosen(which, Some("life.rle".into()))),
            Dialog::Open => self.spawn(async {
                let file: Array = host::pick_file().await.ok()?.dyn_into().ok()?;
                let bytes =
                    file.get(1).dyn_into().map_err(|_| io::ErrorKind::PermissionDenied.into());
                Some(read_file(Path::new(&file.get(0).as_string()?), bytes, Intent::Import).await)
            }),
        }
    }

    pub fn read(&mut self, source: Source, intent: Intent) {
        match source {
            Source::Text(text) => {
                self.report(IoReport::of_reading(None, Ok(text.as_bytes()), intent))
            }
            Source::File(path) => {
                let nothing = Err::<io::Empty, _>(io::ErrorKind::NotFound.into());
                self.report(IoReport::of_reading(Some(&path), nothing, intent));
            }
            Source::Dropped(file) => self.spawn(async move {
                let bytes = file.bytes_async().await.map(|bytes| Uint8Array::from(&bytes[..]));
                Some(read_file(file.path(), bytes.map_err(io::Error::other), intent).await)
            }),
        }
    }

    pub fn save(&mut self, file: PatternFile, _: Moment, name: &Path) {
        // A tree can be far too large to spell out.
        let format = if file.cells.is_tree() { OutputFormat::MACROCELL } else { OutputFormat::RLE };
        let name = name.with_extension(format.extension());
        self.report(download(&name.to_string_lossy(), Ok(file.to_text().into_bytes())));
        let losses = format.check(&file).unwrap_or_default();
        losses.iter().for_each(|loss| self.report(IoReport::warn(wording::loss(loss))));
    }

    pub fn save_screenshot(&mut self, _: &Gpu, frame: PendingFrame) {
        self.awaited.push(Box::new(move || {
            let image = frame.try_finish().map_err(io::Error::other).transpose()?;
            Some(download("lifescope.png", image.and_then(|image| png_bytes(&image))))
        }));
    }

    pub fn save_new(
        &mut self,
        name: String,
        extension: &str,
        bytes: impl FnOnce() -> io::Result<Vec<u8>>,
    ) {
        self.report(download(&format!("{name}.{extension}"), bytes()));
    }

    pub fn save_film_file(&mut self, text: String) {
        self.report(download("lifescope-film.toml", Ok(text.into_bytes())));
    }

    pub fn export(&mut self, export: Export) {
        let sender = self.channel.0.clone();
        self.spawn(async move {
            let reports = match export.run(Path::new("")).await {
                Err(why) => vec![IoReport::warn(why)],
                Ok(_) if export.progress.is_cancelled() => Vec::new(),
                Ok((mut sink, trouble)) => {
                    let warnings = trouble.or(sink.is_full().then(is_full)).map(IoReport::warn);
                    warnings
                        .into_iter()
                        .chain([download("lifescope-film.zip", sink.finish())])
                        .collect()
                }
            };
            reports.into_iter().for_each(|report| _ = sender.send(report));
            Some(IoReport::Exported(None))
        });
    }

    pub fn write_report(&mut self, gpu: &Gpu, language: Language) {
        let (gpu, sender) = (gpu.clone(), self.channel.0.clone());
        self.spawn(async move {
            let doctor = Doctor(async || host::next_task().await);
            let mut report = Report::new(host::user_agent(), Some(&gpu));
            report.adapters = adapters::described(vec![gpu.adapter.clone()]);
            if gpu.can_compute() {
                doctor.check_gpu(&gpu, &[gpu.shape()], |check| report.checks.push(check)).await;
            }
            report.checks.push(doctor.check_cpu().await);
            match doctor.measure(Some(&gpu)).await {
                Ok(speeds) => report.speeds = speeds,
                Err(error) => report.checks.push(Check::new(phrase!("check-speeds"), Err(error))),
            }
            _ = sender.send(IoReport::Examined { has_failures: report.failures() > 0 });
            Some(download("lifescope-report.md", Ok(report.to_markdown(language).into_bytes())))
        });
    }

    pub fn finish_recording(&mut self, recorder: Recorder) {
        const NAME: &str = "lifescope-recording.zip";
        let (mut frame_sink, mut last) = recorder.unload();
        if frame_sink.is_full() {
            self.report(IoReport::warn(is_full()));
        }
        self.awaited.push(Box::new(move || {
            last = last.take().and_then(|frame| frame_sink.offer(frame));
            last.is_none().then(|| download(NAME, frame_sink.finish()))
        }));
    }
}

fn is_full() -> Phrase {
    phrase!("recording-is-full", limit = super::FrameSink::LIMIT)
}

async fn read_file(path: &Path, bytes: io::Result<Uint8Array>, intent: Intent) -> IoReport {
    let bytes = match bytes {
        // A JPEG that the browser cannot read goes on as it is, and is refused as damaged.
        Ok(bytes) => {
            Ok(host::jpeg_as_png(&bytes).await.map_or(bytes, Uint8Array::unchecked_from_js))
        }
        Err(error) => Err(error),
    };
    IoReport::of_reading(Some(path), bytes.map(|bytes| io::Cursor::new(bytes.to_vec())), intent)
}

fn download(name: &str, bytes: io::Result<Vec<u8>>) -> IoReport {
    match bytes {
        Ok(bytes) => {
            host::download(name, &bytes);
            IoReport::info(phrase!("downloaded", name = name))
        }
        Err(error) => IoReport::warn(wording::cannot_save(name.as_ref(), &error)),
    }
}
