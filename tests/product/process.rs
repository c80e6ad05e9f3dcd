//! A process that runs beside a test, and ends with it.

use std::process::{Child, Command};

pub struct Process(pub Child);

impl Process {
    pub fn start(command: &mut Command) -> Self {
        let child = command.spawn();
        Self(child.unwrap_or_else(|error| panic!("cannot start {command:?}: {error}")))
    }
}

#[cfg(unix)]
impl Process {
    pub fn signal(&self, signal: i32) {
        // SAFETY: it takes no pointer, and the process is this test's own.
        assert_eq!(unsafe { libc::kill(self.0.id() as _, signal) }, 0);
    }

    /// Waits for its end. There is no code if a signal ended it.
    pub fn exit_code(&mut self) -> Option<i32> {
        crate::support::wait_for("the program to end", || self.0.try_wait().unwrap()).code()
    }

    /// Presses Ctrl+C once it is ready to catch that, and gives its exit code.
    #[cfg(target_os = "linux")]
    pub fn interrupt(mut self) -> Option<i32> {
        crate::support::wait_for("a handler of SIGINT", || {
            let threads = std::fs::read_dir(format!("/proc/{}/task", self.0.id())).ok()?.flatten();
            threads
                .filter_map(|task| std::fs::read_to_string(task.path().join("comm")).ok())
                .find(|name| name.trim() == "ctrl-c")
        });
        self.signal(libc::SIGINT);
        self.exit_code()
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        let _ = (self.0.kill(), self.0.wait());
    }
}
