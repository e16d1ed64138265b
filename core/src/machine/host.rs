//! Calling the story's extension, and what it may do meanwhile.

use std::sync::Arc;

use super::run::{Break, Flow, OUT_OF_STEPS, Run, cancelled, fault};
use super::state::{Address, Opened};
use super::{Observer, Update};
use crate::compile::layout::Slot;
use crate::compile::ops::{Operand, Pc};
use crate::extension::Invocation;
use crate::story::{Kind, Span, Variable};
use crate::{Fault, Host, Memory, Reply, Then};

impl<O: Observer> Run<'_, O> {
    /// Calls the extension and runs its reply. `after` is the op past the call's `rest`.
    pub(super) fn foreign(&mut self, Invocation { call, from }: &Invocation, after: Pc) -> Flow<O> {
        let machine = self.machine;
        let Some(extension) = &machine.environment.extension else {
            return Err(fault(format!("`{}` is in a language that cannot be run here", call.name)));
        };
        if self.fragment.is_none() {
            self.observer.before_call(self.state, self.pc).map_err(cancelled)?;
        }
        let failed = |fault| Break::Fault(Box::new(fault));
        let reply = match from {
            Some(continuation) => extension.resume(call, continuation, self),
            None => extension.call(call, self),
        };
        let Reply { rules, then } = reply.map_err(failed)?;
        self.report_foreign();
        self.observer.replies(&rules);
        let (resume, suspended) = match then {
            Then::RunRest => (self.pc, None),
            Then::SkipRest => (after, None),
            // The fragment ends in a copy of the call, with its rest.
            Then::Resume(continuation) => {
                self.observer.replies(&call.rest);
                (after, Some(Invocation { call: call.clone(), from: Some(continuation) }))
            }
        };
        if rules.is_empty() && suspended.is_none() {
            self.pc = resume;
            return Ok(());
        }
        let has_picture = &machine.environment.has_picture;
        let fragment = machine.program.fragment(&machine.story, has_picture, rules, suspended);
        let fragment = Arc::new(fragment.map_err(failed)?);
        // Compiling an op takes about as long as running this many.
        self.fuel -= 20 * fragment.code.ops.len() as i64;
        self.open(Opened::Fragment, resume)?;
        self.resume(Address { fragment: Some(fragment), pc: 0 })
    }

    fn declared_flag(&self, name: &str, library: bool) -> Option<Slot> {
        let (index, _, variable) = self.machine.story.variables.get_full(name)?;
        is_flag(variable, library).then(|| self.layout.slots[index])
    }

    fn is_on(&self, flag: Slot) -> bool {
        self.observer.is_set(self.state.world.cells[flag.cell as usize])
    }
}

fn is_flag(variable: &Variable, library: bool) -> bool {
    variable.kind == Kind::Flag && variable.library == library
}

impl<O: Observer> Host for Run<'_, O> {
    fn place(&self) -> &str {
        self.machine.place(&self.state.world)
    }

    fn has_place(&self, name: &str) -> bool {
        self.machine.story.places.contains_key(name)
    }

    fn has_picture(&self, file: &str) -> bool {
        (self.machine.environment.has_picture)(file)
    }

    fn flag(&self, name: &str) -> bool {
        match self.declared_flag(name, false) {
            Some(slot) => self.is_on(slot),
            None => self.state.world.foreign().flags.contains(name),
        }
    }

    fn library_flag(&self, name: &str) -> bool {
        self.declared_flag(name, true).is_some_and(|slot| self.is_on(slot))
    }

    fn set_flag(&mut self, name: &str, on: bool) {
        match self.declared_flag(name, false) {
            Some(slot) => self.update(Update::Set, slot, &Operand::Constant(on.into())),
            None => self.state.world.set_undeclared_flag(name, on),
        }
    }

    fn flags(&self) -> Vec<String> {
        let world = &self.state.world;
        let declared = self.machine.story.variables.iter().zip(&self.layout.slots);
        let set =
            declared.filter(|((_, variable), slot)| is_flag(variable, false) && self.is_on(**slot));
        let names = set
            .map(|((name, _), _)| name.as_str())
            .chain(world.foreign().flags.iter().map(|name| &**name));
        names.map(Into::into).collect()
    }

    fn memory(&self) -> &Memory {
        &self.state.world.foreign().memory
    }

    fn memory_mut(&mut self) -> &mut Memory {
        &mut self.state.world.foreign_mut().memory
    }

    fn roll(&mut self, sides: u32) -> u32 {
        Run::roll(self, sides)
    }

    fn spend(&mut self, steps: u32) -> Result<(), Fault> {
        self.fuel -= i64::from(steps);
        if self.fuel < 0 { Err(Fault::new(OUT_OF_STEPS, Span::default())) } else { Ok(()) }
    }
}
