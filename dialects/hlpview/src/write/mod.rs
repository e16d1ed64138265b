//! Writing a story as a book.
//!
//! A story that was read from a book is written back page by page ([`own`]). Any other becomes a
//! [`gamebook`] whose links are its commands.

mod characters;
mod gamebook;
mod original;
mod own;
mod strings;
mod text;

use koine_common::{Loss, Writer, Written};
use koine_core::Story;

impl Writer for crate::Hlpview {
    fn comment_sign(&self) -> &'static str {
        "'"
    }

    fn write(&self, story: &Story) -> Result<Written, Loss> {
        let story = &*story.unfurnished();
        let is_book = story.library.name == crate::NAME;
        match is_book.then(|| own::write(story)).flatten() {
            Some(written) => Ok(written),
            None => gamebook::write(story),
        }
    }
}
