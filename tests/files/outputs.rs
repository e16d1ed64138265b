//! What an output may replace, and how it is written.

use std::fs;

use super::*;
use crate::support::{KOINE, assert_contains, run};

/// Each command that writes a file, and a usual name for it.
const WRITERS: [(&str, &str); 9] = [
    ("solve", "way.txt"),
    ("pack", "o.koine"),
    ("map --format svg", "o.svg"),
    ("map --format dot", "o.dot"),
    ("convert --to mac", "o.adv"),
    ("convert --to tag", "t.adv"),
    ("convert --to hlpview", "o.prg"),
    ("convert --to ron", "o.ron"),
    ("convert --to inform6", "o.inf"),
];

fn with_game() -> Folder {
    Folder::with(&[("g.adv", GAME)])
}

fn write(folder: &Folder, command: &str, output: &str) -> Run {
    koine(folder, &format!("{command} g.adv -o {output}"))
}

#[test]
fn a_file_of_another_kind_is_spared_under_any_name_unless_forced() {
    let folder = with_game();
    let story = GAME.replace("A hall", "A cave");
    let others: [&[u8]; 10] = [
        story.as_bytes(),
        b"Raum Hof\nName 'Hof'\n",
        b"@A\nDATA \"Once.\"\nDATA \"\"\n",
        b"Constant Story \"Mine\";\n[ Main; ];\n",
        b"(colour: \"red\")\n",
        b"// Koine save\n(version: 1)\n",
        b"<svg xmlns=\"http://www.w3.org/2000/svg\"/>\n",
        b"digraph mine { a -> b }\n",
        b"MAC\0\x02compiled",
        PNG,
    ];
    for (command, name) in WRITERS {
        for other in others {
            folder.write(name, other);
            let run = write(&folder, command, name).exits(1);
            assert_contains(&run.err, &[name, "left alone", "--force"]);
            assert!(fs::read(folder.path(name)).unwrap() == other && run.out.is_empty());
        }
        write(&folder, &format!("{command} --force"), name).exits(0);
        assert_ne!(fs::read(folder.path(name)).unwrap(), PNG);
    }
}

#[test]
fn plain_text_is_of_the_kind_that_its_extension_names() {
    let folder = with_game();
    for (command, usual) in WRITERS {
        for name in [usual, "g.mac", "g.sv1", "notes.txt"] {
            folder.write(name, "north of the well\ndig up the roses\n");
            let is_text_kind = name == usual && !matches!(command, "solve" | "pack");
            write(&folder, command, name).exits(if is_text_kind { 0 } else { 1 });
        }
    }
}

#[test]
fn a_command_replaces_its_own_output_after_the_story_has_changed() {
    let folder = with_game();
    for (command, _) in WRITERS {
        folder.write("g.adv", GAME);
        folder.write("out", "");
        write(&folder, command, "out").exits(0);
        let before = fs::read(folder.path("out")).unwrap();
        folder.write(
            "g.adv",
            GAME.replace("DIG", "HOP").replace("dig", "hop").replace("Yard", "Pit"),
        );
        write(&folder, command, "out").exits(0);
        assert_ne!(fs::read(folder.path("out")).unwrap(), before, "{command}");
    }
}

#[test]
fn a_conversion_is_replaced_until_it_is_edited() {
    let folder = with_game();
    for (command, name) in WRITERS.into_iter().filter(|it| it.0.starts_with("convert")) {
        folder.write("g.adv", GAME);
        write(&folder, command, name).exits(0);
        let sealed = folder.read(name);
        let unsealed = format!("{}\n", sealed.rsplit_once("\n\n").unwrap().0);
        folder.write(name, &unsealed);
        write(&folder, command, name).exits(0);
        folder.write("g.adv", GAME.replace("A yard.", "A yard.\n#3,Pit,,0\nA pit."));
        for (text, status) in [
            (unsealed.replace("A hall", "My hall"), 1),
            (sealed.replace('\n', "\r\n"), 0),
            (sealed.replace("A hall", "My hall"), 1),
            (sealed + "more\n", 1),
        ] {
            folder.write(name, text);
            write(&folder, command, name).exits(status);
        }
    }
}

#[test]
fn a_book_with_comments_gets_one_seal_however_often_it_is_converted() {
    let folder = Folder::with(&[("a.prg", "@A\nDATA \"\\P[@P]\",\"\"\n@P\n'Mine\nRETURN\n")]);
    koine(&folder, "convert a.prg --to hlpview -o b.prg").exits(0);
    koine(&folder, "convert b.prg --to hlpview -o c.prg").exits(0);
    assert_eq!(folder.read("b.prg"), folder.read("c.prg"));
}

#[test]
fn the_storys_own_files_are_never_replaced() {
    let folder = Folder::with(&[("g.adv", "@part.adh\n"), ("part.adh", &showing("hall.png"))]);
    folder.write("hall.png", PNG);
    link(&folder, "alias", "part.adh");
    for (command, _) in WRITERS {
        for name in ["./g.adv", "part.adh", "alias", "hall.png"] {
            let run = write(&folder, &format!("{command} --force"), name).exits(1);
            assert_contains(&run.err, &["part of the story"]);
        }
    }
}

#[test]
fn links_are_written_through_and_folders_are_created() {
    for (command, name) in WRITERS {
        let folder = with_game();
        write(&folder, command, &format!("new/folder/{name}")).exits(0);
        link(&folder, "links/first", "second");
        link(&folder, "links/second", "../far/real");
        // The links dangle at first.
        for _ in 0..2 {
            write(&folder, command, "links/first").exits(0);
        }
        let [through, direct] = ["far/real".into(), format!("new/folder/{name}")]
            .map(|name| fs::read(folder.path(&name)).unwrap());
        assert!(through == direct && folder.path("links/first").is_symlink(), "{command}");
        assert_contains(&write(&folder, command, "missing/").exits(1).err, &["is a folder"]);
    }
}

#[test]
fn a_linked_conversion_has_its_pictures_where_it_looks_for_them() {
    let folder = Folder::with(&[("in/g.adv", &showing("hall.png")), ("far/real.ron", "old")]);
    folder.write("in/hall.png", PNG);
    link(&folder, "link.ron", "far/real.ron");
    koine(&folder, "convert in/g.adv --to ron -o link.ron").exits(0);
    assert_contains(&koine(&folder, "pack link.ron").exits(0).err, &["1 file"]);
}

#[test]
fn a_link_that_came_with_the_story_leads_no_output_outside() {
    let folder = Folder::with(&[("story/g.adv", GAME)]);
    for (command, name) in [("-c", "g.mac"), ("pack", "g.koine")] {
        link(&folder, &format!("story/{name}"), &format!("../{name}"));
        assert_contains(&koine(&folder, &format!("{command} story/g")).exits(1).err, &["link"]);
        assert!(!folder.path(name).exists());
        koine(&folder, &format!("{command} story/g --force")).exits(0);
        assert!(folder.path(name).is_file());
    }
}

#[test]
fn a_way_through_a_missing_folder_replaces_nothing() {
    let folder = Folder::with(&[("g.adv", GAME), ("story/g.adv", GAME), ("diary", "mine")]);
    for (command, _) in WRITERS {
        for name in ["new/../g.adv", "new/../diary", "new/.."] {
            assert_contains(&write(&folder, command, name).exits(1).err, &["does not exist"]);
        }
    }
    link(&folder, "story/g.mac", "new/../../diary");
    koine(&folder, "-c story/g").exits(1);
    folder.koine(&["g.adv"], "/transcript new/../diary\n").exits(0);
    assert_eq!([folder.read("g.adv"), folder.read("diary")], [GAME, "mine"]);
}

#[test]
fn a_list_of_numbers_is_no_walkthrough_of_a_story_that_asks_for_none() {
    let folder = Folder::with(&[("g.adv", GAME), ("pins.csv", "1\n2\n4711\n")]);
    write(&folder, "solve", "pins.csv").exits(1);
}

#[test]
fn a_conversion_is_not_named_as_a_compiled_file() {
    let run = write(&with_game(), "convert --to mac", "o.mac").exits(1);
    assert_contains(&run.err, &["name the output .adv"]);
}

#[test]
fn streams_are_added_to() {
    let folder = with_game();
    // A fault would replace this link, and not the system's.
    link(&folder, "stdout", "/dev/fd/1");
    write(&folder, "map --format dot", "m.dot").exits(0);
    let map = folder.read("m.dot");
    for (script, after) in [
        ("echo kept > log; map stdout >> log", ""),
        ("echo kept > log; map stdout | cat >> log", ""),
        ("echo kept > log; map /dev/fd/5 5>> log", ""),
        ("{ echo kept; map stdout; echo end; } > log", "end\n"),
        ("echo kept > log; mkfifo pipe; cat pipe >> log & map pipe; wait", ""),
    ] {
        let script = format!("map() {{ \"$0\" map g.adv --format dot -o $1; }}; {script}");
        run(folder.command("sh").args(["-c", &script, KOINE]), "").exits(0);
        assert_eq!(folder.read("log"), format!("kept\n{map}{after}"), "{script}");
    }
    assert_contains(&write(&folder, "convert --to mac", "stdout").exits(0).out, &["A yard."]);
}

#[test]
fn an_output_clears_away_what_a_killed_one_left() {
    let folder = Folder::with(&[("g.adv", &showing("art/a.png"))]);
    folder.write("art/a.png", PNG);
    for name in ["out/.koine-a1B2c3.tmp", "out/art/.koine-a1B2c3.tmp"] {
        folder.write(name, "half");
    }
    write(&folder, "convert --to ron", "out/g.ron").exits(0);
    assert_eq!(listing(&folder, "out"), ["art", "g.ron"]);
    assert_eq!(listing(&folder, "out/art"), ["a.png"]);
}
