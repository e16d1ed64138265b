//! The numbers that are worth typing.

use std::collections::BTreeSet;

use crate::Machine;
use crate::compile::ops::{Op, Operand, Test};

const MOST_NUMBERS: usize = 256;

/// Those that the author's rules and the first state name, and the neighbours of bounds. Sorted.
pub fn likely_numbers(machine: &Machine) -> Vec<i32> {
    let (code, first) = (&machine.program.code, &machine.program.layout.initial);
    let mut numbers = BTreeSet::from_iter(first.iter().copied().chain([0, 1]));
    for (_, op) in (0..).zip(&code.ops).filter(|(pc, _)| code.position(*pc).is_authors()) {
        match op {
            Op::BranchCell { value, .. } | Op::Set(_, Operand::Constant(value)) => {
                numbers.extend([value])
            }
            Op::Branch { test, .. } if let Test::Less(a, b) = &**test => {
                for operand in [a, b] {
                    if let Operand::Constant(bound) = *operand {
                        numbers.extend([bound.saturating_sub(1), bound, bound.saturating_add(1)]);
                    }
                }
            }
            _ => {}
        }
    }
    // Those in the middle are mostly the ids of things and words.
    let mut numbers = Vec::from_iter(numbers.split_off(&0));
    if numbers.len() > MOST_NUMBERS {
        numbers.drain(MOST_NUMBERS / 2..numbers.len() - MOST_NUMBERS / 2);
    }
    numbers
}
