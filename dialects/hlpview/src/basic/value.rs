//! Values, and the operators on them.

use std::sync::Arc;

use koine_core::Fault;
use koine_core::story::Span;

use super::number::Fixed;
use super::program::{Binary, Unary};
use super::text;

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
        in_range(self.number()?.unary(operator))
    }

    pub fn binary(&self, operator: Binary, right: &Value) -> Result<Value, Fault> {
        use Binary::{AtLeast, AtMost, Equal, Greater, Less, Unequal};
        match (operator, self) {
            (Binary::Plus, Value::Text(left)) => {
                check_length(left.len() + right.bytes())?;
                Ok(Value::Text(match right.text()? {
                    right if left.is_empty() => right.clone(),
                    right => [&**left, right].concat().into(),
                }))
            }
            (Binary::Times, Value::Text(left)) => {
                let times = right.number()?.floor().try_into().unwrap_or(0);
                check_length(left.len().saturating_mul(times))?;
                Ok(Value::Text(left.repeat(times).into()))
            }
            (Equal | Unequal | Less | AtMost | Greater | AtLeast, Value::Text(left)) => {
                let order = Fixed(text::compare(left, right.text()?) as i32);
                in_range(order.binary(operator, Fixed::ZERO))
            }
            (Binary::Over | Binary::Remainder, _) if !right.number()?.is_true() => {
                Err(fault("division by zero"))
            }
            _ => in_range(self.number()?.binary(operator, right.number()?)),
        }
    }
}
