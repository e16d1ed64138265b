//! Tests of the formatter through its public interface.

mod composing;
mod german;
mod output;
mod properties;
mod support;
mod wrapping;
