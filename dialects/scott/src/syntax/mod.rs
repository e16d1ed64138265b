//! A database and its words, apart from how they are read or run.

pub mod database;
pub mod names;
pub mod vocabulary;
