//! Parsing lines into a [`Program`]. A statement that makes no sense is kept as a fault to come.

use std::collections::HashSet;
use std::ops::Range;

use koine_core::limits;
use koine_core::story::Span;

use super::expression::{Cursor, Parsed};
use super::library;
use super::number::Fixed;
use super::program::*;
use super::token::{Token, tokens};

/// Statements for sound, the console, drawing and the files that drawing loads.
const IGNORED: &str = "ACLS BEEP BGANIM BGCLIP BGCLR BGCOPY BGFILL BGMCLEAR BGMPLAY BGMPRG BGMSET \
    BGMSETD BGMSETV BGMSTOP BGMVOL BGOFS BGPAGE BGPUT BGREAD CHRINIT CHRREAD CHRSET CLS COLINIT \
    COLOR COLREAD COLSET GBOX GCIRCLE GCLS GCOLOR GCOPY GDRAWMD GFILL GLINE GPAGE GPAINT GPRIO \
    GPSET GPUTCHR ICONCLR ICONSET KEY LOAD LOCATE PNLSTR PNLTYPE PRINT BREPEAT SPANGLE SPANIM \
    SPCHR SPCLR SPCOL SPCOLVEC SPHOME SPOFS SPPAGE SPREAD SPSCALE SPSET SPSETV TALK TALKSTOP \
    VISIBLE VSYNC WAIT";

/// An array's length where its `DIM` has not run and does not give it as a number.
const UNKNOWN_LENGTH: usize = 256;

pub fn parse<'a>(lines: impl IntoIterator<Item = (Span, &'a str)>) -> Program {
    let mut program = Program::default();
    library::install(&mut program);
    for (at, line) in lines {
        let tokens = tokens(line);
        let start = program.code.len();
        let cursor = Cursor { rest: &tokens, program: &mut program };
        if brackets_too_deep(&tokens) || !(Line { cursor, text: line, at, offset: 0 }).parse() {
            program.too_deep.push(at);
            program.code.truncate(start);
            program.code.push(Instruction { at, operation: Operation::Invalid(too_deep()) });
        }
    }
    pair_loops(&mut program.code);
    narrow_targets(&mut program);
    let own = program.labels.values().enumerate();
    let own = own.filter(|(_, label)| label.is_some_and(|label| label.at.is_some()));
    let mut sorted: Vec<_> = own.map(|(index, _)| LabelId(index)).collect();
    sorted.sort_by_key(|&id| program.label_name(id));
    program.sorted_labels = sorted;
    program
}

pub fn too_deep() -> String {
    format!("this line nests deeper than the limit of {}", limits::NESTING)
}

fn brackets_too_deep(tokens: &[(usize, Token<'_>)]) -> bool {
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

/// Tells each `FOR` where to go when it has no rounds.
///
/// A `NEXT` under an `IF`, as in the usual early exit `IF FOUND THEN I = N: NEXT: RETURN`, counts
/// only until a plain one follows.
fn pair_loops(code: &mut [Instruction]) {
    let mut open: Vec<(usize, &mut Loop)> = Vec::new();
    let mut branches: Vec<Range<usize>> = Vec::new();
    for (index, instruction) in code.iter_mut().enumerate() {
        while branches.pop_if(|branch| branch.end <= index).is_some() {}
        match &mut instruction.operation {
            Operation::Unless(_, to) | Operation::Skip(to) => branches.push(index..*to),
            Operation::For(rounds) => open.push((index, &mut **rounds)),
            Operation::Next(counter) => {
                let mut nearest = open.iter().enumerate().rev().take(limits::NESTING);
                let own = nearest.find(|(_, it)| counter.is_none_or(|slot| slot == it.1.counter));
                let Some((depth, &(begin, _))) = own else { continue };
                open[depth].1.exit = Some(index + 1);
                if branches.last().is_none_or(|branch| branch.start < begin) {
                    open.truncate(depth);
                }
            }
            _ => {}
        }
    }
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
    text: &'t str,
    /// The position of the byte at `offset`.
    at: Span,
    offset: usize,
}

impl Line<'_, '_> {
    /// False if its `IF`s nest too deeply.
    fn parse(mut self) -> bool {
        // The tests still waiting for an ELSE, and the skips that an ELSE left behind.
        let (mut tests, mut skips) = (Vec::new(), Vec::new());
        let mut in_branch = false;
        while let Some((offset, token)) = self.cursor.rest.first() {
            self.move_to(*offset);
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
                    for item in items {
                        self.move_to(item.text.as_ptr().addr() - self.text.as_ptr().addr());
                        let (at, text, quoted) = (self.at, item.text.into(), item.quoted);
                        self.cursor.program.data.push(DataItem { at, text, quoted, code: here });
                    }
                }
                _ if self.cursor.eat("IF") => match self.condition() {
                    Ok(_) if tests.len() == limits::NESTING => return false,
                    Ok(condition) => {
                        tests.push(here);
                        self.emit(Operation::Unless(condition, 0));
                        in_branch = true;
                    }
                    Err(message) => {
                        self.emit(Operation::Invalid(message));
                        break;
                    }
                },
                _ if self.cursor.eat("ELSE") => match tests.pop() {
                    Some(test) => {
                        skips.push(here);
                        self.emit(Operation::Skip(0));
                        self.land(test);
                        in_branch = true;
                    }
                    None => self.emit(Operation::Invalid("this `ELSE` has no `IF`".into())),
                },
                _ => self.statement(begins_branch),
            }
        }
        tests.into_iter().chain(skips).for_each(|index| self.land(index));
        true
    }

    fn move_to(&mut self, offset: usize) {
        let passed = self.text.get(self.offset..offset).unwrap_or_default();
        self.at.column = self.at.column.saturating_add(passed.chars().count() as u32);
        self.offset = offset;
    }

    fn emit(&mut self, operation: Operation) {
        self.cursor.program.code.push(Instruction { at: self.at, operation });
    }

    /// Makes a test or a skip lead to the next instruction.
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
        let label = Label { at: self.at, code: program.code.len(), data: program.data.len() };
        match program.label(name) {
            // Code that runs into the source's own definition gets Koine's too.
            Some(_) if library::takes_precedence(name) => {
                self.emit(Operation::Jump(Jump::Goto, Target::Label(id)));
            }
            Some(earlier) if earlier.at.is_some() => program.repeated_labels.push((id, self.at)),
            _ => program.labels[id.0] = Some(label),
        }
    }

    fn condition(&mut self) -> Parsed<Expr> {
        let condition = self.cursor.expression()?;
        if !self.cursor.peek().is_some_and(|token| token.is("GOTO")) {
            self.cursor.expect("THEN")?;
        }
        Ok(condition)
    }

    fn statement(&mut self, begins_branch: bool) {
        let parsed = self.operations(begins_branch).and_then(|operations| {
            let ignored = matches!(operations[..], [Operation::Ignored(_)]);
            match ignored || self.cursor.at_statement_end() {
                true => Ok(operations),
                false => Err(self.cursor.expected("the end of the statement")),
            }
        });
        while !self.cursor.at_statement_end() {
            self.cursor.advance();
        }
        let operations = parsed.unwrap_or_else(|message| vec![Operation::Invalid(message)]);
        operations.into_iter().for_each(|operation| self.emit(operation));
    }

    fn operations(&mut self, begins_branch: bool) -> Parsed<Vec<Operation>> {
        let cursor = &mut self.cursor;
        let second = cursor.rest.get(1).map(|(_, token)| token);
        let word = match cursor.peek() {
            Some(Token::Label(_) | Token::Text(_)) if begins_branch => {
                return Ok(vec![Operation::Jump(Jump::Goto, cursor.target()?)]);
            }
            Some(Token::Symbol("?")) => "PRINT",
            Some(Token::Word(_)) if second.is_some_and(|token| token.is("=") || token.is("[")) => {
                return Ok(vec![assignment(cursor)?]);
            }
            Some(Token::Word(word)) => word,
            _ => return Err(cursor.expected("a statement")),
        };
        let before = cursor.rest;
        cursor.advance();
        Ok(vec![match word {
            "GOTO" => Operation::Jump(Jump::Goto, cursor.target()?),
            "GOSUB" => Operation::Jump(Jump::Gosub, cursor.target()?),
            "ON" => on(cursor)?,
            "RETURN" => Operation::Return,
            "FOR" => Operation::For(Box::new(rounds(cursor)?)),
            "NEXT" if cursor.at_statement_end() => Operation::Next(None),
            "NEXT" => Operation::Next(Some(counter(cursor)?)),
            "DIM" => return cursor.list(dim),
            "READ" => return cursor.list(|cursor| cursor.cell().map(Operation::Read)),
            "RESTORE" => Operation::Restore(cursor.target()?),
            "SWAP" => {
                let first = cursor.cell()?;
                cursor.expect(",")?;
                Operation::Swap(first, cursor.cell()?)
            }
            "STOP" => Operation::Stop,
            "END" => Operation::End,
            _ => match IGNORED.split(' ').find(|name| *name == word) {
                Some(name) => Operation::Ignored(name),
                None if second.is_some_and(|token| token.is("(")) && has_equals(before) => {
                    cursor.rest = before;
                    assignment(cursor)?
                }
                None => return Err(format!("unknown statement `{word}`")),
            },
        }])
    }
}

/// Whether the statement that begins here has a `=`.
fn has_equals(tokens: &[(usize, Token<'_>)]) -> bool {
    let mut tokens = tokens.iter().map(|(_, token)| token);
    tokens.find(|it| it.is("=") || it.is(":") || it.is("ELSE")).is_some_and(|it| it.is("="))
}

fn assignment(cursor: &mut Cursor<'_, '_>) -> Parsed<Operation> {
    let cell = cursor.cell()?;
    cursor.expect("=")?;
    Ok(Operation::Assign(cell, cursor.expression()?))
}

fn on(cursor: &mut Cursor<'_, '_>) -> Parsed<Operation> {
    let choice = cursor.expression()?;
    let jump = if cursor.eat("GOSUB") {
        Jump::Gosub
    } else {
        cursor.expect("GOTO").map(|()| Jump::Goto)?
    };
    Ok(Operation::On(choice, jump, cursor.list(Cursor::target)?))
}

fn counter(cursor: &mut Cursor<'_, '_>) -> Parsed<Slot> {
    let cell = cursor.cell()?;
    cell.subscripts.is_empty().then_some(cell.slot).ok_or("a loop cannot count in an array".into())
}

fn rounds(cursor: &mut Cursor<'_, '_>) -> Parsed<Loop> {
    let counter = counter(cursor)?;
    cursor.expect("=")?;
    let from = cursor.expression()?;
    cursor.expect("TO")?;
    let to = cursor.expression()?;
    let step = if cursor.eat("STEP") { cursor.expression()? } else { Expr::Number(Fixed::ONE) };
    Ok(Loop { counter, from, to, step, exit: None })
}

fn dim(cursor: &mut Cursor<'_, '_>) -> Parsed<Operation> {
    let cell = cursor.cell()?;
    if cell.subscripts.is_empty() {
        return Err(cursor.expected("the array's size"));
    }
    let lengths = cell.subscripts.iter().map(|length| match length {
        Expr::Number(length) => length.floor().try_into().unwrap_or(0),
        _ => UNKNOWN_LENGTH,
    });
    cursor.program.variables[cell.slot.0].declared.get_or_insert_with(|| lengths.collect());
    Ok(Operation::Dim(cell))
}
