//! On an event loop that is not its own, eframe reports why it exits only to the log.

use std::sync::Mutex;

struct Listener(Mutex<Option<String>>);

static LISTENER: Listener = Listener(Mutex::new(None));

pub fn listen() {
    if log::set_logger(&LISTENER).is_ok() {
        log::set_max_level(log::LevelFilter::Error);
    }
}

pub fn take() -> Option<String> {
    let reason = LISTENER.0.lock().ok()?.take()?;
    // Before the cause come eframe's own words, and a place in winit's source.
    reason.rsplit(": ").next().map(|cause| cause.trim_end_matches('.').to_owned())
}

impl log::Log for Listener {
    fn enabled(&self, metadata: &log::Metadata) -> bool {
        metadata.target() == "eframe::native::run"
    }

    fn log(&self, record: &log::Record) {
        if let (true, Ok(mut reason)) = (self.enabled(record.metadata()), self.0.lock()) {
            *reason = Some(record.args().to_string());
        }
    }

    fn flush(&self) {}
}
