//! Asks the system how much memory an engine may take.

/// The bytes that this process could still get, where the system tells.
#[cfg(not(target_family = "wasm"))]
pub fn free_memory() -> Option<u64> {
    let mut system = sysinfo::System::new().ok()?;
    system.refresh_memory();
    // A container's own figure for free memory leaves out file caches, which would be given up.
    let container = system.cgroup_limits().map_or(u64::MAX, |limits| limits.total_memory);
    Some(system.available_memory().min(container) + system.free_swap())
}

/// A browser ends a tab that takes much more.
#[cfg(target_family = "wasm")]
pub fn free_memory() -> Option<u64> {
    Some(512 << 20)
}
