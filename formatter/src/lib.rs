//! Paragraphs, line breaking and German inflection.
//!
//! A [`Composer`] turns text and [`Control`]s into unwrapped [`Paragraph`]s. Wrapping comes last,
//! when a [`Layout`] writes them at the reader's width.
//!
//! ```
//! use koine_formatter::{Composer, Control, Format, Layout};
//!
//! let mut composer = Composer::new(&Format::default());
//! composer.text("a)");
//! composer.control(Control::Hang(4));
//! composer.text("Das Donau\u{ad}dampf\u{ad}schiff legt ab.");
//!
//! let layout = Layout { width: Some(16), link_numbers: false };
//! let mut page = String::new();
//! for paragraph in composer.finish() {
//!     layout.write_plain(&paragraph, &mut page);
//! }
//! assert_eq!(page, "a)  Das Donau-\n    dampfschiff\n    legt ab.\n");
//! ```

mod breaks;
mod cells;
mod composer;
mod format;
pub mod german;
mod html;
mod layout;
mod numeral;
mod paragraph;
mod quotes;
mod stream;
mod wrap;

pub use cells::width;
pub use composer::Composer;
pub use format::{Colour, Control, Format, Look};
pub use html::{escape_markup, write_html};
pub use layout::{Layout, Line};
pub use numeral::Numeral;
pub use paragraph::{Paragraph, Run, plain_text};

/// Invisible, but shown as a hyphen where a line breaks at it.
pub const SOFT_HYPHEN: char = '\u{ad}';

/// A space at which no line breaks.
pub const PROTECTED_SPACE: char = '\u{a0}';
