//! Data flow analyses of the ops. They are only hints: a wrong one costs precision, never a result.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::compile::Program;
use crate::compile::layout::Cell;
use crate::compile::ops::{Derived, Filter, Op, Operand, Pc, SubjectOp, Test};

/// How deep in the calls of `prepare` a signal's reset is looked for.
const NESTING: usize = 3;

/// A set of scratch cells. Those past its width always count as members.
pub type Live = u128;

pub struct Flow<'a> {
    program: &'a Program,
    first_scratch: Cell,
    /// By address: the scratch cells that may be read before the frame is left.
    live: Vec<Live>,
    signals: FxHashMap<(Cell, i32), bool>,
}

impl<'a> Flow<'a> {
    pub fn of(program: &'a Program) -> Self {
        let mut flow = Flow {
            program,
            first_scratch: program.layout.lasting as Cell,
            live: vec![0; program.code.ops.len() + 1],
            signals: FxHashMap::default(),
        };
        while flow.spread(program) {}
        flow
    }

    pub fn live_at(&self, pc: Pc) -> Live {
        self.live.get(pc as usize).copied().unwrap_or(0)
    }

    pub fn has(&self, live: Live, cell: Cell) -> bool {
        live & self.bit(cell) == self.bit(cell)
    }

    /// Whether `prepare` always takes this value away again. A command sets such a flag only to set
    /// off an event in the same turn.
    pub fn is_signal(&mut self, cell: Cell, value: i32) -> bool {
        let program = self.program;
        let find = || always_resets(program, program.prepare, (cell, value), NESTING);
        *self.signals.entry((cell, value)).or_insert_with(find)
    }

    fn bit(&self, cell: Cell) -> Live {
        let index = cell.checked_sub(self.first_scratch);
        index.and_then(|index| Live::checked_shl(1, index)).unwrap_or(0)
    }

    /// One backward pass. True if it changed anything.
    fn spread(&mut self, program: &Program) -> bool {
        let hooks = program.hooks.iter().map(|hook| {
            hook.owners().fold(0, |live, owner| live | self.live_at(hook.initial(owner) as Pc))
        });
        let (hooks, mut has_changed) = (Vec::from_iter(hooks), false);
        for (pc, op) in program.code.ops.iter().enumerate().rev() {
            let mut live = 0;
            successors(program, pc as Pc, op, |next| live |= self.live_at(next));
            match op {
                Op::Set(slot, _) | Op::Roll(slot, _) | Op::Ask(slot, ..) => {
                    live &= !self.bit(slot.cell);
                }
                Op::Run { hook: Some(hook), .. } => live |= hooks[*hook as usize],
                _ => {}
            }
            reads(op, &mut |cell| live |= self.bit(cell));
            has_changed |= std::mem::replace(&mut self.live[pc], live) != live;
        }
        has_changed
    }
}

/// Whether every way through the routine gives the cell another value, if it has this one.
fn always_resets(program: &Program, entry: Pc, (cell, value): (Cell, i32), depth: usize) -> bool {
    let (mut waiting, mut seen) = (vec![entry], FxHashSet::default());
    while let Some(pc) = waiting.pop() {
        match program.code.ops.get(pc as usize) {
            _ if !seen.insert(pc) => {}
            None | Some(Op::Return | Op::Stop) => return false,
            Some(Op::Set(slot, Operand::Constant(new))) if slot.cell == cell && *new != value => {
                // The library's own flags only say what to describe.
                if !program.code.position(pc).is_authors() {
                    return false;
                }
            }
            Some(&Op::BranchCell { cell: own, value: wanted, when, to }) if own == cell => {
                waiting.push(if (value == wanted) == when { to } else { pc + 1 });
            }
            Some(Op::Branch { test, when, to })
                if let Test::Less(Operand::Constant(bound), Operand::Cell(own)) = **test
                    && own == cell =>
            {
                waiting.push(if (bound < value) == *when { *to } else { pc + 1 });
            }
            Some(Op::Call(id)) => {
                let resets = depth > 0
                    && always_resets(program, program.entry(*id), (cell, value), depth - 1);
                waiting.extend((!resets).then_some(pc + 1));
            }
            Some(Op::Attempt(_) | Op::Leave) => waiting.push(pc + 1),
            Some(op) => successors(program, pc, op, |next| waiting.push(next)),
        }
    }
    true
}

/// Visits the ops that may follow within the frame, and the entry of a routine that is called.
fn successors(program: &Program, pc: Pc, op: &Op, mut visit: impl FnMut(Pc)) {
    match op {
        Op::Return | Op::Leave | Op::Stop | Op::Fail(_) | Op::End(_) => {}
        Op::Jump(to) | Op::Offer { to, .. } => visit(*to),
        Op::Select { rules, to, .. } => {
            rules.iter().map(|rule| rule.1).filter(|&rule| rule > pc).chain([*to]).for_each(visit);
        }
        Op::Call(id) => [program.entry(*id), pc + 1].into_iter().for_each(visit),
        Op::BranchCell { to, .. }
        | Op::Branch { to, .. }
        | Op::Next { to, .. }
        | Op::Attempt(to)
        | Op::ListItem { to, .. }
        | Op::FootnoteText { to, .. } => [*to, pc + 1].into_iter().for_each(visit),
        _ => visit(pc + 1),
    }
}

/// Visits the cells that the op names and whose values the reading uses.
fn reads(op: &Op, visit: &mut dyn FnMut(Cell)) {
    let operands: &[&Operand] = match op {
        Op::BranchCell { cell, .. } | Op::Select { verb: cell, .. } => return visit(*cell),
        Op::Branch { test, .. } => match &**test {
            Test::Equal(a, b) | Test::Less(a, b) | Test::Chance(a, b) => &[a, b],
            Test::IsPlace(it) | Test::Visible(it) | Test::Reachable(it) => &[it],
            Test::Lit | Test::CanRetrace => &[],
        },
        Op::Next { cell, filter, .. } => {
            visit(*cell);
            match &**filter {
                Filter::HeldBy(it) | Filter::Equal(_, it) => &[it],
                Filter::None | Filter::Has(_) => &[],
            }
        }
        Op::Add(slot, it) | Op::Subtract(slot, it) => {
            visit(slot.cell);
            &[it]
        }
        Op::Run { owner: it, .. } | Op::Set(_, it) | Op::Go(it) | Op::Label(it) => &[it],
        Op::Ask(_, it, _) => &[it],
        Op::Roll(_, pair) | Op::Put(_, pair) | Op::Swap(pair) => &pair.each_ref(),
        Op::SetExit(all) => &all.each_ref(),
        Op::Noun(subject, ..) if let SubjectOp::Thing(it) = &**subject => &[it],
        Op::Count(counted, _) if let SubjectOp::Thing(it) = &counted.1 => &[it],
        _ => &[],
    };
    operands.iter().for_each(|operand| operand_reads(operand, visit));
}

fn operand_reads(operand: &Operand, visit: &mut dyn FnMut(Cell)) {
    match operand {
        Operand::Constant(_) => {}
        Operand::Cell(cell) => visit(*cell),
        Operand::Derived(derived) => match &**derived {
            Derived::Column(_, it) | Derived::Count(it) | Derived::Hook(_, it) => {
                operand_reads(it, visit);
            }
            Derived::Exit(a, b) => [a, b].into_iter().for_each(|it| operand_reads(it, visit)),
            Derived::Flag(_) => {}
        },
    }
}
