//! End-to-end tests that drive the `koine` binary.

mod convert;
mod checking;
mod corpus;
mod maps;
mod playing;
mod render;
mod scripts;
mod stories;
mod support;
#[cfg(unix)]
mod terminal;
