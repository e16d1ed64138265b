//! The inner loop.

use super::stack::Stack;
use crate::code::{Code, Counts, Kind, Label};
use crate::memory::{Memory, Register};
use crate::objects::Relative;
use crate::trap::Trap;

/// Runs from `start` and counts the steps down, until none is left or an op needs more than this
/// loop does. Returns that op, or the target of a jump that has yet to be linked.
///
/// It is a function of its own, so that the compiler knows that its parameters do not overlap.
#[inline(never)]
pub fn run(
    code: &Code,
    memory: &mut Memory,
    stack: &mut Stack,
    start: Label,
    steps_left: &mut i64,
) -> (Label, Option<Trap>) {
    let (ops, objects) = (&code.ops[..], memory.story().objects);
    let mut next = start as usize;
    // The steps that are left, plus `next`. So only jumps have to count.
    let mut horizon = *steps_left + next as i64;
    let trap = loop {
        let Some(op) = ops.get(next) else { break None };
        macro_rules! operand {
            ($index:literal) => {
                memory.get(op.operands[$index])
            };
        }
        macro_rules! set {
            ($value:expr) => {{
                let value = $value;
                memory.set(op.result, value);
            }};
        }
        macro_rules! attempt {
            ($result:expr) => {
                match $result {
                    Ok(value) => value,
                    Err(trap) => break Some(trap),
                }
            };
        }
        macro_rules! go {
            ($target:expr) => {{
                let target = $target as usize;
                horizon -= next as i64 + 1;
                if horizon < 0 {
                    break None;
                }
                (horizon, next) = (horizon + target as i64, target);
                continue;
            }};
        }
        macro_rules! go_if {
            ($condition:expr) => {
                if $condition {
                    go!(op.target)
                }
            };
        }
        let is_among = |memory: &Memory| {
            let [a, b, c, d] = op.operands.map(|register| memory.get(register));
            (a == b) | (a == c) | (a == d)
        };
        let given = |memory: &Memory| Counts(memory.get(Register::COUNTS) as u8).arguments().into();
        match op.kind {
            Kind::Move => set!(operand!(0)),
            Kind::Add => set!(operand!(0).wrapping_add(operand!(1))),
            Kind::Subtract => set!(operand!(0).wrapping_sub(operand!(1))),
            Kind::Multiply => set!(operand!(0).wrapping_mul(operand!(1))),
            Kind::Divide | Kind::Remainder if operand!(1) == 0 => {
                break Some(Trap::DivisionByZero);
            }
            Kind::Divide => set!((operand!(0) as i16).wrapping_div(operand!(1) as i16) as u16),
            Kind::Remainder => set!((operand!(0) as i16).wrapping_rem(operand!(1) as i16) as u16),
            Kind::And => set!(operand!(0) & operand!(1)),
            Kind::Or => set!(operand!(0) | operand!(1)),
            Kind::LogicalShift => set!(shift(operand!(0).into(), operand!(1))),
            Kind::ArithmeticShift => set!(shift((operand!(0) as i16).into(), operand!(1))),
            Kind::LoadWord => set!(memory.word(operand!(0).wrapping_add(operand!(1) << 1))),
            Kind::LoadByte => set!(memory.byte(operand!(0).wrapping_add(operand!(1))).into()),
            Kind::StoreWord => {
                attempt!(memory.set_word(operand!(0).wrapping_add(operand!(1) << 1), operand!(2)));
            }
            Kind::StoreByte => {
                attempt!(memory.set_byte(operand!(0).wrapping_add(operand!(1)), operand!(2) as u8));
            }
            Kind::Push => attempt!(stack.push(operand!(0))),
            Kind::Pop => set!(attempt!(stack.pop())),
            Kind::Parent => set!(objects.relative(memory, operand!(0), Relative::Parent)),
            Kind::Sibling => set!(objects.relative(memory, operand!(0), Relative::Sibling)),
            Kind::Child => set!(objects.relative(memory, operand!(0), Relative::Child)),
            Kind::Give | Kind::Deprive => {
                let (object, attribute) = (operand!(0), operand!(1));
                attempt!(objects.give(memory, object, attribute, op.kind == Kind::Give));
            }
            Kind::Property => set!(objects.value(memory, operand!(0), operand!(1))),
            Kind::PropertyAddress => {
                set!(objects.property(memory, operand!(0), operand!(1)).map_or(0, |it| it.address));
            }
            Kind::PropertyLength => set!(objects.length(memory, operand!(0))),
            Kind::Jump => go!(op.target),
            Kind::IfEqual => go_if!(operand!(0) == operand!(1)),
            Kind::UnlessEqual => go_if!(operand!(0) != operand!(1)),
            Kind::IfAmong => go_if!(is_among(memory)),
            Kind::UnlessAmong => go_if!(!is_among(memory)),
            Kind::IfLess => go_if!((operand!(0) as i16) < operand!(1) as i16),
            Kind::UnlessLess => go_if!(operand!(0) as i16 >= operand!(1) as i16),
            Kind::IfBits => go_if!(!operand!(0) & operand!(1) == 0),
            Kind::UnlessBits => go_if!(!operand!(0) & operand!(1) != 0),
            Kind::IfInside => {
                go_if!(objects.relative(memory, operand!(0), Relative::Parent) == operand!(1));
            }
            Kind::UnlessInside => {
                go_if!(objects.relative(memory, operand!(0), Relative::Parent) != operand!(1));
            }
            Kind::IfHas => go_if!(objects.has(memory, operand!(0), operand!(1))),
            Kind::UnlessHas => go_if!(!objects.has(memory, operand!(0), operand!(1))),
            Kind::IfGiven => go_if!(operand!(0) <= given(memory)),
            Kind::UnlessGiven => go_if!(operand!(0) > given(memory)),
            Kind::Call => {
                attempt!(stack.call(memory, op, op.counts, next as Label + 1));
                go!(op.target)
            }
            Kind::CallIndirect => {
                let Some(routine) = code.known_routine(operand!(0)) else { break None };
                let counts = Counts::new(op.counts.arguments(), routine.locals);
                attempt!(stack.call(memory, op, counts, next as Label + 1));
                go!(routine.entry)
            }
            Kind::Return => {
                let value = operand!(0);
                go!(attempt!(stack.ret(memory, value)))
            }
            Kind::Exit => break None,
        }
        next += 1;
    };
    *steps_left = horizon - next as i64;
    (next as Label, trap)
}

/// To the left, or for a negative number of places to the right.
#[inline(always)]
fn shift(value: i32, places: u16) -> u16 {
    match places as i16 {
        left @ 0.. => (value << left.min(16)) as u16,
        right => (value >> right.unsigned_abs().min(16)) as u16,
    }
}
