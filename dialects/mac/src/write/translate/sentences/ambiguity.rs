//! Asking which thing is meant when a noun fits several that are in sight.
//!
//! The rivals are the things that a noun names equally well. An ambiguity is coded as one number: that of
//! the group of rivals times 16, plus a bit for each rival in sight.

use indexmap::{IndexMap, IndexSet};
use koine_common::passes::edit::{Additions, COUNTER, is_among};
use koine_core::story::*;

use super::Parser;
use super::lexicon::Meaning;
use super::rules::{THINGS, accusative, is_set};
use crate::syntax::game::HIGHEST;
use crate::write::limits::MOST_RIVALS;

const CHOICES: i32 = 1 << MOST_RIVALS;

pub struct Disambiguation {
    groups: IndexSet<Vec<usize>>,
    /// The ambiguity of the first and the second thing of the command.
    pub about: [VariableName; 2],
    /// Which of the two was asked about in the last turn, counted from 1.
    asked: VariableName,
    /// Each variable of the command, and the one that keeps it until the answer comes.
    kept: Vec<(VariableName, VariableName)>,
}

fn rivals(meaning: &Meaning) -> Option<&[usize]> {
    meaning.noun_of.get(..meaning.rivals.min(MOST_RIVALS)).filter(|rivals| rivals.len() > 1)
}

impl Disambiguation {
    /// `command` are the variables that matching a form fills.
    pub fn new<'a>(
        story: &Story,
        words: &IndexMap<WordName, Meaning>,
        command: impl Iterator<Item = &'a VariableName>,
        additions: &mut Additions,
    ) -> Disambiguation {
        let mut groups: IndexSet<Vec<usize>> =
            words.values().filter_map(rivals).map(Vec::from).collect();
        groups.truncate((HIGHEST / CHOICES) as usize);
        let about = ["unclear1", "unclear2"].map(|name| additions.scratch(name, COUNTER));
        let keep = |name: VariableName| {
            let kind = story.variables.get(&name).map_or(COUNTER, |variable| variable.kind);
            let kept = additions.lasting(&format!("old {name}"), kind, Value::Nothing);
            (name, kept)
        };
        let kept = command.cloned().chain(about.clone()).map(keep).collect();
        let asked = additions.lasting("asked", COUNTER, Value::Nothing);
        Disambiguation { groups, about, asked, kept }
    }
}

fn base(group: usize) -> i32 {
    group as i32 * CHOICES
}

impl Parser<'_> {
    /// Notes which of the things that the word names equally well are in sight.
    pub(super) fn note_rivals(&self, meaning: &Meaning, ambiguity: &VariableName) -> Block {
        let Some((group, rivals)) =
            rivals(meaning).and_then(|rivals| self.rivals.groups.get_full(rivals))
        else {
            return Block::new();
        };
        let if_seen = |(bit, &thing): (usize, &usize)| {
            let note = Action::Add(ambiguity.clone(), (1 << bit).into());
            Statement::when(Condition::Visible(self.thing(thing)), vec![note.into()])
        };
        let notes = rivals.iter().enumerate().map(if_seen);
        [Statement::set(ambiguity, base(group))].into_iter().chain(notes).collect()
    }

    fn question(&self, things: &[usize]) -> Statement {
        let reply =
            |objection, usual| self.language.replies.get(&objection).map_or(usual, String::as_str);
        let question = reply(Objection::Ambiguous, "Do you mean {}?");
        let (before, after) = question.split_once("{}").unwrap_or((question, ""));
        let mut parts = vec![Part::from(before)];
        for (index, &thing) in things.iter().enumerate() {
            parts.push(accusative(self.thing(thing)));
            parts.push(match things.len() - index {
                1 => after.into(),
                2 => Part::Plain(format!(" {} ", reply(Objection::Or, "or"))),
                _ => ", ".into(),
            });
        }
        Statement::print(parts, Ending::Line)
    }

    /// Asks about the first thing that is ambiguous, and keeps the command for the answer.
    pub(super) fn ask(&self) -> Block {
        let Disambiguation { groups, about, asked, kept } = &self.rivals;
        let mut block = Block::new();
        for (number, ambiguity) in (1..).zip(about) {
            for (group, rivals) in groups.iter().enumerate() {
                for choice in (0..1i32 << rivals.len()).filter(|choice| choice.count_ones() > 1) {
                    let seen = rivals.iter().enumerate().filter(|(bit, _)| choice >> bit & 1 == 1);
                    let question = self.question(&Vec::from_iter(seen.map(|(_, &thing)| thing)));
                    let is_due =
                        Expr::variable(ambiguity).is(base(group) + choice).and(!is_set(asked));
                    let ask = vec![question, Statement::set(asked, number)];
                    block.push(Statement::when(is_due, ask));
                }
            }
        }
        let keep = kept.iter().map(|(name, kept)| Statement::set(kept, Expr::variable(name)));
        block.extend((!groups.is_empty()).then(|| {
            Statement::when(is_set(asked), keep.chain([Action::Return.into()]).collect())
        }));
        block
    }

    /// Completes the kept command if the line has no verb, and a word that fits only one rival.
    pub(super) fn take_answer(&self, typed_verb: &Expr) -> Block {
        let Disambiguation { groups, about, asked, kept } = &self.rivals;
        if groups.is_empty() {
            return Block::new();
        }
        let mut answer: Block =
            kept.iter().map(|(name, kept)| Statement::set(name, Expr::variable(kept))).collect();
        for ((number, ambiguity), field) in (1..).zip(about).zip(THINGS) {
            let mut cases = Block::new();
            for (group, rivals) in groups.iter().enumerate() {
                let is_group = Condition::Greater(Expr::variable(ambiguity), base(group).into())
                    .and(Condition::Less(Expr::variable(ambiguity), base(group + 1).into()));
                for thing in rivals {
                    let is_telling = |word: &&usize| {
                        let mut others = rivals.iter().filter(|other| *other != thing);
                        others.all(|&other| !self.words_of[other].contains(word))
                    };
                    let telling = self.words_of[*thing].iter().filter(is_telling);
                    let telling = telling.map(|&word| self.word(word));
                    let is_said = is_among(&self.slots[0].word, telling);
                    let settle = vec![
                        Statement::set(&self.fields[&field], self.thing(*thing)),
                        Statement::set(ambiguity, 0),
                    ];
                    cases.push(Statement::when(is_said.and(is_group.clone()), settle));
                }
            }
            answer.push(Statement::when(Expr::variable(asked).is(number), cases));
        }
        let is_answer = is_set(asked)
            .and(typed_verb.clone().is(Expr::NOTHING))
            .and(is_set(&self.slots[0].thing));
        vec![Statement::when(is_answer, answer), Statement::set(asked, 0)]
    }
}
