//! Fitting the words after a verb to one of its patterns, in every way that they fit.

use super::lexicon::number;
use super::readings::{Outcome, Reading};
use super::things::Trouble;
use super::{BLANK, Listener};
use crate::command::Command;
use crate::compile::ids::NOTHING;
use crate::story::{Field, Range, Token};

/// The words after a verb, without its particle, each with its position in the sentence.
#[derive(Clone, Copy)]
pub(super) struct Rest<'a> {
    pub words: &'a [String],
    pub positions: &'a [usize],
}

impl Rest<'_> {
    fn skip(self, count: usize) -> Self {
        Rest { words: &self.words[count..], positions: &self.positions[count..] }
    }
}

impl Listener<'_> {
    pub(super) fn fit_in_either_order(
        self,
        pattern: &[Token],
        rest: Rest<'_>,
        so_far: Reading,
        consider: &mut dyn FnMut(Reading),
    ) {
        let is_dative = |word| self.lexicon.language.datives.contains(word);
        let is_reversed =
            Token::take_either_order(pattern) && rest.words.first().is_some_and(is_dative);
        self.fit_pattern(pattern, rest, Field::First, so_far, &mut |mut reading| {
            let command = &mut reading.command;
            if is_reversed {
                (command[Field::First], command[Field::Second]) =
                    (command[Field::Second], command[Field::First]);
            }
            reading.skips_reflexive = self.skips_reflexive(rest.words, command);
            consider(reading);
        });
    }

    fn skips_reflexive(self, words: &[String], command: &Command) -> bool {
        let Some(reflexive) = self.lexicon.language.reflexives.first() else { return false };
        let is_named = |field| self.is_called(command[field], reflexive);
        words.contains(reflexive) && !is_named(Field::First) && !is_named(Field::Second)
    }

    /// Tries each number of words for the first token. Each takes at least one, which bounds the depth.
    fn fit_pattern(
        self,
        pattern: &[Token],
        rest: Rest<'_>,
        slot: Field,
        so_far: Reading,
        consider: &mut dyn FnMut(Reading),
    ) {
        let lexicon = self.lexicon;
        let Some((token, later)) = pattern.split_first() else {
            if rest.words.iter().all(|word| lexicon.is_filler(word)) {
                consider(so_far);
            }
            return;
        };
        let fillers = rest.words.iter().take_while(|word| lexicon.is_filler(word)).count();
        for length in 1..=rest.words.len() {
            let (words, mut next, mut next_slot) = (&rest.words[..length], so_far.clone(), slot);
            let content = &words[fillers.min(length - 1)..];
            match token {
                Token::Thing(_, Range::Topic) if words.iter().all(|word| word != BLANK) => {
                    if fillers >= length && !lexicon.is_thing_word(&words[length - 1]) {
                        continue;
                    }
                    next_slot = Field::Second;
                    match self.resolve(words, Range::Topic) {
                        Ok(thing) => next.command[slot] = thing,
                        Err(Trouble::Ambiguous(things)) if next.is_command() => {
                            let end = rest.positions[length - 1] + 1;
                            next.outcome = Outcome::Unclear(Trouble::Ambiguous(things), end);
                        }
                        Err(_) => (next.command[slot], next.is_loose) = (self.gist(words), true),
                    }
                }
                Token::Thing(_, range) => {
                    let last = &words[length - 1];
                    if !lexicon.is_in_phrases(last) {
                        break;
                    }
                    if lexicon.is_filler(last) && !lexicon.is_thing_word(last) {
                        continue;
                    }
                    if later.is_empty()
                        && !rest.words[length..].iter().all(|x| lexicon.is_filler(x))
                    {
                        continue;
                    }
                    next_slot = Field::Second;
                    match (self.operand(next.command[Field::Verb], words, *range), &next.outcome) {
                        (Ok(thing), _) => next.command[slot] = thing,
                        // An article in the middle shows that these are two phrases.
                        (Err(Trouble::NoSuchThing), _)
                            if content.iter().any(|it| lexicon.is_filler(it)) =>
                        {
                            continue;
                        }
                        (Err(trouble), Outcome::Unclear(worse, _))
                            if !is_worse(&trouble, worse) => {}
                        (Err(trouble), _) => {
                            let end = rest.positions[length - 1] + 1;
                            next.outcome = Outcome::Unclear(trouble, end);
                        }
                    }
                }
                Token::Preposition(name) => {
                    let word = self.word_id(name);
                    let meanings = lexicon.prepositions.get(&content.join(" "));
                    if !meanings.is_some_and(|meanings| meanings.contains(&word)) {
                        continue;
                    }
                    if next.command[Field::Preposition] == NOTHING {
                        next.command[Field::Preposition] = word;
                    }
                }
                Token::Direction => match self.direction(words) {
                    Some(direction) => next.command[Field::Direction] = direction,
                    None => continue,
                },
                Token::Number => match content {
                    [word] if let Some(number) = number(word) => {
                        next.command[Field::Number] = number
                    }
                    _ => continue,
                },
            }
            self.fit_pattern(later, rest.skip(length), next_slot, next, consider);
        }
    }
}

/// Whether a later phrase's trouble is reported in place of an earlier one's. An ambiguity never
/// is: only the first is asked about, and only if nothing else is wrong.
fn is_worse(trouble: &Trouble, than: &Trouble) -> bool {
    !matches!(trouble, Trouble::Ambiguous(_)) && trouble < than
}
