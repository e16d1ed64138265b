//! Keeps time for a story's timer.

use std::time::{Duration, Instant};

#[derive(Default)]
pub struct Clock {
    /// When the period that is running began.
    since: Option<Instant>,
    /// Set while a reply of Koine's own is being read, until the next key.
    pub is_paused: bool,
}

impl Clock {
    /// The next period begins when the clock is next looked at.
    pub fn stop(&mut self) {
        self.since = None;
    }

    /// Time also stands still while a `/` command is on the input line.
    pub fn is_stopped_by(&self, line: &str) -> bool {
        self.is_paused || line.starts_with('/')
    }

    /// How long it is to the next tick.
    pub fn left(&mut self, timer: Option<Duration>, line: &str, now: Instant) -> Option<Duration> {
        let Some(period) = timer.filter(|_| !self.is_stopped_by(line)) else {
            self.stop();
            return None;
        };
        Some(period.saturating_sub(now - *self.since.get_or_insert(now)))
    }

    /// Whether a tick is due, in which case the next period has begun.
    pub fn strikes(&mut self, timer: Option<Duration>, line: &str, now: Instant) -> bool {
        let is_due = self.left(timer, line, now) == Some(Duration::ZERO);
        if let (true, Some(since), Some(period)) = (is_due, self.since, timer) {
            // Counting from when it was due keeps delays from adding up. But whole periods that
            // were missed are not made up for, since nobody could react to such a burst.
            self.since = Some(if now - since < 2 * period { since + period } else { now });
        }
        is_due
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The moments at which a timer of 100 strikes, of those at which it is looked at with a line.
    fn ticks(looks: &[(u64, &str)]) -> Vec<u64> {
        let (mut clock, start) = (Clock::default(), Instant::now());
        let timer = Some(Duration::from_millis(100));
        let strikes = |&&(at, line): &&(u64, &str)| {
            clock.strikes(timer, line, start + Duration::from_millis(at))
        };
        looks.iter().filter(strikes).map(|&(at, _)| at).collect()
    }

    #[test]
    fn neither_delays_nor_typing_put_the_next_tick_off() {
        let looks = [(0, ""), (50, "a"), (130, "ab"), (199, "ab"), (200, "abc"), (300, "")];
        assert_eq!(ticks(&looks), [130, 200, 300]);
    }

    #[test]
    fn missed_ticks_do_not_come_in_a_burst() {
        assert_eq!(ticks(&[(0, ""), (950, ""), (951, ""), (1049, ""), (1050, "")]), [950, 1050]);
    }

    #[test]
    fn a_command_stops_it() {
        assert_eq!(ticks(&[(0, ""), (150, "/"), (500, "/un"), (600, ""), (700, "")]), [700]);
    }
}
