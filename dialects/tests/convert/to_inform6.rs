//! Stories are compiled with Inform and played in Frotz and in Koine's Z-machine.

use std::fs;
use std::process::Command;

use koine_core::Story;
use koine_core::story::*;

use super::generate::{AWKWARD, saying};
use super::harness::{Alike, Sample, compile, essence, play};
use super::losses::{HALL, listed};
use crate::interpreters::{self, Interpreter};

/// No story prints this, so it marks where each reply ends.
const PROMPT: &str = "=====";

fn write(story: &Story) -> koine_dialects::Written {
    koine_dialects::writer("inform6").unwrap().write(story).unwrap()
}

/// The story compiled for the Z-machine, in a folder of its own.
struct Compiled(tempfile::TempDir);

impl Compiled {
    fn new(story: &Story) -> Compiled {
        let (mut story, folder) = (story.clone(), tempfile::tempdir().unwrap());
        story.presentation.prompt = PROMPT.into();
        fs::write(folder.path().join("a.inf"), write(&story).text).unwrap();
        let run =
            Command::new("inform6").args(["-v8", "a.inf"]).current_dir(&folder).output().unwrap();
        assert!(run.status.success(), "{}", String::from_utf8_lossy(&run.stdout));
        Compiled(folder)
    }

    /// What is printed before each prompt.
    fn play(&self, inputs: &[impl AsRef<str>]) -> Vec<String> {
        self.play_in(interpreters::both, inputs)
    }

    fn play_in(&self, interpreter: Interpreter, inputs: &[impl AsRef<str>]) -> Vec<String> {
        let inputs = Vec::from_iter(inputs.iter().map(AsRef::as_ref));
        let printed = interpreter(&self.0.path().join("a.z8"), &inputs);
        printed.split(PROMPT).take(inputs.len() + 1).map(|reply| reply.trim().to_owned()).collect()
    }
}

/// Frotz throws other dice than Koine, so both are given loaded ones.
pub fn without_dice(mut sample: Sample) -> Sample {
    sample.story.rewrite(&mut |node| match node {
        NodeMut::Condition(Condition::Chance(times, of)) => {
            *times = if *of == 100.into() { of.clone() } else { 0.into() }
        }
        NodeMut::Statement(Statement { action: Action::Roll(_, low, high), .. }) => {
            *low = high.clone()
        }
        NodeMut::Statement(statement) => {
            if let Action::Foreign(call) = &statement.action {
                statement.action = Action::If(Condition::ALWAYS, call.rest.clone(), Vec::new());
            }
        }
        _ => {}
    });
    sample
}

#[track_caller]
fn check(sample: &Sample, walks: &[Vec<String>]) {
    let (machine, compiled) = (compile(sample.story.clone()), Compiled::new(&sample.story));
    let alike = if sample.story.grammar == Grammar::Links {
        Alike::WithLinksAsText
    } else {
        Alike::InWords
    };
    for inputs in walks {
        let replies = compiled.play(inputs);
        assert_eq!(replies.len(), inputs.len() + 1, "{} {replies:?}", sample.name);
        let frames = play(&machine, inputs);
        let mut is_over = false;
        for (step, (wanted, got)) in frames.iter().zip(replies).enumerate() {
            if is_over || wanted.error.is_some() {
                break;
            }
            let wanted_text = wanted.text().replace(koine_formatter::SOFT_HYPHEN, "");
            let name = &sample.name;
            assert!(
                essence(&wanted_text, alike) == essence(&got, alike),
                "{name} after {:?}\n--- Koine\n{wanted_text}\n--- Frotz\n{got}",
                &inputs[..step]
            );
            is_over = wanted.ended();
        }
    }
}

fn lines(inputs: &[&str]) -> Vec<Vec<String>> {
    vec![inputs.iter().map(|line| line.to_string()).collect()]
}

#[test]
#[ignore = "needs inform6 and /usr/games/dfrotz"]
fn names_decline_alike_in_frotz() {
    let sample = crate::german::declining::sample();
    check(&sample, &sample.walks(2, 20));
}

#[test]
#[ignore = "needs inform6 and /usr/games/dfrotz"]
fn every_story_tells_the_same_in_frotz() {
    for sample in super::portable_samples().into_iter().map(without_dice) {
        check(&sample, &sample.walks(5, 40));
    }
}

#[test]
#[ignore = "needs inform6 and /usr/games/dfrotz"]
fn awkward_text_stays_text() {
    let many_letters: String = ('\u{4e00}'..='\u{4ec0}').collect();
    for text in [AWKWARD, "a\\b | @@94 @{41} @:a ~1^2 two  spaces !% ;", &many_letters] {
        assert_eq!(
            Compiled::new(&saying(text).story).play(&["1"])[1].replace('\n', ""),
            format!("{text}[1]again")
        );
    }
}

const WORDS: &str = "Raum Hof\nName 'Hof'\nBesch 'Ein Hof.'\n\
    Obj A\nName 'Größe' f\nSubst 'größe' f\nOrt Hof\nObj B\nName 'Größer' m\nSubst 'größer' m\nOrt Hof\n\
    Obj C\nName 'rot^ Holzball' m\nAdj 'rot'\nVor 'holz'\nSubst 'ball' m\nOrt Hof\n\
    Obj D\nName 'blau^ Ball' m\nAdj 'blau'\nSubst 'ball' m\nOrt Hof\nObj E\nName 'Mond' m\nSubst 'mond' m\n\
    Bef zeigen\nVerb 'zeige'\nSyntax dasObj demObj\nAusf\nText '[befsatz]'\nEndeAusf\n";

#[test]
#[ignore = "needs inform6 and /usr/games/dfrotz"]
fn sentences_are_understood_as_in_koine() {
    let inputs = [
        "nimm größer",
        "zeige dem größer die größe",
        "zeige den größer der größe",
        "Nimm die GRÖSSE!",
        "lege sie hin",
        "leg hin den groesser",
        "nimm ball",
        "den roten",
        "lege ihn hin",
        "nimm holzball",
        "untersuche ball",
        "i",
        "untersuche",
        "blauen ball",
        "nimm mond",
        "nimm xyz",
        "ball",
        "lies es",
        "gehe",
        "nach norden",
        "untersuche ball 2",
    ];
    check(&Sample::new("a.adv", WORDS, &[]), &lines(&inputs));
}

#[test]
#[ignore = "needs inform6 and /usr/games/dfrotz"]
fn undo_save_and_restore_work() {
    let source = "@eng.adh\n[Locations]\n#1,A,,0\nHere.\n[Vars]\nn\n[Messages]\n#1,Count %n%.\n[Actions]\nif verb wait\nthen inc n, message 1\n";
    let compiled = Compiled::new(&Sample::new("a.adv", source, &[]).story);
    // Koine would take the commands with a slash for its own.
    let told = compiled
        .play_in(
            interpreters::frotz,
            &[
                "wait", "wait", "wait", "/undo", "undo", "save", "s", "wait", "wait", "/restore",
                "s", "wait", "/restart", "wait",
            ],
        )
        .concat();
    let counts: String = told.split("Count ").skip(1).map(|rest| &rest[..1]).collect();
    assert_eq!(counts, "123212321", "{told}");
}

#[test]
#[ignore = "needs inform6 and /usr/games/dfrotz"]
fn a_story_may_outgrow_globals_and_branches() {
    let each = |line: &dyn Fn(usize) -> String| (1..=600).map(line).collect::<String>();
    let (variables, rules) = (
        each(&|n| format!("v{n}\n")),
        each(&|n| format!("if lt v{n} 9\nthen add v{n} {n}, add v600 32000\n")),
    );
    let source = format!(
        "@eng.adh\n[Locations]\n#1,A,,0\nHere.\n[Vars]\n{variables}[Messages]\n#1,%v1% %v599% %v600%\n[Actions]\nif verb wait\n{{\n{rules}then message 1\n}}\n"
    );
    check(&Sample::new("a.adv", &source, &[]), &lines(&["wait", "wait", "look"]));
}

#[test]
fn what_the_z_machine_lacks_is_listed() {
    let losses = |file, source| listed(&Sample::new(file, source, &[]).story, "inform6");
    assert_eq!(
        losses("a.adv", "Integer Gold\nRaum Hof\nName 'Hof'\nBesch '[Gold] 🎲'\n"),
        [
            "1: `Gold` stops at ±32767, the end of the Z-machine's numbers",
            "4: the Z-machine has no `🎲`, so `?` is printed"
        ]
    );
    assert_eq!(
        losses("a.adv", "@eng.adh\n[Locations]\n#1,A,a.png,0\nHere.\n"),
        ["4: the picture `a.png` is not shown"]
    );
    assert_eq!(losses("a.adv", WORDS), [""; 0]);
}

#[test]
#[ignore = "needs inform6 and /usr/games/dfrotz"]
fn a_story_may_outgrow_a_byte_of_links_and_a_branch_of_tests() {
    let book = super::losses::many_links(false);
    assert_eq!(Compiled::new(&book.story).play(&book.walkthrough)[1], "There.");
    let terms = String::from_iter((2..2000).map(|n| format!("or eq v {n}, lt w {n}\n")));
    let source = format!(
        "{HALL}[Vars]\nv,w\n[Messages]\n#1,Yes.\n[Actions]\nif verb north\nthen inc v, set w v\n\
         if verb south\nthen dec w\nif eq v 0\n{terms}then message 1\n"
    );
    check(&Sample::new("a.adv", &source, &[]), &lines(&["wait", "n", "n", "s", "n"]));
}

#[test]
#[ignore = "needs inform6 and /usr/games/dfrotz"]
fn a_name_may_be_the_compilers_own() {
    let way = |name| format!("Weg {name}\nAusf\nText '{name}'\nEndeAusf\n");
    let source = format!("Raum Main\nN zcode\nS glulx\n{}{}", way("zcode"), way("glulx"));
    check(&Sample::new("a.adv", &source, &[]), &lines(&["n", "s"]));
}

#[test]
#[ignore = "needs inform6 and /usr/games/dfrotz"]
fn topics_particles_and_crowds_are_understood_as_in_koine() {
    let ball =
        |letter| format!("Obj {letter}1\nName 'f{letter}x^ Ball' m\nSubst 'ball' m\nOrt A\n");
    let source = format!(
        "Raum A\nName 'A'\n{}Obj Es\nName 'Es' n\nSubst 'es' n\nOrt A\nObj Mond\nName 'Mond' m\nSubst 'mond' m\n\
         Bef denken\nVerb 'grüble'\nSyntax über dasObj (Thema)\nAusf\nText 'Hm [aObj].'\nEndeAusf\n\
         Bef heften\nVerb 'hefte an'\nSyntax dasObj an demObj\nAusf\nText '[aObj2]'\nEndeAusf\n",
        String::from_iter(('a'..='l').map(ball))
    );
    let long = format!("nimm {}es", "bitte ".repeat(25));
    let inputs = [
        "grüble über den mond",
        "grüble über das schöne wetter",
        "grüble über den fahlen mond am himmel",
        "nimm ball 12",
        "untersuche es",
        "hefte ball 2 an es",
        &long,
    ];
    check(&Sample::new("a.adv", &source, &[]), &lines(&inputs));
}

#[test]
#[ignore = "needs inform6 and /usr/games/dfrotz"]
fn the_dice_are_even_and_undo_restores_them() {
    let source = format!(
        "{HALL}[Vars]\nn,die,sixes\n[Messages]\n#1,<%die%>\n#2,<%sixes%>\n[Actions]\n\
         if verb north\nthen roll die 30000, message 1\n\
         while verb south, lt n 6000\n{{\nthen inc n, roll die 6\nif eq die 6\nthen inc sixes\n}}\n\
         if verb wait\nthen message 2\n"
    );
    let inputs = ["n", "undo", "n", "n", "s", "wait"];
    let compiled = Compiled::new(&Sample::new("a.adv", &source, &[]).story);
    for interpreter in [interpreters::frotz, interpreters::koine] {
        let told = compiled.play_in(interpreter, &inputs);
        assert_eq!(told[1], told[3]);
        assert_ne!(told[3], told[4]);
        let sixes: i32 = told[6].trim_matches(['<', '>']).parse().unwrap();
        assert!((850..1150).contains(&sixes), "{sixes}");
    }
}

#[test]
#[ignore = "needs inform6 and /usr/games/dfrotz"]
fn quitting_asks_what_it_asks_in_koine() {
    check(&Sample::new("a.adv", HALL, &[]), &lines(&["quit", "n", "quit", "y", "n", "y", "wait"]));
}
