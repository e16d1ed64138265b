//! What is particular to databases in the conversions. `convert` plays whole games in each target.

use koine_dialects::writer;

use super::*;
use crate::convert::harness::{self, Alike, Sample};

const TARGETS: [&str; 4] = ["mac", "tag", "hlpview", "inform6"];

fn sample(rules: &str, commands: &str) -> Sample {
    Sample::new("t.dat", &database(rules), &Vec::from_iter(commands.split(", ")))
}

/// The lines of the target's losses that hold these words.
fn lost(sample: &Sample, target: &str, words: &str) -> Vec<u32> {
    let losses = writer(target).unwrap().write(&sample.story).unwrap().losses;
    losses.iter().filter(|loss| loss.message.contains(words)).map(|loss| loss.at.line).collect()
}

#[test]
fn a_counter_goes_below_zero_in_mac_and_tag() {
    let rules = "POKE do 77 78 / PULL if 0:2 do 82 78 / SAY if 0:1 do 81 78 / \
        100% if 19:0 do 1 / 100% if 15:0 do 2 / 100% if 16:0 do 3";
    let sample = sample(rules, "poke, poke, say, say, pull, poke, poke");
    for target in ["mac", "tag"] {
        let result = harness::convert(&sample.story, target).story;
        let walks = std::slice::from_ref(&sample.walkthrough);
        harness::compare(&sample, &result, walks, Alike::InWords);
    }
}

#[test]
fn an_unknown_verb_takes_no_turn_in_mac() {
    let sample = sample("100% do 2 / WAIT do 1", "wait, xyzzy, wait");
    let result = harness::convert(&sample.story, "mac").story;
    harness::compare(&sample, &result, std::slice::from_ref(&sample.walkthrough), Alike::InWords);
}

#[test]
fn a_game_that_has_the_word_save_can_still_be_saved_in_mac() {
    let result = harness::convert(&sample("SAVE do 71", "save").story, "mac").story;
    let mut session = harness::start(&harness::compile(result));
    assert!(session.input("save").text().contains("Type SAVEGAME"));
    assert!(matches!(session.input("savegame").expects, koine_core::Expects::Number { .. }));
}

#[test]
fn losses_are_listed() {
    let sample = sample("WAIT do 1 / SAY do 85", "wait");
    for target in TARGETS {
        assert_eq!(lost(&sample, target, "the noun is repeated"), [3], "{target}");
    }
    for target in ["mac", "tag"] {
        assert_eq!(lost(&sample, target, "not by its first 4 letters").len(), 1, "{target}");
    }
}

#[test]
fn words_that_differ_only_after_a_sign_are_a_loss() {
    let source =
        database("WAIT do 1").replace("\"KEY\"", "\"X-AX\"").replace("\"DOOR\"", "\"X-RA\"");
    let sample = Sample::new("t.dat", &source, &[]);
    for target in ["mac", "tag", "inform6"] {
        assert!(!lost(&sample, target, "a word ends at a sign").is_empty(), "{target}");
    }
}

#[test]
fn a_database_is_not_written() {
    assert!(koine_dialects::dialect("scott").unwrap().writer().is_none());
}
