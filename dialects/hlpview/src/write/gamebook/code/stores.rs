//! Stores into variables, which must be clamped, and into the world's tables.

use super::*;

impl Generator<'_> {
    pub(super) fn roll(
        &mut self,
        name: &VariableName,
        low: &Expr,
        high: &Expr,
        at: Span,
        out: &mut Vec<Line>,
    ) {
        let (low, high) = (self.world.expr(low, at), self.world.expr(high, at));
        let it = self.world.variable(name);
        out.extend([
            Line::Simple(format!("K_I = {low}")),
            Line::Simple(format!("{it} = {high}")),
            Line::Final(format!("IF {it} > K_I THEN {it} = K_I + RND({it} - K_I + 1)")),
        ]);
        self.clamp(name, (-LARGEST, LARGEST), out);
    }

    /// Writes to the world, if each subscript is of the right kind.
    pub(super) fn change(&mut self, effect: Effect<'_>, at: Span, out: &mut Vec<Line>) {
        const LOST: &str = "a book cannot do this, so it is left out";
        let (lvalue, value) = match effect {
            Effect::Writes(lvalue, NewValue::Of(value)) => (lvalue, value.clone()),
            Effect::Writes(lvalue, NewValue::Truth(on)) => (lvalue, i32::from(on).into()),
            _ => return self.lose(LOST, at),
        };
        let world = &mut self.world;
        let (places, things) = (world.places(), world.things());
        let (cell, checks) = match lvalue {
            Lvalue::Here => ("K_HERE".into(), vec![(&value, places)]),
            Lvalue::Holder(it) => (world.cell(Table::Holder, it, at), vec![(it, things)]),
            Lvalue::State(it) => (world.cell(Table::State, it, at), vec![(it, things)]),
            Lvalue::Attribute(owner, name) => {
                let owners = 1..=*places.end().max(things.end());
                (world.cell(Table::Attribute(name.clone()), owner, at), vec![(owner, owners)])
            }
            Lvalue::Exit(place, way) => {
                (world.exit(place, way, at), vec![(place, places), (way, world.directions())])
            }
            _ => return self.lose(LOST, at),
        };
        let mut tests = Vec::new();
        for (expr, range) in checks {
            match expr {
                Expr::Here if range.contains(world.places().start()) => {}
                Expr::Value(value) if range.contains(&world.number(value, at)) => {}
                _ => tests.push(within(&world.expr(expr, at), &range)),
            }
        }
        let assign = Line::Simple(format!("{cell} = {}", world.expr(&value, at)));
        match joined(std::slice::from_ref(&assign))
            .map(|it| format!("IF {} THEN {it}", tests.join(" AND ")))
        {
            _ if tests.is_empty() => out.push(assign),
            Some(line) if width(&line) <= ROOM => out.push(Line::Final(line)),
            _ => {
                let done = self.jump_label();
                let leave = |test| Line::Final(format!("IF !({test}) GOTO {done}"));
                out.extend(tests.iter().map(leave));
                out.extend([assign, Line::Label(done)]);
            }
        }
    }

    fn range(&self, expr: &Expr) -> (i32, i32) {
        let (low, high) = range_of(expr, self.world.story).unwrap_or((0, LARGEST));
        (low.clamp(-LARGEST, LARGEST), high.clamp(-LARGEST, LARGEST))
    }

    pub(super) fn store(
        &mut self,
        name: &VariableName,
        action: &Action,
        value: &Expr,
        at: Span,
        out: &mut Vec<Line>,
    ) {
        let (variable, operand) = (self.world.variable(name), self.world.expr(value, at));
        let ((min, max), (low, high)) = (self.range(&Expr::variable(name)), self.range(value));
        let (result, reach) = match action {
            Action::Add(..) if low == 1 && high == 1 => {
                (format!("{variable} + ({variable} < {max})"), (min, max))
            }
            Action::Add(..) => (format!("{variable} + {operand}"), (min + low, max + high)),
            Action::Subtract(..) => (format!("{variable} - {operand}"), (min - high, max - low)),
            _ => (operand, (low, high)),
        };
        out.push(Line::Simple(format!("{variable} = {result}")));
        self.clamp(name, reach, out);
    }

    /// Keeps a variable in range, given the range of its new value. It uses no `IF`, since the explorer
    /// would take that for a decision and tell states apart by a counter that is only shown.
    pub(super) fn clamp(&self, name: &VariableName, (low, high): (i32, i32), out: &mut Vec<Line>) {
        if self.world.story.variables.get(name).is_none_or(|it| it.kind.range().is_none()) {
            return;
        }
        let (it, (min, max)) = (self.world.variable(name), self.range(&Expr::variable(name)));
        for (passes, sign, bound) in [(high > max, '>', max), (low < min, '<', min)] {
            out.extend(passes.then(|| {
                Line::Simple(format!("{it} = {it} - ({it} - {bound}) * ({it} {sign} {bound})"))
            }));
        }
    }
}
