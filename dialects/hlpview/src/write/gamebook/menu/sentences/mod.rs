//! The commands of a story that parses sentences: a loop for each slot of each verb's patterns.

mod labels;
pub mod scope;
mod wording;

use std::collections::{HashMap, HashSet};

use indexmap::IndexSet;
use koine_common::Loss;
use koine_common::passes::edit::{Additions, is_among};
use koine_core::story::*;
use koine_formatter::german::{Article, Case};

use self::scope::{IN_REACH, IN_SIGHT, KNOWN, is_held};
use self::wording::Wording;
use super::lexicon::Lexicon;
use super::{Commands, Try, choose, say, set_verb, try_way};
use crate::write::gamebook::runtime::*;

struct Sentences<'a> {
    story: &'a Story,
    language: &'a Language,
    lexicon: &'static Lexicon,
    wording: &'a Wording<'a>,
    additions: &'a mut Additions,
    /// The story's variable for each part of a command.
    fields: HashMap<Field, Expr>,
    forms: Vec<Block>,
    names: HashMap<(Field, Case, bool), RoutineName>,
}

pub fn commands(
    story: &Story,
    language: &Language,
    lexicon: &'static Lexicon,
    additions: &mut Additions,
    losses: &mut Vec<Loss>,
) -> Commands {
    let wording = &Wording::of(story, losses);
    let is_open = |it: &Token| matches!(it, Token::Thing(_, range) if range.is_anywhere());
    let has_topics = story.verbs.values().flat_map(|it| &it.patterns).flatten().any(is_open);
    let topics = wording.things.iter().filter(|_| has_topics).map(|&it| it.clone()).collect();
    let mut survey = scope::notes(story, language, topics, additions);

    let fields =
        story.variables.iter().filter_map(|(name, it)| Some((it.field?, Expr::variable(name))));
    let (fields, forms, names) = (fields.collect(), Vec::new(), HashMap::new());
    let mut this = Sentences { story, language, lexicon, wording, additions, fields, forms, names };
    let (mut acts, mut walks, mut waits) = (Block::new(), Block::new(), Block::new());
    for (name, verb) in
        story.verbs.iter().filter(|(_, it)| !it.spellings.is_empty() && !is_alias(it))
    {
        let bare = verb.patterns.is_empty().then_some((0, &[][..]));
        let mut seen = HashSet::new();
        for (number, tokens) in (1..).zip(verb.patterns.iter().map(|it| &it[..])).chain(bare) {
            let slots = tokens.iter().filter(|it| !matches!(it, Token::Preposition(_)));
            if !seen.insert(Vec::from_iter(slots.map(std::mem::discriminant)))
                && !wording.particular.contains(name)
            {
                continue;
            }
            let rules = this.pattern(name, number, tokens);
            if language.walk.as_ref() == Some(name) && tokens == [Token::Direction] {
                survey.extend(this.ways(name, number));
                walks.extend(rules);
            } else {
                if tokens.is_empty() && this.waits(verb) { &mut waits } else { &mut acts }
                    .extend(rules);
            }
        }
    }
    let acts = Statement::call(this.additions.routine("try sentences", acts));
    survey.push(acts.clone());
    survey.extend(this.orders([walks, vec![acts]].concat()));
    let idle = this.form(vec![
        if waits.is_empty() { lexicon.phrases.wait } else { lexicon.phrases.do_nothing }.into(),
    ]);
    survey.extend(waits.into_iter().chain([set_verb(&PHANTOM.into()), idle, Try::Idle.call()]));

    let actor = this.field(Field::Actor);
    let address = vec![
        Part::Noun(Subject::Thing(actor.clone()), Article::Bare, Case::Nominative),
        ", ".into(),
    ];
    let mut label = vec![Statement::when(!actor.is(Expr::NOTHING), say(address))];
    let title = say(vec![this.name(Field::First, Case::Nominative, false)]);
    label.extend(choose(FORM, (1..).zip(this.forms)));
    Commands { survey, label, title, refusals: HashSet::new() }
}

/// Whether the library has the verb only to turn it into another, which gets the link.
fn is_alias(verb: &Verb) -> bool {
    let acts = |it| matches!(it, Effect::Prints | Effect::Calls(_) | Effect::Dispatches(..));
    verb.library
        && !verb.hooks.is_empty()
        && !verb.hooks.values().any(|rules| Node::Block(rules).does(acts))
}

fn for_each(name: &VariableName, members: Members, fits: Condition, body: Block) -> Statement {
    Action::ForEach(name.clone(), members, fits, body).into()
}

impl Sentences<'_> {
    fn field(&self, field: Field) -> Expr {
        self.fields.get(&field).cloned().unwrap_or(Expr::NOTHING)
    }

    fn waits(&self, verb: &Verb) -> bool {
        verb.spellings.iter().any(|it| it == self.lexicon.phrases.wait)
    }

    /// The statement that chooses this label.
    fn form(&mut self, label: Vec<Part>) -> Statement {
        self.forms.push(say(label));
        Statement::set(FORM, self.forms.len() as i32)
    }

    /// True exits come first, so that another way to the same place, such as "out", is the synonym.
    fn ways(&mut self, verb: &VerbName, pattern: i32) -> Block {
        let each = self.additions.temporary("offered way", Kind::Reference, 0);
        let way = Expr::variable(&each);
        let form = self.form(vec![Part::Label(self.field(Field::Direction))]);
        let command = vec![
            set_verb(verb),
            Statement::set(PATTERN, pattern),
            Statement::set(WAY, way.clone()),
            form,
        ];
        let vague = self
            .story
            .directions
            .iter()
            .filter(|(_, it)| matches!(it.bearing, Some(Bearing::In | Bearing::Out)));
        let is_vague = is_among(&way, vague.map(|(name, _)| Value::Direction(name.clone())));
        let is_exit = Condition::IsPlace(Expr::Here.exit(way)).and(!is_vague);
        let tries = [(is_exit.clone(), 4), (!is_exit, 3)];
        tries
            .map(|(fits, how)| {
                for_each(&each, Members::Directions, fits, [command.clone(), try_way(how)].concat())
            })
            .into()
    }

    /// The same commands as orders, to each thing in sight that may obey.
    fn orders(&mut self, commands: Block) -> Option<Statement> {
        let hook = self.language.orders.clone()?;
        let each = self.additions.scratch("offered actor", Kind::Thing);
        let actor = Expr::variable(&each);
        let obeys = actor.clone().has(IN_SIGHT).and(Condition::HasHook(actor.clone(), hook));
        let body = [
            vec![Statement::set(ACTOR, actor)],
            commands,
            vec![Statement::set(ACTOR, Expr::NOTHING)],
        ];
        Some(for_each(&each, Members::Things, obeys, body.concat()))
    }

    /// Rules that try the pattern with all that fits its slots.
    fn pattern(&mut self, name: &VerbName, number: i32, tokens: &[Token]) -> Block {
        let verb = &self.story.verbs[name];
        let label = self.label(verb, tokens);
        let mut command = vec![set_verb(name), Statement::set(PATTERN, number), self.form(label)];
        let mut loops: Vec<(VariableName, Option<Members>, Condition)> = Vec::new();
        let (mut things, mut is_known, mut given) =
            (Vec::new(), Condition::ALWAYS, IndexSet::new());
        for token in tokens {
            let (register, members, kind) = match token {
                Token::Preposition(word) => {
                    command.extend(
                        given
                            .insert(PREPOSITION)
                            .then(|| Statement::set(PREPOSITION, Value::Word(word.clone()))),
                    );
                    continue;
                }
                Token::Thing(..) => {
                    (if things.is_empty() { ONE } else { TWO }, Some(Members::Things), Kind::Thing)
                }
                Token::Direction => (WAY, Some(Members::Directions), Kind::Reference),
                Token::Number => (NUMBER, None, Kind::Number { min: 0, max: i32::MAX }),
            };
            let each = self.additions.temporary("offered object", kind, loops.len());
            let (value, mut fits) = (Expr::variable(&each), Condition::ALWAYS);
            if let Token::Thing(_, range) = token {
                match range {
                    Range::Reach => fits = value.clone().has(IN_REACH),
                    Range::Sight => fits = value.clone().has(IN_SIGHT),
                    Range::Anywhere | Range::Topic => {
                        is_known =
                            is_known.and(value.clone().has(IN_SIGHT).or(value.clone().has(KNOWN)));
                    }
                }
                fits = fits.and(!Condition::Is(value.clone(), things.clone()));
                things.push(value.clone());
            }
            command.extend(given.insert(register).then(|| Statement::set(register, value)));
            loops.push((each, members, fits));
        }
        command.push(match () {
            _ if is_known != Condition::ALWAYS => {
                Action::If(is_known, vec![Try::Open.call()], vec![Try::Change.call()]).into()
            }
            _ if !loops.is_empty() => Try::Act.call(),
            _ if self.waits(verb) => Try::Wait.call(),
            // The book has its own pages for looking round and for the inventory.
            _ if verb.library && !self.wording.verbs.contains(name) => Try::Change.call(),
            _ => Try::Bare.call(),
        });
        loops.into_iter().rfold(command, |body, (each, members, fits)| match members {
            // A rule may take "give the lamb the coat" either way round. What is held makes the better first.
            Some(Members::Things) if things.len() > 1 && things[0] == Expr::variable(&each) => {
                let call = vec![Statement::call(self.additions.routine("try with second", body))];
                let held = is_held(Expr::variable(&each));
                [held.clone(), !held]
                    .map(|it| for_each(&each, Members::Things, fits.clone().and(it), call.clone()))
                    .into()
            }
            Some(members) => vec![for_each(&each, members, fits, body)],
            None => {
                let name = self.additions.routine("try with number", body);
                let with =
                    |number: &Expr| [Statement::set(&each, number.clone()), Statement::call(&name)];
                self.wording.numbers.iter().flat_map(with).collect()
            }
        })
    }
}
