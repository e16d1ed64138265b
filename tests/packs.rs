//! `koine pack` and `-c`.

use std::fs;
use std::io::{Read, Write};

use crate::stories::{HOUSE, PICTURE};
use crate::support::{Folder, assert_contains, corpus};

const VERSION_1: &[u8] = include_bytes!("fixtures/house-1.mac");
/// The bytes before the gzip stream.
const HEADER: usize = 13;

fn unpacked(folder: &Folder, name: &str) -> String {
    let mut bytes = Vec::new();
    flate2::read::GzDecoder::new(&fs::read(folder.path(name)).unwrap()[HEADER..])
        .read_to_end(&mut bytes)
        .unwrap();
    String::from_utf8_lossy(&bytes).into_owned()
}

#[test]
fn a_packed_story_plays_as_its_source_does() {
    for story in corpus() {
        let (folder, lines) = (Folder::new(), story.walkthrough());
        let lines: Vec<_> = lines.iter().map(String::as_str).collect();
        folder.koine(&["pack", &story.path, "-o", "a.koine"], "").exits(0);
        assert_eq!(folder.play(&["a.koine"], &lines), folder.play(&[&story.path], &lines));
    }
}

#[test]
fn only_real_pictures_are_packed() {
    let folder = Folder::with(&[
        ("house.adv", &HOUSE.replace("#2,Yard,", "#2,Yard,diary.txt")),
        ("diary.txt", "private"),
    ]);
    folder.write("Hall.png", PICTURE);
    assert_contains(&folder.koine(&["pack", "house"], "").exits(0).err, &["diary.txt", "1 file"]);
    let content = unpacked(&folder, "house.koine");
    assert!(content.contains("PNG\r\n") && !content.contains("private"));
}

#[test]
fn compiling_replaces_only_koines_own_file() {
    let folder = Folder::with(&[("house.adv", HOUSE)]);
    folder.koine(&["-c", "house"], "").exits(0);
    folder.write("house.adv", HOUSE.replace("A bare", "A new"));
    assert_contains(&folder.koine(&["-b", "house"], "n\n").out, &["A bare yard"]);
    folder.koine(&["--compile", "house.adv"], "").exits(0);
    assert_contains(&folder.koine(&["-b", "house"], "n\n").out, &["A new yard"]);
    folder.write("house.mac", "from 2002");
    folder.koine(&["-c", "house"], "").exits(1);
    assert_eq!(folder.read("house.mac"), "from 2002");
}

#[test]
fn format_1_still_plays() {
    let folder = Folder::new();
    folder.write("house.mac", VERSION_1);
    assert_contains(
        &folder.koine(&["house"], "get lamp\ni\nn\nclimb\n").exits(0).out,
        &["hall", "> i", "a lamp", "yard", "and win"],
    );
}

#[test]
fn a_damaged_newer_or_huge_pack_is_refused() {
    let mut stream =
        flate2::write::GzEncoder::new(VERSION_1[..HEADER].to_vec(), flate2::Compression::fast());
    stream.write_all(&vec![0; 65 << 20]).unwrap();
    let newer = [&VERSION_1[..HEADER - 1], &[3]].concat();
    let cut = VERSION_1[..VERSION_1.len() - 3].to_vec();
    for (bytes, cause) in
        [(cut, "damaged"), (newer, "format 3"), (stream.finish().unwrap(), "64 MiB")]
    {
        let folder = Folder::new();
        folder.write("a.koine", bytes);
        assert_contains(&folder.koine(&["a.koine"], "").exits(1).err, &["a.koine", cause]);
    }
}

#[test]
fn pictures_are_found_in_a_pack_however_their_folder_is_spelt() {
    for spelling in [".\\img", "./IMG/", "img//"] {
        let story = HOUSE.replace("[System]", &format!("[System]\nImagePath={spelling}"));
        let folder = Folder::with(&[("house.adv", &story), ("first.koine", "")]);
        folder.write("img/hall.png", PICTURE);
        folder.koine(&["pack", "house", "-o", "first.koine"], "").exits(0);
        let again = folder.koine(&["pack", "first.koine", "-o", "second.koine"], "").exits(0);
        assert_contains(&again.err, &["1 file"]);
    }
}

#[test]
fn a_second_file_after_a_pack_is_a_mistake_of_the_command_line() {
    let folder = Folder::with(&[("house.adv", HOUSE)]);
    folder.write("a.koine", VERSION_1);
    let run = folder.koine(&["check", "a.koine", "house.adv"], "").exits(2);
    assert_contains(&run.err, &["a packed story is a single file"]);
}
