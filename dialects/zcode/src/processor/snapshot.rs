//! The state of play (section 6.1), in a form that is independent of the translated code.
//!
//! Dynamic memory is kept in pages, and a snapshot shares with the one before it all that have
//! not changed. Comparing the pages once a turn costs less than marking them at every store.

use std::sync::Arc;

use super::Processor;
use super::stack::{Frame, pack, unpack};
use crate::code::{Caller, Counts};

const PAGE_BYTES: usize = 512;

/// A routine that is under way. The first is the story's main one, which has no caller.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Call {
    pub caller: Caller,
    pub counts: Counts,
    pub locals: [u16; 15],
    /// Where its values begin on the stack.
    pub floor: u16,
}

#[derive(Clone, Debug)]
pub struct Snapshot {
    pages: Vec<Arc<[u8]>>,
    /// At least one, with floors that ascend and lie within the values.
    pub calls: Vec<Call>,
    pub values: Vec<u16>,
    /// Roughly how many bytes it does not share with the one before.
    pub weight: usize,
}

impl Snapshot {
    pub fn new(
        memory: &[u8],
        calls: Vec<Call>,
        values: Vec<u16>,
        before: Option<&Snapshot>,
    ) -> Self {
        let mut old = before.map_or(&[][..], |before| &before.pages).iter();
        let mut weight = size_of::<Snapshot>() + size_of_val(&calls[..]) + size_of_val(&values[..]);
        let page = |bytes: &[u8]| {
            let shared = old.next().filter(|old| ***old == *bytes).cloned();
            weight += size_of::<Arc<[u8]>>() + if shared.is_some() { 0 } else { PAGE_BYTES };
            shared.unwrap_or_else(|| bytes.into())
        };
        let pages = memory.chunks(PAGE_BYTES).map(page).collect();
        Snapshot { pages, calls, values, weight }
    }

    /// That of a new game.
    pub fn initial(memory: &[u8]) -> Snapshot {
        let main =
            Call { caller: Caller::INTERPRETER, counts: Counts(0), locals: [0; 15], floor: 0 };
        Snapshot::new(memory, vec![main], Vec::new(), None)
    }

    pub fn memory(&self) -> Vec<u8> {
        self.pages.concat()
    }
}

impl Processor {
    pub fn snapshot(&mut self, before: &Snapshot) -> Snapshot {
        let (memory, values) = (self.memory.dynamic(), self.stack.values.clone());
        let snapshot = Snapshot::new(memory, self.calls(), values, Some(before));
        self.charge((memory.len() + snapshot.weight) / 32);
        snapshot
    }

    /// Puts a snapshot of the same story in place. It has yet to be [continued](Processor::resume).
    pub fn restore(&mut self, snapshot: &Snapshot) {
        for (room, page) in self.memory.dynamic_mut().chunks_mut(PAGE_BYTES).zip(&snapshot.pages) {
            room.copy_from_slice(page);
        }
        self.stack.values.clone_from(&snapshot.values);
        self.set_calls(&snapshot.calls);
        self.charge((self.memory.dynamic().len() + snapshot.weight) / 8);
    }

    pub(super) fn calls(&self) -> Vec<Call> {
        let frames = &self.stack.frames;
        let callers = frames.iter().map(|frame| (self.code.caller(frame.landing), frame.height));
        let locals = frames.iter().map(|frame| frame.locals).chain([self.memory.locals()]);
        let call = |((caller, floor), locals)| {
            let [counts, locals @ ..] = unpack(&locals);
            Call { caller, counts: Counts(counts as u8), locals, floor }
        };
        [(Caller::INTERPRETER, 0)].into_iter().chain(callers).zip(locals).map(call).collect()
    }

    pub(super) fn set_calls(&mut self, calls: &[Call]) {
        self.stack.frames.clear();
        for (index, call) in calls.iter().enumerate() {
            if index > 0 {
                let landing = self.code.landing(&self.memory, call.caller);
                let locals = self.memory.locals();
                self.stack.frames.push(Frame { locals, landing, height: call.floor });
            }
            let mut words = [call.counts.0.into(); 16];
            words[1..].copy_from_slice(&call.locals);
            self.memory.set_locals(&pack(words));
        }
    }
}
