//! Every story in `corpus/` is clean, passes its script, and still prints its transcript.

use std::fs;

use crate::support::{Folder, corpus};

#[test]
fn stories_have_no_warnings() {
    for story in corpus() {
        assert_eq!(Folder::new().koine(&["check", &story.path], "").exits(0).err, "");
    }
}

#[test]
fn scripts_pass() {
    for story in corpus() {
        Folder::new().koine(&["test", &story.beside("regtest")], "").exits(0);
    }
}

#[test]
fn walkthroughs_print_their_transcripts() {
    for story in corpus() {
        let input = story.walkthrough().join("\n");
        let out = Folder::new()
            .koine(&["play", &story.path, "--seed", "1", "--width", "80"], &input)
            .exits(0)
            .out;
        assert_eq!(out, fs::read_to_string(story.beside("transcript")).unwrap(), "{}", story.path);
    }
}

#[test]
fn a_save_at_any_step_of_a_walkthrough_changes_nothing() {
    for story in corpus() {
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
}
