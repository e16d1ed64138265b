//! The words and patterns of the stock commands.
//!
//! Any word of a verb goes with any of its patterns. So each further form of a command is a verb of
//! its own, which turns into the command before a rule sees it.

use super::table::Form;
use super::*;

/// What stands between a command's name and the number of one of its other forms.
pub(super) const FORM: &str = " form ";

/// Says whether the library may use a word.
pub(super) type IsFree<'a> = &'a dyn Fn(&str) -> bool;

fn new_verb(story: &mut Story, label: Text, form: &Form, is_free: IsFree<'_>) -> Verb {
    let spellings = form.spellings.iter().filter(|word| is_free(word)).map(|it| it.to_string());
    let mut patterns = Vec::from_iter(form.patterns.iter().map(|pattern| pattern.tokens(story)));
    if patterns.iter().all(Vec::is_empty) {
        patterns.clear();
    }
    Verb { library: true, label, spellings: spellings.collect(), patterns, ..Verb::default() }
}

/// Adds the command in its first form.
pub(super) fn add_command(story: &mut Story, stock: &Stock, body: Block, is_free: IsFree<'_>) {
    let Some(form) = stock.forms.first() else { return };
    let mut verb = new_verb(story, stock.label.unwrap_or(stock.name).into(), form, is_free);
    verb.hooks.insert(PERFORM.into(), body);
    let rules = rephrase(stock);
    verb.hooks.extend((!rules.is_empty()).then(|| (REPHRASE.into(), rules)));
    story.verbs.insert(stock.name.into(), verb);
}

fn swap() -> Block {
    vec![
        Statement::set(HOLDER, object()),
        Statement::set(OBJECT, var(SECOND)),
        Statement::set(SECOND, var(HOLDER)),
    ]
}

/// Puts the objects of the first form in the order that rules expect.
pub(super) fn rephrase(stock: &Stock) -> Block {
    let swapped = (1..).zip(stock.patterns()).filter(|(_, pattern)| pattern.is_swapped);
    let swapped = Vec::from_iter(swapped.map(|(number, _)| Expr::from(number)));
    if !swapped.is_empty() {
        let body = [swap(), vec![Statement::set(PATTERN, 0)]].concat();
        return vec![Statement::when(Condition::Is(var(PATTERN), swapped), body)];
    }
    // "Gib Wirt Ring" has no article to show that the dative comes first.
    let is_reversed = object().has(PERSON).and(!var(SECOND).has(PERSON));
    only(puts_person_second(stock), [Statement::when(is_reversed, swap())])
}

pub(super) fn puts_person_second(stock: &Stock) -> bool {
    ["geben", "zeigen"].contains(&stock.name)
}

fn slots(pattern: &[Token]) -> impl Iterator<Item = std::mem::Discriminant<Token>> {
    let slots = pattern.iter().filter(|token| !matches!(token, Token::Preposition(_)));
    slots.map(std::mem::discriminant)
}

/// The number of the command's pattern that is most like this one.
pub(super) fn counterpart(command: &Verb, pattern: &[Token]) -> Option<i32> {
    let numbered = || (1..).zip(&command.patterns);
    let alike = || numbered().find(|(_, own)| slots(own).eq(slots(pattern)));
    let found = numbered().find(|(_, own)| own[..] == *pattern).or_else(alike);
    found
        .map(|(number, _)| number)
        .or((command.patterns.is_empty() && pattern.is_empty()).then_some(0))
}

/// Adds the usual or the unusual ones of the other forms of a command that the story has.
pub(super) fn add_other_forms(story: &mut Story, stock: &Stock, usual: bool, is_free: IsFree<'_>) {
    let forms = stock.forms.iter().enumerate().skip(usize::from(!is_basic(stock.name)));
    for (index, form) in forms.filter(|(_, form)| form.is_usual == usual) {
        let mut alias = new_verb(story, Text::default(), form, is_free);
        let Some(command) = story.verbs.get(stock.name) else { return };
        let Some(mut rules) = rearrange(stock, command, form, &alias.patterns) else { continue };
        rules.push(Statement::set(COMMAND, verb(stock.name)));
        alias.label = command.label.clone();
        alias.hooks.insert(REPHRASE.into(), rules);
        let name = VerbName::from(format!("{}{FORM}{index}", stock.name));
        let handlers = story.handlers.iter().filter(|it| it.verb.as_str() == stock.name);
        let handlers = handlers.map(|it| Handler { verb: name.clone(), ..it.clone() });
        story.handlers.extend(Vec::from_iter(handlers));
        story.verbs.insert(name, alias);
    }
}

/// Gives the objects and the number of each pattern as the command has them. `None` if it lacks
/// such a pattern, because the author has given it others.
fn rearrange(stock: &Stock, command: &Verb, form: &Form, patterns: &[Vec<Token>]) -> Option<Block> {
    let mut rules = Vec::new();
    for ((number, pattern), tokens) in (1..).zip(&form.patterns).zip(patterns) {
        let mut like = counterpart(command, tokens)?;
        // Pattern 0 has no objects to print, and none to be swapped again.
        let mut own = (1..).zip(stock.patterns()).filter(|_| !is_basic(stock.name));
        if own.any(|(number, own)| number == like && own.is_swapped)
            || pattern.is_swapped && pattern.ranges().count() == 1
        {
            like = 0;
        }
        let then = [only(pattern.is_swapped, swap()), vec![Statement::set(PATTERN, like)]].concat();
        rules = if number == 1 { then } else { vec![either(var(PATTERN).is(number), then, rules)] };
    }
    Some(rules)
}

/// Takes a word away from a command that every story has, unless its author gave it the word.
/// Says whether it did.
pub(super) fn release(story: &mut Story, command: &str, words: &[&str]) -> bool {
    let Some(verb) = story.verbs.get_mut(command) else { return false };
    // An author's words come first, and then the inherited ones, in their order.
    let mut usual = Vec::from_iter(verbs::spellings(command)).into_iter().rev();
    let is_inherited = |word: &&String| usual.any(|usual| usual == *word);
    let own = verb.spellings.len() - verb.spellings.iter().rev().take_while(is_inherited).count();
    let mut inherited = verb.spellings.split_off(own);
    let before = inherited.len();
    inherited.retain(|word| !words.contains(&word.as_str()));
    verb.spellings.extend_from_slice(&inherited);
    inherited.len() < before
}

/// The words for searching belong to `untersuchen` until `durchsuchen` is there.
pub(super) fn release_searching(story: &mut Story) {
    if story.verbs.get(EXAMINE).is_some_and(|verb| verb.library) {
        release(story, EXAMINE, &["durchsuche", "schau in", "sieh in"]);
    }
}
