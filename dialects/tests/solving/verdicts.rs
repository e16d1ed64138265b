//! What the assumption must not hide.

use super::*;
use crate::convert::generate::database::database;

/// The player begins with a key and a pin in a yard with a shed, and a hall that leads nowhere. The
/// bell makes for too many states to try every drop.
fn yard(exits: &str, rules: &str) -> Report {
    let story = format!(
        "@eng.adh\n[Locations]\n#1,Yard,,0,{exits},3\n#2,Hall\n#3,Shed,,0,1\n\
        [Verbs]\n#30,OPEN\n#31,JUMP\n#32,RING\n[Nouns]\n#1,KEY\n#2,PIN\n[Vars]\nbell\n\
        [Objects]\n#1,a key,-1,1\n#2,a pin,-1,1\n[Messages]\n#1,No.\n[Actions]\n\
        if verb ring, lt bell 400\nthen inc bell\n{rules}\n"
    );
    solve("t.adv", &story)
}

#[test]
fn a_needed_thing_can_be_left_behind() {
    let open = "if verb open, at 2, has 1\nthen quit";
    assert_eq!(fatal(&yard("2", open)), ["north"]);
    assert_eq!(fatal(&yard("0", &format!("{open}\nif verb jump, at 3\nthen goto 2"))), ["jump"]);
    let either = "if verb open, at 2, has 1\nthen quit\nif verb jump, at 2, has 2\nthen quit";
    assert_eq!(fatal(&yard("2", either)), ["north"]);
}

#[test]
fn the_way_back_may_need_the_thing() {
    let rules =
        "if verb open, at 1, has 1\nthen quit\nif verb north, at 3, not has 1\nthen message 1";
    assert_eq!(fatal(&yard("0", rules)), ["south"]);
    let rules = "if verb open, at 1, has 1\nthen quit\nif verb get, at 3\nthen message 1";
    assert_eq!(fatal(&yard("0", rules)), ["drop key"]);
}

#[test]
fn where_nothing_can_be_left_behind_that_is_known() {
    let report = yard("0", "if verb open, at 3, has 1\nthen quit");
    assert!(report.assumed && report.dead_ends.is_empty() && report.whole.dead_ends.is_some());
    assert!(report.endings[0].walkthrough.as_ref().unwrap().is_shortest);
}

#[test]
fn a_rule_may_need_several_free_hands() {
    let rules = "if verb dig, at 3, not a\nthen create 2, get 2, create 3, get 3, set a 1\n\
        if verb dig, at 1, a, has 1\nthen quit\nif verb get\nthen continue";
    let story = cluttered(3, 2, rules).replace("thing 1,2,1", "thing 1,-1,1");
    let exact = solve_without("t.adv", &story, None, &[Reduction::NeedlessDrops]);
    assert_eq!(lengths(&solve("t.adv", &story)), lengths(&exact));
}

#[test]
fn the_lamp_can_be_left_for_a_fall_in_the_dark() {
    let story =
        database("100% do 56 / POKE do 63").replace("\"Lamp/LAMP/\" 0", "\"Lamp/LAMP/\" -1");
    assert_eq!(solve("t.dat", &story).endings.len(), 2);
}

#[test]
fn the_story_goes_on_after_a_declined_dialogue() {
    for link in ["@SAVE", "@LOAD"] {
        let book = format!("@A\nDATA \"\\L[{link}:K]keep\\n\\C[K]\\L[@:WON]bye\",\"\"\n");
        assert_eq!(lines(&solve("t.prg", &book).endings[0].walkthrough), ["1", "", "2"]);
    }
    for (verb, declining) in [("save", ""), ("load", ""), ("quit", "n")] {
        let rules = format!("if verb {verb}\nthen set a 1, continue\nif verb dig, a\nthen quit");
        let report = solve("t.adv", &cluttered(0, 1, &rules));
        assert_eq!(lines(&report.endings[0].walkthrough), [verb, declining, "dig"]);
    }
    let saved = solve("t.dat", &database("SAVE if 0:3 do 71 58 / POKE if 8:3 do 63"));
    assert_eq!(lengths(&saved), [3]);
    assert_eq!(solve("t.adv", &cluttered(0, 1, "if verb dig\nthen quit")).states, 5);
}

#[test]
fn a_corridor_takes_the_same_steps_in_each_room() {
    let steps = [100, 400].map(|rooms| {
        let each = |line: fn(usize) -> String| (1..rooms).map(line).collect::<String>();
        let story = format!(
            "@eng.adh\n[Locations]\n{}#{rooms},End\n[Verbs]\n{}[Nouns]\n{}[Actions]\n{}if at {rooms}\nthen quit\n",
            each(|n| format!("#{n},Room\n")),
            each(|n| format!("#{},V{n}\n", n + 30)),
            each(|n| format!("#{n},N{n}\n")),
            each(|n| format!("if verb v{n}, noun n{n}, at {n}\nthen goto {}\n", n + 1)),
        );
        let report = solve("t.adv", &story);
        assert_eq!(lengths(&report), [rooms]);
        report.steps
    });
    assert!(steps[1] < 5 * steps[0], "{steps:?}");
}
