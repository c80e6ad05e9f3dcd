//! A deadline for work that is put off, which later changes can only bring forward.

use std::time::Duration;

use web_time::Instant;

#[derive(Default)]
pub(super) struct Alarm(Option<Instant>);

impl Alarm {
    /// Makes it ring after `wait` at the latest. `None` turns it off.
    pub fn set(&mut self, wait: Option<Duration>) {
        let soon = wait.map(|wait| Instant::now() + wait);
        self.0 = soon.map(|soon| self.0.map_or(soon, |due| due.min(soon)));
    }

    /// Whether its time has come, which turns it off.
    pub fn rings(&mut self) -> bool {
        self.0.take_if(|due| *due <= Instant::now()).is_some()
    }

    pub fn time_left(&self) -> Option<Duration> {
        self.0.map(|due| due.saturating_duration_since(Instant::now()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const HOUR: Duration = Duration::from_secs(3600);

    #[test]
    fn the_earliest_time_holds_and_it_rings_once() {
        let mut alarm = Alarm::default();
        alarm.set(Some(HOUR));
        assert!(!alarm.rings());
        alarm.set(Some(Duration::ZERO));
        alarm.set(Some(HOUR));
        assert_eq!([alarm.rings(), alarm.rings()], [true, false]);
        alarm.set(Some(Duration::ZERO));
        alarm.set(None);
        assert_eq!((alarm.rings(), alarm.time_left()), (false, None));
    }
}
