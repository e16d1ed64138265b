//! Replacing a call of the library's by what it comes to.

use std::borrow::Cow;
use std::collections::BTreeMap;

use koine_core::story::*;
use rustc_hash::FxHashMap;

use super::facts::{Facts, Flow, Tracked};
use super::statements::Interpreter;
use super::values::{Code, Values};
use crate::passes::edit::{is_among, returns, size, weight};

/// A routine that folds to no more statements and nodes than these takes the place of its call.
const SMALL: usize = 4;
const LIGHT: usize = 64;
/// So do this many cases of a table that only stores.
const MOST_CASES: usize = 8;
/// Heavier code is not tried, since each call would cost as much as its routine.
const HEAVIEST_TRIED: usize = 600;

/// How a routine's calls are tried.
pub(super) enum Candidate {
    Whole,
    /// It runs one case, by the value of a variable. Only the cases that can apply are tried.
    Table {
        subject: Expr,
        listed: Values,
        cases: FxHashMap<Code, usize>,
    },
}

fn is_light(block: &Block) -> bool {
    let repeats =
        |node| matches!(node, Node::Statement(Statement { action: Action::While(..), .. }));
    weight(Node::Block(block)) <= HEAVIEST_TRIED && !Node::Block(block).any(&repeats)
}

impl<'a> Interpreter<'a> {
    pub fn candidate(&self, routine: &Routine) -> Option<Candidate> {
        let body = Some(&routine.body).filter(|_| routine.library)?;
        self.table(body).or_else(|| is_light(body).then_some(Candidate::Whole))
    }

    fn table(&self, body: &Block) -> Option<Candidate> {
        let Action::If(Condition::Is(subject, _), ..) = &body.first()?.action else { return None };
        let tracked = Tracked::of(subject, self.survey.story)?;
        let mut cases = FxHashMap::default();
        for (index, statement) in body.iter().enumerate() {
            let Action::If(Condition::Is(tested, values), then, otherwise) = &statement.action
            else {
                return None;
            };
            let writes = self.summaries.within(self.survey.story, Node::Block(then));
            let is_last = then.last().is_some_and(|last| last.action.jumps())
                || !self.summaries.contains(&writes, tracked);
            if tested != subject || !otherwise.is_empty() || !is_last || !is_light(then) {
                return None;
            }
            for value in values {
                let Expr::Value(value) = value else { return None };
                cases.insert(self.survey.code(value), index).is_none().then_some(())?;
            }
        }
        let listed = cases.keys().copied().collect();
        Some(Candidate::Table { subject: subject.clone(), listed, cases })
    }

    /// The statements of a routine that can run with these facts, if they are worth trying.
    fn relevant(&self, position: usize, facts: &Facts) -> Option<Cow<'a, Block>> {
        let body = &self.survey.story.routines[position].body;
        let Candidate::Table { subject, listed, cases } =
            self.candidates.get(position)?.as_ref()?
        else {
            return Some(Cow::Borrowed(body));
        };
        let possible = listed.within(&self.survey.values(subject, facts));
        if possible.len() > MOST_CASES {
            return None;
        }
        let mut chosen: BTreeMap<usize, Vec<Code>> = BTreeMap::new();
        possible.codes().for_each(|code| chosen.entry(cases[&code]).or_default().push(code));
        let case = |(index, codes): (usize, Vec<Code>)| {
            let Statement { action: Action::If(_, then, _), at } = &body[index] else {
                return None;
            };
            let values = codes.into_iter().map(|code| self.survey.world.catalogue.value(code));
            Some(Action::If(is_among(subject, values), then.clone(), Block::new()).at(*at))
        };
        chosen.into_iter().map(case).collect::<Option<_>>().map(Cow::Owned)
    }

    /// The callee's body folded with these facts, if that is small enough to inline.
    pub fn folded_call(&mut self, name: &RoutineName, facts: &Facts) -> Option<(Block, Flow)> {
        let position = self.survey.story.routines.get_index_of(name)?;
        let tried = self.relevant(position, facts)?;
        let mut flow = Some(facts.clone());
        // Calls within it stay calls.
        let candidates = std::mem::take(&mut self.candidates);
        let mut body = self.block(&tried, &mut flow);
        self.candidates = candidates;
        if body.pop_if(|last| last.action == Action::Return).is_some() {
            flow = Some(self.after(Node::Block(&tried), facts));
        }
        let only_stores = |case: &Statement| {
            matches!(&case.action, Action::If(_, then, otherwise) if otherwise.is_empty()
                && matches!(then[..], [Statement { action: Action::Set(..), .. }]))
        };
        let is_small = (size(&body) <= SMALL && weight(Node::Block(&body)) <= LIGHT)
            || (matches!(tried, Cow::Owned(_)) && body.iter().all(only_stores));
        (is_small && !returns(Node::Block(&body))).then_some((body, flow))
    }
}
