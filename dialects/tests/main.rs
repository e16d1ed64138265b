//! Tests of the readers and writers, through stories that are held in memory.

mod blorb;
mod compiling;
mod convert;
mod front_door;
mod german;
mod growth;
mod hlpview;
mod interpreters;
mod languages;
mod mac;
mod naming;
mod passes;
mod port;
mod ranges;
mod scott;
mod solving;
mod support;
mod tag;
mod typing;
