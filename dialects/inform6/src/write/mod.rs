//! From a story to Inform 6 source.

mod alphabet;
mod conditions;
pub(crate) mod credits;
mod keywords;
mod losses;
mod rules;
mod sentences;
mod source;
mod text;
mod verbs;
mod world;

use koine_common::losses::stock_commands;
use koine_common::passes::edit::{Additions, call_of, replace_statements};
use koine_common::passes::{self, Form, Outside, Wording};
use koine_common::{Loss, Writer, Written};
use koine_core::fold_keyword;
use koine_core::story::*;
use koine_formatter::german::{Article, Case};

pub(crate) use alphabet::Alphabet;
use source::Source;

/// What is left of the Z-machine's 64 KiB after the runtime's own buffers.
const MEMORY: usize = 50_000;
/// As many as Koine takes in a command.
const MOST_KEYWORDS: usize = 100;
/// A version 8 file holds 512 KiB.
const FILE_BYTES: usize = 512 << 10;

/// What the runtime has.
const FORMS: &[Form] = {
    use Form::*;
    &[Offer, Scope, Count, Swap, ForEach, Return, Call, Else, World, Service, Host]
};

impl Writer for crate::Inform6 {
    fn comment_sign(&self) -> &'static str {
        "!"
    }

    fn porter(&self) -> Option<&dyn koine_common::port::Porter> {
        Some(self)
    }

    fn how_to_play(&self) -> &'static str {
        "Koine plays it if `inform6` is installed, and so does any Z-machine after `inform6 -v8`"
    }

    fn write(&self, story: &Story) -> Result<Written, Loss> {
        if story.start.is_none() {
            return Err(Loss::new("the story has no place to begin in", Span::default()));
        }
        let (furnished, mut story) = (story, story.unfurnished().into_owned());
        let mut losses = losses::of(&story);
        losses.extend(stock_commands(furnished, &story));
        let typed = keywords::typed_words(&story);
        let naming = lower(&mut story, &mut losses);
        passes::check_forms(&story, FORMS)?;
        let mut source = Source::new(&story, Alphabet::of(&story, &typed), losses);
        source.header();
        source.constants();
        source.heading("The world");
        source.world();
        source.heading("The rules");
        for (name, routine) in &story.routines {
            let name = source.name("do", name.as_str());
            source.routine(name, &routine.body);
        }
        source.turn(&naming);
        source.parser();
        source.finish()
    }
}

/// How the sentence parser has the story name a thing or verb.
struct Naming {
    variable: VariableName,
    routine: RoutineName,
}

/// Leaves only the [`FORMS`].
fn lower(story: &mut Story, losses: &mut Vec<Loss>) -> Naming {
    losses.extend(passes::drop_foreign(story));
    losses.extend(passes::lower_typed_nouns(story));
    losses.extend(passes::sign_losses(story));
    losses.extend(passes::drop_orders(story));
    passes::lower_player(story);
    passes::choose_among_alike(story);
    story.turn.view = None;
    story.presentation.dialogues.phrases.retain(|phrase, _| losses::QUESTIONS.contains(phrase));
    // A link's text is an ordinary print after its number, so that it can be lowered like one.
    replace_statements(story, &mut |mut statement, out| {
        let label = match &mut statement.action {
            Action::Offer(label, ..) if !label.parts.is_empty() => {
                Some(std::mem::replace(label, vec!["".into()].into()))
            }
            _ => None,
        };
        let print = label.map(|label| Action::Print(label, Ending::None).at(statement.at));
        out.extend([statement].into_iter().chain(print));
    });
    let mut additions = Additions::to(story);
    let variable = additions.scratch("named by parser", Kind::Reference);
    let named = Expr::variable(&variable);
    let things = story.things.keys().cloned().map(Value::Thing);
    let values = things
        .chain(story.verbs.keys().cloned().map(Value::Verb))
        .filter(|_| matches!(story.grammar, Grammar::Sentences(_)));
    let case = |value: Value| {
        let name =
            Part::Noun(Subject::Thing(value.clone().into()), Article::Definite, Case::Accusative);
        Statement::when(named.clone().is(value), vec![Statement::print(vec![name], Ending::None)])
    };
    let routine = additions.routine("name for parser", values.map(case).collect());
    additions.finish(story);

    let outside = Outside { routines: vec![routine.clone()], variables: vec![variable.clone()] };
    passes::lower_trail(story);
    passes::lower_texts(story, &outside, Wording::Shared);
    passes::lower_hooks(story);
    passes::simplify(story, &outside);
    Naming { variable, routine }
}

impl Source<'_> {
    fn header(&mut self) {
        self.line("!% -Cu\n!% -~S\n!% -w");
        self.line("! Play with: koine FILE\n! Compile with: inform6 -v8 FILE\n\n! Strings may hold these characters beyond ASCII. Glyph() prints any other.");
        let letters: Vec<String> = self
            .alphabet
            .extras()
            .map(|(letter, _)| format!("'@{{{:X}}}'", u32::from(letter)))
            .collect();
        let lines: Vec<String> = letters.chunks(9).map(|line| line.join(" ")).collect();
        self.line(format!("Zcharacter table\n    {};\n", lines.join("\n    ")));
    }

    /// What the runtime's order of play calls.
    fn turn(&mut self, naming: &Naming) {
        let story = self.story;
        let Presentation { prompt, status, dialogues, .. } = &story.presentation;
        let say = |parts: &[Part]| match parts {
            [Part::Call(routine, _)] => vec![Statement::call(routine)],
            _ => vec![Statement::print(parts.to_vec(), Ending::None)],
        };
        let locale = story.presentation.locale();
        let (yes, no) = dialogues.letters(locale);
        let scratch = story.variables.iter().filter(|(_, variable)| variable.scratch);
        self.heading("The turn");
        for (name, body) in [
            ("Start", call_of(&story.turn.start)),
            ("Prepare", call_of(&story.turn.prepare)),
            ("Respond", call_of(&story.turn.respond)),
            ("Forget", scratch.map(|(name, _)| Statement::set(name, 0)).collect()),
            ("Prompt", say(&[Part::Plain(format!("{} ", prompt.trim_end()))])),
        ] {
            self.routine(name.into(), &body);
        }
        for phrase in losses::QUESTIONS {
            let usual = vec![Part::Plain(dialogues.usual(phrase, locale).unwrap_or_default())];
            let question = dialogues.phrases.get(&phrase).map_or(&usual, |text| &text.parts);
            self.routine(format!("{phrase:?}"), &say(question));
        }
        match status {
            Some(status) => self.routine("Status".into(), &say(&status.parts)),
            None => self.constant("Status", 0),
        }
        for (name, letter) in [("YES", yes), ("NO", no)] {
            let code = fold_keyword(&letter.to_string())
                .chars()
                .next()
                .and_then(|letter| self.alphabet.code(letter));
            self.constant(name, code.unwrap_or(0));
        }
        let routine = self.name("do", naming.routine.as_str());
        self.line(format!("[ SayName x; {} {routine}(); ];", self.store(&naming.variable, "x")));
    }

    fn parser(&mut self) {
        self.heading("The vocabulary");
        let story = self.story;
        let parser: &[&str] = match &story.grammar {
            Grammar::Links => &[include_str!("runtime/links.inf")],
            Grammar::Keywords => {
                self.keywords(&fold_keyword);
                &[include_str!("runtime/keywords.inf")]
            }
            Grammar::TwoWords(grammar) => {
                self.two_words(grammar);
                &[include_str!("runtime/two_words.inf")]
            }
            Grammar::Sentences(language) => {
                self.sentences(language);
                &[include_str!("runtime/phrases.inf"), include_str!("runtime/sentences.inf")]
            }
        };
        match &story.grammar {
            Grammar::Sentences(language) => self.folding(&|text| sentences::fold(text, language)),
            _ => self.folding(&fold_keyword),
        }
        self.constant("PUNCTUATION_SEPARATES", !matches!(story.grammar, Grammar::Sentences(_)));
        self.limits();

        self.heading("The runtime");
        let common = [
            include_str!("runtime/output.inf"),
            include_str!("runtime/world.inf"),
            include_str!("runtime/player.inf"),
        ];
        common.iter().chain(parser).for_each(|file| self.line(file));
        self.line("[ Accept;");
        for (name, variable) in &story.variables {
            let part = match variable.field {
                Some(Field::Direction) => "way".into(),
                Some(field) => format!("{field:?}").to_lowercase(),
                None => continue,
            };
            self.line(format!("    {} = the_{part};", self.variable(name)));
        }
        self.line("];");
    }

    /// The sizes of the runtime's tables. Comes last, since it takes what memory is left.
    fn limits(&mut self) {
        let links = passes::most_links(self.story).max(1);
        self.constant("MOST_LINKS", links);
        self.memory += 2 * links;
        let words = match self.story.grammar {
            Grammar::Sentences(_) => self.words_of_a_sentence(),
            _ => MOST_KEYWORDS,
        };
        self.constant("MOST_WORDS", words);
    }

    fn finish(mut self) -> Result<Written, Loss> {
        if self.memory > MEMORY || self.numbering.values().len() > source::LARGEST as usize {
            return Err(Loss::new(
                "the story's world and vocabulary do not fit the Z-machine's 64 KiB of arrays",
                Span::default(),
            ));
        }
        // Three characters take at least two bytes, and a statement or operand at least two.
        let mut least = 0;
        for routine in self.story.routines.values() {
            Node::Block(&routine.body).walk(&mut |node, _| {
                least += match node {
                    Node::Part(Part::Plain(text)) => text.len() * 2 / 3,
                    _ => 2,
                };
            });
        }
        if least + self.memory > FILE_BYTES * 4 / 5 {
            self.lose("the story may not fit the Z-machine's 512 KiB", Span::default());
        }
        let mut written = Written { text: self.text, losses: self.losses, pictures: Vec::new() };
        credits::add(&mut written, &self.story.presentation);
        Ok(written)
    }
}
