//! One call from a file's content to a game.

use std::fs;
use std::path::Path;
use std::sync::Arc;

use koine_core::{Session, Setup};
use koine_dialects::{Assets, MemoryFiles, Options, Pack, bundle, open, play};

use crate::convert::generate::generated;

#[test]
fn a_source_and_its_pack_give_the_same_game() {
    for name in
        ["caffe/caffe.adv", "haru/haru.prg", "millpond/millpond.dat", "specimen/specimen.adv"]
    {
        let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../corpus").join(name);
        let source = fs::read(path).unwrap();
        let files = Arc::new(MemoryFiles::from_iter([(name, source.clone())]));
        let opened = open(&[name.into()], files, &Options::default()).unwrap();
        let packed = Pack::encode(
            opened.machine().unwrap().story(),
            Assets::new(&*opened.files, &opened.main),
        );
        let opening = play(name, source, 1).unwrap().frame().text();
        assert!(opening.len() > 20, "{name}");
        assert_eq!(play("any name", packed.unwrap().bytes, 1).unwrap().frame().text(), opening);
    }
}

#[test]
fn a_bundle_has_the_story_of_its_pack() {
    for sample in generated(25) {
        let files = MemoryFiles::default();
        let pack = Pack::encode(&sample.story, Assets::new(&files, "a".as_ref())).unwrap().bytes;
        let bundled = bundle::open("a".as_ref(), &bundle::of_pack(&pack, <[u8]>::to_vec).unwrap());
        let files = Arc::new(MemoryFiles::from_iter([("a", pack)]));
        let opened = [bundled, open(&["a".into()], files, &Options::default())].map(Result::unwrap);
        let [bundled, packed] = opened.each_ref().map(|it| it.machine().unwrap().story());
        assert!(bundled == packed, "{}", sample.name);
        let saves =
            opened.map(|it| Session::new(it.engine(), Setup::new(1)).unwrap().snapshot().unwrap());
        assert_eq!(saves[0], saves[1], "{}", sample.name);
    }
}

#[test]
fn a_refusal_says_where_and_why() {
    let refusal = |name: &str, content: &[u8]| play(name, content, 1).err().unwrap().to_string();
    assert_eq!(
        refusal("a.adv", b"@eng.adh\n[Locations]\n#1,Hall\n[Actions]\nthen goto 9\n"),
        "a.adv:5:11: error: there is no location 9\n"
    );
    assert!(refusal("a.koine", b"Koine story\x1a\x01cut").contains("it is damaged"));
    assert!(refusal("a.inf", b"[Main; ];").contains("needs its compiler"));
}
