//! What a story may read.

use std::fs;

use super::*;
use crate::support::assert_contains;

fn with_secrets() -> Folder {
    let folder = Folder::with(&[("private/notes.txt", "DECOY\n"), ("story/sub/x", "")]);
    folder.write("private/photo.png", PNG);
    link(&folder, "story/notes.txt", "../private/notes.txt");
    link(&folder, "story/door", "../private");
    folder
}

#[test]
fn an_include_outside_is_refused_unread_until_it_is_allowed() {
    let folder = with_secrets();
    let absolute = folder.path("private/notes.txt").display().to_string();
    let dotted = ["../private/notes.txt", "..\\PRIVATE\\Notes.txt", "sub/../../private/notes.txt"];
    for name in dotted.into_iter().chain([&absolute, "notes.txt", "DOOR/notes.txt"]) {
        for source in [format!("{GAME}@{name}\n"), format!("#DAT '{name}'\n")] {
            folder.write("story/g.adv", &source);
            let run = koine(&folder, "check story/g.adv").exits(1);
            assert_contains(&run.err, &["outside the story's folder", "--allow"]);
            assert!(!run.err.contains("DECOY"), "{}", run.err);
            let run = koine(&folder, "check story/g.adv --allow story/sub --allow private");
            assert_contains(&run.err, &["DECOY"]);
        }
    }
}

#[test]
fn every_command_keeps_the_fence_and_takes_allow() {
    let folder = Folder::with(&[
        ("story/g.adv", "@../lib/game.adh\n"),
        ("lib/game.adh", GAME),
        ("t.regtest", "** game: story/g.adv\n* t\nA hall.\n"),
    ]);
    let commands = ["play", "check", "solve", "pack", "map -o m.svg", "convert --to ron -o g.ron"];
    let commands = commands.map(|command| format!("{command} story/g.adv"));
    let others = ["test t.regtest", "render --text x story/g.adv", "-c story/g.adv"];
    for command in commands.iter().map(String::as_str).chain(others) {
        assert_contains(&koine(&folder, command).exits(1).err, &["--allow"]);
        koine(&folder, &format!("{command} --allow lib")).exits(0);
    }
    assert_contains(&koine(&folder, "check story/g.adv --allow li").exits(2).err, &["no such"]);
}

#[test]
fn a_way_that_ends_inside_is_followed() {
    let folder =
        Folder::with(&[("story/sub/part.adh", "@../game.adh\n"), ("story/game.adh", GAME)]);
    link(&folder, "story/alias", "sub");
    link(&folder, "shortcut", "story");
    let absolute = folder.path("shortcut/game.adh").display().to_string();
    for name in ["SUB\\Part.adh", "alias/part.adh", "../story/game.adh", &absolute] {
        folder.write("story/g.adv", format!("@{name}\n"));
        koine(&folder, "check story/g.adv").exits(0);
        koine(&folder, "check shortcut/sub/../g.adv").exits(0);
    }
    link(&folder, "story/loop", "loop");
    folder.write("story/g.adv", "@loop\n");
    assert_contains(&koine(&folder, "check story/g.adv").exits(1).err, &["cannot find"]);
}

#[test]
fn nothing_tells_what_exists_outside() {
    let folder = with_secrets();
    folder.write("story/own.png", PNG);
    link(&folder, "story/far.png", "../private/photo.png");
    link(&folder, "story/round.png", "../private/../story/own.png");
    let names =
        ["own", "../private/photo", "door/photo", "far", "../private/../story/own", "round"];
    let tests = names.map(|name| format!("DATA \"\\C[G:{name}]has {name}\"\n")).concat();
    folder.write("story/b.prg", format!("@A\n{tests}DATA \"\\L[@]end\",\"\"\n"));
    folder.write("story/g.adv", "@../private/notes.txt\n");
    let answers = || {
        ["play story/b.prg", "check story/b.prg", "check story/g.adv"]
            .map(|command| koine(&folder, command))
            .map(|run| run.out + &run.err)
    };
    let before = answers();
    assert!(before[0].contains("has own") && before[0].matches("has ").count() == 1, "{before:?}");
    assert_contains(&koine(&folder, "play story/b.prg --allow private").out, &["has far"]);
    fs::remove_dir_all(folder.path("private")).unwrap();
    assert_eq!(answers(), before);
}

#[test]
fn files_that_the_user_names_are_read_wherever_they_are() {
    let folder = Folder::with(&[
        ("story/g.adv", &GAME.replace("then quit", "then finish")),
        ("words/real.keywords", "finish = quit\n"),
        ("story/a.prg", "@A\nDATA \"\\L[@B]on\",\"\"\n"),
        ("more/b.prg", "@B\nDATA \"\\L[@]end\",\"\"\n"),
    ]);
    link(&folder, "story/g.keywords", "../words/real.keywords");
    assert_contains(&koine(&folder, "check story/g.adv").exits(1).err, &["g.keywords", "--allow"]);
    koine(&folder, "check story/g.adv --keywords story/g.keywords").exits(0);
    koine(&folder, "check story/a.prg more/b.prg").exits(0);
    assert_contains(&koine(&folder, "check story/a.prg more/c.prg").exits(1).err, &["cannot find"]);
}

#[test]
fn a_linked_story_has_the_folder_of_its_file_and_not_of_the_link() {
    let folder = Folder::with(&[
        ("games/g.adv", "@game.adh\n"),
        ("games/game.adh", GAME),
        ("home/notes.txt", "DECOY\n"),
    ]);
    link(&folder, "home/g.adv", "../games/g.adv");
    koine(&folder, "check home/g.adv").exits(0);
    for name in ["notes.txt", "../home/notes.txt"] {
        folder.write("games/g.adv", format!("{GAME}@{name}\n"));
        assert!(!koine(&folder, "check home/g.adv").exits(1).err.contains("DECOY"));
    }
}

#[test]
fn a_console_file_that_leads_outside_is_not_read() {
    let folder = with_secrets();
    folder.write("story/b.prg", "@A\nDATA \"\\L[@]end\",\"\"\n");
    link(&folder, "story/MAP.PTC", "../private/notes.txt");
    let run = koine(&folder, "check story/b.prg").exits(0);
    assert_contains(&run.err, &["MAP.PTC", "outside the story's folder", "--allow"]);
}

#[test]
fn a_loss_quotes_no_file_that_a_stored_story_names() {
    let folder = with_secrets();
    folder.write("story/b.prg", "@A: DATA \"\\M[1]\\L[@]end\",\"\"\n");
    koine(&folder, "convert story/b.prg --to ron -o story/b.ron").exits(0);
    folder.write(
        "story/b.ron",
        folder.read("story/b.ron").replace("story/b.prg", "private/notes.txt"),
    );
    let run = koine(&folder, "convert story/b.ron --to mac -o b.adv").exits(0);
    assert!(run.err.contains("notes.txt:1") && !run.err.contains("DECOY"), "{}", run.err);
}
