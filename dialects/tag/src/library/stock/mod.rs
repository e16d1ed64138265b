//! The stock commands: all but the few that every story has.
//!
//! Most of them only reply. A story holds those that its rules name or that can change something
//! in it, each in its usual forms. [`furnish`] adds the rest when the story is to be played.

mod bodies;
mod doffing;
mod forms;
mod furnish;
mod onlookers;
mod samples;
mod synonyms;
mod table;

pub(crate) use self::furnish::furnish;
use self::table::{STOCK, Stock};
use super::verbs::is_basic;
use super::*;
use crate::syntax::built_in::*;

/// The hook by which a command becomes what rules see. Running it again changes nothing.
pub(super) const REPHRASE: &str = "rephrase command";
/// The command that lists the exits.
pub(crate) const EXITS: &str = "Ausgänge";

/// Each name of a command, and the command.
pub(super) fn names() -> impl Iterator<Item = (&'static str, &'static str)> {
    STOCK.iter().flat_map(|stock| {
        [stock.name].into_iter().chain(stock.other_names.iter().copied()).map(|x| (x, stock.name))
    })
}

/// Whether a pattern of a command, or of one of its other forms, has `aObj2` first.
#[cfg(feature = "write")]
pub(super) fn is_swapped(verb: &str, pattern: usize) -> bool {
    let (name, form) = verb.split_once(forms::FORM).unwrap_or((verb, "0"));
    let stock = STOCK.iter().find(|stock| stock.name == name && !(is_basic(verb)));
    let form =
        stock.zip(form.parse().ok()).and_then(|(stock, form): (_, usize)| stock.forms.get(form));
    form.and_then(|form| form.patterns.get(pattern)).is_some_and(|pattern| pattern.is_swapped)
}

/// The further words for a command that the story leaves free.
#[cfg(feature = "write")]
pub(super) fn free_synonyms(name: &str, story: &Story) -> Vec<String> {
    let own = synonyms::OwnVerbs::of(story);
    let words = STOCK.iter().filter(|stock| stock.name == name).flat_map(|stock| &stock.synonyms);
    words.filter(|it| own.leave_free(it) && !own.may_govern(it)).map(|it| it.to_string()).collect()
}

pub(super) fn replies_about_player() -> impl Iterator<Item = (&'static str, &'static str)> {
    STOCK.iter().filter_map(|stock| Some((stock.name, stock.about_player?)))
}

/// The stock commands that a story has.
#[derive(Default)]
pub(super) struct Selection {
    chosen: Vec<&'static Stock>,
    /// Whether "leg den Mantel ab" has to tell what is worn from what is carried.
    doffs: bool,
}

impl Selection {
    pub fn of(story: &Story, survey: &Survey) -> Selection {
        if onlookers::hide_library(story) {
            return Selection::default();
        }
        let is_used = |stock: &&Stock| {
            survey.usage.names(stock.name)
                || !bodies::cases(survey, stock.name).is_empty()
                || seats::rephrases(survey, stock.name)
                || lamps::rephrases(survey, stock.name)
        };
        let (mut chosen, idle): (Vec<_>, Vec<_>) = available(survey).partition(is_used);
        chosen.extend(samples::choose(story, survey, &idle));
        Selection { chosen, doffs: survey.has(CLOTHING) && !survey.usage.declares(DROP) }
    }

    pub fn has(&self, name: &str) -> bool {
        self.chosen.iter().any(|stock| stock.name == name)
    }

    fn those(&self, test: impl Fn(&Stock) -> bool) -> Vec<Expr> {
        self.chosen.iter().filter(|stock| test(stock)).map(|stock| verb(stock.name)).collect()
    }

    /// Those that need `aObj` in the player's hand.
    pub fn in_hand(&self) -> Vec<Expr> {
        self.those(|stock| stock.needs_hand)
    }

    /// Those whose `aObj2` is only talked about.
    pub fn with_topic(&self) -> Vec<Expr> {
        self.those(Stock::has_topic)
    }
}

/// Those whose names the author has left free.
fn available(survey: &Survey) -> impl Iterator<Item = &'static Stock> {
    STOCK.iter().filter(|stock| !is_basic(stock.name) && !survey.usage.declares(stock.name))
}

/// Removes what [`add`] added.
pub(super) fn remove(story: &mut Story) {
    story.verbs.retain(|name, verb| !verb.library || is_basic(name.as_str()));
    story.handlers.retain(|handler| is_basic(handler.verb.as_str()));
}

/// Adds the selected commands.
pub(super) fn add(story: &mut Story, survey: &Survey) {
    let nouns = synonyms::Nouns::of(story);
    let is_free = |spelling: &str| nouns.leave_free(spelling);
    for stock in &survey.stock.chosen {
        let body = bodies::body(stock, survey, only(survey.has(DARK), [too_dark()]));
        forms::add_command(story, stock, body, &is_free);
        forms::add_other_forms(story, stock, true, &is_free);
    }
    if survey.stock.has(bodies::SEARCH) {
        forms::release_searching(story);
    }
    if !survey.usage.declares(DROP) {
        forms::release(story, DROP, verbs::VAGUE_SPELLINGS);
    }
    if survey.stock.doffs {
        doffing::add(story);
    }
    if survey.usage.has_orders {
        add_orders(story, survey);
    }
}

fn add_orders(story: &mut Story, survey: &Survey) {
    orders::declare(story, survey);
    let stock = STOCK.iter().find(|stock| stock.name == orders::ORDER);
    if let Some(stock) = stock.filter(|_| !story.verbs.contains_key(orders::command(survey))) {
        let hooks = [(PERFORM.into(), bodies::body(stock, survey, Vec::new()))].into();
        let verb = Verb { library: true, label: stock.name.into(), hooks, ..Verb::default() };
        story.verbs.insert(orders::command(survey).into(), verb);
    }
}

/// Begins a turn: the command as it was typed becomes the one that rules see.
pub(super) fn rephrase(survey: &Survey) -> Block {
    let has_hook = |stock: &&Stock| {
        !forms::rephrase(stock).is_empty() || stock.forms.iter().any(|form| form.is_usual)
    };
    let has_hooks = survey.stock.doffs || survey.stock.chosen.iter().any(has_hook);
    let order = [
        only(survey.stock.has("grüßen"), orders::rephrase_greeting(survey)),
        orders::rephrase(survey, survey.usage.player.as_ref()),
    ];
    let rules = [
        only(has_hooks, [Action::Run(var(COMMAND), REPHRASE.into()).into()]),
        only(survey.usage.has_orders, order.concat()),
        seats::rephrase(survey),
        doors::rephrase(survey),
        lamps::rephrase(survey),
        food::rephrase(survey),
    ];
    rules.concat()
}
