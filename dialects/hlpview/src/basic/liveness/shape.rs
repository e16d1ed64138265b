//! The forward pass: what a string may look like to the viewer.
//!
//! A shape is a set of the three bits below. With none, the string is a `#` and then plain text.

use koine_core::Datum;

use super::dataflow::Facts;
use crate::basic::BACKSLASHES;
use crate::basic::functions::Function;
use crate::basic::library::*;
use crate::basic::program::{Binary, Cell, Expr, Operation};
use crate::syntax::console;

/// It may hold an escape.
pub const ESCAPES: u8 = 1;
/// It may end inside an escape, or just where a link's text would begin.
pub const UNCLOSED: u8 = 2;
/// It may begin with something other than `#`.
pub const HEADLESS: u8 = 4;
pub const ANYTHING: u8 = ESCAPES | UNCLOSED | HEADLESS;

pub fn of_text(text: &str) -> u8 {
    let head = if text.starts_with('#') { 0 } else { HEADLESS };
    let Some(first) = text.find(BACKSLASHES) else { return head };
    let (closed, tail) = text.rsplit_once(']').unwrap_or(("", &text[first..]));
    let opens = |escape: &str| escape.chars().next().is_none_or(|it| "LFCPMIN".contains(it));
    let ends_in_link =
        tail.is_empty() && closed.rsplit(']').next().is_some_and(|it| it.contains("L["));
    let is_open = ends_in_link || tail.split(BACKSLASHES).skip(1).any(opens);
    head | ESCAPES | if is_open { UNCLOSED } else { 0 }
}

pub fn of_datum(datum: &Datum) -> u8 {
    match datum {
        Datum::Text(text) => HEADLESS | of_text(text),
        Datum::Texts(all) => all.iter().fold(HEADLESS, |shape, text| shape | of_text(text)),
        Datum::Number(_) | Datum::Numbers(_) => HEADLESS,
    }
}

/// The shape after `right` is appended.
pub fn joined(left: u8, right: &Expr, shapes: &Facts) -> u8 {
    // A bracket ends whatever escape was open, and something after it begins a link's text.
    let closes = matches!(right, Expr::Text(text) if text.rsplit_once(']').is_some_and(|it| !it.1.is_empty()));
    let left = if closes { left & !UNCLOSED } else { left };
    left | of(right, shapes) & !HEADLESS
}

/// A piece cut from a string with escapes may end anywhere.
fn cut(shape: u8) -> u8 {
    if shape & ESCAPES == 0 { HEADLESS } else { ANYTHING }
}

pub fn is_concatenation(rest: &[(Binary, Expr)]) -> bool {
    rest.iter().all(|(operator, _)| *operator == Binary::Plus)
}

pub fn of(expr: &Expr, shapes: &Facts) -> u8 {
    match expr {
        Expr::Text(text) => of_text(text),
        Expr::Cell(cell) if cell.slot == HLP_FLAG => ANYTHING,
        Expr::Cell(cell) => shapes.get(cell.slot),
        Expr::Call(Function::Chr, code) => match code[..] {
            [Expr::Number(code)]
                if u32::try_from(code.floor())
                    .ok()
                    .and_then(console::character)
                    .is_some_and(|it| !BACKSLASHES.contains(&it)) =>
            {
                HEADLESS
            }
            _ => ANYTHING,
        },
        Expr::Call(Function::Left | Function::Mid | Function::Right | Function::Subst, inner) => {
            cut(inner.iter().fold(0, |all, expr| all | of(expr, shapes)))
        }
        Expr::Chain(first, rest) if is_concatenation(rest) => {
            rest.iter().fold(of(first, shapes), |left, (_, right)| joined(left, right, shapes))
        }
        // A repeated string may be repeated no times.
        Expr::Chain(first, rest) if rest.iter().all(|(operator, _)| *operator == Binary::Times) => {
            of(first, shapes) | HEADLESS
        }
        Expr::Number(_) | Expr::Call(..) | Expr::Unary(..) | Expr::Chain(..) => HEADLESS,
    }
}

/// `data` is the shape of whatever `READ` can give.
pub fn transfer(operation: &Operation, data: u8, shapes: &mut Facts) {
    let store = |cell: &Cell, shape, shapes: &mut Facts| match cell.subscripts.is_empty() {
        true => shapes.set(cell.slot, shape),
        false => shapes.add(cell.slot, shape),
    };
    match operation {
        Operation::Assign(cell, value) => store(cell, of(value, shapes), shapes),
        Operation::Read(cell) => store(cell, data, shapes),
        Operation::Swap(a, b) => {
            let flags = if [a.slot, b.slot].contains(&HLP_FLAG) { ANYTHING } else { 0 };
            let (first, second) = (shapes.get(a.slot) | flags, shapes.get(b.slot) | flags);
            store(a, second, shapes);
            store(b, first, shapes);
        }
        Operation::Provided(Provided::PushText) => shapes.add(STACK, shapes.get(ANSWER)),
        Operation::Provided(Provided::PushList) => shapes.add(STACK, ANYTHING),
        Operation::Provided(Provided::PopText | Provided::Load) => {
            shapes.set(ANSWER, shapes.get(STACK));
        }
        Operation::Provided(Provided::PopList) => shapes.add(RR, cut(shapes.get(STACK))),
        _ => {}
    }
}
