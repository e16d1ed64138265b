//! The inner loop.

use super::stack::Stack;
use crate::code::{Access, Code, Counts, Kind, Label, Op};
use crate::memory::{Memory, Register};
use crate::objects::Relative;
use crate::trap::Trap;

/// What the rarer ops cost besides their own step. Some search a list of properties.
const OTHER_STEPS: i64 = 8;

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
    let ops = &code.ops[..];
    let Some(mut rest) = ops.get(start as usize..).map(<[Op]>::iter) else { return (start, None) };
    // The steps that are left, plus the index of the next op. So only jumps have to count.
    let mut horizon = *steps_left + i64::from(start);
    let (stop, trap) = loop {
        let Some(op) = rest.next() else { break (ops.len(), None) };
        let next = || ops.len() - rest.len();
        macro_rules! attempt {
            ($result:expr) => {
                match $result {
                    Ok(value) => value,
                    Err(trap) => break (next() - 1, Some(trap)),
                }
            };
        }
        macro_rules! go {
            ($target:expr) => {{
                let target = $target as usize;
                horizon -= next() as i64;
                if horizon < 0 {
                    break (next() - 1, None);
                }
                horizon += target as i64;
                let Some(onward) = ops.get(target..) else { break (target, None) };
                rest = onward.iter();
            }};
        }
        match op {
            Op::Guard { test, target } => {
                let signed = |register| i32::from(memory.get(register) as i16);
                let tested = match test.right {
                    Register::ZERO => memory.get(test.left),
                    right => ((signed(test.left) - signed(right)) >> test.shift) as u16,
                };
                if test.interval.contains(tested) {
                    go!(*target)
                }
            }
            Op::Data { access: Access::Copy, register, sum, .. } => {
                memory.set(*register, memory.get(sum.base))
            }
            Op::Data { access, is_byte, register, sum, mask } => {
                let scaled = memory.get(sum.index).wrapping_mul(sum.scale);
                let sum = memory.get(sum.base).wrapping_add(scaled).wrapping_add(sum.offset);
                match access {
                    Access::None | Access::Copy => memory.set(*register, sum & mask),
                    Access::Load => {
                        memory.set(*register, memory.word(sum) >> (8 * u8::from(*is_byte)) & mask)
                    }
                    Access::Store if *is_byte => {
                        attempt!(memory.set_byte(sum, memory.get(*register) as u8))
                    }
                    Access::Store => attempt!(memory.set_word(sum, memory.get(*register))),
                }
            }
            Op::Other { kind: Kind::Call, counts, registers, target } => {
                attempt!(stack.call(memory, registers, *counts, next() as Label));
                go!(*target)
            }
            Op::Other { kind: Kind::CallIndirect, counts, registers, .. } => {
                let Some(routine) = code.known_routine(memory.get(registers[0])) else {
                    break (next() - 1, None);
                };
                let counts = Counts::new(counts.arguments(), routine.locals);
                attempt!(stack.call(memory, registers, counts, next() as Label));
                go!(routine.entry)
            }
            Op::Other { kind: Kind::Return, registers, .. } => {
                let value = memory.get(registers[0]);
                go!(attempt!(stack.ret(code, memory, value)))
            }
            Op::Other { kind: Kind::Exit | Kind::Landing, .. } => break (next() - 1, None),
            Op::Other { kind, registers, .. } => {
                horizon -= OTHER_STEPS;
                attempt!(calculate(*kind, registers, memory, stack));
            }
        }
    };
    *steps_left = horizon - stop as i64;
    (stop as Label, trap)
}

#[inline(always)]
fn calculate(
    kind: Kind,
    registers: &[Register; 4],
    memory: &mut Memory,
    stack: &mut Stack,
) -> Result<(), Trap> {
    let (a, b, objects) = (memory.get(registers[0]), memory.get(registers[1]), memory.objects);
    let result = match kind {
        Kind::Multiply => a.wrapping_mul(b),
        Kind::Divide | Kind::Remainder if b == 0 => return Err(Trap::DivisionByZero),
        Kind::Divide => (a as i16).wrapping_div(b as i16) as u16,
        Kind::Remainder => (a as i16).wrapping_rem(b as i16) as u16,
        Kind::And => a & b,
        Kind::Or => a | b,
        Kind::LogicalShift => shift(a.into(), b),
        Kind::ArithmeticShift => shift((a as i16).into(), b),
        Kind::Push => return stack.push(a),
        Kind::Pop => stack.pop()?,
        Kind::Parent => objects.relative(memory, a, Relative::Parent),
        Kind::Sibling => objects.relative(memory, a, Relative::Sibling),
        Kind::Child => objects.relative(memory, a, Relative::Child),
        Kind::Has => objects.has(memory, a, b).into(),
        Kind::Give | Kind::Deprive => return objects.give(memory, a, b, kind == Kind::Give),
        Kind::Property => objects.value(memory, a, b),
        Kind::PropertyAddress => objects.property(memory, a, b).unwrap_or(0),
        Kind::PropertyLength => objects.length(memory, a),
        Kind::Call | Kind::CallIndirect | Kind::Landing | Kind::Return | Kind::Exit => {
            return Ok(());
        }
    };
    memory.set(registers[3], result);
    Ok(())
}

/// To the left, or for a negative number of places to the right.
#[inline(always)]
fn shift(value: i32, places: u16) -> u16 {
    match places as i16 {
        left @ 0.. => (value << left.min(16)) as u16,
        right => (value >> right.unsigned_abs().min(16)) as u16,
    }
}
