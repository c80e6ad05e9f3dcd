//! Plaintext rows.

#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| lifescope_fuzz::check_file(b"!Name: A\n.O\n", data));
