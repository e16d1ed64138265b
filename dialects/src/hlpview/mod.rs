//! HLPVIEW: gamebooks written as `DATA` in Petit Computer BASIC.
//!
//! Reading parses the whole program ([`basic`]), runs its set-up ([`settings`]), finds the pages
//! ([`book`]), and turns each string ([`escape`]) into rules ([`lower`]). A page is a place and a
//! flag a variable. The BASIC itself stays source ([`foreign`]), which [`procedures`] runs in play.
//! The console's own files are opened by [`ptc`].

mod basic;
mod book;
mod console;
mod escape;
mod foreign;
mod layout;
mod link;
mod lint;
mod lower;
mod procedures;
mod ptc;
mod read;
mod settings;
mod viewer;
mod write;

use std::path::PathBuf;
use std::sync::Arc;

use koine_core::story::Foreign;
use koine_core::{Extension, Story};

use crate::{Dialect, Loss, Options, Sources, Written};

const NAME: &str = "hlpview";

pub(crate) struct Hlpview;

impl Dialect for Hlpview {
    fn name(&self) -> &'static str {
        NAME
    }

    fn extensions(&self) -> &'static [&'static str] {
        &["prg", ptc::EXTENSION]
    }

    fn recognises(&self, opening: &str) -> bool {
        ptc::is_export(opening.as_bytes())
            || opening.lines().any(|line| {
                let (keyword, rest) = line.trim_start().split_at_checked(4).unwrap_or_default();
                keyword.eq_ignore_ascii_case("DATA") && rest.trim_start().starts_with('"')
            })
    }

    fn read(&self, paths: &[PathBuf], options: &Options, sources: &mut Sources<'_>) -> Story {
        read::read(paths, options, sources)
    }

    fn comment_sign(&self) -> Option<&'static str> {
        Some("'")
    }

    fn write(&self, story: &Story) -> Result<Written, Loss> {
        write::write(story)
    }

    fn link(&self, foreign: &Foreign) -> Option<Arc<dyn Extension>> {
        let is_ours = foreign.language == procedures::LANGUAGE;
        is_ours.then(|| Arc::new(procedures::Procedures::new(foreign)) as _)
    }
}
