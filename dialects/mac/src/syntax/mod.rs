//! MAC as its source has it, for the reader and the writer alike.

pub mod game;
pub mod headers;
pub mod names;
pub mod vocabulary;
