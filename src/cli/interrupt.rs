//! Lets a command notice Ctrl+C and keep what it has finished.

use std::sync::atomic::{AtomicBool, Ordering};

static PRESSED: AtomicBool = AtomicBool::new(false);

/// From now on, the first Ctrl+C only sets a flag. A second one ends the program at once.
pub fn catch() {
    // If this fails, Ctrl+C ends the program as usual, and no file is left half written.
    let _ = ctrlc::set_handler(|| {
        if PRESSED.swap(true, Ordering::Relaxed) {
            std::process::exit(130);
        }
    });
}

pub fn is_requested() -> bool {
    PRESSED.load(Ordering::Relaxed)
}
