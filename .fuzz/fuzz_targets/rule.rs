//! Spellings of a rule and its grid suffix.

#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| lifescope_fuzz::check_rule(text));
