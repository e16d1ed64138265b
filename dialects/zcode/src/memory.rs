//! The story's first 64 KiB, and the registers that translated code works on.
//!
//! Both lie in one array, and a [`Register`] counts words from the table of global variables. So
//! the globals are the first 240 registers, and stay where `loadw` and `storew` find them. The
//! array is long enough for any index of 16 bits, so that no access needs a bounds check.

use std::sync::Arc;

use crate::objects::Objects;
use crate::story_file::{StoryFile, header};
use crate::trap::Trap;

/// All that data instructions can address.
const LOW_MEMORY: usize = 1 << 16;
const SIZE: usize = 3 * LOW_MEMORY;

/// The arguments and local variables of a routine, as they lie in the registers. The word before
/// the first variable holds how many there are, and how many arguments were given.
pub type Locals = [u8; 32];

/// A word that an op reads or writes: a variable, a temporary value or a constant.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Register(u16);

impl Register {
    /// The registers from here on lie past low memory, wherever the globals are.
    pub const COUNTS: Register = Register(0x8000);
    /// Takes the results that nobody wants.
    pub const SINK: Register = Register(0x8010);
    /// Whether a service's branch is taken, or what a timed routine has returned.
    pub const OUTCOME: Register = Register(0x8011);
    const SURPLUS: u16 = 0x8012;
    const TEMPORARIES: u16 = 0x8020;
    const CONSTANTS: u16 = 0x80a0;
    /// The first constant, which needs no writing.
    pub const ZERO: Register = Register(Self::CONSTANTS);
    pub const MOST_CONSTANTS: usize = (u16::MAX - Self::CONSTANTS) as usize;

    /// A local or a global variable. Variable 0 is the stack, which has no register.
    pub fn variable(number: u8) -> Option<Register> {
        match number {
            0 => None,
            1..16 => Some(Register(Self::COUNTS.0 + u16::from(number))),
            16.. => Some(Register(u16::from(number) - 16)),
        }
    }

    /// One of four for the arguments of a call that do not fit into its op.
    pub fn surplus(index: usize) -> Register {
        Register(Self::SURPLUS + index as u16 % 4)
    }

    /// One of 128, which no call preserves.
    pub fn temporary(index: u32) -> Register {
        Register(Self::TEMPORARIES + index as u16 % 128)
    }

    /// Its place in a set of temporary registers, or 0 if it is none.
    pub fn temporary_bit(self) -> u128 {
        1u128.unbounded_shl(self.0.wrapping_sub(Self::TEMPORARIES).into())
    }

    pub fn is_global(self) -> bool {
        self.0 < Self::COUNTS.0
    }

    /// Whether a call replaces it.
    pub fn is_local(self) -> bool {
        (Self::COUNTS.0..Self::SINK.0).contains(&self.0)
    }

    pub fn constant(index: usize) -> Register {
        Register(Self::CONSTANTS.saturating_add(index as u16))
    }
}

pub struct Memory {
    bytes: Box<[u8; SIZE]>,
    globals: u16,
    static_base: u16,
    pub objects: Objects,
    story: Arc<StoryFile>,
}

impl Memory {
    pub fn new(story: Arc<StoryFile>) -> Memory {
        let mut bytes = zeroed();
        let low = &story.bytes[..story.bytes.len().min(LOW_MEMORY)];
        bytes[..low.len()].copy_from_slice(low);
        let (globals, static_base) = (story.word(header::GLOBALS), story.static_base());
        let objects = Objects::new(story.version, story.word(header::OBJECTS));
        Memory { bytes, globals, static_base, objects, story }
    }

    pub fn story(&self) -> &StoryFile {
        &self.story
    }

    #[inline(always)]
    pub fn byte(&self, address: u16) -> u8 {
        self.bytes[usize::from(address)]
    }

    #[inline(always)]
    pub fn word(&self, address: u16) -> u16 {
        u16::from_be_bytes(self.chunk(address.into()))
    }

    #[inline(always)]
    pub fn set_byte(&mut self, address: u16, value: u8) -> Result<(), Trap> {
        if address >= self.static_base {
            return Err(Trap::ReadOnly(address.into()));
        }
        self.bytes[usize::from(address)] = value;
        Ok(())
    }

    #[inline(always)]
    pub fn set_word(&mut self, address: u16, value: u16) -> Result<(), Trap> {
        if u32::from(address) + 1 >= self.static_base.into() {
            return Err(Trap::ReadOnly(address.into()));
        }
        self.set_chunk(address.into(), &value.to_be_bytes());
        Ok(())
    }

    pub fn set_bytes(&mut self, address: u16, bytes: &[u8]) -> Result<(), Trap> {
        let range = usize::from(address)..usize::from(address) + bytes.len();
        match self.dynamic_mut().get_mut(range) {
            Some(room) => room.copy_from_slice(bytes),
            None if bytes.is_empty() => {}
            None => return Err(Trap::ReadOnly(address.max(self.static_base).into())),
        }
        Ok(())
    }

    /// So many bytes, or as many as low memory has from there on.
    pub fn bytes(&self, address: u16, length: usize) -> &[u8] {
        let rest = &self.bytes[address.into()..LOW_MEMORY];
        &rest[..length.min(rest.len())]
    }

    /// The bytes from any address on, for code and strings.
    pub fn from(&self, address: u32) -> &[u8] {
        let all =
            if self.is_dynamic(address) { &self.bytes[..LOW_MEMORY] } else { &self.story.bytes };
        all.get(address as usize..).unwrap_or_default()
    }

    pub fn is_dynamic(&self, address: u32) -> bool {
        address < self.static_base.into()
    }

    pub fn dynamic(&self) -> &[u8] {
        &self.bytes[..self.static_base.into()]
    }

    pub fn dynamic_mut(&mut self) -> &mut [u8] {
        &mut self.bytes[..self.static_base.into()]
    }

    /// Refuses a global variable that lies in static memory.
    pub fn writable(&self, register: Register) -> Result<Register, Trap> {
        let address = self.index(register) as u32;
        let is_fixed = register.is_global() && !self.is_dynamic(address + 1);
        if is_fixed { Err(Trap::ReadOnly(address)) } else { Ok(register) }
    }

    #[inline(always)]
    pub fn get(&self, register: Register) -> u16 {
        u16::from_be_bytes(self.chunk(self.index(register)))
    }

    #[inline(always)]
    pub fn set(&mut self, register: Register, value: u16) {
        self.set_chunk(self.index(register), &value.to_be_bytes());
    }

    #[inline(always)]
    pub fn locals(&self) -> Locals {
        self.chunk(self.index(Register::COUNTS))
    }

    #[inline(always)]
    pub fn set_locals(&mut self, locals: &Locals) {
        self.set_chunk(self.index(Register::COUNTS), locals);
    }

    #[inline(always)]
    fn index(&self, register: Register) -> usize {
        usize::from(self.globals) + 2 * usize::from(register.0)
    }

    #[inline(always)]
    fn chunk<const N: usize>(&self, index: usize) -> [u8; N] {
        self.bytes[index..].first_chunk().copied().unwrap_or([0; N])
    }

    #[inline(always)]
    fn set_chunk<const N: usize>(&mut self, index: usize, chunk: &[u8; N]) {
        self.bytes[index..index + N].copy_from_slice(chunk);
    }
}

/// A large array whose pages cost nothing until they are used.
pub fn zeroed<T: Copy + Default, const N: usize>() -> Box<[T; N]> {
    vec![T::default(); N].try_into().unwrap_or_else(|_| Box::new([T::default(); N]))
}
