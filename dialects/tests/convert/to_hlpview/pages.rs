//! A book's pages fit the console. [`Reader`] checks each one that it sees.

use super::reader::check_page;
use super::*;

#[test]
fn long_text_is_split_into_pages_and_nothing_of_it_is_lost() {
    let sentences =
        String::from_iter((0..90).map(|n| format!("This is \"sentence\" {n}, of %n%. ")));
    let lines = String::from_iter((0..50).map(|n| format!("Line {n}\\")));
    for text in [
        sentences,
        lines,
        "x".repeat(900),
        "がくる。".repeat(300),
        generate::AWKWARD.replace('%', "%%"),
    ] {
        let source = format!(
            "@eng.adh\n[Vars]\nn\n[Events]\nset n 32767\n[Locations]\n#1,Hall,,0\n{text}\n"
        );
        let mut reader = Reader::of(&Sample::new("t.adv", &source, &[]));
        assert!(reader.obey("wait"));
    }
}

#[test]
fn a_page_ends_after_a_sentence_or_at_a_pause() {
    let text = "One two three four five six seven eight nine ten. ".repeat(40);
    let rules = format!(
        "[Messages] / #1,Before. / #2,{text} / [Events] / if begin / then message 1, pause, message 2"
    );
    let mut book = harness::start(&harness::compile(
        harness::convert(&story(&format!("{HALL} / {rules}")).story, "hlpview").story,
    ));
    assert_eq!(book.frame().text().trim_end(), "Before.\n●read on");
    for _ in 0..3 {
        assert!(book.input("next").text().trim_end().ends_with("ten."), "{}", book.frame().text());
    }
}

#[test]
fn pages_fit_in_the_consoles_own_spelling() {
    let source = format!("Raum Hof / Name 'Hof' / Besch '{}'", "Äußerst süße Öle… ".repeat(100));
    let book = harness::convert(&story(&source).story, "hlpview").text;
    let on_console = book.replace("IF ASC(\"é\") != 233", "IF TRUE");
    let mut book = harness::start(&harness::compile(Sample::new("t.prg", &on_console, &[]).story));
    assert!(book.frame().text().contains("Aeusserst suesse Oele..."));
    for _ in 0..4 {
        check_page(book.input("next"));
    }
}

#[test]
fn many_things_are_spread_over_pages() {
    let thing = |n| {
        format!(
            " / [Nouns] / #{n},N{n} / [Objects] / #{n},a N{n},{},1",
            if n < 31 { 1 } else { -1 }
        )
    };
    let source =
        format!("{HALL} / [System] / MaxItems=99{}", String::from_iter((1..=60).map(thing)));
    let labels = Reader::of(&story(&source)).labels();
    let count = |verb| labels.iter().filter(|it| it.starts_with(verb)).count();
    assert_eq!((count("take "), count("drop ")), (30, 30));
}

#[test]
fn the_pairs_of_a_crowded_place_are_tried_within_one_turns_steps() {
    let thing = |n| format!(" / Obj O{n} / Name 'Ding{n}' n / Ort Hof");
    let verb = |it| {
        format!(
            " / Bef X{it} / Verb '{it}' / Syntax dasObj mit demObj / Ausf / \
             Bed (aObj = O1) und (aObj2 = O3) 'Nein.' / Gewonnen / EndeAusf"
        )
    };
    let verbs = ["haue", "kitte", "raspele", "bewirf", "teere", "salze"].map(verb).concat();
    let source = format!("Raum Hof / Name 'Hof'{}{verbs}", String::from_iter((0..40).map(thing)));
    let mut reader = Reader::of(&story(&source));
    assert!(reader.book.input("das Ding1").links.contains(&"haue das Ding1 mit dem Ding3".into()));
}

#[test]
fn a_book_keeps_its_title() {
    let title = "Il \"caffè\" ★";
    let book =
        harness::convert(&story(&format!("{HALL} / [System] / Title={title}")).story, "hlpview")
            .story;
    assert_eq!(book.presentation.title.as_deref(), Some(title));
    assert!(harness::start(&harness::compile(book)).frame().text().starts_with(title));
}

#[test]
fn the_viewers_lines_count_towards_the_limit() {
    let places = String::from_iter(
        (2..800).map(|n| format!(" / #{n},P,,0,{} / {}", n - 1, "Long text. ".repeat(20))),
    );
    let written = koine_dialects::writer("hlpview")
        .unwrap()
        .write(&story(&format!("{HALL}{places}")).story)
        .unwrap();
    let lines = written.text.lines().count();
    let message = format!("the book has {lines} lines and the viewer 3780");
    assert!(
        lines < 9999 && written.losses.iter().any(|it| it.message.starts_with(&message)),
        "{lines}"
    );
}
