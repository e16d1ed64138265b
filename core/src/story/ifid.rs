//! The IFID, by section 2.2 of the Treaty of Babel.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

const SHORTEST: usize = 8;
const LONGEST: usize = 63;
/// Any file may carry its IFID between these.
const OPENING: &str = "UUID://";
const CLOSING: &str = "//";

/// What catalogues know a work by, as they do a book by its ISBN: 8 to 63 digits, capital letters
/// and hyphens.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Ifid(String);

/// A text is no [`Ifid`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("an IFID is {SHORTEST} to {LONGEST} letters, digits and hyphens, such as `uuidgen` prints")]
pub struct BadIfid;

impl Ifid {
    /// Whether it is a UUID, which all versions of a work share. The others, such as
    /// `ZCODE-8-040205-6630`, are mostly made from one version's file.
    pub fn is_uuid(&self) -> bool {
        self.0.split('-').map(str::len).eq([8, 4, 4, 4, 12])
            && self.0.bytes().all(|byte| byte == b'-' || byte.is_ascii_hexdigit())
    }

    /// The first that a file carries as `UUID://…//`.
    pub fn find(file: &[u8]) -> Option<Ifid> {
        let starts = (0..file.len()).filter(|&at| file[at] == b'U');
        starts.filter_map(|at| file[at..].strip_prefix(OPENING.as_bytes())).find_map(|rest| {
            let length = rest.iter().take(LONGEST + 1).take_while(|&&it| is_allowed(it)).count();
            let (text, rest) = rest.split_at(length);
            rest.starts_with(CLOSING.as_bytes()).then(|| str::from_utf8(text).ok()?.parse().ok())?
        })
    }

    /// As a file carries it, for [`find`](Self::find).
    pub fn brand(&self) -> String {
        format!("{OPENING}{self}{CLOSING}")
    }
}

fn is_allowed(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || byte == b'-'
}

/// Takes small letters too, which is how most tools print a UUID, and a [brand](Ifid::brand).
impl FromStr for Ifid {
    type Err = BadIfid;

    fn from_str(text: &str) -> Result<Ifid, BadIfid> {
        let text = text.trim();
        let text =
            text.strip_prefix(OPENING).and_then(|it| it.strip_suffix(CLOSING)).unwrap_or(text);
        let is_valid = (SHORTEST..=LONGEST).contains(&text.len()) && text.bytes().all(is_allowed);
        is_valid.then(|| Ifid(text.to_ascii_uppercase())).ok_or(BadIfid)
    }
}

impl TryFrom<String> for Ifid {
    type Error = BadIfid;

    fn try_from(text: String) -> Result<Ifid, BadIfid> {
        text.parse()
    }
}

impl fmt::Display for Ifid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl From<Ifid> for String {
    fn from(Ifid(text): Ifid) -> String {
        text
    }
}
