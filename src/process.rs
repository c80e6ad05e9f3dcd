//! This program as a process of the system: starting another copy of it, and ending it.

use std::io;
use std::process::Command;

/// A command that runs this program again. On Windows it opens no console.
pub fn own_program() -> io::Result<Command> {
    #[cfg_attr(not(windows), expect(unused_mut))]
    let mut command = Command::new(std::env::current_exe()?);
    #[cfg(windows)]
    {
        const CREATE_NO_WINDOW: u32 = 0x0800_0000;
        std::os::windows::process::CommandExt::creation_flags(&mut command, CREATE_NO_WINDOW);
    }
    Ok(command)
}

/// Ends the process without unloading the graphics driver, which another thread may be in.
pub fn exit_at_once() -> ! {
    // SAFETY: it takes no pointer, and does not return.
    #[cfg(unix)]
    unsafe {
        libc::_exit(0)
    }
    // Windows stops the other threads first.
    #[cfg(not(unix))]
    std::process::exit(0)
}
