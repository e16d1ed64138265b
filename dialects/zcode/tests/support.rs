//! Starting the programs of the tests.

use std::sync::Arc;

use koine_core::{Engine, Session, Setup};
use koine_zcode::ZMachine;

use crate::assembler::assemble;

pub const VERSIONS: [u8; 5] = [3, 4, 5, 7, 8];

/// With a low limit, so that a runaway turn is soon over.
pub fn engine_of(code: Vec<u8>) -> Arc<dyn Engine> {
    Arc::new(ZMachine::new(code, &Default::default()).unwrap().with_step_limit(5_000_000))
}

pub fn engine(version: u8, source: &str) -> Arc<dyn Engine> {
    engine_of(assemble(version, source, false))
}

pub fn start(version: u8, source: &str) -> Session {
    Session::new(engine(version, source), Setup::new(1)).unwrap()
}

/// What a program prints before its first input.
pub fn printed(version: u8, source: &str) -> String {
    start(version, source).frame().text()
}

/// The replies to these lines, parted by `|`.
pub fn replies(session: &mut Session, lines: &[&str]) -> String {
    Vec::from_iter(lines.iter().map(|line| session.input(line).text())).join("|")
}

/// The instruction that reads a line into the buffers, in this version.
pub fn read(version: u8) -> &'static str {
    if version < 5 { "read text parse" } else { "storeb text 1 0; read text parse -> g15" }
}
