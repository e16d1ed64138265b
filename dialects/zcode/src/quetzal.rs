//! Saved games in the Quetzal format, version 1.4.

use koine_core::Message;
use koine_core::engine::LoadError;
use nom::bytes::complete::take;
use nom::combinator::all_consuming;
use nom::multi::{count, many_m_n};
use nom::number::complete::{be_u8, be_u16, be_u24};
use nom::{IResult, Parser};

use crate::code::{Caller, Counts};
use crate::iff;
use crate::processor::{Call, MOST_FRAMES, MOST_VALUES, Snapshot};
use crate::story_file::{Release, StoryFile};

const FORM_TYPE: &iff::Name = b"IFZS";
const MARK: &str = "Saved by Koine from story ";
/// The flag of a call whose result is thrown away.
const NO_RESULT: u8 = 0x10;

/// Whether a file that begins with these bytes is a saved game in the Quetzal format.
pub fn is_quetzal(opening: &[u8]) -> bool {
    iff::is_form(opening, FORM_TYPE)
}

/// `address` is that of the result or the branch of the instruction that saves.
pub fn write(story: &StoryFile, snapshot: &Snapshot, address: u32) -> Vec<u8> {
    let Release { number, serial, checksum } = story.release();
    let header =
        [&number.to_be_bytes()[..], &serial, &checksum.to_be_bytes(), &address.to_be_bytes()[1..]];
    let memory = compress(story.dynamic(), &snapshot.memory());
    let (stack, annotation) = (stack(snapshot), annotation(story));
    let chunks = [
        (b"IFhd", &header.concat()[..]),
        (b"CMem", &memory),
        (b"Stks", &stack),
        (b"ANNO", annotation.as_bytes()),
    ];
    iff::form(FORM_TYPE, &chunks)
}

/// Names the story better than the header does. A source that is compiled again gets another serial
/// number the next day, and a checksum misses bytes that change places.
fn annotation(story: &StoryFile) -> String {
    format!("{MARK}{:016x}", story.fingerprint())
}

/// The exclusive or of both, in which a zero is followed by the number of further zeros.
fn compress(original: &[u8], memory: &[u8]) -> Vec<u8> {
    let (mut out, mut zeros) = (Vec::new(), 0usize);
    for change in original.iter().zip(memory).map(|(old, new)| old ^ new) {
        if change == 0 {
            zeros += 1;
            continue;
        }
        while zeros > 0 {
            let run = zeros.min(256);
            out.extend([0, (run - 1) as u8]);
            zeros -= run;
        }
        out.push(change);
    }
    out
}

fn stack(Snapshot { calls, values, .. }: &Snapshot) -> Vec<u8> {
    let ceilings = calls.iter().skip(1).map(|call| call.floor.into()).chain([values.len()]);
    let mut out = Vec::new();
    for (index, (call, ceiling)) in calls.iter().zip(ceilings).enumerate() {
        let Call { caller, counts, locals, floor } = call;
        let values = values.get(usize::from(*floor)..ceiling).unwrap_or_default();
        let flags =
            counts.locals() | if index > 0 && caller.result.is_none() { NO_RESULT } else { 0 };
        out.extend(&caller.address.to_be_bytes()[1..]);
        out.extend([flags, caller.result.unwrap_or(0), ((1u32 << counts.arguments()) - 1) as u8]);
        out.extend((values.len() as u16).to_be_bytes());
        let words = locals.iter().take(counts.locals().into()).chain(values);
        out.extend(words.flat_map(|word| word.to_be_bytes()));
    }
    out
}

/// The state of play, and the address that [`write`] was given.
pub fn read(story: &StoryFile, bytes: &[u8]) -> Result<(Snapshot, u32), LoadError> {
    if !is_quetzal(bytes) {
        return Err(Message::CauseNoQuetzal.into());
    }
    let chunks = iff::chunks(bytes).ok_or(Message::CauseDamaged)?;
    let chunk = |name: &iff::Name| chunks.iter().find(|it| it.name == name).map(|it| it.content);
    let header: IResult<_, _> =
        (be_u16, take(6u8), be_u16, be_u24).parse(chunk(b"IFhd").ok_or(Message::CauseDamaged)?);
    let (_, (number, serial, checksum, address)) = header.map_err(|_| Message::CauseDamaged)?;
    let own = story.release();
    let fits = match chunks
        .iter()
        .find(|it| it.name == b"ANNO" && it.content.starts_with(MARK.as_bytes()))
    {
        Some(ours) => ours.content == annotation(story).as_bytes(),
        None => (number, serial, checksum) == (own.number, &own.serial, own.checksum),
    };
    if !fits {
        let serial =
            String::from_iter(serial.iter().flat_map(|it| it.escape_ascii()).map(char::from));
        return Err(Message::CauseOtherRelease { release: number.into(), serial }.into());
    }
    let memory = match chunk(b"CMem") {
        Some(changes) => expand(story.dynamic(), changes),
        None => chunk(b"UMem").filter(|it| it.len() == story.dynamic().len()).map(<[u8]>::to_vec),
    };
    let (memory, (calls, values)) =
        memory.zip(chunk(b"Stks").and_then(calls)).ok_or(Message::CauseDamaged)?;
    Ok((Snapshot::new(&memory, calls, values, None), address))
}

fn expand(original: &[u8], changes: &[u8]) -> Option<Vec<u8>> {
    let (mut memory, mut changes, mut at) = (original.to_vec(), changes.iter(), 0);
    while let Some(&change) = changes.next() {
        match change {
            0 => at += usize::from(*changes.next()?),
            _ => *memory.get_mut(at)? ^= change,
        }
        at += 1;
    }
    Some(memory)
}

fn calls(bytes: &[u8]) -> Option<(Vec<Call>, Vec<u16>)> {
    let (_, frames) = all_consuming(many_m_n(1, MOST_FRAMES + 1, frame)).parse(bytes).ok()?;
    let (mut calls, mut values) = (Vec::new(), Vec::new());
    for (call, own) in frames {
        calls.push(Call { floor: values.len() as u16, ..call });
        values.extend(own);
        if values.len() > MOST_VALUES {
            return None;
        }
    }
    Some((calls, values))
}

fn frame(bytes: &[u8]) -> IResult<&[u8], (Call, Vec<u16>)> {
    let (rest, (address, flags, result, given, height)) =
        (be_u24, be_u8, be_u8, be_u8, be_u16).parse(bytes)?;
    let counts = Counts::new(given.trailing_ones() as u8, flags & 15);
    let (rest, (locals, values)) =
        (count(be_u16, counts.locals().into()), count(be_u16, height.into())).parse(rest)?;
    let caller = Caller { address, result: (flags & NO_RESULT == 0).then_some(result) };
    let locals = std::array::from_fn(|index| locals.get(index).copied().unwrap_or(0));
    Ok((rest, (Call { caller, counts, locals, floor: 0 }, values)))
}
