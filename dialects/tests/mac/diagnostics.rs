//! Errors and warnings. Each is written as a comment beside its line: `| error: words`.

use koine_dialects::{MemoryFiles, Severity};
use proptest::prelude::*;

use super::*;

const BASE: &str = "@eng.adh / [Locations] / #1,Room,,0 / #2,Yard,,0 / [Verbs] / #30,RUB / [Nouns] / #1,KEY / \
    [Objects] / #1,a key,1,1 / [Vars] / tally";

/// The lines, after those of a small game, must draw exactly the findings in their comments.
#[track_caller]
fn check_findings(lines: &str) {
    let source = format!("{BASE} / {lines}").replace(" / ", "\n");
    let comments = (1..).zip(source.lines()).flat_map(|(number, line)| {
        line.split('|')
            .skip(1)
            .map(move |comment| (number, comment.trim().split_once(": ").unwrap()))
    });
    let expected: Vec<_> = comments.collect();
    let mut found = findings(&[("t.adv", &source)]);
    found.retain(|found| found.severity != Severity::Note);
    assert_eq!(found.len(), expected.len(), "{found:#?}");
    for (found, (line, (severity, words))) in found.iter().zip(expected) {
        let said = format!("{} {}", found.message, found.hint.as_ref().unwrap());
        let is_as_severe = format!("{:?}", found.severity).eq_ignore_ascii_case(severity);
        assert!(found.line == line && is_as_severe && said.contains(words), "{words}: {found:#?}");
    }
}

#[track_caller]
fn check_refused(files: &[(&str, &str)], line: u32, words: &str) {
    let found = findings(files);
    let said = format!("{} {}", found[0].message, found[0].hint.as_ref().unwrap());
    assert!(found.len() == 1 && found[0].severity == Severity::Error, "{found:#?}");
    assert!(found[0].line == line && said.contains(words), "{found:#?}");
}

#[test]
fn files_that_cannot_be_read() {
    check_refused(
        &[("t.adv", "\n@rooms.adh\n[Actions]\ngoto 5")],
        2,
        "cannot find the included file `rooms.adh`",
    );
    check_refused(&[("t.adv", "@a.adh"), ("a.adh", "\n\n@T.ADV")], 3, "includes itself");
    check_refused(&[("old.mac", "MAC\u{2}\0")], 0, "`old.adv`");
    check_refused(&[("t.adv", "@eng.adh")], 0, "no location");
    check_refused(&[("t.adv", "@eng.adh\n[Locations]\n#4")], 3, "StartLocation=4");
    check_refused(&[("t.adv", "@eng.adh\nMy game\nby me\n[Locations]\n#1")], 2, "in no section");
}

#[test]
fn includes_have_limits() {
    let chain = |count: usize, times: usize, last: String| {
        let link = |n| (format!("f{n}.adv"), format!("@f{}.adv\n", n + 1).repeat(times));
        (0..count).map(link).chain([(format!("f{count}.adv"), last)]).collect::<Vec<_>>()
    };
    for (files, words) in [
        (chain(70, 1, String::new()), "limit of 64"),
        (chain(40, 2, "|".repeat(1 << 20)), "64 MiB"),
    ] {
        let files: Vec<_> =
            files.iter().map(|(name, text)| (name.as_str(), text.as_str())).collect();
        assert!(findings(&files).iter().any(|found| found.message.contains(words)));
    }
}

#[test]
fn a_finding_points_at_its_column() {
    let found = findings(&[("t.adv", "@eng.adh\n[Locations]\n  #1,Città,,0, 9")]);
    assert_eq!((found[0].line, found[0].column), (3, 16));
}

#[test]
fn mistakes_in_definitions() {
    check_findings("[Mesages] | error: did you mean [Messages]? / #1,Hello / [Events] / message 1");
    check_findings(
        "[System] / MaxItem=3 | warning: `MaxItems` / MaxItems=many | error: a number / FgColor=16 | error: 0 to 15",
    );
    check_findings(
        "[System] / Boolean=y | error: Boolean=sn / ShowExits | error: Name=value / StartLocation=9 | error: no location 9 / CharSet=x | error: only `w`",
    );
    check_findings(
        "[Locations] / #1,Again | error: location 1 is defined twice / #x | error: expected `#` / #-4 | error: no location -4",
    );
    check_findings(
        "[Locations] / #0,Dark,,0 / #3,Hall,,0,7 | error: no location 7 / #4,Hall,,2 | warning: 0 or 1",
    );
    check_findings(
        "[Objects] / #2,a big, red ball,1,1 | error: cannot hold a comma / #3,a ball,5 | error: no location 5",
    );
    check_findings(
        "[Objects] / #2,a ball,1,9 | warning: no kind 9 / #3,a ball,1,1,KEX | error: `KEY` / #4,a ball,1,1,7 | warning: no noun 7",
    );
    check_findings(
        "[Directions] / #11,aft | error: 1 to 10 / [Verbs] / #31,rub | warning: already verb 30 / #32,PICK UP | warning: no command",
    );
    check_findings(
        "[Vars] / treasure1,treasure2 | warning: first 8 letters / TALLY | warning: twice / x=1 | error: only names",
    );
    check_findings(
        "[Locations] / #3,Hall / 5% of it | warning: `%%` / and %taly% | warning: `%tally%`",
    );
}

#[test]
fn missing_system_messages_are_said_in_english() {
    let source = "[Locations]\n#1\n[Sysmsg]\n#11,Ecco:";
    assert!(findings(&[("t.adv", source)])[0].message.ends_with("9, 10, 12, 13, 14, 19"));
    assert_eq!(replies(source, &[]), ["Ecco: nothing of note"]);
}

#[test]
fn mistakes_in_terms() {
    check_findings(
        "[Actions] / if verb rib | error: `RUB` / goto 9 | error: no location 9 / if noun 8 | error: no noun 8 / get 7 | error: no object 7",
    );
    check_findings(
        "[Actions] / if taly | error: `tally` / inc talli | error: `tally` / inc 3 | error: expected a variable / swap 1 | error: swap OBJECT OBJECT",
    );
    check_findings(
        "[Actions] / if goto 1 | error: it is an operation / at 1 | error: it is a condition / goto 0 | error: no place / goto 1 2 | error: too many",
    );
    check_findings(
        "[Actions] / if at 1 then quit | error: must begin a line / pause -1 | error: negative / set tally 99999999999 | error: too large",
    );
    check_findings(
        "[Actions] / if verb move | warning: no verb `move` / message 4 | warning: nothing is printed / if at 1, not | error: no condition follows / halt",
    );
}

#[test]
fn mistakes_in_the_shape_of_rules() {
    check_findings(
        "[Events] / if at 1 | warning: discarded by the one on line 15 / if at 2 / pause / or at 1 | warning: read as `if` / pause",
    );
    check_findings(
        "[Events] / { | error: never closed / { / if at 1 | warning: governs nothing / }",
    );
    check_findings("[Events] / } | error: no block is open / { pause | error: line of its own / }");
}

#[test]
fn the_originals_limits_are_warnings() {
    check_findings(&format!("[Events] / {} | warning: 8 operations", "pause ".repeat(9)));
    check_findings(&format!(
        "[Events] / {}{{ | warning: 15 blocks / {}",
        "{ / ".repeat(15),
        "} / ".repeat(16)
    ));
    check_findings(
        "[Messages] / #512,A | warning: up to 511 / #513,B / [Nouns] / #513,C | warning: up to 512 / [Events] / message 512, message 513",
    );
    check_findings(&format!("[System] / StatusLine={} | warning: 64 characters", "x".repeat(65)));
}

#[test]
fn koines_own_limits_are_errors() {
    for rules in
        ["{ / ".repeat(100_000), format!("if a / {}halt", "or a / and b / ".repeat(10_000))]
    {
        let found = findings(&[("t.adv", &actions(&rules))]);
        assert!(
            found
                .iter()
                .any(|found| found.severity == Severity::Error && found.message.contains("64"))
        );
    }
}

#[test]
fn likely_mistakes() {
    check_findings(
        "[Messages] / #1,Unsaid | warning: never used / [Shows] / #1,a.png | warning: never used | warning: picture `a.png`",
    );
    check_findings(
        "[Objects] / #2,a hat,1,2 | warning: should probably be 3 / [Locations] / #3,Cave,,1 | warning: location 0",
    );
    check_findings(
        "[Events] / if tally | warning: always 0 / pause / if verb rub | warning: no command / quit, pause | warning: never runs",
    );
    check_findings(
        "[Actions] / if begin | warning: never true / pause / if at 1, at 2 | warning: two values of `at` / pause",
    );
}

#[test]
fn a_variable_in_the_place_of_an_argument_is_pointed_out() {
    check_findings(
        "[Actions] / if at tally | warning: no location / inc tally / if noun tally | warning: no noun / pause",
    );
}

#[test]
fn a_break_shadows_later_rules() {
    for section in ["[Events]", "[Actions]"] {
        check_findings(&format!(
            "{section} / if at 1 / {{ / inc tally break continue / }} / if at 1 tally | warning: `break` / pause"
        ));
        check_findings(&format!(
            "{section} / if at 1 / break continue / goto 1 continue / if at 1 / pause"
        ));
        check_findings(&format!(
            "{section} / {{+ / if at 1 / break continue / if at 1 / pause / }} / if at 1 / pause"
        ));
    }
    check_findings("[Events] / if at 1 / pause / if at 1 / pause");
}

#[test]
fn a_break_that_cannot_end_its_loop() {
    check_findings("[Events] / { / while at 1 | warning: does not leave / do break / }");
    check_findings("[Events] / while at 1 / do break");
}

#[test]
fn an_exit_needs_a_verb() {
    check_findings(
        "[Locations] / #3,Hall,,0,0,0,0,0,0,0,1 | warning: take exit 7 / #4,Den,,0,0,0,0,0,0,0,1",
    );
    check_findings("[Events] / exit 8 0 / exit 8 1 | warning: verb 8 / exit 9 1 / [Verbs] / #9,IN");
}

#[test]
fn a_picture_that_cannot_be_shown() {
    let story = ("t.adv", "@eng.adh\n[Locations]\n#1,Hall,a.png");
    let found = findings(&[story, ("a.png", "scrambled")]);
    assert!(found.len() == 1 && found[0].message.ends_with("it is no PNG file"), "{found:#?}");
    for (width, warnings) in [(4096u32, 0), (4097, 1)] {
        let png =
            [&b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR"[..], &width.to_be_bytes(), &[0, 0, 1, 0]].concat();
        let files = MemoryFiles::from_iter([(story.0, story.1.as_bytes()), ("a.png", &png)]);
        let mut options = Options::default();
        options.lint = true;
        assert_eq!(
            koine_dialects::read(&[story.0.into()], &files, &options).diagnostics.len(),
            warnings
        );
    }
}

#[test]
fn an_error_hides_only_the_warnings_that_it_could_cause() {
    check_findings(
        "[Locations] / #3,Hall,,0,7 | error: no location 7 / [Messages] / #1,A | warning: never used",
    );
    check_findings(
        "[Messages] / #1,A / [Events] / if move | warning: no command / mesage 1 | error: `message`",
    );
    check_findings("[Messages] / #1,A / [Regole] | error: no section / message 1");
}

#[test]
fn a_single_letter_is_no_misspelling_of_another() {
    check_findings("[Vars] / b / [Events] / if q | error: is declared in [Vars] / pause");
}

#[test]
fn shadowed_rules() {
    let shadowed = "| warning: line 14 always acts first / pause";
    check_findings(&format!("[Actions] / if verb rub / pause / if noun key, verb rub {shadowed}"));
    check_findings(
        "[Actions] / if verb rub, present 1 / or move / {/ / } / if verb rub, has 1 | warning: line 14 / or verb north / pause",
    );
    check_findings(&format!("[Actions] / pause / if verb rub {shadowed}"));
    check_findings("[Actions] / {+ / if at 1 / pause / if at 1 | warning: line 15 / pause / }");
}

#[test]
fn rules_that_only_look_shadowed() {
    for rules in [
        "if verb rub, noun key / pause / if verb rub / pause",
        "if verb rub / pause, continue / if verb rub / pause",
        "if verb rub, random 2 / pause / if verb rub, random 2 / pause",
        "if verb rub / { / if at 1 / pause / } / if verb rub / pause",
        "if verb rub / pause / if verb rub / or move / pause",
        "if tally / pause / inc tally, continue / if tally / pause",
        "{ / if at 1 / pause / if at 1 / pause / }",
    ] {
        check_findings(&format!("[Actions] / {rules}"));
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 300,
        rng_seed: proptest::test_runner::RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn any_jumble_is_refused_with_hints_or_plays(
        pieces in prop::collection::vec(prop::sample::select(&[
            "\n", "\n", "\n", " ", " ", ",", "#", "1", "0", "-2", "%", "\\", "|", "(", ")", "é", "a ", "rub ", "\nif ",
            "\nor ", "not ", "\n{", "\n}", "set ", "place ", "isat ", "show ", "exit ", "random ", "mchoice ",
            "\n[Objects]\n#9", "\n[Locations]\n#9", "\n[Verbs]\n#9", "\n[System]\nMaxItems=", "\n[Events]\n",
        ][..]), 0..12)
    ) {
        let source = actions(&pieces.concat());
        let found = findings(&[("t.adv", &source)]);
        prop_assert!(found.iter().all(|found| found.hint.is_some()));
        if found.iter().all(|found| found.severity != Severity::Error) {
            support::play(&[("t.adv", &source)], &["rub", "1", "i"]);
            writing::round_trip(&source);
        }
    }
}
