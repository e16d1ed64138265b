//! What a story file tells about itself, having no source.

use koine_core::story::Ifid;

use crate::memory::Memory;
use crate::objects::Relative;
use crate::story_file::{Release, StoryFile};
use crate::text::Dictionary;

/// Words that every library of the language knows.
const LANGUAGES: [(&str, [&str; 2]); 3] =
    [("de", ["nimm", "norden"]), ("it", ["prendi", "nord"]), ("en", ["take", "north"])];
/// Inform 7 names only its kinds, and most of those are the same in every story.
const KIND_OF_INFORM_7: &str = "K1_room";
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

/// Texts that its versions share, and other stories do not: its objects' names, and its IFID.
pub fn texts(memory: &Memory) -> Vec<String> {
    let (story, objects) = (memory.story(), memory.objects);
    let mut texts =
        Vec::from_iter((1..=objects.count(memory)).map(|it| objects.text_of_name(memory, it)));
    let own = texts.iter().rposition(|name| LAST_OF_INFORM.contains(&&**name));
    texts.drain(..own.map_or(0, |last| last + 1));
    let has_own_names = !texts.iter().any(|name| name == KIND_OF_INFORM_7);
    texts.retain(|name| has_own_names && !name.is_empty());
    texts.extend(Ifid::find(story.dynamic()).map(|ifid| ifid.brand()));
    if texts.is_empty() {
        texts.push(format!("checksum {}", story.release().checksum));
    }
    texts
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
