//! Ways to write a number.

use serde::{Deserialize, Serialize};

/// A way to write a number. The words are German.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Numeral {
    /// `7`
    Digits,
    /// `07`: padded with a zero to two digits.
    TwoDigits,
    /// `sieben`, or digits outside 0 to 100.
    Cardinal,
    /// `siebte`, or digits and a full stop outside 0 to 100.
    Ordinal,
    /// `VII`, or digits outside 1 to 3999.
    Roman,
    /// `g`, or `?` outside 1 to 26.
    Letter,
}

impl Numeral {
    /// The number, written this way.
    pub fn spell(self, n: i32) -> String {
        match (self, u16::try_from(n)) {
            (Self::TwoDigits, _) => format!("{n:02}"),
            (Self::Cardinal, Ok(n @ 0..=100)) => cardinal(n.into()),
            (Self::Ordinal, Ok(n @ 0..=100)) => ordinal(n.into()),
            (Self::Ordinal, _) => format!("{n}."),
            (Self::Roman, Ok(n @ 1..=3999)) => roman(n.into()),
            (Self::Letter, Ok(n @ 1..=26)) => char::from(b'a' + n as u8 - 1).into(),
            (Self::Letter, _) => "?".to_owned(),
            (Self::Digits | Self::Cardinal | Self::Roman, _) => n.to_string(),
        }
    }
}

#[rustfmt::skip]
const BELOW_TWENTY: [&str; 20] = [
    "null", "eins", "zwei", "drei", "vier", "fünf", "sechs", "sieben", "acht", "neun", "zehn",
    "elf", "zwölf", "dreizehn", "vierzehn", "fünfzehn", "sechzehn", "siebzehn", "achtzehn",
    "neunzehn",
];

#[rustfmt::skip]
const TENS_FROM_TWENTY: [&str; 9] = [
    "zwanzig", "dreißig", "vierzig", "fünfzig", "sechzig", "siebzig", "achtzig", "neunzig",
    "hundert",
];

fn cardinal(n: usize) -> String {
    if let Some(&word) = BELOW_TWENTY.get(n) {
        return word.to_owned();
    }
    let tens = TENS_FROM_TWENTY[n / 10 - 2];
    match n % 10 {
        0 => tens.to_owned(),
        1 => format!("einund{tens}"),
        units => format!("{}und{tens}", BELOW_TWENTY[units]),
    }
}

fn ordinal(n: usize) -> String {
    match n {
        1 => "erste".to_owned(),
        3 => "dritte".to_owned(),
        7 => "siebte".to_owned(),
        8 => "achte".to_owned(),
        ..20 => cardinal(n) + "te",
        _ => cardinal(n) + "ste",
    }
}

fn roman(mut n: usize) -> String {
    #[rustfmt::skip]
    const SIGNS: [(usize, &str); 13] = [
        (1000, "M"), (900, "CM"), (500, "D"), (400, "CD"), (100, "C"), (90, "XC"), (50, "L"),
        (40, "XL"), (10, "X"), (9, "IX"), (5, "V"), (4, "IV"), (1, "I"),
    ];
    let mut out = String::new();
    for (value, sign) in SIGNS {
        out.extend(std::iter::repeat_n(sign, n / value));
        n %= value;
    }
    out
}
