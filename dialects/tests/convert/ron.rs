use koine_core::Story;
use koine_core::story::{NodeMut, Span};
use koine_dialects::Options;

use super::harness::{Alike, Sample, compare, compile, convert, play, start};
use crate::support::read_with;

const FORMAT_1: &str = include_str!("format-1.ron");
const FORMAT_2: &str = include_str!("format-2.ron");
const BOOK: &str = include_str!("../hlpview/inn.prg");
const FORMAT_1_BOOK: &str = include_str!("format-1-book.ron");

fn story(file: &str, source: &str) -> Story {
    Sample::new(file, source, &[]).story
}

/// The story as it is read from RON that has no positions.
fn without_positions(story: &Story) -> Story {
    let text = convert(story, "ron").text;
    let lines = text.lines().filter(|line| !line.trim_start().starts_with("at: ("));
    let zeroed = lines.map(|line| match line.trim_start().strip_prefix("((") {
        Some(foreign) => format!("((0, 0, 0){}\n", foreign.split_once(')').unwrap().1),
        None => format!("{line}\n"),
    });
    self::story("a.ron", &String::from_iter(zeroed))
}

/// The first error in the fixture with one edit.
fn check(old: &str, new: &str, expected: &str) {
    assert!(FORMAT_1.contains(old));
    let source = FORMAT_1.replacen(old, new, 1);
    let reading = read_with(&[("a.ron", &source)], &Options::default());
    let files = std::sync::Arc::new(koine_dialects::MemoryFiles::default());
    let machine = reading.story.ok_or(reading.diagnostics).and_then(|story| {
        koine_dialects::compile(story, "a.ron".as_ref(), files).map_err(|it| it.0)
    });
    let error = &machine.err().unwrap()[0];
    let found = format!("{}: {}", error.line, error.message);
    assert!(found.contains(expected), "{found}");
}

#[test]
fn every_story_comes_back_equal() {
    let least = [
        ("a.adv", "[Locations]\n#1,Hall\n"),
        ("b.adv", "Raum Hof\n"),
        ("c.prg", "@A\nDATA \"a\",\"\"\n"),
    ];
    let least = least.map(|(file, source)| Sample::new(file, source, &[]));
    for sample in super::samples().into_iter().chain(least) {
        assert!(convert(&sample.story, "ron").story == sample.story, "{}", sample.name);
    }
}

#[test]
fn format_1_still_plays() {
    let sample = Sample::new("a.ron", FORMAT_1, &["ring bell", "ring bell"]);
    let frames = play(&compile(sample.story), &sample.walkthrough);
    let told: Vec<String> = frames.iter().map(|frame| frame.text().trim().to_owned()).collect();
    assert_eq!(told, ["A belfry.", "The bell rings: 1.", "The bell rings: 2.\nThe town wakes."]);
    assert!(frames[2].ended());
}

#[test]
fn a_format_1_book_is_its_source() {
    let (old, new) = (story("a.ron", FORMAT_1_BOOK), story("inn.prg", BOOK));
    assert!(without_positions(&old) == without_positions(&new));
    assert_eq!(convert(&old, "hlpview").text, convert(&new, "hlpview").text);
    let frames = play(&compile(old), &["sign", "1"].map(String::from));
    assert!(frames[1].is_asking());
    assert_eq!(frames[2].text().trim(), "Room 10. Done.");
}

#[test]
fn a_save_from_the_time_of_format_1_finds_its_book_unchanged() {
    for story in [story("a.ron", FORMAT_1_BOOK), story("inn.prg", BOOK)] {
        let mut session = start(&compile(story));
        let frame = session.restore(include_str!("../hlpview/inn.save")).unwrap();
        assert!(frame.text().starts_with("2 guest signed."));
        assert_eq!(frame.notices, [""; 0]);
    }
}

#[test]
fn format_2_plays_and_is_what_is_written() {
    let story = story("a.ron", FORMAT_2);
    assert_eq!(convert(&story, "ron").text, FORMAT_2.replace("\r\n", "\n"));
    assert_eq!(story.places[0].at, Span::new(0, 1, 1).covering("@WELL"));
    assert_eq!(story.routines[0].body[0].at, Span::LIBRARY);
    assert_eq!(play(&compile(story), &[])[0].text().trim(), "An echo: ho ho");
}

#[test]
fn origins_do_not_depend_on_positions() {
    for Sample { name, mut story, .. } in super::samples() {
        let bare = without_positions(&story);
        let keep_origin = |at: &mut Span| *at = Span { origin: at.origin, ..Span::LIBRARY };
        story.rewrite(&mut |mut node: NodeMut<'_>| node.span().into_iter().for_each(keep_origin));
        let lines = story.foreign.iter_mut().flat_map(|it| &mut it.lines).map(|line| &mut line.0);
        (story.places.values_mut().map(|it| &mut it.at))
            .chain(story.things.values_mut().map(|it| &mut it.at))
            .chain(lines)
            .for_each(keep_origin);
        assert!(story.places == bare.places && story.things == bare.things, "{name}");
        assert!(story.foreign == bare.foreign, "{name}");
        assert!(bare.variables.values().all(|it| it.at.is_authors() != it.library), "{name}");
        assert!(bare.verbs.values().all(|it| it.at.is_authors() != it.library), "{name}");
        assert!(bare.routines.values().all(|it| it.at.is_authors() != it.library), "{name}");
    }
}

#[test]
fn a_book_without_positions_plays_and_converts_alike() {
    // The BASIC carries the page that it reads, which must not become the first.
    let reader = "@A\nDATA \"\\P[@P]\\L[@B]b\",\"\"\n@B\nDATA \"B\\L[@C]c\",\"\"\n@C\nDATA \"C\",\"\"\n\
                  @P\nRESTORE @B: READ T$: R$ = \"#\" + LEFT$(T$, 1): RETURN\n";
    let own = [
        Sample::new("inn.prg", BOOK, &["1", "", "back", "2", "", "back"]),
        Sample::new("reader.prg", reader, &["1", "1"]),
    ];
    for sample in super::samples().into_iter().filter(|it| it.dialect() == "hlpview").chain(own) {
        let bare = without_positions(&sample.story);
        let book = convert(&bare, "hlpview");
        assert_eq!(book.losses, [""; 0], "{}", sample.name);
        assert!(book.story.places.keys().eq(bare.places.keys()), "{}", sample.name);
        for story in [&bare, &book.story] {
            compare(&sample, story, &sample.walks(3, 25), Alike::Exactly);
        }
    }
}

#[test]
fn mistakes_are_named_and_located() {
    check("format: 1", "format: 3", "format 3, and this Koine reads formats 1 and 2");
    check("spellings: [\"ring\"]", "spelling: [\"ring\"]", "10: Unexpected field named `spelling`");
    check("Add(\"rings\"", "Add(\"ring\"", "`ring`");
    check("start: \"belfry\"", "start: \"crypt\"", "`crypt`");
}

#[test]
fn blocks_nest_to_the_limit_and_no_further() {
    let nested = |depth: usize| {
        format!(
            "{}(action: End(None)){}",
            "(action: If(All([]), [".repeat(depth),
            "], []))".repeat(depth)
        )
    };
    // The main thread's stack, which is what the program runs on.
    let thread = std::thread::Builder::new().stack_size(8 << 20).spawn(move || {
        let sample =
            Sample::new("a.ron", &FORMAT_1.replace("(action: End(None))", &nested(64)), &[]);
        assert!(convert(&sample.story, "ron").story == sample.story);
        check("(action: End(None))", &nested(100_000), "nested past the limit of 64");
        check(
            "All([])",
            &format!("{}Lit{}", "Not(".repeat(100_000), ")".repeat(100_000)),
            "nested past the limit of 64",
        );
    });
    thread.unwrap().join().unwrap();
}
