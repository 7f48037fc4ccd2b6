//! Relative paths that mean the same on every system. They are refused, never repaired.

use crate::error::{ErrorCode, Result};
use crate::text::caseless;

const MAX_PATH: usize = 255;
/// A file in or under one of these makes a tool run its writer's commands, or let them log in.
const RUN_BY_TOOLS: [&str; 18] = [
    ".bash_login",
    ".bash_logout",
    ".bash_profile",
    ".bashrc",
    ".bzr",
    ".git",
    ".gitconfig",
    ".gnupg",
    ".hg",
    ".jj",
    ".profile",
    ".ssh",
    ".svn",
    ".zlogin",
    ".zlogout",
    ".zprofile",
    ".zshenv",
    ".zshrc",
];

/// Checks that a host may create `path` under a directory of its own.
///
/// This reads only the text. Do not follow symbolic links that the work may have left there.
///
/// ```
/// use handfast::guard::check_artifact_path;
///
/// assert!(check_artifact_path("out/report (final).pdf").is_ok());
/// assert!(check_artifact_path("out/../../keys").is_err());
/// ```
pub fn check_artifact_path(path: &str) -> Result<()> {
    check_path(path)?;
    let is_option = |segment: Option<&str>| segment.is_some_and(|it| it.starts_with('-'));
    rule(
        !is_option(Some(path)) && !is_option(path.rsplit('/').next()),
        "neither it nor its last segment may start with a hyphen",
    )?;
    path.split('/').try_for_each(|segment| {
        let is_run = RUN_BY_TOOLS.contains(&caseless(segment).as_str());
        rule(!is_run, "a segment is one from which tools run commands, such as .git or .bashrc")?;
        rule(!is_short_name(segment), "a segment could be Windows' short name for another")?;
        rule(!is_device(segment), "a segment is the name of a device on Windows")
    })
}

/// Checks the name of a resource or a directory.
pub(crate) fn check_path(path: &str) -> Result<()> {
    if path.len() > MAX_PATH {
        return Err(ErrorCode::UNSAFE_PATH.over(MAX_PATH));
    }
    path.split('/').try_for_each(|segment| {
        rule(
            !segment.is_empty(),
            "it must not be empty, or have a leading, final or doubled slash",
        )?;
        rule(
            !segment.starts_with(' ') && !segment.ends_with([' ', '.', '…']),
            "no segment may be . or .., start with a space, or end with a space or a dot",
        )
    })?;
    let mut space_runs =
        path.split(|character| !matches!(character, ' ' | '\u{202f}' | '\u{3000}'));
    rule(space_runs.all(|run| run.chars().count() <= 8), "it may have at most 8 spaces in a row")?;
    let before = std::iter::once(' ').chain(path.chars());
    rule(
        path.chars().zip(before).all(|(character, before)| is_plain(character, before)),
        "it may hold no \\ : * ? \" < > | ; or `, and nothing invisible or like a dot or a slash",
    )?;
    rule(
        !path.starts_with('~') && !path.contains("$(") && !path.contains("${"),
        "it must not start with ~, or hold $( or ${",
    )?;
    rule(!super::url::climbs(path.as_bytes()), "it must hold no escaped . or .. segment")
}

/// Whether `inner` is `outer` or lies under it, by whole segments.
pub(crate) fn covers(outer: &str, inner: &str) -> bool {
    inner.strip_prefix(outer).is_some_and(|rest| rest.is_empty() || rest.starts_with('/'))
}

fn is_plain(character: char, before: char) -> bool {
    match character {
        // Persian, Indic scripts and emoji need these, which draw nothing by themselves.
        '\u{200c}' | '\u{200d}' => before >= '\u{a1}' && !matches!(before, '\u{200c}' | '\u{200d}'),
        '\u{fe0f}' => before >= '\u{a1}' && !draws_nothing(before),
        '\u{a1}'.. => !draws_nothing(character) && !mimics_syntax(character),
        _ => matches!(character, ' '..='~') && !r#"\:*?"<>|;`"#.contains(character),
    }
}

/// Some systems turn these into dots, slashes, colons or quotes.
fn mimics_syntax(character: char) -> bool {
    matches!(u32::from(character), 0x2024..=0x2025 | 0x2044 | 0x2100..=0x2101 | 0x2105..=0x2106
        | 0x2215..=0x2216 | 0x2236 | 0x2488..=0x249b | 0x2571..=0x2572 | 0x27cb | 0x27cd | 0x29f5
        | 0x29f8..=0x29f9 | 0x2a74 | 0xfe10..=0xfe6f | 0xff02 | 0xff0e..=0xff0f | 0xff3c)
}

/// As `GIT~1` is for `.git`.
fn is_short_name(segment: &str) -> bool {
    let stem = segment.split('.').next().unwrap_or_default();
    let number = stem.rsplit_once('~').map(|(_, number)| number).filter(|it| !it.is_empty());
    stem.len() <= 8 && number.is_some_and(|it| it.bytes().all(|byte| byte.is_ascii_digit()))
}

/// Paths are signed, so this list is fixed, whatever later versions of Unicode add.
fn draws_nothing(character: char) -> bool {
    matches!(u32::from(character), 0xad | 0x34f | 0x61c | 0x115f..=0x1160 | 0x1680
        | 0x17b4..=0x17b5 | 0x180b..=0x180f | 0x2000..=0x200f | 0x2028..=0x202e
        | 0x205f..=0x206f | 0x2800 | 0x3164 | 0xfe00..=0xfe0f | 0xfeff | 0xffa0 | 0xfff0..=0xffff
        | 0x13430..=0x1343f | 0x1bca0..=0x1bca3
        | 0x1d173..=0x1d17a | 0xe0000..=0xe0fff)
}

fn is_device(segment: &str) -> bool {
    let stem = segment.split('.').next().unwrap_or_default().trim_end_matches(' ');
    match stem.to_ascii_lowercase().split_at_checked(3) {
        Some(("con" | "prn" | "aux" | "nul", "")) => true,
        Some(("com" | "lpt", number)) => {
            number.parse().is_ok_and(|digit| matches!(digit, '0'..='9' | '¹' | '²' | '³'))
        }
        _ => false,
    }
}

fn rule(holds: bool, rule: &'static str) -> Result<()> {
    if holds { Ok(()) } else { Err(ErrorCode::UNSAFE_PATH.because(rule)) }
}
