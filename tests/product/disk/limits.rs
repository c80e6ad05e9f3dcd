//! Makes the system refuse a process's writes. The tests of `src/store` use it too.

use std::fs::{self, Permissions};
use std::io;
use std::os::unix::fs::PermissionsExt;
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::Command;

/// No file can grow past this size, as on a disk that is full from there on.
pub fn limit_files(command: &mut Command, bytes: u64) -> &mut Command {
    let limit = move || {
        for (resource, most) in [(libc::RLIMIT_FSIZE, bytes as _), (libc::RLIMIT_CORE, 0)] {
            // SAFETY: the pointer is to a live value.
            if unsafe {
                libc::setrlimit(resource, &libc::rlimit { rlim_cur: most, rlim_max: most })
            } != 0
            {
                return Err(io::Error::last_os_error());
            }
        }
        Ok(())
    };
    // SAFETY: `limit` makes only system calls.
    unsafe { command.pre_exec(limit) }.env("MESA_SHADER_CACHE_DISABLE", "true")
}

/// Runs `test` while a folder is read-only to the command, even if the tests run as root.
pub fn with_read_only<T>(
    folder: &Path,
    command: &mut Command,
    test: impl FnOnce(&mut Command) -> T,
) -> T {
    #[cfg(target_os = "linux")]
    // SAFETY: the closure makes only a system call. It fails for a user who has no such right to lose.
    unsafe {
        const CAP_DAC_OVERRIDE: libc::c_ulong = 1;
        command.pre_exec(|| {
            libc::prctl(libc::PR_CAPBSET_DROP, CAP_DAC_OVERRIDE);
            Ok(())
        });
    }
    fs::set_permissions(folder, Permissions::from_mode(0o555)).unwrap();
    let outcome = test(command);
    fs::set_permissions(folder, Permissions::from_mode(0o755)).unwrap();
    outcome
}
