//! Which pictures and tunes are packed and copied, and where to.

use std::fs;
use std::io::Write;

use super::*;
use crate::support::assert_contains;

/// A pack of format 1, whatever names it has.
fn pack(files: &[(&str, &[u8])]) -> Vec<u8> {
    let header = b"Koine story\x1a\x01".to_vec();
    let mut stream = flate2::write::GzEncoder::new(header, flate2::Compression::fast());
    for field in files.iter().flat_map(|(name, bytes)| [name.as_bytes(), bytes]) {
        stream.write_all(&[&(field.len() as u32).to_le_bytes(), field].concat()).unwrap();
    }
    stream.finish().unwrap()
}

#[test]
fn an_unfit_picture_is_left_out_with_its_cause() {
    for (name, cause) in [
        ("../photo.png", "outside the story's folder"),
        ("far.png", "outside the story's folder"),
        (".photo.png", "hidden"),
        (".git/photo.png", "hidden"),
        ("run.sh", ".png"),
        ("text.png", "no PNG"),
    ] {
        let folder = Folder::with(&[("story/g.adv", &showing(name)), ("story/text.png", "text")]);
        for file in ["photo.png", "story/.photo.png", "story/.git/photo.png", "story/run.sh"] {
            folder.write(file, PNG);
        }
        link(&folder, "story/far.png", "../photo.png");
        let run = koine(&folder, "check story/g.adv").exits(0);
        assert_contains(&(run.err + &run.out), &["warning", name, cause, "1 warning"]);
        assert_contains(&koine(&folder, "pack story/g.adv").exits(0).err, &[cause, "0 files"]);
        let run = koine(&folder, "convert story/g.adv --to ron -o a/out/g.ron").exits(0);
        assert_contains(&run.err, &[name, cause]);
        assert_eq!([listing(&folder, "a"), listing(&folder, "a/out")], [["out"], ["g.ron"]]);
    }
}

#[test]
fn only_real_tunes_of_the_storys_own_are_taken() {
    let music = ["1", "2", "3", "4", "5", "6"].map(|tune| format!("\\M[{tune}]")).concat();
    let folder = Folder::with(&[
        ("story/b.prg", &format!("@A\nDATA \"{music}\\L[@]end\",\"\"\n")),
        ("story/1.ogg", "OggS\0"),
        ("story/2.ogg", "a diary"),
        ("story/2.mp3", "ID3\x04\0"),
        ("private.ogg", "OggS\0"),
    ]);
    folder.write("story/3.mp3", b"\0\0\xff\xfb\x90\0");
    folder.write("story/4.mp3", b"\xff\xfeU\0T\0F\0");
    link(&folder, "story/5.ogg", "../private.ogg");
    let causes = ["4.mp3", "no Ogg or MP3", "5.ogg", "--allow"];
    for command in ["check", "pack", "convert --to ron -o out/b.ron"] {
        assert_contains(&koine(&folder, &format!("{command} story/b.prg")).exits(0).err, &causes);
    }
    assert_eq!(listing(&folder, "out"), ["1.ogg", "2.mp3", "3.mp3", "b.ron"]);
}

#[test]
fn an_allowed_picture_travels_with_the_story() {
    let story = showing("hall.png") + "[System]\nImagePath=..\\art\n";
    let folder = Folder::with(&[("story/g.adv", &story)]);
    folder.write("art/hall.png", PNG);
    koine(&folder, "pack story/g.adv --allow art -o g.koine").exits(0);
    koine(&folder, "convert g.koine --to mac -o out/g.adv").exits(0);
    assert_eq!(listing(&folder, "out"), ["g.adv", "hall2.png"]);
    assert_contains(&koine(&folder, "check out/g.adv").exits(0).out, &["0 warnings"]);
}

#[test]
fn no_copy_goes_through_a_link() {
    for (name, target, copy) in [
        ("out/art", "../private", "out/hall2.png"),
        ("out/art", "../nowhere", "out/hall2.png"),
        ("out/art/hall.png", "../../private/new.png", "out/hall2.png"),
        ("out/art/hall.png", "gone.png", "out/art/hall2.png"),
    ] {
        let folder = Folder::with(&[("g.adv", &showing("art/hall.png")), ("private/x", "")]);
        folder.write("art/hall.png", PNG);
        link(&folder, name, target);
        koine(&folder, "convert g.adv --to ron -o out/g.ron").exits(0);
        assert_eq!(fs::read(folder.path(copy)).unwrap(), PNG);
        assert!(folder.path(name).is_symlink() && listing(&folder, "private") == ["x"]);
    }
}

#[test]
fn an_older_pack_keeps_its_pictures_but_not_their_names() {
    let folder = Folder::with(&[("g.adv", &showing("NAME"))]);
    koine(&folder, "convert g.adv --to ron -o g.ron").exits(0);
    let absolute = folder.path("a/hall.png").display().to_string();
    for name in ["../hall.png", &absolute, ".hall.png", ".config/hall.png", "hall.sh", "hall"] {
        let story = folder.read("g.ron").replace("NAME", name);
        folder.write("old.koine", pack(&[("story.ron", story.as_bytes()), (name, PNG)]));
        assert_contains(&koine(&folder, "check old.koine").exits(0).out, &["0 warnings"]);
        koine(&folder, "convert old.koine --to ron -o a/out/g.ron").exits(0);
        assert_eq!(listing(&folder, "a/out"), ["g.ron", "hall2.png"], "{name}");
        assert_eq!(listing(&folder, "a"), ["out"]);
        fs::remove_dir_all(folder.path("a")).unwrap();
    }
}
