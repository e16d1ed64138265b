//! The conditions or operations on one line.

use std::collections::VecDeque;

use koine_common::nearest;
use koine_core::story::Span;

use super::GameReader;
use super::keywords::Keywords;
use super::line::{self, Gap, Token};
use crate::syntax::game::{Argument, Term, USUAL_TERMS};
use crate::syntax::vocabulary::{Keyword, MARKERS, Marker, Role, Signature, prefers_name};

/// The unread tokens of a line, and the keywords that apply to them.
pub struct Cursor<'c, 'a> {
    pub tokens: &'c mut VecDeque<Token<'a>>,
    pub role: Role,
    pub keywords: &'c mut Keywords<'a>,
}

impl Cursor<'_, '_> {
    /// Whether a token can begin a term.
    pub fn is_keyword(&self, token: &Token<'_>) -> bool {
        Signature::find(token.text).is_some_and(|signature| signature.role == self.role)
            || Marker::find(token.text).is_some()
            || self.keywords.find(token, self.role).is_some()
    }

    /// Whether a token after a comma begins a term even if it could be an argument.
    pub fn outranks_name(&self, token: &Token<'_>) -> bool {
        match prefers_name(token.text) {
            true => self.keywords.find(token, self.role).is_some(),
            false => self.is_keyword(token),
        }
    }
}

impl GameReader<'_, '_> {
    /// Reads all the tokens.
    pub(super) fn terms<'a>(
        &mut self,
        tokens: &mut VecDeque<Token<'a>>,
        role: Role,
        keywords: &mut Keywords<'a>,
    ) -> Vec<Term> {
        let mut cursor = Cursor { tokens, role, keywords };
        let mut terms = Vec::with_capacity(cursor.tokens.len().div_ceil(2));
        let (mut at, mut negation, mut written) = (Span::default(), None, 0);
        while let Some(token) = cursor.tokens.pop_front() {
            if !token.mapped {
                at = token.at;
            }
            if self.expand(token, negation, &mut cursor) {
                continue;
            }
            if role == Role::Condition && token.text.eq_ignore_ascii_case("not") {
                negation = negation.xor(Some(at));
                continue;
            }
            let negated = negation.take().is_some();
            if let Some((keyword, arguments)) = self.term(token, &mut cursor) {
                // The terms that one mapped word expands to count as one.
                written += usize::from(terms.last().is_none_or(|last: &Term| last.at != at));
                if written == USUAL_TERMS + 1 {
                    self.past_limit(at, format!("{USUAL_TERMS} {}s on a line", role.name()));
                }
                terms.push(Term { at, negated, keyword, arguments });
            }
        }
        if let Some(at) = negation {
            self.sources
                .error(at, "no condition follows this `not`")
                .hint("write it first, as in `not dark`");
        }
        terms
    }

    /// Replaces a word of the keywords file, and its arguments, by their meaning.
    fn expand<'a>(
        &mut self,
        token: Token<'a>,
        negation: Option<Span>,
        cursor: &mut Cursor<'_, 'a>,
    ) -> bool {
        let Some(mapping) = cursor.keywords.find(&token, cursor.role) else { return false };
        if let Some(at) = negation.filter(|_| mapping.is_compound) {
            self.sources
                .error(
                    at,
                    format!("`{}` stands for several conditions, and `not` takes one", token.text),
                )
                .hint("write the opposite out, with `or` lines");
        }
        let mut arguments = Vec::new();
        for _ in &mapping.parameters {
            let is_argument =
                cursor.tokens.front().is_some_and(|next| self.may_be_argument(next, cursor));
            let missing = Token { text: "0", ..token };
            arguments.push(cursor.tokens.pop_front_if(|_| is_argument).unwrap_or(missing));
        }
        // A mapping with parameters has all its arguments now, so the next word begins a new term.
        if let Some(next) = cursor.tokens.front_mut().filter(|_| !arguments.is_empty()) {
            next.gap = Gap::Closed;
        }
        for &word in mapping.meaning.iter().rev() {
            let argument =
                mapping.parameters.iter().zip(&arguments).find(|(name, _)| **name == word.text);
            let word = argument.map_or(word, |(_, given)| Token {
                at: given.at,
                text: given.text,
                ..word
            });
            cursor.tokens.push_front(word);
        }
        true
    }

    /// Guesses whether a token is an argument of a mapped or unknown word, which has no signature.
    fn may_be_argument(&self, token: &Token<'_>, cursor: &Cursor<'_, '_>) -> bool {
        let word = token.text;
        let is_name =
            || self.variable(word).is_some() || self.verb(word).or(self.noun(word)).is_some();
        match token.gap {
            Gap::Closed => false,
            _ if line::is_numeral(word) => true,
            Gap::Space => is_name(),
            Gap::Comma => is_name() && !cursor.outranks_name(token),
        }
    }

    fn term(
        &mut self,
        token: Token<'_>,
        cursor: &mut Cursor<'_, '_>,
    ) -> Option<(Keyword, [Argument; 2])> {
        let signature = Signature::find(token.text);
        let fitting = signature.filter(|signature| signature.role == cursor.role);
        let may_be_variable = cursor.role == Role::Condition
            && fitting.is_none_or(|signature| signature.yields_to_variable() && !token.mapped);
        if let Some(index) = may_be_variable.then(|| self.variable(token.text)).flatten() {
            let slot = fitting.and_then(|signature| signature.slots.first());
            if slot.is_none_or(|&slot| !self.has_argument(token, slot, cursor)) {
                return Some((Keyword::Flag, [Argument::Variable(index), Argument::MISSING]));
            }
        }
        match fitting {
            Some(signature) => Some((signature.keyword, self.arguments(token, signature, cursor)?)),
            None => {
                self.unknown_term(token, signature, cursor);
                None
            }
        }
    }

    fn unknown_term(
        &mut self,
        token: Token<'_>,
        signature: Option<&Signature>,
        cursor: &mut Cursor<'_, '_>,
    ) {
        let (word, role) = (token.text, cursor.role);
        if let Some(marker) = Marker::find(word) {
            cursor.tokens.clear();
            let (message, hint) = match marker {
                Marker::Not => {
                    ("`not` goes only before a condition".into(), "begin the line with `if`")
                }
                _ => (
                    format!("`{word}` must begin a line"),
                    "break the line before it; the terms of one line need only spaces between them",
                ),
            };
            self.sources.error(token.at, message).hint(hint);
            return;
        }
        let mut arguments = 0;
        while cursor.tokens.front().is_some_and(|next| {
            let is_plain = next.gap == Gap::Space || line::is_numeral(next.text);
            next.enclosed && !token.enclosed || is_plain && self.may_be_argument(next, cursor)
        }) {
            cursor.tokens.pop_front();
            arguments += 1;
        }
        if line::is_numeral(word) || word.starts_with('#') {
            self.sources
                .error(token.at, format!("expected the next {}, not `{word}`", role.name()))
                .hint("is this an argument too many, or a line from another section?");
            return;
        }
        let markers = MARKERS.iter().map(|marker| marker.0).filter(|marker| marker.len() > 3);
        let near = match self.sources.is_saturated() {
            true => None,
            false => nearest(word, role.spellings().chain(markers)).map(str::to_owned),
        };
        let near =
            near.or_else(|| (role == Role::Condition).then(|| self.nearest_variable(word))?);
        let guess = match (signature, &near) {
            (Some(_), _) if role == Role::Condition => {
                "it is an operation, for a `then` line. ".into()
            }
            (Some(_), _) => "it is a condition, for an `if` line. ".into(),
            (None, Some(near)) => format!("did you mean `{near}`? "),
            (None, None) if role == Role::Condition && arguments == 0 => {
                "a variable is declared in [Vars]. ".into()
            }
            (None, None) => String::new(),
        };
        self.sources.error(token.at, format!("unknown {} `{word}`", role.name())).hint(format!(
            "{guess}Most of Koine's words are reconstructed: map an original game's onto them in `{}`, or with --keywords FILE",
            cursor.keywords.file_name
        ));
        cursor.keywords.remember(word, arguments, near.as_deref());
    }
}
