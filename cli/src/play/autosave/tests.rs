use koine_formatter::plain_text;
use tempfile::TempDir;

use super::*;
use crate::args::StoryArgs;
use crate::load::{Loaded, load};

const STORY: &str = "@eng.adh
[System]
StartLocation=1
[Locations]
#1,Hall,,0,2
A hall.
#2,Yard,,0,3,1
A yard.
#3,Pit,,0
A pit.
[Events]
if at 3
then quit
";

struct Fixture {
    folder: TempDir,
    loaded: Loaded,
}

impl Fixture {
    fn new() -> Fixture {
        let folder = TempDir::new().unwrap();
        let story = folder.path().join("a.adv");
        fs::write(&story, STORY).unwrap();
        let loaded = load(&StoryArgs { paths: vec![story], ..StoryArgs::default() }).unwrap();
        Fixture { folder, loaded }
    }

    fn path(&self) -> PathBuf {
        self.folder.path().join("saves/a.autosave")
    }

    fn start(&self) -> (Autosave, Session) {
        let session = Session::new(self.loaded.machine.clone(), Setup::new(1)).unwrap();
        (Autosave::at(Ok(self.path())), session)
    }

    /// Plays a new game, and returns the autosave's messages.
    fn play(&self, lines: &[&str]) -> Vec<String> {
        let (mut autosave, mut session) = self.start();
        autosave.record(None, &session);
        let mut messages = Vec::from_iter(autosave.flush());
        for line in lines {
            session.input(line);
            autosave.record(Some(line), &session);
            messages.extend(autosave.flush());
        }
        messages
    }

    /// The place that is resumed, and the transcript before it.
    fn resume(&self) -> Result<Option<(String, Vec<Entry>)>, String> {
        let (mut autosave, mut session) = self.start();
        let Some(offer) = autosave.offer(&self.loaded.machine)? else { return Ok(None) };
        let transcript = autosave.resume(offer, &mut session)?;
        Ok(Some((session.place().into(), transcript)))
    }

    fn place(&self) -> Option<String> {
        self.resume().unwrap().map(|(place, _)| place)
    }

    fn store(&self, content: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path().parent().unwrap()).unwrap();
        fs::write(self.path(), content).unwrap();
    }
}

/// After one game for each list of lines, this place is on offer.
#[track_caller]
fn check(games: &[&[&str]], expected: Option<&str>) {
    let fixture = Fixture::new();
    games.iter().for_each(|lines| assert_eq!(fixture.play(lines), [""; 0]));
    assert_eq!(fixture.place().as_deref(), expected);
}

#[test]
fn the_last_turn_is_on_offer() {
    check(&[&[]], None);
    check(&[&["n"]], Some("2"));
    check(&[&["n", "/undo"]], Some("1"));
    check(&[&["n", "/quit"]], Some("2"));
}

#[test]
fn a_new_game_replaces_the_old_one_only_with_a_move() {
    check(&[&["n"], &["", "/help", "/quit"]], Some("2"));
    check(&[&["n"], &["quit", "y", "n", "n"]], Some("2"));
    check(&[&["n"], &["wait"]], Some("1"));
}

#[test]
fn a_finished_game_is_not_on_offer() {
    check(&[&["n", "n"]], None);
    check(&[&["n", "n", "/undo"]], Some("2"));
}

#[test]
fn a_dialogue_is_not_resumed() {
    let fixture = Fixture::new();
    fixture.play(&["n", "quit", "y", "n", "n"]);
    let (_, transcript) = fixture.resume().unwrap().unwrap();
    assert_eq!(transcript.last(), Some(&Entry::Input("n".into())));
    assert!(!transcript.contains(&Entry::Input("quit".into())));
}

#[test]
fn the_transcript_stays_small() {
    let fixture = Fixture::new();
    let (mut autosave, mut session) = fixture.start();
    let tune = Entry::Story(Item::Music(Some("3".into())));
    autosave.push(tune.clone());
    for _ in 0..1000 {
        session.input("look");
        autosave.record(Some("look"), &session);
    }
    assert_eq!(autosave.flush(), None);
    assert!(fs::metadata(fixture.path()).unwrap().len() < 2 * TAIL_BYTES as u64);
    assert_eq!(fixture.resume().unwrap().unwrap().1[0], tune);
}

#[test]
fn format_1_is_read() {
    let fixture = Fixture::new();
    fixture.store(include_str!("format-1.ron"));
    let (place, transcript) = fixture.resume().unwrap().unwrap();
    let paragraphs = transcript.iter().filter_map(|entry| match entry {
        Entry::Story(item) => item.paragraph(),
        _ => None,
    });
    assert_eq!(place, "2");
    assert!(plain_text(paragraphs).starts_with("\nA hall."));
}

#[test]
fn what_cannot_be_resumed_is_set_aside() {
    let (fixture, good) = (Fixture::new(), include_str!("format-1.ron"));
    let cases = [
        (good.as_bytes()[..good.len() / 2].to_vec(), "damaged at line"),
        (Vec::new(), "damaged"),
        (vec![0xff, 0], "damaged"),
        (good.replacen("version: 1", "version: 2", 1).into(), "format 2"),
        (good.replace(r#"place: \"2\""#, r#"place: \"9\""#).into(), "no place `9`"),
        (good.replace("A hall.", "\\u{1b}[2J").into(), "damaged at line"),
    ];
    for (number, (content, cause)) in (1..).zip(cases) {
        fixture.store(&content);
        let aside = fixture.path().with_added_extension(format!("damaged-{number}"));
        let message = fixture.resume().unwrap_err();
        assert!(message.contains(cause) && message.contains(aside.to_str().unwrap()), "{message}");
        assert_eq!(fs::read(aside).unwrap(), content);
        assert_eq!(fixture.place(), None);
    }
}

#[test]
fn a_failure_is_told_once() {
    let fixture = Fixture::new();
    fs::write(fixture.folder.path().join("saves"), "not a folder").unwrap();
    let messages = fixture.play(&["n", "s", "n"]);
    assert!(matches!(&messages[..], [only] if only.contains("cannot be saved automatically")));
}
