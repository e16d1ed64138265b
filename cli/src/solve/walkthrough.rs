//! The files of `koine solve -o` and `--from`: one input a line.

use std::collections::HashSet;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use koine_core::explore::{Options, Prelude, Report};
use koine_core::story::{Action, Button, Grammar, Node};
use koine_core::{Message, Story, fold_keyword, limits};

use crate::failure::Outcome;
use crate::output::Output;
use crate::play::lines::Lines;
use crate::{disk, report};

const LONGEST_LINE: usize = 200;

/// The lines as `koine play` would take them. They may come through a pipe.
pub fn read(path: &Path) -> Outcome<Vec<String>> {
    let read = || {
        if path.is_dir() {
            return Err(Message::CauseFolder.into());
        }
        let mut source = File::open(path)?.take(limits::FILE_BYTES as u64 + 1);
        let lines = lines_of(&mut source)?;
        if source.limit() == 0 { Err(Message::CauseTooLarge.into()) } else { Ok(lines) }
    };
    Ok(read().map_err(|error: io::Error| format!("cannot read `{}`: {error}", path.display()))?)
}

fn lines_of(source: impl Read) -> io::Result<Vec<String>> {
    let mut lines = Lines::new(source);
    std::iter::from_fn(|| lines.next().map(|line| line.map(|it| it.trim_end().into())).transpose())
        .collect()
}

/// Whether the file is an earlier walkthrough from this prelude, which may have any kind of line.
pub fn continues(path: &Path, prelude: Option<&Prelude>, story: &Story) -> bool {
    prelude.is_some_and(|prelude| {
        let Ok(old) = disk::read(path).and_then(|bytes| lines_of(&bytes[..])) else { return false };
        let shared = old.iter().zip(&prelude.lines).take_while(|(old, new)| old == new).count();
        shared > 0 && is_walkthrough(&old[shared..].join("\n"), story)
    })
}

pub fn write(output: &Output, found: &Report, options: &Options) -> Outcome {
    let path = output.path().display();
    let walkthrough = found.main_way(options);
    let walkthrough =
        walkthrough.ok_or_else(|| format!("there is no walkthrough to write to `{path}`"))?;
    let lines: String =
        walkthrough.entries.iter().map(|entry| format!("{}\n", entry.line)).collect();
    output.write(lines.as_bytes())?;
    report::remark(&format!("Wrote `{path}`. Play it with --seed {}.", walkthrough.seed));
    Ok(())
}

/// Whether a text is a list of inputs for the story, as it is or was.
///
/// A walkthrough has no room for a mark, so its words must tell it from notes. Half of its lines
/// may have words that the story has lost since, as long as they look like commands.
pub fn is_walkthrough(text: &str, story: &Story) -> bool {
    let (openers, others) = vocabulary(story);
    let is_sentence = matches!(story.grammar, Grammar::Sentences(_));
    let is_in = |words: &HashSet<String>, word: &str| {
        word.parse::<i32>().is_ok() || words.contains(&fold_keyword(word))
    };
    let is_input = |line: &&str| {
        let mut words = line.split(' ');
        // A sentence inflects the words after its verb.
        words.next().is_some_and(|word| is_in(&openers, word))
            && (is_sentence || words.all(|word| is_in(&others, word)))
    };
    let looks_typed = |line: &&str| {
        let is_typed = |it: char| it.is_alphanumeric() || " '-".contains(it);
        line.len() <= LONGEST_LINE
            && line.starts_with(char::is_alphanumeric)
            && line.chars().all(is_typed)
    };
    // An empty line declines a question.
    let lines = text.lines().filter(|line| !line.is_empty());
    let (inputs, unknown): (Vec<_>, Vec<_>) = lines.partition(is_input);
    inputs.len() >= unknown.len()
        && unknown.iter().chain(inputs.iter().filter(|_| is_sentence)).all(looks_typed)
        && (takes_numbers(story) || inputs.iter().all(|line| line.parse::<i32>().is_err()))
}

fn takes_numbers(story: &Story) -> bool {
    let mut asks = story.foreign.is_some();
    story.walk(&mut |node, _| {
        if let Node::Statement(statement) = node {
            asks |= matches!(statement.action, Action::Ask(..) | Action::Offer(..));
        }
    });
    asks
}

/// The words that can begin an input, and those that can follow.
fn vocabulary(story: &Story) -> (HashSet<String>, HashSet<String>) {
    let verbs = story.verbs.values().flat_map(|verb| &verb.spellings);
    let directions = story.directions.values().flat_map(|direction| &direction.spellings);
    let nouns = story.words.values().flat_map(|word| &word.spellings);
    let spellings = verbs.chain(directions).chain(nouns.clone());
    let fold = |spelling: &String| Vec::from_iter(spelling.split(' ').map(fold_keyword));
    let buttons = Button::ALL.map(|button| button.word().to_owned());
    (spellings.flat_map(fold).chain(buttons).collect(), nouns.flat_map(fold).collect())
}
