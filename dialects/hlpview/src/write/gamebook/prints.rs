//! Printing as calls of the book's own routines, which gather the text of a turn.

use std::collections::HashSet;
use std::path::Path;

use indexmap::IndexMap;
use koine_common::Loss;
use koine_common::passes::Names;
use koine_core::story::*;
use koine_formatter::Control;

use super::listing::{Line, ROOM};
use super::world::{World, names};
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

fn mark(escape: &str) -> Line {
    Line::Simple(format!("K_T$ = \"{escape}\": GOSUB @K_MARK"))
}

/// Lines are broken after a space where there is one.
pub fn say(plain: &str, out: &mut Vec<Line>) {
    let strings = characters::expressions(plain, STRING_ROOM);
    out.extend(strings.iter().map(|it| Line::Simple(format!("K_T$ = {it}: GOSUB @K_SAY"))));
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
                    out.push(Line::Simple(format!(
                        "K_N = {}: GOSUB @K_NUMBER",
                        world.expr(number, at)
                    )));
                    None
                }
                Part::Control(control) => self.control(*control, out),
                Part::Picture(picture) => self.picture(picture, out),
                Part::Music(tune) if tune.as_ref().is_none_or(|it| it.parse::<u8>().is_ok()) => {
                    out.push(mark(&format!(r"\M[{}]", tune.as_deref().unwrap_or("@STOP"))));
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
            Control::Tab | Control::DoubleTab => say("\t", out),
            Control::Bullet => say("・ ", out),
            Control::Colour(colour) => out.push(mark(&text::colour(colour))),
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
        out.push(mark(&text::picture(name, picture)));
        None
    }
}
