//! `FOR` and `NEXT`. An open loop is known by the index of its `FOR`.
//!
//! As on the console, a loop that is left with `GOTO` stays open until its routine returns.

use std::ops::Range;

use koine_core::{Fault, limits};

use super::number::Fixed;
use super::program::{Instruction, Loop, Operation, Program, Slot};
use super::run::Run;
use super::value::{fault, in_range};

/// Tells each `FOR` where to go when it has no rounds.
///
/// A `NEXT` under an `IF`, as in the usual early exit `IF FOUND THEN I = N: NEXT: RETURN`, counts
/// only until a plain one follows.
pub fn pair(code: &mut [Instruction]) {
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

impl Program {
    /// Of these open loops, the last or else the last with this counter, and its place among them.
    pub fn innermost(&self, open: &[usize], counter: Option<Slot>) -> Option<(usize, &Loop)> {
        open.iter().enumerate().rev().find_map(|(place, &index)| {
            let Operation::For(rounds) = &self.code.get(index)?.operation else { return None };
            counter.is_none_or(|slot| slot == rounds.counter).then_some((place, &**rounds))
        })
    }
}

impl<'a> Run<'a> {
    /// Looks only among the loops of the running routine.
    fn open_loop(&mut self, counter: Option<Slot>) -> Result<Option<(usize, &'a Loop)>, Fault> {
        let outer = self.position.calls.last().map_or(0, |&(_, loops)| loops);
        self.work(self.position.loops.len())?;
        let own = self.position.loops.get(outer..).unwrap_or_default();
        Ok(self.program.innermost(own, counter).map(|(place, rounds)| (outer + place, rounds)))
    }

    /// The loop's end and step, which are worked out anew for each round.
    fn bounds(&mut self, rounds: &Loop) -> Result<(Fixed, Fixed), Fault> {
        Ok((self.evaluate(&rounds.to)?.number()?, self.evaluate(&rounds.step)?.number()?))
    }

    pub(super) fn begin_loop(&mut self, rounds: &Loop) -> Result<(), Fault> {
        let from = self.evaluate(&rounds.from)?.number()?;
        self.store.set(rounds.counter, 0, from.into())?;
        let (to, step) = self.bounds(rounds)?;
        // Otherwise the loops that GOTO has left would pile up.
        if let Some((abandoned, _)) = self.open_loop(Some(rounds.counter))? {
            self.position.loops.remove(abandoned);
        }
        if is_past(from, to, step) {
            self.position.next = rounds.exit.ok_or_else(|| fault("this FOR has no NEXT"))?;
        } else {
            self.position.loops.push(self.position.next - 1);
        }
        Ok(())
    }

    pub(super) fn repeat_loop(&mut self, counter: Option<Slot>) -> Result<(), Fault> {
        let open = self.open_loop(counter)?;
        let (place, rounds) = open.ok_or_else(|| fault("this NEXT has no FOR"))?;
        let (to, step) = self.bounds(rounds)?;
        let value = in_range(self.store.number(rounds.counter)?.plus(step))?;
        if is_past(value.number()?, to, step) {
            self.position.loops.remove(place);
        } else {
            self.position.next = self.position.loops[place] + 1;
        }
        self.store.set(rounds.counter, 0, value)
    }
}

fn is_past(value: Fixed, to: Fixed, step: Fixed) -> bool {
    if step < Fixed::ZERO { value < to } else { value > to }
}
