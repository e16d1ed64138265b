//! The targets for Z-code.

// The tests' story, whose saves are their fixtures.
#[path = "../../dialects/zcode/tests/assembler.rs"]
pub mod assembler;
#[path = "../../dialects/zcode/tests/counter.rs"]
mod counter;

use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock};

use koine_core::{Engine, GameFile, SaveName, Session, Setup};
use koine_dialects::{Exit, Finished, Job, MemoryFiles, Options, Tools};
use koine_zcode::{Blorb, ZMachine};

use crate::show;

static COUNTER: LazyLock<Arc<ZMachine>> =
    LazyLock::new(|| machine(counter::counter(5, "")).expect("the story is whole"));

/// With a low limit, since most random code is an endless loop.
fn machine(code: Vec<u8>) -> Option<Arc<ZMachine>> {
    Some(Arc::new(ZMachine::new(code, &Default::default()).ok()?.with_step_limit(200_000)))
}

/// The bytes as a story file.
pub fn story(bytes: &[u8]) {
    let Some(machine) = machine(bytes.into()) else { return };
    machine.identity();
    if let Ok(session) = Session::new(machine, Setup::new(1)) {
        play(session);
    }
}

/// The bytes as the code of a sound story. The first chooses its version, and whether the code lies
/// in dynamic memory.
pub fn code(bytes: &[u8]) {
    let [choice, code @ ..] = bytes else { return };
    let source = String::from_iter(code.iter().map(|byte| format!(" {byte}")));
    let version = [3, 4, 5, 5, 5, 7, 8, 8][usize::from(choice % 8)];
    story(&assembler::assemble(version, &format!("bytes {source}"), *choice >= 224));
}

pub fn blorb(bytes: &[u8]) {
    _ = Blorb::parse(bytes);
    _ = koine_dialects::open(
        &["a.zblorb".into()],
        Arc::new(MemoryFiles::from_iter([("a.zblorb", bytes)])),
        &Options::default(),
    );
}

/// A pack of Z-code, with the names beside it.
pub fn pack(bytes: Vec<u8>) {
    let files = Arc::new(MemoryFiles::from_iter([("a.koine", bytes)]));
    _ = koine_dialects::open(&["a.koine".into()], files, &Options::default());
}

pub fn quetzal(bytes: &[u8]) {
    let (mut setup, name) = (Setup::new(1), SaveName::typed("theirs").expect("it is a name"));
    setup.storage.write_file(&GameFile::Save(name), bytes).expect("it is written to memory");
    let mut session = Session::new(COUNTER.clone(), setup).expect("the story starts");
    ["/load theirs", "restore", "theirs"].into_iter().for_each(|line| show(session.input(line)));
    play(session);
}

pub fn save(text: &str) {
    let mut session = Session::new(COUNTER.clone(), Setup::new(1)).expect("the story starts");
    if session.restore(text).is_ok() {
        play(session);
    }
}

/// A compiler that fails with these messages.
struct Compiler(Vec<u8>);

impl Tools for Compiler {
    fn run(&self, _: &Job<'_>) -> io::Result<Finished> {
        Ok(Finished { exit: Exit::Failure, printed: self.0.clone(), product: None })
    }

    fn data(&self, _: &str, _: &Path) -> Option<(PathBuf, Vec<u8>)> {
        None
    }
}

/// The bytes as an Inform source, as a file that it may include, and as what the compiler says.
pub fn source(bytes: &[u8]) {
    let mut options = Options::default();
    options.tools = Some(Arc::new(Compiler(bytes.into())));
    let files = Arc::new(MemoryFiles::from_iter([("a.inf", bytes), ("part.h", bytes)]));
    assert!(koine_dialects::open(&["a.inf".into()], files, &options).is_err());
}

/// Whatever a game has become, it can be saved and loaded.
fn play(mut session: Session) {
    show(session.frame());
    for line in ["take lamp, Tür", "/timer typed", "/key up", "save", "a", "/undo", "restore", "a"]
    {
        show(session.input(line));
        session.status();
    }
    let save = session.snapshot().expect("a game can be saved");
    show(session.restore(&save).expect("a new save loads"));
    show(session.input("north"));
}
