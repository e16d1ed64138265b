//! Control flow, the limits of a turn, and the fast paths against the plain ones.

use koine_core::story::*;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use crate::support::*;

#[test]
fn stop_unwinds_calls_and_return_does_not() {
    let mut story = story(vec![
        Action::Attempt(vec![Statement::call("inner"), say("returned")]).into(),
        say("after"),
    ]);
    let inner =
        vec![on("a", vec![Action::Stop.into()]), on("b", vec![Action::Return.into()]), say("fell")];
    story.routines.insert("inner".into(), Routine::library(inner));
    check(&mut start(story), &["a = after", "b = returned after", "c = fell returned after"]);
}

#[test]
fn a_question_resumes_inside_a_loop() {
    let round = vec![
        Action::Ask("y".into(), 3.into(), Answering::Required).into(),
        Action::Add("x".into(), var("y")).into(),
        show("x"),
    ];
    let story =
        story(vec![Action::While(Condition::Less(var("x"), 4.into()), round).into(), say("done")]);
    check(&mut start(story), &["a =", "4 = !1 to 3", "= !1 to 3", "2 = 2", "３ = 5 done"]);
}

#[test]
fn a_turn_past_a_limit_is_rolled_back() {
    let forever = |body| Action::While(Condition::ALWAYS, body).at(line(7));
    let mut story = story(vec![
        Statement::set("x", var("turns")),
        on("a", vec![forever(vec![])]),
        on("b", vec![forever(vec![say(&"word ".repeat(2000))])]),
        on("c", vec![Action::Call("respond".into(), vec![]).at(line(9))]),
        show("x"),
    ]);
    story.variables["x"].initial = Value::Number(9);
    let steps = [
        "a = !test:7: this turn passed the limit of 10 million",
        "b = !16 MiB",
        "c = !test:9: calls",
        "d = 1",
    ];
    check(&mut start(story), &steps);
}

fn condition() -> impl Strategy<Value = Condition> {
    let leaf = prop_oneof![
        4 => prop::sample::select(&["a", "b", "c"][..]).prop_map(verb_is),
        1 => Just(var("verb").is(Expr::NOTHING)),
        1 => (0..4_i32).prop_map(|bound| Condition::Greater(var("turns"), bound.into())),
        1 => Just(Condition::Chance(1.into(), 2.into())),
    ];
    leaf.prop_recursive(2, 6, 3, |inner| {
        prop_oneof![
            3 => prop::collection::vec(inner.clone(), 0..3).prop_map(Condition::All),
            3 => prop::collection::vec(inner.clone(), 0..3).prop_map(Condition::Any),
            1 => inner.prop_map(|inner| !inner),
        ]
    })
}

fn rule() -> impl Strategy<Value = Statement> {
    let step = (0..100_u8, prop::sample::select(&[Verdict::Acted, Verdict::Continued][..]));
    let step =
        step.prop_map(|(text, verdict)| Action::Step(verdict, vec![say(&text.to_string())]).into());
    step.prop_recursive(4, 16, 3, |inner| {
        let grouping = prop::sample::select(&[Grouping::All, Grouping::Claim, Grouping::First][..]);
        prop_oneof![
            (0..4_i32, inner.clone()).prop_map(|(bound, rule)| Statement::when(
                Condition::Greater(var("turns"), bound.into()),
                vec![rule]
            )),
            (grouping, prop::collection::vec(inner, 0..4))
                .prop_map(|(grouping, rules)| Action::Group(grouping, rules).into()),
        ]
    })
}

/// What groups mean, said directly.
fn judge(rule: &Statement, turns: i32, said: &mut Vec<String>) -> Option<Verdict> {
    let highest =
        |a: Option<Verdict>, b| if a == Some(Verdict::Continued) { a } else { Option::or(b, a) };
    match &rule.action {
        Action::Step(verdict, body) => {
            let Action::Print(text, _) = &body[0].action else { unreachable!() };
            said.push(text.excerpt());
            Some(*verdict)
        }
        Action::If(Condition::Greater(_, Expr::Value(Value::Number(bound))), then, _) => {
            (turns > *bound).then(|| judge(&then[0], turns, said)).flatten()
        }
        Action::Group(grouping, rules) => {
            let mut verdict = (*grouping == Grouping::Claim).then_some(Verdict::Acted);
            for rule in rules {
                match (grouping, judge(rule, turns, said)) {
                    (Grouping::First | Grouping::Book, Some(Verdict::Acted)) => {
                        return Some(Verdict::Acted);
                    }
                    (_, own) => verdict = highest(verdict, own),
                }
            }
            verdict
        }
        _ => unreachable!(),
    }
}

fn replies(story: Story) -> Vec<String> {
    let mut session = start(story);
    ["a", "b", "c", "nothing", "a", "d"].map(|line| session.input(line).text()).into()
}

proptest! {
    #![proptest_config(Config { cases: 200, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn finding_rules_by_verb_changes_nothing(conditions in prop::collection::vec(condition(), 4..16)) {
        let rules: Block = (0_u8..).zip(conditions).map(|(n, condition)| Statement::when(condition, vec![say(&n.to_string())])).collect();
        // A statement between every two rules leaves no run to index.
        let apart = rules.iter().flat_map(|rule| [rule.clone(), Statement::set("x", 0)]).collect();
        prop_assert_eq!(replies(story(rules)), replies(story(apart)));
    }

    #[test]
    fn finding_rules_by_place_changes_nothing(specs in prop::collection::vec((0..40_u8, 0..80_u8, condition()), 120)) {
        let name = |number: u8| if number == 0 { "hall".into() } else { number.to_string() };
        let rules: Block = (0_u8..).zip(specs).map(|(n, (at, to, condition))| {
            let go = (to < 40).then(|| Action::Go(place(&name(to))).into());
            let test = Expr::Here.is(place(&name(at))).and(condition);
            Statement::when(test, [say(&n.to_string())].into_iter().chain(go).collect())
        }).collect();
        let apart = rules.iter().flat_map(|rule| [rule.clone(), Statement::set("x", 0)]).collect();
        let [indexed, plain] = [rules, apart].map(|rules| {
            let mut story = story(Vec::new());
            story.places.extend((1..40).map(|number| (name(number).into(), Place::default())));
            story.routines["respond"].body = rules;
            let machine = koine_core::Machine::new(story, Default::default()).unwrap();
            let mut session = koine_core::Session::new(std::sync::Arc::new(machine), koine_core::Setup::new(1)).unwrap();
            ["a", "b", "c", "a", "b", "c"].map(|line| session.input(line).text())
        });
        prop_assert_eq!(indexed, plain);
    }

    #[test]
    fn groups_give_their_verdicts(rules in prop::collection::vec(rule(), 1..4)) {
        let book = Statement::from(Action::Group(Grouping::Book, rules));
        let expected: Vec<_> = (1..=6).map(|turns| {
            let mut said = Vec::new();
            if judge(&book, turns, &mut said) != Some(Verdict::Acted) {
                said.push("standard".into());
            }
            said.join("\n")
        }).collect();
        let mut story = story(vec![book, say("standard")]);
        prop_assert_eq!(&replies(story.clone()), &expected);
        story.lower_groups();
        prop_assert_eq!(&replies(story), &expected);
    }
}
