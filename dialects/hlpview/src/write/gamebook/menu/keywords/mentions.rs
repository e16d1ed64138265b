//! Where a keyword story's texts use its nouns. That gives a noun which is no object a home, and each
//! noun the spelling, capital and article that the reader has just seen.

use std::collections::{HashMap, HashSet};

use indexmap::IndexMap;
use koine_common::port::wording::capitalised;
use koine_core::fold_keyword;
use koine_core::story::*;

use super::super::lexicon::Lexicon;
use super::super::printed;

/// A noun as a phrase.
#[derive(Clone, PartialEq, Eq)]
pub struct Name {
    /// As a command's object: "net", "la moka", "Mrs Quill".
    pub object: String,
    /// By itself: "the net".
    pub title: String,
    pub is_proper: bool,
}

/// How the story's texts write one spelling.
#[derive(Default)]
struct Usage {
    article: Option<&'static str>,
    has_capital: bool,
    is_common: bool,
}

pub struct Mentions<'a> {
    story: &'a Story,
    lexicon: &'static Lexicon,
    words: HashMap<String, &'a WordName>,
    usage: HashMap<String, Usage>,
    /// What stands before a noun where a text has both in capitals, as in "Try RAISE HAT".
    dictated: HashSet<(String, &'a WordName)>,
}

pub fn tokens(text: &str) -> Vec<&str> {
    text.split(|it: char| !it.is_alphanumeric()).filter(|it| !it.is_empty()).collect()
}

fn has_capital(token: &str) -> bool {
    token.starts_with(char::is_uppercase) && token.contains(char::is_lowercase)
}

impl<'a> Mentions<'a> {
    pub fn of(story: &'a Story, lexicon: &'static Lexicon) -> Mentions<'a> {
        let words = story.words.iter().rev().flat_map(|(name, word)| {
            let nouns = word.spellings.iter().filter(|it| !lexicon.small_words.has(it));
            nouns.map(move |it| (fold_keyword(it), name))
        });
        let (usage, dictated) = Default::default();
        let mut this = Mentions { story, lexicon, words: words.collect(), usage, dictated };
        story.walk(&mut |node, _| {
            let Node::Part(Part::Plain(text)) = node else { return };
            let tokens = tokens(text);
            for (index, token) in tokens.iter().enumerate() {
                let key = fold_keyword(token);
                if let Some(&word) = this.words.get(&key) {
                    if let [.., before, _] = tokens[..=index]
                        && ![before, token].iter().any(|it| it.contains(char::is_lowercase))
                    {
                        this.dictated.insert((before.to_lowercase(), word));
                    }
                    let article = this.article(&tokens, index);
                    let usage = this.usage.entry(key).or_default();
                    usage.article = usage.article.or(article);
                    usage.has_capital |= has_capital(token);
                    usage.is_common |= token.starts_with(char::is_lowercase);
                }
            }
        });
        this
    }

    /// The definite article of a token, if the word before it shows that.
    fn article(&self, tokens: &[&str], index: usize) -> Option<&'static str> {
        let before = tokens[index.checked_sub(1)?];
        let article = self.lexicon.articles.iter().find(|it| it.0.has(before))?.1;
        let is_elided = self.lexicon.says_article
            && fold_keyword(tokens[index]).starts_with(['a', 'e', 'i', 'o', 'u'])
            && ["il ", "lo ", "la "].contains(&article);
        Some(if is_elided { "l'" } else { article })
    }

    fn name(&self, tokens: &[&str], index: usize) -> Name {
        let usage = self.usage.get(&fold_keyword(tokens[index]));
        // A Scott Adams game puts capitals anywhere.
        let keeps_capital = self.story.grammar == Grammar::Keywords
            && usage.is_some_and(|it| it.has_capital && !it.is_common);
        let own = self.article(tokens, index).or(usage.and_then(|it| it.article));
        let mut noun = tokens[index].to_lowercase();
        if keeps_capital {
            noun = capitalised(&noun);
        }
        let is_proper = keeps_capital && own.is_none();
        let only = if let [(_, only)] = self.lexicon.articles { Some(*only) } else { None };
        let title = format!("{}{noun}", own.or(only.filter(|_| !is_proper)).unwrap_or(""));
        let object = if self.lexicon.says_article { title.clone() } else { noun };
        Name { object, title, is_proper }
    }

    /// The nouns of a text, each as it first stands there.
    pub fn in_text(&self, text: &str) -> IndexMap<&'a WordName, Name> {
        let (tokens, mut found) = (tokens(text), IndexMap::new());
        for (index, token) in tokens.iter().enumerate() {
            if let Some(&word) = self.words.get(&fold_keyword(token)) {
                // Of "bowler hat", "bear's head" and "tin of dry limes", the last word is the noun.
                let rest = &tokens[index + 1..];
                let reach =
                    if rest.first().is_some_and(|it| self.lexicon.joints.has(it)) { 3 } else { 1 };
                let is_synonym = |it: &&str| self.words.get(&fold_keyword(it)) == Some(&word);
                if !rest.iter().take(reach).any(is_synonym) || self.lexicon.says_article {
                    found.entry(word).or_insert_with(|| self.name(&tokens, index));
                }
            }
        }
        found
    }

    /// The nouns of a thing's name. A proper name there is kept whole, as in "Mrs Quill".
    pub fn in_label(&self, thing: &Thing) -> IndexMap<&'a WordName, Name> {
        let label = printed(&self.story.texts, Node::Text(&thing.label));
        let (tokens, mut found) = (tokens(&label), self.in_text(&label));
        let has_proper_names = !self.lexicon.articles.is_empty();
        for name in found.values_mut().filter(|it| it.is_proper && has_proper_names) {
            let mut runs = tokens.split(|it| !has_capital(it));
            if let Some(run) = runs.find(|run| run.contains(&name.object.as_str())) {
                (name.object, name.title) = (run.join(" "), run.join(" "));
            }
        }
        // A Scott Adams game tells its stones apart by "black" and "grey".
        if let (Grammar::TwoWords(_), [first, second]) = (&self.story.grammar, &tokens[..])
            && label.contains(&format!("{first} {second}"))
            && !second.ends_with("ing")
            && let Some(name) = thing.noun.as_ref().and_then(|it| found.get_mut(it))
            && name.object.eq_ignore_ascii_case(first)
        {
            name.object += &format!(" {}", second.to_lowercase());
        }
        found
    }

    /// A noun that no text in view has.
    pub fn usual(&self, word: &WordName) -> Name {
        let spellings = self.story.words.get(word).map_or(&[][..], |it| &it.spellings);
        // Of a word that is known by its first letters, some synonym may be known in full.
        let is_whole = |it: &&String| match &self.story.grammar {
            Grammar::TwoWords(grammar) => {
                it.chars().count() != grammar.letters.into() || self.usage.contains_key(*it)
            }
            _ => true,
        };
        let spelling = spellings.iter().find(is_whole).or(spellings.first());
        self.name(&[spelling.map_or(word.as_str(), String::as_str)], 0)
    }

    /// The verb's spelling that some text tells the player to type before this noun alone.
    pub fn dictated(&self, verb: &VerbName, words: &[WordName]) -> Option<String> {
        let [word] = words else { return None };
        let (word, _) = self.story.words.get_key_value(word)?;
        let mut spellings =
            self.story.verbs.get(verb)?.spellings.iter().map(|it| it.to_lowercase());
        spellings.find(|it| self.dictated.contains(&(it.clone(), word)))
    }

    /// Whether any text has the noun in small letters, as it would a thing but not a magic word.
    pub fn is_common(&self, word: &WordName) -> bool {
        let mut spellings = self.story.words.get(word).into_iter().flat_map(|it| &it.spellings);
        spellings.any(|it| self.usage.get(&fold_keyword(it)).is_some_and(|it| it.is_common))
    }
}
