//! Where turns begin. A *root* is a set of commands, given in a set of places, that no rule tells
//! apart. When one does, the root is split, and each new part is read from its beginning.

use std::sync::Arc;

use crate::Machine;
use crate::command::{Command, Parser};
use crate::compile::ids::{Class, Id, NOTHING};
use crate::compile::ops::Pc;
use crate::story::{Field, Range};

/// What a root leaves open.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Open {
    /// Where the player is.
    Place,
    First,
    Second,
    Third,
    Trailing,
}

impl Open {
    pub fn of(field: Field) -> Option<Open> {
        Some(match field {
            Field::First => Open::First,
            Field::Second => Open::Second,
            Field::Third => Open::Third,
            Field::Trailing => Open::Trailing,
            _ => return None,
        })
    }
}

/// The values that are left for each [`Open`] part, sorted.
#[derive(Clone, Debug)]
pub struct Choices([Arc<[Id]>; 5]);

impl Choices {
    pub fn anywhere(places: &Arc<[Id]>) -> Choices {
        let nothing = Arc::<[Id]>::from([NOTHING]);
        let mut choices = Choices(std::array::from_fn(|_| nothing.clone()));
        choices.set(Open::Place, places.clone());
        choices
    }

    pub fn get(&self, open: Open) -> &Arc<[Id]> {
        &self.0[open as usize]
    }

    pub fn set(&mut self, open: Open, values: Arc<[Id]>) {
        self.0[open as usize] = values;
    }

    pub fn only(&self, open: Open) -> Option<Id> {
        if let [only] = **self.get(open) { Some(only) } else { None }
    }
}

/// What sets a root's turn going.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Trigger {
    Start,
    Command(Template),
    /// The link whose rules begin here.
    Offer(Pc),
    /// Any input after which the player is in the same place.
    Time,
}

/// A command without its open parts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Template {
    pub command: Command,
    /// Where its first and its second thing must be.
    pub ranges: [Range; 2],
    pub takes_number: bool,
}

/// Roots that cover all that can be typed.
pub fn commands(machine: &Machine, places: &Arc<[Id]>) -> Vec<(Template, Choices)> {
    let (story, ids) = (machine.story(), &machine.program.layout.ids);
    let with_nothing = |class| Arc::from_iter([NOTHING].into_iter().chain(ids.range(class)));
    let mut choices = Choices::anywhere(places);
    let ranges = [Range::Anywhere; 2];
    match &machine.parser {
        Parser::Links => Vec::new(),
        Parser::Keywords(keywords) => {
            let (spellings, words) = (keywords.spellings(machine), with_nothing(Class::Word));
            let opens = &[Open::First, Open::Second, Open::Third];
            for &open in &opens[..if spellings.has_two_words { 1 } else { 3 }] {
                choices.set(open, words.clone());
            }
            choices.set(Open::Trailing, [0, 1].into());
            let root =
                |command| (Template { command, ranges, takes_number: false }, choices.clone());
            spellings.templates().map(root).collect()
        }
        Parser::Sentences(sentences) => {
            let (things, topics) =
                (Arc::from_iter(ids.range(Class::Thing)), with_nothing(Class::Thing));
            let listener = sentences.listen(story, ids, None);
            let root = |command| {
                let (mut template, mut choices) =
                    (Template { command, ranges, takes_number: false }, choices.clone());
                let wanted = listener.ranges(&command).zip([Open::First, Open::Second]);
                for (index, (range, open)) in wanted.enumerate() {
                    template.ranges[index] = range;
                    choices
                        .set(open, if range == Range::Topic { &topics } else { &things }.clone());
                }
                template.takes_number = listener.takes_number(&command);
                (template, choices)
            };
            let roots = listener.templates().into_iter().map(root);
            roots.filter(|(_, choices)| choices.0.iter().all(|left| !left.is_empty())).collect()
        }
    }
}
