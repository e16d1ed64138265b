//! Every story in `corpus/` is clean, passes its script, and still prints its transcript.

use std::fs;

use crate::support::{CorpusStory, Folder, corpus, inform_corpus};

fn has_no_warnings(story: &CorpusStory) {
    assert_eq!(Folder::new().koine(&["check", &story.path], "").exits(0).err, "");
}

fn passes_its_script(story: &CorpusStory) {
    Folder::new().koine(&["test", &story.beside("regtest")], "").exits(0);
}

fn prints_its_transcript(story: &CorpusStory) {
    let input = story.walkthrough().join("\n");
    let out = Folder::new()
        .koine(&["play", &story.path, "--seed", "1", "--width", "80"], &input)
        .exits(0)
        .out;
    assert_eq!(out, fs::read_to_string(story.beside("transcript")).unwrap(), "{}", story.path);
}

fn can_be_saved_at_any_step(story: &CorpusStory) {
    let lines = story.walkthrough();
    let straight: Vec<_> = lines.iter().map(String::as_str).collect();
    let reloading: Vec<_> =
        straight.iter().flat_map(|line| ["/save", "/restart", "/load", line]).collect();
    let frames = Folder::new().play(&[&story.path], &reloading);
    assert_eq!(
        Vec::from_iter(frames.into_iter().step_by(4)),
        Folder::new().play(&[&story.path], &straight)
    );
}

#[test]
fn stories_have_no_warnings() {
    corpus().iter().for_each(has_no_warnings);
}

#[test]
fn scripts_pass() {
    corpus().iter().for_each(passes_its_script);
}

#[test]
fn walkthroughs_print_their_transcripts() {
    corpus().iter().for_each(prints_its_transcript);
}

#[test]
fn a_save_at_any_step_of_a_walkthrough_changes_nothing() {
    corpus().iter().for_each(can_be_saved_at_any_step);
}

#[test]
#[ignore = "needs inform6 and its library"]
fn the_inform_stories_do_all_that_too() {
    for story in &inform_corpus() {
        has_no_warnings(story);
        passes_its_script(story);
        prints_its_transcript(story);
        can_be_saved_at_any_step(story);
    }
}
