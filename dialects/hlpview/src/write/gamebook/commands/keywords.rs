//! The commands of a story that is played by keywords.

use super::*;

const WORDS: [Field; 3] = [Field::First, Field::Second, Field::Third];

/// The verbs and words that the conditions on the way to one of the author's rules ask about.
pub(super) fn authored(story: &Story) -> HashSet<(VerbName, WordName)> {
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
pub(super) fn rules(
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
        let mut spellings = story.words.get(word).into_iter().flat_map(|it| &it.spellings);
        spellings.any(|it| way_spellings.contains(it))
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
