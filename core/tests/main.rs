//! Tests of the core, on stories that are built by hand.

mod engine;
mod model;
mod rules;
mod saves;
mod session;
mod shelf;
mod support;
