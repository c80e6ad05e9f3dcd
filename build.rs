//! Gives the Windows program its icon and its manifest.

fn main() -> std::io::Result<()> {
    println!("cargo::rerun-if-changed=packaging");
    // A program that uses the library has resources of its own.
    #[cfg(feature = "app")]
    if std::env::var_os("CARGO_CFG_WINDOWS").is_some() {
        winresource::WindowsResource::new()
            .set("FileDescription", "Lifescope")
            .set_icon("packaging/lifescope.ico")
            .set_manifest_file("packaging/lifescope.manifest")
            .compile()?;
    }
    Ok(())
}
