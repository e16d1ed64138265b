//! Stores into variables, which must be clamped, and into the world's tables.

use super::super::runtime::REPLY;
use super::super::trials::REPLIES;
use super::undo::Role;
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
        out.push(Line::Simple(format!("K_LOW = {low}")));
        self.throw(&high, "@K_ROLL", out);
        self.assign(name, "K_DIE", (-LARGEST, LARGEST), out);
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
            Lvalue::Here => (None, vec![(&value, places)]),
            Lvalue::Holder(it) => (Some((Table::Holder, world.expr(it, at))), vec![(it, things)]),
            Lvalue::State(it) => (Some((Table::State, world.expr(it, at))), vec![(it, things)]),
            Lvalue::Attribute(owner, name) => {
                let owners = 1..=*places.end().max(things.end());
                (
                    Some((Table::Attribute(name.clone()), world.expr(owner, at))),
                    vec![(owner, owners)],
                )
            }
            Lvalue::Exit(place, way) => {
                let cell = (Table::Exit, world.exit(place, way, at));
                (Some(cell), vec![(place, places), (way, world.directions())])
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
        let value = world.expr(&value, at);
        let assign = match cell {
            None if self.is_tried => vec![self.undo.keep_place(), format!("K_HERE = {value}")],
            None => vec![format!("K_HERE = {value}")],
            Some((table, row)) if self.is_tried => {
                let keep = self.undo.keep_table(&table, world);
                vec![format!("K_I = {row}"), keep, format!("{}[K_I] = {value}", world.table(table))]
            }
            Some((table, row)) => vec![format!("{}[{row}] = {value}", world.table(table))],
        };
        self.only_if(&tests, assign.into_iter().map(Line::Simple).collect(), out);
    }

    fn only_if(&mut self, tests: &[String], body: Vec<Line>, out: &mut Vec<Line>) {
        match joined(&body).map(|it| format!("IF {} THEN {it}", tests.join(" AND "))) {
            _ if tests.is_empty() => out.extend(body),
            Some(line) if width(&line) <= ROOM => out.push(Line::Final(line)),
            _ => {
                let done = self.jump_label();
                let leave = |test| Line::Final(format!("IF !({test}) GOTO {done}"));
                out.extend(tests.iter().map(leave));
                out.extend([Line::Nested(body), Line::Label(done)]);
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
            _ if name.as_str() == REPLY => {
                (format!("({variable} + {operand}) % {REPLIES}"), (min, max))
            }
            Action::Add(..) if low == 1 && high == 1 => {
                (format!("{variable} + ({variable} < {max})"), (min, max))
            }
            Action::Add(..) => (format!("{variable} + {operand}"), (min + low, max + high)),
            Action::Subtract(..) => (format!("{variable} - {operand}"), (min - high, max - low)),
            _ => (operand, (low, high)),
        };
        self.assign(name, &result, reach, out);
    }

    /// `reach` is the range of the value.
    pub(super) fn assign(
        &mut self,
        name: &VariableName,
        value: &str,
        reach: (i32, i32),
        out: &mut Vec<Line>,
    ) {
        let variable = self.world.variable(name);
        let mut lines = vec![Line::Simple(format!("{variable} = {value}"))];
        self.clamp(name, reach, &mut lines);
        match self.undo.role(name).filter(|_| self.is_tried) {
            None => out.extend(lines),
            Some(Role::Shown) => self.only_if(&["K_TRIAL == 0".into()], lines, out),
            Some(role) => {
                out.push(Line::Simple(self.undo.keep_variable(variable, role)));
                out.extend(lines);
            }
        }
    }

    /// Keeps a variable in range, given the range of its new value. It uses no `IF`, since the explorer
    /// would take that for a decision and tell states apart by a counter that is only shown.
    fn clamp(&self, name: &VariableName, (low, high): (i32, i32), out: &mut Vec<Line>) {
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
