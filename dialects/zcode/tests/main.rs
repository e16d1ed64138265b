//! Tests of the Z-machine, on programs that are assembled here, so that they need no compiler.

mod assembler;
mod bad_files;
mod counter;
mod input;
mod instructions;
mod saves;
mod screen;
mod support;
mod translation;
