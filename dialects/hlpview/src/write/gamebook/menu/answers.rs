//! The links of a question. Where its text numbers the choices, each link says its choice.

use koine_common::passes::edit::blocks;
use koine_core::story::*;

use super::super::runtime::{ANSWER, QUESTION};
use super::{choose, printed, say};

/// Gives each such question a number, and returns the rules that print an answer to it.
pub fn options(story: &mut Story) -> Block {
    let texts = story.texts.clone();
    let mut questions: Vec<Block> = Vec::new();
    story.rewrite(&mut |node| {
        let NodeMut::Block(block) = node else { return };
        let mut text = String::new();
        let asks = |it: &Statement| matches!(it.action, Action::Ask(..));
        if !block.iter().any(asks) {
            return;
        }
        for statement in std::mem::take(block) {
            if asks(&statement) {
                let choices = choices(&std::mem::take(&mut text)).into_iter();
                let cases = choices.map(|(number, it)| (number, say(vec![Part::Plain(it)])));
                questions.push(choose(ANSWER, cases));
                block.push(Statement::set(QUESTION, questions.len() as i32));
            } else if blocks(&statement).is_empty() {
                text += &printed(&texts, Node::Statement(&statement));
            }
            block.push(statement);
        }
    });
    choose(QUESTION, (1..).zip(questions))
}

/// What follows "1.", "2)" and so on, as far as the next number or the end of the line.
fn choices(text: &str) -> Vec<(i32, String)> {
    let mut marks = Vec::new();
    let mut from = 0;
    while let Some((start, end)) = mark(text, from, marks.len() + 1) {
        marks.push((start, end));
        from = end;
    }
    let ends = marks.iter().skip(1).map(|it| it.0).chain([text.len()]);
    let choice = |(&(_, start), end): (&(usize, usize), usize)| {
        let line = text[start..end].trim_start().lines().next().unwrap_or("");
        line.trim_end_matches([' ', '.', ',', ';', '(', '[']).to_owned()
    };
    let choices = (1..).zip(marks.iter().zip(ends).map(choice));
    choices
        .filter(|(_, it)| marks.len() > 1 && it.contains(char::is_alphabetic) && !it.contains('…'))
        .collect()
}

/// Where the number stands by itself with a sign after it.
fn mark(text: &str, from: usize, number: usize) -> Option<(usize, usize)> {
    text[from..].match_indices(&number.to_string()).find_map(|(offset, digits)| {
        let (before, after) = (&text[..from + offset], &text[from + offset + digits.len()..]);
        let rest = after.trim_start_matches(' ').strip_prefix(['.', ')', ']', ':', '-', '='])?;
        let is_apart = !before.ends_with(char::is_alphanumeric) && rest.starts_with(' ');
        is_apart.then_some((before.len(), text.len() - rest.len()))
    })
}

#[cfg(test)]
mod tests {
    #[test]
    fn choices_are_found_on_lines_and_within_one() {
        let found = |text| Vec::from_iter(super::choices(text).into_iter().map(|it| it.1));
        assert_eq!(
            found("Room 21. Well?\n1. Go in.\n2. Wait here.\nChoose."),
            ["Go in", "Wait here"]
        );
        assert_eq!(found("Take (1) tea, (2) coffee"), ["tea", "coffee"]);
        assert_eq!(found("Pick a number from 1 to 2."), [""; 0]);
    }
}
