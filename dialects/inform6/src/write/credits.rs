//! A story's names in Inform source, for a conversion and a port alike.

use koine_common::{Credits, Written};
use koine_core::story::Presentation;

use crate::compile;

/// The IFID goes into the story file, as the Treaty of Babel asks. What else the source does not say
/// yet goes into comments.
pub fn add(written: &mut Written, story: &Presentation) {
    let mut credits = Credits::of(story);
    credits.names.title.take_if(|title| compile::title(&written.text).as_ref() == Some(title));
    if let Some(ifid) = credits.names.ifid.take() {
        let array = format!("Array UUID_ARRAY string \"{}\";", ifid.brand());
        written.text += &format!("\n{array} #Ifdef UUID_ARRAY; #Endif;\n");
    }
    let header = written.text.split_inclusive('\n').take_while(|line| line.starts_with("!%"));
    let offset = header.map(str::len).sum();
    credits.write(written, offset, "! ");
    // The compiler reads a comment's characters too, and has none past these.
    written.text = written.text.replace(|letter| letter > '\u{ffff}', "?");
}
