//! Telling a title and an author from what a story prints. A wrong one is worse than none.

use super::Imprint;

/// The width of two rows on the narrowest screen.
const LONGEST_HEADING: usize = 64;

/// The line as a title, unless it reads as a sentence.
pub fn as_title(line: &str) -> Option<String> {
    let title = Imprint::name(line).ok()?;
    let is_title = title.chars().count() <= LONGEST_HEADING
        && title.contains(char::is_alphabetic)
        && !title.ends_with(['.', ',', ':', ';', '!', '?', '…', '。', '、', '！', '？']);
    is_title.then_some(title)
}

/// The author in a line such as "A mystery, by Ann Other. Type HELP."
///
/// "By" must begin the line, or follow a comma, a quotation, a year or "written". So it is not the
/// one in "Inspired by Jules Verne".
pub fn byline(line: &str) -> Option<String> {
    let words = Vec::from_iter(line.split_whitespace());
    let leads_up = |word: &str| {
        word.ends_with([',', '"'])
            || word.eq_ignore_ascii_case("written")
            || word.len() >= 4 && word.bytes().all(|it| it.is_ascii_digit() || it == b'-')
    };
    let is_by = |at: &usize| {
        words[*at].eq_ignore_ascii_case("by") && words[..*at].last().is_none_or(|it| leads_up(it))
    };
    let is_joint = |word: &str| matches!(word, "and" | "&");
    let mut names = Vec::new();
    let mut rest = words[(0..words.len()).find(is_by)? + 1..].iter();
    while let Some(&word) = rest.next() {
        if !is_joint(word) && !word.starts_with(char::is_uppercase) {
            // It may be "van", in the middle of a name.
            return None;
        }
        let is_initial = word.split('.').all(|part| part.chars().count() <= 1);
        let name = if is_initial { word } else { word.trim_end_matches(['.', ',', ';']) };
        names.push(name);
        // A comma may be followed by more authors, or by anything else.
        if word.ends_with(',') && rest.clone().take(3).any(|it| is_joint(it.trim_end_matches(',')))
        {
            return None;
        } else if name != word {
            break;
        }
    }
    let is_whole = names.len() > 1 && names.last().is_some_and(|last| !is_joint(last));
    Imprint::name(&names.join(" ")).ok().filter(|_| is_whole)
}
