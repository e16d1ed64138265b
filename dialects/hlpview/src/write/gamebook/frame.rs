//! The pages of the book, its set-up, and the procedure that plays one turn.

use koine_core::limits;
use koine_core::story::*;

use super::code::Generator;
use super::listing::Line;
use super::menu::{BEGIN_LINK, LINKS_A_PAGE, Menu};
use super::world::names;
use crate::basic::SET_UP;

/// The strings of a page that show a turn's text, 32 pieces each.
const TELLINGS: usize = 8;
/// The same for its links, of which each may need a piece.
const LINK_TELLINGS: usize = 2;
/// How a procedure that prints begins.
const ENTRANCE: &str = "GOSUB @POP_RS: GOSUB @POP_RS\n\
    K_END = 0: K_STOP = 0: K_LINE = 0: K_IN_LINK = 0: K_DUE$ = \"\"";
/// A link's flag is `DO_`, one of these letters, and numbers of a fixed width.
const COMMAND: char = 'C';
const ANSWER: char = 'A';
const MORE: char = 'M';

pub struct Frame<'a, 's> {
    pub generator: &'a mut Generator<'s>,
    pub menu: &'a Menu,
}

fn lines(text: &str) -> impl Iterator<Item = Line> {
    text.lines().filter(|line| !line.is_empty()).map(|line| match line.starts_with('@') {
        true => Line::Label(line.into()),
        false => Line::Final(line.into()),
    })
}

/// The label of each place's page.
pub fn page_labels(story: &Story) -> Vec<String> {
    let mut names = names(16);
    let label = |(name, place): (&PlaceName, &Place)| {
        let words = Some(place.label.excerpt())
            .filter(|it| !it.is_empty() && name.as_str().parse::<i32>().is_ok());
        let wanted =
            format!("P_{}", words.as_deref().unwrap_or(name.as_str()).trim_start_matches('@'));
        format!("@{}", names.allocate(&wanted, "P").to_uppercase())
    };
    story.places.iter().map(label).collect()
}

/// Every link leads to one page that plays the turn, and then jumps to the place's page.
pub fn pages(labels: &[String]) -> String {
    let [story, links] = [TELLINGS, LINK_TELLINGS].map(|strings| {
        "DATA \"\\F[MORE]\"\n".to_owned() + &"DATA \"\\C[MORE]\\P[@K_TELL]\"\n".repeat(strings)
    });
    format!(
        "'Each link leads here, with its command in a flag.\n\
         @K_TURN\nDATA \"\\P[@K_PLAY]\"\nDATA \"\"\n\n\
         'Each place shows what happened, and the links.\n\
         {}\n{story}DATA \"\\C[!ENDED]\\P[@K_LINKS]\"\n{links}\
         DATA \"\\C[ENDED]●\\L[R:@]***\\n\"\nDATA \"\"\n",
        labels.join("\n")
    )
}

impl Frame<'_, '_> {
    /// Added to a number to give it a fixed width, and that width.
    fn padding(&self) -> (usize, usize) {
        let has_numbers = self.menu.offered.contains_key(&Field::Number) || self.generator.asks();
        match self.generator.world.numbering.values().len() {
            _ if has_numbers => (100_000, 6),
            ..900 => (100, 3),
            _ => (100_000, 6),
        }
    }

    fn flag(&self, letter: char, value: &str) -> String {
        format!("K_F$ = \"DO_{letter}\" + STR$({} + {value})", self.padding().0)
    }

    /// The number at this position of the chosen link's flag.
    fn chosen(&self, position: usize) -> String {
        let (padding, width) = self.padding();
        format!("VAL(MID$(K_F$, {}, {width})) - {padding}", "DO_C".len() + position * width)
    }

    /// Runs one part of the turn, which a question can break off.
    fn phase(&self, number: usize, routine: &Option<RoutineName>) -> String {
        let Some(name) = routine else { return String::new() };
        let label = self.generator.label(name);
        let call = format!("GOSUB {label}: K_STOP = 0: IF K_END GOTO @K_PLAY_END");
        match self.generator.asks() {
            true => {
                format!("@K_PHASE_{number}\n{call}\nIF K_WAIT THEN K_PHASE = {number}: GOTO @K_ASK")
            }
            false => call,
        }
    }

    pub fn play(&self) -> Vec<Line> {
        let world = &self.generator.world;
        let story = world.story;
        let skipped = world.variable(&self.menu.skipped);
        let fields = self.menu.offered.keys().enumerate().filter_map(|(position, field)| {
            Some(format!("{} = {}\n", world.variable(story.field(*field)?), self.chosen(position)))
        });
        let fields: String = fields.collect();
        let first = self.chosen(0);
        let phases = [&story.turn.start, &story.turn.respond, &story.turn.prepare];
        let [start, respond, prepare] = [0, 1, 2].map(|number| self.phase(number, phases[number]));
        let mut answer = String::new();
        if self.generator.asks() {
            let resume = (0..phases.len()).filter(|&number| phases[number].is_some());
            let resume = resume.map(|it| format!("IF K_I == {it} GOTO @K_PHASE_{it}\n"));
            answer = format!(
                "IF K_WAIT == 0 GOTO @K_PLAY_1\n\
                 K_ANSWER = {first}: K_I = K_PHASE: K_PHASE = 0\n{}@K_PLAY_1\n",
                resume.collect::<String>()
            );
        }
        let text = format!(
            "@K_PLAY\n{ENTRANCE}\nGOSUB @K_CHOSEN\n\
             IF K_F$ != \"\" GOTO @K_PLAY_0\n\
             {start}\nGOTO @K_PLAY_3\n\
             @K_PLAY_0\n{answer}\
             IF LEFT$(K_F$, 4) != \"DO_{MORE}\" GOTO @K_PLAY_2\n\
             {skipped} = {first}\nGOTO @K_PLAY_4\n\
             @K_PLAY_2\n{fields}{respond}\n\
             @K_PLAY_3\nGOSUB @K_FORGET\n{prepare}\n\
             @K_PLAY_4\n\
             GOSUB @K_FORGET\nR$ = K_PAGE$[K_HERE]\nRETURN\n\
             @K_PLAY_END\n\
             GOSUB @K_MENU: GOSUB @K_FORGET\nR$ = K_PAGE$[K_HERE] + \":ENDED\"\nRETURN"
        );
        lines(&text).collect()
    }

    /// The menu has a call of its own that changes nothing, so a search runs it once for each state.
    pub fn links(&self) -> Vec<Line> {
        let [skipped, count] =
            [&self.menu.skipped, &self.menu.count].map(|name| self.generator.world.variable(name));
        let (menu, more) = (self.generator.label(&self.menu.routine), self.flag(MORE, "K_I"));
        let unless_asked = if self.generator.asks() { "IF K_WAIT GOTO @K_LINKS_2" } else { "" };
        let text = format!(
            "@K_LINKS\n{ENTRANCE}\n{unless_asked}\nGOSUB {menu}: K_STOP = 0\n\
             IF {count} <= {LINKS_A_PAGE} GOTO @K_LINKS_1\n\
             K_I = {skipped} + {LINKS_A_PAGE}: IF K_I >= {count} THEN K_I = 0\n\
             {more}\n\
             GOSUB @K_LINK: K_T$ = \"...\": GOSUB @K_SAY: GOSUB @K_LINK_END\n\
             @K_LINKS_1\n{skipped} = 0: GOSUB @K_FORGET\n\
             @K_LINKS_2\nR$ = \"#\"\nRETURN"
        );
        lines(&text).collect()
    }

    /// Begins the link of the command on offer.
    pub fn offer(&self) -> Vec<Line> {
        let mut out =
            vec![Line::Label(BEGIN_LINK.into()), Line::Final(format!("K_F$ = \"DO_{COMMAND}\""))];
        out.extend(self.menu.offered.values().map(|name| {
            let value = self.generator.world.variable(name);
            Line::Simple(format!("K_F$ = K_F$ + STR$({} + {value})", self.padding().0))
        }));
        out.push(Line::Final("GOTO @K_LINK".into()));
        out
    }

    /// Offers the answers to a question, and keeps the temporaries of the rule that waits.
    pub fn ask(&self) -> Vec<Line> {
        let link = self.flag(ANSWER, "K_ANSWER");
        let text = format!(
            "@K_ASK\nGOSUB @K_MENU: K_ANSWER = 1\n\
             @K_ASK_1\n{link}\n\
             GOSUB @K_LINK: K_N = K_ANSWER: GOSUB @K_NUMBER: GOSUB @K_LINK_END\n\
             K_ANSWER = K_ANSWER + 1\n\
             IF K_ANSWER <= K_HIGHEST AND K_ANSWER <= {LINKS_A_PAGE} GOTO @K_ASK_1\n\
             K_ANSWER = 0: {link}\n\
             IF K_OPTIONAL THEN GOSUB @K_LINK: K_T$ = \"-\": GOSUB @K_SAY: GOSUB @K_LINK_END\n\
             K_HIGHEST = 0: K_OPTIONAL = 0: R$ = K_PAGE$[K_HERE]\nRETURN\n\
             @K_BREAK_OFF\n\
             K_DEPTH = K_DEPTH + 1: K_BACK[K_DEPTH] = K_I: K_WAIT = 1\nRETURN\n\
             @K_GO_BACK\n\
             K_I = K_BACK[K_DEPTH]: K_BACK[K_DEPTH] = 0: K_DEPTH = K_DEPTH - 1\nRETURN"
        );
        lines(&text).filter(|_| self.generator.asks()).collect()
    }

    /// Clears the temporaries.
    pub fn forget(&self) -> Vec<Line> {
        let world = &self.generator.world;
        let scratch = world.story.variables.iter().filter(|(_, variable)| variable.scratch);
        let mut out = vec![Line::Label("@K_FORGET".into())];
        out.extend(scratch.map(|(name, _)| Line::Simple(format!("{} = 0", world.variable(name)))));
        out.push(Line::Final("RETURN".into()));
        out
    }

    /// Comes last, since it makes only the tables that the other code has used.
    pub fn set_up(&mut self, pages: &[String], start: &PlaceName) -> Vec<Line> {
        let asks = self.generator.asks();
        let world = &mut self.generator.world;
        let here = world.numbering.number(&Value::Place(start.clone()));
        let mut statements = vec![
            "HLP_START_L$ = \"@K_TURN\"".into(),
            "HLP_DEL_DBLNL = 0".into(),
            format!("DIM K_OUT$[{}], K_PAGE$[{}]", 32 * TELLINGS, pages.len() + 1),
            format!("K_GAP = {}", world.story.presentation.format.blank_lines.min(4)),
            format!("K_HERE = {here}"),
        ];
        statements.extend(
            world.places().zip(pages).map(|(place, page)| format!("K_PAGE$[{place}] = \"{page}\"")),
        );
        statements.extend(asks.then(|| format!("DIM K_BACK[{}]", limits::NESTING + 2)));
        statements.extend(world.set_up());
        let body = statements.into_iter().map(Line::Simple);
        [Line::Label(SET_UP.into())]
            .into_iter()
            .chain(body)
            .chain([Line::Final("RETURN".into())])
            .collect()
    }
}
