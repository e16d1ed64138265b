//! `--from`.

use super::*;
use crate::support::{Run, corpus};

/// The sword must be taken east, and eating it is fatal.
const QUEST: &str = "[Actions]\nif verb eat, noun sword, has 1\nthen message 2, destroy 1\n\
    if verb pray, at 3, has 1\nthen message 1, quit";
const INN: &str = "Flagge Zahl; Raum Stube; Name 'Stube'; N Hof; Raum Hof; Name 'Hof'; S Stube
    Obj Ring; Name 'Ring' m; Subst 'ring'; Ort Stube; Besch 'Er glänzt.'
    Obj Hut; Name 'Hut' m; Subst 'hut'; Ort Stube
    Obj Tresor; Name 'Tresor' m; Subst 'tresor'; Ort Hof; Attr fest
    VorAusf; (untersuchen) Wahl Zahl 9; Bed (Zahl = 7) 'Falsch.'; Bed (Ring BeiMir) 'Ohne Ring?'; Gewonnen; EndeAusf\n";

fn run_from(file: &str, source: &str, lines: &str, flags: &[&str]) -> (Folder, Run) {
    let folder = Folder::with(&[(file, source), ("so-far.txt", lines)]);
    let run = folder.koine(&[&["solve", file, "--from", "so-far.txt"], flags].concat(), "");
    (folder, run)
}

fn solve_from(file: &'static str, source: &str, lines: &str, flags: &[&str]) -> Solved {
    let (folder, run) = run_from(file, source, lines, &[flags, &["--json"]].concat());
    Solved { report: serde_json::from_str(&run.exits(0).out).unwrap(), folder, file }
}

fn house_from(rules: &str, lines: &str, flags: &[&str]) -> Solved {
    solve_from("house.adv", &format!("{HOUSE}{rules}\n"), lines, flags)
}

#[test]
fn a_way_begins_with_the_given_lines() {
    let solved = house_from(QUEST, "east\nxyzzy\nwest\nget sword\n", &[]);
    solved.ends_after(7);
    assert_eq!(solved.report["from"], json!({ "file": "so-far.txt", "seed": 1, "inputs": 4 }));
    assert_eq!(
        solved.report["dead_ends"][0]["commands"],
        json!(["east", "xyzzy", "west", "get sword", "eat sword"])
    );
    house_from(QUEST, "", &[]).ends_after(4);
}

#[test]
fn the_file_is_read_as_play_reads_it() {
    let lines =
        "\u{feff}take all. eat sword\r\n/undo\r\n\r\nget sword then e  \r\n/quit\r\neat sword";
    let solved = house_from(QUEST, lines, &[]);
    solved.ends_after(6);
    let args = ["solve", solved.file, "--from", "so-far.txt", "-o", "way.txt"];
    for _ in 0..2 {
        solved.folder.koine(&args, "").exits(0);
    }
    let played = solved.folder.koine(&["play", solved.file], &solved.folder.read("way.txt"));
    assert_contains(&played.out, &["You win."]);
    solved.folder.write("way.txt", "take all. eat sword\n(That was a mistake: see below!)\n");
    solved.folder.koine(&args, "").exits(1);
}

#[test]
fn a_lost_position_is_said_to_be_lost() {
    let (lines, goal) = ("get sword\neat sword\n", ["--goal", "You win."]);
    let report = house_from(QUEST, lines, &goal).report;
    assert_eq!((&report["goal"], &report["goal_verdict"]), (&Value::Null, &json!("out_of_reach")));
    let prose = run_from("house.adv", &format!("{HOUSE}{QUEST}\n"), lines, &goal).1.out;
    assert_contains(
        &prose,
        &["after the 2 inputs of so-far.txt", "no player can reach it from there"],
    );
    assert!(!prose.contains("dead ends"), "{prose}");
}

#[test]
fn what_the_lines_printed_is_neither_the_goal_nor_unreached() {
    let rules = "[Locations]\n#4,Pit\nDark.\n[Actions]\nif verb eat, at 1\nthen message 2, goto 4";
    let report = house_from(rules, "east\nwest\neat\n", &["--goal", "No."]).report;
    assert_eq!(report["goal_verdict"], "out_of_reach");
    assert_eq!(report["unreached"]["places"], json!(["3"]));
    let texts = report["unreached"]["texts"].to_string();
    assert!(
        texts.contains("East.") && !texts.contains("No.") && !texts.contains("West."),
        "{texts}"
    );
}

#[test]
fn the_search_can_begin_at_a_question() {
    let rules =
        "[Actions]\nif verb pray, not b\n{\nthen set b 1, mchoice a 9\nif eq a 7\nthen quit\n}";
    assert_eq!(
        house_from(rules, "pray\n", &[]).report["endings"][0]["commands"],
        json!(["pray", "7"])
    );
}

#[test]
fn the_seed_decides_the_lines_and_what_follows() {
    let rules = "[Actions]\nif verb eat, not b\n{\nthen set b 1\nif random 2\nthen set a 1\n}\n\
        if verb pray, a, random 4\nthen message 1, quit";
    let wins = (1..=8).map(|seed| {
        let solved = house_from(rules, "eat\n", &["--seed", &seed.to_string(), "--exhaustive"]);
        let Some(ending) = solved.report["endings"].get(0) else { return false };
        assert_eq!(
            (&ending["seed"], &solved.replay(ending)["ended"]),
            (&json!(seed), &json!(true))
        );
        assert_eq!(ending["shortest"], ending["commands"].as_array().unwrap().len() == 2);
        true
    });
    assert!((1..8).contains(&wins.filter(|&wins| wins).count()));
}

#[test]
fn the_lines_may_use_words_that_the_search_does_not() {
    let inn = INN.replace("; ", "\n");
    let solved = solve_from(
        "inn.adv",
        &inn,
        "singe\nbetrachte mich\nu ring\nnimm alles und geh nach norden\n",
        &[],
    );
    solved.ends_after(6);
    assert_eq!(solved.report["unreached"]["texts"], json!([]));
    // Only players can search a thing, so no save leads the unfurnished story to the second question.
    for question in ["untersuche tresor", "durchsuche tresor"] {
        solve_from("inn.adv", &inn, &format!("nimm ring\nsinge\nn\n{question}\n"), &[])
            .ends_after(5);
    }
}

#[test]
fn a_line_that_cannot_be_played_is_named() {
    let book = "@A\nDATA \"\\L[@B]On\\n\\L[@]Out\",\"\"\n@B\nDATA \"\\L[@A]Back\",\"\"\n";
    let quest = &format!("{HOUSE}{QUEST}\n")[..];
    solve_from("book.prg", book, "On\n", &[]).ends_after(3);
    solve_from("book.prg", book, "2\n/undo\n", &[]).ends_after(3);
    for (file, source, lines, error) in [
        ("book.prg", book, "1\n\n5\n", "line 3, `5`, is refused"),
        ("book.prg", book, "1\n1\n2\n", "line 3, `2`, ends the story"),
        ("book.prg", book, "2\n1\n", "line 1, `2`, ends the story"),
        ("house.adv", quest, "/fly\n", "line 1, `/fly`, is refused"),
        ("house.adv", quest, "east\nsave\n", "line 2, `save`, leaves the story in its dialogue"),
    ] {
        let run = run_from(file, source, lines, &[]).1.exits(1);
        assert_contains(&run.err, &["so-far.txt", error]);
    }
    let folder = Folder::with(&[("book.prg", book)]);
    assert_contains(
        &folder.koine(&["solve", "book.prg", "--from", "no.txt"], "").exits(1).err,
        &["cannot read `no.txt`"],
    );
    assert_contains(
        &folder.koine(&["solve", "book.prg", "--seed", "2"], "").exits(2).err,
        &["--from"],
    );
}

#[test]
fn every_corpus_story_is_finished_from_the_end_of_its_walkthrough() {
    for story in corpus() {
        let lines = story.walkthrough();
        let folder = Folder::with(&[("so-far.txt", &lines[..lines.len() - 1].join("\n"))]);
        let args = ["solve", &story.path, "--from", "so-far.txt", "--first", "--json"];
        let report: Value = serde_json::from_str(&folder.koine(&args, "").exits(0).out).unwrap();
        let commands = report["endings"][0]["commands"].as_array();
        assert_eq!(commands.map(Vec::len), Some(lines.len()), "{}: {report}", story.path);
    }
}
