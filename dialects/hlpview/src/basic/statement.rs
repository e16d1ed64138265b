//! Parsing one statement, other than `IF` and `DATA`.

use koine_core::story::Span;

use super::error::{Mistake, Parsed};
use super::expression::Cursor;
use super::number::Fixed;
use super::program::*;
use super::token::Token;

/// Statements for sound, the console and drawing.
const IGNORED: &str = "ACLS BEEP BGANIM BGCLIP BGCLR BGCOPY BGFILL BGMCLEAR BGMPLAY BGMPRG BGMSET \
    BGMSETD BGMSETV BGMSTOP BGMVOL BGOFS BGPAGE BGPUT BGREAD CHRINIT CHRREAD CHRSET CLS COLINIT \
    COLOR COLREAD COLSET GBOX GCIRCLE GCLS GCOLOR GCOPY GDRAWMD GFILL GLINE GPAGE GPAINT GPRIO \
    GPSET GPUTCHR ICONCLR ICONSET KEY LOCATE PNLSTR PNLTYPE PRINT BREPEAT SPANGLE SPANIM \
    SPCHR SPCLR SPCOL SPCOLVEC SPHOME SPOFS SPPAGE SPREAD SPSCALE SPSET SPSETV TALK TALKSTOP \
    VISIBLE VSYNC WAIT";

/// The console's other statements.
const UNSUPPORTED: &str = "APPEND CONT DELETE DTREAD EXEC FILES INPUT LINPUT LIST NEW REBOOT \
    RECVFILE RENAME RSORT RUN SAVE SENDFILE SORT TMREAD";

/// An array's length where its `DIM` has not run and does not give it as a number.
const UNKNOWN_LENGTH: usize = 256;

/// Reads to the end of the statement. One that makes no sense becomes an operation that fails.
pub fn statement(cursor: &mut Cursor<'_, '_>, begins_branch: bool) -> Vec<Operation> {
    let operations = operations(cursor, begins_branch);
    let operations = match operations.as_deref() {
        // The console needs no `:` between an assignment and the next statement.
        Ok([Operation::Assign(..)]) if matches!(cursor.peek(), Some(Token::Word(_))) => {
            return operations.unwrap_or_default();
        }
        Ok([Operation::Ignored(_) | Operation::Load(_) | Operation::Stray(_)]) => operations,
        Ok(_) if !cursor.at_statement_end() => Err(cursor.expected("the end of the statement")),
        _ => operations,
    };
    while !cursor.at_statement_end() {
        cursor.advance();
    }
    operations.unwrap_or_else(|error| vec![Operation::Invalid(error)])
}

fn operations(cursor: &mut Cursor<'_, '_>, begins_branch: bool) -> Parsed<Vec<Operation>> {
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
        _ => return Ok(vec![Operation::Stray(cursor.expected("a statement"))]),
    };
    let (before, at) = (cursor.rest, cursor.here());
    let among = |names: &'static str| names.split(' ').find(|name| *name == word);
    cursor.advance();
    Ok(vec![match word {
        "GOTO" => Operation::Jump(Jump::Goto, cursor.target()?),
        "GOSUB" => Operation::Jump(Jump::Gosub, cursor.target()?),
        "ON" => on(cursor)?,
        "RETURN" => Operation::Return,
        "FOR" => Operation::For(Box::new(for_loop(cursor)?)),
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
        "LOAD" => Operation::Load(cursor.expression()?),
        "CLEAR" => Operation::Clear,
        "STOP" => Operation::Stop,
        "END" => Operation::End,
        _ => match among(IGNORED) {
            Some(name) => Operation::Ignored(name),
            None if second.is_some_and(|token| token.is("(")) && has_equals(before) => {
                cursor.rest = before;
                assignment(cursor)?
            }
            None if among(UNSUPPORTED).is_some() => {
                return Err(Mistake::unsupported("statement", word).at(at));
            }
            None => Operation::Stray(Mistake::UnknownStatement(word.into()).at(at)),
        },
    }])
}

/// Whether the statement that begins here has a `=`.
fn has_equals(tokens: &[(Span, Token<'_>)]) -> bool {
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
    Ok(Operation::On(choice, jump, cursor.list(target_or_gap)?))
}

fn target_or_gap(cursor: &mut Cursor<'_, '_>) -> Parsed<Target> {
    let is_gap = cursor.at_statement_end() || cursor.peek().is_some_and(|token| token.is(","));
    if is_gap { Ok(Target::Gap) } else { cursor.target() }
}

fn counter(cursor: &mut Cursor<'_, '_>) -> Parsed<Slot> {
    let (at, cell) = (cursor.here(), cursor.cell()?);
    let is_scalar = cell.subscripts.is_empty();
    is_scalar.then_some(cell.slot).ok_or_else(|| Mistake::CounterInArray.at(at.up_to(cursor.last)))
}

fn for_loop(cursor: &mut Cursor<'_, '_>) -> Parsed<Loop> {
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
