//! Life 1.06 coordinates.

#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| lifescope_fuzz::check_file(b"#Life 1.06\n0 0\n", data));
