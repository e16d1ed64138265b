//! Saying a sentence in German, with its cases and particles.

use koine_core::story::*;
use koine_formatter::Numeral;
use koine_formatter::german::{Article, Case};

use super::super::say;
use super::Sentences;
use crate::write::gamebook::runtime::PHANTOM;

impl Sentences<'_> {
    /// The thing in a field. `is_recipient` for a dative without a preposition.
    pub(super) fn name(&mut self, field: Field, case: Case, is_recipient: bool) -> Part {
        let (thing, language) = (self.field(field), self.language);
        let routine = self.names.entry((field, case, is_recipient)).or_insert_with(|| {
            let unnamed = language.replies.get(if is_recipient {
                &Objection::Somebody
            } else {
                &Objection::Something
            });
            let unnamed = unnamed.map_or(self.lexicon.phrases.something, String::as_str);
            let oneself = match case {
                Case::Nominative => "du selbst",
                Case::Dative => "dir",
                Case::Accusative | Case::Genitive => "dich",
            };
            let special = [(PHANTOM.into(), unnamed)]
                .into_iter()
                .chain(language.player.clone().map(|it| (it, oneself)));
            let name =
                say(vec![Part::Noun(Subject::Thing(thing.clone()), Article::Definite, case)]);
            let body = special.fold(name, |otherwise, (it, words)| {
                vec![
                    Action::If(
                        thing.clone().is(Value::Thing(it)),
                        say(vec![words.into()]),
                        otherwise,
                    )
                    .into(),
                ]
            });
            self.additions.routine("say thing", body)
        });
        Part::Call(routine.clone(), Vec::new())
    }

    pub(super) fn label(&mut self, verb: &Verb, tokens: &[Token]) -> Vec<Part> {
        let spelling = verb.spellings.first().map_or("", String::as_str);
        // "Put it down" needs its particle, and "put it in the box" is better without.
        let stem = spelling.split(' ').next().unwrap_or(spelling);
        let has_preposition = tokens.iter().any(|it| matches!(it, Token::Preposition(_)));
        let is_put = self.story.handlers.iter().any(|it| {
            it.handling == Handling::Drop
                && self.story.verbs.get(&it.verb).is_some_and(|it| std::ptr::eq(it, verb))
        });
        let spelling = if has_preposition && is_put && verb.spellings.iter().any(|it| it == stem) {
            stem
        } else {
            spelling
        };
        let sentence = self.language.sentence(spelling, ["\0"].into_iter());
        let (head, particle) = sentence.split_once(" \0").unwrap_or((&sentence, ""));
        let (mut label, mut field) = (vec![head.into()], Field::First);
        for (index, token) in tokens.iter().enumerate() {
            let is_led = index > 0 && matches!(tokens[index - 1], Token::Preposition(_));
            label.push(" ".into());
            match token {
                Token::Preposition(word) => {
                    label.extend(
                        self.story
                            .words
                            .get(word)
                            .and_then(|it| it.spellings.first())
                            .map(|it| it.as_str().into()),
                    );
                }
                Token::Thing(case, _) => {
                    let field = std::mem::replace(&mut field, Field::Second);
                    label.push(self.name(field, *case, *case == Case::Dative && !is_led));
                }
                Token::Direction => {
                    let towards = self.language.towards.first().filter(|_| !is_led);
                    label.extend(towards.map(|it| Part::Plain(format!("{it} "))));
                    label.push(Part::Label(self.field(Field::Direction)));
                }
                Token::Number => {
                    label.push(Part::Number(self.field(Field::Number), Numeral::Digits))
                }
            }
        }
        label.extend((!particle.is_empty()).then(|| particle.into()));
        label
    }
}
