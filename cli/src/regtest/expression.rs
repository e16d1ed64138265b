//! Regular expressions as RegTest's scripts write them, which is as Python does.

use std::sync::{Arc, mpsc};
use std::thread;
use std::time::Duration;

use fancy_regex::{Error, Regex, RegexBuilder, RuntimeError};

use super::mistake::Mistake;

/// How often a search may backtrack on one line, so that a runaway expression ends.
const MOST_BACKTRACKS: usize = 1_000_000;
/// An expression can also run away without backtracking.
const LONGEST_SEARCH: Duration = Duration::from_secs(5);

pub struct Expression(Arc<Regex>);

/// Why a search was given up.
#[derive(Debug, thiserror::Error)]
pub enum GivenUp {
    #[error("it backtracked more often than the limit of a million times")]
    Backtracking,
    #[error("it had no result within the limit of {} seconds", .0.as_secs())]
    Late(Duration),
    #[error(transparent)]
    Regex(Box<Error>),
    #[error(transparent)]
    NoThread(#[from] std::io::Error),
}

impl Expression {
    pub fn new(source: &str) -> Result<Expression, Mistake> {
        let built = RegexBuilder::new(&translate(source)).backtrack_limit(MOST_BACKTRACKS).build();
        built.map(|regex| Expression(Arc::new(regex))).map_err(|error| match error {
            // The position would be one in the translation.
            Error::ParseError(_, cause) => Mistake::Syntax(cause),
            other => Mistake::Expression(other.into()),
        })
    }

    /// Counts the matches, line by line, and stops at `enough`.
    pub fn count(&self, text: &str, enough: usize) -> Result<usize, GivenUp> {
        self.count_within(text, enough, LONGEST_SEARCH)
    }

    /// A search cannot be interrupted, so one that is late is left to its thread.
    fn count_within(&self, text: &str, enough: usize, time: Duration) -> Result<usize, GivenUp> {
        let (regex, text) = (Arc::clone(&self.0), text.to_owned());
        let (sender, receiver) = mpsc::channel();
        let search = move || {
            let mut matches = text.lines().flat_map(|line| regex.find_iter(line)).take(enough);
            _ = sender.send(matches.try_fold(0, |count, found| found.map(|_| count + 1)));
        };
        thread::Builder::new().spawn(search)?;
        match receiver.recv_timeout(time) {
            Ok(Ok(count)) => Ok(count),
            Ok(Err(Error::RuntimeError(RuntimeError::BacktrackLimitExceeded))) => {
                Err(GivenUp::Backtracking)
            }
            Ok(Err(other)) => Err(GivenUp::Regex(other.into())),
            Err(_) => Err(GivenUp::Late(time)),
        }
    }
}

/// Escapes what is plain text to Python and would be syntax to the library.
fn translate(source: &str) -> String {
    let (mut out, mut rest) = (String::new(), source);
    // Where the members of the open `[…]` begin in `out`.
    let mut members = None;
    while let Some(next) = rest.chars().next() {
        let mut length = next.len_utf8();
        match (next, members) {
            ('\\', _) => {
                length += rest[1..].chars().next().map_or(0, char::len_utf8);
                let escape = &rest[..length];
                out += if matches!(escape, "\\<" | "\\>") { &escape[1..] } else { escape };
            }
            ('[', None) => {
                length += usize::from(rest.starts_with("[^"));
                out += &rest[..length];
                members = Some(out.len());
            }
            ('[', Some(_)) if let Some(class) = named_class(rest) => {
                length = class.len();
                out += class;
            }
            (']', Some(start)) if out.len() > start => {
                out.push(']');
                members = None;
            }
            // Of two dashes, one is a member and the other makes a range.
            ('-', Some(start))
                if out.len() == start || out.ends_with('-') && !out.ends_with("\\-") =>
            {
                out += "\\-";
            }
            ('[' | ']' | '&' | '~', Some(_)) => out.extend(['\\', next]),
            _ => out.push(next),
        }
        rest = &rest[length..];
    }
    out
}

/// A class such as `[:alpha:]` at the start of the text. Python would take it for its letters,
/// which no author means.
fn named_class(text: &str) -> Option<&str> {
    let after = text.strip_prefix("[:")?.trim_start_matches(|c: char| c.is_ascii_lowercase());
    after.strip_prefix(":]").map(|rest| &text[..text.len() - rest.len()])
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Python's `re.search` gives these verdicts too.
    #[test]
    fn it_reads_pythons_syntax() {
        for (source, matching, other) in [
            (r"\bÖl\b", "das Öl da", "Ölig"),
            (r"citt\w$", "città", "citt!"),
            (r"(?i)ÖL", "öl", "ol"),
            (r"\d", "٣", "x"),
            (r"der(?!x)", "der", "derx"),
            (r"(?<=a )b(?=c)", "a bc", "bc"),
            (r"(\w)\1", "aab", "aba"),
            (r"(?P<x>\w) (?P=x)", "a a", "a b"),
            (r"\Aa{,2}\Z", "aa", "aaa"),
            (r"\<b\>", "<b>", "b"),
            (r"[[]1[]]", "[1]", "1"),
            (r"[^][]", "[a]", "[]"),
            (r"[a&&b]", "&", "c"),
            (r"[~~]", "~", "c"),
            (r"[--/]", ".", "c"),
            (r"[+--]", ",", "."),
            (r"[-a]", "-", "."),
            (r"{x} a{", "{x} a{", "x a"),
            (r"\'\/\ \-\ä(?#note)", "'/ -ä", "ä"),
        ] {
            let expression = Expression::new(source).unwrap();
            assert_eq!(expression.count(matching, 1).unwrap(), 1, "{source}");
            assert_eq!(expression.count(other, 1).unwrap(), 0, "{source}");
        }
    }

    #[test]
    fn a_search_that_never_backtracks_is_given_up_too() {
        let endless = Expression::new(r"(a*+){99999999}\1x").unwrap();
        let outcome = endless.count_within(&"a".repeat(30_000), 1, Duration::from_millis(50));
        assert!(matches!(outcome, Err(GivenUp::Late(_))));
    }

    #[test]
    fn a_named_class_stays_one() {
        assert_eq!(Expression::new("[[:digit:]x]").unwrap().count("1:x]d", 9).unwrap(), 2);
    }
}
