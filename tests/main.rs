//! End-to-end tests that drive the `koine` binary.

mod render;
mod support;
