//! Going from one part of a turn to the next.

use super::*;

impl Grounder<'_> {
    pub(super) fn finish_phase(&mut self) -> Step {
        let pending = self.at.cells.iter().copied().filter(|known| self.is_lasting(known.0));
        let mut next = self.entry(Phase::Prepare, self.machine.program.prepare);
        next.cells.splice(..0, pending);
        let has_prepared = self.at.phase == Phase::Prepare;
        self.at = Point { root: self.at.root, here: self.at.here, ..next };
        if has_prepared {
            self.at.stage = Stage::Prompting;
            return Err(Halt::Settle);
        }
        self.finish_input()
    }

    /// Forgets the input, so that the rest of the turn can be shared with other roots.
    pub(super) fn finish_input(&mut self) -> Step {
        if self.at.root.is_none() {
            return Ok(());
        }
        let (mut cells, fields) = (std::mem::take(&mut self.at.cells), &self.layout.fields);
        let is_field =
            |cell| self.at.phase == Phase::Respond && fields.iter().any(|it| it.1 == cell);
        cells.retain(|&(cell, value)| match value {
            Value::Open(open) => open == Open::Place,
            _ => !is_field(cell),
        });
        (self.at.cells, self.at.is_lit, self.at.stage) = (cells, None, Stage::Leaving);
        self.at.tested = None;
        Err(Halt::Settle)
    }

    pub(super) fn prompt(&mut self) -> Step {
        self.commit_pending();
        self.commit(HERE, self.at.here, Kind::Free);
        Err(Halt::Exit)
    }

    pub(super) fn leave_root(&mut self) -> Step {
        let shared = Point { root: None, stage: Stage::Running, ..self.at.clone() };
        let origin = self.narrow(Value::Open(Open::Place));
        let kind = match (shared.here, origin) {
            (Value::Known(place), _) => Kind::Move(place),
            (_, Value::Known(_)) if self.has_pending() => Kind::Signal,
            _ => return self.fan_out(shared),
        };
        let next = self.point(shared.begun_at(origin));
        self.derive(Atom::Point(next), kind);
        Err(Halt::Exit)
    }

    /// Lets the turn go on from this point in every place, since the player has not moved.
    fn fan_out(&mut self, shared: Point) -> Step {
        let (junction, is_new) = self.ground.points.insert_full(shared.clone());
        let after = self.has_pending().then_some(junction as u32);
        if after.is_some() {
            self.derive(Atom::Point(junction as u32), Kind::Signal);
        }
        if is_new {
            // It is never read, as it lacks a place.
            self.ground.outlines.push(Outline::default());
            let mut choices = Choices::anywhere(&self.places);
            for &place in self.places.clone().iter() {
                let entry = self.point(shared.clone().begun_at(Value::Known(place)));
                choices.set(Open::Place, [place].into());
                self.ground
                    .roots
                    .push(Root { after, ..Root::new(Trigger::Time, choices.clone(), entry) });
            }
        }
        Err(Halt::Exit)
    }
}

impl Point {
    /// The same point, with this for the place in which the turn began.
    fn begun_at(mut self, place: Value) -> Point {
        for value in self.cells.iter_mut().map(|known| &mut known.1).chain([&mut self.here]) {
            if *value == Value::Open(Open::Place) {
                *value = place;
            }
        }
        self.cells.retain(|known| !matches!(known.1, Value::Open(_)));
        self
    }
}
