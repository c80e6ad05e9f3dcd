//! RLE, from the middle of its header on.

#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| lifescope_fuzz::check_file(b"x = 9, y = 9", data));
