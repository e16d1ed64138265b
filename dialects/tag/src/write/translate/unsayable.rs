//! What TAG has no words for. Each such thing is named as a loss.

use koine_common::Loss;
use koine_common::passes::edit::replace_statements;
use koine_core::Story;
use koine_core::story::*;

pub(super) fn remove(story: &mut Story) -> Vec<Loss> {
    let mut losses = lost_settings(&story.presentation);
    let status = story.presentation.status.take();
    losses.extend(status.map(|status| Loss::new("TAG cannot set the status line", status.at)));
    story.presentation.dialogues = Dialogues::default();
    story.walk(&mut |node, at| losses.extend(describe(node, at).map(|lost| Loss::new(lost, at))));
    story.rewrite(&mut |node| match node {
        NodeMut::Condition(condition @ Condition::HasPicture(_)) => *condition = Condition::ALWAYS,
        NodeMut::Text(text) => {
            text.parts.retain(|x| !matches!(x, Part::Picture(_) | Part::Music(_)))
        }
        _ => {}
    });
    let say = |words: &str| Statement::print(vec![words.into()], Ending::Line);
    replace_statements(story, &mut |statement, out| match statement.action {
        Action::Clear => {}
        Action::Pause(Some(_)) => out.push(Action::Pause(None).at(statement.at)),
        Action::End(Some(_)) => out.push(Action::End(None).at(statement.at)),
        Action::Fail(message) => out.extend([say(&message), Action::Stop.into()]),
        Action::Service(service) => {
            out.push(say(&format!("→ {}", player_command(&service))));
            if let Service::LoadInPlace(worked) = service {
                out.push(Statement::set(worked, 0));
            }
        }
        _ => out.push(statement),
    });
    losses
}

fn player_command(service: &Service) -> &'static str {
    match service {
        Service::Save => "/save",
        Service::Load | Service::LoadInPlace(_) => "/load",
        Service::Quit => "/quit",
    }
}

fn describe(node: Node<'_>, at: Span) -> Option<String> {
    Some(match node {
        Node::Part(Part::Picture(picture)) => {
            format!("TAG cannot show the picture `{}`", picture.file)
        }
        Node::Part(Part::Music(Some(tune))) => format!("TAG cannot play the tune `{tune}`"),
        Node::Condition(Condition::HasPicture(file)) => {
            format!("TAG cannot look for the picture `{file}`, so it counts as present")
        }
        Node::Statement(statement) => match &statement.action {
            Action::Clear if at.is_authors() => "TAG cannot take back what it has printed".into(),
            Action::Pause(Some(seconds)) => {
                format!("a pause of {seconds} s waits for a key instead")
            }
            Action::End(Some(result)) => format!("the story ends without its result `{result}`"),
            Action::Fail(message) => {
                format!("\"{message}\" is printed, but the turn is not taken back")
            }
            Action::Service(service) => {
                let command = player_command(service);
                format!("the story's own dialogue is replaced by a pointer to {command}")
            }
            _ => return None,
        },
        _ => return None,
    })
}

pub(crate) fn lost_settings(presentation: &Presentation) -> Vec<Loss> {
    let colours = [presentation.foreground, presentation.background, presentation.link_colour];
    let settings = [
        (presentation.prompt.trim() != Presentation::default().prompt, "the prompt"),
        (colours.iter().any(Option::is_some), "the screen's colours"),
    ];
    let lost = settings.into_iter().filter(|(is_set, _)| *is_set);
    lost.map(|(_, what)| Loss::new(format!("TAG cannot set {what}"), Span::default())).collect()
}
