//! The story's own saves and undo, Koine's, and following a story to a new version.

use koine_core::{
    Expects, GameFile, GameId, Jump, MemoryStorage, Request, SaveName, Session, Setup, Storage,
};

use crate::counter::counter;
use crate::support::{VERSIONS, engine, engine_of, replies, start};

fn setup(storage: &MemoryStorage) -> Setup {
    let mut setup = Setup::new(1);
    setup.storage = Box::new(storage.clone());
    setup
}

fn play(code: Vec<u8>, storage: &MemoryStorage) -> Session {
    Session::new(engine_of(code), setup(storage)).unwrap()
}

fn file(name: &str) -> GameFile {
    GameFile::Save(SaveName::typed(name).unwrap())
}

#[test]
fn the_story_saves_and_restores_with_its_stack() {
    for version in VERSIONS {
        let storage = MemoryStorage::default();
        let mut session = play(counter(version, ""), &storage);
        let number = session.input("a").text();
        assert_eq!(session.input("save").expects, Expects::Name);
        assert!(session.input("a/b").refused);
        assert_eq!(session.input("Mine.qzl").text(), format!("Saved 2233 {number}"));
        assert_eq!(storage.files(), [file("mine")]);

        let mut later = play(counter(version, ""), &storage);
        assert!(
            later.input("restore").text().starts_with("Saved are: \"mine\"."),
            "{}",
            later.frame().text()
        );
        let frame = later.input("mine");
        assert_eq!((frame.text(), frame.jump), (format!("Saved 2233 {number}"), Some(Jump::Load)));
        assert_eq!(replies(&mut later, &["/undo", ""]).rsplit('|').next(), Some("Failed 0"));
        assert_eq!(later.input("/load mine").text(), format!("Saved 2233 {number}"));
    }
}

#[test]
fn restore_says_why_it_fails_and_takes_koines_saves_too() {
    let storage = MemoryStorage::default();
    replies(&mut play(counter(5, "nop"), &storage), &["save", "other"]);
    storage.clone().write_file(&file("junk"), b"junk").unwrap();
    let mut session = play(counter(5, ""), &storage);
    let causes =
        [("other", "another story"), ("junk", "no Quetzal file"), ("/no/where.qzl", "no save")];
    for (name, cause) in causes {
        session.input("restore");
        let frame = session.input(name);
        assert!(
            frame.text() == "Failed 0" && frame.error.as_ref().unwrap().contains(cause),
            "{frame:?}"
        );
    }
    let number = session.input("a").text();
    assert!(
        replies(&mut session, &["/save ours", "a", "restore", "ours"])
            .ends_with(&format!("|{number}"))
    );
}

#[test]
fn a_save_fits_the_same_source_compiled_on_another_day() {
    let storage = MemoryStorage::default();
    let number = replies(&mut play(counter(5, ""), &storage), &["a", "/save b", "save", "a"]);
    let mut code = counter(5, "");
    code[0x17] = b'2';
    let mut session = play(code, &storage);
    assert!(replies(&mut session, &["restore", "a"]).ends_with(number.rsplit('|').next().unwrap()));
    assert_eq!(session.input("/load b").notices.len(), 1);
}

#[test]
fn koines_save_and_undo_keep_the_dice_at_every_prompt() {
    for version in VERSIONS {
        let mut session = play(counter(version, ""), &MemoryStorage::default());
        replies(&mut session, &["a", "restore", "/save"]);
        let first = replies(&mut session, &["", "a", "a"]);
        assert_eq!(session.input("/load").expects, Expects::Name);
        assert_eq!(replies(&mut session, &["", "a", "a"]), first);
        replies(&mut session, &["/undo"; 3]);
        assert_eq!(replies(&mut session, &["", "a", "a"]), first);
    }
}

#[test]
fn the_storys_undo_has_many_levels() {
    let source = r#"again: read_char 1 -> g1; je g1 117 ?back; save_undo -> sp; print_num sp; print ":"
        print_num g0; inc &g0; jump again; back: restore_undo -> sp; print_num sp; jump again"#;
    let lines = ["a", "a", "u", "u", "u", "/undo", "/undo", "u"];
    assert_eq!(replies(&mut start(5, source), &lines), "1:0|1:1|2:1|2:0|0|2:0|2:1|2:0");
}

#[test]
fn a_restart_is_a_new_game() {
    let mut session = play(counter(5, ""), &MemoryStorage::default());
    let first = session.input("a").text();
    let frame = session.input("x");
    assert_eq!((&*frame.text(), frame.jump), ("0", Some(Jump::Restart)));
    assert_eq!(session.input("a").text(), first);
}

#[test]
fn a_game_that_was_quit_is_resumed_from_before_that() {
    let storage = MemoryStorage::default();
    let on_shelf = |id| {
        let mut setup = setup(&storage);
        (setup.autosave, setup.attended) = (Some(GameId(id)), true);
        Session::new(engine_of(counter(3, "")), setup).unwrap()
    };
    let mut session = on_shelf(1);
    let number = session.input("a").text();
    replies(&mut session, &["quit", "yes"]);
    assert!(session.frame().ended() && session.store().is_none());
    let mut later = on_shelf(2);
    assert!(later.offer().is_some());
    later.answer_offer(true);
    assert_eq!((later.frame().text(), later.frame().expects), (number, Expects::Command));
}

#[test]
fn a_save_is_played_again_in_a_new_version() {
    let storage = MemoryStorage::default();
    let mut session = play(counter(5, ""), &storage);
    replies(&mut session, &["a", "save", "own", "a"]);
    let number: i16 = session.frame().text().parse().unwrap();
    replies(&mut session, &["/save", "restore", "own", "/save restored"]);
    let own = storage.read_file(&file("own")).unwrap();

    let mut later = play(counter(5, "read_char 1 -> g3; store &g0 1000"), &storage);
    let frame = later.input("/load");
    assert_eq!(frame.text(), (1000 + number).to_string());
    assert!(frame.notices.concat().contains("played again"));
    assert_eq!(storage.read_file(&file("own")).unwrap(), own);
    assert!(later.input("/load restored").error.as_ref().unwrap().contains("not known"));
}

#[test]
fn keys_and_ticks_follow_an_edit() {
    let source = |word: &str| {
        format!(
            "again: read_char 1 1 tick -> g1; print \"{word}\"; print_num g0; jump again; routine tick 0; inc &g0; rfalse"
        )
    };
    let mut setup = Setup::new(1);
    setup.follows_edits = true;
    let mut session = Session::new(engine(5, &source("old")), setup).unwrap();
    replies(&mut session, &["/timer", "/timer", "a", "/timer", "b"]);
    session.follow(&engine(5, &source("newer"))).unwrap();
    let paragraphs =
        session.transcript().exchanges().flat_map(|it| &it.items).filter_map(|it| it.paragraph());
    assert_eq!(koine_formatter::plain_text(paragraphs), "newer2\nnewer3");
}

#[test]
fn a_story_keeps_tables_under_names_of_its_own() {
    let storage = MemoryStorage::default();
    let source =
        "restore 256 4 name -> sp; print_num sp; print_num g1; inc &g1; save 256 4 name -> sp
        print_num sp; quit; name: bytes 6 47 72 105 46 68 65";
    let run = || Session::new(engine(5, source), setup(&storage)).unwrap().frame().text();
    assert_eq!([run(), run()], ["001", "411"]);
    assert_eq!(storage.files(), [GameFile::Data(SaveName::typed("hi").unwrap())]);
}

#[test]
fn the_storys_transcript_is_koines() {
    let mut session = play(counter(3, ""), &MemoryStorage::default());
    assert_eq!(session.input("t").expects, Expects::Name);
    let frame = session.input("/games/log.txt");
    assert_eq!(
        (&frame.request, frame.expects),
        (&Some(Request::Transcript("/games/log.txt".into())), Expects::Command)
    );
    assert_eq!(session.input("t").request, Some(Request::TranscriptOff));
    replies(&mut session, &["t", ""]);
    assert_eq!(session.input("a").expects, Expects::Command);
}

#[test]
fn the_stored_formats_still_open() {
    let mut storage = MemoryStorage::default();
    storage.write_file(&file("old"), include_bytes!("fixtures/counter.qzl")).unwrap();
    let mut session = play(counter(5, ""), &storage);
    assert_eq!(session.input("/load old").text(), "Saved 2233 41");
    let frame = session.restore(include_str!("fixtures/counter.save")).unwrap();
    assert_eq!((&*frame.text(), frame.notices.len()), ("Saved 2233 41", 0));
}

#[test]
fn a_name_means_the_later_save_of_either_kind() {
    let mut session = play(counter(5, ""), &MemoryStorage::default());
    replies(&mut session, &["/save a", "a"]);
    let second = session.frame().text();
    assert!(replies(&mut session, &["save", "a", "a", "/load a"]).ends_with(&format!(" {second}")));
    let third = session.input("a").text();
    assert!(
        replies(&mut session, &["/save a", "a", "restore", "a"]).ends_with(&format!("|{third}"))
    );
}

#[test]
fn a_story_with_the_same_checksum_is_told_apart() {
    let storage = MemoryStorage::default();
    replies(&mut play(counter(5, "store &g4 1; store &g5 2"), &storage), &["save", "a"]);
    let mut other = play(counter(5, "store &g4 2; store &g5 1"), &storage);
    assert!(other.input("/load a").error.as_ref().unwrap().contains("another story"));
}

#[test]
fn a_replay_passes_transcripts_and_loads_as_they_were() {
    let storage = MemoryStorage::default();
    let mut session = play(counter(5, ""), &storage);
    replies(
        &mut session,
        &["t", "one.txt", "t", "a", "t", "/save", "/load", "t", "two.txt", "a", "/save"],
    );
    let number = session.input("a").text();
    assert!(
        replies(&mut play(counter(5, "nop"), &storage), &["/load", "a"])
            .ends_with(&format!("|{number}"))
    );

    let undoing =
        "again: print_num g0; read_char 1 -> g1; je g1 117 ?back; save_undo -> g1; je g1 2 ?again
        inc &g0; jump again; back: restore_undo -> g1; jump again";
    let mut session = Session::new(engine(5, undoing), setup(&storage)).unwrap();
    assert_eq!(replies(&mut session, &["a", "/save", "/load", "u", "/save"]), "1||1|1|");
    let mut later = Session::new(engine(5, &format!("nop; {undoing}")), setup(&storage)).unwrap();
    assert_eq!(later.input("/load").text(), "1");
}
