//! The declarations, kind by kind and each kind in the story's order.

use std::collections::{BTreeMap, HashSet};

use koine_core::story::*;
use koine_formatter::Format;
use koine_formatter::german::{Case, Gender};

use super::Printer;
use super::names::{OBJECT_CLASS, ROOM_CLASS};
use super::objects::letter;
use crate::syntax::built_in::{self, *};
use crate::syntax::features::{Remark, is_text_hook};
use crate::text;

impl Printer<'_> {
    pub(super) fn story(&mut self) {
        let preface = std::mem::take(&mut self.annotations.notes.preface);
        let has_preface = !preface.is_empty();
        self.comments(preface);
        if has_preface {
            self.gap();
        }
        self.settings();
        for section in
            [Self::variables, Self::arrays, Self::qualities, Self::directions, Self::strings]
        {
            let before = self.text.len();
            self.gap();
            let start = self.text.len();
            section(self);
            if self.text.len() == start {
                self.text.truncate(before);
            }
        }
        self.blocks();
        self.classes();
        self.rooms();
        self.objects();
        let commands = self.story.verbs.iter().filter(|(_, verb)| !verb.library);
        commands.for_each(|(name, verb)| self.command(name, verb));
        self.routines();
        self.gap();
        let rest = self.annotations.notes.rest();
        self.comments(rest);
        self.line("Ende\n");
    }

    fn gap(&mut self) {
        self.end_line();
        self.new_line(0);
    }

    /// A line whose values stand in a column after its keyword.
    pub(super) fn property(&mut self, keyword: &str, value: &str) {
        self.line(&format!("{keyword:6} {value}"));
    }

    pub(super) fn heading(&mut self, keyword: &str, name: Value, at: Span) {
        self.gap();
        self.at = at;
        self.comment(at);
        self.property(keyword, &self.names.value(&name));
        let class = match name {
            Value::Place(_) => ROOM_CLASS,
            Value::Thing(_) => OBJECT_CLASS,
            _ => return,
        };
        if self.annotations.last_rules.is_some() {
            self.word(&format!("({class})"));
        }
    }

    /// A class's rules run after those of its heir, so that is where the last rules can be.
    fn classes(&mut self) {
        let Some(action) = self.annotations.last_rules.as_ref().map(|it| self.names.routine(it))
        else {
            return;
        };
        for (keyword, name, object) in
            [("RaumKlasse", ROOM_CLASS, "0"), ("ObjKlasse", OBJECT_CLASS, OWNER)]
        {
            self.gap();
            self.property(keyword, name);
            self.line(BEFORE);
            self.line(&format!("  Wenn ({OBJECT} = {object}) Ausf {action}"));
            self.line("EndeAusf");
        }
    }

    fn settings(&mut self) {
        let (format, usual) = (&self.story.presentation.format, Format::default());
        let mut lines = Vec::new();
        if (format.blank_lines, format.indent) != (usual.blank_lines, usual.indent) {
            lines.push(("Absatz", format!("{} {}", format.blank_lines, format.indent)));
        }
        lines.extend((format.tab != usual.tab).then(|| ("Tab", format.tab.to_string())));
        let skims = matches!(&self.story.grammar, Grammar::Sentences(language) if language.skims);
        lines.extend(skims.then(|| ("Nachsicht", String::new())));
        if !lines.is_empty() || format.bullet != usual.bullet {
            self.line("Umgebung");
        }
        lines.iter().for_each(|(keyword, value)| self.property(keyword, value));
        if format.bullet != usual.bullet {
            self.property("Aufz", "");
            self.quoted(&[format.bullet.as_str().into()], false);
        }
    }

    fn variables(&mut self) {
        let predefined = built_in::story().variables;
        for (name, variable) in &self.story.variables {
            let usual = predefined.get(name).map_or(&Value::Nothing, |usual| &usual.initial);
            let is_string = variable.initial == Value::Text(name.as_str().into());
            if is_string || self.is_dotted(name) || (variable.library && variable.initial == *usual)
            {
                continue;
            }
            let keyword = match variable.kind {
                FLAG | Kind::Flag => "Flagge",
                Kind::Number { .. } => "Integer",
                Kind::Constant => "Konst",
                Kind::Thing => "ObjVar",
                Kind::Place => "RaumVar",
                Kind::Reference => "Variable",
            };
            self.comment(variable.at);
            self.line(&format!("{keyword} {}", self.names.variable(name)));
            match &variable.initial {
                Value::Nothing if *usual == Value::Nothing && variable.kind != Kind::Constant => {}
                Value::Nothing => self.word("0"),
                initial => self.word(&self.names.value(initial)),
            }
        }
    }

    fn qualities(&mut self) {
        for (name, attribute) in self.story.attributes.iter().filter(|(_, x)| !x.library) {
            let keyword = if attribute.of_places { "RaumAttr" } else { "ObjAttr" };
            self.line(&format!("{keyword} {}", self.names.attribute(name)));
        }
        for (name, state) in self.story.states.iter().filter(|(_, state)| !state.library) {
            self.line(&format!("Zust {}", self.names.value(&Value::State(name.clone()))));
            self.quoted(&state.label.parts, false);
        }
    }

    fn directions(&mut self) {
        for (name, direction) in self.story.directions.iter().filter(|(_, x)| !x.library) {
            self.at = direction.at;
            self.line(&format!("Richtung {}", self.names.value(&Value::Direction(name.clone()))));
            for word in &direction.spellings {
                let word = self.player_word(word);
                self.word(&word);
            }
        }
    }

    fn strings(&mut self) {
        for (name, passage) in &self.story.texts {
            let name = self.names.value(&Value::Text(name.clone()));
            if !is_hidden(&name) && text::block_and_number(&name).is_none() {
                self.comment(passage.text.at);
                self.line(&format!("String {name}"));
                self.print(&passage.text, Ending::Space);
            }
        }
    }

    fn blocks(&mut self) {
        let mut blocks: BTreeMap<u8, Vec<_>> = BTreeMap::new();
        for (name, passage) in &self.story.texts {
            let name = self.names.value(&Value::Text(name.clone()));
            if let Some((block, number)) = text::block_and_number(&name) {
                blocks.entry(block).or_default().push((number, &passage.text));
            }
        }
        for (block, texts) in blocks {
            self.gap();
            self.line(&format!("Block {block}"));
            for (number, text) in texts {
                self.line(&number.to_string());
                self.print(text, Ending::Space);
            }
        }
    }

    /// Play starts in the first room.
    fn rooms(&mut self) {
        let is_start = |(name, _): &(&PlaceName, _)| self.story.start.as_ref() == Some(name);
        let (first, others): (Vec<_>, Vec<_>) = self.story.places.iter().partition(is_start);
        for (name, place) in first.into_iter().chain(others) {
            self.heading("Raum", Value::Place(name.clone()), place.at);
            if !place.label.parts.is_empty() {
                self.property("Name", "");
                self.print(&place.label, Ending::Space);
            }
            for (direction, target) in &place.exits {
                let direction = self.names.value(&Value::Direction(direction.clone()));
                self.property(&direction, &self.names.value(target));
            }
            if place.other_exits != Value::Nothing {
                self.property("Std", &self.names.value(&place.other_exits));
            }
            self.attributes(&place.attributes);
            self.hooks(&place.hooks);
        }
    }

    pub(super) fn attributes(&mut self, attributes: &[AttributeName]) {
        let names = attributes.iter().map(|name| self.names.attribute(name));
        let names: Vec<_> = names.filter(|name| !is_hidden(name)).collect();
        self.rows("Attr", &names);
    }

    /// A property that may be repeated, on as many lines as it needs.
    fn rows(&mut self, keyword: &str, values: &[String]) {
        for (index, value) in values.iter().enumerate() {
            if index == 0 || self.column() + value.chars().count() >= LINE_LENGTH {
                self.property(keyword, "");
            }
            self.word(value);
        }
    }

    fn player_word(&mut self, word: &str) -> String {
        if word.contains('\'') {
            self.lose(format!("the word `{word}` loses its apostrophe"));
        }
        format!("'{}'", word.replace('\'', ""))
    }

    pub(super) fn player_words<'w>(
        &mut self,
        keyword: &str,
        words: impl Iterator<Item = (&'w String, Option<Gender>)>,
    ) {
        let spell = |(word, gender): (&String, _)| match gender {
            Some(gender) => format!("{} {}", self.player_word(word), letter(gender)),
            None => self.player_word(word),
        };
        let words: Vec<_> = words.map(spell).collect();
        self.rows(keyword, &words);
    }

    pub(super) fn hooks(&mut self, hooks: &Hooks) {
        for (name, block) in hooks {
            match &block[..] {
                [Statement { action: Action::Print(text, ending), .. }]
                    if is_text_hook(name.as_str()) =>
                {
                    self.property(name.as_str(), "");
                    self.print(text, *ending);
                }
                _ => self.rules(name.as_str(), block, name.as_str() != PERFORM),
            }
        }
    }

    fn command(&mut self, name: &VerbName, verb: &Verb) {
        self.heading("Bef", Value::Verb(name.clone()), verb.at);
        if Remark::Control(name).get(self.story).is_some() {
            self.word("*");
        }
        if !verb.label.parts.is_empty()
            && verb.label.parts != [Part::Plain(self.names.value(&Value::Verb(name.clone())))]
        {
            self.property("Name", "");
            self.print(&verb.label, Ending::Space);
        }
        self.player_words("Verb", verb.spellings.iter().map(|word| (word, None)));
        // A footnote's number is the one token that authors cannot write, only inherit.
        for pattern in verb.patterns.iter().filter(|pattern| !pattern.contains(&Token::Number)) {
            let tokens: Vec<_> = pattern.iter().map(|token| self.token(token)).collect();
            self.property("Syntax", &tokens.join(" "));
        }
        let is_library =
            |name: &RoutineName| self.story.routines.get(name).is_some_and(|x| x.library);
        let is_built_in = |block: &Block| matches!(&block[..], [Statement { action: Action::Call(name, _), .. }] if is_library(name));
        if !verb.hooks.values().any(is_built_in) {
            self.hooks(&verb.hooks);
        }
    }

    fn token(&mut self, token: &Token) -> String {
        match token {
            Token::Thing(case, range) => {
                let slot = if *case == Case::Dative { "demObj" } else { "dasObj" };
                let mark = match range {
                    Range::Reach => "",
                    Range::Sight => " (Sicht)",
                    Range::Anywhere => " (Allg)",
                    Range::Topic => " (Thema)",
                };
                format!("{slot}{mark}")
            }
            Token::Preposition(word) => {
                let word = word.as_str();
                let is_plain = word.chars().all(char::is_alphabetic) && !word.ends_with("obj");
                if is_plain && word != "richtung" { word.into() } else { self.player_word(word) }
            }
            Token::Direction | Token::Number => "Richtung".into(),
        }
    }

    fn routines(&mut self) {
        let exits =
            self.story.places.values().flat_map(|x| x.exits.values().chain([&x.other_exits]));
        let targets: HashSet<_> = exits.collect();
        for (name, routine) in self.story.routines.iter().filter(|(_, routine)| !routine.library) {
            let value = Value::Routine(name.clone());
            match (targets.contains(&value), &routine.body[..]) {
                (true, [Statement { action: Action::Print(text, ending), .. }]) => {
                    self.heading("Antwort", value, routine.at);
                    self.property(DESCRIPTION, "");
                    self.print(text, *ending);
                }
                (is_target, body) => {
                    self.heading(if is_target { "Weg" } else { "Aktion" }, value, routine.at);
                    self.rules(PERFORM, body, false);
                }
            }
        }
    }
}
