//! Going through the inputs that a state offers.

use super::*;

/// More answers to one question are not tried.
const MOST_ANSWERS: i32 = 1 << 20;

/// Which inputs to try.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Selection {
    All,
    Verb(Id),
    /// The commands that have this thing as an object.
    Naming(Id),
    Input(Input),
}

impl Stepper<'_> {
    /// Adds the steps of these inputs.
    pub(super) fn try_inputs(&mut self, selection: Selection) {
        match (&self.awaits, selection) {
            (_, Selection::Input(Input::Command(command))) => {
                if !self.probes.is_active() || self.commands.is_offered(command, &self.source.world)
                {
                    self.try_forks(SymbolicCommand::exactly(command), |_| {});
                }
            }
            (_, Selection::Input(input)) => self.try_input(Trial::Input(input)),
            (Awaits::Start, _) => self.try_input(Trial::Input(Input::Start)),
            (Awaits::Command, _) => {
                let offers =
                    inputs::offers(&self.source.world).filter(|_| selection == Selection::All);
                for offer in Vec::from_iter(offers) {
                    let priority = priority(self.context.machine, &self.source.world, offer);
                    if priority <= self.context.abstraction.links {
                        self.try_input(Trial::Input(Input::Offer(offer)));
                    } else {
                        self.drops.spared =
                            self.drops.spared.min(Some(priority)).or(Some(priority));
                    }
                }
                self.note_inspected(None);
                self.try_commands(selection);
            }
            (&Awaits::Answer(_, question), _) => {
                let highest = question.map_or(0, |question| question.highest);
                if highest > MOST_ANSWERS {
                    self.note_limit(Limit::Numbers);
                }
                let may_decline =
                    question.is_none_or(|question| question.answering == Answering::Optional);
                for answer in (1..=highest.min(MOST_ANSWERS)).chain(may_decline.then_some(0)) {
                    self.try_input(Trial::Input(Input::Answer(answer)));
                }
                self.note_inspected(None);
            }
            (Awaits::Nothing(..), _) => {}
        }
        self.monitor.sightings.of_verb.clear();
    }

    fn try_commands(&mut self, selection: Selection) {
        let object = if let Selection::Naming(thing) = selection { Some(thing) } else { None };
        let templates = self.commands.templates(&self.source.world, object);
        let twins = if self.commands.are_sentences() { self.twins() } else { Vec::new() };
        for templates in templates.chunk_by(|a, b| a.command[Field::Verb] == b.command[Field::Verb])
        {
            let verb = templates[0].command[Field::Verb];
            if matches!(selection, Selection::Verb(wanted) if wanted != verb) {
                continue;
            }
            for template in templates {
                if object.is_none_or(|thing| self.commands.names(&template.command, thing))
                    && (twins.is_empty() || !orders::is_repeat(&template.command, &twins))
                {
                    self.try_template(template);
                }
            }
            self.note_inspected(Some(verb));
        }
    }

    /// Adds the steps of the command and of all its forks, and calls `after` after each fork.
    pub(super) fn try_forks(&mut self, command: SymbolicCommand, mut after: impl FnMut(&mut Self)) {
        self.monitor.evaluator.forks.begin(command);
        loop {
            self.try_input(Trial::Symbolic);
            after(self);
            if !self.monitor.evaluator.forks.advance() {
                return;
            }
        }
    }
}
