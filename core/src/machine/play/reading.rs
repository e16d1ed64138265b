//! Reading a line as a link or a number, and saying so when it is neither.

use super::turn::Move;
use crate::Frame;
use crate::command::{Parser, folded};
use crate::engine::Refusal;
use crate::story::Button;

/// How a line fails to fit what is being asked.
#[derive(Debug, thiserror::Error)]
pub(super) enum Misfit {
    #[error("{}", Frame::OVER)]
    Ended,
    #[error("Type a number from 1 to {0}.")]
    Number(i32),
    #[error("Type a number from 1 to {0}, or an empty line for none.")]
    OptionalNumber(i32),
    #[error("Type {yes} or {no}.")]
    YesOrNo { yes: char, no: char },
    #[error("That is not on offer. Type {}, or /help.", choices.join(", "))]
    NotOnOffer { choices: Vec<String> },
    #[error("Nothing leads on from here. You can /undo, /restart or /quit.")]
    DeadEnd,
}

impl Misfit {
    pub(super) fn not_on_offer(frame: &Frame) -> Misfit {
        let links = match frame.links.len() {
            0 => None,
            1 => Some("1 or the link's text".into()),
            count => Some(format!("a link's number (1 to {count}) or text")),
        };
        let buttons = frame.buttons.iter().map(|button| button.word().to_owned());
        let choices = Vec::from_iter(links.into_iter().chain(buttons));
        if choices.is_empty() { Misfit::DeadEnd } else { Misfit::NotOnOffer { choices } }
    }
}

impl From<Misfit> for Refusal {
    fn from(misfit: Misfit) -> Refusal {
        Refusal::Invalid(misfit.into())
    }
}

impl Move<'_> {
    /// The offer that the line names: by its number, its button's word, its text, or the start of
    /// the only text that fits.
    #[inline]
    pub(super) fn chosen_offer(&self, line: &str) -> Option<usize> {
        let (world, links) = (&self.moment.state.world, &self.moment.frame.links);
        if world.offers.is_empty() {
            return None;
        }
        let typed = folded(line);
        let by_number = || world.link(typed.parse().ok()?);
        let by_button =
            || world.button(Button::ALL.into_iter().find(|button| button.word() == typed)?);
        let by_text = || {
            let exact = links.iter().position(|text| text.trim() == line);
            let loose = || links.iter().position(|text| folded(text.trim()) == typed);
            world.link(exact.or_else(loose)? + 1)
        };
        let by_start = || {
            // A number or a button's word that is not on offer must not lead anywhere by accident.
            let reserved = typed.parse::<usize>().is_ok()
                || Button::ALL.iter().any(|button| button.word() == typed);
            let mut fitting =
                (1..).zip(links).filter(|(_, text)| folded(text.trim()).starts_with(&*typed));
            let only = fitting.next().filter(|_| !reserved && fitting.next().is_none());
            world.link(only.filter(|_| matches!(self.machine.parser, Parser::Links))?.0)
        };
        by_number().or_else(by_button).or_else(by_text).or_else(by_start)
    }
}

/// The answer to a question, which is 0 if it is declined.
pub(super) fn number(line: &str, highest: i32, optional: bool) -> Result<i32, Misfit> {
    const ESCAPE: &str = "\x1b";
    match folded(line).parse() {
        Ok(number) if (1..=highest).contains(&number) => Ok(number),
        _ if !optional => Err(Misfit::Number(highest)),
        _ if line.is_empty() || line == ESCAPE => Ok(0),
        _ => Err(Misfit::OptionalNumber(highest)),
    }
}
