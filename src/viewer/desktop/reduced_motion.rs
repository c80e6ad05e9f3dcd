//! Asks the desktop whether the user wants less motion, through its own program for settings.

use std::process::{Command, Stdio};
use std::sync::mpsc;
use std::time::{Duration, Instant};

/// A program that has not answered by then is not worth delaying the window for.
const PATIENCE: Duration = Duration::from_millis(500);

/// A command, and the last word that it prints if animations are off.
type Question = (&'static [&'static str], &'static str);

#[rustfmt::skip]
const QUESTIONS: &[Question] = if cfg!(target_os = "macos") {
    &[(&["defaults", "read", "com.apple.universalaccess", "reduceMotion"], "1")]
} else if cfg!(windows) {
    &[(&["reg", "query", r"HKCU\Control Panel\Desktop\WindowMetrics", "/v", "MinAnimate"], "0")]
} else {
    &[
        (&["gsettings", "get", "org.gnome.desktop.interface", "enable-animations"], "false"),
        (&["gsettings", "get", "org.gnome.desktop.a11y.interface", "reduced-motion"], "'reduce'"),
        (&["kreadconfig6", "--group", "KDE", "--key", "AnimationDurationFactor"], "0"),
    ]
};

/// False where it cannot be read.
pub fn prefers_reduced_motion() -> bool {
    any_says_so(QUESTIONS)
}

fn any_says_so(questions: &'static [Question]) -> bool {
    let (sender, answers) = mpsc::channel();
    for &(words, if_reduced) in questions {
        let sender = sender.clone();
        std::thread::spawn(move || {
            let output = Command::new(words[0]).args(&words[1..]).stdin(Stdio::null()).output();
            let printed = output.map(|output| output.stdout).unwrap_or_default();
            let last_word =
                String::from_utf8_lossy(&printed).split_whitespace().last().map(String::from);
            _ = sender.send(last_word.as_deref() == Some(if_reduced));
        });
    }
    drop(sender);
    let deadline = Instant::now() + PATIENCE;
    let next = || answers.recv_timeout(deadline.saturating_duration_since(Instant::now())).ok();
    std::iter::from_fn(next).any(|is_reduced| is_reduced)
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    #[test]
    fn one_yes_is_enough_and_a_missing_or_silent_program_says_no() {
        const MISSING: Question = (&["no-such-settings-program"], "0");
        assert!(any_says_so(&[MISSING, (&["echo", "MinAnimate REG_SZ 0"], "0")]));
        assert!(!any_says_so(&[MISSING, (&["echo", "true"], "false"), (&["sleep", "2"], "0")]));
    }
}
