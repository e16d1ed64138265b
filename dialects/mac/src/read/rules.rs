//! `[Events]` and `[Actions]`: how lines make up rules and blocks.

use std::collections::VecDeque;

use koine_common::{Options, Sources};
use koine_core::limits;
use koine_core::story::{Grouping, Span};

use super::GameReader;
use super::keywords::Keywords;
use super::line::{Line, Token};
use crate::syntax::game::{Body, HIGHEST, Link, Rule, Test, USUAL_DEPTH};
use crate::syntax::vocabulary::{Marker, Role};

/// A block whose end has not come yet.
struct OpenBlock {
    at: Span,
    grouping: Grouping,
    tests: Vec<Test>,
    /// The rules before it, in the block around it.
    outer: Vec<Rule>,
}

#[derive(Default)]
struct Builder {
    open: Vec<OpenBlock>,
    rules: Vec<Rule>,
    /// The lines of conditions that no line of operations or block has followed yet.
    tests: Vec<Test>,
    /// How often their links switch between `and` and `or`. Each switch nests the condition deeper.
    alternations: usize,
}

impl GameReader<'_, '_> {
    pub(super) fn rules<'a>(
        &mut self,
        lines: &[Line<'a>],
        keywords: &mut Keywords<'a>,
        options: &Options,
    ) -> Vec<Rule> {
        if let Some(extra) = lines.get(HIGHEST as usize) {
            self.past_limit(extra.at, format!("{HIGHEST} lines in a section"));
        }
        let mut builder = Builder::default();
        let mut tokens = VecDeque::new();
        for &line in lines {
            let at = line.at;
            tokens.clear();
            tokens.extend(line.tokens());
            let mut marker = take_marker(&mut tokens, keywords);
            if marker == Some(Marker::Then) {
                marker = take_marker(&mut tokens, keywords);
            }
            match marker {
                Some(Marker::Test(link)) => {
                    let terms = self.terms(&mut tokens, Role::Condition, keywords);
                    builder.test(Test { at, link, terms }, options, self.sources);
                }
                Some(Marker::Open(_)) if builder.open.len() >= limits::NESTING => {
                    self.sources
                        .error(at, "blocks are nested deeper than the limit of 64")
                        .hint("is a `}` missing above?");
                    return Vec::new();
                }
                Some(Marker::Open(grouping)) => {
                    if builder.open.len() == USUAL_DEPTH {
                        self.past_limit(at, format!("{USUAL_DEPTH} blocks inside each other"));
                    }
                    let is_old = options.old_rules && grouping == Grouping::All;
                    builder.open(at, if is_old { Grouping::Claim } else { grouping });
                }
                Some(Marker::Close) => builder.close(at, self.sources),
                _ => {
                    let body = Body::Line(self.terms(&mut tokens, Role::Operation, keywords));
                    let tests = std::mem::take(&mut builder.tests);
                    builder.rules.push(Rule { tests, at, body });
                }
            }
            if let Some(extra) = tokens.front() {
                self.sources
                    .error(extra.at, "nothing may follow the start or the end of a block")
                    .hint("move this to a line of its own");
            }
        }
        while let Some(at) = builder.open.last().map(|open| open.at) {
            self.sources.error(at, "this block is never closed").hint("end it with a line `}`");
            builder.close(at, self.sources);
        }
        builder.drop_tests(self.sources);
        builder.rules
    }
}

/// Takes the word that says what kind of line this is, if it has one.
fn take_marker(tokens: &mut VecDeque<Token<'_>>, keywords: &Keywords<'_>) -> Option<Marker> {
    let first = tokens.front()?;
    let word = match keywords.find(first, Role::Operation).map(|mapping| &mapping.meaning[..]) {
        Some([only]) => only.text,
        Some(_) => return None,
        None => first.text,
    };
    let marker = Marker::find(word).filter(|&marker| marker != Marker::Not)?;
    tokens.pop_front();
    Some(marker)
}

impl Builder {
    fn test(&mut self, mut test: Test, options: &Options, sources: &mut Sources<'_>) {
        match (test.link, self.tests.first()) {
            (Link::If, Some(_)) if options.old_rules => test.link = Link::Or,
            (Link::If | Link::While, Some(first)) => {
                let hint = match test.link {
                    Link::If => {
                        "begin the later line with `and` or `or`; before version 2.3 it meant `or`, as it does with --old-rules"
                    }
                    _ => "put the `while` in a block `{` … `}` below these conditions",
                };
                let message =
                    format!("this condition is discarded by the one on line {}", test.at.line);
                sources
                    .warning(first.at, message)
                    .see(test.at, "a new condition begins here")
                    .hint(hint);
                self.tests.clear();
            }
            (Link::And | Link::Or, None) => {
                if !options.old_rules {
                    sources
                        .warning(
                            test.at,
                            "no condition comes before this line, so it is read as `if`",
                        )
                        .hint(
                            "conditions govern only the next line of operations, or the next block",
                        );
                }
                test.link = Link::If;
            }
            _ => {}
        }
        self.alternations = match self.tests.last() {
            Some(last) => self.alternations + usize::from(last.link != test.link),
            None => 0,
        };
        if self.alternations > limits::NESTING {
            sources
                .error(test.at, "`and` and `or` alternate more often than the limit of 64")
                .hint("split the rule, and keep the first part's result in a variable");
            self.tests.clear();
            test.link = Link::If;
        }
        self.tests.push(test);
    }

    fn open(&mut self, at: Span, grouping: Grouping) {
        let (tests, outer) = (std::mem::take(&mut self.tests), std::mem::take(&mut self.rules));
        self.open.push(OpenBlock { at, grouping, tests, outer });
    }

    fn close(&mut self, end: Span, sources: &mut Sources<'_>) {
        self.drop_tests(sources);
        let Some(OpenBlock { at, grouping, tests, outer }) = self.open.pop() else {
            sources
                .error(end, "no block is open here")
                .hint("remove this line, or add a `{` above");
            return;
        };
        let inner = std::mem::replace(&mut self.rules, outer);
        self.rules.push(Rule { tests, at, body: Body::Block(grouping, inner) });
    }

    fn drop_tests(&mut self, sources: &mut Sources<'_>) {
        if let Some(first) = std::mem::take(&mut self.tests).first() {
            sources
                .warning(first.at, "this condition governs nothing")
                .hint("add a line that begins with `then` below it");
        }
    }
}
