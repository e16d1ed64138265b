//! Rules, with the statements that are several primitives put together again.

use koine_core::story::*;

use super::Printer;
use super::conditions::enclosed;
use crate::library;
use crate::syntax::built_in::{COMMAND, LINE_LENGTH, ON_TOP, UNMOVED, is_hidden};
use crate::syntax::features::ATTACHED;
use crate::syntax::shapes::{self, Choice};

impl Printer<'_> {
    /// From an opening keyword to `EndeAusf`. With `by_command`, a last `Jenach aBef` is implied.
    pub(super) fn rules(&mut self, opener: &str, block: &[Statement], by_command: bool) {
        self.line(opener);
        let last = block.split_last().filter(|_| by_command);
        let choice = last.and_then(|(last, before)| Some((before, Choice::of(last)?)));
        match choice.filter(|(_, choice)| self.names.expr(choice.subject) == COMMAND) {
            Some((before, choice)) => {
                self.inner(before);
                self.cases(&choice);
            }
            None => self.inner(block),
        }
        self.line("EndeAusf");
    }

    fn inner(&mut self, mut block: &[Statement]) {
        self.depth += 1;
        while let Some((written, rest)) = split_written(block) {
            self.comment(written[0].at);
            self.line("");
            self.statement(written);
            block = rest;
        }
        self.depth -= 1;
    }

    /// The block after a condition or a case, on the same line if it is one short statement.
    fn same_line(&mut self, block: &[Statement]) -> bool {
        let Some((written @ [first, ..], [])) = split_written(block) else { return false };
        let has_comment = self.annotations.notes.has_above(first.at);
        let has_block =
            matches!(first.action, Action::If(..) | Action::While(..) | Action::ForEach(..));
        if has_comment || has_block && requirement(first).is_none() {
            return false;
        }
        let before = self.text.len();
        self.statement(written);
        let fits = !self.text[before..].contains('\n') && self.column() <= LINE_LENGTH;
        if !fits {
            self.text.truncate(before);
        }
        fits
    }

    fn cases(&mut self, choice: &Choice<'_>) {
        self.depth += 1;
        let cases = choice.cases.iter().map(|&(at, values, body)| (at, self.values(values), body));
        let mut cases: Vec<_> = cases.collect();
        cases.extend(
            (!choice.otherwise.is_empty())
                .then(|| (Span::default(), vec!["sonst".into()], choice.otherwise)),
        );
        for (at, values, body) in cases {
            self.comment(at);
            self.line("");
            self.words(&enclosed("(", values));
            if !self.same_line(body) {
                self.inner(body);
            }
        }
        self.depth -= 1;
    }

    /// One statement of the source: a primitive, and those that the reader adds after it.
    fn statement(&mut self, written: &[Statement]) {
        let [statement, added @ ..] = written else { return };
        self.at = statement.at.or(self.at);
        let texts = written.iter().filter_map(|it| match &it.action {
            Action::Print(text, _) => Some(text.at),
            _ => None,
        });
        for at in written.iter().map(|it| it.at).chain(texts) {
            let note = self.annotations.notes.take(at);
            self.beside.extend(note.above.into_iter().chain(note.beside));
        }
        let (name, variable) = (|x| self.names.expr(x), |x| self.names.variable(x));
        let amount = |x: &Expr| {
            if *x == Expr::from(1) { String::new() } else { format!(" {}", self.names.expr(x)) }
        };
        let line = match &statement.action {
            Action::Print(text, Ending::None) if text.parts == [library::PARAGRAPH] => {
                "Absatz".into()
            }
            Action::Print(text, ending) => {
                let stops = added.first().is_some_and(|next| next.action == Action::Stop);
                self.word(if stops { "Stop" } else { "Text" });
                return self.print(text, *ending);
            }
            Action::Set(target, Expr::Value(Value::Text(text)))
                if is_hidden(&self.names.value(&Value::Text(text.clone()))) =>
            {
                self.word(&format!("Sei {}", variable(target)));
                let passage = self.story.texts.get(text);
                return self.quoted(passage.map_or(&[], |passage| &passage.text.parts), false);
            }
            Action::Set(target, value) => format!("Sei {} {}", variable(target), name(value)),
            Action::Add(target, x) => format!("Inkr {}{}", variable(target), amount(x)),
            Action::Subtract(target, x) => format!("Dekr {}{}", variable(target), amount(x)),
            Action::Roll(target, a, b) => {
                format!("Zufall {} {} {}", variable(target), name(a), name(b))
            }
            Action::Ask(target, most, answering) => {
                let escape = if *answering == Answering::Optional { " oder 0" } else { "" };
                format!("Wahl {} {}{escape}", variable(target), name(most))
            }
            Action::Pause(None) => "Taste".into(),
            Action::Go(place) => format!("GeheZu {}", name(place)),
            Action::Move(thing, holder) => {
                let gives = |wanted: &str| {
                    added.iter().any(|x| matches!(&x.action, Action::SetAttribute(_, x, true) if x.as_str() == wanted))
                };
                let word = holder_word(gives, matches!(holder, Expr::Value(Value::Thing(_))));
                format!("ObjNach {} {word}{}", name(thing), name(holder))
            }
            Action::SetState(thing, state) => format!("ObjZust {} {}", name(thing), name(state)),
            Action::SetAttribute(owner, attribute, on) => {
                let keyword = if *on { "AttrHin" } else { "AttrWeg" };
                format!("{keyword} {} {}", name(owner), self.names.attribute(attribute))
            }
            Action::SetExit(place, way, target) => {
                format!("Sei {}.{} {}", name(place), name(way), name(target))
            }
            Action::Call(routine, _) if routine.as_str() == library::WON && !added.is_empty() => {
                "Gewonnen".into()
            }
            Action::Call(_, _) if !added.is_empty() => "Gestorben".into(),
            Action::Call(routine, _) => format!("Ausf {}", self.names.routine(routine)),
            Action::Run(command @ Expr::Value(Value::Verb(_)), _) => {
                format!("Ausf {}", name(command))
            }
            Action::Stop => "Stop".into(),
            Action::End(None) => "Schluss".into(),
            Action::If(condition, then, otherwise) => {
                return self.branch(statement, condition, then, otherwise);
            }
            Action::While(condition, body) => {
                return self.repetition("Solange", Some(condition), body);
            }
            Action::ForEach(member, Members::Things, condition, body) => {
                let member = variable(member);
                if let Some(condition) = shapes::listed(&statement.action) {
                    self.word(&format!("ObjListe {member}"));
                    return self.condition(condition);
                }
                let condition = Some(condition).filter(|x| **x != Condition::ALWAYS);
                return self.repetition(&format!("Schleife {member}"), condition, body);
            }
            _ => {
                self.lose("TAG has no such statement, so it is left out");
                "Text '/'".into()
            }
        };
        self.word(&line);
    }

    pub(super) fn print(&mut self, text: &Text, ending: Ending) {
        self.at = text.at.or(self.at);
        if ending == Ending::Line {
            self.lose("a text cannot end its line unless it says [x]");
        }
        self.quoted(&text.parts, ending == Ending::None);
    }

    fn repetition(&mut self, head: &str, condition: Option<&Condition>, body: &[Statement]) {
        self.word(head);
        condition.into_iter().for_each(|condition| self.condition(condition));
        self.inner(body);
        self.line("Ende");
    }

    fn branch(
        &mut self,
        whole: &Statement,
        condition: &Condition,
        then: &Block,
        otherwise: &Block,
    ) {
        if let Some((needed, excuse, ending)) = requirement(whole) {
            self.word("Bed");
            self.condition(needed);
            return self.print(excuse, ending);
        }
        if let Some(choice) = Choice::of(whole).filter(|choice| choice.cases.len() > 1) {
            self.word(&format!("Jenach {}", self.names.expr(choice.subject)));
            self.cases(&choice);
            return self.line("Ende");
        }
        self.word("Wenn");
        self.condition(condition);
        if otherwise.is_empty() && self.same_line(then) {
            return;
        }
        self.word("dann");
        self.inner(then);
        if !otherwise.is_empty() {
            self.line("sonst");
            self.inner(otherwise);
        }
        self.line("Ende");
    }
}

/// The word before a holder, given which attributes the thing has.
pub(super) fn holder_word(has: impl Fn(&str) -> bool, is_thing: bool) -> &'static str {
    match (has(ATTACHED), has(ON_TOP), is_thing) {
        (true, ..) => "an ",
        (_, true, _) => "auf ",
        (_, _, true) => "in ",
        _ => "",
    }
}

/// Splits off the primitives of one written statement.
fn split_written(block: &[Statement]) -> Option<(&[Statement], &[Statement])> {
    let (first, rest) = block.split_first()?;
    let belongs = |next: &&Statement| match (&first.action, &next.action) {
        (Action::Move(..), Action::SetAttribute(_, name, _)) => {
            [ON_TOP, ATTACHED, UNMOVED].contains(&name.as_str())
        }
        _ => false,
    };
    let added = match (&first.action, rest.first().map(|next| &next.action)) {
        (Action::Call(name, _), Some(Action::End(None))) => {
            usize::from([library::WON, library::DIED].contains(&name.as_str()))
        }
        (Action::Print(text, _), Some(Action::Stop)) => {
            usize::from(text.parts != [library::PARAGRAPH])
        }
        _ => rest.iter().take_while(belongs).count(),
    };
    Some(block.split_at(1 + added))
}

/// The condition and the excuse of a `Bed`.
fn requirement(statement: &Statement) -> Option<(&Condition, &Text, Ending)> {
    let Action::If(Condition::Not(needed), then, otherwise) = &statement.action else {
        return None;
    };
    match (&then[..], &otherwise[..]) {
        (
            [
                Statement { action: Action::Print(text, ending), .. },
                Statement { action: Action::Stop, .. },
            ],
            [],
        ) => Some((needed, text, *ending)),
        _ => None,
    }
}
