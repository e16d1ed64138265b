//! `koine check`.

use crate::stories::{HOUSE, PICTURE};
use crate::support::{Folder, assert_contains};

fn broken() -> Folder {
    Folder::with(&[(
        "house.adv",
        &HOUSE.replace("goto 3", "goto 9").replace("@eng.adh", "@eng.adh\n[Gone] | \x1b"),
    )])
}

#[test]
fn every_error_has_its_place_its_line_and_a_hint() {
    let run = broken().koine(&["check", "house.adv"], "").exits(1);
    assert_contains(
        &run.err,
        &[
            "house.adv:2:",
            "error",
            "Gone",
            "hint",
            "house.adv:27:11: error",
            "then goto 9,",
            "^",
            "hint",
        ],
    );
    assert!(!run.err.contains('\x1b'));
    assert_contains(&run.out, &["2 errors"]);
    assert_eq!(broken().koine(&["house"], "").exits(1).out, "");
}

#[test]
fn findings_come_as_json_too() {
    let json: serde_json::Value =
        serde_json::from_str(&broken().koine(&["check", "house", "--json"], "").exits(1).out)
            .unwrap();
    let found =
        json["diagnostics"].as_array().unwrap().iter().find(|found| found["line"] == 27).unwrap();
    assert_eq!(
        (&json["errors"], &found["severity"], &found["column"]),
        (&2.into(), &"error".into(), &11.into())
    );
    assert!(
        found["hint"].is_string() && found["source"].is_string() && found["file"] == "house.adv"
    );
    assert_contains(
        &broken().koine(&["check", "missing", "--json"], "").exits(1).out,
        &["cannot find"],
    );
}

#[test]
fn a_missing_picture_is_a_warning_and_names_match_without_case() {
    let folder = Folder::with(&[("house.adv", HOUSE)]);
    assert_contains(&folder.koine(&["check", "house"], "").exits(0).err, &["warning", "hall.png"]);
    folder.write("HALL.PNG", PICTURE);
    assert_eq!(folder.koine(&["check", "HOUSE"], "").exits(0).err, "");
}

#[cfg(unix)]
#[test]
fn only_ordinary_files_are_included() {
    let folder = Folder::with(&[("a.adv", "@folder\n@/dev/null\n[Locations]\n"), ("folder/x", "")]);
    assert_contains(
        &folder.koine(&["check", "a.adv", "--allow", "/dev"], "").exits(1).err,
        &["a.adv:1", "folder", "a.adv:2", "ordinary"],
    );
}

/// What reading finds in a book that has these files beside it.
fn findings(book: &str, files: &[&str]) -> Vec<String> {
    let files = files.iter().map(|&name| (name, "")).chain([("a.prg", book)]);
    let files = koine_dialects::MemoryFiles::from_iter(files);
    let found = koine_dialects::read(&["a.prg".into()], &files, &Default::default()).diagnostics;
    Vec::from_iter(found.into_iter().map(|it| format!("{}: {}", it.line, it.message)))
}

#[test]
fn pictures_that_differ_only_in_case_get_a_warning() {
    let warnings = |page: &str, files: &[&str]| {
        findings(&format!("@A\nDATA \"{page}\\L[@A]again\",\"\"\n"), files)
    };
    assert_eq!(
        warnings(r"\I[map]", &["MAP.png", "map.png"]),
        ["2: the pictures `MAP.png` and `map.png` differ only in case"]
    );
    assert_eq!(
        warnings(r"\I[Map]\I[map]", &["MAP.png"]),
        ["2: the pictures `Map.png` and `map.png` differ only in case"]
    );
    assert!(warnings(r"\I[map]\I[map]", &["MAP.png", "a.png", "A.png"]).is_empty());
}

#[test]
fn twin_pictures_that_only_a_procedure_shows_get_a_warning() {
    let book = "@A\nDATA \"\\P[@P]\",\"\"\n@P\nR$ = \"#\\I[MAP]\": RETURN\n";
    let found = findings(book, &["MAP.png", "map.png"]);
    assert_eq!(found, ["4: the pictures `MAP.png` and `map.png` differ only in case"]);
}

#[test]
fn every_command_names_a_line_whose_text_is_lost() {
    let folder = Folder::with(&[("a.prg", "@A\nDTA \"one\"\nDATA \"two\",\"\"\n")]);
    for command in [&["play"][..], &["pack"], &["convert", "--to", "mac", "-o", "out"]] {
        let run = folder.koine(&[command, &["a.prg"]].concat(), "").exits(0);
        assert_contains(&run.err, &["a.prg:2: unknown statement `DTA`"]);
    }
}

#[test]
fn ranges_are_underlined_by_cells_and_second_places_are_quoted() {
    let source = "@eng.adh\n[Locations]\n#1,ｶﾞｷﾞ日本,,0,north\n#1,Again\n[Vars]\ntally, TALLY\n";
    let run = Folder::with(&[("a.adv", source)]).koine(&["check", "a.adv"], "").exits(1);
    assert_contains(
        &run.err,
        &[
            "3 | #1,ｶﾞｷﾞ日本,,0,north\n  |                ^^^^^\n",
            "4 | #1,Again\n  | ^^^^^^^^\n  |\n ::: a.adv:3:1\n",
            " first defined here\n",
            "6 | tally, TALLY\n  | -----  ^^^^^\n  | |\n  | first declared here\n",
        ],
    );
}
