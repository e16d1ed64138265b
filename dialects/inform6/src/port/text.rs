//! Texts as Inform prints them.

use koine_common::port::{Space, wording};
use koine_core::story::*;
use koine_formatter::german::Article;
use koine_formatter::{Control, Numeral, PROTECTED_SPACE, SOFT_HYPHEN};

use super::forms::{Form, Rule};
use super::rules::Kind;
use super::{INDENT, Source, WIDTH};

/// The items after the head, in lines that are not too long.
pub(super) fn fill(head: &str, items: impl IntoIterator<Item = String>, separator: &str) -> String {
    const ROOM: usize = WIDTH - 16;
    let (mut text, mut column) = (head.to_owned(), head.len());
    for (index, item) in items.into_iter().enumerate() {
        let gap = if index > 0 {
            separator
        } else if head.is_empty() {
            ""
        } else {
            " "
        };
        let width = item.chars().take_while(|&c| c != '\n').count();
        let breaks = index > 0 && column + width > ROOM;
        text +=
            &if breaks { format!("{}\n{item}", gap.trim_end()) } else { format!("{gap}{item}") };
        column = text.rsplit('\n').next().map_or(0, |line| line.chars().count());
    }
    text
}

/// A piece of a text as it is printed.
enum Piece {
    Words(String),
    /// An item of a `print` statement.
    Item(String),
    Statement(String),
}

impl Source<'_> {
    /// The text in quotes, on as many lines as it needs. Inform joins them with a space.
    pub(super) fn string(&mut self, text: &str) -> String {
        let room = WIDTH.saturating_sub(self.depth * INDENT.len() + 18).max(40);
        let mut lines = Vec::new();
        for line in text.replace(PROTECTED_SPACE, " ").replace(SOFT_HYPHEN, "").split('\n') {
            let lacking = line.chars().find(|&it| !self.alphabet.has(it) && !it.is_control());
            lacking
                .into_iter()
                .for_each(|it| self.lose(format!("the Z-machine has no room for `{it}`")));
            let quoted = self.alphabet.quote(line);
            lines.push(quoted[1..quoted.len() - 1].to_owned());
        }
        let (mut out, mut column, whole) = (String::from('"'), 0, lines.join("^"));
        let mut words = whole.split_inclusive(' ').peekable();
        while let Some(word) = words.next() {
            column += word.chars().count();
            let is_plain_gap = word.len() > 1 && !word.ends_with("^ ");
            let breaks = words
                .peek()
                .is_some_and(|next| is_plain_gap && *next != " " && column + next.len() > room);
            out += if breaks { word.trim_end() } else { word };
            if breaks {
                out.push('\n');
                column = 0;
            }
        }
        out + "\""
    }

    fn subject(&mut self, subject: &Subject) -> String {
        match subject {
            Subject::Thing(thing) => self.expr(thing),
            _ => format!("{}()", self.needs.add("ListSubject")),
        }
    }

    fn pieces(&mut self, parts: &[Part], mut is_capital: bool, out: &mut Vec<Piece>) {
        let story = self.story;
        for part in &wording::settle(parts, story) {
            let is_capital = std::mem::take(&mut is_capital);
            let spelt =
                |text: &str| if is_capital { wording::capitalised(text) } else { text.to_owned() };
            let choice = |this: &mut Self, helper, subject: String, one: &str, several: &str| {
                let [one, several] = [one, several].map(|word| this.string(&spelt(word)));
                Piece::Item(format!(
                    "(string) {}({subject}, {one}, {several})",
                    this.needs.add(helper)
                ))
            };
            let piece = match part {
                Part::Plain(text) => Piece::Words(spelt(text)),
                Part::Control(control) => self.control(*control, out),
                Part::Capital(inner) => {
                    self.pieces(inner, true, out);
                    continue;
                }
                Part::Number(number, Numeral::Digits) => Piece::Item(self.expr(number)),
                Part::Number(number, numeral) => Piece::Item(format!(
                    "({}) {}",
                    self.rule(Rule::Number(*numeral), is_capital),
                    self.expr(number)
                )),
                Part::Include(name) | Part::Label(Expr::Value(Value::Text(name))) => {
                    let own = self.names.get(Space::Text, name.as_str());
                    match story
                        .texts
                        .get(name)
                        .is_some_and(|passage| is_fixed(&passage.text, story))
                    {
                        true => Piece::Item(format!("(string) {own}")),
                        false => Piece::Statement(format!("{own}();")),
                    }
                }
                Part::Call(name, arguments) => {
                    Piece::Statement(format!("{};", self.call_of(name, arguments)))
                }
                Part::Label(value) => {
                    Piece::Item(format!("({}) {}", self.needs.add("Anything"), self.expr(value)))
                }
                Part::Noun(Subject::Thing(thing), article, case) => {
                    let rule = self.rule(Rule::Name(Form::Phrase(*article, *case)), is_capital);
                    Piece::Item(format!("({rule}) {}", self.expr(thing)))
                }
                Part::List(_, case) | Part::Noun(.., case) => {
                    let form = self.form_property(Form::Phrase(Article::Indefinite, *case));
                    Piece::Statement(format!("{}({form});", self.needs.add("ListOf")))
                }
                Part::Pronoun(subject, case) => Piece::Item(format!(
                    "({}) {}",
                    self.rule(Rule::Pronoun(*case), is_capital),
                    self.subject(subject)
                )),
                Part::Agree(subject, one, several) => {
                    let subject = self.subject(subject);
                    choice(self, "Agree", subject, one, several)
                }
                Part::AgreeWithCount(count, one, several) => {
                    let count = self.expr(count);
                    choice(self, "ByCount", count, one, several)
                }
                Part::Count(count, subject, case) => {
                    let [none, one, several] =
                        [0, 1, 2].map(|it| self.form_property(Form::Counted(it, *case)));
                    let (count, thing) = (self.expr(count), self.subject(subject));
                    let (number, helper) = (
                        self.rule(Rule::Number(Numeral::Cardinal), is_capital),
                        self.needs.add("SoMany"),
                    );
                    Piece::Statement(format!(
                        "{helper}({count}, {thing}, {none}, {one}, {several}, {number});"
                    ))
                }
                _ => continue,
            };
            match (out.last_mut(), piece) {
                (Some(Piece::Words(before)), Piece::Words(words)) => *before += &words,
                (_, Piece::Words(words)) if words.is_empty() => {}
                (_, piece) => out.push(piece),
            }
        }
    }

    fn control(&mut self, control: Control, before: &[Piece]) -> Piece {
        let is_begun = !matches!(before.last(), Some(Piece::Words(words)) if words.ends_with('\n'));
        Piece::Words(match control {
            Control::Bold(true) => {
                return Piece::Statement(format!("{}();", self.needs.add("Embolden")));
            }
            Control::Bold(false) => return Piece::Statement("style roman;".into()),
            Control::Line => "\n".into(),
            Control::Close => "\n".repeat(usize::from(is_begun && !before.is_empty())),
            Control::Paragraph => "\n".repeat(1 + usize::from(is_begun && !before.is_empty())),
            Control::Bullet => format!("{} ", self.story.presentation.format.bullet),
            Control::Space => " ".into(),
            Control::Glue | Control::Colour(None) => String::new(),
            _ => {
                self.lose("a port to Inform has no colours, tabs or indents");
                let is_gap =
                    is_begun && !matches!(control, Control::Colour(_) | Control::RightIndent(_));
                " ".repeat(is_gap.into())
            }
        })
    }

    /// The text as one string, if it is that simple.
    pub(super) fn fixed_string(&mut self, text: &Text) -> Option<String> {
        let mut pieces = Vec::new();
        self.at = text.at.or(self.at);
        is_fixed(text, self.story).then(|| self.pieces(&text.parts, false, &mut pieces))?;
        Some(self.string(if let Some(Piece::Words(words)) = pieces.first() { words } else { "" }))
    }

    /// Prints the text. Says whether it has made the routine return, which it may if `returns`.
    pub(super) fn print(
        &mut self,
        text: &Text,
        ending: Ending,
        returns: bool,
        goes_on: bool,
    ) -> bool {
        let mut pieces = Vec::new();
        self.comment(text.at);
        self.pieces(&text.parts, false, &mut pieces);
        let ends_line =
            ending == Ending::Line || ending == Ending::Space && self.context.kind != Kind::Inline;
        let returns =
            returns && ends_line && !matches!(pieces.last(), None | Some(Piece::Statement(_)));
        let end = match ending {
            _ if returns => "",
            _ if ends_line => "\n",
            Ending::Space if goes_on => " ",
            _ => "",
        };
        match pieces.last_mut() {
            Some(Piece::Words(words)) => *words += end,
            _ => pieces.extend((!end.is_empty()).then(|| Piece::Words(end.into()))),
        }
        let runs = Vec::from_iter(pieces.chunk_by(|a, b| {
            !matches!(a, Piece::Statement(_)) && !matches!(b, Piece::Statement(_))
        }));
        let mut statement = |(index, run): (usize, &&[Piece])| {
            let keyword = match run {
                [Piece::Statement(statement)] => return statement.clone(),
                [Piece::Words(words)] if words == "\n" && !returns => return "new_line;".into(),
                _ if !returns || index + 1 < runs.len() => "print",
                [Piece::Words(_), ..] => "",
                _ => "print_ret",
            };
            let item = |piece: &Piece| match piece {
                Piece::Words(words) => self.string(words),
                Piece::Item(item) | Piece::Statement(item) => item.clone(),
            };
            fill(keyword, run.iter().map(item), ", ") + ";"
        };
        // The statements of one text share their lines.
        let statements = Vec::from_iter(runs.iter().enumerate().map(&mut statement));
        if !statements.is_empty() {
            self.line(fill("", statements, " "));
        }
        returns
    }

    /// The texts that are printed by name: constants, or routines if they change.
    pub(super) fn strings(&mut self) {
        for (name, Passage { text, .. }) in &self.story.texts {
            if let Some(string) = self.fixed_string(text) {
                self.comment(text.at);
                let own = self.names.get(Space::Text, name.as_str());
                self.line(format!("Constant {own} = {string};"));
            }
        }
    }
}

/// Whether the text is only words and line ends.
pub(super) fn is_fixed(text: &Text, story: &Story) -> bool {
    let is_words = |part: &Part| {
        matches!(part, Part::Plain(_) | Part::Control(_))
            && !matches!(part, Part::Control(Control::Bold(_)))
    };
    wording::settle(&text.parts, story).iter().all(is_words)
}
