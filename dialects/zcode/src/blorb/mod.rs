//! Blorb 2.0, the file that holds a story with its pictures and its bibliographic record.

mod record;

use koine_common::{JPEG_SIGNATURE, PNG_SIGNATURE};
use nom::bytes::complete::take;
use nom::multi::length_count;
use nom::number::complete::be_u32;
use nom::{IResult, Parser};

use crate::iff::{self, Chunk};
pub use record::Record;

const FORM_TYPE: &iff::Name = b"IFRS";

/// What Koine uses of a Blorb.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Blorb<'a> {
    /// The Z-code, which has not been looked at.
    pub code: &'a [u8],
    /// The title, the author, the IFID and the language.
    pub record: Record,
    /// The cover, as PNG or JPEG.
    pub cover: Option<&'a [u8]>,
}

/// Why a Blorb has no Z-code to give.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum BadBlorb {
    /// It is another kind of file.
    #[error("this is no Blorb")]
    NoBlorb,
    /// It is shorter than it says.
    #[error("the Blorb is cut short: it has {found} bytes of {expected}")]
    CutShort {
        /// Its length.
        found: u64,
        /// What it says.
        expected: u64,
    },
    /// Its parts do not fit together.
    #[error("the Blorb is damaged: {0}")]
    Damaged(&'static str),
    /// It has only the resources of a story that is in another file.
    #[error("this Blorb holds only pictures or sounds, and no story")]
    NoStory,
    /// Its story is for Inform's other virtual machine.
    #[error("this Blorb holds a Glulx game, and Koine runs only Z-code")]
    Glulx,
    /// Its story is in a chunk of this name.
    #[error("this Blorb holds a story of the kind `{0}`, and Koine runs only Z-code")]
    OtherSystem(String),
}

/// An entry of the index: what a resource is for, its number, and where its chunk begins.
type Entry<'a> = (&'a [u8], u32, u32);

impl<'a> Blorb<'a> {
    /// Whether a file that begins so is a Blorb.
    pub fn recognises(opening: &[u8]) -> bool {
        iff::is_form(opening, FORM_TYPE)
    }

    /// A record or a cover that is damaged is left out, since the story plays without.
    pub fn parse(bytes: &'a [u8]) -> Result<Blorb<'a>, BadBlorb> {
        let length = number(bytes.get(4..)).filter(|_| Blorb::recognises(bytes));
        let (found, expected) =
            (bytes.len() as u64, u64::from(length.ok_or(BadBlorb::NoBlorb)?) + 8);
        if found < expected {
            return Err(BadBlorb::CutShort { found, expected });
        }
        let chunks = iff::chunks(bytes).ok_or(BadBlorb::Damaged("a chunk runs past its end"))?;
        let chunk = |name: &[u8]| chunks.iter().find(|it| it.name == name).map(|it| it.content);
        let index = chunk(b"RIdx").and_then(index).ok_or(BadBlorb::Damaged("it has no index"))?;
        let resource =
            |&(.., start): &Entry<'_>| Some(iff::chunk(bytes.get(start as usize..)?).ok()?.1);

        let story = index.iter().find(|(usage, ..)| usage == b"Exec").ok_or(BadBlorb::NoStory)?;
        let code = match resource(story) {
            Some(Chunk { name: b"ZCOD", content }) => content,
            Some(Chunk { name: b"GLUL", .. }) => return Err(BadBlorb::Glulx),
            Some(Chunk { name, .. }) if chunk(name).is_some() => {
                return Err(BadBlorb::OtherSystem(name.trim_ascii().escape_ascii().to_string()));
            }
            _ => return Err(BadBlorb::Damaged("its index does not lead to the story")),
        };
        let front = number(chunk(b"Fspc"));
        let cover = index.iter().find(|&&(usage, it, _)| usage == b"Pict" && Some(it) == front);
        let cover = cover.and_then(resource).map(|it| it.content);
        let cover =
            cover.filter(|it| it.starts_with(PNG_SIGNATURE) || it.starts_with(JPEG_SIGNATURE));
        Ok(Blorb { code, record: Record::new(chunk(b"IFmd"), chunk(b"AUTH")), cover })
    }
}

fn number(bytes: Option<&[u8]>) -> Option<u32> {
    bytes?.first_chunk().copied().map(u32::from_be_bytes)
}

fn index(content: &[u8]) -> Option<Vec<Entry<'_>>> {
    let entries: IResult<_, _> = length_count(be_u32, (take(4u8), be_u32, be_u32)).parse(content);
    Some(entries.ok()?.1)
}
