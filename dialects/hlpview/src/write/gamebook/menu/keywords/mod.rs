//! The commands of a story that is played by keywords: those that its rules ask for, in their order.
//!
//! Of the commands that have one outcome, the first to be tried gets the link. So those that say most come
//! first, and those that only make sure that no rule is missed come last.

mod demands;
mod guesses;
mod mentions;
mod phrasing;
mod refusals;
mod rows;
mod scope;
mod standard;

use std::collections::{HashMap, HashSet};

use indexmap::{IndexMap, IndexSet};
use koine_common::passes::edit::Additions;
use koine_core::story::*;

use self::demands::{Demand, Rule};
use self::guesses::{Clues, Guesses};
use self::phrasing::Phrasing;
use self::scope::Nouns;
use super::lexicon::{Lexicon, List};
use super::{Commands, Try, printed};
use crate::write::gamebook::runtime::PHANTOM;

/// So much of a rule's reply is searched for clues.
const LONGEST_CLUE: usize = 400;

/// What must hold for a command to be worth a trial.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
struct Gate<'a> {
    place: Option<&'a PlaceName>,
    test: Option<&'a Condition>,
}

/// A verb, which may be nothing, and its words.
type Command = (Value, Vec<WordName>);

struct Rows<'a> {
    phrasing: Phrasing<'a>,
    guesses: Guesses<'a>,
    /// The verbs that the library applies to any thing's noun.
    handlers: IndexSet<VerbName>,
    /// The verbs that some rule of the author's pairs with a noun.
    paired: HashSet<Value>,
    /// The ways that have rules of their own, and where. A remark on moving as such shows no way.
    barred: IndexMap<VerbName, IndexSet<Option<&'a PlaceName>>>,
    /// What is tried already, and whether for a rule that may change the world.
    known: HashMap<(Command, Try, Gate<'a>), bool>,
    /// The trials, in this order: for rules that may change the world, for those that only reply, and the rest.
    acts: Vec<(Gate<'a>, Block)>,
    remarks: Vec<(Gate<'a>, Block)>,
    last: IndexMap<Gate<'a>, Block>,
    nouns: Nouns<'a>,
}

pub fn commands(story: &Story, lexicon: &'static Lexicon, additions: &mut Additions) -> Commands {
    let rules = demands::rules(story);
    let verbs = |wanted: &dyn Fn(&Rule<'_>, &Demand<'_>) -> bool| {
        let all = rules.iter().flat_map(|rule| rule.demands.iter().map(move |it| (rule, it)));
        Vec::from_iter(all.filter(|it| wanted(it.0, it.1)).filter_map(|it| it.1.parts[0].clone()))
    };
    let handlers = verbs(&|_, it| it.names_thing).into_iter();
    let mut handlers = IndexSet::from_iter(
        handlers.filter_map(|it| if let Value::Verb(it) = it { Some(it) } else { None }),
    );
    // Looking comes first on a thing's page.
    handlers.sort_by_key(|verb| story.handlers.iter().any(|it| it.verb == *verb));
    let paired = verbs(&|rule, it| rule.is_authors && matches!(it.parts[1], Some(Value::Word(_))));
    let (barred, known, acts, remarks, last, nouns) = Default::default();
    let (phrasing, guesses, paired) =
        (Phrasing::new(story, lexicon), Guesses::new(story), paired.into_iter().collect());
    let mut rows =
        Rows { phrasing, guesses, handlers, paired, barred, known, acts, remarks, last, nouns };
    rules.iter().for_each(|rule| rows.rule(rule));

    let own = gated(rows.acts.drain(..).chain(rows.remarks.drain(..)));
    let tries = [rows.ways(), own, rows.handling(additions)].concat();
    let last = [gated(std::mem::take(&mut rows.last)), rows.waiting()].concat();
    let survey = [scope::notes(&mut rows.phrasing, &rows.nouns), tries, last].concat();
    let (label, title) = rows.phrasing.rules(additions);
    Commands { survey, label, title, refusals: refusals::texts(story, lexicon, &rules) }
}

fn gated<'a>(rows: impl IntoIterator<Item = (Gate<'a>, Block)>) -> Block {
    let gate = |(Gate { place, test }, body)| {
        let place = place.map(|it| Expr::Here.is(Value::Place(it.clone())));
        Statement::when(Condition::All(place.into_iter().chain(test.cloned()).collect()), body)
    };
    rows.into_iter().map(gate).collect()
}

impl<'a> Rows<'a> {
    fn rule(&mut self, rule: &Rule<'a>) {
        let (story, lexicon) = (self.phrasing.story, self.phrasing.lexicon);
        let is_service = |it: &&Statement| matches!(it.action, Action::Service(_));
        if rule.body.iter().all(is_service) && !rule.body.is_empty()
            || !rule.is_authors && !rule.may_change()
        {
            return;
        }
        let reply = String::from_iter(
            rule.body.iter().map(|it| printed(&story.texts, Node::Statement(it))),
        );
        let reply = String::from_iter(reply.chars().take(LONGEST_CLUE));
        let mut demands = Vec::from_iter(rule.demands.iter().filter(|it| !it.names_thing));
        // "Show moon to baker" says more than "show moon", that more than "show dough", and all more
        // than a noun with any verb.
        demands.sort_by_cached_key(|demand| match &demand.parts {
            [Some(Value::Verb(verb)), Some(Value::Word(word)), second, _] => {
                let verb = self.phrasing.verb(verb, None, "");
                let needs_holding = lexicon.giving.has(&verb) || lexicon.putting.has(&verb);
                match (needs_holding, self.guesses.is_portable(word)) {
                    (true, true) if second.is_some() => 0,
                    (true, false) => 2,
                    _ => 1,
                }
            }
            [Some(Value::Verb(_)), None, None, None] => 1,
            _ => 3,
        });
        let spelled = |demand: &Demand<'_>, list: List| {
            demand.bare_verb().is_some_and(|it| list.has(&self.phrasing.verb(it, None, "")))
        };
        // Whoever answers TALK says the same to BUY, which would need a wild guess at its object.
        if !rule.may_change() && demands.iter().any(|it| spelled(it, lexicon.talking)) {
            demands.retain(|it| !spelled(it, lexicon.transitive));
        }
        if self.guesses.only_handles(rule) {
            demands.retain(|it| !self.names_everything(it));
        }
        let mut named = HashSet::new();
        for demand in demands {
            // One way of drawing a reply is enough.
            let last = demand.parts[1..].iter().enumerate().rfind(|it| it.1.is_some());
            let is_synonym = last.is_some_and(|it| !named.insert(it));
            self.demand(Clues { rule, demand, reply: &reply }, is_synonym);
        }
    }

    fn names_everything(&self, demand: &Demand<'_>) -> bool {
        let (story, lexicon) = (self.phrasing.story, self.phrasing.lexicon);
        let Some(Value::Word(word)) = &demand.parts[1] else { return false };
        story
            .words
            .get(word)
            .is_some_and(|it| it.spellings.iter().any(|it| lexicon.everything.has(it)))
    }

    fn demand(&mut self, clues @ Clues { rule, demand, .. }: Clues<'_, 'a>, is_synonym: bool) {
        let phantom = || WordName::from(PHANTOM);
        let word = |it: &Option<Value>| {
            if let Some(Value::Word(it)) = it { Some(it.clone()) } else { None }
        };
        let count =
            demand.parts[1..].iter().rposition(|it| word(it).is_some()).map_or(0, |it| it + 1);
        let words = Vec::from_iter(
            demand.parts[1..=count].iter().map(|it| word(it).unwrap_or_else(phantom)),
        );
        // The library's commands, and those that a rule lets pass, have no replies of their own.
        let is_last_resort = !rule.is_authors
            || rule.body.is_empty()
            || words.contains(&phantom())
            || is_synonym && !words.is_empty();
        // "At tree" is no command, but the answer to a rule's "Throw it at what?"
        let is_last_resort = is_last_resort
            || matches!(&demand.parts[0], Some(Value::Verb(verb))
                if !words.is_empty() && self.phrasing.lexicon.small_words.has(&self.phrasing.verb(verb, None, "")));
        let how = if rule.may_change() { Try::Act } else { Try::Remark };
        match &demand.parts[0] {
            Some(Value::Verb(verb)) if words.is_empty() => self.bare(verb, is_last_resort, clues),
            Some(Value::Verb(verb)) if !is_last_resort => {
                self.with_partner(verb, words, how, clues)
            }
            _ if words.is_empty() || !rule.may_change() => {}
            Some(verb) => self.add((verb.clone(), words), Try::Change, None, clues),
            None => {
                let look = self.handlers.first().cloned().filter(|_| !is_last_resort);
                look.into_iter()
                    .for_each(|it| self.add((Value::Verb(it), words.clone()), how, None, clues));
                self.add((Value::Verb(PHANTOM.into()), words), Try::Change, None, clues);
            }
        }
    }

    /// A verb whose rule asks for no word.
    fn bare(
        &mut self,
        name: &VerbName,
        is_last_resort: bool,
        clues @ Clues { rule, demand, .. }: Clues<'_, 'a>,
    ) {
        let (story, lexicon) = (self.phrasing.story, self.phrasing.lexicon);
        let mut ways = story.directions.values().filter_map(|it| it.verb.as_ref());
        if ways.clone().any(|it| it == name) {
            let is_asked = |way: &VerbName| {
                rule.demands
                    .iter()
                    .any(|it| matches!(&it.parts[0], Some(Value::Verb(it)) if it == way))
            };
            if !is_last_resort && !ways.all(is_asked) {
                self.barred.entry(name.clone()).or_default().insert(demand.place);
            }
            return;
        }
        let (spelling, verb) = (self.phrasing.verb(name, None, ""), Value::Verb(name.clone()));
        let (changes, takes_any) = (rule.may_change(), demand.parts[1].is_none());
        if takes_any && !is_last_resort {
            let (how, count) = if changes { (Try::Guess, 2) } else { (Try::Hint, 1) };
            let words = self.guesses.objects(&spelling, clues, &self.phrasing);
            for word in words.iter().take(count) {
                self.with_partner(name, vec![word.clone()], how, clues);
            }
            let is_named = |word: &&WordName| {
                rule.demands.iter().any(|it| it.parts[1] == Some(Value::Word((*word).clone())))
            };
            if let Some(word) = words.first().filter(is_named).filter(|_| changes) {
                self.add((verb.clone(), vec![word.clone()]), Try::Wording, None, clues);
            }
        }
        let is_situated = demand.place.is_some() || !demand.things.is_empty();
        let is_phrase = !lexicon.transitive.has(&spelling) && !is_last_resort;
        // The book has its own link for looking round.
        let is_word =
            !lexicon.small_words.has(&spelling) && (is_situated || !lexicon.looking.has(&spelling));
        if is_phrase && is_word && (changes || is_situated || !self.paired.contains(&verb)) {
            self.add((verb.clone(), Vec::new()), Try::Bare, None, clues);
        } else if changes {
            self.add((verb.clone(), Vec::new()), Try::Change, None, clues);
        }
        if changes && takes_any && rule.is_authors && spelling != lexicon.phrases.wait {
            self.add((verb, vec![PHANTOM.into()]), Try::Change, None, clues);
        }
    }

    /// "Give bun" reads better as "give bun to porter", if the rule does the same for both.
    fn with_partner(
        &mut self,
        verb: &VerbName,
        words: Vec<WordName>,
        how: Try,
        clues: Clues<'_, 'a>,
    ) {
        let (spelling, lexicon) =
            (self.phrasing.verb(verb, None, clues.reply), self.phrasing.lexicon);
        let (is_giving, verb) = (lexicon.giving.has(&spelling), Value::Verb(verb.clone()));
        if let ([first], None) = (&words[..], &clues.demand.parts[2])
            && (is_giving || lexicon.putting.has(&spelling))
            && self.guesses.is_portable(first)
            && self.phrasing.story.grammar == Grammar::Keywords
            && let Some((word, name)) =
                self.guesses.partner(Some(first), is_giving, clues, &self.phrasing).cloned()
        {
            let how = if how == Try::Act { Try::Remark } else { how };
            self.add(
                (verb.clone(), vec![first.clone(), word.clone()]),
                how,
                Some(name.object),
                clues,
            );
        }
        self.add((verb, words), how, None, clues);
    }
}
