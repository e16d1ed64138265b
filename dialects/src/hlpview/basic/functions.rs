//! BASIC's built-in functions. Positions count characters from 0.

use std::ops::RangeInclusive;

use koine_core::{Fault, Host};

use super::number::Fixed;
use super::token::leading_number;
use super::value::{Value, check_length, fault, in_range};
use crate::hlpview::console;

#[derive(Clone, Copy, Debug)]
pub enum Function {
    Abs,
    Asc,
    Chr,
    Floor,
    Hex,
    Instr,
    Left,
    Len,
    Mid,
    Right,
    Rnd,
    Sgn,
    Str,
    Subst,
    Val,
    /// Worked out in floating point from up to two arguments, and rounded.
    Real(fn(f64, Option<f64>) -> f64),
}

impl Function {
    /// The function, and how many arguments it takes.
    pub fn named(name: &str) -> Option<(Function, RangeInclusive<usize>)> {
        use Function::*;
        Some(match name {
            "ABS" => (Abs, 1..=1),
            "ASC" => (Asc, 1..=1),
            "CHR$" => (Chr, 1..=1),
            "FLOOR" => (Floor, 1..=1),
            "HEX$" => (Hex, 1..=2),
            "INSTR" => (Instr, 2..=3),
            "LEFT$" => (Left, 2..=2),
            "LEN" => (Len, 1..=1),
            "MID$" => (Mid, 3..=3),
            "RIGHT$" => (Right, 2..=2),
            "RND" => (Rnd, 1..=1),
            "SGN" => (Sgn, 1..=1),
            "STR$" => (Str, 1..=1),
            "SUBST$" => (Subst, 4..=4),
            "VAL" => (Val, 1..=1),
            "POW" => (Real(|x, y| x.powf(y.unwrap_or(1.0))), 2..=2),
            "SQR" => (Real(|x, _| x.sqrt()), 1..=1),
            // Drawing code that a set-up routine calls works out its tables with these.
            "ATAN" => (Real(|y, x| y.atan2(x.unwrap_or(1.0))), 1..=2),
            "COS" => (Real(|x, _| x.cos()), 1..=1),
            "DEG" => (Real(|x, _| x.to_degrees()), 1..=1),
            "EXP" => (Real(|x, _| x.exp()), 1..=1),
            "LOG" => (Real(|x, _| x.ln()), 1..=1),
            "PI" => (Real(|_, _| std::f64::consts::PI), 0..=0),
            "RAD" => (Real(|x, _| x.to_radians()), 1..=1),
            "SIN" => (Real(|x, _| x.sin()), 1..=1),
            "TAN" => (Real(|x, _| x.tan()), 1..=1),
            _ => return None,
        })
    }

    pub fn apply(self, arguments: &[Value], host: &mut dyn Host) -> Result<Value, Fault> {
        use Function::*;
        let count = |count| Value::Number(Fixed::count(count));
        Ok(match (self, arguments) {
            (Abs, [x]) => in_range(x.number()?.0.checked_abs().map(Fixed))?,
            (Floor, [x]) => in_range(Fixed::whole(x.number()?.floor().into()))?,
            (Sgn, [x]) => in_range(Fixed::whole(x.number()?.0.signum().into()))?,
            (Rnd, [sides]) => match sides.natural()? {
                0 | 1 => count(0),
                sides => count(host.roll(sides as u32) as usize),
            },
            (Real(function), _) => {
                let real = |index| arguments.get(index).map(Value::number).transpose();
                let (x, y) = (real(0)?.unwrap_or_default(), real(1)?);
                let result = function(x.real(), y.map(Fixed::real));
                if result.is_nan() {
                    return Err(fault(format!("out of range: the function has no value at {x}")));
                }
                in_range(Fixed::nearest(result))?
            }
            (Str, [x]) => x.number()?.to_string().as_str().into(),
            (Val, [text]) => in_range(number_in(text.text()?))?,
            (Hex, [x, width @ ..]) => {
                let width = width.first().map_or(Ok(0), Value::natural)?.min(5);
                format!("{:0width$X}", x.number()?.floor() & 0xF_FFFF).as_str().into()
            }
            (Asc, [text]) => count(text.text()?.chars().next().map_or(0, console::code) as usize),
            (Chr, [code]) => {
                let character = console::character(code.natural()? as u32);
                let character = character.ok_or_else(|| fault("no character has that code"))?;
                character.to_string().as_str().into()
            }
            (Len, [text]) => count(text.text()?.chars().count()),
            (Left, [text, length]) => split(text.text()?, length.natural()?).0.into(),
            (Right, [text, length]) => {
                let text = text.text()?;
                split(text, text.chars().count().saturating_sub(length.natural()?)).1.into()
            }
            (Mid, [text, start, length]) => {
                split(split(text.text()?, start.natural()?).1, length.natural()?).0.into()
            }
            (Instr, [start @ .., text, part]) => {
                let start = start.first().map_or(Ok(0), Value::natural)?;
                let (skipped, rest) = split(text.text()?, start);
                match rest.split_once(&**part.text()?) {
                    Some((before, _)) => count(skipped.chars().count() + before.chars().count()),
                    None => in_range(Fixed::whole(-1))?,
                }
            }
            (Subst, [text, start, length, new]) => {
                let (before, rest) = split(text.text()?, start.natural()?);
                let joined = [before, new.text()?, split(rest, length.natural()?).1].concat();
                check_length(joined.len())?;
                joined.as_str().into()
            }
            _ => return Err(fault("the function has the wrong number of arguments")),
        })
    }
}

/// The number that a text begins with, else 0. `None` if it is too large.
pub fn number_in(text: &str) -> Option<Fixed> {
    leading_number(text).map_or(Some(Fixed::ZERO), |(number, _)| number)
}

fn split(text: &str, characters: usize) -> (&str, &str) {
    text.split_at(text.char_indices().nth(characters).map_or(text.len(), |(offset, _)| offset))
}
