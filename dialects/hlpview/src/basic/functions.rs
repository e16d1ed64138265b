//! BASIC's built-in functions. Positions count the console's codes from 0.

use std::ops::RangeInclusive;

use koine_core::{Fault, Host};

use super::number::Fixed;
use super::text;
use super::token::leading_number;
use super::value::{Value, check_length, fault, in_range};
use crate::syntax::console;

/// The console's π, which is cut like any other number.
const PI: f64 = 12867.0 / 4096.0;
/// Half of the smallest number. With it added, a cut rounds.
const ROUNDING: f64 = 0.5 / 4096.0;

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
    /// Worked out in floating point from up to two arguments, and cut.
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
            // The console does this one in single precision.
            "POW" => (Real(|x, y| (x as f32).powf(y.unwrap_or(1.0) as f32).into()), 2..=2),
            "SQR" => (Real(|x, _| x.sqrt()), 1..=1),
            // Drawing code that a set-up routine calls works out its tables with these.
            "ATAN" => (Real(|y, x| y.atan2(x.unwrap_or(1.0))), 1..=2),
            "COS" => (Real(|x, _| x.cos()), 1..=1),
            "DEG" => (Real(|x, _| x * 180.0 / PI), 1..=1),
            "EXP" => (Real(|x, _| x.exp()), 1..=1),
            "LOG" => (Real(|x, _| x.ln() + ROUNDING), 1..=1),
            "PI" => (Real(|_, _| PI), 0..=0),
            "RAD" => (Real(|x, _| x * PI / 180.0), 1..=1),
            "SIN" => (Real(|x, _| x.sin()), 1..=1),
            "TAN" => (Real(|x, _| x.tan()), 1..=1),
            _ => return None,
        })
    }

    pub fn apply(self, arguments: &[Value], host: &mut dyn Host) -> Result<Value, Fault> {
        use Function::*;
        let count = |count| Value::Number(Fixed::count(count));
        Ok(match (self, arguments) {
            (Abs, [x]) => Fixed(x.number()?.0.wrapping_abs()).into(),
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
                in_range(Fixed::cut(result))?
            }
            (Str, [x]) => x.number()?.to_string().as_str().into(),
            (Val, [text]) => in_range(number_in(text.text()?))?,
            (Hex, [x]) => format!("{:X}", x.number()?.floor() & 0xF_FFFF).as_str().into(),
            (Hex, [x, width]) => hex(x.number()?.floor(), width.natural()?)?.as_str().into(),
            (Asc, [text]) => {
                let first = text.text()?.chars().next();
                count(console::code(first.ok_or_else(|| fault("ASC needs a character"))?) as usize)
            }
            (Chr, [code]) => {
                let character = console::character(code.natural()? as u32);
                let character = character.ok_or_else(|| fault("no character has that code"))?;
                character.to_string().as_str().into()
            }
            (Len, [text]) => count(text::length(text.text()?)),
            (Left, [text, length]) => part(text, 0, length.natural()?)?,
            (Right, [text, length]) => {
                let length = length.natural()?;
                part(text, text::length(text.text()?).saturating_sub(length), length)?
            }
            (Mid, [text, start, length]) => part(text, start.natural()?, length.natural()?)?,
            (Instr, [text, wanted]) => position(text, 0, wanted)?,
            (Instr, [start @ Value::Number(_), text, wanted] | [text, wanted, start]) => {
                position(text, start.natural()?, wanted)?
            }
            (Subst, [text, start, length, new]) => {
                let (text, start) = (text.text()?, start.natural()?);
                let after = text::part(text, start + length.natural()?..usize::MAX);
                let joined = [&text::part(text, 0..start), &**new.text()?, &after].concat();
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

fn part(text: &Value, start: usize, length: usize) -> Result<Value, Fault> {
    Ok(Value::Text(text::part(text.text()?, start..start + length).into()))
}

fn position(text: &Value, start: usize, wanted: &Value) -> Result<Value, Fault> {
    let found = text::find(text.text()?, start, wanted.text()?);
    in_range(found.map_or(Fixed::whole(-1), |position| Some(Fixed::count(position))))
}

/// Exactly so many digits, in two's complement.
fn hex(number: i32, width: usize) -> Result<String, Fault> {
    let values = (1..=5).contains(&width).then(|| 1 << (4 * width));
    let values = values.ok_or_else(|| fault("out of range: HEX$ gives 1 to 5 digits"))?;
    match (-values / 2..values).contains(&number) {
        true => Ok(format!("{:0width$X}", number & (values - 1))),
        false => Err(fault(format!("out of range: {number} does not fit in {width} hex digits"))),
    }
}
