//! The `!%` lines at the top of a source, each of which is one argument for the compiler.

use std::path::PathBuf;

use koine_common::{Charset, Source, Sources};
use koine_core::story::Span;

pub const MARK: &str = "!%";
/// The compiler copies its arguments to buffers of a fixed size.
const LONGEST_SETTING: usize = 100;
/// More than any story needs. Each file that is included is looked for in each.
const MOST_FOLDERS: usize = 32;

/// What the header asks for, less all that makes the compiler print reports or write other files.
#[derive(Default)]
pub struct Header {
    pub arguments: Vec<String>,
    pub has_version: bool,
    /// Whether it has `-Cu`.
    pub is_unicode: bool,
    /// Where to look for included files first.
    pub folders: Vec<PathBuf>,
    /// What `Include "language__"` stands for.
    pub language: Option<String>,
}

/// The character set of those files that are not Unicode.
pub fn charset(text: &str) -> Charset {
    let commands = Vec::from_iter(text.lines().map_while(command));
    let all = commands.iter().filter_map(|it| it.strip_prefix('-')).flat_map(switches);
    let part = all.filter_map(|it| it.strip_prefix('C')).last().filter(|&part| part != "1");
    part.and_then(|part| format!("iso-8859-{part}").parse().ok()).unwrap_or(Charset::WESTERN)
}

/// A header line's first word, in which quotation marks protect spaces.
fn command(line: &str) -> Option<String> {
    let mut is_quoted = false;
    let word = line.strip_prefix(MARK)?.trim_start().chars().take_while(|&c| {
        is_quoted ^= c == '"';
        is_quoted || !c.is_whitespace()
    });
    Some(word.filter(|&c| c != '"').collect())
}

/// `~S`, `v3` and `Cu` of `~Sv3Cu`.
fn switches(mut rest: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let mut chars = rest.strip_prefix('~').unwrap_or(rest).chars();
        let after = match (chars.next()?, chars.as_str().strip_prefix('u')) {
            ('C', Some(after)) => after,
            _ => chars.as_str().trim_start_matches(|c: char| c.is_ascii_digit()),
        };
        let switch = &rest[..rest.len() - after.len()];
        rest = after;
        Some(switch)
    })
}

impl Header {
    pub fn read(main: &Source, sources: &mut Sources<'_>) -> Header {
        let mut header = Header::default();
        for (at, line) in main.lines() {
            let Some(command) = command(line) else { break };
            let at = at.covering(line);
            let mut chars = command.chars();
            match (chars.next(), chars.as_str()) {
                (None | Some('!'), _) => continue,
                (Some('-'), rest) if !rest.starts_with('-') => {
                    switches(rest).for_each(|switch| header.switch(switch, at, sources));
                }
                (Some('$'), rest) => header.setting(rest),
                (Some('+'), rest) => header.path(rest, main, at, sources),
                (Some('('), _) => {
                    sources
                        .error(at, "Koine does not let the compiler run a file of commands")
                        .hint("put its settings here, each on a `!%` line");
                }
                _ => _ = sources.warning(at, format!("`{command}` is no setting, and is ignored")),
            }
            let rest = line[MARK.len()..].trim_start().split_once(char::is_whitespace);
            let rest = rest.filter(|_| !line.contains('"')).map_or("", |(_, rest)| rest.trim());
            if !rest.is_empty() && !rest.starts_with('!') {
                sources.error(at, format!("`{rest}` needs a `!%` line of its own"));
            }
        }
        header
    }

    fn switch(&mut self, switch: &str, at: Span, sources: &mut Sources<'_>) {
        let letter = switch.trim_start_matches('~').chars().next().unwrap_or('~');
        match switch {
            "G" => {
                sources
                    .error(at, "`-G` asks for Glulx, and Koine runs only Z-code")
                    .hint("without it, Inform makes Z-code");
            }
            "v1" | "v2" | "v6" => {
                let version = &switch[1..];
                sources.error(at, format!(
                    "`-{switch}` asks for Z-code of version {version}, and Koine runs versions 3, 4, 5, 7 and 8"
                ));
            }
            "Cu" => self.is_unicode = true,
            // After `-Cu`, a part of ISO 8859 only chooses the letters that the story can print.
            _ if "BCDSWXdegiqvw".contains(letter) && switch.len() <= 4 => {
                self.has_version |= letter == 'v';
                self.arguments.push(format!("-{switch}"));
            }
            _ if "EGHVacfhjklmnoprstuxyz".contains(letter) => {}
            _ => _ = sources.warning(at, format!("`-{switch}` is no switch, and is ignored")),
        }
    }

    /// `$NAME=NUMBER` or `$#CONSTANT`. The others print reports.
    fn setting(&mut self, setting: &str) {
        let (constant, plain) =
            (setting.strip_prefix('#'), |c: char| c.is_ascii_alphanumeric() || "_=-".contains(c));
        if (constant.is_some() || setting.contains('='))
            && constant.unwrap_or(setting).chars().all(plain)
            && setting.len() <= LONGEST_SETTING
        {
            self.arguments.push(format!("${setting}"));
        }
    }

    fn path(&mut self, setting: &str, main: &Source, at: Span, sources: &mut Sources<'_>) {
        let (adds, setting) = setting.strip_prefix('+').map_or((false, setting), |it| (true, it));
        let (name, value) = setting.split_once('=').unwrap_or(("include_path", setting));
        match name.to_ascii_lowercase().as_str() {
            "include_path" => {
                let names = value.split(',').take(MOST_FOLDERS).map(|it| it.replace('\\', "/"));
                let mut folders = Vec::new();
                for name in names {
                    let folder = main.path.with_file_name(&name);
                    // An absolute path is most often the library's, which is found anyway.
                    if name.starts_with("..") && sources.files().is_outside(&folder.join("any.h")) {
                        sources
                            .warning(
                                at,
                                format!(
                                    "`{name}` is outside the story's folder, and is not searched"
                                ),
                            )
                            .hint(super::stage::ALLOW);
                    }
                    folders.push(folder);
                }
                folders.extend(self.folders.drain(..).filter(|_| adds));
                folders.truncate(MOST_FOLDERS);
                self.folders = folders;
            }
            "language_name" => self.language = Some(value.into()),
            "charset_map" => {
                sources
                    .error(at, "Koine reads the source itself, and takes no `charset_map`")
                    .hint("save it as UTF-8, or name its character set with --encoding");
            }
            "code_path" | "debugging_name" | "icl_path" | "module_path" | "source_path"
            | "temporary_path" | "transcript_name" => {}
            _ => _ = sources.warning(at, format!("`+{name}` is no setting, and is ignored")),
        }
    }
}
