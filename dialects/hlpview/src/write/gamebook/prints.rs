//! Printing as calls of the book's own routines, which gather the text of a turn.

use std::collections::HashSet;
use std::path::Path;

use indexmap::IndexMap;
use koine_common::Loss;
use koine_common::passes::Names;
use koine_common::passes::edit::range_of;
use koine_core::story::*;
use koine_formatter::Control;

use super::listing::{Line, ROOM, width};
use super::world::{LARGEST, World, names};
use crate::write::{characters, text};

/// What is left of a line beside the statement that prints a string.
const STRING_ROOM: usize = ROOM - "K_T$ = : GOSUB @K_SAY".len();
/// The console's files have names of up to eight characters.
const FILE_NAME_LENGTH: usize = 8;

pub struct Prints {
    /// Each picture's path in the story, and its name in the book.
    pub pictures: IndexMap<String, String>,
    files: Names,
    /// The losses that need naming only once.
    named: HashSet<&'static str>,
}

impl Default for Prints {
    fn default() -> Self {
        Prints { pictures: IndexMap::new(), files: names(FILE_NAME_LENGTH), named: HashSet::new() }
    }
}

fn call(routine: &str) -> Line {
    Line::Simple(format!("GOSUB {routine}"))
}

/// An escape that takes so many cells.
fn mark(escape: &str, cells: usize) -> Line {
    Line::Simple(format!("K_E$ = \"{escape}\": K_W = {cells}: GOSUB @K_MARK"))
}

/// The escape for a character that needs one. A quote has a variable, as it is so common.
fn escape(character: char) -> Option<String> {
    let is_plain = character == '"' || character.is_ascii() && character != '\\';
    let written = (!is_plain).then(|| characters::expression(&character.to_string()))?;
    Some(written.trim_matches('"').to_owned()).filter(|it| it.starts_with('\\'))
}

/// The runtime counts a string's cells by its length, so escapes are printed apart.
fn say(plain: &str, out: &mut Vec<Line>) {
    let expression = |text: &str| {
        let runs = text.split('"').map(|run| Some(run).filter(|it| !it.is_empty()));
        let terms = runs.flat_map(|run| [Some("K_QUOTE$".into()), run.map(characters::expression)]);
        Vec::from_iter(terms.skip(1).flatten()).join("+")
    };
    let plain = plain.replace(['\t', '\n'], " ");
    for piece in plain.split_inclusive(|it| escape(it).is_some()) {
        let escape = piece.chars().next_back().and_then(escape);
        let run = piece.trim_end_matches(|it| self::escape(it).is_some());
        let strings = text::break_to_fit(run, |it| width(&expression(it)) <= STRING_ROOM);
        let statement = |it| Line::Simple(format!("K_T$ = {}: GOSUB @K_SAY", expression(it)));
        out.extend(strings.into_iter().map(statement).chain(escape.map(|it| mark(&it, 1))));
    }
}

/// A number is given the room of the longest that it can be, so its value decides no line's end.
fn say_number(number: &Expr, world: &mut World<'_>, at: Span) -> Line {
    let (low, high) = range_of(number, world.story).unwrap_or((-LARGEST, LARGEST));
    let length = |bound: i32| bound.clamp(-LARGEST, LARGEST).to_string().len();
    let (number, cells) = (world.expr(number, at), length(low).max(length(high)));
    Line::Simple(format!("K_N = {number}: K_W = {cells}: GOSUB @K_NUMBER"))
}

impl Prints {
    pub fn print(
        &mut self,
        text: &Text,
        ending: Ending,
        world: &mut World<'_>,
        at: Span,
        out: &mut Vec<Line>,
    ) {
        let at = text.at.or(at);
        for part in &text.parts {
            let lost = match part {
                Part::Plain(plain) => {
                    say(plain, out);
                    None
                }
                Part::Number(number, _) => {
                    out.push(say_number(number, world, at));
                    None
                }
                Part::Control(control) => self.control(*control, out),
                Part::Picture(picture) => self.picture(picture, out),
                Part::Music(tune) if tune.as_ref().is_none_or(|it| it.parse::<u8>().is_ok()) => {
                    out.push(mark(&format!(r"\M[{}]", tune.as_deref().unwrap_or("@STOP")), 0));
                    None
                }
                Part::Music(_) => {
                    Some("music is lost: the viewer plays only its own numbered tunes")
                }
                _ => None,
            };
            let is_new = |message: &&'static str| at.is_authors() && self.named.insert(*message);
            world.losses.extend(lost.filter(is_new).map(|message| Loss::new(message, at)));
        }
        match ending {
            Ending::None => {}
            Ending::Space => out.push(call("@K_SPACE")),
            Ending::Line => out.push(call("@K_CLOSE")),
        }
    }

    /// What is lost, if anything.
    fn control(&mut self, control: Control, out: &mut Vec<Line>) -> Option<&'static str> {
        match control {
            Control::Line => out.push(call("@K_BREAK")),
            Control::Close => out.push(call("@K_CLOSE")),
            Control::Paragraph => out.push(call("@K_PARAGRAPH")),
            Control::Space => out.push(call("@K_SPACE")),
            Control::Glue => out.push(call("@K_GLUE")),
            Control::Tab | Control::DoubleTab => say("  ", out),
            Control::Bullet => say("・ ", out),
            Control::Colour(colour) => out.push(mark(&text::colour(colour), 0)),
            Control::Bold(on) => {
                return on.then_some("bold text becomes plain, here and elsewhere");
            }
            Control::Column(_)
            | Control::Hang(_)
            | Control::RightIndent(_)
            | Control::BothIndents(_) => {
                out.push(call("@K_SPACE"));
                return Some("columns and indents become a space, here and elsewhere");
            }
        }
        None
    }

    fn picture(&mut self, picture: &Picture, out: &mut Vec<Line>) -> Option<&'static str> {
        let path = Path::new(&picture.file);
        if !path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("png")) {
            return Some("pictures that are not PNG files are lost, here and elsewhere");
        }
        let stem = path.file_stem().unwrap_or_default().to_string_lossy();
        let name = self.pictures.entry(picture.file.clone());
        let name = name.or_insert_with(|| self.files.allocate(&stem, "G").to_uppercase());
        out.push(mark(&text::picture(name, picture), 0));
        None
    }
}
