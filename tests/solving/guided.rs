//! Stories that are too large for the complete search.

use std::sync::Arc;

use koine_core::explore::{self, Basis, Budget, Options, Report, WORK_PER_SECOND, Walkthrough};
use koine_core::{Machine, Session, Setup};
use koine_dialects::MemoryFiles;

use super::*;
use crate::support::project;

/// Each can be pulled anywhere, and doubles the states.
const LEVERS: usize = 22;
const ROOMS: usize = 20;

fn each(numbers: impl Iterator<Item = usize>, line: impl Fn(usize) -> String) -> String {
    numbers.map(line).collect()
}

/// A MAC story of rooms from west to east, and a vault with no way in. A key, a gem and a coin lie
/// in the first three, and the hands hold two things. There is no way back from room 11.
fn gallery(rules: &str) -> String {
    let room = |n| {
        let (east, west) = (if n < ROOMS { n + 1 } else { 0 }, if n == 11 { 0 } else { n - 1 });
        format!("#{n},Room {n},,0,0,0,{east},{west}\n")
    };
    let levers = |line: fn(usize) -> String| each(1..=LEVERS, line);
    format!(
        "@eng.adh\n[System]\nMaxItems=2\n[Locations]\n{}#99,Vault\n\
        [Verbs]\n#30,PRAY\n#31,EAT\n#32,PULL\n#33,PUSH\n[Nouns]\n#1,KEY\n#2,GEM\n#3,COIN\n{}\
        [Objects]\n#1,a key,1,1\n#2,a gem,2,1\n#3,a coin,3,1\n[Vars]\na,b{}\n\
        [Messages]\n#1,You win.\n#2,No.\n#3,All are down.\n#4,Gold!\n[Actions]\n{}\
        if verb push{}\nthen message 3\nif verb pray, at 99\nthen message 4\n{rules}\n",
        each(1..=ROOMS, room),
        levers(|n| format!("#{},L{n}\n", n + 10)),
        levers(|n| format!(",v{n}")),
        levers(|n| format!("if verb pull, noun l{n}\nthen set v{n} 1\n")),
        levers(|n| format!(", v{n}")),
    )
}

const KEY_WINS: &str = "if verb pray, at 20, has 1\nthen message 1, quit";

fn open(file: &str, source: &str) -> Arc<Machine> {
    let files = MemoryFiles::from_iter([(file, source)]);
    koine_dialects::open(&[file.into()], Arc::new(files), &Default::default())
        .unwrap()
        .machine()
        .unwrap()
        .clone()
}

fn solve_within(machine: &Arc<Machine>, work: u64, first: bool) -> Report {
    let mut options = Options::default();
    (options.budget, options.first) = (Budget::Work(work), first);
    explore::solve(machine, &options, &mut |_| {}).unwrap()
}

fn lines(way: &Option<Walkthrough>) -> Vec<&str> {
    way.as_ref().unwrap().entries.iter().map(|entry| entry.line.as_str()).collect()
}

/// The way by which the guided search ends the story. It is played here too.
#[track_caller]
fn win(file: &str, source: &str) -> Vec<String> {
    let machine = open(file, source);
    let report = solve_within(&machine, WORK_PER_SECOND / 2, true);
    let [ending] = &report.endings[..] else { panic!("{report:?}") };
    let way = ending.walkthrough.as_ref().unwrap();
    assert_eq!((ending.basis, way.is_shortest), (Basis::GuidedSearch, false));
    let mut session = Session::new(machine, Setup::new(way.seed)).unwrap();
    way.entries.iter().for_each(|entry| _ = session.input(&entry.line));
    assert!(session.frame().ended(), "{way:?}");
    way.entries.iter().map(|entry| entry.line.clone()).collect()
}

#[test]
fn the_large_corpus_game_is_won() {
    const GOAL: &str = "You have brought the house down";
    let source = std::fs::read_to_string(project("corpus/alcazar/alcazar.adv")).unwrap();
    let solved = solve("alcazar.adv", &source, &["--goal", GOAL, "--first"]);
    let report = &solved.report;
    assert_eq!(
        (&report["limit"], &report["goal_basis"]),
        (&json!("first"), &json!("guided_search"))
    );
    let last = solved.replay(&report["goal"]);
    assert_contains(last["text"].as_str().unwrap(), &[GOAL]);
    assert_eq!(last["ended"], true);
}

fn alcazar(goal: &str, seconds: u64) -> Report {
    let source = std::fs::read_to_string(project("corpus/alcazar/alcazar.adv")).unwrap();
    let mut options = Options::default();
    (options.goal, options.budget) = (Some(goal.into()), Budget::Work(seconds * WORK_PER_SECOND));
    explore::solve(&open("alcazar.adv", &source), &options, &mut |_| {}).unwrap()
}

#[test]
fn its_report_is_the_same_on_each_run() {
    let [one, other] = [(); 2].map(|()| alcazar("You have stolen the show", 1));
    assert_eq!((one.goal_found, one.goal_basis), (true, Some(Basis::GuidedSearch)));
    assert_eq!(one, other);
}

#[test]
#[ignore = "takes the whole default budget"]
fn all_its_endings_and_a_dead_end_are_found() {
    let report = alcazar("You have brought the house down", 50);
    assert_eq!((report.endings.len(), report.whole.endings), (4, Some(Basis::RelaxedReading)));
    assert!(report.dead_ends.iter().any(|it| it.basis == Basis::RelaxedReading));
}

#[test]
fn the_key_is_taken_through_the_one_way_door_and_leaving_it_is_fatal() {
    let machine = open("t.adv", &gallery(KEY_WINS));
    let [report, again] = [(); 2].map(|()| solve_within(&machine, WORK_PER_SECOND / 4, false));
    assert_eq!(report, again);
    assert_eq!(lines(&report.endings[0].walkthrough).len(), ROOMS + 1);
    let [dead_end] = &report.dead_ends[..] else { panic!("{report:?}") };
    let way = lines(&dead_end.walkthrough);
    assert_eq!((way.last(), dead_end.basis), (Some(&"east"), Basis::RelaxedReading));
    assert_eq!(way.iter().filter(|&&line| line == "east").count(), 10);
    assert_eq!(report.whole.dead_ends, None);
}

#[test]
fn an_endless_rule_is_not_tried_in_every_room() {
    let rules = "if verb eat\n{\nthen set a 1\nwhile a\ndo set v1 1\n}\n";
    assert_eq!(win("t.adv", &gallery(&format!("{rules}{KEY_WINS}"))).len(), ROOMS + 1);
}

#[test]
fn a_timed_door_is_passed_in_time() {
    let rules = "if verb eat, at 12\nthen set a 5\nif verb east, at 15, not a\nthen message 2\n\
        if verb pray, at 20\nthen quit\n[Events]\nif a\nthen dec a";
    let way = win("t.adv", &gallery(rules));
    assert_eq!((way.len(), way[11].as_str()), (ROOMS + 1, "eat"), "{way:?}");
}

#[test]
fn dice_are_tried_until_they_fall_well() {
    let rules = "if verb eat, at 9, random 6\nthen set a 1\nif verb eat, at 14, a, random 6\nthen set b 1\n\
        if verb pray, at 20, b, random 6\nthen quit";
    assert!(win("t.adv", &gallery(rules)).len() >= ROOMS + 2);
}

#[test]
fn three_things_are_brought_with_two_hands() {
    let rules = "if verb eat, at 8, isat 1 8, isat 2 8, isat 3 8\nthen set a 1\n\
        if verb pray, at 20, a\nthen quit";
    let way = win("t.adv", &gallery(rules));
    assert_eq!(way.iter().filter(|line| line.starts_with("drop")).count(), 3, "{way:?}");
}

#[test]
fn a_number_is_typed() {
    let room = |n| format!("Raum R{n}\nName 'Raum'\nN R{}\n", ROOMS.min(n + 1));
    let lever = |n| {
        let letter = char::from(b'a' + n as u8);
        format!(
            "Flagge F{n}\nBef hebel{n}\nName 'ziehen'\nVerb '{letter}zieh'\nAusf\nSei F{n} 1\nEndeAusf\n"
        )
    };
    let story = format!(
        "{}{}Bef zählen\nName 'zählen'\nVerb 'zähle'\nAusf\nWenn (F1 = 1){} dann\nText 'Alle.'\nEnde\nEndeAusf\n\
        Integer Code\nBef tippen\nName 'tippen'\nVerb 'tippe'\nAusf\nBed (aRaum = R{ROOMS}) 'Nein.'\n\
        Wahl Code 500\nWenn (Code = 417) dann\ngewonnen\nEnde\nEndeAusf\nEnde\n",
        each(1..=ROOMS, room),
        each(1..=LEVERS, lever),
        each(2..=LEVERS, |n| format!(" und (F{n} = 1)")),
    );
    assert_eq!(win("t.adv", &story)[ROOMS - 1..], ["tippe", "417"]);
}

#[test]
fn a_book_with_basic_is_ended_without_a_reading() {
    // Every choice so far is kept in one number, which the last page looks at.
    let page = |n| {
        let next = n + 1;
        format!("@P{n}\nDATA \"\\P[@NOTE]\\L[@P{next}:K]left\\n\\L[@P{next}:!K]right\",\"\"\n")
    };
    let book = format!(
        "{}@P31\nDATA \"\\P[@TELL]\\L[@]Home\",\"\"\n\
        @NOTE\nR$ = \"\": H = (H * 7 + RND(5)) % 70001: RETURN\n\
        @TELL\nR$ = \"\": IF H == 5 THEN R$ = \"#Five.\"\nRETURN\n",
        each(1..=30, page)
    );
    assert_eq!(win("t.prg", &book).len(), 31);
}

#[test]
fn a_lost_position_is_said_to_be_lost() {
    let folder = Folder::with(&[("t.adv", &gallery(KEY_WINS)), ("way.txt", &"east\n".repeat(10))]);
    let solve = |flags: &[&str]| {
        let args = ["solve", "t.adv", "--from", "way.txt", "--max-states", "300"];
        folder.koine(&[&args, flags].concat(), "").exits(0).out
    };
    let proof = "from there (proved by the relaxed reading).";
    assert_contains(&solve(&[]), &[&format!("No player can reach an ending {proof}")]);
    let text = solve(&["--goal", "You win.", "--first"]);
    assert_contains(&text, &["the proof that there is no way", &format!("can reach it {proof}")]);
    assert!(!text.contains("dead end"), "{text}");
}

#[test]
fn an_unreached_room_and_text_are_named() {
    let solved = solve("t.adv", &gallery(KEY_WINS), &["--max-states", "300"]);
    let unreached = &solved.report["unreached"];
    assert_eq!(unreached["places"], json!(["99"]));
    let texts = unreached["texts"].as_array().unwrap().iter().map(|text| &text["text"]);
    assert_eq!(Vec::from_iter(texts), ["No.", "Gold!"]);
    assert_eq!(solved.report["whole"]["unreached_texts"], false);
    let text = solved.folder.koine(&["solve", "t.adv", "--max-states", "300"], "").exits(0).out;
    assert_contains(&text, &["Unreached places (proved by the relaxed reading)", "Vault", "Gold!"]);
}

#[test]
fn a_footnote_can_be_read_after_its_mark_is_gone() {
    let story = "Block 255\n1 'Die Zahl ist geheim.'\nRaum Kammer\nName 'Kammer'\nN Hof\n\
        Besch 'Ein Tresor.[1]'\nRaum Hof\nName 'Hof'\nEnde\n";
    let folder = Folder::with(&[("t.adv", story), ("way.txt", "n\n")]);
    let args = ["solve", "t.adv", "--from", "way.txt", "--goal", "Die Zahl ist geheim"];
    let text = folder.koine(&[&args[..], &["--max-states", "1"]].concat(), "").exits(0).out;
    assert_contains(&text, &["(found by the guided search)", "fußnote 1"]);
}
