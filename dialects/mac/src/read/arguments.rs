//! The arguments of a condition or operation.
//!
//! The grammar is ambiguous, since both commas and arguments may be left out. A word is read as an
//! argument if it resolves as one. Otherwise a keyword or a variable begins the next term.

use koine_core::story::Span;

use super::GameReader;
use super::entries::Numbering;
use super::line::{self, Gap, Token};
use super::terms::Cursor;
use crate::syntax::game::*;
use crate::syntax::vocabulary::{Role, Signature, Slot, prefers_name};

impl GameReader<'_, '_> {
    /// `None` after an error.
    pub(super) fn arguments(
        &mut self,
        word: Token<'_>,
        signature: &Signature,
        cursor: &mut Cursor<'_, '_>,
    ) -> Option<[Argument; 2]> {
        let (mut arguments, mut is_valid) = ([Argument::MISSING; 2], true);
        for (argument, &slot) in arguments.iter_mut().zip(signature.slots) {
            let next = cursor.tokens.front().copied().filter(|next| next.gap != Gap::Closed);
            let value = next.and_then(|next| self.resolve(slot, next.text));
            let found =
                match next.filter(|next| self.is_argument(slot, next, value.is_some(), cursor)) {
                    Some(token) => {
                        cursor.tokens.pop_front();
                        match value {
                            Some(value) => self.is_defined(slot, value, token.at).then_some(value),
                            None => self.unresolved(slot, token, signature),
                        }
                    }
                    None => self.missing(slot, word, next, signature),
                };
            is_valid &= found.is_some();
            *argument = found.unwrap_or(Argument::MISSING);
        }
        is_valid.then_some(arguments)
    }

    /// Whether an argument follows a word that is both a keyword and a variable. If so, it is the
    /// keyword.
    pub(super) fn has_argument(
        &self,
        word: Token<'_>,
        slot: Slot,
        cursor: &Cursor<'_, '_>,
    ) -> bool {
        let next = cursor.tokens.front().filter(|next| next.gap == Gap::Space);
        next.filter(|next| !prefers_name(word.text) || self.variable(next.text).is_none())
            .is_some_and(|next| self.resolve(slot, next.text).is_some())
    }

    fn is_argument(
        &self,
        slot: Slot,
        token: &Token<'_>,
        resolves: bool,
        cursor: &Cursor<'_, '_>,
    ) -> bool {
        let is_variable = || self.variable(token.text).is_some();
        let may_be_missing =
            matches!(slot, Slot::Verb | Slot::Noun | Slot::Destination | Slot::Holder);
        match token.gap {
            _ if line::is_numeral(token.text) => true,
            Gap::Space if resolves => true,
            Gap::Space if cursor.is_keyword(token) => false,
            // What follows a bare `pause` is more likely a misspelt operation.
            Gap::Space if slot == Slot::Seconds => is_variable(),
            // A variable is a condition of its own.
            Gap::Space if may_be_missing && cursor.role == Role::Condition => !is_variable(),
            Gap::Space => true,
            _ => resolves && !cursor.outranks_name(token),
        }
    }

    pub(super) fn resolve(&self, slot: Slot, word: &str) -> Option<Argument> {
        match (slot, word.parse().ok()) {
            (Slot::Variable, Some(_)) => None,
            // A word can be all digits, as the combination of a safe is.
            (Slot::Verb, Some(number @ 1..)) if !self.game.verbs.contains_key(&number) => {
                Some(Argument::Number(self.verb(word).unwrap_or(number)))
            }
            (Slot::Noun, Some(number @ 1..)) if !self.game.nouns.contains_key(&number) => {
                Some(Argument::Number(self.noun(word).unwrap_or(number)))
            }
            (_, Some(number)) => Some(Argument::Number(number)),
            (Slot::Variable | Slot::Amount, None) => self.variable(word).map(Argument::Variable),
            (Slot::Verb | Slot::Direction, None) => self.verb(word).map(Argument::Number),
            // An object usually has the number of its noun.
            (Slot::Noun | Slot::Object, None) => self.noun(word).map(Argument::Number),
            _ => None,
        }
    }

    fn unresolved(
        &mut self,
        slot: Slot,
        Token { at, text, .. }: Token<'_>,
        signature: &Signature,
    ) -> Option<Argument> {
        let usage = format!("write `{}`", signature.usage());
        match slot {
            _ if line::is_numeral(text) && slot != Slot::Variable => {
                self.sources
                    .error(at, "this number is too large")
                    .hint(format!("numbers go up to {HIGHEST}"));
            }
            Slot::Verb | Slot::Direction => self.unknown_word(at, text, Numbering::VERB),
            Slot::Noun => self.unknown_word(at, text, Numbering::NOUN),
            Slot::Variable | Slot::Amount if !line::is_numeral(text) => {
                let hint = match self.nearest_variable(text) {
                    Some(near) => format!("did you mean `{near}`? If not, declare it in [Vars]"),
                    None => "declare it in [Vars]".into(),
                };
                self.sources.error(at, format!("there is no variable `{text}`")).hint(hint);
            }
            Slot::Variable => {
                self.sources.error(at, format!("expected a variable, not `{text}`")).hint(usage);
            }
            _ => _ = self.sources.error(at, format!("expected a number, not `{text}`")).hint(usage),
        }
        None
    }

    fn missing(
        &mut self,
        slot: Slot,
        word: Token<'_>,
        next: Option<Token<'_>>,
        signature: &Signature,
    ) -> Option<Argument> {
        match (slot, next) {
            (Slot::Variable | Slot::Object | Slot::Location | Slot::Direction, _) => {
                self.sources
                    .error(word.at, format!("`{}` lacks its {}", word.text, slot.name()))
                    .hint(format!("write `{}`", signature.usage()));
                return None;
            }
            (Slot::Verb | Slot::Noun, Some(next)) if next.gap == Gap::Space => {
                let (what, role) = (slot.name(), Role::Condition.name());
                self.sources
                    .warning(
                        next.at,
                        format!("there is no {what} `{}`, so it begins the next {role}", next.text),
                    )
                    .hint(format!(
                        "define the word, or write `{} 0` for a command without one",
                        word.text
                    ));
            }
            (Slot::Destination | Slot::Holder, Some(next))
                if next.gap == Gap::Space
                    && signature.role == Role::Condition
                    && Signature::find(next.text).is_none()
                    && self.variable(next.text).is_some() =>
            {
                let message =
                    format!("a variable is no location, so `{}` is the next condition", next.text);
                self.sources.warning(next.at, message).hint("write the location's number, a 0 too");
            }
            _ => {}
        }
        self.is_defined(slot, Argument::MISSING, word.at).then_some(Argument::MISSING)
    }

    /// Reports a number that names nothing. False if that is an error.
    fn is_defined(&mut self, slot: Slot, argument: Argument, at: Span) -> bool {
        let Argument::Number(number) = argument else { return true };
        let game = &self.game;
        let (is_defined, numbering) = match (slot, number) {
            (Slot::Verb | Slot::Noun | Slot::Destination, 0) => return true,
            (Slot::Holder, NOWHERE | CARRIED | WORN) => return true,
            (Slot::Location | Slot::Destination | Slot::Holder, _) => {
                return self.require_location(at, number);
            }
            (Slot::Direction, _) => return self.is_direction(at, number),
            (Slot::Seconds, ..0) => {
                self.sources
                    .error(at, "a pause cannot be negative")
                    .hint("give seconds, or nothing to wait for a key");
                return false;
            }
            (Slot::Amount | Slot::Seconds | Slot::Variable, _) => {
                if !(-HIGHEST..=HIGHEST).contains(&number) {
                    self.past_limit(at, format!("numbers up to {HIGHEST}"));
                }
                return true;
            }
            (Slot::Verb, _) => (game.verbs.contains_key(&number), Numbering::VERB),
            (Slot::Noun, _) => (game.nouns.contains_key(&number), Numbering::NOUN),
            (Slot::Object, _) => (game.objects.contains_key(&number), Numbering::OBJECT),
            (Slot::Message, _) => (game.messages.contains_key(&number), Numbering::MESSAGE),
            (Slot::Sysmsg, _) => (game.sysmsgs.contains_key(&number), Numbering::SYSMSG),
            (Slot::Show, _) => (game.shows.contains_key(&number), Numbering::SHOW),
        };
        if is_defined {
            return true;
        }
        let message = format!("there is no {} {number}", numbering.what);
        let hint = format!("define it in [{}], or correct the number", numbering.section);
        let is_text = matches!(slot, Slot::Message | Slot::Sysmsg | Slot::Show);
        match is_text {
            true => {
                self.sources.warning(at, format!("{message}, so nothing is printed")).hint(hint)
            }
            false => self.sources.error(at, message).hint(hint),
        };
        is_text
    }
}
