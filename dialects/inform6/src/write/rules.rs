//! Routines and statements.

use std::collections::VecDeque;

use koine_core::story::*;

use super::source::{LARGEST, Source};

/// A branch reaches 8 KiB. A block that weighs more than this becomes a routine of its own.
pub(super) const HEAVIEST: usize = 400;
/// Inform's own parser is not built for deeper blocks.
const DEEPEST: usize = 12;

/// A rough measure of the code, in which 1 is at most 16 bytes.
pub(super) fn weight(node: Node<'_>) -> usize {
    let mut weight = 0;
    node.walk(&mut |node, _| {
        weight += match node {
            Node::Part(Part::Plain(text)) => {
                1 + text.chars().filter(|letter| !(' '..='~').contains(letter)).count()
                    + text.len() / 64
            }
            _ => 1,
        };
    });
    weight
}

/// Writes one routine, and then the parts of it that are routines of their own.
pub(super) struct Rules<'a, 's> {
    source: &'a mut Source<'s>,
    name: String,
    parts: VecDeque<(String, &'a [Statement])>,
}

impl<'s> Source<'s> {
    pub(super) fn routine<'a>(&'a mut self, spelt: String, body: &'a [Statement]) {
        let mut rules =
            Rules { source: self, name: spelt.clone(), parts: VecDeque::from([(spelt, body)]) };
        while let Some((name, body)) = rules.parts.pop_front() {
            rules.source.line(format!("[ {name};"));
            body.iter().for_each(|statement| rules.statement(statement, 1));
            rules.source.line("    rfalse;\n];\n");
        }
        std::mem::take(&mut self.tests).into_iter().for_each(|test| self.line(test));
    }

    /// Stores a value, within the variable's range.
    pub(super) fn store(&self, name: &VariableName, value: &str) -> String {
        let range = self.story.variables.get(name).and_then(|variable| variable.kind.range());
        let value = match range
            .map(|(min, max)| (min.clamp(-LARGEST, LARGEST), max.clamp(-LARGEST, LARGEST)))
        {
            Some((min, max)) if let Ok(number) = value.parse::<i32>() => {
                number.clamp(min, max).to_string()
            }
            Some((min, max)) if (min, max) != (-LARGEST, LARGEST) => {
                format!("Clamp({value}, {min}, {max})")
            }
            _ => value.into(),
        };
        format!("{} = {value};", self.variable(name))
    }
}

impl<'a> Rules<'a, '_> {
    fn line(&mut self, depth: usize, line: &str) {
        self.source.line(format!("{}{line}", "    ".repeat(depth)));
    }

    /// The name of a routine for these statements.
    fn part(&mut self, block: &'a [Statement]) -> String {
        let name = self.source.fresh(&self.name, "part");
        self.parts.push_back((name.clone(), block));
        name
    }

    fn block(&mut self, block: &'a Block, depth: usize) {
        if depth > DEEPEST || weight(Node::Block(block)) > HEAVIEST {
            let part = self.part(block);
            return self.line(depth, &format!("if ({part}()) rtrue;"));
        }
        block.iter().for_each(|statement| self.statement(statement, depth));
    }

    fn statement(&mut self, statement: &'a Statement, depth: usize) {
        let at = statement.at;
        match &statement.action {
            Action::If(condition, then, otherwise) => {
                let condition = self.source.condition(condition, at);
                self.line(depth, &format!("if ({condition}) {{"));
                self.block(then, depth + 1);
                if !otherwise.is_empty() {
                    self.line(depth, "} else {");
                    self.block(otherwise, depth + 1);
                }
                self.line(depth, "}");
            }
            Action::While(condition, body) => {
                let condition = self.source.condition(condition, at);
                self.line(depth, &format!("while ({condition}) {{"));
                self.block(body, depth + 1);
                self.line(depth, "}");
            }
            Action::ForEach(variable, members, condition, body) => {
                let each = self.source.variable(variable);
                let kind = if *members == Members::Things { "THING" } else { "WAY" };
                let condition = self.source.condition(condition, at);
                // A loop over the same variable, in a routine that the body calls, ends at 0.
                let next = format!("{each} = Clamp({each} + 1, FIRST_{kind}, {LARGEST})");
                let head = format!("for ({each} = FIRST_{kind} : {each} <= LAST_{kind} : {next})");
                self.line(depth, &head);
                self.line(depth + 1, &format!("if ({condition}) {{"));
                self.block(body, depth + 2);
                self.line(depth + 1, "}");
                self.line(depth, &format!("{each} = 0;"));
            }
            Action::Attempt(body) => {
                let part = self.part(body);
                self.line(depth, &format!("if (Attempt({part})) rtrue;"));
            }
            Action::Offer(label, button, body) => {
                let part = self.part(body);
                if !label.parts.is_empty() {
                    self.line(depth, &format!("Link({part});"));
                }
                button.iter().for_each(|&button| {
                    self.line(depth, &format!("Button({}, {part});", button as u8))
                });
            }
            Action::Print(text, ending) => {
                for line in self.source.print(&text.parts, *ending, text.at.or(at)) {
                    self.line(depth, &line);
                }
            }
            action => {
                let line = self.source.simple(action, at);
                self.line(depth, &line);
            }
        }
    }
}

impl Source<'_> {
    fn simple(&mut self, action: &Action, at: Span) -> String {
        let mut operands = Vec::new();
        Node::Statement(&action.clone().into()).children(&mut |child| {
            if let Node::Expr(expr) = child {
                operands.push(self.expr(expr, at));
            }
        });
        let operands = operands.join(", ");
        match action {
            Action::Set(name, _) => self.store(name, &operands),
            Action::Add(name, _) => {
                self.store(name, &format!("Sum({}, {operands})", self.variable(name)))
            }
            Action::Subtract(name, _) => {
                self.store(name, &format!("Sum({}, -({operands}))", self.variable(name)))
            }
            Action::Roll(name, ..) => self.store(name, &format!("Roll({operands})")),
            Action::Ask(name, _, answering) => {
                self.store(name, &format!("Ask({operands}, {})", *answering == Answering::Optional))
            }
            Action::Go(_) => format!("GoTo({operands});"),
            Action::Move(..) => format!("MoveTo({operands});"),
            Action::Swap(..) => format!("Swap({operands});"),
            Action::SetState(..) => format!("SetState({operands});"),
            Action::SetExit(..) => format!("SetExit({operands});"),
            Action::SetAttribute(_, name, on) => {
                format!("SetAttribute({operands}, {}, {on});", self.name("attr", name.as_str()))
            }
            Action::Call(name, _) => format!("{}();", self.name("do", name.as_str())),
            Action::Return => "rtrue;".into(),
            Action::Stop => "Stop();".into(),
            Action::Clear => "Discard();".into(),
            Action::Pause(_) => "EndLine();".into(),
            Action::End(_) => "EndStory();".into(),
            Action::Fail(message) => format!(
                "ClearPage(); {} Fail();",
                self.print(&[Part::Plain(message.clone())], Ending::None, at).join(" ")
            ),
            Action::Service(Service::Save) => "SaveGame();".into(),
            Action::Service(Service::Load) => "RestoreGame();".into(),
            Action::Service(Service::LoadInPlace(loaded)) => {
                format!("RestoreGame(); {}", self.store(loaded, "0"))
            }
            Action::Service(Service::Quit) => "QuitGame();".into(),
            // `statement` writes these.
            Action::If(..) | Action::While(..) | Action::ForEach(..) => String::new(),
            Action::Attempt(_) | Action::Offer(..) | Action::Print(..) => String::new(),
            // The passes have removed these.
            Action::Remember | Action::Retrace | Action::Run(..) => String::new(),
            Action::Group(..) | Action::Step(..) | Action::Foreign(_) => String::new(),
        }
    }
}
