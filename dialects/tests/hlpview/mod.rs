//! HLPVIEW, section by section of its page in the manual.

mod basic;
mod diagnostics;
mod escapes;
mod library;
mod links;
mod procedures;
mod program;
mod saves;
mod start_up;

use koine_core::{Frame, Session};

use crate::support;

const MANUAL: &str = include_str!("../../../docs/hlpview.md");

/// A page with these strings, which are separated by ` / `.
fn page(label: &str, strings: &str) -> String {
    let data = strings.split(" / ").chain([""]).map(|string| format!("DATA \"{string}\"\n"));
    format!("{label}\n{}", String::from_iter(data))
}

/// The first page `@S` with these strings, two pages to link to, and code.
fn book(strings: &str, code: &str) -> String {
    let others = page("@A", r"A\C[F]+F / \L[B:@PREV]\L[R:@B]\L[L:@S]")
        + &page("@B", r"B\C[F]+F / \L[B:@PREV]\L[R:@LOAD]\L[L:@S]");
    format!("{}{others}{}\n", page("@S", strings), code.replace(" // ", "\n"))
}

/// A book whose `next` runs this code as a procedure with the argument `a,b`, however often.
/// Lines are separated by ` // `, and the first is line 8.
fn procedure(code: &str) -> String {
    let pages = page("@S", r"\L[R:@CALL]") + &page("@CALL", r"\L[R:@CALL]\P[@P:a,b]");
    format!("{pages}@P\n{}\nRETURN\n", code.replace(" // ", "\n"))
}

fn session(source: &str) -> Session {
    support::session(&[("t.prg", source)])
}

/// The frame's text, or its error after a `!`.
fn shown(frame: &Frame) -> String {
    frame.error.as_ref().map_or_else(|| frame.text(), |error| format!("!{error}"))
}

/// Plays steps such as `input = text`, separated by `; `. The input `*` stands for the opening,
/// and a step without a text is not checked.
#[track_caller]
fn check(source: &str, script: &str) {
    let mut session = session(source);
    for (index, step) in script.split("; ").enumerate() {
        let (input, expected) = step.split_once(" =").map_or((step, None), |it| (it.0, Some(it.1)));
        let frame = if input == "*" { session.frame() } else { session.input(input) };
        if let Some(expected) = expected {
            assert_eq!(shown(frame).trim(), expected.trim(), "step {}: {step}", index + 1);
        }
    }
}

/// Checks what the first call of each procedure shows.
#[track_caller]
fn check_calls(cases: &[(&str, &str)]) {
    for (code, expected) in cases {
        assert_eq!(shown(session(&procedure(code)).input("next")), *expected, "{code}");
    }
}

/// The cells of the manual's table with this heading, without their backquotes.
fn table(heading: &str) -> Vec<Vec<&'static str>> {
    let lines = MANUAL.lines().skip_while(|line| !line.starts_with(heading)).skip(2);
    let cells = |row: &'static str| row.split('|').skip(1).map(|it| it.trim().trim_matches('`'));
    let rows: Vec<_> =
        lines.take_while(|it| !it.is_empty()).map(|it| cells(it).collect()).collect();
    assert!(!rows.is_empty(), "{heading}");
    rows
}

#[test]
fn the_manuals_book_can_be_won() {
    let source = MANUAL.split_once("```prg\n").unwrap().1.split_once("```").unwrap().0;
    let frames = support::play(&[("gate.prg", source)], &["2", "back", "push", "stay"]);
    assert_eq!(frames[0].text(), "A gate. It is locked.\nPush it\nLift the mat\n");
    assert!(frames[1].text().ends_with(" woodlice.\n"));
    assert_eq!(frames[4].result.as_deref(), Some("WON"));
}
