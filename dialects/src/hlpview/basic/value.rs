//! Values, and the operators on them.

use std::cmp::Ordering;
use std::sync::Arc;

use koine_core::Fault;
use koine_core::story::Span;

use super::number::Fixed;
use super::program::{Binary, Unary};

const STRING_BYTES: usize = 64 << 10;

#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    Number(Fixed),
    Text(Arc<str>),
}

/// A fault whose position the interpreter fills in.
pub fn fault(message: impl Into<String>) -> Fault {
    Fault::new(message, Span::default())
}

/// Refuses a string of this many bytes before it is made, if it is too long.
pub fn check_length(bytes: usize) -> Result<(), Fault> {
    match bytes {
        0..=STRING_BYTES => Ok(()),
        _ => Err(fault("a string is longer than the limit of 64 KiB")),
    }
}

pub fn in_range(number: Option<Fixed>) -> Result<Value, Fault> {
    number.map(Value::Number).ok_or_else(|| fault("overflow: a number must stay within ±524287"))
}

impl From<&str> for Value {
    fn from(text: &str) -> Self {
        Value::Text(text.into())
    }
}

impl From<Fixed> for Value {
    fn from(number: Fixed) -> Self {
        Value::Number(number)
    }
}

impl Value {
    pub fn number(&self) -> Result<Fixed, Fault> {
        match self {
            Value::Number(number) => Ok(*number),
            Value::Text(_) => Err(fault("type mismatch: this needs a number, not a string")),
        }
    }

    pub fn text(&self) -> Result<&Arc<str>, Fault> {
        match self {
            Value::Text(text) => Ok(text),
            Value::Number(_) => Err(fault("type mismatch: this needs a string, not a number")),
        }
    }

    /// A position, a count or a size.
    pub fn natural(&self) -> Result<usize, Fault> {
        let number = self.number()?;
        let natural = number.floor().try_into();
        natural.map_err(|_| fault(format!("out of range: {number} is below 0")))
    }

    pub fn bytes(&self) -> usize {
        match self {
            Value::Number(_) => 0,
            Value::Text(text) => text.len(),
        }
    }

    pub fn unary(&self, operator: Unary) -> Result<Value, Fault> {
        let number = self.number()?;
        in_range(match operator {
            Unary::Negate => Fixed::ZERO.minus(number),
            Unary::IsZero => Some((!number.is_true()).into()),
            Unary::Complement => Fixed::whole((!number.floor()).into()),
        })
    }

    pub fn binary(&self, operator: Binary, right: &Value) -> Result<Value, Fault> {
        let compare = |holds: fn(Ordering) -> bool| {
            let ordering = match self {
                Value::Number(left) => left.cmp(&right.number()?),
                Value::Text(left) => left.cmp(right.text()?),
            };
            Ok(Value::Number(holds(ordering).into()))
        };
        let arithmetic = |apply: fn(Fixed, Fixed) -> Option<Fixed>| {
            in_range(apply(self.number()?, right.number()?))
        };
        match (operator, self) {
            (Binary::Equal, _) => compare(Ordering::is_eq),
            (Binary::Unequal, _) => compare(Ordering::is_ne),
            (Binary::Less, _) => compare(Ordering::is_lt),
            (Binary::AtMost, _) => compare(Ordering::is_le),
            (Binary::Greater, _) => compare(Ordering::is_gt),
            (Binary::AtLeast, _) => compare(Ordering::is_ge),
            (Binary::Plus, Value::Text(left)) => {
                check_length(left.len() + right.bytes())?;
                Ok(Value::Text([&**left, right.text()?].concat().into()))
            }
            (Binary::Times, Value::Text(left)) => {
                let times = right.number()?.floor().try_into().unwrap_or(0);
                check_length(left.len().saturating_mul(times))?;
                Ok(Value::Text(left.repeat(times).into()))
            }
            (Binary::Over | Binary::Remainder, _) if !right.number()?.is_true() => {
                Err(fault("division by zero"))
            }
            (Binary::Plus, _) => arithmetic(Fixed::plus),
            (Binary::Minus, _) => arithmetic(Fixed::minus),
            (Binary::Times, _) => arithmetic(Fixed::times),
            (Binary::Over, _) => arithmetic(Fixed::over),
            (Binary::Remainder, _) => arithmetic(Fixed::remainder),
            (Binary::And, _) => arithmetic(|a, b| Fixed::whole((a.floor() & b.floor()).into())),
            (Binary::Or, _) => arithmetic(|a, b| Fixed::whole((a.floor() | b.floor()).into())),
            (Binary::Xor, _) => arithmetic(|a, b| Fixed::whole((a.floor() ^ b.floor()).into())),
        }
    }
}
