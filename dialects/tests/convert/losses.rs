//! What a target cannot keep is listed, and only where the story uses it.

use koine_core::Story;

use super::harness::{Alike, Sample, check, compare, compile, convert, play};

pub const HALL: &str = "@eng.adh\n[Locations]\n#1,Hall,,0\nA hall.\n";
const ROOM: &str = "Raum A\nName 'A'\n";

/// Each loss after its line.
pub fn listed(story: &Story, target: &str) -> Vec<String> {
    let losses = koine_dialects::writer(target).unwrap().write(story).unwrap().losses;
    losses.into_iter().map(|loss| format!("{}: {}", loss.at.line, loss.message)).collect()
}

#[track_caller]
fn assert_listed(file: &str, source: &str, target: &str, wanted: &[&str]) {
    let losses = listed(&Sample::new(file, source, &[]).story, target);
    for wanted in wanted {
        assert!(losses.iter().any(|loss| loss.starts_with(wanted)), "{wanted}\n{losses:#?}");
    }
}

/// A page of 300 links, of which the 280th leads on. With `runs_on`, each has a label of its own.
pub fn many_links(runs_on: bool) -> Sample {
    let link = |number| {
        let label = if runs_on { format!("@P{number}\n") } else { String::new() };
        format!("{label}DATA \"\\L[@{}]x \"\n", if number == 280 { "B" } else { "A" })
    };
    let links = String::from_iter((1..=300).map(link));
    Sample::new("t.prg", &format!("@A\n{links}DATA \"\"\n@B\nDATA \"There.\",\"\"\n"), &["280"])
}

#[test]
fn a_page_keeps_all_its_links() {
    for (target, runs_on) in [("tag", false), ("tag", true), ("mac", false)] {
        let sample = many_links(runs_on);
        let result = compile(convert(&sample.story, target).story);
        let frames = play(&result, &sample.walkthrough);
        assert_eq!(frames[1].text().trim(), "There.", "{target}");
    }
}

#[test]
fn a_plain_book_loses_nothing() {
    let book = Sample::new("t.prg", "@A\nDATA \"Here.\\n\\L[@]Leave\",\"\"\n", &[]);
    for target in ["mac", "tag", "inform6"] {
        assert_eq!(listed(&book.story, target), [""; 0], "{target}");
    }
}

#[test]
fn words_that_tag_spells_alike_are_told_apart_or_listed() {
    let rules =
        String::from_iter((1..=3).map(|n| {
            format!("[Messages]\n#{n},No. {n}\n[Actions]\nif noun {n}\nthen message {n}\n")
        }));
    let source = format!("{HALL}[Nouns]\n#1,ÄR\n#2,AER\n#3,MASSE\n#4,MAßE\n#5,UNS\n{rules}");
    let losses = [
        "6: TAG takes `ÄR` for `AER`, so it must be typed `ar`",
        "9: TAG takes `MAßE` for `MASSE`",
        "10: TAG takes `UNS` for the player",
    ];
    assert_listed("t.adv", &source, "tag", &losses);
    let sample = Sample::new("t.adv", &source, &["wait ar", "wait aer", "wait masse"]);
    let walks = std::slice::from_ref(&sample.walkthrough);
    compare(&sample, &convert(&sample.story, "tag").story, walks, Alike::Exactly);
}

#[test]
fn a_word_that_ends_in_a_capital_sigma_stays_itself_in_mac() {
    let source = format!("{HALL}[Nouns]\n#1,ΣΟΦΟΣ\n[Actions]\nif noun 1\nthen quit\n");
    check(&Sample::new("t.adv", &source, &["wait ΣΟΦΟΣ"]), "mac", Alike::Exactly);
}

#[test]
fn words_that_mac_cannot_hear_are_listed() {
    let nouns = ["Bar", "Bär", "U-Boot", "Mal", "Ball", "Ball", "Ball", "Ball", "Ball"];
    let thing = |(n, noun)| format!("Obj O{n}\nName 'Ding' n\nSubst '{noun}' n\n");
    let verb = |word| format!("Bef B_{word}\nVerb '{word}'\nAusf\nStop\nEndeAusf\n");
    let source = format!(
        "{ROOM}{}Richtung Gang 'geheimer gang'\n{}",
        String::from_iter(nouns.into_iter().enumerate().map(thing)),
        ["zahle", "zähle", "rat", "rate"].map(verb).concat()
    );
    let losses = [
        "6: MAC ignores accents, so `Bär` and `Bar` are one word",
        "9: a word ends at a hyphen in MAC, so `U-Boot` is typed `UBoot`",
        "12: MAC takes the noun `Mal` for an article",
        "27: MAC asks about only 4 of the things that `Ball` names",
        "30: a direction is one word in MAC",
        "36: MAC ignores accents, so `zähle` and `zahle`",
        "46: `rate` and `rat` are one verb",
    ];
    assert_listed("t.adv", &source, "mac", &losses);
}

#[test]
fn a_free_topic_is_listed_in_mac() {
    let verb = "Bef denken\nVerb 'denke'\nSyntax an dasObj (Thema)\nAusf\nStop\nEndeAusf\n";
    assert_listed("t.adv", &format!("{ROOM}{verb}"), "mac", &["3: in MAC the topic of `denken`"]);
}

#[test]
fn stock_commands_are_listed_where_they_are_left_out() {
    let mut story = Sample::new("t.adv", ROOM, &[]).story;
    koine_dialects::furnish(&mut story);
    for (target, count) in [("mac", 1), ("inform6", 1), ("tag", 0), ("ron", 0)] {
        let losses = listed(&story, target);
        assert_eq!(losses.iter().filter(|it| it.contains("stock commands")).count(), count);
    }
}

#[test]
fn empty_lines_are_merged_in_tag_or_listed() {
    let book = |test| format!("@A\nDATA \"a\\n\"\nDATA \"{test}\\n\"\nDATA \"\\nb\",\"\"\n");
    let always = Sample::new("t.prg", &book(""), &[]);
    assert_eq!(check(&always, "tag", Alike::Exactly).losses, [""; 0]);
    assert_listed("t.prg", &book("\\C[!F]"), "tag", &["4: TAG cannot merge this empty line"]);
}

#[test]
fn what_an_interpreter_does_in_its_own_way_is_listed() {
    let book =
        "@A\nDATA \"\\L[@:WON]end\"\nDATA \"\\L[@SAVE]a\u{ad}b\"\nDATA \"\\L[@LOAD:F]c\",\"\"\n";
    let losses = [
        "2: the story ends without its result `WON`",
        "3: the interpreter asks for a file",
        "3: soft hyphens are dropped",
        "4: play goes on from where the game was saved",
    ];
    assert_listed("t.prg", book, "inform6", &losses);
    let game = format!("{HALL}[System]\nTitle=T\n[Sysmsg]\n#21,Where?\n[Events]\npause\n");
    let losses = ["8: the interpreter saves", "10: a pause"];
    assert_listed("t.adv", &game, "inform6", &losses);
}

#[test]
fn a_setting_that_was_added_to_a_stored_tag_game_is_listed() {
    let mut story = Sample::new("t.adv", ROOM, &[]).story;
    story.presentation.prompt = "?".into();
    assert_eq!(listed(&story, "tag"), ["0: TAG cannot set the prompt"]);
}
