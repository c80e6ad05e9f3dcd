//! Runs a soup on the GPU, and saves a picture of it.
//!
//! `cargo run --release --example soup -- soup.png`

use lifescope::{Device, Error, Soup, View, World};

fn main() -> Result<(), Error> {
    let path = std::env::args().nth(1).unwrap_or_else(|| "soup.png".to_owned());
    let device = Device::open()?;
    let soup = Soup::new(7, 1280, 720).with_density(0.3).with_rule("highlife".parse()?);
    let mut world = World::from_soup(&device, &soup)?;
    for _ in 0..4 {
        world.advance(240)?;
        println!("generation {:>3}: {} cells", world.generation(), world.population()?);
    }
    world.draw(&View::new(1280, 720).with_zoom(2.0))?.save_png(&path)?;
    println!("Saved {path}, drawn on {}", device.name());
    Ok(())
}
