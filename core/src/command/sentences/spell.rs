//! From a command to a sentence, and the commands that can be given at all.
//!
//! A sentence is only used once the parser has read it back as the same command.

use koine_formatter::german::{Article, Case, Noun};

use super::Listener;
use super::thing_words::name_pattern;
use super::things::Trouble;
use crate::command::Command;
use crate::compile::ids::{Class, Id, NOTHING};
use crate::story::{Field, Range, Token, WordName};

impl<'a> Listener<'a> {
    /// The most natural sentence that means this command here, if any does.
    pub(crate) fn spell(self, command: &Command) -> Option<String> {
        if command[Field::Actor] != NOTHING {
            let actor = self.phrase(command[Field::Actor], Case::Nominative, Range::Sight)?;
            let mut order = *command;
            order[Field::Actor] = NOTHING;
            return Some(format!("{actor}, {}", self.spell(&order)?));
        }
        let (verb, pattern) = (self.verb(command[Field::Verb])?, self.pattern(command));

        // "Put it down" needs its particle, and "put it in the box" is better without.
        let has_preposition = pattern.iter().any(|token| matches!(token, Token::Preposition(_)));
        let head = verb.spellings.first().and_then(|first| first.split_whitespace().next());
        let short = verb.spellings.iter().find(|spelling| Some(spelling.as_str()) == head);
        let spellings = short.filter(|_| has_preposition).into_iter().chain(&verb.spellings);

        let mut things = [command[Field::First], command[Field::Second]].into_iter();
        let mut words = Vec::new();
        let mut after_preposition = false;
        for token in pattern {
            words.push(match token {
                Token::Thing(case, range) => match things.next()? {
                    NOTHING => self.unknown_word(),
                    thing => self.phrase(thing, *case, *range)?,
                },
                Token::Preposition(word) => self.preposition(word).into(),
                Token::Direction if after_preposition => self.way(command[Field::Direction])?,
                Token::Direction => self.towards(&self.way(command[Field::Direction])?),
                Token::Number => command[Field::Number].to_string(),
            });
            after_preposition = matches!(token, Token::Preposition(_));
        }
        let sentences = spellings.map(|spelling| {
            self.lexicon.language.sentence(spelling, words.iter().map(String::as_str))
        });
        let mut sentences = sentences.chain(self.way(command[Field::Direction]));
        sentences.find(|sentence| self.hear(&self.words(sentence)).command() == Some(*command))
    }

    /// Every command whose things are in range. Where a pattern needs a number, it is 0.
    pub(crate) fn commands(self) -> Vec<Command> {
        let in_range = |range| -> Vec<Id> {
            self.ids.range(Class::Thing).filter(|&thing| self.is_in(range, thing)).collect()
        };
        let mut ranges = [Range::Reach, Range::Sight, Range::Anywhere, Range::Topic].map(in_range);
        ranges[Range::Topic as usize].push(NOTHING);
        self.with_orders(self.filled(&ranges))
    }

    /// The same for all things at once, with nothing where a pattern needs one.
    pub(crate) fn templates(self) -> Vec<Command> {
        self.with_orders(self.filled(&std::array::from_fn(|_| vec![NOTHING])))
    }

    /// Where the things of the command's pattern must be.
    pub(crate) fn ranges(self, command: &Command) -> impl Iterator<Item = Range> + use<'a> {
        let range =
            |token: &Token| if let Token::Thing(_, range) = token { Some(*range) } else { None };
        self.pattern(command).iter().filter_map(range)
    }

    pub(crate) fn takes_number(self, command: &Command) -> bool {
        self.pattern(command).contains(&Token::Number)
    }

    /// Whether the command's things, and whoever it is given to, are where they must be.
    pub(crate) fn has_in_range(self, command: &Command) -> bool {
        let actor = Some((Range::Sight, Field::Actor)).filter(|_| command[Field::Actor] != NOTHING);
        let mut parts = self.ranges(command).zip([Field::First, Field::Second]).chain(actor);
        parts.all(|(range, field)| self.is_in(range, command[field]))
    }

    /// Each pattern, filled with these things for each [`Range`].
    fn filled(self, ranges: &[Vec<Id>; 4]) -> Vec<Command> {
        let directions: Vec<Id> = self.ids.range(Class::Direction).collect();
        let mut all = Vec::new();
        for (id, verb) in self.ids.range(Class::Verb).zip(self.story.verbs.values()) {
            let bare = verb.patterns.is_empty().then_some((0, &[][..]));
            let first = all.len();
            for (number, pattern) in (1..).zip(verb.patterns.iter().map(|p| &p[..])).chain(bare) {
                let mut command = Command::default();
                (command[Field::Verb], command[Field::Pattern]) = (id, number);
                let (mut commands, mut slot) = (vec![command], Field::First);
                for token in pattern {
                    let (field, values) = match token {
                        Token::Thing(_, range) => (
                            std::mem::replace(&mut slot, Field::Second),
                            &ranges[*range as usize][..],
                        ),
                        Token::Preposition(_) if command[Field::Preposition] != NOTHING => continue,
                        Token::Preposition(word) => {
                            command[Field::Preposition] = self.word_id(word);
                            (Field::Preposition, &[command[Field::Preposition]][..])
                        }
                        Token::Direction => (Field::Direction, &directions[..]),
                        Token::Number => (Field::Number, &[0][..]),
                    };
                    let with_each = |&command: &Command| {
                        values.iter().map(move |&value| {
                            let mut command = command;
                            command[field] = value;
                            command
                        })
                    };
                    commands = commands.iter().flat_map(with_each).collect();
                }
                all.extend(commands);
            }
            // Of commands that do the same, a walkthrough takes the first.
            all[first..].sort_by_key(|it| [Field::First, Field::Second].map(|x| it[x] != NOTHING));
        }
        all
    }

    /// Adds the commands once more for each thing in sight that takes orders.
    fn with_orders(self, mut all: Vec<Command>) -> Vec<Command> {
        let hook = self.lexicon.language.orders.as_ref();
        let obeys = |&id: &Id| {
            hook.zip(self.thing(id)).is_some_and(|(hook, thing)| thing.hooks.contains_key(hook))
        };
        let own = all.len();
        let obedient = self.ids.range(Class::Thing).filter(obeys);
        for actor in obedient.filter(|&thing| self.is_in(Range::Sight, thing)) {
            all.extend_from_within(..own);
            let first = all.len() - own;
            all[first..].iter_mut().for_each(|order| order[Field::Actor] = actor);
        }
        all
    }

    /// A topic that names nothing.
    fn unknown_word(self) -> String {
        let mut hums = (1..).map(|length| format!("h{}", "m".repeat(length)));
        hums.find(|word| !self.lexicon.is_known(word)).unwrap_or_default()
    }

    /// The thing's name with its definite article. If rules compute the name, its noun is used.
    pub(crate) fn printed_name(self, id: Id, case: Case) -> String {
        self.name(id, Article::Definite, case)
    }

    pub(crate) fn name(self, id: Id, article: Article, case: Case) -> String {
        let Some(thing) = self.thing(id) else { return String::new() };
        let (name, gender) = match (name_pattern(thing), thing.vocabulary.nouns.first()) {
            (Some(name), _) => (name, thing.gender),
            (None, Some((noun, gender))) => (capitalised(noun), Some(*gender)),
            (None, None) => (thing.label.excerpt(), thing.gender),
        };
        match gender {
            Some(gender) => Noun::new(name, gender, thing.articles).phrase(article, case),
            None => name.replace(['^', '~'], ""),
        }
    }

    /// Words that mean this thing and no other: its printed name if that will do.
    pub(crate) fn phrase(self, id: Id, case: Case, range: Range) -> Option<String> {
        let thing = self.thing(id)?;
        let own = &thing.vocabulary;
        let adjectives = own.adjectives.iter().map(|stem| format!("{stem}^ "));
        let adjectives =
            [String::new()].into_iter().chain(adjectives.clone()).chain([adjectives.collect()]);
        let declared = adjectives.flat_map(|adjective| {
            let prefixes = [""].into_iter().chain(own.prefixes.iter().map(String::as_str));
            let compounds =
                prefixes.flat_map(|prefix| own.nouns.iter().map(move |noun| (prefix, noun)));
            compounds.map(move |(prefix, (noun, gender))| {
                let name = adjective.clone() + &capitalised(&format!("{prefix}{noun}"));
                Noun::new(name, *gender, thing.articles).phrase(Article::Definite, case)
            })
        });
        let mut numbered = None;
        for phrase in [self.printed_name(id, case)].into_iter().chain(declared) {
            match self.resolve(&self.lexicon.words(&phrase, usize::MAX), range) {
                Ok(found) if found == id => return Some(phrase),
                Err(Trouble::Ambiguous(things)) if numbered.is_none() => {
                    let position = things.iter().position(|&other| other == id);
                    numbered = position.map(|index| format!("{phrase} {}", index + 1));
                }
                _ => {}
            }
        }
        numbered
    }

    pub(crate) fn preposition(self, name: &WordName) -> &'a str {
        self.story
            .words
            .get(name)
            .and_then(|word| word.spellings.first())
            .map_or("", String::as_str)
    }

    /// A direction's printed name, or else the first word that means it.
    fn way(self, id: Id) -> Option<String> {
        let index = self.ids.index(Class::Direction, id)?;
        let (_, direction) = self.story.directions.get_index(index)?;
        let mut words = [direction.label.excerpt()].into_iter().chain(direction.spellings.clone());
        words.find(|word| {
            self.lexicon.directions.get(&self.lexicon.words(word, usize::MAX).join(" "))
                == Some(&id)
        })
    }

    pub(super) fn towards(self, direction: &str) -> String {
        self.lexicon.towards.as_ref().map_or(direction.into(), |word| format!("{word} {direction}"))
    }
}

fn capitalised(word: &str) -> String {
    let mut letters = word.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}
