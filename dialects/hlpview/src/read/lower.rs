//! Turning the pieces of a string into rules, for pages and for procedures' answers alike.

use koine_core::story::*;
use koine_core::{Fault, limits};
use koine_formatter::Control;

use crate::library::LOADED;
use crate::syntax::escape::{Flag, Piece};
use crate::syntax::link::{Choice, Destination, Link};

/// Comes before the label in the fault of a broken link.
pub const NO_PAGE: &str = "there is no page ";

/// The machine needs some of the nesting limit for a page's frame and a link's block.
const DEEPEST: usize = limits::NESTING - 4;

const NO_COLOUR: Part = Part::Control(Control::Colour(None));

pub struct Lowering<'a> {
    pub has_page: &'a dyn Fn(&str) -> bool,
    /// Whether following a link adds to the history.
    pub remembers: bool,
}

/// An escape whose block is the rest of its string.
enum Guard {
    Tests(Vec<Condition>),
    Call { name: String, argument: String },
}

impl Lowering<'_> {
    /// The rules of one string. For a procedure's answer, `rest` is what follows the `\P`.
    pub fn string(&self, pieces: &[(Span, Piece)], rest: &[Statement]) -> Result<Block, Fault> {
        let mut outer: Vec<(Block, Span, Guard)> = Vec::new();
        let mut block = Block::new();
        let mut rest = rest.to_vec();
        let mut pieces = pieces;
        while let [(at, piece), after @ ..] = pieces {
            let at = *at;
            let here = std::mem::replace(&mut pieces, after);
            let mut depth = outer.len();
            let action = match piece {
                Piece::Test(flag) => {
                    match outer.last_mut() {
                        Some((_, _, Guard::Tests(tests))) if block.is_empty() => {
                            tests.push(test(flag));
                        }
                        _ => outer.push((block.split_off(0), at, Guard::Tests(vec![test(flag)]))),
                    }
                    None
                }
                Piece::Call { name, argument } => {
                    let call = Guard::Call { name: name.clone(), argument: argument.clone() };
                    outer.push((block.split_off(0), at, call));
                    None
                }
                // This keeps the text after it out of a link that the answer may leave open.
                Piece::Nothing
                    if matches!(
                        (&block[..], outer.last()),
                        ([], Some((_, _, Guard::Call { .. })))
                    ) =>
                {
                    Some(print(at, Vec::new()))
                }
                Piece::Nothing => None,
                Piece::Flag(flag) => Some(set(flag)),
                Piece::Music(tune) => Some(print(at, vec![Part::Music(tune.clone())])),
                Piece::Picture(picture) => Some(print(at, vec![Part::Picture(picture.clone())])),
                Piece::Link(link) => {
                    let mut parts = take_text(&mut pieces, false);
                    if pieces.is_empty() {
                        extend_from_rest(&mut parts, &mut rest);
                    }
                    end_colour(&mut parts);
                    depth += link.choices.len();
                    let offered = depth <= DEEPEST && (link.button.is_some() || !parts.is_empty());
                    offered
                        .then(|| Action::Offer(text(at, parts), link.button, self.link(link, at)))
                }
                Piece::Text(_) | Piece::Control(_) | Piece::Newline | Piece::Malformed { .. } => {
                    pieces = here;
                    let mut parts = take_text(&mut pieces, true);
                    if pieces.is_empty() && is_coloured(&parts) {
                        extend_from_rest(&mut parts, &mut rest);
                    }
                    end_colour(&mut parts);
                    Some(print(at, parts))
                }
            };
            if depth.max(outer.len()) > DEEPEST {
                let limit = limits::NESTING;
                let message = format!("this string nests too deeply for the limit of {limit}");
                return Err(Fault::new(message, at));
            }
            block.extend(action.map(|action| action.at(at)));
        }
        block.append(&mut rest);
        Ok(outer.into_iter().rfold(block, |inner, (mut block, at, guard)| {
            let action = match guard {
                Guard::Tests(tests) => Action::If(all(tests), inner, Vec::new()),
                Guard::Call { name, argument } => {
                    Action::Foreign(ForeignCall { name, argument, rest: inner })
                }
            };
            block.push(action.at(at));
            block
        }))
    }

    fn link(&self, link: &Link, at: Span) -> Block {
        link.choices.iter().rfold(Block::new(), |otherwise, choice| {
            let chosen = self.choice(choice, at);
            match choice.tests.is_empty() {
                true => chosen,
                false => {
                    let holds = all(choice.tests.iter().map(test).collect());
                    vec![Action::If(holds, chosen, otherwise).at(at)]
                }
            }
        })
    }

    pub fn choice(&self, choice: &Choice, at: Span) -> Block {
        let mut actions = Vec::from_iter(choice.sets.iter().map(set));
        match &choice.destination {
            Destination::Page(label) if (self.has_page)(label) => {
                actions.extend(self.remembers.then_some(Action::Remember));
                actions.push(Action::Go(Value::Place(label.as_str().into()).into()));
            }
            Destination::Page(label) => actions.push(Action::Fail(format!("{NO_PAGE}{label}"))),
            Destination::Previous => actions.push(Action::Retrace),
            Destination::Again => {}
            // The flag is set afterwards: the save lacks it, and the loaded game has it.
            Destination::Save => actions.insert(0, Action::Service(Service::Save)),
            Destination::Load if actions.is_empty() => actions.push(Action::Service(Service::Load)),
            Destination::Load => {
                actions.insert(0, Action::Service(Service::LoadInPlace(LOADED.into())));
            }
            Destination::Exit(result) => actions.push(Action::End(result.clone())),
        }
        actions.into_iter().map(|action| action.at(at)).collect()
    }
}

fn test(flag: &Flag) -> Condition {
    let holds = match flag.picture() {
        Some(file) => Condition::HasPicture(file),
        None => Expr::variable(flag.name.as_str()).is(1),
    };
    if flag.on { holds } else { !holds }
}

fn all(tests: Vec<Condition>) -> Condition {
    match <[Condition; 1]>::try_from(tests) {
        Ok([only]) => only,
        Err(tests) => Condition::All(tests),
    }
}

fn set(flag: &Flag) -> Action {
    Action::Set(flag.name.as_str().into(), i32::from(flag.on).into())
}

/// Only a text with something to read is the author's, so the explorer reports no other as unseen.
fn text(at: Span, parts: Vec<Part>) -> Text {
    let reads = parts.iter().any(|part| matches!(part, Part::Plain(it) if !it.trim().is_empty()));
    Text { at: if reads { at } else { Span::LIBRARY }, parts }
}

fn print(at: Span, parts: Vec<Part>) -> Action {
    Action::Print(text(at, parts), Ending::None)
}

/// Takes the pieces that only print from the front.
fn take_text(pieces: &mut &[(Span, Piece)], across_lines: bool) -> Vec<Part> {
    let (mut parts, mut line) = (Vec::new(), 0);
    while let [(_, piece), after @ ..] = pieces {
        match (piece, parts.last_mut()) {
            (Piece::Text(text) | Piece::Malformed { printed: text, .. }, last) => match last {
                Some(Part::Plain(plain)) => plain.push_str(text),
                _ => parts.extend((!text.is_empty()).then(|| text.as_str().into())),
            },
            (Piece::Control(control), _) => parts.push(Part::Control(*control)),
            (Piece::Newline, _) if across_lines => {
                parts.extend(is_coloured(&parts[line..]).then_some(NO_COLOUR));
                parts.push(Part::Control(Control::Line));
                line = parts.len();
            }
            _ => break,
        }
        *pieces = after;
    }
    parts
}

fn is_coloured(parts: &[Part]) -> bool {
    let mut changes = parts.iter().rev().filter_map(|part| match part {
        Part::Control(Control::Colour(colour)) => Some(colour),
        _ => None,
    });
    changes.next().is_some_and(Option::is_some)
}

/// A colour ends where a link's text would: the viewer prints each such stretch on its own.
fn end_colour(parts: &mut Vec<Part>) {
    parts.extend(is_coloured(parts).then_some(NO_COLOUR));
}

/// A link's text or a colour that an answer leaves open takes the text that follows the `\P`.
fn extend_from_rest(label: &mut Vec<Part>, rest: &mut Block) {
    if let Some(Statement { action: Action::Print(text, _), .. }) = rest.first_mut() {
        let ends = |part: &Part| {
            matches!(part, Part::Control(Control::Line) | Part::Picture(_) | Part::Music(_))
        };
        let end = text.parts.iter().position(ends).unwrap_or(text.parts.len());
        label.extend(text.parts.drain(..end));
    }
}
