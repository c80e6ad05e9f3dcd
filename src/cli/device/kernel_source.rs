//! A hidden command that prints a shape's step kernel as WGSL, for `scripts/count-instructions`.

use std::io::Write;

use anyhow::Context;

use crate::cli::terminal::Stdout;
use crate::gpu::{Gates, Shape, life_kernel};

pub const COMMAND: &str = "print-kernel";

/// `vendor` is the maker's number on the PCI bus, in hexadecimal.
pub fn execute(shape: &str, vendor: &str) -> anyhow::Result<()> {
    let gates = Gates::of_vendor(u32::from_str_radix(vendor, 16)?);
    let kernel = life_kernel(Shape::named(shape).context("no such shape")?, gates);
    Ok(write!(Stdout, "{}", kernel.shader.to_wgsl())?)
}
