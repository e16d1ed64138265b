//! Writing the trial of one command, with the words that its link will have.

use koine_core::story::*;

use super::super::Try;
use super::demands::Demand;
use super::guesses::Clues;
use super::{Command, Gate, Rows};
use crate::write::gamebook::runtime::{FORM, ONE, PHANTOM, THREE, TWO, VERB, WAY};

impl<'a> Rows<'a> {
    /// `second` is the name of the second word, if it is known which thing that means.
    pub(super) fn add(
        &mut self,
        command: Command,
        how: Try,
        second: Option<String>,
        clues: Clues<'_, 'a>,
    ) {
        let (story, lexicon, (verb, words)) =
            (self.phrasing.story, self.phrasing.lexicon, &command);
        let Demand { place, thing_at_hand, .. } = *clues.demand;
        let gate = Gate { place, test: thing_at_hand };
        let mut names =
            Vec::from_iter(words.iter().map(|it| self.phrasing.mentions.usual(it).object));
        let mut spelling = self.spelling(&command, names.first(), clues);
        let is_bare =
            words.first().is_none_or(|it| it.as_str() == PHANTOM || lexicon.game.has(&names[0]));
        let leaves = is_bare
            && matches!(verb, Value::Verb(verb) if lexicon.leaving.has_verb(story, verb))
            && (gate == Gate::default() || clues.rule.body.is_empty());
        let waits = words.is_empty() && spelling == lexicon.phrases.wait;
        let changes = clues.rule.may_change();
        // A remark's trial comes too late to name the link of a rule that acts.
        let covers = |(how, gate)| {
            self.known.get(&(command.clone(), how, gate)).is_some_and(|&acts| acts || !changes)
        };
        let mut covering =
            [how, Try::Act].into_iter().flat_map(|how| [(how, gate), (how, Gate::default())]);
        if leaves || waits || covering.any(covers) {
            return;
        }
        if words.is_empty() && lexicon.transitive.has(&spelling) {
            spelling += &format!(" {}", lexicon.phrases.something);
        }
        names.iter_mut().skip(1).zip(second).for_each(|(name, known)| *name = known);
        let form = self.phrasing.form(&spelling, words.first(), names.get(1..).unwrap_or_default());
        let way = story
            .directions
            .iter()
            .find(|(_, it)| it.verb.clone().map(Value::Verb).as_ref() == Some(verb));
        let mut row = vec![Statement::set(VERB, verb.clone())];
        row.extend(
            [ONE, TWO, THREE]
                .into_iter()
                .zip(words)
                .map(|(it, word)| Statement::set(it, Value::Word(word.clone()))),
        );
        row.extend(way.map(|(name, _)| Statement::set(WAY, Value::Direction(name.clone()))));
        row.extend([Statement::set(FORM, form), how.call()]);
        self.nouns.all.extend(words.iter().cloned());
        self.nouns.local.extend(words.iter().cloned().filter_map(|it| Some((it, place?))));
        if how == Try::Change || how == Try::Bare && !changes {
            self.last.entry(gate).or_default().extend(row);
        } else {
            let rows = if changes { &mut self.acts } else { &mut self.remarks };
            match rows.last_mut() {
                Some((last, rows)) if *last == gate => rows.extend(row),
                _ => rows.push((gate, row)),
            }
        }
        self.known.insert((command, how, gate), changes);
    }

    /// How a command's verb is said before this `noun`.
    fn spelling(
        &self,
        (verb, words): &Command,
        noun: Option<&String>,
        clues: Clues<'_, 'a>,
    ) -> String {
        let (story, lexicon) = (self.phrasing.story, self.phrasing.lexicon);
        let (mentions, phrases) = (&self.phrasing.mentions, &lexicon.phrases);
        let walks = |it: &&Statement| {
            Node::Statement(it).does(|it| matches!(it, Effect::Writes(Lvalue::Here, _)))
        };
        let verb = match verb {
            Value::Verb(name) if name.as_str() != PHANTOM => name,
            _ if !words.iter().any(|it| mentions.is_common(it)) => return phrases.say_it.into(),
            Value::Nothing if clues.rule.body.iter().any(walks) => return phrases.go_to_it.into(),
            _ => return phrases.use_it.into(),
        };
        if let Some(spelling) = mentions.dictated(verb, words) {
            return spelling;
        }
        let reply = if noun.is_some() { clues.reply } else { "" };
        let spelling = self.phrasing.verb(verb, noun.map(String::as_str), reply);
        // One does not give a door, or put a pot and not say where. But the verb may have a synonym for using it.
        let is_odd = matches!(&words[..], [word] if lexicon.putting.has(&spelling)
            || lexicon.giving.has(&spelling) && !self.guesses.is_portable(word));
        let mut spellings = story.verbs.get(verb).into_iter().flat_map(|it| &it.spellings);
        match is_odd && spellings.any(|it| it.eq_ignore_ascii_case(phrases.use_it)) {
            true => phrases.use_it.into(),
            false => spelling,
        }
    }
}
