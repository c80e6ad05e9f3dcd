//! The patterns of `patterns/`, built into the program.
