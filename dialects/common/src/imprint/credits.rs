//! Naming a story in comments, which the dialects' own tools ignore: `Title: Salt and Smoke`.

use koine_core::story::{Ifid, Presentation, Span};

use super::{Imprint, LONGEST};
use crate::{Source, Sources, Unfit, Written};

/// A line that may be a credit, without its comment sign, and its range.
pub type Line<'s> = (Span, &'s str);

#[derive(Clone, Copy, PartialEq, Eq)]
enum Field {
    Title,
    Author,
    Cover,
    Ifid,
    Language,
}

const FIELDS: [(Field, &str); 5] = [
    (Field::Title, "Title"),
    (Field::Author, "Author"),
    (Field::Cover, "Cover"),
    (Field::Ifid, "IFID"),
    (Field::Language, "Language"),
];

fn parse(line: &str) -> Option<(Field, &str)> {
    let line = line.trim();
    if line.starts_with("UUID://") && line.parse::<Ifid>().is_ok() {
        return Some((Field::Ifid, line));
    }
    let (key, value) = line.split_once(':')?;
    let (field, _) = FIELDS.iter().find(|(_, name)| key.trim_end().eq_ignore_ascii_case(name))?;
    Some((*field, value.trim()))
}

/// The names of a story as its source spells them.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Credits {
    /// All but the cover.
    pub names: Imprint,
    /// The cover's path from the story's folder.
    pub cover: Option<String>,
}

impl Credits {
    /// Whether a comment is one.
    pub fn is_line(comment: &str) -> bool {
        parse(comment).is_some()
    }

    /// Those among the comments that a file begins with. Later comments are about something else.
    pub fn opening<'s>(source: &'s Source, sign: char) -> Vec<Line<'s>> {
        let lines = source.lines().filter(|(_, line)| !line.trim().is_empty());
        let comments = lines.map_while(|(at, line)| {
            Some((at.covering(line), line.trim_start().strip_prefix(sign)?))
        });
        comments.filter(|(_, comment)| Credits::is_line(comment)).collect()
    }

    /// Reads these lines of a file, and the IFID that it may carry anywhere. A mistake is only a
    /// warning, since no comment may keep a story from being played.
    pub fn read(source: &Source, lines: &[Line<'_>], sources: &mut Sources<'_>) -> Credits {
        let (mut credits, mut seen) = (Credits::default(), Vec::new());
        for (at, (field, value)) in lines.iter().filter_map(|&(at, it)| Some((at, parse(it)?))) {
            let name = FIELDS[field as usize].1;
            if let Some(&(_, first)) = seen.iter().find(|(other, _)| *other == field) {
                sources
                    .warning(at, format!("this second `{name}` is ignored"))
                    .see(first, "the first is here")
                    .hint("keep one line");
                continue;
            }
            seen.push((field, at));
            if let Err(why) = credits.set(field, value, sources) {
                sources
                    .warning(at, format!("this `{name}` is ignored: {why}"))
                    .hint("it names the story; reword a comment that is not meant to");
            }
        }
        credits.names.ifid = credits.names.ifid.or_else(|| Ifid::find(source.text.as_bytes()));
        credits
    }

    fn set(&mut self, field: Field, value: &str, sources: &Sources<'_>) -> Result<(), String> {
        let name = |text: &str| Imprint::name(text).map_err(|why| why.to_string());
        match field {
            Field::Title => self.names.title = Some(name(value)?),
            Field::Author => self.names.author = Some(name(&without_addresses(value))?),
            Field::Ifid => {
                self.names.ifid = Some(value.parse::<Ifid>().map_err(|it| it.to_string())?)
            }
            // `Language: TAG` has the shape of a tag too.
            Field::Language if value.starts_with(char::is_uppercase) => {
                return Err(super::BadName::NoTag.to_string());
            }
            Field::Language => {
                self.names.language = Some(Imprint::language(value).map_err(|it| it.to_string())?);
            }
            Field::Cover => {
                // The name stays, as that of any missing picture does, for a conversion to keep.
                let file = self.cover.insert(name(value)?.replace('\\', "/"));
                if sources.has_imported(file) {
                    return Ok(());
                }
                return sources.assets().picture(file).map(drop).map_err(|unfit| match unfit {
                    Unfit::Misnamed | Unfit::NoPicture => {
                        format!("`{file}` is no PNG file, nor a JPEG named like cover.jpg")
                    }
                    Unfit::Missing => format!("`{file}` is missing"),
                    other => other.to_string(),
                });
            }
        }
        Ok(())
    }

    /// Gives them to a story, in place of what its reader has found.
    pub fn apply(self, to: &mut Presentation) {
        self.names.apply(to);
        to.cover = self.cover.or(to.cover.take());
    }

    /// All of a story's. A writer takes out those that its language has its own words for.
    pub fn of(story: &Presentation) -> Credits {
        let Presentation { title, author, cover, ifid, language, .. } = story.clone();
        Credits { names: Imprint { title, author, cover: None, ifid, language }, cover }
    }

    /// Writes them as comments at this offset of a text. Each begins with `prefix`.
    pub fn write(self, written: &mut Written, offset: usize, prefix: &str) {
        let Credits { names: Imprint { title, author, ifid, language, .. }, cover } = self;
        let cover = cover.map(|file| match written.pictures.iter().find(|it| it.0 == file) {
            Some((_, in_text)) => in_text.clone(),
            None => written.pictures.push_mut((file.clone(), file)).1.clone(),
        });
        let values = [title, author, cover, ifid.map(|it| it.brand()), language];
        let mut lines = String::new();
        for (value, (_, name)) in values.into_iter().zip(FIELDS) {
            // A stored story may hold any text, and a line break would end the comment.
            let value = value.unwrap_or_default().replace(super::is_control, " ");
            let value = String::from_iter(value.trim().chars().take(LONGEST));
            lines.extend((!value.is_empty()).then(|| format!("{prefix}{name}: {value}\n")));
        }
        if !lines.is_empty() {
            written.text.insert_str(offset, &(lines + "\n"));
        }
    }
}

/// Old sources give an e-mail address after the name, which its owner never meant to publish.
fn without_addresses(author: &str) -> String {
    let is_address = |word: &str| word.split_once('@').is_some_and(|(_, host)| host.contains('.'));
    let words = Vec::from_iter(author.split(' ').filter(|word| !is_address(word)));
    words.join(" ").trim_end_matches([',', ' ']).into()
}
