//! `koine test`.

use crate::stories::HOUSE;
use crate::support::{Folder, Run, assert_contains};

fn test(script: &str) -> Run {
    let script = format!("\u{feff}** game: ../my house.adv\n{script}").replace('\n', "\r\n");
    Folder::with(&[("my house.adv", HOUSE), ("tests/t.regtest", &script)])
        .koine(&["test", "tests/t.regtest"], "")
}

#[test]
fn every_kind_of_check_passes_and_fails() {
    let pairs = [
        ("in a hall", "in a yard"),
        ("/door \\w+ north\\.$", "/^door"),
        ("!yard", "!hall"),
        ("! /y.rd", "{invert} /h.ll"),
        ("{status} Turn 1", "{status} hall"),
        ("{count=2} a ", "{count=2} door"),
        ("!{count=2} /door", "{vital}{status}!Turn"),
    ];
    for (passing, failing) in pairs {
        assert_eq!(test(&format!("* t\n{passing}\n")).exits(0).out, "1 passed, 0 failed\n");
        assert_contains(
            &test(&format!("* t\n{failing}\n")).exits(1).out,
            &["t.regtest:3:", failing, "| "],
        );
    }
}

#[test]
fn tests_start_afresh_and_include_each_other() {
    let run = test("# comment\n* out\n> n\nyard\n\n* win\nhall\n>{include} out\n> climb\nwin\n");
    assert_eq!(run.exits(0).out, "2 passed, 0 failed\n");
}

#[test]
fn a_failure_shows_the_output_and_only_a_vital_one_ends_the_test() {
    let out = test("* t\n> n\nfirst\n{vital} second\nthird\n").exits(1).out;
    assert_contains(&out, &[":4:", "> n", "| A bare yard.", ":5:", "0 passed, 1 failed"]);
    assert!(!out.contains("third"));
}

#[test]
fn mistakes_in_a_script_are_located() {
    let run =
        test("** seed: x\nearly\n* t\n/(\n{bold} a\n>{include} nothing\n>{char} a\n").exits(1);
    for line in [2, 3, 5, 6, 7, 8] {
        assert_contains(&run.err, &[&format!("t.regtest:{line}:")]);
    }
    assert_contains(&test("* t\n>{include} t\n").exits(1).out, &["limit of 64"]);
}

#[test]
fn checks_before_the_first_input_are_about_the_opening() {
    let included = "* out\nhall\n> n\nyard\n* later\n> wait\n>{include} out\n";
    assert_eq!(test(included).exits(0).out, "2 passed, 0 failed\n");
    test("** precommand: n\n* t\nhall\n> climb\nwin\n").exits(0);
}

#[test]
fn a_fragment_runs_only_where_it_is_included() {
    let script = "* _end\nyard\n> climb\nwin\n* t\n> n\n>{include} _end\n";
    assert_eq!(test(script).exits(0).out, "1 passed, 0 failed\n");
    assert_contains(&test(&script.replace("> n", "> i")).exits(1).out, &[":3:", "`t` failed"]);
    assert_contains(&test("* -t\n> n\n").exits(1).err, &["no test to run"]);
}

#[test]
fn a_line_of_stars_is_a_check() {
    assert_contains(&test("* t\n*** You win ***\n").exits(1).out, &[":3:", "| You are in a hall"]);
}

#[test]
fn a_turn_that_is_rolled_back_fails_unless_a_check_expects_it() {
    let out = test("* t\n> spin\n!yard\n> n\n").exits(1).out;
    assert_contains(&out, &[":3:", "> spin", "rolled back", "house.adv:", "limit"]);
    test("* t\n> spin\nlimit of 10 million\n> n\nyard\n").exits(0);
}
