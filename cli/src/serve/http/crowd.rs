//! The open connections. When there are too many, those that keep the server waiting make way.
//!
//! No deadline could do that: one that is long enough for a slow client lets a few of them shut
//! everyone else out for as long.

use std::net::{Shutdown, TcpStream};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};
use std::time::{Duration, Instant};

/// Some systems allow only 256 open files, and the story's own need some of those.
const MOST_CONNECTIONS: usize = 128;
/// The total size of the responses that clients have yet to read.
const MOST_UNREAD_BYTES: usize = 256 << 20;
/// No connection is closed to make room before it has had this long.
const GRACE: Duration = Duration::from_millis(100);

/// The oldest is first.
#[derive(Default)]
pub struct Crowd(Mutex<Vec<Weak<Connection>>>);

pub struct Connection {
    pub stream: TcpStream,
    /// `None` while the server is working on the request.
    wait: Mutex<Option<Wait>>,
}

#[derive(Clone, Copy)]
struct Wait {
    since: Instant,
    unread_bytes: usize,
}

impl Connection {
    /// The client is to send its request, or to read an answer of this size.
    pub fn await_client(&self, unread_bytes: usize) {
        *lock(&self.wait) = Some(Wait { since: Instant::now(), unread_bytes });
    }

    /// The request has come, and the connection is safe until it is answered.
    pub fn begin_work(&self) {
        *lock(&self.wait) = None;
    }
}

impl Crowd {
    pub fn admit(&self, stream: TcpStream) -> Arc<Connection> {
        let connection = Arc::new(Connection { stream, wait: Mutex::default() });
        lock(&self.0).push(Arc::downgrade(&connection));
        connection
    }

    /// Closes the slowest connections until there is room for another. False if it is too soon.
    pub fn make_room(&self) -> bool {
        let mut open = lock(&self.0);
        loop {
            open.retain(|connection| connection.strong_count() > 0);
            let waits = open.iter().enumerate().filter_map(|(index, connection)| {
                Some((index, (*lock(&connection.upgrade()?.wait))?))
            });
            let waits = Vec::from_iter(waits);
            let unread: usize = waits.iter().map(|(_, wait)| wait.unread_bytes).sum();
            let is_full = open.len() >= MOST_CONNECTIONS;
            if !is_full && unread <= MOST_UNREAD_BYTES {
                return true;
            }
            let slow = waits.into_iter().filter(|(_, wait)| wait.since.elapsed() >= GRACE);
            let costly = slow.filter(|(_, wait)| is_full || wait.unread_bytes > 0);
            let Some((index, _)) = costly.min_by_key(|(_, wait)| wait.since) else { return false };
            if let Some(slowest) = open.remove(index).upgrade() {
                // That wakes its thread, which then ends. It fails only if the client has gone.
                let _ = slowest.stream.shutdown(Shutdown::Both);
            }
        }
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
