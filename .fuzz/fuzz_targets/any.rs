//! Whole files: encodings, gzip and telling the format.

#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| lifescope_fuzz::check_file(b"", data));
