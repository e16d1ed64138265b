//! `koine test`.

use crate::stories::HOUSE;
use crate::support::{Folder, Run, assert_contains, panel};

const CAFE: &str = "@eng.adh\n[Locations]\n#1,Yard\nÖl in der città.\\aaa ööö {Exit} Go!\n";
const BOOK: &str =
    "@A\nDATA \"Gate. \\L[@B]Enter\"\nDATA \"\"\n@B\nDATA \"Court. \\L[@]Leave\"\nDATA \"\"\n";
/// Two tests that pass, one that fails twice, and two fragments.
const SEVERAL: &str =
    "* north\n> n\nyard\n* bad\nfirst\nsecond\n* nap [1]\n> wait\n* _up\n> n\n* -down\n> s\n";

fn test(script: &str) -> Run {
    test_with(script, &[])
}

fn test_with(script: &str, arguments: &[&str]) -> Run {
    let script = format!("\u{feff}** game: ../my house.adv\n{script}").replace('\n', "\r\n");
    let files = [
        ("my house.adv", HOUSE),
        ("cafe.adv", CAFE),
        ("book.prg", BOOK),
        ("tests/t.regtest", &script),
        ("other.txt", "** game: cafe.adv\n* north\nÖl\n"),
    ];
    Folder::with(&files).koine(&[&["test", "tests/t.regtest"], arguments].concat(), "")
}

/// Runs each text as a test of its own, and wants exactly those of the second list to fail.
#[track_caller]
fn judge(story: &str, passing: &[&str], failing: &[&str]) {
    let script = |tests: &[&str]| -> String {
        let test = |(index, lines)| format!("* t{index}\n** game: ../{story}\n{lines}\n");
        tests.iter().enumerate().map(test).collect()
    };
    assert_eq!(test(&script(passing)).out, format!("{} passed, 0 failed\n", passing.len()));
    let out = test(&script(failing)).exits(1).out;
    assert!(out.ends_with(&format!("\n0 passed, {} failed\n", failing.len())), "{out}");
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
        test("** seed: x\nearly\n* t\n/(\n{bold} a\n>{include} nothing\n>{char} ab\n").exits(1);
    for line in [2, 3, 5, 6, 7, 8] {
        assert_contains(&run.err, &[&format!("t.regtest:{line}:")]);
    }
    assert_contains(&test("* t\n>{include} t\n").exits(1).out, &["`t` includes itself"]);
    let chain: String = (0..70).map(|n| format!("* _{n}\n>{{include}} _{}\n", n + 1)).collect();
    assert_contains(&test_with(&format!("{chain}* _70\n"), &["_0"]).exits(1).out, &["limit of 64"]);
}

#[test]
fn checks_before_the_first_input_are_about_the_opening() {
    let included = "* out\nhall\n> n\nyard\n* later\n> wait\n>{include} out\n";
    assert_eq!(test(included).exits(0).out, "2 passed, 0 failed\n");
    test("** precommand: n\n* t\nhall\n> climb\nwin\n").exits(0);
}

#[test]
fn a_fragment_runs_only_where_it_is_included_or_named() {
    let script = "* _end\n> climb\nwin\n* t\n> n\n>{include} _end\nattic\n";
    assert_eq!(test(script).exits(0).out, "1 passed, 0 failed\n");
    assert_contains(
        &test(&script.replace("> n", "> i")).exits(1).out,
        &[":4:", "`t` failed", ":8:"],
    );
    assert_contains(&test_with(script, &["_end"]).exits(1).out, &["`_end` failed"]);
    assert_contains(&test("* -t\n> n\n").exits(1).err, &["no test to run"]);
    test_with("* -t\n> n\n", &["--", "-t"]).exits(0);
}

#[test]
fn a_fragments_checks_of_the_opening_are_skipped_with_a_warning() {
    let run = test("* _end\nhall\n> climb\n* t\n> n\n>{include} _end\n").exits(0);
    assert_contains(&run.err, &["t.regtest:3: warning:", "skipped"]);
}

#[test]
fn stars_without_a_colon_are_skipped() {
    assert_eq!(test("*** My tests ***\n* t\n** a banner\n******\n").exits(0).err, "");
    let run = test("* t\n*** You win ***\n").exits(0);
    assert_contains(&run.err, &["t.regtest:3: warning:", "leave out its first stars"]);
    assert_contains(&test("* t\n*** Score: 5 ***\n").exits(1).err, &[":3:", "first stars"]);
}

#[test]
fn checks_go_line_by_line_and_know_unicode() {
    judge(
        "cafe.adv",
        &[r"/\bÖl\b", "/der(?!x)", "/(?<=der )c", "/^aaa", r"/à\.$", "/(?i)öL", "{Exit}", "!/^in"],
        &[r"!/\bÖl\b", r"!/citt\w", r"/città[\s\S]*aaa", r"/\.\na", "/der(?= x)", "{Entry}"],
    );
}

#[test]
fn counts_overlap() {
    judge(
        "cafe.adv",
        &["{count=2} aa", "{count=2} öö", "!{count=3} aa", "{count=1} !", "{count=2} /Öl|Go"],
        &["{count=3} aa", "{count=0} absent", "{count=2} !", "{count=2} /aa"],
    );
}

#[test]
fn a_runaway_expression_fails_even_if_it_is_negated() {
    for check in [r"/(.*)*(.*)*\1\2#", r"!/(.*)*(.*)*\1\2#"] {
        assert_contains(
            &test(&format!("* t\n{check}\n")).exits(1).out,
            &[":3:", "given up", "limit"],
        );
    }
}

#[test]
fn braces_after_a_space_are_typed() {
    test("* t\n> {north}\nyard\n>{line} s\nhall\n>{North}\nyard\n").exits(0);
}

#[test]
fn links_are_checked_and_followed_by_number() {
    judge(
        "book.prg",
        &["{hyperlink=1} Ent\n>{hyperlink} 1\nCourt", "!{hyperlink=2}", "{hyperlink=1}"],
        &["{hyperlink=1} Gate", "{hyperlink=2} Enter", ">{hyperlink} 2", ">{hyperlink} 0"],
    );
    assert_contains(&test("* t\n>{hyperlink} 1\n").exits(1).out, &["No link 1"]);
}

#[test]
fn an_input_that_koine_refuses_fails_unless_a_check_expects_it() {
    judge(
        "book.prg",
        &["> bogus\nnot on offer\n> 1\nCourt", "> 7\n!Court\n/not .n offer", ">\n> 1"],
        &["> bogus", "> bogus\n!roses", "> 7\n> 1\nCourt", "> back", "> 7\nnot on offer\n> 7"],
    );
    judge(
        "my house.adv",
        &["> xyzzy", "> load\n> 1", "> /undo\nnothing to undo", "> n\n> climb\n> n\nis over"],
        &["> /undo", "> /nope\n{status} Turn", "> save\n> 77", "> n\n> climb\n> n", "> /load x"],
    );
    let out = test("* t\n> /nope\n> n\nnever tried\n").exits(1).out;
    assert_contains(&out, &[":3: `t` failed at: > /nope", "refused: There is no such command"]);
    assert!(!out.contains("never"));
}

#[test]
fn tests_are_listed_and_chosen_by_name() {
    for (names, listed) in [
        (&[][..], "north\nbad\nnap [1]\n"),
        (&["*"], "north\nbad\nnap [1]\n"),
        (&["n*", "north"], "north\nnap [1]\n"),
        (&["nap [1]", "b?d"], "bad\nnap [1]\n"),
        (&["[a-c]*"], "bad\n"),
        (&["[!a-z]*"], "_up\n-down\n"),
    ] {
        let arguments = [&["--list", "--game", "absent.adv"], names].concat();
        assert_eq!(test_with(SEVERAL, &arguments).exits(0).out, listed);
    }
    assert_eq!(test_with(SEVERAL, &["n*"]).exits(0).out, "2 passed, 0 failed\n");
    for name in ["nort", "North", "[z-a]", "n.rth"] {
        assert_contains(&test_with(SEVERAL, &["north", name]).exits(1).err, &["no test", name]);
    }
}

#[test]
fn a_file_among_the_names_is_another_script() {
    assert_contains(&test_with(SEVERAL, &["other.txt"]).exits(1).out, &["3 passed, 1 failed"]);
    assert_eq!(test_with(SEVERAL, &["other.txt", "north"]).exits(0).out, "2 passed, 0 failed\n");
    assert_contains(&test_with("* t\n", &["gone.regtest"]).exits(1).err, &["cannot read"]);
}

#[test]
fn vital_ends_a_test_and_twice_the_run() {
    let out = test_with(SEVERAL, &["--vital"]).exits(1).out;
    assert!(out.ends_with("2 passed, 1 failed\n") && !out.contains("second"), "{out}");
    let out = test_with(SEVERAL, &["other.txt", "--vital", "--vital"]).exits(1).out;
    assert!(out.ends_with("1 passed, 1 failed\n"), "{out}");
}

#[test]
fn verbose_shows_the_transcript_with_failures_in_their_place() {
    let out = test_with("* t\n> n\nmoat\n> s\n", &["-v"]).exits(1).out;
    let parts = ["* t\nYou are in a hall", "> n\nA bare yard.", "failed at: moat", "> s\nYou are"];
    let places = parts.map(|part| out.find(part).expect(&out));
    assert!(places.is_sorted(), "{out}");
}

#[test]
fn the_command_line_gives_a_story_and_precommands() {
    test_with("* t\nÖl\n* own\n** game: ../book.prg\nGate\n", &["-g", "cafe.adv"]).exits(0);
    let script = "** pre: n\n* t\nhall\n> look\nhall\n* _back\n> s\n";
    test_with(script, &["--pre", "wait", "-p", "{include} _back"]).exits(0);
    let out = test_with(script, &["-p", "/nope"]).exits(1).out;
    assert_contains(&out, &["t.regtest: `t` failed at: --precommand /nope"]);
}

#[test]
fn what_needs_another_interpreter_is_refused() {
    for flag in ["-i glulxe", "--terp x", "-r", "-f rem", "-E A=1", "-t 5", "--cc a.py"] {
        let run = test_with("* t\n", &Vec::from_iter(flag.split(' '))).exits(2);
        assert_contains(
            &run.err,
            &[if flag.ends_with("py") { "Python" } else { "no interpreter" }],
        );
    }
    for line in ["** checkclass: a.py", "{graphics} a", "{image=1}", "{json a:1}", ">{mouse} 1 1"] {
        assert_contains(&test(&format!("* t\n{line}\n")).exits(1).err, &[":3:", "not supported"]);
    }
    test("** interpreter: glulxe -q\n** remformat: yes\n* t\n").exits(0);
}

#[test]
fn a_turn_that_is_rolled_back_fails_unless_a_check_expects_it() {
    let out = test("* t\n> spin\n!yard\n> n\n").exits(1).out;
    assert_contains(&out, &[":3:", "> spin", "rolled back", "house.adv:", "limit"]);
    test("* t\n> spin\nlimit of 10 million\n> n\nyard\n").exits(0);
}

/// Runs the lines as a test of the story in Z-code.
fn test_panel(folder: &Folder, lines: &str) -> Run {
    folder.write("t.regtest", format!("** game: panel.z5\n* t\n{lines}\n"));
    folder.koine(&["test", "t.regtest"], "")
}

#[test]
#[ignore = "needs inform6"]
fn keys_in_all_their_spellings() {
    let characters = [("a", 97), ("5", 53), ("/", 47), ("ä", 155), ("32", 32), ("0x41", 65)];
    let names = [("", 13), ("Return", 13), ("10", 13), ("space", 32), ("escape", 27), ("27", 27)];
    let others = [("delete", 8), ("UP", 129), ("right", 132), ("func12", 144)];
    let keys = characters.into_iter().chain(names).chain(others);
    let lines: String = keys.map(|(key, code)| format!(">{{char}} {key}\nKey {code}.\n")).collect();
    let lines = format!("> k\n{lines}>\nKey 13.\n> /undo\n>{{char}} .\n>{{char}} func1\nby 133");
    assert_eq!(test_panel(&panel(), &lines).out, "1 passed, 0 failed\n");
}

#[test]
#[ignore = "needs inform6"]
fn timers_menus_files_and_sizes() {
    let folder = panel();
    for lines in [
        "> c\n>{timer}\n>{timer}\n!Dong\n{status} Ticks 2\n>{timer}\nDong\n> x\nGot \"x\"",
        "> m\n>{char} down\n{status} * Switch B\n{status}{count=14} /Switch [A-N]\n!Switch",
        "> s\n>{fileref_prompt} mine\nOutcome 1",
        ">{arrange} 500 240\n>{refresh}\n> d\nSize 50 by 20",
    ] {
        assert_eq!(test_panel(&folder, lines).out, "1 passed, 0 failed\n");
    }
}

#[test]
#[ignore = "needs inform6"]
fn an_input_of_the_wrong_kind_ends_its_test() {
    let folder = panel();
    for (lines, message) in [
        ("> m\n> n", ["waits for a key, not a line. Use `>{char} KEY`.", "| * Switch A"]),
        ("> x\n>{char} n", ["waits for a line, not this key.", "| Got"]),
        ("> k\n>{timer}", ["has no timer running.", "| Keys until"]),
        ("> x\n>{fileref_prompt} a", ["waits for a line, not the name of a file.", "| Got"]),
        ("> k\n>{char} home", ["Only Glk has", "`home`"]),
    ] {
        let out = test_panel(&folder, &format!("{lines}\nnever tried")).exits(1).out;
        assert_contains(&out.replace("|   ", "| "), &[&["t.regtest:4:"], &message[..]].concat());
        assert!(!out.contains("never tried"), "{out}");
    }
}
