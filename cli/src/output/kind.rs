//! The kinds of output, and how a file shows that it is of one.

use std::fmt;
use std::path::Path;

use koine_core::Story;
use koine_dialects::{DIALECTS, Pack, Writer, is_conversion};

use crate::{map, solve};

#[derive(Clone, Copy)]
pub enum Kind {
    Conversion(&'static dyn Writer),
    Map(map::Format),
    Pack,
    Page,
    Walkthrough,
}

impl Kind {
    /// Whether an output of this kind, made from `story`, may replace the file.
    pub fn includes(self, file: &Path, content: &[u8], story: Option<&Story>) -> bool {
        let text = str::from_utf8(content);
        match (self, text) {
            _ if content.is_empty() => true,
            (Kind::Pack, _) => Pack::recognises(content),
            (_, Err(_)) => false,
            (Kind::Page, Ok(text)) => koine_web::is_publication(text),
            (Kind::Walkthrough, Ok(text)) => {
                story.is_some_and(|it| solve::is_walkthrough(text, it))
            }
            (Kind::Map(format), Ok(text)) => {
                format.is_map(text) || map::Format::of(file) == Some(format) && is_plain(text)
            }
            (Kind::Conversion(dialect), Ok(text)) => {
                let (own, usual) = (file.extension(), dialect.extensions().first());
                let is_named_so = own.zip(usual).is_some_and(|(a, b)| a.eq_ignore_ascii_case(b));
                is_named_so && is_plain(text)
                    || story.is_some_and(|it| is_conversion(dialect, text, it))
            }
        }
    }
}

/// Text that has no sign of a story, a save, a drawing or a program. Only its name tells its kind.
fn is_plain(text: &str) -> bool {
    let is_sign =
        |it: char| "[]{}()<>;=@#$|\\\"".contains(it) || it.is_control() && !it.is_whitespace();
    !text.contains(is_sign) && !DIALECTS.iter().any(|dialect| dialect.recognises(text))
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Kind::Conversion(dialect) => write!(f, "{} as `koine convert` left it", dialect.name()),
            Kind::Map(_) => f.write_str("a map that Koine drew in this format"),
            Kind::Pack => f.write_str("a story that Koine packed"),
            Kind::Page => f.write_str("a page that Koine published"),
            Kind::Walkthrough => f.write_str("a walkthrough of this story"),
        }
    }
}
