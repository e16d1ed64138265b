//! A story's title, author, cover, IFID and language, from options and in packs.

use std::collections::HashSet;
use std::fs;
use std::io::Cursor;
use std::sync::Arc;

use image::{ImageFormat, RgbImage};
use koine_core::engine::Asset;
use koine_dialects::{Assets, MemoryFiles, Opened, Options};

use crate::stories::{HOUSE, PICTURE};
use crate::support::{Folder, assert_contains, corpus};
use crate::zcode_files::{TALLY, blorb, tally};

const IFID: &str = "0B7D6C52-91E4-4F0A-8C35-6D2A7E19F4B8";
const BOOK: &str = "@START\nDATA \"A page. \\L[@END]On\",\"\"\n@END\nDATA \"The end.\",\"\"\n";
const NAMES: [&str; 10] = [
    "--title",
    " Salt & Smoke ",
    "--author",
    "The Ferry Guild",
    "--cover",
    "art.jpg",
    "--ifid",
    "0b7d6c52-91e4-4f0a-8c35-6d2a7e19f4b8",
    "--language",
    "EN-GB",
];

fn picture(width: u32, format: ImageFormat) -> Vec<u8> {
    let mut file = Cursor::new(Vec::new());
    RgbImage::new(width, 8).write_to(&mut file, format).unwrap();
    file.into_inner()
}

/// A story of each kind, and a cover in each format.
fn folder() -> Folder {
    let folder = Folder::with(&[("a.adv", HOUSE), ("a.prg", BOOK), ("a.inf", TALLY)]);
    folder.write("a.z5", tally());
    folder.write("a.zblorb", blorb());
    folder.write("art.jpg", picture(8, ImageFormat::Jpeg));
    folder.write("art.png", picture(8, ImageFormat::Png));
    folder
}

/// Packs the story as `out.koine`, and opens that as a published page would.
fn pack(folder: &Folder, story: &str, options: &[&str]) -> Opened {
    folder.koine(&[&["pack", story, "-o", "out.koine"], options].concat(), "").exits(0);
    let files = MemoryFiles::from_iter([("a", fs::read(folder.path("out.koine")).unwrap())]);
    koine_dialects::open(&["a".into()], Arc::new(files), &Options::default()).unwrap()
}

/// The title, the author, the IFID and the language, with `-` for none.
fn names(opened: &Opened) -> [String; 4] {
    let it = opened.engine().presentation().clone();
    [it.title, it.author, it.ifid.map(String::from), it.language].map(|it| it.unwrap_or("-".into()))
}

fn cover(opened: &Opened) -> Vec<u8> {
    let name = opened.engine().presentation().cover.clone().unwrap();
    assert!(opened.engine().assets().contains(&Asset::Picture(name.clone())));
    Assets::new(&*opened.files, &opened.main).picture(&name).unwrap()
}

fn check_names_outlast_packing(story: &str) {
    let folder = folder();
    let mut expected = ["Salt & Smoke", "The Ferry Guild", IFID, "en-GB"];
    let first = pack(&folder, story, &NAMES);
    assert_eq!(names(&first), expected, "{story}");
    assert_eq!(cover(&first), picture(8, ImageFormat::Jpeg), "{story}");

    fs::rename(folder.path("out.koine"), folder.path("first.koine")).unwrap();
    let again = pack(&folder, "first.koine", &["--title", "Second"]);
    expected[0] = "Second";
    assert_eq!(names(&again), expected, "{story}");
    assert_eq!(cover(&again), cover(&first), "{story}");
    let again = pack(&folder, "first.koine", &["--cover", "art.png"]);
    assert_eq!(cover(&again), picture(8, ImageFormat::Png), "{story}");
}

#[test]
fn options_name_every_kind_of_story_and_outlast_a_second_packing() {
    ["a.adv", "a.prg", "a.z5", "a.zblorb"].into_iter().for_each(check_names_outlast_packing);
}

#[test]
#[ignore = "needs inform6"]
fn options_name_inform_source() {
    check_names_outlast_packing("a.inf");
}

#[test]
fn an_option_replaces_only_its_own_name() {
    let opened = pack(&folder(), "a.zblorb", &["--title", "Sums"]);
    assert_eq!(names(&opened)[..2], ["Sums", "A. Clerk"]);
    assert_eq!(cover(&opened), crate::zcode_files::JPEG);
}

#[test]
fn a_cover_does_not_replace_a_picture_of_the_story() {
    let folder = folder();
    folder.write("a.adv", HOUSE.replace("#2,Yard,", "#2,Yard,./Cover-1.png"));
    folder.write("Cover-1.png", PICTURE);
    let opened = pack(&folder, "a.adv", &["--cover", "art.png"]);
    assert_eq!(cover(&opened), picture(8, ImageFormat::Png));
    assert_eq!(Assets::new(&*opened.files, &opened.main).picture("Cover-1.png").unwrap(), PICTURE);
}

#[test]
fn a_game_saved_under_other_names_opens_on_the_source_without_a_word() {
    for (story, input) in
        [("a.adv", "n"), ("a.prg", "On"), ("a.z5", "count"), ("a.zblorb", "count")]
    {
        let folder = folder();
        let plain = pack(&folder, story, &[]).engine().identity();
        let named = pack(&folder, story, &NAMES).engine().identity();
        assert_eq!((named.dialect, named.texts), (plain.dialect, plain.texts), "{story}");
        let loaded = |saver: &str, saves: &str| {
            folder.play(&[saver, "--saves", saves], &[input, "/save x"]);
            folder.play(&[story, "--saves", saves], &["/load x"]).remove(1)
        };
        let frame = loaded("out.koine", "one");
        assert_contains(&frame.to_string(), &["Loaded"]);
        assert_eq!(frame, loaded(story, "two"), "{story}");
    }
}

#[test]
fn a_bad_name_is_refused_and_nothing_is_written() {
    let (folder, long) = (folder(), "x".repeat(201));
    folder.write("cut.png", &picture(8, ImageFormat::Png)[..40]);
    folder.write("wide.png", picture(4097, ImageFormat::Png));
    for (option, value, status, cause) in [
        ("--title", " ", 2, "empty"),
        ("--title", "a\nb", 2, "control character"),
        ("--title", &long, 2, "200 characters"),
        ("--author", "a\x1b[2J", 2, "control character"),
        ("--ifid", "1234", 2, "8 to 63"),
        ("--ifid", "1234_5678", 2, "hyphens"),
        ("--language", "English", 2, "such as en"),
        ("--language", "de_AT", 2, "de-AT"),
        ("--language", "en-", 2, "such as en"),
        ("--cover", "none.png", 1, "`none.png` as the cover"),
        ("--cover", "a.prg", 1, "no PNG or JPEG"),
        ("--cover", "cut.png", 1, "damaged"),
        ("--cover", "wide.png", 1, "4096"),
    ] {
        let run = folder.koine(&["pack", "a.adv", option, value], "").exits(status);
        assert_contains(&run.err, &[cause]);
        assert!(!folder.path("a.koine").exists());
    }
}

#[test]
fn a_pack_is_not_written_as_a_page() {
    let folder = folder();
    for page in ["x.html", "X.HTM"] {
        let run = folder.koine(&["pack", "a.adv", "-o", page, "--force"], "").exits(2);
        assert_contains(&run.err, &["koine publish", page]);
        assert!(!folder.path(page).exists());
    }
}

#[test]
fn z_code_has_the_ifid_of_its_record_its_memory_or_its_header() {
    let folder = folder();
    let ifid = |serial: &[u8; 6], brand: &str| {
        let mut code = tally();
        code[2..4].copy_from_slice(&[0, 8]);
        code[0x12..0x18].copy_from_slice(serial);
        code[0x1c..0x1e].copy_from_slice(&[0x06, 0x3a]);
        folder.write("a.z5", [&code, brand.as_bytes()].concat());
        names(&pack(&folder, "a.z5", &[]))[2].clone()
    };
    let brand = format!("UUID://{IFID}//");
    assert_eq!(ifid(b"261231", &brand), IFID);
    assert_eq!(ifid(b"261231", ""), "ZCODE-8-261231-063A");
    assert_eq!(ifid(b"040205", &brand), "ZCODE-8-040205-063A");
    assert_eq!(ifid(b"860509", ""), "ZCODE-8-860509");
    assert_eq!(ifid(b"999999", ""), "ZCODE-8-999999");
    assert_eq!(ifid(&[0; 6], ""), "ZCODE-8-------");
}

#[test]
fn a_conversion_takes_its_cover_along_under_a_free_name() {
    let folder = folder();
    folder.write("a.adv", format!("| Cover: cover.jpg\n{HOUSE}"));
    folder.write("cover.jpg", picture(8, ImageFormat::Jpeg));
    folder.write("out/cover.jpg", "another");
    folder.koine(&["convert", "a.adv", "--to", "tag", "-o", "out/a.adv"], "").exits(0);
    assert_eq!(cover(&pack(&folder, "out/a.adv", &[])), picture(8, ImageFormat::Jpeg));
    assert_eq!(folder.read("out/cover.jpg"), "another");
}

#[test]
fn a_transcript_is_headed_by_the_title_and_the_author() {
    let folder =
        Folder::with(&[("a.adv", &format!("| Title: Salt\n| Author: The Guild\n{HOUSE}"))]);
    folder.koine(&["a.adv"], "/transcript log.txt\nn\n").exits(0);
    assert_contains(folder.read("log.txt").lines().next().unwrap(), &["Salt — The Guild"]);
}

#[test]
fn each_story_of_the_corpus_has_a_title_and_a_uuid_of_its_own() {
    let (folder, stories) = (Folder::new(), corpus());
    let ifids = HashSet::<_>::from_iter(stories.iter().map(|story| {
        let names = pack(&folder, &story.path, &[]).engine().presentation().clone();
        assert!(names.title.is_some(), "{}", story.path);
        names.ifid.filter(|it| it.is_uuid()).unwrap()
    }));
    assert_eq!(ifids.len(), stories.len());
}

#[test]
#[ignore = "needs inform6"]
fn inform_source_is_named_by_its_constants_or_its_comments() {
    let folder = folder();
    let named = |opening: &str| {
        folder.write("a.inf", format!("{opening}\n[ Main; print \"Hi\"; ];\n"));
        pack(&folder, "a.inf", &[])
    };
    let constants = "Constant Story \"Die F@:ahre\n  ~Caf@{e9}~\";\n\
        Constant Headline \"^A game by the sea.^Copyright 2026 by Ferry Guild.^\";";
    assert_eq!(names(&named(constants))[..2], ["Die Fähre \"Café\"", "Ferry Guild"]);
    let either = "#Ifdef A;\nConstant Story \"A\";\n#Ifnot;\nConstant Story \"B\";\n#Endif;";
    assert_eq!(names(&named(either))[0], "-");
    let opened = named(&format!("! Title: Own\n! Cover: art.png\n! UUID://{IFID}//\n{constants}"));
    assert_eq!(names(&opened)[..3], ["Own", "Ferry Guild", IFID]);
    assert_eq!(cover(&opened), picture(8, ImageFormat::Png));
}

#[test]
#[ignore = "needs inform6 and its library"]
fn names_outlast_a_conversion_and_a_port_to_inform() {
    let folder = folder();
    pack(&folder, "a.adv", &NAMES);
    fs::rename(folder.path("out.koine"), folder.path("a.koine")).unwrap();
    for (output, port) in [("one/a.inf", &[][..]), ("two/a.inf", &["--port"])] {
        folder
            .koine(&[&["convert", "a.koine", "--to", "inform6", "-o", output], port].concat(), "")
            .exits(0);
        let opened = pack(&folder, output, &[]);
        assert_eq!(names(&opened), ["Salt & Smoke", "The Ferry Guild", IFID, "en-GB"]);
        assert_eq!(cover(&opened), picture(8, ImageFormat::Jpeg));
    }
}
