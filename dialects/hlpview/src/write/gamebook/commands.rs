//! The commands that a menu tries, as rules that go through them.

use std::collections::HashSet;

use indexmap::{IndexMap, IndexSet};
use koine_common::Loss;
use koine_common::passes::calls::{callees, reaching};
use koine_common::passes::edit::{Additions, blocks};
use koine_core::story::*;
use koine_core::{Environment, Machine};
use koine_formatter::Numeral;
use koine_formatter::german::Article;

use super::menu::{Command, Menu};

const WORDS: [Field; 3] = [Field::First, Field::Second, Field::Third];
const IN_SIGHT: &str = "in sight";
const IN_REACH: &str = "in reach";

/// What must be learned from a story before the probe is added to it.
pub enum Repertoire {
    Keywords { all: Vec<(Vec<(Field, Value)>, String)>, authored: HashSet<(VerbName, WordName)> },
    Sentences { numbers: IndexSet<i32>, particular: HashSet<VerbName>, walk: Option<VerbName> },
}

impl Repertoire {
    pub fn of(story: &Story, losses: &mut Vec<Loss>) -> Result<Repertoire, Loss> {
        let Grammar::Sentences(language) = &story.grammar else {
            let machine =
                Machine::new(story.clone(), Environment::default()).map_err(|faults| {
                    let first = faults.into_iter().next().map(|it| Loss::new(it.message, it.at));
                    first.unwrap_or_else(|| Loss::new("the story cannot be run", Span::default()))
                })?;
            let all = machine.suggestions().into_iter().map(|it| (it.fields, it.spelling));
            return Ok(Repertoire::Keywords { all: all.collect(), authored: authored(story) });
        };
        let is = |field, expr: &Expr| matches!(expr, Expr::Variable(it) if Some(it) == story.field(field));
        let reads_wording = |node: Node<'_>| matches!(node, Node::Expr(it) if is(Field::Preposition, it) || is(Field::Pattern, it));
        let (mut numbers, mut asked_at, mut author_reads_wording) = (IndexSet::new(), None, false);
        story.walk(&mut |node, at| {
            author_reads_wording |= at.is_authors() && reads_wording(node);
            let compared = match node {
                Node::Condition(Condition::Is(a, others)) if is(Field::Number, a) => {
                    others.iter().collect()
                }
                Node::Condition(Condition::Less(a, b) | Condition::Greater(a, b)) => vec![a, b],
                _ => Vec::new(),
            };
            let is_order = compared.iter().any(|it| is(Field::Number, it));
            if is_order || matches!(node, Node::Condition(Condition::Is(..))) {
                let around = if is_order { -1..=1 } else { 0..=0 };
                for number in compared.into_iter().filter_map(|it| constant(story, it)) {
                    numbers.extend(
                        around.clone().map(|by| number.saturating_add(by)).filter(|&it| it >= 0),
                    );
                }
            }
            if at.is_authors() && matches!(node, Node::Expr(it) if is(Field::Number, it)) {
                asked_at.get_or_insert(at);
            }
        });
        if let Some(at) = asked_at {
            numbers.insert(1);
            let message =
                "a reader cannot type a number: links offer those that the rules test for";
            losses.push(Loss::new(message, at));
        }
        numbers.sort();
        let reading = reaching(story, &|body| Node::Block(body).any(&reads_wording));
        let reads = |body: &Block| {
            Node::Block(body).any(&reads_wording)
                || callees(Node::Block(body)).into_iter().any(|name| reading.contains(name))
        };
        let verbs = story.verbs.iter();
        let particular =
            verbs.filter(|(_, it)| author_reads_wording || it.hooks.values().any(reads));
        let particular = particular.map(|(name, _)| name.clone()).collect();
        Ok(Repertoire::Sentences { numbers, particular, walk: language.walk.clone() })
    }

    /// Rules that offer each command in turn.
    pub fn rules(&self, story: &mut Story, additions: &mut Additions, menu: &mut Menu) -> Block {
        match self {
            Repertoire::Keywords { all, authored } => {
                keywords(story, all, authored, additions, menu)
            }
            Repertoire::Sentences { numbers, particular, walk } => {
                let mut rules = note_scope(story, additions);
                let mut verbs: Vec<_> = story.verbs.iter().collect();
                verbs.sort_by_key(|(name, _)| Some(*name) != walk.as_ref());
                for (name, verb) in verbs.into_iter().filter(|(_, it)| !it.spellings.is_empty()) {
                    let bare = verb.patterns.is_empty().then_some((0, &[][..]));
                    let mut seen = HashSet::new();
                    for (number, tokens) in
                        (1..).zip(verb.patterns.iter().map(|it| &it[..])).chain(bare)
                    {
                        let slots = tokens.iter().filter(|it| !matches!(it, Token::Preposition(_)));
                        let slots: Vec<_> = slots.map(std::mem::discriminant).collect();
                        if seen.insert(slots) || particular.contains(name) {
                            let pattern = Pattern { story, name, number, tokens, numbers };
                            rules.extend(pattern.rules(
                                Some(name) == walk.as_ref(),
                                additions,
                                menu,
                            ));
                        }
                    }
                }
                rules
            }
        }
    }
}

fn constant(story: &Story, expr: &Expr) -> Option<i32> {
    let value = match expr {
        Expr::Value(value) => value,
        Expr::Variable(name) => &story.variables.get(name)?.initial,
        _ => return None,
    };
    if let Value::Number(number) = value { Some(*number) } else { None }
}

/// The verbs and words that the conditions on the way to one of the author's rules ask about.
fn authored(story: &Story) -> HashSet<(VerbName, WordName)> {
    fn gather<'a>(
        block: &'a Block,
        asked: &mut Vec<&'a Value>,
        pairs: &mut HashSet<(VerbName, WordName)>,
    ) {
        for statement in block {
            let outer = asked.len();
            if let (Action::If(condition, ..), true) =
                (&statement.action, statement.at.is_authors())
            {
                Node::Condition(condition).walk(&mut |node, _| {
                    if let Node::Expr(Expr::Value(value @ (Value::Verb(_) | Value::Word(_)))) = node
                    {
                        asked.push(value);
                    }
                });
                for pair in asked.iter().flat_map(|&a| asked.iter().map(move |&b| (a, b))) {
                    if let (Value::Verb(verb), Value::Word(word)) = pair {
                        pairs.insert((verb.clone(), word.clone()));
                    }
                }
            }
            blocks(statement).into_iter().for_each(|inner| gather(inner, asked, pairs));
            asked.truncate(outer);
        }
    }
    let mut pairs = HashSet::new();
    story.roots(&mut |root| {
        if let Node::Block(block) = root {
            gather(block, &mut Vec::new(), &mut pairs);
        }
    });
    pairs
}

/// A verb that takes any thing's noun is tried on the things at hand, in one loop.
fn keywords(
    story: &Story,
    all: &[(Vec<(Field, Value)>, String)],
    authored: &HashSet<(VerbName, WordName)>,
    additions: &mut Additions,
    menu: &mut Menu,
) -> Block {
    let nouns: HashSet<&WordName> = story.things.values().flat_map(|it| &it.noun).collect();
    let (mut ways, mut others) = (Block::new(), Block::new());
    let mut loops: IndexMap<&VerbName, (&str, Vec<Expr>)> = IndexMap::new();
    let mut spelled: IndexMap<&WordName, &str> = IndexMap::new();
    let with_words = all.iter().map(|(fields, _)| fields);
    let with_words = with_words.filter(|fields| fields.iter().any(|it| it.0 == Field::First));
    let transitive: HashSet<&Value> =
        with_words.flatten().filter(|it| it.0 == Field::Verb).map(|it| &it.1).collect();
    let way_verbs = story.directions.values().filter_map(|way| story.verbs.get(way.verb.as_ref()?));
    let way_spellings: HashSet<&String> = way_verbs.flat_map(|verb| &verb.spellings).collect();
    let is_way = |word: &WordName| {
        story
            .words
            .get(word)
            .is_some_and(|it| it.spellings.iter().any(|it| way_spellings.contains(it)))
    };
    for (fields, spelling) in all {
        let get = |wanted| fields.iter().find(|(field, _)| *field == wanted).map(|(_, it)| it);
        let objects = WORDS.into_iter().filter_map(get).count();
        if objects == 0 && (get(Field::Trailing).is_some() || get(Field::Verb).is_none()) {
            continue;
        }
        // "go north" is no more than "north", unless the author has made it so.
        if let (Some(Value::Verb(verb)), Some(Value::Word(word))) =
            (get(Field::Verb), get(Field::First))
            && is_way(word)
            && !nouns.contains(word)
            && !authored.contains(&(verb.clone(), word.clone()))
        {
            continue;
        }
        if let (1, Some(Value::Verb(verb)), Some(Value::Word(word))) =
            (objects, get(Field::Verb), get(Field::First))
            && let Some((verb_spelling, word_spelling)) = spelling.rsplit_once(' ')
            && nouns.contains(word)
            && !authored.contains(&(verb.clone(), word.clone()))
            && get(Field::Direction).is_none()
        {
            let own = &mut loops.entry(verb).or_insert((verb_spelling, Vec::new())).1;
            own.push(Value::Word(word.clone()).into());
            spelled.insert(word, word_spelling);
            continue;
        }
        let fields = fields.iter().map(|(field, value)| (*field, value.clone().into())).collect();
        let is_way = get(Field::Direction).is_some();
        // Without its object, such a verb is worth a link only if the author has words for that.
        let objects =
            objects.max(get(Field::Verb).is_some_and(|it| transitive.contains(it)).into());
        let command =
            Command { fields, label: vec![spelling.as_str().into()], objects, is_way, thing: None };
        if is_way { &mut ways } else { &mut others }.extend(menu.offer(command, additions));
    }
    let thing = additions.scratch("offered thing", Kind::Thing);
    let noun = || Expr::Noun(Box::new(Expr::variable(&thing)));
    let spell = spelled.into_iter().map(|(word, spelling)| {
        let print = Statement::print(vec![spelling.into()], Ending::None);
        Statement::when(noun().is(Value::Word(word.clone())), vec![print])
    });
    let spell = additions.routine("spell noun", spell.collect());
    let mut each = Block::new();
    for (verb, (spelling, words)) in loops {
        let verb = Value::Verb(verb.clone()).into();
        let fields = vec![(Field::Verb, verb), (Field::First, noun()), (Field::Trailing, 1.into())];
        let label =
            vec![Part::Plain(format!("{spelling} ")), Part::Call(spell.clone(), Vec::new())];
        let thing = Some(Expr::variable(&thing));
        let offer =
            menu.offer(Command { fields, label, objects: 1, is_way: false, thing }, additions);
        let taken: HashSet<&Expr> = words.iter().collect();
        let every = story.things.values().flat_map(|it| &it.noun);
        let left_out = every.map(|word| Expr::from(Value::Word(word.clone())));
        let left_out: IndexSet<Expr> = left_out.filter(|it| !taken.contains(it)).collect();
        let fits = match left_out.len() < words.len() {
            true => !Condition::Is(noun(), left_out.into_iter().chain([Expr::NOTHING]).collect()),
            false => Condition::Is(noun(), words),
        };
        each.push(Statement::when(fits, offer));
    }
    let at_hand = Condition::Visible(Expr::variable(&thing));
    [ways, vec![Action::ForEach(thing, Members::Things, at_hand, each).into()], others].concat()
}

/// Works out once in a turn which things a sentence can mean.
fn note_scope(story: &mut Story, additions: &mut Additions) -> Block {
    let each = additions.scratch("noted thing", Kind::Thing);
    let is_lit = additions.scratch("menu is lit", Kind::Flag);
    let thing = || Expr::variable(&each);
    let held = |it: Expr| Condition::Is(it, vec![Value::Carried.into(), Value::Worn.into()]);
    let is_seen = Expr::variable(&is_lit)
        .is(1)
        .or(held(thing().holder()))
        .or(held(thing().holder().holder()));
    // The parser also takes the words of a thing's printed name.
    let is_spelled = |it: &Thing| it.label.parts.iter().any(|part| matches!(part, Part::Plain(_)));
    let nameless =
        story.things.iter().filter(|(_, it)| it.vocabulary.nouns.is_empty() && !is_spelled(it));
    let nameless = nameless.map(|(name, _)| Value::Thing(name.clone()).into()).collect();
    let note = |name: &str, on| Statement::from(Action::SetAttribute(thing(), name.into(), on));
    let reach = Statement::when(Condition::Reachable(thing()), vec![note(IN_REACH, true)]);
    let sight = Statement::when(Condition::Visible(thing()), vec![note(IN_SIGHT, true), reach]);
    let body =
        vec![note(IN_SIGHT, false), note(IN_REACH, false), Statement::when(is_seen, vec![sight])];
    let named = !Condition::Is(thing(), nameless);
    for name in [IN_SIGHT, IN_REACH] {
        story.attributes.insert(name.into(), Attribute { library: true, ..Attribute::default() });
    }
    vec![
        Statement::when(Condition::Lit, vec![Statement::set(&is_lit, 1)]),
        Action::ForEach(each.clone(), Members::Things, named, body).into(),
    ]
}

/// One of a verb's patterns.
struct Pattern<'a> {
    story: &'a Story,
    name: &'a VerbName,
    number: i32,
    tokens: &'a [Token],
    numbers: &'a IndexSet<i32>,
}

impl Pattern<'_> {
    fn rules(&self, is_walk: bool, additions: &mut Additions, menu: &mut Menu) -> Block {
        let verb = &self.story.verbs[self.name];
        let spelling = verb.spellings.first().map_or("", String::as_str);
        let (stem, particle) = spelling.split_once(' ').unwrap_or((spelling, ""));
        // "Put it down" needs its particle, and "put it in the box" is better without.
        let has_preposition = self.tokens.iter().any(|it| matches!(it, Token::Preposition(_)));
        let stands_alone = verb.spellings.iter().any(|it| it == stem);
        let particle = if has_preposition && stands_alone { "" } else { particle };
        let mut fields: Vec<(Field, Expr)> = vec![
            (Field::Verb, Value::Verb(self.name.clone()).into()),
            (Field::Pattern, self.number.into()),
        ];
        let mut label: Vec<Part> = vec![stem.into()];
        let mut loops: Vec<(VariableName, Option<Members>, Condition)> = Vec::new();
        let mut things: Vec<Expr> = Vec::new();
        for token in self.tokens {
            let (field, value, part) = match token {
                Token::Preposition(word) => {
                    let spelling = self.story.words.get(word).and_then(|it| it.spellings.first());
                    let value = Value::Word(word.clone()).into();
                    (Field::Preposition, value, Part::Plain(spelling.cloned().unwrap_or_default()))
                }
                Token::Thing(case, range) => {
                    let name = additions.temporary("offered thing", Kind::Thing, things.len());
                    let thing = Expr::variable(&name);
                    let fits = match range {
                        Range::Reach => thing.clone().has(IN_REACH),
                        Range::Sight => thing.clone().has(IN_SIGHT),
                        Range::Anywhere => Condition::ALWAYS,
                    };
                    let is_new = !Condition::Is(thing.clone(), things.clone());
                    loops.push((name, Some(Members::Things), fits.and(is_new)));
                    let field = if things.is_empty() { Field::First } else { Field::Second };
                    things.push(thing.clone());
                    (
                        field,
                        thing.clone(),
                        Part::Noun(Subject::Thing(thing), Article::Definite, *case),
                    )
                }
                Token::Direction => {
                    let name = additions.temporary("offered way", Kind::Reference, 0);
                    let way = Expr::variable(&name);
                    loops.push((name, Some(Members::Directions), Condition::ALWAYS));
                    if let Grammar::Sentences(language) = &self.story.grammar
                        && !is_walk
                        && !self
                            .tokens
                            .windows(2)
                            .any(|it| matches!(it, [Token::Preposition(_), Token::Direction]))
                    {
                        label.extend(
                            language.towards.first().map(|it| Part::Plain(format!(" {it}"))),
                        );
                    }
                    (Field::Direction, way.clone(), Part::Label(way))
                }
                Token::Number => {
                    let range = Kind::Number { min: 0, max: i32::MAX };
                    let name = additions.temporary("offered number", range, 0);
                    let number = Expr::variable(&name);
                    loops.push((name, None, Condition::ALWAYS));
                    (Field::Number, number.clone(), Part::Number(number, Numeral::Digits))
                }
            };
            if fields.iter().all(|(known, _)| *known != field) {
                fields.push((field, value));
            }
            label.extend([" ".into(), part]);
        }
        label.extend((!particle.is_empty()).then(|| Part::Plain(format!(" {particle}"))));
        let is_way = self.tokens.contains(&Token::Direction);
        if is_walk && self.tokens == [Token::Direction] {
            label.drain(..2);
        }
        // Any thing of the story may be named, so a general remark would give them all away.
        let is_open = self.tokens.iter().any(|it| matches!(it, Token::Thing(_, Range::Anywhere)));
        let objects = loops.len() + usize::from(is_open);
        let command = Command { fields, label, objects, is_way, thing: things.first().cloned() };
        loops.into_iter().rfold(menu.offer(command, additions), |body, (name, members, fits)| {
            match members {
                Some(members) => vec![Action::ForEach(name, members, fits, body).into()],
                None => {
                    let offer = Statement::call(additions.routine("offer with number", body));
                    self.numbers
                        .iter()
                        .flat_map(|&it| [Statement::set(&name, it), offer.clone()])
                        .collect()
                }
            }
        })
    }
}
