//! What a story file tells about itself, having no source.

use koine_core::story::Ifid;

use crate::memory::Memory;
use crate::objects::Relative;
use crate::story_file::{Release, StoryFile};
use crate::text::Dictionary;

/// Words that every library of the language knows.
const LANGUAGES: [(&str, [&str; 2]); 3] =
    [("de", ["nimm", "norden"]), ("it", ["prendi", "nord"]), ("en", ["take", "north"])];
/// The Treaty of Babel has a story carry its IFID after this.
const IFID_MARK: &[u8] = b"UUID://";
/// Inform's own objects, and then its library's, come before the author's.
const LAST_OF_INFORM: [&str; 2] = ["String", "(Inform Library)"];

pub fn language(memory: &Memory) -> Option<String> {
    let dictionary = Dictionary::at(memory, 0);
    let knows = |word: &&str| dictionary.find(memory, word.as_bytes()).is_some();
    LANGUAGES.iter().find(|(_, words)| words.iter().all(knows)).map(|&(tag, _)| tag.into())
}

/// The one that it carries, or else one made from its header, by the Treaty of Babel.
pub fn ifid(story: &StoryFile) -> Option<Ifid> {
    let Release { number, serial, checksum } = story.release();
    let is_before_treaty = matches!(serial, [b'8' | b'9', ..] | [b'0', b'0'..=b'5', ..]);
    let addressable = &story.bytes[..story.bytes.len().min(1 << 16)];
    let carried = if is_before_treaty { None } else { Ifid::find(addressable) };
    carried.or_else(|| {
        let serial = serial.map(|it| if it.is_ascii_alphanumeric() { it.into() } else { '-' });
        let is_dated = matches!(serial[0], '0'..='7' | '9');
        let serial = String::from_iter::<[char; 6]>(serial);
        match is_dated && !matches!(&*serial, "000000" | "999999") {
            true => format!("ZCODE-{number}-{serial}-{checksum:04X}").parse().ok(),
            false => format!("ZCODE-{number}-{serial}").parse().ok(),
        }
    })
}

/// Texts that its versions share, and other stories do not: its IFID, or else its objects' names.
pub fn texts(memory: &Memory) -> Vec<String> {
    let (story, objects) = (memory.story(), memory.objects);
    let mark = story.dynamic().windows(IFID_MARK.len()).position(|bytes| bytes == IFID_MARK);
    if let Some(ifid) = mark.map(|at| memory.bytes(at as u16, IFID_MARK.len() + 36)) {
        return vec![story.characters.text(ifid)];
    }
    let mut names =
        Vec::from_iter((1..=objects.count(memory)).map(|it| objects.text_of_name(memory, it)));
    let own = names.iter().rposition(|name| LAST_OF_INFORM.contains(&&**name));
    names.drain(..own.map_or(0, |last| last + 1));
    names.retain(|name| !name.is_empty());
    if names.is_empty() {
        names.push(format!("checksum {}", story.release().checksum));
    }
    names
}

/// The names of the objects that are no longer where they began, each with its parent's.
pub fn moved(now: &Memory, initial: &Memory) -> Vec<(String, String)> {
    let objects = now.objects;
    let parent = |memory, object| objects.relative(memory, object, Relative::Parent);
    let name = |object| objects.text_of_name(now, object);
    let moved = (1..=objects.count(initial)).filter(|&it| parent(now, it) != parent(initial, it));
    let mut names = Vec::from_iter(moved.map(|it| (name(it), name(parent(now, it)))));
    names.sort();
    names
}
