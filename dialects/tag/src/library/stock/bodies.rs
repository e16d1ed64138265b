//! What a stock command does: the work that a feature has for it, or else its reply.

use super::table::Circumstance;
use super::*;

pub(super) const SEARCH: &str = "durchsuchen";

/// What the command can change in this story.
pub(super) fn cases(survey: &Survey, name: &str) -> Vec<Case> {
    let features = [seats::cases, lamps::cases, food::cases, orders::cases];
    let door = (name == seats::ENTER).then(|| doors::enter(survey)).flatten();
    door.into_iter().chain(features.iter().flat_map(|cases| cases(survey, name))).collect()
}

/// `in_the_dark` refuses a command that needs light.
pub(super) fn body(stock: &Stock, survey: &Survey, in_the_dark: Block) -> Block {
    let special = stock.special_replies.iter().map(|&(circumstance, reply)| {
        let is_person = |name| var(name).has(PERSON);
        let condition = match circumstance {
            Circumstance::Alone => object().is(Expr::NOTHING),
            Circumstance::Person => is_person(OBJECT),
            Circumstance::Thing => !is_person(OBJECT),
            Circumstance::SecondIsThing => !is_person(SECOND),
            Circumstance::With => !var(SECOND).is(Expr::NOTHING),
        };
        let stops = stock.refuses || circumstance != Circumstance::Alone;
        (condition, [vec![say(reply)], only(stops, [Action::Stop.into()])].concat())
    });
    let last = match stock.name {
        "Punkte" => score(),
        EXITS => exits(survey),
        _ => stock
            .reply
            .map(say)
            .into_iter()
            .chain(only(stock.refuses, [Action::Stop.into()]))
            .collect(),
    };
    let mut cases = cases(survey, stock.name);
    if stock.name == seats::RISE && cases.is_empty() {
        // The story's own rules have seated the player, and have their own way to end that.
        cases.push((seats::is_resting(), vec![say("Das geht gerade nicht."), Action::Stop.into()]));
    }
    cases.extend(special);
    if stock.name == SEARCH {
        cases.extend(search(survey));
    }
    let chain = cases.into_iter().rfold(last, |rest, (test, then)| vec![either(test, then, rest)]);
    [only(stock.needs_light, in_the_dark), chain].concat()
}

fn search(survey: &Survey) -> Vec<Case> {
    let hides = is_shut(object()).and(!object().has(TRANSPARENT));
    let holds = Expr::Count(Box::new(object())).is_positive();
    let closed = (hides, vec![say("[Der aObj] [ist aObj] geschlossen."), Action::Stop.into()]);
    let contents = survey.has_holders.then(|| (holds, describe::contents_of_object(survey)));
    let empty = survey.has(CONTAINER).then(emptiness);
    [closed].into_iter().chain(contents).chain(empty).collect()
}

/// Of an open container.
pub(super) fn emptiness() -> Case {
    let holds = Expr::Count(Box::new(object())).is_positive();
    let is_empty = object().has(CONTAINER).and(!is_shut(object())).and(!holds);
    (is_empty, vec![say("[Der aObj] [ist aObj] leer.")])
}

fn score() -> Block {
    let [one, other] = ["Du hast 1 Punkt.", "Du hast [Pktzahl] Punkte."].map(|x| vec![say(x)]);
    vec![either(var(SCORE).is(1), one, other)]
}

fn exits(survey: &Survey) -> Block {
    let nowhere = survey.usage.answers.iter().cloned().chain([Expr::NOTHING]).collect();
    let leads_on = !Condition::Is(Expr::Here.exit(var(TARGET)), nowhere);
    let name = |before: &str| {
        vec![Statement::print(vec![before.into(), Part::Label(var(TARGET))], Ending::None)]
    };
    let tell =
        vec![either(var(FOUND).is(0), name("Ausgänge: "), name(", ")), Statement::set(FOUND, 1)];
    vec![
        Statement::set(FOUND, 0),
        Action::ForEach(TARGET.into(), Members::Directions, leads_on, tell).into(),
        either(var(FOUND).is(0), vec![say("Du siehst keinen Ausgang.")], vec![say(".")]),
    ]
}
