//! The control flow of a main program, in which a statement that fails is skipped. Jumps to
//! computed labels are left out.

use std::collections::HashSet;

use super::library::VIEW;
use super::program::{Jump, Operation, Program, Target};

/// The instructions that can run just after this one.
fn successors(program: &Program, index: usize) -> impl Iterator<Item = usize> {
    let operation = &program.code[index].operation;
    let targets = operation.targets().iter().filter_map(move |target| match target {
        Target::Label(id) if !matches!(operation, Operation::Restore(_)) => program.labels[id.0],
        _ => None,
    });
    let next = (operation.goes_on() || operation.is_faulty()).then_some(index + 1);
    targets.map(|label| label.code).chain(next).chain(operation.skips_to())
}

/// For each instruction, those that can run just before it.
pub fn predecessors(program: &Program) -> Vec<Vec<usize>> {
    let mut sources = vec![Vec::new(); program.code.len() + 1];
    for index in 0..program.code.len() {
        successors(program, index).for_each(|to| sources[to].push(index));
    }
    sources
}

/// For each instruction, whether it can lead to one of the goals.
pub fn leading_to(goals: &[usize], predecessors: &[Vec<usize>]) -> Vec<bool> {
    let mut leads = vec![false; predecessors.len()];
    let mut pending = goals.to_vec();
    while let Some(index) = pending.pop() {
        if !std::mem::replace(&mut leads[index], true) {
            pending.extend(&predecessors[index]);
        }
    }
    leads
}

/// The instruction after the loop that this one is in, if there is just one way out of it.
pub fn way_out(program: &Program, waiting: usize) -> Option<usize> {
    let mut sources = predecessors(program);
    // A main program may begin again after the viewer, but that is another loop.
    for from in &mut sources {
        from.retain(|&index| !program.code[index].operation.calls(VIEW));
    }
    let comes_back = leading_to(&[waiting], &sources);
    let (mut seen, mut exits, mut pending) = (HashSet::new(), Vec::new(), vec![waiting]);
    while let Some(index) = pending.pop() {
        match program.code.get(index).map(|instruction| &instruction.operation) {
            _ if !seen.insert(index) => {}
            _ if !comes_back[index] => exits.push(index),
            Some(Operation::Jump(Jump::Gosub, _)) => pending.push(index + 1),
            Some(_) => pending.extend(successors(program, index)),
            None => {}
        }
    }
    exits.pop().filter(|_| exits.is_empty())
}
