//! Random programs give the same, whether translated along paths, run an instruction at a time from
//! dynamic memory, or worked out by a model that has no part of the machine.

use std::fmt::Write;

use koine_core::{Dice, Session, Setup};

use crate::assembler::assemble;
use crate::support::{engine_of, printed};

const ROUTINES: usize = 6;
const GLOBALS: u8 = 4;
/// What compilers compare with, and where signs turn.
const CONSTANTS: [i16; 12] = [0, 0, 1, 1, 2, 3, 7, 255, -1, -2, i16::MAX, i16::MIN];
const ARITHMETIC: [&str; 6] = ["add", "sub", "mul", "and", "or", "mod"];
const TESTS: [&str; 4] = ["je", "jl", "jg", "test"];

#[derive(Clone, Copy)]
enum Variable {
    Local(u8),
    Global(u8),
}

enum Expression {
    Constant(i16),
    Variable(Variable),
    /// A global, by way of its address.
    Load(u8),
    Arithmetic(&'static str, Box<[Expression; 2]>),
    /// Only of a later routine.
    Call(usize, Vec<Expression>),
}

enum Statement {
    Set(Variable, Expression),
    Store(u8, Expression),
    Print(Expression),
    Return(Expression),
    If(&'static str, Vec<Expression>, Vec<Statement>, Vec<Statement>),
    /// With `inc_chk`.
    IfRaised(Variable, Expression, Vec<Statement>),
    /// Three times, counted in a local that nothing else uses.
    Repeat(Vec<Statement>),
}

struct Routine {
    locals: u8,
    body: Vec<Statement>,
}

struct Author {
    dice: Dice,
    routine: usize,
    locals: u8,
}

impl Author {
    fn below(&mut self, bound: usize) -> usize {
        self.dice.roll(bound as u32) as usize
    }

    fn variable(&mut self) -> Variable {
        match self.below(3) {
            0 => Variable::Global(self.below(GLOBALS.into()) as u8),
            _ => Variable::Local(1 + self.below(self.locals.into()) as u8),
        }
    }

    fn expression(&mut self, depth: usize) -> Expression {
        match self.below(if depth == 0 { 7 } else { 12 }) {
            0..3 => Expression::Constant(CONSTANTS[self.below(CONSTANTS.len())]),
            3 => Expression::Load(self.below(GLOBALS.into()) as u8),
            10.. if self.routine + 1 < ROUTINES => {
                let (routine, count) = (self.below(ROUTINES - self.routine - 1), self.below(8));
                Expression::Call(self.routine + 1 + routine, self.expressions(count, 0))
            }
            7.. => match ARITHMETIC[self.below(ARITHMETIC.len())] {
                "mod" => Expression::Arithmetic(
                    "mod",
                    Box::new([self.expression(depth - 1), Expression::Constant(5)]),
                ),
                name => Expression::Arithmetic(
                    name,
                    Box::new([(); 2].map(|()| self.expression(depth - 1))),
                ),
            },
            _ => Expression::Variable(self.variable()),
        }
    }

    fn expressions(&mut self, count: usize, depth: usize) -> Vec<Expression> {
        (0..count).map(|_| self.expression(depth)).collect()
    }

    fn block(&mut self, depth: usize) -> Vec<Statement> {
        (0..self.below(4) + depth / 2).map(|_| self.statement(depth)).collect()
    }

    fn statement(&mut self, depth: usize) -> Statement {
        match self.below(if depth == 0 { 8 } else { 16 }) {
            0..3 => Statement::Set(self.variable(), self.expression(2)),
            3 => Statement::Store(self.below(GLOBALS.into()) as u8, self.expression(1)),
            4..7 => Statement::Print(self.expression(2)),
            7 => Statement::Return(self.expression(1)),
            8 => Statement::IfRaised(self.variable(), self.expression(0), self.block(depth - 1)),
            9 if depth == 2 => Statement::Repeat(self.block(1)),
            _ => {
                let test = TESTS[self.below(TESTS.len())];
                let count = if test == "je" { 2 + self.below(3) } else { 2 };
                let deep = self.below(2);
                Statement::If(
                    test,
                    self.expressions(count, deep),
                    self.block(depth - 1),
                    self.block(depth - 1),
                )
            }
        }
    }
}

fn name(variable: Variable) -> String {
    match variable {
        Variable::Local(number) => format!("l{number}"),
        Variable::Global(number) => format!("g{number}"),
    }
}

/// Writes source. All operands go by the stack, the last first, unless all of them are simple.
#[derive(Default)]
struct Source {
    text: String,
    labels: usize,
}

impl Source {
    fn operands(&mut self, operands: &[Expression]) -> String {
        let simple = |it: &Expression| match it {
            Expression::Constant(value) => Some(value.to_string()),
            Expression::Variable(variable) => Some(name(*variable)),
            _ => None,
        };
        Option::<Vec<_>>::from_iter(operands.iter().map(simple))
            .map(|all| all.join(" "))
            .unwrap_or_else(|| {
                operands.iter().rev().for_each(|operand| self.store(operand, "sp"));
                "sp ".repeat(operands.len())
            })
    }

    fn store(&mut self, expression: &Expression, to: &str) {
        let line = match expression {
            Expression::Load(global) => format!("loadw 256 {global} -> {to}"),
            Expression::Arithmetic(name, both) => {
                format!("{name} {} -> {to}", self.operands(&both[..]))
            }
            Expression::Call(routine, all) => {
                format!("call_vs2 r{routine} {} -> {to}", self.operands(all))
            }
            simple if to == "sp" => format!("push {}", self.one(simple)),
            simple => format!("store &{to} {}", self.one(simple)),
        };
        self.line(&line);
    }

    fn one(&mut self, operand: &Expression) -> String {
        self.operands(std::slice::from_ref(operand))
    }

    fn line(&mut self, line: &str) {
        writeln!(self.text, "{line}").unwrap();
    }

    fn block(&mut self, block: &[Statement], counter: u8) {
        for statement in block {
            self.labels += 1;
            let label = self.labels;
            let choose =
                |source: &mut Source, test: String, yes: &[Statement], no: &[Statement]| {
                    source.line(&format!("{test} ?~no{label}"));
                    source.block(yes, counter);
                    source.line(&format!("jump end{label}; no{label}:"));
                    source.block(no, counter);
                    format!("end{label}:")
                };
            let line = match statement {
                Statement::Set(variable, value) => {
                    self.store(value, &name(*variable));
                    continue;
                }
                Statement::Store(global, value) => {
                    format!("storew 256 {global} {}", self.one(value))
                }
                Statement::Print(value) => format!("print_num {}; print_char 44", self.one(value)),
                Statement::Return(value) => format!("ret {}", self.one(value)),
                Statement::If(test, operands, yes, no) => {
                    let test = format!("{test} {}", self.operands(operands));
                    choose(self, test, yes, no)
                }
                Statement::IfRaised(variable, bound, yes) => {
                    let test = format!("inc_chk &{} {}", name(*variable), self.one(bound));
                    choose(self, test, yes, &[])
                }
                Statement::Repeat(body) => {
                    self.line(&format!("store &l{counter} 3; again{label}:"));
                    self.block(body, counter);
                    format!("dec_chk &l{counter} 1 ?~again{label}")
                }
            };
            self.line(&line);
        }
    }
}

struct Model<'a> {
    routines: &'a [Routine],
    globals: [i16; GLOBALS as usize],
    locals: [i16; 16],
    printed: String,
}

impl Model<'_> {
    fn variable(&mut self, variable: Variable) -> &mut i16 {
        match variable {
            Variable::Local(number) => &mut self.locals[usize::from(number)],
            Variable::Global(number) => &mut self.globals[usize::from(number)],
        }
    }

    fn values(&mut self, operands: &[Expression]) -> Vec<i16> {
        let mut values = Vec::from_iter(operands.iter().rev().map(|it| self.value(it)));
        values.reverse();
        values
    }

    fn value(&mut self, expression: &Expression) -> i16 {
        match expression {
            Expression::Constant(value) => *value,
            Expression::Variable(variable) => *self.variable(*variable),
            Expression::Load(global) => self.globals[usize::from(*global)],
            Expression::Arithmetic(name, both) => match (*name, &self.values(&both[..])[..]) {
                ("add", &[a, b]) => a.wrapping_add(b),
                ("sub", &[a, b]) => a.wrapping_sub(b),
                ("mul", &[a, b]) => a.wrapping_mul(b),
                ("and", &[a, b]) => a & b,
                ("or", &[a, b]) => a | b,
                (_, both) => both[0] % both[1],
            },
            Expression::Call(routine, arguments) => {
                let arguments = self.values(arguments);
                self.call(*routine, &arguments)
            }
        }
    }

    fn call(&mut self, routine: usize, arguments: &[i16]) -> i16 {
        let outer = std::mem::take(&mut self.locals);
        self.locals[1..=arguments.len()].copy_from_slice(arguments);
        let result = self.run(&self.routines[routine].body).err().unwrap_or(1);
        self.locals = outer;
        result
    }

    /// A return is the error.
    fn run(&mut self, block: &[Statement]) -> Result<(), i16> {
        for statement in block {
            match statement {
                Statement::Set(variable, value) => *self.variable(*variable) = self.value(value),
                Statement::Store(global, value) => {
                    self.globals[usize::from(*global)] = self.value(value)
                }
                Statement::Print(value) => {
                    let value = self.value(value);
                    write!(self.printed, "{value},").unwrap();
                }
                Statement::Return(value) => return Err(self.value(value)),
                Statement::If(test, operands, yes, no) => {
                    let values = self.values(operands);
                    let holds = match *test {
                        "je" => values[1..].contains(&values[0]),
                        "jl" => values[0] < values[1],
                        "jg" => values[0] > values[1],
                        _ => values[0] & values[1] == values[1],
                    };
                    self.run(if holds { yes } else { no })?;
                }
                Statement::IfRaised(variable, bound, yes) => {
                    let (bound, variable) = (self.value(bound), self.variable(*variable));
                    *variable = variable.wrapping_add(1);
                    if *variable > bound {
                        self.run(yes)?;
                    }
                }
                Statement::Repeat(body) => (0..3).try_for_each(|_| self.run(body))?,
            }
        }
        Ok(())
    }
}

/// The source, and what it must print. Each routine is run with many arguments, so that the paths
/// that were translated first are left again.
fn program(seed: u64) -> (String, String) {
    let mut author = Author { dice: Dice::new(seed), routine: 0, locals: 0 };
    let routine = |routine| {
        (author.routine, author.locals) = (routine, [1, 2, 3, 6, 14][author.below(5)]);
        Routine { locals: author.locals, body: author.block(2) }
    };
    let routines = Vec::from_iter((0..ROUTINES).map(routine));
    let mut model =
        Model { routines: &routines, globals: [0; 4], locals: [0; 16], printed: String::new() };
    let mut source = Source::default();
    for (index, value) in CONSTANTS.into_iter().enumerate() {
        source.line(&format!("storew table {index} {value}"));
    }
    source.line(
        "again: loadw table g8 -> g9; mul g8 5 -> sp; mod sp 12 -> sp; loadw table sp -> g10",
    );
    source.line(
        "call r0 g9 g10 -> sp; print_num sp; call r1 g10 -> g0; inc_chk &g8 11 ?~again; quit",
    );
    for (index, first) in CONSTANTS.into_iter().enumerate() {
        let second = CONSTANTS[index * 5 % 12];
        let result = model.call(0, &[first, second]);
        write!(model.printed, "{result}").unwrap();
        model.globals[0] = model.call(1, &[second]);
    }
    for (index, Routine { locals, body }) in routines.iter().enumerate() {
        source.line(&format!("routine r{index} {}", locals + 1));
        source.block(body, locals + 1);
        source.line("rtrue");
    }
    (source.text, model.printed)
}

#[test]
fn random_programs_print_what_the_model_does() {
    for seed in 0..1000 {
        let (source, expected) = program(seed);
        for is_changeable in [false, true].into_iter().take(if seed < 100 { 2 } else { 1 }) {
            let session =
                Session::new(engine_of(assemble(5, &source, is_changeable)), Setup::new(1));
            assert_eq!(
                session.unwrap().frame().text(),
                expected,
                "seed {seed}, {is_changeable}:\n{source}"
            );
        }
    }
}

#[test]
fn code_that_changes_itself_runs_as_it_is_now() {
    let source = "again: storeb patched 2 g0; patched: print_num 0; inc_chk &g0 3 ?~again; quit";
    let session = Session::new(engine_of(assemble(5, source, true)), Setup::new(1)).unwrap();
    assert_eq!(session.frame().text(), "0123");
}

#[test]
fn a_translation_that_grows_too_large_begins_again_in_the_middle_of_calls() {
    // Each of the 65,536 constants makes a new instruction, twice over.
    let source = "push 7; call outer 5 -> sp; add sp sp -> sp; print_num sp; quit
        routine outer 1; push 30; call inner -> sp; add sp sp -> sp; add sp l1 -> sp; ret_popped
        routine inner 2; again: add patched 2 -> sp; storew sp 0 l1; patched: or 999 l2 -> l2
        inc &l1; jz l1 ?~again; ret l2";
    let machine =
        koine_zcode::ZMachine::new(assemble(5, source, true), &Default::default()).unwrap();
    assert_eq!(
        Session::new(std::sync::Arc::new(machine), Setup::new(1)).unwrap().frame().text(),
        "41"
    );
}

#[test]
fn a_long_run_of_pushes_keeps_its_order() {
    let pushes = String::from_iter((0..200).map(|it| format!("add g0 {it} -> sp; inc &g0;")));
    let source = format!(
        "call deep -> g1; quit; routine deep 0; {pushes} {} rtrue",
        "print_num sp;".repeat(200)
    );
    assert_eq!(
        printed(5, &source),
        String::from_iter((0..200).rev().map(|it| (2 * it).to_string()))
    );
}

#[test]
fn a_loop_in_a_routines_first_call_is_not_translated_for_each_round() {
    let source = "call count -> sp; print_num sp; quit
        routine count 2; again: add l2 3 -> l2; inc &g0; jz g0 ?~again; inc_chk &l1 8 ?~again; ret l1";
    assert_eq!(printed(5, source), "9");
}
