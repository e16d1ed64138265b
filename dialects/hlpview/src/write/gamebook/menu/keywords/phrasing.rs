//! Saying a keyword command as a player would: with whole words, and with the small words that the parser
//! skips.

use std::collections::HashMap;

use indexmap::{IndexMap, IndexSet};
use koine_common::passes::edit::Additions;
use koine_core::story::*;

use super::super::lexicon::{Lexicon, List};
use super::super::{choose, say};
use super::mentions::{Mentions, Name};
use crate::write::gamebook::runtime::{FLOWS, FORM, NAME, ONE, TITLE};

/// A longer name would take two rows of the place's page, which has just listed it.
const LONGEST_TITLE: usize = 28;

pub struct Phrasing<'a> {
    pub story: &'a Story,
    pub lexicon: &'static Lexicon,
    pub mentions: Mentions<'a>,
    /// Each thing's noun, or else the first in its name.
    nouns: HashMap<&'a ThingName, (&'a WordName, Name)>,
    /// What stands before a command's first word, and after it.
    forms: IndexSet<(String, String)>,
    /// How each first word is said unless a text in view has it otherwise, and those other ways.
    usual: IndexMap<WordName, String>,
    others: IndexSet<String>,
    /// Each topic's name, and a short one if it is long.
    titles: IndexSet<(Vec<Part>, Option<String>)>,
}

fn number(index: usize) -> i32 {
    index as i32 + 1
}

impl<'a> Phrasing<'a> {
    pub fn new(story: &'a Story, lexicon: &'static Lexicon) -> Phrasing<'a> {
        let mentions = Mentions::of(story, lexicon);
        let noun = |(name, thing): (&'a ThingName, &'a Thing)| {
            let mut found = mentions.in_label(thing);
            let own = thing.noun.as_ref().or(found.keys().next().copied())?;
            Some((name, (own, found.swap_remove(own).unwrap_or_else(|| mentions.usual(own)))))
        };
        let nouns = story.things.iter().filter_map(noun).collect();
        let (forms, usual, others, titles) = Default::default();
        Phrasing { story, lexicon, mentions, nouns, forms, usual, others, titles }
    }

    pub fn noun_of(&self, thing: &ThingName) -> Option<&(&'a WordName, Name)> {
        self.nouns.get(thing)
    }

    /// The spelling to show: one that the `reply` uses, or else the usual one in full.
    pub fn verb(&self, verb: &VerbName, noun: Option<&str>, reply: &str) -> String {
        let Lexicon { transitive, intransitive, preferred, collocations, you, .. } = self.lexicon;
        let spellings = self.story.verbs.get(verb).map_or(&[][..], |it| &it.spellings);
        let spellings = Vec::from_iter(spellings.iter().map(|it| it.to_lowercase()));
        let all = || spellings.iter();
        let opening = Vec::from_iter(reply.split_whitespace().take(2).map(str::to_lowercase));
        let told = all()
            .find(|it| matches!(&opening[..], [subject, verb] if subject == you && verb == *it));
        let is_paired = |it: &&String| {
            collocations
                .iter()
                .any(|(verb, nouns)| verb == it && noun.is_some_and(|it| nouns.has(it)))
        };
        let liked = all().find(is_paired).or(all().find(|it| noun.is_some() && preferred.has(it)));
        let whole = match (&self.story.grammar, spellings.first()) {
            (Grammar::TwoWords(grammar), Some(first))
                if first.chars().count() == grammar.letters.into() =>
            {
                let rank = |it: &&String| {
                    let (with, without) = (transitive.rank(it), intransitive.rank(it));
                    Some((!it.starts_with(first), with.into_iter().chain(without).min()?))
                };
                let known = all().filter(|it| rank(it).is_some()).min_by_key(rank);
                known.or(all().find(|it| it.chars().count() != grammar.letters.into()))
            }
            _ => None,
        };
        let spelling = told.or(liked).or(whole).or(spellings.first());
        spelling.cloned().unwrap_or_else(|| self.lexicon.phrases.use_it.into())
    }

    /// The form of a command, given its verb, its first word and the names of its others.
    pub fn form(&mut self, verb: &str, first: Option<&WordName>, others: &[String]) -> i32 {
        let lexicon = self.lexicon;
        let find =
            |table: &[(List, &'static str)]| table.iter().find(|it| it.0.has(verb)).map(|it| it.1);
        let mut head = verb.to_owned();
        if let Some(word) = first {
            self.usual(word);
            let spellings = self.story.words.get(word).map_or(&[][..], |it| &it.spellings);
            let is_small = spellings.first().is_some_and(|it| lexicon.small_words.has(it));
            head.extend(
                find(lexicon.before_first).filter(|_| !is_small).map(|it| format!(" {it}")),
            );
            head.push(' ');
            // "Ring ring" would stutter.
            if !lexicon.says_article && spellings.iter().any(|it| it.eq_ignore_ascii_case(verb)) {
                head.extend(lexicon.articles.first().map(|it| it.1));
            }
        }
        let mut tail = String::new();
        for (index, name) in others.iter().enumerate() {
            let noun = name.rsplit([' ', '\'']).next().unwrap_or(name);
            let preposition = match find(lexicon.before_second).filter(|_| index == 0) {
                _ if lexicon.small_words.has(noun) => "",
                Some(_) if lexicon.putting.has(verb) && lexicon.surfaces.0.has(noun) => {
                    lexicon.surfaces.1
                }
                own => own.unwrap_or(lexicon.with),
            };
            tail += &format!(" {}", lexicon.after(preposition, name));
        }
        number(self.forms.insert_full((head, tail)).0)
    }

    pub fn usual(&mut self, word: &WordName) -> &str {
        self.usual.entry(word.clone()).or_insert_with(|| self.mentions.usual(word).object)
    }

    /// The number for this way of saying the word. 0 is the usual way.
    pub fn name(&mut self, word: &WordName, name: &Name) -> i32 {
        match self.usual(word) == name.object {
            true => 0,
            false => number(self.others.insert_full(name.object.clone()).0),
        }
    }

    pub fn title(&mut self, label: Option<&Text>, name: Option<&Name>) -> i32 {
        let short = name.map(|it| it.title.clone());
        let title = match label.map(|it| (it, it.excerpt())) {
            Some((label, words)) if words.contains(char::is_alphanumeric) => {
                (label.parts.clone(), short.filter(|_| words.chars().count() > LONGEST_TITLE))
            }
            _ => (vec![short.as_deref().unwrap_or(self.lexicon.phrases.something).into()], None),
        };
        number(self.titles.insert_full(title).0)
    }

    /// The rules that print the command on offer, and those that print a topic's name.
    pub fn rules(self, additions: &mut Additions) -> (Block, Block) {
        let words =
            |text: &str| if text.is_empty() { Block::new() } else { say(vec![text.into()]) };
        let mut name = choose(NAME, (1..).zip(self.others.iter().map(|it| words(it))));
        name.extend(choose(
            ONE,
            self.usual.iter().map(|(word, it)| (Value::Word(word.clone()), words(it))),
        ));
        let name = Statement::call(additions.routine("say noun", name));
        let form = |(head, tail): &(String, String)| {
            let name = Vec::from_iter(head.ends_with(' ').then(|| name.clone()));
            [words(head), name, words(tail)].concat()
        };
        let title = |(label, short): (Vec<Part>, Option<String>)| match short {
            Some(short) => {
                vec![Action::If(Expr::variable(FLOWS).is(0), say(label), words(&short)).into()]
            }
            None => say(label),
        };
        (
            choose(FORM, (1..).zip(self.forms.iter().map(form))),
            choose(TITLE, (1..).zip(self.titles.into_iter().map(title))),
        )
    }
}
