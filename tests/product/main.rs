//! Tests of the built program, in one binary so that it links once.

mod files;
mod support;
