//! The ops for each instruction.

use arrayvec::ArrayVec;

use super::branches::Condition;
use super::context::Value;
use super::instruction::{Instruction, Operand};
use super::trace::{Flow, Trace};
use super::values::with_constant;
use super::{Continuation, Counts, Destination, Interval, Kind, Opcode, Purpose, displaced};
use crate::memory::Register;
use crate::objects::{Field, Relative};
use crate::trap::Trap;

impl Trace<'_> {
    pub(super) fn select(&mut self, it: &Instruction) -> Result<Flow, Trap> {
        use Opcode::*;
        if it.needs_frame() || self.outgrows_call(it) {
            self.settle();
        }
        let operands = ArrayVec::<_, 8>::from_iter(it.operands.iter().map(|&it| self.operand(it)));
        let [a, b, c] =
            std::array::from_fn(|index| *operands.get(index).unwrap_or(&Value::constant(0)));
        let objects = self.memory.objects;
        let mut conditions = ArrayVec::<Condition, 3>::new();
        match it.opcode {
            _ if it.needs_frame() => return self.service(it, &operands),
            Nop | BufferMode | SoundEffect => {}
            Add => self.add(it.result, a, b)?,
            Sub => self.add(it.result, a, b.times(u16::MAX))?,
            Not => self.assign(it.result, a.times(u16::MAX).plus(u16::MAX))?,
            Mul if let Some((value, factor)) = with_constant(a, b) => {
                self.assign(it.result, value.times(factor))?;
            }
            And => _ = self.and(it.result, a, b)?,
            Loadw | Loadb => {
                let sum = self.sum(a, b.times(if it.opcode == Loadw { 2 } else { 1 }));
                self.load(it.result, sum, it.opcode == Loadb, u16::MAX)?;
            }
            Storew | Storeb => {
                let sum = self.sum(a, b.times(if it.opcode == Storew { 2 } else { 1 }));
                self.store(sum, it.opcode == Storeb, c);
            }
            Push => self.assign(Some(0), a)?,
            Pop => _ = self.pop(),
            Inc | Dec | IncChk | DecChk | Load | Store | Pull => {
                conditions.extend(self.by_reference(it, a.offset as u8, b)?);
            }
            Je => conditions
                .extend(operands.iter().skip(1).take(3).map(|&other| self.equal(a, other))),
            Jz | Piracy => conditions.push(self.equal(a, Value::constant(0))),
            Jl => conditions.push(self.less(a, b)),
            Jg => conditions.push(self.less(b, a)),
            Test => {
                let shared = self.and(None, a, b)?;
                conditions.push(self.equal(shared, b));
            }
            CheckArgCount => {
                let counts = self.inlined_local(0).map_or(Value::of(Register::COUNTS), |it| *it);
                conditions.push(self.less(counts, a.times(Counts::ARGUMENT)).negated());
            }
            Jin => {
                let parent = self.relative(None, a, Relative::Parent)?;
                conditions.push(self.equal(parent, b));
            }
            GetParent => _ = self.relative(it.result, a, Relative::Parent)?,
            GetSibling | GetChild => {
                let which = if it.opcode == GetChild { Relative::Child } else { Relative::Sibling };
                let relative = self.relative(it.result, a, which)?;
                conditions.push(self.is_set(relative));
            }
            TestAttr => {
                let field = b.as_constant().and_then(|attribute| objects.attribute(attribute));
                let bit = self.field(None, &[a, b], field, Kind::Has)?;
                conditions.push(self.is_set(bit));
            }
            SetAttr | ClearAttr => {
                self.touch_memory();
                self.apply(
                    if it.opcode == SetAttr { Kind::Give } else { Kind::Deprive },
                    None,
                    &[a, b],
                )?;
            }
            Call => return self.call(it, &operands),
            Jump => return self.go(Destination::Address(displaced(it.next, a.offset as i16))),
            Ret => return self.ret(a),
            Rtrue | Rfalse => return self.go(Destination::Return(it.opcode == Rtrue)),
            RetPopped => {
                let value = self.operand(Operand::Variable(0));
                return self.ret(value);
            }
            opcode => match counterpart(opcode) {
                Some(kind) => _ = self.apply(kind, it.result, &[a, b])?,
                None => return self.service(it, &operands),
            },
        }
        self.branch(it, &conditions)
    }

    /// Leaves an instruction to the outer loop.
    fn service(&mut self, it: &Instruction, operands: &[Value]) -> Result<Flow, Trap> {
        let registers =
            ArrayVec::<_, 4>::from_iter(operands.iter().take(4).map(|&it| self.register(it)));
        let then = match it.opcode {
            Opcode::Print | Opcode::PrintRet => Continuation::Next(it.tail),
            _ => it.continuation(),
        };
        if it.opcode == Opcode::Jump || it.opcode.goes_on_by_itself() {
            self.exit(&registers, Purpose::Service(it.opcode, Register::SINK, then));
            return Ok(Flow::Ends);
        }
        // Any service may write to memory, and one that names a variable to that.
        self.touch_memory();
        self.evict(|own| own.is_local() && it.opcode.names_variable());
        let result = self.destination(it.result)?;
        self.exit(&registers, Purpose::Service(it.opcode, result, then));
        if it.opcode == Opcode::PrintRet {
            return self.go(Destination::Return(true));
        }
        self.context.forget(|it| it == Register::OUTCOME);
        let is_taken = self.is_set(Value::of(Register::OUTCOME));
        self.branch(it, &[is_taken])
    }

    /// An instruction whose first operand names a variable, here one that is not the stack.
    fn by_reference(
        &mut self,
        it: &Instruction,
        number: u8,
        value: Value,
    ) -> Result<Option<Condition>, Trap> {
        let old = self.operand(Operand::Variable(number));
        match it.opcode {
            Opcode::Store => self.assign(Some(number), value)?,
            Opcode::Load => self.assign(it.result, old)?,
            Opcode::Pull => {
                let top = self.operand(Operand::Variable(0));
                self.assign(Some(number), top)?;
            }
            opcode => {
                // The bound is read before the variable changes.
                let is_same = Some(value.register) == Register::variable(number);
                let bound = if is_same { self.copy(value) } else { value };
                let is_up = matches!(opcode, Opcode::Inc | Opcode::IncChk);
                self.assign(Some(number), old.plus(if is_up { 1 } else { u16::MAX }))?;
                let new = self.operand(Operand::Variable(number));
                let (left, right) = if is_up { (bound, new) } else { (new, bound) };
                return Ok(it.branch.map(|_| self.less(left, right)));
            }
        }
        Ok(None)
    }

    fn relative(
        &mut self,
        variable: Option<u8>,
        object: Value,
        which: Relative,
    ) -> Result<Value, Trap> {
        let kind = match which {
            Relative::Parent => Kind::Parent,
            Relative::Sibling => Kind::Sibling,
            Relative::Child => Kind::Child,
        };
        self.field(variable, &[object], Some(self.memory.objects.link(which)), kind)
    }

    /// Reads a field of the first operand's object: straight from memory if that cannot be 0, and
    /// otherwise with an op of this kind.
    fn field(
        &mut self,
        variable: Option<u8>,
        operands: &[Value],
        field: Option<Field>,
        kind: Kind,
    ) -> Result<Value, Trap> {
        let object = operands[0];
        match field.filter(|_| !self.context.interval(object).meets(Interval::only(0))) {
            Some(Field { origin, stride, is_byte, mask }) => {
                self.load(variable, object.times(stride).plus(origin).sum(), is_byte, mask)
            }
            None => self.apply(kind, variable, operands),
        }
    }
}

/// The op that does just what the instruction does.
fn counterpart(opcode: Opcode) -> Option<Kind> {
    Some(match opcode {
        Opcode::Mul => Kind::Multiply,
        Opcode::Div => Kind::Divide,
        Opcode::Mod => Kind::Remainder,
        Opcode::Or => Kind::Or,
        Opcode::LogShift => Kind::LogicalShift,
        Opcode::ArtShift => Kind::ArithmeticShift,
        Opcode::GetProp => Kind::Property,
        Opcode::GetPropAddr => Kind::PropertyAddress,
        Opcode::GetPropLen => Kind::PropertyLength,
        _ => return None,
    })
}
