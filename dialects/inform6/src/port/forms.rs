//! The forms of names, and the print rules for them.
//!
//! A thing has a property for each form of its name that some text needs, such as `dem_name`, and a
//! print rule prints it: `(dem) noun`, or with a capital `(cap_dem) noun`.

use indexmap::{IndexMap, IndexSet};
use koine_common::port::{Space, wording};
use koine_core::story::*;
use koine_formatter::Numeral;
use koine_formatter::german::{self, Article, ArticleKind, Case, Gender, Noun};

use super::Source;
use super::rules::{Context, Kind};
use super::text::is_fixed;

/// A form of a thing's name.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Form {
    Phrase(Article, Case),
    /// None, one or several of it. The last is without its number.
    Counted(i32, Case),
}

impl Form {
    pub fn of(self, thing: &Thing) -> String {
        match self {
            Form::Phrase(article, case) => wording::phrase(thing, article, case),
            Form::Counted(count @ ..=1, case) => wording::counted(thing, count, case),
            Form::Counted(count, case) => {
                let phrase = wording::counted(thing, count, case);
                phrase.split_once(' ').map_or(phrase.clone(), |(_, name)| name.into())
            }
        }
    }

    /// It is named after the masculine article.
    pub(super) fn name(self) -> String {
        match self {
            Form::Phrase(Article::Bare, case) => format!("{case:?}").to_lowercase(),
            Form::Phrase(article, case) => Noun::new("", Gender::Masculine, ArticleKind::Normal)
                .phrase(article, case)
                .trim()
                .into(),
            Form::Counted(count, case) => format!("{case:?} of {count}").to_lowercase(),
        }
    }
}

/// A print rule that the port defines.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Rule {
    Name(Form),
    Pronoun(Case),
    Number(Numeral),
}

#[derive(Default)]
pub(super) struct Forms {
    /// The forms that things must have.
    pub needed: IndexSet<Form>,
    /// The print rules in use, each with or without a capital.
    rules: IndexMap<(Rule, bool), String>,
}

impl Forms {
    pub fn of(story: &Story) -> Forms {
        let mut needed = IndexSet::new();
        story.walk(&mut |node, _| match node {
            Node::Part(part) if wording::fixed(part, story).is_some() => {}
            Node::Part(Part::Noun(Subject::Thing(_), article, case)) => {
                _ = needed.insert(Form::Phrase(*article, *case))
            }
            Node::Part(Part::List(_, case) | Part::Noun(.., case)) => {
                _ = needed.insert(Form::Phrase(Article::Indefinite, *case))
            }
            Node::Part(Part::Count(.., case)) => {
                needed.extend([0, 1, 2].map(|count| Form::Counted(count, *case)))
            }
            _ => {}
        });
        Forms { needed, ..Forms::default() }
    }
}

impl Source<'_> {
    pub(super) fn form_property(&mut self, form: Form) -> String {
        self.names.get(Space::Hook, &format!("{} name", form.name()))
    }

    pub(super) fn numeral(&mut self, numeral: Numeral) -> &'static str {
        self.needs.add(match numeral {
            Numeral::Digits => "DecimalNumber",
            Numeral::TwoDigits => "TwoDigits",
            Numeral::Cardinal => "Cardinal",
            Numeral::Ordinal => "Ordinal",
            Numeral::Roman => "RomanNumeral",
            Numeral::Letter => "NthLetter",
        })
    }

    pub(super) fn rule(&mut self, rule: Rule, is_capital: bool) -> String {
        if let (Rule::Number(numeral), false) = (rule, is_capital) {
            return self.numeral(numeral).into();
        }
        if let Some(name) = self.forms.rules.get(&(rule, is_capital)) {
            return name.clone();
        }
        let name = match rule {
            Rule::Name(form) => form.name(),
            Rule::Pronoun(case) => german::pronoun(Gender::Masculine, case).into(),
            Rule::Number(numeral) => format!("{numeral:?}").to_lowercase(),
        };
        let name =
            self.names.fresh(&format!("{}{name}", if is_capital { "cap_" } else { "" }), "rule");
        self.forms.rules.insert((rule, is_capital), name.clone());
        name
    }

    pub(super) fn text_helpers(&mut self) {
        let story = self.story;
        for (name, Passage { text, .. }) in
            story.texts.iter().filter(|(_, it)| !is_fixed(&it.text, story))
        {
            let own = self.names.get(Space::Text, name.as_str());
            self.context = Context::of(Kind::Inline);
            self.line(format!("\n[ {own};").trim_start());
            self.inner(&[Action::Print(text.clone(), Ending::None).into()]);
            self.line("];");
        }
        if !self.forms.rules.is_empty() {
            self.line("");
        }
        for ((rule, is_capital), name) in self.forms.rules.clone() {
            let spelt = |this: &mut Self, word: &str| {
                this.string(&if is_capital { wording::capitalised(word) } else { word.into() })
            };
            let line = match rule {
                Rule::Name(form) => {
                    let (property, capital) =
                        (self.form_property(form), if is_capital { ", true" } else { "" });
                    format!("[ {name} it; {}(it, {property}{capital}); ];", self.needs.add("Bend"))
                }
                Rule::Pronoun(case) => {
                    let genders =
                        [Gender::Masculine, Gender::Feminine, Gender::Neuter, Gender::Plural];
                    let words =
                        genders.map(|gender| spelt(self, german::pronoun(gender, case))).join(", ");
                    format!(
                        "[ {name} it; print (string) {}(it, {words}); ];",
                        self.needs.add("ByGender")
                    )
                }
                Rule::Number(numeral) => {
                    let (capital, rule) = (self.needs.add("WithCapital"), self.numeral(numeral));
                    format!("[ {name} count; {capital}({rule}, count); ];")
                }
            };
            self.line(line);
        }
    }
}
