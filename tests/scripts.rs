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
