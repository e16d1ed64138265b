//! What the compiler prints, as diagnostics about the author's files.

use koine_common::{Exit, Finished, Source, Sources, past};
use koine_core::story::Span;

use super::scan::scan;
use super::stage::{ALLOW, Entry, Stage, report_unclosed};
use super::{COMPILER, MEMORY, TIME};

const RUNAWAY: &str =
    "it runs away on a string that is not closed, and on files that include each other";
/// What the compiler's messages may hold, and the advice that goes with it.
const HINTS: [(&str, &str); 6] = [
    ("readable-memory", "arrays, objects and the dictionary must fit in 64 KiB in every version"),
    ("Expected an opcode name", "the source may be for Glulx, and Koine runs only Z-code"),
    ("switch '-G'", "that asks for Glulx, and Koine runs only Z-code"),
    (
        "Zcharacter table",
        "put `Zcharacter table + '@{N}';` at the top, where N is the number after the `$`",
    ),
    ("exceeds version-3", "version 8, which `!% -v8` chooses, has room for 512 KiB"),
    ("exceeds version-5", "version 8, which `!% -v8` chooses, has room for 512 KiB"),
];
/// How many lines from such a string the compiler may put its first error.
const NEAR: usize = 3;
const STANDARD_LIBRARY: [&str; 4] = ["parser", "verblib", "grammar", "english"];

/// One line of the form `FILE(LINE): Error: TEXT`.
struct Message<'a> {
    /// The number of a file on the stage, and the line.
    place: Option<(usize, u32)>,
    is_error: bool,
    text: &'a str,
}

impl Message<'_> {
    fn parse(line: &str) -> Option<Message<'_>> {
        let labels = [": Error: ", ": Warning: ", ": Fatal error: ", ": *** Compiler error: "];
        let splits = labels.iter().filter_map(|label| Some((line.split_once(label)?, label)));
        let ((place, text), label) = splits.min_by_key(|((place, _), _)| place.len())?;
        let place = staged(place).and_then(|(_, number, rest)| {
            Some((number, rest.strip_prefix('(')?.split_once(')')?.0.parse().ok()?))
        });
        Some(Message { place, is_error: !label.contains("Warning"), text: text.trim() })
    }
}

/// What is before the first name of a copy, its number, and what is after it.
fn staged(text: &str) -> Option<(&str, usize, &str)> {
    let (before, rest) = text.split_once("koine-")?;
    let (number, after) = rest.split_once(".h")?;
    Some((before.strip_suffix("./").unwrap_or(before), number.parse().ok()?, after))
}

pub fn has_outgrown_version_5(finished: &Finished) -> bool {
    String::from_utf8_lossy(&finished.printed).contains("exceeds version-5 limit")
}

/// It reports at least one error unless there is a story.
pub fn report(finished: &Finished, stage: &Stage, sources: &mut Sources<'_>) {
    let printed = String::from_utf8_lossy(&finished.printed);
    // Past a string that is not closed the compiler takes text for code, and never says so.
    let first = printed.lines().filter_map(Message::parse).find(|message| message.is_error);
    if let Some((number, line)) = first.and_then(|message| message.place)
        && let Some(source) = source(stage, number)
        && let Some(start) = scan(&source.text).suspect
        && source.text[..start].lines().count().abs_diff(line as usize) <= NEAR
    {
        return report_unclosed(source, start, sources);
    }
    for line in printed.lines() {
        if let Some(message) = Message::parse(line) {
            report_one(&message, stage, sources);
        } else if let Some(name) = line.strip_prefix("No such memory setting as ") {
            let message = format!("this version of Inform has no setting {name}, and ignores it");
            let first = source(stage, 0).into_iter().flat_map(Source::lines);
            let mut named = first.filter(|(_, line)| line.contains(name.trim_matches('"')));
            let at = named.next().map(|(at, line)| at.covering(line));
            sources.warning(at.unwrap_or_default(), message);
        }
    }
    let (message, hint) = match finished.exit {
        Exit::Success if finished.product.is_some() => return,
        Exit::Overdue => (format!("was stopped after {} seconds", TIME.as_secs()), RUNAWAY),
        _ if sources.has_errors() => return,
        Exit::Crash => ("crashed".into(), "another version of it may do better"),
        _ => {
            ("made no story".into(), printed.trim_end().lines().last().unwrap_or("it said nothing"))
        }
    };
    sources.error(Span::default(), format!("`{COMPILER}` {message}")).hint(hint);
}

fn source(stage: &Stage, number: usize) -> Option<&Source> {
    match stage.entries.get(number)? {
        Entry::Found(source) => Some(source),
        Entry::Absent { .. } => None,
    }
}

fn report_one(message: &Message<'_>, stage: &Stage, sources: &mut Sources<'_>) {
    let Message { place, is_error, text } = *message;
    // Past the limit a finding is only counted, and a place is too costly to look up.
    let place = place.filter(|_| !sources.is_saturated());
    let at = place.and_then(|(number, line)| locate(source(stage, number)?, line, text));
    let at = at.unwrap_or_default();
    if text.starts_with("Couldn't open source file")
        && let Some(entry) = staged(text).and_then(|(_, number, _)| stage.entries.get(number))
    {
        return report_unopened(entry, at, sources);
    }
    if text.starts_with("Run out of memory") {
        let message = format!("`{COMPILER}` has used up its {} MiB of memory", MEMORY >> 20);
        sources.error(at, message).hint(RUNAWAY);
        return;
    }
    let (mut worded, mut rest) = (String::new(), text);
    while let Some((before, number, after)) = staged(rest) {
        worded += before;
        worded.extend(source(stage, number).map(|source| source.path.to_string_lossy()));
        rest = after;
    }
    worded += rest.split_once(" See the memory map").map_or(rest, |(said, _)| said);
    let found = if is_error { sources.error(at, worded) } else { sources.warning(at, worded) };
    if let Some((_, hint)) = HINTS.iter().find(|(sign, _)| text.contains(sign)) {
        found.hint(*hint);
    }
}

fn report_unopened(entry: &Entry, at: Span, sources: &mut Sources<'_>) {
    match entry {
        Entry::Found(source) => {
            sources.error(at, format!("`{}` is included without end", source.path.display())).hint("two files include each other")
        }
        Entry::Absent { name, at, is_outside: true } => {
            sources.error(*at, format!("`{name}` leads outside the story's folder")).hint(ALLOW)
        }
        Entry::Absent { name, at, .. }
            if STANDARD_LIBRARY.contains(&name.to_lowercase().trim_end_matches(".h")) =>
        {
            sources.error(*at, format!("cannot find `{name}`, which is part of Inform's library")).hint(
                "on Debian or Ubuntu: apt install inform6-library\n\
                elsewhere, get https://gitlab.com/DavidGriffith/inform6lib and name its folder with --allow DIR",
            )
        }
        Entry::Absent { name, at, .. } => sources
            .error(*at, format!("cannot find `{name}`"))
            .hint("if it is in a library such as PunyInform, name that folder with --allow DIR"),
    };
}

/// The compiler gives only a line. The word that it quotes is underlined, or else the whole line.
fn locate(source: &Source, line: u32, text: &str) -> Option<Span> {
    // At the end of a file it counts one line too many.
    let (at, line) = source.lines().take(line as usize).last()?;
    let word = text.rsplit_once("but found ").map(|(_, found)| found.trim_matches('"'));
    let word = word.or_else(|| text.split('"').nth(1)).filter(|word| !word.is_empty());
    let is_wordy = |c: char| c.is_alphanumeric() || c == '_';
    let stands_alone = |&(start, word): &(usize, &str)| {
        !(word.starts_with(is_wordy) && line[..start].ends_with(is_wordy)
            || word.ends_with(is_wordy) && line[start + word.len()..].starts_with(is_wordy))
    };
    let found = word.and_then(|word| line.match_indices(word).find(stands_alone));
    let (start, part) = found.unwrap_or((line.len() - line.trim_start().len(), line.trim()));
    Some(past(at, &line[..start]).covering(part))
}
