//! Each pass is tested by playing: the story must print the same after it as before.

#[path = "../mac/src/write/translate/flatten/mod.rs"]
mod flatten;

use koine_common::passes::edit::mentions;
use koine_common::passes::*;
use koine_core::story::*;

use self::flatten::*;
use crate::convert::generate;
use crate::convert::harness::{Alike, Sample, compare, compile, corpus, play};

type Pass = (&'static str, fn(&mut Story));

const NONE: &Outside = &Outside { routines: Vec::new(), variables: Vec::new() };

/// The way to a target that has next to nothing.
const TO_THE_LEAST: &[Pass] = &[
    ("trail", lower_trail),
    ("counting loops", count_through_things),
    ("texts", |story| lower_texts(story, NONE, Wording::WholePhrases)),
    ("scope", lower_scope),
    ("counts", lower_counts),
    ("swaps", lower_swaps),
    ("unroll", |story| unroll(story, &|_, _| true)),
    ("hooks", lower_hooks),
    ("place", |story| _ = place_to_variable(story)),
    ("expand", |story| {
        let is_go = |node: Node<'_>| matches!(node, Node::Statement(it) if matches!(it.action, Action::Go(_)));
        expand(story, NONE, &|node, operand| is_subscript(node, operand) || is_go(node));
    }),
    ("world", |story| {
        let is_parsed_by_world = patterns(story)
            .any(|token| matches!(token, Token::Thing(_, Range::Reach | Range::Sight)));
        world_to_variables(story, &|it| !is_parsed_by_world || matches!(it, Lvalue::Exit(..)));
    }),
    ("simplify", |story| simplify(story, NONE)),
    ("unwind", |story| unwind(story, Stops::KeepOutermost)),
    ("inline", |story| inline(story, 8)),
    ("simplify again", |story| simplify(story, NONE)),
    ("merge", |story| _ = merge_calls(story)),
    ("dead", |story| remove_dead(story, NONE)),
    ("else", remove_else),
];

/// The other choices of the passes, on stories that are still as their readers left them.
const OTHERS: &[Pass] = &[
    ("simplify", |story| simplify(story, NONE)),
    ("shared texts", |story| lower_texts(story, NONE, Wording::Shared)),
    ("expand all", |story| expand(story, NONE, &can_be_split)),
    ("unwind all", |story| unwind(story, Stops::Remove)),
    ("else", remove_else),
];

/// Every operand but numbers to calculate with, and the left of `Is`, by which cases are tested.
fn can_be_split(node: Node<'_>, operand: &Expr) -> bool {
    match node {
        Node::Condition(Condition::Is(left, _)) => !std::ptr::eq(left, operand),
        Node::Statement(it) => {
            !it.action.does(|it| matches!(it, Effect::Writes(_, NewValue::Computed)))
        }
        _ => Form::of(node).is_some() && !matches!(node, Node::Part(Part::Number(..))),
    }
}

fn patterns(story: &mut Story) -> impl Iterator<Item = &mut Token> {
    story.verbs.values_mut().flat_map(|verb| &mut verb.patterns).flatten()
}

fn samples(generated: u64) -> Vec<Sample> {
    let mut samples = [corpus(), generate::generated(generated)].concat();
    for sample in &mut samples {
        drop_foreign(&mut sample.story);
        lower_typed_nouns(&mut sample.story);
    }
    samples
}

/// The story after the passes. Only if it differs is each step played, to name the one at fault.
fn check(sample: &Sample, passes: &[Pass]) -> Story {
    let walks = sample.walks(3, 25);
    let mut story = sample.story.clone();
    passes.iter().for_each(|(_, pass)| pass(&mut story));
    if std::panic::catch_unwind(|| compare(sample, &story, &walks, Alike::Exactly)).is_err() {
        story = sample.story.clone();
        for (name, pass) in passes {
            pass(&mut story);
            println!("after the pass `{name}`");
            compare(sample, &story, &walks, Alike::Exactly);
        }
    }
    story
}

fn has(story: &Story, test: impl Fn(&Action) -> bool) -> bool {
    mentions(story, &|node| matches!(node, Node::Statement(statement) if test(&statement.action)))
}

#[test]
fn a_story_can_do_with_numbers_ifs_and_one_loop() {
    for mut sample in samples(5) {
        (sample.story.turn.view, sample.story.presentation.status) = (None, None);
        let is_generated = sample.walkthrough.is_empty();
        for token in patterns(&mut sample.story).filter(|_| is_generated) {
            if let Token::Thing(_, range) = token {
                *range = Range::Anywhere;
            }
        }
        let story = check(&sample, TO_THE_LEAST);
        let is_rich = |action: &Action| match action {
            Action::If(_, _, otherwise) => !otherwise.is_empty(),
            Action::Print(text, _) => !text.parts.iter().all(is_plain),
            Action::Go(place) => !matches!(place, Expr::Value(_)),
            Action::Return | Action::Attempt(_) | Action::ForEach(..) | Action::Run(..) => true,
            Action::Move(..) => is_generated,
            _ => false,
        };
        assert!(!has(&story, is_rich), "{}", sample.name);
        assert!(
            sample.dialect() == "hlpview"
                || !has(&story, |action| matches!(action, Action::Call(..))),
            "{}",
            sample.name
        );
    }
}

#[test]
fn the_passes_work_in_another_order() {
    for sample in generate::generated(3) {
        assert!(!has(&check(&sample, OTHERS), |action| *action == Action::Stop), "{}", sample.name);
    }
}

#[test]
fn links_are_followed_by_number() {
    for sample in samples(8).iter().filter(|sample| sample.dialect() == "hlpview") {
        let mut story = sample.story.clone();
        lower_links(&mut story);
        TO_THE_LEAST.iter().for_each(|(_, pass)| pass(&mut story));
        assert!(!has(&story, |action| matches!(action, Action::Offer(..))));
        compare(sample, &story, &sample.walks(3, 25), Alike::WithLinksAsText);
    }
}

#[test]
fn a_number_that_is_not_on_offer_changes_nothing() {
    let mut story = Sample::new(
        "a.prg",
        "@A\nDATA \"\\C[F]again \"\nDATA \"\\F[F]\\L[@A]on\"\nDATA \"\"\n",
        &[],
    )
    .story;
    lower_links(&mut story);
    let frames = play(&compile(story), &["2", "next", "1"].map(String::from));
    let told: Vec<String> = frames.iter().map(|frame| frame.text().trim().to_owned()).collect();
    assert_eq!(told, ["[1]on", "That is not on offer.", "That is not on offer.", "again [1]on"]);
}

#[test]
#[cfg(debug_assertions)]
fn a_form_that_no_pass_removed_is_refused() {
    let mut story = Story::default();
    story.routines.insert("turn".into(), Routine::library(vec![Action::Retrace.into()]));
    let forms = &[Form::Call, Form::World];
    assert!(check_forms(&story, forms).unwrap_err().message.contains("`Trail`"));
    lower_trail(&mut story);
    assert_eq!(check_forms(&story, forms), Ok(()));
}

#[test]
fn a_story_without_positions_is_translated_the_same() {
    for Sample { name, story, .. } in [corpus(), generate::generated(1)].concat() {
        let mut bare = story.clone();
        bare.rewrite(&mut |mut node| {
            node.span().into_iter().filter(|at| at.is_authors()).for_each(|at| *at = Span::AUTHOR)
        });
        bare.places.values_mut().for_each(|place| place.at = Span::LIBRARY);
        bare.things.values_mut().for_each(|thing| thing.at = Span::LIBRARY);
        let targets = ["mac", "tag", "hlpview", "inform6"];
        for target in targets.into_iter().filter(|it| *it != story.library.name) {
            let write = |story| Some(koine_dialects::writer(target)?.write(story).ok()?.text);
            assert!(write(&story) == write(&bare), "{name} as {target}");
        }
    }
}

#[test]
fn names_stay_near_the_source_and_distinct() {
    let rules = NameRules {
        longest: 8,
        allows: |c| c.is_ascii_alphanumeric() || c == '_',
        fold: str::to_lowercase,
        is_reserved: |name| name == "dark",
    };
    let mut names = Names::new(rules);
    let wanted = ["Größe", "precipitato", "PRECIPITAZIONE", "dark", "5", "@A b", "カギ", "カサ"];
    assert_eq!(
        wanted.map(|name| names.allocate(name, "v")),
        ["Groesse", "precipit", "PRECIPI2", "dark2", "v5", "A_b", "v", "v2"]
    );
}
