//! Tests of the core, on stories that are built by hand.

mod model;
mod rules;
mod saves;
mod session;
mod shelf;
mod support;
