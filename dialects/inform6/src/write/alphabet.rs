//! Which characters a Z-machine string can hold, and how Inform spells them.

use indexmap::{IndexMap, IndexSet};
use koine_core::story::*;

/// The Z-machine has this many codes for characters beyond ASCII.
const ROOM: usize = 97;
/// The code of the first of them.
const FIRST_CODE: usize = 155;
/// Letters that players type even where the story's words have none.
const USUAL: &str = "àèéìòùäöüßÀÈÉÌÒÙÄÖÜ";

/// The characters that get a code. Any other is printed by its Unicode number, and cannot be typed.
pub(crate) struct Alphabet(IndexSet<char>);

impl Alphabet {
    /// Those of the `typed` words come first, then the most printed.
    pub fn of(story: &Story, typed: &[String]) -> Alphabet {
        let mut counts: IndexMap<char, usize> = IndexMap::new();
        story.walk(&mut |node, _| {
            if let Node::Part(Part::Plain(text)) = node {
                text.chars()
                    .filter(|letter| !letter.is_ascii())
                    .for_each(|letter| *counts.entry(letter).or_default() += 1);
            }
        });
        counts.sort_by(|_, one, _, other| other.cmp(one));
        let typed = || typed.iter().flat_map(|word| word.chars());
        let all = typed().flat_map(char::to_lowercase).chain(typed().flat_map(char::to_uppercase));
        let all = all.chain(counts.into_keys()).chain(USUAL.chars());
        let fits = |letter: &char| {
            ('\u{a1}'..='\u{ffff}').contains(letter) && *letter != koine_formatter::SOFT_HYPHEN
        };
        let mut chosen: IndexSet<char> = all.filter(fits).collect();
        chosen.truncate(ROOM);
        Alphabet(chosen)
    }

    pub fn has(&self, letter: char) -> bool {
        (' '..='~').contains(&letter) || self.0.contains(&letter)
    }

    /// Each character beyond ASCII, with its code.
    pub fn extras(&self) -> impl Iterator<Item = (char, usize)> {
        self.0.iter().copied().zip(FIRST_CODE..)
    }

    pub fn code(&self, letter: char) -> Option<usize> {
        let ascii = letter.is_ascii().then_some(letter as usize);
        ascii.or_else(|| Some(FIRST_CODE + self.0.get_index_of(&letter)?))
    }

    /// A string of the text's characters that have a code.
    pub fn quote(&self, text: &str) -> String {
        let mut string = String::from('"');
        for letter in text.chars().filter(|&letter| self.has(letter)) {
            match letter {
                '"' => string.push('~'),
                // By their Unicode numbers these two would still mean a quote and a line break.
                '~' | '^' => string += &format!("@@{}", u32::from(letter)),
                '0'..='9' if string.ends_with("@@94") || string.ends_with("@@126") => {
                    string += &format!("@{{{:02X}}}", u32::from(letter));
                }
                '@' | '\\' => string += &format!("@{{{:02X}}}", u32::from(letter)),
                _ => string.push(letter),
            }
        }
        string + "\""
    }
}
