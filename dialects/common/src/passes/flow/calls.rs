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
pub(super) enum Candidate<'a> {
    Whole,
    /// Only the cases that can apply are tried.
    Table(Table<'a>),
}

/// A routine that runs at most one case, by the value of its subject.
pub(super) struct Table<'a> {
    subject: &'a Expr,
    cases: Vec<(Span, &'a Block)>,
    case_of: FxHashMap<Code, usize>,
    listed: Values,
}

fn is_light(block: &Block) -> bool {
    let repeats =
        |node| matches!(node, Node::Statement(Statement { action: Action::While(..), .. }));
    weight(Node::Block(block)) <= HEAVIEST_TRIED && !Node::Block(block).any(&repeats)
}

impl<'a> Interpreter<'a> {
    pub fn candidate(&self, routine: &'a Routine) -> Option<Candidate<'a>> {
        let body = Some(&routine.body).filter(|_| routine.library)?;
        self.table(body)
            .map(Candidate::Table)
            .or_else(|| is_light(body).then_some(Candidate::Whole))
    }

    fn table(&self, body: &'a Block) -> Option<Table<'a>> {
        let Action::If(Condition::Is(subject, _) | Condition::Less(subject, _), ..) =
            &body.first()?.action
        else {
            return None;
        };
        let (cases, case_of, listed) = Default::default();
        let mut table = Table { subject, cases, case_of, listed };
        self.add_cases(body, &|_| true, &mut table)?;
        Some(Table { listed: table.case_of.keys().copied().collect(), ..table })
    }

    /// A long table of numbers may be split in halves. `gets_here` says which values reach this part.
    fn add_cases(
        &self,
        block: &'a Block,
        gets_here: &dyn Fn(Code) -> bool,
        table: &mut Table<'a>,
    ) -> Option<()> {
        let tracked = Tracked::of(table.subject, self.survey.story)?;
        for Statement { action, at } in block {
            let Action::If(test, then, otherwise) = action else { return None };
            match test {
                Condition::Less(tested, Expr::Value(Value::Number(bound)))
                    if tested == table.subject =>
                {
                    for (half, is_below) in [(then, true), (otherwise, false)] {
                        let is_on_side = |it: i32| (it < *bound) == is_below;
                        let gets_there =
                            |code: Code| gets_here(code) && code.number().is_some_and(is_on_side);
                        self.add_cases(half, &gets_there, table)?;
                    }
                }
                Condition::Is(tested, values)
                    if tested == table.subject && otherwise.is_empty() =>
                {
                    let writes = self.summaries.within(self.survey.story, Node::Block(then));
                    let is_last = then.last().is_some_and(|last| last.action.jumps())
                        || !self.summaries.contains(&writes, tracked);
                    (is_last && is_light(then)).then_some(())?;
                    for value in values {
                        let Expr::Value(value) = value else { return None };
                        let code = Some(self.survey.code(value)).filter(|&it| gets_here(it))?;
                        table.case_of.insert(code, table.cases.len()).is_none().then_some(())?;
                    }
                    table.cases.push((*at, then));
                }
                _ => return None,
            }
        }
        Some(())
    }

    /// The statements of a routine that can run with these facts, if they are worth trying.
    fn relevant(&self, position: usize, facts: &Facts) -> Option<Cow<'a, Block>> {
        let Candidate::Table(table) = self.candidates.get(position)?.as_ref()? else {
            return Some(Cow::Borrowed(&self.survey.story.routines[position].body));
        };
        let possible = table.listed.within(&self.survey.values(table.subject, facts));
        if possible.len() > MOST_CASES {
            return None;
        }
        let mut chosen: BTreeMap<usize, Vec<Value>> = BTreeMap::new();
        for code in possible.codes() {
            let value = self.survey.world.catalogue.value(code);
            chosen.entry(table.case_of[&code]).or_default().push(value);
        }
        let case = |(index, values): (usize, Vec<Value>)| {
            let (at, then) = table.cases[index];
            Action::If(is_among(table.subject, values), then.clone(), Block::new()).at(at)
        };
        Some(Cow::Owned(chosen.into_iter().map(case).collect()))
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
