//! Parsing expressions from tokens, by recursive descent.

use koine_core::story::Span;

use super::error::{Mistake, Parsed, SyntaxError};
use super::functions::Function;
use super::names::missing_variable;
use super::number::Fixed;
use super::program::{Binary, Cell, Expr, Program, Target, Unary};
use super::token::Token;

/// The binary operators, from the loosest to the tightest.
const LEVELS: [&[(&str, Binary)]; 4] = [
    &[("AND", Binary::And), ("OR", Binary::Or), ("XOR", Binary::Xor)],
    &[
        ("==", Binary::Equal),
        ("!=", Binary::Unequal),
        ("<", Binary::Less),
        ("<=", Binary::AtMost),
        (">", Binary::Greater),
        (">=", Binary::AtLeast),
    ],
    &[("+", Binary::Plus), ("-", Binary::Minus)],
    &[("*", Binary::Times), ("/", Binary::Over), ("%", Binary::Remainder)],
];

const UNARY: [(&str, Unary); 3] =
    [("-", Unary::Negate), ("!", Unary::IsZero), ("NOT", Unary::Complement)];

const RESERVED: [&str; 10] =
    ["AND", "OR", "XOR", "NOT", "THEN", "ELSE", "GOTO", "GOSUB", "TO", "STEP"];

/// The console's functions for input and for reading the screen. Without this list they would be
/// taken for arrays.
const HARDWARE: [&str; 15] = [
    "BGCHK", "BGMCHK", "BGMGETV", "BTRIG", "BUTTON", "CHKCHR", "GSPOIT", "ICONCHK", "INKEY$",
    "SPCHK", "SPGETV", "SPHIT", "SPHITRC", "SPHITSP", "TALKCHK",
];

/// The tokens of a line that are still to be read.
pub struct Cursor<'t, 'p> {
    pub rest: &'t [(Span, Token<'t>)],
    /// The range of the token that was read last.
    pub last: Span,
    pub program: &'p mut Program,
    /// The variables that could not be read, because Koine has no value for them.
    pub refused: &'p mut Vec<String>,
}

impl<'t> Cursor<'t, '_> {
    pub fn peek(&self) -> Option<&'t Token<'t>> {
        self.rest.first().map(|(_, token)| token)
    }

    /// The range of the next token, or at the end of the line, of the last.
    pub fn here(&self) -> Span {
        self.rest.first().map_or(self.last, |(at, _)| *at)
    }

    pub fn advance(&mut self) {
        self.last = self.here();
        self.rest = self.rest.get(1..).unwrap_or_default();
    }

    pub fn eat(&mut self, spelling: &str) -> bool {
        let found = self.peek().is_some_and(|token| token.is(spelling));
        if found {
            self.advance();
        }
        found
    }

    pub fn expect(&mut self, spelling: &str) -> Parsed<()> {
        if self.eat(spelling) { Ok(()) } else { Err(self.expected(&format!("`{spelling}`"))) }
    }

    pub fn expected(&self, wanted: &str) -> Box<SyntaxError> {
        let found = match self.peek() {
            None => "the end of the line".into(),
            Some(Token::Word(name) | Token::Label(name)) => format!("`{name}`"),
            Some(Token::Symbol(symbol)) => format!("`{symbol}`"),
            Some(Token::Stray(stray)) => format!("`{}`", stray.escape_debug()),
            Some(Token::Number(_)) => "a number".into(),
            Some(Token::Text(_)) => "a string".into(),
            Some(Token::Data(_)) => "`DATA`".into(),
        };
        Mistake::Expected { wanted: wanted.into(), found }.at(self.here())
    }

    pub fn at_statement_end(&self) -> bool {
        self.peek().is_none_or(|token| token.is(":") || token.is("ELSE"))
    }

    /// One or more, with commas between them.
    pub fn list<T>(&mut self, one: fn(&mut Self) -> Parsed<T>) -> Parsed<Vec<T>> {
        let mut all = vec![one(self)?];
        while self.eat(",") {
            all.push(one(self)?);
        }
        Ok(all)
    }

    pub fn expression(&mut self) -> Parsed<Expr> {
        self.level(0)
    }

    fn level(&mut self, level: usize) -> Parsed<Expr> {
        let Some(operators) = LEVELS.get(level) else { return self.unary() };
        let first = self.level(level + 1)?;
        let mut rest = Vec::new();
        while let Some(&(_, operator)) = operators.iter().find(|(name, _)| self.eat(name)) {
            rest.push((operator, self.level(level + 1)?));
        }
        Ok(if rest.is_empty() { first } else { Expr::Chain(Box::new(first), rest) })
    }

    fn unary(&mut self) -> Parsed<Expr> {
        let mut operators = Vec::new();
        while let Some(&(_, operator)) = UNARY.iter().find(|(name, _)| self.eat(name)) {
            operators.push(operator);
        }
        operators.reverse();
        self.eat("+");
        let operand = self.operand()?;
        Ok(if operators.is_empty() { operand } else { Expr::Unary(operators, Box::new(operand)) })
    }

    fn operand(&mut self) -> Parsed<Expr> {
        let literal = match self.peek() {
            Some(Token::Number(number)) => {
                Expr::Number(number.ok_or_else(|| Mistake::NumberTooLarge.at(self.here()))?)
            }
            Some(Token::Text(text)) => Expr::Text((*text).into()),
            Some(Token::Label(label)) => Expr::Text(label.as_str().into()),
            Some(Token::Word(word)) => match word.as_str() {
                "TRUE" => Expr::Number(Fixed::ONE),
                "FALSE" => Expr::Number(Fixed::ZERO),
                "CANCEL" => Expr::Number(Fixed(-Fixed::ONE.0)),
                _ => return self.named(word),
            },
            _ if self.eat("(") => {
                let inner = self.expression()?;
                return self.expect(")").map(|()| inner);
            }
            _ => return Err(self.expected("a value")),
        };
        self.advance();
        Ok(literal)
    }

    fn named(&mut self, name: &str) -> Parsed<Expr> {
        let at = self.here();
        let has_arguments = self.rest.get(1).is_some_and(|(_, token)| token.is("("));
        if has_arguments && HARDWARE.contains(&name) {
            return Err(Mistake::unsupported("function", name).at(at));
        }
        let Some((function, arity)) = Function::named(name).filter(|_| has_arguments) else {
            return self.variable(name);
        };
        self.advance();
        let arguments = self.bracketed()?.unwrap_or_default();
        if !arity.contains(&arguments.len()) {
            let mistake = Mistake::Arguments { name: name.into(), count: arguments.len() };
            return Err(mistake.at(at.up_to(self.last)));
        }
        Ok(Expr::Call(function, arguments))
    }

    /// A name that Koine has no value for can be read only by a book that sets it.
    fn variable(&mut self, name: &str) -> Parsed<Expr> {
        let is_array = self.rest.get(1).is_some_and(|(_, next)| next.is("(") || next.is("["));
        if is_array && name == "HLP_HISTORY$" {
            return Err(Mistake::unsupported("viewer's variable", name).at(self.here()));
        }
        if !is_array
            && !self.program.variables.contains_key(name)
            && let Some(mistake) = missing_variable(name)
        {
            self.refused.push(name.into());
            return Err(mistake.at(self.here()));
        }
        self.cell().map(Expr::Cell)
    }

    /// The console lets either kind of bracket close the other.
    fn bracketed(&mut self) -> Parsed<Option<Vec<Expr>>> {
        let brackets = [("(", ")", "]"), ("[", "]", ")")];
        let Some((_, close, other)) = brackets.into_iter().find(|(open, ..)| self.eat(open)) else {
            return Ok(None);
        };
        if self.eat(close) {
            return Ok(Some(Vec::new()));
        }
        let inner = self.list(Self::expression)?;
        if !self.eat(other) {
            self.expect(close)?;
        }
        Ok(Some(inner))
    }

    pub fn cell(&mut self) -> Parsed<Cell> {
        let at = self.here();
        let name = match self.peek() {
            Some(Token::Word(name)) if !RESERVED.contains(&name.as_str()) => name,
            _ => return Err(self.expected("a variable")),
        };
        self.advance();
        match self.bracketed()? {
            None => Ok(Cell { slot: self.program.slot(name), subscripts: Vec::new() }),
            Some(subscripts) if matches!(subscripts.len(), 1 | 2) => {
                Ok(Cell { slot: self.program.slot(&format!("{name}[]")), subscripts })
            }
            Some(_) => Err(Mistake::Subscripts(name.clone()).at(at.up_to(self.last))),
        }
    }

    pub fn target(&mut self) -> Parsed<Target> {
        Ok(match self.expression()? {
            Expr::Text(name) => Target::Label(self.program.label_id(&name.to_uppercase())),
            computed => {
                let prefix = computed.prefix().to_uppercase();
                Target::Computed(computed, prefix)
            }
        })
    }
}
