//! Runs one test on several engines.

use std::cell::Cell;

use super::{EngineChoice, EngineFactory, Engines};
use crate::gpu::Gpu;

thread_local! {
    static TESTED: Cell<&'static str> = const { Cell::new("gpu") };
}

impl EngineFactory {
    /// The engine of the running test. That is the GPU's, unless one of the macros below has made the
    /// test.
    pub fn for_tests() -> Self {
        match TESTED.get() {
            "reference" => Self::Reference,
            _ => EngineChoice::for_tests().on(&Gpu::for_tests()),
        }
    }

    /// The same, with HashLife on the open plane if the test is for that.
    pub fn engines_for_tests() -> Engines {
        Engines { dense: Self::for_tests(), hashlife: EngineChoice::for_tests().hashlife_use() }
    }

    pub fn set_for_tests(name: &'static str) {
        TESTED.set(name);
    }
}

impl EngineChoice {
    /// The same engine, for a window.
    pub fn for_tests() -> Self {
        match TESTED.get() {
            "gpu" => Self::Gpu,
            "hashlife" => Self::HashLife,
            _ => Self::Cpu,
        }
    }
}

/// Makes a test of each function for each of some engines, in a module of that engine's name.
macro_rules! on_engines {
    ([$($engine:ident),*] $tests:tt) => {
        $($crate::engine::on_engines!($engine $tests);)*
    };
    ($engine:ident [$($test:ident),*]) => {
        mod $engine {
            $(#[test]
            fn $test() {
                $crate::engine::EngineFactory::set_for_tests(stringify!($engine));
                super::$test();
            })*
        }
    };
}

macro_rules! on_every_engine {
    ($($test:ident),* $(,)?) => {
        mod on_every_engine {
            use super::{$($test),*};
            $crate::engine::on_engines!([gpu, cpu, hashlife, reference] [$($test),*]);
        }
    };
}

/// For tests that draw, or that are too large for the reference engine.
macro_rules! on_fast_engines {
    ($($test:ident),* $(,)?) => {
        $crate::engine::on_engines!([gpu, cpu] [$($test),*]);
    };
}

pub(crate) use {on_engines, on_every_engine, on_fast_engines};
