//! Says what becomes of a pattern and what may have come before it, with no GPU.
//!
//! `cargo run --release --example fate -- acorn`

use std::io;
use std::path::Path;
use std::time::Instant;

use lifescope::{Coverage, Error, Format, Pattern, StateFilter};

fn main() -> Result<(), Error> {
    let name = std::env::args().nth(1).unwrap_or_else(|| "r-pentomino".to_owned());
    let is_file = Path::new(&name).is_file();
    let pattern = if is_file { Pattern::open(&name) } else { Pattern::built_in(&name) }?;

    let fate = lifescope::identify(&pattern, 100_000)?.finish();
    println!("{name}, under {}: {:?}", pattern.rule(), fate.class);
    if let Some(generation) = fate.settles_at {
        println!("What is left at generation {generation}:");
    }
    for (object, count) in &fate.objects {
        println!("{count:>5} × {object}");
    }

    let started = Instant::now();
    let search = lifescope::predecessors(&pattern, 1, &StateFilter::default().with_limit(1))?;
    let found = search.finish_while(|_| started.elapsed().as_secs() < 10);
    match (found.iter().next(), found.coverage()) {
        (Some(parent), _) => {
            println!("One step earlier, it may have been:");
            parent.write(Format::Plaintext, io::stdout())?;
        }
        (None, Coverage::All) => println!("Nothing within one cell of it comes before it."),
        (None, _) => println!("No predecessor was found in ten seconds."),
    }
    Ok(())
}
