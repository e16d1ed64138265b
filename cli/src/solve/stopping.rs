//! What stops a search from outside: the clock, and Ctrl-C.

use std::io;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::{Duration, Instant};

use koine_core::explore::{Budget, Clock};

#[derive(Debug)]
struct Stopwatch(Instant);

impl Clock for Stopwatch {
    fn elapsed(&self) -> Duration {
        self.0.elapsed()
    }
}

/// A budget of this much time from now.
pub fn after(time: Duration) -> Budget {
    Budget::Time(time, Arc::new(Stopwatch(Instant::now())))
}

/// Makes the first Ctrl-C set the flag, and a second one end the process.
#[cfg(unix)]
pub fn on_ctrl_c(flag: Arc<AtomicBool>) -> io::Result<()> {
    /// `timeout` sends each signal twice in a row, which is quicker than any finger.
    const ECHO: Duration = Duration::from_millis(50);
    let mut signals = signal_hook::iterator::Signals::new([signal_hook::consts::SIGINT])?;
    let listen = move || {
        let mut first = None;
        for signal in signals.forever() {
            flag.store(true, std::sync::atomic::Ordering::Relaxed);
            if first.get_or_insert_with(Instant::now).elapsed() > ECHO {
                let _ = signal_hook::low_level::emulate_default_handler(signal);
            }
        }
    };
    std::thread::Builder::new().spawn(listen).map(drop)
}

#[cfg(not(unix))]
pub fn on_ctrl_c(_: Arc<AtomicBool>) -> io::Result<()> {
    Ok(())
}
