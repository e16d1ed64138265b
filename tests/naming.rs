//! A story's title, author, cover, IFID and language, from options and in packs.

use std::fs;
use std::io::Cursor;
use std::sync::Arc;

use image::{ImageFormat, RgbImage};
use koine_core::engine::Asset;
use koine_dialects::{Assets, MemoryFiles, Opened, Options};

use crate::stories::{HOUSE, PICTURE};
use crate::support::{Folder, assert_contains};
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
