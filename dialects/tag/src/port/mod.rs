//! Ports from and to TAG.
//!
//! `draft`, with `commands`, `things` and `texts`, takes TAG's library out of a story. `write`, with
//! `values` and `words`, puts a keyword story on top of it.

mod commands;
mod draft;
mod texts;
mod things;
mod values;
mod words;
mod write;

pub(crate) use draft::draft;
