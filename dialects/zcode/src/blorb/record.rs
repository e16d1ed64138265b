//! The iFiction record, by section 5 of the Treaty of Babel.

use koine_common::Imprint;
use koine_core::story::Ifid;
use quick_xml::Reader;
use quick_xml::escape::unescape;
use quick_xml::events::Event;

/// In characters. A header has room for less.
const LONGEST: usize = 120;

/// What a Blorb says of its story. Each text is one short line.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Record {
    /// Its title.
    pub title: Option<String>,
    /// Who wrote it.
    pub author: Option<String>,
    /// The first of its IFIDs.
    pub ifid: Option<Ifid>,
    /// Its language, as a tag such as `en-US`.
    pub language: Option<String>,
}

impl Record {
    /// `author` is the chunk that names the author in Blorbs from before the treaty.
    pub(super) fn new(xml: Option<&[u8]>, author: Option<&[u8]>) -> Record {
        let mut record = Record::default();
        record.read(&String::from_utf8_lossy(xml.unwrap_or_default()));
        record.language = record.language.and_then(|it| Imprint::language(&it).ok());
        record.author = record.author.or_else(|| one_line(&String::from_utf8_lossy(author?)));
        record
    }

    /// Reads the first `<story>`, up to its end or a mistake.
    fn read(&mut self, xml: &str) -> Option<()> {
        let mut reader = Reader::from_str(xml);
        reader.config_mut().allow_dangling_amp = true;
        loop {
            match next(&mut reader)? {
                Event::Start(it)
                    if matches!(it.local_name().as_ref(), "identification" | "bibliographic") =>
                {
                    self.read_section(&mut reader)?;
                }
                Event::End(it) if it.local_name().as_ref() == "story" => return Some(()),
                _ => {}
            }
        }
    }

    fn read_section(&mut self, reader: &mut Reader<&[u8]>) -> Option<()> {
        loop {
            let element = match next(reader)? {
                Event::Start(element) => element,
                Event::End(_) => return Some(()),
                _ => continue,
            };
            let text = one_line(&content(reader)?);
            match element.local_name().as_ref() {
                "title" => self.title = text,
                "author" => self.author = text,
                "ifid" if self.ifid.is_none() => self.ifid = text.and_then(|it| it.parse().ok()),
                "language" => self.language = text,
                _ => {}
            }
        }
    }
}

fn next<'a>(reader: &mut Reader<&'a [u8]>) -> Option<Event<'a>> {
    reader.read_event().ok().filter(|event| *event != Event::Eof)
}

/// The text up to the end of the element that has just begun.
fn content(reader: &mut Reader<&[u8]>) -> Option<String> {
    let (mut text, mut depth) = (String::new(), 1usize);
    while depth > 0 {
        match next(reader)? {
            Event::Start(_) => depth += 1,
            Event::End(_) => depth -= 1,
            Event::Empty(_) => text.push(' '),
            Event::Text(part) => text.push_str(&part),
            Event::CData(part) => text.push_str(&part),
            Event::GeneralRef(name) => {
                let reference = format!("&{};", &*name);
                text.push_str(unescape(&reference).as_deref().unwrap_or(&reference));
            }
            _ => {}
        }
    }
    Some(text)
}

fn one_line(text: &str) -> Option<String> {
    let words = text.split(|c: char| c.is_whitespace() || c.is_control());
    let spaced = words.filter(|word| !word.is_empty()).flat_map(|word| [" ", word]).skip(1);
    Some(String::from_iter(spaced.flat_map(str::chars).take(LONGEST))).filter(|it| !it.is_empty())
}
