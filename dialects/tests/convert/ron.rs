use koine_dialects::Options;

use super::harness::{Sample, compile, convert, play};
use crate::support::read_with;

const FORMAT_1: &str = include_str!("format-1.ron");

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
    for sample in super::samples() {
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
