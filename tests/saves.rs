//! Which story a save on disk belongs to, and what becomes of it when the story moves or changes.

use std::fs;

use crate::support::{Folder, assert_contains};

const DIGGING: &str = "@eng.adh
[Locations]
#1,Yard,,0,2
A yard.
#2,Hall,,0,0,1
A hall.
[Verbs]
#30,DIG
#31,BUY
[Nouns]
#1,KEY
[Objects]
#1,a key,0,1
[Vars]
depth,c
[Messages]
#1,Depth %depth%.
#2,Sword or shield?
#3,How many?
#4,Sell your soul?
#5,Soul sold.
[Actions]
if verb dig
then inc depth, message 1
";
const BOOK: &str = "@A\nDATA \"First.\\L[@B]on\",\"\"\n@B\nDATA \"Second.\\L[@SAVE]keep\",\"\"\n";
const SAVE_1: &str = include_str!("fixtures/digging-1.save");

/// The text and the messages of the last reply.
fn reply(folder: &Folder, args: &[&str], inputs: &[&str]) -> String {
    let frame = folder.play(args, inputs).pop().unwrap();
    format!("{} {} {}", frame["text"], frame["notices"], frame["error"])
}

fn rename(folder: &Folder, from: &str, to: &str) {
    fs::rename(folder.path(from), folder.path(to)).unwrap();
}

/// The same, with other words throughout.
fn another(story: &str) -> String {
    let mut story = story.replace("A yard", "A quay").replace("A hall", "A hut");
    for word in ["Yard", "Hall", "a key", "Depth", "Sword", "How", "Sell", "Soul"] {
        story = story.replace(word, &format!("{word} 2"));
    }
    story
}

#[test]
fn stories_of_one_name_keep_their_saves_apart() {
    for saves in [&[][..], &["--saves", "kept"]] {
        let folder =
            Folder::with(&[("g.adv", DIGGING), ("g.prg", BOOK), ("other.adv", &another(DIGGING))]);
        folder.koine(&["pack", "other.adv", "-o", "g.koine"], "").exits(0);
        let args = |story| [&[story], saves].concat();
        folder.play(&args("g.adv"), &["dig", "/save x", "save", "1"]);
        folder.play(&args("g.prg"), &["1", "/save x", "1", "1"]);
        folder.play(&args("g.koine"), &["dig", "dig", "/save x"]);
        for load in ["/load x", "/load 1"] {
            assert_contains(&reply(&folder, &args("g.adv"), &[load, "dig"]), &["Depth 2."]);
            assert_contains(&reply(&folder, &args("g.prg"), &[load]), &["Second."]);
        }
        assert_contains(&reply(&folder, &args("g.koine"), &["/load x", "dig"]), &["Depth 2 3."]);
    }
}

#[test]
fn a_pack_beside_its_source_is_the_same_story() {
    let folder = Folder::with(&[("g.adv", DIGGING)]);
    folder.play(&["g.adv"], &["dig", "/save x"]);
    folder.koine(&["-c", "g"], "").exits(0);
    assert!(!reply(&folder, &["g.mac"], &["/load x"]).contains("changed"));
    assert_contains(&reply(&folder, &["g.mac"], &["/load x", "dig"]), &["Depth 2."]);
}

#[test]
fn saves_follow_a_story_that_is_moved_renamed_and_edited() {
    let folder = Folder::with(&[("a/g.adv", DIGGING)]);
    folder.play(&["a/g.adv"], &["dig", "/save x"]);
    rename(&folder, "a", "b");
    assert_contains(&reply(&folder, &["b/g.adv"], &["/load x", "dig", "/save x"]), &["Saved"]);
    fs::remove_dir_all(folder.path("b")).unwrap();
    folder.write("c/second edition.adv", DIGGING.replace("Depth", "Fathoms"));
    assert_contains(
        &reply(&folder, &["c/second edition.adv"], &["/load x", "dig"]),
        &["Fathoms 3."],
    );
}

#[test]
fn a_story_keeps_its_saves_when_a_pack_or_a_copy_has_used_them() {
    let folder = Folder::with(&[("a/g.adv", DIGGING), ("b/g.adv", DIGGING), ("dist/notes", "")]);
    folder.play(&["a/g.adv"], &["dig", "/save x"]);
    folder.koine(&["-c", "a/g"], "").exits(0);
    folder.play(&["a/g.mac"], &["/load x"]);
    rename(&folder, "a/g.mac", "dist/g.mac");
    rename(&folder, "a", "unplugged");
    for other in ["dist/g.mac", "b/g.adv"] {
        folder.play(&[other], &["/save y"]);
    }
    rename(&folder, "unplugged", "a");
    assert_contains(&reply(&folder, &["a/g.adv"], &["/load x", "dig"]), &["Depth 2."]);
}

#[test]
fn a_stranger_does_not_inherit_saves() {
    let folder = Folder::with(&[("a/g.adv", DIGGING)]);
    folder.play(&["a/g.adv"], &["dig", "/save x"]);
    rename(&folder, "a", "b");
    for stranger in ["a/g.adv", "c/g.adv"] {
        folder.write(stranger, another(DIGGING));
        assert_contains(&reply(&folder, &[stranger], &["/load x"]), &["There is no save"]);
        folder.play(&[stranger], &["/save x"]);
    }
    assert_contains(&reply(&folder, &["b/g.adv"], &["/load x", "dig"]), &["Depth 2."]);
}

#[test]
fn format_1_is_found_where_it_was_stored_even_after_a_move() {
    let folder =
        Folder::with(&[("a/g.adv", DIGGING), ("a/g.prg", BOOK), ("kept/g.x.save", SAVE_1)]);
    let mut crc = flate2::Crc::new();
    crc.update(folder.path("a").canonicalize().unwrap().as_os_str().as_encoded_bytes());
    let stored = format!("data/koine/g-{:08x}/g.x.save", crc.sum());
    folder.write(&stored, SAVE_1);
    for saves in [&[][..], &["--saves", "kept"]] {
        folder.play(&[&["a/g.prg"], saves].concat(), &["/save y"]);
        let args = [&["a/g.adv"], saves].concat();
        assert_contains(&reply(&folder, &args, &["/load x", "dig"]), &["Depth 3."]);
        assert_contains(&reply(&folder, &args, &["/load y"]), &["There is no save"]);
    }
    rename(&folder, "a", "b");
    assert_contains(&reply(&folder, &["b/g.adv"], &["/load x", "dig", "/save x"]), &["Saved"]);
    assert_contains(&reply(&folder, &["b/g.adv"], &["/load x", "dig"]), &["Depth 4."]);
    assert_eq!(folder.read(&stored), SAVE_1);
}

#[test]
fn a_damaged_claim_hides_no_save() {
    let folder = Folder::with(&[("g.adv", DIGGING)]);
    folder.play(&["g.adv", "--saves", "kept"], &["dig", "/save x"]);
    let whole = folder.read("kept/g.story");
    folder.write("kept/g.story", &whole[..whole.len() / 2]);
    let reply = reply(&folder, &["g.adv", "--saves", "kept"], &["/load x", "dig"]);
    assert_contains(&reply, &["Depth 2."]);
    assert_eq!(folder.read("kept/g.story"), whole);
}

#[test]
fn a_claim_of_format_1_is_read() {
    let folder = Folder::with(&[("g.adv", DIGGING), ("data/koine/g.adv-0/old.x.save", SAVE_1)]);
    folder.write("data/koine/g.adv-0/old.story", include_str!("fixtures/digging-1.story"));
    assert_contains(&reply(&folder, &["g.adv"], &["/load x", "dig"]), &["Depth 3."]);
}

/// The reply to the inputs in the edited story, after a game of the first was saved.
fn after_edit([first, edited]: [&str; 2], played: &[&str], inputs: &[&str]) -> String {
    let folder = Folder::with(&[("g.adv", first)]);
    folder.play(&["g.adv"], &[played, &["/save"]].concat());
    folder.write("g.adv", edited);
    reply(&folder, &["g.adv"], &[&["/load"], inputs].concat())
}

#[test]
fn an_old_answer_never_meets_a_new_question() {
    let shop = |first| {
        format!(
            "{DIGGING}if verb buy\n{{\n{first}message 2, fchoice c 2, message 3, fchoice c 9\n}}\n"
        )
    };
    let soul = shop("message 4, fchoice c 2\nif eq c 1\nthen message 5\n");
    let reply = after_edit([&shop(""), &soul], &["dig", "buy", "1"], &[]);
    assert_contains(&reply, &["Sell your soul?\"", "has changed", "without your answers"]);
}

#[test]
fn a_game_of_menus_is_kept_only_if_its_answers_still_lead_to_the_same() {
    let menu =
        format!("{DIGGING}[Events]\nwhile not eq c 2\ndo add depth 10, message 1, mchoice c 2\n");
    let load = |edited: &str| after_edit([&menu, edited], &["1"; 5], &[]);
    assert_contains(
        &load(&menu.replace("A hall.", "A great hall.")),
        &["Depth 60.", "has changed"],
    );
    assert_contains(&load(&menu.replace("Depth", "Fathoms")), &["Fathoms 60.", "has changed"]);
    assert_contains(
        &load(&menu.replace("depth 10", "depth 7")),
        &["Depth 7.", "without your answers"],
    );
}

#[test]
fn what_the_player_never_touched_follows_the_story() {
    let moved = DIGGING.replace("a key,0", "a key,1");
    assert_contains(&after_edit([DIGGING, &moved], &["dig"], &[]), &["a key", "has changed"]);
    assert!(!after_edit([&moved, DIGGING], &["get key"], &["inventory"]).contains("nothing"));
}

#[test]
fn only_a_change_to_the_story_itself_is_mentioned() {
    let begun = format!("{DIGGING}[Events]\nif begin\nthen set depth 5\n");
    for edited in [&begun, &DIGGING.replace("#1,a key", "#2,a key")] {
        assert_contains(&after_edit([DIGGING, edited], &["dig"], &[]), &["story has changed"]);
    }
    let saved_again = format!("\u{feff}{}", DIGGING.replace("\n[", "\n\n[").replace('\n', "\r\n"));
    assert!(!after_edit([DIGGING, &saved_again], &["dig"], &[]).contains("changed"));
}

#[test]
fn what_a_kill_left_behind_is_removed() {
    let folder = Folder::with(&[("g.adv", DIGGING), ("kept/.koine-a1B2c3.tmp", "// Koine sa")]);
    folder.play(&["g.adv", "--saves", "kept"], &["/save"]);
    assert!(!folder.path("kept/.koine-a1B2c3.tmp").exists());
}

#[test]
fn a_restart_rolls_new_dice_unless_a_seed_is_given() {
    let folder = Folder::with(&[("g.adv", &DIGGING.replace("inc depth", "roll depth 30000"))]);
    let rolls = |args: &[&str]| {
        let out = folder.koine(args, &"dig\n/restart\n".repeat(5)).exits(0).out;
        std::collections::HashSet::<_>::from_iter(out.lines().filter(|it| it.starts_with("Depth")))
            .len()
    };
    assert!(rolls(&["g.adv"]) > 2);
    assert_eq!(rolls(&["g.adv", "--seed", "1"]), 1);
}
