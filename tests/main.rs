//! End-to-end tests that drive the `koine` binary.

mod convert;
mod render;
mod support;
#[cfg(unix)]
mod terminal;
