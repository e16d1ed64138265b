//! What a book needs so that the original viewer shows it as Koine does.

use std::collections::HashMap;

use koine_core::story::*;

/// Takes the lower screen's number out of each `\I` in a line. The original reads the screen from
/// the picture's name, so it draws on the lower one only if there is no number.
pub fn without_lower_screen(line: &str) -> String {
    let mut out = String::new();
    let mut rest = line;
    while let Some((before, after)) = rest.split_once("I[")
        && let Some((fields, _)) = after.split_once(']')
    {
        out += &format!("{before}I[");
        rest = after;
        let mut items = Vec::from_iter(fields.split(','));
        let is_escape = before.ends_with(crate::basic::BACKSLASHES);
        if is_escape && matches!(items.len(), 2 | 8) && items.remove(1).trim() == "1" {
            out += &items.join(",");
            rest = &after[fields.len()..];
        }
    }
    out + rest
}

/// For the same reason, a picture whose name reads as a number never gets to the upper screen.
/// Gives each such a name that begins with a letter, and returns the old names by the new.
pub fn rename_numbered_pictures(story: &mut Story) -> HashMap<String, String> {
    let mut new_names = HashMap::new();
    let taken = Vec::from_iter(story.pictures().into_keys().map(str::to_uppercase));
    story.walk(&mut |node, _| {
        if let Node::Part(Part::Picture(Picture { file, screen: Some(Screen::Upper), .. })) = node
            && file.trim_start_matches('0').starts_with(|it: char| it.is_ascii_digit())
        {
            let mut name = format!("G{file}");
            while taken.contains(&name.to_uppercase()) {
                name.insert(0, 'G');
            }
            new_names.insert(file.clone(), name);
        }
    });
    story.rewrite(&mut |node| {
        if let NodeMut::Part(Part::Picture(Picture { file, .. }))
        | NodeMut::Condition(Condition::HasPicture(file)) = node
            && let Some(name) = new_names.get(file)
        {
            file.clone_from(name);
        }
    });
    new_names.into_iter().map(|(old, new)| (new, old)).collect()
}
