//! The list of dialects.

use indexmap::IndexSet;
use koine_common::{Dialect, ForeignLanguage, Loader, Reader, TextLanguage, Writer};
use koine_core::Story;

use crate::Pack;

/// Every dialect. Where two recognise a file, the earlier one has it.
pub static DIALECTS: &[&dyn Dialect] = &[
    &koine_mac::Mac,
    &koine_hlpview::Hlpview,
    &koine_tag::Tag,
    &koine_scott::Scott,
    &koine_ron::Ron,
    &koine_zcode::ZCode,
    &koine_inform6::Inform6,
];

// What stories need in order to be played. It is no part of `DIALECTS`, so that a program which
// only opens packs, as the one in a published page does, is built without the readers.
static FURNISHERS: &[fn(&mut Story)] = &[koine_tag::furnish];
static FOREIGN_LANGUAGES: &[&dyn ForeignLanguage] = &[&koine_hlpview::Basic];

/// The dialect with this name.
pub fn dialect(name: &str) -> Option<&'static dyn Dialect> {
    DIALECTS.iter().copied().find(|dialect| dialect.name().eq_ignore_ascii_case(name))
}

/// The writer of the dialect with this name.
pub fn writer(name: &str) -> Option<&'static dyn Writer> {
    dialect(name)?.writer()
}

/// The dialects that stories can be read in.
pub fn readers() -> impl Iterator<Item = &'static dyn Reader> {
    DIALECTS.iter().filter_map(|dialect| dialect.reader())
}

/// The dialects whose stories are played without being read.
pub fn loaders() -> impl Iterator<Item = &'static dyn Loader> {
    DIALECTS.iter().filter_map(|dialect| dialect.loader())
}

/// The dialects that stories can be played in.
pub fn playable() -> impl Iterator<Item = &'static dyn Dialect> {
    DIALECTS.iter().copied().filter(|it| it.reader().is_some() || it.loader().is_some())
}

/// The dialects that stories can be written in.
pub fn writers() -> impl Iterator<Item = &'static dyn Writer> {
    DIALECTS.iter().filter_map(|dialect| dialect.writer())
}

/// The text commands of the first dialect that has any.
pub fn text_language() -> Option<&'static dyn TextLanguage> {
    readers().find_map(|reader| reader.text_language())
}

/// The language of the story's foreign source, if it has any and a dialect knows it.
pub fn foreign_language(story: &Story) -> Option<&'static dyn ForeignLanguage> {
    let name = &story.foreign.as_ref()?.language;
    FOREIGN_LANGUAGES.iter().copied().find(|it| it.name() == name)
}

/// Gives a story what its library adds only for play. See [`Story::furnish`].
pub fn furnish(story: &mut Story) {
    FURNISHERS.iter().for_each(|furnish| furnish(story));
}

/// What a name without an extension may stand for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Search {
    /// A story in any dialect, or a pack.
    Any,
    /// What the original MAC takes as a source.
    Source,
    /// What the original MAC takes as a compiled game.
    Compiled,
}

impl Search {
    /// The extensions to try, in order. There is at least one.
    ///
    /// MAC's come first, as in the original. Then come a pack's, each dialect's usual one in the
    /// order of [`DIALECTS`], and the rest.
    pub fn extensions(self) -> Vec<&'static str> {
        let (source, compiled) = koine_mac::Mac.extensions().split_at(1);
        match self {
            Search::Source => source.to_vec(),
            Search::Compiled => compiled.to_vec(),
            Search::Any => {
                let first = source.iter().chain(compiled).chain(&[Pack::EXTENSION]);
                let usual = playable().filter_map(|dialect| dialect.extensions().first());
                let all = playable().flat_map(|dialect| dialect.extensions());
                Vec::from_iter(IndexSet::<_>::from_iter(first.chain(usual).chain(all).copied()))
            }
        }
    }
}
