//! Tests of the readers and writers, through stories that are held in memory.

mod convert;
mod german;
mod hlpview;
mod mac;
mod passes;
mod scott;
mod support;
mod tag;
