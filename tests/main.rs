//! End-to-end tests that drive the `koine` binary.

mod charsets;
mod checking;
mod console_files;
mod convert;
mod corpus;
#[cfg(unix)]
mod files;
mod inform;
mod maps;
mod naming;
mod packs;
mod playing;
mod publishing;
mod render;
mod saves;
mod scripts;
mod serve;
mod solving;
mod stories;
mod support;
#[cfg(unix)]
mod terminal;
mod tutorial;
mod zcode_files;
