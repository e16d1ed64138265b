//! The instructions that need only memory, and are too rare or too long for the inner loop.

use super::{Processor, Service};
use crate::code::{Continuation, Opcode, displaced};
use crate::memory::Register;
use crate::text::{Dictionary, encode};
use crate::trap::Trap;

impl Processor {
    /// Carries out an instruction. False if it needs the world outside.
    pub(super) fn serve(&mut self, service: &Service) -> Result<bool, Trap> {
        use Opcode::*;
        let [a, b, c, d] = service.operands;
        let objects = self.memory.objects;
        let mut result = 0;
        match (service.opcode, service.then) {
            (InsertObj, _) if b == 0 => {}
            (InsertObj | RemoveObj, _) => {
                let passed = objects.insert(&mut self.memory, a, b)?;
                self.charge(4 * usize::from(passed));
            }
            (PutProp, _) => objects.set(&mut self.memory, a, b, c)?,
            (GetNextProp, _) => result = objects.next(&self.memory, a, b)?,
            (Inc | Dec | IncChk | DecChk, _) => {
                let is_up = matches!(service.opcode, Inc | IncChk);
                let step = if is_up { 1 } else { -1 };
                let now = self.change(a, |old| old.wrapping_add_signed(step))? as i16;
                self.decide(if is_up { now > b as i16 } else { now < b as i16 });
            }
            (Load, _) => result = self.change(a, |old| old)?,
            (Store, _) => _ = self.change(a, |_| b)?,
            (Pull, _) => {
                let value = self.stack.pop()?;
                self.change(a, |_| value)?;
            }
            (Jump, Continuation::Next(next)) => self.go_to(displaced(next, a as i16)),
            (Catch, _) => result = self.stack.frames.len() as u16,
            (Throw, _) if usize::from(b) > self.stack.frames.len() => return Err(Trap::NoCaller),
            (Throw, _) => {
                self.stack.frames.truncate(b.into());
                self.ret(a)?;
            }
            (ScanTable, _) => result = self.scan(a, b, c, if service.count > 3 { d } else { 0x82 }),
            (CopyTable, _) => self.copy(a, b, c as i16)?,
            (Tokenise, _) => self.tokenise(a, b, c, d != 0)?,
            (EncodeText, _) => {
                let word =
                    encode(self.memory.story(), self.memory.bytes(a.wrapping_add(c), b.into()));
                self.memory.set_bytes(d, &word)?;
            }
            (Verify, _) => {
                self.charge(self.memory.story().bytes.len() / 4);
                self.decide(self.memory.story().is_intact());
            }
            _ => return Ok(false),
        }
        self.memory.set(service.result, result);
        Ok(true)
    }

    fn decide(&mut self, is_taken: bool) {
        self.memory.set(Register::OUTCOME, is_taken.into());
    }

    /// Changes the variable of this number, and the top of the stack in place (section 6.3.4).
    fn change(&mut self, variable: u16, new: impl FnOnce(u16) -> u16) -> Result<u16, Trap> {
        let Some(register) = Register::variable(variable as u8) else {
            let value = new(self.stack.pop()?);
            return self.stack.push(value).map(|()| value);
        };
        let value = new(self.memory.get(register));
        self.memory.set(self.memory.writable(register)?, value);
        Ok(value)
    }

    fn scan(&mut self, wanted: u16, table: u16, length: u16, form: u16) -> u16 {
        let field = |index: u16| table.wrapping_add(index.wrapping_mul(form & 0x7f));
        let value =
            |at| if form & 0x80 == 0 { self.memory.byte(at).into() } else { self.memory.word(at) };
        let found = (0..length).find(|&index| value(field(index)) == wanted);
        self.charge(found.unwrap_or(length).into());
        self.decide(found.is_some());
        found.map_or(0, field)
    }

    fn copy(&mut self, from: u16, to: u16, size: i16) -> Result<(), Trap> {
        let length = size.unsigned_abs();
        self.charge(length.into());
        match size {
            _ if to == 0 => self.memory.set_bytes(from, &vec![0; length.into()]),
            0.. => {
                let bytes = self.memory.bytes(from, length.into()).to_vec();
                self.memory.set_bytes(to, &bytes)
            }
            // Forwards, even where that copies what has just been copied.
            _ => (0..length).try_for_each(|index| {
                let byte = self.memory.byte(from.wrapping_add(index));
                self.memory.set_byte(to.wrapping_add(index), byte)
            }),
        }
    }

    /// Splits the text buffer into words of a dictionary, or with 0 of the story's own.
    pub fn tokenise(
        &mut self,
        text: u16,
        parse: u16,
        dictionary: u16,
        keeps_unknown: bool,
    ) -> Result<(), Trap> {
        let dictionary = Dictionary::at(&self.memory, dictionary);
        let words = dictionary.tokenise(&mut self.memory, text, parse, keeps_unknown)?;
        self.charge(1024 + 8 * usize::from(words) * usize::from(dictionary.longest_search()));
        Ok(())
    }
}
