//! The story model and the machine that runs it.
