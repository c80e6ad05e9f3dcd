#[cfg(not(target_family = "wasm"))]
fn main() -> std::process::ExitCode {
    use std::env;

    // Mesa's device-selection layer prints an "error" when there is no desktop to ask.
    if cfg!(target_os = "linux") && env::var_os("XDG_RUNTIME_DIR").is_none() {
        // SAFETY: no other thread has been started yet.
        unsafe { env::set_var("NODEVICE_SELECT", "1") };
    }
    // Lavapipe 26.2 takes code from its cache that was compiled for another vector width, and then
    // gives wrong cells or crashes.
    if env::var_os("LP_NATIVE_VECTOR_WIDTH").is_some()
        && env::var_os("MESA_SHADER_CACHE_DISABLE").is_none()
    {
        // SAFETY: as above.
        unsafe { env::set_var("MESA_SHADER_CACHE_DISABLE", "true") };
    }
    lifescope::main()
}

#[cfg(target_family = "wasm")]
fn main() {
    lifescope::main();
}
