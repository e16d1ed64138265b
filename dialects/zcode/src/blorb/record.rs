//! The iFiction record, by section 5 of the Treaty of Babel.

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
    /// Its language, as a tag such as `en-US`.
    pub language: Option<String>,
}

impl Record {
    /// `author` is the chunk that names the author in Blorbs from before the treaty.
    pub(super) fn new(xml: Option<&[u8]>, author: Option<&[u8]>) -> Record {
        let mut record = Record::default();
        record.read(&String::from_utf8_lossy(xml.unwrap_or_default()));
        let is_tag = |it: &String| it.chars().all(|c| c.is_ascii_alphanumeric() || c == '-');
        record.language = record.language.filter(is_tag);
        record.author = record.author.or_else(|| one_line(&String::from_utf8_lossy(author?)));
        record
    }

    /// Reads the first `<bibliographic>`, up to its end or a mistake.
    fn read(&mut self, xml: &str) -> Option<()> {
        let mut reader = Reader::from_str(xml);
        reader.config_mut().allow_dangling_amp = true;
        let is_section = |event| matches!(event, Event::Start(it) if it.local_name().as_ref() == "bibliographic");
        while !is_section(next(&mut reader)?) {}
        loop {
            let element = match next(&mut reader)? {
                Event::Start(element) => element,
                Event::End(_) => return Some(()),
                _ => continue,
            };
            let text = one_line(&content(&mut reader)?);
            match element.local_name().as_ref() {
                "title" => self.title = text,
                "author" => self.author = text,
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
