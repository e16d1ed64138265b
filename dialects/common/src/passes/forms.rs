//! The constructs that a target may lack, and the check that the passes have removed them.

use koine_core::story::*;

use super::edit::mentions;
use super::text::is_plain;
use crate::Loss;

/// A construct that not every target has, and the pass that removes it if there is a shared one.
///
/// All targets have variables, comparisons, dice, questions, `If`, `While`, `Stop`, `End`, pauses and
/// [plain](is_plain) texts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    /// `Foreign`: [`drop_foreign`](super::drop_foreign).
    Foreign,
    /// `Remember`, `Retrace` and `CanRetrace`: [`lower_trail`](super::lower_trail).
    Trail,
    /// `Offer`: [`lower_links`](super::lower_links).
    Offer,
    /// A part of a text that is not plain: [`lower_texts`](super::lower_texts).
    Template,
    /// `Visible`, `Reachable` and `Lit`: [`lower_scope`](super::lower_scope).
    Scope,
    /// `Count`: [`lower_counts`](super::lower_counts).
    Count,
    /// `Swap`: [`lower_swaps`](super::lower_swaps).
    Swap,
    /// `ForEach`: [`unroll`](super::unroll).
    ForEach,
    /// `Run` and `HasHook`: [`lower_hooks`](super::lower_hooks).
    Hook,
    /// `Group` and `Step`: [`Story::lower_groups`].
    Group,
    /// `Return` and `Attempt`: [`unwind`](super::unwind).
    Return,
    /// `Call`.
    Call,
    /// The second block of `If`.
    Else,
    /// The player's place, and what the world holds for a place or thing.
    World,
    /// `Service`.
    Service,
    /// `Clear`, `Fail` and `HasPicture`, which ask things of the player's program.
    Host,
}

impl Form {
    /// The form of the node itself, unless every target has it.
    pub fn of(node: Node<'_>) -> Option<Form> {
        use {Action as A, Condition as C};
        Some(match node {
            Node::Block(_) | Node::Text(_) => return None,
            Node::Part(part) => return (!is_plain(part)).then_some(Form::Template),
            Node::Statement(statement) => match &statement.action {
                A::Set(..) | A::Add(..) | A::Subtract(..) | A::Roll(..) | A::Ask(..) => {
                    return None;
                }
                A::Print(..) | A::Pause(_) | A::While(..) | A::Stop | A::End(_) => return None,
                A::If(_, _, otherwise) => return (!otherwise.is_empty()).then_some(Form::Else),
                A::Go(_) | A::Move(..) | A::SetState(..) => Form::World,
                A::SetAttribute(..) | A::SetExit(..) => Form::World,
                A::Swap(..) => Form::Swap,
                A::Remember | A::Retrace => Form::Trail,
                A::ForEach(..) => Form::ForEach,
                A::Call(..) => Form::Call,
                A::Run(..) => Form::Hook,
                A::Return | A::Attempt(_) => Form::Return,
                A::Group(..) | A::Step(..) => Form::Group,
                A::Offer(..) => Form::Offer,
                A::Service(_) => Form::Service,
                A::Foreign(_) => Form::Foreign,
                A::Clear | A::Fail(_) => Form::Host,
            },
            Node::Condition(condition) => match condition {
                C::All(_) | C::Any(_) | C::Not(_) | C::Chance(..) => return None,
                C::Is(..) | C::Less(..) | C::Greater(..) => return None,
                C::Has(..) | C::IsPlace(_) => Form::World,
                C::HasHook(..) => Form::Hook,
                C::Visible(_) | C::Reachable(_) | C::Lit => Form::Scope,
                C::CanRetrace => Form::Trail,
                C::HasPicture(_) => Form::Host,
            },
            Node::Expr(expr) => match expr {
                Expr::Value(_) | Expr::Variable(_) => return None,
                Expr::Here | Expr::Holder(_) | Expr::State(_) | Expr::Exit(..) => Form::World,
                Expr::Noun(_) | Expr::Property(..) => Form::World,
                Expr::Count(_) => Form::Count,
            },
        })
    }
}

pub(super) fn uses(story: &Story, form: Form) -> bool {
    mentions(story, &|node| Form::of(node) == Some(form))
}

/// In a debug build, refuses a story whose routines hold a form that the writer has not named.
pub fn check_forms(story: &Story, taken: &[Form]) -> Result<(), Loss> {
    let mut left = None;
    for routine in story.routines.values().filter(|_| cfg!(debug_assertions)) {
        Node::Block(&routine.body).walk(&mut |node, at| {
            left = left.or(Form::of(node).filter(|it| !taken.contains(it)).map(|it| (it, at)));
        });
    }
    let Some((form, at)) = left else { return Ok(()) };
    Err(Loss::new(format!("the passes left the form `{form:?}`, which this writer lacks"), at))
}
