//! Parsing lines into a [`Program`]. A statement that makes no sense fails only if it runs.

use std::collections::HashSet;

use koine_core::limits;
use koine_core::story::Span;

use super::error::{Mistake, Parsed, SyntaxError};
use super::expression::Cursor;
use super::library::{self, Provided, SET_UPS};
use super::loops;
use super::number::Fixed;
use super::program::*;
use super::start_up::{self, VIEWERS_MAIN};
use super::statement::statement;
use super::token::{Item, Token, tokens};

pub fn parse<'a>(lines: impl IntoIterator<Item = (Span, &'a str)>) -> Program {
    let lines = Vec::from_iter(lines);
    let (mut program, mut own) = parse_lines(&lines, &[]);
    // A later line may have shown that a name such as `ERR` is the book's own variable.
    own.retain(|name| program.variables.contains_key(name.as_str()));
    if !own.is_empty() {
        (program, _) = parse_lines(&lines, &own);
    }
    loops::pair(&mut program.code);
    narrow_targets(&mut program);
    let own = program.labels.values().enumerate();
    let own = own.filter(|(_, label)| label.is_some_and(|label| label.at.is_authors()));
    let mut sorted: Vec<_> = own.map(|(index, _)| LabelId(index)).collect();
    sorted.sort_by_key(|&id| program.label_name(id));
    program.sorted_labels = sorted;
    start_up::prepare(&mut program);
    program
}

/// Also gives the names that it refused to read as the console's or a library's. Those in `own` are
/// known to be the book's.
fn parse_lines(lines: &[(Span, &str)], own: &[String]) -> (Program, Vec<String>) {
    let (mut program, mut refused) = (Program::default(), Vec::new());
    library::install(&mut program);
    own.iter().for_each(|name| _ = program.slot(name));
    for &(at, line) in lines {
        let tokens = tokens(line, at);
        let start = program.code.len();
        let cursor =
            Cursor { rest: &tokens, last: at, program: &mut program, refused: &mut refused };
        if brackets_too_deep(&tokens) || !(Line { cursor, start: at }).parse() {
            let at = at.covering(line);
            program.too_deep.push(at);
            // Its labels stay, and may stand after any of its instructions.
            let length = program.code.len().max(start + 1);
            program.code.truncate(start);
            let refusal =
                || Instruction { at, operation: Operation::Invalid(Mistake::TooDeep.at(at)) };
            program.code.resize_with(length, refusal);
        }
    }
    (program, refused)
}

fn brackets_too_deep(tokens: &[(Span, Token<'_>)]) -> bool {
    let mut depth = 0_usize;
    tokens.iter().any(|(_, token)| {
        match token {
            Token::Symbol("(" | "[") => depth += 1,
            Token::Symbol(")" | "]") => depth = depth.saturating_sub(1),
            Token::Symbol(":") => depth = 0,
            _ => {}
        }
        depth > limits::NESTING
    })
}

/// In `L$ = "@ROOM_" + N$: GOTO L$`, the assignment tells which labels the jump can mean.
fn narrow_targets(program: &mut Program) {
    let skips = program.code.iter().filter_map(|instruction| match instruction.operation {
        Operation::Unless(_, to) | Operation::Skip(to) => Some(to),
        _ => None,
    });
    let landings: HashSet<_> = program.own_labels().map(|(_, at)| at.code).chain(skips).collect();
    for index in (1..program.code.len()).filter(|index| !landings.contains(index)) {
        if let [.., before, instruction] = &mut program.code[..=index]
            && let Operation::Assign(assigned, value) = &before.operation
            && let Operation::Jump(_, target) | Operation::Restore(target) =
                &mut instruction.operation
            && let Target::Computed(Expr::Cell(used), prefix) = target
            && used.slot == assigned.slot
            && used.subscripts.is_empty()
        {
            *prefix = value.prefix().to_uppercase();
        }
    }
}

struct Line<'t, 'p> {
    cursor: Cursor<'t, 'p>,
    /// The first token of the statement that is being read.
    start: Span,
}

impl Line<'_, '_> {
    /// False if its `IF`s nest too deeply.
    fn parse(mut self) -> bool {
        // The tests still waiting for an ELSE, and the skips that an ELSE left behind.
        let (mut tests, mut skips) = (Vec::new(), Vec::new());
        let mut in_branch = false;
        while let Some((at, token)) = self.cursor.rest.first() {
            self.start = *at;
            let begins_branch = std::mem::take(&mut in_branch);
            let here = self.cursor.program.code.len();
            match token {
                _ if self.cursor.eat(":") => {}
                Token::Label(name) if !begins_branch && tests.is_empty() && skips.is_empty() => {
                    self.cursor.advance();
                    self.define(name);
                }
                Token::Data(items) => {
                    self.cursor.advance();
                    let items = items.iter().map(|&Item { at, text, quoted }| DataItem {
                        at,
                        text: text.into(),
                        quoted,
                        code: here,
                    });
                    self.cursor.program.data.extend(items);
                }
                _ if self.cursor.eat("IF") => {
                    if tests.len() == limits::NESTING {
                        return false;
                    }
                    let condition = self.condition().unwrap_or_else(|it| self.skip_condition(it));
                    tests.push(self.cursor.program.code.len());
                    self.emit(Operation::Unless(condition, 0));
                    in_branch = true;
                }
                _ if self.cursor.eat("ELSE") => match tests.pop() {
                    Some(test) => {
                        skips.push(here);
                        self.emit(Operation::Skip(0));
                        self.land(test);
                        in_branch = true;
                    }
                    None => self.emit(Operation::Invalid(Mistake::ElseWithoutIf.at(*at))),
                },
                _ => self.statement(begins_branch),
            }
        }
        tests.into_iter().chain(skips).for_each(|index| self.land(index));
        true
    }

    /// Its range is the statement as far as that has been read.
    fn emit(&mut self, operation: Operation) {
        let at = self.start.up_to(self.cursor.last);
        self.cursor.program.code.push(Instruction { at, operation });
    }

    /// Backpatches a test or a skip to lead to the next instruction.
    fn land(&mut self, index: usize) {
        let code = &mut self.cursor.program.code;
        let next = code.len();
        if let Some(Operation::Unless(_, to) | Operation::Skip(to)) =
            code.get_mut(index).map(|instruction| &mut instruction.operation)
        {
            *to = next;
        }
    }

    fn define(&mut self, name: &str) {
        let program = &mut *self.cursor.program;
        let id = program.label_id(name);
        let label = Label { at: self.start, code: program.code.len(), data: program.data.len() };
        match program.label(name) {
            Some(earlier) if earlier.at.is_authors() => {
                program.repeated_labels.push((id, self.start))
            }
            Some(_) => {
                if let Some(turn) = SET_UPS.iter().position(|it| *it == name) {
                    program
                        .library_set_ups
                        .entry(turn)
                        .or_insert(Label { code: label.code + 1, ..label });
                }
                // Code that runs into the source's own definition gets Koine's too.
                self.emit(Operation::Jump(Jump::Goto, Target::Label(id)));
            }
            None => {
                program.labels[id.0] = Some(label);
                // It is the viewer's own label only if the viewer's set-up routine came before it.
                if name == VIEWERS_MAIN
                    && program.library_set_ups.contains_key(&(SET_UPS.len() - 1))
                {
                    self.emit(Operation::Provided(Provided::Main));
                }
            }
        }
    }

    fn condition(&mut self) -> Parsed<Expr> {
        let condition = self.cursor.expression()?;
        if !self.cursor.peek().is_some_and(|token| token.is("GOTO")) {
            self.cursor.expect("THEN")?;
        }
        Ok(condition)
    }

    /// Stands in for a condition that cannot be read. Its branches still say where the code leads.
    fn skip_condition(&mut self, error: Box<SyntaxError>) -> Expr {
        while self.cursor.peek().is_some_and(|it| !it.is("GOTO")) && !self.cursor.eat("THEN") {
            self.cursor.advance();
        }
        self.emit(Operation::Invalid(error));
        Expr::Number(Fixed::ZERO)
    }

    fn statement(&mut self, begins_branch: bool) {
        let operations = statement(&mut self.cursor, begins_branch);
        operations.into_iter().for_each(|operation| self.emit(operation));
    }
}
