//! The viewer's own loop, as the story's library.

use koine_core::Story;
use koine_core::story::*;

/// The hook that shows a page.
pub const PAGE: &str = "page";
/// Set when a procedure has sent the reader to another page.
pub const JUMPED: &str = "page jumped";
/// Set when a game has been loaded and the running rules go on.
pub const LOADED: &str = "game loaded";
/// The page to show next, when a page runs past more labels than calls can nest.
pub const SEQUEL: &str = "rest of page";
const SHOWN: &str = "part of page";
const SHOW: &str = "show page";
const BEGIN: &str = "set up";

/// The parts of the viewer that a book has use for.
#[derive(Clone, Copy, Default)]
pub struct Features {
    pub procedures: bool,
    /// The name and the position of the code that must run before the first page.
    pub set_up: Option<(&'static str, Span)>,
    /// Whether a link sets a flag after loading a game.
    pub flag_after_load: bool,
    pub sequels: bool,
}

pub fn install(story: &mut Story, features: Features) {
    let mut scratch = |name: &str, kind| {
        story.variables.insert(name.into(), Variable::scratch(kind));
    };
    let run = |page| Statement::from(Action::Run(page, PAGE.into()));
    let mut show = vec![run(Expr::Here)];
    if features.sequels {
        scratch(SEQUEL, Kind::Place);
        scratch(SHOWN, Kind::Place);
        let next = vec![
            Statement::set(SHOWN, Expr::variable(SEQUEL)),
            Statement::set(SEQUEL, Expr::NOTHING),
            run(Expr::variable(SHOWN)),
        ];
        show.push(Action::While(!Expr::variable(SEQUEL).is(Expr::NOTHING), next).into());
    }
    let has_code = features.procedures || features.set_up.is_some();
    if has_code || features.flag_after_load {
        scratch(LOADED, Kind::Flag);
    }
    if has_code {
        scratch(JUMPED, Kind::Flag);
        let again = [&[Statement::set(JUMPED, 0), Action::Clear.into()], &show[..]].concat();
        show.push(Action::While(Expr::variable(JUMPED).is(1), again).into());
    }
    story.routines.insert(SHOW.into(), Routine::library(show));
    story.turn.prepare = Some(SHOW.into());
    if let Some((name, at)) = features.set_up {
        let call = ForeignCall { name: name.into(), argument: String::new(), rest: Vec::new() };
        story.routines.insert(BEGIN.into(), Routine::library(vec![Action::Foreign(call).at(at)]));
        story.turn.start = Some(BEGIN.into());
    }
}
