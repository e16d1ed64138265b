//! IFF, the container of Quetzal and Blorb: a form of chunks, each with a name and a length.

use nom::bytes::complete::{tag, take};
use nom::combinator::{cond, opt};
use nom::multi::length_data;
use nom::number::complete::be_u32;
use nom::{IResult, Parser};

pub type Name = [u8; 4];

pub struct Chunk<'a> {
    pub name: &'a [u8],
    pub content: &'a [u8],
}

/// Whether a file begins as a form of this type.
pub fn is_form(bytes: &[u8], form_type: &Name) -> bool {
    bytes.starts_with(b"FORM") && bytes.get(8..12) == Some(form_type)
}

/// The chunk that the bytes begin with, and what follows it.
pub fn chunk(bytes: &[u8]) -> IResult<&[u8], Chunk<'_>> {
    let (rest, (name, content)) = (take(4u8), length_data(be_u32)).parse(bytes)?;
    // Some writers leave out the padding at the very end.
    let (rest, _) = cond(content.len() % 2 == 1, opt(take(1u8))).parse(rest)?;
    Ok((rest, Chunk { name, content }))
}

/// The chunks of a form, or `None` if it is cut short.
pub fn chunks(bytes: &[u8]) -> Option<Vec<Chunk<'_>>> {
    let form: IResult<_, _> = (tag(&b"FORM"[..]), length_data(be_u32)).parse(bytes);
    let (mut rest, mut all) = (form.ok()?.1.1.get(4..)?, Vec::new());
    while !rest.is_empty() {
        let (after, next) = chunk(rest).ok()?;
        all.push(next);
        rest = after;
    }
    Some(all)
}

pub fn form(form_type: &Name, chunks: &[(&Name, &[u8])]) -> Vec<u8> {
    let wrap = |name: &Name, content: &[u8]| {
        let padding = &[0][..content.len() % 2];
        [name, &(content.len() as u32).to_be_bytes()[..], content, padding].concat()
    };
    let chunks = chunks.iter().flat_map(|(name, content)| wrap(name, content));
    wrap(b"FORM", &Vec::from_iter(form_type.iter().copied().chain(chunks)))
}
