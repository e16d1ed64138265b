//! What is known at one point of a rule.

use koine_core::story::*;

use super::values::Values;
use crate::passes::edit::mentions;

/// Older facts are forgotten past this many, which keeps the work linear.
const MOST_FACTS: usize = 48;

/// What facts are about: the player's place, or a variable by its position.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Tracked {
    Here,
    Variable(usize),
}

impl Tracked {
    pub fn of(expr: &Expr, story: &Story) -> Option<Tracked> {
        match expr {
            Expr::Here => Some(Tracked::Here),
            Expr::Variable(name) => story.variables.get_index_of(name).map(Tracked::Variable),
            _ => None,
        }
    }

    fn bit(self) -> (usize, u64) {
        let position = match self {
            Tracked::Here => 0,
            Tracked::Variable(position) => position + 1,
        };
        (position / 64, 1 << (position % 64))
    }
}

/// What is known better here than for the whole story.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Facts(Vec<(Tracked, Values)>);

/// The facts at a point, or `None` if play cannot get there.
pub(super) type Flow = Option<Facts>;

impl Facts {
    pub fn get(&self, subject: Tracked) -> Option<&Values> {
        self.0.iter().find(|(known, _)| *known == subject).map(|(_, values)| values)
    }

    pub fn set(&mut self, subject: Tracked, values: Values) {
        self.0.retain(|(known, _)| *known != subject);
        if values.any_number {
            return;
        }
        if self.0.len() >= MOST_FACTS {
            self.0.remove(0);
        }
        self.0.push((subject, values));
    }

    pub fn with(&self, subject: Tracked, values: Values) -> Facts {
        let mut facts = self.clone();
        facts.set(subject, values);
        facts
    }

    pub fn forget(&mut self, writes: &Writes) {
        self.0.retain(|(subject, _)| !writes.contains(*subject));
    }

    /// Keeps what holds on both paths. A widened set stays only if `is_news` says it beats the survey.
    pub fn join(&mut self, other: &Facts, is_news: &dyn Fn(Tracked, &Values) -> bool) {
        self.0.retain_mut(|(subject, values)| match other.get(*subject) {
            Some(more) => !values.add(more) || (!values.any_number && is_news(*subject, values)),
            None => false,
        });
    }
}

/// What a piece of code may change.
#[derive(Clone, Debug, Default)]
pub(super) struct Writes {
    bits: Vec<u64>,
    everything: bool,
}

impl Writes {
    fn contains(&self, subject: Tracked) -> bool {
        let (word, bit) = subject.bit();
        self.everything || self.bits.get(word).is_some_and(|bits| bits & bit != 0)
    }

    fn insert(&mut self, subject: Tracked) {
        let (word, bit) = subject.bit();
        self.bits.resize(self.bits.len().max(word + 1), 0);
        self.bits[word] |= bit;
    }

    fn extend(&mut self, other: &Writes) {
        self.everything |= other.everything;
        self.bits.resize(self.bits.len().max(other.bits.len()), 0);
        self.bits.iter_mut().zip(&other.bits).for_each(|(bits, more)| *bits |= more);
    }
}

/// What each routine may change, with all that it calls.
pub(super) struct Summaries {
    routines: Vec<Writes>,
    /// Whether printing a name or a named text might call a routine.
    texts_call: bool,
}

impl Summaries {
    pub fn of(story: &Story) -> Summaries {
        let texts_call = mentions(story, &|node| matches!(node, Node::Part(Part::Call(..))));
        let mut summaries =
            Summaries { routines: vec![Writes::default(); story.routines.len()], texts_call };
        for Component { routines, .. } in CallGraph::of(story).components() {
            let mut writes = Writes::default();
            for &routine in &routines {
                writes.extend(&summaries.within(Node::Block(&story.routines[routine].body), story));
            }
            routines.iter().for_each(|&routine| summaries.routines[routine] = writes.clone());
        }
        summaries
    }

    pub fn within(&self, node: Node<'_>, story: &Story) -> Writes {
        let mut writes = Writes::default();
        node.effects(&mut |effect| match effect {
            Effect::Writes(Lvalue::Here, _) => writes.insert(Tracked::Here),
            Effect::Writes(Lvalue::Variable(name), _) => {
                let index = story.variables.get_index_of(name);
                index.into_iter().for_each(|it| writes.insert(Tracked::Variable(it)))
            }
            Effect::Calls(name) => {
                let index = story.routines.get_index_of(name);
                index.into_iter().for_each(|it| writes.extend(&self.routines[it]))
            }
            Effect::Includes => writes.everything |= self.texts_call,
            Effect::Dispatches(..) | Effect::Unknown => writes.everything = true,
            // Facts are kept about no other lvalue.
            Effect::Writes(..) | Effect::Reads(_) | Effect::Scans(_) | Effect::Rolls => {}
            Effect::Prints | Effect::Asks | Effect::Controls | Effect::Jumps(_) => {}
        });
        writes
    }
}
