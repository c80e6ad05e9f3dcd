use std::env;

fn main() -> std::process::ExitCode {
    // Mesa's device-selection layer prints an "error" when there is no desktop to ask.
    if cfg!(target_os = "linux") && env::var_os("XDG_RUNTIME_DIR").is_none() {
        // SAFETY: no other thread has been started yet.
        unsafe { env::set_var("NODEVICE_SELECT", "1") };
    }
    lifescope::main()
}
