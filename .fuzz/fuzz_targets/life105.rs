//! Life 1.05 blocks.

#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| lifescope_fuzz::check_file(
    b"#Life 1.05\n#P 0 0\n.*\n",
    data
));
