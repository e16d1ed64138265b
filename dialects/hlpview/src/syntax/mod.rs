//! The console's characters and a page's escapes, for the reader, the writer and the extension alike.

pub mod console;
pub mod escape;
pub mod link;
