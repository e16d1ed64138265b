//! The layout of a `.PTC` file: a header with a name and a checksum, then one resource.
//!
//! A resource begins with a tag that says its kind. A program may have others packed after it.

use md5::{Digest, Md5};
use nom::bytes::complete::take;
use nom::multi::length_data;
use nom::number::complete::le_u32;
use nom::{IResult, Parser};

const MAGIC: &[u8] = b"PX01";
const HEADER_BYTES: usize = 36;
const TAG_BYTES: usize = 12;
/// How every tag begins. Tools that unpack QR codes write the resource without a header.
const TAG_PREFIX: &[u8] = b"PETC0";
/// The two words in which a program says what is packed with it.
const MASK_BYTES: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Program,
    Picture,
    Palette,
    Characters,
    Screen,
    Memory,
}

/// What a package can hold, in the order of its mask's bits, with the number of banks in a row.
const BANKS: [(Kind, usize); 9] = [
    (Kind::Characters, 13),
    (Kind::Palette, 3),
    (Kind::Screen, 2),
    (Kind::Picture, 4),
    (Kind::Memory, 1),
    (Kind::Characters, 9),
    (Kind::Palette, 3),
    (Kind::Screen, 2),
    (Kind::Characters, 8),
];

/// A place in the console's memory that a package fills, by its bit in the mask.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bank(u8);

impl Bank {
    /// `GRP0` to `GRP3`.
    pub const PAGES: [Bank; 4] = [Bank(18), Bank(19), Bank(20), Bank(21)];
    /// `COL2L` and `COL2U`, which colour the pictures of the lower and the upper screen.
    pub const PAGE_PALETTES: [Bank; 2] = [Bank(34), Bank(15)];
}

/// Why a file is no export that can be used. Each reads on from the file's name.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum Damage {
    #[error("is empty")]
    Empty,
    #[error("is no export of Petit Computer: it does not begin with PX01")]
    NoExport,
    #[error("is cut short: it has {has} of its {needs} bytes")]
    CutShort { has: usize, needs: u64 },
    #[error("is cut short, inside {0}")]
    EndsIn(&'static str),
    #[error("is damaged: its content does not match its checksum")]
    Checksum,
    #[error("holds `{0}`, which is no resource of Petit Computer mkII")]
    UnknownTag(String),
    #[error("is damaged: what is packed with the program is not what it lists")]
    Package,
}

#[derive(Debug)]
pub struct Export<'a> {
    /// The name that it had on the console, unless the header has none that the console allows.
    pub name: Option<&'a str>,
    pub kind: Kind,
    /// A program's text, or else all the bytes that its kind has.
    pub data: &'a [u8],
    /// What is packed with a program.
    pub package: Vec<(Bank, &'a [u8])>,
}

impl Kind {
    fn of_tag(tag: &[u8]) -> Option<Kind> {
        Some(match tag {
            b"PETC0300RPRG" => Kind::Program,
            b"PETC0100RGRP" => Kind::Picture,
            b"PETC0100RCOL" => Kind::Palette,
            b"PETC0100RCHR" => Kind::Characters,
            b"PETC0100RSCR" => Kind::Screen,
            b"PETC0200RMEM" => Kind::Memory,
            _ => return None,
        })
    }

    /// What a file says it is, whether or not it is whole.
    pub fn of_file(bytes: &[u8]) -> Option<Kind> {
        let start = if bytes.starts_with(MAGIC) { HEADER_BYTES } else { 0 };
        Kind::of_tag(bytes.get(start..start + TAG_BYTES)?)
    }

    /// `None` for a program, which states its own length.
    fn size(self) -> Option<usize> {
        match self {
            Kind::Program => None,
            Kind::Picture => Some(256 * 192),
            Kind::Palette => Some(512),
            Kind::Characters | Kind::Screen => Some(8192),
            Kind::Memory => Some(516),
        }
    }

    pub fn description(self) -> &'static str {
        match self {
            Kind::Program => "a program",
            Kind::Picture => "a picture",
            Kind::Palette => "a palette",
            Kind::Characters => "a bank of characters",
            Kind::Screen => "a background screen",
            Kind::Memory => "a saved MEM$",
        }
    }
}

/// Whether a file that begins so comes from the console.
pub fn is_export(opening: &[u8]) -> bool {
    opening.starts_with(MAGIC) || opening.starts_with(TAG_PREFIX)
}

impl<'a> Export<'a> {
    pub fn parse(file: &'a [u8]) -> Result<Export<'a>, Damage> {
        if file.is_empty() {
            return Err(Damage::Empty);
        }
        if file.starts_with(TAG_PREFIX) {
            return Export::resource(file);
        }
        if !file.starts_with(MAGIC) {
            return Err(Damage::NoExport);
        }
        // The kind's number is passed over, since the tag says the same and is under the checksum.
        let header = (take(MAGIC.len()), le_u32, le_u32, take(8usize), take(16usize));
        let (rest, (_, length, _, name, sum)) = field(file, header, "its header")?;
        // Some tools miscount the length, and some fill the file up. The checksum settles it.
        let stated = rest.get(..length as usize);
        let Some(body) = stated.into_iter().chain([rest]).find(|body| has_checksum(body, sum))
        else {
            let needs = HEADER_BYTES as u64 + u64::from(length);
            let cut = Damage::CutShort { has: file.len(), needs };
            return Err(stated.map_or(cut, |_| Damage::Checksum));
        };
        let name = name.split(|&byte| byte == 0).next().and_then(|it| str::from_utf8(it).ok());
        let is_allowed = |name: &&str| {
            !name.is_empty() && name.chars().all(|it| it.is_ascii_alphanumeric() || it == '_')
        };
        Ok(Export { name: name.filter(is_allowed), ..Export::resource(body)? })
    }

    fn resource(body: &'a [u8]) -> Result<Export<'a>, Damage> {
        let (rest, tag) = field(body, take(TAG_BYTES), "its header")?;
        let kind =
            Kind::of_tag(tag).ok_or_else(|| Damage::UnknownTag(tag.escape_ascii().to_string()))?;
        let (data, package) = match kind.size() {
            Some(size) => (field(rest, take(size), kind.description())?.1, Vec::new()),
            None => {
                let (packed, (mask, text)) = program(rest)?;
                (text, package(mask, packed)?)
            }
        };
        Ok(Export { name: None, kind, data, package })
    }
}

fn field<'a, P>(input: &'a [u8], mut parser: P, part: &'static str) -> Parsed<'a, P::Output>
where
    P: Parser<&'a [u8], Error = ()>,
{
    let parsed: IResult<_, _, ()> = parser.parse(input);
    parsed.map_err(|_| Damage::EndsIn(part))
}

/// What is left of the input, and what was read.
type Parsed<'a, T> = Result<(&'a [u8], T), Damage>;

/// A program's mask and text. What follows begins at a multiple of four bytes.
fn program(input: &[u8]) -> Parsed<'_, (u64, &[u8])> {
    let (rest, (high, low, text)) =
        field(input, (le_u32, le_u32, length_data(le_u32)), "the program's text")?;
    let padding = text.len().next_multiple_of(4) - text.len();
    Ok((rest.get(padding..).unwrap_or_default(), (u64::from(high) << 32 | u64::from(low), text)))
}

fn package(mask: u64, mut rest: &[u8]) -> Result<Vec<(Bank, &[u8])>, Damage> {
    let kinds = BANKS.into_iter().flat_map(|(kind, count)| std::iter::repeat_n(kind, count));
    let mut package = Vec::new();
    for (bit, kind) in (0..).zip(kinds).filter(|(bit, _)| mask >> bit & 1 == 1) {
        let resource = (take(TAG_BYTES), take(kind.size().unwrap_or(0)));
        let (after, (tag, data)) = field(rest, resource, "what is packed with the program")?;
        if Kind::of_tag(tag) != Some(kind) {
            return Err(Damage::Package);
        }
        package.push((Bank(bit), data));
        rest = after;
    }
    if package.len() == mask.count_ones() as usize { Ok(package) } else { Err(Damage::Package) }
}

fn has_checksum(body: &[u8], sum: &[u8]) -> bool {
    let salted = || Md5::new_with_prefix(b"PETITCOM");
    // PTCTools packs resources with a program and leaves it the checksum that it had without them.
    let unpacked = || {
        let (tag, rest) = body.split_at_checked(TAG_BYTES)?;
        let (packed, _) = program(rest).ok()?;
        let text = &rest[MASK_BYTES..rest.len() - packed.len()];
        Some(salted().chain_update(tag).chain_update([0; MASK_BYTES]).chain_update(text).finalize())
    };
    salted().chain_update(body).finalize()[..] == *sum
        || unpacked().is_some_and(|it| it[..] == *sum)
}
