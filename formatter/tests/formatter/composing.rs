use koine_formatter::{Composer, Format, Layout, Paragraph, plain_text};

use crate::support::{compose, compose_with, feed, layout, plain};

#[track_caller]
fn check(script: &str, expected: &str) {
    assert_eq!(plain_text(&compose(script)), expected);
}

#[test]
fn paragraphs_and_lines() {
    check("{par}a{par}{par}b\nc{close}{close}d{par}", "a\n\nb\nc\nd");
    check("a\n{close}b", "a\n\nb");
    check("a{close}{par}{close}b", "a\n\nb");
    check("a{par}{hang 4}{par}b\nc", "a\n\nb\nc");
    check("", "");
}

#[test]
fn the_format_shapes_paragraphs_tabs_and_bullets() {
    let format =
        Format { blank_lines: 0, indent: 2, tab: 3, bullet: "-\x1b".into(), ..Format::default() };
    let paragraphs = compose_with(&format, "{par}a\tb{par}c\n{bullet}d{close}e");
    assert_eq!(plain_text(&paragraphs), "a  b\n  c\n- d\ne");
    assert_eq!(plain_text(&compose_with(&Format { tab: 0, ..format }, "a\tb")), "a b");
}

#[test]
fn a_second_empty_line_can_be_dropped() {
    let format = Format { collapse_empty_lines: true, ..Format::default() };
    for (script, expected) in [
        ("a\n\n\n\n  b\n \n\nc", "a\n\n  b\n \n\nc"),
        ("\n\n\na", "\na"),
        ("a{close}\n\nb", "a\n\nb"),
        ("a\n{close}\nb{par}\nc", "a\n\nb\n\nc"),
    ] {
        assert_eq!(plain_text(&compose_with(&format, script)), expected);
    }
}

#[test]
fn pending_spaces() {
    check("{space}a{space}{space}b{space}{glue}c{space}", "a bc");
    check("a {space}b{space} c{space}\n{space}d{space}{close}e", "a b c\nd\ne");
    check("abcd{space}\te", "abcd    e");
    check("abc{space}{column 2}d", "abc d");
}

#[test]
fn tabs_and_indents_are_spaces_in_plain_text() {
    check("a\tb{tab2}c\nあ\td", "a   b   c\nあ  d");
    check("a){hang 4}b\n\nc{close}d\ne", "a)  b\n\n    c\nd\ne");
    check("{hang 4}a\n{hang 2}b", "    a\n  b");
    check("{hang 60000}\na", &format!("{0:255}\n{0:255}a", ""));
    check("{bullet}Donau~dampf_", "• Donaudampf\u{a0}");
}

#[test]
fn capitals() {
    check("a{space}{capital}{b}über {capital}{/capital}all", "a Über all");
}

#[test]
fn control_characters_are_dropped() {
    check("a\x1b[2J\x07\r\x7f\u{9b}\0b\u{2028}c", "a[2Jb\nc");
}

#[test]
fn a_link_returns_its_own_text() {
    let mut composer = Composer::new(&Format::default());
    feed(&mut composer, "go{space}{link 1}{capital}no~rth{space}{b}now{space}");
    assert_eq!(composer.end_link(), "North now");
    assert_eq!(composer.end_link(), "");
    assert_eq!(plain_text(&composer.finish()), "go North now");
    assert_eq!(compose("a{link 1}{/link}b"), [Paragraph::plain("ab")]);
}

#[test]
fn closed_paragraphs_can_be_taken() {
    let mut composer = Composer::new(&Format::default());
    feed(&mut composer, "a{par}b{close}c");
    assert_eq!((composer.take_closed().len(), composer.closed()), (2, 2));
    assert_eq!(plain_text(&composer.finish()), "c");
}

#[test]
fn size_counts_what_controls_write() {
    let mut composer = Composer::new(&Format::default());
    feed(&mut composer, "{column 9000}a{close}{column 9000}");
    assert!((18_000..19_000).contains(&composer.size()));
}

#[test]
fn an_endless_paragraph_streams_in_constant_memory() {
    for layout in [layout(30), Layout::default()] {
        for chunk in ["{b}Tür{/b} und Tor ", "x", "あ。", "\n", "a\t"] {
            let mut composer = Composer::new(&Format::default());
            let mut out = String::new();
            for _ in 0..40 {
                feed(&mut composer, &chunk.repeat(50));
                out += &plain(&composer.take_settled(&layout), layout);
                assert!(composer.size() < 2000, "{chunk:?}");
            }
            out += &plain(&composer.finish(), layout);
            assert_eq!(out, plain(&compose(&chunk.repeat(2000)), layout));
        }
    }
}

#[test]
fn damaged_paragraphs_are_refused() {
    for json in [
        r#"{"text": "\u001b[2J"}"#,
        r#"{"text": "ü", "marks": [{"at": 1, "kind": {"Label": 1}}]}"#,
        r#"{"text": "a", "marks": [{"at": 2, "kind": {"Label": 1}}]}"#,
        r#"{"text": "a", "marks": [{"at": 1, "kind": {"Hang": 1}}, {"at": 0, "kind": {"Hang": 1}}]}"#,
        r#"{"text": "a", "marks": [{"at": 0, "kind": {"Pad": {"stop": {"Every": 4}, "spaces": 1}}}]}"#,
    ] {
        let error = serde_json::from_str::<Paragraph>(json).unwrap_err();
        assert!(error.to_string().starts_with("a paragraph"), "{error}");
    }
}
