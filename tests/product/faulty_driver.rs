//! Puts `tests/driver/faulty_vulkan.rs` between the program and its Vulkan driver, so that the
//! device really is lost, or out of memory, as far as the program and wgpu can tell.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::OnceLock;

use crate::support::Scratch;

pub struct FaultyDriver {
    orders: PathBuf,
}

impl FaultyDriver {
    /// Has `command` run on this driver, which is sound until it is told to [`fail`](Self::fail).
    pub fn under(command: &mut Command, scratch: &Scratch) -> Self {
        static BUILT: OnceLock<(PathBuf, PathBuf)> = OnceLock::new();
        let (folder, loader) = BUILT.get_or_init(|| (build(), real_loader()));
        let orders = scratch.path(".driver-orders");
        command.env("LD_LIBRARY_PATH", folder).env("WGPU_BACKEND", "vulkan");
        command.env("FAULTY_VULKAN_LOADER", loader).env("FAULTY_VULKAN_ORDERS", &orders);
        Self { orders }
    }

    /// `fault` is `lost`, `gone`, `full` or `doomed`. It strikes in a call of the Vulkan
    /// `function`, after so many more have passed.
    pub fn fail(&self, fault: &str, function: &str, calls: u32) {
        let draft = self.orders.with_extension("draft");
        fs::write(&draft, format!("{fault} {function} {calls}")).unwrap();
        fs::rename(draft, &self.orders).unwrap();
    }

    pub fn has_struck(&self) -> bool {
        !self.orders.exists()
    }
}

fn build() -> PathBuf {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("faulty-vulkan");
    fs::create_dir_all(&folder).unwrap();
    let mut rustc = Command::new("rustc");
    rustc.arg(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/driver/faulty_vulkan.rs"));
    // wgpu unloads the library with each instance, and a fault must outlast that.
    rustc.args(["--edition=2024", "--crate-type=cdylib", "-Clink-arg=-Wl,-z,nodelete", "-o"]);
    assert!(rustc.arg(folder.join("libvulkan.so.1")).status().unwrap().success());
    folder
}

fn real_loader() -> PathBuf {
    let multiarch = format!("/usr/lib/{}-linux-gnu", std::env::consts::ARCH);
    let places = [&multiarch, "/usr/lib64", "/usr/lib"];
    let mut files = places.into_iter().map(|place| Path::new(place).join("libvulkan.so.1"));
    files
        .find(|file| file.exists())
        .expect("the Vulkan loader is missing: scripts/test installs it")
}
