//! Lets a command notice Ctrl+C, SIGTERM or a closed terminal, and keep what it has finished.

use std::sync::{Mutex, OnceLock};
use std::time::{Duration, Instant};

/// One request can come as two signals: `timeout` sends one to the program and one to its group.
const ECHO: Duration = Duration::from_millis(500);

static REQUESTED: OnceLock<Instant> = OnceLock::new();
static WAKE: Mutex<Option<Box<dyn Fn() + Send>>> = Mutex::new(None);

/// From now on, the first signal only sets a flag. A later one ends the program at once.
pub fn catch() {
    catch_and(|| {});
}

/// Like [`catch`], for a command that may be asleep: a signal also calls `wake`, on another thread.
pub fn catch_and(wake: impl Fn() + Send + 'static) {
    // SAFETY: it installs no function. It is the simplest way to learn what was set before.
    #[cfg(unix)]
    let hangup = unsafe { libc::signal(libc::SIGHUP, libc::SIG_IGN) };
    // If this fails, Ctrl+C ends the program as usual, and no file is left half written.
    let _ = ctrlc::set_handler(request);
    _ = WAKE.lock().map(|mut slot| *slot = Some(Box::new(wake)));
    #[cfg(windows)]
    super::console::hold_closing();
    // Under `nohup`, the command must outlive its terminal.
    #[cfg(unix)]
    if hangup == libc::SIG_IGN {
        // SAFETY: it installs no function.
        unsafe { libc::signal(libc::SIGHUP, libc::SIG_IGN) };
    }
}

/// What a signal does.
pub fn request() {
    if REQUESTED.get_or_init(Instant::now).elapsed() > ECHO {
        std::process::exit(130);
    }
    _ = WAKE.lock().map(|wake| wake.iter().for_each(|wake| wake()));
}

pub fn is_requested() -> bool {
    REQUESTED.get().is_some()
}

/// Makes a file that passes `ulimit -f` fail like any other on a full disk, and not end the program.
pub fn survive_size_limit() {
    // SAFETY: it installs no function.
    #[cfg(unix)]
    unsafe {
        libc::signal(libc::SIGXFSZ, libc::SIG_IGN)
    };
}
