//! The commands of a story that are worth offering, and how to type them.

use indexmap::IndexSet;

use super::keywords::Keywords;
use super::{Command, Parser};
use crate::Machine;
use crate::compile::ids::{Class, Id, NOTHING};
use crate::compile::layout::NOUNS;
use crate::machine::state::World;
use crate::story::{Action, Block, Condition, Expr, Field, Node, Value};

const WORDS: [Field; 3] = [Field::First, Field::Second, Field::Third];
/// Alternatives multiply, so a condition yields no more commands than this.
const MOST_PER_RULE: usize = 1024;

/// A command that is worth offering.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Suggestion {
    /// What the parser puts in each field that the story has a variable for, unless it is nothing.
    pub fields: Vec<(Field, Value)>,
    /// What the player would type.
    pub spelling: String,
}

impl Machine {
    /// The typed commands that may do something at some point of the story.
    ///
    /// Under [`Keywords`](crate::story::Grammar::Keywords) these are the verbs and words that rules
    /// ask for together. Under `Sentences` each pattern is filled with every thing and direction,
    /// and with 0 for a number.
    pub fn suggestions(&self) -> Vec<Suggestion> {
        let (story, layout) = (self.story(), &self.program.layout);
        let spelled: Vec<(Command, String)> = match &self.parser {
            Parser::Links => Vec::new(),
            Parser::Keywords(keywords) => self.demanded(keywords).collect(),
            Parser::Sentences(sentences) => {
                let listener = sentences.listen(story, &layout.ids, None);
                let commands = listener.commands().into_iter();
                commands.filter_map(|command| Some((command, listener.spell(&command)?))).collect()
            }
        };
        let value = |field, id| match field {
            Field::Number | Field::Pattern | Field::Trailing => Value::Number(id),
            _ => layout.ids.value(story, id),
        };
        let suggestion = |(command, spelling): (Command, String)| {
            let given = layout.fields.iter().filter(|(field, _)| command[*field] != NOTHING);
            let fields = given.map(|&(field, _)| (field, value(field, command[field]))).collect();
            Suggestion { fields, spelling }
        };
        spelled.into_iter().map(suggestion).collect()
    }

    /// Under the keyword parser: the directions, then the commands in the words of the rules.
    pub(crate) fn usual_keywords(&self) -> Vec<Command> {
        let Parser::Keywords(keywords) = &self.parser else { return Vec::new() };
        let mut commands = Vec::from_iter(self.demanded(keywords).map(|(command, _)| command));
        commands.sort_by_key(|command| match WORDS.map(|field| command[field] == NOTHING) {
            [true, ..] if command[Field::Direction] != NOTHING => 0,
            _ if command[Field::Verb] == NOTHING => 3,
            [false, ..] => 1,
            _ => 2,
        });
        commands
    }

    /// The lines that the rules ask for, each with what the parser makes of it.
    fn demanded(&self, keywords: &Keywords) -> impl Iterator<Item = (Command, String)> {
        let spellings = keywords.spellings(self);
        let lines = Demands::of(self).into_iter().filter_map(move |demand| spellings.line(&demand));
        lines.map(|line| (keywords.parse(&line), line))
    }

    /// A line that the parser reads as this command in this world, if there is one.
    pub(crate) fn spell(&self, world: &World, command: &Command) -> Option<String> {
        match &self.parser {
            Parser::Links => None,
            Parser::Keywords(keywords) => keywords.spellings(self).line(command),
            Parser::Sentences(sentences) => {
                let ids = &self.program.layout.ids;
                sentences.listen(self.story(), ids, Some(self.scope(world))).spell(command)
            }
        }
    }
}

/// How to type each verb and word under the keyword parser. One whose spellings all mean something
/// else cannot be typed.
pub(crate) struct Spellings {
    /// Each verb by itself, as it is parsed, in order of definition.
    pub verbs: Vec<(Command, String)>,
    /// Whether every command is a verb and at most one word.
    pub has_two_words: bool,
    pub first_word: Id,
    /// For each word: a spelling that works after a verb, and one that works without a verb.
    words: Vec<[Option<String>; 2]>,
    unknown: String,
}

impl Spellings {
    pub(crate) fn new(machine: &Machine, keywords: &Keywords) -> Spellings {
        let (story, ids) = (machine.story(), &machine.program.layout.ids);
        let verbs = ids.range(Class::Verb).zip(story.verbs.values()).filter_map(|(id, verb)| {
            let mut parsed =
                verb.spellings.iter().map(|own| (keywords.parse(own), own.to_lowercase()));
            parsed.find(|(command, _)| command[Field::Verb] == id && command[Field::Trailing] == 0)
        });
        let verbs: Vec<_> = verbs.collect();
        let any_verb = verbs.first().map_or("", |(_, spelling)| spelling);
        let words = ids.range(Class::Word).zip(story.words.values()).map(|(id, word)| {
            [any_verb, ""].map(|verb| {
                let means_it = |own: &&String| {
                    let command = keywords.parse(&format!("{verb} {own}"));
                    WORDS.map(|field| command[field]) == [id, NOTHING, NOTHING]
                        && verb.is_empty() == (command[Field::Verb] == NOTHING)
                };
                word.spellings.iter().find(means_it).map(|own| own.to_lowercase())
            })
        });
        Spellings {
            words: words.collect(),
            verbs,
            has_two_words: keywords.two_words.is_some(),
            first_word: ids.range(Class::Word).start,
            unknown: keywords.unknown_word(),
        }
    }

    /// Each verb by itself, and no verb if a command may lack one.
    pub(crate) fn templates(&self) -> impl Iterator<Item = Command> {
        let verbless = (!self.has_two_words).then(Command::default);
        self.verbs.iter().map(|(verb, _)| *verb).chain(verbless)
    }

    /// The template with the fewest words that can be typed, each from the sorted `choices` for its
    /// field.
    pub(crate) fn shortest<I: Iterator<Item = Id>>(
        &self,
        mut command: Command,
        choices: impl Fn(Field) -> I,
    ) -> Option<Command> {
        let (has_verb, mut is_followed) = (command[Field::Verb] != NOTHING, false);
        for field in WORDS.into_iter().rev() {
            let fits = |&word: &Id| match word {
                NOTHING => !is_followed,
                word => self.word(word, has_verb).is_some(),
            };
            command[field] = choices(field).find(fits)?;
            is_followed = command[field] != NOTHING;
        }
        let least = (has_verb && is_followed).into();
        command[Field::Trailing] = choices(Field::Trailing).find(|&value| value >= least)?;
        Some(command)
    }

    pub(crate) fn word(&self, word: Id, after_verb: bool) -> Option<&str> {
        let index = usize::try_from(word.checked_sub(self.first_word)?).ok()?;
        self.words.get(index)?[usize::from(!after_verb)].as_deref()
    }

    fn line(&self, command: &Command) -> Option<String> {
        let (verb, mut line) = (command[Field::Verb], Vec::new());
        if verb != NOTHING || self.has_two_words {
            let index = self.verbs.binary_search_by_key(&verb, |(own, _)| own[Field::Verb]);
            line.push(&*self.verbs[index.ok()?].1);
        }
        for word in WORDS.map(|field| command[field]).into_iter().filter(|&word| word != NOTHING) {
            line.push(self.word(word, verb != NOTHING)?);
        }
        if line.is_empty() || (command[Field::Trailing] != 0 && command[Field::First] == NOTHING) {
            line.push(&self.unknown);
        }
        Some(line.join(" "))
    }
}

/// Gathers what the conditions on the way to each statement ask of a keyword command.
struct Demands<'a> {
    machine: &'a Machine,
    found: IndexSet<Command>,
}

impl Demands<'_> {
    fn of(machine: &Machine) -> IndexSet<Command> {
        let mut demands = Demands { machine, found: IndexSet::new() };
        machine.story().roots(&mut |root| {
            if let Node::Block(block) = root {
                demands.block(block, &[Command::default()]);
            }
        });
        demands.found.into_iter().filter_map(without_gaps).collect()
    }

    fn block(&mut self, block: &Block, asked: &[Command]) {
        for statement in block {
            match &statement.action {
                Action::If(condition, then, otherwise) => {
                    self.block(then, &self.narrow(asked, condition));
                    self.block(otherwise, asked);
                }
                Action::While(condition, body) | Action::ForEach(_, _, condition, body) => {
                    self.block(body, &self.narrow(asked, condition));
                }
                Action::Attempt(body) | Action::Group(_, body) | Action::Step(_, body) => {
                    self.block(body, asked);
                }
                _ => self.found.extend(asked),
            }
        }
    }

    fn narrow(&self, asked: &[Command], condition: &Condition) -> Vec<Command> {
        let layout = &self.machine.program.layout;
        let narrowed: IndexSet<Command> = match condition {
            Condition::All(terms) => {
                return terms.iter().fold(asked.to_vec(), |asked, term| self.narrow(&asked, term));
            }
            Condition::Any(terms) => {
                terms.iter().flat_map(|term| self.narrow(asked, term)).collect()
            }
            // A rule that excludes a word makes two cases matter: that word, and any other noun.
            Condition::Not(inner)
                if let Condition::Is(subject, _) = &**inner
                    && let Some(field) = self.field(subject) =>
            {
                let others =
                    self.with_nouns(asked, field).into_iter().filter(|_| field != Field::Verb);
                asked.iter().copied().chain(self.narrow(asked, inner)).chain(others).collect()
            }
            Condition::Is(Expr::Noun(_), others)
                if let Some(field) = others.iter().find_map(|other| self.field(other)) =>
            {
                self.with_nouns(asked, field)
            }
            Condition::Is(subject, others) if let Some(field) = self.field(subject) => {
                let constants = others.iter().filter_map(|other| match other {
                    Expr::Value(value) => layout.ids.of(self.machine.story(), value).ok(),
                    _ => None,
                });
                let mut narrowed: IndexSet<_> =
                    constants.flat_map(|value| with(asked, field, value)).collect();
                if field != Field::Verb && others.contains(&Expr::NOTHING) {
                    narrowed.extend(self.with_nouns(asked, field));
                }
                narrowed
            }
            _ => return asked.to_vec(),
        };
        narrowed.into_iter().take(MOST_PER_RULE).collect()
    }

    /// The commands with each thing's noun in the field.
    fn with_nouns(&self, asked: &[Command], field: Field) -> IndexSet<Command> {
        let layout = &self.machine.program.layout;
        let nouns = layout.ids.range(Class::Thing).map(|thing| layout.column(NOUNS).initial(thing));
        nouns.flat_map(|noun| with(asked, field, noun)).take(MOST_PER_RULE).collect()
    }

    fn field(&self, expr: &Expr) -> Option<Field> {
        let Expr::Variable(name) = expr else { return None };
        let field = self.machine.story().variables.get(name)?.field;
        field.filter(|field| *field == Field::Verb || WORDS.contains(field))
    }
}

/// Sets the field to the value in each command, and drops those that have another value there.
fn with(commands: &[Command], field: Field, value: Id) -> impl Iterator<Item = Command> {
    let fitting = commands.iter().filter(move |command| [NOTHING, value].contains(&command[field]));
    fitting.map(move |&(mut command)| {
        command[field] = value;
        command
    })
}

/// A rule may test only the second or third word. The words before it are filled with the same.
fn without_gaps(mut command: Command) -> Option<Command> {
    for (field, next) in [(Field::Second, Field::Third), (Field::First, Field::Second)] {
        if command[field] == NOTHING {
            command[field] = command[next];
        }
    }
    (command != Command::default()).then_some(command)
}
