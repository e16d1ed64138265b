//! Petit Computer's one kind of number.

use std::fmt;

use super::program::{Binary, Unary};

const FRACTION_BITS: u32 = 12;
const ONE: i32 = 1 << FRACTION_BITS;

/// A fixed-point number: 20 bits of whole number and 12 of fraction.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Fixed(pub i32);

impl Fixed {
    pub const ZERO: Fixed = Fixed(0);
    pub const ONE: Fixed = Fixed(ONE);

    /// `None` if it does not fit, here and below.
    pub fn whole(number: i64) -> Option<Fixed> {
        Fixed::from_raw(number.checked_mul(ONE.into())?)
    }

    /// A position, a length or a code, all of which fit.
    pub fn count(number: usize) -> Fixed {
        i64::try_from(number).ok().and_then(Fixed::whole).unwrap_or(Fixed(i32::MAX))
    }

    /// Twenty bits in two's complement, so that `&HFFFFF` is -1.
    pub fn from_bits(bits: u32) -> Option<Fixed> {
        (bits < 1 << 20).then(|| Fixed((bits << FRACTION_BITS).cast_signed()))
    }

    /// The largest that is not above the number.
    pub fn cut(number: f64) -> Option<Fixed> {
        let raw = (number * f64::from(ONE)).floor();
        raw.is_finite().then_some(raw as i64).and_then(Fixed::from_raw)
    }

    fn from_raw(raw: i64) -> Option<Fixed> {
        raw.try_into().ok().map(Fixed)
    }

    pub fn real(self) -> f64 {
        f64::from(self.0) / f64::from(ONE)
    }

    pub fn floor(self) -> i32 {
        self.0 >> FRACTION_BITS
    }

    pub fn is_true(self) -> bool {
        self.0 != 0
    }

    pub fn plus(self, other: Fixed) -> Option<Fixed> {
        self.0.checked_add(other.0).map(Fixed)
    }

    pub fn minus(self, other: Fixed) -> Option<Fixed> {
        self.0.checked_sub(other.0).map(Fixed)
    }

    pub fn unary(self, operator: Unary) -> Option<Fixed> {
        match operator {
            Unary::Negate => Fixed::ZERO.minus(self),
            Unary::IsZero => Some((!self.is_true()).into()),
            Unary::Complement => Fixed::whole((!self.floor()).into()),
        }
    }

    /// Also `None` for a division by zero.
    #[inline(always)]
    pub fn binary(self, operator: Binary, other: Fixed) -> Option<Fixed> {
        let (left, right) = (i64::from(self.0), i64::from(other.0));
        match operator {
            Binary::Plus => self.plus(other),
            Binary::Minus => self.minus(other),
            Binary::Times => Fixed::from_raw((left * right) >> FRACTION_BITS),
            Binary::Over => Fixed::from_raw((left << FRACTION_BITS).checked_div(right)?),
            Binary::Remainder => Fixed::from_raw(left.checked_rem(right)?),
            Binary::And => Some(Fixed(self.0 & other.0 & -ONE)),
            Binary::Or => Some(Fixed((self.0 | other.0) & -ONE)),
            Binary::Xor => Some(Fixed((self.0 ^ other.0) & -ONE)),
            Binary::Equal => Some((left == right).into()),
            Binary::Unequal => Some((left != right).into()),
            Binary::Less => Some((left < right).into()),
            Binary::AtMost => Some((left <= right).into()),
            Binary::Greater => Some((left > right).into()),
            Binary::AtLeast => Some((left >= right).into()),
        }
    }
}

impl From<bool> for Fixed {
    fn from(truth: bool) -> Self {
        if truth { Fixed::ONE } else { Fixed::ZERO }
    }
}

/// As `STR$` shows it: rounded to three decimals, with no trailing zeros.
impl fmt::Display for Fixed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.0 % ONE == 0 {
            return self.floor().fmt(f);
        }
        let thousandths = (i64::from(self.0).abs() * 1000 + i64::from(ONE / 2)) >> FRACTION_BITS;
        let sign = if self.0 < 0 && thousandths > 0 { "-" } else { "" };
        write!(f, "{sign}{}", thousandths / 1000)?;
        match thousandths % 1000 {
            0 => Ok(()),
            decimals => write!(f, ".{}", format!("{decimals:03}").trim_end_matches('0')),
        }
    }
}
