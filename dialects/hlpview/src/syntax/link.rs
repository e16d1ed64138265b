//! Parsing what stands between the brackets of `\L[...]`.

use koine_core::story::Button;

use super::escape::Flag;
use crate::basic::list;

#[derive(Clone, Debug, PartialEq)]
pub struct Link {
    pub button: Option<Button>,
    /// The first whose tests all hold is taken.
    pub choices: Vec<Choice>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Choice {
    pub tests: Vec<Flag>,
    pub destination: Destination,
    pub sets: Option<Flag>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Destination {
    Page(String),
    /// No label, so the page is shown again.
    Again,
    Previous,
    Save,
    Load,
    Exit(Option<String>),
}

/// The letter before the colon of a button's link.
pub const BUTTONS: [(char, Button); 3] =
    [('B', Button::Back), ('L', Button::Prev), ('R', Button::Next)];

impl Link {
    pub fn parse(text: &str) -> Link {
        let (button, text) = split_button(text);
        let (mut choices, mut tests) = (Vec::new(), Vec::new());
        for item in list::items(text) {
            let has_no_label = item.trim_start().starts_with(':');
            let target = if has_no_label { Some(0) } else { item.find('@') };
            let (test, target) = item.split_at(target.unwrap_or(item.len()));
            tests.extend((!test.trim().is_empty()).then(|| Flag::parse(test)));
            if !target.is_empty() {
                choices.push(Choice::parse(std::mem::take(&mut tests), target));
            }
        }
        Link { button, choices }
    }
}

/// The console also has the buttons `A`, `X` and `Y`. A link for one is left an ordinary link.
fn split_button(text: &str) -> (Option<Button>, &str) {
    let mut characters = text.chars();
    let (letter, colon, rest) = (characters.next(), characters.next(), characters.as_str());
    match (letter, colon) {
        // `G:NAME` asks for a picture.
        (Some(letter), Some(':')) if letter.is_ascii_alphabetic() && letter != 'G' => {
            (BUTTONS.iter().find(|it| it.0 == letter).map(|it| it.1), rest)
        }
        _ => (None, text),
    }
}

impl Choice {
    /// `target` is a label, a colon and a flag, of which either end may be left out.
    pub fn parse(tests: Vec<Flag>, target: &str) -> Choice {
        let (label, suffix) = target.split_once(':').unwrap_or((target, ""));
        let mut sets = Some(Flag::parse(suffix)).filter(|flag| !flag.name.is_empty());
        let label = label.trim().strip_prefix('@').map(|name| name.trim().to_uppercase());
        let destination = match label.as_deref() {
            None => Destination::Again,
            Some("") => Destination::Exit(sets.take().map(|_| suffix.into())),
            Some("PREV") => Destination::Previous,
            Some("SAVE") => Destination::Save,
            Some("LOAD") => Destination::Load,
            Some(name) => Destination::Page(format!("@{name}")),
        };
        Choice { tests, destination, sets }
    }
}
