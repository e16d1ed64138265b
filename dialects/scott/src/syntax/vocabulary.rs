//! The verbs and nouns that a player can type.
//!
//! A database keeps only the first letters of its words. They are all that play needs, but a
//! walkthrough, a link or a language that compares whole words needs the rest. So each stem is
//! given the whole words that begin with it: the game's own, and the usual verbs.

use std::collections::{BTreeMap, HashMap, HashSet};

use indexmap::IndexSet;
use koine_core::story::{TwoWords, Word};

use super::database::*;
use super::names::{self, WAYS};

const USUAL_VERBS: &str = include_str!("verbs.txt");
const OBJECTION: &str = "That first word means nothing to me.";

pub struct Vocabulary {
    pub grammar: TwoWords,
    /// Verbs and nouns that no input can name are left out.
    pub verbs: BTreeMap<WordNumber, Word>,
    pub nouns: BTreeMap<WordNumber, Word>,
    /// For each stem, the nouns whose head word has it. Typing the stem gives only the first.
    heads: HashMap<String, Vec<WordNumber>>,
}

/// Whole words by their stems, the likeliest first.
type Completions = HashMap<String, IndexSet<String>>;

impl Vocabulary {
    pub fn of(database: &Database) -> Vocabulary {
        let letters = database.header.word_length;
        let grammar = TwoWords { letters, abbreviations: Vec::new(), objection: OBJECTION.into() };
        let (own, usual) = (own_words(database, &grammar), complete([USUAL_VERBS], &grammar));
        let all = |known: &Completions, stem: &str| {
            Vec::from_iter(known.get(stem).into_iter().flatten().cloned())
        };

        let nouns = gather(&database.nouns, &grammar, HashSet::new(), |stem| all(&own, stem));
        // A direction's noun is a command by itself, and outranks a verb that is spelled alike.
        let ways = nouns.range(..=WordNumber(DIRECTIONS)).flat_map(|(_, noun)| &noun.spellings);
        let taken = ways.map(|spelling| grammar.stem(spelling)).collect();
        let verbs = gather(&database.verbs, &grammar, taken, |stem| {
            // Where UNL could be "unlock" or "unlight", neither is to be shown as the verb.
            let usual = all(&usual, stem);
            let bare = (usual.len() != 1).then(|| stem.to_owned());
            bare.into_iter().chain(usual).chain(all(&own, stem)).collect()
        });
        let mut heads = HashMap::<_, Vec<_>>::new();
        for number in nouns.keys() {
            heads.entry(grammar.stem(&database.nouns[number.0].text)).or_default().push(*number);
        }
        let mut vocabulary = Vocabulary { grammar, verbs, nouns, heads };
        vocabulary.abbreviate();
        vocabulary
    }

    /// A lone letter stands for its English word, if the game knows that.
    fn abbreviate(&mut self) {
        for word in WAYS.map(|(name, _)| name).into_iter().chain(["inventory"]) {
            let way = self.ways().find(|(_, _, noun)| self.spells(noun, word));
            let verb =
                way.map(|(name, ..)| name.into()).or_else(|| self.verb(word).map(names::verb));
            self.grammar.abbreviations.extend(verb.map(|verb| (word[..1].to_owned(), verb)));
        }
    }

    fn spells(&self, entry: &Word, word: &str) -> bool {
        let stem = self.grammar.stem(word);
        entry.spellings.iter().any(|spelling| self.grammar.stem(spelling) == stem)
    }

    /// The verb that a typed word stands for.
    pub fn verb(&self, word: &str) -> Option<WordNumber> {
        self.verbs.iter().find(|(_, verb)| self.spells(verb, word)).map(|(number, _)| *number)
    }

    /// The name of each direction that can be typed, and its noun.
    pub fn ways(&self) -> impl Iterator<Item = (&'static str, WordNumber, &Word)> {
        let numbered = WAYS.into_iter().zip((1..).map(WordNumber));
        numbered.filter_map(|((name, _), number)| Some((name, number, self.nouns.get(&number)?)))
    }

    /// The nouns by which GET and DROP find the item.
    pub fn nouns_of(&self, item: &Item) -> &[WordNumber] {
        let nouns = item.word.as_ref().and_then(|word| self.heads.get(&self.grammar.stem(word)));
        nouns.map_or(&[], Vec::as_slice)
    }

    /// Whether any input can fire this trigger.
    pub fn reaches(&self, trigger: Trigger) -> bool {
        let Trigger::Command { verb, noun } = trigger else { return true };
        let is_move = |noun: WordNumber| verb == GO && noun.0 <= DIRECTIONS;
        self.verbs.contains_key(&verb)
            && noun.is_none_or(|noun| self.nouns.contains_key(&noun) && !is_move(noun))
    }
}

/// Groups a word list. A word that begins with `*` is a synonym of the last one that does not, its
/// head word. Of words with the same stem, only the first can be typed.
fn gather(
    entries: &[Quoted],
    grammar: &TwoWords,
    mut taken: HashSet<String>,
    whole: impl Fn(&str) -> Vec<String>,
) -> BTreeMap<WordNumber, Word> {
    let (mut words, mut head) = (BTreeMap::<_, Word>::new(), 1);
    // Entry 0 stands for "any" in rules, and is no word.
    for (number, entry) in entries.iter().enumerate().skip(1) {
        let written = entry.text.strip_prefix('*').unwrap_or_else(|| {
            head = number;
            &entry.text
        });
        let stem = grammar.stem(written);
        let is_filler = matches!(stem.trim(), "" | ".");
        if is_filler || !taken.insert(stem.clone()) {
            continue;
        }
        let written = written.to_lowercase();
        let is_whole = written.chars().count() != usize::from(grammar.letters);
        let spellings = is_whole.then(|| written.clone()).into_iter().chain(whole(&stem));
        let spellings: IndexSet<String> = spellings.chain([written, stem]).collect();
        let new = || Word { at: entries[head].at, spellings: Vec::new() };
        words.entry(WordNumber(head)).or_insert_with(new).spellings.extend(spellings);
    }
    words
}

/// The words of the game's texts. An item's own word for its `/STEM/` ranks before other texts'.
fn own_words(database: &Database, grammar: &TwoWords) -> Completions {
    let claimed = database.items.iter().filter_map(|item| {
        let stem = grammar.stem(item.word.as_ref()?);
        words(&item.text.text).find(|word| grammar.stem(word) == stem)
    });
    let items = database.items.iter().map(|item| &item.text);
    let rooms = database.rooms.iter().map(|room| &room.text);
    let texts = items.chain(rooms).chain(&database.messages).map(|quoted| quoted.text.as_str());
    let ways = WAYS.map(|(name, _)| name);
    complete(ways.into_iter().chain(claimed).chain(texts).chain(["inventory", "game"]), grammar)
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty())
}

fn complete<'a>(texts: impl IntoIterator<Item = &'a str>, grammar: &TwoWords) -> Completions {
    let mut completions = Completions::new();
    for word in texts.into_iter().flat_map(words) {
        completions.entry(grammar.stem(word)).or_default().insert(word.to_lowercase());
    }
    completions
}
