//! Leaves out the steps that go out of their way to do what another step does.

use super::*;

/// What a step does besides what may matter.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Detour {
    /// The library puts a thing down. If that is needless, `undone` is the key of the state that
    /// the step leads to, but with the thing as it was.
    Drop { thing: Id, holder: Id, undone: Option<Range<usize>> },
    /// An unwanted thing is moved to this holder. The step's own key has it as it was.
    Unwanted { thing: Id, holder: Id },
    /// The player declines to save, load or quit, which takes an input of its own. If the step's
    /// input is a command, it stands for all of these.
    Dialogue(Box<SymbolicCommand>),
    /// In a probe: the player gets back a thing that it had taken away.
    Retake,
}

/// Up to so many steps are quicker to go through than to hash.
const FEW_STEPS: usize = 48;

impl Stepper<'_> {
    /// Whether it is the key of the source or of one of its steps, omitted or not.
    pub(super) fn is_known(&self, key: &[u8]) -> bool {
        let mut steps = self.steps.iter().chain(&self.omitted);
        key == self.source_key
            || if self.known.is_empty() {
                steps.any(|it| self.key(it) == key)
            } else {
                self.known.contains(key)
            }
    }

    fn index_steps(&mut self) {
        let steps = self.steps.iter().chain(&self.omitted);
        let keys = steps.map(|step| self.key_bytes[step.key.clone()].into());
        self.known.extend(keys.take_while(|_| self.steps.len() + self.omitted.len() > FEW_STEPS));
        self.prints_goal = self.steps.iter().any(|step| step.prints_goal);
    }

    /// Moves to `omitted` each detour that otherwise does nothing, or what another step does.
    pub(super) fn omit_detours(&mut self) {
        let is_real =
            |step: &Step| matches!(step.detour, None | Some(Detour::Drop { undone: None, .. }));
        let mut detours = Vec::from_iter(self.steps.extract_if(.., |step| !is_real(step)));
        self.index_steps();
        let is_idle = |step: &mut Step| match (&step.detour, step.prints_goal) {
            (Some(Detour::Drop { undone: Some(undone), .. }), prints_goal) => {
                !prints_goal && self.is_known(&self.key_bytes[undone.clone()])
            }
            (_, true) => {
                self.steps().any(|(other, key)| other.prints_goal && key == self.key(step))
            }
            (_, false) => self.is_known(self.key(step)),
        };
        let idle = Vec::from_iter(detours.extract_if(.., is_idle));
        self.omitted.extend(idle);
        for step in detours {
            match step.detour {
                Some(Detour::Unwanted { thing, .. }) => self.raise(thing, Interest::Wanted),
                Some(Detour::Dialogue(ref command)) => {
                    self.dialogues.push((step.input, (**command).clone()));
                    self.omitted.push(step);
                }
                _ => self.steps.push(step),
            }
        }
        // The story goes on changed after these, so their questions are states like any other.
        self.dialogues.dedup();
        self.monitor.mode.enters_dialogues = true;
        while let Some((input, command)) = self.dialogues.pop() {
            let first = self.steps.len();
            self.boundaries.clear();
            match input {
                Input::Command(_) => self.try_forks(command, |_| {}),
                _ => self.try_input(Trial::Input(input)),
            }
            let asks = |key| matches!(self.keys.awaits(key), Awaits::Answer(..));
            self.steps
                .extract_if(first.., |step| !asks(&self.key_bytes[step.key.clone()]))
                .for_each(drop);
        }
        self.monitor.mode.enters_dialogues = false;
        self.index_steps();
    }
}
