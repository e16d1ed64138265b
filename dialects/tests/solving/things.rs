//! Things that no rule wants, and things that are alike.

use super::*;
use crate::convert::generate::database::database;

const DIG: &str = "if verb dig, at 3, has 1\nthen quit";

#[test]
fn unwanted_things_add_no_states() {
    let [bare, full] = [1, 30].map(|things| solve("t.adv", &cluttered(things, 6, DIG)));
    assert_eq!((full.states, lengths(&full)), (bare.states, vec![4]));
    let unread = Vec::from_iter(full.unreached_texts.iter().map(|text| &text.excerpt));
    assert_eq!(unread, ["Oof."]);
}

#[test]
fn a_rule_may_count_them() {
    let counted = solve("t.adv", &cluttered(9, 3, "if verb dig, at 3, full\nthen quit"));
    assert_eq!(lengths(&counted), [6]);
    let told =
        solve("t.adv", &cluttered(30, 2, &format!("{DIG}\nif verb dig, full\nthen message 1")));
    assert_eq!((told.unreached_texts, told.states < 500), (vec![], true));
}

#[test]
fn they_are_not_loaded_past_the_limit() {
    // A database's hands are full only at exactly the limit, and its treasures can fill them.
    let story =
        database("SCOR do 65 / POKE if 1:1 1:3 do 1").replace("\"Five\" 0", "\"Door/DOOR/\" 1");
    let fixed = story.replace("/DOOR/", "");
    assert_eq!(solve("t.dat", &story).states, solve("t.dat", &fixed).states);
}

#[test]
fn they_can_fill_the_hands_for_good() {
    let rules = format!("{DIG}\nif verb drop\nthen message 1");
    let report = solve("t.adv", &cluttered(6, 2, &rules));
    assert!(matches!(fatal(&report)[..], [last] if last.starts_with("get")), "{report:?}");
}

#[test]
fn the_goal_may_be_a_name_or_a_description() {
    let story = cluttered(30, 6, DIG);
    for (goal, inputs) in [("number 17", 3), ("thing 29", 2), ("with you: thing 7", 3)] {
        let report = solve_without("t.adv", &story, Some(goal), &[]);
        assert_eq!((lines(&report.goal).len(), report.states < 500), (inputs, true), "{goal}");
    }
}

#[test]
fn one_is_carried_to_the_light_to_be_read() {
    let story = cluttered(30, 6, DIG).replace("#3,C,,0", "#3,C,,1");
    let report = solve("t.adv", &story);
    assert_eq!((report.unreached_texts.len(), report.states < 500), (1, true), "{report:?}");
    let sealed = story.replace("#2,B,,0,3,1", "#2,B,,0,0,1").replace("at 3", "at 2");
    assert_eq!(solve("t.adv", &sealed).unreached_texts.len(), 11);
}

#[test]
fn copies_are_counted_once() {
    let offer = "Wenn (aRaum = Halle) und (Münze BeiMir) dann\nObjNach Münze Nirwana\nInkr Gaben\nEnde\n\
        Wenn (Gaben = 8) dann\ngewonnen\nEnde";
    let report = solve("t.adv", &coins(8, offer));
    assert_eq!((lengths(&report), report.states < 400), (vec![17], true), "{}", report.states);
}

#[test]
fn the_order_of_alike_things_counts_where_a_rule_takes_the_first() {
    let rule = |n| format!("if verb dig, present {n}, not a\nthen destroy {n}, set a 1\n");
    let rules =
        format!("{}{}if verb dig, a, has 1\nor verb dig, a, has 2\nthen quit", rule(1), rule(2));
    let story = cluttered(2, 6, &rules);
    let plain = solve_without("t.adv", &story, None, &[Reduction::AlikeThings]);
    let report = solve("t.adv", &story);
    assert_eq!((report.states, lengths(&report)), (plain.states, lengths(&plain)));
}
