//! `run --stats`: the population, births and deaths of generations, as CSV.

use std::collections::HashMap;
use std::fs::File;
use std::io::{self, BufReader, BufWriter, Read, Seek, Write};
use std::path::Path;

use anyhow::{Context, ensure};
use bytemuck::{Pod, Zeroable};

use super::driver::Driver;
use crate::cli::failure::cannot_write;
use crate::cli::terminal::Stdout;
use crate::disk::write_atomically;

/// The rows of a world that repeats are remembered, and not counted again, up to this lap.
const MAX_REMEMBERED_LAP: u64 = 1 << 16;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, packed(8))]
pub struct Row {
    /// Generations since the start of the run.
    pub done: u64,
    population: u128,
    births: u128,
    deaths: u128,
}

/// Takes a driver from one row of the statistics to the next.
pub struct Rows {
    interval: u64,
    /// Where the next regular row is due.
    due: Option<u64>,
    latest: Option<Row>,
    /// The rows of one lap, by their place in it, once the world repeats.
    remembered: HashMap<u64, Row>,
}

impl Rows {
    pub fn every(interval: u64) -> Self {
        Self { interval, due: Some(0), latest: None, remembered: HashMap::new() }
    }

    /// The next regular row, unless it lies beyond `goal` or the run stops short of it.
    pub fn next(&mut self, driver: &mut Driver, goal: u64) -> anyhow::Result<Option<Row>> {
        let Some(done) = self.due.filter(|&due| due <= goal) else { return Ok(None) };
        let phase = driver.lap().filter(|&lap| lap <= MAX_REMEMBERED_LAP).map(|lap| done % lap);
        let row = match phase.and_then(|phase| self.remembered.get(&phase)) {
            Some(_) if driver.is_interrupted() => return Ok(None),
            Some(&row) => Row { done, ..row },
            None if driver.go_to(done)? => self.here(driver)?,
            None => return Ok(None),
        };
        self.remembered.extend(phase.map(|phase| (phase, row)));
        (self.due, self.latest) = (done.checked_add(self.interval), Some(row));
        Ok(Some(row))
    }

    /// The row of the generation that the driver is at. If an interruption has left it where births
    /// and deaths are not known, it first takes one more step.
    pub fn here(&mut self, driver: &mut Driver) -> anyhow::Result<Row> {
        if let Some(row) = self.latest.filter(|row| row.done == driver.done()) {
            return Ok(row);
        }
        let mut changes = if driver.done() == 0 {
            Some((0, 0))
        } else {
            driver.world()?.ask(|cells| cells.changes())?
        };
        if changes.is_none() && driver.catch_up(driver.done() + 1)? {
            changes = driver.world()?.ask(|cells| cells.changes())?;
        }
        let (births, deaths) = changes.context("the last step was lost")?;
        let population = driver.world()?.count_now()?.population;
        Ok(*self.latest.insert(Row { done: driver.done(), population, births, deaths }))
    }

    /// The next row of a run to `goal`: a regular one, or else that of the generation at which the
    /// run ends, for whatever reason.
    pub fn next_or_last(&mut self, driver: &mut Driver, goal: u64) -> anyhow::Result<Option<Row>> {
        if let Some(row) = self.next(driver, goal)? {
            return Ok(Some(row));
        }
        self.due = None;
        // The engine lags behind rows that were remembered.
        let written = self.latest.map_or(0, |row| row.done);
        ensure!(driver.catch_up(written.max(driver.done()))?, "the last row cannot be reached");
        driver.go_to(goal)?;
        Ok(Some(self.here(driver)?).filter(|row| row.done > written))
    }
}

/// Holds rows in a temporary file, for a run that learns only later where they end.
pub struct Spool(io::Result<BufWriter<File>>);

impl Spool {
    pub fn new() -> Self {
        Self(tempfile::tempfile().map(BufWriter::new))
    }

    /// A failure is kept for [`Self::into_rows`], so that the run itself goes on.
    pub fn push(&mut self, row: Row) {
        if let Ok(file) = &mut self.0
            && let Err(error) = file.write_all(bytemuck::bytes_of(&row))
        {
            self.0 = Err(error);
        }
    }

    pub fn into_rows(self) -> io::Result<impl Iterator<Item = io::Result<Row>>> {
        let rewound = || -> io::Result<_> {
            let mut file = self.0?.into_inner()?;
            let count = file.stream_position()? / size_of::<Row>() as u64;
            file.rewind()?;
            Ok((count, BufReader::new(file)))
        };
        let place = format!("the rows of --stats in {}", std::env::temp_dir().display());
        let (count, mut file) = rewound().map_err(|error| cannot_write(place, &error))?;
        Ok((0..count).map(move |_| {
            let mut row = Row::zeroed();
            file.read_exact(bytemuck::bytes_of_mut(&mut row)).map(|()| row)
        }))
    }
}

/// A row, and with `--twin` the cells that differ, if the twin has come so far.
pub type Line = (Row, Option<Option<u128>>);

/// Writes the lines as they come, and gives the generation of the last. With none, it writes nothing.
pub fn write(
    path: &Path,
    first_generation: u64,
    lines: impl Iterator<Item = io::Result<Line>>,
) -> io::Result<Option<u64>> {
    let (mut lines, mut last) = (lines.peekable(), None);
    let Some(first) = lines.peek() else { return Ok(None) };
    let twin_column = if matches!(first, Ok((_, Some(_)))) { ",differing" } else { "" };
    let mut write = |file: &mut dyn Write| {
        writeln!(file, "generation,population,births,deaths{twin_column}")?;
        lines.try_for_each(|line| {
            let (Row { done, population, births, deaths }, differing) = line?;
            let generation = *last.insert(first_generation + done);
            write!(file, "{generation},{population},{births},{deaths}")?;
            match differing {
                Some(Some(count)) => writeln!(file, ",{count}"),
                Some(None) => writeln!(file, ","),
                None => writeln!(file),
            }
        })
    };
    match path.as_os_str() == "-" {
        true => write(&mut Stdout)?,
        false => {
            write_atomically(path, write).map_err(|error| cannot_write(path.display(), &error))?
        }
    }
    Ok(last)
}
