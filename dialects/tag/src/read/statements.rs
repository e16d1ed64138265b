//! The rules between `Ausf` and `EndeAusf`.

use koine_core::limits;
use koine_core::story::*;

use super::StoryReader;
use super::lexer::{Class, Token};
use super::operands::Sort;
use crate::syntax::built_in::{COMMAND, ON_TOP, PERFORM, UNMOVED};
use crate::syntax::features::{ATTACHED, Relation};
use crate::syntax::shapes::{self, Case};
use crate::text::Meaning;
use crate::{library, text};

pub(super) const STATEMENTS: &[&str] = &[
    "Text",
    "Absatz",
    "Sei",
    "Inkr",
    "Dekr",
    "Zufall",
    "GeheZu",
    "ObjNach",
    "ObjZust",
    "AttrHin",
    "AttrWeg",
    "ObjListe",
    "Bed",
    "Wenn",
    "Jenach",
    "Solange",
    "Schleife",
    "Ausf",
    "Taste",
    "Wahl",
    "Stop",
    "Gewonnen",
    "Gestorben",
    "Schluss",
    "sonst",
    "Ende",
    "EndeAusf",
];

impl StoryReader<'_, '_> {
    /// Reads up to `EndeAusf`. With `by_command`, lines in parentheses are cases of a switch on the
    /// command.
    pub(super) fn rules(&mut self, opener: &Token, by_command: bool) -> Block {
        let mut body = Vec::new();
        loop {
            body.extend(self.block());
            if by_command {
                body.extend(self.cases(Some((Expr::variable(COMMAND), Sort::Verb))));
            }
            if !self.has_more() {
                let message = format!("this {} is never closed", opener.describe());
                self.fail::<()>(opener.at, message, "end it with `EndeAusf`");
                return body;
            }
            let token = self.next();
            let hint = match token.key().as_str() {
                "endeausf" => return body,
                "ende" => "it closes only `Wenn … dann`, `Jenach`, `Solange` and `Schleife`",
                "sonst" => "it belongs between `Wenn … dann` and `Ende`",
                _ => "a line in parentheses belongs in `Jenach`, `VorAusf` or `NachAusf`",
            };
            self.fail::<()>(token.at, format!("{} does not belong here", token.describe()), hint);
            self.finish_line(None);
        }
    }

    /// Reads something one level deeper, or gives up on the definition.
    pub(super) fn nested<T>(&mut self, read: impl FnOnce(&mut Self) -> T) -> Option<T> {
        if self.depth >= limits::NESTING {
            let message = format!("this is nested past the limit of {}", limits::NESTING);
            self.fail::<()>(self.peek().at, message, "move the inner part to an Aktion");
            (self.position, self.abandoned) = (self.tokens.len(), true);
            return None;
        }
        self.depth += 1;
        let result = read(self);
        self.depth -= 1;
        Some(result)
    }

    fn at_block_end(&mut self) -> bool {
        !self.has_more() || ["EndeAusf", "Ende", "sonst", "("].iter().any(|x| self.peek().is(x))
    }

    fn block(&mut self) -> Block {
        let mut block = Vec::new();
        while !self.at_block_end() {
            let outcome = self.statement(&mut block);
            if !self.peek().is("Ende") && !self.peek().is("EndeAusf") && !self.peek().is("sonst") {
                self.finish_line(outcome);
            }
        }
        block
    }

    fn inner_block(&mut self) -> Block {
        self.nested(Self::block).unwrap_or_default()
    }

    fn close(&mut self, opener: &Token) -> Option<()> {
        if self.eat("Ende") {
            return Some(());
        }
        let message = format!("this {} is never closed", opener.describe());
        self.fail::<()>(opener.at, message, "end it with `Ende`");
        // Step back to the line end, so that skipping this line leaves the token that stopped the
        // block for the enclosing one.
        self.position -= usize::from(self.position < self.tokens.len());
        None
    }

    fn statement(&mut self, block: &mut Block) -> Option<()> {
        let keyword = self.next();
        let at = keyword.at;
        let action = match keyword.key().as_str() {
            "text" => self.print()?,
            "absatz" => Action::Print(vec![library::PARAGRAPH].into(), Ending::None),
            "sei" => self.assignment()?,
            key @ ("inkr" | "dekr") => {
                let (variable, _) = self.variable_for(Sort::Number)?;
                let amount =
                    if self.at_line_end() { 1.into() } else { self.operand(Sort::Number)? };
                let change = if key == "inkr" { Action::Add } else { Action::Subtract };
                change(variable, amount)
            }
            "zufall" => {
                let (variable, _) = self.variable_for(Sort::Number)?;
                Action::Roll(variable, self.operand(Sort::Number)?, self.operand(Sort::Number)?)
            }
            "wahl" => self.question()?,
            "taste" => Action::Pause(None),
            "gehezu" => Action::Go(self.operand(Sort::Place)?),
            "objnach" => return self.move_thing(at, block),
            "objzust" => Action::SetState(self.operand(Sort::Thing)?, self.operand(Sort::State)?),
            key @ ("attrhin" | "attrweg") => {
                let (owner, sort) = self.sorted_operand(Sort::Owner)?;
                let mut attributes = vec![self.attribute(sort)?];
                while !self.at_line_end() {
                    attributes.push(self.attribute(sort)?);
                }
                let change = |name| Action::SetAttribute(owner.clone(), name, key == "attrhin");
                block.extend(attributes.into_iter().map(|name| change(name).at(at)));
                return Some(());
            }
            "objliste" => shapes::listing(self.variable_for(Sort::Thing)?.0, self.condition()?),
            "bed" => shapes::requirement(self.condition()?, self.last_words(at)?, at),
            "wenn" => self.branch(&keyword)?,
            "jenach" => {
                let subject = self.sorted_operand(Sort::Any);
                self.finish_line(subject.as_ref().map(drop));
                block.extend(self.cases(subject));
                return self.close(&keyword);
            }
            "solange" => {
                let condition = self.condition();
                let body = self.loop_body(&keyword, condition.is_some())?;
                Action::While(condition?, body)
            }
            "schleife" => self.for_each(&keyword)?,
            "ausf" => self.name("an action", |meaning| match meaning {
                Meaning::Routine(name) => Some(Action::Call(name.clone(), Vec::new())),
                Meaning::Verb(name) if library::TELLING.contains(&name.as_str()) => {
                    Some(Action::Run(Value::Verb(name.clone()).into(), PERFORM.into()))
                }
                _ => None,
            })?,
            "stop" => {
                block.extend(self.last_words(at)?);
                Action::Stop
            }
            "schluss" => Action::End(None),
            key @ ("gewonnen" | "gestorben") => {
                block.extend(self.last_words(at)?);
                let verdict = if key == "gewonnen" { library::WON } else { library::DIED };
                block.push(Action::Call(verdict.into(), Vec::new()).at(at));
                Action::End(None)
            }
            _ => return self.unknown_keyword(&keyword, "a statement", STATEMENTS),
        };
        block.push(action.at(at));
        Some(())
    }

    /// A text in quotes, a string's name, or the two numbers of a block's text.
    pub(super) fn print(&mut self) -> Option<Action> {
        let at = self.peek().at;
        let part = match self.peek().class {
            Class::Number => {
                let block = self.count("a block's number", 0, 255)?;
                let number = self.count("a text's number", 1, 255)?;
                let name = text::block_text(block, number);
                if !self.symbols.texts.contains(&name) {
                    let hint = format!("write it under `Block {block}`");
                    return self.fail(at, format!("block {block} has no text {number}"), hint);
                }
                Part::Include(name)
            }
            Class::Word if self.ahead(1).class == Class::LineEnd => {
                match self.operand(Sort::Text)? {
                    Expr::Value(Value::Text(name)) => Part::Include(name),
                    other => Part::Label(other),
                }
            }
            _ => {
                return self.text().map(|(text, ending)| Action::Print(text, ending));
            }
        };
        Some(Action::Print(Text { at, parts: vec![part] }, Ending::Space))
    }

    /// The text that may follow `Bed`, `Stop` and the endings.
    fn last_words(&mut self, at: Span) -> Option<Block> {
        let is_over = self.at_line_end() || self.peek().is("Ende") || self.peek().is("sonst");
        Some(if is_over { Vec::new() } else { vec![self.print()?.at(at)] })
    }

    fn assignment(&mut self) -> Option<Action> {
        let is_variable = self.symbols.member(self.peek().text(), self.ahead(2).text()).is_some();
        if self.ahead(1).is(".") && !is_variable {
            let (member, sort) = self.sorted_operand(Sort::Any)?;
            self.eat("=");
            return match member {
                Expr::State(thing) => Some(Action::SetState(*thing, self.operand(sort)?)),
                Expr::Exit(place, way) => Some(Action::SetExit(*place, *way, self.operand(sort)?)),
                _ => self.expected("the end of the line", "ObjNach moves an object"),
            };
        }
        let (variable, sort) = self.variable_for(Sort::Any)?;
        self.eat("=");
        if self.peek().class != Class::Text || !sort.overlaps(Sort::Text) {
            return Some(Action::Set(variable, self.operand(sort)?));
        }
        self.unnamed_texts += 1;
        let definition = self.tokens.get(1).map(Token::key).unwrap_or_default();
        let name = TextName::from(format!("text {} of {definition}", self.unnamed_texts));
        let text = self.passage()?;
        self.story.texts.insert(name.clone(), Passage { library: false, text });
        Some(Action::Set(variable, Value::Text(name).into()))
    }

    fn question(&mut self) -> Option<Action> {
        let (variable, _) = self.variable_for(Sort::Number)?;
        let most = self.operand(Sort::Number)?;
        let answering = match self.eat("oder") {
            true if self.eat("0") => Answering::Optional,
            true => return self.expected("0", "`oder 0` lets an empty line answer with 0"),
            false => Answering::Required,
        };
        Some(Action::Ask(variable, most, answering))
    }

    fn move_thing(&mut self, at: Span, block: &mut Block) -> Option<()> {
        let thing = self.operand(Sort::Thing)?;
        let relation = self.relation();
        block.push(Action::Move(thing.clone(), self.operand(Sort::Holder)?).at(at));
        block.push(
            Action::SetAttribute(thing.clone(), ON_TOP.into(), relation != Relation::In).into(),
        );
        if relation == Relation::Attached {
            block.push(Action::SetAttribute(thing.clone(), ATTACHED.into(), true).into());
        }
        block.push(Action::SetAttribute(thing, UNMOVED.into(), false).into());
        Some(())
    }

    fn branch(&mut self, keyword: &Token) -> Option<Action> {
        let condition = self.condition();
        while condition.is_none() && !self.at_line_end() && !self.peek().is("dann") {
            self.next();
        }
        if self.eat("dann") {
            let then = self.inner_block();
            let otherwise = if self.eat("sonst") { self.inner_block() } else { Vec::new() };
            self.close(keyword)?;
            return Some(Action::If(condition?, then, otherwise));
        }
        let (condition, mut then) = (condition?, Vec::new());
        if self.at_block_end() {
            self.expected::<()>("a statement or `dann`", "join tests with `und` or `oder`");
            self.position -= 1;
            return None;
        }
        self.nested(|reader| reader.statement(&mut then))??;
        Some(Action::If(condition, then, Vec::new()))
    }

    fn for_each(&mut self, keyword: &Token) -> Option<Action> {
        let head = self.variable_for(Sort::Thing).and_then(|(variable, _)| {
            let condition = if self.at_line_end() { Condition::ALWAYS } else { self.condition()? };
            Some((variable, condition))
        });
        let body = self.loop_body(keyword, head.is_some())?;
        head.map(|(variable, condition)| {
            Action::ForEach(variable, Members::Things, condition, body)
        })
    }

    fn loop_body(&mut self, keyword: &Token, head_is_good: bool) -> Option<Block> {
        if !head_is_good {
            self.finish_line(None);
        }
        self.eat("dann");
        let body = self.inner_block();
        self.close(keyword).map(|()| body)
    }

    /// The cases of a switch: values in parentheses, each with the statements up to the next.
    fn cases(&mut self, subject: Option<(Expr, Sort)>) -> Block {
        let (subject, sort) = subject.unwrap_or((Expr::NOTHING, Sort::Any));
        let mut cases = Vec::new();
        if !self.at_block_end() {
            self.expected::<()>("values in parentheses", "such as: (1 2) Text 'Wenige.'");
            self.inner_block();
        }
        while self.has_more() && self.peek().is("(") && !self.ahead(1).is("sonst") {
            let at = self.next().at;
            let values = self.values(sort).and_then(|values| match self.eat(")") {
                true => Some(values),
                false => self.expected("`)`", "list the values like this: (1 2 3)"),
            });
            if values.is_none() {
                self.finish_line(None);
            }
            cases.push(Case { at, values: values.unwrap_or_default(), body: self.inner_block() });
        }
        self.eat("(");
        let has_default = self.eat("sonst");
        self.eat(")");
        let otherwise = if has_default { self.inner_block() } else { Vec::new() };
        shapes::choice(&subject, cases, otherwise)
    }
}
