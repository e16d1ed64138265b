//! A condition within a line: the start and the rest of the line go into each of its cases.

use std::collections::{HashSet, VecDeque};

use koine_common::passes::edit::{blocks, rolls};
use koine_common::passes::negate;
use koine_core::story::*;

use super::buffer::{Above, Buffer};
use super::shape::{Edge, Shape, is_break};
use super::{Joiner, MOST_STATEMENTS};
use crate::write::translate::case_of;

/// A line may become this many messages.
const MOST_WAYS: usize = 64;
/// A few fixed words may be copied into this many cases.
const MOST_CASES: usize = 600;
/// How many bytes may be copied in all.
const MOST_BYTES: usize = 32_000;

impl Joiner<'_> {
    /// Makes the next `if` the `else` of this one, if it has the opposite condition.
    fn join_opposite(&mut self, first: &mut Statement, rest: &mut VecDeque<Statement>) {
        let Action::If(condition, then, otherwise) = &mut first.action else { return };
        let Some(Statement { action: Action::If(opposite, block, none), .. }) = rest.front_mut()
        else {
            return;
        };
        let mut is_opposite = otherwise.is_empty()
            && none.is_empty()
            && !rolls(condition)
            && *opposite == negate(condition.clone());
        Node::Condition(condition).walk(&mut |node, _| {
            if let Node::Expr(Expr::Variable(name)) = node {
                is_opposite =
                    is_opposite && !self.summaries.changes(self.story, Node::Block(then), name);
            }
        });
        if is_opposite {
            *otherwise = std::mem::take(block);
            rest.pop_front();
        }
    }

    /// Takes an `if` together with the following ones that are other cases of the same variable.
    /// If there are any, it gives that variable too.
    fn cases(
        &mut self,
        first: Statement,
        rest: &mut VecDeque<Statement>,
    ) -> (Vec<Statement>, Option<VariableName>) {
        // The first case may be all numbers above a bound.
        let (subject, mut seen, bound) = match (&first.action, case_of(&first)) {
            (_, Some((name, values))) => (name.clone(), HashSet::from_iter(values.to_vec()), None),
            (Action::If(Condition::Greater(Expr::Variable(name), bound), _, otherwise), _)
                if otherwise.is_empty() && number(bound).is_some() =>
            {
                (name.clone(), HashSet::<Expr>::new(), number(bound))
            }
            _ => return (vec![first], None),
        };
        let is_below =
            |value: &Expr| bound.is_none() || number(value).is_some_and(|it| Some(it) <= bound);
        let mut cases = vec![first];
        while let Some((name, values)) = rest.front().and_then(case_of)
            && *name == subject
            && values.iter().all(|value| is_below(value) && seen.insert(value.clone()))
            && cases.last().is_some_and(|last| {
                !self.summaries.changes(self.story, Node::Statement(last), &subject)
            })
        {
            cases.extend(rest.pop_front());
        }
        let subject = (cases.len() > 1).then_some(subject);
        (cases, subject)
    }

    pub(super) fn choice(
        &mut self,
        mut first: Statement,
        rest: &mut VecDeque<Statement>,
        buffer: &mut Buffer,
        out: &mut Block,
    ) {
        let at = first.at;
        self.join_opposite(&mut first, rest);
        let (mut cases, subject) = self.cases(first, rest);
        let shape = match &cases[..] {
            [only] => self.shapes.statement(only),
            _ => {
                let bodies = cases.iter().filter_map(|case| blocks(case).first().copied());
                bodies.fold(Shape::SILENT, |shape, body| shape.or(self.shapes.block(body)))
            }
        };
        buffer.flush_complete(out);
        let is_affordable =
            shape.ways <= MOST_CASES && shape.ways.saturating_mul(buffer.column()) <= MOST_BYTES;
        let is_carried = buffer.is_open() && shape.joins > Edge::Nothing && is_affordable;
        if !is_carried {
            self.note_break(buffer.is_open() && shape.joins > Edge::Nothing, at);
            buffer.flush(out);
        }
        let is_left_open = shape.leaves > Edge::Nothing || (is_carried && shape.passes);
        let mut tail = if is_left_open { self.tail(shape, rest, at) } else { Block::new() };

        if let Some(subject) = subject {
            let listed =
                cases.iter().filter_map(case_of).flat_map(|(_, values)| values.to_vec()).collect();
            // The other values come first, so that no case can have changed the variable.
            let mut is_other = !Condition::Is(Expr::variable(&subject), listed);
            if let Action::If(above @ Condition::Greater(..), ..) = &cases[0].action {
                is_other = is_other.and(!above.clone());
            }
            cases.insert(0, Statement::when(is_other, Block::new()));
            if self.summaries.changes(self.story, Node::Block(&tail), &subject) {
                self.note_break(true, at);
                tail.drain(..).rev().for_each(|statement| rest.push_front(statement));
            }
        }
        let has_default = cases.len() > 1;
        let mut aboves = Vec::new();
        for Statement { at, action } in cases {
            let Action::If(condition, then, otherwise) = action else { continue };
            let mut finish = |mut block: Block| {
                block.extend(tail.iter().cloned());
                let (block, above) = self.block(block, buffer.clone());
                aboves.push(above);
                block
            };
            let (then, otherwise) =
                (finish(then), if has_default { Block::new() } else { finish(otherwise) });
            out.extend(
                (!then.is_empty() || !has_default)
                    .then(|| Action::If(condition, then, otherwise).at(at)),
            );
        }
        // Where the ways differ, an empty line too few does less harm than one too many.
        let above = [Above::Cut, Above::Gap].into_iter().find(|above| aboves.contains(above));
        *buffer = Buffer::below(above.unwrap_or_default());
    }

    /// Takes the rest of the line, to be copied into each case, or as much of it as can be afforded.
    fn tail(&mut self, choice: Shape, rest: &mut VecDeque<Statement>, at: Span) -> Block {
        let (mut count, ahead) = self.ahead(rest);
        if ahead.joins == Edge::Nothing {
            return Block::new();
        }
        split(rest, count - 1, |part| is_break(part).then_some(0));
        let line = rest
            .iter()
            .take(count)
            .fold(Shape::SILENT, |shape, next| shape.then(self.shapes.statement(next)));
        let ways = choice.ways.saturating_mul(line.ways);
        let is_whole = ahead.statements <= MOST_STATEMENTS
            && (ways <= MOST_WAYS || (line.statements == 1 && ways <= MOST_CASES))
            && ways.saturating_mul(line.bytes) <= MOST_BYTES;
        if !is_whole {
            self.note_break(true, at);
            let word_end = |part: &Part| match part {
                Part::Plain(text) => text.find(char::is_whitespace),
                part => is_break(part).then_some(0),
            };
            let is_glued = ahead.joins == Edge::Word
                && choice.leaves == Edge::Word
                && choice.ways <= MOST_CASES;
            count = usize::from(is_glued && split(rest, 0, word_end));
        }
        rest.drain(..count).collect()
    }
}

fn number(expr: &Expr) -> Option<i32> {
    match expr {
        Expr::Value(Value::Number(number)) => Some(*number),
        Expr::Value(Value::Nothing) => Some(0),
        _ => None,
    }
}

/// Cuts a print in two after the first part that `end` finds, which for plain words is a position
/// in them. False if the statement is no print.
fn split(
    rest: &mut VecDeque<Statement>,
    index: usize,
    end: impl Fn(&Part) -> Option<usize>,
) -> bool {
    let Some(Statement { action: Action::Print(text, ending), at }) = rest.get_mut(index) else {
        return false;
    };
    let found = text.parts.iter().enumerate().find_map(|(index, part)| Some((index, end(part)?)));
    if let Some((last, position)) = found {
        let mut parts = text.parts.split_off(last + 1);
        if let Some(Part::Plain(words)) = text.parts.last_mut() {
            parts.insert(0, Part::Plain(words.split_off(position)));
        }
        let second =
            Action::Print(Text { at: text.at, parts }, std::mem::replace(ending, Ending::None))
                .at(*at);
        rest.insert(index + 1, second);
    }
    true
}
