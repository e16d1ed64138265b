//! Lines of input from a pipe or a file, in bounded memory.

use std::io::{self, BufRead, BufReader, Read};

use koine_core::limits;

pub struct Lines<R> {
    reader: BufReader<R>,
    bytes: Vec<u8>,
}

impl<R: Read> Lines<R> {
    pub fn new(source: R) -> Self {
        Lines { reader: BufReader::with_capacity(1 << 16, source), bytes: Vec::new() }
    }

    /// Whether the next line has arrived already, so that nobody is waiting for the output.
    pub fn has_line(&self) -> bool {
        self.reader.buffer().contains(&b'\n')
    }

    /// The next line. One past the limit is cut just after it, for the session to refuse.
    pub fn next(&mut self) -> io::Result<Option<std::borrow::Cow<'_, str>>> {
        const MOST: usize = limits::INPUT_BYTES + "\r\n".len() + 1;
        self.bytes.clear();
        match self.reader.by_ref().take(MOST as u64).read_until(b'\n', &mut self.bytes)? {
            0 => return Ok(None),
            MOST if !self.bytes.ends_with(b"\n") => drop(self.reader.skip_until(b'\n')?),
            _ => {}
        }
        let line = self.bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&self.bytes);
        let line = line.strip_suffix(b"\n").unwrap_or(line);
        let line = line.strip_suffix(b"\r").unwrap_or(line);
        Ok(Some(String::from_utf8_lossy(line)))
    }
}
