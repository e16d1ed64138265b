//! Tests of the readers and writers, through stories that are held in memory.

mod support;
mod tag;
