//! The translation of a story's code to ops on registers.
//!
//! An instruction is decoded when it is first reached, and never again on the same path. The method
//! is lazy basic block versioning: a *path* is translated up to its next branch, and run, and the
//! way that it then takes is translated next. Along a path a `Context` knows what is on the stack
//! and in which interval a variable lies. With that, most pushes and pops, calls of small routines
//! and Inform's checks of bounds need no op. Where paths meet is an *entry*, at which nothing is known.
//!
//! | Module | Its job |
//! |---|---|
//! | `opcode`, `instruction` | Decoding |
//! | `op` | What is run |
//! | `trace`, `link` | Following a path, and joining it to the others |
//! | `select`, `values`, `branches`, `calls` | The ops for one instruction |
//!
//! Code in dynamic memory may change. It is decoded each time it is run, one instruction at a time.
//! That makes it the plain way, against which the tests compare the quick one.

mod branches;
mod calls;
mod context;
mod instruction;
mod interval;
mod link;
mod op;
mod opcode;
mod select;
mod trace;
mod values;

use rustc_hash::{FxHashMap, FxHashSet};

pub use instruction::{Continuation, Destination, Reader, displaced};
pub use op::{Access, Caller, Counts, Kind, Label, Op, Origin, Purpose, Sum, Test, UNLINKED};
pub use opcode::Opcode;

use crate::memory::{Memory, Register, zeroed};
use crate::story_file::Version;
use crate::trap::Trap;
use context::{Context, Value};
use instruction::Instruction;
use interval::Interval;
use link::SideExit;
use trace::{Start, Trace, Visit};

/// Past this weight the translation is thrown away, and begun again.
const MOST_BYTES: usize = 12 << 20;
/// More than one path can need.
const SPARE_CONSTANTS: usize = 4096;

/// A routine that is ready to be called.
#[derive(Clone, Copy)]
pub struct Routine {
    pub entry: Label,
    pub locals: u8,
}

/// What a routine begins with (section 5.2).
struct Header {
    locals: u8,
    defaults: [u16; 15],
    /// The address of its first instruction.
    body: u32,
}

pub struct Code {
    pub ops: Vec<Op>,
    /// One for each op.
    pub origins: Vec<Origin>,
    /// How many instructions have been translated since this was last taken.
    pub decoded: usize,
    /// What each unlinked op leads to.
    exits: FxHashMap<Label, SideExit>,
    /// The last op that something may jump to. Only those after it may be rearranged.
    last_label: Label,
    /// By address.
    visits: FxHashMap<u32, Visit>,
    /// The instructions in dynamic memory.
    changeable: FxHashMap<Instruction, Label>,
    /// The addresses of the routines that are not inlined.
    opaque: FxHashSet<u32>,
    /// Those of calls that were restored.
    landings: FxHashMap<Caller, Label>,
    constants: FxHashMap<u16, Register>,
    /// By packed address: the entry times 16 plus the number of locals, or 0 if it is not known.
    routines: Box<[u32; 1 << 16]>,
    /// The weight of the exits.
    bytes: usize,
}

impl Header {
    fn at(memory: &Memory, address: u32) -> Result<Header, Trap> {
        let mut reader = Reader::at(memory, address);
        let locals =
            reader.byte().ok().filter(|&count| count < 16).ok_or(Trap::NoRoutine(address))?;
        let mut defaults = [0; 15];
        if memory.story().version < Version::V5 {
            for default in &mut defaults[..locals.into()] {
                *default = reader.word()?;
            }
        }
        Ok(Header { locals, defaults, body: reader.address })
    }
}

impl Code {
    /// The routine at address 0, which only returns false (section 6.4.3).
    const NO_ROUTINE: Label = 1;

    pub fn new() -> Code {
        let (ops, origins, exits, visits, changeable, opaque, landings) = Default::default();
        let (constants, routines) = (FxHashMap::from_iter([(0, Register::ZERO)]), zeroed());
        let (last_label, bytes, decoded) = (Code::NO_ROUTINE, 0, 0);
        let mut code = Code {
            ops,
            origins,
            decoded,
            exits,
            last_label,
            visits,
            changeable,
            opaque,
            landings,
            constants,
            routines,
            bytes,
        };
        // Label 0 is where timed routines return to.
        code.push(Op::other(Kind::Exit, Counts(0), &[]), 0, Purpose::EndOfInterrupt);
        code.push(Op::other(Kind::Return, Counts(0), &[]), 0, Purpose::Plain);
        code.routines[0] = Code::NO_ROUTINE << 4;
        code
    }

    /// Roughly how many bytes it takes.
    pub fn weight(&self) -> usize {
        let tables = self.visits.len() * size_of::<(u32, Visit)>()
            + self.changeable.len() * size_of::<Instruction>();
        self.ops.len() * size_of::<(Op, Origin)>() + 2 * tables + self.bytes
    }

    /// Whether it has to be thrown away before any more is translated.
    pub fn is_full(&self) -> bool {
        self.weight() > MOST_BYTES
            || self.constants.len() > Register::MOST_CONSTANTS - SPARE_CONSTANTS
    }

    /// The op at which the instruction at this address begins, if all is in its place.
    pub fn entry(&mut self, memory: &mut Memory, address: u32) -> Label {
        let is_dynamic = memory.is_dynamic(address);
        let changeable = is_dynamic.then(|| Instruction::decode(memory, address).ok()).flatten();
        let known = match &changeable {
            Some(instruction) => self.changeable.get(instruction).copied(),
            None => self.visits.get(&address).and_then(|visit| visit.entry),
        };
        known.unwrap_or_else(|| {
            let new = self.label();
            self.changeable.extend(changeable.map(|instruction| (instruction, new)));
            let start = if is_dynamic { Start::Changeable } else { Start::Onward };
            Trace::translate(self, memory, Context::at(address), start);
            new
        })
    }

    /// The routine at this packed address, if it has been called before and cannot change.
    #[inline(always)]
    pub fn known_routine(&self, packed: u16) -> Option<Routine> {
        let known = self.routines[usize::from(packed)];
        (known != 0).then_some(Routine { entry: known >> 4, locals: known as u8 & 15 })
    }

    pub fn routine(&mut self, memory: &mut Memory, packed: u16) -> Result<Routine, Trap> {
        if let Some(known) = self.known_routine(packed) {
            return Ok(known);
        }
        let address = memory.story().routine_address(packed);
        let header = Header::at(memory, address)?;
        let entry = if header.defaults == [0; 15] {
            self.entry(memory, header.body)
        } else {
            self.prologue(&header)
        };
        if !memory.is_dynamic(address) {
            self.routines[usize::from(packed)] = entry << 4 | u32::from(header.locals);
        }
        Ok(Routine { entry, locals: header.locals })
    }

    /// Gives the local variables without an argument their first values, and goes on to the body.
    fn prologue(&mut self, &Header { defaults, body, .. }: &Header) -> Label {
        let entry = self.end();
        for (number, value) in (1..16).zip(defaults).filter(|&(_, value)| value != 0) {
            let given = Interval { low: u16::from(number) * Counts::ARGUMENT, span: 0xff };
            let skip =
                Op::Guard { test: Test::within(Register::COUNTS, given), target: self.end() + 2 };
            let (register, sum) = (
                Register::variable(number).unwrap_or(Register::SINK),
                Value::constant(value).sum(),
            );
            self.push(skip, body, Purpose::Plain);
            self.push(
                Op::Data { access: Access::None, is_byte: false, register, sum, mask: u16::MAX },
                body,
                Purpose::Plain,
            );
        }
        self.label();
        self.guard(Test::ALWAYS, body, SideExit::Path(Context::at(body)));
        entry
    }

    fn is_opaque(&self, routine: u32) -> bool {
        self.opaque.contains(&routine)
    }

    /// The landing for a call that was restored.
    pub fn landing(&mut self, memory: &Memory, caller: Caller) -> Label {
        let new = self.end();
        let landing = *self.landings.entry(caller).or_insert(new);
        if landing == new {
            self.add_landing(memory, caller, None);
        }
        landing
    }

    /// `site` is the address of the call.
    fn add_landing(&mut self, memory: &Memory, caller: Caller, site: Option<u32>) {
        let mut context = Context::at(caller.address);
        context.from = site;
        let result = match caller.result.map(Register::variable) {
            None => Register::OUTCOME,
            // Only a damaged story has a variable that cannot be written.
            Some(Some(variable)) => memory.writable(variable).unwrap_or(Register::SINK),
            Some(None) => {
                context.held.push(Value::of(Register::temporary(0)));
                Register::temporary(0)
            }
        };
        let (landing, purpose) =
            (Op::other(Kind::Landing, Counts(0), &[result; 4]), Purpose::Landing(caller));
        match caller {
            Caller::INTERPRETER => self.push(landing, 0, purpose),
            _ => self.push_unlinked(
                landing,
                site.unwrap_or(caller.address),
                purpose,
                SideExit::Path(context),
            ),
        }
    }

    pub fn caller(&self, landing: Label) -> Caller {
        match self.origins.get(landing as usize) {
            Some(Origin { purpose: Purpose::Landing(caller), .. }) => *caller,
            _ => Caller::INTERPRETER,
        }
    }

    fn constant(&mut self, memory: &mut Memory, value: u16) -> Register {
        let fresh = Register::constant(self.constants.len());
        *self.constants.entry(value).or_insert_with(|| {
            memory.set(fresh, value);
            fresh
        })
    }

    /// The index of the next op.
    fn end(&self) -> Label {
        self.ops.len() as Label
    }

    /// The same, for something to jump to.
    fn label(&mut self) -> Label {
        self.last_label = self.end();
        self.last_label
    }

    fn push(&mut self, op: Op, address: u32, purpose: Purpose) {
        self.ops.push(op);
        self.origins.push(Origin { address, purpose });
    }
}
