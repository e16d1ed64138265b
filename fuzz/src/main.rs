//! Feeds arbitrary bytes to one of the things that read users' files, and plays what they accept.
//! `KOINE_FUZZ` chooses which; `run` beside this crate sets it.

#![no_main]

// The binary has no library to depend on, and only its parser is used here.
#[allow(dead_code)]
#[path = "../../cli/src/regtest"]
mod regtest {
    mod action;
    mod check;
    mod expression;
    mod mistake;
    pub mod script;
}

mod page;
mod zcode;

use std::io::Write;
use std::sync::{Arc, LazyLock};

use koine_core::{Frame, GameId, Key, Machine, Session, Setup};
use koine_dialects::german::{Article, Case, Gender, Noun};
use koine_dialects::{Assets, Bindings, Files, MemoryFiles, Options, Pack, Template};
use koine_formatter::Layout;
use zcode::assembler;

static TARGET: LazyLock<String> = LazyLock::new(|| std::env::var("KOINE_FUZZ").unwrap_or_default());

/// The stories whose saves are loaded.
static SAVED: LazyLock<[Arc<Machine>; 2]> = LazyLock::new(|| {
    let mac = read("mac", include_bytes!("../../corpus/caffe/caffe.adv"));
    let book = read(
        "hlpview",
        &with_procedure(b"DIM A$[3]: N = N + 1: A$[1] = A$[1] + STR$(N): R$ = \"#\" + A$[1]"),
    );
    [mac, book].map(|machine| machine.expect("the story has no errors"))
});

/// A story for each grammar and language.
static TYPED: LazyLock<[Arc<Machine>; 4]> = LazyLock::new(|| {
    [
        read("mac", include_bytes!("../../corpus/moon/moon.adv")),
        read("mac", include_bytes!("../../corpus/caffe/caffe.adv")),
        read("tag", include_bytes!("../../corpus/mitternacht/mitternacht.adv")),
        read("scott", include_bytes!("../../corpus/millpond/millpond.dat")),
    ]
    .map(|machine| machine.expect("the story has no errors"))
});

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| match TARGET.as_str() {
    dialect @ ("mac" | "hlpview" | "tag" | "scott" | "ron") =>
        read(dialect, bytes).into_iter().for_each(start),
    "basic" => read("hlpview", &with_procedure(bytes)).into_iter().for_each(start),
    "ptc" => from_console(bytes).into_iter().flatten().for_each(start),
    "pack" => {
        [bytes, &as_pack(1, bytes)].into_iter().filter_map(unpack).for_each(start);
        zcode::pack(as_pack(2, bytes));
    }
    "typing" => TYPED.iter().for_each(|machine| type_in(machine, &String::from_utf8_lossy(bytes))),
    "text" => render(&String::from_utf8_lossy(bytes)),
    "script" => _ = regtest::script::parse(&String::from_utf8_lossy(bytes)),
    "save" => SAVED.iter().for_each(|machine| load(machine, &String::from_utf8_lossy(bytes))),
    "autosave" => SAVED.iter().for_each(|machine| resume(machine, &String::from_utf8_lossy(bytes))),
    "page" => page::requests(&SAVED[0], &String::from_utf8_lossy(bytes)),
    "zcode" => zcode::story(bytes),
    "opcodes" => zcode::code(bytes),
    "blorb" => zcode::blorb(bytes),
    "quetzal" => zcode::quetzal(bytes),
    "inform" => zcode::source(bytes),
    "zsave" => zcode::save(&String::from_utf8_lossy(bytes)),
    other => panic!("KOINE_FUZZ is `{other}`, which is no target"),
});

fn with_procedure(code: &[u8]) -> Vec<u8> {
    [b"@A\nDATA \"a\\P[@P:1,2]b\\L[@A]again\",\"\"\n@P\n", code, b"\nRETURN\n"].concat()
}

/// The bytes as a book, and as a file beside one. A resource needs no header, so the checksum does
/// not keep the fuzzer out.
fn from_console(bytes: &[u8]) -> [Option<Arc<Machine>>; 2] {
    let book = &b"@A\nDATA \"\\I[MAP]\\L[@A]again\",\"\"\n"[..];
    // A picture is longer than the fuzzer's inputs.
    let filled = [bytes, &[0; 256 * 192]].concat();
    let beside = MemoryFiles::from_iter([("story", book), ("MAP.PTC", &filled)]);
    [read("hlpview", bytes), read_among("hlpview", "story", beside)]
}

/// The bytes as what a pack holds, so that gzip's checksum does not keep the fuzzer out.
fn as_pack(format: u8, entries: &[u8]) -> Vec<u8> {
    let header = [&b"Koine story\x1a"[..], &[format]].concat();
    let mut stream = flate2::write::GzEncoder::new(header, flate2::Compression::none());
    stream.write_all(entries).and_then(|()| stream.finish()).expect("it is written to memory")
}

/// Whatever opens is packed again, and that must open too.
fn unpack(bytes: &[u8]) -> Option<Arc<Machine>> {
    let pack = Pack::decode(bytes).ok()?;
    let machine = read_among("ron", Pack::STORY, pack.clone())?;
    if let Ok(again) = Pack::encode(machine.story(), Assets::new(&pack, Pack::STORY.as_ref())) {
        Pack::decode(&again.bytes).expect("a new pack opens");
    }
    Some(machine)
}

fn read(dialect: &str, bytes: &[u8]) -> Option<Arc<Machine>> {
    read_among(dialect, "story", MemoryFiles::from_iter([("story", bytes)]))
}

fn read_among(dialect: &str, main: &str, files: impl Files + 'static) -> Option<Arc<Machine>> {
    let mut options = Options::default();
    (options.dialect, options.lint) = (koine_dialects::dialect(dialect), true);
    koine_dialects::open(&[main.into()], Arc::new(files), &options).ok()?.machine().cloned()
}

fn start(machine: Arc<Machine>) {
    if let Ok(session) = Session::new(machine.clone(), Setup::new(1)) {
        play(session, &machine);
    }
}

/// Follows links, and tries the last verbs on the first things.
fn play(mut session: Session, machine: &Machine) {
    let story = machine.story();
    let words = story.words.values().filter_map(|word| word.spellings.first());
    let things = story.things.values().filter_map(|thing| Some(&thing.vocabulary.nouns.first()?.0));
    let mut nouns = things.chain(words).cycle().map(String::as_str);
    let verbs = story.verbs.values().rev().take(8).filter_map(|verb| verb.spellings.first());
    let commands: Vec<_> =
        verbs.map(|verb| format!("{verb} {}", nouns.next().unwrap_or(""))).collect();
    for line in ["1", "2", "back", "n", "/save"]
        .into_iter()
        .chain(commands.iter().map(String::as_str))
        .chain(["/load", "/undo"])
    {
        let frame = session.input(line);
        show(frame);
        // A turn that runs into a limit is slow, and once is enough.
        if frame.error.as_ref().is_some_and(|error| error.contains("limit")) {
            return;
        }
    }
    session.status();
    session.view();
}

fn type_in(machine: &Arc<Machine>, lines: &str) {
    let mut session = Session::new(machine.clone(), Setup::new(1)).expect("the story starts");
    lines.lines().for_each(|line| show(session.input(line)));
}

fn show(frame: &Frame) {
    let (layout, mut out) = (Layout { width: Some(20), link_numbers: true }, String::new());
    frame
        .items
        .iter()
        .filter_map(|item| item.paragraph())
        .for_each(|text| layout.write_plain(text, &mut out));
    assert!(!out.contains(|c: char| c.is_control() && c != '\n'), "{out:?}");
}

fn render(text: &str) {
    let ball = Noun::new("rot^ Ball", Gender::Masculine, Default::default());
    let bindings = Bindings::new().noun("Ball", ball.clone()).number("Z", 21).list([ball]);
    if let Ok(template) = Template::parse(text) {
        let _ = template.render(&bindings);
    }
    let _ = koine_dialects::render_request(text);
    let noun = Noun::new(text, Gender::Masculine, Default::default()).with_plural(text);
    let _ = (noun.phrase(Article::Definite, Case::Genitive), noun.counted(2, Case::Dative));
}

fn load(machine: &Arc<Machine>, save: &str) {
    let mut session = Session::new(machine.clone(), Setup::new(1)).expect("the story starts");
    session.load_file("save", save.as_bytes());
    if session.restore(save).is_ok() {
        play(session, machine);
    }
}

/// The text as an autosave of either format, and as the earlier part of its transcript.
fn resume(machine: &Arc<Machine>, text: &str) {
    let (mut setup, id) = (Setup::new(1), GameId(1));
    for key in [Key::Autosave(GameId::FORMAT_1), Key::Autosave(id), Key::Transcript(id)] {
        setup.storage.write(&key, text).expect("it is written to memory");
    }
    (setup.autosave, setup.attended) = (Some(GameId(2)), true);
    let mut session = Session::new(machine.clone(), setup).expect("the story starts");
    session.answer_offer(true);
    session.input("/resume 1");
    session.store();
    play(session, machine);
}
