//! Macrocell nodes.

#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| lifescope_fuzz::check_file(b"[M2]\n.*$\n", data));
