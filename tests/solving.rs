//! `koine solve`, on the corpus and on stories that tempt it to cut corners.

mod guided;
mod preludes;
mod prose;
mod stopping;

use serde_json::{Value, json};

use crate::support::{Folder, assert_contains, small_corpus};

/// Three rooms in a row from west to east, with a sword and a dagger in the first.
const HOUSE: &str = "@eng.adh\n[Locations]\n#1,West,,0,0,0,2\nWest.\n#2,Middle,,0,0,0,3,1\nMiddle.\n\
    #3,East,,0,0,0,0,2\nEast.\n[Verbs]\n#30,PRAY\n#31,EAT\n[Nouns]\n#1,SWORD\n#2,DAGGER\n#3,OWL\n\
    [Objects]\n#1,a sword,1,1,SWORD\n#2,a dagger,1,1,DAGGER\n[Vars]\na,b\n\
    [Messages]\n#1,You win.\n#2,No.\n#3,It took %a% turns.\n";

/// Rules under which the states never run out.
const ENDLESS: &str =
    "[Events]\nthen inc a\n[Actions]\nif verb eat\nthen inc b\nif eq a b\nthen message 2\n";

struct Solved {
    folder: Folder,
    file: &'static str,
    report: Value,
}

fn solve(file: &'static str, source: &str, flags: &[&str]) -> Solved {
    let folder = Folder::with(&[(file, source)]);
    let run = folder.koine(&[&["solve", file, "--json"], flags].concat(), "").exits(0);
    Solved { report: serde_json::from_str(&run.out).unwrap(), folder, file }
}

fn house(rules: &str, flags: &[&str]) -> Solved {
    solve("house.adv", &format!("{HOUSE}{rules}\n"), flags)
}

impl Solved {
    /// The last frame of a walkthrough, in `koine play`.
    fn replay(&self, way: &Value) -> Value {
        let commands = way["commands"].as_array().unwrap_or_else(|| panic!("{}", self.report));
        let input: String =
            commands.iter().map(|line| format!("{}\n", line.as_str().unwrap())).collect();
        let args = ["play", self.file, "--json", "--seed", &way["seed"].to_string()];
        serde_json::from_str(self.folder.koine(&args, &input).exits(0).out.lines().last().unwrap())
            .unwrap()
    }

    /// The search is complete, and its one ending takes so many inputs.
    #[track_caller]
    fn ends_after(&self, inputs: usize) {
        let endings = self.report["endings"].as_array().unwrap();
        assert!(self.report["complete"] == true && endings.len() == 1, "{}", self.report);
        assert_eq!(self.replay(&endings[0])["ended"], true);
        assert_eq!(endings[0]["commands"].as_array().unwrap().len(), inputs, "{}", self.report);
    }

    /// The last command of each dead end.
    fn fatal_commands(&self) -> Vec<&str> {
        let dead_ends = self.report["dead_ends"].as_array().unwrap().iter();
        dead_ends
            .map(|way| way["commands"].as_array().unwrap().last().unwrap().as_str().unwrap())
            .collect()
    }
}

#[test]
fn every_small_corpus_story_can_be_won() {
    for story in small_corpus() {
        let run = Folder::new()
            .koine(&["solve", &story.path, "--json", "--max-states", "30000"], "")
            .exits(0);
        let report: Value = serde_json::from_str(&run.out).unwrap();
        assert_eq!(report["faults"], json!([]), "{}", story.path);
        // The winning ending is the one that the story's own walkthrough comes to.
        let lines = story.walkthrough();
        let lines: Vec<_> = lines.iter().map(String::as_str).collect();
        let won = Folder::new().play(&[&story.path], &lines).pop().unwrap();
        let close = |reply: &Value| {
            let letters = reply["text"].as_str().unwrap().chars().filter(|c| c.is_alphabetic());
            String::from_iter(letters.rev().take(20))
        };
        let wins =
            |ending: &Value| ending["result"] == won["result"] && close(ending) == close(&won);
        assert!(report["endings"].as_array().unwrap().iter().any(wins), "{report}");
    }
}

#[test]
fn things_are_put_down_where_a_rule_cares() {
    let win = "then message 1, quit";
    house(&format!("[Actions]\nif verb pray, at 3, isat 1 2\n{win}"), &[]).ends_after(5);
    house(&format!("[Actions]\nif verb pray, at 2, here 1\n{win}"), &[]).ends_after(4);
    let armed = "[Events]\nif begin\nthen get 1, get 2\n[Actions]\n";
    let guard = "if verb east, has 1\nor verb east, has 2\nthen message 2\n";
    house(&format!("{armed}{guard}if verb pray, at 2\n{win}"), &[]).ends_after(4);
    house(&format!("{armed}if verb pray, not present 1\n{win}"), &[]).ends_after(3);
}

#[test]
fn the_assumption_saves_states_and_is_named() {
    let rules = "[Actions]\nif verb pray, at 3, has 1\nthen quit";
    let [usual, exhaustive] = [&[][..], &["--exhaustive"]].map(|flags| house(rules, flags).report);
    assert!((Some(1)..usual["steps"].as_u64()).contains(&usual["steps_skipped"].as_u64()));
    assert!(usual["states"].as_u64() < exhaustive["states"].as_u64());
    assert_contains(&usual["assumptions"].to_string(), &["full hands"]);
    assert_eq!(exhaustive["assumptions"], json!([]));
}

#[test]
fn counters_count_only_as_far_as_they_are_tested() {
    let ticks = "[Events]\nthen inc a\n[Actions]\n";
    let idle = house(&format!("{ticks}if verb pray\nthen message 3, quit"), &[]);
    assert!(idle.report["states"].as_u64() < Some(20), "{}", idle.report);
    let late = house(&format!("{ticks}if verb pray, gt a 40\nthen quit"), &[]);
    late.ends_after(41);
    assert!(late.report["states"].as_u64() < Some(600), "{}", late.report);

    let bounded = "[Events]\nif lt b 1\nthen inc a\n[Actions]\nif verb eat\nthen set b a\nif verb pray, eq b 7\nthen quit";
    let copied = house(bounded, &["--max-states", "2000"]);
    assert_eq!(copied.report["endings"][0]["commands"].as_array().unwrap().len(), 8);
    let printed = house(
        &format!("{ticks}if verb pray\nthen message 3"),
        &["--goal", "took 12 turns", "--max-states", "2000"],
    );
    assert_contains(
        printed.replay(&printed.report["goal"])["text"].as_str().unwrap(),
        &["took 12 turns"],
    );
}

#[test]
fn odd_commands_are_tried() {
    for conditions in [
        "verb pray, noun owl, noun2 sword, noun3 owl",
        "verb 0, noun owl",
        "verb eat, not noun 0, not noun sword, not noun dagger",
    ] {
        house(&format!("[Actions]\nif {conditions}\nthen quit"), &[]).ends_after(1);
    }
    house(
        "[Actions]\nif verb pray\n{\nthen mchoice a 500\nif eq a 417, noun2 owl\nthen quit\n}",
        &[],
    )
    .ends_after(2);
}

#[test]
fn a_rare_outcome_gets_its_seed() {
    let lottery = house(
        "[Actions]\nif verb pray, not a\n{\nthen set a 1\nif random 20000\nthen quit\n}",
        &[],
    );
    lottery.ends_after(1);
    assert_eq!(lottery.fatal_commands(), ["pray"]);
}

#[test]
fn each_rule_is_one_dead_end() {
    let rules = "[Events]\nthen inc a\nif gt a 2\nthen set a 0\n[Actions]\nif verb eat, noun sword, has 1\nthen destroy 1\n\
        if verb eat, noun owl, has 1\nthen destroy 1\nif verb pray, at 3, has 1\nthen quit";
    assert_eq!(house(rules, &[]).fatal_commands(), ["eat sword", "eat owl"]);
    let deadline = "[Events]\nthen inc a\n[Actions]\nif verb pray, at 3, lt a 6\nthen quit";
    assert_eq!(house(deadline, &[]).fatal_commands().len(), 1);
}

#[test]
fn nothing_is_a_dead_end_once_the_goal_is_printed() {
    let rules =
        "[Actions]\nif verb pray, not a\nthen message 1, set a 1\nif verb eat, a\nthen destroy 1";
    assert!(house(rules, &["--goal", "You win."]).fatal_commands().is_empty());
}

#[test]
fn a_book_can_be_won_only_by_going_back() {
    let book = "@A\nDATA \"\\C[K]\\L[@]Out\\0\"\nDATA \"\\C[!K]\\L[@B]On\",\"\"\n\
        @B\nDATA \"\\L[@C]On\\0\\L[B:@PREV]\",\"\"\n@C\nDATA \"\\F[K]\\L[B:@PREV]\"\nDATA \"\\C[!K]Never.\",\"\"\n";
    let solved = solve("book.prg", book, &[]);
    solved.ends_after(5);
    assert_eq!(solved.report["unreached"]["texts"][0]["text"], "Never.");
}

#[test]
fn a_text_that_a_procedure_reads_out_is_reached() {
    let book = "@A\nDATA \"\\P[@TELL]\\L[@]Out\",\"\"\n@B\nDATA \"A secret.\",\"\"\n\
        @TELL\nGOSUB @POP_RS:GOSUB @POP_RS:RESTORE @B:READ R$:R$=\"#\"+R$:RETURN\n";
    let solved = solve("book.prg", book, &["--goal", "A secret."]);
    assert_eq!(solved.report["goal"]["commands"], json!([]));
    assert_eq!(solved.report["unreached"]["texts"], json!([]));
}

#[test]
fn a_goal_in_a_footnote_is_found() {
    let safe = "Block 255\n1 'Die Zahl ist geheim.'\nRaum Kammer\nName 'Kammer'\nBesch 'Ein Tresor.[1]'\nEnde\n";
    let solved = solve("safe.adv", safe, &["--goal", "geheim"]);
    assert_eq!(solved.report["goal"]["commands"], json!(["fußnote 1"]));
}

#[test]
fn an_incomplete_search_claims_only_what_the_reading_proves() {
    let rules = "[Actions]\nif verb pray, at 3\nthen message 1, quit\nif verb eat\nthen message 3";
    let stopped = house(rules, &["--max-states", "3"]).report;
    assert_eq!((&stopped["complete"], &stopped["limit"]), (&json!(false), &json!("states")));
    let unread =
        json!({ "basis": "relaxed_reading", "file": "house.adv", "line": 23, "text": "No." });
    assert_eq!(stopped["unreached"]["texts"], json!([unread]));
    assert_eq!(
        (&stopped["dead_ends"], &stopped["whole"]["dead_ends"]),
        (&json!([]), &json!(false))
    );
    assert_eq!(stopped["whole"]["unreached_texts"], false);
    assert_eq!(house(ENDLESS, &["--max-memory", "1"]).report["limit"], "memory");
}

#[test]
fn people_get_prose_and_a_walkthrough_that_plays() {
    let Solved { folder, file, .. } =
        house("[Actions]\nif verb pray, at 2, not isin 1 3\nthen message 1, quit", &[]);
    let run = folder.koine(&["solve", file, "-o", "way.txt"], "").exits(0);
    assert_contains(&run.out, &["complete", "full hands", "Ending 1 at house.adv:", "east, pray"]);
    assert_contains(&run.out, &["Unreached texts", "No.", "No dead ends."]);
    assert_eq!(run.out, folder.koine(&["solve", file], "").out);
    let played = folder.koine(&["play", file, "--seed", "1"], &folder.read("way.txt"));
    assert_contains(&played.out, &["You win."]);
    let refused = folder.koine(&["solve", file, "-o", file], "").exits(1);
    assert_contains(&refused.err, &["part of the story"]);
}

#[test]
fn a_procedure_can_be_the_dead_end() {
    let book = r#"@S
DATA "\L[@F]fight\n\L[@W]win", ""
@F
DATA "\P[@HIT]\L[@S]on", ""
@W
DATA "won\L[@]end", ""
@D
DATA "dead\L[@]end", ""
@HIT
R$ = "": H = H + 1 + RND(2): IF H > 2 THEN R$ = "@D"
RETURN
"#;
    assert_eq!(solve("b.prg", book, &["--goal", "won"]).fatal_commands(), ["1"]);
}

#[test]
fn the_endings_that_procedures_offer_are_told_apart() {
    let book = r##"@S
DATA "\P[@WIN]\n", "\P[@LOSE]", ""
@WIN
R$ = "#\L[@]the end": RETURN
@LOSE
R$ = "#\L[@]game over": RETURN
"##;
    let report = solve("b.prg", book, &[]).report;
    let lines = report["endings"].as_array().unwrap().iter().map(|ending| &ending["line"]);
    assert_eq!(Vec::from_iter(lines), [4, 6]);
}

#[test]
fn a_story_without_positions_is_solved_by_the_same_rules() {
    let without_lines = |mut report: Value| {
        for list in ["/endings", "/dead_ends", "/unreached/texts"] {
            for found in report.pointer_mut(list).unwrap().as_array_mut().unwrap() {
                found.as_object_mut().unwrap().retain(|key, _| key != "file" && key != "line");
            }
        }
        report
    };
    // The sword must be left in the middle, the dagger is fatal to eat, and nobody reads message 3.
    let rules = "[Actions]\nif verb eat noun dagger present 2\nthen destroy 2 message 2\n\
        if verb pray at 3 isin 1 2 carried 2\nthen message 1 quit\n\
        if verb pray at 3 isin 1 2 isin 2 3\nthen message 2 quit\n\
        if verb pray gt a 0\nthen message 3";
    let source = house(rules, &[]);
    source.folder.koine(&["convert", source.file, "--to", "ron", "-o", "a.ron"], "").exits(0);
    let ron = source.folder.read("a.ron");
    let bare = Vec::from_iter(ron.lines().filter(|line| !line.trim_start().starts_with("at: (")));
    let bare = solve("bare.ron", &bare.join("\n"), &[]).report;
    let count = |list: &str| bare.pointer(list).unwrap().as_array().unwrap().len();
    assert_eq!(["/endings", "/dead_ends", "/unreached/texts"].map(count), [2, 1, 1]);
    assert!(bare["endings"][0]["line"].is_null());
    assert_eq!(without_lines(bare), without_lines(source.report));
}
