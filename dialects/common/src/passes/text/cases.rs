//! A phrase as statements: a print for each combination of its choices.

use std::collections::{BTreeMap, HashMap};
use std::rc::Rc;

use koine_core::story::*;
use koine_formatter::Control;

use super::pieces::Piece;
use super::routines::Job;
use super::{Lowering, Wording};
use crate::passes::edit::{is_among, kind_of};

type Case = (Vec<Value>, Vec<Piece>);

/// One way through a phrase, as far as it has come.
#[derive(Clone, Default)]
struct Path<'p> {
    /// The pieces still to come, the next one last.
    rest: Vec<&'p Piece>,
    /// What is yet to be printed.
    parts: Vec<Part>,
    /// What the choices so far say about their subjects.
    known: Vec<(&'p Expr, Rc<[&'p Value]>)>,
    /// How many choices it has passed.
    depth: usize,
}

struct CaseWriter<'p, 'l, 'a> {
    lowering: &'l mut Lowering<'a>,
    at: Span,
    /// For each choice, the case of each value, and under `None` that of all other numbers.
    indexes: HashMap<*const Case, HashMap<Option<&'p Value>, usize>>,
}

impl Lowering<'_> {
    pub(super) fn write_cases(&mut self, phrase: &[Piece], at: Span, out: &mut Block) {
        let path = Path { rest: phrase.iter().rev().collect(), ..Path::default() };
        CaseWriter { lowering: self, at, indexes: HashMap::new() }.follow(path, out);
    }
}

impl<'p> CaseWriter<'p, '_, '_> {
    fn follow(&mut self, mut path: Path<'p>, out: &mut Block) {
        while let Some(piece) = path.rest.pop() {
            match piece {
                Piece::Fixed(part) => append(&mut path.parts, part.clone()),
                Piece::Silent(block) => {
                    let story = self.lowering.story;
                    let is_own = |name| !story.variables.contains_key::<VariableName>(name);
                    path.known.retain(|(subject, _)| {
                        !Node::Expr(subject).does(|it| it.variable().is_some_and(is_own))
                    });
                    out.extend(block.iter().cloned());
                }
                Piece::Run(block) => {
                    path.known.clear();
                    flush(std::mem::take(&mut path.parts), self.at, out);
                    out.extend(block.iter().cloned());
                }
                Piece::Name(value, form) => {
                    let (mut form, mut after) = (form.clone(), "");
                    if self.lowering.wording == Wording::WholePhrases {
                        (form.glued, after) = path.take_punctuation();
                    }
                    path.known.clear();
                    flush(std::mem::take(&mut path.parts), self.at, out);
                    out.push(Statement::set(self.lowering.named(), value.clone()));
                    out.push(Statement::call(self.lowering.routine(Job::Name(form))));
                    append(&mut path.parts, after.into());
                }
                Piece::Choice(subject, cases) => {
                    let mut branches = Vec::new();
                    for (index, values) in self.open_cases(subject, cases, &path) {
                        let (mut path, mut block) = (path.clone(), Block::new());
                        path.known
                            .extend((!values.is_empty()).then(|| (subject, values[..].into())));
                        path.rest.extend(cases[index].1.iter().rev());
                        path.depth += 1;
                        self.follow(path, &mut block);
                        branches.push((values.into_iter().cloned().collect(), block));
                    }
                    return self.choose(subject, branches, path.depth, out);
                }
            }
        }
        flush(path.parts, self.at, out);
    }

    /// The cases that can apply on this path, each with its values.
    fn open_cases(
        &mut self,
        subject: &Expr,
        cases: &'p [Case],
        path: &Path<'p>,
    ) -> BTreeMap<usize, Vec<&'p Value>> {
        let Some((_, possible)) = path.known.iter().rfind(|(known, _)| *known == subject) else {
            return cases.iter().map(|(values, _)| values.iter().collect()).enumerate().collect();
        };
        let index = self.indexes.entry(cases.as_ptr()).or_insert_with(|| {
            let keys = cases.iter().enumerate().flat_map(|(case, (values, _))| {
                let others = values.is_empty().then_some(None);
                values.iter().map(Some).chain(others).map(move |key| (key, case))
            });
            keys.collect()
        });
        let mut open = BTreeMap::from_iter(index.get(&None).map(|&case| (case, Vec::new())));
        for &value in possible.iter() {
            if let Some(&case) = index.get(&Some(value)) {
                open.entry(case).or_default().push(value);
            }
        }
        open
    }

    fn choose(
        &mut self,
        subject: &Expr,
        mut branches: Vec<(Vec<Value>, Block)>,
        depth: usize,
        out: &mut Block,
    ) {
        if let [(_, only)] = &mut branches[..] {
            return out.append(only);
        }
        let Lowering { additions, story, wording, .. } = &mut *self.lowering;
        let calls = |effect| matches!(effect, Effect::Calls(_));
        let is_lookup = !matches!(subject, Expr::Variable(_) | Expr::Here | Expr::Value(_));
        let kept = if branches.iter().any(|(_, block)| Node::Block(block).does(calls)) {
            // A routine that one case calls could change which of the later cases applies.
            Some(additions.scratch("the subject", kind_of(subject, story)))
        } else {
            // Lines are joined only across the cases of a variable.
            (is_lookup && *wording == Wording::WholePhrases)
                .then(|| additions.temporary("the case", kind_of(subject, story), depth))
        };
        out.extend(kept.as_ref().map(|kept| Statement::set(kept, subject.clone())));
        let subject = kept.map_or_else(|| subject.clone(), Expr::Variable);
        let listed: Vec<Value> = branches.iter().flat_map(|(values, _)| values.clone()).collect();
        for (values, block) in branches.into_iter().filter(|(_, block)| !block.is_empty()) {
            let condition = match (&values[..], &listed[..]) {
                ([], [Value::Number(low), .., Value::Number(high)])
                    if high.abs_diff(*low) as usize + 1 == listed.len() =>
                {
                    Condition::Less(subject.clone(), (*low).into())
                        .or(Condition::Greater(subject.clone(), (*high).into()))
                }
                ([], _) => !is_among(&subject, listed.clone()),
                _ => is_among(&subject, values),
            };
            out.push(Statement::when(condition, block));
        }
    }
}

impl<'p> Path<'p> {
    /// Takes the signs on both sides of a name, which would otherwise get lines of their own.
    /// The text after the second ones is taken too.
    fn take_punctuation(&mut self) -> ([String; 2], &'p str) {
        let is_sign = |it: char| !it.is_alphanumeric() && !it.is_whitespace();
        let before = match self.parts.last_mut() {
            Some(Part::Plain(text)) => text.split_off(text.trim_end_matches(is_sign).len()),
            _ => String::new(),
        };
        self.parts.pop_if(|last| *last == Part::from(""));
        let Some(Piece::Fixed(Part::Plain(text))) = self.rest.last().copied() else {
            return ([before, String::new()], "");
        };
        self.rest.pop();
        let (after, rest) = text.split_at(text.len() - text.trim_start_matches(is_sign).len());
        ([before, after.into()], rest)
    }
}

fn flush(mut parts: Vec<Part>, at: Span, out: &mut Block) {
    let ending = match parts.last() {
        None => return,
        Some(Part::Control(Control::Space)) => Ending::Space,
        Some(Part::Control(Control::Close)) => Ending::Line,
        Some(_) => Ending::None,
    };
    parts.truncate(parts.len() - usize::from(ending != Ending::None));
    out.push(Action::Print(Text { at, parts }, ending).at(at));
}

/// Adds a part, joined with plain text before it.
fn append(parts: &mut Vec<Part>, part: Part) {
    match (parts.last_mut(), part) {
        (_, Part::Number(Expr::Value(Value::Number(number)), numeral)) => {
            append(parts, Part::Plain(numeral.spell(number)))
        }
        (_, Part::Plain(text)) if text.is_empty() => {}
        (Some(Part::Plain(before)), Part::Plain(text)) => before.push_str(&text),
        (_, part) => parts.push(part),
    }
}
