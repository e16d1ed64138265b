//! The object table (section 12).
//!
//! Object 0 is "nothing". Many released games ask about it by mistake, so it has no relatives,
//! attributes or properties, and changing it does nothing.

use crate::memory::Memory;
use crate::story_file::Version;
use crate::text::decode_at_most;
use crate::trap::Trap;

/// In words. A name's length is one byte.
const LONGEST_NAME: usize = 255;
/// A longer list is damaged.
const MOST_PROPERTIES: u8 = 64;

/// An object's links, in the order in which they are stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Relative {
    Parent,
    Sibling,
    Child,
}

/// Where the objects are, and which of the two layouts they have.
#[derive(Clone, Copy)]
pub struct Objects {
    defaults: u16,
    /// Where object 0 would be.
    origin: u16,
    entry_bytes: u16,
    /// Version 3 has links of one byte, and fewer attributes and properties.
    is_small: bool,
}

/// Where each object has one of its links or attributes.
#[derive(Clone, Copy)]
pub struct Field {
    /// Where object 0 would have it.
    pub origin: u16,
    pub stride: u16,
    pub is_byte: bool,
    pub mask: u16,
}

impl Field {
    #[inline(always)]
    fn address(self, object: u16) -> u16 {
        self.origin.wrapping_add(object.wrapping_mul(self.stride))
    }

    #[inline(always)]
    fn read(self, memory: &Memory, object: u16) -> u16 {
        match self.is_byte {
            _ if object == 0 => 0,
            true => u16::from(memory.byte(self.address(object))) & self.mask,
            false => memory.word(self.address(object)) & self.mask,
        }
    }
}

impl Objects {
    pub fn new(version: Version, defaults: u16) -> Objects {
        let is_small = version == Version::V3;
        let (properties, entry_bytes) = if is_small { (31, 9) } else { (63, 14) };
        let origin = defaults.wrapping_add(2 * properties - entry_bytes);
        Objects { defaults, origin, entry_bytes, is_small }
    }

    #[inline(always)]
    fn field(self, object: u16, offset: u16) -> u16 {
        self.origin.wrapping_add(object.wrapping_mul(self.entry_bytes)).wrapping_add(offset)
    }

    /// How many there seem to be. The table ends where the first list of properties begins.
    pub fn count(self, memory: &Memory) -> u16 {
        let most = if self.is_small { 255 } else { u16::MAX / self.entry_bytes };
        let mut end = memory.dynamic().len();
        let fits = |&object: &u16| {
            end = end.min(self.name_field(memory, object).into());
            usize::from(self.field(object, 0)) + usize::from(self.entry_bytes) <= end
        };
        (1..=most).take_while(fits).last().unwrap_or(0)
    }

    #[inline(always)]
    pub fn link(self, relative: Relative) -> Field {
        let offset = if self.is_small { 4 + relative as u16 } else { 6 + 2 * relative as u16 };
        Field {
            origin: self.field(0, offset),
            stride: self.entry_bytes,
            is_byte: self.is_small,
            mask: u16::MAX,
        }
    }

    #[inline(always)]
    pub fn relative(self, memory: &Memory, object: u16, relative: Relative) -> u16 {
        self.link(relative).read(memory, object)
    }

    fn relate(
        self,
        memory: &mut Memory,
        from: u16,
        relative: Relative,
        to: u16,
    ) -> Result<(), Trap> {
        let at = self.link(relative).address(from);
        if self.is_small { memory.set_byte(at, to as u8) } else { memory.set_word(at, to) }
    }

    /// Makes it the first child of `parent`, or with 0 of nothing. Returns how many of its
    /// siblings that had to pass.
    pub fn insert(self, memory: &mut Memory, object: u16, parent: u16) -> Result<u16, Trap> {
        if object == 0 {
            return Ok(0);
        }
        let (mut before, mut link) =
            (self.relative(memory, object, Relative::Parent), Relative::Child);
        let mut passed = 0u16;
        while before != 0 && self.relative(memory, before, link) != object {
            (before, link) = (self.relative(memory, before, link), Relative::Sibling);
            passed = passed.checked_add(1).ok_or(Trap::CircularChildren)?;
        }
        if before != 0 {
            self.relate(memory, before, link, self.relative(memory, object, Relative::Sibling))?;
        }
        self.relate(memory, object, Relative::Parent, parent)?;
        self.relate(
            memory,
            object,
            Relative::Sibling,
            self.relative(memory, parent, Relative::Child),
        )?;
        if parent != 0 {
            self.relate(memory, parent, Relative::Child, object)?;
        }
        Ok(passed)
    }

    /// *Sherlock* uses an attribute past the last, which has no field.
    #[inline(always)]
    pub fn attribute(self, attribute: u16) -> Option<Field> {
        let (origin, mask) = (self.field(0, attribute / 8), 0x80 >> (attribute % 8));
        let exists = attribute < if self.is_small { 32 } else { 48 };
        exists.then_some(Field { origin, stride: self.entry_bytes, is_byte: true, mask })
    }

    #[inline(always)]
    pub fn has(self, memory: &Memory, object: u16, attribute: u16) -> bool {
        self.attribute(attribute).is_some_and(|field| field.read(memory, object) != 0)
    }

    #[inline(always)]
    pub fn give(
        self,
        memory: &mut Memory,
        object: u16,
        attribute: u16,
        on: bool,
    ) -> Result<(), Trap> {
        let Some(field) = self.attribute(attribute).filter(|_| object != 0) else { return Ok(()) };
        let (at, bit) = (field.address(object), field.mask as u8);
        memory.set_byte(at, if on { memory.byte(at) | bit } else { memory.byte(at) & !bit })
    }

    /// Where its name's length is, with the name and the properties after it.
    #[inline(always)]
    fn name_field(self, memory: &Memory, object: u16) -> u16 {
        memory.word(self.field(object, self.entry_bytes - 2))
    }

    /// The address of its short name, unless that is empty.
    pub fn name(self, memory: &Memory, object: u16) -> Option<u16> {
        let field = self.name_field(memory, object);
        (object != 0 && memory.byte(field) > 0).then(|| field.wrapping_add(1))
    }

    /// Its short name, or as much of it as can be read.
    pub fn text_of_name(self, memory: &Memory, object: u16) -> String {
        let mut name = Vec::new();
        if let Some(address) = self.name(memory, object) {
            _ = decode_at_most(memory, address.into(), LONGEST_NAME, &mut name);
        }
        memory.story().characters.text(&name)
    }

    /// Where its list of properties begins.
    #[inline(always)]
    fn list(self, memory: &Memory, object: u16) -> u16 {
        let field = self.name_field(memory, object);
        field.wrapping_add(1 + 2 * u16::from(memory.byte(field)))
    }

    /// That of the property which begins here. The end of a list has 0.
    fn number_at(self, memory: &Memory, at: u16) -> u16 {
        u16::from(memory.byte(at) & if self.is_small { 31 } else { 63 })
    }

    /// The length of the property whose value is at this address.
    #[inline(always)]
    pub fn length(self, memory: &Memory, address: u16) -> u16 {
        let size = u16::from(memory.byte(address.wrapping_sub(1)));
        match size {
            _ if address == 0 => 0,
            _ if self.is_small => size / 32 + 1,
            ..0x80 => size / 64 + 1,
            _ => (size - 1) % 64 + 1,
        }
    }

    /// The address of a property's value. The numbers in a list descend.
    #[inline(always)]
    pub fn property(self, memory: &Memory, object: u16, number: u16) -> Option<u16> {
        let wanted = u8::try_from(number).ok().filter(|&wanted| wanted != 0 && object != 0)?;
        let mut at = usize::from(self.list(memory, object));
        let low = memory.bytes(0, usize::MAX);
        for _ in 0..MOST_PROPERTIES {
            let size = *low.get(at)?;
            let (own, start, length) = match size {
                _ if self.is_small => (size & 31, at + 1, size / 32 + 1),
                ..0x80 => (size & 63, at + 1, size / 64 + 1),
                _ => (size & 63, at + 2, low.get(at + 1)?.wrapping_sub(1) % 64 + 1),
            };
            if own <= wanted {
                return (own == wanted).then_some(start as u16);
            }
            at = start + usize::from(length);
        }
        None
    }

    /// The property's value, or else its default.
    #[inline(always)]
    pub fn value(self, memory: &Memory, object: u16, number: u16) -> u16 {
        match self.property(memory, object, number) {
            Some(address) if self.length(memory, address) == 1 => memory.byte(address).into(),
            Some(address) => memory.word(address),
            None if object == 0 => 0,
            None => memory.word(self.defaults.wrapping_add(number.wrapping_sub(1).wrapping_mul(2))),
        }
    }

    pub fn set(
        self,
        memory: &mut Memory,
        object: u16,
        number: u16,
        value: u16,
    ) -> Result<(), Trap> {
        match self.property(memory, object, number) {
            Some(address) if self.length(memory, address) == 1 => {
                memory.set_byte(address, value as u8)
            }
            Some(address) => memory.set_word(address, value),
            None if object == 0 => Ok(()),
            None => Err(Trap::NoProperty { object, property: number }),
        }
    }

    /// The number of the property after this one, or with 0 of the first.
    pub fn next(self, memory: &Memory, object: u16, number: u16) -> Result<u16, Trap> {
        match self.property(memory, object, number) {
            Some(at) => Ok(self.number_at(memory, at.wrapping_add(self.length(memory, at)))),
            None if object == 0 => Ok(0),
            None if number == 0 => Ok(self.number_at(memory, self.list(memory, object))),
            None => Err(Trap::NoProperty { object, property: number }),
        }
    }
}
