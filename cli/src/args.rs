//! The command line. Each command's own flags are beside its code.

use std::path::PathBuf;
use std::sync::Arc;

use clap::builder::{PathBufValueParser, PossibleValue, PossibleValuesParser, TypedValueParser};
use clap::{ArgAction, Args, Parser, Subcommand};
use koine_dialects::{
    Charset, DIALECTS, Dialect, Options, Search, Writer, loaders, readers, writers,
};

use crate::report;
use crate::tools::Installed;

const ABOUT: &str = "Plays, checks, solves and converts interactive fiction";

#[derive(Parser)]
#[command(
    name = "koine",
    about = ABOUT,
    long_about = long_about(),
    version,
    disable_version_flag = true,
    args_conflicts_with_subcommands = true
)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Option<Command>,
    #[command(flatten)]
    pub play: crate::play::Args,
    /// Print the version
    #[arg(short = 'v', short_alias = 'V', long, action = ArgAction::Version)]
    version: (),
}

#[derive(Subcommand)]
pub enum Command {
    /// Play a story
    Play(crate::play::Args),
    /// List a story's errors and likely mistakes
    Check(crate::check::Args),
    /// Set a text with German text commands as plain text, ANSI or HTML
    Render(crate::render::Args),
    /// Draw the places and the ways between them
    Map(crate::map::Args),
    /// Find a story's endings, dead ends and unreachable parts
    Solve(crate::solve::Args),
    /// Run test scripts in the RegTest format
    Test(crate::regtest::Args),
    /// Write a story in another language
    Convert(crate::convert::Args),
    /// Play a story in the browser, and reload it when its files change
    Serve(crate::serve::Args),
    /// Put a story with its pictures and music into one file, which needs no compiler
    Pack(crate::pack::Args),
    /// Write a story as one web page, which plays in any browser without Koine
    Publish(crate::publish::Args),
    /// Print a completion script for a shell
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
}

/// What every command that reads a story takes.
#[derive(Args, Clone, Default)]
pub struct StoryArgs {
    #[arg(value_name = "STORY", value_hint = clap::ValueHint::FilePath, help = story_help())]
    pub paths: Vec<PathBuf>,
    /// The story's language, if its file does not tell
    #[arg(long, value_parser = reader_parser(), help_heading = READING)]
    pub dialect: Option<&'static dyn Dialect>,
    /// The character set of files that are not Unicode, if not the dialect's own
    #[arg(long, value_name = "CHARSET", help_heading = READING)]
    pub encoding: Option<Charset>,
    /// MAC: a file that maps a game's words for conditions and operations onto Koine's
    #[arg(long, value_name = "FILE", help_heading = READING)]
    pub keywords: Option<PathBuf>,
    /// MAC: a second `if` means `or`, and `{` means `{/`, as before version 2.3
    #[arg(long, help_heading = READING)]
    pub old_rules: bool,
    /// Begin in this place
    #[arg(long, value_name = "PLACE", help_heading = READING)]
    pub start: Option<String>,
    /// Let the story read this folder as well as its own, and a compiler look there for included files; may be repeated
    #[arg(long, value_name = "DIR", value_hint = clap::ValueHint::DirPath, value_parser = folder_parser(), help_heading = READING)]
    pub allow: Vec<PathBuf>,
    /// Whether the comments are wanted too.
    #[arg(skip)]
    pub comments: bool,
    /// Whether only a story with rules will do.
    #[arg(skip)]
    pub needs_rules: bool,
}

const READING: &str = "Reading the story";

fn long_about() -> String {
    format!(
        "{ABOUT}.\n\nIt reads {}, and writes {}. It also plays {}, \
        but cannot solve, map or convert those.\n\n\
        `koine STORY` means `koine play STORY`. With no story, the built-in game is played.",
        report::list(readers().map(|dialect| dialect.name()), "and"),
        report::list(writers().map(|dialect| dialect.name()), "and"),
        report::list(loaders().map(|loader| loader.kind()), "and"),
    )
}

fn story_help() -> String {
    format!(
        "The story's file, or a book's files in order. A bare NAME finds the first of {}",
        extensions(Search::Any)
    )
}

/// The extensions of a search, as a sentence lists them.
pub fn extensions(search: Search) -> String {
    report::list(search.extensions().iter().map(|extension| format!(".{extension}")), "or")
}

/// Accepts a dialect's name. Help and completions list only those that are `offered`, and the
/// others are let through so that the user can be told why they will not do.
fn dialect_parser(
    offered: fn(&dyn Dialect) -> bool,
) -> impl TypedValueParser<Value = &'static dyn Dialect> {
    let value =
        |&dialect: &&dyn Dialect| PossibleValue::new(dialect.name()).hide(!offered(dialect));
    PossibleValuesParser::new(DIALECTS.iter().map(value))
        .try_map(|name| koine_dialects::dialect(&name).ok_or("no such dialect"))
}

fn folder_parser() -> impl TypedValueParser<Value = PathBuf> {
    PathBufValueParser::new()
        .try_map(|it| it.is_dir().then_some(it).ok_or("there is no such folder"))
}

fn reader_parser() -> impl TypedValueParser<Value = &'static dyn Dialect> {
    dialect_parser(|dialect| dialect.reader().is_some() || dialect.loader().is_some())
}

pub fn writer_parser() -> impl TypedValueParser<Value = &'static dyn Writer> {
    dialect_parser(|dialect| dialect.writer().is_some()).try_map(|dialect| {
        let names = || report::list(writers().map(|dialect| dialect.name()), "or");
        dialect
            .writer()
            .ok_or_else(|| format!("Koine reads it, but does not write it; choose {}", names()))
    })
}

impl StoryArgs {
    pub fn options(&self) -> Options {
        let mut options = Options::default();
        options.dialect = self.dialect;
        options.charset = self.encoding;
        options.keywords.clone_from(&self.keywords);
        options.old_rules = self.old_rules;
        options.comments = self.comments;
        options.needs_rules = self.needs_rules;
        options.folders.clone_from(&self.allow);
        options.tools = Some(Arc::new(Installed::default()));
        options.start.clone_from(&self.start);
        options
    }
}
