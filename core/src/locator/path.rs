//! Relative paths that mean the same on every system. They are refused, never repaired.

use crate::error::{ErrorCode, Result};

const MAX_PATH: usize = 255;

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
    path.split('/').try_for_each(|segment| {
        rule(!segment.starts_with(['.', '-']), "no segment may start with a dot or a hyphen")?;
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
            !segment.starts_with(' ') && !segment.ends_with([' ', '.']),
            "no segment may be . or .., start with a space, or end with a space or a dot",
        )
    })?;
    let mut space_runs = path.split(|character| !matches!(character, ' ' | '\u{3000}'));
    rule(space_runs.all(|run| run.chars().count() <= 8), "it may have at most 8 spaces in a row")?;
    rule(
        path.chars().all(is_plain),
        "it may hold only letters, digits, spaces and / - . _ @ + = , ( )",
    )
}

/// Whether `inner` is `outer` or lies under it, by whole segments.
pub(crate) fn covers(outer: &str, inner: &str) -> bool {
    inner.strip_prefix(outer).is_some_and(|rest| rest.is_empty() || rest.starts_with('/'))
}

fn is_plain(character: char) -> bool {
    match character {
        // Some systems turn the look-alikes in these blocks into dots and slashes.
        '\u{2000}'..='\u{2bff}' | '\u{fe00}'..='\u{ffff}' => false,
        '\u{a1}'.. => !draws_nothing(character),
        _ => character.is_ascii_alphanumeric() || "/ -._@+=,()".contains(character),
    }
}

/// Paths are signed, so this list is fixed, whatever later versions of Unicode add.
fn draws_nothing(character: char) -> bool {
    matches!(u32::from(character), 0xad | 0x34f | 0x61c | 0x115f..=0x1160 | 0x1680
        | 0x17b4..=0x17b5 | 0x180b..=0x180f | 0x3164 | 0x13430..=0x1343f | 0x1bca0..=0x1bca3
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
