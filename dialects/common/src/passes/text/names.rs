//! Names: a choice among the values of a subject, or a routine that all texts share.

use koine_core::story::*;
use koine_formatter::german::{Article, Case};

use super::pieces::{Context, Piece, word};
use super::{Lowering, Wording};
use crate::passes::ValueKind;
use crate::passes::edit::is_among;

/// A choice with more cases than this is worth a shared routine.
const MOST_UNSHARED: usize = 3;

/// What a shared routine for names prints.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct NameForm {
    /// It has a case for each value of these kinds, and `simplify` keeps those that its callers need.
    kinds: Vec<ValueKind>,
    article: Article,
    case: Case,
    capital: bool,
    /// The punctuation before and after the name.
    pub glued: [String; 2],
}

impl Lowering<'_> {
    pub(super) fn name(
        &mut self,
        value: &Expr,
        article: Article,
        case: Case,
        context: &mut Context,
        out: &mut Vec<Piece>,
    ) {
        let is_nested = context.copies > 0 && !matches!(value, Expr::Value(_));
        let most = if self.wording == Wording::Shared { MOST_UNSHARED } else { self.most_cases };
        if is_nested || self.count_values(value) > most {
            let kinds = match self.is_own(value) {
                true => vec![std::mem::discriminant(&Value::Thing("".into()))],
                false => self.survey.kinds(value),
            };
            let (capital, glued) = (context.capital, Default::default());
            out.push(Piece::Name(value.clone(), NameForm { kinds, article, case, capital, glued }));
        } else {
            out.extend(self.names(value, article, case, context));
        }
        context.capital = false;
    }

    /// The variable that tells a shared routine what to name.
    pub(super) fn named(&mut self) -> VariableName {
        self.variable("the named", Kind::Reference, true)
    }

    /// The body of a shared routine for names.
    pub(super) fn naming(&mut self, form: NameForm) -> Block {
        let NameForm { kinds, article, case, capital, glued } = form;
        let [before, after] = glued.map(|signs| vec![Piece::Fixed(Part::Plain(signs))]);
        let values = [vec![Value::Nothing], self.survey.of_kinds(&kinds)].concat();
        let context = Context { capital, ..Context::default() };
        let cases = self.cases(values, &context, &mut |lowering, value, context, out| {
            lowering.name_of(value, article, case, context, out)
        });
        let (named, mut body) = (Expr::Variable(self.named()), Block::new());
        for (name, values) in cases {
            let mut block = self.phrases([&before[..], &name, &after].concat(), Span::LIBRARY);
            // A name that holds another changes the variable.
            let calls = Node::Block(&block).does(|effect| matches!(effect, Effect::Calls(_)));
            block.extend(calls.then(|| Action::Return.into()));
            body.push(Statement::when(is_among(&named, values), block));
        }
        body
    }

    /// The name of whichever value the expression has.
    pub(super) fn names(
        &mut self,
        value: &Expr,
        article: Article,
        case: Case,
        context: &Context,
    ) -> Vec<Piece> {
        self.choice(value, context, &mut |lowering, value, context, out| {
            lowering.name_of(value, article, case, context, out)
        })
    }

    fn name_of(
        &mut self,
        value: &Value,
        article: Article,
        case: Case,
        context: &mut Context,
        out: &mut Vec<Piece>,
    ) {
        let story = self.story;
        if let Value::Thing(name) = value
            && let Some(thing) = story.things.get(name)
            && let Some(inflection) = thing.inflection(article, case)
        {
            lead(inflection.lead(), context, out);
            return self.label(name, thing, inflection, context, out);
        }
        lead(Some(article.preposition()).filter(|word| !word.is_empty()), context, out);
        let label = match value {
            Value::Text(name) => return self.include(name, context, out),
            Value::Word(name) => {
                let spelling = story.words.get(name).and_then(|word| word.spellings.first());
                return word(spelling.map_or("", String::as_str), context, out);
            }
            Value::Place(name) => story.places.get(name).map(|place| &place.label),
            Value::Thing(name) => story.things.get(name).map(|thing| &thing.label),
            Value::Direction(name) => story.directions.get(name).map(|way| &way.label),
            Value::State(name) => story.states.get(name).map(|state| &state.label),
            Value::Verb(name) => story.verbs.get(name).map(|verb| &verb.label),
            _ => None,
        };
        context.name = None;
        self.copy(label.map_or(&[][..], |label| &label.parts), context, out);
    }
}

/// The words before a name.
pub(super) fn lead<'w>(
    words: impl IntoIterator<Item = &'w str>,
    context: &mut Context,
    out: &mut Vec<Piece>,
) {
    word(&String::from_iter(words.into_iter().flat_map(|word| [word, " "])), context, out);
}
