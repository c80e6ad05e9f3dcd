//! The columns of an apgcode, and its rule.

#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| lifescope_fuzz::check_file(b"xp2_", data));
