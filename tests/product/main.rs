//! Tests of the built program, in one binary so that it links once.

mod analysis;
mod api;
mod atlas;
mod bad_input;
mod census;
mod controls;
#[cfg(target_os = "linux")]
mod device_faults;
mod devices;
#[cfg(unix)]
mod disk;
mod engines;
mod experiments;
#[cfg(target_os = "linux")]
mod faulty_driver;
mod files;
mod film;
mod film_files;
mod film_options;
mod framing;
mod gallery;
mod golly;
mod hashlife;
mod keyframes;
mod known_values;
mod layers;
mod long_runs;
mod manual;
mod picture;
mod process;
mod record;
mod run;
mod stored;
mod support;
#[cfg(target_os = "linux")]
mod window;
